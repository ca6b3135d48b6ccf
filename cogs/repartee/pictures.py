"""Repartee's pictures: a hand, and the sides on the table."""

import textwrap
from functools import cache
from math import ceil

from PIL import Image

from bot.engine.names import clipped, counted
from bot.pictures.canvas import CLOTH, MARGIN, WIDTH, Canvas, plain_frame
from bot.pictures.cards import card_height
from bot.pictures.palette import Colour
from bot.pictures.picture import Picture
from bot.pictures.sketch import Sketch
from bot.pictures.text import Font, legible
from bot.rules.repartee.cards import STATS, Card, arcanum, is_major, suit_of, title_of
from bot.rules.repartee.view import SideView
from cogs.repartee.emblems import lily
from cogs.repartee.faces import back, face

_ALT_LIMIT = 1024
_INSIDE = WIDTH - 2 * MARGIN
_GAP = 8
_PAD = 12
_PANEL = Colour.NIGHT
_LARGE, _MEDIUM, _SMALL = 120, 90, 75
_COUNTER = 26
_MOST_COUNTERS = 10
# The lines in a side's row, which its words share with its counters and other points.
_LINES, _LINE_HEIGHT = 4, 31


class TarotHand(Picture, name="tarot"):
    cards: tuple[Card, ...]

    def alt(self) -> str:
        suits = dict.fromkeys(suit_of(card) for card in self.cards if not is_major(card))
        stats = "".join(f" {suit} use {STATS[suit]}." for suit in suits)
        return clipped(f"In hand: {', '.join(map(title_of, self.cards))}.{stats}", _ALT_LIMIT)

    def is_quick(self) -> bool:
        return len(self.cards) <= 10

    def draw(self) -> bytes:
        width, most = (_LARGE, 5) if len(self.cards) <= 15 else (_SMALL, 7)
        rows = max(1, ceil(len(self.cards) / most))
        across, step = ceil(len(self.cards) / rows), card_height(width) + _GAP
        canvas = Canvas(MARGIN + 4 + rows * step - _GAP, _border)
        for row in range(rows):
            cards = self.cards[row * across : (row + 1) * across]
            left = (WIDTH - len(cards) * (width + _GAP) + _GAP) // 2
            for place, card in enumerate(cards):
                canvas.place(face(card, width, CLOTH), left + place * (width + _GAP), MARGIN + 4 + row * step)
        return canvas.png()


class SidesPicture(Picture, name="sides"):
    """`best` is the numbers of the sides that a result singles out."""

    sides: tuple[SideView, ...]
    best: tuple[int, ...] = ()
    interruption: Card | None = None

    def alt(self) -> str:
        told = [] if self.interruption is None else [f"Interrupted by {title_of(self.interruption)}."]
        for side in self.sides:
            lies = f"{title_of(side.card)}, {'upright' if side.upright else 'horizontal'}"
            shows = "face down" if side.conceded else f"{lies}, {counted(side.counters, 'counter')}, total {side.total}"
            told.append(f"{clipped(side.text, 40)}: {shows}.")
        return clipped(" ".join(told), _ALT_LIMIT)

    def is_quick(self) -> bool:
        return len(self.sides) <= 4

    def draw(self) -> bytes:
        step = card_height(_MEDIUM) + 2 * _PAD + _GAP
        top = MARGIN + (0 if self.interruption is None else card_height(_LARGE) + 2 * _PAD + _GAP)
        canvas = Canvas(top + len(self.sides) * step - _GAP, _border)
        if self.interruption is not None:
            _draw_interruption(canvas, self.interruption)
        for place, side in enumerate(self.sides):
            _draw_side(canvas, side, top + place * step, best=side.number in self.best)
        return canvas.png()


