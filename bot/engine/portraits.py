"""A character's portrait, and speaking in character with no move."""

from typing import Annotated

from pydantic import Field

from bot.engine.characters import name_of
from bot.engine.conflicts import go_to_private_room
from bot.engine.events import CALLER, Event
from bot.engine.moves import AsCharacter, Move
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World

MOST_PORTRAIT_LENGTH = 16_000


class Portrait(Record, kind="portrait"):
    """Stored under its character's id. `webp` is a small picture, in base 64."""

    webp: Annotated[str, Field(max_length=MOST_PORTRAIT_LENGTH, pattern=r"^UklG[A-Za-z0-9+/]+=*$")]


class PortraitSet(Event):
    name: str
    webp: str


class SetPortrait(AsCharacter, Move, verb="character.portrait"):
    """With no picture, it takes the portrait away."""

    internal_only = True

    webp: str = ""

    def apply(self, world: World) -> None:
        name = name_of(world, self.actor)
        if self.webp:
            world.put(Portrait(id=self.actor, webp=self.webp))
        elif old := world.find(Portrait, self.actor):
            world.delete(old)
        else:
            raise Refusal(f"{name} has no portrait. Attach a picture to give them one.")
        world.emit(PortraitSet(name, self.webp), CALLER)


class Said(Event):
    name: str
    speech: str


class Say(AsCharacter, Move, verb="say"):
    undoable = False
    undo_label = "{actor}'s speech"

    speech: Prose = ""

    def apply(self, world: World) -> None:
        speech = take_speech(world, self.speech, self.actor)
        if not speech:
            raise Refusal("Write what they say, or first choose a post of yours with “Use as my speech”.")
        go_to_private_room(world, [self.actor])
        world.emit(Said(name_of(world, self.actor), speech))
