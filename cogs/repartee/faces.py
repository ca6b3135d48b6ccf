"""Tarot cards, with a number and a suit large enough for a phone."""

from functools import cache

from PIL import Image

from bot.pictures.cards import blank_card
from bot.pictures.palette import Colour, Tint
from bot.pictures.sketch import Paint, Sketch, arc, mirrored
from bot.pictures.text import Font
from bot.rules.repartee.cards import KING, MINORS, STATS, TITLES, Card, Suit, face_of, is_major, suit_of
from cogs.repartee.emblems import SKIN, SUIT_EMBLEMS, crown, horse, lily, smiling_face
from cogs.repartee.major_faces import MAJOR_FACES

INKS: dict[Suit, Paint] = {
    Suit.STAVES: Tint.LEAF,
    Suit.CHALICES: Colour.VERMILION,
    Suit.SWORDS: Tint.AZURE,
    Suit.COINS: Colour.LEATHER,
}


@cache
def face(card: Card, width: int, ground: Colour) -> Image.Image:
    return (_major if is_major(card) else _minor)(card, width, ground).finish()


@cache
def back(width: int, ground: Colour) -> Image.Image:
    sketch = blank_card(width, ground, Colour.INDIGO, Colour.FADED)
    lily(sketch, (50, 70), 26)
    for corner in ((21, 23), (79, 23), (21, 117), (79, 117)):
        lily(sketch, corner, 11, Tint.AZURE)
    return sketch.finish()


def _major(card: Card, width: int, ground: Colour) -> Sketch:
    name, sky, paint = MAJOR_FACES[card - MINORS]
    sketch = blank_card(width, ground, Colour.GOLD)
    sketch.rounded((4, 4, 96, 114), 7, sky)
    paint(sketch, sky)
    sketch.glyphs((50, 126.5), name.upper(), min(19, 128 / len(name)), Colour.INK, Font.SANS)
    return sketch


def _minor(card: Card, width: int, ground: Colour) -> Sketch:
    value, suit = face_of(card), suit_of(card)
    ink, emblem = INKS[suit], SUIT_EMBLEMS[suit]
    sketch = blank_card(width, ground, Colour.PAPER, Colour.GOLD if value == KING else None)
    sketch.rounded((4, 116, 96, 136), 7, ink)
    sketch.rounded((4, 116, 96, 126), 0, ink)
    if value > 10:
        sketch.glyphs((32, 23), str(value), 36, ink)
        emblem(sketch, (77, 25), 17)
        _COURT[value](sketch, ink)
    else:
        sketch.glyphs((50, 25), str(value), 46, ink)
        # Lying horizontal, a 6 and a 9 would look alike.
        if value in (6, 9):
            sketch.disc((69, 39), 3.2, ink)
        emblem(sketch, (50, 80), 31)
    label = TITLES[value] if value > 10 else STATS[suit]
    sketch.glyphs((50, 126), label.upper(), min(17, 132 / len(label)), Colour.PAPER, Font.SANS)
    return sketch


def _bust(sketch: Sketch, robe: Paint) -> None:
    sketch.polygon(mirrored([(50, 97), (66, 99), (78, 106), (82, 117), (50, 117)]), robe)
    sketch.disc((50, 84), 15, SKIN)
    smiling_face(sketch, (50, 85), 14)


def _page(sketch: Sketch, ink: Paint) -> None:
    sketch.rounded((31, 70, 69, 96), 9, Colour.GOLD)
    _bust(sketch, ink)
    sketch.polygon([(52, 66), (58, 52), (74, 46), (86, 49), (76, 54), (68, 64)], Colour.GOLD)
    sketch.oval((27, 60, 71, 77), ink)


def _knight(sketch: Sketch, ink: Paint) -> None:
    horse(sketch, (51, 82), 35, ink, Colour.PAPER)


def _queen(sketch: Sketch, ink: Paint) -> None:
    sketch.polygon([*arc((50, 80), 21, -0.25, 0.25), (77, 106), (23, 106)], Colour.INK)
    _bust(sketch, ink)
    sketch.polygon(mirrored([(50, 52), (55, 62), (62, 56), (64, 64), (71, 61), (66, 73), (50, 70)]), Colour.GOLD)
    sketch.disc((50, 64), 3, ink)
    for pearl in arc((50, 94), 14, 0.36, 0.64)[::5]:
        sketch.disc(pearl, 2.2, Colour.PAPER)


def _king(sketch: Sketch, ink: Paint) -> None:
    for curl in ((33, 78), (30, 88), (30, 98), (67, 78), (70, 88), (70, 98)):
        sketch.disc(curl, 7, Colour.FADED)
    _bust(sketch, ink)
    sketch.polygon(mirrored([(50, 94), (58, 93), (64, 87), (62, 100), (50, 112)]), Colour.FADED)
    crown(sketch, (50, 63), 18, ink)


_COURT = {11: _page, 12: _knight, 13: _queen, KING: _king}
