"""Heat and its four levels."""

from bot.engine.events import GMS
from bot.engine.rooms import is_shelved
from bot.engine.world import World
from bot.rules.strife.events import Breached, HeatChanged, LevelChanged
from bot.rules.strife.intents import Level
from bot.rules.strife.sheet_changes import breach, strife_in
from bot.rules.strife.state import MOST_OFFSET, Challenge, Scene

THRESHOLDS = {Level.CALM: 0, Level.INTENSE: 16, Level.SHOUTING_MATCH: 31, Level.DUEL: 50}


def level_at(heat: int) -> Level:
    return max(level for level, least in THRESHOLDS.items() if heat >= least)


def heat(world: World, scene: Scene) -> int:
    return scene.offset + sum(strife_in(world, scene, participant.character) for participant in scene.contenders)


def shift_offset(scene: Scene, amount: int) -> None:
    scene.offset = max(0, min(MOST_OFFSET, scene.offset + amount))


def update_level(world: World, scene: Scene) -> None:
    """Work out the level, after a whole action."""
    if not scene.tracks_heat:
        return
    now = heat(world, scene)
    if now != scene.noted_heat:
        scene.noted_heat = now
        world.emit(HeatChanged(scene.topic(), now, scene.offset), GMS)
    level = level_at(now)
    scene.is_held_below_duel = scene.is_held_below_duel and level is Level.DUEL
    if scene.challenge or scene.is_challenged:
        level = Level.DUEL
    elif is_shelved(world, scene.id):
        # Strife from elsewhere must not cost Honor, or call a duel, where nobody can move.
        level = min(level, scene.level)
    elif scene.is_held_below_duel:
        level = Level.SHOUTING_MATCH
    if level is not scene.level:
        world.emit(LevelChanged(level, rose=level > scene.level))
        scene.level = level
    if level >= Level.SHOUTING_MATCH and not scene.has_shouted:
        scene.has_shouted = True
        world.emit(Breached())
        for participant in scene.contenders:
            breach(world, participant.character, major=True)
    if level is Level.DUEL and scene.challenge is None:
        scene.challenge, scene.is_challenged = Challenge(round=scene.round), False
