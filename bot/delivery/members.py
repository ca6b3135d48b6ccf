"""Who is in a server, and with which roles. No event that we get tells of either, so they are fetched."""

from typing import NamedTuple

import aiohttp
import discord
from cachetools import LRUCache

from bot.clock import now
from bot.delivery.pacer import Pacer

# What is known of someone is trusted for this many seconds.
TRUSTED_FOR = 300
# They are fetched again a little sooner, so that the answer still holds when a message leaves.
REFETCH_AFTER = 270
MOST_KEPT = 20_000
UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


class Sighting(NamedTuple):
    """`member` is None if they have left, or if Discord had yet to describe the server."""

    at: float
    is_present: bool
    member: discord.Member | None


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.pacer: Pacer | None = None
        self._seen: LRUCache[tuple[int, int], Sighting] = LRUCache(MOST_KEPT)

    def saw(self, member: discord.Member) -> None:
        self._seen[member.guild.id, member.id] = Sighting(now(), True, member)

    def forget(self, guild: int, user: int) -> None:
        self._seen.pop((guild, user), None)

    def known(self, guild: int, user: int, within: float = TRUSTED_FOR) -> Sighting | None:
        seen = self._seen.get((guild, user))
        return seen if seen and now() - seen.at <= within else None

    async def is_present(self, guild: int, user: int) -> bool:
        """Whether they are in the server.

        Once it has removed the bot, anyone not known to have left counts as present, so that they can still export.
        """
        if self._client.is_ready() and self._client.get_guild(guild) is None:
            return (guild, user) not in self._seen or self._seen[guild, user].is_present
        return (self.known(guild, user, REFETCH_AFTER) or await self._fetch(guild, user)).is_present

    async def member(self, guild: discord.Guild, user: int) -> discord.Member | None:
        """None if they have left the server."""
        seen = self.known(guild.id, user, REFETCH_AFTER)
        if seen is None or (seen.is_present and seen.member is None):
            seen = await self._fetch(guild.id, user)
        return seen.member

    async def wait_for_pacer(self) -> None:
        if self.pacer is not None:
            await self.pacer.reserve_turn()

    async def _fetch(self, guild: int, user: int) -> Sighting:
        await self.wait_for_pacer()
        server, seen = self._client.get_guild(guild), Sighting(now(), True, None)
        try:
            if server is None or server.unavailable:
                await self._client.http.get_member(guild, user)
            else:
                seen = seen._replace(member=await server.fetch_member(user))
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code not in (UNKNOWN_MEMBER, UNKNOWN_USER):
                raise NotYetKnown from error
            seen = seen._replace(is_present=False)
        self._seen[guild, user] = seen
        return seen


class NotYetKnown(Exception):
    """Discord has not yet described the server, so nothing can be said either way."""


STILL_CONNECTING = "I am still connecting to this server. Try again in a few seconds."
# What asking Discord something raises when it gives no answer.
DISCORD_FAILURES = (NotYetKnown, discord.HTTPException, aiohttp.ClientError, OSError)
