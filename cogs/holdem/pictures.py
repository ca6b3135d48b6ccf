"""Hold'em's pictures: a hand, the table and the showdown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image

from bot.engine.names import capitalised
from bot.pictures.canvas import CLOTH, MARGIN, WIDTH, Canvas
from bot.pictures.cards import card_back, card_height
from bot.pictures.palette import Colour
from bot.pictures.picture import Picture
from bot.pictures.sketch import Sketch
from bot.pictures.text import Font, legible
from bot.rules.holdem.cards import Card, in_order, spoken_name
from bot.rules.holdem.events import ShownHand
from bot.rules.holdem.ranking import best_five, describe, strength
from bot.rules.holdem.state import TABLE_CARDS
from cogs.holdem.faces import Shading, face

_ALT_LIMIT = 1024
_INSIDE = WIDTH - 2 * MARGIN
_LARGE, _MEDIUM, _SMALL = 110, 80, 55
_GAP = 8
_PAD = 12
_STAR = 22
_PANEL = Colour.NIGHT
_ROOM_FOR_WORDS = {_MEDIUM: 250, _SMALL: 170}
_WORDS_HEIGHT = {_MEDIUM: 80, _SMALL: 68}


class HandPicture(Picture, name="hand"):
    hand: tuple[Card, ...]
    table: tuple[Card, ...] = ()

    def alt(self) -> str:
        seen = self.table + self.hand
        table = f" On the table: {_spoken_list(self.table)}." if self.table else ""
        best = f" The best five: {_spoken_list(best_five(seen))}." if len(seen) > 5 else ""
        return f"In hand: {_spoken_list(in_order(self.hand))}.{table} That makes {describe(strength(seen))}.{best}"

    def is_quick(self) -> bool:
        return True

    def draw(self) -> bytes:
        """The table's cards are on a panel, with the hand beside it. A hand too wide for one row has smaller cards."""
        seen, hand = self.table + self.hand, in_order(self.hand)
        best, top = _cards_to_mark(seen), 78
        stars = _STAR if best else 0
        panel = (_span(TABLE_CARDS, _MEDIUM) + 2 * _PAD, card_height(_LARGE) + stars + _GAP)
        left = MARGIN + (panel[0] + _PAD if self.table else 0)
        room = WIDTH - MARGIN - left
        width = _LARGE if _span(len(hand), _LARGE) <= room else _MEDIUM
        across, step = (room + _GAP) // (width + _GAP), card_height(width) + stars + _GAP
        rows = [hand[first : first + across] for first in range(0, len(hand), across)]
        spare = max(0, panel[1] - len(rows) * step)
        canvas = Canvas(top + len(rows) * step + spare)
        canvas.write(capitalised(describe(strength(seen))), MARGIN, 44, _INSIDE, size=38, ink=Colour.GOLD, centred=True)
        if self.table:
            canvas.panel(MARGIN, top, panel, _PANEL, _PANEL)
            canvas.write("Table", MARGIN + _PAD, top + 21, 160, size=26, ink=Colour.MIST, ground=_PANEL)
            _lay_cards(canvas, self.table, MARGIN + _PAD, top + 40, _MEDIUM, best, _PANEL)
        for number, row in enumerate(rows):
            indent = (room - _span(len(row), width)) // 2
            _lay_cards(canvas, row, left + indent, top + spare + number * step, width, best, CLOTH)
        return canvas.png()


class TablePicture(Picture, name="table"):
    table: tuple[Card, ...]
    more_to_come: bool = True

    def alt(self) -> str:
        to_come = TABLE_CARDS - len(self.table) if self.more_to_come else 0
        return f"On the table: {_spoken_list(self.table)}." + (f" {to_come} more to come." if to_come else "")

    def is_quick(self) -> bool:
        return True

    def draw(self) -> bytes:
        canvas, left = Canvas(MARGIN + card_height(_LARGE) + _GAP), _centred_left(TABLE_CARDS, _LARGE)
        _lay_cards(canvas, self.table, left, MARGIN, _LARGE, (), CLOTH)
        if self.more_to_come:
            for place in range(len(self.table), TABLE_CARDS):
                canvas.place(card_back(_LARGE, CLOTH), left + place * (_LARGE + _GAP), MARGIN)
        return canvas.png()


