"""Smooth shapes for the parts that are drawn once and cached, such as a card's face."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.pictures.palette import Colour, Tint, in_palette
from bot.pictures.text import Font, lettering

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Paint = Colour | Tint | tuple[int, ...]

# Pillow's shapes have jagged edges, so they are drawn this much larger and then reduced.
_OVERSIZE = 3


class Sketch:
    """`size` is in pixels. Everything else is in units of `scale` pixels, so one design serves every size."""

    def __init__(self, size: tuple[int, int], ground: Colour, scale: float = 1) -> None:
        self._image = Image.new("RGB", (size[0] * _OVERSIZE, size[1] * _OVERSIZE), ground.value)
        self._draw = ImageDraw.Draw(self._image)
        self._unit = scale * _OVERSIZE

    def rounded(self, box: Box, radius: float, paint: Paint) -> None:
        left, top, right, bottom = self._pixels(box)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * self._unit), _rgb(paint))

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self._draw.circle((centre[0] * self._unit, centre[1] * self._unit), radius * self._unit, _rgb(paint))

    def polygon(self, corners: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon([(x * self._unit, y * self._unit) for x, y in corners], _rgb(paint))

    def oval(self, box: Box, paint: Paint) -> None:
        self._draw.ellipse(self._pixels(box), _rgb(paint))

    def stroke(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """A line through the points, with round ends and joints."""
        self._draw.line([(x * self._unit, y * self._unit) for x, y in points], _rgb(paint), round(width * self._unit))
        for point in points:
            self.disc(point, width / 2, paint)

    def star(self, centre: Point, radius: float, paint: Paint) -> None:
        """A sheriff's star, with a stud on each point."""
        corners = [around(centre, radius * (0.52 if corner % 2 else 1), corner / 10) for corner in range(10)]
        self.polygon(corners, paint)
        for tip in corners[::2]:
            self.disc(tip, radius * 0.15, paint)

    def waves(self, box: Box, radius: float, line: Paint, ground: Paint) -> None:
        """Seigaiha, the pattern of overlapping waves. The first row's crests make its top edge."""
        left, top, right, bottom = box
        inside = self._pixels(box)
        before = self._image.copy()
        for row in range(int((bottom - top) / radius * 2) + 1):
            for column in range(int((right - left) / radius / 2) + 2):
                centre = (left + (2 * column + row % 2) * radius, top + radius + row * radius / 2)
                for ring in range(6):
                    self.disc(centre, radius * (1 - ring // 2 * 0.3 - ring % 2 * 0.1), ground if ring % 2 else line)
        before.paste(self._image.crop(inside), inside)
        self._image.paste(before)

    def glyphs(self, centre: Point, text: str, size: float, paint: Paint, font: Font = Font.SERIF) -> None:
        """Text centred on its ink, as a suit or a number should be."""
        mask = lettering(text, font, round(size * self._unit))
        mask = mask.crop(mask.getbbox())
        corner = (round(centre[0] * self._unit - mask.width / 2), round(centre[1] * self._unit - mask.height / 2))
        self._image.paste(_rgb(paint), corner, mask)

    def finish(self) -> Image.Image:
        return in_palette(self._image.reduce(_OVERSIZE))

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self._unit) for edge in box)
        return left, top, right, bottom


def around(centre: Point, radius: float, turns: float) -> Point:
    """The point so many turns clockwise from straight above the centre."""
    return centre[0] + radius * sin(2 * pi * turns), centre[1] - radius * cos(2 * pi * turns)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle, between two angles in turns."""
    return [around(centre, radius, start + (end - start) * step / 20) for step in range(21)]


def mirrored(right_half: Sequence[Point], axis: float = 50) -> list[Point]:
    return [*right_half, *((2 * axis - x, y) for x, y in reversed(right_half))]


def _rgb(paint: Paint) -> tuple[int, ...]:
    return paint if isinstance(paint, tuple) else paint.value
