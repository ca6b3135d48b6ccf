"""What the cards of any deck share: the rounded blank, and the back. Both are designed 100 units by 140."""

from functools import cache

from PIL import Image

from bot.pictures.palette import Colour, blend
from bot.pictures.sketch import Sketch


def card_height(width: int) -> int:
    return width * 7 // 5


def blank_card(width: int, ground: Colour, paper: Colour = Colour.PAPER, edge: Colour | None = None) -> Sketch:
    sketch = Sketch((width, card_height(width)), ground, scale=width / 100)
    sketch.rounded((0, 0, 100, 140), 10, edge or paper)
    sketch.rounded((4, 4, 96, 136), 7, paper)
    return sketch


@cache
def card_back(width: int, ground: Colour) -> Image.Image:
    sketch = blank_card(width, ground)
    sketch.rounded((5, 5, 95, 135), 6, Colour.VERMILION)
    sketch.waves((8, 8, 92, 132), 14, blend(Colour.VERMILION, Colour.GOLD, 4), Colour.VERMILION)
    sketch.disc((50, 70), 29, Colour.GOLD)
    sketch.disc((50, 70), 26.5, Colour.NIGHT)
    sketch.star((50, 70), 19, Colour.GOLD)
    return sketch.finish()
