"""A player's chance of holding the best hand, from only the cards that they can see."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from bot.rules.holdem.cards import DECK, Card
from bot.rules.holdem.ranking import strength

# Good to about five points in a hundred, which is finer than any decision that rests on it.
DEALS = 100


@dataclass(frozen=True, slots=True)
class Outlook:
    """What someone sees, and how many cards they do not: those to come, and each rival's."""

    cards: tuple[Card, ...]
    table: tuple[Card, ...]
    rivals: tuple[int, ...]
    own_to_come: int = 0
    table_to_come: int = 0


@lru_cache(maxsize=256)
def chance_of_winning(outlook: Outlook) -> float:
    """A tie counts as half. The trial deals are seeded by the outlook, so the same view always gets one answer."""
    random, unseen = Random(repr(outlook)), DECK.without(outlook.cards + outlook.table)
    known = outlook.own_to_come + outlook.table_to_come
    wins = 0.0
    for _ in range(DEALS):
        dealt = random.sample(unseen, min(len(unseen), known + sum(outlook.rivals)))
        table, place = [*outlook.table, *dealt[: outlook.table_to_come]], known
        own, result = strength([*outlook.cards, *outlook.table, *dealt[:known]]), 1.0
        for size in outlook.rivals:
            rival = strength(table + dealt[place : place + size])
            if rival > own:
                break
            place, result = place + size, 0.5 if rival == own else result
        else:
            wins += result
    return wins / DEALS
