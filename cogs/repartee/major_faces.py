"""The pictures on the Major Arcana: one bold image each, on a card of 100 by 140 whose foot holds the name."""

from collections.abc import Callable

from bot.pictures.palette import Colour, Tint
from bot.pictures.sketch import Paint, Sketch, arc, around, mirrored
from cogs.repartee.emblems import SKIN, chalice, crown, horse, lily, placed, rays, smiling_face, sword, symmetric, wheel

NIGHT, PAPER, GOLD, RED = Colour.NIGHT, Colour.PAPER, Colour.GOLD, Colour.VERMILION
MIST, BROWN, INK = Colour.MIST, Colour.LEATHER, Colour.INK
LEAF, AZURE, PLUM = Tint.LEAF, Tint.AZURE, Tint.PLUM


def _fool(sketch: Sketch, sky: Paint) -> None:
    rays(sketch, (50, 88), 23, 14, 9, PAPER)
    sketch.disc((50, 76), 18, SKIN)
    smiling_face(sketch, (50, 78), 17)
    horn = [(50, 66), (52, 48), (64, 36), (77, 37), (85, 52), (76, 47), (70, 52), (69, 66)]
    sketch.polygon([(40, 60), (42, 38), (50, 21), (58, 38), (60, 60)], PAPER)
    sketch.polygon(horn, RED)
    sketch.polygon([(100 - x, y) for x, y in horn], GOLD)
    sketch.stroke([(32, 66), (68, 66)], 6, NIGHT)
    for bell in ((15, 55), (50, 19), (85, 55)):
        sketch.disc(bell, 5, GOLD)


def _magician(sketch: Sketch, sky: Paint) -> None:
    loop = [around((0, 0), 1, n / 40) for n in range(41)]
    sketch.stroke([(50 + 29 * x, 31 + 25 * x * y) for x, y in loop], 5.5, GOLD)
    sketch.stroke([(24, 102), (64, 68)], 7, NIGHT)
    sketch.stroke([(57, 74), (64, 68)], 7, PAPER)
    for centre, size in (((72, 62), 15), ((36, 66), 9), ((72, 94), 9)):
        rays(sketch, centre, size, size * 0.3, 4, PAPER)


def _priestess(sketch: Sketch, sky: Paint) -> None:
    for left, paint in ((10, NIGHT), (76, PAPER)):
        sketch.rounded((left + 2, 22, left + 12, 104), 0, paint)
        sketch.rounded((left, 16, left + 14, 24), 2, paint)
        sketch.rounded((left, 100, left + 14, 108), 2, paint)
    sketch.disc((50, 38), 19, GOLD)
    sketch.disc((50, 29), 17, sky)
    sketch.disc((50, 32), 7, PAPER)
    sketch.polygon(mirrored([(50, 74), (60, 68), (73, 69), (73, 96), (60, 95), (50, 101)]), PAPER)
    sketch.stroke([(50, 74), (50, 100)], 1.6, BROWN)
    for y in (77, 83, 89):
        sketch.stroke([(32, y), (45, y + 1)], 1.6, BROWN)
        sketch.stroke([(55, y + 1), (68, y)], 1.6, BROWN)


def _empress(sketch: Sketch, sky: Paint) -> None:
    crown(sketch, (50, 29), 19)
    sketch.disc((50, 66), 20, PAPER)
    for petal in range(5):
        sketch.disc(around((50, 66), 8, petal / 5), 7, RED)
    sketch.disc((50, 66), 4.5, GOLD)
    sketch.stroke([(50, 86), (50, 107)], 6, PAPER)
    sketch.stroke([(39, 97), (61, 97)], 6, PAPER)
    for x in (18, 82):
        sketch.stroke([(x, 62), (x, 106)], 2, GOLD)
        for y in range(62, 90, 7):
            sketch.stroke([(x - 5, y - 4), (x, y + 2), (x + 5, y - 4)], 3.4, GOLD)


def _emperor(sketch: Sketch, sky: Paint) -> None:
    crown(sketch, (50, 26), 17, AZURE)
    wing = [(50, 58), (58, 62), (68, 52), (88, 43), (85, 56), (78, 59), (85, 63), (76, 69), (81, 75), (62, 80)]
    sketch.polygon(mirrored([*wing, (72, 96), (64, 97), (57, 89), (60, 106), (50, 102)]), NIGHT)
    sketch.stroke([(50, 50), (50, 62)], 11, NIGHT)
    sketch.polygon([(45, 46), (36, 52), (45, 53)], GOLD)
    sketch.disc((49, 49), 1.4, PAPER)
    sketch.polygon(mirrored([(50, 66), (59, 66), (59, 78), (50, 87)]), GOLD)


