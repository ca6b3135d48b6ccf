"""How a debate responds to a character being renamed or deleted."""

from bot.engine.characters import Character
from bot.engine.hooks import TableHooks
from bot.engine.world import World
from bot.rules.debate import membership
from bot.rules.debate.state import Debate


class DebateHooks(TableHooks):
    def character_renamed(self, world: World, character: Character, old_name: str) -> None:
        for aftermath in (aftermath for debate in world.all(Debate) for aftermath in debate.aftermaths):
            if aftermath.person == old_name:
                aftermath.person = character.name

    def character_removed(self, world: World, character: Character) -> None:
        for debate in world.all(Debate):
            with world.within(debate.id):
                membership.forget(world, debate, character.id)
