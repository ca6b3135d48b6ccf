"""A program that prints the cells of the workbook on its input. `play/workbooks.py` runs it.

It has a process of its own because a small file can unpack to fill the memory, and the library has no limits.
So that both start quickly, it imports nothing of the bot's, and lies outside the packages that `install` imports.

Each line is JSON. The first lists the worksheets. Each of the rest is a filled row: its worksheet, number and cells.
"""

import io
import json
import os
import re
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from typing import cast

import psutil
from python_calamine import CalamineWorkbook, SheetTypeEnum

MOST_MEMORY = 256 * 2**20
MOST_SECONDS = 5
MOST_TEXT = 16 * 2**20
WORKSHEETS_READ = 30
# The exit code for a file that the library will not read. Only its wording tells damage from its own limit on cells.
DAMAGED = 10
_TOO_LARGE = 11
_ODS_BLANKS = re.compile(
    rb'(?:<table:(?:covered-)?table-cell(?:\s++(?!office:|table:formula)[\w:-]++="[^"<]*+")*+'
    rb"\s*+(?:/>|></table:table-cell>)\s*+)++(</table:table-row>)?"
)


def main() -> int:
    threading.Thread(target=_exit_at_the_limits, daemon=True).start()
    length = 0
    try:
        data = sys.stdin.buffer.read()
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_MEMORY:
                return _TOO_LARGE
            # The library stops reading a part before its checksum, so a damaged digit could pass.
            if archive.testzip():
                return DAMAGED
            workbook = _without_last_blanks(archive) if "content.xml" in archive.namelist() else data
        for line in _lines(workbook):
            text = json.dumps(line, ensure_ascii=False).encode()
            length += len(text)
            if length > MOST_TEXT:
                return _TOO_LARGE
            sys.stdout.buffer.write(text + b"\n")
    except BaseException:  # The library's panics are no Exception, and their class cannot be imported.
        return DAMAGED
    return 0


def _exit_at_the_limits() -> None:
    """It counts processor time, so that a busy machine refuses no more than an idle one."""
    process = psutil.Process()
    while process.memory_info().rss < MOST_MEMORY and time.process_time() < MOST_SECONDS:
        time.sleep(0.005)
    os._exit(_TOO_LARGE)


def _lines(data: bytes) -> Iterator[object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    yield names
    for place, name in enumerate(names[:WORKSHEETS_READ]):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = cast("Iterator[list[object]]", sheet.iter_rows(preserve_errors=True))
        for number, row in enumerate(rows, 1):
            if row.count("") < len(row) and "".join(texts := [_text(cell) for cell in row]).strip():
                yield place, number, texts


def _without_last_blanks(archive: zipfile.ZipFile) -> bytes:
    """Drop the blank cells that end an .ods row. Formatting can leave 16,000, and the library makes room for each."""
    with zipfile.ZipFile(copied := io.BytesIO(), "w") as copy:
        for name in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            copy.writestr(name, _ODS_BLANKS.sub(lambda blanks: blanks[1] or blanks[0], archive.read(name)))
    return copied.getvalue()


def _text(cell: object) -> str:
    """As the spreadsheet shows it. A formula's sum, such as 2.3000000000000003, is shown to 15 digits."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(getattr(cell, "value", cell))


if __name__ == "__main__":
    sys.exit(main())
