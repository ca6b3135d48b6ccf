"""Exact odds for roll and keep.

Only totals below a limit are counted, so explosions need no cut-off. They are grouped by the lowest die kept: the
total is then that die for every place, plus what the dice above it exceed it by.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb

from bot.rules.l5r.dice import Pool

# A total this far above ten for each kept die is too unlikely to change a float.
_REACH = 230
_NEGLIGIBLE = 1e-18


def _add_die(weights: list[float], width: int, scale: float) -> list[float]:
    """Add a face from 1 to `width`, each with chance `scale`."""
    sums = [0.0] * (width + 1) + list(accumulate(weights))
    return [(high - low) * scale for low, high in zip(sums[: len(weights)], sums[width:], strict=False)]


def _add_higher_die(weights: list[float], face: int, chance: float, *, explodes: bool) -> list[float]:
    """Add one die that beats a die ending on `face`. Each face above that one has this `chance`."""
    if not explodes:
        return _add_die(weights, 10 - face, chance)
    chained = _add_die(weights, 9, chance / 10)
    for total in range(10, len(chained)):
        chained[total] += chained[total - 10] / 10
    shifted = [0.0] * (10 - face) + chained
    return [near + far for near, far in zip(_add_die(weights, 9 - face, chance), shifted, strict=False)]


@lru_cache(maxsize=512)
def _below(rolled: int, kept: int, explodes: bool, emphasis: bool, limit: int) -> tuple[float, ...]:
    """The chance of each total of the dice below `limit`."""
    totals, under = [0.0] * limit, 0.0
    for lowest in range(1, (limit - 1) // kept + 1):
        tens, face = divmod(lowest - 1, 10)
        face += 1
        higher_face = (0.11 if emphasis else 0.1) / 10**tens
        if (tens and not explodes) or comb(rolled, kept) * (10 * higher_face) ** kept < _NEGLIGIBLE:
            break
        if face == 10 and explodes:
            continue
        exactly = 0.01 if emphasis and lowest == 1 else higher_face
        excess = [0.0] * (limit - kept * lowest)
        for above in reversed(range(kept)):
            if above < kept - 1:
                excess = _add_higher_die(excess, face, higher_face, explodes=explodes)
            rest = rolled - above
            level = sum(comb(rest, n) * exactly**n * under ** (rest - n) for n in range(kept - above, rest + 1))
            excess[0] += comb(rolled, above) * level
        totals[kept * lowest :] = [old + new for old, new in zip(totals[kept * lowest :], excess, strict=True)]
        under += exactly
    return tuple(totals)


def _ceiling(pool: Pool) -> int:
    return 10 * pool.kept + (_REACH if pool.explodes else 1)


def chances(pool: Pool, tns: Sequence[int]) -> list[float]:
    """The chance of reaching each TN, keeping the highest dice."""
    needed = [max(0, min(tn - pool.flat, _ceiling(pool))) for tn in tns]
    missed = [0.0, *accumulate(_below(pool.rolled, pool.kept, pool.explodes, pool.emphasis, max(needed, default=0)))]
    return [0.0 if total == _ceiling(pool) else max(0.0, min(1.0, 1 - missed[total])) for total in needed]


def chance(pool: Pool, tn: int) -> float:
    return chances(pool, [tn])[0]


@lru_cache(maxsize=256)
def distribution(pool: Pool) -> tuple[tuple[int, float], ...]:
    """Each total, flat bonus included, with its chance, lowest first. Those too unlikely to matter are left out."""
    totals = _below(pool.rolled, pool.kept, pool.explodes, pool.emphasis, _ceiling(pool))
    return tuple((total + pool.flat, weight) for total, weight in enumerate(totals) if weight > _NEGLIGIBLE)


def mean(pool: Pool) -> float:
    return sum(total * weight for total, weight in distribution(pool))


@lru_cache(maxsize=256)
def beats(pool: Pool, other: Pool, lead: int = 0) -> float:
    """The chance of winning a contested roll, with `lead` added to the first side and ties rerolled."""
    theirs = dict(distribution(other))
    low, high = min(theirs), max(theirs)
    under = [0.0, *accumulate(theirs.get(total, 0.0) for total in range(low, high + 1))]
    wins = ties = 0.0
    for total, weight in distribution(pool):
        wins += weight * under[max(0, min(total + lead, high + 1) - low)]
        ties += weight * theirs.get(total + lead, 0.0)
    return min(1.0, wins / (1 - ties))
