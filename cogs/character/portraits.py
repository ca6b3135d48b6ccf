"""/character portrait."""

import asyncio

import discord

from bot.engine.portraits import PortraitSet, SetPortrait
from bot.pictures.portrait import PortraitPicture, shrink_portrait
from bot.play.context import InteractionContext
from bot.play.uploads import MIB, read_attachment
from bot.play.work_limits import Lane
from bot.ui.markup import bold
from bot.ui.parts import Message
from bot.ui.presenting import says
from cogs.character.choosing import chosen_character

PORTRAIT_FILE = 10 * MIB


async def set_portrait(context: InteractionContext, picture: discord.Attachment | None = None, name: str = "") -> None:
    world = await context.world()
    move = SetPortrait(actor=chosen_character(world, name)).resolved(world)
    if picture is not None:
        async with context.costly_work(Lane.FILES):
            move = move.but(
                webp=await asyncio.to_thread(shrink_portrait, await read_attachment(picture, PORTRAIT_FILE))
            )
    await context.run(move)


@says
def say_portrait_set(event: PortraitSet) -> Message:
    if not event.webp:
        return Message(f"{bold(event.name)} no longer has a portrait.")
    portrait = PortraitPicture(character=event.name, webp=event.webp)
    return Message(f"This portrait now stands beside {bold(event.name)}'s speeches.", picture=portrait)
