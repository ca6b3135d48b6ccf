"""Whether a table's GM channel is fit for secrets."""

from dataclasses import dataclass

import discord

from bot.engine.table import Table
from bot.hall import Recent

MEMBERS_KEPT = 20_000
Place = discord.abc.GuildChannel | discord.Thread


@dataclass(frozen=True)
class Exposure:
    """Why secrets cannot go to the GM channel. `player` is the one who can read it, if that is why."""

    reason: str
    player: int = 0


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


class Screens:
    """Channels and roles are kept current by the gateway. Members are not, so their roles are as last seen."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._members: Recent[tuple[int, int], discord.Member | None] = Recent(MEMBERS_KEPT)
        self._in_thread: Recent[tuple[int, int], bool] = Recent(MEMBERS_KEPT)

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

    async def place(self, guild: int, channel: int) -> Place | None:
        """None if the channel is gone, or hidden from the bot."""
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            raise NotYetKnown
        try:
            return server.get_channel_or_thread(channel) or await server.fetch_channel(channel)
        except (discord.NotFound, discord.Forbidden):
            return None

    async def exposure(self, table: Table) -> Exposure | None:
        place = await self.place(table.guild, table.gm_channel or 0)
        if place is None or (isinstance(place, discord.Thread) and place.parent is None):
            return Exposure("I cannot find it")
        if missing := missing_permissions(place, place.permissions_for(place.guild.me)):
            return Exposure(f"I lack {', '.join(missing)} there")
        players = {user: seat.name for user, seat in table.seats.items() if not seat.trusted and user not in table.gms}
        # Everything is fetched before anything is judged, so that the verdict is of one moment.
        members = {user: await self.member(place.guild, user) for user in (*table.gms, *players)}
        hidden = isinstance(place, discord.Thread) and place.is_private()
        invited = {user for user in members if not hidden or await self._is_in_thread(place, user)}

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
            try:
                self._members.keep((guild.id, user), await guild.fetch_member(user))
            except discord.NotFound:
                self._members.keep((guild.id, user), None)
        return self._members[guild.id, user]

    async def _is_in_thread(self, thread: Place, user: int) -> bool:
        if (thread.id, user) not in self._in_thread:
            try:
                await self._client.http.get_thread_member(thread.id, user)
                self._in_thread.keep((thread.id, user), True)
            except discord.NotFound:
                self._in_thread.keep((thread.id, user), False)
        return self._in_thread[thread.id, user]
