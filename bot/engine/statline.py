"""The typed line that describes a character: `awareness 4, courtier 5 (manipulation), status 3.5`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice
from typing import Self

from bot.engine import limits
from bot.engine.layout import ENCLOSED, UNUSED, Layout, Piece, split
from bot.engine.names import clipped, fold, fold_name, nearest, split_list
from bot.engine.refusal import Refusal

# A comma between digits is a decimal point only where the digits after it could not begin an entry.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}[ \t]*(?:[,;(\n]|$))")
# A game with a vocabulary has no entry that begins with a number.
_ANY_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}(?![\w-]))")
_PARTS = re.compile(rf'{ENCLOSED.pattern}|[^"(]+')
_NUMBER = re.compile(r"(?P<sign>[+-]=? ?)?(?<![\d.])(?P<size>\d+(?:\.\d+)?|(?<![a-z])\.\d+)$", re.ASCII)
_FURTHER_VALUES = re.compile(r"(?<=\d)\*?(?: ?/ ?[+-]?\d+\*?){1,5}$", re.ASCII)
_UNIT = re.compile(r"(?<=\d) ?(?:pts?|points?|xp|ranks?)$", re.IGNORECASE)
_RANK_BEFORE = re.compile(r"[ :–—-]+rank[ :=]*$", re.IGNORECASE)
_REMOVAL = re.compile(r"(?:no|remove) (?=.)", re.IGNORECASE)
_AND = re.compile(r"^(?:and|&) ", re.IGNORECASE)
_QUOTES = str.maketrans("“”«»−", '""""-')
# The bullets, emphasis and punctuation that come with text copied from notes, and what replaces each.
_MARKUP = {
    re.compile(r"(?<!\w)[*`_]++|(?<![*`_])[*`_]++(?!\w)"): "",
    re.compile(r"(?:^[ \t]*+(?:[-–—]|\d\d?[.)])|(?<=[,;] )[-–—]) ++(?=[^\W\d]|\Z)", re.MULTILINE): "",
    re.compile(r"(?<!\w)['‘]([^'‘’,;\n]++)['’](?!\w)"): r"\1",
    re.compile(r"\[([^\[\]\n]*+)\]"): r"(\1)",
    re.compile(r"[•，]"): ";",
    re.compile(r"— ?(?=\d)"): " ",
    re.compile(r"(?<![^\s(:=])–(?= ?\d)"): "-",
}
_DASH_AFTER_LABEL = re.compile(r"(?<!\w)(?P<label>\w*+): [-–—] ++(?=[^\W\d]|\Z)")
_CAPITALISED = r"[^\W\da-z_][^\s\d:.]*"
_LIKE_A_NAME = re.compile(rf"{_CAPITALISED}(?:(?: of| the| and| &)* {_CAPITALISED}){{0,2}}")
# Words that introduce a number, and are not part of the name before them.
RANK_WORDS = ("rank", "ranks", "rating", "level", "value", "score")
_SENTENCE_WORDS = re.compile(rf"^(?:and|&|also|plus) |(?:^| )(?:by|to|at|is)$| (?:{'|'.join(RANK_WORDS)})$")
_AFTER_HEAD = r"(?:[\s:=]+(?:[-–—] )?|$)"
# The fewest letters that are taken for a shortened name, such as `invest`.
_SHORTEST_ABBREVIATION = 4
_LEAVE_OUT_NUMBER = "to take that off, leave out the number."
NO_LAYOUT = Layout()
# Lists the characters whom a line could name. Most lines name nobody, and never call it.
People = Callable[[], Collection[str]]


class EntryRefusal(Refusal):
    """A refusal that knows which entry it is about, so that a file's reader can say where that came from."""

    def __init__(self, entry: "TypedStat", problem: str) -> None:
        super().__init__(f"In “{clipped(entry.typed)}”: {problem}")
        self.entry, self.problem = entry, problem


