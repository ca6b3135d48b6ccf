"""From a file's bytes to a parcel, with its text cleaned as typed text is."""

import json
import re
from typing import NoReturn

import charset_normalizer
from pydantic import JsonValue

from bot.engine.files.archive import is_archive, read_archive
from bot.engine.files.foreign import read_foreign
from bot.engine.files.parcel import Parcel
from bot.engine.files.pasting import read_pasted
from bot.engine.files.spreadsheet import delimiter_of, read_spreadsheet
from bot.engine.names import clipped
from bot.engine.readers import Document
from bot.engine.refusal import Refusal
from bot.play import workbooks
from bot.ui.markup import clean

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
MOST_DEPTH = 40
# An export has more than 20 bytes for each list or object, so none that Discord takes has this many.
MOST_CONTAINERS = 525_000
# The largest table of the longest L5R sheets has less than half as many.
MOST_VALUES = 1_000_000
_SLICE = 2**18
_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')


def read_file(name: str, data: bytes, game: str = "") -> Parcel:
    """`game` is for a spreadsheet that does not name its own."""
    ending = name.lower().rpartition(".")[2]
    if ending in workbooks.ENDINGS:
        return workbooks.read_workbook(data, game)
    if ending in ("xls", "xlsb", "numbers"):
        raise Refusal("I cannot read that kind of workbook. Save it as .xlsx, .ods or CSV.")
    # The first of these that fits the whole file is right. Given more than one byte to judge the look of the text by,
    # the library takes UTF-8 with names in two alphabets for Windows-1252.
    decoded = charset_normalizer.from_bytes(data, steps=1, chunk_size=1, cp_isolation=ENCODINGS).best()
    if decoded is None:
        raise Refusal("It is not UTF-8, UTF-16 or Windows-1252 text. Save it as CSV UTF-8, or as a workbook.")
    text = str(decoded)
    if not text or text.isspace():
        raise Refusal("It is empty.")
    if ending in ("csv", "tsv") or not (ending == "json" or text.lstrip().startswith(("{", "["))):
        text = clean(text.replace("\r\n", "\n").replace("\r", "\n"))
        # Discord turns a long paste into message.txt.
        if ending == "txt" and not delimiter_of(text):
            return read_pasted(text, usual_game=game)
        return read_spreadsheet(text, game)
    document = _parse_document(text)
    return read_archive(document) if is_archive(document) else read_foreign(document)


def _count(marks: str, text: str) -> int:
    """How often those characters occur. It counts in slices, so that other threads get their turn."""
    pieces = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
    return sum(piece.count(mark) for piece in pieces for mark in marks)


def _check_json_size(text: str) -> None:
    for marks, most, what in (("[{", MOST_CONTAINERS, "lists and objects"), (",", MOST_VALUES, "values")):
        # Brackets and commas inside strings do not count. Removing strings is slow, so count with them first.
        if _count(marks, text) > most and _count(marks, _STRING.sub(lambda _: "", text)) > most:
            raise Refusal(f"Its JSON has more than {most:,} {what}. Split the file.")


def _parse_document(text: str) -> Document:
    too_deep = Refusal(f"Its JSON is nested more than {MOST_DEPTH} deep, which no character is.")
    _check_json_size(text)

    def cleaned(value: JsonValue, depth: int) -> JsonValue:
        """In place, since a copy would double the memory."""
        if depth > MOST_DEPTH:
            raise too_deep
        if isinstance(value, dict):
            for key, inner in value.items():
                value[key] = cleaned(inner, depth + 1)
        elif isinstance(value, list):
            value[:] = [cleaned(inner, depth + 1) for inner in value]
        return clean(value) if isinstance(value, str) else value

    try:
        # The hooks are Python, which also lets the event loop have its turn while a long file is parsed.
        parsed = json.loads(
            text, object_pairs_hook=_to_object, parse_int=_to_int, parse_float=_to_float, parse_constant=_refuse_number
        )
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        if _is_cut_short(text, error.pos):
            raise Refusal(f"Its JSON breaks off at line {error.lineno}, so it is cut short. Export it again.") from None
        raise Refusal(f"Its JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    document = cleaned(parsed, 0)
    if not isinstance(document, dict):
        raise Refusal("It is a JSON list, and a character's file is one object. Export the character by itself.")
    return document


def _is_cut_short(text: str, fault: int) -> bool:
    """Whether nothing follows the fault but half a string, a number or a word such as `tru`."""
    rest = text[fault:].strip().rstrip("\\")
    return fault > 0 and bool(_STRING.fullmatch(rest) or re.fullmatch(r"[\w.+-]*", rest))


def _to_object(pairs: list[tuple[str, JsonValue]]) -> Document:
    found: Document = {}
    for typed, value in pairs:
        key = clean(typed)
        if key in found:
            raise Refusal(f"Its JSON gives “{clipped(key)}” twice in one object. Keep one.")
        found[key] = value
    return found


def _to_int(digits: str) -> int:
    return int(digits) if len(digits) <= 30 else _refuse_number(digits)


def _to_float(digits: str) -> float:
    return number if abs(number := float(digits)) < 1e30 else _refuse_number(digits)


def _refuse_number(number: str) -> NoReturn:
    raise Refusal(f"Its JSON has “{clipped(number, 20)}”, which is not a number that I can use.")
