"""Playing a scene's lines against the bot. The command line and the tests both go through here."""

import logging
import os
import re
import traceback
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.client import Silvertongue
from bot.engine.chance import Chance
from bot.rehearsal import places
from bot.rehearsal.chance import FixedChance
from bot.rehearsal.controls import fill_form, find_taps
from bot.rehearsal.errors import BotError, SceneError
from bot.rehearsal.limits import command_tree_faults
from bot.rehearsal.matching import hint, is_named, says, words
from bot.rehearsal.options import read_options
from bot.rehearsal.script import (
    Act,
    Check,
    Command,
    Happening,
    MemberPost,
    Press,
    Submit,
    read_command,
    read_line,
    read_list,
    read_seconds,
)
from bot.rehearsal.server import Server
from bot.rehearsal.shown import Shown

MakeBot = Callable[[str, Chance], Silvertongue]

_LOGGERS = ("bot", "cogs", "storage", "discord")
_HAPPENINGS = ("dice", "cards", "seed", "restart", "wait", "dm-closed", "dm-open", *places.EXAMPLES)
_TIMESTAMP = re.compile(r"<t:-?\d+(?::\w)?>")
# A throwaway database gains nothing from waiting on a disk.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


class Suggestion(NamedTuple):
    label: str
    value: str


class _ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self.errors.append(error or BotError(f"The bot logged an error: {record.getMessage()}"))

    @contextmanager
    def listening(self) -> Iterator[None]:
        for name in _LOGGERS:
            logging.getLogger(name).addHandler(self)
        try:
            yield
        finally:
            for name in _LOGGERS:
                logging.getLogger(name).removeHandler(self)


def _clock_offset(database: Path) -> float:
    """Seconds to advance the clock on a used database. Interaction ids come from the clock, and must not repeat."""
    return 1 + zlib.crc32(database.read_bytes()) % 60_000 / 1000 if database.exists() else 0


