"""Whom each running conflict is waiting for, and since when. Controls are judged stale against this."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.records import PermanentRecord

# Stands for the GM wherever a character's id is expected in a prompt.
GM = -1
# The decision of a turn that version 1 stored. The next move works it out from the conflict as it stood.
NOT_YET_KEYED = "?"
# When a wait began, and when it was called off.
Pause = tuple[float, float]
MOST_PAUSES = 20


class Turn(BaseModel):
    """A character's latest decision. `since` is the serial of the move that opened, renewed or closed it.

    Its time runs from `opened_at`, which no move of their own changes, so a free move wins no time.
    The table can observe the effects of `since` and `opened_at`, so a move that it is not told of changes neither.
    """

    model_config = ConfigDict(frozen=True)

    since: int
    # None once the character is no longer awaited.
    decision: str | None = None
    opened_at: float = 0
    # What `since` was at `opened_at`, if it has been renewed.
    first_since: int = 0
    secret: bool = False
    on_hold: bool = False
    held_at: float = 0
    # The waits that they called off in public, which put off their deadline and reminder.
    pauses: tuple[Pause, ...] = ()
    # The same for those called off in secret, which put off their deadline but not the one shown.
    secret_pauses: tuple[Pause, ...] = ()
    # It has had to wait for an answer that the table does not know of, so a missed deadline only reopens it.
    is_excused: bool = False
    # The player has been told that a GM is standing in for this decision.
    stood_in: bool = False
    reminded_at: float = 0
    # The serial of their last move after `since`, which the table was not told of.
    secret_move: int = 0

    @property
    def is_held_in_secret(self) -> bool:
        return self.on_hold and self.is_excused

    @property
    def opened_in(self) -> int:
        """The serial of the move from which its time runs."""
        return self.first_since or self.since

    def renewed(self, serial: int) -> "Turn":
        """The same decision, with its controls expired."""
        return self.model_copy(update={"since": serial, "first_since": self.opened_in, "secret_move": 0})

    def restarted(self, serial: int, now: float) -> "Turn":
        """The same decision, with its whole time again."""
        afresh = {"opened_at": now, "first_since": 0, "is_excused": False, "pauses": (), "secret_pauses": ()}
        return self.renewed(serial).model_copy(update=afresh)

    def held(self, now: float, *, in_secret: bool) -> "Turn":
        since = self.held_at if self.on_hold else now
        return self.model_copy(update={"on_hold": True, "held_at": since, "is_excused": self.is_excused or in_secret})

    def resumed(self, now: float, *, in_public: bool) -> "Turn":
        """After a wait that they called off: it has the time that it had left."""
        field, earlier = ("pauses", self.pauses) if in_public else ("secret_pauses", self.secret_pauses)
        pauses = (*earlier, (self.held_at or now, now))[-MOST_PAUSES:]
        return self.model_copy(update={"on_hold": False, "is_excused": False, field: pauses})


class Waiting(PermanentRecord, kind="waiting"):
    """Kept by the engine beside each running conflict, under the same id. Undo never winds it back."""

    version = 2

    conflict_kind: str
    cast: tuple[int, ...] = ()
    turns: dict[int, Turn] = Field(default_factory=dict)
    # The serials of the last move that changed the conflict, and of its start or its last undo.
    latest: int = 0
    epoch: int = 0
    # For each actor who knew of a secret move that was undone or redone, the serials between which panels are stale.
    secret_undos: dict[int, tuple[int, int]] = Field(default_factory=dict)
    # The serial at which it was last moved out of a private room.
    left_private: int = 0

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 told decisions apart by their wording."""
        for turn in data["turns"].values():
            turn["decision"] = turn["decision"] and NOT_YET_KEYED
        return data

    def awaits(self, actor: int) -> bool:
        return actor in self.turns and self.turns[actor].decision is not None

    def since(self, actor: int) -> int:
        return self.turns[actor].since if actor in self.turns else self.epoch
