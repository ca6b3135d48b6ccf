from random import Random

import pytest

from bot.rules.holdem.cards import DECK, read_cards
from bot.rules.holdem.discards import discards
from bot.rules.holdem.ranking import category, strength

CASES = {
    "stands on a straight": ("5S 6H 7D 8C 9S", "", ""),
    "stands on a flush made with the table": ("2S 9S", "KS 5S 7S", ""),
    "keeps a pair": ("9S 9H 2D 7C 4S", "", "2D 4S 7C"),
    "keeps a high kicker with a pair": ("9S 9H AD 7C 4S", "", "4S 7C"),
    "swaps even an Ace to fill two pair": ("9S 9H 4D 4C AS", "", "AS"),
    "swaps both cards beside three of a kind": ("9S 9H 9D AC 4S", "", "4S AC"),
    "lets a third pair go": ("9S 9H 4D 4C 2S 2H", "", "2H 2S"),
    "keeps four to a flush": ("2S 5S 9S JS AH", "", "AH"),
    "keeps an open straight": ("5S 6H 7D 8C KS", "", "KS"),
    "does not chase a straight with one end": ("AS 2H 3D 4C 9S", "", "2H 3D 4C 9S"),
    "does not break a pair for a flush": ("2S 5S 9S JS 9H", "", "2S 5S"),
    "keeps a card that pairs the table": ("3H 8D", "3S KC 10D", "8D"),
    "keeps a lone high card": ("AS", "3S 8C 10D", ""),
    "swaps a lone low card": ("4H", "3S 8C 10D", "4H"),
    "swaps everything in a hand of nothing": ("2S 4H 7D 9C 10S", "", "2S 4H 7D 9C 10S"),
}


@pytest.mark.parametrize(("hand", "table", "swapped"), CASES.values(), ids=CASES)
def test_a_sensible_player(hand, table, swapped):
    assert discards(read_cards(hand), read_cards(table)) == read_cards(swapped)


def test_discards_are_ones_own_cards_and_never_break_what_is_made():
    random = Random(1)
    for _ in range(1_000):
        shared = random.randint(0, 3)
        seen = random.sample(DECK.cards, shared + random.randint(1, 10))
        swapped = discards(seen[shared:], seen[:shared])
        assert len(swapped) == len(set(swapped) & set(seen[shared:]))
        assert category(strength(set(seen) - set(swapped))) is category(strength(seen))
