"""Whom each running conflict is waiting for, and since when. Controls are judged stale against this."""

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.records import Fixture

# Stands for the GM wherever a character's id is expected in a prompt.
GM = -1


class Turn(BaseModel):
    """A character's latest decision. `since` is the serial of the move that opened, renewed or closed it."""

    model_config = ConfigDict(frozen=True)

    since: int
    # None once the character is no longer awaited.
    decision: str | None = None
    opened_at: float = 0
    secret: bool = False
    # The player has been told that a GM is standing in for this decision.
    stood_in: bool = False


class Waiting(Fixture, kind="waiting"):
    """Kept by the engine beside each running conflict, under the same id. Undo never winds it back."""

    conflict_kind: str
    cast: tuple[int, ...] = ()
    turns: dict[int, Turn] = Field(default_factory=dict)
    # The serials of the last move that changed the conflict, and of its start or its last undo.
    latest: int = 0
    epoch: int = 0

    def awaits(self, actor: int) -> bool:
        return actor in self.turns and self.turns[actor].decision is not None

    def since(self, actor: int) -> int:
        return self.turns[actor].since if actor in self.turns else self.epoch
