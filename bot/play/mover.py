"""The one path of a move: lock, rule, one commit, and only then the answer and the deliveries."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from bot.delivery.courier import Courier
from bot.delivery.outbox import TO_GMS, TO_TABLE, Line, adding, to_player
from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import running
from bot.engine.journal import Entry
from bot.engine.moves import InConflict, Move, Request, ShowPanel, Who
from bot.engine.path import Outcome, Stale, StandIn, admit_request, may_take_long, perform, settle
from bot.engine.records import State
from bot.engine.refusal import Refusal
from bot.engine.seating import Open
from bot.engine.table import Table
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.hall import Hall, Live
from bot.play import boards, news
from bot.play.alarms import Alarms, alarm_writes, due_times, now
from bot.ui.controls import Origin, fits
from bot.ui.looks import screen
from bot.ui.parts import Button, Form, Message, Style, joined
from bot.ui.payloads import Page, pages
from storage import queries, statements
from storage.writer import Write

T = TypeVar("T")
# A request, or a function that builds one once names can be looked up.
Ask = Request | Callable[[World], Request]
CLOSED = "That table has been closed. /table open starts a new one."


@dataclass(frozen=True, slots=True)
class Caller:
    """`receipt` is the same for a repeated interaction or a doubled press, and `stamp` is a control's."""

    user: int
    name: str
    now: float
    receipt: str
    channel: int | None = None
    in_dm: bool = False
    stamp: int | None = None
    wants_form: bool = False


@dataclass(slots=True)
class Answer:
    origin: Origin
    shown: Sequence[Message] | Form
    request: Request | None = None
    # Set when a move was made: the world that it left, and the destinations that now have letters.
    world: World | None = None
    lines: list[Line] = field(default_factory=list)
    # False when the new board says all that the answer would.
    needed: bool = True


@dataclass(slots=True)
class Commit:
    """All that one move stores. `pages` is by audience, and `table` is set if the table itself changed."""

    serial: int
    receipt: str
    user: int
    at: float
    outcome: Outcome
    logged: str
    pages: dict[str, list[Page]]
    alarms: dict[str, float]
    table: Table | None


class Mover:
    def __init__(self, hall: Hall, courier: Courier) -> None:
        self._hall = hall
        self._courier = courier
        self.alarms = Alarms(hall)

    async def run(self, table: int, caller: Caller, ask: Ask) -> Answer:
        """Serve one request. The caller wakes the courier for `lines`, once the player has their answer."""
        async with self._hall.visit(table) as live:
            state = live.state or (State() if isinstance(ask, Open) else None)
            if state is None:
                return Answer(Origin(), [Message(CLOSED)])
            request = None
            try:
                world = self._world(state, caller)
                request = ask if isinstance(ask, Request) else ask(world)
                if caller.receipt in live.receipts:
                    raise Stale
                request = admit_request(world, request, caller.stamp)
                if notice := StandIn.due(world, request):
                    self._courier.wake((await self._make(live, world, notice, caller, receipt="")).lines)
                    world = self._world(state, caller)
                return await self._serve(live, world, request, caller)
            except Refusal as refusal:
                return Answer(Origin(table, state.serial), refused(self._world(state, caller), request, refusal))

    async def run_unprompted(self, table: int, move: Move) -> None:
        """Make a move that nobody asked for, as user 0."""
        at = now()
        self._courier.wake((await self.run(table, Caller(0, "", at, f"{move.verb}@{at}"), move)).lines)

    def _world(self, state: State, caller: Caller) -> World:
        return World(state, caller.user, self._hall.chance, caller.now, caller.name)

    async def _serve(self, live: Live, world: World, request: Request, caller: Caller) -> Answer:
        if request.needs_journal:
            stored = await queries.journal_entries(self._hall.database, live.id)
            world.journal = [Entry.model_validate_json(body) for body in stored]
        if isinstance(request, Move) and not caller.wants_form:
            self._check_backlog(live.id, request)
            return await self._make(live, world, request, caller, caller.receipt)
        return await _considerately(partial(_look, live.id, world, request), world, request)

    def _check_backlog(self, table: int, move: Move) -> None:
        exempt = move.verb.startswith(("table.", "gm.", "privacy."))
        if not exempt and self._courier.outbox.backlog(table) >= limits.BACKLOG:
            raise Refusal(
                f"{limits.BACKLOG} messages are waiting for the table's channel, so play pauses until they are sent. "
                "The GM can restore my permissions there, or use /table move."
            )

    async def _make(self, live: Live, world: World, move: Move, caller: Caller, receipt: str) -> Answer:
        before = world.find(Table)
        commit, answer = await _considerately(partial(_draft, live, world, move, caller, receipt), world, move)
        outcome = commit.outcome
        try:
            await self.store(live.id, commit)
        except asyncio.CancelledError:
            live.state = None  # The commit may still land, so only the disk knows the state.
            raise

        started = any(kind == Waiting.kind and world.state.text((kind, id_)) is None for kind, id_ in outcome.changes)
        settle(world, outcome)
        live.state = world.state
        live.receipts.keep(receipt, None)
        live.acted_at[caller.user] = caller.now
        self.alarms.expect(*commit.alarms.values())
        if commit.table is not None:
            self._hall.rehouse(before, commit.table)
            self._courier.retry_now(live.id)
        if started:
            self._courier.screens.doubt(world.table, but=caller.user)
        return answer

    async def store(self, table: int, commit: Commit) -> None:
        """Make a move durable, and queue its messages. The caller holds the table's lock."""
        outbox = self._courier.outbox
        letters = [letter for to, sent in commit.pages.items() for letter in outbox.address(table, to, sent)]
        writes = state_writes(table, commit.outcome) + adding(letters) + alarm_writes(table, commit.alarms)
        writes.append(statements.ADD_LOG(table, commit.serial, commit.receipt, commit.user, commit.at, commit.logged))
        if commit.table is not None:
            writes += _directory_writes(table, commit.table)
        await self._hall.database.writer.commit(writes)
        outbox.accept(letters)

    async def close(self, live: Live, table: Table) -> None:
        """Delete all that is stored of a table. The caller holds its lock."""
        await self._hall.database.writer.commit([erase(live.id) for erase in statements.ERASE_TABLE])
        live.state = None
        self._hall.rehouse(table)
        self._courier.outbox.forget(live.id)
        await self._hall.database.writer.scrub()


