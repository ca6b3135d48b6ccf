"""An intent's roll: what is rolled, with which modifiers, and whether it may be."""

from dataclasses import replace

from bot.engine.characters import name_of
from bot.engine.names import listing, pick
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import notation, plans
from bot.rules.l5r.contest import Throw, plan_throw
from bot.rules.l5r.modifiers import Attempt, Modifier, Switch, named_sheet
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.rolling import FromSheet, check_target
from bot.rules.l5r.sheet_parts import Mark
from bot.rules.l5r.technique_types import Technique
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.typed_plans import sheet_attempt
from bot.rules.l5r.void import check_void
from bot.rules.strife import riders, schools, targets
from bot.rules.strife.heat import heat
from bot.rules.strife.intents import Deed, Flag, Intent, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import MANEUVERS, needs_heat, tn_of, usual_rolls
from bot.rules.strife.stances import FULL_ATTACK, scene_modifiers, their_stances
from bot.rules.strife.state import Scene, present_in

ROLLED_TECHNIQUES = {technique.name: technique for technique in TECHNIQUES.values() if technique.roll}


def technique_of(intent: Intent) -> Technique:
    known = TECHNIQUES.get(intent.technique)
    return known if known and known.roll else pick(intent.technique, ROLLED_TECHNIQUES, "technique")


def is_rolled(intent: Intent) -> bool:
    return intent.deed not in (Deed.PASS, Deed.ASSIST, Deed.PREDICT)


def stated_tn(intent: Intent, throw: Throw) -> int | None:
    """The TN before Raises, if it was said aloud. One that comes from a sheet or the Heat is the GM's secret."""
    return None if intent.deed in MANEUVERS or intent.is_assessment else throw.base


def _parse_skill(world: World, actor: int, intent: Intent) -> tuple[Attempt, list[Modifier], int | None]:
    line = notation.read(intent.skill)
    is_contested = len(line.sides) > 1
    if (is_contested and intent.deed is not Deed.ROLL) or not line.sides[0].words:
        raise Refusal("Name one skill or Trait on the sheet, as in “courtier”, “kenjutsu +1k0” or “willpower”.")
    side = line.sides[0]
    if line.tn is not None and intent.deed is not Deed.ROLL:
        raise Refusal(f"{intent.deed.label} has a TN of its own. Leave yours out.")
    added = [replace(modifier, source=modifier.source or "as typed") for modifier in side.modifiers]
    return sheet_attempt(named_sheet(world, actor), side, contested=is_contested), added, line.tn


def resistance(world: World, actor: int, intent: Intent) -> Throw | None:
    """What is rolled against a technique, or in a contest typed as `courtier vs etiquette` or `courtier vs 6k3`."""
    if intent.deed is Deed.TECHNIQUE:
        technique = technique_of(intent)
        return plan_throw(world, intent.target, technique.defence(), actor) if technique.resisted else None
    if intent.deed is not Deed.ROLL or len(notation.read(intent.skill).sides) < 2:
        return None
    if intent.tn is not None:
        raise Refusal("A contest has no TN. Leave it out.")
    return FromSheet(actor=actor, dice=intent.skill, target=intent.target).throws(world)[1]


def _maneuver_attempt(world: World, actor: int, intent: Intent, typed: Attempt | None) -> Attempt:
    own = named_sheet(world, actor).sheet
    usual = usual_rolls(own, intent)
    if typed is None:
        return usual[0]
    if match := next((roll for roll in usual if roll.skill == typed.skill), None):
        return replace(typed, trait=typed.trait or match.trait, emphasis=typed.emphasis or match.emphasis)
    if not MANEUVERS[intent.deed].flexible or not (typed.is_social or own.skill(typed.skill)):
        skills = listing(dict.fromkeys(roll.skill for roll in usual), "or")
        other = ", or another social skill" if MANEUVERS[intent.deed].flexible else ""
        raise Refusal(f"That {intent.deed.label} is rolled with {skills}{other}. Name one, or leave the skill out.")
    return typed


