"""Five-card draw, for conflicts of low priority."""

from bot.engine import conflicts
from bot.engine.moves import Expiry, Move, Ruling, Who
from bot.engine.names import clipped, counted
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.dealing import deal_up_to, exchange_cards, send_cards, shown_name
from bot.rules.holdem.discards import discards
from bot.rules.holdem.events import Entered, Exchanged, Granted, Opened, SatIn
from bot.rules.holdem.ratings import enter, read_entrant
from bot.rules.holdem.sheet import TOP_RATING
from bot.rules.holdem.stakes import add_level, check_room_to_raise, read_stakes, showdown
from bot.rules.holdem.state import DRAW_CARDS, Draw, Participant
from bot.rules.holdem.turns import VariantMove, check_turn

DEFAULT_DIFFICULTY = 2


class StartDraw(Move, verb="holdem.draw"):
    by = Who.GM
    undo_label = "the start of a draw"

    stakes: Prose
    player: str
    difficulty: int | None = None
    opponent: str = ""
    gm_draws: bool = False
    damage: int | None = None

    def check(self, world: World) -> None:
        if self.opponent and self.difficulty is not None:
            raise Refusal("Give a difficulty or an opponent, not both. An opponent draws by their Rating.")
        if self.opponent and self.gm_draws:
            raise Refusal("An opponent makes their own draws, so there is no Difficulty to play. Leave out gm_draws:.")
        if not 0 <= (self.difficulty or 0) <= TOP_RATING:
            raise Refusal(f"A Difficulty is from 0 to {TOP_RATING}. Choose a number in that range.")

    def apply(self, world: World) -> None:
        draw = conflicts.create(world, Draw(ladder=[read_stakes(self.stakes, self.damage)], gm_draws=self.gm_draws))
        named = (self.player, self.opponent) if self.opponent else (self.player,)
        entered = [enter(world, draw, read_entrant(world, typed)) for typed in named]
        if not self.opponent:
            difficulty = DEFAULT_DIFFICULTY if self.difficulty is None else self.difficulty
            draw.participants.append(Participant(character=GM, rating=difficulty, exchanges=difficulty))
            entered.append(Entered(shown_name(world, draw.participants[1]), difficulty))
        draw.turn = draw.participants[0].character
        world.emit(Opened(draw.topic(), draw.ladder[0].damage, is_draw=True))
        world.emit(SatIn(tuple(entered)))
        for participant in draw.participants:
            send_cards(world, draw, participant, deal_up_to(world, draw, participant, DRAW_CARDS))


def stand(world: World, draw: Draw, participant: Participant) -> None:
    """End the participant's turn. The showdown comes once both have stood since the last escalation."""
    participant.acted = True
    other = next(other for other in draw.participants if other is not participant)
    if other.acted:
        showdown(world, draw)
    elif other.character == GM and not draw.gm_draws:
        _play_the_difficulty(world, draw)
    else:
        draw.turn = other.character


def _play_the_difficulty(world: World, draw: Draw) -> None:
    difficulty = draw.participants[1]
    draws = difficulty.exchanges
    while difficulty.exchanges and (spare := discards(difficulty.cards)):
        exchange_cards(world, draw, difficulty, spare[:1])
    if draws > difficulty.exchanges:
        world.emit(Exchanged(shown_name(world, difficulty), draws - difficulty.exchanges))
    showdown(world, draw)


class Escalate(VariantMove[Draw], verb="holdem.escalate"):
    instead = "Escalating is for a five-card draw. In a hand, /holdem raise names worse stakes."
    open_to_gm = True
    undo_label = "{actor}'s escalation"

    stakes: Prose = ""
    damage: int | None = None

    def summary(self, world: World) -> str:
        return f"Escalate to “{clipped(self.stakes)}”, with {counted(self.damage or 0, 'damage card')}"

    def check(self, world: World) -> None:
        if self.actor == GM:
            raise Refusal("The GM cannot escalate a static action. Only the player or an active opponent can.")
        check_turn(world, self.conflict_in(world), self.actor)
        check_room_to_raise(self.conflict_in(world))

    def apply(self, world: World) -> None:
        draw = self.conflict_in(world)
        participant = draw.participant(self.actor)
        add_level(world, draw, participant, self.stakes, self.damage)
        participant.exchanges += 1
        for either in draw.participants:
            either.acted, either.level = False, draw.level


class Grant(Ruling[Draw], verb="holdem.grant"):
    """More draws for whoever escalated last, if the new stakes deserve them. It also allows stakes that are waiting."""

    expires = Expiry.WITH_NEXT_MOVE
    undo_label = "the GM's grant of draws"

    draws: int = 1

    def check(self, world: World) -> None:
        draw = self.conflict_in(world)
        if not draw.level:
            raise Refusal("Extra draws are for escalating, and nobody has. /gm set changes a number of draws.")
        if draw.ladder[-1].raiser != draw.turn:
            raise Refusal("Whoever escalated has already stood. /gm undo gives them the turn back.")
        if not 1 <= self.draws <= TOP_RATING:
            raise Refusal(f"Grant from 1 to {TOP_RATING} draws.")

    def apply(self, world: World) -> None:
        draw = self.conflict_in(world)
        participant = draw.participant(draw.turn)
        participant.exchanges += self.draws
        if draw.before_raise:
            draw.before_raise.granted += self.draws
        draw.raise_is_waiting = False
        world.emit(Granted(shown_name(world, participant), self.draws))


class TakeDraws(Ruling[Draw], verb="holdem.take"):
    """Whether the GM or the bot plays the Difficulty's draws."""

    undo_label = "a change of who plays the Difficulty"

    gm_draws: bool = True

    def check(self, world: World) -> None:
        if not self.conflict_in(world).is_static:
            raise Refusal("This draw has an opponent, who makes their own draws.")

    def apply(self, world: World) -> None:
        draw = self.conflict_in(world)
        draw.gm_draws = self.gm_draws
        if draw.turn == GM and not draw.gm_draws:
            _play_the_difficulty(world, draw)
