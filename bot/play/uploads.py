"""From an attachment to a preview, and from a table to an attachment. The slow parts run in a thread."""

import asyncio
import re
from collections.abc import Callable, Sequence

import aiohttp
import discord

from bot.engine.characters import Character
from bot.engine.files.archive import write_archive
from bot.engine.files.parcel import Parcel
from bot.engine.files.previews import EvictPreview, Pending, ProposeImport
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.context import InteractionContext
from bot.play.work_limits import Lane
from bot.ui.markup import clean
from bot.ui.parts import File
from storage import queries

MIB = 2**20
MOST_SHEET_BYTES = 2 * MIB
MOST_TABLE_BYTES = 10 * MIB
# How much text unsaved previews may hold before some are evicted: for one user at all tables, and for everyone.
USERS_PREVIEWS = 16 * MIB
ALL_PREVIEWS = 256 * MIB


async def read_attachment(attachment: discord.Attachment, most: int) -> bytes:
    name = clipped(clean(attachment.filename))
    if attachment.size > most:
        raise Refusal(f"{name} is {attachment.size:,} bytes, and the most that I take here is {most // MIB} MiB.")
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(f"I could not fetch {name} from Discord. Attach it again.") from None


async def propose(
    context: InteractionContext, attachment: discord.Attachment, most: int, read: Callable[[str, bytes], Parcel]
) -> None:
    name = clipped(clean(attachment.filename))
    async with context.costly_work(Lane.FILES):
        data = await read_attachment(attachment, most)
        try:
            parcel = await asyncio.to_thread(read, attachment.filename, data)
        except Refusal as refusal:
            raise Refusal(f"I cannot import {name}, and have saved nothing.\n{refusal}") from None
        del data
        await preview(context, parcel)


async def preview(context: InteractionContext, parcel: Parcel) -> None:
    await context.run(ProposeImport(parcel=parcel))
    await _evict_previews(context)


async def _evict_previews(context: InteractionContext) -> None:
    """The largest previews go first, so that many small ones are never lost to one person's large one."""
    sizes = await queries.record_sizes(context.services.table_cache.database, Pending.kind)
    total, own = sum(size for _, _, size in sizes), sum(size for _, user, size in sizes if user == context.caller.user)
    for table, user, size in sorted(sizes, key=lambda each: -each[2]):
        is_own = user == context.caller.user
        if (table, user) != (context.table_id, context.caller.user) and (
            total > ALL_PREVIEWS or (is_own and own > USERS_PREVIEWS)
        ):
            await context.services.runner.run_unprompted(table, EvictPreview(user=user))
            total -= size
            if is_own:
                own -= size


def file_name(title: str, ending: str) -> str:
    return (re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "silvertongue") + ending


async def export_file(
    context: InteractionContext, world: World, title: str, characters: Sequence[Character], *, with_table: bool = False
) -> File:
    """An archive of those characters. It is written from a snapshot, so moves made meanwhile do not affect it."""
    snapshot = World(world.state.snapshot(), world.user, world.chance, world.now)
    snapshot.put(world.table)
    async with context.costly_work(Lane.FILES):
        data = await asyncio.to_thread(write_archive, snapshot, characters, with_table=with_table)
    if len(data) > MOST_TABLE_BYTES:
        raise Refusal(
            f"That would be more than {MOST_TABLE_BYTES // MIB} MiB, which Discord does not take. "
            "Save some characters singly with /character export, and remove them."
        )
    return File(file_name(title, ".json"), data)
