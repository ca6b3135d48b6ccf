"""/privacy: what is stored about the caller, and deleting it."""

import asyncio
import logging

from discord.ext import commands

from bot.delivery.outbox import to_gm, to_player
from bot.engine.absence.away import Away, CaughtUp
from bot.engine.absence.orders import Orders
from bot.engine.characters import Character
from bot.engine.files.previews import Pending
from bot.engine.moves import Request
from bot.engine.names import clipped, counted, listing
from bot.engine.personal import personal_records
from bot.engine.portraits import Portrait
from bot.engine.privacy.forgetting import Forgotten, is_sole_gm
from bot.engine.refusal import Refusal
from bot.play.context import InteractionContext, is_member
from bot.play.erasure import Traces, erase, traces_of
from bot.play.options import handler_command
from bot.play.presses import handles
from bot.play.uploads import MOST_TABLE_BYTES
from bot.play.work_limits import Lane
from bot.ui.markup import bold, channel, code, heading, lines, small
from bot.ui.parts import Button, File, Message, Style
from bot.ui.presenting import says
from cogs.privacy.removal import DAYS_KEPT
from storage import queries
from storage.errors import StorageError

log = logging.getLogger(__name__)

NOTHING = "I store nothing about you."


class AskToDelete(Request, verb="privacy.ask"):
    pass


class Delete(Request, verb="privacy.delete"):
    pass


async def _show_stored(context: InteractionContext) -> None:
    async with context.costly_work(Lane.HISTORY):
        everywhere = await traces_of(context.services, context.caller)
    has_dm = await queries.dm_channel(context.services.table_cache.database, context.caller.user) is not None
    if not everywhere and not has_dm:
        await context.say(Message(NOTHING))
        return
    text = lines(
        heading("What I store about you"),
        "Your Discord id" + (", and that of our DM channel." if has_dm else "."),
        *(_stored_at_table(context, traces) for traces in everywhere),
        small(f"I read no chat. A table's data goes when it closes, or {DAYS_KEPT} days after I leave its server."),
    )
    file = await asyncio.to_thread(_words_file, everywhere)
    await context.say(Message(text, [[Button("Delete it all", AskToDelete())]], file=file))


class PrivacyCommands(commands.Cog):
    privacy = handler_command("privacy", "See what I store about you, and delete it", _show_stored)


def _stored_at_table(context: InteractionContext, traces: Traces) -> str:
    world, user = traces.world, context.caller.user
    role = "GM" if world.is_gm else "player" if user in world.table.seats else "no seat"
    characters = world.all(Character)
    own = [character.name for character in characters if character.owner == user]
    pictured = [each.name for each in characters if each.owner == user and world.text((Portrait.kind, each.id))]
    queued_messages = context.services.courier.outbox.of_table(traces.table)
    waiting = sum(queued.audience in (to_player(user), to_gm(user)) for queued in queued_messages)
    held = {
        f"the name {listing(sorted(traces.names - set(own)))}": traces.names - set(own),
        f"the sheet and any hand of {listing(own)}": own,
        f"a portrait of {listing(pictured)}": pictured,
        "your saved rolls": any(world.text((kind, user)) for kind in personal_records()),
        "your standing orders": world.text((Orders.kind, user)),
        "until when you are away": world.text((Away.kind, user)),
        "how far you have caught up": world.text((CaughtUp.kind, user)),
        f"{counted(traces.moves, 'move')}, and when you made each": traces.moves,
        f"{counted(len(traces.written), 'thing')} that you wrote (attached)": traces.written,
        "what you were told in private, and any earlier names": traces.serials,
        counted(waiting, "undelivered message"): waiting,
        "an unsaved import": world.text((Pending.kind, user)),
        "a character on offer to you": any(character.offered_to == user for character in characters),
    }
    items = [clipped(text, 300) for text, present in held.items() if present] or ["a mention"]
    return lines(
        f"{bold(world.table.name)} · {role} · {channel(world.table.channel)}", *(f"• {item}" for item in items)
    )


def _words_file(everywhere: list[Traces]) -> File | None:
    parts = [part for each in everywhere if each.written for part in (f"At {each.world.table.name}:", *each.written)]
    data = "\n\n".join(parts).encode()
    if len(data) > MOST_TABLE_BYTES:
        data = (
            data[: MOST_TABLE_BYTES - 100].rpartition(b"\n\n")[0]
            + b"\n\n(There is more than Discord takes in one file.)"
        )
    return File("your-words.txt", data) if data else None


async def _check_deletable(context: InteractionContext) -> set[int]:
    """Refuse if the caller is a table's only GM, unless they have left its server. Returns the tables so excused."""
    blocking, left = [], set()
    for table in await queries.tables_of_user(context.services.table_cache.database, context.caller.user):
        world = await context.services.table_cache.peek(table, context.caller.user)
        if world is not None and is_sole_gm(world):
            if await is_member(context.services, context.interaction, table):
                blocking.append(world.table.name)
            else:
                left.add(table)
    if blocking:
        raise Refusal(
            f"You are the only GM of {listing(blocking)}, so I have deleted nothing. "
            "Invite another with /table gm and wait for them to accept, or use /table close. Then try again."
        )
    return left


@handles
async def handle_ask_to_delete(request: AskToDelete, context: InteractionContext) -> None:
    await _check_deletable(context)
    text = lines(
        heading("Delete all that I store about you?"),
        "You leave every table and any conflict there, and your characters, names and words are deleted. "
        + bold("It cannot be undone."),
        small(f"{code('/character export')} saves a sheet first. {code('/character give')} leaves it with the GM."),
    )
    await context.say(Message(text, [[Button("Delete for good", Delete(), Style.DANGER)]]))


@handles
async def handle_delete(request: Delete, context: InteractionContext) -> None:
    # The lane also runs deletions one at a time, since two could rewrite the same row.
    async with context.costly_work(Lane.HISTORY):
        try:
            left, everywhere = await _check_deletable(context), await traces_of(context.services, context.caller)
            for traces in everywhere:
                traces.has_left_server = traces.table in left
            await erase(context.services, context.caller, everywhere)
        except StorageError as error:
            log.warning("%s A deletion is unfinished.", error)
            raise Refusal("I have not finished, because my storage failed. Use /privacy again for the rest.") from None
    await context.say(
        Message(f"Deleted. {NOTHING} Messages that I have already sent are Discord's copies, and remain.")
    )


@says
def say_forgotten(event: Forgotten) -> str:
    return lines(
        "Someone has had their data deleted. Their words are gone from the record.",
        small("No move that they had a part in can be undone."),
        small(f"They were a GM, so secrets go by DM until {code('/table move gm_channel:')} links a channel.")
        if event.gm_channel_unlinked
        else None,
    )
