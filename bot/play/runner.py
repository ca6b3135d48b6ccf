"""The one path of a move: lock, rule, one commit, and only then the answer and the deliveries."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from pydantic_core import from_json

from bot.clock import now
from bot.delivery.courier import Courier
from bot.delivery.gm_channel import Place
from bot.delivery.outbox import TO_GMS, TO_TABLE, Destination, from_move, is_public, to_player, to_room
from bot.engine import limits
from bot.engine.admission import Stale, admit_request
from bot.engine.characters import hide_private_conflicts
from bot.engine.gm.move_conflict import check_still_private
from bot.engine.gm.standing_in import StandIn
from bot.engine.journal import Entry
from bot.engine.moves import InConflict, Move, Request
from bot.engine.pipeline import Outcome, commit_to_state, perform
from bot.engine.records import State
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here, channel_of, rooms_in_use
from bot.engine.seating import Open
from bot.engine.stamps import stamp_for
from bot.engine.table import Room, Table
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play.alarms import Alarms, due_times
from bot.play.commits import Commit, writes_for
from bot.play.places import changed_rooms, check_rooms_free, is_shut_out, new_arrivals, parent_of, room_at
from bot.play.refusals import refusal_reply
from bot.play.roster_reads import look_up
from bot.play.routing import Routing
from bot.play.work_limits import WorkLimiter, may_take_long
from bot.table_cache import LoadedTable, TableCache
from bot.ui.controls import Origin, fits, mark_of
from bot.ui.markup import lines
from bot.ui.pages import pages
from bot.ui.parts import Button, Form, Message, Style
from bot.ui.payloads import without_empty_menus
from bot.ui.presenting import screen
from storage import queries

log = logging.getLogger(__name__)

T = TypeVar("T")
# A request, or a function that builds one once names can be looked up.
Ask = Request | Callable[[World], Request]
CLOSED = "That table has been closed. /table open starts a new one."
# Comes before a question that is asked again.
CHANGED = "That has changed since I asked."


@dataclass(slots=True)
class Caller:
    """`receipt` is the same for a repeated interaction, or for any copy of a control, and `stamp` is a control's."""

    user: int
    name: str
    now: float
    receipt: str
    channel: int | None = None
    in_dm: bool = False
    stamp: int | None = None
    wants_form: bool = False
    is_single_tap: bool = False
    # The checksum (`mark_of`) of the caution that they are confirming.
    agreed: str = ""
    # They are submitting a form in which they wrote something.
    has_written: bool = False
    left_a_box_blank: bool = False
    # Where they are or, with `names_room`, the room that they named, and why no conflict can be played there.
    place: Place | None = None
    names_room: bool = False
    fault_here: str = ""


@dataclass(slots=True)
class Response:
    origin: Origin
    shown: Sequence[Message] | Form
    request: Request | None = None
    # Set when a move was made: the world that it left, and the destinations that now have messages.
    world: World | None = None
    destinations: list[Destination] = field(default_factory=list)
    # False when the new board says all that the answer would.
    needed: bool = True
    # The audience and the conflict of each board that the move posts.
    new_boards: Sequence[tuple[str, int]] = ()
    # A refusal that comes with a panel to use instead.
    brings_panel: bool = False
    # The players whom the move has brought into each room.
    arrivals: dict[int, set[int]] = field(default_factory=dict)

    @property
    def room(self) -> int:
        """The thread that the move was made in, or 0."""
        return self.world.here.channel if self.world and self.world.here else 0


