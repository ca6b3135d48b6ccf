"""A spreadsheet's rows: one character a row, and each cell read as entries of the typed line."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from bot.engine import limits, statline
from bot.engine.characters import Sheet
from bot.engine.files.parcel import Arrival, Manifest, Parcel, ensure_room, errors_at, shortlist
from bot.engine.layout import UNUSED, Layout
from bot.engine.names import clipped, counted, fold, listing, nearest
from bot.engine.refusal import Refusal
from bot.engine.roster import ensure_fits, game_named, tidy_name
from bot.engine.statline import NO_LAYOUT, EntryRefusal, TypedStat
from bot.registry import registry

ROWS_SEARCHED_FOR_HEADER = 30
MOST_COLUMNS = 300
MOST_ROWS = 5000
# How many of a column's different cells are tried, to learn whether the game knows its heading.
CELLS_TRIED = 5
# And how many of the entries in each.
ENTRIES_TRIED = 3
NAME_HEADINGS = ("name", "character", "npc", "character name", "npc name", "full name")
GAME_HEADINGS = ("game", "system")
NOTE_HEADINGS = ("note", "notes", "description", "comment", "comments", "remarks")
ID_HEADINGS = ("id", "no", "no.", "number", "page")
# Under these headings a cell is a typed line of its own.
LINE_HEADINGS = ("stats", "skills", "skill", "traits", "abilities", "other")
_LISTED = "advantage disadvantage feature passion school path belief reputation guild power keyword"
LIST_HEADINGS = {f"{one}s": one for one in _LISTED.split()} | {"anxieties": "anxiety", "families": "family"}
TOTALS = ("total", "totals", "grand total", "subtotal", "sum", "average")
YES = ("x", "y", "yes", "true", "✓", "✔")
BLANK = ("", "-", "–", "—", "n", "no", "false", "n/a", "none", "?", "??", "???", "tbd", "unknown")
_NUMBER = re.compile(r"[+−-]?\d+(?:[.,]\d+)?\s*(?:\(.*)?", re.DOTALL)
# In a spreadsheet 1,000 and 1.000 are each a thousand or one, depending on where it was saved.
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COUNT = re.compile(r"(?<=[^\W\d]) ?#?\d+$")
_KINDS = "|".join((*LIST_HEADINGS.values(), "skill", "trait", "clan"))
_MEASURES = "|".join((*statline.RANK_WORDS, "points", "bonus"))
_NAME_OF_A_KIND = re.compile(rf"^({_KINDS}) name\b", re.IGNORECASE)
# Such as Skill Points, which is no skill called Points.
_ABOUT_A_KIND = re.compile(rf"(?:{_KINDS}) (?:{_MEASURES}|type|cost|total)")
# Two headings, the first for a name and the second for its number.
_PAIR = re.compile(
    rf"(trait|skill|power|belief|reputation)[ #\d]*,(?:\1[ #\d]*)?(?:{_MEASURES})[ #\d]*"
    r"|((?:dis)?advantage)[ #\d]*,(?:\2[ #\d]*)?points[ #\d]*"
)
_SCIENTIFIC = re.compile(r"[+-]?\d+(?:[.,]\d+)?e[+-]?\d\d?", re.IGNORECASE)
_DASH_FIRST = re.compile(r"(?:^|(?<=[,;])) *+[-–—−] ++(?=[^\d,;\n]++(?!\d))", re.MULTILINE)
NO_HEADER = (
    "I found no column headed Name. A spreadsheet needs one, with a column for each stat beside it. "
    "I also read JSON from /character export and from some character managers. For a stat block, use /character paste."
)
Row = tuple[int, list[str]]


@dataclass
class Column:
    heading: str
    key: str
    samples: list[str] = field(default_factory=list)
    # Cached answers, by game.
    known: dict[str, bool] = field(default_factory=dict)
    is_yes_or_no: dict[str, bool] = field(default_factory=dict)
    parsed_numbers: dict[tuple[str, str], list[TypedStat]] = field(default_factory=dict)
    hint: str = ""
    is_repeat: bool = False
    # The heading is read as a made-up trait, only because there are numbers below it.
    is_made_up_trait: bool = False
    # For a column of names, such as Trait, the index of the column with their numbers, such as Rating.
    numbers_at: int | None = None

    @property
    def is_aside(self) -> bool:
        return not self.key or self.key in (*NOTE_HEADINGS, *ID_HEADINGS) or self.key.startswith("#")

    @property
    def is_stat(self) -> bool:
        return self.key not in (*NAME_HEADINGS, *GAME_HEADINGS) and not self.is_aside

    @property
    def kind(self) -> str:
        """The heading without a trailing count, so that the 2 of `Belief 2` does not become part of the Belief."""
        return _COUNT.sub("", self.heading)

    def is_known_to(self, model: type[Sheet]) -> bool:
        """The game knows a heading if it can read one of the column's cells, or the number 1 under it."""
        if model.game not in self.known:
            is_general = self.key in (*LINE_HEADINGS, *LIST_HEADINGS, "temperament")
            self.known[model.game] = is_general or self.key in model.layout.known or self._is_read_by(model)
            is_unknown = not self.known[model.game] and self.key not in model.layout.unused
            if is_unknown and (close := nearest(self.heading, sorted(model.layout.known), cutoff=0.8)):
                self.hint = f" (did you mean {close.title()}?)"
        return self.known[model.game]

    def _is_read_by(self, model: type[Sheet]) -> bool:
        # Only a colon or quotes make the rest of a heading a bonus's name. Bonus Damage must not count on every roll.
        is_a_bare_bonus = re.fullmatch('bonus [^":]+', self.key) and any(map(_NUMBER.match, self.samples))
        if is_a_bare_bonus or _ABOUT_A_KIND.fullmatch(self.key):
            return False
        sheets = {text: sheet for text in self.samples if (sheet := self._trial_sheet(model, text, may_be_new=True))}
        if any(self._heading_leaks_into(text, sheet) for text, sheet in sheets.items()):
            return False
        # Power Source would do for a power's name, but not with only words below it.
        may_be_a_stat = " " not in self.key or any(re.search(r"\d", text) for text in self.samples)
        if may_be_a_stat and self._trial_sheet(model, "1", may_be_new=False):
            return True
        self.is_made_up_trait |= not model.layout.single_values and any(map(_NUMBER.fullmatch, sheets))
        return bool(sheets)

    def _heading_leaks_into(self, text: str, sheet: Sheet) -> bool:
        """Whether the heading's last word became part of the value: Doji under Family Ties, as “Ties Doji”."""
        *others, last = self.kind.split()
        return bool(others) and fold(f"{last} {text.split()[0]}").rstrip(",;") in fold(sheet.dump())

    def says_no(self, model: type[Sheet], text: str) -> bool:
        """Whether the cell is a 0 in a yes-or-no column, such as Voice. Some workbooks store FALSE as 0."""
        if text != "0":
            return False
        if model.game not in self.is_yes_or_no:
            self.is_yes_or_no[model.game] = bool(self._trial_sheet(model, "yes", may_be_new=False))
        return self.is_yes_or_no[model.game]

    def _trial_sheet(self, model: type[Sheet], text: str, *, may_be_new: bool) -> Sheet | None:
        """A sheet with only that cell on it, if the game has a use for the cell."""
        sheet = model()
        try:
            entries = self._parse(text, model.layout, ENTRIES_TRIED)
            sheet.read_entries([each if may_be_new else each.but(may_be_new=False) for each in entries])
        except Refusal:
            return None
        return sheet if any(entry.label != UNUSED for entry in entries) else None

    def entries(self, text: str, model: type[Sheet]) -> list[TypedStat]:
        """A cell's entries. Most cells are one of a few whole numbers, so each of those is parsed once."""
        if not text.isdecimal():
            return self._parse(text, model.layout)
        if (model.game, text) not in self.parsed_numbers:
            self.parsed_numbers[model.game, text] = self._parse(text, model.layout)
        return [entry.but(left_out=[*entry.left_out]) for entry in self.parsed_numbers[model.game, text]]

    def _parse(self, text: str, layout: Layout, most: int | None = None) -> list[TypedStat]:
        """Parse a cell. +2 is 2 and not a change, and a new skill or power is made only if the heading says so."""
        text = _within_limit(text)
        is_a_rating = not layout.known and bool(_NUMBER.fullmatch(_plain_number(text)) or _folded_cell(text) in YES)
        may_be_new = fold(self.kind) in (*LINE_HEADINGS, *LIST_HEADINGS, *layout.lists) or is_a_rating
        found = statline.parse(self._line(text, layout, most), layout, most=most)
        return [entry.but(is_change=False, may_be_new=may_be_new, column=self.heading) for entry in found]

    def _line(self, text: str, layout: Layout, most: int | None) -> str:
        """The cell as a typed line, in which the heading comes before each of the cell's entries."""
        if fold(self.kind) in layout.lists and not _NUMBER.fullmatch(text):
            return "\n".join(f"{self.kind}: {line}" for line in text.splitlines())
        if self.key in LINE_HEADINGS:
            return text
        heading = self.heading
        if re.search("[,;]", heading) and not re.search('[("]', heading):
            heading = statline.quote_if_needed(heading)
        if _folded_cell(text) in YES:
            return heading
        text = _plain_number(text)
        if _NUMBER.fullmatch(text):
            return f"{heading} {text}"
        word = LIST_HEADINGS.get(self.key) or _COUNT.sub("", heading)
        text = _with_minuses_kept(text) if fold(word) in layout.signed else text
        return "\n".join(f"{word} {typed}" for _, typed, _ in islice(statline.pieces(text, NO_LAYOUT), most))

    def ensure_single(self) -> None:
        if self.is_repeat:
            raise Refusal(f"Two columns are headed “{clipped(self.heading)}”. Keep one.")

    def left_out(self) -> str:
        return f"the column {clipped(self.heading)}{self.hint}" if self.heading else "a column with no heading"


