"""/table room, and noticing when a room's permissions change."""

import discord
from discord.ext import commands

from bot.client import Silvertongue
from bot.engine.conflicts import running
from bot.engine.gm.attached_rooms import Attach, Attached, Detach, Detached, ShowRooms, UpdateRoomPrivacy
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_of
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play import channels, places
from bot.play.context import InteractionContext, tables_for
from bot.play.room_option import find_place
from bot.ui.markup import channel, clean, code, heading, lines, small
from bot.ui.parts import Menu, Message, Option
from bot.ui.presenting import says, shows


async def change_rooms(context: InteractionContext, chosen: places.Channel | None = None, remove: bool = False) -> None:
    """With no channel, it attaches the one where it is typed or, at the table, lists the rooms."""
    interaction, table_cache = context.interaction, context.services.table_cache
    if chosen is None and not remove and await tables_for(table_cache, interaction):
        await context.run(ShowRooms())
        return
    async with table_cache.claim_lock(channels.member_of(context).guild.id):
        table = await channels.table_of_gm(context, "Use /table room channel: in the channel of the one that you mean.")
        target = chosen.id if chosen else interaction.channel_id or 0
        if remove:
            await context.run(Detach(channel=target))
            return
        place = await find_place(context, target)
        name, parent = clean(f"#{place.name}"), places.parent_of(place) or target
        rooms_table = await table_cache.playing_in(target) or await table_cache.playing_in(parent)
        if isinstance(place, discord.CategoryChannel):
            raise Refusal(f"{name} is a category. Attach its channels one by one.")
        if await table_cache.run_from(target) or await table_cache.run_from(parent):
            raise Refusal(f"{name} is for a GM's secrets. Choose a room that the players can read.")
        if rooms_table not in (None, context.table_id):
            raise Refusal(f"{name} belongs to another table. Choose a channel that has none.")
        if {target, parent} & {table.channel, *table.attached}:
            raise Refusal(f"{name} is already a room of this table. Start a conflict there, or name it with room:.")
        if fault := places.why_cannot_post(place, place.permissions_for(place.guild.me)):
            raise Refusal(fault)
        await context.run(Attach(place=places.room_at(place, table) or Room(channel=target)))


@says
def say_attached(event: Attached) -> str:
    privacy = (
        "🔒 It is private: elsewhere, only its cast's players and the GMs learn of what plays there."
        if event.room.private
        else "Everyone at the table can read it."
    )
    return lines(
        f"{channel(event.room.channel)} is now a room of this table, with its threads and posts. {privacy}",
        small("Start a conflict there, or name it in a start command's room: option."),
    )


@says
def say_detached(event: Detached) -> str:
    staying = f" What plays there goes on, until it ends or you use {code('/gm move')}." if event.is_in_use else ""
    return f"{channel(event.channel)} is no longer attached to this table.{staying}"


@shows
def show_rooms(request: ShowRooms, world: World) -> Message:
    table = world.table
    playing: dict[int, list[str]] = {room: [] for room in (table.channel, *table.attached)}
    for conflict in running(world):
        place = world.find(Room, conflict.id)
        topic = f"“{clipped(conflict.topic())}”{' 🔒' if place and place.private else ''}"
        playing.setdefault(channel_of(world, conflict.id) or table.channel, []).append(topic)
    numbers = {room: number for number, room in enumerate(playing, 1)}
    return Message(
        lines(
            heading("Rooms"),
            *(f"{numbers[room]}. {channel(room)} {', '.join(topics)}" for room, topics in playing.items()),
            small(f"Their threads are rooms too. {code('/table room channel:')} attaches another channel or a forum."),
        ),
        [Menu("Detach", [Option(f"Room {numbers[room]}", Detach(channel=room)) for room in table.attached])],
    )


class RoomWatcher(commands.Cog):
    """Hears of changes to permissions. A missed one, or one to a role, is noticed by the room's next move."""

    def __init__(self, bot: Silvertongue) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        services, table_cache = self._bot.services, self._bot.services.table_cache
        if before.overwrites == after.overwrites or not (table := await table_cache.playing_in(after.id)):
            return
        if (world := await table_cache.peek(table)) is None:
            return
        if changed := await places.changed_rooms(services.courier, world, world.ids(Waiting)):
            await services.runner.run_unprompted(table, UpdateRoomPrivacy(rooms=changed))