class MoveRunner:
    def __init__(self, table_cache: TableCache, courier: Courier) -> None:
        self._table_cache = table_cache
        self._courier = courier
        self.alarms = Alarms(table_cache)
        self.work_limiter = WorkLimiter()
        # Apart from the default pool, so that no move waits behind a file or a recap.
        self._threads = ThreadPoolExecutor(2, "moves")

    async def run(self, table: int, caller: Caller, ask: Ask) -> Response:
        """Serve one request. The caller wakes the courier for `destinations`, once the player has their answer."""
        async with self._table_cache.visit(table) as loaded:
            state = loaded.state or (State() if isinstance(ask, Open) else None)
            if state is None:
                return Response(Origin(), [Message(CLOSED)])
            request = None
            try:
                world = self.view(state, caller)
                request = ask if isinstance(ask, Request) else await look_up(world, ask)
                if loaded.has_served(caller.receipt, since=caller.stamp or 0):
                    raise Stale(f"{request.verb} was served before")
                request = admit_request(world, request, caller.stamp)
                if caller.has_written and caller.stamp is not None:
                    check_still_private(world, request, caller.stamp)
                if notice := StandIn.due(world, request):
                    self._courier.wake((await self._make_move(loaded, world, notice, caller, receipt="")).destinations)
                    world = self.view(state, caller)
                return await self._serve(loaded, world, request, caller)
            except Refusal as refusal:
                if isinstance(refusal, Stale):
                    log.debug("Table %d: stale: %s", table, refusal.why)
                world = self.view(state, caller)
                shown = refusal_reply(
                    world, request, refusal, names_room=caller.names_room, after_a_tap=caller.is_single_tap
                )
                return Response(Origin(table, stamp_for(world)), shown, brings_panel=sum(map(bool, shown[0].rows)) > 1)

    async def run_unprompted(self, table: int, move: Move) -> None:
        """Make a move that nobody asked for, as user 0."""
        at = now()
        caller = Caller(0, "", at, f"{move.verb}@{at}.{secrets.token_hex(4)}")
        self._courier.wake((await self.run(table, caller, move)).destinations)

    def _world(self, state: State, caller: Caller) -> World:
        world = self._table_cache.world(state, caller.user, caller.now, caller.name)
        world.left_a_box_blank = caller.left_a_box_blank
        if caller.place is not None and (table := world.find(Table)):
            world.here, world.is_in_the_server = room_at(caller.place, table), True
            world.is_in_a_room = world.here is not None or caller.place.id == table.channel
            world.fault_here = caller.fault_here if world.here else ""
        return world

    def view(self, state: State, caller: Caller) -> World:
        """The table as far as the caller may know it. Unless it `is_whole`, no move can be stored from it."""
        world = self._world(state, caller)
        world.is_whole = not (state.texts.get(Room.kind) and caller.user and hide_private_conflicts(world))
        return world

    async def _serve(self, loaded: LoadedTable, world: World, request: Request, caller: Caller) -> Response:
        if not isinstance(request, Move) or caller.wants_form:
            await self._load_journal(loaded.id, world, request)
            return await self._in_thread_if_slow(partial(_screen_response, loaded.id, world, request), world, request)
        asking = partial(_confirmation, loaded.id, request, caller.agreed)
        is_asked = caller.is_single_tap or caller.agreed or request.confirms_when_typed(world)
        if is_asked and (question := await look_up(world, asking)):
            return question
        world = world if world.is_whole else self._world(world.state, caller)
        self._check_backlog(loaded.id, world, request)
        return await self._make_move(loaded, world, request, caller, caller.receipt)

    async def _load_journal(self, table: int, world: World, request: Request) -> None:
        if request.needs_journal:
            database = self._table_cache.database
            world.journal = [Entry.model_validate_json(body) for body in await queries.journal_entries(database, table)]
            if wanted := request.entries_wanted(world):
                self.work_limiter.admit_large_move(world.user)
            for entry in wanted:
                entry.texts = from_json(await queries.journal_texts(database, table, entry.position))

    async def _in_thread_if_slow(self, work: Callable[[], T], world: World, request: Request) -> T:
        """Run slow work in a thread, so that other tables play on, and charge it to the user. The lock stays held."""
        if not may_take_long(world, request):
            return work()
        if not isinstance(request, Move) or not request.internal_only:
            self.work_limiter.admit_large_move(world.user)
        spent = 0.0

        def timed() -> T:
            nonlocal spent
            began = time.thread_time()
            try:
                return work()
            finally:
                spent = time.thread_time() - began

        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, timed)
        finally:
            self.work_limiter.charge_large_move(world.user, spent)

    def _check_backlog(self, table: int, world: World, move: Move) -> None:
        room = channel_of(world, move.conflict) if isinstance(move, InConflict) else channel_here(world)
        exempt = move.verb.startswith(("table.", "gm.", "privacy."))
        if not exempt and self._courier.outbox.backlog(table, to_room(room)) >= limits.BACKLOG:
            place, way_out = ("this room", "/gm move") if room else ("the table's channel", "/table move")
            raise Refusal(
                f"{limits.BACKLOG} messages are waiting for {place}, so play pauses until they are sent. "
                f"The GM can restore my permissions there, or use {way_out}."
            )

    async def _make_move(self, loaded: LoadedTable, world: World, move: Move, caller: Caller, receipt: str) -> Response:
        before = world.find(Table)
        await self._load_journal(loaded.id, world, move)
        commit, answer = await self._in_thread_if_slow(
            partial(_draft_move, loaded, world, move, caller, receipt), world, move
        )
        if again := await self._world_for_retry(world, commit.outcome, caller):
            return await self._make_move(loaded, again, move, caller, receipt)
        if commit.rooms is not None:
            await check_rooms_free(self._table_cache, loaded.id, commit.rooms[1] - commit.rooms[0])
        outcome = commit.outcome
        try:
            await self.store(loaded.id, commit)
        except asyncio.CancelledError:
            loaded.state = None  # The commit may still land, so only the disk knows the state.
            raise

        started = any(kind == Waiting.kind and world.state.text((kind, id_)) is None for kind, id_ in outcome.changes)
        commit_to_state(world, outcome)
        loaded.state = world.state
        loaded.receipts.append(receipt)
        loaded.serials.append(commit.serial)
        # A ping that a secret move had silenced would tell the table of that move.
        if world.has_told_table:
            told = filter(is_public, commit.pages)
            loaded.acted_at.setdefault(caller.user, {}).update(dict.fromkeys(told, caller.now))
        self.alarms.expect(*commit.alarms.values())
        if commit.table is not None:
            self._table_cache.forget_channels(before, commit.table)
            self._courier.retry_now(loaded.id)
        if commit.rooms is not None:
            self._table_cache.forget_channels(rooms=commit.rooms[0] | commit.rooms[1])
        if started:
            self._courier.gm_channels.forget_players(world.table, but=caller.user)
        return answer

    async def _world_for_retry(self, world: World, outcome: Outcome, caller: Caller) -> World | None:
        """A fresh world in which to make the move again, if it was wrong about who can read a room.

        No event says who leaves a thread, or what changed while the bot was down. So each is checked when a move
        has depended on it, and can cause one retry.
        """
        rooms = () if world.changed_rooms else await changed_rooms(self._courier, world, outcome.conflicts)
        presumed = () if rooms or world.shut_out else sorted(world.presumed_in)
        shut_out = {each for each in presumed if await is_shut_out(self._courier, world.table.guild, *each)}
        if not rooms and not shut_out:
            return None
        again = self._world(world.state, caller)
        again.changed_rooms, again.shut_out = rooms or world.changed_rooms, shut_out
        return again

    async def store(self, table: int, commit: Commit) -> None:
        """Make a move durable, and queue its messages. The caller holds the table's lock."""
        outbox = self._courier.outbox
        queued_messages = [
            queued
            for to, sent in commit.pages.items()
            # The GM's commands work whatever is waiting. Past twice the limit, only the recap has their messages.
            if outbox.backlog(table, to) < 2 * limits.BACKLOG
            for queued in outbox.address(table, to, sent, from_move(commit.serial))
        ]
        await self._table_cache.database.writer.commit(writes_for(table, commit, queued_messages))
        outbox.accept(queued_messages)


