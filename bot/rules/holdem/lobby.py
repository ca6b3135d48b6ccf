"""Starting a hand, and sitting in."""

from bot.engine import lobby, roster
from bot.engine.characters import Character, character_named, characters_of, exactly_named, name_of
from bot.engine.moves import Ruling, Who
from bot.engine.name_lists import split_names
from bot.engine.names import fold, listing, pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.holdem.dealing import check_deck_suffices, deal_up_to, send_cards, size_now
from bot.rules.holdem.events import Opened, RatingRuled, SatIn
from bot.rules.holdem.ratings import Entrant, enter, rated_entrant, read_entrant
from bot.rules.holdem.sheet import WarringSheet
from bot.rules.holdem.stakes import read_stakes
from bot.rules.holdem.state import Hand, HoldemSettings, Participant

MOST_OFFERED = 4


def sit_in(world: World, hand: Hand, entrants: list[Entrant]) -> None:
    """Seat the entrants. A latecomer stands at the opening stakes, is dealt the cards missed, and has yet to act."""
    entered = [enter(world, hand, entrant) for entrant in entrants]
    check_deck_suffices(hand)
    world.emit(SatIn(tuple(entered)))
    for participant in hand.participants[-len(entrants) :]:
        send_cards(world, hand, participant, deal_up_to(world, hand, participant, size_now(hand, participant)))


class Start(lobby.Start[Hand], verb="holdem.start"):
    by = Who.GM
    noun = "a hand"

    stakes: Prose
    players: str = ""
    damage: int | None = None

    def build(self, world: World) -> Hand:
        settings = world.ensure(HoldemSettings)
        return Hand(
            ladder=[read_stakes(self.stakes, self.damage)],
            two_card_hands=settings.two_card_hands,
            call_deals_rest=settings.call_deals_rest,
        )

    def open(self, world: World, hand: Hand) -> None:
        world.emit(Opened(hand.topic(), hand.ladder[0].damage, is_draw=False))
        if names := split_names(world, self.players):
            sit_in(world, hand, [read_entrant(world, typed) for typed in names])


class Join(lobby.Join[Hand], verb="holdem.join"):
    """An unknown name makes a new character for the caller, unless it is part of the name of one of theirs."""

    too_late = "The cards are already out. The GM can deal a character in with /gm add. /character create makes one."

    name: str = ""
    rating: str = ""
    # From a menu, in place of `name`.
    names: tuple[str, ...] = ()

    def named(self, world: World) -> list[Character]:
        return [character_named(world, name) for name in self.names] or [self._typed_character(world)]

    def _typed_character(self, world: World) -> Character:
        if found := exactly_named(world, self.name):
            return found
        own = {c.name: c for c in characters_of(world, world.user) if f" {fold(self.name)} " in f" {fold(c.name)} "}
        return pick(self.name, own, "character") if own else roster.enrol(world, self.name, WarringSheet())

    def enter(self, world: World, hand: Hand, characters: list[Character]) -> None:
        sit_in(world, hand, [rated_entrant(world, each, self.rating) for each in characters])


def rule_on_rating(world: World, participant: Participant, *, allow: bool) -> None:
    if allow and participant.claimed_rating is not None:
        participant.rating = participant.exchanges = participant.claimed_rating
    participant.claimed_rating = None
    world.emit(RatingRuled(name_of(world, participant.character), participant.rating, allow))


class RuleOnRating(Ruling[Hand], verb="holdem.rating"):
    """Allow or refuse a claimed Rating. `rating` is the claim that the GM was shown."""

    character: int
    rating: int
    allow: bool = True

    def label(self, world: World) -> str:
        return f"the ruling on {name_of(world, self.character)}'s Rating"

    def check(self, world: World) -> None:
        claims = [(each.character, each.claimed_rating) for each in self.conflict_in(world).claimants]
        if (self.character, self.rating) not in claims:
            raise Refusal("That Rating is no longer waiting for you. /holdem status shows who is in.")

    def apply(self, world: World) -> None:
        rule_on_rating(world, self.conflict_in(world).participant(self.character), allow=self.allow)


class Deal(lobby.Begin[Hand], verb="holdem.deal"):
    """`by_the_sheets` turns down the Ratings that are still waiting."""

    too_late = "The cards are already out. /holdem status shows the hand."

    by_the_sheets: bool = False

    def check(self, world: World) -> None:
        super().check(world)
        claimants = self.conflict_in(world).claimants
        if claimants and not self.by_the_sheets:
            names = [name_of(world, each.character) for each in claimants]
            asked = listing(f"{name} {each.claimed_rating}" for name, each in zip(names, claimants, strict=True))
            offers: list[tuple[str, Ruling[Hand]]] = [
                (f"Allow {name} {each.claimed_rating}", allow_rating_move(self.conflict, each))
                for name, each in zip(names[:MOST_OFFERED], claimants, strict=False)
            ]
            raise Refusal(
                f"A Rating above a character's best trait waits for you: {asked}.",
                [*offers, ("Deal by the sheets", self.but(by_the_sheets=True))],
            )


def allow_rating_move(hand: int, claimant: Participant) -> RuleOnRating:
    return RuleOnRating(conflict=hand, character=claimant.character, rating=claimant.claimed_rating or 0)