def _hierophant(sketch: Sketch, sky: Paint) -> None:
    sketch.polygon(mirrored([(50, 12), (62, 22), (70, 38), (66, 60), (50, 60)]), PAPER)
    sketch.stroke([(35, 58), (65, 58)], 6, GOLD)
    sketch.stroke([(50, 26), (50, 49)], 5, RED)
    sketch.stroke([(41, 35), (59, 35)], 5, RED)
    for way, paint in ((1, GOLD), (-1, MIST)):
        sketch.stroke([(50 - way * 21, 99), (50 + way * 24, 71)], 4.5, paint)
        for x, y in ((22, 72.5), (15, 77)):
            sketch.stroke([(50 + way * x, y), (50 + way * (x + 5), y + 8)], 4, paint)
        sketch.disc((50 - way * 24, 100), 8, paint)
        sketch.disc((50 - way * 24, 100), 3.6, sky)


def _lovers(sketch: Sketch, sky: Paint) -> None:
    half = [(0, -4.4), *arc((4.6, -3.6), 5.2, -0.16, 0.37), (0, 9.6)]
    sketch.stroke([(16, 98), (80, 28)], 3.4, GOLD)
    sketch.polygon([(87, 20), (83, 38), (70, 26)], GOLD)
    for step in (0, 5):
        sketch.stroke([(11 + step, 94 - step), (19 + step, 95 - step), (19 + step, 103 - step)], 2.6, PAPER)
    symmetric(sketch, half, (50, 64), 32, PAPER)
    symmetric(sketch, half, (50, 63.6), 28, RED)


def _chariot(sketch: Sketch, sky: Paint) -> None:
    horse(sketch, (31, 58), 22, PAPER, INK)
    sketch.stroke([(80, 16), (80, 62)], 2.6, PAPER)
    sketch.polygon([(80, 15), (54, 24), (80, 33)], RED)
    sketch.polygon([(44, 62), (50, 54), (60, 63), (72, 66), (90, 62), (88, 90), (46, 90)], RED)
    sketch.stroke([(18, 82), (50, 82)], 4, GOLD)
    wheel(sketch, (64, 89), 20, GOLD, NIGHT)


def _strength(sketch: Sketch, sky: Paint) -> None:
    rays(sketch, (50, 62), 42, 32, 14, BROWN)
    for x in (33, 67):
        sketch.disc((x, 43), 7, GOLD)
    sketch.polygon(mirrored([(50, 38), (65, 41), (73, 55), (69, 73), (59, 88), (50, 90)]), GOLD)
    sketch.oval((38, 66, 62, 87), PAPER)
    sketch.polygon(mirrored([(50, 64), (58, 64), (50, 73)]), INK)
    for way in (1, -1):
        sketch.stroke([(50, 72), (50, 77), (50 + way * 7, 80)], 1.8, INK)
        sketch.polygon([(50 + way * 6, 57), (50 + way * 10, 51), (50 + way * 17, 52), (50 + way * 13, 57)], INK)


def _hermit(sketch: Sketch, sky: Paint) -> None:
    sketch.polygon([(34, 20), (46, 26), (50, 42), (47, 52), (54, 108), (14, 108), (20, 56), (24, 32)], MIST)
    sketch.oval((35, 30, 48, 47), NIGHT)
    sketch.polygon([(36, 43), (48, 43), (45, 66)], PAPER)
    sketch.stroke([(38, 66), (55, 58), (71, 28)], 6, MIST)
    sketch.stroke([(58, 66), (60, 108)], 3, BROWN)
    rays(sketch, (75, 52), 18, 12, 12, BROWN)
    sketch.stroke([(73, 28), (75, 40)], 2, GOLD)
    sketch.polygon(mirrored([(75, 37), (84, 45), (82, 64), (75, 64)], 75), GOLD)
    rays(sketch, (75, 53), 7, 3.6, 6, PAPER)


def _fortune(sketch: Sketch, sky: Paint) -> None:
    for handle in range(8):
        sketch.disc(around((50, 60), 36, handle / 8), 5, PAPER)
    wheel(sketch, (50, 60), 34, GOLD, RED)
    sketch.disc((50, 60), 3.6, NIGHT)


