"""simcord, corrected wherever it is more lenient than Discord."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import discord
import simcord
from simcord.backend import Backend, serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel, Message
from simcord.enums import ChannelType

from bot.rehearsal.errors import BotError
from bot.rehearsal.limits import edit_faults
from bot.rehearsal.shown import read_controls, read_text

THINKING = discord.MessageFlags.loading.flag
INJECTED = "injected by a test"
_INVALID_BODY = 50035
_OBFUSCATED = 1 << 17
_LONGEST_REAL_TIMER = 3
# A task that ends is noticed at once. This is how long it takes to notice one that has gone to sleep.
_POLL_SECONDS = 0.002
# Called with a message, whether it was edited, and whether that was only tidying.
Report = Callable[[Message, bool, bool], None]


class StrictBackend(Backend):
    """Reports every message, refuses a few that Discord would, and tells the bot only what Discord would."""

    next_id: int | None = None

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        # A tap can be on its way while its message is deleted.
        self.deleted: dict[int, Message] = {}
        self.closed_dms: set[int] = set()
        self.uploads_limited = False
        # For each message, what each user last chose in each of its menus. An edit clears it.
        self.menu_choices: dict[int, dict[tuple[str, str], list[str]]] = {}

    def snowflake(self) -> int:
        chosen, self.next_id = self.next_id, None
        return chosen or super().snowflake()

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "THREAD_MEMBERS_UPDATE":
            self._emit_member_update(payload)
        elif event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
            super().emit(event, self.as_bot_sees(payload))
        elif event not in ("THREAD_CREATE", "THREAD_UPDATE") or self.shows_bot(int(payload["id"])):
            super().emit(event, payload)

    def _emit_member_update(self, payload: Mapping[str, Any]) -> None:
        """Without the members intent, Discord tells the bot only of itself."""
        own = str(self.bot_user.id)
        if own in [member["user_id"] for member in payload.get("added_members", ())]:
            super().emit("THREAD_CREATE", serializers.thread_payload(self, self.get_channel(int(payload["id"]))))
        elif own not in payload.get("removed_member_ids", ()):
            return
        super().emit("THREAD_MEMBERS_UPDATE", payload)

    def as_bot_sees(self, channel: Mapping[str, Any]) -> Mapping[str, Any]:
        """The gateway hides the name and the permissions of a channel that the bot cannot view."""
        place = self.get_channel(int(channel["id"]))
        if place.guild_id is None or channel_accessible(self, place.id, self.bot_user.id):
            return channel
        shut = {"id": str(place.guild_id), "type": 0, "allow": "0", "deny": str(discord.Permissions.view_channel.flag)}
        return {**channel, "name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": [shut]}

    def shows_bot(self, channel: int) -> bool:
        place: Channel = self.get_channel(channel)
        return place.type != ChannelType.PRIVATE_THREAD or channel_accessible(self, channel, self.bot_user.id)

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        if message.author_id != self.bot_user.id:
            return super().commit_message(message, broadcast=broadcast)
        channel = self.get_channel(message.channel_id)
        if message.attachments and self.uploads_limited and channel.guild_id:
            raise simcord.BackendError(403, 400001, "Access to file uploads has been limited for this guild")
        if message.interaction_metadata is None:
            if self.closed_dms.intersection(channel.recipient_ids):
                raise simcord.BackendError(403, 50007, "Cannot send messages to this user")
            if channel.thread_metadata and channel.thread_metadata.locked:
                raise simcord.BackendError(403, 160005, "Thread is locked")
            if message.attachments:
                self.require_permissions(channel.guild_id, message.author_id, channel.id, "attach_files")
        message = super().commit_message(message, broadcast=broadcast)
        if not message.flags & THINKING:
            self.report(message, False, False)
        return message

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        before = self.get_message(channel_id, message_id)
        was_shown, controls = not before.flags & THINKING, read_controls(before.components)
        text, is_lasting = read_text(before.content, before.components), not before.is_ephemeral
        if is_lasting and (thread := self.get_channel(channel_id).thread_metadata) and thread.archived:
            raise simcord.BackendError(400, 50083, "Thread is archived")
        message = super().edit_message(channel_id, message_id, fields)
        self.menu_choices.pop(message_id, None)
        # An edit that only resets a menu shows nobody anything new.
        left = read_controls(message.components)
        if "content" in fields or left != controls or read_text(message.content, message.components) != text:
            only_loses = {each.custom_id for each in left} <= {each.custom_id for each in controls}
            self.report(message, was_shown, is_lasting and only_loses and "content" not in fields and was_shown)
        return message

    def delete_message(self, channel_id: int, message_id: int, *arguments: Any, **options: Any) -> None:
        message = self.deleted[message_id] = self.get_message(channel_id, message_id)
        super().delete_message(channel_id, message_id, *arguments, **options)
        if message.author_id == self.bot_user.id:
            self.report(replace(message, content="", components=[], attachments=[]), True, True)


class StrictEnv(simcord.Env):
    backend: StrictBackend

    async def _settle_internal(self, **options: Any) -> None:
        options.update(idle=_POLL_SECONDS, timeout=None)
        await super()._settle_internal(**options)

    def _schedule_timer(self, record: Any, *details: Any) -> None:
        # Only `! wait` brings on a retry or a reminder, however slow the machine or the typist.
        if record.when - self._virtual_time <= _LONGEST_REAL_TIMER:
            super()._schedule_timer(record, *details)

    def _capture_errors(self) -> None:
        super()._capture_errors()
        for transport in (self.bot.http, self._webhook_adapter):
            transport.request = self._watched(transport.request)  # type: ignore[method-assign]
        parsers = self.bot._connection.parsers
        parse_guild = parsers["GUILD_CREATE"]
        parsers["GUILD_CREATE"] = lambda data: parse_guild(self._as_discord_describes(data))

    def _as_discord_describes(self, guild: dict[str, Any]) -> dict[str, Any]:
        threads = guild.get("threads", ())
        active = [thread for thread in threads if not thread["thread_metadata"]["archived"]]
        return guild | {"threads": [thread for thread in active if self.backend.shows_bot(int(thread["id"]))]}

    def _watched(self, request: Callable[..., Awaitable[Any]]) -> Callable[..., Any]:
        async def watched(route: Any, *arguments: Any, **options: Any) -> Any:
            try:
                self._check_request(route)
                self._check_edit(route, options.get("json") or options.get("payload") or {})
                return self._with_thread_member(route, await request(route, *arguments, **options))
            except discord.HTTPException as error:
                # A bot that survives sending a malformed message has still lost it.
                if error.code == _INVALID_BODY and error.text != INJECTED:
                    self._record_error(error)
                if error.status >= 500:
                    raise discord.DiscordServerError(error.response, error.text) from None
                raise

        return watched

    def _check_request(self, route: Any) -> None:
        backend = self.backend
        if (
            route.channel_id
            and int(route.channel_id) in backend.channels
            and not backend.shows_bot(int(route.channel_id))
        ):
            response: Any = SimpleNamespace(status=403, reason="Forbidden")
            raise discord.Forbidden(response, {"code": 50001, "message": "Missing Access"})
        interaction = backend.interactions.get(backend.interaction_tokens.get(route.webhook_token, 0))
        if interaction is None or not interaction.responded:
            return
        if interaction.loading and route.method == "POST":
            self._record_error(BotError("A deferred answer was finished by a follow-up, which Discord has deprecated."))
        if interaction.modal and interaction.message_id is None:
            # After a form, the original response of a control is the message that it is on.
            interaction.message_id = interaction.source_message_id

    def _check_edit(self, route: Any, body: Any) -> None:
        if (
            route.path.endswith("/callback")
            and body.get("type") == discord.InteractionResponseType.message_update.value
        ):
            body = body["data"]
        elif route.method != "PATCH":
            return
        for fault in edit_faults(body):
            self._record_error(BotError(fault))

    def _with_thread_member(self, route: Any, result: Any) -> Any:
        """Discord adds the bot's own membership to a thread that it fetches."""
        if route.method == "GET" and route.path == "/channels/{channel_id}":
            place, own = self.backend.get_channel(int(route.channel_id)), self.backend.bot_user.id
            if own in place.thread_members:
                return result | {"member": serializers.thread_member_payload(place, own)}
        return result