class ShowdownPicture(Picture, name="showdown"):
    table: tuple[Card, ...]
    hands: tuple[ShownHand, ...]

    def alt(self) -> str:
        opening = "The showdown." + (f" On the table: {_spoken_list(self.table)}." if self.table else "")
        with_cards = [f"{self._result(hand)}: {_spoken_list(in_order(hand.cards))}." for hand in self._winners_first()]
        if len(text := " ".join([opening, *with_cards])) <= _ALT_LIMIT:
            return text
        told = [opening, *(f"{self._result(hand)}." for hand in self._winners_first())]
        text = " ".join(told)
        while len(text) > _ALT_LIMIT:
            told.pop()
            text = " ".join([*told, f"And {len(self.hands) + 1 - len(told)} more."])
        return text

    def draw(self) -> bytes:
        spots = _arrange(self._winners_first(), MARGIN + (card_height(_MEDIUM) + 14 if self.table else 0))
        canvas = Canvas(max(spot.top + spot.height for spot in spots) + _GAP)
        if self.table:
            canvas.write("Table", MARGIN + _PAD + 4, MARGIN + card_height(_MEDIUM) // 2, 160, size=30, ink=Colour.MIST)
            _lay_cards(canvas, self.table, _centred_left(len(self.table), _MEDIUM), MARGIN, _MEDIUM, (), CLOTH)
        for spot in spots:
            self._draw_hand(canvas, spot)
        return canvas.png()

    def _winners_first(self) -> list[ShownHand]:
        return sorted(self.hands, key=lambda hand: not hand.won)

    def _result(self, hand: ShownHand) -> str:
        return f"{hand.name} {'wins with' if hand.won else 'has'} {describe(strength(self.table + hand.cards))}"

    def _draw_hand(self, canvas: Canvas, spot: "_Spot") -> None:
        hand, seen = spot.hand, self.table + spot.hand.cards
        canvas.panel(spot.left, spot.top, (spot.width, spot.height), _PANEL, Colour.GOLD if hand.won else _PANEL)
        cards_width = _span(len(hand.cards), spot.card_width)
        left, room = spot.left + _PAD + 4, spot.width - 2 * _PAD - 4
        cards_top = spot.top + spot.height - _PAD - card_height(spot.card_width)
        if spot.stacked:
            cards_left = spot.left + (spot.width - cards_width) // 2
        else:
            cards_left = spot.left + spot.width - _PAD - cards_width
            room -= cards_width + _GAP
        best = _cards_to_mark(seen)
        _lay_cards(canvas, in_order(hand.cards), cards_left, cards_top, spot.card_width, best, _PANEL, stars=False)

        words = capitalised(describe(strength(seen)))
        lines = [words] if spot.stacked else words.replace(", ", ",\n").splitlines()
        name_size, size = (34, 26) if spot.card_width == _MEDIUM else (28, 21)
        step = size + 5
        middle = spot.top + 30 if spot.stacked else spot.top + (spot.height - len(lines) * step) // 2
        for number, line in enumerate(lines, 1):
            canvas.write(
                line, left, middle + 3 + number * step, room, size=size, ink=Colour.MIST, ground=_PANEL, font=Font.SANS
            )
        if hand.won:
            canvas.place(_star(name_size, _PANEL), left, middle - name_size // 2)
            left, room = left + name_size + 4, room - name_size - 4
        name = legible(hand.name, Font.SERIF, otherwise=f"Hand {self.hands.index(hand) + 1}")
        canvas.write(
            name, left, middle, room, size=name_size, ink=Colour.GOLD if hand.won else Colour.PAPER, ground=_PANEL
        )


@dataclass(frozen=True)
class _Spot:
    """Where a shown hand goes. Its words are beside its cards, or above them when it is `stacked`."""

    hand: ShownHand
    left: int
    top: int
    width: int
    height: int
    card_width: int
    stacked: bool


def _arrange(hands: Sequence[ShownHand], top: int) -> list[_Spot]:
    """A row for each hand. In a crowd the cards are smaller, and neighbours with few of them share a row."""
    crowded = len(hands) > 5
    half = (_INSIDE - _GAP) // 2

    def beside(hand: ShownHand, card_width: int, width: int) -> bool:
        return _span(len(hand.cards), card_width) + _ROOM_FOR_WORDS[card_width] + 2 * _PAD <= width

    spots: list[_Spot] = []
    waiting = list(hands)
    while waiting:
        shared = crowded and len(waiting) > 1 and all(beside(hand, _SMALL, half) for hand in waiting[:2])
        for column in range(2 if shared else 1):
            hand, width = waiting.pop(0), half if shared else _INSIDE
            card_width = _SMALL if crowded or _span(len(hand.cards), _MEDIUM) > width - 2 * _PAD else _MEDIUM
            stacked = not beside(hand, card_width, width)
            height = card_height(card_width) + 2 * _PAD + (_WORDS_HEIGHT[card_width] if stacked else 0)
            spots.append(_Spot(hand, MARGIN + column * (half + _GAP), top, width, height, card_width, stacked))
        top += spots[-1].height + _GAP
    return spots


def _cards_to_mark(seen: Sequence[Card]) -> list[Card]:
    """The best five, or none where every card counts and a mark would say nothing."""
    return best_five(seen) if len(seen) > 5 else []


def _lay_cards(
    canvas: Canvas,
    cards: Sequence[Card],
    left: int,
    top: int,
    width: int,
    best: Collection[Card],
    ground: Colour,
    *,
    stars: bool = True,
) -> None:
    for place, card in enumerate(cards):
        look = Shading.BEST if card in best else Shading.SPARE if best else Shading.PLAIN
        card_left = left + place * (width + _GAP)
        canvas.place(face(card, width, look, ground), card_left, top)
        if stars and look is Shading.BEST:
            canvas.place(_star(_STAR, ground), card_left + (width - _STAR) // 2, top + card_height(width) + 3)


@cache
def _star(size: int, ground: Colour) -> Image.Image:
    sketch = Sketch((size, size), ground, scale=size)
    sketch.star((0.5, 0.53), 0.43, Colour.GOLD)
    return sketch.finish()


def _span(count: int, card_width: int) -> int:
    return count * (card_width + _GAP) - _GAP


def _centred_left(count: int, card_width: int) -> int:
    return (WIDTH - _span(count, card_width)) // 2


def _spoken_list(cards: Sequence[Card]) -> str:
    return ", ".join(map(spoken_name, cards))
