"""Giving back the speech of an action that will not be rolled."""

from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.debate.state import Debate, Declaration, Faction


def hand_back_speech(world: World, declaration: Declaration | None) -> None:
    if declaration:
        leave_unsaid(world, declaration.speaker, declaration.speech)
        declaration.speech = ""


def hand_back_speeches(world: World, debate: Debate, faction: Faction) -> None:
    """Hand back the faction's sealed speech, and those of declarations that were withdrawn and not made again."""
    for declaration in (faction.declaration, *(debate.participant(member).last for member in faction.members)):
        hand_back_speech(world, declaration)
