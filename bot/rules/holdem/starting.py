"""Starting a hand, and sitting in."""

from bot.engine import conflicts, roster
from bot.engine.characters import Character, exactly_named, named
from bot.engine.moves import AsCharacter, Fresh, Move, Play, Ruling, Who
from bot.engine.name_lists import split_names
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.holdem.dealing import check_deck_suffices, fill, show, size_now
from bot.rules.holdem.events import Opened, SatIn
from bot.rules.holdem.sheet import WarringSheet, entrant, rating_of
from bot.rules.holdem.stakes import written
from bot.rules.holdem.state import Hand, HoldemSettings, Phase, Player
from bot.rules.holdem.turns import begin_round


def sit_in(world: World, hand: Hand, entrants: list[tuple[Character, int]]) -> None:
    """A latecomer stands at the opening stakes, is dealt up to the others, and has yet to act."""
    for character, rating in entrants:
        conflicts.admit(world, hand, character)
        hand.players.append(Player(character=character.id, rating=rating, exchanges=rating))
    check_deck_suffices(hand)
    world.emit(SatIn(tuple((character.name, rating) for character, rating in entrants)))
    for player in hand.players[-len(entrants) :]:
        show(world, hand, player, fill(world, hand, player, size_now(hand, player)))


class Start(Move, verb="holdem.start"):
    """With two or more players named it deals at once. Otherwise it waits for people to join."""

    by = Who.GM

    stakes: Prose
    players: str = ""
    damage: int | None = None

    def label(self, world: World) -> str:
        return "the start of a hand"

    def apply(self, world: World) -> None:
        settings = world.ensure(HoldemSettings)
        hand = Hand(
            ladder=[written(self.stakes, self.damage)],
            two_card_hands=settings.two_card_hands,
            call_deals_rest=settings.call_deals_rest,
        )
        conflicts.begin(world, hand)
        world.emit(Opened(hand.topic(), hand.ladder[0].damage, is_draw=False))
        if names := split_names(world, self.players):
            sit_in(world, hand, [entrant(world, typed) for typed in names])
        if len(hand.players) > 1:
            begin_round(world, hand)


class Join(Play[Hand], verb="holdem.join"):
    """Anyone may press it. A name that the table does not know becomes a new character of theirs."""

    by = Who.ANYONE
    fresh = Fresh.ALWAYS

    name: str = ""
    rating: str = ""
    # From a menu, in place of `name`.
    names: tuple[str, ...] = ()

    def label(self, world: World) -> str:
        return f"{world.user_name}'s joining"

    def check(self, world: World) -> None:
        if self.game(world).phase is not Phase.GATHERING:
            raise Refusal("The cards are already out. The GM can still deal you in with /gm add.")

    def apply(self, world: World) -> None:
        characters = [named(world, name) for name in self.names] or [
            exactly_named(world, self.name) or roster.enrol(world, self.name, WarringSheet())
        ]
        for character in characters:
            AsCharacter(actor=character.id).located(world)
        sit_in(world, self.game(world), [(each, rating_of(world, each, self.rating)) for each in characters])


class Deal(Ruling[Hand], verb="holdem.deal"):
    def check(self, world: World) -> None:
        hand = self.game(world)
        if hand.phase is not Phase.GATHERING:
            raise Refusal("The cards are already out. /holdem status shows the hand.")
        if len(hand.players) <= 1:
            raise Refusal("A hand needs two characters. Press Join to seat an NPC, or wait for the players.")

    def apply(self, world: World) -> None:
        begin_round(world, self.game(world))
