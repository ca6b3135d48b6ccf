"""A server's tables are deleted some time after it removes the bot, unless the bot is invited back."""

import logging

import discord
from discord.ext import commands

from bot.client import Silvertongue
from bot.clock import now
from bot.play.alarm_types import Alarm
from bot.play.context import Services
from bot.play.erasure import erase_table
from storage import history, queries, statements

log = logging.getLogger(__name__)

DAYS_KEPT = 30


class Abandoned(Alarm, purpose="abandoned"):
    is_countdown = True

    async def ring(self, services: Services, table: int) -> None:
        found = await services.table_cache.table(table)
        async with services.table_cache.visit(table) as loaded:
            if not found or not loaded.state or services.courier.gm_channels.is_in(found.guild):
                return
            await erase_table(services, loaded)
        log.info("Deleted table %d, %d days after leaving its server", table, DAYS_KEPT)
        await services.compactor.after_deleting()


class Removals(commands.Cog):
    """Starts and cancels the countdown. An outage starts none, since Discord still lists the server, as unavailable."""

    def __init__(self, bot: Silvertongue) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._count_down(gone=await self._tables_of(guild), back=[])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._count_down(gone=[], back=await self._tables_of(guild))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catches up with what happened while the bot was offline. A count that has begun is not restarted."""
        services = self._bot.services
        tables = await history.tables_with_alarm(services.table_cache.database, Abandoned.purpose)
        is_in = services.courier.gm_channels.is_in
        await self._count_down(
            gone=[table for table, guild, counting in tables if not counting and not is_in(guild)],
            back=[table for table, guild, counting in tables if counting and is_in(guild)],
        )

    async def _tables_of(self, guild: discord.Guild) -> list[int]:
        return await queries.tables_of_guild(self._bot.services.table_cache.database, guild.id)

    async def _count_down(self, gone: list[int], back: list[int]) -> None:
        services, due = self._bot.services, now() + DAYS_KEPT * 86_400
        writes = [statements.PUT_ALARM(table, Abandoned.purpose, due) for table in gone]
        writes += [statements.DELETE_ALARM(table, Abandoned.purpose) for table in back]
        if writes:
            await services.table_cache.database.writer.commit([*writes, services.table_cache.uptime.alive(now())])
        if gone:
            services.runner.alarms.expect(due)
            log.info("%d tables are in servers that I have left, and will be deleted in %d days", len(gone), DAYS_KEPT)
