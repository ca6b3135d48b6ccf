"""When each decision is due a reminder, and when its time is up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from bot.engine.absence.away import Away
from bot.engine.characters import owner_of
from bot.engine.conflicts import Conflict
from bot.engine.records import PermanentRecord
from bot.engine.referees import referee_of
from bot.engine.rooms import is_shelved
from bot.engine.table import Settings
from bot.engine.times import DAY, HOUR
from bot.engine.waiting import Pause, Turn, Waiting
from bot.engine.world import World

MOST_HOURS = 336
# The share of a deadline's time that passes before its reminder.
REMINDER_SHARE = 0.75


class Pace(Settings, kind="pace"):
    reminders: bool = Field(
        default=False, title="Reminders", description="Whoever is awaited for too long is reminded, once."
    )
    reminder_hours: int = Field(
        default=24,
        ge=1,
        le=MOST_HOURS,
        title="Hours before a reminder",
        description="It counts only with reminders on.",
    )
    deadline_hours: Annotated[int, BeforeValidator(lambda typed: 0 if typed == "off" else typed)] = Field(
        default=0,
        ge=0,
        le=MOST_HOURS,
        title="The deadline in hours",
        description="For each player's decision. Then their standing order or the harmless move is made. 0 is off.",
    )


class Clock(PermanentRecord, kind="clock"):
    """The deadline of the conflict with this id or, with id 0, the table's. Time before `set_at` does not count."""

    set_at: float = 0
    # For each decision. 0 is no deadline, and None is the table's.
    seconds: float | None = None
    # For the decisions that were open at `set_at`, in place of `seconds`.
    until: float | None = None
    serial: int = 0
    # When a reminder last could not be posted in the conflict's room.
    unheard_at: float = 0


class RemindedUpTo(PermanentRecord, kind="reminded"):
    """Release 0.1.0 kept this one time: the decisions that opened up to it have had their reminder."""

    opened_at: float = 0


@dataclass(frozen=True, slots=True)
class _Allowance:
    """A player's time for a decision. Downtime is added to it, except in the first `fixed` seconds."""

    start: float
    seconds: float
    fixed: float = 0

    @classmethod
    def until(cls, date: float, set_at: float) -> "_Allowance":
        """The time up to a date that the GM named. Only downtime in its last day postpones it."""
        return cls(set_at, date - set_at, fixed=max(0, date - set_at - DAY))

    def time_when_spent(self, world: World, share: float = 1) -> float:
        fixed = min(self.fixed, self.seconds * share)
        rest = self.seconds * share - fixed
        return world.time_after(self.start + fixed, rest) if rest else self.start + fixed


def update_clocks(world: World) -> None:
    """Record when the deadline setting changes, so that nobody starts out late. Give a new guest its host's clock."""
    seconds = world.ensure(Pace).deadline_hours * HOUR
    if seconds != (world.ensure(Clock).seconds or 0):
        world.put(Clock(set_at=world.now, seconds=seconds))
    for conflict in [record for record in world.touched.values() if isinstance(record, Conflict)]:
        host = referee_of(conflict).host(conflict)
        if host and (host_clock := world.find(Clock, host)) and not world.find(Clock, conflict.id):
            world.put(Clock(id=conflict.id, set_at=world.now, seconds=host_clock.seconds))


def upcoming_date(world: World, conflict: int, *, with_pauses: bool) -> float | None:
    """The date that the GM set, adjusted for downtime, if it is still to come and applies to an open decision.

    `with_pauses` puts it off as the board does, and gives the earliest.
    """
    clock, waiting = world.ensure(Clock, conflict), world.find(Waiting, conflict)
    if clock.until is None or waiting is None:
        return None
    due = _Allowance.until(clock.until, clock.set_at).time_when_spent(world)
    dated = (turn for actor, turn in waiting.turns.items() if waiting.awaits(actor) and turn.opened_in <= clock.serial)
    dates = (due + _paused_since(clock.set_at, turn.pauses if with_pauses else ()) for turn in dated)
    return min((date for date in dates if date > world.now), default=None)


