"""What a move tells, and to whom."""

from dataclasses import dataclass, field
from typing import dataclass_transform

from bot.engine.table import Room


@dataclass(frozen=True, slots=True)
class Audience:
    """Who may see an event. Join audiences with `|`."""

    table: bool = False
    gms: bool = False
    users: frozenset[int] = frozenset()
    # The conflict in whose room the table is told. With 0, the move decides the room.
    conflict: int = field(default=0, compare=False)
    # The room itself, for news of no conflict. Its channel is 0 for the table's own.
    room: Room | None = field(default=None, compare=False)

    def __or__(self, other: "Audience") -> "Audience":
        return Audience(self.table or other.table, self.gms or other.gms, self.users | other.users)


TABLE = Audience(table=True)
GMS = Audience(gms=True)
# Part of the answer to whoever made the move: it is neither delivered nor logged.
CALLER = Audience()


def player(user: int) -> Audience:
    return Audience(users=frozenset((user,)))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Event:
    """Every subclass is a frozen dataclass. It holds only what its whole audience may know."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Notice(Event):
    """An event that may be told in private but holds no secret, so undo does not warn that it was seen."""
