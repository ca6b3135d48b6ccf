"""See, raise, fold and call."""

from bot.engine.names import clipped, counted
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.events import Called, Folded, Raised, Saw
from bot.rules.holdem.stakes import add_level, check_room_to_raise, lose
from bot.rules.holdem.state import Hand, Phase
from bot.rules.holdem.turns import VariantMove, check_turn, pass_turn


class Bet(VariantMove[Hand]):
    instead = "A five-card draw has no betting. Use /holdem exchange, /holdem escalate or /holdem stand."

    def check(self, world: World) -> None:
        hand = self.conflict_in(world)
        check_turn(world, hand, self.actor)
        if hand.phase is Phase.LAST_EXCHANGES:
            raise Refusal("The betting is over. Exchange cards, or stand.")


class OpenBet(Bet):
    """A bet that is refused once someone has called."""

    def check(self, world: World) -> None:
        super().check(world)
        if self.conflict_in(world).phase is Phase.ANSWERING:
            raise Refusal("Someone has called, so there are no more raises. See the last raise, or fold.")


class See(Bet, verb="holdem.see"):
    undo_label = "{actor}'s staying in"

    def apply(self, world: World) -> None:
        hand = self.conflict_in(world)
        participant, top = hand.participant(self.actor), hand.ladder[-1]
        name = shown_name(world, participant)
        is_said = any(isinstance(event, Raised | Saw) and event.stakes == top.text for _, event in world.events)
        world.emit(Saw(name, top.text, top.damage, is_said) if participant.level < hand.level else Saw(name, None))
        participant.level = hand.level
        pass_turn(world, hand, participant)


class Raise(OpenBet, verb="holdem.raise"):
    stakes: Prose = ""
    damage: int | None = None

    def summary(self, world: World) -> str:
        return f"Raise to “{clipped(self.stakes)}”, with {counted(self.damage or 0, 'damage card')}"

    def check(self, world: World) -> None:
        super().check(world)
        check_room_to_raise(self.conflict_in(world))

    def apply(self, world: World) -> None:
        hand = self.conflict_in(world)
        participant = hand.participant(self.actor)
        add_level(world, hand, participant, self.stakes, self.damage)
        for other in hand.participants:
            other.acted = False
        participant.level = hand.level
        pass_turn(world, hand, participant)


class Fold(Bet, verb="holdem.fold"):
    how: Prose = ""

    def apply(self, world: World) -> None:
        hand = self.conflict_in(world)
        participant = hand.participant(self.actor)
        hand.discards += participant.cards
        participant.cards, participant.folded = [], True
        loss = lose(world, hand, participant, participant.level)
        world.emit(Folded(loss, take_speech(world, self.how, self.actor)))
        pass_turn(world, hand, participant)


class Call(OpenBet, verb="holdem.call"):
    """The caller stays at their own level. Anyone else below the top has a raise to answer."""

    def apply(self, world: World) -> None:
        hand = self.conflict_in(world)
        participant = hand.participant(self.actor)
        hand.phase, hand.before_raise = Phase.ANSWERING, None
        for other in hand.participants:
            other.acted = other.level == hand.level
        stays_at = hand.ladder[participant.level] if participant.level < hand.level else None
        world.emit(Called(shown_name(world, participant), stays_at))
        pass_turn(world, hand, participant)
