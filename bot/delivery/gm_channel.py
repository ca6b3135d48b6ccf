"""Whether a table's GM channel is fit for secrets."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.clock import now
from bot.delivery.members import Members, NotYetKnown
from bot.engine.table import Table

THREADS_KEPT = 1000
# A private thread is looked at afresh for each secret, which must then leave within this many seconds.
THREAD_TRUSTED_FOR = 30
Place = discord.abc.GuildChannel | discord.Thread


@dataclass(frozen=True)
class Exposure:
    """Why secrets cannot go to the GM channel. `player` is the one who can read it, if that is why."""

    reason: str
    player: int = 0
    # The GM who cannot read it, if that is why.
    gm: int = 0
    # What to do, where changing the channel would not help.
    remedy: str = ""


class _Fetched(NamedTuple):
    """A place as it was fetched and, for a private thread, which of those who were looked for were in it."""

    at: float
    place: Place
    inside: dict[int, bool]


_NOT_FOUND = Exposure("I cannot find it, or have been shut out of it")
_NO_HIDING = "An administrator can read every channel. Trust them not to look, or keep to DMs."


class _NeedsFetching(Exception):
    """The check needs a member or a thread that has not been fetched lately."""


def missing_permissions(place: Place, permissions: discord.Permissions, *, in_thread: bool = False) -> list[str]:
    """What the bot lacks in order to post there, by the names in Discord's settings."""
    send = "send_messages_in_threads" if in_thread or isinstance(place, discord.Thread) else "send_messages"
    return [
        name.replace("_", " ").title().replace(" In ", " in ")
        for name in ("view_channel", send)
        if not getattr(permissions, name)
    ]


def _posting_fault(place: Place) -> Exposure | None:
    if isinstance(place, discord.Thread) and place.parent is None:
        return _NOT_FOUND
    permissions = place.permissions_for(place.guild.me)
    if missing := missing_permissions(place, permissions):
        return Exposure(f"I lack {', '.join(missing)} there")
    if isinstance(place, discord.Thread) and place.locked and not permissions.manage_threads:
        return Exposure("the thread is locked", remedy="Unlock it.")
    return None


def lacks_only_attach_files(place: Place) -> bool:
    return not _posting_fault(place) and not place.permissions_for(place.guild.me).attach_files


def is_hidden(place: Place | None) -> bool:
    """Whether the bot cannot view it. Discord still lists such a channel, with a false name and false permissions."""
    return isinstance(place, discord.abc.GuildChannel) and not place.permissions_for(place.guild.me).view_channel


def is_private_thread(place: object) -> bool:
    return isinstance(place, discord.Thread) and place.is_private()


def _players(table: Table) -> dict[int, str]:
    return {user: seat.name for user, seat in table.seats.items() if not seat.trusted and user not in table.gms}


