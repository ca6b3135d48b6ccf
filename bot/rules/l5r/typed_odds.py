"""The odds of a typed roll, at each number of Raises or over a spread of targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine.characters import Character
from bot.engine.d20 import D20
from bot.engine.hooks import Host
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.registry import registry
from bot.rules.l5r import odds, plans, resisting
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.notation import TypedRoll
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.rolling import FromSheet, SheetRoll
from bot.rules.l5r.sums import Sum
from bot.rules.l5r.typed_plans import typed_plan

USUAL_RAISES = 5
TARGETS_SHOWN = 7


@dataclass(frozen=True, slots=True)
class OddsRow:
    """One chance. `raises` is None in a spread of targets, and `tn` in a contest. `asked` marks the roll as typed."""

    chance: float
    raises: int | None = None
    tn: int | None = None
    asked: bool = False


@dataclass(frozen=True, slots=True)
class Prospects:
    sides: Sequence[Plan] | Sequence[Sum]
    mean: float
    rows: Sequence[OddsRow]
    label: str = ""
    name: str = ""


def _targets_around(mean: float, step: int, centre: int | None = None) -> list[int]:
    middle = round(mean / step) * step if centre is None else centre
    targets = [middle + step * (place - TARGETS_SHOWN // 2) for place in range(TARGETS_SHOWN)]
    return [target for target in targets if target > 0 or target >= middle]


def of_plans(sides: Sequence[Plan], base: int | None, most_raises: int) -> Prospects:
    mine, called = sides[0], sides[0].attempt.raises
    mean = odds.mean(mine.pool)
    if base is None and len(sides) == 1:
        tns = _targets_around(mean, RAISE)
        chances = odds.chances(mine.pool, [mine.tn(tn) for tn in tns])
        return Prospects(sides, mean, [OddsRow(chance, tn=tn) for chance, tn in zip(chances, tns, strict=True)])
    counts = range(1 if mine.unskilled else max(called, most_raises) + 1)
    raised = [replace(mine, attempt=replace(mine.attempt, raises=count)) for count in counts]
    if base is None:
        chances = [odds.beats(mine.pool, sides[1].pool, each.edge - sides[1].edge) for each in raised]
    else:
        chances = odds.chances(mine.pool, [each.tn(base) for each in raised])
    rows = [OddsRow(chances[n], n, None if base is None else raised[n].tn(base), n == called) for n in counts]
    return Prospects(sides, mean, rows)


def of_typed_roll(line: TypedRoll, *, odd_die: bool = False) -> Prospects:
    if (line.repeats or 1) > 1:
        raise Refusal("The odds are the same for each of those rolls. Leave out the repeat.")
    if not line.sides[0].dice:
        sides = [typed_plan(side, odd_die=odd_die) for side in line.sides]
        return replace(of_plans(sides, line.tn, USUAL_RAISES), label=line.label)
    return replace(of_sums([side.sum() for side in line.sides], line.tn), label=line.label)


def of_sums(sums: Sequence[Sum], asked_dc: int | None) -> Prospects:
    mine, *theirs = sums
    if theirs:
        level, ahead = mine.minus(theirs[0]).chances([0, 1])
        return Prospects(sums, mine.mean, [OddsRow(ahead / (1 - level + ahead), asked=True)])
    dcs = _targets_around(mine.mean, RAISE if len(mine.ways) >= D20 else 1, asked_dc)
    chances = zip(mine.chances_of_success(dcs), dcs, strict=True)
    return Prospects(sums, mine.mean, [OddsRow(chance, tn=dc, asked=dc == asked_dc) for chance, dc in chances])


class RollHost(Host):
    """A host that makes rolls from a sheet in its own way."""

    def throws_for_odds(self, world: World, roll: SheetRoll) -> list[Throw] | None:
        """The throws of the `replacement_move`, as the caller may know them, or None where there is no such move."""
        return None


class SheetOdds(FromSheet, verb="l5r.odds"):
    reason: str = ""

    def _throws_for_odds(self, world: World) -> list[Throw]:
        roll = SheetRoll(actor=self.actor, dice=self.dice, target=self.target)
        for host in registry.hosts.values():
            if isinstance(host, RollHost) and (throws := host.throws_for_odds(world, roll)):
                return throws
        attack, *defence = self.throws(world)
        return [attack, *(resisting.with_void_by_order(world, each) if each.character else each for each in defence)]

    def prospects(self, world: World) -> Prospects:
        """The roll's odds. A player's leave out whatever the target's sheet would change."""
        (attack, *defence), who = self._throws_for_odds(world), named_sheet(world, self.actor)
        planned = attack.plan
        if not world.sees_gm_secrets:
            if defence and defence[0].character and not world.get(Character, self.target).is_played_by(world):
                raise Refusal("Those odds would give away the target's sheet. Guess their dice: “courtier vs 6k3”.")
            planned = planned.known()
        plans.check_raises(who, planned)
        sides = [planned, *(throw.plan for throw in defence)]
        found = of_plans(sides, attack.base, planned.spare_raises(who.sheet.void))
        return replace(found, label=self.reason, name=who.name)
