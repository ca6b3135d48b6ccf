"""Checking a channel before a table takes it."""

import discord

from bot.delivery import notices
from bot.delivery.gm_channel import Place
from bot.engine.refusal import Refusal
from bot.engine.seating import Relocate
from bot.engine.table import Table
from bot.hosting.invitation import invite_link
from bot.play.context import InteractionContext, tables_for
from bot.play.places import why_cannot_post
from bot.play.room_option import find_place
from bot.ui.markup import link
from bot.ui.parts import Message
from storage import queries


def member_of(context: InteractionContext) -> discord.Member:
    if not isinstance(context.interaction.user, discord.Member):
        raise Refusal("A table lives in a server. Use that command in one of its channels.")
    if context.services.courier.gm_channels.was_removed(context.interaction.user.guild.id):
        invitation = link(invite_link(context.interaction.application_id))
        raise Refusal(f"Only my commands were added to this server, so I cannot post here. Add me too: {invitation}")
    return context.interaction.user


async def usable_channel(context: InteractionContext, channel: int) -> Place:
    """A channel that the caller can read and the bot can post in."""
    member_of(context)
    if channel == context.interaction.channel_id and context.caller.fault_here:
        raise Refusal(context.caller.fault_here)
    place = await find_place(context, channel)
    if not isinstance(place, discord.abc.Messageable):
        raise Refusal(f"I cannot post in #{place.name}. Choose a text channel, a thread or a forum post.")
    if channel != context.interaction.channel_id and (
        fault := why_cannot_post(place, place.permissions_for(place.guild.me))
    ):
        raise Refusal(fault)
    return place


async def free_for_play(context: InteractionContext, channel: int) -> Place:
    place, table_cache = await usable_channel(context, channel), context.services.table_cache
    if await table_cache.playing_in(channel) not in (None, context.table_id):
        raise Refusal(
            f"#{place.name} already has a table. Join it, or open another in a thread. "
            "If its GM has gone, a moderator can use /table takeover."
        )
    if set(await table_cache.run_from(channel)) - {context.table_id}:
        raise Refusal(f"#{place.name} is a GM channel. Play somewhere that the players can read.")
    return place


async def check_gm_channel(context: InteractionContext, channel: int, gms: set[int]) -> None:
    place, table_cache = await usable_channel(context, channel), context.services.table_cache
    playing = await table_cache.playing_in(channel)
    is_own_channel = playing == context.table_id and (await context.world()).table.channel == channel
    if playing is not None and not is_own_channel:
        raise Refusal(f"A table plays in #{place.name}. Choose a channel that only the GM can read.")
    for other in await table_cache.run_from(channel):
        if other != context.table_id and (table := await table_cache.table(other)) and set(table.gms) != gms:
            raise Refusal(f"#{place.name} serves a table with other GMs. Choose a channel of your own.")


async def gm_channel_warnings(context: InteractionContext, table: Table) -> list[Message]:
    """A warning if the GM channel that has just been chosen is not fit for secrets."""
    context.services.courier.gm_channels.forget_players(table, but=context.caller.user)
    exposure = table.gm_channel and await context.services.courier.gm_channels.exposure(table)
    return [notices.exposed(table, exposure)] if exposure else []


async def table_of_gm(context: InteractionContext, if_several: str) -> Table:
    """The table here or, where there is none, the one that the caller runs in this server: its channel may be gone."""
    table_cache = context.services.table_cache
    if not await tables_for(table_cache, context.interaction):
        own = {
            id_: await table_cache.table(id_)
            for id_ in await queries.tables_of_user(table_cache.database, context.caller.user)
        }
        as_gm = {
            id_: t
            for id_, t in own.items()
            if t and t.guild == context.interaction.guild_id and context.caller.user in t.gms
        }
        homeless = [
            id_ for id_, t in as_gm.items() if not await context.services.courier.gm_channels.place(t.guild, t.channel)
        ]
        if len(as_gm) > 1 and not homeless:
            raise Refusal(f"You run several tables. {if_several}")
        context.table_id = next(iter(homeless or as_gm), 0)
    world = await context.world()
    Relocate(channel=0, gm_channel=None).resolved(world)  # Refuses anyone but a GM.
    return world.table