def _confirmation(table: int, move: Move, agreed: str, world: World) -> Response | None:
    """The move's caution, unless already agreed to. It is a new message, so that a double tap cannot confirm it."""
    move.check(world)
    caution = move.caution(world)
    if caution is None or not fits(move) or mark_of(caution.cost) == agreed:
        return None
    text = lines(CHANGED if agreed else None, caution.cost)
    button = Button(caution.label, move, Style.DANGER, sure=True, cost=caution.cost)
    return Response(Origin(table, stamp_for(world)), [Message(text, [[button]])])


def _screen_response(table: int, world: World, request: Request) -> Response:
    request.check(world)
    shown = screen(request, world)
    if isinstance(shown, Form):
        shown = without_empty_menus(shown)
    return Response(Origin(table, stamp_for(world)), [shown] if isinstance(shown, Message) else shown, request)


def _draft_move(loaded: LoadedTable, world: World, move: Move, caller: Caller, receipt: str) -> tuple[Commit, Response]:
    """Apply the move and word its posts and answer. Nothing is stored yet, so a fault in the wording loses nothing."""
    before, rooms = world.find(Table), rooms_in_use(world)
    # Release 0.1.0 did not store the parent of a table's thread.
    if before and caller.place and caller.place.id == before.channel and parent_of(caller.place) != before.parent:
        world.put(before.but(parent=parent_of(caller.place)))
    outcome = perform(world, move)
    table, origin = world.table, Origin(loaded.id, world.serial)
    places = {table.gm_channel: TO_GMS, table.channel: TO_TABLE}
    places |= {world.here.channel: to_room(world.here.channel)} if world.here else {}
    here = to_player(caller.user) if caller.in_dm else places.get(caller.channel)
    routing = Routing(world, move, outcome, here)
    sent = routing.posts(loaded.acted_at)
    commit = Commit(
        world.serial,
        receipt,
        caller.user,
        caller.now,
        outcome,
        routing.logged().dump(),
        {to: pages(message, origin) for to, message in sent.items()},
        due_times(world),
        None if table is before else table,
        None if rooms == (after := rooms_in_use(world)) else (rooms, after),
    )
    shown, needed = routing.answer(), routing.is_answer_needed()
    new_boards = [(to, board.conflict) for to, post in sent.items() if not post.is_update for board in post.boards]
    answer = Response(origin, shown, move, world, [(loaded.id, to) for to in sent], needed, new_boards)
    answer.arrivals = new_arrivals(world, outcome)
    return commit, answer
