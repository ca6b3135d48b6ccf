"""Whose turn comes next, and when a round or the whole hand is over."""

from typing import ClassVar, Generic, Self

from bot.engine.characters import Character, name_of
from bot.engine.conflicts import C, finish
from bot.engine.moves import InConflict, Play
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.dealing import deal, shown_name
from bot.rules.holdem.events import Uncontested
from bot.rules.holdem.stakes import showdown
from bot.rules.holdem.state import TABLE_CARDS, Hand, Participant, Phase, PokerConflict


class VariantMove(Play[C], Generic[C]):
    """A move of Hold'em but not of a draw, or the reverse. `instead` is the refusal given in the other game."""

    instead: ClassVar[str]

    def resolved(self, world: World) -> Self:
        try:
            return super().resolved(world)
        except Refusal as refusal:
            if refusal.offers or self.conflict or not self._is_in_the_other_variant(world):
                raise
        raise Refusal(self.instead)

    def _is_in_the_other_variant(self, world: World) -> bool:
        try:
            nearby = InConflict[PokerConflict](actor=self.actor).within_reach(world)
        except Refusal:
            return False
        cast = (id_ for each in nearby if each.conflict_kind not in self.kinds() for id_ in each.cast)
        return any(world.get(Character, id_).is_played_by(world) and self.actor in (0, id_) for id_ in cast)


def check_turn(world: World, conflict: PokerConflict, actor: int) -> Participant:
    if isinstance(conflict, Hand) and conflict.phase is Phase.LOBBY:
        raise Refusal("No cards are out yet. The GM deals once everyone has joined.")
    if actor != GM and conflict.participant(actor).folded:
        raise Refusal(f"{name_of(world, actor)} has folded, and is out of this hand.")
    if conflict.raise_is_waiting:
        raise Refusal("The GM has yet to allow the new stakes. Play goes on once they have.")
    if conflict.turn != actor:
        raise Refusal(f"It is {name_of(world, conflict.turn)}'s turn. You will be told when it is yours.")
    return conflict.participant(actor)


def begin_round(world: World, hand: Hand) -> None:
    deal(world, hand)
    hand.phase, hand.before_raise = Phase.BETTING, None
    for participant in hand.participants:
        participant.acted = False
    hand.turn = hand.still_in[0].character


def pass_turn(world: World, hand: Hand, participant: Participant) -> None:
    participant.acted = True
    participant.had_turn_to_exchange = hand.river_is_out
    move_on(world, hand, hand.participants.index(participant) + 1)


def move_on(world: World, hand: Hand, start: int) -> None:
    """Give the turn to the first from that place in the order who has yet to act, or else end the round."""
    if len(hand.still_in) == 1:
        world.emit(Uncontested(shown_name(world, hand.still_in[0])))
        finish(world, hand, [hand.still_in[0].character])
        return
    in_order = hand.participants[start:] + hand.participants[:start]
    if due := [participant for participant in in_order if not participant.folded and not participant.acted]:
        hand.turn = due[0].character
    elif hand.phase is Phase.BETTING and not hand.river_is_out:
        begin_round(world, hand)
    elif hand.phase is Phase.ANSWERING and hand.call_deals_rest:
        _deal_the_rest(world, hand)
    else:
        showdown(world, hand)


def _deal_the_rest(world: World, hand: Hand) -> None:
    if not hand.river_is_out:
        deal(world, hand, TABLE_CARDS - len(hand.table))
    hand.phase = Phase.LAST_EXCHANGES
    for participant in hand.participants:
        participant.acted = participant.had_turn_to_exchange or not participant.exchanges
    move_on(world, hand, 0)
