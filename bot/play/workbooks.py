"""Excel and OpenDocument workbooks. Each is measured first, since a small file can unpack to fill the memory."""

import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from typing import cast
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from bot.engine.files.parcel import Parcel
from bot.engine.files.spreadsheet import NO_HEADER, ROWS_SEARCHED_FOR_HEADER, filled_rows, is_header, read_rows
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.ui.markup import clean

ENDINGS = ("xlsx", "xlsm", "ods")
MOST_UNPACKED = 16 * 2**20
# Counting every cell from A1 to the furthest that is filled, since the library makes room for them all.
MOST_CELLS = 1_000_000
MOST_PARTS = 1000
_REFERENCE = re.compile(r"\$?([A-Za-z]{0,7})\$?([0-9]{1,10})")
_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_TOO_LARGE = (
    f"It unpacks to more than {MOST_UNPACKED // 2**20} MiB. Copy the characters into a new workbook, or save as CSV."
)


def read_workbook(data: bytes, game: str) -> Parcel:
    """The characters are on the first worksheet that has a column headed Name."""
    try:
        book = CalamineWorkbook.from_filelike(_measured_copy(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            cells = cast("list[list[object]]", values)
            rows = filled_rows((number, [_text(cell) for cell in row]) for number, row in enumerate(cells, 1))
            if any(is_header(texts) for _, texts in rows[:ROWS_SEARCHED_FOR_HEADER]):
                others = [f"the worksheet {clipped(clean(other))}" for other in names if other != name]
                break
        else:
            raise Refusal(NO_HEADER)
    # The zipfile module raises RuntimeError for a password, and its subclass for a compression that it lacks.
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, RuntimeError, ValueError):
        raise Refusal("It is damaged, has a password, or is not a workbook. Save it again, or as CSV.") from None
    return read_rows(rows, game, others)


def _text(cell: object) -> str:
    """As the spreadsheet shows it. A formula's sum, such as 2.3000000000000003, is shown to 15 digits."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return clean(str(getattr(cell, "value", cell)))


def _measured_copy(data: bytes) -> io.BytesIO:
    """The workbook with only the parts that were measured, since the library would read a worksheet of any name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copied := io.BytesIO(), "w") as copy:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
        size = _Size()
        for name in dict.fromkeys(archive.namelist()):
            if name.lower().endswith((".xml", ".rels")):
                with archive.open(name) as stream:
                    size.measure(xml := stream.read(MOST_UNPACKED))
                copy.writestr(name, xml)
            elif name == "mimetype":
                with archive.open(name) as stream:
                    if stream.read(len(_ODS_TYPE)) == _ODS_TYPE:
                        copy.writestr(name, _ODS_TYPE)
        size.ensure_text_fits()
    copied.seek(0)
    return copied


def _refuse_entities(*_: object) -> None:
    raise ValueError("No spreadsheet program declares entities, which can expand without limit")


@dataclass
class _Size:
    """The cells and text that a workbook's XML stands for. Excel's cells share texts, and OpenDocument's repeat."""

    cells: int = 0
    text: int = 0
    shared_lengths: list[int] = field(default_factory=list)
    shared_uses: Counter[str] = field(default_factory=Counter)
    # Within the worksheet being measured.
    row: int = 0
    column: int = 0
    row_repeats: int = 1
    repeats: int = 1
    height: int = 0
    width: int = 0
    is_shared_cell: bool = False
    inside: list[str] = field(default_factory=list)

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._characters, _refuse_entities
        parser.Parse(xml, True)

    def ensure_text_fits(self) -> None:
        shared = sum(length * self.shared_uses[str(place)] for place, length in enumerate(self.shared_lengths))
        if self.text + shared > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.inside.append(tag := tag.rpartition(":")[2])
        if tag in ("row", "table-row"):
            self.row = int(attributes.get("r", self.row + self.row_repeats))
            self.row_repeats, self.column, self.repeats = int(attributes.get("table:number-rows-repeated", 1)), 0, 1
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self.column += self.repeats
            self.repeats = int(attributes.get("table:number-columns-repeated", 1))
            self.is_shared_cell = attributes.get("t") == "s"
            if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                letters = reference[1].upper()[::-1]
                self.column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters))
                self.row = int(reference[2])
            if any(name.endswith(("value", "formula")) for name in attributes):
                self._note_filled()
        elif tag in ("v", "is", "p") and self.row:
            self._note_filled()
        elif tag == "s":
            self.text += int(attributes.get("text:c", 1)) * self.repeats * self.row_repeats
        elif tag == "si":
            self.shared_lengths.append(0)

    def _note_filled(self) -> None:
        self.height = max(self.height, self.row + self.row_repeats - 1)
        self.width = max(self.width, self.column + self.repeats - 1)
        if self.cells + self.height * self.width > MOST_CELLS:
            raise Refusal(
                f"Its worksheets reach over more than {MOST_CELLS:,} cells, as far as row {self.height:,} and column "
                f"{self.width:,}. Delete any stray cell out there, or copy the characters into a new workbook."
            )

    def _end(self, _tag: str) -> None:
        if self.inside.pop() in ("sheetData", "table"):
            self.cells += self.height * self.width
            self.row = self.height = self.width = 0
            self.row_repeats = self.repeats = 1

    def _characters(self, text: str) -> None:
        if "si" in self.inside[:2]:
            self.shared_lengths[-1] += len(text)
        elif self.is_shared_cell:
            self.shared_uses[text.strip()] += 1
        else:
            self.text += len(text) * self.repeats * self.row_repeats
