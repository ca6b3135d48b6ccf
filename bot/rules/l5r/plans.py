"""The one pipeline from a sheet and an attempt to a pool and a TN."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.engine.names import counted
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import technique_effects
from bot.rules.l5r.dice import RAISE, Pool, ten_dice
from bot.rules.l5r.modifiers import Attempt, Modifier, NamedSheet
from bot.rules.l5r.traits import skill_name, titled
from bot.rules.l5r.void import check_void, return_void, spend_void

LOWEST_TN = 5


@dataclass(frozen=True, slots=True)
class Plan:
    """A roll before it is made. The modifiers, with the skill and Trait first, give its pool and explain it."""

    attempt: Attempt
    modifiers: tuple[Modifier, ...]
    unskilled: bool = False
    emphasis: bool = False
    odd_die: bool = False

    @property
    def label(self) -> str:
        """Such as Courtier (Manipulation)/Awareness."""
        skill = self.attempt.skill + (f" ({self.attempt.emphasis})" if self.attempt.emphasis else "")
        return "/".join(part for part in (skill, self.attempt.trait) if part)

    @property
    def dice_before_limits(self) -> tuple[int, int]:
        """The dice rolled and kept before the Ten Dice Rule."""
        return sum(m.rolled for m in self.modifiers), sum(m.kept for m in self.modifiers)

    @property
    def pool(self) -> Pool:
        rolled = kept = flat = stress = 0
        explodes = not self.unskilled
        for modifier in self.modifiers:
            rolled += modifier.rolled
            kept += modifier.kept
            flat += modifier.flat
            stress += modifier.stress
            explodes = explodes and not modifier.no_explosions
        rolled, kept, excess = ten_dice(rolled, kept, odd_die=self.odd_die)
        return Pool(rolled, kept, flat + excess, explodes, self.emphasis, max(0, min(rolled, stress)) if stress else 0)

    @property
    def has_idle_switch(self) -> bool:
        """Whether a modifier is only there to say that a switch did nothing."""
        return any(modifier == Modifier(modifier.source) for modifier in self.modifiers)

    @property
    def free_raises(self) -> int:
        return 0 if self.unskilled else sum(modifier.free_raises for modifier in self.modifiers)

    @property
    def compulsory(self) -> int:
        return sum(modifier.raises for modifier in self.modifiers)

    @property
    def effect_raises(self) -> int:
        """The Raises that buy something: those called, and the Free Raises spent on an effect."""
        return self.attempt.raises + self._free_raises_on_effects

    @property
    def _free_raises_on_effects(self) -> int:
        wanted = self.attempt.free_for_effect
        return min(wanted, max(0, self.free_raises - self.compulsory)) if wanted else 0

    @property
    def edge(self) -> int:
        """What Raises, Free Raises and TN techniques add to the total of a contested roll."""
        edge = -RAISE * self.effect_raises
        for modifier in self.modifiers:
            free_raises = 0 if self.unskilled else modifier.free_raises
            edge += RAISE * (free_raises - modifier.raises) - modifier.tn
        return edge

    @property
    def hidden_edge(self) -> int:
        """The part of `edge` that comes from someone else's sheet."""
        return self.edge - self.known().edge

    def tn(self, base: int) -> int:
        return max(LOWEST_TN, base - self.edge)

    def known(self) -> "Plan":
        """The plan as the roller may see it, without what comes from someone else's sheet."""
        shown = [modifier for modifier in self.modifiers if not modifier.secret]
        return self if len(shown) == len(self.modifiers) else replace(self, modifiers=tuple(shown))

    def plus(self, modifiers: Iterable[Modifier]) -> "Plan":
        return Plan(self.attempt, (*self.modifiers, *modifiers), self.unskilled, self.emphasis, self.odd_die)

    def with_void(self) -> "Plan":
        """The plan with a Void Point added, for weighing one without planning the roll again."""
        modifiers = (*self.modifiers, void_modifier(untrained=self.unskilled))
        return Plan(replace(self.attempt, void=True), modifiers, False, self.emphasis, self.odd_die)

    def spare_raises(self, void_ring: int) -> int:
        """How many Raises the roller can call. Below 0, the compulsory ones are already too many."""
        known = self.known()
        return (0 if self.unskilled else void_ring) - max(0, known.compulsory - known.free_raises)


def void_modifier(*, untrained: bool) -> Modifier:
    return Modifier("Void Point, as rank 1", 1) if untrained else Modifier("Void Point", 1, 1)


