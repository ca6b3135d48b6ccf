"""Whom a maneuver may be aimed at. Nothing here reads another character's sheet."""

from bot.engine import limits
from bot.engine.characters import name_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.strife.intents import Deed, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import needs_heat, needs_target
from bot.rules.strife.sheet_changes import needs_calming
from bot.rules.strife.stances import PREDICTABLE, STANCES
from bot.rules.strife.state import Participant, Scene


def opponents_in_order(scene: Scene, participant: Participant) -> list[Participant]:
    """Their opponents, the next side first, and rotated by their place in their own side.

    That keeps a side from all attacking one person, and several sides from all attacking the first.
    """
    sides = list(dict.fromkeys(each.side for each in scene.participants))
    own = sides.index(participant.side)
    opponents = sorted(scene.opponents(participant), key=lambda other: (sides.index(other.side) - own) % len(sides))
    place = scene.people_of(participant.side).index(participant.character) % (len(opponents) or 1)
    return opponents[place:] + opponents[:place]


def possible_targets(scene: Scene, actor: int, deed: Deed) -> list[int]:
    """The characters at whom that action can be aimed, the likeliest first."""
    participant = scene.participant(actor)
    opponents = [other.character for other in opponents_in_order(scene, participant)]
    allies = [o.character for o in scene.contenders if o.side == participant.side and o is not participant]
    bystanders = [o.character for o in scene.present if o.side is None and o is not participant]
    if deed in (Deed.ASSIST, Deed.PREDICT):
        return allies if deed is Deed.ASSIST else opponents
    if deed is Deed.CALM:
        return [*allies, actor, *opponents, *bystanders]
    return [*opponents, *allies, *bystanders]


def implied_target(scene: Scene, actor: int, deed: Deed) -> int:
    """The only person whom the action can mean when nobody is named, or 0."""
    opponents = [other.character for other in scene.opponents(scene.participant(actor))]
    likely = possible_targets(scene, actor, deed) if deed in (Deed.ASSIST, Deed.CALM) else opponents
    return likely[0] if len(likely) == 1 else 0


def check_present(world: World, scene: Scene, target: int) -> None:
    participant = scene.find(target)
    if participant is None or participant.has_left:
        where = "has left the scene" if participant else "is not in this scene"
        raise Refusal(f"{name_of(world, target)} {where}. /strife status shows who is.")


def check_maneuver(world: World, scene: Scene | None, actor: int, maneuver: Rider, stance: Stance | None) -> None:
    """Refuse a maneuver that is not allowed. With no `scene`, it is a rider on a duel's Assessment."""
    deed, name = maneuver.deed, name_of(world, actor)
    if stance and deed in STANCES[stance].bars:
        raise Refusal(f"{stance.title()} stance bars {deed.label}. Take another stance, or try something else.")
    if needs_heat(deed, maneuver.asks) and not (scene and scene.tracks_heat):
        raise Refusal(f"No Heat is tracked here, so that {deed.label} has nothing to work on. Try something else.")
    if needs_target(deed, maneuver.asks):
        _check_target(world, scene, actor, maneuver)
    if deed is Deed.PREDICT and maneuver.guess not in PREDICTABLE:
        raise Refusal("Predict names Air, Earth, Fire or Water. Say which.")
    limits.line(maneuver.question, "The question", required=False)
    if deed is Deed.CALM and maneuver.target == actor and not needs_calming(own := sheet(world, actor)):
        raise Refusal(
            f"Calming Breath needs Strife above half Composure, and {name} has {own.strife} of {own.composure}. "
            "A turn in Void stance removes 1."
        )


def _check_target(world: World, scene: Scene | None, actor: int, maneuver: Rider) -> None:
    deed, target = maneuver.deed, maneuver.target
    if not target:
        raise Refusal(f"{deed.label} needs a target. Say who.")
    if target == actor and deed is not Deed.CALM:
        raise Refusal(f"{name_of(world, actor)} cannot {deed.label} themselves. Name someone else.")
    if scene:
        check_present(world, scene, target)
        if target not in possible_targets(scene, actor, deed):
            whom = "an ally on the same side" if deed is Deed.ASSIST else "an opponent"
            raise Refusal(f"{deed.label} is for {whom}, and {name_of(world, target)} is not one. Name another.")
