"""Every use of discord.py's private parts. Check this file whenever its pinned version changes."""

from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.http import Route
from discord.webhook.async_ import async_context

Autocomplete = Callable[[discord.Interaction, str], Awaitable[list[app_commands.Choice[str]]]]


class InteractionWire:
    """The requests that answer one interaction, with bodies that we build ourselves."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._adapter = async_context.get()
        self._session = interaction._session

    @property
    def is_closed(self) -> bool:
        return self._session.closed

    def respond(self, **request: Any) -> Awaitable[object]:
        # discord.py's own method asks for the whole message back, which nothing here reads.
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=self._interaction.id, webhook_token=self._interaction.token)
        return self._adapter.request(route, self._session, **request)

    def follow_up(self, **request: Any) -> Awaitable[object]:
        application, token = self._interaction.application_id, self._interaction.token
        return self._adapter.execute_webhook(application, token, session=self._session, **request)

    def edit_original(self, **request: Any) -> Awaitable[object]:
        application, token = self._interaction.application_id, self._interaction.token
        return self._adapter.edit_original_interaction_response(application, token, session=self._session, **request)


def limit_waiting(client: discord.Client, seconds: float) -> None:
    """Set the sockets' timeout. discord.py has no setting for it, and would wait five minutes for a hung request."""
    _session_of(client)._timeout = aiohttp.ClientTimeout(sock_connect=seconds, sock_read=seconds)


def send_through(client: discord.Client, middleware: aiohttp.ClientMiddlewareType) -> None:
    """Pass every request through the middleware. discord.py offers only a trace, which is called for every chunk."""
    _session_of(client)._middlewares = (middleware,)


def _session_of(client: discord.Client) -> aiohttp.ClientSession:
    """It exists once the client has begun to log in."""
    return client.http._HTTPClient__session  # type: ignore[attr-defined, no-any-return]


def autocomplete_of(command: app_commands.Command[Any, ..., Any], parameter: str) -> Autocomplete | None:
    return command._params[parameter].autocomplete


def drop_departed_servers_at_login(client: discord.AutoShardedClient) -> None:
    """A sharded client keeps a server that removed the bot while its gateway was down. The next READY omits it."""
    state = client._connection
    parse_ready = state.parsers["READY"]

    def parse(data: dict[str, Any]) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                state.parsers["GUILD_DELETE"]({"id": guild.id})
        parse_ready(data)

    state.parsers["READY"] = parse


def forget_thread(thread: discord.Thread) -> None:
    """discord.py keeps a private thread that the bot was taken out of, although it will hear no more of it."""
    thread.guild._remove_thread(thread)
