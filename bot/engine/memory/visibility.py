"""Whether /who lists a character, and the GM's move that sets what it says of them."""

from enum import StrEnum

from bot.engine import limits
from bot.engine.characters import Character, name_of
from bot.engine.events import CALLER, Event
from bot.engine.memory.base_requests import NONE, CharactersMove
from bot.engine.memory.presence import Presence
from bot.engine.names import fold
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World


class Visibility(StrEnum):
    KNOWN = "known"
    UNKNOWN = "unknown"
    SECRET = "secret"


class PresenceSet(Event):
    name: str
    title: str
    known_for: str
    visibility: Visibility


def visibility_of(world: World, character: Character) -> Visibility:
    presence = world.find(Presence, character.id) or Presence()
    if character.owner is not None or presence.known:
        return Visibility.KNOWN
    return Visibility.SECRET if presence.secret else Visibility.UNKNOWN


class SetPresence(CharactersMove, verb="gm.who"):
    """Set what /who says of characters, and whether it lists them. What is left blank stays as it is."""

    visibility: Visibility | None = None
    title: Prose = ""
    known_for: Prose = ""

    def label(self, world: World) -> str:
        # Nothing in the log ties this move to a player, so /privacy would never find their character's name in it.
        is_played = any(character.owner is not None for character in self.chosen(world))
        return "a change to /who" if is_played else f"what is known of {self.names(world)}"

    def apply(self, world: World) -> None:
        title = limits.line(self.title, "A title", limits.NAME, required=False)
        known_for = limits.line(self.known_for, "What is known", limits.NOTE, required=False)
        if not (title or known_for or self.visibility):
            raise Refusal("Say what to change, with show:, title: or known_for:.")
        for character in self.chosen(world):
            presence = world.ensure(Presence, character.id)
            if title:
                presence.title = "" if fold(title) == NONE else title
            if known_for:
                presence.known_for = "" if fold(known_for) == NONE else known_for
            if self.visibility:
                self._set_visibility(world, character, presence)
            shown = visibility_of(world, character)
            world.emit(PresenceSet(character.name, presence.title, presence.known_for, shown), CALLER)

    def _set_visibility(self, world: World, character: Character, presence: Presence) -> None:
        if character.owner is not None and self.visibility is not Visibility.KNOWN:
            raise Refusal(f"{name_of(world, character.id)} is a player's character, whom everyone knows. Name an NPC.")
        presence.known, presence.secret = self.visibility is Visibility.KNOWN, self.visibility is Visibility.SECRET
        presence.met = []
        if character.passing and presence.known:
            world.put(character.but(passing=False))