def keep_date_in_force(world: World, conflict: int) -> None:
    """Keep the GM's date in force for a conflict's decisions. Call before reopening them, or they would lose it."""
    if upcoming_date(world, conflict, with_pauses=False):  # A reopened decision has none.
        world.put(world.get(Clock, conflict).but(serial=world.serial))


def restart_deadline(world: World, clock: Clock) -> None:
    """Restart the players' time, when the bot cannot post in their room.

    A named date moves only enough to leave them a day, or their whole time if less.
    """
    if clock.until is not None:
        allowance = _Allowance.until(clock.until, clock.set_at)
        clock = clock.but(until=max(allowance.time_when_spent(world), world.now + min(allowance.seconds, DAY)))
    world.put(clock.but(set_at=world.now))


def open_decisions(world: World) -> Iterator[tuple[Waiting, int]]:
    for waiting in world.all(Waiting):
        if not is_shelved(world, waiting.id):
            yield from ((waiting, actor) for actor in waiting.turns if waiting.awaits(actor))


def _counted_from(world: World, actor: int, turn: Turn) -> float:
    """When a decision's time starts: as it opens or, if that is later, as its player's absence ends."""
    owner = owner_of(world, actor)
    away = world.find(Away, owner) if owner else None
    return max(turn.opened_at, away.until if away else 0)


def _is_stopped(turn: Turn) -> bool:
    return turn.decision is None or (turn.on_hold and not turn.is_excused)


def _allowance(world: World, conflict: int, actor: int, turn: Turn) -> _Allowance | None:
    """The time allowed for a decision, if it has a deadline. The GM's and NPCs' decisions have none."""
    own, table = world.find(Clock, conflict), world.find(Clock)
    if (own is None and table is None) or owner_of(world, actor) is None or _is_stopped(turn):
        return None
    if own and own.until is not None and turn.opened_in <= own.serial:
        return _Allowance.until(own.until, own.set_at)
    clock = own if own and own.seconds is not None else table
    if clock is None or not clock.seconds:
        return None
    return _Allowance(max(_counted_from(world, actor, turn), clock.set_at, own.set_at if own else 0), clock.seconds)


def _paused_since(start: float, pauses: Iterable[Pause]) -> float:
    """The seconds of these pauses after `start`. Any before it took nothing from a time that runs from then."""
    return sum(max(0, end - max(start, began)) for began, end in pauses)


def _time_up(world: World, waiting: Waiting, actor: int, pauses: Iterable[Pause]) -> float | None:
    allowance = None if is_shelved(world, waiting.id) else _allowance(world, waiting.id, actor, waiting.turns[actor])
    return allowance.time_when_spent(world) + _paused_since(allowance.start, pauses) if allowance else None


def deadline(world: World, waiting: Waiting, actor: int) -> float | None:
    turn = waiting.turns.get(actor)
    return _time_up(world, waiting, actor, turn.pauses + turn.secret_pauses) if turn and not turn.on_hold else None


def shown_deadline(world: World, waiting: Waiting, actor: int) -> float | None:
    """The deadline that the table is shown. While the decision is held in secret, nothing happens when it passes."""
    turn = waiting.turns.get(actor)
    return _time_up(world, waiting, actor, turn.pauses) if turn else None


def reminder_due(world: World, waiting: Waiting, actor: int) -> float | None:
    """When the reminder is due, or None once it has been sent. A deadline that is set afterwards brings another."""
    if _is_stopped(turn := waiting.turns[actor]):
        return None
    pace, times = world.ensure(Pace), []
    if pace.reminders and turn.reminded_at <= turn.opened_at and turn.opened_at > world.ensure(RemindedUpTo).opened_at:
        start = _counted_from(world, actor, turn)
        times.append(world.time_after(start, pace.reminder_hours * HOUR) + _paused_since(start, turn.pauses))
    if (allowance := _allowance(world, waiting.id, actor, turn)) and turn.reminded_at <= allowance.start:
        times.append(allowance.time_when_spent(world, REMINDER_SHARE) + _paused_since(allowance.start, turn.pauses))
    return min(times, default=None)
