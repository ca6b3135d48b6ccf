"""Which scene, or which waiting dice, a command means."""

from contextlib import AbstractContextManager, nullcontext

from bot.engine import conflicts
from bot.engine.characters import Character
from bot.engine.conflicts import C
from bot.engine.rooms import channel_here, channel_of
from bot.engine.world import World
from bot.rules.strife.state import HoldsDice, LoneRoll, Scene, present_in


def all_in_play(world: World, kind: type[C]) -> list[C]:
    """Those that have begun, and are not shelved."""
    return [each for each in world.all(kind) if conflicts.is_in_play(world, each)]


def scenes_in_play(world: World) -> list[Scene]:
    return all_in_play(world, Scene)


def scenes_of(world: World, character: int) -> list[Scene]:
    return [scene for scene in scenes_in_play(world) if present_in(scene, character)]


def in_this_room(world: World, running: list[C]) -> list[C]:
    """Those that play where the caller is. From a DM or the GM channel, all of them if none is in the table's own."""
    here = [each for each in running if channel_of(world, each.id) == channel_here(world)]
    return here if here or world.is_in_a_room else running


def reachable_scenes(world: World, scenes: list[Scene]) -> list[Scene]:
    """Those that a /strife command can mean. Outside a room of its own, the engine asks which."""
    return in_this_room(world, scenes) if world.here else scenes


def scene_here(world: World, character: int) -> Scene | None:
    """The scene that a roll or a ruling belongs to when it names none: their latest in the caller's room."""
    return next(reversed(in_this_room(world, scenes_of(world, character))), None)


def in_room_of(world: World, scene: Scene | None) -> AbstractContextManager[None]:
    """What is done to someone in a scene happens in its room, even if it is typed in the GM channel or a DM."""
    return world.within(scene.id) if scene else nullcontext()


def dice_holders(world: World) -> list[HoldsDice]:
    return [conflict for conflict in conflicts.running(world) if isinstance(conflict, HoldsDice)]


def holder_for(world: World, scene: Scene, character: int) -> HoldsDice:
    """Where their dice wait: in their scene, unless a roll from outside it is still open."""
    lone_rolls = [] if scene.has_choice(character) else all_in_play(world, LoneRoll)
    return next((lone for lone in lone_rolls if lone.has_choice(character)), scene)


def is_among(world: World, actor: int, people: list[int]) -> bool:
    """Whether that character, or with 0 one of the caller's, is one of them."""
    return actor in people if actor else any(world.get(Character, id_).is_played_by(world) for id_ in people)


def is_in_a_scene(world: World, actor: int) -> bool:
    scenes = reachable_scenes(world, scenes_in_play(world))
    return is_among(world, actor, [each.character for scene in scenes for each in scene.present])
