"""One interaction being served: finding its table, running its request, and answering."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Self

import discord

from bot.delivery.courier import Courier
from bot.delivery.outbox import TO_GMS, TO_TABLE, to_gm, to_player
from bot.engine.moves import Request
from bot.engine.names import listing
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.hall import Hall
from bot.play.boards import ShowHand
from bot.play.mover import CLOSED, Answer, Ask, Caller, Mover, refusal_message
from bot.play.reply import DEFER_AFTER, Reply
from bot.ui import controls
from bot.ui.controls import Origin
from bot.ui.markup import clean, lines, pack, quote, small
from bot.ui.parts import Button, Form, Message, joined
from bot.ui.payloads import CONTENT, Json, Page, modal, pages
from storage import queries
from storage.errors import StorageError
from storage.queries import Letter

log = logging.getLogger(__name__)

WORTH_KEEPING = 30
AT_A_TIME = 8


@dataclass
class House:
    """What serves every table. `serving` counts the interactions in hand, so that a shutdown can wait for them."""

    hall: Hall
    courier: Courier
    mover: Mover
    serving: int = 0
    # Each command that is not yet answered: who typed what and where, and its interaction's id.
    unanswered: dict[str, int] = field(default_factory=dict)
    _turnstile: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(AT_A_TIME))

    async def take_turn(self) -> None:
        """Lets a rush in a few at a time. Let in together, none would be answered until all had been ruled on."""
        async with self._turnstile:
            await asyncio.sleep(0)


def display_name(user: discord.abc.User) -> str:
    return " ".join(clean(user.display_name).split()) or user.name


async def tables_for(hall: Hall, interaction: discord.Interaction) -> list[int]:
    """The channel's own table, or those that it is the GM channel of, or else its parent's. In a DM, the caller's."""
    if interaction.guild_id is None:
        return await queries.tables_of_user(hall.database, interaction.user.id)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    for channel in filter(None, (interaction.channel_id, parent)):
        if table := await hall.playing_in(channel):
            return [table]
        if tables := await hall.run_from(channel):
            return tables
    return []


