"""The roller and the odds against general dice libraries. Run as `python -m benchmarks.dice`."""

import sys
from collections.abc import Sequence
from random import Random

import d20
import icepool

from benchmarks.timing import compare
from bot.engine.chance import Chance
from bot.rules.l5r import dice, notation, odds
from bot.rules.l5r.asking import typed_plan

ROLLS = 500
DEPTH = 7


def rolling() -> bool:
    """Both draw from a Mersenne Twister. We cache nothing, and d20 is timed with its cache and without."""
    chance, pool = Chance(Random(1)), f"({','.join(['1d10e10'] * 10)})kh5"

    def ours(lines: Sequence[str]) -> list[int]:
        return [dice.roll(chance, typed_plan(notation.read(line).sides[0]).pool).highest().total for line in lines]

    def unseen(line: str) -> int:
        d20.roll.__self__._parse_cache.clear()
        return int(d20.roll(line).total)

    distinct = [f"10k5+{bonus}" for bonus in range(1, ROLLS + 1)]
    met = (
        compare(
            "Parsing and rolling 10k5, against d20 with the line cached",
            lambda: ours(["10k5"] * ROLLS),
            lambda: [d20.roll(pool).total for _ in range(ROLLS)],
            items=ROLLS,
            target=10,
        ),
        compare(
            "Parsing and rolling 10k5+N, each line new to both",
            lambda: ours(distinct),
            lambda: [unseen(line.replace("10k5", pool)) for line in distinct],
            items=ROLLS,
            target=10,
        ),
    )
    return all(met)


def cold_odds(rolled: int, kept: int, tn: int) -> bool:
    """Each query starts with nothing cached. Ours has no cut-off on explosions."""

    def ours() -> float:
        odds._below.cache_clear()
        return odds.chance(dice.Pool(rolled, kept), tn)

    def theirs() -> float:
        # Its results are cached on the evaluator, so a new one starts cold.
        highest = icepool.d10.explode(depth=DEPTH).pool(rolled).highest(kept)
        return float(icepool.evaluator.SumEvaluator().evaluate(highest).probability(">=", tn))

    assert abs(ours() - theirs()) < 1e-6
    return compare(f"Cold odds of {rolled}k{kept} at TN {tn}, against icepool", ours, theirs, items=1, target=50)


if __name__ == "__main__":
    sys.exit(
        not all([rolling(), cold_odds(5, 3, 20), cold_odds(7, 4, 30), cold_odds(10, 5, 40), cold_odds(10, 10, 70)])
    )
