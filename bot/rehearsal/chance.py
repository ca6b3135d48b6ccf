"""Dice and cards that a scene has fixed."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NoReturn

from bot.engine.chance import Chance, Deck, T
from bot.engine.refusal import Refusal
from bot.rehearsal.errors import SceneError


class FixedChance(Chance):
    """Seeded chance, until a scene says what comes next. A face or card that cannot come is kept in `fault`."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed)
        super().__init__(self._random)
        self._faces: Iterator[tuple[int, int]] = iter(())
        self._cards: deque[tuple[str, int]] = deque()
        self.fault: SceneError | None = None

    def seed(self, seed: int) -> None:
        self._random.seed(seed)
        self._faces = iter(())
        self._cards.clear()

    def fix_dice(self, faces: Sequence[int], line: int) -> None:
        self._faces = cycle([(face, line) for face in faces])

    def fix_cards(self, cards: Sequence[str], line: int, *, after_the_rest: bool) -> None:
        if not after_the_rest:
            self._cards.clear()
        self._cards.extend((card, line) for card in cards)

    def die(self, sides: int) -> int:
        if (fixed := next(self._faces, None)) is None:
            return super().die(sides)
        face, line = fixed
        if face > sides:
            self._fail(f"`! dice` on line {line} gives a {face}, but this die has {sides} sides.")
        return face

    def card(self, deck: Deck[T], held: Collection[T]) -> T:
        if not self._cards:
            return super().card(deck, held)
        text, line = self._cards.popleft()
        try:
            card = deck.read(text)
        except Refusal as refusal:
            self._fail(f"`! cards` on line {line} gives `{text}`, which this deck lacks. {refusal}")
        if card not in deck.without(held):
            self._fail(f"`! cards` on line {line} gives `{text}`, which is already out of the deck.")
        return card

    def _fail(self, reason: str) -> NoReturn:
        # The bot catches whatever a rule raises, so the stage has to find the reason here afterwards.
        self.fault = SceneError(reason)
        raise self.fault
