"""The colours of every picture, and the blends between them that smooth its edges.

Pictures are put together in this one palette. At a byte for each pixel, a PNG is small and quick to write.
"""

from enum import Enum
from functools import cache
from itertools import combinations

from PIL import Image


class Colour(Enum):
    # Pillow finds the nearest colour to a precision of four, so only multiples of four keep their exact value.
    NIGHT = (16, 24, 44)
    INDIGO = (32, 48, 80)
    MIST = (176, 192, 216)
    PAPER = (252, 244, 224)
    FADED = (196, 188, 172)
    INK = (28, 24, 24)
    VERMILION = (184, 32, 28)
    GOLD = (232, 180, 72)
    LEATHER = (108, 64, 36)


class Tint(Enum):
    """Further colours for illustrations, but not for text: the palette has room for few of their blends."""

    LEAF = (36, 112, 68)
    AZURE = (40, 96, 176)
    PLUM = (104, 44, 116)


# Nine colours, and six blends for each of their 36 pairs, fit in a palette of 256.
_STEPS = 7


def blend(ground: Colour | Tint, ink: Colour | Tint, step: int) -> tuple[int, ...]:
    """From all ground at step 0 to all ink at step 7."""
    return tuple((a * (_STEPS - step) + b * step) // _STEPS for a, b in zip(ground.value, ink.value, strict=True))


_ENTRIES = [colour.value for colour in Colour] + [
    blend(ground, ink, step) for ground, ink in combinations(Colour, 2) for step in range(1, _STEPS)
]
_ENTRIES += [
    blend(tint, ink, step)
    for tint in Tint
    for ink, steps in ((Colour.PAPER, (0, 1, 3, 4, 6)), (Colour.GOLD, (2, 5)), (Colour.NIGHT, (2, 5)))
    for step in steps
]
CHANNELS = bytes(channel for entry in _ENTRIES for channel in entry)


def blank(size: tuple[int, int], ground: Colour) -> Image.Image:
    image = Image.new("P", size, _ENTRIES.index(ground.value))
    image.putpalette(CHANNELS)
    return image


def in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=blank((1, 1), Colour.INK), dither=Image.Dither.NONE)


def colour_mask(coverage: Image.Image, ink: Colour, ground: Colour) -> Image.Image:
    """A greyscale mask as ink on a plain ground."""
    image = Image.frombytes("P", coverage.size, coverage.tobytes().translate(_ramp(ground, ink)))
    image.putpalette(CHANNELS)
    return image


@cache
def _ramp(ground: Colour, ink: Colour) -> bytes:
    return bytes(_ENTRIES.index(blend(ground, ink, round(level * _STEPS / 255))) for level in range(256))
