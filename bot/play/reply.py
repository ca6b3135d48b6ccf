"""Answering one interaction: within Discord's three seconds, and in private unless told otherwise."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property

import aiohttp
import discord
from discord import InteractionResponseType as Response

from bot.delivery.tidying import Tidier
from bot.delivery.wire import COMPONENTS_V2, EPHEMERAL, UPLOADS_LIMITED, edit_body, file_ids, message_body, parameters
from bot.discord_internals import InteractionWire
from bot.ui import components
from bot.ui.components import Json
from bot.ui.pages import Page

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
# An interaction's age is read from the host's clock, which may be wrong, so only this much of it is believed.
MOST_BELIEVED_AGE = 1.0
ALREADY_ACKNOWLEDGED = 40060
EXPIRED = (10015, 10062)
NO_UPLOADS = "⚠️ Discord is limiting uploads in this server, so the file is missing. The same command works by DM."


class Reply:
    """The answer to one interaction. If it is not ready in time, the interaction is deferred and the answer follows."""

    def __init__(self, interaction: discord.Interaction, tidier: Tidier) -> None:
        self._tidier = tidier
        self._interaction = interaction
        self._wire = InteractionWire(interaction)
        source = interaction.message
        self.on_private_panel = source is not None and source.flags.ephemeral
        self._acknowledged = False
        self._last_error: int | None = None
        # The message that was pressed has been drawn afresh.
        self._redrawn = False
        # A deferred command shows "thinking" in private, until that message is edited.
        self._thinking = False
        self._deferring: asyncio.Task[bool] | None = None
        age = min(max((discord.utils.utcnow() - interaction.created_at).total_seconds(), 0), MOST_BELIEVED_AGE)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER - age, self._defer)

    async def send(self, pages: Sequence[Page], *, in_place: bool = False, public: bool = False) -> bool:
        """`in_place` replaces the private panel that was pressed. False if Discord did not take it all."""
        in_place = in_place and self.on_private_panel
        for page in pages:
            flags = 0 if public else EPHEMERAL
            sent = await (self._update if in_place else self._post)(*await message_body(page, flags))
            if not sent and self._last_error == UPLOADS_LIMITED:
                page = Page.saying(NO_UPLOADS) if page.file else page.with_only([])
                sent = await (self._update if in_place else self._post)(*await message_body(page, flags))
            # The panel may have been dismissed or the connection lost, and a new message serves for either.
            if not sent and (self._expired or not await self._post(*await message_body(page, flags))):
                return False
            in_place = False
        return True

    @cached_property
    def pressed(self) -> list[Json]:
        """The components of the message that was pressed."""
        return components.as_sent(self._raw_components())

    def _raw_components(self) -> list[Json]:
        source = self._interaction.message
        return [dict(each.to_dict()) for each in source.components] if source else []

    async def _change_components(self, shown: list[Json]) -> bool:
        return await self._update(edit_body(shown, file_ids(self._raw_components())), [])

    async def redraw(self, shown: list[Json]) -> bool:
        """Change the components of the message that was pressed."""
        is_done = await self._change_components(shown)
        if not is_done:
            await self.acknowledge()
        return is_done

    async def acknowledge(self) -> None:
        self._redrawn = True
        if await self._is_first_response() and not self._expired:
            await self._respond(Response.deferred_message_update, {})

    async def reset_menu(self) -> bool:
        """Draw the pressed message again as it is. A client sends nothing when a menu's last choice is picked again.

        False if a menu is left with its choice showing. Discord does not document an edit that follows a form.
        """
        source, data = self._interaction.message, self._interaction.data
        if source is None or self._redrawn or not data or "values" not in data:
            return True
        if self._tidier.is_outdated(source.id, shown := self.pressed):
            return True
        return await self._change_components(shown)

    @property
    def _expired(self) -> bool:
        return self._last_error in EXPIRED

    async def open_form(self, form: Json) -> None:
        if await self._is_first_response():
            await self._respond(Response.modal, form)
        else:
            await self.send([Page.saying("That took too long to open. Press it again.")])

    def cancel_deferral(self) -> None:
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
        await self._is_first_response()
        await self.reset_menu()
        if not self._acknowledged:
            return await self._respond(Response.channel_message, body, files)
        if self._thinking:
            is_private = body["flags"] & EPHEMERAL
            # Nothing can make that message public, so a public answer follows it.
            original = body | {"flags": body["flags"] & ~EPHEMERAL} if is_private else {"content": "-# Here it comes."}
            self._thinking = not await self._webhook(self._wire.edit_original, original, files if is_private else [])
            if is_private:
                return not self._thinking
        return await self._webhook(self._wire.follow_up, body, files)

    async def _update(self, body: Json, files: list[discord.File]) -> bool:
        if "flags" in body:
            # A panel that 0.1.0 drew has content, which a message must give up to become Components V2.
            body |= {"flags": COMPONENTS_V2, "content": None}
        self._redrawn = True
        assert self._interaction.message is not None
        with self._tidier.redrawing(self._interaction.message.id):
            if await self._is_first_response():
                return await self._respond(Response.message_update, body, files)
            return await self._webhook(self._wire.edit_original, body, files)

    async def _respond(self, kind: Response, data: Json, files: Sequence[discord.File] = ()) -> bool:
        request = parameters({"type": kind.value, "data": data}, list(files))._asdict()
        self._acknowledged = await self._attempt(self._wire.respond(**request))
        return self._acknowledged

    async def _webhook(self, call: Callable[..., Awaitable[object]], body: Json, files: list[discord.File]) -> bool:
        return await self._attempt(call(**parameters(body, files)._asdict()))

    async def _attempt(self, request: Awaitable[object]) -> bool:
        """Whether the request succeeded. A failure is only logged: the move and its messages are already committed."""
        try:
            await request
        except RuntimeError:
            # The bot stopped while this was on its way.
            if not self._wire.is_closed:
                raise
            return False
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            # Only Discord's reply to an earlier attempt was lost.
            if code == ALREADY_ACKNOWLEDGED:
                return True
            self._last_error = code
            log.warning("An interaction could not be answered (%s)", code or type(error).__name__)
            return False
        return True
