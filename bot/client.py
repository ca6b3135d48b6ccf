"""The Discord client: start-up, the events that it listens for, and shutting down."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import discord_internals, features
from bot.clock import now
from bot.command_sync import sync_if_different
from bot.delivery.courier import Courier
from bot.delivery.outbox import Outbox
from bot.engine.chance import Chance
from bot.play.cog import read_labels
from bot.play.context import InteractionContext, Services
from bot.play.presses import clean_input, serve_control
from bot.play.reply import Reply
from bot.play.runner import MoveRunner
from bot.registry import registry
from bot.table_cache import TableCache
from bot.ui.pages import Page
from bot.ui.parts import Message
from storage import queries
from storage.compaction import Compactor
from storage.database import Database

log = logging.getLogger(__name__)

DRAIN_SECONDS = 8.0
# A person can install these for themselves, and use them in any server or DM.
USER_INSTALLABLE = ("roll", "odds", "rules")
# A command that does not match ours is a sign that they were overwritten. They are compared at most this often.
RESYNC_SECONDS = 300
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["Silvertongue"]):
    async def interaction_check(self, interaction: discord.Interaction["Silvertongue"], /) -> bool:
        interaction.data = clean_input(interaction.data)
        if await self.client.refuse_if_closing(interaction):
            return False
        await read_labels(interaction)
        return True

    async def on_error(
        self, interaction: discord.Interaction["Silvertongue"], error: app_commands.AppCommandError, /
    ) -> None:
        """Commands handle their own errors, so this is an option or a command that discord.py could not read."""
        async with InteractionContext(self.client.services, interaction) as context:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            log.warning("A command could not be read (%s)", type(error).__name__)
            await context.say(
                Message("I could not read that command. Type it afresh, and pick from the options offered.")
            )
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self.client.sync_commands()


class Silvertongue(commands.AutoShardedBot):
    services: Services

    def __init__(self, database_url: str, chance: Chance | None = None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        features.install_all()
        self._database_url = database_url
        self._chance = chance or Chance()
        self._database: Database | None = None
        self.closing = False
        self._synced_at = 0.0
        self._shards_down: set[int] = set()
        discord_internals.drop_departed_servers_at_login(self)

    async def open(self) -> None:
        """Lock and migrate the database. Call before logging in, so that a fault uses none of the day's logins."""
        if self._database is None:
            self._database = database = await Database.open(self._database_url)
            table_cache = TableCache(database, self._chance)
            courier = Courier(self, table_cache, Outbox(database, await queries.queued_messages(database)))
            self.services = Services(table_cache, courier, MoveRunner(table_cache, courier), Compactor(database))
            await self.services.compactor.start()
            await self.services.runner.alarms.open()

    async def setup_hook(self) -> None:
        await self.open()
        for feature in registry.features.values():
            for cog in (*(make() for make in feature.cogs), *(make(self) for make in feature.listeners)):
                await self.add_cog(cog)
            for on_message in feature.message_commands:
                self.tree.add_command(on_message)
        for command in self.tree.get_commands():
            if command.name in USER_INSTALLABLE and self._allows_user_install():
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )
        await self.sync_commands()

    def _allows_user_install(self) -> bool:
        """A command may name only the ways of installing that are turned on in the developer portal."""
        app = self.application
        return app is None or app.user_integration_config is not None or app.guild_integration_config is None

    async def sync_commands(self) -> None:
        if now() >= self._synced_at + RESYNC_SECONDS:
            self._synced_at = now()
            await sync_if_different(self.tree)

    async def on_ready(self) -> None:
        self.services.courier.retry_now()
        await self.services.courier.tidier.resume()
        await self.services.runner.alarms.came_up()
        self.services.runner.alarms.start(lambda purpose, table: registry.alarms[purpose].ring(self.services, table))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS and not await self.refuse_if_closing(interaction):
            await serve_control(self.services, interaction)

    async def refuse_if_closing(self, interaction: discord.Interaction) -> bool:
        if self.closing and interaction.type is not discord.InteractionType.autocomplete:
            await Reply(interaction, self.services.courier.tidier).send(
                [Page.saying("I am restarting, so that did not count. Try again in a minute.")]
            )
        return self.closing

    async def on_shard_disconnect(self, shard: int) -> None:
        self.services.courier.gm_channels.connection_changed(shard, up=False)
        self._shards_down.add(shard)
        self.services.runner.alarms.went_down()

    async def on_shard_connect(self, shard: int) -> None:
        self.services.courier.gm_channels.connection_changed(shard, up=True)
        self._shards_down.discard(shard)
        if not self._shards_down:
            await self.services.runner.alarms.came_up()

    on_shard_resumed = on_shard_connect

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.services.courier.server_changed(guild.id)

    on_guild_join = on_guild_available

    async def on_guild_channel_update(self, _before: object, after: Any) -> None:
        await self.services.courier.server_changed(after.guild.id)

    on_guild_role_update = on_member_update = on_guild_channel_update

    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        """discord.py forgets an archived thread, so it reports one that is reopened only in this raw form."""
        await self.services.courier.server_changed(payload.guild_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.services.courier.server_changed(thread.guild.id)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        if thread.is_private():
            discord_internals.forget_thread(thread)

    async def release(self) -> None:
        """Finish the moves in progress, send what can be sent, and close the database."""
        database, self._database, self.closing = self._database, None, True
        if database is None:
            return
        await self.services.runner.alarms.stop()
        deadline = asyncio.get_running_loop().time() + DRAIN_SECONDS
        while self.services.serving and asyncio.get_running_loop().time() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await self.services.courier.drain(deadline - asyncio.get_running_loop().time())
        await self.services.compactor.stop()
        await database.close()

    async def close(self) -> None:
        await self.release()
        await super().close()
