"""Linked conflicts play in one room, and are shelved together."""

from collections.abc import Iterable
from typing import Self

from bot.engine.conflicts import Conflict, conflict_of, host_of
from bot.engine.moves import Ruling
from bot.engine.referees import referee_of
from bot.engine.rooms import Shelved
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World


class LinkedRuling(Ruling[Conflict]):
    """A ruling that reaches a host and its guest alike, so that the GM need not say which of them is meant."""

    def _choose_reading(self, world: World, readings: list[Self]) -> Self:
        ids = {reading.conflict for reading in readings}
        return super()._choose_reading(world, [each for each in readings if host_of(world, each.conflict) not in ids])


def with_linked(world: World, conflict: Conflict) -> list[Conflict]:
    """The conflict, followed by its linked conflicts that are still running."""
    linked = (world.find(Waiting, id_) for id_ in referee_of(conflict).linked(conflict) if id_ not in world.winners)
    return [conflict, *(conflict_of(world, waiting) for waiting in linked if waiting)]


def shelve(world: World, conflict: Conflict) -> None:
    for each in with_linked(world, conflict):
        world.put(Shelved(id=each.id, at=world.now))


def reunite_linked(world: World, restored: Iterable[Conflict]) -> None:
    """Put conflicts whose link an undo has restored in one room, and shelve them all if any is shelved.

    Undo reverts neither rooms nor shelving. The room is that of a conflict that never ended, private if possible.
    """

    def rank(id_: int) -> tuple[bool, bool]:
        room = world.find(Room, id_)
        return world.state.text((Waiting.kind, id_)) is not None, room is not None and room.private

    for conflict in restored:
        ids = [conflict.id, *(id_ for id_ in referee_of(conflict).linked(conflict) if world.find(Waiting, id_))]
        if len(ids) == 1:
            continue
        room = world.find(Room, max(ids, key=rank))
        shelved = next(filter(None, (world.find(Shelved, id_) for id_ in ids)), None)
        for id_ in ids:
            if room:
                world.put(room.but(id=id_))
            else:
                world.discard(Room, id_)
            if shelved:
                world.put(shelved.but(id=id_))
