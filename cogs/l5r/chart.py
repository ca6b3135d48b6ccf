"""The chart that goes with /odds: a column for each number of Raises, or for each TN."""

from typing import NamedTuple

from bot.pictures.canvas import CLOTH, MARGIN, WIDTH, Canvas
from bot.pictures.palette import Colour, blend
from bot.pictures.picture import Picture
from bot.pictures.sketch import Sketch
from bot.pictures.text import Font
from cogs.l5r.phrases import percent

_INSIDE = WIDTH - 2 * MARGIN
_BAR_TOP = 112
_BAR_HEIGHT = 170
_MOST_BAR_WIDTH = 72
_MOST_FULL_CAPTIONS = 6


class Column(NamedTuple):
    chance: float
    caption: str
    below: str = ""
    marked: bool = False
    # Takes the caption's place where the columns are narrow.
    brief: str = ""


class OddsChart(Picture, name="odds"):
    title: str
    columns: tuple[Column, ...]

    def alt(self) -> str:
        parts = (f"{f'{column.caption} {column.below}'.strip()}: {percent(column.chance)}" for column in self.columns)
        return f"A bar chart of the odds of {self.title}. {'; '.join(parts)}."

    def draw(self) -> bytes:
        two_lines = any(column.below for column in self.columns)
        canvas = Canvas(_BAR_TOP + _BAR_HEIGHT + (66 if two_lines else 40))
        canvas.write(self.title, MARGIN, 46, _INSIDE, size=36, ink=Colour.GOLD, centred=True)
        pitch = min(_INSIDE // len(self.columns), 2 * _MOST_BAR_WIDTH)
        start = (WIDTH - pitch * len(self.columns)) // 2
        large, small, is_roomy = min(26, pitch * 2 // 7), min(21, pitch // 4), len(self.columns) <= _MOST_FULL_CAPTIONS
        for place, column in enumerate(self.columns):
            left, ink = start + place * pitch, Colour.GOLD if column.marked else Colour.PAPER
            width = min(_MOST_BAR_WIDTH, pitch - 12)
            canvas.place(_bar(width, column).finish(), left + (pitch - width) // 2, _BAR_TOP)
            caption = column.caption if is_roomy else column.brief or column.caption
            for text, middle, colour, size in (
                (percent(column.chance), _BAR_TOP - 20, ink, large),
                (caption, _BAR_TOP + _BAR_HEIGHT + 22, ink, small),
                (column.below, _BAR_TOP + _BAR_HEIGHT + 48, Colour.MIST, small),
            ):
                canvas.write(text, left, middle, pitch - 4, size=size, ink=colour, font=Font.SANS, centred=True)
        return canvas.png()


def _bar(width: int, column: Column) -> Sketch:
    """One column's bar, filled as far as its chance. Its full height is 100%."""
    sketch = Sketch((width, _BAR_HEIGHT), CLOTH)
    sketch.rounded((0, 0, width, _BAR_HEIGHT), 8, Colour.NIGHT)
    for quarter in (1, 2, 3):
        level = _BAR_HEIGHT * quarter / 4
        sketch.rounded((4, level - 1, width - 4, level + 1), 0, blend(Colour.NIGHT, Colour.MIST, 1))
    if column.chance:
        height = max(2, column.chance * (_BAR_HEIGHT - 8))
        box = (4, _BAR_HEIGHT - 4 - height, width - 4, _BAR_HEIGHT - 4)
        sketch.rounded(box, min(5, height / 3), Colour.GOLD if column.marked else Colour.MIST)
    return sketch
