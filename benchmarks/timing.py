"""Speed as a ratio between two ways of doing the same work, measured side by side."""

from collections.abc import Callable
from timeit import timeit

_ROUNDS = 7


def compare(work: str, ours: Callable[[], object], theirs: Callable[[], object], *, items: int, target: float) -> bool:
    """Print how many times faster ours is, and say whether that meets the target. Each call handles `items` things."""
    # Taking turns, and keeping the best round of each, evens out whatever else the machine is doing.
    rounds = [(timeit(ours, number=1), timeit(theirs, number=1)) for _ in range(_ROUNDS)]
    our_time, their_time = (min(times) / items for times in zip(*rounds, strict=True))
    ratio = their_time / our_time
    print(f"{work}: {our_time * 1e6:,.1f} µs against {their_time * 1e6:,.1f} µs, {ratio:,.1f} times (target {target})")
    return ratio >= target
