"""The `room:` option: acting as if the command had been typed in another room."""

from dataclasses import replace

import discord

from bot.delivery.gm_channel import Place
from bot.delivery.members import STILL_CONNECTING, NotYetKnown
from bot.engine.refusal import Refusal
from bot.play import places
from bot.play.context import InteractionContext
from bot.play.runner import Ask


async def find_place(context: InteractionContext, channel: int) -> Place:
    """A channel, thread or forum of this server that both the caller and the bot can read."""
    member = context.interaction.user
    if not isinstance(member, discord.Member):
        raise Refusal("A room can be named only in the table's server. Use that command there.")
    try:
        place = await context.services.courier.gm_channels.place(member.guild.id, channel)
    except NotYetKnown:
        raise Refusal(STILL_CONNECTING) from None
    if place is None:
        raise Refusal(
            "I cannot see that channel. Give me View Channel there or, in a private thread, mention me to add me."
        )
    if channel != context.interaction.channel_id and not await places.can_read(place, member):
        raise Refusal("You cannot read that channel. Choose one that you can.")
    return place


async def enter_room(context: InteractionContext, room: places.Channel | None, ask: Ask | None = None) -> None:
    """Put the caller in `room`. `ask` helps to choose among a GM channel's tables, if the room belongs to none."""
    if room is None:
        return
    place, table_cache = await find_place(context, room.id), context.services.table_cache
    parent = places.parent_of(place) or place.id
    rooms_table = await table_cache.playing_in(place.id) or await table_cache.playing_in(parent)
    if rooms_table in await table_cache.run_from(context.interaction.channel_id or 0):
        context.table_id = rooms_table or 0
    table = (await context.world(ask)).table
    if places.is_in_gm_channel(place, table):
        raise Refusal(f"#{place.name} is for the GM's secrets. Choose a room that the players can read.")
    if not isinstance(place, discord.abc.Messageable):
        raise Refusal(
            f"Nothing can be posted in #{place.name} itself. Choose a text channel, a thread or a forum post."
        )
    if rooms_table is None:
        raise Refusal(f"#{place.name} is not a room of this table. The GM can attach it with /table room.")
    if rooms_table != context.table_id:
        raise Refusal(f"#{place.name} belongs to another table. Choose a room of this one.")
    fault = places.why_cannot_post(place, place.permissions_for(place.guild.me))
    context.caller = replace(context.caller, place=place, fault_here=fault, names_room=True)
