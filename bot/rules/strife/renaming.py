"""Renaming what was named after a character: a side, an invitation or a roll."""

from bot.engine.characters import Character, knows_of
from bot.engine.conflicts import C
from bot.engine.memory.presence import Presence
from bot.engine.names import fold
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.membership import SIDE_SUFFIX
from bot.rules.strife.state import Gathering, LoneRoll, Scene


def _known_conflicts(world: World, kind: type[C]) -> list[C]:
    """The conflicts that the caller knows of.

    A player who takes a secret NPC's name renames that NPC, which must change nothing in a room hidden from them.
    """
    return [each for each in world.all(kind) if knows_of(world, world.get(Waiting, each.id))]


def follow_rename(world: World, character: Character, old_name: str) -> None:
    follows = {old_name: character.name, old_name + SIDE_SUFFIX: character.name + SIDE_SUFFIX}

    def renamed_sides(names: list[str]) -> list[str]:
        """The sides' new names. A side keeps its old name if another already has the new one."""
        wanted = [(name, follows.get(name, name)) for name in names]
        return [old if fold(new) in map(fold, {*names} - {old}) else new for old, new in wanted]

    for scene in _known_conflicts(world, Scene):
        if scene.find(character.id):
            scene.sides = renamed_sides(scene.sides)
            for question in scene.questions:
                question.about = character.name if question.about == old_name else question.about
    # A duel's side keeps its name from the scene, although someone else may have spoken for it.
    presence = world.find(Presence, character.id)
    is_known = character.owner is not None or (presence is not None and presence.known)
    for duel in _known_conflicts(world, Duel):
        if is_known or character.id in duel.cast():
            for side, name in zip(duel.sides, renamed_sides([side.name for side in duel.sides]), strict=True):
                side.name = name
    for gathering in _known_conflicts(world, Gathering):
        if gathering.company[0] == character.id:
            gathering.title = Gathering.title_for(character.name, gathering.rest)
    for roll in _known_conflicts(world, LoneRoll):
        if roll.contests[0].attack.character == character.id:
            roll.title = LoneRoll.title_for(character.name, roll.contests[0])