@dataclass(frozen=True)
class TypedStat:
    """One entry: its words, the number that ends it, and what stood in brackets. `no courtier` is a removal."""

    typed: str
    name: str
    number: Decimal | None = None
    notes: tuple[str, ...] = ()
    remove: bool = False
    # Its number has a sign, so it is added to the value on the sheet.
    is_change: bool = False
    # What kind of list it stands in, such as "skill" after `Skills:`.
    label: str = ""
    # False where an unknown name is more likely to be stray text than a new skill or power.
    may_be_new: bool = True
    # It is from a stat block, where any text may have strayed under any label.
    is_pasted: bool = False
    # The spreadsheet column that it came from.
    column: str = ""
    # Whom it could mean: the table's characters, and those whose names are on the sheet.
    people: People = field(default=list, compare=False)
    people_on_sheet: Collection[str] = field(default=(), compare=False)
    # The parts of the entry that the sheet did not use, which the user is told of.
    left_out: list[str] = field(default_factory=list, compare=False)

    @property
    def key(self) -> str:
        return fold_name(self.name)

    @property
    def is_quoted(self) -> bool:
        return f'"{self.name}"' in self.typed

    def but(self, **changes: object) -> Self:
        """A changed copy. A spreadsheet makes several for each entry, and `dataclasses.replace` is slow."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def is_a_name(self, words: str) -> bool:
        """Whether the words are in quotes, or are a character's name or the end of one."""
        ending, names = f" {fold(words)}", (*self.people(), *self.people_on_sheet)
        return f'"{words}"' in self.typed or any(f" {fold_name(name)}".endswith(ending) for name in names)

    def with_whole_name(self, person: str) -> tuple["TypedStat", str]:
        """This entry and `person`, with the number moved into the name if there is such a character, as in Guard 2."""
        whole = f"{person} {self.number}"
        if not person or whole not in self.typed or not self.is_a_name(whole):
            return self, person
        if self.is_a_name(person):
            raise self.refuse(f'that could be {whole} or {person}. Write "{whole}" or "{person}" {self.number}.')
        return replace(self, number=None), whole

    def subject(self, layout: Layout) -> object:
        """A key that is equal for two entries about the same value, however each spells it."""
        if self.after(*layout.repeatable) is not None:
            return object()
        return layout.stat(self.key), self.notes if self.key in layout.with_subjects else ()

    def refuse(self, problem: str) -> Refusal:
        return EntryRefusal(self, problem)

    def leave_out(self, part: str) -> None:
        self.left_out.append(f"“{clipped(part, 40)}” in {clipped(self.name, 40)}")

    def whole(self, low: int, high: int) -> int:
        if self.number is None:
            raise self.refuse(f"add a number from {low} to {high}.")
        if not low <= self.number <= high or self.number % 1:
            raise self.refuse(f"use a whole number from {low} to {high}.")
        return int(self.number)

    def changed(self, current: int, low: int, high: int) -> int:
        """The value that the entry asks for: `wit 7` is 7, and `wit +1` is one more than `current`."""
        if self.number is None or not self.is_change:
            return self.whole(low, high)
        if not low <= current + self.number <= high or self.number % 1:
            raise self.refuse(f"it is {current} now, and must stay a whole number from {low} to {high}.")
        return current + int(self.number)

    def after(self, *words: str) -> str | None:
        """The rest of the name, if it starts with one of these words: `school doji courtier` after `school`."""
        head = _head_pattern(words).match(self.name) if words else None
        return self.name[head.end() :] if head else None

    def rivals(self, held: Collection[str]) -> Collection[str]:
        """Which of the sheet's own names this may be a slip for. Two names in a spreadsheet's row are two things."""
        return () if self.column else held

    def check_near_miss(self, known: Iterable[str], *, is_the_sheets: bool = False) -> None:
        """Refuse a likely misspelling of a known stat. Call before storing a free-text name as a new one."""
        if self.is_quoted:
            return
        names, key = tuple(known), self.key
        if (removal := _REMOVAL.match(key)) and key[removal.end() :] in map(fold_name, names):
            raise self.refuse(_LEAVE_OUT_NUMBER)
        # A change is most likely to something that the sheet has already.
        close = nearest(self.name, names, cutoff=0.6 if is_the_sheets and self.is_change else 0.8)
        # Among a sheet's own names, `spear` may be a new name and not short for `spearman`.
        if not close and len(key) >= _SHORTEST_ABBREVIATION and (self.is_change or not is_the_sheets):
            close = _written_in_full(key, names)
        if not close or fold(close) == self.key:
            return
        if re.fullmatch(rf"{re.escape(fold(close))} [\W\d]+k?", self.key):
            raise self.refuse(f"give {close} just one number.")
        raise self.refuse(f'did you mean {close}? If not, put "{self.name}" in quotes.')

    def check_new_name(self, *, may_be_a_phrase: bool = False) -> None:
        """Refuse stray text. Call before storing a skill, power or advantage that the game does not know."""
        if not self.is_quoted and (self.is_pasted or not self.may_be_new):
            raise self.refuse("that is no stat that I know.")
        self.check_own_words("", NO_LAYOUT, may_be_a_phrase=may_be_a_phrase)

    def check_own_words(self, words: str, layout: Layout, *, may_be_a_phrase: bool = False) -> None:
        """Refuse a name that other text has run into. `words` is its free-text part, such as the Law of `Lore: Law`."""
        if self.is_quoted:
            return
        if re.search(r"\s[+-]?\d+(?:\.\d+)?(?![\w-])|\d ?[k/+-]$|(?<!\w)\d+[kK]\d", self.name):
            raise self.refuse(f'put a comma between one entry and the next, or put "{self.name}" in quotes.')
        if _SENTENCE_WORDS.search(self.key) and not may_be_a_phrase:
            raise self.refuse(f'give just a name and its number, or put "{self.name}" in quotes.')
        stats = (found for found in layout.phrases.finditer(words) if found[0].lower() not in layout.lists)
        if self.is_pasted and words and (any(stats) or not _LIKE_A_NAME.fullmatch(words)):
            raise self.refuse("other text may have run into its name.")


