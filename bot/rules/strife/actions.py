"""The moves that spend a turn or make a roll."""

from bot.engine import limits
from bot.engine.characters import name_of, owner_of
from bot.engine.conflicts import go_to_private_room
from bot.engine.moves import Move, Play
from bot.engine.names import counted
from bot.engine.packing import Packed
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid, take_speech
from bot.engine.world import World
from bot.rules.l5r.modifiers import AsSamurai, named_sheet
from bot.rules.l5r.rolling import SheetRoll, UseTechnique
from bot.rules.l5r.state import Sight
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.void import check_void, reset_void_limit
from bot.rules.strife import after_action, maneuvers, resolution, riders, targets, turns
from bot.rules.strife.dice import bookkeeping, contests, roll_plans
from bot.rules.strife.dice.outside_scenes import has_stress_dice
from bot.rules.strife.events import Assisted, Passed, StanceTaken
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Intent, Stance, intent_of
from bot.rules.strife.lookup import scene_here
from bot.rules.strife.maneuvers import MANEUVERS, needs_target
from bot.rules.strife.schools import FREE_ACTIONS
from bot.rules.strife.sheet_changes import spend_void_on
from bot.rules.strife.state import Participant, Scene

MOST_OFFERS = 10


def _as_intent(world: World, move: Intent, actor: int) -> Intent:
    """The move's `Intent` fields, with any prepared speech used and the question checked."""
    asked = move.asks is GaugeTopic.OTHER and move.deed in (Deed.GAUGE, Deed.TECHNIQUE)
    intent = intent_of(move).but(question=limits.line(move.question, "The question", required=asked))
    # A free Predict is secret and a /roll has only a label, so both leave a prepared speech for the turn.
    is_spoken = move.takes_turn or not (move.deed is Deed.PREDICT or move.sight)
    return intent.but(speech=take_speech(world, move.speech, actor)) if is_spoken else intent