def plan(
    roller: NamedSheet,
    attempt: Attempt,
    target: NamedSheet | None = None,
    extra: Iterable[Modifier] = (),
    *,
    odd_die: bool = False,
) -> Plan:
    """Gather every modifier on an attempt. Nothing is checked or spent: `check` and `pay` do that."""
    sheet, skill = roller.sheet, skill_name(attempt.skill) if attempt.skill else ""
    trait = attempt.trait or sheet.usual_trait(skill)
    if trait is None:
        raise Refusal(f"Say which Trait {skill or 'that'} is rolled with, as in “{skill or 'courtier'}/awareness”.")
    # Most sheets have no reward, and settling that here saves copying the attempt again below.
    settled = attempt.rewards if sheet.rewards else attempt.rewards or ()
    attempt = replace(attempt, skill=skill, trait=trait, emphasis=titled(attempt.emphasis), rewards=settled)
    rank, dice = sheet.skill(skill), sheet.trait(trait)
    untrained = bool(skill) and not rank
    modifiers = [Modifier(f"{skill} {rank} + {trait} {dice}" if skill else f"{trait} {dice}", rank + dice, dice)]
    if attempt.void:
        modifiers.append(void_modifier(untrained=untrained))
    if sheet.compromised:
        modifiers.append(Modifier("Compromised", no_explosions=True))
    if attempt.rewards is None:
        # A defence uses no reward, so that an opponent cannot force them to spend it.
        rewards = () if attempt.resisting else sheet.rewards
        attempt = replace(attempt, rewards=tuple(each for each in rewards if each.counts_for(attempt.subjects)))
    bonuses = (*(each for each in sheet.bonuses if each.counts_for(attempt.subjects)), *(attempt.rewards or ()))
    modifiers += technique_effects.modifiers(roller, attempt, target)
    modifiers += [*(Modifier(b.name, b.rolled, b.kept, b.flat, b.free_raises) for b in bonuses), *extra]
    emphasis = bool(rank and attempt.emphasis) and sheet.has_emphasis(skill, attempt.emphasis)
    return Plan(attempt, tuple(modifiers), untrained and not attempt.void, emphasis, odd_die)


def check_raises(roller: NamedSheet, planned: Plan) -> None:
    known, called = planned.known(), planned.attempt.raises
    if called < 0 or planned.attempt.free_for_effect < 0:
        raise Refusal("Raises cannot be negative. Call 0 or more.")
    if called > known.spare_raises(roller.sheet.void):
        needed = called + max(0, known.compulsory - known.free_raises)
        asked = counted(needed, "Raise" if called else "compulsory Raise")
        if 0 < called < needed:
            asked += f", {needed - called} of them compulsory"
        if known.unskilled:
            raise Refusal(
                f"{roller.name} is unskilled in {known.attempt.skill}, which allows no Raises, and this takes "
                f"{asked}. Spend a Void Point for rank 1, or try something else."
            )
        raise Refusal(
            f"{roller.name} can make at most {counted(roller.sheet.void, 'Raise')}, their Void Ring, and this takes "
            f"{asked}. {'Call fewer' if called else 'Try something else'}."
        )
    if known.effect_raises < called + known.attempt.free_for_effect:
        raise Refusal(f"{roller.name} has {counted(known.effect_raises - called, 'Free Raise')} to spend on that.")


def check(roller: NamedSheet, planned: Plan) -> None:
    """Refuse a roll that the roller cannot make. No refusal depends on another's sheet."""
    check_raises(roller, planned)
    if planned.attempt.void:
        if bar := next((modifier for modifier in planned.known().modifiers if modifier.no_void), None):
            raise Refusal(f"{roller.name} cannot spend a Void Point on this roll ({bar.source}). Go without.")
        check_void(roller, on_a_roll=True)
    for technique in technique_effects.uses_taken(roller, planned.attempt):
        if technique.uses and technique.spent(roller.sheet):
            raise Refusal(f"{roller.name} has no use of {technique.name} left {technique.uses.period}. Go without.")


def pay(roller: NamedSheet, planned: Plan) -> None:
    """Spend the Void Point, the uses and the GM's bonuses that a roll takes. A reroll pays nothing again."""
    for reward in planned.attempt.rewards or ():
        if reward in roller.sheet.rewards:
            roller.sheet.rewards.remove(reward)
    if planned.attempt.void:
        spend_void(roller, on_a_roll=True)
    for technique in technique_effects.uses_taken(roller, planned.attempt):
        technique.pay(roller)


def refund(world: World, roller: NamedSheet, planned: Plan) -> None:
    """Give back what `pay` took, for a roll that is abandoned."""
    roller.sheet.return_rewards(planned.attempt.rewards or ())
    if planned.attempt.void:
        return_void(world, roller)
    for technique in technique_effects.uses_taken(roller, planned.attempt):
        technique.refund(roller)
