"""The eight maneuvers: what each is rolled with, its TN, and what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS
from bot.engine.world import World
from bot.rules.l5r.modifiers import Attempt
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import Trait, skill_family
from bot.rules.strife import heat, impressions, unmasking
from bot.rules.strife.events import GaugeAsked, Gauged, ManeuverResolved, Predicted
from bot.rules.strife.intents import Deed, GaugeTopic, Intent, Rider
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import inflict, keeper_and_gms, needs_calming, relieve
from bot.rules.strife.state import GaugeQuestion, Prediction, Scene, present_in

AWARENESS, WILLPOWER = Trait.AWARENESS, Trait.WILLPOWER
PREDICTED_STRIFE = 4


@dataclass(frozen=True)
class Maneuver:
    """`rolls` are its usual skills, and a `flexible` maneuver also takes any other social skill. If it `scales`, its
    size is the skill's rank plus the Raises. With no `tn` it is rolled against the Heat, or not at all.
    """

    rolls: tuple[Attempt, ...] = ()
    tn: Callable[[L5RSheet], int] | None = None
    flexible: bool = False
    scales: bool = False
    targeted: bool = True
    # The fewest Raises that buy it on another roll. 0 where none do.
    as_rider: int = 1


PROVOKING_ROLLS = (
    Attempt("Courtier", emphasis="Manipulation"),
    Attempt("Intimidation", emphasis="Bullying"),
    Attempt("Intimidation", emphasis="Control"),
    Attempt("Temptation", emphasis="Seduction"),
)
SMOOTHING_ROLLS = (
    Attempt("Etiquette", emphasis="Conversation"),
    Attempt("Etiquette", emphasis="Courtesy"),
    Attempt("Sincerity", emphasis="Honesty"),
)
MANEUVERS = {
    Deed.ASSIST: Maneuver(as_rider=0),
    Deed.CALM: Maneuver(
        (Attempt("Etiquette", AWARENESS, "Conversation"),), lambda s: 5 * s.trait(WILLPOWER) + 2 * s.strife, scales=True
    ),
    Deed.DEESCALATE: Maneuver(SMOOTHING_ROLLS, flexible=True, scales=True, targeted=False),
    Deed.ESCALATE: Maneuver(PROVOKING_ROLLS, flexible=True, scales=True, targeted=False),
    Deed.EXPOSE: Maneuver(
        PROVOKING_ROLLS,
        lambda s: 3 * s.trait(WILLPOWER) + 5 * s.skill("Etiquette") + s.rank("honor"),
        flexible=True,
        as_rider=2,
    ),
    Deed.GAUGE: Maneuver(
        (Attempt("Investigation", AWARENESS, "Notice"),), lambda s: 3 * s.trait(AWARENESS) + 5 * s.skill("Etiquette")
    ),
    Deed.INCITE: Maneuver(
        PROVOKING_ROLLS, lambda s: 3 * s.trait(WILLPOWER) + 5 * s.skill("Etiquette"), flexible=True, scales=True
    ),
    Deed.PREDICT: Maneuver(as_rider=5),
}
CALMING_ONESELF = (Attempt("Meditation", WILLPOWER, "Still Mind"),)
GAUGING_HONOR = (Attempt("Lore: Bushido", AWARENESS), Attempt("Lore: Samurai", AWARENESS))


def needs_target(deed: Deed, asks: GaugeTopic) -> bool:
    return deed in MANEUVERS and MANEUVERS[deed].targeted and not needs_heat(deed, asks)


def needs_heat(deed: Deed, asks: GaugeTopic) -> bool:
    return deed in (Deed.ESCALATE, Deed.DEESCALATE) or (deed is Deed.GAUGE and asks is GaugeTopic.HEAT)


def usual_rolls(own: L5RSheet, maneuver: Rider | Intent) -> list[Attempt]:
    """Best first: by the dice that the sheet gives, and then by having the emphasis."""
    rolls = MANEUVERS[maneuver.deed].rolls
    if maneuver.deed is Deed.CALM and maneuver.target == own.id:
        rolls = CALMING_ONESELF
    elif maneuver.deed is Deed.GAUGE and maneuver.asks is GaugeTopic.HONOR:
        rolls = GAUGING_HONOR
    elif maneuver.deed is Deed.DEESCALATE:
        rolls += tuple(Attempt(skill) for skill in own.skills if skill_family(skill) == "Perform")
    return sorted(rolls, key=lambda roll: (-own.skill(roll.skill), not own.has_emphasis(roll.skill, roll.emphasis)))


def tn_of(world: World, maneuver: Rider | Intent, heat_before: int = 0) -> int:
    formula = MANEUVERS[maneuver.deed].tn
    if formula is None or needs_heat(maneuver.deed, maneuver.asks):
        return heat_before
    return formula(sheet(world, maneuver.target))


def meets_hidden_condition(world: World, scene: Scene | None, maneuver: Rider) -> bool:
    """Whether the target needs calming, or can be Exposed. If not, the maneuver looks like any other failure."""
    if maneuver.deed is Deed.CALM:
        return needs_calming(sheet(world, maneuver.target))
    if maneuver.deed is Deed.EXPOSE:
        return sheet(world, maneuver.target).compromised and present_in(scene, maneuver.target) is not None
    return True


def announce(world: World, maneuver: Rider, *, by: str = "", worked: bool = True) -> None:
    if maneuver.deed is not Deed.PREDICT and (by or MANEUVERS[maneuver.deed].scales):
        target = name_of(world, maneuver.target) if maneuver.target else ""
        world.emit(ManeuverResolved(maneuver.deed, target, maneuver.raises, by, worked))


def take_effect(
    world: World, scene: Scene | None, actor: int, maneuver: Rider, skill: str = "", heat_before: int = 0
) -> None:
    """Apply a maneuver that has succeeded. `maneuver.raises` is its size, and `skill` the one that was rolled."""
    name, amount = name_of(world, actor), maneuver.raises
    match maneuver.deed:
        case Deed.INCITE:
            impressions.note_strife(present_in(scene, maneuver.target), amount)
            inflict(world, scene, maneuver.target, amount, name + "'s Incite", by=actor, skill=skill)
        case Deed.CALM:
            impressions.note_strife(present_in(scene, maneuver.target), -amount)
            relieve(world, maneuver.target, amount, name + "'s Calming Breath")
        case Deed.ESCALATE | Deed.DEESCALATE if scene:
            heat.shift_offset(scene, amount if maneuver.deed is Deed.ESCALATE else -amount)
        case Deed.EXPOSE if scene:
            unmasking.force(world, scene, maneuver.target)
        case Deed.GAUGE:
            _gauge(world, scene, actor, maneuver, heat_before)
        case Deed.PREDICT if maneuver.guess and (target := present_in(scene, maneuver.target)):
            others = [prediction for prediction in target.predictions if prediction.by != actor]
            target.predictions = [*others, Prediction(by=actor, guess=maneuver.guess)]
            world.emit(Predicted(name, name_of(world, maneuver.target), maneuver.guess), keeper_and_gms(world, actor))


def _gauge(world: World, scene: Scene | None, actor: int, maneuver: Rider, heat_before: int) -> None:
    name, keeper = name_of(world, actor), keeper_of(world, actor)
    if maneuver.asks is GaugeTopic.HEAT:
        world.emit(Gauged(name, "", GaugeTopic.HEAT, heat_before), keeper | GMS)
        return
    about, theirs = name_of(world, maneuver.target), sheet(world, maneuver.target)
    if maneuver.asks is GaugeTopic.STRIFE:
        impressions.note_gauge(present_in(scene, maneuver.target), actor, theirs)
        world.emit(Gauged(name, about, GaugeTopic.STRIFE, theirs.strife, theirs.compromised), keeper | GMS)
    elif maneuver.asks is GaugeTopic.HONOR:
        world.emit(Gauged(name, about, GaugeTopic.HONOR, theirs.honor), keeper | GMS)
    else:
        world.emit(GaugeAsked(name, about, maneuver.question), keeper | GMS)
        if keeper != GMS and scene:
            number = max([world.serial, *(earlier.number + 1 for earlier in scene.questions)])
            scene.questions.append(GaugeQuestion(number=number, asker=actor, about=about, text=maneuver.question))