def _justice(sketch: Sketch, sky: Paint) -> None:
    sword(sketch, (50, 60), 46, PAPER)
    sketch.stroke([(23, 38), (77, 38)], 4.4, GOLD)
    sketch.disc((50, 38), 5, GOLD)
    for x in (23, 77):
        sketch.stroke([(x - 12, 64), (x, 38), (x + 12, 64)], 1.8, GOLD)
        sketch.polygon(arc((x, 60), 14, 0.28, 0.72), GOLD)


def _hanged_man(sketch: Sketch, sky: Paint) -> None:
    sketch.stroke([(16, 106), (16, 17), (84, 17), (84, 106)], 6, LEAF)
    sketch.stroke([(48, 17), (48, 28)], 2.4, PAPER)
    sketch.stroke([(48, 28), (48, 58)], 7, RED)
    sketch.stroke([(54, 58), (72, 43), (50, 38)], 6, RED)
    sketch.stroke([(50, 81), (33, 72), (45, 63), (55, 63), (67, 72), (50, 81)], 5, PAPER)
    sketch.stroke([(50, 62), (50, 78)], 16, PAPER)
    sketch.disc((50, 96), 13, GOLD)
    sketch.disc((50, 94), 9, SKIN)
    smiling_face(sketch, (50, 94), -9)


def _death(sketch: Sketch, sky: Paint) -> None:
    sketch.stroke([(82, 16), (82, 106)], 4, BROWN)
    sketch.polygon([(84, 14), (58, 11), (32, 17), (12, 36), (36, 27), (60, 25), (84, 28)], MIST)
    sketch.disc((44, 63), 26, PAPER)
    sketch.rounded((29, 76, 59, 102), 5, PAPER)
    for x in (33, 55):
        sketch.disc((x, 66), 7.6, sky)
    sketch.polygon([(44, 74), (48, 83), (40, 83)], sky)
    for x in (37, 44, 51):
        sketch.stroke([(x, 92), (x, 102)], 2, sky)


def _temperance(sketch: Sketch, sky: Paint) -> None:
    pouring = [(0, -8), (7, -8), *arc((0, -5), 7, 0.25, 0.47), (1, 6), (5, 8), (5, 10), (0, 10)]
    sketch.stroke([(44, 42), (55, 46), (63, 55), (66, 70)], 8, PAPER)
    sketch.stroke([(44, 42), (55, 46), (63, 55), (66, 70)], 3, AZURE)
    tipped = [(-0.87 * y - 0.5 * x, 0.87 * x - 0.5 * y) for x, y in mirrored(pouring, 0)]
    sketch.polygon(placed(tipped, (32, 34), 21), GOLD)
    chalice(sketch, (66, 86), 22, GOLD)
    for drop in ((36, 70), (26, 86), (38, 98)):
        sketch.disc(drop, 3.4, PAPER)
        sketch.polygon([(drop[0] - 3, drop[1] - 1), (drop[0], drop[1] - 8), (drop[0] + 3, drop[1] - 1)], PAPER)


def _devil(sketch: Sketch, sky: Paint) -> None:
    for way in (1, -1):
        horn = [(10, 44), (22, 32), (24, 12), (34, 30), (32, 44), (22, 54)]
        sketch.polygon([(50 + way * x, y) for x, y in horn], GOLD)
    sketch.polygon(mirrored([(50, 38), (66, 42), (74, 56), (88, 52), (75, 70), (66, 88), (56, 96), (50, 110)]), RED)
    for way in (1, -1):
        sketch.polygon([(50 + way * 5, 66), (50 + way * 20, 56), (50 + way * 16, 67)], GOLD)
    sketch.polygon(mirrored([(50, 82), (65, 76), (58, 87), (50, 90)]), PAPER)


def _tower(sketch: Sketch, sky: Paint) -> None:
    for x in (34, 46, 58):
        sketch.polygon([(x - 8, 46), (x - 6, 32), (x + 1, 17), (x + 7, 46)], RED)
    battlements = [(45, 38), (49, 38), (49, 45), (56, 45), (56, 38), (65, 38), (65, 54), (60, 58), (64, 110), (45, 110)]
    sketch.polygon(mirrored(battlements, 45), MIST)
    sketch.rounded((40, 62, 50, 76), 5, NIGHT)
    sketch.rounded((38, 90, 52, 110), 5, NIGHT)
    sketch.polygon([(90, 10), (72, 10), (62, 34), (71, 34), (54, 64), (88, 26), (77, 26)], GOLD)
    for x, y in ((15, 62), (76, 72), (82, 92), (14, 86)):
        sketch.polygon([(x - 4, y), (x + 2, y - 5), (x + 5, y + 2), (x - 1, y + 5)], RED)


