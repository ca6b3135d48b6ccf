"""How a conflict with a lobby starts: it is opened, people join it, and it begins.

A system subclasses each of the three moves with its own verb and fields. Its referee says when it is ready.
A duel has no `Join`, and one that a scene has agreed takes that scene's place with no `Start`.
A draw, a lone roll and an invitation to rest have no lobby. They call `conflicts.create`, and are in play at once.
"""

from abc import abstractmethod
from typing import ClassVar, Generic, Self

from bot.engine import conflicts
from bot.engine.characters import Character, is_secret, own_characters
from bot.engine.conflicts import C
from bot.engine.gm.interventions import End
from bot.engine.moves import AsCharacter, Expiry, Move, Play, Ruling, Who
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.world import World


class Start(Move, Generic[C]):
    """Open a conflict. It begins at once if enough characters were named, and otherwise waits in its lobby."""

    starts_here = True
    # What the GM's undo calls it, as in "the start of *a hand*".
    noun: ClassVar[str]

    def label(self, world: World) -> str:
        return f"the start of {self.noun}"

    @abstractmethod
    def build(self, world: World) -> C:
        """The conflict, before it has an id. The system's `Starter` must make its own with the same code."""

    @abstractmethod
    def open(self, world: World, conflict: C) -> None:
        """Announce it, and bring in whoever was named."""

    def apply(self, world: World) -> None:
        conflict = conflicts.create(world, self.build(world))
        self.open(world, conflict)
        referee = referee_of(conflict)
        if not referee.why_not_ready(world, conflict):
            referee.begin(world, conflict)


class Join(Play[C], Generic[C]):
    """Join a conflict. Anyone may, with characters of their own."""

    by = Who.ANYONE
    expires = Expiry.WITH_UNDO
    undo_label = "{caller}'s joining"
    # The refusal once the conflict has begun. With none, latecomers may join by themselves.
    too_late: ClassVar[str] = ""

    def check(self, world: World) -> None:
        if self.too_late and self.conflict_in(world).has_begun:
            raise Refusal(self.too_late)

    def named(self, world: World) -> list[Character]:
        """The characters whom the caller named. If none, the caller's own character of one of `games` joins."""
        return [world.get(Character, self.actor)] if self.actor > 0 else []

    def naming(self, character: Character) -> Self:
        """This move, for that character. It is offered where `named` gives nobody."""
        return self.but(actor=character.id)

    @abstractmethod
    def enter(self, world: World, conflict: C, characters: list[Character]) -> None:
        """Bring them in, and tell the table."""

    def own(self, world: World) -> list[Character]:
        """The caller's characters who could join or, if all have joined already, all of them."""
        own = own_characters(world, *self.games)
        cast = self.conflict_in(world).cast()
        return [character for character in own if character.id not in cast] or own

    def free_characters(self, world: World) -> list[Character]:
        """The caller's characters who could join."""
        cast = self.conflict_in(world).cast()
        return [character for character in self.own(world) if character.id not in cast]

    def apply(self, world: World) -> None:
        characters = self.named(world) or [self._only_own_character(world)]
        for character in characters:
            AsCharacter(actor=character.id).resolved(world)
        self.enter(world, self.conflict_in(world), characters)

    def _only_own_character(self, world: World) -> Character:
        own = self.own(world)
        if not own:
            raise self.no_character()
        # Joining makes an NPC known, so a secret one is never chosen without asking.
        if len(own) > 1 or is_secret(world, own[0]):
            raise Refusal("Who joins?", [(each.name, self.naming(each)) for each in own])
        return own[0]


class Begin(Ruling[C], Generic[C]):
    # The refusal once the conflict has begun.
    too_late: ClassVar[str]
    undo_label = "beginning play"

    def check(self, world: World) -> None:
        conflict = self.conflict_in(world)
        if conflict.has_begun:
            raise Refusal(self.too_late)
        if reason := referee_of(conflict).why_not_ready(world, conflict):
            raise Refusal(reason)

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        referee_of(conflict).begin(world, conflict)

    def or_call_off(self, world: World) -> Move:
        """The harmless move in a lobby: this one or, if the conflict cannot begin, its end."""
        return self if self.allowed(world) else End(conflict=self.conflict)
