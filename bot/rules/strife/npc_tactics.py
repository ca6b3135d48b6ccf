"""How an NPC weighs its turn. Values are in points of Strife, and all it knows of others is from `impressions`."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple
from zlib import crc32

from bot.engine.characters import Temperament, temperament_of
from bot.engine.world import World
from bot.rules.l5r.dice import RAISE, Pool
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sheet_parts import Mark
from bot.rules.l5r.void import why_no_void
from bot.rules.strife import npc_estimates, schools
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.heat import THRESHOLDS
from bot.rules.strife.impressions import guessed_strife, impression_of
from bot.rules.strife.intents import Deed, Flag, Intent, Level, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import PREDICTED_STRIFE, tn_of
from bot.rules.strife.npc_estimates import HIGHEST_TN, UNLIKELY, VICTORY, TargetEstimate, chance, strife_of_dice
from bot.rules.strife.sheet_changes import needs_calming
from bot.rules.strife.stances import PREDICTABLE, STANCES, own_stance, their_stances, void_bonus
from bot.rules.strife.state import Participant, Scene
from bot.rules.strife.targets import opponents_in_order, possible_targets

# An NPC weighs only the first opponents that `opponents_in_order` gives.
OPPONENTS_WEIGHED = 2
# Its caution is multiplied by this each round, so that two careful sides still reach an end.
CAUTION_DECAY = 0.88
# The factor on a gain that comes a turn later, and what is taken off the value of a turn spent in Void.
NEXT_TURN_DISCOUNT = 0.8
IDLE_PENALTY = 1.5
# How many points its guess at the Heat may be out by.
HEAT_DOUBT = 1.5
SHOUTING_FROM = THRESHOLDS[Level.SHOUTING_MATCH]


@dataclass(frozen=True)
class Preferences:
    """`caution` weighs harm to the NPC against harm to others. The rest are added to the value of a turn."""

    caution: float
    fire: float
    void_point: float
    earth: float = 0
    gauge: float = 0
    same_again: float = 0
    escalate: float = 0
    deescalate: float = 0


PREFERENCES = {
    Temperament.STEADY: Preferences(caution=0.5, fire=-1.2, void_point=-0.7, gauge=1.5, deescalate=1),
    Temperament.CAUTIOUS: Preferences(caution=0.8, fire=-VICTORY, void_point=-1, gauge=3.5, deescalate=4),
    Temperament.BOLD: Preferences(caution=0.35, fire=-0.3, void_point=-0.1, escalate=3),
    Temperament.STUBBORN: Preferences(caution=0.45, fire=-2, void_point=-0.8, earth=0.7, same_again=1),
}


class Idea(NamedTuple):
    """A turn and its value. An `Intent` is slow to make, and most ideas never need one of their own."""

    value: float
    basis: Intent
    stance: Stance
    void: bool = False
    raises: int = 0
    to_expose: int = 0

    def intent(self) -> Intent:
        riders = (Rider(deed=Deed.EXPOSE, target=self.basis.target, raises=self.to_expose),) if self.to_expose else ()
        return self.basis.but(stance=self.stance, void=self.void, raises=self.raises, riders=riders)


class Tactician:
    """Values one NPC's turns. It assumes that each opponent is its equal, until dice or a Gauge show otherwise."""

    def __init__(self, world: World, scene: Scene, actor: int) -> None:
        self.world, self.scene, self.actor = world, scene, actor
        self.me, self.own = scene.participant(actor), sheet(world, actor)
        self.prefs = PREFERENCES[temperament_of(world, actor)]
        self.opponents = opponents_in_order(scene, self.me)
        self.may_spend_void = not why_no_void(named_sheet(world, actor), on_a_roll=True)
        self.stances = [self.me.stance] if self.me.has_chosen else [s for s in PREDICTABLE if s is not self.me.barred]
        self._of_stance = {stance: tuple(own_stance(scene, stance, social=True)) for stance in self.stances}
        self._plans: dict[tuple[Deed, int], Plan] = {}
        inciting = self._plan(Intent(deed=Deed.INCITE, target=self.opponents[0].character if self.opponents else 0))
        self.rank = self.own.skill(inciting.attempt.skill)
        base = inciting.modifiers[0]
        self.their_pool = replace(inciting, modifiers=(replace(base, rolled=base.rolled + 1),)).pool
        self.even_odds = bisect(range(HIGHEST_TN), -0.5, key=lambda tn: -chance(self.their_pool, tn))
        self._has_predicted = self.me.last is not None and self.me.last.deed is Deed.PREDICT
        self.may_be_predicted = not self.me.barred and any(other.seen.has_passed for other in self.opponents)
        # Tie-breaks are seeded from what it knows, so that the move it suggests is the move it makes.
        rolled = [(each.least_tn, each.most_tn) for each in (impression_of(other, actor) for other in self.opponents)]
        self._mood = crc32(f"{scene.id} {scene.round} {actor} {self.own.strife} {rolled}".encode())
        self.stance_value = cache(self._weigh_stance)
        incite, expose = (tn_of(world, Rider(deed=deed, target=actor)) for deed in (Deed.INCITE, Deed.EXPOSE))
        # In a Shouting Match an Unmasking calls a duel, which either side might win.
        prize = VICTORY / 2 if scene.level >= Level.SHOUTING_MATCH else VICTORY
        self.myself = TargetEstimate(incite, expose, self.own.strife, self.own.composure, Stance.WATER, 0.7, prize)
        self.foes = [(other, self.estimate(other)) for other in self.opponents[:OPPONENTS_WEIGHED]]

    def _plan(self, intent: Intent) -> Plan:
        """The intent's plan without the NPC's own stance, which `_pool_options` adds."""
        key = intent.deed, intent.target
        if key not in self._plans:
            plan = roll_plans.prepare(self.world, self.scene, self.actor, intent, None).plan.known()
            self._plans[key] = plan.plus(their_stances(self.world, self.scene, self.me, [intent.target]))
        return self._plans[key]

    def _pool_options(self, intent: Intent) -> Iterator[tuple[Stance, bool, Pool, int, int]]:
        """Each stance that allows the roll, with a Void Point and without: its pool, its edge and its spare Raises."""
        plain = self._plan(intent)
        may_spend = self.may_spend_void and not any(modifier.no_void for modifier in plain.modifiers)
        for plan in (plain, plain.with_void()) if may_spend else (plain,):
            edge, spare = plan.edge, plan.spare_raises(self.own.void)
            for stance in self.stances if spare >= 0 else ():
                if intent.deed not in STANCES[stance].bars:
                    yield stance, plan.attempt.void, plan.plus(self._of_stance[stance]).pool, edge, spare

    def price(self, stance: Stance, pool: Pool, *, void: bool) -> float:
        """What that stance, those Stress Dice and a Void Point add to a turn's value. It is usually negative."""
        return self.stance_value(stance, strife_of_dice(pool)) + (self.prefs.void_point if void else 0)

    def estimate(self, other: Participant) -> TargetEstimate:
        impression, me = impression_of(other, self.actor), self.myself
        tn = min(max(min(me.incite_tn, self.even_odds), impression.least_tn), impression.most_tn or HIGHEST_TN)
        composure = min(max(me.composure, impression.least_composure), impression.most_composure or HIGHEST_TN)
        strife, doubt = guessed_strife(other, self.actor), 0.5 if impression.has_gauged else 1
        return TargetEstimate(tn, tn + me.expose_tn - me.incite_tn, strife, composure, other.stance, doubt, me.prize)

    def _weigh_stance(self, stance: Stance, more: float) -> float:
        prefs, seen = self.prefs, self.me.seen.stances
        more = max(0, more - STANCES[stance].ignores / 2) if more > 0 else more
        # A turn that looked like a pass may have been a Predict of the stance that it takes most.
        risk = PREDICTED_STRIFE * seen.count(stance) / len(seen) if seen and self.may_be_predicted else 0
        liking = {Stance.FIRE: prefs.fire, Stance.EARTH: prefs.earth}.get(stance, 0)
        # Among stances that are as good as each other, it should not always take the same.
        whim = crc32(stance.encode(), self._mood) % 100 / 300
        danger = npc_estimates.danger(self.myself, stance, more, self.their_pool, self.rank, self.own.void)
        return liking + whim - prefs.caution * CAUTION_DECAY**self.scene.round * (danger + risk)

    def _attack_ideas(self, target: int, foe: TargetEstimate) -> Iterator[Idea]:
        inciting = Intent(deed=Deed.INCITE, target=target)
        for stance, void, pool, edge, spare in self._pool_options(inciting):
            gain, raises, to_expose = npc_estimates.best_incite(pool, edge, spare, self.rank, foe)
            yield Idea(gain + self.price(stance, pool, void=void), inciting, stance, void, raises, to_expose)
        if foe.chance_compromised() > UNLIKELY:
            exposing = Intent(deed=Deed.EXPOSE, target=target)
            for stance, void, pool, edge, _ in self._pool_options(exposing):
                value = npc_estimates.expose_value(pool, edge, foe) + self.price(stance, pool, void=void)
                yield Idea(value, exposing, stance, void)

    def _techniques(self, other: Participant, foe: TargetEstimate) -> Iterator[tuple[float, Intent]]:
        """Each usable technique, valued at an even chance of success. One that leaves a mark is worth using once."""
        name = named_sheet(self.world, self.actor).name
        # What a technique has left on someone was announced when it worked.
        marks = {each.mark for each in sheet(self.world, other.character).effects if each.is_from(name, self.actor)}
        gains = {
            "defiler": foe.worth(self.own.rank("glory")) + 3,
            "debater": 1.5 * foe.worth(self.own.insight) if schools.PRESSING.is_ready(self.own) else 0,
            "yoritomo4": 0 if Mark.COWED in marks else 9,
            "distracter": 0 if Mark.DISTRACTED in marks else 8,
        }
        for technique in roll_plans.ROLLED_TECHNIQUES.values():
            if gains.get(technique.key) and technique.is_ready(self.own):
                flags = (Flag.PRESS,) if technique.key == schools.PRESSING.key else ()
                used = Intent(deed=Deed.TECHNIQUE, technique=technique.key, target=other.character, flags=flags)
                yield gains[technique.key] / 2, used

    def _unrolled_actions(self) -> Iterator[tuple[float, Intent]]:
        # A Predict is worth less if its last turn or an ally's looked like a pass, since rivals then expect one.
        allies = [self.scene.participant(id_) for id_ in possible_targets(self.scene, self.actor, Deed.ASSIST)]
        is_expected = self._has_predicted or any(ally.seen.has_passed for ally in allies)
        for other, foe in self.foes:
            seen = other.seen.stances or (Stance.WATER,)
            guess = max(PREDICTABLE, key=lambda stance: (seen.count(stance), stance is seen[-1]))
            if not any(prediction.by == self.actor for prediction in other.predictions):
                likely = seen.count(guess) / (len(seen) + 2) / (4 if is_expected else 1)
                predict = Intent(deed=Deed.PREDICT, target=other.character, guess=guess)
                yield likely * foe.worth(PREDICTED_STRIFE), predict
        for ally in allies:
            # Whoever has been helped should use that help, and not hand it back.
            if not ally.helpers and not self.me.helpers:
                yield 1.5, Intent(deed=Deed.ASSIST, target=ally.character)

    def _other_rolls(self) -> Iterator[tuple[float, Intent]]:
        prefs = self.prefs
        for other, foe in self.foes:
            yield from self._techniques(other, foe) if self.own.schools or self.own.paths else ()
            if self.own.skill("Investigation") and not impression_of(other, self.actor).has_gauged:
                sure = foe.chance_compromised(1)
                yield prefs.gauge * 4 * sure * (1 - sure), Intent(deed=Deed.GAUGE, target=other.character)
        for ally in possible_targets(self.scene, self.actor, Deed.ASSIST):
            need = self.estimate(self.scene.participant(ally)).chance_compromised(2)
            yield need * self.own.skill("Etiquette") * prefs.caution, Intent(deed=Deed.CALM, target=ally)

    def _self_calming_ideas(self) -> Iterator[Idea]:
        if not needs_calming(self.own) or not (rank := self.own.skill("Meditation")):
            return
        intent = Intent(deed=Deed.CALM, target=self.actor)
        tn = tn_of(self.world, intent)
        for stance, void, pool, edge, _ in self._pool_options(intent):
            likely, cost = chance(pool, tn - edge), strife_of_dice(pool)
            relief = self.stance_value(stance, cost - rank) - self.stance_value(stance, cost)
            yield Idea(likely * relief + self.price(stance, pool, void=void), intent, stance, void)

    def _guessed_heat(self) -> float:
        """A guess at the Heat. The offset is known, since every Escalate is announced, and the level bounds it."""
        scene, others = self.scene, (each for each in self.scene.contenders if each is not self.me)
        guess = scene.offset + self.own.strife + sum(guessed_strife(other, self.actor) for other in others)
        return max(THRESHOLDS[scene.level], min(THRESHOLDS[Level(scene.level + 1)] - 1, guess))

    def _heat_ideas(self) -> Iterator[Idea]:
        """Escalate and Deescalate. Only whoever is losing wants a Shouting Match, where an Expose calls a duel."""
        scene, prefs = self.scene, self.prefs
        if not (scene.tracks_heat and self.foes and Level.CALM < scene.level < Level.DUEL):
            return
        # A duel in place of a defeat, or a victory in place of a duel, is worth half a victory.
        own_risk = self.myself.chance_compromised()
        lead = max(foe.chance_compromised() for _, foe in self.foes) - own_risk
        stake, heat, is_shouting = abs(lead) * VICTORY / 2, self._guessed_heat(), scene.level is Level.SHOUTING_MATCH
        wanted = {
            Deed.ESCALATE: (prefs.escalate * own_risk, stake if lead < 0 and not is_shouting else 0),
            Deed.DEESCALATE: (prefs.deescalate * scene.level / 2, 2 * stake if lead > 0 and is_shouting else 0),
        }
        for deed, (liking, gain) in wanted.items():
            if liking + gain < UNLIKELY or (deed is Deed.DEESCALATE and not scene.offset):
                continue
            intent = Intent(deed=deed)
            rank = self.own.skill(self._plan(intent).attempt.skill)
            for stance, void, pool, edge, spare in self._pool_options(intent):
                for raises in range(0 if rank else 1, spare + 1):
                    moved = rank + raises if deed is Deed.ESCALATE else -min(rank + raises, scene.offset)
                    after = heat + moved + strife_of_dice(pool)
                    shouts = npc_estimates.chance_above(after, SHOUTING_FROM - 1, HEAT_DOUBT)
                    worth = liking + gain * (1 - shouts if is_shouting else shouts)
                    value = chance(pool, heat - edge + RAISE * raises) * worth + self.price(stance, pool, void=void)
                    yield Idea(value, intent, stance, void, raises)

    def void_turn_value(self) -> float:
        """The value of a turn in Void, with what its bonus would add to the next Incite."""
        gain = 0.0
        for other, foe in () if self.me.has_void_bonus else self.foes[:1]:
            plan = self._plan(Intent(deed=Deed.INCITE, target=other.character))
            edge, spare = plan.edge, plan.spare_raises(self.own.void)
            plain, helped = (
                npc_estimates.best_incite(each.pool, edge, spare, self.rank, foe)[0]
                for each in (plan, plan.plus([void_bonus(self.own)]))
            )
            gain = max(1, NEXT_TURN_DISCOUNT * (helped - plain))
        return self.stance_value(Stance.VOID, -1) + gain - IDLE_PENALTY

    def turns(self) -> Iterator[Intent]:
        """The possible turns, best first. Some may not be allowed."""
        me, ideas = self.me, [*self._self_calming_ideas(), *self._heat_ideas()]
        for other, foe in self.foes:
            ideas += self._attack_ideas(other.character, foe)
        for gain, intent in self._unrolled_actions():
            ideas += (Idea(gain + self.stance_value(stance, 0), intent, stance) for stance in self.stances)
        for gain, intent in self._other_rolls():
            for stance in self.stances:
                # In Earth a roll mostly fails, and in Air it does a little more often.
                share = {Stance.EARTH: 0.4, Stance.AIR: 0.85}.get(stance, 1)
                ideas.append(Idea(gain * share + self.stance_value(stance, 0.5), intent, stance))
        if not me.has_chosen:
            ideas.append(Idea(self.void_turn_value(), Intent(), Stance.VOID))
        # Repeating a Predict would be passing for ever.
        last = (me.last.deed, me.last.target) if me.last and not self._has_predicted else None
        again = self.prefs.same_again
        ideas.sort(key=lambda idea: -idea.value - (again if (idea.basis.deed, idea.basis.target) == last else 0))
        return map(Idea.intent, ideas)