class GmChannelCheck:
    """The gateway keeps channels and roles current. It tells nothing of members, or of who is in a thread."""

    def __init__(self, client: discord.Client, members: Members) -> None:
        self._client = client
        self._members = members
        # discord.py does not keep archived threads either.
        self._fetched: LRUCache[int, _Fetched] = LRUCache(THREADS_KEPT)
        self._shards_down: set[int] = set()

    def forget_players(self, table: Table, but: int) -> None:
        """Forget what was known of the players, so that the next secret waits for them to be fetched."""
        for user in table.seats.keys() - {but} if table.gm_channel else ():
            self._members.forget(table.guild, user)

    def connection_changed(self, shard: int, *, up: bool) -> None:
        """While a shard is down, changes to its servers go unheard."""
        if up:
            self._shards_down.discard(shard)
        else:
            self._shards_down.add(shard)

    def was_removed(self, guild: int) -> bool:
        return self._client.is_ready() and self._client.get_guild(guild) is None

    def is_in(self, guild: int) -> bool:
        """Whether the bot is in that server, even one that is unavailable for now."""
        return self._client.get_guild(guild) is not None

    async def place(self, guild: int, channel: int, *, afresh: bool = False) -> Place | None:
        """None if the channel is gone, or hidden from the bot."""
        with suppress(discord.NotFound):
            return await self.place_unless_hidden(guild, channel, afresh=afresh)
        return None

    async def place_unless_hidden(self, guild: int, channel: int, *, afresh: bool = False) -> Place | None:
        """Raises `discord.NotFound` if the channel is gone. `afresh` fetches a private thread in any case."""
        server = self.server(guild)
        place = server.get_channel_or_thread(channel)
        if is_hidden(place):
            return None
        if place is not None and not (afresh and is_private_thread(place)):
            return place
        await self._members.wait_for_pacer()
        try:
            return await server.fetch_channel(channel)
        except discord.Forbidden:
            return None

    async def exposure(self, table: Table) -> Exposure | None:
        if self.was_removed(table.guild):
            return Exposure("I was removed from that server", remedy="Invite me back, if nobody has yet.")
        while True:
            at = now()
            place = await self.place(table.guild, table.gm_channel or 0, afresh=True)
            if place is None:
                return _NOT_FOUND
            if fault := _posting_fault(place):
                return fault
            for user in (*table.gms, *_players(table)):
                await self._members.member(place.guild, user)
            try:
                inside = await self._thread_membership(table, place) if isinstance(place, discord.Thread) else {}
            except discord.Forbidden:
                return _NOT_FOUND
            self._fetched[place.id] = _Fetched(at, place, inside)
            # A new conflict can call `forget_players` during these fetches, and then the loop fetches again.
            with suppress(_NeedsFetching):
                return self._judge(table)

    def is_still_private(self, table: Table) -> bool:
        """Check again from what is cached. False if something would have to be fetched."""
        if self.server(table.guild).shard_id in self._shards_down:
            raise NotYetKnown
        with suppress(_NeedsFetching):
            return self._judge(table) is None
        return False

    def server(self, guild: int) -> discord.Guild:
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            raise NotYetKnown
        return server

    async def _thread_membership(self, table: Table, thread: discord.Thread) -> dict[int, bool]:
        """Whether each GM and player is in a private thread. Each is fetched, since its member count is approximate."""
        if not thread.is_private():
            return {}
        return {user: await self._is_in_thread(thread, user) for user in (*table.gms, *_players(table))}

    async def _is_in_thread(self, thread: discord.Thread, user: int) -> bool:
        await self._members.wait_for_pacer()
        try:
            await thread.fetch_member(user)
        except discord.NotFound:
            return False
        return True

    def _judge(self, table: Table) -> Exposure | None:
        channel, players = table.gm_channel or 0, _players(table)
        kept, fetched = self.server(table.guild).get_channel_or_thread(channel), self._fetched.get(channel)
        if kept is None or is_private_thread(kept):
            if fetched is None or now() - fetched.at > THREAD_TRUSTED_FOR:
                raise _NeedsFetching
            place = fetched.place
        else:
            place = kept
        if fault := _posting_fault(place):
            return fault
        inside = fetched.inside if fetched and is_private_thread(place) else None

        def reads(who: discord.Member | discord.Role) -> bool:
            permissions = place.permissions_for(who)
            is_let_in = inside is None or inside.get(who.id) or permissions.manage_threads
            return permissions.view_channel and bool(is_let_in)

        if reads(place.guild.default_role):
            return Exposure("everyone can read it")
        for user, name in (players | table.gms).items():
            seen = self._members.known(table.guild, user)
            if seen is None or (seen.is_present and seen.member is None) or (inside is not None and user not in inside):
                raise _NeedsFetching
            if seen.member and user in players and reads(seen.member):
                remedy = _NO_HIDING if seen.member.guild_permissions.administrator else ""
                return Exposure(f"{name} can read it", player=user, remedy=remedy)
            if seen.member and user not in players and not reads(seen.member):
                return Exposure(f"{name}, who is a GM, cannot read it", gm=user)
        return None
