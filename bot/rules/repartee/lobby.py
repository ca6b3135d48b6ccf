"""Instigating a repartee, and who is present at it."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from bot.engine import conflicts, limits, lobby
from bot.engine.characters import Character, character_named, keeper_of, name_of, sheet_of
from bot.engine.events import CALLER
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import AsCharacter, Move, Play, Who, make
from bot.engine.name_lists import split_names
from bot.engine.names import clipped
from bot.engine.prose import Prose, joined
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.speech import hand_back, take_speech
from bot.engine.table import Room
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.cards import Card, face_of, is_major, title_of
from bot.rules.repartee.courtier import TOP_STAT, Belief, Level
from bot.rules.repartee.events import Action, DifficultyShown, Joined, Opened, RoundBegan
from bot.rules.repartee.favour_attempts import checked_attempt, spend_attempt
from bot.rules.repartee.laid_cards import NO_BELIEF, belief_named, lay_card, points_of, take_side, total_after
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.reputation import check_reputation
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import FavourAttempt, Participant, Repartee, Side
from bot.rules.repartee.turns import begin_round
from bot.rules.repartee.view import attempt_view


def new_repartee(cast: Sequence[int], attempt: FavourAttempt | None = None) -> Repartee:
    """A repartee with no card laid and no id, for the start command and /play alike. The first in `cast` Instigates."""
    return Repartee(participants=[Participant(character=id_) for id_ in cast], attempt=attempt)


def bring_in(world: World, repartee: Repartee, characters: Sequence[Character]) -> None:
    """Add characters to the repartee, and deal a hand to any player who has never had one."""
    for character in characters:
        sheet_of(world, VersaillesSheet, character.id)
        conflicts.check_can_join(world, repartee, character)
        if returning := repartee.find(character.id):
            returning.left = False
        else:
            repartee.participants.append(Participant(character=character.id))
        if hands.never_dealt(world, holder := hands.holder_of(world, character.id)) and holder != GM:
            hands.fill(world, holder)
    if characters:
        world.emit(Joined(tuple(character.name for character in characters), late=repartee.has_begun))


def _check_can_open(card: Card) -> None:
    if is_major(card):
        raise Refusal("A Major Arcana card only Interrupts, so it cannot open. Choose a card of one of the suits.")


class Instigate(ReadsOldReferences, AsCharacter, lobby.Start[Repartee], verb="repartee.start"):
    """Start a repartee. With `favour` or `shed`, it is an attempt at a Favour from the first person in `company`.

    An attempt starts only if `accepted` equals its difficulty. Otherwise it is stored, and the difficulty is shown.
    """

    games = ("versailles",)

    card: Card
    # None means the real card if it is in hand, and otherwise a partial victory.
    partial: bool | None = None
    belief: int = NO_BELIEF
    against: bool = False
    favour: Level | None = None
    shed: bool = False
    topic: Prose = ""
    company: str = ""
    reputation: int = 0
    speech: Prose = ""
    aloud: bool = False
    belief_name: Prose = ""
    accepted: int | None = None

    def label(self, world: World) -> str:
        return f"the start of {name_of(world, self.actor)}'s repartee"

    def _is_partial(self, world: World) -> bool:
        won = self.card in sheet_of(world, VersaillesSheet, self.actor).partial_victories
        if self.partial and not won:
            raise Refusal(f"{name_of(world, self.actor)} has no partial victory with {title_of(self.card)}.")
        if self.partial is not None:
            return self.partial
        return won and self.card not in hands.hand_of(world, hands.holder_of(world, self.actor))

    def check(self, world: World) -> None:
        holder = hands.holder_of(world, self.actor)
        _check_can_open(self.card)
        if not self._is_partial(world):
            hands.check_held(world, holder, self.card)
        hands.check_within_limit(world, holder)

    def _named_belief(self, world: World) -> Belief | None:
        return belief_named(world, self.actor, self.belief, self.belief_name)

    def total_after(self, world: World) -> int:
        points = points_of(self._named_belief(world), against=self.against)
        return total_after(world, self.actor, self.card, None, points) + self.reputation

    def _company(self, world: World) -> list[Character]:
        everyone = (character_named(world, name) for name in split_names(world, self.company))
        return [character for character in everyone if character.id != self.actor]

    def _attempt(self, world: World) -> FavourAttempt | None:
        if not self.favour and not self.shed:
            return None
        if not (company := self._company(world)):
            raise Refusal("A Favour is between two people. Name the other one first among those you speak with.")
        return checked_attempt(world, self.actor, company[0], self.favour, shed=self.shed)

    def apply(self, world: World) -> None:
        # A passing NPC is made once, here, and from then on goes by its name.
        company = [named_or_passing(world, name, VersaillesSheet) for name in split_names(world, self.company)]
        self.but(company=", ".join(character.name for character in company))._start_or_show_difficulty(world)

    def _start_or_show_difficulty(self, world: World) -> None:
        if attempt := self._attempt(world):
            present = [self.actor, *(sheet_of(world, VersaillesSheet, each.id).id for each in self._company(world))]
            planned = new_repartee(present, attempt)
            if planned.difficulty != self.accepted:
                self._show_difficulty(world, planned, attempt)
                return
        super().apply(world)

    def _show_difficulty(self, world: World, planned: Repartee, attempt: FavourAttempt) -> None:
        limits.line(self.topic, "A topic")
        if not limits.passage(self.speech) and world.left_a_box_blank:
            # Hand back a prepared speech that was cleared from the form, or going ahead would say it.
            take_speech(world, "", self.actor)
        if self.reputation:
            check_reputation(world, planned, self.actor, self.reputation)
        if world.fault_here:
            raise Refusal(world.fault_here)
        opening = self.but(accepted=planned.difficulty, partial=self._is_partial(world))
        if earlier := world.find(KeptOpening, self.actor):
            hand_back(world, earlier.opening.speech, self.speech, keeper_of(world, self.actor))
        company = planned.cast()[1:]
        world.put(KeptOpening(id=self.actor, opening=opening, room=world.here, serial=world.serial, company=company))
        shown = attempt_view(world, planned, attempt)
        world.emit(DifficultyShown(self.actor, shown, self.card, self.total_after(world)), CALLER)

    def build(self, world: World) -> Repartee:
        topic, partial = limits.line(self.topic, "A topic"), self._is_partial(world)
        repartee = new_repartee([self.actor], self._attempt(world))
        if partial:
            world.get(VersaillesSheet, self.actor).partial_victories.remove(self.card)
        laid = lay_card(world, repartee, self.actor, self.card, spoken=self.aloud, partial=partial)
        repartee.sides.append(Side(number=1, text=topic, originator=self.actor, backer=self.actor, laid=laid))
        return repartee

    def open(self, world: World, repartee: Repartee) -> None:
        side, speech = repartee.sides[0], take_speech(world, self.speech, self.actor)
        laid = side.laid
        laid.upright |= bool(speech)
        world.emit(Opened(side.text))
        hands.fill(world, GM)
        bring_in(world, repartee, self._company(world))
        if repartee.attempt:
            spend_attempt(world, self.actor, repartee.attempt.target)
        if self.reputation:
            check_reputation(world, repartee, self.actor, self.reputation)
            side.counters, repartee.participants[0].used_reputation = self.reputation, True
        take_side(world, repartee, side, Action.INSTIGATE, speech, self._named_belief(world), against=self.against)
        if laid.holder is not None and laid.holder not in hands.own_holders(world):
            hands.show(world, laid.holder)


def opening_cards(world: World, holder: int) -> list[Card]:
    """The suit cards in a hand. A hand with none draws until it has one."""
    while not (cards := [card for card in hands.hand_of(world, holder) if not is_major(card)]):
        if not hands.draw(world, holder, 1):
            raise Refusal("The deck is empty, and the opener has no card of the four suits. Discard some first.")
    return cards


def usual_opening(cards: Sequence[Card]) -> Card:
    """The highest number card, which leaves the court cards to play."""
    return max((card for card in cards if face_of(card) <= TOP_STAT), key=face_of, default=cards[0])


class LayOpening(Play[Repartee], verb="repartee.open"):
    """Open a repartee that /play has set up. The defaults are `usual_opening` and a Belief in the topic's words.

    The hand limit is not checked until the opener's first turn.
    """

    undo_label = "{actor}'s opening"

    card: Card | None = None
    belief: int | None = None
    speech: Prose = ""
    aloud: bool = False

    def summary(self, world: World) -> str:
        return "Open with the highest number card"

    def check(self, world: World) -> None:
        repartee = self.conflict_in(world)
        if repartee.sides:
            raise Refusal("The opening card has been laid. /repartee status shows it.")
        if self.actor != repartee.instigator:
            raise Refusal(f"{name_of(world, repartee.instigator)} opens. You will be called when it is your turn.")
        if self.card is not None:
            _check_can_open(self.card)
            hands.check_held(world, hands.holder_of(world, self.actor), self.card)

    def named_belief(self, world: World) -> Belief | None:
        if self.belief is None:
            return world.get(VersaillesSheet, self.actor).believes(self.conflict_in(world).topic())
        return belief_named(world, self.actor, self.belief, "")

    def apply(self, world: World) -> None:
        repartee, holder = self.conflict_in(world), hands.holder_of(world, self.actor)
        card = usual_opening(opening_cards(world, holder)) if self.card is None else self.card
        speech = take_speech(world, self.speech, self.actor)
        laid = lay_card(world, repartee, self.actor, card, spoken=self.aloud or bool(speech))
        side = Side(number=1, text=repartee.subject, originator=self.actor, backer=self.actor, laid=laid)
        repartee.sides.append(side)
        take_side(world, repartee, side, Action.INSTIGATE, speech, self.named_belief(world), against=False)
        if holder not in hands.own_holders(world):
            hands.show(world, holder)
        if len(repartee.cast()) > 1:
            begin_round(world, repartee)


class KeptOpening(Record, kind="repartee.opening"):
    """An attempt at a Favour whose asker has yet to accept its difficulty. It is stored under the asker's id."""

    opening: Instigate
    room: Room | None
    serial: int
    # By id, since the names in `opening` may change meanwhile.
    company: list[int] = Field(default_factory=list)


