"""Saved scenes in a table's file. Characters are referred to by name, and no authors are kept."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.files.memories import ONE_LINE, Name
from bot.engine.names import clipped, fold_name, listing
from bot.engine.prose import with_prose_changed
from bot.engine.refusal import Refusal
from bot.engine.scenarios.roles import Place, startable, starter_of
from bot.engine.scenarios.saved import MOST_SAVED, SavedScene
from bot.engine.scenarios.starter import Scenario, Side
from bot.engine.world import World

MOST_OPTIONS = 100
HIGHEST_OPTION = 99
Line = Annotated[str, Field(max_length=limits.NOTE), ONE_LINE]
Passage = Annotated[str, Field(max_length=limits.SPEECH)]
Options = Annotated[dict[Line, int | Passage], Field(max_length=MOST_OPTIONS)]


class WrittenSide(BaseModel):
    name: Name
    aim: Line = ""


class CastMember(BaseModel):
    name: Name
    side: int = Field(default=0, ge=0)
    options: Options = Field(default_factory=dict)


class WrittenScene(BaseModel):
    system: str
    title: Annotated[Line, Field(min_length=1)]
    topic: Line
    situation: Passage = ""
    sides: list[WrittenSide] = Field(min_length=2, max_length=limits.CAST)
    cast: list[CastMember] = Field(max_length=limits.CAST)
    options: Options = Field(default_factory=dict)
    private: bool = False


def scenes_of(world: World) -> list[WrittenScene]:
    return [_as_written(world, saved) for saved in world.all(SavedScene)]


def _as_written(world: World, saved: SavedScene) -> WrittenScene:
    scenario = with_prose_changed(saved.scenario, str)
    options, cast = dict(scenario.options), []
    for place in saved.places:
        keys = {word: f"{word} {place.character}" for word in starter_of(saved.system).character_options}
        own = {word: options.pop(key) for word, key in keys.items() if key in options}
        if character := world.find(Character, place.character):
            cast.append(CastMember(name=str(character.name), side=place.side, options=own))
    rest = {"system": saved.system, "cast": cast, "options": options, "private": saved.is_private}
    return WrittenScene.model_validate(scenario.model_dump() | rest)


def read_scene(entry: object, names: Collection[str], skipped: list[str]) -> WrittenScene:
    """Validate a scene. `names` are the file's characters, folded. Others in the cast are moved to `skipped`."""
    if not isinstance(entry, dict):
        raise Refusal("It should be an object, with a system, a title, a topic, sides and a cast.")
    scene = WrittenScene.model_validate(entry)
    if scene.system not in startable():
        raise Refusal(f"“{clipped(scene.system)}” is not a system that I know. I know {listing(startable())}.")
    if starter_of(scene.system).needs_topic:
        limits.line(scene.topic, "Its topic")
    if len({fold_name(part.name) for part in scene.cast}) < len(scene.cast):
        raise Refusal("Its cast has someone twice. Keep one.")
    _check_numbers(scene.system, scene.options)
    for part in scene.cast:
        _check_numbers(scene.system, part.options)
        if part.side >= len(scene.sides):
            raise Refusal(f"Give {part.name} a side from 0 to {len(scene.sides) - 1}.")
        if fold_name(part.name) not in names:
            skipped.append(f"{part.name}, of the scene “{clipped(scene.title, 30)}”, who has no sheet in the file")
    skipped += [key for key in entry if key not in WrittenScene.model_fields]
    return scene.model_copy(update={"cast": [part for part in scene.cast if fold_name(part.name) in names]})


def _check_numbers(system: str, options: Options) -> None:
    for key, value in options.items():
        if re.fullmatch(starter_of(system).number_options, key) and value not in range(HIGHEST_OPTION + 1):
            raise Refusal(f"Its “{clipped(key)}” should be a whole number from 0 to {HIGHEST_OPTION}.")


def import_scenes(world: World, scenes: Sequence[WrittenScene], ids: Mapping[str, int]) -> None:
    """Import the scenes, leaving out any that the table already has."""
    existing = scenes_of(world)
    new = [saved for scene in scenes if _as_written(world, saved := _as_saved(scene, ids)) not in existing]
    if (over := len(existing) + len(new) - MOST_SAVED) > 0:
        raise Refusal(
            f"A table keeps at most {MOST_SAVED} scenes, and that file would make {MOST_SAVED + over}. "
            f"Forget {over} in /play, and then save it."
        )
    for saved in new:
        world.put(saved.model_copy(update={"id": world.new_id()}))


def _as_saved(scene: WrittenScene, ids: Mapping[str, int]) -> SavedScene:
    options, places, words = dict(scene.options), [], starter_of(scene.system).character_options
    for part in scene.cast:
        if id_ := ids.get(fold_name(part.name)):
            places.append(Place(character=id_, side=part.side))
            options |= {f"{word} {id_}": part.options[word] for word in words if word in part.options}
    sides = [Side(name=side.name, aim=side.aim) for side in scene.sides]
    scenario = Scenario(title=scene.title, topic=scene.topic, situation=scene.situation, sides=sides, options=options)
    return SavedScene(system=scene.system, scenario=scenario, places=places, is_private=scene.private)
