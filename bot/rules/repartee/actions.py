"""The moves that take a character's turn, and voicing a card, which takes no turn."""

from bot.engine import limits, seating
from bot.engine.characters import name_of
from bot.engine.moves import Expiry, Play, Who
from bot.engine.names import clipped, fold
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.cards import STATS, Card, face_of, is_major, suit_of, title_of
from bot.rules.repartee.courtier import TOP_STAT, Belief
from bot.rules.repartee.ending import conclude
from bot.rules.repartee.events import Action, Conceded, Ending, Interrupted, Participated, Passed, Voiced
from bot.rules.repartee.laid_cards import (
    NO_BELIEF,
    belief_named,
    lay_card,
    oppose_side,
    points_of,
    take_side,
    total_after,
)
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import MOST_SIDES, Repartee, Side
from bot.rules.repartee.turns import check_turn, end_turns, speech_needed
from bot.rules.repartee.view import side_view


def _card_is_newer(world: World, conflict: int, stamp: int, *, side: int = 0, card: Card | None = None) -> bool:
    """Whether a card on the table, named by its side's number or by itself, was laid after a control was made."""
    sides = repartee.sides if (repartee := world.find(Repartee, conflict)) else []
    return any(each.laid.serial > stamp for each in sides if each.number == side or each.laid.card == card)


