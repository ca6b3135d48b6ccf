"""What a system keeps at a table outside its conflicts, and the hooks by which it hears of changes there."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.engine.characters import Character, Sheet
from bot.engine.events import Audience, Event
from bot.engine.moves import Move
from bot.engine.referees import Number
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry

# A character, and their sheet as it was, or None if they are new.
SheetChange = tuple[Character, Sheet | None]


class Span(StrEnum):
    SCENE = "scene"
    DAY = "day"
    NIGHT = "night"


class Host:
    """A system whose conflicts change how another system plays within them. A guest extends this with its own needs."""

    def replacement_move(self, world: World, move: Move) -> Move | None:
        """The host's own move, to be made instead of a guest's."""
        return None


class TableHooks:
    """Override what applies."""

    def hands(self, world: World) -> Iterable[tuple[Audience, Event]]:
        """An event that shows each hidden hand to its holder. Undo resends those that it changes."""
        return ()

    def numbers(self, world: World) -> Iterable[Number]:
        """Numbers outside any conflict that the GM may correct."""
        return ()

    def appointments(self, world: World) -> Iterable[tuple[Sequence[int], str]]:
        """What is still to come, such as a duel, with the characters whose players know of it. The ledger lists it."""
        return ()

    def scene_ends(self, world: World, conflicts: Sequence[int], characters: Sequence[int]) -> Iterable[str]:
        """End the scene for these alone: other rooms play on. Returns what that resets, in words fit for the table."""
        return ()

    def time_passes(self, world: World, span: Span) -> Iterable[str]:
        """Start a game day or night. Returns what that resets, in words fit for the whole table."""
        return ()

    def left_out_of_export(self, world: World) -> Iterable[str]:
        """What the table now has that /table export omits, and what to do about it. One sentence each."""
        return ()

    def lost_by_leaving(self, world: World, user: int) -> Iterable[str]:
        """What `player_left` would take back, in words that follow “loses”."""
        return ()

    def player_left(self, world: World, user: int) -> None:
        """Take back whatever belonged to the player and not to a character."""

    def gms_changed(self, world: World, user: int) -> None:
        """That user has just become a GM, or stopped being one."""

    def sheets_changed(self, world: World, changes: Sequence[SheetChange]) -> None:
        """Sheets were typed, copied, imported or edited. Unlike a turn, this may read the whole roster."""

    def character_renamed(self, world: World, character: Character, old_name: str) -> None:
        """Correct whatever refers to that character by name."""

    def character_removed(self, world: World, character: Character) -> None:
        """Forget a character who is about to be deleted, and is already out of every conflict."""


def all_hands(world: World) -> list[tuple[Audience, Event]]:
    return [hand for hooks in registry.hooks.values() for hand in hooks.hands(world)]


def hands_in_play(world: World) -> list[tuple[Audience, Event]]:
    """Like `all_hands`, but only for the systems that have a conflict running."""
    in_play = sorted({registry.referees[waiting.conflict_kind].system for waiting in world.all(Waiting)})
    return [hand for name in in_play if name in registry.hooks for hand in registry.hooks[name].hands(world)]


def resend_changed_hands(world: World, before: list[tuple[Audience, Event]]) -> None:
    """Show each hand whose cards or holder differ from `before`, which `all_hands` gave."""
    world.events += [hand for hand in all_hands(world) if hand not in before]
