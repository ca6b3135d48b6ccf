"""From an attachment to a preview, and from a table to an attachment. The slow parts run in a thread."""

import asyncio
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

import aiohttp
import discord
from pydantic import JsonValue

from bot.engine.characters import Character
from bot.engine.files.archive import is_archive, read_archive, write_archive
from bot.engine.files.foreign import read_foreign
from bot.engine.files.parcel import Parcel
from bot.engine.files.previews import Propose
from bot.engine.files.spreadsheet import read_spreadsheet
from bot.engine.names import clipped
from bot.engine.readers import Document
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.call import Call
from bot.ui.markup import clean
from bot.ui.parts import File

MIB = 2**20
SHEET_FILE = 2 * MIB
TABLE_FILE = 10 * MIB
DEPTH = 40
# More than the fullest table has, and few enough to parse without keeping other threads waiting.
CONTAINERS = 150_000
_SLICE = 2**18


async def propose(call: Call, attachment: discord.Attachment, most: int, read: Callable[[str, bytes], Parcel]) -> None:
    name = clipped(clean(attachment.filename))
    if attachment.size > most:
        raise Refusal(f"{name} is {attachment.size:,} bytes, and the most that I take here is {most // MIB} MiB.")
    try:
        data = await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(f"I could not fetch {name} from Discord. Attach it again.") from None
    try:
        parcel = await asyncio.to_thread(read, attachment.filename, data)
    except Refusal as refusal:
        raise Refusal(f"I cannot import {name}, and have saved nothing.\n{refusal}") from None
    await call.run(Propose(parcel=parcel))


def read_file(name: str, data: bytes, game: str = "") -> Parcel:
    """`game` is for a spreadsheet that does not name its own."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. From a spreadsheet, use Save As or Download, and CSV UTF-8.") from None
    if not text or text.isspace():
        raise Refusal("It is empty.")
    if name.lower().endswith((".csv", ".tsv")) or not text.lstrip().startswith(("{", "[")):
        return read_spreadsheet(clean(text.replace("\r\n", "\n").replace("\r", "\n")), game)
    document = _document(text)
    return read_archive(document) if is_archive(document) else read_foreign(document)


def _document(text: str) -> Document:
    too_deep = Refusal(f"Its JSON is nested more than {DEPTH} deep, which no character is.")
    pieces = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
    if sum(piece.count("[") + piece.count("{") for piece in pieces) > CONTAINERS:
        raise Refusal(f"Its JSON has more than {CONTAINERS:,} lists and objects. Split the file.")

    def cleaned(value: JsonValue, depth: int) -> JsonValue:
        if depth > DEPTH:
            raise too_deep
        if isinstance(value, dict):
            return {clean(key): cleaned(inner, depth + 1) for key, inner in value.items()}
        if isinstance(value, list):
            return [cleaned(inner, depth + 1) for inner in value]
        return clean(value) if isinstance(value, str) else value

    try:
        # The hooks are Python, which also lets the event loop have its turn while a long file is parsed.
        parsed = json.loads(text, object_pairs_hook=_object, parse_int=_whole, parse_float=_real, parse_constant=_no)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated") or text.rstrip()[-1] not in "}]":
            raise Refusal(f"Its JSON breaks off at line {error.lineno}, so it is cut short. Export it again.") from None
        raise Refusal(f"Its JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    document = cleaned(parsed, 0)
    if not isinstance(document, dict):
        raise Refusal("It is a JSON list, and a character's file is one object. Export the character by itself.")
    return document


def _object(pairs: list[tuple[str, JsonValue]]) -> Document:
    found: Document = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"Its JSON gives “{clipped(clean(key))}” twice in one object. Keep one.")
        found[key] = value
    return found


def _whole(digits: str) -> int:
    return int(digits) if len(digits) <= 30 else _no(digits)


def _real(digits: str) -> float:
    return number if abs(number := float(digits)) < 1e30 else _no(digits)


def _no(number: str) -> NoReturn:
    raise Refusal(f"Its JSON has “{clipped(number, 20)}”, which is not a number that I can use.")


def file_name(title: str, ending: str) -> str:
    return (re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "silvertongue") + ending


async def exported(world: World, title: str, characters: Sequence[Character], *, with_table: bool = False) -> File:
    """Written from the table as it is now, whatever is played meanwhile."""
    texts = {kind: dict(of_kind) for kind, of_kind in world.state.texts.items()}
    still = World(replace(world.state, texts=texts, fixtures={}), world.user, world.chance, world.now)
    data = await asyncio.to_thread(write_archive, still, characters, with_table=with_table)
    if len(data) > TABLE_FILE:
        raise Refusal(
            f"That would be more than {TABLE_FILE // MIB} MiB, which Discord does not take. "
            "Save some characters singly with /character export, and remove them."
        )
    return File(file_name(title, ".json"), data)