class Call:
    """Use as `async with Call(...) as call`. Whatever goes wrong inside, the caller gets a private sentence."""

    def __init__(self, house: House, interaction: discord.Interaction) -> None:
        self.house = house
        self.interaction = interaction
        self.reply = Reply(interaction)
        # A control names its table. For a command it is found from the channel.
        self.table_id = 0
        # What was written in a form. Discord throws it away, so a refusal hands it back.
        self.written: list[str] = []
        self.caller = Caller(
            interaction.user.id,
            display_name(interaction.user),
            discord.utils.utcnow().timestamp(),
            controls.base36(interaction.id),
            interaction.channel_id,
            interaction.guild_id is None,
        )
        if isinstance(interaction.user, discord.Member):
            house.courier.screens.saw(interaction.user, interaction.channel_id)

    async def __aenter__(self) -> Self:
        self.house.serving += 1
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: TracebackType | None) -> bool:
        try:
            if isinstance(error, Refusal):
                await self._apologize(refusal_message(error))
            elif isinstance(error, StorageError):
                log.warning("%s", error)
                sorry = (
                    "I could not save that, so nothing has changed. Try again, and tell whoever hosts me if it lasts."
                )
                await self._apologize(Message(sorry))
            elif isinstance(error, Exception):
                log.error("An interaction failed at table %d", self.table_id, exc_info=error)
                sorry = "Something went wrong on my side. The game is safe, and /hand shows where it stands."
                await self._apologize(Message(sorry))
        finally:
            self.reply.abandon()
            self.house.serving -= 1
        return isinstance(error, Exception)

    async def _apologize(self, message: Message) -> None:
        await self.say(self._with_writing(message), in_place=False)

    def _with_writing(self, refusal: Message) -> Message:
        kept = [quote(text) for text in self.written if len(text) >= WORTH_KEEPING]
        return joined([refusal, Message(lines(small("What you wrote, to copy:"), *kept))]) if kept else refusal

    async def say(self, *messages: Message, public: bool = False, in_place: bool = True) -> None:
        """Answer with something that needs no request."""
        world = await self.house.hall.peek(self.table_id) if self.table_id else None
        origin = Origin(self.table_id, world.state.serial if world else 0)
        shown = [page for message in messages for page in pages(message, origin)]
        await self.reply.send(shown, public=public, in_place=in_place)

    async def world(self, ask: Ask | None = None) -> World:
        """The table that this interaction is for, to read at once. `ask` helps to choose among several."""
        if not self.table_id:
            self.table_id = await self._choose_table(ask)
        world = await self._peek(self.table_id)
        if world is None:
            raise Refusal(CLOSED)
        return world

    async def _peek(self, table: int) -> World | None:
        world = await self.house.hall.peek(table, self.caller.user, self.caller.now)
        if world is not None:
            world.user_name = self.caller.name
        return world

    async def _choose_table(self, ask: Ask | None) -> int:
        tables = await tables_for(self.house.hall, self.interaction)
        if len(tables) == 1:
            return tables[0]
        found: dict[int, tuple[World, Request | None]] = {}
        for id_ in tables:
            world = await self._peek(id_)
            if world is not None and (world.is_gm or world.user in world.table.seats):
                found[id_] = (world, _would_take(world, ask))
        found = {id_: entry for id_, entry in found.items() if entry[1]} or found
        if not found:
            where = "You are not at any table yet. In a server," if self.caller.in_dm else "There is no table here."
            raise Refusal(f"{where} /table open starts one, and /table join seats you at one.")
        if len(found) == 1 or (ask is not None and not any(request for _, request in found.values())):
            return next(iter(found))
        raise WhichTable(found)

    async def run(self, ask: Ask, *, also: Sequence[Message] = ()) -> Answer | None:
        """Serve a request and answer it. `also` follows the answer to a move that was made."""
        if self.interaction.type is not discord.InteractionType.application_command:
            return await self._run(ask, also)
        # A twin that arrives before the first is answered was sent blind, and could spend the next turn too.
        typed = f"{self.caller.user}|{self.caller.channel}|{self.interaction.data}"
        if self.house.unanswered.setdefault(typed, self.interaction.id) != self.interaction.id:
            raise Refusal("That command reached me twice at once, so it counts once. Send it again if you meant both.")
        try:
            return await self._run(ask, also)
        finally:
            self.house.unanswered.pop(typed, None)

    async def _run(self, ask: Ask, also: Sequence[Message]) -> Answer | None:
        try:
            self.table_id = self.table_id or await self._choose_table(ask)
        except WhichTable as question:
            await self.reply.send(question.pages())
            return None
        await self.house.take_turn()
        answer = await self.house.mover.run(self.table_id, self.caller, ask)
        # The answer goes first, but the table does not wait for one that Discord is slow to take.
        overdue = asyncio.get_running_loop().call_later(DEFER_AFTER, self.house.courier.wake, answer.lines)
        try:
            await self._show(answer, also if answer.world else ())
        finally:
            overdue.cancel()
            self.house.courier.wake(answer.lines)
        return answer

    async def _show(self, answer: Answer, also: Sequence[Message]) -> None:
        if isinstance(answer.shown, Form):
            await self.reply.open_form(modal(answer.shown, answer.origin))
            return
        shown = [*answer.shown, *also]
        if answer.request is None:
            shown[0] = self._with_writing(shown[0])
        if answer.world is not None and await self._retire_controls(answer.world) and not answer.needed:
            shown = []
        courier = self.house.courier
        if answer.world is not None or isinstance(answer.request, ShowHand):
            shown += await courier.news_for(self.table_id, self.caller.user)
        held = await self.held_letters() if isinstance(answer.request, ShowHand) else []
        built = undelivered(held) + [page for message in shown for page in pages(message, answer.origin)]
        # A refusal leaves the panel that was pressed as it is, unless it brings a fresh one.
        in_place = answer.request is not None or bool(built and len(built[0].components) > 1)
        if await self.reply.send(built, in_place=in_place):
            courier.outbox.collected(held)

    async def held_letters(self) -> list[Letter]:
        audiences = [to_player(self.caller.user)]
        if (await self.world()).is_gm:
            audiences += [TO_TABLE, TO_GMS, to_gm(self.caller.user)]
        return self.house.courier.outbox.held(self.table_id, audiences)

    async def _retire_controls(self, world: World) -> bool:
        """Take the controls that a move has made stale off the lasting message that was pressed."""
        source = self.interaction.message
        if source is None or source.flags.ephemeral:
            return False
        rows: list[Json] = [dict(row.to_dict()) for row in source.components]
        kept = [[control for control in row["components"] if _is_live(world, control)] for row in rows]
        if kept == [row["components"] for row in rows]:
            return False
        await self.reply.replace_controls([{"type": 1, "components": row} for row in kept if row])
        return True

    def for_control(self, origin: Origin, receipt: str, *, wants_form: bool) -> None:
        self.table_id = origin.table
        self.caller = replace(self.caller, stamp=origin.stamp, receipt=receipt, wants_form=wants_form)


def _is_live(world: World, component: Json) -> bool:
    first = component["options"][0]["value"] if "options" in component else None
    try:
        control = controls.read(component["custom_id"], first)
    except Refusal:
        return False
    return control.request is not None and control.request.is_current(world, control.origin.stamp)


def undelivered(letters: Sequence[Letter]) -> list[Page]:
    texts = [page.content for letter in letters if not (page := Page.load(letter.body)).fleeting]
    return [Page(text) for text in pack(["-# These could not be delivered:", *texts], CONTENT + 100)] if texts else []


def _would_take(world: World, ask: Ask | None) -> Request | None:
    if ask is None:
        return None
    try:
        return (ask if isinstance(ask, Request) else ask(world)).located(world)
    except Refusal:
        return None


class WhichTable(Refusal):
    """Several tables could be meant. Each button is for a different one, so it makes its own pages."""

    def __init__(self, found: dict[int, tuple[World, Request | None]]) -> None:
        self._found = list(found.items())[:5]
        names = listing((world.table.name for _, (world, _) in self._found), "or")
        super().__init__(f"Which table do you mean: {names}? A command typed in a table's own channel is for that one.")

    def pages(self) -> list[Page]:
        (page,) = pages(Message(str(self)), Origin())
        for id_, (world, request) in self._found:
            if request is not None and controls.fits(request):
                button = Message(rows=[[Button(world.table.name, request)]])
                page.components += pages(button, Origin(id_, world.state.serial))[0].components
        return [page]