Cell = tuple[Column, str]


def read_spreadsheet(text: str, game: str) -> Parcel:
    """Text with commas, semicolons or tabs between its cells. `game` serves the rows that do not name their own."""
    if not (delimiter := delimiter_of(text)):
        raise Refusal(NO_HEADER)
    rows = filled_rows(_rows(text, delimiter))
    (_, headings), (number, last) = next(row for row in rows if is_header(row[1])), rows[-1]
    if 1 < len(last) < len(headings[:MOST_COLUMNS]) and not text.endswith("\n") and text.endswith(last[-1]):
        raise Refusal(f"Row {number}: It stops short of the last column, so the file may be cut short. Save it again.")
    return read_rows(rows, game)


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    filled = list(islice((row for row in rows if any(cell.strip() for cell in row[1])), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS:
        raise Refusal(f"It has over {MOST_ROWS:,} rows, and a table holds at most {limits.CHARACTERS} characters.")
    return filled


def read_rows(rows: Sequence[Row], game: str, left_out: Sequence[str] = ()) -> Parcel:
    """Read the characters below the first header. The caller has checked that there is one."""
    place = next(place for place, (_, cells) in enumerate(rows) if is_header(cells))
    columns = _columns(rows[place][1])
    keys, skipped = [_folded_cell(heading).rstrip(":") for heading in rows[place][1][:MOST_COLUMNS]], [*left_out]
    characters = list[tuple[int, list[Cell]]]()
    for number, texts in rows[place + 1 :]:
        if any(text.strip() for text in texts[len(columns) :]):
            raise Refusal(
                f"Row {number}: It has more cells than there are headings. Put quotes round a cell that has a comma."
            )
        if all(map(lambda text, key: _folded_cell(text) == key, texts, keys)) and len(texts) >= len(keys):
            continue
        with errors_at(f"Row {number}"):
            cells = _cells(columns, texts)
        skipped += [column.left_out() for column, _ in cells if column.is_aside]
        # With only a name where others have stats, it is a section's title or a footnote.
        if len(cells) == 1 and cells[0][0].key in NAME_HEADINGS and any(column.is_stat for column in columns):
            skipped.append(f"row {number}, “{clipped(cells[0][1], 30)}”, which has no stats")
        elif any(column.key in NAME_HEADINGS and _folded_cell(text).rstrip(":") in TOTALS for column, text in cells):
            skipped.append(f"row {number}, which sums up the others")
        else:
            with errors_at(f"Row {number}"):
                ensure_room(len(characters))
            characters.append((number, cells))
            _keep_samples(cells)
    manifest, implied = Manifest(), list[str]()
    for number, cells in characters:
        skipped += _add_row(manifest, number, cells, game, implied)
    if not manifest.arrivals:
        raise Refusal("It has headings and no characters. Put one in each row below them.")
    arrivals = tuple(manifest.arrivals)
    advice = _advice(arrivals, columns, implied)
    return Parcel(source="a spreadsheet", arrivals=arrivals, skipped=shortlist(skipped), advice=advice)


def _cells(columns: list[Column], texts: list[str]) -> list[Cell]:
    """A row's filled cells. Paired columns are merged, so Spear under Trait and 3 under Rating give `Spear 3`."""
    texts = [text.strip() for text in texts[: len(columns)]]
    for place, (column, name) in enumerate(zip(columns, texts, strict=False)):
        if (other := column.numbers_at) is None or other >= len(texts) or re.search(r"\d", name):
            continue
        if _folded_cell(name) not in BLANK and _folded_cell(texts[other]) not in BLANK:
            texts[place], texts[other] = f"{name} {_plain_number(_within_limit(texts[other]))}", ""
    return [(column, text) for column, text in zip(columns, texts, strict=False) if text]


def _advice(arrivals: Sequence[Arrival], columns: Sequence[Column], implied: Sequence[str]) -> str:
    advice = [*implied[:1]]
    if len(implied) > 1:
        advice[0] += f" The same goes for {counted(len(implied) - 1, 'other')}."
    if garbled := [arrival.name for arrival in arrivals if "?" in arrival.name]:
        way = "Correct, under Check a sheet" if len(arrivals) > 1 else "Correct"
        advice.append(
            f"⚠️ {listing(garbled[:5])}{' and others' if len(garbled) > 5 else ''}: plain CSV turns letters such as ō "
            f"into “?”. Save it as CSV UTF-8 or as a workbook, or fix the name with {way}."
        )
    if own := [clipped(column.heading, 30) for column in columns if column.is_made_up_trait]:
        advice.append(f"Read as traits: {clipped(listing(own), 200)}. A # before a heading leaves its column out.")
    games_with_unknown_columns = {game for column in columns for game, is_known in column.known.items() if not is_known}
    if any(registry.sheets[game].layout.known for game in games_with_unknown_columns):
        advice.append("For a skill or a power of your own, head its column like Skill: Shintao or Power: Claws.")
    return "\n".join(advice)


def _keep_samples(cells: list[Cell]) -> None:
    for column, text in cells:
        if len(column.samples) < CELLS_TRIED and text not in column.samples and _folded_cell(text) not in BLANK:
            column.samples.append(text)


def _within_limit(cell: str) -> str:
    return limits.passage(cell, "A cell", limits.STAT_LINE)


def _folded_cell(cell: str) -> str:
    """The start of a cell, folded. No keyword is longer, and folding a huge cell would stall other threads."""
    return fold(cell.strip()[: limits.TOPIC + 1])


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict), 1
        ):
            yield number, cells
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: A quoted cell does not close properly, or is far too long. "
            "The file may be cut short, so save it again."
        ) from None