class Act(Intent, Play[Scene], Packed, verb="strife.act"):
    """A turn or, with `Flag.FREE`, an action that takes none. The target may be left out if only one is possible."""

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s {self.deed.label}"

    def summary(self, world: World) -> str:
        what = roll_plans.technique_of(self).name if self.deed is Deed.TECHNIQUE else self.deed.label
        parts = (
            what,
            name_of(world, self.target) if self.target else "",
            f"for {self.guess.title()}" if self.guess else "",
        )
        warning = " (costs Honor)" if self.stance is Stance.FIRE else ""
        extras = (
            f"in {self.stance.title()}{warning}" if self.stance else "",
            counted(self.raises, "Raise") if self.raises else "",
            "a Void Point" if self.void else "",
            *(f"then {riders.as_typed(world, rider)}" for rider in self.riders),
        )
        return ", ".join([" ".join(filter(None, parts)), *filter(None, extras)])

    def _with_default_targets(self, scene: Scene) -> "Act":
        act = self.but(riders=riders.with_default_targets(scene, self.actor, self.riders))
        if self.deed not in MANEUVERS:
            return act
        if not needs_target(self.deed, self.asks):
            return act.but(target=0)
        return act.but(target=self.target or targets.implied_target(scene, self.actor, self.deed))

    def checked_stance(self, world: World) -> Stance:
        """The stance that the action is taken in. Refuses if the actor may not act now, or not in that stance."""
        scene = self.conflict_in(world)
        participant = scene.participant(self.actor)
        if not self.takes_turn:
            self._check_free(world, scene, participant)
            return participant.stance
        if self.deed is Deed.ROLL and (participant.has_acted or participant.side is None or scene.challenge):
            turns.check_in_play(world, scene, participant)
            free = self.but(flags=(*self.flags, Flag.FREE), stance=None, riders=())
            raise Refusal(
                f"{name_of(world, self.actor)} has no turn to take just now, or has already acted this round. "
                "For a roll that the GM calls for, add free:True.",
                [("Roll without a turn", free)],
            )
        named = self.stance if self.deed is Deed.PASS else turns.stance_to_act_in(participant, self.stance)
        stance = turns.check_turn(world, scene, participant, named)
        if stance is Stance.VOID and self.deed is not Deed.PASS:
            offers = [(s.title(), self.but(stance=s)) for s in Stance if s is not Stance.VOID]
            raise Refusal("Void stance is the whole turn, with no action. Name another stance to act in.", offers)
        return stance

    def _check_free(self, world: World, scene: Scene, participant: Participant) -> None:
        who = named_sheet(world, self.actor)
        turns.check_in_play(world, scene, participant)
        if self.stance not in (None, participant.stance):
            raise Refusal("A stance changes only with a turn. Leave the stance out.")
        if self.deed is Deed.ROLL or self.is_assessment:
            return
        if self.deed not in FREE_ACTIONS:
            raise Refusal(f"{self.deed.label} always takes the turn. To spare it, make it a rider on another roll.")
        FREE_ACTIONS[self.deed].check(who)
        if participant.side is None or scene.challenge:
            raise Refusal(f"{who.name} is taking no turns just now, and so has no Free Actions.")
        if participant.stance is Stance.VOID:
            raise Refusal("Void stance allows no action, not even a Free one. Take another stance first.")
        if self.deed is Deed.ASSIST and participant.has_used_cadence:
            raise Refusal(f"{who.name} has already used Cadence to Assist this round. It comes back with the next.")
        if self.deed is Deed.PREDICT:
            check_void(who)

    def check(self, world: World) -> None:
        scene, stance = self.conflict_in(world), self.checked_stance(world)
        act = self._with_default_targets(scene)
        if needs_target(act.deed, act.asks) and not act.target:
            offers = [
                (name_of(world, id_), act.but(target=id_))
                for id_ in targets.possible_targets(scene, act.actor, act.deed)
            ]
            raise Refusal(f"{act.deed.label} needs a target. Say who.", offers[:MOST_OFFERS])
        if act.deed in MANEUVERS:
            targets.check_maneuver(world, scene, act.actor, act.as_maneuver(), stance)
        if roll_plans.is_rolled(act):
            roll_plans.check(world, scene, act.actor, act, stance)
        elif act.raises or act.riders or act.void:
            raise Refusal(f"{act.deed.label} needs no roll, so it takes no Raises, riders or Void Point.")

    def apply(self, world: World) -> None:
        scene, stance = self.conflict_in(world), self.checked_stance(world)
        participant = scene.participant(self.actor)
        limits.passage(self.speech)
        if not self.takes_turn or turns.take_stance(world, scene, participant, stance):
            intent = _as_intent(world, self._with_default_targets(scene), self.actor)
            if intent.takes_turn and intent.deed is not Deed.PASS and intent.asks is not GaugeTopic.OTHER:
                usual = {"deed", "target", "skill", "asks", "guess", "technique", "tn"}
                participant.last = Intent(**intent.model_dump(include=usual))
            if roll_plans.is_rolled(intent):
                contests.roll(world, scene, resolution.contest_for(world, scene, self.actor, intent, stance))
            else:
                self._without_dice(world, scene, participant, intent)
        else:
            leave_unsaid(world, self.actor, self.speech)
        after_action.follow_up(world)

    def _without_dice(self, world: World, scene: Scene, participant: Participant, intent: Intent) -> None:
        name, is_free = name_of(world, self.actor), not intent.takes_turn
        if intent.deed is Deed.ASSIST:
            ally = scene.participant(intent.target)
            ally.helpers = list(dict.fromkeys([*ally.helpers, self.actor]))
            participant.has_used_cadence |= is_free
            world.emit(Assisted(name, participant.stance, name_of(world, intent.target), is_free, intent.speech))
        elif is_free:
            spend_void_on(world, self.actor, FREE_ACTIONS[Deed.PREDICT].name)
            leave_unsaid(world, self.actor, intent.speech)
        else:
            # To the table a Predict is a pass.
            variant = scene.round + 2 * scene.participants.index(participant)
            world.emit(Passed(name, participant.stance, intent.speech, variant))
            participant.seen.has_passed = participant.stance is not Stance.VOID
        if intent.deed is Deed.PREDICT:
            maneuvers.take_effect(world, scene, self.actor, intent.as_maneuver())
        if not is_free:
            turns.end_turn(world, scene, participant)


