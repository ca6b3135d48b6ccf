"""Conflicts: finding, starting and finishing them."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from pydantic import BaseModel, Field

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.names import clipped_apart
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.rooms import conflicts_here, is_shelved
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class Participant(BaseModel):
    """A character's place in one conflict. A system extends it with what that character has there."""

    character: int


class Conflict(Record):
    """One running debate, hand or scene. `create` makes one and `finish` ends it."""

    # The team that `finish` named. A finished conflict is deleted, so this is never stored.
    winning_team: str = Field("", exclude=True)

    @property
    def has_begun(self) -> bool:
        """False while it is in its lobby, where people join."""
        return True

    @abstractmethod
    def cast(self) -> Sequence[int]:
        """The characters who are part of it."""

    def targets(self) -> Sequence[int]:
        """The characters at whom an unresolved action is aimed. They need not be in the cast."""
        return ()

    @abstractmethod
    def topic(self) -> str:
        """What it is about, as the table knows it."""


C = TypeVar("C", bound=Conflict)
P = TypeVar("P", bound=Participant)


class WithParticipants(Conflict, Generic[P]):
    """A conflict that keeps its participants in a list, whose order is the cast's."""

    participants: list[P] = Field(default_factory=list)

    def cast(self) -> list[int]:
        return [participant.character for participant in self.participants]

    def find(self, character: int) -> P | None:
        return next((participant for participant in self.participants if participant.character == character), None)

    def participant(self, character: int) -> P:
        return next(participant for participant in self.participants if participant.character == character)


def kinds_of(system: str) -> frozenset[str]:
    """That system's kinds of conflict or, with none named, every kind."""
    return frozenset(kind for kind, referee in registry.referees.items() if system in ("", referee.system))


def conflict_of(world: World, waiting: Waiting) -> Conflict:
    conflict: Conflict = world.get(registry.referees[waiting.conflict_kind].conflict, waiting.id)
    return conflict


def host_of(world: World, id_: int) -> int:
    """The id of the conflict that this one plays inside, or 0."""
    ids = world.ids(Waiting)
    if id_ not in ids or len(ids) == 1:
        return 0
    conflict = conflict_of(world, world.get(Waiting, id_))
    host = registry.referees[conflict.kind].host(conflict)
    return host if host in ids else 0


def running(world: World) -> list[Conflict]:
    """Every conflict at the table, oldest first."""
    found = (world.find(registry.referees[w.conflict_kind].conflict, w.id) for w in world.all(Waiting))
    return [conflict for conflict in found if conflict is not None]


def short_topic(world: World, conflict: Conflict, most: int) -> str:
    """Its topic, clipped so that it still differs from those of the other conflicts."""
    return clipped_apart(conflict.topic(), (conflict_of(world, each).topic() for each in world.all(Waiting)), most)


def conflicts_with(world: World, character: int) -> list[Conflict]:
    return [conflict for conflict in running(world) if character in conflict.cast()]


def check_can_join(world: World, conflict: Conflict, character: Character) -> None:
    """Refuse if the character is already in the conflict, or if it is full."""
    if character.id in conflict.cast():
        raise Refusal(f"{character.name} is already in this one. Name each character once.")
    if len(conflict.cast()) >= limits.CAST:
        raise Refusal(f"A conflict holds at most {limits.CAST} characters. Split it in two.")


def create(world: World, conflict: C, room: Room | None = None) -> C:
    """Give a new conflict its id and set it running, by default in the room where the caller is."""
    if len(world.ids(Waiting)) >= limits.CONFLICTS:
        raise Refusal(f"A table runs at most {limits.CONFLICTS} conflicts at once. End one first.")
    if world.fault_here:
        raise Refusal(world.fault_here)
    conflict.id = world.new_id(room or world.room)
    if room := room or world.here:
        world.put(room.but(id=conflict.id))
    world.put(Waiting(id=conflict.id, conflict_kind=conflict.kind, epoch=world.serial))
    return world.put(conflict)


def finish(world: World, conflict: Conflict, winners: Iterable[int] = (), team: str = "") -> None:
    """End a conflict. Nobody wins one that is tied or called off.

    Where people change sides, or a side can win with nobody on it, name its `team` as `Referee.teams` would.
    """
    world.winners[conflict.id], conflict.winning_team = tuple(winners), team
    world.delete(conflict)


def is_in_play(world: World, conflict: Conflict) -> bool:
    return conflict.has_begun and not is_shelved(world, conflict.id)


def _private_room_of(world: World, character: int) -> Room | None:
    """The room of the character's latest conflict, if every conflict that they are playing is in a private room."""
    # Reading a conflict through `world` would trigger its automatic moves.
    before = world.as_stored()
    theirs = (each for each in before.all(Waiting) if character in each.cast and not is_shelved(world, each.id))
    rooms = [world.find(Room, each.id) for each in theirs if conflict_of(before, each).has_begun]
    rooms = [room for room in rooms if not (room and room.hidden)]
    latest = rooms[-1] if rooms and all(room and room.private for room in rooms) else None
    return latest and latest.but(id=0)


def go_to_private_room(world: World, characters: Iterable[int]) -> None:
    """Treat a move typed in the GM channel or a DM as made in the private room where all these characters play."""
    rooms = [] if world.is_in_a_room else [_private_room_of(world, id_) for id_ in characters]
    if rooms and rooms[0] and all(room == rooms[0] for room in rooms):
        world.here = rooms[0]


def prefer_here(world: World, running: list[C]) -> list[C]:
    """The conflicts in the caller's room, or all if it has none. The table's channel is a room. The GM's is not."""
    here = conflicts_here(world) if world.is_in_a_room else []
    return [conflict for conflict in running if conflict.id in here] or running
