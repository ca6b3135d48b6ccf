"""Setting one conflict's deadline, and what the bot does when a player's time is up."""

from bot.engine.absence.automatic import MOST_AUTO_MOVES
from bot.engine.absence.clocks import MOST_HOURS, Clock, deadline, restart_deadline, upcoming_date
from bot.engine.absence.deserted import shelve_if_deserted
from bot.engine.absence.orders import carry_out_order
from bot.engine.absence.timed_moves import TimedMove
from bot.engine.absence.unattended import try_move_for
from bot.engine.characters import Character, name_of
from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.events import CALLER, GMS, TABLE, Event, Notice
from bot.engine.linking import LinkedRuling
from bot.engine.moves import Ruling
from bot.engine.names import fold
from bot.engine.referees import Prompt, referee_of
from bot.engine.refusal import Refusal
from bot.engine.times import DAY, HOUR, read_moment, read_span
from bot.engine.waiting import Waiting
from bot.engine.world import World

FEWEST_SECONDS = 60
MOST_DAYS = 90


class DeadlineSet(Event):
    """`seconds` is for each decision, and is 0 for no deadline. `until` is for those that are open now."""

    seconds: float
    until: float | None


class TimeIsUp(Event):
    names: tuple[str, ...]


class MovedForYou(Notice):
    """`order` is the standing order that was carried out. With none, it was the harmless move."""

    topic: str
    name: str
    task: str
    order: str


class NoHarmlessMove(Notice):
    topic: str
    name: str
    reason: str


class DeadlineShown(Event):
    topic: str
    seconds: float
    until: float | None


def _time_limit(world: World, conflict: int) -> float:
    own = world.ensure(Clock, conflict).seconds
    return (world.ensure(Clock).seconds or 0) if own is None else own


class SetDeadline(LinkedRuling, verb="gm.deadline"):
    """`when` is a length of time, a date, “off”, or “table” for the table's setting."""

    undoable = False
    while_shelved = True
    undo_label = "a change of deadline"

    when: str = ""

    def _read_clock(self, world: World) -> Clock:
        typed, clock = fold(self.when), Clock(set_at=world.now, serial=world.serial)
        if typed in ("table", "default"):
            return clock
        seconds = read_span({"off": "0h", "none": "0h"}.get(typed, f"{typed}h" if typed.isdigit() else typed))
        if seconds is None:
            until = read_moment(self.when, world.now, MOST_DAYS)
            return clock.but(until=until, seconds=world.ensure(Clock, self.conflict).seconds)
        if seconds and not FEWEST_SECONDS <= seconds <= MOST_HOURS * HOUR:
            raise Refusal(
                f"A decision can be given from 1 minute to {MOST_HOURS * HOUR // DAY} days. Choose within that."
            )
        return clock.but(seconds=seconds)

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        if not self.when.strip():
            date = upcoming_date(world, conflict.id, with_pauses=True)
            world.emit(DeadlineShown(conflict.topic(), _time_limit(world, conflict.id), date), CALLER)
            return
        clock = self._read_clock(world)
        for id_ in (conflict.id, *referee_of(conflict).linked(conflict)):
            world.put(clock.but(id=id_))
        world.emit(DeadlineSet(_time_limit(world, conflict.id), clock.until))


class EnforceDeadline(TimedMove, Ruling[Conflict], verb="gm.overdue"):
    """Move for the players whose time is up. Their decisions close, renew or are shelved too, so it acts only once."""

    due = deadline
    too_soon = "Nobody's time is up."
    undo_label = "the moves made at a deadline"

    def apply(self, world: World) -> None:
        waiting, late = world.get(Waiting, self.conflict), self.actors(world)
        if shelve_if_deserted(world, waiting, late):
            return
        if self.room_is_lost:
            restart_deadline(world, world.ensure(Clock, waiting.id))
            return
        # An excused actor's turn is dropped, so it is reopened. That needs the conflict to have been read, as below.
        to_play = [actor for actor in late if not waiting.turns[actor].is_excused]
        turns = {actor: turn for actor, turn in waiting.turns.items() if actor not in late}
        turns |= {actor: waiting.turns[actor].restarted(world.serial, world.now) for actor in to_play}
        conflict_of(world, world.put(waiting.but(turns=turns)))
        first_event = len(world.events)
        moved = [actor for actor in to_play if self._move_for(world, waiting, world.get(Character, actor))]
        names = [name_of(world, actor) for actor in moved if not waiting.turns[actor].secret]
        if names:
            world.emit(TimeIsUp(tuple(names)), TABLE)
            world.events.insert(first_event, world.events.pop())

    def _move_for(self, world: World, waiting: Waiting, character: Character) -> bool:
        """Make moves until the decision is made, since keeping a free roll's dice or taking a stance leaves it open.

        False if no move could be made. Why not may be a secret, so only the GM hears of it.
        """
        told: dict[str, MovedForYou] = {}
        for _ in range(MOST_AUTO_MOVES):
            if (prompt := _late_prompt(world, waiting, character.id)) is None:
                break
            conflict = conflict_of(world, waiting)
            referee, topic = referee_of(conflict), conflict.topic()
            order = carry_out_order(world, conflict, character, report_faults=not told)
            if not order:
                harmless = referee.skip(world, conflict_of(world, waiting), character.id)
                if reason := try_move_for(world, character, harmless):
                    world.emit(NoHarmlessMove(topic, character.name, reason), GMS)
                    return False
            told[order] = MovedForYou(topic, character.name, prompt.task, order)
        for notice in told.values():
            world.emit(notice, character.keeper)
        return True


def _late_prompt(world: World, waiting: Waiting, actor: int) -> Prompt | None:
    """The decision that was open at the deadline, unless a move has since settled it."""
    if world.text((waiting.conflict_kind, waiting.id)) is None:
        return None
    conflict, late = conflict_of(world, waiting), (actor, waiting.turns[actor].decision)
    return next((p for p in referee_of(conflict).awaited(world, conflict) if (p.actor, p.decision) == late), None)
