"""Whose rolls have Stress Dice outside a scene."""

from typing import Any

from bot.engine.records import Record
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import feelings
from bot.rules.strife.state import Scene, StressDice, StrifeSettings


class StrifePlayed(Record, kind="strife.played"):
    """Whether the table has had a scene."""

    version = 2

    has_had_a_scene: bool = False

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 had no field, and was stored only once the table had had a scene."""
        return data | {"has_had_a_scene": True}


def _is_public(world: World, scene: Scene) -> bool:
    """Whether it has begun outside a private room. A private scene must not change outsiders' dice."""
    room = world.find(Room, scene.id)
    return scene.has_begun and not (room and room.private)


def note_scene(world: World, scene: Scene) -> None:
    if _is_public(world, scene):
        world.put(StrifePlayed(has_had_a_scene=True))


def has_stress_dice(world: World, character: int) -> bool:
    setting, own = world.ensure(StrifeSettings).stress_dice, sheet(world, character)
    if setting is not StressDice.AUTO:
        return setting is StressDice.ON
    if world.ensure(StrifePlayed).has_had_a_scene:
        return True
    return bool(any(_is_public(world, scene) for scene in world.all(Scene)) or own.strife or feelings(own))
