"""Measuring what a workbook's XML stands for. The library has no limits, and ends the process if memory runs out.

Wherever the library might read a part in another way, the measure takes the larger reading or refuses the part.
"""

import io
import re
import zipfile
from abc import ABC, abstractmethod
from collections import Counter
from xml.parsers import expat

from bot.engine.refusal import Refusal

MOST_UNPACKED = 16 * 2**20
# Counting every cell from A1 to the furthest that is filled, since the library makes room for them all.
MOST_CELLS = 1_000_000
MOST_PARTS = 1000
MOST_DEPTH = 100
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,10})")
_SHARED_PLACE = re.compile(rb"<[\w:]+>([0-9]{1,9})</")
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_ODS_PARTS = ("content.xml", "META-INF/manifest.xml")
_ODS_CELLS = ("table:table-cell", "table:covered-table-cell")
_ODS_BLANKS = re.compile(
    rb'(?:<table:(?:covered-)?table-cell(?:\s++(?!office:|table:formula)[\w:-]++="[^"<]*+")*+'
    rb"\s*+(?:/>|></table:table-cell>)\s*+)++(</table:table-row>)?"
)
_TOO_LARGE = (
    f"It unpacks to more than {MOST_UNPACKED // 2**20} MiB. Copy the characters into a new workbook, or save as CSV."
)


def measured_copy(data: bytes) -> io.BytesIO:
    """The workbook with only the parts that were measured, since the library would read a worksheet of any name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copied := io.BytesIO(), "w") as copy:
        parts, names = archive.infolist(), dict.fromkeys(archive.namelist())
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
        size: _Size
        if "mimetype" in names and _unpacked(archive, "mimetype").startswith(_ODS_TYPE):
            copy.writestr("mimetype", _ODS_TYPE)
            size = _OpenDocumentSize()
            kept = {name: _without_last_blanks(_unpacked(archive, name)) for name in _ODS_PARTS}
        else:
            size = _ExcelSize()
            kept = {name: _unpacked(archive, name) for name in names if name.lower().endswith((".xml", ".rels"))}
        for name, xml in kept.items():
            size.measure(xml)
            copy.writestr(name, xml)
        if size.text_length() > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
    copied.seek(0)
    return copied


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that the archive states, which may be false."""
    part = archive.getinfo(name)
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("No spreadsheet program compresses in another way, which zipfile would unpack without limit")
    with archive.open(part) as stream:
        return stream.read(part.file_size)


def _without_last_blanks(xml: bytes) -> bytes:
    """Drop the blank cells that end a row. The library makes room for them, and formatting can leave 16,000 in each."""
    return _ODS_BLANKS.sub(lambda blanks: blanks[1] or blanks[0], xml)


def _refuse_declarations(_name: str, _system: str | None, _public: str | None, has_declarations: bool) -> None:
    if has_declarations:
        raise ValueError("No spreadsheet program declares entities or default attributes, which expand without limit")


class _Size(ABC):
    def __init__(self) -> None:
        # The cells of the worksheets that have ended, and the reach of the present one.
        self.cells = self.height = self.width = 0
        self.row = self.column = 0
        self.inside: list[str] = []

    def measure(self, xml: bytes) -> None:
        self.xml, self.parser = xml, expat.ParserCreate(intern=None)
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler, self.parser.StartDoctypeDeclHandler = self._characters, _refuse_declarations
        self.parser.Parse(xml, True)

    @abstractmethod
    def text_length(self) -> int:
        """The length of the text that is stored once and stands in many cells."""

    @abstractmethod
    def _start(self, tag: str, attributes: dict[str, str]) -> None: ...

    @abstractmethod
    def _end(self, tag: str) -> None: ...

    @abstractmethod
    def _characters(self, text: str) -> None: ...

    def _enter(self, tag: str, never_nested: tuple[str, ...]) -> None:
        if len(self.inside) == MOST_DEPTH or (tag in never_nested and tag in self.inside):
            raise ValueError("No spreadsheet program nests its elements so")
        self.inside.append(tag)

    def _reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row), max(self.width, column)
        if self.cells + self.height * self.width > MOST_CELLS:
            raise Refusal(
                f"Its worksheets reach over more than {MOST_CELLS:,} cells, as far as row {self.height:,} and column "
                f"{self.width:,}. Delete any stray cell out there, or copy the characters into a new workbook."
            )

    def _end_worksheet(self) -> None:
        self.cells += self.height * self.width
        self.row = self.column = self.height = self.width = 0