def _what_is_rolled(
    world: World, scene: Scene | None, actor: int, intent: Intent
) -> tuple[str, Attempt, list[Modifier], int | None]:
    if intent.deed is Deed.TECHNIQUE:
        technique = technique_of(intent)
        return technique.name, technique.attempt(), [], technique.tn
    typed, added, tn = _parse_skill(world, actor, intent) if intent.skill.strip() else (None, [], None)
    if intent.deed in MANEUVERS:
        on_opponent = riders.is_opponent(scene, actor, intent.target)
        added += schools.free_raises(named_sheet(world, actor).sheet, intent.deed, on_opponent=on_opponent)
        return intent.deed.label, replace(_maneuver_attempt(world, actor, intent, typed), social=True), added, None
    if typed is None:
        raise Refusal("Say which skill or Trait to roll, as in “courtier” or “willpower”.")
    tn = None if typed.contested else tn if intent.tn is None else intent.tn
    return typed.skill or str(typed.trait), typed, added, tn


def _base_tn(world: World, scene: Scene | None, intent: Intent, stated: int | None) -> int | None:
    if intent.deed in MANEUVERS:
        if needs_heat(intent.deed, intent.asks):
            return heat(world, scene) if scene else 0
        return tn_of(world, intent) if intent.target else None
    if intent.deed is Deed.TECHNIQUE and intent.target and not (technique := technique_of(intent)).resisted:
        return technique.tn_against(named_sheet(world, intent.target))
    return stated


def full_attempt(world: World, scene: Scene | None, actor: int, attempt: Attempt, intent: Intent) -> Attempt:
    """Add the intent's Raises, Void Point and switches, the Raises for its riders, and a Distracter's topic."""
    void, participant = intent.void or attempt.void, present_in(scene, actor)
    skilled = void or not attempt.skill or sheet(world, actor).skill(attempt.skill) > 0
    for_riders = riders.raises_to_call(world, scene, actor, intent.riders, intent.deed, skilled=skilled)
    # A distraction applies to the scene's social rolls until the GM says that the talk has moved on.
    is_distracted = participant and participant.is_distracted and sheet(world, actor).marked(Mark.DISTRACTED)
    distraction = [Switch.DISTRACTED] if is_distracted and attempt.is_social else []
    switches = tuple(dict.fromkeys([*attempt.switches, *intent.switches, *distraction]))
    return replace(attempt, raises=attempt.raises + intent.raises + for_riders, void=void, switches=switches)


def prepare(world: World, scene: Scene | None, actor: int, intent: Intent, stance: Stance | None) -> Throw:
    """Plan the intent's throw. It changes nothing, so panels use it too."""
    title, attempt, added, tn = _what_is_rolled(world, scene, actor, intent)
    attempt = full_attempt(world, scene, actor, attempt, intent)
    in_stance = None if intent.is_assessment else stance
    named = [intent.target, *(rider.target for rider in intent.riders)]
    if Flag.FULL_ATTACK in intent.flags:
        # Full Attack replaces the roller's stance, but the targets' stances still count.
        added.append(FULL_ATTACK)
        if scene and in_stance:
            added += their_stances(world, scene, scene.participant(actor), named)
        in_stance = None
    extra = (*added, *scene_modifiers(world, scene, actor, attempt, in_stance, named))
    if Flag.EFFECT in intent.flags:
        known = plan_throw(world, actor, attempt, intent.target, extra).plan.known()
        attempt = replace(attempt, free_for_effect=max(0, known.free_raises - known.compulsory))
    base = _base_tn(world, scene, intent, tn or None)
    return plan_throw(world, actor, attempt, intent.target, extra, base=base, title=title)


def own_raises(world: World, scene: Scene | None, actor: int, intent: Intent, plan: Plan) -> int:
    """The Raises that go to the action itself, and not to its riders."""
    skilled = not plan.unskilled
    return plan.effect_raises - riders.raises_to_call(world, scene, actor, intent.riders, intent.deed, skilled=skilled)


