"""What an entry in the table of techniques can say. `techniques.py` is the table."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.engine.refusal import Refusal
from bot.rules.l5r.bonus_rules import BonusRule
from bot.rules.l5r.modifiers import Attempt, NamedSheet
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Effect, Mark, Per
from bot.rules.l5r.traits import Trait


class Aim(Enum):
    """Whom a technique is used on in a debate."""

    RIVAL = auto()
    FRIEND = auto()
    NOBODY = auto()


@dataclass(frozen=True)
class Uses:
    """How often a technique can be used in a scene, a day or a night. `count` is given the School Rank."""

    per: Per
    count: Callable[[int], int] = lambda _: 1

    @property
    def period(self) -> str:
        return {Per.DAY: "today", Per.NIGHT: "tonight"}.get(self.per, f"this {self.per}")


@dataclass(frozen=True)
class LeavesMark:
    """The mark that a success leaves on the target or, `on_user`, on the user. `amount` reads the user's sheet.

    Its bearer has its `bonus`. A mark that `rerolls` is spent to reroll their next failure, with `amount` more dice.
    """

    mark: Mark
    lasts: Per
    amount: Callable[[L5RSheet], int] = lambda _: 0
    on_user: bool = False
    bonus: BonusRule | None = None
    rerolls: bool = False


@dataclass(frozen=True)
class Rerolls:
    """A failure with one of these skills is rolled again: as it was, or with the skill and Trait of `instead`."""

    skills: tuple[str, ...]
    instead: Attempt | None = None


@dataclass(frozen=True)
class MovesSupport:
    """What a success does in a debate. Unless it is `flat`, it moves 1 + half its target's Status rank.

    `needs_assent`: only if the GM says that the target went along, and then as damage or as gain.
    `sequels`: the damage that the GM may add afterwards.
    """

    flat: int = 0
    needs_assent: bool = False
    sequels: tuple[tuple[str, int], ...] = ()

    def amount(self, target: L5RSheet) -> int:
        return self.flat or 1 + target.rank("status") // 2


@dataclass(frozen=True)
class Lesson:
    """What a path teaches, or a school at `rank`. `key` is stored in games, so it never changes."""

    key: str
    taught_by: School | Path | None
    rank: int = 0
    # Tells a player what using it does.
    summary: str = ""
    # None means no limit. A bonus takes a use only if it has a `switch`, with which the player asks for it.
    uses: Uses | None = None

    @property
    def name(self) -> str:
        return f"{self.taught_by} {self.rank}" if self.rank else str(self.taught_by or "Assessment")

    def school_rank(self, sheet: L5RSheet) -> int:
        return sheet.schools.get(self.taught_by or "", 0)

    def known_by(self, sheet: L5RSheet) -> bool:
        if isinstance(self.taught_by, School):
            return sheet.rank_in(self.taught_by) >= self.rank
        return self.taught_by is None or sheet.follows(self.taught_by)

    def spent(self, sheet: L5RSheet) -> bool:
        uses = self.uses
        return uses is not None and sheet.used(self.key, uses.per) >= uses.count(self.school_rank(sheet))

    def is_ready(self, sheet: L5RSheet) -> bool:
        return self.known_by(sheet) and not self.spent(sheet)

    def check(self, user: NamedSheet) -> None:
        if not self.known_by(user.sheet):
            raise Refusal(f"{user.name} does not have {self.name}. /character set adds a school or a path.")
        if self.uses and self.spent(user.sheet):
            raise Refusal(
                f"{user.name} has no use of {self.name} left {self.uses.period}. /gm {self.uses.per} brings them back."
            )

    def pay(self, user: NamedSheet) -> None:
        if self.uses:
            user.sheet.use(self.key, self.uses.per)

    def refund(self, user: NamedSheet) -> None:
        if self.uses:
            user.sheet.use(self.key, self.uses.per, -1)


@dataclass(frozen=True)
class Technique(Lesson):
    # What it adds to its owner's rolls, and to rolls made against them.
    bonuses: tuple[BonusRule, ...] = ()
    defences: tuple[BonusRule, ...] = ()
    rerolls: Rerolls | None = None

    # For a debate's TN that is worked out from the owner's sheet. For a Void Point, they pick one of the `guards` as
    # its Trait for the round. After a success against them, `rebuts` becomes its Trait, and the attacker rolls again.
    guards: tuple[Trait, ...] = ()
    rebuts: Trait | None = None

    # A roll of its own, against `resisted` or against `tn` plus so much for each of the target's Insight Ranks.
    roll: Attempt | None = None
    resisted: Attempt | None = None
    tn: int = 0
    tn_per_insight: int = 0
    aim: Aim = Aim.RIVAL

    # What a success does. `outcome` tells the table, with {user} and {target} filled in.
    leaves: LeavesMark | None = None
    changes: Callable[[L5RSheet, L5RSheet], object] | None = None
    cancels_breach: bool = False
    support: MovesSupport | None = None
    outcome: str = "It works on {target}. The GM says what follows."

    def attempt(self) -> Attempt:
        """The user's roll, to which they may add Raises, a Void Point and switches."""
        return replace(self.roll or Attempt(), technique=self.key, contested=self.resisted is not None)

    def defence(self) -> Attempt:
        return replace(self.resisted or Attempt(), contested=True, resisting=True)

    def best_guard(self, sheet: L5RSheet) -> Trait:
        return max(self.guards, key=sheet.trait)

    def tn_against(self, target: NamedSheet) -> int:
        return self.tn + self.tn_per_insight * target.sheet.insight

    def succeed(self, user: NamedSheet, target: NamedSheet, *, unseen: bool = False) -> None:
        """Leave on the sheets what a success leaves. Support and Strife are for Debate and Strife to add.

        With `unseen`, the target's sheet does not say who it was.
        """
        if leaves := self.leaves:
            bearer, other = (user, target) if leaves.on_user else (target, user)
            effect = Effect(mark=leaves.mark, person=other.name, lasts=leaves.lasts, amount=leaves.amount(user.sheet))
            if unseen and bearer is target:
                effect.person, effect.unseen = "someone", user.sheet.id
            bearer.sheet.take(effect)
        if self.changes:
            self.changes(user.sheet, target.sheet)
