"""What follows every whole action: the Heat's level, a hosted debate, a duel's terms and the round's end."""

from bot.engine.world import World
from bot.rules.strife import debate_sync, heat, turns, unmasking
from bot.rules.strife.dice import contests
from bot.rules.strife.duel import terms_contest
from bot.rules.strife.state import Scene


def follow_up(world: World) -> None:
    """Call after any action. It updates every scene, since a character's Strife counts in each that they are in."""
    for scene in world.all(Scene):
        if scene.has_begun:
            with world.within(scene.id):
                _follow_up(world, scene)


def _follow_up(world: World, scene: Scene) -> None:
    # A debate's rolls are one action, so the level waits until all of them are resolved.
    if not debate_sync.is_resolving(world, scene):
        heat.update_level(world, scene)
    debate_sync.keep_in_step(world, scene)
    if scene.challenge:
        unmasking.lapse_escalation_requests(world, scene)
        contests.roll(world, scene, *terms_contest.contests_due(world, scene, scene.challenge))
    elif all(each.has_acted for each in scene.contenders) and not debate_sync.exposed_last_speakers(world, scene):
        if debate := debate_sync.hosted_debate(world, scene):
            debate_sync.close_round(world, debate)
        elif scene.contenders:
            turns.begin_round(world, scene)
