"""The 52 playing cards, written as "K♠" and "10♦", and the ways people type them."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from bot.engine.chance import Deck
from bot.engine.refusal import Refusal

Card: TypeAlias = str

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
RANK_NAMES = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace")
SUITS = ("♠", "♥", "♦", "♣")
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")

_HIGH_TO_LOW = tuple(rank + suit for rank in reversed(RANKS) for suit in SUITS)
_PLACES = {card: place for place, card in enumerate(_HIGH_TO_LOW)}

_TYPED_RANKS = {"t": "10", "deuce": "2"} | {
    typed.lower(): rank for rank, name in zip(RANKS, RANK_NAMES, strict=True) for typed in (rank, name)
}
_TYPED_SUITS = {
    typed: suit
    for suit, outline, name in zip(SUITS, "♤♡♢♧", SUIT_NAMES, strict=True)
    for typed in (suit, outline, name, name[:-1], name[0])
} | {"❤": "♥"}
_RANK, _SUIT = ("|".join(sorted(typed, key=len, reverse=True)) for typed in (_TYPED_RANKS, _TYPED_SUITS))
# Phones add a variation selector to a suit, and a card copied from a message may bring its backticks.
_CARD = re.compile(rf"`?({_RANK})\s*(?:of\s+)?({_SUIT})[\ufe0e\ufe0f]?`?")
_WORD = re.compile(rf"{_CARD.pattern}(?![^\s,])|[^\s,]+")
_HOW = "Write a card as its rank and then its suit, like KS, 10h, 7♦ or king of spades."


def rank_of(card: Card) -> int:
    """0 for a Two, up to 12 for an Ace."""
    return len(RANKS) - 1 - _PLACES[card] // len(SUITS)


def suit_of(card: Card) -> str:
    return card[-1]


def spoken_name(card: Card) -> str:
    """As a screen reader should say it: "King of spades"."""
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[SUITS.index(suit_of(card))]}"


def in_order(cards: Iterable[Card]) -> list[Card]:
    """High to low."""
    return sorted(cards, key=_PLACES.__getitem__)


def read_card(text: str) -> Card:
    match = _CARD.fullmatch(text.strip().lower())
    if not match:
        raise Refusal(f"That is not a card. {_HOW}")
    return _TYPED_RANKS[match[1]] + _TYPED_SUITS[match[2]]


def read_cards(text: str) -> list[Card]:
    """Cards with commas or spaces between, in the order typed, repeats included."""
    return [read_card(word[0]) for word in _WORD.finditer(text.lower()) if word[0] != "and"]


DECK: Deck[Card] = Deck(_HIGH_TO_LOW, read_card)