class Stage:
    def __init__(self, make_bot: MakeBot, database: Path, seed: int | None, folder: Path, log: _ErrorLog) -> None:
        self.database = database
        self.chance = FixedChance(seed)
        self._new_bot = partial(make_bot, f"sqlite+aiosqlite:///{database}", self.chance)
        clock_offset = _clock_offset(database)
        self.bot = self._new_bot()
        self.server = Server(self.bot, clock_offset)
        self._folder = folder
        self._log = log
        self._expected: list[BaseException] | None = None
        self._last_step_began = 0
        self._listing_cards = False

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        seed: int | None = 0,
        *,
        database: Path | None = None,
        cast: Iterable[str] = (),
        folder: Path = Path(),
        make_bot: MakeBot | None = None,
    ) -> AsyncIterator["Stage"]:
        """`database` is played on in place, and `cast` names the users it already knows. Uploads come from `folder`."""
        log = _ErrorLog()
        with TemporaryDirectory(prefix="silvertongue-", dir=_IN_MEMORY) as scratch, log.listening():
            stage = cls(make_bot or Silvertongue, database or Path(scratch, "rehearsal.db"), seed, folder, log)
            for name in cast:
                stage.server.member(name)
            async with stage._running():
                if faults := command_tree_faults(stage.server.commands):
                    raise BotError(" ".join(faults))
                stage._raise_errors()
                yield stage
            stage._raise_errors()

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        try:
            await self.server.start()
        except Exception:
            # A database left open has a thread that would keep the process alive, and hide why the bot failed.
            with suppress(Exception):
                await self.bot.release()
            raise
        try:
            yield
        finally:
            try:
                await self.server.as_bot(self.bot.release())
            finally:
                await self.server.stop()

    @property
    def shown(self) -> list[Shown]:
        return self.server.shown

    def seen_by(self, viewer: str) -> list[Shown]:
        """All that a user can see, public or private. A channel's name gives what anyone there sees."""
        if self.server.has_channel(viewer):
            return self.shown_in(viewer)
        return [shown for shown in self.shown if self.server.can_see(viewer, shown)]

    def shown_in(self, place: str, since: int = 0) -> list[Shown]:
        """What a check on that place looks at. A user's name means whatever is private to them."""
        if self.server.has_channel(place) or ":" in place:
            wanted = {place}
        elif not self.server.has_user(place) and (meant := get_close_matches(place, ("table", "screen"), cutoff=0.8)):
            raise SceneError(f"There is no place `{place}`. Did you mean `{meant[0]}`?")
        else:
            wanted = {f"dm:{place}", f"only:{place}"}
            if place == "gm":
                wanted.add("screen")
        return [shown for shown in self.shown[since:] if shown.to in wanted]

    async def play(self, lines: str, first_line: int = 1) -> list[Shown]:
        """Play one line or many, and return what they showed."""
        began = len(self.shown)
        for number, line in enumerate(lines.split("\n"), first_line):
            with self._at_line(number, line.strip()):
                step = read_line(line)
                if isinstance(step, Check):
                    self._check(step)
                elif isinstance(step, Happening):
                    await self._happen(step)
                elif step:
                    await self._act(step)
        return self.shown[began:]

    async def complete(
        self, user: str, command: str, option: str, typed: str = "", /, **filled: object
    ) -> list[Suggestion]:
        """What autocomplete offers. `user` may be `gm@screen`, and `as_` stands for the option `as`."""
        user, _, place = user.partition("@")
        with self._at_line(0, f"{user}> {command} {option}:{typed}"):
            start = read_command(command)
            texts = start.options | {name.removesuffix("_"): str(value) for name, value in filled.items()}
            options = read_options(Command(start.name, texts), self.server, self._folder)
            async with self._checking_for_errors():
                choices = await self.server.complete(user, _place(user, place), start.name, option, typed, options)
        return [Suggestion(*choice) for choice in choices]

    async def press(self, user: str, message: Shown, label: str) -> list[Shown]:
        """Use a control as that message showed it. `label` is what a scene puts in brackets."""
        with self._at_line(0, f"{user}> [{label}]"):
            if not self.server.can_see(user, message):
                raise SceneError(f"{user} cannot see that message.")
            async with self._step():
                await self._tap(user, [message], label)
        return self.shown[self._last_step_began :]

    async def settle(self) -> list[Shown]:
        """Let the bot react to a change made through `server`, as a step of its own."""
        async with self._step():
            pass
        return self.shown[self._last_step_began :]

    @contextmanager
    def expecting_errors(self) -> Iterator[list[BaseException]]:
        """Collect the bot's errors instead of failing on them. An unanswered interaction is among them."""
        self._expected = []
        try:
            yield self._expected
        finally:
            self._expected = None

    async def _act(self, act: Act) -> None:
        user, place = act.user, _place(act.user, act.place)
        self._listing_cards = False
        async with self._step():
            match act.action:
                case Command() as command:
                    options = read_options(command, self.server, self._folder)
                    await self.server.run_command(user, place, command.name, options)
                case Press(label):
                    await self._tap(user, self._in_sight(user, place), label)
                case Submit(fields):
                    await self.server.submit(user, fill_form(self.server.open_form(user), fields))
                case MemberPost(text, name):
                    await self._post(user, place, text, name)

    def _in_sight(self, user: str, place: str) -> list[Shown]:
        """The messages there as they now stand, the last sent or edited first."""
        self.server.channel(place)
        there = reversed(self.server.as_it_stands(place))
        return [shown for shown in there if shown.parts and shown.to in (place, f"only:{user}")]

    async def _tap(self, user: str, messages: list[Shown], label: str) -> None:
        message, taps = find_taps(messages, label)
        for control, values in taps:
            await self.server.tap(user, message, control, values)

    async def _post(self, user: str, place: str, text: str | None, command: str | None) -> None:
        known = [each["name"] for each in self.server.commands if each["type"] == 3]
        meant = [name for name in known if command and is_named(name, command)]
        if command is not None and not meant:
            raise SceneError(f"There is no message command `{command}`. {hint(command, known)}")
        if text is not None:
            await self.server.post(user, place, text)
        if meant:
            await self.server.use_on_post(user, place, meant[0])

    async def _happen(self, happening: Happening) -> None:
        detail, line = happening.detail, self.server.line
        match happening.verb:
            case "dice":
                self.chance.fix_dice(_faces(detail), line)
            case "cards" if cards := read_list(detail):
                self.chance.fix_cards(cards, line, after_the_rest=self._listing_cards)
            case "seed" if re.fullmatch(r"\d{1,20}", detail):
                self.chance.seed(int(detail))
            case "dm-closed" | "dm-open" as verb if re.fullmatch(r"@?[\w.-]+", detail):
                change = self.server.close_dms if verb == "dm-closed" else self.server.open_dms
                change(detail.removeprefix("@").lower())
            case verb if verb in places.EXAMPLES:
                places.change_place(self.server, verb, detail)
            case "wait":
                async with self._step():
                    await self.server.wait(read_seconds(detail))
            case "restart":
                down_for = read_seconds(detail) if detail else 0
                async with self._step():
                    await self.server.as_bot(self.bot.release())
                    self.bot = self._new_bot()
                    await self.server.restart(self.bot, down_for)
            case verb if verb in _HAPPENINGS:
                example = {"cards": " KS, 9D", "seed": " 7"}.get(verb, " ann")
                raise SceneError(f"Write it like `! {verb}{example}`.")
            case verb:
                raise SceneError(f"There is no `! {verb}`. {hint(verb, _HAPPENINGS)}")
        self._listing_cards = happening.verb == "cards"

    def _check(self, check: Check) -> None:
        if not words(check.words):
            raise SceneError("A check needs some words to look for.")
        lines = [
            line
            for shown in self.shown_in(check.place, self._last_step_began if check.wanted else 0)
            for line in (*_TIMESTAMP.sub("", self.server.with_names(shown.text)).splitlines(), *shown.labels)
        ]
        found = next((line for line in lines if says(line, check.words)), None)
        if check.wanted and found is None:
            there = "".join(f"\n    {line}" for line in lines if line.strip()) or " nothing."
            raise SceneError(f"The last step did not show `{check.words}` to {check.place}. It showed:{there}")
        if not check.wanted and found is not None:
            raise SceneError(f"`{check.words}` was shown to {check.place}:\n    {found}")

    @contextmanager
    def _at_line(self, line: int, source: str) -> Iterator[None]:
        self.server.line = line
        try:
            yield
        except SceneError as error:
            error.line, error.source = line, source
            raise

    @asynccontextmanager
    async def _step(self) -> AsyncIterator[None]:
        self._last_step_began = len(self.shown)
        async with self._checking_for_errors():
            yield

    @asynccontextmanager
    async def _checking_for_errors(self) -> AsyncIterator[None]:
        try:
            await self.server.settle()
            yield
        except TimeoutError as error:
            raise BotError(f"The bot did not finish: {error}") from error
        self._raise_errors()

    def _raise_errors(self) -> None:
        errors = [*self._log.errors, *self.server.take_errors()]
        self._log.errors.clear()
        fault, self.chance.fault = self.chance.fault, None
        if fault:
            raise SceneError(fault.reason)
        if self._expected is not None:
            self._expected += errors
        elif errors and isinstance(errors[0], BotError):
            raise errors[0]
        elif errors:
            raise BotError("An error in the bot:\n" + "".join(traceback.format_exception(errors[0])).rstrip())


def _place(user: str, place: str) -> str:
    return f"dm:{user}" if place == "dm" else place or "table"


def _faces(detail: str) -> list[int]:
    if detail.lower() == "random":
        return []
    faces = detail.replace(",", " ").split()
    if not faces or not all(re.fullmatch(r"[1-9][0-9]{0,8}", face) for face in faces):
        raise SceneError("Faces are whole numbers from 1, as in `! dice 9, 5, 4`. `! dice random` frees them.")
    return [int(face) for face in faces]
