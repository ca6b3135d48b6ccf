"""A roll made from a sheet outside a conflict's turns, kept while its reroll is on offer."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.engine.records import Record
from bot.rules.l5r.dice import Roll
from bot.rules.l5r.modifiers import Attempt, Modifier
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.techniques import Reroll


class Sight(StrEnum):
    """Who is shown a roll."""

    EVERYONE = "everyone"
    GM = "gm"
    BOTH = "both"
    ME = "me"
    # Whoever reads the thread that it was typed in, and the GM.
    THREAD = "thread"

    @property
    def is_open(self) -> bool:
        return self in (Sight.EVERYONE, Sight.THREAD)


@dataclass(frozen=True, slots=True)
class Undertaking:
    """A roll from a sheet, with all that is needed to make it again. `opposed` is the other side of a contest."""

    actor: int
    attempt: Attempt
    extra: tuple[Modifier, ...] = ()
    target: int = 0
    tn: int | None = None
    opposed: Plan | None = None
    sight: Sight = Sight.EVERYONE
    # What was typed on top of the defender's sheet.
    opposed_extra: tuple[Modifier, ...] = ()
    is_rerolled: bool = False
    is_defence_rerolled: bool = False

    @property
    def defence(self) -> Plan | None:
        """The other side of a contest, if it comes from the target's sheet and not from typed dice."""
        return self.opposed if self.opposed and self.opposed.label else None

    def again(self, reroll: Reroll) -> "Undertaking":
        return replace(self, attempt=reroll.attempt, extra=(*self.extra, *reroll.extra), is_rerolled=True)


class Failure(Record, kind="l5r.failure"):
    """A character's last roll, while they are being asked whether to reroll it."""

    serial: int
    undertaking: Undertaking
    # The dice that beat it in a contest, which stand.
    resisted: Roll | None = None
