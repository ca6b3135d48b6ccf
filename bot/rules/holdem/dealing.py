"""Where cards come from, and who is shown them."""

from collections import Counter
from dataclasses import replace

from bot.engine.characters import keeper_of, name_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.cards import DECK, Card
from bot.rules.holdem.events import Holding, TableDealt
from bot.rules.holdem.state import TABLE_CARDS, Hand, Participant, PokerConflict


def shown_name(world: World, participant: Participant) -> str:
    return "The Difficulty" if participant.character == GM else name_of(world, participant.character)


def draw_card(world: World, conflict: PokerConflict) -> Card:
    """Discards and folded hands return to the deck only once it has run out."""
    in_play = conflict.in_play()
    if len(in_play) + len(conflict.discards) == len(DECK.cards):
        conflict.discards = []
    return world.chance.card(DECK, in_play + conflict.discards)


def holding_of(world: World, conflict: PokerConflict, participant: Participant, new: tuple[Card, ...] = ()) -> Holding:
    return Holding(conflict.id, shown_name(world, participant), tuple(participant.cards), tuple(conflict.table), new)


def deal_up_to(world: World, conflict: PokerConflict, participant: Participant, size: int) -> tuple[Card, ...]:
    held = len(participant.cards)
    while len(participant.cards) < size:
        participant.cards.append(draw_card(world, conflict))
    return tuple(participant.cards[held:])


def send_cards(world: World, conflict: PokerConflict, participant: Participant, new: tuple[Card, ...]) -> None:
    if new:
        world.emit(holding_of(world, conflict, participant, new), keeper_of(world, participant.character))


def size_now(hand: Hand, participant: Participant) -> int:
    full = hand.full_size(participant.rating)
    return full if hand.river_is_out else min(full, len(hand.table))


def deal(world: World, hand: Hand, rounds: int = 1) -> None:
    """Each round is one card to the table, and then each player's in order."""
    held = {participant.character: len(participant.cards) for participant in hand.participants}
    for _ in range(rounds):
        hand.table.append(draw_card(world, hand))
        for participant in hand.still_in:
            deal_up_to(world, hand, participant, size_now(hand, participant))
    world.emit(TableDealt(tuple(hand.table), rounds))
    dealt = [(p, keeper_of(world, p.character)) for p in hand.still_in if len(p.cards) > held[p.character]]
    hands_of = Counter(keeper for _, keeper in dealt)
    for participant, keeper in dealt:
        shown = holding_of(world, hand, participant, tuple(participant.cards[held[participant.character] :]))
        world.emit(replace(shown, among_others=hands_of[keeper] > 1), keeper)


def check_deck_suffices(hand: Hand) -> None:
    needed = TABLE_CARDS + sum(hand.full_size(each.claimed_rating or each.rating) for each in hand.still_in)
    if needed > len(DECK.cards):
        raise Refusal(
            f"Those Ratings could need {needed} cards, and the deck has {len(DECK.cards)}. "
            "Split the conflict in two, or lower a Rating."
        )


def exchange_cards(
    world: World, conflict: PokerConflict, participant: Participant, cards: list[Card]
) -> tuple[Card, ...]:
    """Swap the cards and return the new ones. The old are discarded last, so none can come straight back."""
    new = deal_up_to(world, conflict, participant, len(participant.cards) + len(cards))
    participant.cards = [card for card in participant.cards if card not in cards]
    conflict.discards += cards
    participant.exchanges -= len(cards)
    return new
