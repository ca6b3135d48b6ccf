"""Lettering in the bundled fonts: what they can write, and how to make it fit."""

import re
import unicodedata
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from threading import RLock

from PIL import Image, ImageDraw, ImageFont

# FreeType's faces cannot be used by two threads at once.
_FREETYPE = RLock()
_FONTS = Path(__file__).with_name("fonts")
_NO_FONT_HAS_THIS = "\uffff"


class Font(Enum):
    """Both have Latin, Greek, Cyrillic and the suits. Only the sans has stars, ticks and dice."""

    SERIF = "DejaVuSerifCondensed-Bold.ttf"
    SANS = "DejaVuSansCondensed-Bold.ttf"


def lettering(text: str, font: Font, size: int) -> Image.Image:
    """One line as a greyscale mask, as tall as the font's line."""
    with _FREETYPE:
        face = _face(font, size)
        mask = Image.new("L", (max(1, int(face.getbbox(text)[2])), sum(face.getmetrics())))
        ImageDraw.Draw(mask).text((0, 0), text, 255, face)
    return mask


def fitted(text: str, font: Font, size: int, width: int) -> Image.Image:
    """Lettering no wider than `width`: up to a quarter smaller if need be, and then cut short."""
    smallest = size * 3 // 4
    while size > smallest and _width(text, font, size) > width:
        size -= 1
    kept = text
    while kept and _width(text, font, size) > width:
        kept = kept[:-1].rstrip()
        text = kept + "…"
    return lettering(text, font, size)


def legible(name: str, font: Font, otherwise: str) -> str:
    """A user's words as the font can draw them. Letters that it lacks become "…", and such symbols are left out."""
    written = "".join(_drawable(character, font) for character in unicodedata.normalize("NFC", " ".join(name.split())))
    written = " ".join(re.sub("…+", "…", written).split())
    return written if written.strip("… ") else otherwise


@lru_cache(maxsize=4096)
def _drawable(character: str, font: Font) -> str:
    # The plain form rescues the bold, script and full-width alphabets that people like in their names.
    for form in (character, unicodedata.normalize("NFKC", character)):
        if all(lettering(part, font, 24) != lettering(_NO_FONT_HAS_THIS, font, 24) for part in form):
            return form
    return "…" if character.isalnum() else ""


def _width(text: str, font: Font, size: int) -> float:
    with _FREETYPE:
        return _face(font, size).getbbox(text)[2]


@cache
def _face(font: Font, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so text takes the same room on every host.
    # Given bytes and not a path, each size would keep its own copy of the file.
    return ImageFont.truetype(_FONTS / font.value, size, layout_engine=ImageFont.Layout.BASIC)
