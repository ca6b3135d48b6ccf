"""Injected randomness: dice, and decks that have no order to leak."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Deck(Generic[T]):
    """Every card of a game. `read` turns what someone typed into a card, or refuses."""

    cards: tuple[T, ...]
    read: Callable[[str], T]

    def without(self, held: Collection[T]) -> list[T]:
        """The cards left to draw: those that nobody holds."""
        taken = set(held)
        return [card for card in self.cards if card not in taken]


class Chance:
    """The operating system's randomness, or a seeded generator's in tests."""

    def __init__(self, source: Random | None = None) -> None:
        self._source = source or SystemRandom()

    def die(self, sides: int) -> int:
        return self._source.randrange(sides) + 1

    def card(self, deck: Deck[T], held: Collection[T]) -> T:
        """Draw a card that is not in `held`. The caller makes sure that there is one."""
        return self.choice(deck.without(held))

    def choice(self, options: Sequence[T]) -> T:
        """Pick one at random. A rehearsal's fixed dice and cards do not affect this."""
        return self._source.choice(options)
