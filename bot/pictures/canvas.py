"""The framed cloth that a picture is put together on, out of cached parts."""

from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image

from bot.pictures.palette import CHANNELS, Colour, blend, colour_mask
from bot.pictures.sketch import Sketch
from bot.pictures.text import Font, fitted

# Twice the width at which a phone shows it.
WIDTH = 700
MARGIN = 26
CLOTH = Colour.INDIGO

_CORNER = 16
_FOOT = 60


class Canvas:
    """An opaque picture, which looks the same in a dark theme and a light one. The frame's foot is below `height`."""

    def __init__(self, height: int, border: Callable[[], Image.Image] | None = None) -> None:
        self.image = _cloth(height, border or _frame).copy()

    def place(self, part: Image.Image, left: int, top: int) -> None:
        self.image.paste(part, (left, top))

    def panel(self, left: int, top: int, size: tuple[int, int], fill: Colour, edge: Colour) -> None:
        self.place(_panel(size, fill, edge), left, top)

    def write(
        self,
        text: str,
        left: int,
        middle: int,
        width: int,
        *,
        size: int,
        ink: Colour,
        ground: Colour = CLOTH,
        font: Font = Font.SERIF,
        centred: bool = False,
    ) -> None:
        """One line on a plain ground, made to fit the width. Pass a user's words through `legible` first."""
        line = _line(text, font, size, width, ink, ground)
        indent = (width - line.width) // 2 if centred else 0
        self.place(line, left + indent, middle - line.height // 2)

    def png(self) -> bytes:
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()


@lru_cache(maxsize=8)
def _cloth(height: int, border: Callable[[], Image.Image]) -> Image.Image:
    return _stretch(border(), (WIDTH, height + _FOOT), _FOOT + _CORNER)


@lru_cache(maxsize=16)
def _panel(size: tuple[int, int], fill: Colour, edge: Colour) -> Image.Image:
    return _stretch(_short_panel(size[0], fill, edge), size, _CORNER)


@lru_cache(maxsize=512)
def _line(text: str, font: Font, size: int, width: int, ink: Colour, ground: Colour) -> Image.Image:
    return colour_mask(fitted(text, font, size, width), ink, ground)


def _stretch(part: Image.Image, size: tuple[int, int], foot: int) -> Image.Image:
    """The part made taller by repeating a row, so that one cached drawing serves every height."""
    width, height = size
    image = Image.frombytes("P", size, part.crop((0, _CORNER, width, _CORNER + 1)).tobytes() * height)
    image.putpalette(CHANNELS)
    image.paste(part.crop((0, 0, width, _CORNER)))
    image.paste(part.crop((0, part.height - foot, width, part.height)), (0, height - foot))
    return image


def plain_frame(wood: Colour) -> tuple[Sketch, int]:
    """A border to decorate along its foot, and its height."""
    height = _FOOT + 3 * _CORNER
    sketch = Sketch((WIDTH, height), wood)
    sketch.rounded((6, 6, WIDTH - 6, height - 6), 9, Colour.GOLD)
    sketch.rounded((8, 8, WIDTH - 8, height - 8), 7, CLOTH)
    return sketch, height


@cache
def _frame() -> Image.Image:
    sketch, height = plain_frame(Colour.LEATHER)
    sketch.disc((WIDTH / 2, height - 33), 23, Colour.VERMILION)
    sketch.waves((8, height - 32, WIDTH - 8, height - 8), 19, blend(CLOTH, Colour.MIST, 2), CLOTH)
    return sketch.finish()


@cache
def _short_panel(width: int, fill: Colour, edge: Colour) -> Image.Image:
    height = 3 * _CORNER
    sketch = Sketch((width, height), CLOTH)
    sketch.rounded((0, 0, width, height), 12, edge)
    sketch.rounded((3, 3, width - 3, height - 3), 9, fill)
    return sketch.finish()
