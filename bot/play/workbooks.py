"""Excel and OpenDocument workbooks. Each is opened in another process, which stops itself at the limits."""

import io
import json
import subprocess
import sys
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path

from bot.engine.files.parcel import Parcel
from bot.engine.files.spreadsheet import NO_HEADER, ROWS_SEARCHED_FOR_HEADER, filled_rows, is_header, read_rows
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.ui.markup import clean

ENDINGS = ("xlsx", "xlsm", "ods")
_PROGRAM = Path(__file__).parents[1] / "workbook_cells.py"
# The program's `DAMAGED`, which cannot be imported without its libraries.
_DAMAGED = 10
# Python's own exit codes, which mean that the program did not get as far as the file.
_FAILED_TO_START = (1, 2)
# In seconds, in case the program cannot stop itself.
_LONGEST_WAIT = 60
_HOW = "Copy the characters into a new workbook, or save as CSV."


def read_workbook(data: bytes, game: str) -> Parcel:
    """The characters are on the first worksheet that has a column headed Name."""
    lines = map(json.loads, io.BytesIO(_printed_cells(data)))
    names = next(lines)
    for place, worksheet in groupby(lines, itemgetter(0)):
        rows = ((number, [clean(text) for text in texts]) for _, number, texts in worksheet)
        first_rows = list(islice(rows, ROWS_SEARCHED_FOR_HEADER))
        if any(is_header(texts) for _, texts in first_rows):
            others = [f"the worksheet {clipped(clean(other))}" for other in names if other != names[place]]
            return read_rows(filled_rows(chain(first_rows, rows)), game, others)
    raise Refusal(NO_HEADER)


def _printed_cells(data: bytes) -> bytes:
    # -P keeps the modules beside the program from hiding libraries of the same names.
    command = [sys.executable, "-P", str(_PROGRAM)]
    run = subprocess.run(command, input=data, capture_output=True, check=False, timeout=_LONGEST_WAIT)
    if run.returncode in _FAILED_TO_START:
        raise RuntimeError(f"The workbook reader did not start: {run.stderr.decode(errors='replace')}")
    if run.returncode == _DAMAGED:
        raise Refusal(f"It is damaged, has a password or a stray cell far from the rest, or is not a workbook. {_HOW}")
    # It stopped at a limit, or the library aborted it on being refused memory.
    if run.returncode:
        raise Refusal(f"It is too large when opened. One stray cell far from the rest can do that. {_HOW}")
    return run.stdout
