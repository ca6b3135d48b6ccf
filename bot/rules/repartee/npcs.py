"""What an NPC would do, judged by its sheet, its own hand and the cards on the table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.engine.characters import Temperament, is_npc
from bot.engine.moves import Expiry, Move, Ruling, make
from bot.engine.names import fold
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.actions import Concede, Participate, Pass, PlayCard, pass_for
from bot.rules.repartee.cards import KING, Card, face_of, is_major
from bot.rules.repartee.courtier import Belief, denial_of
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.laid_cards import (
    NO_BELIEF,
)
from bot.rules.repartee.reputation import UseReputation
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.turns import npcs_up

# The lead that a lone King is worth, which no total can match.
DECISIVE = 10_000
NEVER = 10_000


@dataclass(frozen=True)
class Manner:
    """How a temperament plays. Each `..._from` is the least stake needed: a Belief's value, or a Favour's level."""

    # Raising and arguing down can go on for ever, so the NPC stops trying after this round.
    last_round: int
    wanted_lead: int
    # The stake at which it lays a card even though that does not put it ahead.
    fights_from: int
    # With a Belief at stake, how far its highest card must be below the leading one.
    concedes_at: int
    interrupts_from: int
    cashes_from: int
    saves_kings: bool = False


MANNERS = {
    Temperament.STEADY: Manner(5, wanted_lead=3, fights_from=0, concedes_at=3, interrupts_from=5, cashes_from=3),
    Temperament.CAUTIOUS: Manner(
        3, wanted_lead=1, fights_from=1, concedes_at=0, interrupts_from=NEVER, cashes_from=7, saves_kings=True
    ),
    Temperament.BOLD: Manner(
        5, wanted_lead=DECISIVE, fights_from=0, concedes_at=NEVER, interrupts_from=0, cashes_from=0
    ),
    Temperament.STUBBORN: Manner(
        8, wanted_lead=3, fights_from=0, concedes_at=NEVER, interrupts_from=NEVER, cashes_from=1
    ),
}


def sensible_move(world: World, repartee: Repartee, actor: int) -> Move:
    return next(move for move in _Npc(world, repartee, actor).preferences() if move.allowed(world))


class ForNpcs(Ruling[Repartee]):
    """A move that the GM makes for all the NPCs who are up."""

    expires = Expiry.WITH_NEXT_MOVE

    def check(self, world: World) -> None:
        if not npcs_up(world, self.conflict_in(world)):
            raise Refusal("No NPC is up. /gm next cuts the round short.")


class PassNpcs(ForNpcs, verb="repartee.pass-npcs"):
    undo_label = "the NPCs' passing"

    def apply(self, world: World) -> None:
        pass_for(world, self.conflict_in(world), *npcs_up(world, self.conflict_in(world)))


class PlayNpcs(ForNpcs, verb="repartee.npcs"):
    """Play the suggested move for each NPC who is up."""

    undo_label = "the NPCs' suggested moves"

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        this_round = repartee.round
        while world.find(Repartee, repartee.id) and repartee.round == this_round and (up := npcs_up(world, repartee)):
            world.unattended.add(up[0])
            make(world, sensible_move(world, repartee, up[0]))


def favoured_side(world: World, repartee: Repartee, actor: int) -> Side | None:
    """The side that the character wants to win, or None if they would Introduce one."""
    return _Npc(world, repartee, actor).side


def worst_card(hand: list[Card]) -> Card:
    """The card to discard: a Major Arcana card if there are several, since one is enough, or else the lowest."""
    majors = [card for card in hand if is_major(card)]
    return majors[0] if len(majors) > 1 else hand[0]


def _same_subject(one: str, other: str) -> bool:
    """A long word among the first two of either is also in the other, as in “The King lies” and “Trust the King”."""
    first, second = (re.findall(r"\w+", fold(text)) for text in (one, other))
    return any(len(word) > 3 and word in rest for lead, rest in ((first, second), (second, first)) for word in lead[:2])


class _Npc:
    """An NPC, for one decision. `side` is the side that it wants to win, or None if it would have to Introduce that."""

    def __init__(self, world: World, repartee: Repartee, actor: int) -> None:
        self.world, self.repartee, self.actor = world, repartee, actor
        self.sheet, self.participant = world.get(VersaillesSheet, actor), repartee.participant(actor)
        self.manner, self.holder = MANNERS[self.sheet.temperament], hands.holder_of(world, actor)
        self.hand = hands.hand_of(world, self.holder)
        self.side, self.belief = self._side_and_belief()
        self.stake = self.belief.value if self.belief else 0
        # An attempt at a Favour changes no Beliefs, so only the asker and the target have anything at stake.
        if attempt := repartee.attempt:
            self.stake = attempt.level if actor in (repartee.instigator, attempt.target) else 0

    def _side_and_belief(self) -> tuple[Side | None, Belief | None]:
        sheet, topic, face_up = self.sheet, self.repartee.topic(), self.repartee.face_up
        if (own := self.repartee.side_of(self.actor)) and not own.conceded:
            played = None if self.participant.against else sheet.believes(self.participant.belief)
            return own, sheet.believes(own.text) or played
        if aim := self.participant.aim:
            return next((side for side in face_up if fold(side.text) == fold(aim)), None), sheet.believes(aim)
        strongest_first = sorted(sheet.beliefs, key=lambda belief: -belief.value)
        for belief in strongest_first:
            if agreed := next((side for side in face_up if fold(side.text) == fold(belief.text)), None):
                return agreed, belief
        related = (belief for belief in strongest_first if self._could_oppose(belief, topic))
        if own_view := sheet.denies(topic) or next(related, None):
            return None, own_view
        rivals = [side for side in face_up if side.number > 1 and not sheet.denies(side.text)]
        return max(rivals, key=lambda side: side.total, default=None), None

    def _could_oppose(self, belief: Belief, topic: str) -> bool:
        """Whether the Belief could back a new side against the topic.

        A player's new side is worded as a denial, which a Belief that begins with the topic's words would not back.
        """
        extends_topic = fold(belief.text).startswith(fold(topic))
        return _same_subject(belief.text, topic) and (is_npc(self.world, self.actor) or not extends_topic)

    def _lead(self, number: int = 0, total: int = 0, face: int = 0) -> int:
        """How far its side would be ahead if the side with that number had that total and face."""
        sides = {side.number: (side.total, side.laid.face) for side in self.repartee.face_up}
        if number:
            sides[number] = (total, face)
        own_number = self.side.number if self.side else number
        if own_number not in sides:
            return -DECISIVE
        own_total, own_face = sides.pop(own_number)
        if any(each == KING for _, each in sides.values()):
            return 0 if own_face == KING else -DECISIVE
        if own_face == KING:
            return DECISIVE
        difficulty = self.repartee.difficulty if own_number == 1 else 0
        return own_total - max([difficulty, *(each for each, _ in sides.values())])

    def _plays(self) -> Iterator[tuple[int, PlayCard]]:
        """Its legal plays for its own side and against the best other, each with the lead that it leaves."""
        repartee, side = self.repartee, self.side
        blank = PlayCard(conflict=repartee.id, actor=self.actor, card=0)
        against = self.sheet.denies(side.text) if side else None
        belief = against or self.belief
        backing = blank.but(belief=belief.id if belief else NO_BELIEF, against=against is not None)
        rival = max((each for each in repartee.face_up if each is not side), key=lambda s: s.total, default=None)
        for card in (card for card in self.hand if not is_major(card)):
            plays = []
            if side is None and (words := self._new_side_text()):
                plays.append(backing.but(card=card, new_side=words, aloud=True))
            if side and face_of(card) > side.laid.face:
                plays.append(backing.but(card=card, side=side.number))
            if side and rival and face_of(card) < rival.laid.face:
                plays.append(blank.but(card=card, side=rival.number))
            for play in plays:
                if play.allowed(self.world):
                    number = play.side or len(repartee.sides) + 1
                    yield self._lead(number, play.total_after(self.world), face_of(card)), play

    def _new_side_text(self) -> str:
        """The words for a new side, or none if they are taken. Only an NPC uses its Belief's: a player's are secret."""
        spoken = self.belief.text if self.belief and is_npc(self.world, self.actor) else ""
        words = self.participant.aim or spoken or denial_of(self.repartee.topic())
        return "" if any(fold(side.text) == fold(words) for side in self.repartee.sides) else words

    def _best_play(self, lead: int) -> tuple[int, PlayCard] | None:
        plays, manner = list(self._plays()), self.manner
        if manner.saves_kings and any(0 < after < DECISIVE for after, _ in plays):
            plays = [(after, play) for after, play in plays if face_of(play.card) != KING]
        # Whatever the result, a high card laid leaves its Beliefs less far to move.
        joins = self.participant.side is None and self.belief is not None
        worthwhile = [
            (after, play)
            for after, play in plays
            if (after > lead or joins or self.side is None) and (after > 0 or self.stake >= manner.fights_from)
        ]
        return max(worthwhile, key=lambda pair: (pair[0], face_of(pair[1].card)), default=None)

    def _favour_moves(self, side: Side, needed: int) -> Iterator[Move]:
        """Moves that cash a Favour of at least `needed`, smallest first. The bot spends no Favour of a player's."""
        if is_npc(self.world, self.actor) and self.stake >= self.manner.cashes_from:
            cash = CashFavour(conflict=self.repartee.id, actor=self.actor, side=side.number, aloud=True)
            enough = sorted((each for each in self.sheet.favours_held if each.level >= needed), key=lambda f: f.level)
            yield from (cash.but(favour=favour.id) for favour in enough)

    def _moves_when_beaten(self) -> Iterator[Move]:
        conflict, actor = self.repartee.id, self.actor
        gap = self.repartee.leading_sides[0].laid.face - self.participant.highest_face
        if self.repartee.attempt is None and (max(gap, 1) if self.belief else 0) >= self.manner.concedes_at:
            yield Concede(conflict=conflict, actor=actor)
        if self.stake >= self.manner.interrupts_from:
            majors = filter(is_major, self.hand)
            yield from (PlayCard(conflict=conflict, actor=actor, card=card, aloud=True) for card in majors)

    def preferences(self) -> Iterator[Move]:
        """The moves that it would like to make, best first, legal or not. The last is to pass."""
        conflict, actor, side, lead = self.repartee.id, self.actor, self.side, self._lead()
        wants_more = lead < self.manner.wanted_lead or (self.participant.side is None and self.belief is not None)
        if wants_more and not self.participant.conceded and self.repartee.round <= self.manner.last_round:
            if hands.over_limit(self.holder, self.hand):
                yield hands.DiscardInRepartee(conflict=conflict, actor=actor, cards=(worst_card(self.hand),))
            if side and abs(lead) < DECISIVE:
                yield UseReputation(conflict=conflict, actor=actor, side=side.number)
            best = self._best_play(lead)
            if side and max(lead, best[0] if best else lead) <= 0:
                yield from self._favour_moves(side, 1 - lead)
            # A rival's King ends it with this round, so a card that does not answer it is no help.
            if best and best[0] == -DECISIVE:
                yield from self._moves_when_beaten()
            if best:
                yield best[1]
        if lead < 0 and not self.participant.conceded:
            yield from self._moves_when_beaten()
        if self.stake and self.repartee.round == 1:
            yield Participate(conflict=conflict, actor=actor)
        yield Pass(conflict=conflict, actor=actor)