class AcceptDifficulty(AsCharacter, Move, verb="repartee.accept"):
    games = Instigate.games
    undo_label = "{actor}'s attempt at a Favour"

    def is_current(self, world: World, stamp: int) -> bool:
        kept = world.find(KeptOpening, self.actor)
        return kept is not None and stamp >= kept.serial

    def check(self, world: World) -> None:
        if world.find(KeptOpening, self.actor) is None:
            raise Refusal("No attempt at a Favour is waiting. /repartee start makes one, with favour:.")

    def apply(self, world: World) -> None:
        kept = world.get(KeptOpening, self.actor)
        world.delete(kept)
        world.here = kept.room
        names = [found.name for id_ in kept.company if (found := world.find(Character, id_))]
        try:
            if len(names) < len(kept.company):
                company = clipped(kept.opening.company)
                raise Refusal(f"You named {company}, and someone is no longer at the table. Use /repartee start again.")
            make(world, kept.opening.but(company=joined(", ", names)) if names else kept.opening)
        except Refusal as refusal:
            if not kept.opening.speech:
                raise
            raise Refusal(f"{refusal} Your speech, to copy: “{kept.opening.speech}”", refusal.offers) from None


class OpeningDraft(ReadsOldReferences, AsCharacter, verb="repartee.plan"):
    """The choices that come before an opening's form."""

    games = Instigate.games

    card: Card | None = None
    partial: bool = False
    belief: int = NO_BELIEF
    against: bool = False
    favour: Level | None = None
    shed: bool = False


