"""Ordinary dice added together, as in a d20 check."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import comb
from typing import NamedTuple

from bot.engine.chance import Chance
from bot.engine.d20 import D20, DEGREE
from bot.engine.refusal import Refusal

# The most steps to spend on the odds of dice that keep only some faces: about a fifth of a second.
MOST_WORK = 2_000_000


class Term(NamedTuple):
    """Dice of one size. A negative `number` is subtracted. `keep` counts the highest or, if negative, the lowest."""

    number: int
    sides: int
    keep: int = 0

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.number:+}d{self.sides}{keep}"

    @property
    def kept(self) -> int:
        return abs(self.keep or self.number)

    def roll(self, chance: Chance) -> "Faces":
        faces = [chance.die(self.sides) for _ in range(abs(self.number))]
        if self.keep:
            faces.sort(reverse=self.keep > 0)
        sign = 1 if self.number > 0 else -1
        return Faces(tuple(sign * face for face in faces[: self.kept]), tuple(faces[self.kept :]))

    def ways(self) -> list[int]:
        """How many rolls give each total, from the lowest up. The faces are dealt out from the highest down."""
        number, kept = abs(self.number), self.kept
        found = Counter({(0, 0): 1})
        for face in reversed(range(self.sides)):
            before, found = found, Counter()
            for (dealt, total), count in before.items():
                left = number - dealt
                for showing in range(left + 1) if face else (left,):
                    counted = max(0, min(showing, kept - dealt))
                    found[dealt + showing, total + face * counted] += count * comb(left, showing)
        ways = [found[number, total] for total in range(kept * (self.sides - 1) + 1)]
        # Keeping the lowest mirrors the totals, and so does taking them away.
        return ways[::-1] if (self.keep < 0) != (self.number < 0) else ways


class Faces(NamedTuple):
    """The faces rolled. A kept face is negative if it is subtracted."""

    kept: tuple[int, ...]
    dropped: tuple[int, ...] = ()


@dataclass(frozen=True)
class Sum:
    terms: tuple[Term, ...]
    flat: int = 0

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+") + (f"{self.flat:+}" if self.flat else "")

    @property
    def is_check(self) -> bool:
        """Whether it is one d20, perhaps the better or worse of several, with something added."""
        first = self.terms[0]
        return first.sides == D20 and first.kept == 1 and first.number > 0

    def roll(self, chance: Chance) -> Faces:
        rolled = [term.roll(chance) for term in self.terms]
        return Faces(
            tuple(face for each in rolled for face in each.kept),
            tuple(face for each in rolled for face in each.dropped),
        )

    def minus(self, other: "Sum") -> "Sum":
        taken = (term._replace(number=-term.number) for term in other.terms)
        return Sum((*self.terms, *taken), self.flat - other.flat)

    @property
    def lowest(self) -> int:
        return self.flat + sum(term.kept * (1 if term.number > 0 else -term.sides) for term in self.terms)

    @cached_property
    def ways(self) -> list[int]:
        """How many rolls give each total, from `lowest` up."""
        keeping = [term for term in self.terms if term.keep]
        width = sum(term.kept * term.sides for term in keeping)
        if sum((term.sides * term.number) ** 2 * term.kept for term in keeping) + width**2 > MOST_WORK:
            raise Refusal("Those odds would take too long to work out. Keep from fewer dice, or from smaller ones.")
        ways = [1]
        for term in keeping:
            ways = _convolved(ways, term.ways())
        for term in self.terms:
            for _ in range(0 if term.keep else abs(term.number)):
                running = [0] * term.sides + list(accumulate(ways + [0] * (term.sides - 1)))
                ways = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
        return ways

    @property
    def mean(self) -> float:
        return self.lowest + sum(step * count for step, count in enumerate(self.ways)) / sum(self.ways)

    def chances(self, targets: list[int]) -> list[float]:
        """The chance of reaching each target."""
        return [sum(self.ways[max(0, target - self.lowest) :]) / sum(self.ways) for target in targets]

    def chances_of_success(self, dcs: list[int]) -> list[float]:
        """The chance of passing each DC. In a check, a natural 20 also passes where it would fail by one degree."""
        if not self.is_check:
            return self.chances(dcs)
        natural, after_it = Sum(self.terms[:1]).chances([D20])[0], Sum(self.terms[1:], self.flat + D20)
        nearly, fully = after_it.chances([dc - DEGREE for dc in dcs]), after_it.chances(dcs)
        return [
            plain + natural * (near - full) for plain, near, full in zip(self.chances(dcs), nearly, fully, strict=True)
        ]


def _convolved(first: list[int], second: list[int]) -> list[int]:
    ways = [0] * (len(first) + len(second) - 1)
    for place, count in enumerate(first):
        for step, other in enumerate(second):
            ways[place + step] += count * other
    return ways
