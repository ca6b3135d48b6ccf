"""Shelving a conflict in which nobody plays. Some have no natural end, so their deadlines would run for ever."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from bot.engine.conflicts import conflict_of
from bot.engine.events import GMS, TABLE, Event
from bot.engine.linking import shelve
from bot.engine.records import PermanentRecord
from bot.engine.waiting import Waiting
from bot.engine.world import World

MOST_MISSED = 10


class MissedDeadlines(PermanentRecord, kind="missed"):
    """How often each character's time has run out or started again since anyone played in the conflict with this id."""

    times: dict[int, int] = Field(default_factory=dict)
    # The last move that was counted.
    serial: int = 0


class ShelvedAsDeserted(Event):
    topic: str


def shelve_if_deserted(world: World, waiting: Waiting, late: Iterable[int]) -> bool:
    """Count one more deadline that these characters have not answered. Returns whether that was one too many."""
    missed = world.ensure(MissedDeadlines, waiting.id)
    has_been_played = max(waiting.latest, waiting.epoch) > missed.serial
    times = Counter({} if has_been_played else missed.times) + Counter(late)
    world.put(missed.but(times=dict(times), serial=world.serial))
    if max(times.values()) <= MOST_MISSED:
        return False
    conflict = conflict_of(world, waiting)
    shelve(world, conflict)
    with world.within(conflict.id):
        world.emit(ShelvedAsDeserted(conflict.topic()), TABLE)
    world.emit(ShelvedAsDeserted(conflict.topic()), GMS)
    return True