class PlayCard(ReadsOldReferences, Play[Repartee], verb="repartee.play"):
    """Encourage, Argue, Introduce or Interrupt, according to the card and the side.

    `introduce` is set while the new side's text has not been typed.
    """

    undo_label = "{actor}'s card"

    card: Card
    side: int = 0
    belief: int = NO_BELIEF
    against: bool = False
    introduce: bool = False
    new_side: Prose = ""
    speech: Prose = ""
    aloud: bool = False
    side_name: str = ""
    belief_name: Prose = ""

    def is_current(self, world: World, stamp: int) -> bool:
        """Stale once the side's card is replaced, as by another NPC, since this card might now Argue, not Encourage."""
        return super().is_current(world, stamp) and not _card_is_newer(world, self.conflict, stamp, side=self.side)

    def chosen_side(self, repartee: Repartee) -> Side:
        return repartee.face_up_side(self.side, self.side_name)

    def named_belief(self, world: World) -> Belief | None:
        return belief_named(world, self.actor, self.belief, self.belief_name)

    def action(self, repartee: Repartee) -> Action:
        introduces, names_side = self.introduce or bool(self.new_side.strip()), bool(self.side or self.side_name)
        if is_major(self.card):
            if introduces or names_side:
                raise Refusal(f"{title_of(self.card)} is a Major Arcana card, and only Interrupts. Name no side.")
            return Action.INTERRUPT
        if introduces:
            if names_side:
                raise Refusal("Name a side to Encourage or Argue, or a new side to Introduce, but not both.")
            return Action.INTRODUCE
        laid = self.chosen_side(repartee).laid
        if face_of(self.card) == laid.face:
            raise Refusal(
                f"That equals the {title_of(laid.card)}. Play a higher card to Encourage, or a lower to Argue."
            )
        return Action.ENCOURAGE if face_of(self.card) > laid.face else Action.ARGUE

    def total_after(self, world: World) -> int:
        """The side's total after this play, which must be legal and not an Interrupt."""
        repartee = self.conflict_in(world)
        side = None if self.action(repartee) is Action.INTRODUCE else self.chosen_side(repartee)
        points = points_of(self.named_belief(world), against=self.against)
        return total_after(world, self.actor, self.card, side, points)

    def summary(self, world: World) -> str:
        repartee = self.conflict_in(world)
        action, card = self.action(repartee), title_of(self.card)
        if action is Action.INTERRUPT:
            return f"Interrupt with {card}"
        side = self.new_side if action is Action.INTRODUCE else self.chosen_side(repartee).text
        belief = " and a Belief" if self.named_belief(world) else ""
        return f"{action.value} “{clipped(side)}” with the {card}{belief}, to total {self.total_after(world)}"

    def check(self, world: World) -> None:
        repartee, holder = self.conflict_in(world), hands.holder_of(world, self.actor)
        check_turn(world, repartee, self.actor)
        hands.check_held(world, holder, self.card)
        hands.check_within_limit(world, holder)
        action = self.action(repartee)
        if action is Action.INTRODUCE and len(repartee.sides) >= MOST_SIDES:
            raise Refusal(f"A repartee holds at most {MOST_SIDES} sides. Encourage or Argue one of them.")
        if action in (Action.ENCOURAGE, Action.ARGUE):
            self._check_replacing(world, repartee, action)
        if self.named_belief(world) and action in (Action.ARGUE, Action.INTERRUPT):
            raise Refusal(f"A card played to {action.value} carries no Belief. Play it without one.")

    def _check_replacing(self, world: World, repartee: Repartee, action: Action) -> None:
        laid, suit = self.chosen_side(repartee).laid, suit_of(self.card)
        stat = world.get(VersaillesSheet, self.actor).stat(suit)
        if action is Action.ARGUE and laid.holder is None and repartee.round == 1:
            raise Refusal("That opening is a partial victory, and cannot be Argued until the second round.")
        if laid.face > TOP_STAT:
            raise Refusal(f"No stat is high enough to replace the {title_of(laid.card)}. Try another side.")
        if laid.face > stat:
            raise Refusal(
                f"Replacing the {title_of(laid.card)} with {suit} takes {STATS[suit]} {laid.face}, and "
                f"{name_of(world, self.actor)} has {STATS[suit]} {stat}. Try another suit, or Introduce a side."
            )

    def apply(self, world: World) -> None:
        repartee, holder = self.conflict_in(world), hands.holder_of(world, self.actor)
        action, speech = self.action(repartee), take_speech(world, self.speech, self.actor)
        spoken = bool(speech) or self.aloud
        if action in (Action.INTRODUCE, Action.INTERRUPT) and not spoken:
            raise speech_needed(f"To {action.value}", self)
        laid = lay_card(world, repartee, self.actor, self.card, spoken=spoken)
        if action is Action.INTERRUPT:
            world.emit(Interrupted(laid.name, self.card, speech))
            conclude(world, repartee, Ending.INTERRUPTED, self.card)
            return
        taken, from_another_hand = [], False
        if action is Action.INTRODUCE:
            number, text = len(repartee.sides) + 1, self._new_side_text(repartee)
            side = Side(number=number, text=text, originator=self.actor, backer=self.actor, laid=laid)
            repartee.sides.append(side)
        else:
            side = self.chosen_side(repartee)
            if side.laid.holder is not None:
                hands.take_from_table(world, side.laid.card, holder)
                taken, from_another_hand = [side.laid.card], side.laid.holder != holder
            laid.kept_belief = side.belief if action is Action.ENCOURAGE else 0
            side.laid, side.contested = laid, side.contested or self.actor != side.originator
        if action is Action.ARGUE:
            oppose_side(world, repartee, side, speech)
        else:
            take_side(world, repartee, side, action, speech, self.named_belief(world), against=self.against)
        repartee.cards_changed = True
        end_turns(world, repartee, self.actor)
        if taken or holder not in hands.own_holders(world):
            hands.show(world, holder, taken, is_news=from_another_hand and holder != GM)

    def _new_side_text(self, repartee: Repartee) -> str:
        text = limits.line(self.new_side, "A new side")
        if any(fold(side.text) == fold(text) for side in repartee.sides):
            raise Refusal("There is already a side in those words. Encourage it, or word yours differently.")
        return text