def is_header(cells: list[str]) -> bool:
    """Whether the row has a heading for names. A lone cell must be “Name”, since a lone “NPC” is a title."""
    keys = [fold(cell) for cell in cells[:MOST_COLUMNS] if cell.strip() and len(cell) <= limits.TOPIC]
    return keys == ["name"] or (len(keys) > 1 and any(key in NAME_HEADINGS for key in keys))


def delimiter_of(text: str) -> str:
    """The delimiter that gives the earliest header, and then the widest. Empty if none gives a header."""
    found = [
        (number, -len(cells), delimiter)
        for delimiter in ",;\t"
        for number, cells in islice(_rows(text[:100_000], delimiter, strict=False), ROWS_SEARCHED_FOR_HEADER)
        if is_header(cells)
    ]
    return min(found)[2] if found else ""


def _columns(headings: list[str]) -> list[Column]:
    if any(heading.strip() for heading in headings[MOST_COLUMNS:]):
        raise Refusal(
            f"A spreadsheet can have at most {MOST_COLUMNS} columns. Put rare stats in one column headed Stats."
        )
    columns = list[Column]()
    for typed in headings[:MOST_COLUMNS]:
        heading = limits.line(typed, "A heading", required=False).rstrip(":")
        heading = _NAME_OF_A_KIND.sub(r"\1", heading)
        column = Column(heading, fold(heading))
        column.is_repeat = column.key not in LINE_HEADINGS and any(other.key == column.key for other in columns)
        if column.key in (*NAME_HEADINGS, *GAME_HEADINGS):
            column.ensure_single()
        columns.append(column)
    counts = ["".join(re.findall(r"\d", column.key)) for column in columns]
    for place, column in enumerate(columns):
        # Rating 2 goes with Trait 2 wherever it stands, and a bare Rating with the column before it.
        for other, count in enumerate(counts):
            is_its_own = count == counts[place] if count else other == place + 1
            if is_its_own and column.numbers_at is None and _PAIR.fullmatch(f"{column.key},{columns[other].key}"):
                column.numbers_at, column.is_repeat = other, False
    return columns