def _draw_interruption(canvas: Canvas, card: Card) -> None:
    height, left = card_height(_LARGE), MARGIN + 2 * _PAD + card_height(_LARGE)
    room = WIDTH - MARGIN - _PAD - left
    canvas.place(face(card, _LARGE, CLOTH), MARGIN + _PAD + (height - _LARGE) // 2, MARGIN + _PAD)
    canvas.write(title_of(card), left, MARGIN + 56, room, size=40, ink=Colour.GOLD)
    for number, line in enumerate(textwrap.wrap(arcanum(card).meaning, 28)):
        canvas.write(line, left, MARGIN + 104 + 34 * number, room, size=27, ink=Colour.MIST, font=Font.SANS)


def _draw_side(canvas: Canvas, side: SideView, top: int, *, best: bool) -> None:
    """The card has a square to itself, so that it can lie either way."""
    square = card_height(_MEDIUM)
    canvas.panel(MARGIN, top, (_INSIDE, square + 2 * _PAD), _PANEL, Colour.GOLD if best else _PANEL)
    card = back(_MEDIUM, _PANEL) if side.conceded else face(side.card, _MEDIUM, _PANEL)
    if not side.upright and not side.conceded:
        card = card.transpose(Image.Transpose.ROTATE_90)
    canvas.place(card, MARGIN + _PAD + (square - card.width) // 2, top + _PAD + (square - card.height) // 2)

    left, right = MARGIN + square + 2 * _PAD, WIDTH - MARGIN - _PAD - 96
    words, ink = legible(side.text, Font.SERIF, f"Side {side.number}"), Colour.FADED if side.conceded else Colour.PAPER
    extras = "Conceded" if side.conceded else _extras(side)
    chips = 0 if side.conceded else min(side.counters, _MOST_COUNTERS)
    other_lines = (1 if chips else 0) + (1 if extras else 0)
    wrapped = textwrap.wrap(words, 25, max_lines=_LINES - other_lines, placeholder="…")
    middle = top + _PAD + (square - (len(wrapped) + other_lines - 1) * _LINE_HEIGHT) // 2
    for line in wrapped:
        canvas.write(line, left, middle, right - left, size=27, ink=ink, ground=_PANEL)
        middle += _LINE_HEIGHT
    if chips:
        shown = chips if side.counters == chips else 1
        for chip in range(shown):
            canvas.place(_counter(), left + chip * (_COUNTER + 3), middle - _COUNTER // 2 + 2)
        after = left + shown * (_COUNTER + 3) + 4
        canvas.write(
            f"+{side.counters}", after, middle + 2, 70, size=22, ink=Colour.GOLD, ground=_PANEL, font=Font.SANS
        )
        middle += _LINE_HEIGHT
    if extras:
        canvas.write(extras, left, middle, right - left, size=22, ink=Colour.MIST, ground=_PANEL, font=Font.SANS)
    if not side.conceded:
        total, middle = str(side.total), top + _PAD + square // 2
        canvas.write(total, right + 4, middle, 92, size=60, ink=Colour.GOLD, ground=_PANEL, centred=True)


def _extras(side: SideView) -> str:
    parts = [f"{name} {points:+}" for name, points in (("Belief", side.belief), ("Favours", side.favours)) if points]
    return " · ".join([*parts, "Partial victory"] if side.partial else parts)


@cache
def _counter() -> Image.Image:
    sketch = Sketch((_COUNTER, _COUNTER), _PANEL, scale=_COUNTER / 20)
    for radius, paint in ((9.8, Colour.GOLD), (7.6, Colour.LEATHER), (6.4, Colour.GOLD)):
        sketch.disc((10, 10), radius, paint)
    return sketch.finish()


@cache
def _border() -> Image.Image:
    sketch, height = plain_frame(Colour.NIGHT)
    lily(sketch, (WIDTH / 2, height - 33), 17)
    for way in (1, -1):
        sketch.stroke([(WIDTH / 2 + way * 34, height - 30), (WIDTH / 2 + way * 270, height - 30)], 1.5, Colour.GOLD)
        lily(sketch, (WIDTH / 2 + way * 292, height - 31), 10)
    return sketch.finish()
