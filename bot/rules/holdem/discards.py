"""Which cards a sensible player would swap, judged only by the cards that they can see."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.holdem.cards import RANKS, SUITS, Card, in_order, rank_of, suit_of
from bot.rules.holdem.ranking import Category, best_five, category, strength

_JACK, _ACE = RANKS.index("J"), RANKS.index("A")


def discards(hand: Sequence[Card], table: Sequence[Card] = ()) -> list[Card]:
    """The cards to swap, worst first. Empty for a straight or better, and when every card is worth keeping."""
    # The table's cards come first, so that a card of one's own is kept only where the table has none to serve.
    seen = [*table, *hand]
    made = category(strength(seen))
    if made >= Category.STRAIGHT:
        return []

    copies = Counter(map(rank_of, seen))
    # The fifth is always a kicker here, even when it is half of a third pair.
    matched = {card for card in best_five(seen)[:4] if copies[rank_of(card)] > 1}
    spare = [card for card in reversed(in_order(hand)) if card not in matched]

    # A draw or a kicker is kept only while that leaves a card to swap, or the hand could never improve.
    for draw in (_four_to_a_flush(seen), _open_straight(seen)):
        if draw and (rest := [card for card in spare if card not in draw]):
            return rest
    only_card = len(hand) == 1
    if made <= Category.PAIR and spare and rank_of(spare[-1]) >= _JACK and (len(spare) > 1 or only_card):
        return spare[:-1]
    return spare


def _four_to_a_flush(seen: Sequence[Card]) -> list[Card]:
    suited = ([card for card in seen if suit_of(card) == suit] for suit in SUITS)
    return max((cards for cards in suited if len(cards) == 4), key=strength, default=[])


def _open_straight(seen: Sequence[Card]) -> list[Card]:
    """The highest four in a row that a card at either end would complete, which rules out an Ace."""
    by_rank = {rank_of(card): card for card in reversed(seen)}
    for top in range(_ACE - 1, 2, -1):
        run = range(top - 3, top + 1)
        if all(rank in by_rank for rank in run):
            return [by_rank[rank] for rank in run]
    return []
