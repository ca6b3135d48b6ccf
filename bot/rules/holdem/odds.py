"""A player's chance of holding the best hand, from only the cards that they can see."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random

from bot.rules.holdem.cards import DECK, Card
from bot.rules.holdem.ranking import BITS, strength_of_bits

# Good to about five points in a hundred, which is finer than any decision that rests on it.
DEALS = 100
# Shuffling costs more than ranking, so each shuffled deck is cut at this many places, for a deal from each.
CUTS = 10


@dataclass(frozen=True, slots=True)
class KnownCards:
    """What someone sees, and how many cards they do not: those to come, and each rival's."""

    cards: tuple[Card, ...]
    table: tuple[Card, ...]
    rivals: tuple[int, ...]
    own_to_come: int = 0
    table_to_come: int = 0


@lru_cache(maxsize=256)
def chance_of_winning(view: KnownCards) -> float:
    """A tie counts as half. The trial deals are seeded by the view, so the same view always gets one answer."""
    random, unseen = Random(repr(view)), [BITS[card] for card in DECK.without(view.cards + view.table)]
    held, shown = (sum(BITS[card] for card in cards) for cards in (view.cards, view.table))
    wins = 0.0
    for _ in range(DEALS // CUTS):
        random.shuffle(unseen)
        # The cards from one place to another are the difference between two of these sums.
        sums = list(accumulate(unseen * 2, initial=0))
        for cut in range(CUTS):
            start = cut * len(unseen) // CUTS
            wins += _score_of_deal(view, held, shown, sums[start : start + len(unseen) + 1])
    return wins / DEALS


def _score_of_deal(view: KnownCards, held: int, shown: int, sums: list[int]) -> float:
    """1 for a win, 0.5 for a tie or 0, dealing from `sums`: the running totals of a shuffled deck's `BITS`."""
    last = len(sums) - 1
    table = shown + sums[view.table_to_come] - sums[0]
    place = view.table_to_come + view.own_to_come
    own, result = strength_of_bits(held + shown + sums[place] - sums[0]), 1.0
    for size in view.rivals:
        end = min(place + size, last)
        rival = strength_of_bits(table + sums[end] - sums[place])
        if rival > own:
            return 0
        place, result = end, 0.5 if rival == own else result
    return result
