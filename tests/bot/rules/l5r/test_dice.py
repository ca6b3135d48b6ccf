from itertools import combinations
from random import Random

import pytest
from pydantic import TypeAdapter

from bot.engine.chance import Chance
from bot.engine.refusal import Refusal
from bot.rehearsal.chance import FixedChance
from bot.rules.l5r.dice import LONGEST_CHAIN, Pool, Roll, roll, ten_dice
from tests.bot.rules.l5r.samurai import showing


def values(rolled):
    return [die.value for die in rolled.dice]


@pytest.mark.parametrize(
    ("asked", "rolled"),
    [
        ((12, 4), "10k5"),
        ((13, 4), "10k5"),
        ((11, 4), "10k4"),
        ((13, 9), "10k10+2"),
        ((16, 9), "10k10+8"),
        ((10, 12), "10k10+4"),
        ((14, 12), "10k10+12"),
        ((8, 12), "8k8"),
        ((11, 10), "10k10+2"),
        ((12, 9), "10k10"),
    ],
)
def test_the_ten_dice_rule_trades_two_rolled_for_one_kept_and_then_each_die_for_two(asked, rolled):
    assert str(Pool(*ten_dice(*asked))) == rolled


def test_the_odd_die_gives_two_only_where_the_table_says_so():
    assert [ten_dice(n, 4, odd_die=True) for n in (11, 12, 13)] == [(10, 4, 2), (10, 5, 0), (10, 5, 2)]
    assert ten_dice(13, 9, odd_die=True) == (10, 10, 2)


def test_kept_never_exceeds_rolled_and_penalties_stop_at_one_die():
    assert ten_dice(3, 4) == (3, 3, 0)
    assert ten_dice(-2, 0) == (1, 1, 0)


def test_a_chain_of_explosions_is_one_die():
    rolled = roll(showing(10, 10, 7, 9, 8), Pool(3, 1))
    assert values(rolled) == [27, 9, 8]
    assert rolled.highest().total == 27


def test_dice_that_cannot_explode_stop_at_ten():
    assert values(roll(showing(10, 3), Pool(2, 2, explodes=False))) == [10, 3]


def test_an_emphasis_rerolls_a_first_one_once_and_the_new_face_may_explode():
    rolled = roll(showing(1, 1, 1, 10, 4, 10, 1, 2), Pool(4, 4, emphasis=True))
    assert values(rolled) == [1, 14, 11, 2]
    assert [die.rerolled for die in rolled.dice] == [True, True, False, False]


def test_every_die_has_ten_sides_rerolled_or_exploding():
    chance, faces, sides = Chance(Random(0)), iter((1, 10, 4)), []
    chance.die = lambda asked: sides.append(asked) or next(faces)
    roll(chance, Pool(1, 1, emphasis=True))
    assert sides == [10, 10, 10]


def test_dice_fixed_to_explode_for_ever_still_stop():
    chance = FixedChance(0)
    chance.fix_dice([10], 1)
    assert values(roll(chance, Pool(1, 1))) == [10 * LONGEST_CHAIN]


def test_stress_dice_roll_first_and_cost_one_and_one_for_each_explosion():
    rolled = roll(showing(10, 10, 4, 6, 2), Pool(3, 1, flat=1, stress=1))
    assert (rolled.highest().total, rolled.highest().strife) == (25, 3)
    assert (rolled.least_strife().total, rolled.least_strife().strife) == (7, 0)
    assert rolled.offers_choice


def test_between_equal_faces_the_plain_die_is_kept_and_nothing_is_asked():
    rolled = roll(showing(7, 7), Pool(2, 1, stress=1))
    assert rolled.highest().places == (1,)
    assert not rolled.offers_choice
    assert not roll(showing(7, 2), Pool(2, 1, stress=2)).offers_choice


@pytest.mark.parametrize("places", [[0], [0, 0], [0, 1, 2], [0, 3], [-1, 0]])
def test_exactly_the_kept_number_of_dice_must_be_chosen(places):
    with pytest.raises(Refusal, match="Keep exactly 2 of the 3 dice"):
        roll(showing(1, 2, 3), Pool(3, 2)).keep(places)


def test_highest_and_least_strife_are_the_best_of_every_way_to_keep_and_a_roll_survives_storage():
    random, stored = Random(1), TypeAdapter(Roll)
    for _ in range(200):
        count = random.randint(1, 7)
        pool = Pool(count, random.randint(1, count), emphasis=True, stress=random.randint(0, count))
        rolled = roll(Chance(random), pool)
        ways = [rolled.keep(places) for places in combinations(range(count), pool.kept)]
        assert (rolled.highest().total, -rolled.highest().strife) == max((w.total, -w.strife) for w in ways)
        assert (rolled.least_strife().strife, -rolled.least_strife().total) == min((w.strife, -w.total) for w in ways)
        assert stored.validate_json(stored.dump_json(rolled)) == rolled