def _add_row(manifest: Manifest, number: int, cells: list[Cell], game: str, implied: list[str]) -> list[str]:
    """Add the row's character, and return what was left out. Stats worked out from others are noted in `implied`."""

    def under(keys: tuple[str, ...]) -> str:
        return next((text for wanted in keys for column, text in cells if column.key == wanted), "")

    with errors_at(f"Row {number}"):
        if not (typed_name := under(NAME_HEADINGS)):
            raise Refusal("It has nothing under Name. Give it a name, or delete the row.")
        name = tidy_name(typed_name)
        if not (game := under(GAME_HEADINGS) or game):
            raise Refusal("Say which game it is for: with game: in the command, or in a column headed Game.")
        model = game_named(_folded_cell(game))
    place, sheet, entries, skipped = f"Row {number} ({name})", model(), list[TypedStat](), []
    for column, text in cells:
        if not column.is_stat or _folded_cell(text) in BLANK or column.says_no(model, text):
            continue
        if not column.is_known_to(model):
            skipped.append(column.left_out())
            continue
        column.ensure_single()
        with errors_at(f"{place}, column {clipped(column.heading)}"):
            entries += column.entries(text, model)
        if len(entries) > 2 * limits.SHEET_ENTRIES:
            raise Refusal(f"{place}: A sheet holds at most {limits.SHEET_ENTRIES} abilities. Take some off.")
    if skipped and not entries and fold(name) in model.layout.single_values:
        raise Refusal(
            f"{place}: The stats seem to run down the side. Give each character a row, and each stat a column."
        )
    skipped += [column.left_out() for column, text in cells if column.key in NAME_HEADINGS and text != typed_name]
    try:
        sheet.read_entries(entries)
        _ensure_one_value_each(entries, model.layout)
    except Refusal as refusal:
        heading = refusal.entry.column if isinstance(refusal, EntryRefusal) else ""
        where = f"{place}, column {clipped(heading)}" if heading else place
        raise Refusal(f"{where}: {refusal}\nA # before a heading leaves its column out.") from None
    if worked_out := sheet.fill_implied_stats(entries):
        implied.append(f"{place}: {worked_out}")
    with errors_at(place):
        ensure_fits(sheet)
        note = clipped(" ".join(under(NOTE_HEADINGS).split()), limits.TOPIC)
        manifest.add(Arrival(name=name, game=sheet.game, sheet=sheet.dump(), note=note), f"row {number}")
    for entry in entries:
        is_unused = entry.label == UNUSED
        skipped += [f"the column {entry.column}"] if is_unused else [f"{name}'s {part}" for part in entry.left_out]
    return skipped


