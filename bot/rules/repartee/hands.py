"""The table's one deck, and the hands that last from one repartee to the next."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from bot.engine.characters import Character
from bot.engine.events import CALLER, GMS, Audience, Event, player
from bot.engine.moves import AsCharacter, Caution, Expiry, Move, Play, Who
from bot.engine.names import counted, listing
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee.cards import DECK, Card, face_of, in_order, is_major, title_of
from bot.rules.repartee.state import Repartee

HAND_SIZE = 5


class Tarot(Record, kind="repartee.tarot"):
    """Every card that is out of the deck. `hands` is by player, with the one for all NPCs under `GM`.

    It is one record so that undo cannot give back a card which someone else has since drawn.
    """

    hands: dict[int, list[Card]] = Field(default_factory=dict)
    on_table: list[Card] = Field(default_factory=list)

    def cards_out(self) -> list[Card]:
        return [*self.on_table, *(card for hand in self.hands.values() for card in hand)]


class HandShown(Event):
    holder: int
    cards: tuple[Card, ...]
    new: tuple[Card, ...] = ()
    # It gets its own message even if its reader made the move: a whole new hand, or a card from another hand.
    is_news: bool = False


class Dealt(Event):
    names: tuple[str, ...]
    ran_out: bool


def _hands(world: World) -> dict[int, list[Card]]:
    tarot = world.find(Tarot)
    return tarot.hands if tarot else {}


def holder_of(world: World, character: int) -> int:
    return world.get(Character, character).owner or GM


def own_holders(world: World) -> list[int]:
    """The hands that the caller may look at with nobody being told. A GM who also plays a character has two."""
    if not world.sees_gm_secrets:
        return [world.user]
    return [GM] if never_dealt(world, world.user) else [GM, world.user]


def is_at_table(world: World, holder: int) -> bool:
    return holder == GM or holder in world.table.seats


def audience(holder: int) -> Audience:
    return GMS if holder == GM else player(holder)


def hand_of(world: World, holder: int) -> list[Card]:
    return in_order(_hands(world).get(holder, []))


def over_limit(holder: int, cards: Sequence[Card]) -> int:
    """How many cards a hand is over the limit. The GM may draw at will, and so has no limit."""
    return 0 if holder == GM else max(0, len(cards) - HAND_SIZE)


def show(world: World, holder: int, new: Sequence[Card] = (), *, is_news: bool = False) -> None:
    """Show a hand to its holder. This replaces any earlier showing in the same move, and keeps its new cards marked."""
    to, hand = audience(holder), tuple(hand_of(world, holder))
    earlier = [each for whom, each in world.events if whom == to and isinstance(each, HandShown)]
    earlier = [each for each in earlier if each.holder == holder]
    world.events = [(whom, each) for whom, each in world.events if whom != to or each not in earlier]
    arrived = dict.fromkeys([*(card for each in earlier for card in each.new), *new])
    is_news = is_news or arrived.keys() >= set(hand) or any(each.is_news for each in earlier)
    world.emit(HandShown(holder, hand, tuple(card for card in arrived if card in hand), is_news), to)


def draw(world: World, holder: int, count: int) -> list[Card]:
    """Draw `count` cards into a hand, or as many as the deck still has."""
    tarot = world.ensure(Tarot)
    # A redo can bring back the hand of someone who left in between.
    tarot.hands = {id_: cards for id_, cards in tarot.hands.items() if is_at_table(world, id_)}
    drawn = []
    for _ in range(min(count, len(DECK.cards) - len(tarot.cards_out()))):
        drawn.append(world.chance.card(DECK, tarot.cards_out()))
        tarot.hands.setdefault(holder, []).append(drawn[-1])
    return drawn


def redraw_hands(world: World, holders: Iterable[int]) -> None:
    """All these hands go back into the deck, and are then dealt as many cards as they had."""
    sizes = {holder: len(hand) for holder in holders if (hand := hand_of(world, holder))}
    world.ensure(Tarot).hands.update({holder: [] for holder in sizes})
    for holder, size in sizes.items():
        draw(world, holder, size)


def deal_anew(world: World, holder: int) -> None:
    world.ensure(Tarot).hands.pop(holder, None)
    fill(world, holder)


def fill(world: World, holder: int) -> list[Card]:
    if drawn := draw(world, holder, HAND_SIZE - len(hand_of(world, holder))):
        show(world, holder, drawn)
    return drawn


def never_dealt(world: World, holder: int) -> bool:
    return holder not in _hands(world)


def check_held(world: World, holder: int, card: Card) -> None:
    hand = hand_of(world, holder)
    if not hand:
        offers = [("Deal me in", Deal())] if never_dealt(world, holder) and holder in own_holders(world) else []
        how = "/repartee deal brings some" if offers else "The GM deals more with /repartee deal"
        raise Refusal(f"There are no cards in your hand. {how}.", offers)
    if card not in hand:
        raise Refusal(f"{title_of(card)} is not in your hand. You hold {listing(map(title_of, hand))}.")


def check_within_limit(world: World, holder: int) -> None:
    if over := over_limit(holder, hand_of(world, holder)):
        lowest = sorted(hand_of(world, holder), key=lambda card: (is_major(card), face_of(card)))[:over]
        offers = [(f"Discard {listing(map(title_of, lowest))}", Discard(cards=tuple(lowest)))]
        advice = f"Discard {over} first, or choose which with /repartee discard."
        raise Refusal(f"You are over the hand limit of {HAND_SIZE}. {advice}", offers if holder == world.user else [])


def put_on_table(world: World, holder: int, card: Card) -> None:
    tarot = world.ensure(Tarot)
    tarot.hands[holder].remove(card)
    tarot.on_table.append(card)


def take_from_table(world: World, card: Card, holder: int | None) -> None:
    """Take a card off the table, into a hand or else the deck."""
    tarot = world.ensure(Tarot)
    tarot.on_table.remove(card)
    if holder is not None:
        tarot.hands.setdefault(holder, []).append(card)


class Deal(Move, verb="repartee.deal"):
    """The GM fills every hand. A player may deal only their own first one."""

    undo_label = "the tarot deal"

    def check(self, world: World) -> None:
        if not world.is_gm and not never_dealt(world, world.user):
            raise Refusal("You have had your first hand, and only the GM deals more. Taking part earns a card.")
        if not self._short_hands(world):
            raise Refusal("Every hand is already full.")

    def _short_hands(self, world: World) -> list[int]:
        table, holders = world.table, [world.user]
        if world.is_gm:
            playing = {character.owner for character in world.all(Character)}
            holders = [GM, *(user for user in table.seats if user not in table.gms or user in playing)]
        return [holder for holder in holders if len(hand_of(world, holder)) < HAND_SIZE]

    def apply(self, world: World) -> None:
        table, dealt = world.table, [holder for holder in self._short_hands(world) if fill(world, holder)]
        if not dealt:
            raise Refusal("The deck is empty. Discards go back into it.")
        ran_out = bool(self._short_hands(world))
        world.emit(Dealt(tuple("the GM" if id_ == GM else table.name_of(id_) for id_ in dealt), ran_out))


class Draw(Move, verb="repartee.draw"):
    by = Who.GM
    undo_label = "the GM's draw"

    count: int = 1

    def apply(self, world: World) -> None:
        if not (drawn := draw(world, GM, self.count)):
            raise Refusal("The deck is empty. Discards go back into it.")
        show(world, GM, drawn)


def _discard(world: World, holder: int, cards: Sequence[Card]) -> HandShown:
    if not cards:
        raise Refusal("Name the cards to discard, such as: 2 of Coins, The Moon.")
    for card in dict.fromkeys(cards):
        check_held(world, holder, card)
        world.ensure(Tarot).hands[holder].remove(card)
    if holder not in own_holders(world):
        show(world, holder)
    return HandShown(holder, tuple(hand_of(world, holder)))


def _discard_caution(cards: Sequence[Card]) -> Caution:
    cost = f"{listing(map(title_of, cards))} would go back into the deck, with nothing drawn instead."
    return Caution(cost, f"Discard {counted(len(cards), 'card')}")


class Discard(Move, verb="repartee.discard"):
    """Discard from the caller's own hand, or a GM's two. The caller needs no character."""

    undo_label = "{caller}'s discard"

    cards: tuple[Card, ...] = ()

    def caution(self, world: World) -> Caution:
        return _discard_caution(self.cards)

    def apply(self, world: World) -> None:
        *others, last = own_holders(world)
        rest = self.cards
        for holder in others:
            if held := [card for card in rest if card in hand_of(world, holder)]:
                world.emit(_discard(world, holder, held), CALLER)
                rest = tuple(card for card in rest if card not in held)
        if rest or not self.cards:
            world.emit(_discard(world, last, rest), CALLER)


class DiscardFor(AsCharacter, Move, verb="repartee.discard-for"):
    undo_label = "{actor}'s discard"

    cards: tuple[Card, ...] = ()

    def apply(self, world: World) -> None:
        world.emit(_discard(world, holder_of(world, self.actor), self.cards), CALLER)


class DiscardInRepartee(Play[Repartee], verb="repartee.drop"):
    """A discard from a panel. It reads the repartee only so that the answer shows that panel again."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s discard"

    cards: tuple[Card, ...] = ()

    def caution(self, world: World) -> Caution:
        return _discard_caution(self.cards)

    def summary(self, world: World) -> str:
        return f"Discard {listing(map(title_of, self.cards))}"

    def apply(self, world: World) -> None:
        self.conflict_in(world)
        _discard(world, holder_of(world, self.actor), self.cards)
