"""Reading a pasted stat block as a typed line is read, except that a bad entry is listed and not refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest
from typing import NamedTuple

from bot.engine import limits, statline
from bot.engine.bonuses import is_about_a_bonus
from bot.engine.characters import Sheet
from bot.engine.files.parcel import Arrival, Parcel, shortlist
from bot.engine.files.pasted_text import as_stat_line, take_name, tidy_lines
from bot.engine.files.scrambled_lines import is_tangled
from bot.engine.files.stray_entries import TriedPiece, find_strays
from bot.engine.layout import NOTES_LABEL, UNUSED, Layout, Piece, masked
from bot.engine.names import clipped, listing
from bot.engine.refusal import Refusal
from bot.engine.roster import ensure_fits, game_named, tidy_name
from bot.engine.statline import EntryRefusal, TypedStat
from bot.registry import registry

MOST_TEXT = 2 * limits.STAT_LINE
MOST_PIECES = 600
MOST_REPEATS = 2
# Unsure entries share a form's box with the corrections.
MOST_UNSURE_TEXT = limits.STAT_LINE // 2
TANGLED_ADVICE = (
    "Its lines seem mixed up, so any number may be another's. Paste one character, and from a PDF one column at a time."
)
_SIGN = re.compile(r"(?<![\w/])[+-](?= ?\d)")
_DASHED = re.compile(r"[^\W\d]-\d")
_NUMBER_FIRST = re.compile(r"[+-]?\d+(?:\.\d)?(?: |$)")
_NOTES_PREFIX = f"{NOTES_LABEL} "
_NAMED_WITH_BRACKETS = re.compile(r"(?:[A-Z][\w'-]*(?: of| the)* ){0,4}[A-Z][\w'-]* ?\(")
_NUMBER_INSIDE = re.compile(r"(?P<name>[^\d():]+) \((?P<first>[A-Z][^\d(),;:]* \d\d?)(?=[ ,;)])[ ,;]*(?P<rest>.*)")
_ENDS_IN_A_RANK = re.compile(r"^\D+ \d\d?(?: \(_*\))?$")
_LIKE_A_STAT = re.compile(r"[^\W\d]+(?:[ :–-]+[^\W\d]+)?(?: \(_*\))?:? [+-]?\d\d?(?:\.\d)?(?: \([_#]*\))?")


class RepeatedStat(EntryRefusal):
    """A second value for one stat."""


class Doubt(NamedTuple):
    """Text that may be a stat, as much of it as the user is shown, and why it was not read."""

    text: str
    reason: str


@dataclass
class Block:
    """A stat block as one game reads it. `taken` are the entries on the sheet, and `unsure` need the user's check.

    `doubts` may be stats but could not be read, and `unused` is other text.
    """

    sheet: Sheet
    name: str
    taken: list[TypedStat] = field(default_factory=list)
    unsure: list[TypedStat] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    is_tangled: bool = False

    def vocabulary_score(self) -> int:
        """How many of its entries begin with one of the game's words, even where their number is in doubt."""
        layout = self.sheet.layout
        doubted = sum(layout.head(doubt.text) in layout.single_values for doubt in self.doubts)
        return doubted + sum(layout.head(entry.name) != "" for entry in (*self.taken, *self.unsure))

    def add_doubt(self, typed: str, refusal: Refusal) -> None:
        problem = refusal.problem if isinstance(refusal, EntryRefusal) else str(refusal)
        first_sentence = re.split(r"(?<=[.?]) ", problem)[0].rstrip(".")
        self.doubts.append(Doubt(clipped(typed, 40), first_sentence))


def read_block(model: type[Sheet], text: str) -> Block:
    lines, layout = tidy_lines(text, model.layout), model.layout
    block = Block(model(), take_name(lines, layout))
    pieces = [_with_number_moved_out(piece, layout) for piece in statline.pieces(as_stat_line(lines, layout), layout)]
    if len(pieces) > MOST_PIECES:
        raise Refusal(f"That has more than {MOST_PIECES} entries. Paste one character, without their history.")
    tried = list(_try_each(model(), pieces))
    _classify_pieces(block, tried, find_strays(tried, lines, layout))
    _fill_sheet(block)
    _doubt_values_in_other_text(block, tried)
    repeats = {layout.head(piece.typed) for piece, _, refusal in tried if isinstance(refusal, RepeatedStat)}
    has_two_characters = len(repeats.intersection(layout.single_values)) > MOST_REPEATS
    block.is_tangled = has_two_characters or is_tangled(lines, layout)
    return block


