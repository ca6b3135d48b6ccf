from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from random import Random

import pytest
from phevaluator import evaluate_cards

from bot.rules.holdem.cards import DECK, RANKS, SUITS, read_cards
from bot.rules.holdem.ranking import Category, best_five, category, describe, strength, without_kickers


def rate(text):
    return strength(read_cards(text))


def oracle(cards):
    return -evaluate_cards(*(card.replace("10", "T").translate(str.maketrans("♠♥♦♣", "shdc")) for card in cards))


def patterns(size):
    """One hand for each set of ranks, suited and not, with the number of hands that it stands for."""
    for ranks in combinations_with_replacement(RANKS, size):
        ways = prod(comb(4, copies) for copies in Counter(ranks).values())
        if len(set(ranks)) == size:
            yield [rank + "♠" for rank in ranks], 4
            ways -= 4
        if ways:
            yield [rank + SUITS[place % 4] for place, rank in enumerate(ranks)], ways


def deals(size, count):
    """Narrow decks among the full ones make the rare hands common."""
    random = Random(size)
    decks = [DECK.cards, DECK.cards[:24], DECK.cards[::2], DECK.cards[:4] + DECK.cards[-20:]]
    return [random.sample(decks[deal % 4], size) for deal in range(count)]


def assert_ranked_as_the_oracle_does(hands):
    scores = sorted({(strength(hand), oracle(hand)) for hand in hands})
    assert all(low[0] < high[0] and low[1] < high[1] for low, high in pairwise(scores))
    return len(scores)


@pytest.mark.parametrize(
    ("size", "counts"),
    [
        (5, [40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]),
        (4, [0, 13, 0, 0, 0, 2_496, 2_808, 82_368, 183_040]),
    ],
)
def test_each_category_has_its_published_number_of_hands(size, counts):
    census = Counter()
    for hand, ways in patterns(size):
        census[category(strength(hand))] += ways
    assert [census[kind] for kind in reversed(Category)] == counts


def test_every_distinct_hand_of_five_ranks_as_in_phevaluator():
    assert assert_ranked_as_the_oracle_does(hand for hand, _ in patterns(5)) == 7_462


def test_hands_of_five_to_seven_rank_against_each_other_as_in_phevaluator():
    assert assert_ranked_as_the_oracle_does(deals(5, 1_000) + deals(6, 2_000) + deals(7, 2_000)) > 1_000


@pytest.mark.parametrize("size", range(8, 14))
def test_a_large_hand_is_as_strong_as_its_best_combination_of_five(size):
    for hand in deals(size, 20):
        assert strength(hand) == max(map(strength, combinations(hand, 5)))


@pytest.mark.parametrize("size", range(14))
def test_the_best_five_are_held_cards_with_the_strength_of_the_whole_hand(size):
    for hand in deals(size, 100):
        best = best_five(hand)
        assert len(best) == len(set(best) & set(hand)) == min(size, 5)
        assert strength(best) == strength(hand)


def test_the_best_five_lead_with_the_cards_that_make_the_hand():
    assert best_five(read_cards("AS 9D 2C 9C KH 3D")) == read_cards("9D 9C AS KH 3D")
    assert best_five(read_cards("AS 2D 3C 4C 5H KD")) == read_cards("5H 4C 3C 2D AS")


def test_the_ace_is_high_or_low_and_does_not_wrap():
    assert rate("AS AH AD KC QC") < rate("AS 2H 3D 4C 5C") < rate("2H 3D 4C 5C 6S") < rate("10H JD QC KC AS")
    assert category(rate("QS KH AD 2C 3C")) is Category.HIGH_CARD


def test_suits_are_equal():
    assert rate("AS KS 9S 5S 2S") == rate("AC KC 9C 5C 2C")


def test_fewer_than_five_cards_make_no_straight_or_flush():
    assert category(rate("5S 6S 7S 8S")) is Category.HIGH_CARD


def test_a_missing_kicker_loses_to_any_card():
    assert rate("") < rate("2S") < rate("KS QH JD") < rate("AS") < rate("AH 2C")
    assert rate("9S 9H") < rate("9D 9C 2S") < rate("10S 10H")
    assert rate("9S 9H 9D 9C") < rate("9S 9H 9D 9C 2S")


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("", "no cards"),
        ("KS", "King high"),
        ("6S 6H", "a pair of Sixes"),
        ("KS KH 9D 9C AS", "two pair, Kings and Nines"),
        ("7S 7H 7D", "three of a kind, Sevens"),
        ("AS 2H 3D 4C 5C", "a straight, Five high"),
        ("QS 9S 7S 4S 2S", "a flush, Queen high"),
        ("2S 2H 2D AS AH", "a full house, Twos over Aces"),
        ("JS JH JD JC", "four of a kind, Jacks"),
        ("AS 2S 3S 4S 5S", "a straight flush, Five high"),
        ("AS KS QS JS 10S", "a royal flush"),
    ],
)
def test_a_hand_is_named_as_players_say_it(cards, words):
    assert describe(rate(cards)) == words


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Kh Ks 9d", "Kd Kc 8d", True),
        ("Kh 9s 2d", "Kd 8c 2s", True),
        ("Kh Ks 9d 9s", "Kd Kc 8d 8s", False),
        ("Kh Ks Kd 9d 9s", "Kh Ks Kd 8d 8s", False),
    ],
)
def test_hands_may_differ_only_in_their_kickers(one, other, alike):
    assert (without_kickers(rate(one)) == without_kickers(rate(other))) is alike
