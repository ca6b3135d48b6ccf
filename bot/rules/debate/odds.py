"""The odds of an action, as a panel shows them and an NPC weighs them."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import planning, rolling
from bot.rules.debate.action_table import resistance_of
from bot.rules.debate.actions import Declare
from bot.rules.debate.arithmetic import BASE_DAMAGE, DAMAGE_STEP
from bot.rules.debate.state import Debate, Declaration, Faction
from bot.rules.l5r import odds, resisting
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import Pool
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.traits import Trait

# A total that exceeds 10 for each kept die by more than this is too rare to change the likely damage.
TAIL = 40
# A TN from a person's sheet is usually about this many times their faction's starting Support.
TN_PER_SUPPORT = 2.5


class Knows(Enum):
    """How much goes into the odds that someone is shown."""

    # Not popularity, the GM's own TN, or whatever is on another's sheet.
    OWN_SHEET = auto()
    # With open numbers. The target's standing orders stay out, since they depend on what the target has sealed.
    NUMBERS = auto()
    ALL = auto()


@dataclass(frozen=True, slots=True)
class TnOdds:
    """A pool against a final TN: its chance, its mean damage, and each amount with its chance, failure first."""

    tn: int
    chance: float
    mean: float
    damages: tuple[tuple[int, float], ...]


@lru_cache(maxsize=1024)
def odds_against(pool: Pool, tn: int, extra: int) -> TnOdds:
    """`extra` is the damage that features add to a success."""
    top = max(tn, 10 * pool.kept + pool.flat + TAIL)
    # Always asking for the same top lets every TN share one computation.
    *reached, _ = odds.chances(pool, [*range(tn, top + 1, DAMAGE_STEP), top])
    steps = (here - above for here, above in pairwise([*reached, 0.0]))
    damages = (0, 1 - reached[0]), *enumerate(steps, BASE_DAMAGE + extra)
    return TnOdds(tn, reached[0], sum(damage * chance for damage, chance in damages), damages)


@dataclass(frozen=True, slots=True)
class Outlook:
    """An action as someone may see it before the roll. `known` is None where they do not know the TN."""

    plan: Plan
    known: TnOdds | None
    # The chance of winning a contest, for someone who knows both pools.
    contest: float | None = None
    # Where the TN comes from a person's sheet: the odds against a guess at it.
    guess: TnOdds | None = None


def guessed_tn(debate: Debate, side: Faction, declaration: Declaration, wariness: int = 0, *, roller: int = 0) -> int:
    """A guess from the rival's Support, brought within what earlier rolls at that person have shown.

    A guess shown to a player uses only the rolls of that `roller`, since a teammate's would give away their modifiers.
    """
    guess = round(TN_PER_SUPPORT * debate.faction(declaration.against).start) + wariness
    seen = side.known_tn(declaration, roller)
    return max(seen.least, min(seen.most, guess)) if seen else guess


def _seals_void(debate: Debate, character: int) -> bool:
    """Whether the character's declaration spends a Void Point, which is paid before any policy is followed."""
    return any(f.declaration and f.declaration.speaker == character and f.declaration.void for f in debate.remaining)


def _defence_by_order(world: World, debate: Debate, declaration: Declaration, defence: Throw) -> Plan:
    if resisting.spends_void_by_order(world, defence) and not _seals_void(debate, defence.character):
        return planning.defence(world, debate, declaration, void=True).plan
    return defence.plan


def _guard_by_order(world: World, debate: Debate, declaration: Declaration) -> Trait | None:
    for who, guard in rolling.useful_guards(world, debate, declaration):
        committed = 1 if _seals_void(debate, who.sheet.id) else 0
        if who.sheet.void_reactions is Policy.ALWAYS and who.sheet.void_points > committed:
            return guard.best_guard(who.sheet)
    return None


def outlook(world: World, debate: Debate, side: Faction, declaration: Declaration, knows: Knows) -> Outlook | None:
    """None for a pass, or for what cannot be rolled."""
    try:
        throws = planning.checked_throws(world, debate, side, declaration)
    except Refusal:
        return None
    if not throws:
        return None
    is_hidden = knows is Knows.OWN_SHEET
    plan = throws[0].plan.known() if is_hidden else throws[0].plan
    if not is_hidden and len(throws) > 1:
        defence = _defence_by_order(world, debate, declaration, throws[1]) if knows is Knows.ALL else throws[1].plan
        return Outlook(plan, None, odds.beats(plan.pool, defence.pool, plan.edge - defence.edge))
    extra = sum(amount for _, amount in planning.extra_damage(world, debate, declaration))
    if is_hidden and resistance_of(declaration):
        base = guessed_tn(debate, side, declaration, roller=declaration.speaker)
        return Outlook(plan, None, guess=odds_against(plan.pool, plan.tn(base), extra))
    guard = _guard_by_order(world, debate, declaration) if knows is Knows.ALL else None
    tn = planning.usual_tn(declaration) if is_hidden else planning.base_tn(world, debate, declaration, guard)
    return Outlook(plan, None if tn is None else odds_against(plan.pool, plan.tn(tn), extra))


def outlook_of(world: World, move: Declare, knows: Knows) -> Outlook | None:
    """None if the move cannot be made."""
    try:
        return outlook(world, move.conflict_in(world), move.side(world), move.declaration(world), knows)
    except Refusal:
        return None


def usual_rival(debate: Debate, side: Faction, speaker: int) -> Faction:
    """The faction that the speaker aimed at last, or else the strongest."""
    last, rivals = debate.participant(speaker).last, debate.rivals_in_turn(side)
    return max(rivals, key=lambda rival: (last is not None and last.against == rival.id, rival.support))