def _with_number_moved_out(piece: Piece, layout: Layout) -> Piece:
    """In a list whose entries have numbers, `Roar (Damage 5, Loud)` is `Roar: Damage 5 (Loud)`."""
    found = _NUMBER_INSIDE.fullmatch(piece.typed) if piece.label in layout.numbered_lists else None
    if found is None or re.search(r"\d", masked(piece.typed)):
        return piece
    return piece._replace(typed=f"{found['name']}: {found['first']} ({found['rest']}".replace(" ()", "", 1))


def _classify_pieces(block: Block, tried: list[TriedPiece], astray: set[int]) -> None:
    """Put each piece among the block's `taken`, `unsure`, `doubts` or `unused`."""
    layout = block.sheet.layout
    stray_rows = {piece.row for piece, entry, refusal in tried if refusal and not entry}
    label_above, text_row = "", None
    for place, ((piece, entry, refusal), following) in enumerate(zip_longest(tried, tried[1:])):
        # Beside other text, a bare Small is more likely said of a weapon.
        is_bare = entry and not re.search(r"\d", entry.typed) and not entry.label and entry.key in layout.known
        is_astray = place in astray or (is_bare and piece.row in stray_rows)
        text = piece.typed.removeprefix(_NOTES_PREFIX)
        if entry and (refusal or is_astray or _starts_a_sentence(piece, following)):
            block.unsure.append(entry)
        elif entry:
            block.taken.append(entry)
        elif refusal and not _is_mid_sentence(piece, text_row, layout) and _may_be_a_stat(piece, following, layout):
            block.add_doubt(piece.typed, refusal)
        elif not piece.label == label_above == UNUSED or _looks_like_an_entry(text, layout):
            block.unused.append(clipped(text.rstrip(" ,;:."), 30))
        label_above, text_row = piece.label, None if entry else piece.row


def _is_mid_sentence(piece: Piece, text_row: int | None, layout: Layout) -> bool:
    """Whether the piece continues a sentence that began in the unread text before it on its row."""
    return piece.row == text_row and piece.typed[0].islower() and not piece.label and not layout.head(piece.typed)


def _looks_like_an_entry(text: str, layout: Layout) -> bool:
    """Whether text in a run of unused text looks like a new entry. Otherwise only the run's start is listed."""
    return layout.is_label(text) or layout.head(text) in layout.known or _NAMED_WITH_BRACKETS.match(text) is not None


def _starts_a_sentence(piece: Piece, following: TriedPiece | None) -> bool:
    """Whether a sentence goes on from its number, as in `Will 3 years later`."""
    if following is None or following.entry or following.piece.row != piece.row:
        return False
    return piece.typed[-1].isdigit() and following.piece.typed.removeprefix(_NOTES_PREFIX)[:1].islower()


def _may_be_a_stat(piece: Piece, following: TriedPiece | None, layout: Layout) -> bool:
    """Whether an unread piece may be a stat.

    A stat's bare name has probably lost its number, unless it heads other stats, as a Ring heads its Traits.
    """
    if piece.typed.lower() in layout.single_values and not piece.typed.islower():
        return not (following and following.entry and following.entry.key in layout.single_values)
    if not layout.known and re.search(r"\d", piece.typed):
        return True
    # Such as `Courtier Emphases Gossip 4`.
    head = layout.head(piece.typed)
    if head in layout.known and head not in layout.single_values and _ENDS_IN_A_RANK.search(masked(piece.typed)):
        return True
    if piece.label or head in layout.signed or layout.is_label(piece.typed):
        return True
    # Unspent Exp and Base Reduction are of no more use than Exp and Reduction.
    is_unused = any(word in layout.unused for word in piece.typed.lower().replace(":", " ").split())
    return bool(_LIKE_A_STAT.fullmatch(masked(piece.typed))) and (bool(head) or not is_unused)


def _try_each(trial: Sheet, pieces: list[Piece]) -> Iterator[TriedPiece]:
    """Apply the pieces to the `trial` sheet one at a time, so that a bad entry does not spoil the others."""
    layout, firsts = trial.layout, dict[object, TypedStat]()
    shifted = _rows_with_numbers_first(pieces)
    for piece in pieces:
        is_numbered = re.search(r"\d", masked(piece.typed))
        if piece.label == UNUSED or (piece.label in layout.numbered_lists and not is_numbered):
            yield TriedPiece(piece)
            continue
        entry = None
        try:
            if is_numbered and piece.row in shifted:
                raise Refusal("put each number after its name.")
            entry = _parse_entry(piece, layout)
            key = entry.subject(layout)
            if (first := firsts.get(key)) and _numbers(entry, layout) not in ("", _numbers(first, layout)):
                yield TriedPiece(piece, None, RepeatedStat(entry, f"it is given as {first.number} before that."))
                continue
            trial.read_entries([entry.but(left_out=[])])
        except Refusal as refusal:
            yield TriedPiece(piece, entry if entry and _may_be_typed(entry, type(trial)()) else None, refusal)
        else:
            if entry.number is not None:
                firsts[key] = entry
            yield TriedPiece(piece, entry)


