"""What a /roll with Stress Dice would throw, for /odds."""

from dataclasses import replace

from bot.engine.characters import Character
from bot.engine.world import World
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.modifiers import Modifier
from bot.rules.l5r.rolling import SheetRoll
from bot.rules.strife import resolution
from bot.rules.strife.actions import as_strife_move
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.lookup import scene_here, sheet
from bot.rules.strife.state import Participant, present_in


def throws_for(world: World, roll: SheetRoll) -> list[Throw] | None:
    """The throws that the roll would make, or None if it has no Stress Dice."""
    intent, scene = as_strife_move(world, roll), scene_here(world, roll.actor)
    if intent is None:
        return None
    if roll.target:
        roll_plans.check_roll_target(world, scene, roll.actor, roll.target)
    participant = present_in(scene, roll.actor)
    made = [roll_plans.prepare(world, scene, roll.actor, intent, participant.stance if participant else None)]
    if defence := resolution.defence_against(world, scene, roll.actor, intent, by_order=True):
        made.append(defence)
    return [_without_secret_assist(world, present_in(scene, throw.character), throw) for throw in made]


def _without_secret_assist(world: World, roller: Participant | None, throw: Throw) -> Throw:
    """Leave out an Assist by someone else's character. It is their Skill + Trait, so /odds could read their sheet.

    It stays for the roller's own skills, where the panel of their turn already shows it.
    """
    if roller is None or world.sees_gm_secrets:
        return throw
    own, attempt = sheet(world, roller.character), throw.plan.attempt
    is_usual = own.skill(attempt.skill) and attempt.trait is own.usual_trait(attempt.skill)
    if is_usual or all(world.get(Character, helper).is_played_by(world) for helper in roller.helpers):
        return throw
    modifiers = tuple(
        Modifier("an Assist, not counted here") if each.is_assist else each for each in throw.plan.modifiers
    )
    return throw.model_copy(update={"plan": replace(throw.plan, modifiers=modifiers)})
