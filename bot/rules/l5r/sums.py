"""Ordinary dice added together, as in a d20 check."""

from dataclasses import dataclass
from itertools import accumulate

from bot.engine.chance import Chance


@dataclass(frozen=True, slots=True)
class Sum:
    """Each term is a count and a number of sides. A negative count is taken away."""

    terms: tuple[tuple[int, int], ...]
    flat: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.terms).removeprefix("+")
        return dice + (f"{self.flat:+}" if self.flat else "")

    def roll(self, chance: Chance) -> tuple[int, ...]:
        """The faces, negative where they are taken away."""
        return tuple(
            chance.die(sides) * (1 if count > 0 else -1) for count, sides in self.terms for _ in range(abs(count))
        )

    def minus(self, other: "Sum") -> "Sum":
        return Sum((*self.terms, *((-count, sides) for count, sides in other.terms)), self.flat - other.flat)

    @property
    def mean(self) -> float:
        return self.flat + sum(count * (sides + 1) / 2 for count, sides in self.terms)

    def chances(self, targets: list[int]) -> list[float]:
        """The chance of reaching each target."""
        lowest, ways = self.flat, [1]
        for count, sides in self.terms:
            lowest += count if count > 0 else count * sides
            for _ in range(abs(count)):
                running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
                ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
        return [sum(ways[max(0, target - lowest) :]) / sum(ways) for target in targets]
