"""The best poker hand in 0 to 13 cards, worked out on bit masks with no search over combinations.

A mask has one bit for each rank, the Two lowest. A strength packs a category, the mask of the ranks that make the
hand and the mask of those that break ties. So plain comparison ranks hands, and a missing kicker loses to any card.
"""

from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache

from bot.rules.holdem.cards import DECK, RANK_NAMES, RANKS, SUITS, Card, in_order, rank_of, suit_of


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


_WIDTH = len(RANKS)
_ALL_RANKS = (1 << _WIDTH) - 1
_ACE = _WIDTH - 1
BITS = {card: 1 << (SUITS.index(suit_of(card)) * _WIDTH + rank_of(card)) for card in DECK.cards}

# How many cards the hand takes of each rank that makes it, and of each rank that breaks ties.
_COPIES = {
    Category.PAIR: (2, 1),
    Category.TWO_PAIR: (2, 1),
    Category.THREE_OF_A_KIND: (3, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4, 1),
}
_WORDS = {
    Category.HIGH_CARD: "{top} high",
    Category.PAIR: "a pair of {first}",
    Category.TWO_PAIR: "two pair, {first} and {second}",
    Category.THREE_OF_A_KIND: "three of a kind, {first}",
    Category.STRAIGHT: "a straight, {top} high",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {first} over {second}",
    Category.FOUR_OF_A_KIND: "four of a kind, {first}",
    Category.STRAIGHT_FLUSH: "a straight flush, {top} high",
}


def strength(cards: Iterable[Card]) -> int:
    """A number for the best hand in these cards: the higher wins, and equal numbers tie."""
    held = 0
    for card in cards:
        held |= BITS[card]
    return strength_of_bits(held)


def strength_of_bits(held: int) -> int:
    """`held` is the sum of the cards' `BITS`."""
    suits = spades, hearts, diamonds, clubs = (
        held & _ALL_RANKS,
        held >> _WIDTH & _ALL_RANKS,
        held >> 2 * _WIDTH & _ALL_RANKS,
        held >> 3 * _WIDTH,
    )
    ranks = spades | hearts | diamonds | clubs
    pairs = (spades | hearts) & (diamonds | clubs) | spades & hearts | diamonds & clubs
    trips = spades & hearts & (diamonds | clubs) | diamonds & clubs & (spades | hearts)
    quads = spades & hearts & diamonds & clubs

    best = _best_by_rank(ranks, pairs, trips, quads)
    if top := _straight_top(ranks):
        best = max(best, _pack(Category.STRAIGHT, top))
    for suit in suits:
        if suit.bit_count() >= 5:
            top = _straight_top(suit)
            best = max(best, _pack(Category.STRAIGHT_FLUSH, top) if top else _pack(Category.FLUSH, _highest(suit, 5)))
    return best


def category(strength: int) -> Category:
    return Category(strength >> 2 * _WIDTH)


def best_five(cards: Collection[Card]) -> list[Card]:
    """The cards that count, the most important first. Of two that would serve equally, the one given first."""
    best = strength(cards)
    kind, (making, breaking) = category(best), _unpack(best)
    if kind in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        making = [(making[0] - step) % _WIDTH for step in range(5)]
    if kind in (Category.FLUSH, Category.STRAIGHT_FLUSH):
        suited = ([card for card in cards if suit_of(card) == suit] for suit in SUITS)
        cards = max(suited, key=strength)
    return [
        card
        for ranks, copies in zip((making, breaking), _COPIES.get(kind, (1, 1)), strict=True)
        for rank in ranks
        for card in in_order([card for card in cards if rank_of(card) == rank][:copies])
    ]


def without_kickers(strength: int) -> tuple[int, ...]:
    """The category, and the one or two ranks by which such a hand is known."""
    kind, (making, breaking) = category(strength), _unpack(strength)
    return kind, *(making + breaking)[: 2 if kind in (Category.TWO_PAIR, Category.FULL_HOUSE) else 1]


@lru_cache(maxsize=1024)
def describe(strength: int) -> str:
    """Words that fit after "Jubei has": "two pair, Kings and Nines", "King high"."""
    making, breaking = _unpack(strength)
    if not making:
        return "no cards"
    if strength == _pack(Category.STRAIGHT_FLUSH, 1 << _ACE):
        return "a royal flush"
    names = [RANK_NAMES[rank] for rank in making + breaking]
    first, second, *_ = [name + ("es" if name == "Six" else "s") for name in names] + [""]
    return _WORDS[category(strength)].format(top=names[0], first=first, second=second)


def _best_by_rank(ranks: int, pairs: int, trips: int, quads: int) -> int:
    """The best hand without straights and flushes. Each mask holds the ranks with at least that many cards."""
    if quads:
        four = _highest(quads, 1)
        return _pack(Category.FOUR_OF_A_KIND, four, _highest(ranks ^ four, 1))
    if trips:
        three = _highest(trips, 1)
        if pairs != three:
            return _pack(Category.FULL_HOUSE, three, _highest(pairs ^ three, 1))
        return _pack(Category.THREE_OF_A_KIND, three, _highest(ranks ^ three, 2))
    if pairs.bit_count() > 1:
        two = _highest(pairs, 2)
        return _pack(Category.TWO_PAIR, two, _highest(ranks ^ two, 1))
    if pairs:
        return _pack(Category.PAIR, pairs, _highest(ranks ^ pairs, 3))
    return _pack(Category.HIGH_CARD, _highest(ranks, 5))


def _straight_top(ranks: int) -> int:
    """The bit of the highest straight's top card, or 0."""
    line = ranks << 1 | ranks >> _ACE  # The Ace also stands below the Two.
    tops = line & line << 1 & line << 2 & line << 3 & line << 4
    return _highest(tops >> 1, 1)


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _pack(kind: Category, making: int, breaking: int = 0) -> int:
    return (kind << _WIDTH | making) << _WIDTH | breaking


def _unpack(strength: int) -> tuple[list[int], list[int]]:
    making, breaking = (
        [rank for rank in range(_ACE, -1, -1) if mask >> rank & 1] for mask in (strength >> _WIDTH, strength)
    )
    return making, breaking