@cache
def _head_pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(map(re.escape, words))}){_AFTER_HEAD}", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _written_in_full(start: str, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if " " not in name and fold_name(name).startswith(start)), None)


def parse(line: str, layout: Layout = NO_LAYOUT, people: People = list, most: int | None = None) -> list[TypedStat]:
    """The entries, or the first `most`. Commas, semicolons and line breaks split them, except in double quotes."""
    found = islice(pieces(limits.passage(line, "A stat line", limits.STAT_LINE), layout), most)
    entries = [parse_entry(_AND.sub("", typed), label, layout, people) for label, typed, _ in found]
    for first, second in replaced_entries(entries, layout):
        first.left_out.append(f"{clipped(first.typed, 40)}, since {clipped(second.typed, 40)} follows")
    return entries


def replaced_entries(entries: Iterable[TypedStat], layout: Layout) -> Iterator[tuple[TypedStat, TypedStat]]:
    """Pairs of an entry and the later one that replaces its number."""
    latest = dict[object, TypedStat]()
    for each in entries:
        if each.number is not None and not each.is_change:
            subject = each.subject(layout)
            if latest.get(subject, each).number != each.number:
                yield latest[subject], each
            latest[subject] = each


def pieces(text: str, layout: Layout) -> Iterator[Piece]:
    parts = re.split(r'("[^"]*")', text.translate(_QUOTES).replace("\r\n", "\n"))
    text = "".join(part if part.startswith('"') else _without_markup(part, layout) for part in parts)
    text = (_ANY_DECIMAL_COMMA if layout.known else _DECIMAL_COMMA).sub(".", text)
    return (Piece(label, " ".join(typed.split()), row) for label, typed, row in split(text, layout))


def _without_markup(text: str, layout: Layout) -> str:
    def without_bullet(found: re.Match[str]) -> str:
        """Drop a bullet after a label, but not after a free-text label: the dash of `keyword: - taxes` is kept."""
        return found[0] if found["label"].lower() in layout.free_text else f"{found['label']}: "

    for mark, meaning in _MARKUP.items():
        text = mark.sub(meaning, text)
    return _DASH_AFTER_LABEL.sub(without_bullet, text)