class _ExcelSize(_Size):
    """Excel's cells give their own places, and share texts by their places in a list."""

    def __init__(self) -> None:
        super().__init__()
        self.cell_row = 0
        self.is_shared_cell = False
        # The lengths of the shared texts, for each list of them.
        self.lengths: list[list[int]] = [[]]
        # How many cells use each place in the list. None is a place that is not plainly written.
        self.uses: Counter[int | None] = Counter()

    def text_length(self) -> int:
        used = sum(length * self.uses[place] for each in self.lengths for place, length in enumerate(each))
        return used + self.uses[None] * max((length for each in self.lengths for length in each), default=0)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._enter(tag := tag.rpartition(":")[2], ("sheetData", "row", "c", "sst", "si"))
        if tag == "sst":
            self.lengths.append([])
        elif tag == "si":
            self.lengths[-1].append(0)
        elif "sheetData" not in self.inside:
            return
        elif tag == "row":
            self.row, self.column = max(int(attributes.get("r", self.row + 1)), 1), 0
        elif tag == "c":
            self.is_shared_cell = attributes.get("t") == "s"
            self.cell_row, self.column = _place(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
        elif tag in ("v", "is") and "c" in self.inside:
            self._reach(max(self.cell_row, 1), self.column)
            if self.is_shared_cell:
                place = _SHARED_PLACE.match(self.xml, self.parser.CurrentByteIndex)
                self.uses[int(place[1]) if place else None] += 1

    def _end(self, _tag: str) -> None:
        if self.inside.pop() == "sheetData":
            self._end_worksheet()

    def _characters(self, text: str) -> None:
        if "si" in self.inside:
            self.lengths[-1][-1] += len(text)


def _place(reference: str) -> tuple[int, int]:
    """The row and column of a reference such as AB12."""
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError("A cell's reference is damaged")
    letters = found[1].upper()[::-1]
    return int(found[2]), sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))


class _OpenDocumentSize(_Size):
    """OpenDocument's rows, cells and spaces say how often they repeat. `row` and `column` are the last repeat's."""

    def __init__(self) -> None:
        super().__init__()
        self.text = 0
        self.row_repeats = 1
        # How many cells the present one fills: none if it is blank, or between cells.
        self.copies = 0

    def text_length(self) -> int:
        return self.text

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._enter(tag := "cell" if tag in _ODS_CELLS else tag, ("table:table", "table:table-row", "cell"))
        if tag == "table:table-row":
            self.row_repeats = _repeats(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.row_repeats, 0
        elif tag == "cell":
            self._start_cell(attributes)
        else:
            # A paragraph or a tab is one character.
            self.text += _repeats(attributes, "text:c") * self.copies

    def _start_cell(self, attributes: dict[str, str]) -> None:
        repeats = _repeats(attributes, "table:number-columns-repeated")
        # The library makes room for the blanks before any cell, even one that has only a comment or a picture.
        if self.column:
            self._reach(self.row - self.row_repeats + 1, self.column)
        self.column += repeats
        values = [value for name, value in attributes.items() if name.endswith(("value", "formula"))]
        if values or "office:value-type" in attributes:
            self._reach(self.row, self.column)
            self.copies = repeats * self.row_repeats
            self.text += sum(map(len, values)) * self.copies

    def _end(self, _tag: str) -> None:
        if (tag := self.inside.pop()) == "cell":
            self.copies = 0
        elif tag == "table:table":
            self._end_worksheet()

    def _characters(self, text: str) -> None:
        self.text += len(text) * self.copies


def _repeats(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
