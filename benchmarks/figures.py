"""Speed as a ratio between two ways of doing the same work, measured side by side, and tables of such ratios."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from time import process_time
from timeit import timeit

MISSED = "**missed**"
_ROUNDS = 5


class Ratio(Enum):
    FASTER = auto()  # of rates: ours over theirs, at least the target
    QUICKER = auto()  # of times: theirs over ours, at least the target
    SHARE = auto()  # of costs: ours over theirs, at most the target


@dataclass(frozen=True)
class Figure:
    measure: str
    ours: float
    theirs: float
    unit: str
    kind: Ratio
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.kind is Ratio.QUICKER else self.ours / self.theirs

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.ratio <= self.target if self.kind is Ratio.SHARE else self.ratio >= self.target

    def cells(self) -> list[str]:
        bound = "at most" if self.kind is Ratio.SHARE else "at least"
        target = "" if self.target is None else f"{bound} {self.target}: {verdict(self.met)}"
        amounts = [f"{rounded(amount)} {self.unit}" for amount in (self.ours, self.theirs)]
        return [self.measure, *amounts, rounded(self.ratio), target]


def verdict(met: bool) -> str:
    return "met" if met else MISSED


def rounded(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    body = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|" + "---|" * len(headings), *body])


def figure_table(figures: Iterable[Figure], ours: str = "Silvertongue", theirs: str = "Baseline") -> str:
    return table(["Measure", ours, theirs, "Ratio", "Target"], (figure.cells() for figure in figures))


def compare(work: str, ours: Callable[[], object], theirs: Callable[[], object], *, items: int, target: int) -> Figure:
    """Each call handles `items` things."""
    # Taking turns, and keeping the best round of each, evens out whatever else the machine is doing.
    rounds = [[timeit(way, number=1, timer=process_time) for way in (ours, theirs)] for _ in range(_ROUNDS)]
    our_time, their_time = (min(times) / items * 1e6 for times in zip(*rounds, strict=True))
    return Figure(work, our_time, their_time, "µs", Ratio.QUICKER, target)