def check(world: World, scene: Scene | None, actor: int, intent: Intent, stance: Stance | None) -> None:
    who = named_sheet(world, actor)
    if intent.raises < 0:
        raise Refusal("Raises cannot be negative. Call 0 or more.")
    if intent.deed is Deed.TECHNIQUE:
        _check_technique(world, scene, actor, intent, stance)
    elif intent.deed is Deed.ROLL and intent.target:
        check_roll_target(world, scene, actor, intent.target)
    check_flags(world, actor, intent)
    if intent.is_assessment:
        riders.check_on_assessment(world, actor, intent)
        riders.check(world, None, actor, intent.riders, None)
    elif intent.riders and not (scene and intent.takes_turn):
        raise Refusal("Riders go on the roll of a turn in a scene, or on a duel's Assessment. Leave them out.")
    else:
        riders.check(world, scene, actor, intent.riders, stance)
    throw = prepare(world, scene, actor, intent, stance)
    plan, is_resisted = throw.plan, resistance(world, actor, intent) is not None
    # A /roll may call Raises against a TN that the GM has not given.
    needs_tn = intent.deed is Deed.ROLL and intent.sight is None and not is_resisted
    if needs_tn and throw.base is None and plan.attempt.raises:
        raise Refusal("Raises and riders need a TN to add to. Ask the GM for one, and give it as tn.")
    plans.check(who, plan)
    if Flag.PRESS in intent.flags and plan.attempt.void and who.sheet.void_points < 2:
        raise Refusal(f"That takes two Void Points, and {who.name} has one. Spend it on the roll or on pressing.")


def check_roll_target(world: World, scene: Scene | None, actor: int, target: int) -> None:
    check_target(actor, target)
    named_sheet(world, target)  # Refuses a target who has no L5R sheet.
    if scene:
        targets.check_present(world, scene, target)


def _check_technique(world: World, scene: Scene | None, actor: int, intent: Intent, stance: Stance | None) -> None:
    technique = technique_of(intent)
    technique.check(named_sheet(world, actor))
    if not intent.target:
        raise Refusal(f"{technique.name} needs a target. Say who.")
    if intent.is_assessment and intent.target != actor:
        # A champion, or someone who has Unmasked and left, may be the other duellist.
        named_sheet(world, intent.target)
    else:
        check_roll_target(world, scene, actor, intent.target)
    ability = schools.ABILITIES.get(technique.key)
    if ability and ability.gauges and stance is not Stance.FIRE:
        targets.check_maneuver(world, scene, actor, intent.as_gauge(), stance)
    theirs = present_in(scene, intent.target)
    if ability and ability.smooths_over_fire and theirs and theirs.called_breach is None:
        ability.check(named_sheet(world, actor))
        if theirs.fire_breach is None:
            raise Refusal(
                f"{name_of(world, intent.target)} has no breach to smooth over. It takes a last turn in Fire, "
                "or a Minor Breach that the GM has called with /strife breach."
            )


def check_flags(world: World, actor: int, intent: Intent) -> None:
    who = named_sheet(world, actor)
    if Flag.SOOTHE in intent.flags:
        schools.SOOTHING.check(who)
        if Deed.DEESCALATE not in (intent.deed, *(rider.deed for rider in intent.riders)):
            raise Refusal(f"{schools.SOOTHING.name} goes with a Deescalate. Leave it out.")
    if Flag.PRESS in intent.flags:
        schools.PRESSING.check(who)
        if intent.deed is not Deed.TECHNIQUE or technique_of(intent).key != schools.PRESSING.key:
            raise Refusal(f"Pressing goes with the {schools.PRESSING.name}'s own roll. Leave it out.")
        check_void(who)
    if Flag.FULL_ATTACK in intent.flags and intent.deed is not Deed.ROLL:
        raise Refusal("Full Attack adds to an attack, which is a /strife roll. Leave it out here.")
