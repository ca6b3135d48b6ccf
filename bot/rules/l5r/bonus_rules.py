"""Rules that give a roll a bonus on certain conditions, and the bonuses that come from no technique."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.l5r.modifiers import Attempt, Modifier, NamedSheet, Switch
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage
from bot.rules.l5r.traits import SPOKEN, is_one_of


class BonusContext(NamedTuple):
    """A roll, seen from the bonus's owner. `other` is the target, or the roller if the owner is defending."""

    sheet: L5RSheet
    attempt: Attempt
    other: NamedSheet | None
    school_rank: int = 0


Amount = int | Callable[[BonusContext], int]


@dataclass(frozen=True)
class BonusRule:
    """A bonus that applies when all its conditions hold. With no `name`, it is shown under its technique's.

    A `secret` bonus depends on what is hidden on the other character's sheet.
    """

    skills: tuple[str, ...] = ()
    emphasis: str = ""
    name: str = ""
    techniques: tuple[str, ...] = ()
    switch: Switch | None = None
    when: Callable[[BonusContext], object] | None = None
    secret: bool = False

    rolled: Amount = 0
    kept: Amount = 0
    flat: Amount = 0
    free_raises: Amount = 0
    raises: Amount = 0
    tn: Amount = 0
    no_explosions: bool = False
    no_void: bool = False

    def fits(self, case: BonusContext) -> bool:
        """Whether every condition holds, apart from the switch."""
        attempt = case.attempt
        return (
            (not self.skills or is_one_of(attempt.skill, self.skills))
            and self.emphasis in ("", attempt.emphasis)
            and (not self.techniques or attempt.technique in self.techniques)
            and bool(self.when is None or self.when(case))
        )

    def modifier(self, case: BonusContext, source: str) -> Modifier | None:
        if self.switch not in (None, *case.attempt.switches) or not self.fits(case):
            return None
        amounts = (self.rolled, self.kept, self.flat, self.free_raises, self.raises, self.tn)
        rolled, kept, flat, free, raises, tn = numbers = [a(case) if callable(a) else a for a in amounts]
        if not any(numbers) and not self.no_explosions:
            return None
        return Modifier(source, rolled, kept, flat, free, raises, tn, 0, self.no_explosions, self.no_void, self.secret)


def _contested_mastery(case: BonusContext) -> bool:
    return case.attempt.contested and case.sheet.skill(case.attempt.skill) >= 5


GENERAL_BONUSES = (
    BonusRule(("Courtier", "Etiquette"), name="Rank 5 mastery", when=_contested_mastery, rolled=1),
    BonusRule(
        ("Sincerity", "Investigation", "Intimidation", "Temptation"),
        name="Rank 5 mastery",
        when=_contested_mastery,
        flat=5,
    ),
    BonusRule(name="Rank 10 mastery", when=lambda case: case.sheet.skill(case.attempt.skill) == 10, free_raises=1),
    BonusRule(SPOKEN, name="Voice", when=lambda case: case.sheet.has(Advantage.VOICE), rolled=1, kept=1),
)