def parse_entry(typed: str, label: str = "", layout: Layout = NO_LAYOUT, people: People = list) -> TypedStat:
    if label == UNUSED:
        return TypedStat(typed, typed, label=UNUSED, people=people, left_out=[clipped(typed.rstrip(" ,;:."), 40)])
    quoted, loose, notes = "", "", []
    for part in _PARTS.findall(typed):
        if part.startswith("("):
            notes += split_list(" ".join(re.sub(r'[()"]', " ", part).split()))
        elif part.startswith('"'):
            quoted, loose = quoted + loose + part[1:-1], ""
        else:
            loose += part
    loose, further = " ".join(f"x{loose}".split())[1:].rstrip(" ."), None
    if layout.single_values:
        loose = _UNIT.sub("", loose.rstrip(" */"))
        if further := _FURTHER_VALUES.search(loose):
            loose = loose[: further.start()]
    # A removal has no value, so the number in `no favour from Guard 2` is part of a name.
    is_removal = _is_removal_of_name(quoted + loose, layout) and not typed.startswith('"')
    number = None if is_removal else _NUMBER.search(loose)
    if number:
        loose = loose[: number.start()]
        loose = _without_rank(loose, layout)
    name = " ".join((quoted + loose.rstrip(" :=/" if layout.known else " :=")).split())
    removal = None if number or typed.startswith('"') else _REMOVAL.match(name)
    name = name[removal.end() :] if removal else name
    found = TypedStat(typed, name, None, tuple(notes), bool(removal), label=label, people=people)
    if not found.name:
        raise found.refuse("say what that is the value of.")
    if max(map(len, (found.name, *notes))) > limits.TOPIC:
        raise found.refuse(f"keep it to {limits.TOPIC} characters.")
    # A game with a vocabulary has its own uses for a number in brackets.
    if not (layout.known or number) and len(notes) == 1 and re.fullmatch("[0-9]+", notes[0]):
        return found.but(number=Decimal(notes[0]), notes=())
    if further:
        found.leave_out(further[0])
    return _with_number(found, number, layout, is_stated=loose.rstrip().endswith("=")) if number else found


def _is_removal_of_name(words: str, layout: Layout) -> bool:
    """Whether the words are “no”, one of the game's words, and more. `No quarter` may be someone's own trait."""
    removal = _REMOVAL.match(words)
    rest = words[removal.end() :] if removal else ""
    head = layout.head(rest)
    return bool(head) and head not in (*layout.lists, *layout.unused) and any(map(str.isalpha, rest[len(head) :]))


def _without_rank(words: str, layout: Layout) -> str:
    """Drop a final “rank” that is not part of the name: from `Courtier Rank`, but not from `anxiety losing rank`."""
    head, shorter = layout.head(words), _RANK_BEFORE.sub("", words)
    is_own_name = head in layout.before_own_names and fold(shorter[len(head) :].strip(" :")) not in layout.known
    return (
        shorter if head in layout.known and fold(words.rstrip(" :=")) not in layout.known and not is_own_name else words
    )


def _with_number(found: TypedStat, number: re.Match[str], layout: Layout, *, is_stated: bool) -> TypedStat:
    if (no := _REMOVAL.match(found.typed)) and found.key[no.end() :] in (*layout.known, *layout.single_values):
        raise found.refuse(_LEAVE_OUT_NUMBER)
    sign, size = number["sign"] or "", number["size"]
    if sign == "- ":
        raise found.refuse(f"write -{size} to take that much off, or just {size} to set it.")
    return found.but(number=Decimal(sign[:1] + size), is_change=bool(sign) and not is_stated)


def find_stored(typed: str, names: Collection[str]) -> str | None:
    """The name that was typed, as the sheet spells it."""
    wanted = fold_name(typed)
    # Most are not there, and this search is the quicker.
    is_there = wanted in map(fold_name, names)
    return next(name for name in names if fold_name(name) == wanted) if is_there else None


def confusable_names(name: str, held: Iterable[str]) -> list[str]:
    """The held names that `name` could be a misspelling of. Words that both share, such as “control”, are ignored."""

    def is_confusable(other: str) -> bool:
        others = fold_name(other).split()
        ours, theirs = [word for word in words if word not in others], [word for word in others if word not in words]
        return not ours or not theirs or nearest(" ".join(ours), [" ".join(theirs)], cutoff=0.7) is not None

    words = fold(name).split()
    return list(filter(is_confusable, held))


def left_out(entries: Iterable[TypedStat]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for each in entries for part in each.left_out))


def quote_if_needed(name: str) -> str:
    """A name as a line must spell it for `parse` to read it back."""
    return f'"{name}"' if re.search(r"[,;()]|[\d.:=+-]$", name) or _REMOVAL.match(name) else name
