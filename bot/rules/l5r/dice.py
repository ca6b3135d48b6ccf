"""Roll and keep: pools, the Ten Dice Rule, exploding dice, and the choice of what to keep."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.chance import Chance
from bot.engine.names import counted
from bot.engine.refusal import Refusal

MOST_DICE = 10
RAISE = 5
# Fair dice never come near this. It stops dice that are fixed to show only tens.
LONGEST_CHAIN = 100
# Dice fixed to tie would otherwise be rerolled for ever.
MOST_TIES = 20


@dataclass(frozen=True, slots=True)
class Pool:
    """The dice to roll, after every modifier and the Ten Dice Rule. `stress` of those rolled are Stress Dice."""

    rolled: int
    kept: int
    flat: int = 0
    explodes: bool = True
    emphasis: bool = False
    stress: int = 0

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}" + (f"{self.flat:+}" if self.flat else "")


def ten_dice(rolled: int, kept: int, *, odd_die: bool = False) -> tuple[int, int, int]:
    """The dice rolled, the dice kept, and the flat bonus that the excess becomes."""
    if 0 < kept <= rolled <= MOST_DICE:
        return rolled, kept, 0
    rolled, kept = max(1, rolled), max(1, kept)
    if rolled < MOST_DICE:
        return rolled, min(rolled, kept), 0
    traded = max(0, min((rolled - MOST_DICE) // 2, MOST_DICE - kept))
    rolled, kept = rolled - 2 * traded, kept + traded
    if kept >= MOST_DICE:
        return MOST_DICE, MOST_DICE, 2 * (rolled + kept - 2 * MOST_DICE)
    return MOST_DICE, kept, 2 * (rolled - MOST_DICE) if odd_die else 0


class Die(NamedTuple):
    """A chain of faces is one die. `rerolled` says that an emphasis replaced a first 1."""

    faces: tuple[int, ...]
    stress: bool = False
    rerolled: bool = False

    @property
    def value(self) -> int:
        return sum(self.faces)

    @property
    def strife(self) -> int:
        """What keeping it costs: 1, and 1 for each explosion."""
        return len(self.faces) if self.stress else 0


@dataclass(frozen=True, slots=True)
class Kept:
    """`places` are positions in the roll's dice. `total` includes the pool's flat bonus."""

    places: tuple[int, ...]
    total: int
    strife: int


@dataclass(frozen=True, slots=True)
class Roll:
    """Rolled dice, Stress Dice first, with nothing kept yet. A record may store it."""

    pool: Pool
    dice: tuple[Die, ...]

    def highest(self) -> Kept:
        """Keep the highest dice. Between equal dice, a plain one is kept before a Stress Die."""
        if self.pool.stress:
            return self._keep_first_by([(-die.value, die.stress) for die in self.dice])
        values = [sum(die.faces) for die in self.dice]
        places = sorted(range(len(values)), key=values.__getitem__, reverse=True)[: self.pool.kept]
        places.sort()
        values.sort()
        return Kept(tuple(places), self.pool.flat + sum(values[-self.pool.kept :]), 0)

    def least_strife(self) -> Kept:
        return self._keep_first_by([(die.strife, -die.value) for die in self.dice])

    def keep(self, places: Iterable[int]) -> Kept:
        chosen = sorted(set(places))
        if len(chosen) != self.pool.kept or not all(0 <= place < len(self.dice) for place in chosen):
            raise Refusal(f"Keep exactly {self.pool.kept} of the {counted(len(self.dice), 'die', 'dice')} rolled.")
        return self._keep_places(chosen)

    def trade_offs(self) -> list[Kept]:
        """The choices from the highest total down to the least Strife, leaving out any that costs more for no gain."""
        best: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {(0, 0): (0, ())}
        for place, die in enumerate(self.dice):
            for (count, cost), (total, places) in list(best.items()):
                key = (count + 1, cost + die.strife)
                if count < self.pool.kept and total + die.value > best.get(key, (0, ()))[0]:
                    best[key] = (total + die.value, (*places, place))
        found: list[Kept] = []
        for (count, _), (_, places) in sorted(best.items()):
            if count == self.pool.kept and (not found or self.keep(places).total > found[-1].total):
                found.append(self.keep(places))
        return found[::-1]

    @property
    def offers_choice(self) -> bool:
        """Whether any choice costs less Strife than the highest dice."""
        return self.highest().strife > self.least_strife().strife

    def _keep_first_by(self, sort_keys: list[tuple[int, int]]) -> Kept:
        return self._keep_places(sorted(sorted(range(len(sort_keys)), key=sort_keys.__getitem__)[: self.pool.kept]))

    def _keep_places(self, places: list[int]) -> Kept:
        dice = [self.dice[place] for place in places]
        return Kept(tuple(places), self.pool.flat + sum(die.value for die in dice), sum(die.strife for die in dice))


# Most dice are a single plain face, and sharing these is much quicker than making each anew.
_PLAIN_DICE = {face: Die((face,)) for face in range(1, 10)}


def roll(chance: Chance, pool: Pool) -> Roll:
    dice = []
    for place in range(pool.rolled):
        face = chance.die(10)
        rerolled = face == 1 and pool.emphasis
        if face < 10 and not rerolled and place >= pool.stress:
            dice.append(_PLAIN_DICE[face])
            continue
        faces = [chance.die(10) if rerolled else face]
        while pool.explodes and faces[-1] == 10 and len(faces) < LONGEST_CHAIN:
            faces.append(chance.die(10))
        dice.append(Die(tuple(faces), place < pool.stress, rerolled))
    return Roll(pool, tuple(dice))
