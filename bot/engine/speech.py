"""A post that a player has already written, kept to be the speech of their next move."""

from bot.engine import limits
from bot.engine.characters import keeper_of, owner_of
from bot.engine.events import CALLER, Audience, Notice
from bot.engine.moves import Move
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.rooms import private_channel
from bot.engine.world import World


class Speech(Record, kind="speech"):
    """A prepared speech, stored under its author's id."""

    text: Prose = ""
    # The private room in which it was written, and where alone it may be said. 0 is anywhere.
    room: int = 0


class SpeechKept(Notice):
    text: str
    is_for_this_room: bool = False


class HandedBack(Notice):
    """Returns unused words to their author: other words replaced them, or their move did not happen."""

    text: str


def hand_back(world: World, old: str, new: str, to: Audience = CALLER) -> None:
    if old and old != new:
        world.emit(HandedBack(old), to)


def leave_unsaid(world: World, character: int, speech: str | None, *, keep: bool = False) -> None:
    """Return a speech to its writer, because the action that it went with will not happen.

    With `keep` it becomes their prepared speech, unless they have one or it was meant for a private room.
    """
    owner, keeper = owner_of(world, character), keeper_of(world, character)
    if keep and speech and owner is not None and not private_channel(world) and world.find(Speech, owner) is None:
        world.emit(SpeechKept(world.put(Speech(id=owner, text=speech)).text), keeper)
    else:
        hand_back(world, speech or "", "", keeper)


class KeepSpeech(Move, verb="speech.keep"):
    undo_label = "{caller}'s prepared speech"

    text: Prose

    def apply(self, world: World) -> None:
        earlier = world.find(Speech, world.user)
        hand_back(world, earlier.text if earlier else "", self.text.strip())
        speech = Speech(id=world.user, text=limits.passage(self.text, required=True), room=private_channel(world))
        world.emit(SpeechKept(world.put(speech).text, bool(speech.room)), CALLER)


def _speech_for_here(world: World) -> Speech | None:
    speech = world.find(Speech, world.user)
    return speech if speech and speech.room in (0, private_channel(world)) else None


def prepared_speech(world: World) -> str:
    speech = _speech_for_here(world)
    return speech.text if speech else ""


def take_speech(world: World, typed: str, actor: int) -> str:
    """What was typed or, failing that, the caller's prepared speech. Either way the prepared one is used up.

    A form opens with the prepared one in its box, so whoever sends that blank has chosen to say nothing.
    """
    typed = limits.passage(typed)
    # An NPC that plays itself during someone's move must not speak their words.
    speech = None if actor in world.unattended else _speech_for_here(world)
    if speech is None:
        return typed
    world.delete(speech)
    said = typed if typed or world.left_a_box_blank else speech.text
    hand_back(world, speech.text, said)
    return said
