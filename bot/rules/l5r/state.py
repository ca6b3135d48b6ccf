"""A roll made from a sheet outside a conflict's turns, kept while its reroll is on offer."""

from enum import StrEnum
from typing import Any

from bot.engine.records import Record
from bot.engine.table import Room
from bot.rules.l5r import released
from bot.rules.l5r.contest import Contest


class Sight(StrEnum):
    """Who is shown a roll."""

    EVERYONE = "everyone"
    GM = "gm"
    BOTH = "both"
    ME = "me"
    # Whoever reads the room that it was typed in, and the GM.
    THREAD = "thread"

    @property
    def is_open(self) -> bool:
        return self in (Sight.EVERYONE, Sight.THREAD)


class SheetContest(Contest):
    sight: Sight = Sight.EVERYONE
    # Where it was made, so that a reroll taken by DM is told in the same place.
    room: Room | None = None


class Failure(Record, kind="l5r.failure"):
    """A character's last roll, while they are being asked whether to reroll it."""

    version = 2

    serial: int
    contest: SheetContest

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.upgrade_failure(data)