class Participate(Play[Repartee], verb="repartee.participate"):
    undo_label = "{actor}'s participation"

    speech: Prose = ""

    def check(self, world: World) -> None:
        check_turn(world, self.conflict_in(world), self.actor)

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        repartee.take_part(hands.holder_of(world, self.actor))
        world.emit(Participated(name_of(world, self.actor), take_speech(world, self.speech, self.actor)))
        end_turns(world, repartee, self.actor)


def pass_for(world: World, repartee: Repartee, *actors: int) -> None:
    world.emit(Passed(tuple(name_of(world, actor) for actor in actors)))
    end_turns(world, repartee, *actors)


class Pass(Play[Repartee], verb="repartee.pass"):
    def check(self, world: World) -> None:
        check_turn(world, self.conflict_in(world), self.actor)

    def apply(self, world: World) -> None:
        pass_for(world, self.conflict_in(world), self.actor)


class Concede(ReadsOldReferences, Play[Repartee], verb="repartee.concede"):
    undo_label = "{actor}'s concession"

    side: int = 0
    speech: Prose = ""
    side_name: str = ""

    def chosen_side(self, repartee: Repartee) -> Side:
        own = [side for side in repartee.face_up if side.originator == self.actor]
        if not own:
            raise Refusal("Only whoever began a side may Concede it, and you have none face up. You can pass.")
        default = max(own, key=lambda side: (not side.contested, side.number))
        return repartee.face_up_side(self.side, self.side_name, default)

    def check(self, world: World) -> None:
        repartee = self.conflict_in(world)
        check_turn(world, repartee, self.actor)
        side = self.chosen_side(repartee)
        if side.originator != self.actor:
            raise Refusal(f"Only whoever began “{side.text}” may Concede it. Choose a side of your own.")
        if side.contested:
            raise Refusal("Someone else has replaced your card, so it is too late to Concede. Play on, or pass.")
        if len(repartee.face_up) == 1:
            raise Refusal("The last face-up side cannot be conceded. Pass instead.")

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        side = self.chosen_side(repartee)
        side.conceded = repartee.cards_changed = repartee.participant(self.actor).conceded = True
        world.emit(Conceded(name_of(world, self.actor), side.text, take_speech(world, self.speech, self.actor)))
        end_turns(world, repartee, self.actor)


class Voice(ReadsOldReferences, Play[Repartee], verb="repartee.voice"):
    """The caller speaks for whoever laid a horizontal card, and needs no character.

    A form names the `card`, since its side's may be replaced while the speech is being written.
    """

    by = Who.ANYONE
    expires = Expiry.WITH_UNDO
    undo_label = "{caller}'s voicing"

    side: int = 0
    speech: Prose = ""
    card: Card | None = None
    side_name: str = ""

    def is_current(self, world: World, stamp: int) -> bool:
        return super().is_current(world, stamp) and not _card_is_newer(world, self.conflict, stamp, card=self.card)

    def chosen_side(self, repartee: Repartee) -> Side:
        silent = [side for side in repartee.face_up if not side.laid.upright]
        if self.card is not None and not (silent := [side for side in silent if side.laid.card == self.card]):
            raise Refusal(
                f"The {title_of(self.card)} has since been voiced or replaced. /repartee status shows the table."
            )
        if not silent:
            raise Refusal("Every card has been spoken for. Only one that was laid without words can be voiced.")
        return repartee.face_up_side(self.side, self.side_name, silent[-1])

    def check(self, world: World) -> None:
        if not world.is_gm and world.user not in world.table.seats:
            offer = ("Take a seat", seating.TakeSeat())
            raise Refusal("Voicing earns a card, so take a seat first. You need no character.", [offer])
        if self.chosen_side(self.conflict_in(world)).laid.upright:
            raise Refusal("That card has been spoken for. Only one that was laid without words can be voiced.")

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        side = self.chosen_side(repartee)
        side.laid.upright = True
        repartee.take_part(hands.own_holders(world)[-1])
        world.emit(Voiced(world.user_name, side_view(world, side), take_speech(world, self.speech, GM)))