def _rows_with_numbers_first(pieces: list[Piece]) -> set[int]:
    """The rows like `3 Courtier 2 Etiquette`, where the usual reading would give Courtier the 2."""
    firsts, lasts = ({piece.row: piece.typed for piece in order} for order in (reversed(pieces), pieces))
    return {row for row in firsts if _NUMBER_FIRST.match(firsts[row]) and not re.search(r"\d", masked(lasts[row]))}


def _numbers(entry: TypedStat, layout: Layout) -> str:
    """Its number or, where a stat has none, what stands in brackets for one."""
    if entry.number is not None:
        return f"{entry.number.normalize():f}"
    return " ".join(re.findall(r"\d+", " ".join(entry.notes))) if entry.key in layout.single_values else ""


def _may_be_typed(entry: TypedStat, blank: Sheet) -> bool:
    """Whether a refused entry would pass as a typed line and is not part of a sentence, so is worth offering."""
    if re.search(r"(?: [a-z]+){3}", entry.name):
        return False
    try:
        blank.read_entries([entry.but(is_pasted=False, left_out=[])])
    except Refusal:
        return False
    return entry.is_pasted


def _parse_entry(piece: Piece, layout: Layout) -> TypedStat:
    """Parse a piece, or refuse it. `Persuasion +8` is 8 and not a change, and only a list may have unknown names."""
    entry = statline.parse_entry(piece.typed, piece.label, layout)
    has_words = bool(layout.known)
    entry = entry.but(is_change=False, is_pasted=has_words, may_be_new=bool(piece.label) or not has_words)
    if entry.remove or (entry.is_quoted and not entry.may_be_new):
        raise entry.refuse("that is no stat that I know.")
    # `Bonus Damage +2`, in a table of weapons, must not count on every roll.
    if is_about_a_bonus(entry) and '"' not in entry.typed:
        raise entry.refuse("a named bonus has its name in quotes.")
    if (entry.number or 0) < 0 and _DASHED.search(masked(entry.typed)):
        raise entry.refuse("is that a minus or a dash?")
    if not entry.is_quoted and _has_run_together(entry, layout):
        raise entry.refuse("which number is its value?")
    return entry


def _as_typed_line(entry: TypedStat, layout: Layout) -> str:
    label = next((f"{words.title()}: " for words, label in layout.lists.items() if label and label == entry.label), "")
    sign = _SIGN.search(masked(entry.typed))
    if sign is None or is_about_a_bonus(entry):
        return label + entry.typed
    # On a typed line, a sign alone would make it a change.
    return f"{label}{entry.typed[: sign.start()].rstrip(' :=')} = {entry.typed[sign.start() :]}"


def _doubt_values_in_other_text(block: Block, tried: list[TriedPiece]) -> None:
    """Add a doubt for each stat found only in unread text, as when a PDF's columns put `Will 9` in a sentence."""
    layout = block.sheet.layout
    unread = [piece.typed for piece, entry, _ in tried if not entry]
    shown = {doubt.text for doubt in block.doubts}
    others = [typed for typed in unread if typed not in shown and not layout.starts_with_a_stat(typed)]
    # A Trait in brackets may have strayed from its Ring.
    others += [*statline.left_out(block.taken), *re.findall(r"\((\w+ \d)\)", " ".join(unread))]
    words = (word for entry in (*block.taken, *block.unsure) for word in (entry.key, layout.head(entry.key)))
    # A bare Rank 1 among other text is a technique's or a skill's.
    given = {layout.stat(word) for word in words}.union(statline.RANK_WORDS)
    for value in dict.fromkeys(value for typed in others for value in layout.values_in(typed)):
        if layout.stat(layout.head(value)) not in given:
            block.doubts.append(Doubt(value, "it stands among other text"))