async def _considerately(work: Callable[[], T], world: World, request: Request) -> T:
    """What may take long is done in a thread, so that other tables play on. The table's lock is held throughout."""
    return await asyncio.to_thread(work) if may_take_long(world, request) else work()


def _look(table: int, world: World, request: Request) -> Answer:
    request.check(world)
    shown = screen(request, world)
    return Answer(Origin(table, world.state.serial), [shown] if isinstance(shown, Message) else shown, request)


def _draft(live: Live, world: World, move: Move, caller: Caller, receipt: str) -> tuple[Commit, Answer]:
    """Everything is worded before the commit, so a fault in the wording refuses the move and loses nothing."""
    before = world.find(Table)
    outcome = perform(world, move)
    table, origin = world.table, Origin(live.id, world.serial)
    places = {table.gm_channel: TO_GMS, table.channel: TO_TABLE}
    here = to_player(caller.user) if caller.in_dm else places.get(caller.channel)
    told = news.gather(world, outcome)
    sent = news.deliveries(world, move, outcome, told, live.acted_at, here)
    shown = news.answer(world, move, outcome, told, here)
    commit = Commit(
        world.serial,
        receipt,
        caller.user,
        caller.now,
        outcome,
        news.logged(world, move, outcome, told).dump(),
        {to: pages(message, origin) for to, message in sent.items()},
        due_times(world),
        None if table is before else table,
    )
    needed = here != TO_TABLE or news.calls_on_caller(world, outcome, told)
    return commit, Answer(origin, shown, move, world, [(live.id, to) for to in sent], needed)


def state_writes(table: int, outcome: Outcome) -> list[Write]:
    writes = [
        statements.DELETE_RECORD(table, *key) if text is None else statements.PUT_RECORD(table, *key, text)
        for key, text in outcome.changes.items()
    ]
    for entry in outcome.journal:
        slot = entry.position % limits.UNDO
        writes.append(statements.PUT_JOURNAL(table, slot, entry.position, entry.model_dump_json()))
    return writes


def _directory_writes(id_: int, table: Table) -> list[Write]:
    return [
        statements.PUT_TABLE(id_, table.guild, table.channel, table.gm_channel),
        statements.CLEAR_MEMBERS(id_),
        *(statements.ADD_MEMBER(id_, user) for user in {*table.gms, *table.seats}),
    ]


def refusal_message(refusal: Refusal) -> Message:
    style = Style.DANGER if len(refusal.offers) == 1 else Style.PLAIN
    return Message(str(refusal), [[Button(label, offer, style) for label, offer in refusal.offers if fits(offer)]])


def refused(world: World, request: Request | None, refusal: Refusal) -> list[Message]:
    """A stale control is answered with the current panel, and a GM is offered the players who are awaited."""
    message = refusal_message(refusal)
    if not isinstance(request, InConflict):
        return [message]
    conflicts = [c for c in running(world) if c.kind in request.kinds() and request.conflict in (0, c.id)]
    if isinstance(refusal, Stale) and conflicts:
        panels = boards.own_panels(world, conflicts[0]) or [boards.status(world, conflicts[0])]
        return [joined([message, panels[-1]])]
    if world.is_gm and request.by is Who.MEMBER and not refusal.offers:
        awaited = [
            (conflict, world.get(Character, actor))
            for conflict in conflicts
            for actor, turn in world.get(Waiting, conflict.id).turns.items()
            if actor != GM and turn.decision is not None
        ]
        buttons = [
            Button(f"Act for {who.name}", ShowPanel(conflict=conflict.id, actor=who.id))
            for conflict, who in awaited
            if who.owner not in (None, world.user)
        ]
        return [Message(message.text, [buttons[:10]])]
    return [message]