class TakeStance(Play[Scene], verb="strife.stance"):
    """The first half of a turn: showing the stance before choosing the action. Void is the whole turn."""

    stance: Stance
    speech: Prose = ""

    def check(self, world: World) -> None:
        scene = self.conflict_in(world)
        participant = scene.participant(self.actor)
        turns.check_turn(world, scene, participant, self.stance)
        if participant.has_chosen:
            raise Refusal(f"{name_of(world, self.actor)} has already taken that stance for this turn. Act in it.")

    def apply(self, world: World) -> None:
        scene = self.conflict_in(world)
        if self.stance is Stance.VOID:
            Act(conflict=scene.id, actor=self.actor, stance=self.stance, speech=self.speech).apply(world)
            return
        if turns.take_stance(world, scene, scene.participant(self.actor), self.stance):
            world.emit(StanceTaken(name_of(world, self.actor), self.stance, limits.passage(self.speech)))
        else:
            leave_unsaid(world, self.actor, limits.passage(self.speech))
        after_action.follow_up(world)


class RollAlone(Intent, AsSamurai, Move, verb="strife.roll"):
    """A roll or a technique outside any scene."""

    stands_alone = True

    def check(self, world: World) -> None:
        if scene_here(world, self.actor):
            raise Refusal(f"{name_of(world, self.actor)} is in a scene now. Use the command again.")
        if self.deed not in (Deed.ROLL, Deed.TECHNIQUE) or self.stance:
            raise Refusal("Stances and maneuvers belong to a scene. The GM begins one with /strife start.")
        bookkeeping.check_no_dice_out(world, None, self.actor)

    def apply(self, world: World) -> None:
        reset_void_limit(world, self.actor)
        roll_plans.check(world, None, self.actor, self, None)
        if not self.is_private:
            go_to_private_room(world, [self.actor])
        # Mark it free, so that it does not count as a turn if they join a scene before keeping the dice.
        intent = _as_intent(world, self.but(flags=(*self.flags, Flag.FREE)), self.actor)
        contests.roll(world, None, resolution.contest_for(world, None, self.actor, intent, None))
        after_action.follow_up(world)


def as_strife_move(world: World, roll: SheetRoll | UseTechnique) -> Act | RollAlone | None:
    """The move that replaces a /roll or /technique, or None if it has no Stress Dice.

    In a scene, a technique takes the turn and a roll does not.
    """
    if isinstance(roll, UseTechnique):
        switches = (roll.switch,) if roll.switch else ()
        intent = Intent(deed=Deed.TECHNIQUE, technique=roll.key, raises=roll.raises, void=roll.void, switches=switches)
        sight = Sight.EVERYONE
        if not TECHNIQUES[roll.key].roll:
            return None
    else:
        intent, sight = Intent(deed=Deed.ROLL, skill=roll.dice, flags=(Flag.FREE,), speech=roll.reason), roll.sight
    # A GM who rolls for a player in secret tells them nothing of it.
    if sight is Sight.ME and world.sees_gm_secrets and owner_of(world, roll.actor) not in (None, world.user):
        sight = Sight.GM
    fields = dict(intent, actor=roll.actor, target=roll.target, sight=sight, is_private=not sight.is_open)
    if scene := scene_here(world, roll.actor):
        return Act.model_validate(fields | {"conflict": scene.id})
    return RollAlone.model_validate(fields) if has_stress_dice(world, roll.actor) else None
