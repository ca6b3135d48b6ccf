"""The tarot deck. A card is an index: the four suits from Ace to King, and then the Major Arcana."""

import re
from enum import StrEnum
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.engine.chance import Deck
from bot.engine.names import clipped, fold, nearest
from bot.engine.refusal import Refusal

KING = 14
MINORS = 4 * KING
Card = Annotated[int, Field(ge=0, lt=78)]


class Suit(StrEnum):
    STAVES = "Staves"
    CHALICES = "Chalices"
    SWORDS = "Swords"
    COINS = "Coins"


class Arcanum(NamedTuple):
    name: str
    meaning: str
    other_names: tuple[str, ...]


SUITS = tuple(Suit)
STATS = {Suit.STAVES: "Wit", Suit.CHALICES: "Flattery", Suit.SWORDS: "Conviction", Suit.COINS: "Spite"}
TITLES = {1: "Ace", 11: "Page", 12: "Knight", 13: "Queen", KING: "King"}
MAJORS = (
    Arcanum("The Fool", "a reckless start, or an innocent blundering in", ("mat", "fou")),
    Arcanum("The Magician", "skill, showmanship or a sleight of hand", ("bateleur", "magus")),
    Arcanum("The High Priestess", "a secret, and someone who knows it", ("papesse", "priestess")),
    Arcanum("The Empress", "plenty, beauty or a mother's claim", ("imperatrice",)),
    Arcanum("The Emperor", "authority, and an order that must be obeyed", ("empereur",)),
    Arcanum("The Hierophant", "the Church, ceremony or hallowed custom", ("pape", "pope")),
    Arcanum("The Lovers", "an attraction, or a choice of the heart", ("amoureux",)),
    Arcanum("The Chariot", "an arrival in triumph, or a hurried departure", ()),
    Arcanum("Strength", "quiet courage, or a beast brought to heel", ("force",)),
    Arcanum("The Hermit", "a wish for solitude, or an elder's counsel", ("ermite",)),
    Arcanum("Wheel of Fortune", "luck turning, for better or worse", ("roue de fortune", "wheel")),
    Arcanum("Justice", "the law, and an account to be settled", ()),
    Arcanum("The Hanged Man", "a delay, a sacrifice or a world turned over", ("pendu",)),
    Arcanum("Death", "an ending that clears the way", ("mort",)),
    Arcanum("Temperance", "a peacemaker, or a call for moderation", ()),
    Arcanum("The Devil", "temptation, vice or a hold over someone", ("diable",)),
    Arcanum("The Tower", "sudden disaster, and pride brought down", ("maison dieu", "tour")),
    Arcanum("The Star", "hope, and a sign of better days", ("etoile",)),
    Arcanum("The Moon", "illusion, dread or something half seen", ("lune",)),
    Arcanum("The Sun", "joy, success and everything in plain view", ("soleil",)),
    Arcanum("Judgement", "a summons, or the past called to answer", ("jugement", "judgment")),
    Arcanum("The World", "a thing completed, or news from far away", ("monde",)),
)

_SUIT_NAMES = {
    Suit.STAVES: "staves stave staff wands wand wit batons baton",
    Suit.CHALICES: "chalices chalice cups cup flattery coupes coupe",
    Suit.SWORDS: "swords sword conviction epees epee",
    Suit.COINS: "coins coin pentacles pentacle spite deniers denier",
}
_FACE_NAMES = (
    *("ace as one a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("page valet knave jack", "knight cavalier chevalier", "queen reine dame q", "king roi k"),
)


def _spelling_key(text: str) -> str:
    words = re.findall(r"\d+|[^\W\d]+", fold(text[:100]))
    return " ".join(word for word in words if word not in ("the", "of", "le", "la", "les", "l", "de", "d"))


def minor(face: int, suit: Suit) -> Card:
    return SUITS.index(suit) * KING + face - 1


def is_major(card: Card) -> bool:
    return card >= MINORS


def arcanum(card: Card) -> Arcanum:
    return MAJORS[card - MINORS]


def face_of(card: Card) -> int:
    return card % KING + 1


def suit_of(card: Card) -> Suit:
    return SUITS[card // KING]


@cache
def title_of(card: Card) -> str:
    return arcanum(card).name if is_major(card) else f"{TITLES.get(face_of(card), face_of(card))} of {suit_of(card)}"


_SORT_KEYS = [(card if is_major(card) else face_of(card), card) for card in range(MINORS + len(MAJORS))]


def in_order(cards: list[Card] | tuple[Card, ...]) -> list[Card]:
    """Low to high, with the Major Arcana last."""
    return sorted(cards, key=_SORT_KEYS.__getitem__)


_SPELLINGS = {
    f"{face_name} {suit_name}": minor(face, suit)
    for suit, suit_names in _SUIT_NAMES.items()
    for suit_name in suit_names.split()
    for face, face_names in enumerate(_FACE_NAMES, 1)
    for face_name in (str(face), *face_names.split())
} | {
    _spelling_key(name): card for card, major in enumerate(MAJORS, MINORS) for name in (major.name, *major.other_names)
}


def read_card(typed: str) -> Card:
    if (card := _SPELLINGS.get(_spelling_key(typed))) is not None:
        return card
    close = nearest(typed, map(title_of, DECK.cards), cutoff=0.7)
    hint = f"Did you mean {close}?" if close else "Write one like 7 of Staves, queen cups or The Tower."
    raise Refusal(f"“{clipped(typed)}” is not a tarot card. {hint}")


DECK = Deck(tuple(range(MINORS + len(MAJORS))), read_card)
