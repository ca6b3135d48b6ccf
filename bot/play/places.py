"""Discord's channels and threads as a table's rooms: which count, who can read them, and whether the bot can post."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.delivery.courier import Courier
from bot.delivery.gm_channel import Place, is_hidden, is_private_thread, missing_permissions
from bot.delivery.members import DISCORD_FAILURES
from bot.delivery.outbox import TO_GMS
from bot.engine.characters import Character, players_in
from bot.engine.names import listing
from bot.engine.pipeline import Outcome
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here, channel_of
from bot.engine.table import Room, Table
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.table_cache import TableCache
from bot.ui.markup import bold, channel, code
from bot.ui.parts import Message
from storage.errors import StorageError

# What a command's option gives for a channel or a thread.
Channel = AppCommandChannel | AppCommandThread
ADD_ME = "I am not in this private thread, so I cannot post here. Mention me in it to add me, and try again."
LET_ME_IN = "I cannot see this channel. Give me View Channel here, and try again."


def parent_of(place: Place) -> int | None:
    return place.parent_id if isinstance(place, discord.Thread) else None


def is_in_gm_channel(place: Place, table: Table) -> bool:
    """Whether it is the GM channel or one of its threads, neither of which can be a room."""
    return table.gm_channel is not None and table.gm_channel in (place.id, parent_of(place))


def room_at(place: Place, table: Table) -> Room | None:
    """None for the table's own channel and the GM channel."""
    if place.id == table.channel or is_in_gm_channel(place, table):
        return None
    home = place.guild.get_channel_or_thread(table.parent or table.channel)
    return Room(channel=place.id, private=_has_fewer_readers(place, home))


async def check_rooms_free(table_cache: TableCache, table: int, rooms: set[int]) -> None:
    """Refuse a room that is now another table's or a GM channel. An undo, or an old button, can lead to one."""
    for room in rooms:
        if await table_cache.playing_in(room) not in (None, table) or await table_cache.run_from(room):
            raise Refusal(
                f"That would play in {channel(room)}, which is in other use and no longer a room of this table. "
                "/table room lists those that are."
            )


async def changed_rooms(courier: Courier, world: World, conflicts: Iterable[int]) -> tuple[Room, ...]:
    """The rooms of these conflicts that have become private, or been opened, as they are now."""
    stored = {room.channel: room for id_ in conflicts if (room := world.find(Room, id_)) and room.channel}
    changed = []
    for channel_id in stored.keys() - {channel_here(world)}:
        with suppress(*DISCORD_FAILURES):
            place = await courier.gm_channels.place_unless_hidden(world.table.guild, channel_id)
            # Making a channel private usually shuts out the bot too, which then cannot tell who reads it.
            room = room_at(place, world.table) if place else Room(channel=channel_id, private=True)
            if room and room.private != stored[channel_id].private:
                changed.append(room)
    return tuple(changed)


def _has_fewer_readers(place: Place, home: Place | None) -> bool:
    """Whether a reader of `home` cannot read `place`. Members cannot be listed, so it compares roles and overwrites."""
    if is_private_thread(place):
        return True
    own, usual = (each.parent if isinstance(each, discord.Thread) else each for each in (place, home))
    if own is None:
        return True
    everyone = place.guild.default_role
    if usual is None or is_hidden(usual):
        # The table's channel is gone, hidden or not listed, so whoever is kept out may be one of its readers.
        keeps_out = any(each.view_channel is False for each in own.overwrites.values())
        return keeps_out or not own.permissions_for(everyone).view_channel
    if own == usual:
        return False
    if any(
        usual.permissions_for(r).view_channel and not own.permissions_for(r).view_channel for r in place.guild.roles
    ):
        return True
    here, there = _member_overwrites(own), _member_overwrites(usual)
    is_open = own.permissions_for(everyone).view_channel

    def loses_access(user: int) -> bool:
        if here.get(user) is False:
            return there.get(user) is not False
        return bool(there.get(user)) and not (here.get(user) or is_open)

    return any(map(loses_access, (here.keys() | there.keys()) - {place.guild.me.id}))


def _member_overwrites(place: discord.abc.GuildChannel) -> dict[int, bool | None]:
    """Whether each member who has permissions of their own there is let in or kept out."""
    return {who.id: own.view_channel for who, own in place.overwrites.items() if not place.guild.get_role(who.id)}


def why_cannot_post(place: Place, mine: discord.Permissions) -> str:
    """Why the bot cannot post there with these permissions, or nothing."""
    if missing := missing_permissions(place, mine):
        return f"I need {listing(missing)} in #{place.name}. Grant that, and try again."
    if isinstance(place, discord.Thread) and place.locked and not mine.manage_threads:
        return f"#{place.name} is locked, so I cannot post there. Unlock it, and try again."
    return ""


def fault_where_typed(interaction: discord.Interaction) -> str:
    place = interaction.channel
    if not isinstance(place, discord.abc.GuildChannel | discord.Thread):
        return ""
    # The gateway tells only of the private threads that the bot can read.
    if is_private_thread(place) and place.guild.get_thread(place.id) is None:
        return ADD_ME
    if is_hidden(place):
        return LET_ME_IN
    return why_cannot_post(place, interaction.app_permissions)


async def can_read(place: Place, member: discord.Member) -> bool:
    permissions = place.permissions_for(member)
    if not (permissions.view_channel and isinstance(place, discord.Thread) and place.is_private()):
        return permissions.view_channel
    if not permissions.manage_threads:
        try:
            await place.fetch_member(member.id)
        except discord.NotFound:
            return False
    return True


async def is_shut_out(courier: Courier, guild: int, room: int, user: int, *, if_unsure: bool = True) -> bool:
    """`if_unsure` is the answer when Discord gives none."""
    with suppress(*DISCORD_FAILURES):
        place = await courier.gm_channels.place(guild, room)
        member = place and await courier.members.member(place.guild, user)
        return not (place and member and await can_read(place, member))
    return if_unsure


def new_arrivals(world: World, outcome: Outcome) -> dict[int, set[int]]:
    """The players whom the move has brought into each room."""
    found: dict[int, set[int]] = {}
    may_change_hands = any(kind == Character.kind for kind, _ in outcome.changes)
    for id_ in world.ids(Waiting) if may_change_hands else (status.conflict.id for status in outcome.statuses):
        if room := channel_of(world, id_):
            before = world.as_stored()
            were = players_in(before, id_) if channel_of(before, id_) == room else set()
            found.setdefault(room, set()).update(players_in(world, id_) - were)
    return found


async def warn_of_shut_out(courier: Courier, id_: int, table: Table, arrivals: dict[int, set[int]]) -> None:
    """Tell the GMs of each player who cannot read a room that they now play in. The move stands whatever fails here."""
    with suppress(StorageError, *DISCORD_FAILURES):
        for room, users in arrivals.items():
            place = await courier.gm_channels.place(table.guild, room) if users else None
            for user in sorted(users) if place else ():
                member = place and await courier.members.member(place.guild, user)
                if place and member and not await can_read(place, member):
                    warning = (
                        f"⚠️ {bold(table.name_of(user))} plays in {channel(room)}, but cannot read it. Let them in, or "
                        f"use {code('/gm move')}. Meanwhile they can play from {code('/hand')} and {code('/catchup')}."
                    )
                    await courier.post(id_, TO_GMS, Message(warning), user=user)
