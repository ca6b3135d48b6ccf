"""What follows every whole action: the Heat's level, the duel's roll, and the end of the round."""

from bot.engine.world import World
from bot.rules.strife import duels, heat, turns
from bot.rules.strife.state import Scene


def has_opposition(scene: Scene) -> bool:
    return len({member.side for member in scene.contenders}) > 1


def is_round_over(scene: Scene) -> bool:
    return bool(scene.contenders) and all(member.has_acted for member in scene.contenders)


def settle(world: World) -> None:
    """Strife can change from outside a scene, so every scene is looked at."""
    for scene in world.all(Scene):
        if not scene.round:
            continue
        heat.take_temperature(world, scene)
        if scene.duel:
            duels.roll_when_sealed(world, scene, scene.duel)
        elif is_round_over(scene):
            turns.begin_round(world, scene)
