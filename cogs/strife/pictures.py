"""The picture of a roll: every die, and what each way of keeping them comes to."""

from functools import lru_cache

from PIL import Image
from pydantic import BaseModel, ConfigDict

from bot.pictures.canvas import CLOTH, MARGIN, WIDTH, Canvas
from bot.pictures.palette import Colour, blend
from bot.pictures.picture import Picture
from bot.pictures.sketch import Sketch, around
from bot.pictures.text import Font, legible

_INSIDE = WIDTH - 2 * MARGIN
_LARGE, _SMALL = 128, 60
_PER_ROW = 5
_CAPTION = 26
_PANEL = Colour.NIGHT
_ALT_LIMIT = 1024


class ShownDie(BaseModel):
    model_config = ConfigDict(frozen=True)

    faces: tuple[int, ...]
    stress: bool

    @property
    def chain(self) -> str:
        return "+".join(map(str, self.faces)) if len(self.faces) > 1 else ""

    def alt(self) -> str:
        notes = [f"exploded, {self.chain}"] if self.chain else []
        notes += [f"a Stress Die that costs {len(self.faces)}"] if self.stress else []
        return f"{sum(self.faces)}" + (f" ({'; '.join(notes)})" if notes else "")


class ShownKeep(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    dice: tuple[int, ...]
    total: int
    cost: int


class DicePicture(Picture, name="dice"):
    title: str
    dice: tuple[ShownDie, ...]
    keeps: tuple[ShownKeep, ...]

    def alt(self) -> str:
        keeps = " ".join(map(self._keep_alt, self.keeps))
        return f"{self.title}. {keeps} The dice: {', '.join(die.alt() for die in self.dice)}."[:_ALT_LIMIT]

    def _keep_alt(self, keep: ShownKeep) -> str:
        kept = ", ".join(str(sum(self.dice[place].faces)) for place in keep.dice)
        return f"{keep.label}: {keep.total} for {keep.cost} Strife, keeping {kept}."

    def is_quick(self) -> bool:
        return True

    def draw(self) -> bytes:
        count = len(self.dice)
        per_row = count if count <= _PER_ROW else (count + 1) // 2
        rows = [self.dice[start : start + per_row] for start in range(0, count, per_row)]
        heights = [_LARGE + _CAPTION * max(len(_captions(die)) for die in row) + 4 for row in rows]
        canvas = Canvas(82 + sum(heights) + sum(_panel_height(keep) + 10 for keep in self.keeps))
        title = legible(self.title, Font.SERIF, "The dice")
        canvas.write(title, MARGIN, 44, _INSIDE, size=34, ink=Colour.GOLD, centred=True)
        top = 74
        for row, height in zip(rows, heights, strict=True):
            for place, die in enumerate(row):
                _large_die(canvas, die, (WIDTH - len(row) * _LARGE) // 2 + place * _LARGE, top)
            top += height
        top += 8
        for keep in self.keeps:
            self._keep(canvas, keep, top)
            top += _panel_height(keep) + 10
        return canvas.png()

    def _keep(self, canvas: Canvas, keep: ShownKeep, top: int) -> None:
        canvas.panel(MARGIN, top, (_INSIDE, _panel_height(keep)), _PANEL, Colour.VERMILION if keep.cost else _PANEL)
        left = MARGIN + 18
        price, ink = (f"+{keep.cost} Strife", Colour.GOLD) if keep.cost else ("no Strife", Colour.MIST)
        canvas.write(keep.label, left, top + 28, 190, size=28, ink=Colour.PAPER, ground=_PANEL)
        canvas.write(price, left, top + 61, 190, size=24, ink=ink, ground=_PANEL, font=Font.SANS)
        canvas.write(str(keep.total), left + 192, top + 44, 108, size=54, ink=Colour.GOLD, ground=_PANEL, centred=True)
        for place, index in enumerate(keep.dice):
            row, column = divmod(place, _PER_ROW)
            corner = (WIDTH - MARGIN - 14 - (_PER_ROW - column) * _SMALL, top + 14 + row * _SMALL)
            canvas.place(_face(self.dice[index], _SMALL, _PANEL), *corner)


def _panel_height(keep: ShownKeep) -> int:
    return 28 + _SMALL * (1 + (len(keep.dice) - 1) // _PER_ROW)


def _captions(die: ShownDie) -> list[tuple[str, Colour]]:
    stress = [(f"Stress +{len(die.faces)}", Colour.GOLD)] if die.stress else []
    return [*stress, (die.chain, Colour.MIST)] if die.chain else stress


def _large_die(canvas: Canvas, die: ShownDie, left: int, top: int) -> None:
    canvas.place(_face(die, _LARGE, CLOTH), left, top)
    for line, (text, ink) in enumerate(_captions(die)):
        middle = top + _LARGE + 12 + line * _CAPTION
        canvas.write(text, left + 2, middle, _LARGE - 4, size=22, ink=ink, font=Font.SANS, centred=True)


@lru_cache(maxsize=256)
def _face(die: ShownDie, size: int, ground: Colour) -> Image.Image:
    """A ten-sided die. A Stress Die is red and ringed with spikes, and one that exploded wears a star."""
    sketch = Sketch((size, size), ground, size / 100)
    body, ink = (Colour.VERMILION, Colour.PAPER) if die.stress else (Colour.PAPER, Colour.INK)
    if die.stress:
        sketch.polygon([around((50, 50), 40 if point % 2 else 50, point / 32) for point in range(32)], Colour.GOLD)
    top, foot, tip = (50, 8), (50, 92), (50, 80)
    shoulders, hips, corners = ((11, 38), (89, 38)), ((11, 64), (89, 64)), ((21, 62), (79, 62))
    for side in (0, 1):
        sketch.polygon([top, shoulders[side], hips[side], corners[side]], blend(body, Colour.INK, 1 + side))
        sketch.polygon([hips[side], corners[side], tip, foot], blend(body, Colour.INK, 2 + side))
    sketch.polygon([top, corners[1], tip, corners[0]], body)
    value = str(sum(die.faces))
    sketch.glyphs((50, 52), value, (42, 32, 22)[min(len(value), 3) - 1], ink)
    if die.chain:
        sketch.disc((83, 17), 16, Colour.NIGHT)
        sketch.star((83, 17), 12, Colour.GOLD)
    return sketch.finish()
