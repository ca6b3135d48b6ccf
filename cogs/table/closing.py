"""Closing a table, which deletes everything stored of it."""

import contextlib
from collections.abc import Callable

import discord

from bot.delivery.wire import message_body, parameters
from bot.engine.moves import Request, Who
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.context import InteractionContext
from bot.play.erasure import erase_table
from bot.play.presses import handles
from bot.play.runner import CLOSED
from bot.ui.pages import Page
from bot.ui.parts import Message


class Close(Request, verb="table.close"):
    by = Who.GM


async def ask_first(context: InteractionContext) -> None:
    world = await context.world(Close())
    raise Refusal(
        f"Closing {world.table.name} deletes its characters, its conflicts and its record for good. "
        "/table export and /table recap save copies first.",
        [("Close the table", Close().resolved(world))],
    )


@handles
async def handle_close(request: Close, context: InteractionContext) -> None:
    await close(context, context.table_id, request.resolved)


async def close(context: InteractionContext, id_: int, authorize: Callable[[World], object]) -> None:
    async with context.services.table_cache.visit(id_) as loaded:
        if loaded.state is None:
            raise Refusal(CLOSED)
        world = context.services.table_cache.world(loaded.state, context.caller.user, context.caller.now)
        authorize(world)
        table = world.table
        await erase_table(context.services, loaded)
    await context.services.compactor.after_deleting()
    await context.say(Message(f"{table.name} is closed, and all that I stored of it is deleted."))
    # With the table gone there is no outbox, so the last message is tried only once.
    with contextlib.suppress(discord.HTTPException):
        farewell = parameters(*await message_body(Page.saying("🎭 This table has been closed. Thank you for playing.")))
        await context.interaction.client.http.send_message(table.channel, params=farewell)