class Join(lobby.Join[Repartee], verb="repartee.join"):
    games = Instigate.games

    characters: tuple[int, ...] = ()

    def named(self, world: World) -> list[Character]:
        return [world.get(Character, id_) for id_ in self.characters]

    def naming(self, character: Character) -> Self:
        return self.but(characters=(character.id,))

    def enter(self, world: World, repartee: Repartee, characters: list[Character]) -> None:
        bring_in(world, repartee, characters)


class Begin(lobby.Begin[Repartee], verb="repartee.begin"):
    """The Instigator may begin it too."""

    by = Who.ANYONE
    too_late = "This repartee has begun. /repartee status shows it."
    undo_label = "the first round's beginning"

    def is_current(self, world: World, stamp: int) -> bool:
        repartee = world.find(Repartee, self.conflict)
        return repartee is not None and not repartee.has_begun

    def resolved(self, world: World) -> Self:
        move = super().resolved(world)
        repartee = move.conflict_in(world)
        if not repartee.has_begun and not world.is_gm and hands.holder_of(world, repartee.cast()[0]) != world.user:
            raise Refusal(f"{name_of(world, repartee.cast()[0])} or the GM begins it.")
        return move

    def apply(self, world: World) -> None:
        super().apply(world)
        world.emit(RoundBegan(1))
