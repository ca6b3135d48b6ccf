"""Rolling a plan to a result, and rolling a typed line that needs no sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.chance import Chance
from bot.engine.events import Event
from bot.rules.l5r import dice
from bot.rules.l5r.asking import typed_plan
from bot.rules.l5r.dice import MOST_TIES, Roll, Settled
from bot.rules.l5r.notation import Line
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sums import Sum


@dataclass(frozen=True, slots=True)
class Thrown:
    """One side's result. `roll` and `plan` are there only for those who may see them."""

    name: str
    what: str
    total: int
    roll: Roll | None = None
    plan: Plan | None = None


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """`succeeded` is the first side's. `exact` is false where the TN shown leaves out what the reader may not know."""

    sides: tuple[Thrown, ...]
    succeeded: bool | None = None
    tn: int | None = None
    exact: bool = True
    raises: int = 0
    ties: int = 0
    label: str = ""


@dataclass(frozen=True, slots=True)
class Summed(Event):
    name: str
    sums: tuple[Sum, ...]
    faces: tuple[tuple[int, ...], ...]
    dc: int | None
    ties: int
    label: str

    @property
    def totals(self) -> list[int]:
        return [sum(faces) + each.flat for each, faces in zip(self.sums, self.faces, strict=True)]


def throw(
    chance: Chance,
    names: Sequence[str],
    plans: Sequence[Plan],
    base: int | None,
    label: str = "",
    settled: Settled = (None, None),
) -> Rolled:
    """One plan against a TN or none, or two against each other. The highest dice are kept."""
    first, raises = plans[0], plans[0].attempt.raises
    if len(plans) == 1:
        roll = dice.roll(chance, first.pool)
        side = Thrown(names[0], first.label, roll.highest().total, roll, first)
        tn = None if base is None else first.tn(base)
        return Rolled((side,), None if tn is None else side.total >= tn, tn, raises=raises, label=label)
    # What comes from the defender's sheet counts on their side, where the attacker cannot tell it from the dice.
    edge = first.known().edge
    contest = dice.contest(chance, (first.pool, plans[1].pool), (edge, plans[1].edge + edge - first.edge), settled)
    parts = zip(names, plans, contest.totals, contest.rolls, strict=True)
    sides = tuple(Thrown(name, plan.label, total, roll, plan) for name, plan, total, roll in parts)
    return Rolled(sides, contest.won, raises=raises, ties=contest.ties, label=label)


def roll_line(chance: Chance, line: Line, name: str, *, odd_die: bool = False) -> Rolled | Summed:
    if not line.sides[0].dice:
        return throw(
            chance, (name, ""), [typed_plan(side, odd_die=odd_die) for side in line.sides], line.tn, line.label
        )
    sums, ties = tuple(Sum(tuple(side.dice), side.flat) for side in line.sides), 0
    while True:
        result = Summed(name, sums, tuple(each.roll(chance) for each in sums), line.tn, ties, line.label)
        if len(set(result.totals)) == len(sums) or ties == MOST_TIES:
            return result
        ties += 1