def _star(sketch: Sketch, sky: Paint) -> None:
    sketch.polygon([around((50, 52), 11 if n % 2 else 27, (n + 2) / 8 + 1 / 8) for n in range(8)], PAPER)
    rays(sketch, (50, 52), 39, 11, 4, GOLD)
    for centre in ((18, 20), (82, 20), (18, 80), (82, 80)):
        rays(sketch, centre, 8, 3, 4, PAPER)
    for y in (98, 106):
        sketch.stroke([(x, y + 2 * (-1) ** (x // 9)) for x in range(14, 87, 9)], 2.6, MIST)


def _moon(sketch: Sketch, sky: Paint) -> None:
    sketch.disc((48, 50), 34, PAPER)
    sketch.disc((62, 43), 28, sky)
    rays(sketch, (70, 40), 9, 3, 4, GOLD)
    for x in (17, 83):
        sketch.polygon(mirrored([(x, 86), (x + 3, 86), (x + 3, 82), (x + 7, 82), (x + 6, 110), (x, 110)], x), AZURE)
    for y, reach in ((94, 16), (101, 10), (107, 5)):
        sketch.stroke([(50 - reach, y), (50 + reach, y)], 2.6, MIST)


def _sun(sketch: Sketch, sky: Paint) -> None:
    rays(sketch, (50, 60), 43, 24, 12, GOLD)
    sketch.disc((50, 60), 26, RED)
    sketch.disc((50, 60), 23.6, GOLD)
    smiling_face(sketch, (50, 60), 22)


def _judgement(sketch: Sketch, sky: Paint) -> None:
    sketch.polygon([(26, 44), (52, 52), (52, 82), (26, 74)], PAPER)
    sketch.stroke([(39, 53), (39, 74)], 4.6, RED)
    sketch.stroke([(30, 60), (48, 66)], 4.6, RED)
    sketch.polygon([(12, 36), (54, 44), (66, 42), (76, 32), (68, 72), (63, 58), (53, 51), (11, 41)], GOLD)
    for start, end in (((82, 42), (90, 38)), ((80, 54), (90, 56)), ((78, 66), (86, 73))):
        sketch.stroke([start, end], 2.8, PAPER)
    for x in (24, 50, 76):
        sketch.disc((x, 98), 4.6, PAPER)
        sketch.stroke([(x - 9, 96), (x - 4, 107), (x + 4, 107), (x + 9, 96)], 3.2, PAPER)


def _world(sketch: Sketch, sky: Paint) -> None:
    for leaf in range(18):
        corners = ((34, 0), (42, 0.03), (39, 0.075), (31, 0.05))
        sketch.polygon([around((50, 60), radius, leaf / 18 + turns) for radius, turns in corners], GOLD)
    sketch.disc((50, 60), 28, PAPER)
    sketch.disc((50, 60), 26, AZURE)
    sketch.polygon([(33, 44), (44, 38), (49, 44), (42, 52), (46, 60), (50, 66), (42, 81), (38, 66), (28, 54)], LEAF)
    sketch.polygon([(56, 41), (66, 43), (74, 56), (68, 60), (66, 74), (60, 72), (55, 56), (60, 50)], LEAF)
    lily(sketch, (50, 98), 10, PAPER)


# In the deck's order: the name at the card's foot, the colour behind the picture, and the picture.
MAJOR_FACES: tuple[tuple[str, Paint, Callable[[Sketch, Paint], None]], ...] = (
    ("Fool", AZURE, _fool),
    ("Magician", RED, _magician),
    ("Priestess", AZURE, _priestess),
    ("Empress", LEAF, _empress),
    ("Emperor", RED, _emperor),
    ("Hierophant", PLUM, _hierophant),
    ("Lovers", PLUM, _lovers),
    ("Chariot", AZURE, _chariot),
    ("Strength", LEAF, _strength),
    ("Hermit", NIGHT, _hermit),
    ("Fortune", PLUM, _fortune),
    ("Justice", RED, _justice),
    ("Hanged Man", NIGHT, _hanged_man),
    ("Death", INK, _death),
    ("Temperance", AZURE, _temperance),
    ("Devil", INK, _devil),
    ("Tower", NIGHT, _tower),
    ("Star", AZURE, _star),
    ("Moon", NIGHT, _moon),
    ("Sun", AZURE, _sun),
    ("Judgement", PLUM, _judgement),
    ("World", NIGHT, _world),
)
