"""Running the bot on a simulated server, acting as its people, and recording what they are shown."""

import re
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import actors
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Interaction, Message
from simcord.enums import ComponentType, InteractionType
from simcord.preview import Preview

from bot.rehearsal.errors import BotError, SceneError
from bot.rehearsal.guild import Guild
from bot.rehearsal.limits import choice_faults, control_faults, file_faults, size_faults
from bot.rehearsal.shown import Control, Payload, Shown, read_controls, read_text
from bot.rehearsal.simulator import INJECTED, StrictBackend, StrictEnv
from bot.ui import components

_PATIENCE = 30
_COMMAND = re.compile(r"<(/([\w-]+)[\w -]*):(\d+)>")


class Server(Guild):
    def __init__(self, bot: discord.Client, clock_offset: float = 0) -> None:
        self.line = 0
        # `history` has everything, and `shown` the same without tidying.
        self.shown: list[Shown] = []
        self.history: list[Shown] = []
        self._faults: list[str] = []
        self._errors_taken = 0
        self._forms: dict[str, tuple[Shown, simcord.InteractionResult]] = {}
        self._posts: dict[str, discord.Message] = {}
        env = StrictEnv(bot, shard_count=1, settle_timeout=_PATIENCE)
        env.backend = StrictBackend(self._record)
        super().__init__(env)
        self._backend.advance_clock(clock_offset)

    # Running

    async def start(self) -> None:
        await self._env.start()

    async def stop(self) -> None:
        await self._env.shutdown()

    async def as_bot(self, work: Awaitable[object]) -> None:
        """Await one of the bot's own coroutines on the simulated clock."""
        with self._env.time_context():
            await work

    async def restart(self, bot: discord.Client, down_for: float = 0) -> None:
        self._backend.advance_clock(down_for)
        await self._env.restart_bot(bot)

    async def settle(self) -> None:
        """Let the bot finish reacting to a change made to the server. Every step does this first."""
        await self._env.settle()

    async def wait(self, seconds: float) -> None:
        await self._env.advance_time(seconds)

    def take_errors(self) -> list[BaseException]:
        errors = [*self._env.errors_since(self._errors_taken), *map(BotError, self._faults)]
        self._errors_taken, self._faults = self._env.error_cursor, []
        return errors

    # Looking

    @property
    def now(self) -> datetime:
        return self._env.now()

    @property
    def commands(self) -> list[Payload]:
        return list(self._backend.commands.get(None, {}).values())

    @property
    def requests(self) -> list[str]:
        """`METHOD /path` of each request so far that counts against the 50 a second, refused ones too."""
        exempt = ("/interactions/", "/webhooks/")
        return [f"{each.method} {each.path}" for each in self._env.http_requests if not each.path.startswith(exempt)]

    def can_see(self, user: str, shown: Shown) -> bool:
        if shown.to.startswith("only:"):
            return shown.to == f"only:{user}"
        return channel_accessible(self._backend, self.channel(shown.place).id, self.member(user).id)

    def still_shows(self, shown: Shown) -> bool:
        return shown.message_id in self._backend.messages.get(self.channel(shown.place).id, ())

    # Refusing requests

    def fail(self, method: str, path: str, *, status: int = 500, code: int = 0, times: int | None = 1) -> None:
        """Refuse requests whose path matches the glob. With `times=None`, until `mend`."""
        self._env.inject_error(method, path, status=status, code=code, message=INJECTED, times=times)

    def fail_sends(self, place: str, *, status: int = 500, code: int = 0, times: int | None = 1) -> None:
        self.fail("POST", f"/channels/{self.channel(place).id}/messages", status=status, code=code, times=times)

    def limit_uploads(self) -> None:
        self._backend.uploads_limited = True

    def mend(self) -> None:
        self._backend.uploads_limited = False
        self._backend.faults.clear()

    # Acting

    async def run_command(self, user: str, place: str, name: str, options: Mapping[str, object]) -> None:
        with self._acting(user, place) as (actor, channel):
            self._check_answer(user, await actors._slash(actor, channel, name, dict(options)))

    async def complete(
        self, user: str, place: str, name: str, option: str, typed: str, filled: Mapping[str, object]
    ) -> list[tuple[str, str]]:
        with self._acting(user, place) as (actor, channel):
            result = await actors._autocomplete_result(actor, channel, name, option, typed, dict(filled))
        self._check_answer(user, result)
        choices = result.autocomplete_choices or []
        self._faults += choice_faults(f"/{name} {option}", choices)
        return [(choice["name"], str(choice["value"])) for choice in choices]

    async def tap(self, user: str, shown: Shown, control: Control, values: Sequence[str]) -> None:
        """Use a control as it was shown, even if an edit has since removed it."""
        data: dict[str, Any] = {"custom_id": control.custom_id, "component_type": ComponentType.BUTTON}
        if control.kind == "menu":
            data |= {"component_type": ComponentType.STRING_SELECT, "values": list(values)}
            showing = self._backend.menu_choices.setdefault(shown.message_id, {})
            if showing.get((user, control.custom_id)) == list(values):
                raise BotError(f"[{control.label}] still shows that choice, so {user}'s client would send nothing.")
            showing[user, control.custom_id] = list(values)
        with self._acting(user, shown.place) as (actor, channel):
            source = self._backend.deleted.get(shown.message_id) or self._backend.get_message(
                channel.id, shown.message_id
            )
            message = serializers.message_payload(self._backend, source)
            result = await actors._dispatch_actor_interaction(
                actor,
                InteractionType.MESSAGE_COMPONENT,
                channel,
                data,
                extra={"message": message},
                source_message_id=shown.message_id,
            )
        self._check_answer(user, result)

    def open_form(self, user: str) -> Shown:
        if user not in self._forms:
            raise SceneError(f"{user} has no form open.")
        return self._forms[user][0]

    async def submit(self, user: str, values: Mapping[str, object]) -> None:
        with self._acting(user, self.open_form(user).place) as (actor, _):
            result = await actor.submit_modal(self._forms[user][1], dict(values))
        del self._forms[user]
        self._check_answer(user, result)

    async def post(self, user: str, place: str, text: str) -> None:
        with self._acting(user, place) as (actor, channel):
            self._posts[place] = await (actor.send(channel, text) if channel.guild else actor.send_dm(text))

    async def post_rich(
        self, user: str, place: str, content: str = "", files: Sequence[tuple[str, bytes]] = (), **parts: Any
    ) -> None:
        """A post with files or, as another bot's may have, `embeds`, `components` and `flags`."""
        with self._acting(user, place) as (actor, channel):
            self._posts[place] = await actor.send(channel, content or "\u200b", attachments=files)
            stored = self._env.backend.get_message(channel.id, self._posts[place].id)
            for part, value in {"content": content, **parts}.items():
                setattr(stored, part, value)

    async def forward(self, user: str, place: str) -> None:
        """Forwards the newest post there to the same place."""
        with self._acting(user, place) as (actor, channel):
            self._posts[place] = await actor.forward(self._posts[place], channel)

    async def use_on_post(self, user: str, place: str, command: str) -> None:
        if place not in self._posts or place.startswith("dm:"):
            raise SceneError("A message command needs someone's post in a channel of the server.")
        with self._acting(user, place) as (actor, channel):
            self._check_answer(user, await actor.context_menu(channel, command, self._posts[place]))

    async def screenshot(self, viewer: str, place: str, out: Path, width: int, height: int) -> None:
        with self._acting(viewer, place) as (actor, channel):
            preview = self._env.preview(channel, viewers=[actor], layout="channel", width=width, height=height)
        async with preview:
            await preview.screenshot(out, mode="viewport", allow_incomplete=True)

    def in_browser(self, viewers: Sequence[str], place: str, port: int) -> Preview:
        """A page that serves that place on the loopback interface, once entered. Port 0 is any that is free."""
        members = [self.member(name) for name in viewers]
        self._page = self._env.preview(self.channel(place), viewers=members, layout="channel", port=port)
        return self._page

    async def catch_up(self, now: float) -> None:
        """Move the clock up to `now`, and show the browser what that brought. Does nothing if simcord is busy."""
        before = len(self.history)
        with suppress(simcord.SetupError):
            await self.wait(max(now - self.now.timestamp(), 0))
            if len(self.history) > before:
                await self._page.refresh()

    @contextmanager
    def _acting(self, user: str, place: str) -> Iterator[tuple[Any, simcord.ChannelHandle]]:
        member, channel = self.member(user), self.channel(place)
        if not channel_accessible(self._backend, channel.id, member.id):
            raise SceneError(f"{user} cannot see #{place}.")
        try:
            yield (member if channel.guild else member.user), channel
        except (simcord.SetupError, simcord.BackendError) as error:
            raise SceneError(f"Discord would not let {user} do that. {error}") from None

    def _check_answer(self, user: str, result: simcord.InteractionResult) -> None:
        """Note a fault if the interaction went unanswered, and record any form that it opened."""
        record: Interaction = result._interaction
        thinking = record.loading and record.message_id in self._backend.messages.get(record.channel_id, ())

        if not record.responded or thinking:
            self._faults.append(f"The bot never answered {user}.")
        if form := record.modal:
            parts, place = read_controls(form["components"]), self.names[record.channel_id]
            shown = Shown(
                self.line, f"only:{user}", place, form["title"], parts, is_form=True, form_id=form["custom_id"]
            )
            self._keep(shown)
            self._forms[user] = shown, result

    def _record(self, message: Message, is_edit: bool, is_tidying: bool) -> None:
        place = self.names[message.channel_id]
        caller = (message.interaction_metadata or {}).get("user", {}).get("username")
        everyone = [self.guild_id] if message.mention_everyone else []
        pinged = [*message.ping_user_ids, *message.ping_role_ids, *everyone]
        named = {components.file_shown_by(each) for each in components.walk(message.components)}
        is_v2 = discord.MessageFlags.components_v2.flag & message.flags
        files = [file for file in message.attachments if file["filename"] in named or not is_v2]
        shown = Shown(
            line=self.line,
            to=f"only:{caller}" if message.is_ephemeral else place,
            place=place,
            text=_COMMAND.sub(self._command_as_drawn, read_text(message.content, message.components)),
            parts=read_controls(message.components),
            files={file["filename"]: self._backend.cdn.get(file["url"]) or b"" for file in files},
            alt_texts={file["filename"]: file["description"] for file in files if file["description"]},
            pings=[] if is_edit else [self.names.get(each, str(each)) for each in pinged],
            is_edit=is_edit,
            is_tidying=is_tidying,
            is_silent=bool(discord.MessageFlags.suppress_notifications.flag & message.flags),
            message_id=message.id,
            layout=message.components,
        )
        self._keep(shown)
        self._faults += [*file_faults(shown), *size_faults(message.components)]

    def _keep(self, shown: Shown) -> None:
        self._faults += control_faults(shown)
        self.history.append(shown)
        if not shown.is_tidying:
            self.shown.append(shown)

    def _command_as_drawn(self, mention: re.Match[str]) -> str:
        """A command's mention as `/name`, if its id is right. Otherwise it cannot be clicked, and stays raw."""
        is_right = any((each["name"], str(each["id"])) == mention.group(2, 3) for each in self.commands)
        return mention[1] if is_right else mention[0]

    def as_it_stands(self, place: str) -> list[Shown]:
        """Each message there in its latest form. The one that was last sent or changed, tidying aside, is last."""
        latest: dict[int, Shown] = {}
        for shown in self.history:
            if shown.place == place and not shown.is_form:
                if not shown.is_tidying:
                    latest.pop(shown.message_id, None)
                latest[shown.message_id] = shown
        return [shown for shown in latest.values() if self.still_shows(shown)]
