from random import Random

import icepool
import pytest

from bot.engine.chance import Chance
from bot.rules.l5r import odds
from bot.rules.l5r.dice import Pool, roll
from bot.rules.l5r.sums import Sum, Term

KINDS = ({}, {"emphasis": True}, {"explodes": False})


def oracle(pool, depth):
    rest = icepool.d10.explode(depth=depth) if pool.explodes else 0
    first = icepool.d10.reroll([1], depth=1) if pool.emphasis else icepool.d10
    return first.map({10: 10 + rest}).highest(pool.rolled, pool.kept) + pool.flat


@pytest.mark.parametrize(
    ("dice", "tn", "listed"),
    [
        ((1, 1), None, (6.111111, 6.622222, 5.5)),
        ((5, 3), None, (24.512605, 25.722537, 21.45825)),
        ((5, 3), 20, (0.717940, 0.786972, 0.689240)),
        ((7, 4), 30, (0.629954, 0.702701, 0.528275)),
        ((10, 10), 70, (0.249486, 0.365098, 0.055552)),
    ],
)
def test_the_known_means_and_chances_hold_plain_with_emphasis_and_without_explosions(dice, tn, listed):
    pools = [Pool(*dice, **kind) for kind in KINDS]
    assert [odds.chance(pool, tn) if tn else odds.mean(pool) for pool in pools] == pytest.approx(listed, abs=1e-6)


@pytest.mark.parametrize("dice", [(1, 1), (3, 3), (4, 1), (6, 3), (10, 2), (9, 6), (10, 10)])
@pytest.mark.parametrize("kind", [*KINDS, {"emphasis": True, "explodes": False}])
def test_every_tn_agrees_with_icepool(dice, kind):
    # No total below 80 can tell a chain cut off at 80 from an endless one.
    pool, tns = Pool(*dice, flat=3, **kind), range(-2, 81)
    theirs = oracle(pool, 6)
    assert odds.chances(pool, tns) == pytest.approx([float(theirs.probability(">=", tn)) for tn in tns], abs=1e-9)


@pytest.mark.parametrize("lead", [-10, 0, 5])
def test_a_contest_agrees_with_icepool(lead):
    mine, theirs = Pool(4, 2, emphasis=True), Pool(3, 2, flat=2)
    gap = oracle(mine, 11) + lead - oracle(theirs, 11)
    expected = gap.probability(">", 0) / (1 - gap.probability("==", 0))
    assert odds.beats(mine, theirs, lead) == pytest.approx(float(expected), abs=1e-9)


def test_every_distribution_is_whole_and_any_tn_has_an_answer():
    for pool in (Pool(rolled, kept, emphasis=True) for rolled in (1, 5, 10) for kept in range(1, rolled + 1)):
        assert sum(weight for _, weight in odds.distribution(pool)) == pytest.approx(1, abs=1e-12)
        assert odds.chances(pool, [-(10**9), pool.kept, 10**9]) == [1, 1, 0]


def test_the_roller_rolls_what_the_odds_say():
    chance, pool = Chance(Random(2)), Pool(6, 3, emphasis=True)
    totals = [roll(chance, pool).highest().total for _ in range(10_000)]
    assert sum(totals) / len(totals) == pytest.approx(odds.mean(pool), abs=0.3)


def test_ordinary_dice_agree_with_icepool():
    theirs, targets = 2 @ icepool.d6 - icepool.d4 + 3, list(range(-3, 20))
    expected = [float(theirs.probability(">=", target)) for target in targets]
    assert Sum((Term(2, 6), Term(-1, 4)), 3).chances(targets) == pytest.approx(expected, abs=1e-12)


def test_the_mean_of_summed_dice():
    assert Sum((Term(2, 6),), 1).mean == pytest.approx(8)
