"""The small emblems on the cards. Each is drawn around a point, and is `size` units from middle to top."""

from collections.abc import Callable, Sequence

from bot.pictures.palette import Colour, Tint, blend
from bot.pictures.sketch import Paint, Point, Sketch, arc, around, mirrored
from bot.rules.repartee.cards import Suit

Emblem = Callable[[Sketch, Point, float], None]
SKIN = blend(Colour.PAPER, Colour.LEATHER, 1)


def placed(shape: Sequence[Point], centre: Point, size: float) -> list[Point]:
    """Scale a shape whose coordinates run from -10 to 10, and move it to `centre`."""
    return [(centre[0] + x * size / 10, centre[1] + y * size / 10) for x, y in shape]


def symmetric(sketch: Sketch, right_half: Sequence[Point], centre: Point, size: float, paint: Paint) -> None:
    sketch.polygon(placed(mirrored(right_half, 0), centre, size), paint)


def rays(sketch: Sketch, centre: Point, outer: float, inner: float, count: int, paint: Paint) -> None:
    sketch.polygon([around(centre, inner if n % 2 else outer, n / count / 2) for n in range(2 * count)], paint)


def stave(sketch: Sketch, centre: Point, size: float) -> None:
    sketch.stroke(placed([(-3, 9), (0, 0), (2.6, -7.6)], centre, size), size * 0.24, Colour.LEATHER)
    sketch.disc(placed([(2.7, -7.8)], centre, size)[0], size * 0.19, Colour.LEATHER)
    for x, y, way in ((1, -3.6, -1), (1.4, -1.6, 1), (-1, 2.2, -1), (-0.4, 4.2, 1)):
        leaf = [(0.4, 0), (1.4, -2.6), (4, -4), (7, -4.2), (6, -1.6), (3.6, 0.2)]
        sketch.polygon(placed([(x + way * dx, y + dy) for dx, dy in leaf], centre, size), Tint.LEAF)


def chalice(sketch: Sketch, centre: Point, size: float, metal: Paint = Colour.VERMILION) -> None:
    foot = [(1, 1.6), (1, 6), (2.4, 7.6), (5.2, 8.6), (5.2, 10), (0, 10)]
    symmetric(sketch, [(0, -9), (7.4, -9), *arc((0, -5.4), 7, 0.25, 0.47), *foot], centre, size, metal)
    symmetric(sketch, [(0, -7), (7.2, -7), (7, -5.4), (0, -5.4)], centre, size, Colour.GOLD)
    sketch.disc(placed([(0, 3.8)], centre, size)[0], size * 0.19, Colour.GOLD)


def sword(sketch: Sketch, centre: Point, size: float, steel: Paint = Tint.AZURE) -> None:
    symmetric(sketch, [(0, -10.5), (2, -7.4), (2, 4), (0, 4)], centre, size, steel)
    sketch.stroke(placed([(0, -6.8), (0, 3)], centre, size), size * 0.05, Colour.MIST)
    sketch.stroke(placed([(0, 4), (0, 8.6)], centre, size), size * 0.18, Colour.LEATHER)
    sketch.stroke(placed([(-5.4, 3), (-3.6, 4.2), (3.6, 4.2), (5.4, 3)], centre, size), size * 0.18, Colour.GOLD)
    sketch.disc(placed([(0, 9)], centre, size)[0], size * 0.15, Colour.GOLD)


def coin(sketch: Sketch, centre: Point, size: float) -> None:
    for radius, paint in ((0.94, Colour.LEATHER), (0.87, Colour.GOLD), (0.72, Colour.LEATHER), (0.67, Colour.GOLD)):
        sketch.disc(centre, size * radius, paint)
    sketch.stroke([around(centre, size * 0.62, n * 0.4) for n in range(6)], size * 0.08, Colour.LEATHER)


def crown(sketch: Sketch, centre: Point, size: float, jewel: Paint = Colour.VERMILION) -> None:
    symmetric(sketch, [(0, -8), (3.6, 0), (10, -5.6), (7.6, 7), (0, 7)], centre, size, Colour.GOLD)
    for tip in placed([(-10, -5.6), (0, -8), (10, -5.6)], centre, size):
        sketch.disc(tip, size * 0.17, Colour.GOLD)
    for stone in placed([(-4.6, 4), (0, 4), (4.6, 4)], centre, size):
        sketch.disc(stone, size * 0.14, jewel)


def lily(sketch: Sketch, centre: Point, size: float, paint: Paint = Colour.GOLD) -> None:
    """The fleur-de-lis."""
    heart = [(0, -10), (2, -7), (2.7, -4), (1.8, -0.5), (1, 3), (1.9, 7), (0, 10)]
    upper_edge = [(1.6, 2.4), (3, -1.6), (5.4, -3.8), (8, -3.4), (9.2, -0.8)]
    petal = [*upper_edge, (8.4, 2), (6.4, 3), (6.6, 0.4), (5, 0), (3.6, 2.4)]
    symmetric(sketch, heart, centre, size, paint)
    for way in (1, -1):
        for shape in (petal, [(1.6, 4.6), (3.2, 4.6), (5.4, 7.4), (3.4, 7.6)]):
            sketch.polygon(placed([(way * x, y) for x, y in shape], centre, size), paint)
    sketch.stroke(placed([(-3.8, 3.5), (3.8, 3.5)], centre, size), size * 0.15, paint)


def wheel(sketch: Sketch, centre: Point, size: float, paint: Paint, ground: Paint) -> None:
    sketch.disc(centre, size, paint)
    sketch.disc(centre, size * 0.78, ground)
    for spoke in range(8):
        sketch.stroke([centre, around(centre, size * 0.85, spoke / 8)], size * 0.12, paint)
    sketch.disc(centre, size * 0.24, paint)


def horse(sketch: Sketch, centre: Point, size: float, paint: Paint, eye: Paint) -> None:
    head = [(-6, 10), (-5, 5), (-1, 1), (-2, -0.6), (-5, 1), (-7.6, 2), (-9.4, -0.4), (-6, -4.4), (-3.4, -7.2)]
    mane = [(-3, -10), (-0.8, -8), (0.6, -10), (1.6, -7.6), (5.6, -5), (8, 0), (8.4, 5), (8, 10)]
    sketch.polygon(placed(head + mane, centre, size), paint)
    sketch.disc(placed([(-3.2, -4.2)], centre, size)[0], size * 0.08, eye)
    sketch.stroke(placed([(2, -5.4), (4.6, -3), (6, 1), (6.2, 7)], centre, size), size * 0.09, Colour.GOLD)


def smiling_face(sketch: Sketch, centre: Point, size: float, paint: Paint = Colour.LEATHER) -> None:
    """Two eyes and a smile. A negative size turns them upside down."""
    for eye in placed([(-3.6, -1.6), (3.6, -1.6)], centre, size):
        sketch.disc(eye, abs(size) * 0.12, paint)
    sketch.stroke(placed(arc((0, 0.6), 5, 0.39, 0.61), centre, size), abs(size) * 0.1, paint)


SUIT_EMBLEMS: dict[Suit, Emblem] = {Suit.STAVES: stave, Suit.CHALICES: chalice, Suit.SWORDS: sword, Suit.COINS: coin}