def _has_run_together(entry: TypedStat, layout: Layout) -> bool:
    """Whether its number may be that of other text, as when a PDF's columns are copied across."""
    if layout.starts_with_a_stat(entry.typed) and re.search(r"\d", entry.name):
        return True
    last = entry.name.split()[-1]
    ends_in_a_heading = last.isupper() and not entry.name.isupper() and last.lower() in layout.single_values
    has_text_after_brackets = re.search(r"\)(?: [a-z]+){2,} \d", masked(entry.typed))
    is_one_stat = entry.key in layout.single_values
    return entry.number is not None and not is_one_stat and bool(ends_in_a_heading or has_text_after_brackets)


def _fill_sheet(block: Block) -> None:
    """Make the sheet from all the taken entries at once, since some depend on others.

    An entry that is now refused moves to `doubts` or `unused`.
    """
    while True:
        entries, block.sheet = [each.but(left_out=[*each.left_out]) for each in block.taken], type(block.sheet)()
        try:
            block.sheet.read_entries(entries)
        except EntryRefusal as refusal:
            block.taken = [entry for entry in block.taken if entry.typed != refusal.entry.typed]
            if len(block.taken) == len(entries):
                raise
            if refusal.entry.label or _has_a_value(refusal.entry, block.sheet.layout):
                block.add_doubt(refusal.entry.typed, refusal)
            else:
                block.unused.append(clipped(refusal.entry.typed, 30))
        else:
            block.taken = entries
            return


def _has_a_value(entry: TypedStat, layout: Layout) -> bool:
    """Whether a refused entry may be a stat, and not a caption such as Wily Tortoise Courtier."""
    return entry.number is not None or not layout.known or bool(layout.head(entry.typed))


def _read_as_likeliest_game(text: str, usual_game: str) -> Block:
    """Read the text as the game whose vocabulary it uses most."""
    models = [model for model in registry.sheets.values() if model.layout.known]
    blocks = [read_block(model, text) for model in models]
    scores = [block.vocabulary_score() for block in blocks]
    best = [block for block, score in zip(blocks, scores, strict=True) if score == max(scores) > 0]
    if len(best) == 1:
        return best[0]
    if usual_game:
        return read_block(registry.sheets[usual_game], text)
    titles = listing((model.title for model in models), "or")
    raise Refusal(f"I cannot tell whether that is a stat block of {titles}. Use /character paste, and give game:.")


def read_pasted(text: str, game: str = "", name: str = "", usual_game: str = "", *, by_gm: bool = True) -> Parcel:
    """Read a stat block. With no `game`, the game is guessed from the text, and `usual_game` settles a tie."""
    text = limits.passage(text, "A stat block", MOST_TEXT, required=True)
    block = read_block(game_named(game), text) if game else _read_as_likeliest_game(text, usual_game)
    sheet = block.sheet
    if not block.taken and not block.unsure:
        raise Refusal(f"I found no stats of {sheet.title} in that. They look like: {sheet.example}.")
    if block.is_tangled:
        sheet, block.taken, block.unsure = type(sheet)(), [], [*block.taken, *block.unsure]
    implied, defaults = sheet.fill_implied_stats(block.taken), sheet.defaults(block.taken)
    ensure_fits(sheet)
    if not by_gm:
        block.doubts += [Doubt(title, "only the GM sets that, for an NPC") for title, _ in sheet.secrets()]
        sheet = sheet.without_secrets()
    found_name = clipped(block.name.title() if block.name.isupper() else block.name, limits.NAME)
    has_a_name = bool(name.strip() or found_name)
    name = tidy_name(name.strip() or found_name or "Nameless")
    unsure = tuple(dict.fromkeys(_as_typed_line(entry, sheet.layout) for entry in block.unsure))
    fitting = sum(size <= MOST_UNSURE_TEXT for size in accumulate(len(line) + 1 for line in unsure))
    block.doubts += [Doubt(line, "there is no room to check it") for line in unsure[fitting:]]
    advice = [
        "" if has_a_name else "I found no name. Correct gives them one.",
        implied,
        TANGLED_ADVICE if block.is_tangled else defaults and f"Defaults used: {defaults}.",
    ]
    arrival = Arrival(
        name=name, game=sheet.game, sheet=sheet.dump(), unsure=unsure[:fitting], is_tangled=block.is_tangled
    )
    return Parcel(
        source="a pasted stat block",
        arrivals=(arrival,),
        skipped=shortlist([f"{text} ({reason})" for text, reason in block.doubts]),
        unused=shortlist([*statline.left_out(block.taken), *filter(None, block.unused)]),
        advice=" ".join(filter(None, advice)),
    )
