"""Where cards come from, and who is shown them."""

from collections import Counter
from dataclasses import replace

from bot.engine.characters import keeper_of, name_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.cards import DECK, Card
from bot.rules.holdem.events import Holding, TableDealt
from bot.rules.holdem.state import TABLE_CARDS, Hand, Player, Wager


def called(world: World, player: Player) -> str:
    return "The Difficulty" if player.character == GM else name_of(world, player.character)


def draw_card(world: World, wager: Wager) -> Card:
    """Discards and folded hands return to the deck only once it has run out."""
    in_play = wager.in_play()
    if len(in_play) + len(wager.discards) == len(DECK.cards):
        wager.discards = []
    return world.chance.card(DECK, in_play + wager.discards)


def holding(world: World, wager: Wager, player: Player, new: tuple[Card, ...] = ()) -> Holding:
    return Holding(wager.id, called(world, player), tuple(player.cards), tuple(wager.table), new)


def fill(world: World, wager: Wager, player: Player, size: int) -> tuple[Card, ...]:
    held = len(player.cards)
    while len(player.cards) < size:
        player.cards.append(draw_card(world, wager))
    return tuple(player.cards[held:])


def show(world: World, wager: Wager, player: Player, new: tuple[Card, ...]) -> None:
    if new:
        world.emit(holding(world, wager, player, new), keeper_of(world, player.character))


def size_now(hand: Hand, player: Player) -> int:
    full = hand.full_size(player.rating)
    return full if hand.river_is_out else min(full, len(hand.table))


def deal(world: World, hand: Hand, rounds: int = 1) -> None:
    """Each round is one card to the table, and then each player's in order."""
    held = {player.character: len(player.cards) for player in hand.players}
    for _ in range(rounds):
        hand.table.append(draw_card(world, hand))
        for player in hand.still_in:
            fill(world, hand, player, size_now(hand, player))
    world.emit(TableDealt(tuple(hand.table)))
    dealt = [(p, keeper_of(world, p.character)) for p in hand.still_in if len(p.cards) > held[p.character]]
    hands_of = Counter(keeper for _, keeper in dealt)
    for player, keeper in dealt:
        shown = holding(world, hand, player, tuple(player.cards[held[player.character] :]))
        world.emit(replace(shown, among_others=hands_of[keeper] > 1), keeper)


def check_deck_suffices(hand: Hand) -> None:
    needed = TABLE_CARDS + sum(hand.full_size(player.rating) for player in hand.still_in)
    if needed > len(DECK.cards):
        raise Refusal(
            f"Those Ratings could need {needed} cards, and the deck has {len(DECK.cards)}. "
            "Split the conflict in two, or lower a Rating."
        )


def swap(world: World, wager: Wager, player: Player, cards: list[Card]) -> tuple[Card, ...]:
    """The old cards are held until the new ones are drawn, so none can come straight back."""
    new = fill(world, wager, player, len(player.cards) + len(cards))
    player.cards = [card for card in player.cards if card not in cards]
    wager.discards += cards
    player.exchanges -= len(cards)
    return new
