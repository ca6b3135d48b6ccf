"""A character's moves in their turn: see, raise, fold, call, exchange and stand. A draw has the last two as well."""

from bot.engine.moves import Play
from bot.engine.names import clipped, counted, listing
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.holdem import draw
from bot.rules.holdem.cards import Card
from bot.rules.holdem.dealing import exchange_cards, send_cards, shown_name
from bot.rules.holdem.events import Called, Exchanged, Folded, Raised, Saw, Stood
from bot.rules.holdem.stakes import add_level, check_room_to_raise, lose
from bot.rules.holdem.state import Draw, Hand, Phase, PokerConflict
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


def _tell_exchange(world: World, conflict: int, name: str, count: int) -> None:
    """An NPC's exchanges, one after another in the same move, are told as one."""
    told = [at for at, (audience, _) in enumerate(world.events) if audience.table and audience.conflict == conflict]
    if told and isinstance(last := world.events[told[-1]][1], Exchanged) and last.name == name:
        count += last.count
        del world.events[told[-1]]
    world.emit(Exchanged(name, count))


class Exchange(Play[PokerConflict], verb="holdem.exchange"):
    open_to_gm = True

    cards: tuple[Card, ...] = ()

    def check(self, world: World) -> None:
        conflict = self.conflict_in(world)
        participant = check_turn(world, conflict, self.actor)
        name = shown_name(world, participant)
        if isinstance(conflict, Hand) and not conflict.river_is_out:
            raise Refusal("Exchanges come after the river, the table's third card. Bet for now.")
        if strangers := [card for card in self.cards if card not in participant.cards]:
            raise Refusal(
                f"{name} does not hold {listing(strangers[:5], 'or')}. Choose from {' '.join(participant.cards)}."
            )
        if len(set(self.cards)) < len(self.cards):
            raise Refusal("Name each card once. A card that you draw can be exchanged afterwards.")
        if max(1, len(self.cards)) > participant.exchanges:
            more = " Escalating buys another." if isinstance(conflict, Draw) else ""
            advice = "Choose fewer cards." if participant.exchanges else "Play on with these cards."
            raise Refusal(f"{name} has {counted(participant.exchanges, 'exchange')} left. {advice}{more}")
        if not (left := conflict.left_to_draw):
            raise Refusal("Every card is in a hand or on the table, so none can be drawn. Play on with these.")
        if len(self.cards) > left:
            raise Refusal(f"The deck has only {counted(left, 'card')} to give. Exchange fewer, or play on.")

    def apply(self, world: World) -> None:
        if not self.cards:
            raise Refusal("Name the cards to exchange, such as 2H or 7♦.")
        conflict = self.conflict_in(world)
        participant = conflict.participant(self.actor)
        new = exchange_cards(world, conflict, participant, list(self.cards))
        _tell_exchange(world, conflict.id, shown_name(world, participant), len(new))
        send_cards(world, conflict, participant, new)
        if isinstance(conflict, Hand) and conflict.phase is Phase.LAST_EXCHANGES and not participant.exchanges:
            pass_turn(world, conflict, participant)


class Stand(Play[PokerConflict], verb="holdem.stand"):
    open_to_gm = True
    undo_label = "{actor}'s keeping their cards"

    def check(self, world: World) -> None:
        conflict = self.conflict_in(world)
        check_turn(world, conflict, self.actor)
        if isinstance(conflict, Hand) and conflict.phase is not Phase.LAST_EXCHANGES:
            raise Refusal("There is betting to do. To keep your cards and stay in, see.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        participant = conflict.participant(self.actor)
        world.emit(Stood(shown_name(world, participant)))
        if isinstance(conflict, Draw):
            draw.stand(world, conflict, participant)
        elif isinstance(conflict, Hand):
            pass_turn(world, conflict, participant)
