"""Excel and OpenDocument workbooks. Each is measured first, since a small file can unpack to fill the memory."""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import cast
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from bot.engine.files.parcel import Parcel
from bot.engine.files.spreadsheet import NO_HEADER, ROWS_SEARCHED_FOR_HEADER, Row, filled_rows, is_header, read_rows
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.play.workbook_sizes import measured_copy
from bot.ui.markup import clean

ENDINGS = ("xlsx", "xlsm", "ods")
WORKSHEETS_SEARCHED = 30
# The zipfile module raises RuntimeError for a password, and expat raises LookupError for an unknown encoding.
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
)


def read_workbook(data: bytes, game: str) -> Parcel:
    """The characters are on the first worksheet that has a column headed Name."""
    try:
        book = CalamineWorkbook.from_filelike(measured_copy(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for name in names[:WORKSHEETS_SEARCHED]:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = cast("list[list[object]]", sheet.to_python(skip_empty_area=False, preserve_errors=True))
            if any(is_header(texts) for _, texts in islice(_rows(cells), ROWS_SEARCHED_FOR_HEADER)):
                break
        else:
            raise Refusal(NO_HEADER)
    except BaseException as error:
        # The library panics at a number too large for a time. That is no Exception, and its class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal("It is damaged, has a password, or is not a workbook. Save it again, or as CSV.") from None
        raise
    others = [f"the worksheet {clipped(clean(other))}" for other in names if other != name]
    return read_rows(filled_rows(_rows(cells)), game, others)


def _rows(cells: list[list[object]]) -> Iterator[Row]:
    """The rows that are not blank."""
    for number, row in enumerate(cells, 1):
        if row.count("") < len(row) and "".join(texts := [_text(cell) for cell in row]).strip():
            yield number, texts


def _text(cell: object) -> str:
    """As the spreadsheet shows it. A formula's sum, such as 2.3000000000000003, is shown to 15 digits."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return clean(str(getattr(cell, "value", cell)))