def _ensure_one_value_each(entries: Iterable[TypedStat], layout: Layout) -> None:
    """Refuse a stat with two values, as when two columns spell it differently or a Skills cell repeats a column."""
    for first, second in statline.replaced_entries(entries, layout):
        raise second.refuse(f"it is given as {first.number} under {clipped(first.column)}. Keep one.")


def _with_minuses_kept(text: str) -> str:
    """Read `- taxes` as `-taxes`, unless a number follows. Refuse dashes that begin every line, and may be bullets."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(line.lstrip()[0] in "-–—" for line in lines) and _DASH_FIRST.search(text):
        raise Refusal("Its dashes could be bullets or minuses. End each line with a number, such as +2 or -2.")
    return _DASH_FIRST.sub("-", text)


def _plain_number(text: str) -> str:
    """A number as a spreadsheet may write it, in the form that the typed line takes. Other text is unchanged."""
    if _NUMBER.fullmatch(narrow := unicodedata.normalize("NFKC", text)) and "(" not in narrow:
        text = narrow
    if bracketed := re.fullmatch(r"\(([\d.,]{1,6})\)", text):
        raise Refusal(f"“{text}” could be {bracketed[1]} or, as accounts write it, -{bracketed[1]}. Write which.")
    if _GROUPED.fullmatch(text):
        raise Refusal(f"“{text}” could be a decimal or thousands. Write it with at most two decimal places.")
    return f"{Decimal(text.replace(',', '.')).normalize():f}" if _SCIENTIFIC.fullmatch(text) else text
