"""A page as the request that discord.py sends. No `View` is involved, so nothing stays in memory or times out."""

import asyncio
import io
import logging
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from cachetools import LRUCache
from discord.http import MultipartParameters
from pydantic_core import to_json

from bot.pictures.picture import Picture
from bot.ui.components import Json, file_shown_by, media_of, walk, without
from bot.ui.pages import Page, safe_name

log = logging.getLogger(__name__)

EPHEMERAL = 1 << 6
SILENT = 1 << 12
COMPONENTS_V2 = 1 << 15
NO_PINGS: Json = {"parse": []}
PICTURE_BYTES_KEPT = 8 * 2**20
# Discord has limited uploads in a server, as it does to slow a raid.
UPLOADS_LIMITED = 400001

# More threads would only take the interpreter from each other, and from the event loop.
_drawing_thread = ThreadPoolExecutor(1, "pictures")
_drawn: LRUCache[tuple[str, str], bytes] = LRUCache(PICTURE_BYTES_KEPT, getsizeof=len)


async def draw(picture: Picture) -> bytes:
    """A quick picture is drawn here, since on a busy bot waiting for the thread takes far longer than drawing it."""
    if picture.is_quick():
        return picture.draw()
    return await asyncio.get_running_loop().run_in_executor(_drawing_thread, picture.draw)


async def _draw_cached(picture: Picture) -> bytes:
    """Cached because a hand is shown again with every answer until it changes."""
    key = (picture.name, picture.model_dump_json())
    png = _drawn.get(key)
    if png is None:
        _drawn[key] = png = await draw(picture)
    return png


async def message_body(page: Page, flags: int = 0) -> tuple[Json, list[discord.File]]:
    files = []
    for picture in page.pictures:
        try:
            files.append(
                discord.File(io.BytesIO(await _draw_cached(picture)), picture.file_name, description=picture.alt())
            )
        except Exception:
            # Every fact is in the text, and a message that can never be built would hold up all those behind it.
            log.exception("The picture %s could not be drawn, so its message goes without it", picture.name)
            page = page.with_only([each for each in page.pictures if each is not picture])
    if page.file is not None:
        files.append(discord.File(io.BytesIO(page.file.data), safe_name(page.file)))
    body = {
        "components": page.components,
        "allowed_mentions": NO_PINGS | {"users": [str(user) for user in page.pings]},
        "attachments": [file.to_dict(index) for index, file in enumerate(files)],
        "flags": flags | COMPONENTS_V2 | (SILENT if page.silent else 0),
    }
    return body, files


def file_ids(returned: Iterable[Any]) -> dict[str, str]:
    """By name, from a message's components as Discord returns them. Its `attachments` leave these files out."""
    found = {}
    for component in walk(returned):
        if media := media_of(component):
            # The URL ends with the id and the name, which discord.py gives in no other way.
            *_, id_, name = media["url"].partition("?")[0].split("/")
            found[name] = id_
    return found


def edit_body(shown: list[Json], ids: Mapping[str, str]) -> Json:
    """An edit can show a file that the message already has only by listing it, with both its id and its name."""
    shown = without(shown, lambda each: file_shown_by(each) not in ("", *ids))
    names = dict.fromkeys(filter(None, map(file_shown_by, walk(shown))))
    kept = [{"id": ids[name], "filename": name} for name in names]
    return {"components": shown, "allowed_mentions": NO_PINGS} | ({"attachments": kept} if ids else {})


def parameters(payload: Json, files: list[discord.File]) -> MultipartParameters:
    if not files:
        return MultipartParameters(payload, None, None)
    form: list[Json] = [{"name": "payload_json", "value": to_json(payload).decode()}]
    form += [
        {"name": f"files[{n}]", "value": file.fp, "filename": file.filename, "content_type": "application/octet-stream"}
        for n, file in enumerate(files)
    ]
    return MultipartParameters(None, form, files)
