"""Finding a character's sheet, and which scene or which waiting dice a command means."""

from contextlib import AbstractContextManager, nullcontext

from bot.engine import conflicts
from bot.engine.characters import Character, sheet_of
from bot.engine.conflicts import C
from bot.engine.rooms import channel_here, channel_of
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife.state import HoldsDice, LoneRoll, Scene, present_in


def all_in_play(world: World, kind: type[C]) -> list[C]:
    """The conflicts of that kind that have begun, and are not shelved."""
    return [each for each in world.all(kind) if conflicts.is_in_play(world, each)]


def scenes_of(world: World, character: int) -> list[Scene]:
    return [scene for scene in all_in_play(world, Scene) if present_in(scene, character)]


def in_this_room(world: World, running: list[C]) -> list[C]:
    """The conflicts in the caller's room. From a DM or the GM channel, all of them if the table's own has none."""
    here = [each for each in running if channel_of(world, each.id) == channel_here(world)]
    return here if here or world.is_in_a_room else running


def reachable_scenes(world: World, scenes: list[Scene]) -> list[Scene]:
    """The scenes that a /strife command can mean: its room's or, with no room, all, and the engine asks which."""
    return in_this_room(world, scenes) if world.here else scenes


def scene_here(world: World, character: int) -> Scene | None:
    """The scene that a roll or a ruling belongs to when it names none: their latest in the caller's room."""
    return next(reversed(in_this_room(world, scenes_of(world, character))), None)


def in_room_of(world: World, scene: Scene | None) -> AbstractContextManager[None]:
    """A context in which events go to the scene's room, even for a command typed in the GM channel or a DM."""
    return world.within(scene.id) if scene else nullcontext()


def dice_holders(world: World) -> list[HoldsDice]:
    return [conflict for conflict in conflicts.running(world) if isinstance(conflict, HoldsDice)]


def holder_for(world: World, scene: Scene, character: int) -> HoldsDice:
    """Where their dice wait: in their scene, unless a roll from outside it is still open."""
    lone_rolls = [] if scene.has_choice(character) else all_in_play(world, LoneRoll)
    return next((lone for lone in lone_rolls if lone.has_choice(character)), scene)


def is_among(world: World, actor: int, people: list[int]) -> bool:
    """Whether `actor` is one of `people`. With 0, whether any of the caller's characters is."""
    return actor in people if actor else any(world.get(Character, id_).is_played_by(world) for id_ in people)


def is_in_a_scene(world: World, actor: int) -> bool:
    scenes = reachable_scenes(world, all_in_play(world, Scene))
    return is_among(world, actor, [each.character for scene in scenes for each in scene.present])


def sheet(world: World, character: int) -> L5RSheet:
    return sheet_of(world, L5RSheet, character)
