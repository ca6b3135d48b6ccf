"""Whether a table's GM channel is fit for secrets."""

from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.delivery.pacer import Pacer
from bot.engine.table import Table
from bot.hall import Recent

MEMBERS_KEPT = 20_000
THREADS_KEPT = 1000
Place = discord.abc.GuildChannel | discord.Thread


@dataclass(frozen=True)
class Exposure:
    """Why secrets cannot go to the GM channel. `player` is the one who can read it, if that is why."""

    reason: str
    player: int = 0


_LOST = Exposure("I cannot find it")


class _InDoubt(Exception):
    """A verdict needs something that has not been fetched."""


class NotYetKnown(Exception):
    """Discord has not yet described the server, so nothing can be said either way."""


def missing_permissions(place: Place, permissions: discord.Permissions) -> list[str]:
    """What the bot lacks in order to post there, by the names in Discord's settings."""
    send = "send_messages_in_threads" if isinstance(place, discord.Thread) else "send_messages"
    return [
        name.replace("_", " ").title().replace(" In ", " in ")
        for name in ("view_channel", send, "attach_files")
        if not getattr(permissions, name)
    ]


def _fault_in(place: Place) -> Exposure | None:
    if isinstance(place, discord.Thread) and place.parent is None:
        return _LOST
    permissions = place.permissions_for(place.guild.me)
    if missing := missing_permissions(place, permissions):
        return Exposure(f"I lack {', '.join(missing)} there")
    if isinstance(place, discord.Thread) and place.locked and not permissions.manage_threads:
        return Exposure("the thread is locked")
    return None


def _is_hidden(place: Place) -> bool:
    return isinstance(place, discord.Thread) and place.is_private()


def _players(table: Table) -> dict[int, str]:
    return {user: seat.name for user, seat in table.seats.items() if not seat.trusted and user not in table.gms}


class Screens:
    """Channels and roles are kept current by the gateway. Members are not, so their roles are as last seen."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.pacer: Pacer | None = None
        self._members: Recent[tuple[int, int], discord.Member | None] = Recent(MEMBERS_KEPT)
        self._in_thread: Recent[tuple[int, int], bool] = Recent(MEMBERS_KEPT)
        # discord.py does not keep archived threads.
        self._fetched: Recent[int, Place] = Recent(THREADS_KEPT)
        self._deaf: set[int] = set()

    def saw(self, member: discord.Member, channel: int | None) -> None:
        self._members.keep((member.guild.id, member.id), member)
        if (channel, member.id) in self._in_thread:
            self._in_thread[channel or 0, member.id] = True

    def doubt(self, table: Table, but: int) -> None:
        """Forget what was known of the players, so that the next secret waits for them to be fetched."""
        for user in table.seats.keys() - {but}:
            self._members.pop((table.guild, user), None)
            self._in_thread.pop((table.gm_channel or 0, user), None)

    def thread_changed(self, thread: int) -> None:
        for key in [key for key in self._in_thread if key[0] == thread]:
            del self._in_thread[key]

    def connection_changed(self, shard: int, *, up: bool) -> None:
        """While a shard is down, changes to its servers go unheard."""
        if up:
            self._deaf.discard(shard)
        else:
            self._deaf.add(shard)
            self._in_thread.clear()

    def was_removed(self, guild: int) -> bool:
        return self._client.is_ready() and self._client.get_guild(guild) is None

    def is_in(self, guild: int) -> bool:
        """Whether the bot is in that server, even one that is unavailable for now."""
        return self._client.get_guild(guild) is not None

    async def place(self, guild: int, channel: int) -> Place | None:
        """None if the channel is gone, or hidden from the bot."""
        server = self._server(guild)
        if place := server.get_channel_or_thread(channel):
            return place
        await self._take_turn()
        try:
            return self._fetched.keep(channel, await server.fetch_channel(channel))
        except (discord.NotFound, discord.Forbidden):
            return None

    async def exposure(self, table: Table) -> Exposure | None:
        if self.was_removed(table.guild):
            return Exposure("I am no longer in that server")
        while True:
            place = await self.place(table.guild, table.gm_channel or 0)
            if place is None:
                return _LOST
            for user in () if _fault_in(place) else (*table.gms, *_players(table)):
                await self.member(place.guild, user)
                if _is_hidden(place):
                    await self._is_in_thread(place, user)
            # A new conflict can put players in doubt while others are being fetched.
            with suppress(_InDoubt):
                return self._judge(table)

    def is_still_private(self, table: Table) -> bool:
        """The verdict of this very moment, with nothing fetched. False if something would have to be."""
        if self._server(table.guild).shard_id in self._deaf:
            raise NotYetKnown
        with suppress(_InDoubt):
            return self._judge(table) is None
        return False

    def _server(self, guild: int) -> discord.Guild:
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            raise NotYetKnown
        return server

    def _judge(self, table: Table) -> Exposure | None:
        channel = table.gm_channel or 0
        place = self._server(table.guild).get_channel_or_thread(channel) or self._fetched.get(channel)
        if place is None:
            raise _InDoubt
        if fault := _fault_in(place):
            return fault
        players, hidden = _players(table), _is_hidden(place)
        try:
            members = {user: self._members[table.guild, user] for user in (*table.gms, *players)}
            invited = {user for user in members if not hidden or self._in_thread[place.id, user]}
        except KeyError:
            raise _InDoubt from None

        def reads(who: discord.Member | discord.Role | None) -> bool:
            if who is None:
                return False
            permissions = place.permissions_for(who)
            return permissions.view_channel and (not hidden or who.id in invited or permissions.manage_threads)

        if reads(place.guild.default_role):
            return Exposure("everyone can read it")
        for user, name in players.items():
            if reads(members[user]):
                return Exposure(f"{name} can read it", user)
        for user, name in table.gms.items():
            if members[user] is not None and not reads(members[user]):
                return Exposure(f"{name}, who is a GM, cannot read it")
        return None

    async def member(self, guild: discord.Guild, user: int) -> discord.Member | None:
        """None if they have left the server."""
        if (guild.id, user) not in self._members:
            await self._take_turn()
            try:
                self._members.keep((guild.id, user), await guild.fetch_member(user))
            except discord.NotFound:
                self._members.keep((guild.id, user), None)
        return self._members[guild.id, user]

    async def _is_in_thread(self, thread: Place, user: int) -> bool:
        if (thread.id, user) not in self._in_thread:
            await self._take_turn()
            try:
                await self._client.http.get_thread_member(thread.id, user)
                self._in_thread.keep((thread.id, user), True)
            except discord.NotFound:
                self._in_thread.keep((thread.id, user), False)
        return self._in_thread[thread.id, user]

    async def _take_turn(self) -> None:
        if self.pacer is not None:
            await self.pacer.pay_ahead()
