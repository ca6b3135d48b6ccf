"""The roller and the odds against general dice libraries."""

from collections.abc import Sequence
from random import Random

import d20
import icepool

from benchmarks.figures import Figure, compare
from bot.engine.chance import Chance
from bot.rules.l5r import dice, notation, odds
from bot.rules.l5r.typed_plans import typed_plan

ROLLS = 100
DEPTH = 7


def rolling() -> list[Figure]:
    """Both draw from a Mersenne Twister. We cache nothing, and d20 is timed with its cache and without."""
    chance, pool = Chance(Random(1)), f"({','.join(['1d10e10'] * 10)})kh5"

    def ours(lines: Sequence[str]) -> list[int]:
        return [dice.roll(chance, typed_plan(notation.read(line).sides[0]).pool).highest().total for line in lines]

    def unseen(line: str) -> int:
        d20.roll.__self__._parse_cache.clear()
        return int(d20.roll(line).total)

    distinct = [f"10k5+{bonus}" for bonus in range(1, ROLLS + 1)]
    return [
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
    ]


def cold_odds(rolled: int, kept: int, tn: int) -> Figure:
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


def figures() -> list[Figure]:
    pools = [(5, 3, 20), (7, 4, 30), (10, 5, 40), (10, 10, 70)]
    return [*rolling(), *(cold_odds(*pool) for pool in pools)]
