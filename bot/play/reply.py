"""Answering one interaction: within Discord's three seconds, and in private unless told otherwise."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.delivery.wire import EPHEMERAL, message_body, parameters
from bot.ui.payloads import Json, Page

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
# An interaction's age is read from the host's clock, which may be wrong, so only this much of it is believed.
MOST_AGE = 1.0
ALREADY_ACKNOWLEDGED = 40060
EXPIRED = (10015, 10062)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class Reply:
    """If no answer is ready in time, the interaction is acknowledged and the answer follows."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._adapter = async_context.get()
        self._session = interaction._session
        source = interaction.message
        self.on_private_panel = source is not None and source.flags.ephemeral
        self._acknowledged = False
        self._expired = False
        # A deferred command shows "thinking" in private, and its first follow-up takes that message's place.
        self._thinking = False
        self._deferring: asyncio.Task[bool] | None = None
        age = min(max((discord.utils.utcnow() - interaction.created_at).total_seconds(), 0), MOST_AGE)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - age, self._defer)

    async def send(self, pages: Sequence[Page], *, in_place: bool = False, public: bool = False) -> bool:
        """`in_place` replaces the private panel that was pressed. False if Discord did not take it all."""
        in_place = in_place and self.on_private_panel
        for page in pages:
            build = partial(message_body, page, 0 if public else EPHEMERAL)
            # The panel may have been dismissed or the connection lost, and a new message serves for either.
            sent = await (self._update if in_place else self._post)(*await build())
            if not sent and (self._expired or not await self._post(*await build())):
                return False
            in_place = False
        return True

    async def replace_controls(self, components: list[Json]) -> None:
        if not await self._update({"components": components}, []) and not self._acknowledged and not self._expired:
            await self._respond(Response.deferred_message_update, {})

    async def open_form(self, form: Json) -> None:
        if await self._is_first_response():
            await self._respond(Response.modal, form)
        else:
            await self.send([Page("That took too long to open. Press it again.")])

    def abandon(self) -> None:
        self._timer.cancel()

    def _defer(self) -> None:
        if self._interaction.message is None:
            self._thinking = True
            self._deferring = asyncio.create_task(
                self._respond(Response.deferred_channel_message, {"flags": EPHEMERAL})
            )
        else:
            self._deferring = asyncio.create_task(self._respond(Response.deferred_message_update, {}))

    async def _is_first_response(self) -> bool:
        self._timer.cancel()
        if self._deferring is not None:
            await self._deferring
        return not self._acknowledged

    async def _post(self, body: Json, files: list[discord.File]) -> bool:
        first = await self._is_first_response()
        thinking, self._thinking = self._thinking, False
        if first:
            return await self._respond(Response.channel_message, body, files)
        if not thinking or body["flags"] & EPHEMERAL:
            return await self._webhook(self._adapter.execute_webhook, body, files)
        await self._webhook(self._adapter.edit_original_interaction_response, {"content": "-# Here it comes."}, [])
        return await self._webhook(self._adapter.execute_webhook, body, files)

    async def _update(self, body: Json, files: list[discord.File]) -> bool:
        body.pop("flags", None)
        if await self._is_first_response():
            return await self._respond(Response.message_update, body, files)
        return await self._webhook(self._adapter.edit_original_interaction_response, body, files)

    async def _respond(self, kind: Response, data: Json, files: Sequence[discord.File] = ()) -> bool:
        request = parameters({"type": kind.value, "data": data}, list(files))._asdict()
        # discord.py's own method asks for the whole message back, which nothing here reads.
        route = Route("POST", _CALLBACK, webhook_id=self._interaction.id, webhook_token=self._interaction.token)
        self._acknowledged = await self._attempt(self._adapter.request(route, self._session, **request))
        return self._acknowledged

    async def _webhook(self, call: Any, body: Json, files: list[discord.File]) -> bool:
        request = parameters(body, files)._asdict()
        return await self._attempt(
            call(self._interaction.application_id, self._interaction.token, session=self._session, **request)
        )

    async def _attempt(self, request: Awaitable[object]) -> bool:
        """An answer that is lost costs nothing: the move is durable, and its messages are in the outbox."""
        try:
            await request
        except RuntimeError:
            # The bot stopped while this was on its way.
            if not self._session.closed:
                raise
            return False
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            # Only Discord's reply to an earlier attempt was lost.
            if code == ALREADY_ACKNOWLEDGED:
                return True
            self._expired = code in EXPIRED
            log.warning("An interaction could not be answered (%s)", code or type(error).__name__)
            return False
        return True
