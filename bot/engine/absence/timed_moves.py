"""What a reminder and a deadline have in common: a move that the bot makes in one conflict when a time has come."""

from collections.abc import Callable
from typing import ClassVar, Self

from bot.engine.absence.clocks import open_decisions
from bot.engine.moves import Move
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World


class TimedMove(Move):
    """The bot's own move, for everyone in one conflict whose time has come."""

    internal_only = True
    # Returns when the move is due for an actor's open decision, or None if never.
    due: ClassVar[Callable[[World, Waiting, int], float | None]]
    too_soon: ClassVar[str]

    conflict: int = 0
    # The bot cannot post in the conflict's room, so the players may have seen nothing. Their time starts again.
    room_is_lost: bool = False

    @classmethod
    def times(cls, world: World) -> list[tuple[float, int, int]]:
        """Each due time at the table with its conflict and its actor, earliest first."""
        found = ((cls.due(world, waiting, actor), waiting.id, actor) for waiting, actor in open_decisions(world))
        return sorted((due, conflict, actor) for due, conflict, actor in found if due is not None)

    def actors(self, world: World) -> list[int]:
        return [actor for due, conflict, actor in self.times(world) if conflict == self.conflict and due <= world.now]

    def own_conflict(self) -> int:
        return self.conflict

    def resolved(self, world: World) -> Self:
        if not self.actors(world):
            raise Refusal(self.too_soon)
        return self
