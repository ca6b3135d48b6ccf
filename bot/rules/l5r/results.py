"""The results of rolls as events, and rolling typed dice that need no sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.chance import Chance
from bot.engine.d20 import D20, degrees
from bot.engine.events import Event
from bot.rules.l5r.contest import Contest, Roller, Throw
from bot.rules.l5r.dice import MOST_TIES, Roll
from bot.rules.l5r.notation import TypedRoll
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sums import Faces, Sum
from bot.rules.l5r.typed_plans import typed_plan


@dataclass(frozen=True, slots=True)
class PoolResult:
    """One side's roll-and-keep result. `roll` and `plan` are there only for readers who may see them."""

    name: str
    what: str
    total: int
    roll: Roll | None = None
    plan: Plan | None = None


class Rolled(Event):
    """A roll-and-keep result. `succeeded` is the first side's. The TN is not `exact` if it leaves out secrets."""

    sides: tuple[PoolResult, ...]
    succeeded: bool | None = None
    tn: int | None = None
    exact: bool = True
    raises: int = 0
    ties: int = 0
    label: str = ""


@dataclass(frozen=True, slots=True)
class SumResult:
    """One side's ordinary dice. `what` is a trait from a sheet. `dice` and `faces` are for those who may see them."""

    name: str
    total: int
    dice: Sum | None
    faces: Faces | None
    what: str = ""
    # Each bonus that is part of the total, by name.
    bonuses: tuple[tuple[str, int], ...] = ()


class Summed(Event):
    """The result of ordinary dice. `degrees` is set for a d20 check against a DC."""

    sides: tuple[SumResult, ...]
    dc: int | None
    degrees: int | None
    ties: int
    label: str


class Repeated(Event):
    results: tuple[Rolled | Summed, ...]


def total_told(throw: Throw, other: Throw) -> int:
    """The total to show. The other roll's secret modifiers come from this sheet, so they are hidden in this total."""
    return throw.total - other.plan.hidden_edge


def score_told(throw: Throw, other: Throw) -> int:
    """`total_told`, with the Raises and Free Raises that the roller knows of."""
    return total_told(throw, other) + throw.plan.known().edge


def plausible_total(total: int, rival: int) -> int:
    """Raise a shown total to at least 1, or to just under the rival's if that is lower.

    A rival's hidden Free Raises come off the total that is shown, and a total below 1 would give them away.
    """
    return max(total, min(1, rival - 1))


def result_of(contest: Contest, names: Sequence[str], label: str = "") -> Rolled:
    attack, defence = contest.attack, contest.defence
    totals = [score_told(attack, defence), score_told(defence, attack)] if defence else [attack.total]
    parts = zip(names, contest.throws, totals, strict=False)
    sides = tuple(PoolResult(name, throw.plan.label, total, throw.roll, throw.plan) for name, throw, total in parts)
    succeeded = None if contest.margin(attack) is None else contest.succeeded(attack)
    return Rolled(sides, succeeded, attack.tn, raises=attack.plan.attempt.raises, ties=contest.ties, label=label)


def roll_line(chance: Chance, line: TypedRoll, name: str, *, odd_die: bool = False) -> Rolled | Summed | Repeated:
    results = tuple(_roll_once(chance, line, name, odd_die=odd_die) for _ in range(line.repeats or 1))
    return Repeated(results) if len(results) > 1 else results[0]


def _roll_once(chance: Chance, line: TypedRoll, name: str, *, odd_die: bool) -> Rolled | Summed:
    if line.sides[0].dice:
        return roll_sums(chance, [side.sum() for side in line.sides], (name, ""), line.tn, line.label)
    contest = Contest(throws=[Throw(plan=typed_plan(side, odd_die=odd_die), base=line.tn) for side in line.sides])
    roller: Roller[Contest] = Roller(chance)
    roller.advance(contest)
    return result_of(contest, (name, ""), line.label)


def roll_sums(chance: Chance, sums: Sequence[Sum], names: Sequence[str], dc: int | None, label: str) -> Summed:
    """Roll one sum, or two as a contest in which a tie is rolled again."""
    ties = 0
    while True:
        faces = [each.roll(chance) for each in sums]
        totals = [sum(rolled.kept) + each.flat for each, rolled in zip(sums, faces, strict=True)]
        if len(set(totals)) == len(sums) or ties == MOST_TIES:
            break
        ties += 1
    found = degrees(totals[0], dc, natural=faces[0].kept[0] == D20) if dc is not None and sums[0].is_check else None
    return Summed(tuple(map(SumResult, names, totals, sums, faces)), dc, found, ties, label)
