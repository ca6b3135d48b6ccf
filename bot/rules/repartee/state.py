"""A repartee, as it is stored."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from bot.engine import conflicts
from bot.engine.bonuses import Bonus
from bot.engine.names import pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.table import Settings
from bot.rules.repartee import released
from bot.rules.repartee.cards import KING, Card, face_of
from bot.rules.repartee.courtier import TOP_BELIEF, Favour, Level

MOST_SIDES = 25
MOST_POINTS = 999
# The holder of a card whose player has left the table.
NOBODY = 0


class Measure(StrEnum):
    FACES = "faces"
    TOTALS = "totals"


class ReparteeSettings(Settings, kind="repartee.settings"):
    beliefs_move_by: Measure = Field(
        Measure.FACES, title="Beliefs move by", description="The gap between the cards' faces, or the sides' totals."
    )
    belief_ceiling: int = Field(
        10, ge=1, le=TOP_BELIEF, title="Belief ceiling", description="No repartee takes a Belief higher than this."
    )
    listeners_are_moved: bool = Field(
        True, title="Listeners are moved", description="A win changes the Beliefs of those who laid no card."
    )
    stats_add: bool = Field(
        False, title="Stats add", description="House rule: a card laid for a side adds its suit's stat, less 5."
    )
    court_cards_are_spent: bool = Field(
        False,
        title="Court cards are spent",
        description="House rule: Pages, Knights and Queens on the table go back to the deck, as Kings do.",
    )


def belief_that_counts(kept: int, named: int) -> int:
    """Encouraging keeps a side's Belief, unless the one named is against, or adds more."""
    return named if named < 0 or (named and named > kept) else kept


class LaidCard(BaseModel):
    """The card that stands for a side. `holder` is the hand that it came from, or None for a partial victory."""

    card: Card
    character: int
    name: Prose
    holder: int | None
    upright: bool
    # Laid to Argue, so that it carries no Belief.
    against_side: bool = False
    # The Belief's wording is secret. Its points are public.
    belief: str = ""
    belief_points: int = 0
    # What the side's Belief was worth before this card Encouraged it.
    kept_belief: int = 0
    # From the house rule `stats_add`.
    stat_points: int = 0
    # The serial of the move that laid it.
    serial: int = 0

    @property
    def face(self) -> int:
        return face_of(self.card)


class Side(BaseModel):
    number: int
    text: Prose
    originator: int
    # Whoever last Instigated, Introduced or Encouraged it.
    backer: int
    laid: LaidCard
    counters: int = 0
    favours: int = 0
    # Someone other than its originator has replaced its card.
    contested: bool = False
    conceded: bool = False

    @property
    def belief(self) -> int:
        return belief_that_counts(self.laid.kept_belief, self.laid.belief_points)

    def set_belief(self, points: int) -> None:
        self.laid.kept_belief, self.laid.belief_points = 0, points

    @property
    def total(self) -> int:
        return self.laid.face + self.laid.stat_points + self.counters + self.favours + self.belief


class Participant(conflicts.Participant):
    # The number of their side, and the Belief that they last played on it.
    side: int | None = None
    belief: str = ""
    against: bool = False
    # The words of the side that a prepared scene has them argue for.
    aim: Prose = ""
    # The highest face among the cards that they have laid, including those laid to Argue. 0 if none.
    highest_face: int = 0
    used_reputation: bool = False
    conceded: bool = False
    left: bool = False


class FavourAttempt(BaseModel):
    """The Instigator's attempt to gain or shed a Favour. `distance` is what class or rank adds to the difficulty."""

    target: int
    target_name: Prose
    level: Level
    shed: bool
    distance: int


class PendingFavour(BaseModel):
    """A Favour that waits for the GM's approval."""

    character: int
    favour: Favour
    side: int
    speech: Prose


class Repartee(conflicts.WithParticipants[Participant], kind="repartee"):
    """The first participant is the Instigator, and the first side theirs."""

    version = 2

    sides: list[Side] = Field(default_factory=list)
    round: int = 0
    to_act: list[int] = Field(default_factory=list)
    cards_changed: bool = False
    # The hands that have earned a card by taking part.
    took_part: list[int] = Field(default_factory=list)
    attempt: FavourAttempt | None = None
    pending: PendingFavour | None = None
    # The topic of a repartee that /play has set up, which has no side until its Instigator chooses a card.
    subject: Prose = ""
    # The GM's rewards that the opening card used up, which come back if the repartee is called off.
    opening_rewards: list[Bonus] = Field(default_factory=list)

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.repartee(data)

    def cast(self) -> list[int]:
        return [participant.character for participant in self.participants if not participant.left]

    @property
    def has_begun(self) -> bool:
        return self.round > 0

    def topic(self) -> str:
        return self.sides[0].text if self.sides else self.subject

    @property
    def instigator(self) -> int:
        return self.participants[0].character

    @property
    def face_up(self) -> list[Side]:
        return [side for side in self.sides if not side.conceded]

    @property
    def kings(self) -> list[Side]:
        return [side for side in self.face_up if side.laid.face == KING]

    @property
    def leading_sides(self) -> list[Side]:
        """The sides that would win or tie now: any with a King, or else those with the highest total."""
        best = max((side.total for side in self.face_up), default=0)
        return self.kings or [side for side in self.face_up if side.total == best]

    @property
    def listeners(self) -> int:
        """How many people overhear an attempt at a Favour."""
        return len(set(self.cast()) - {self.instigator, self.attempt.target}) if self.attempt else 0

    @property
    def difficulty(self) -> int:
        return max(0, self.attempt.level + self.attempt.distance + self.listeners) if self.attempt else 0

    def shortfall(self, side: int, total: int) -> int:
        """How much more than that total the side needs for the Favour at stake. Only the asker's can fall short."""
        return max(0, self.difficulty + 1 - total) if self.attempt and side == 1 else 0

    def supporters(self, side: Side) -> list[int]:
        return [participant.character for participant in self.participants if participant.side == side.number]

    def side_of(self, character: int) -> Side | None:
        number = self.participant(character).side
        return None if number is None else self.sides[number - 1]

    def wanted_side(self, character: int) -> Side | None:
        """The side that the character is on, or else the one that a prepared scene has them argue for."""
        aim = self.participant(character).aim
        return self.side_of(character) or next((side for side in self.sides if side.text == aim), None)

    def face_up_side(self, number: int = 0, name: str = "", default: Side | None = None) -> Side:
        """A face-up side by its number or typed name. Given neither, the default or else the only face-up side."""
        if not self.sides:
            raise Refusal("There is no side yet. Wait for the opening card.")
        name, by_text = name.strip(), {side.text: side for side in self.sides}
        if not number and not name:
            if default is not None and not default.conceded:
                return default
            if len(self.face_up) > 1:
                raise Refusal("There are several sides. Say which you mean, with side:.")
            return self.face_up[0]
        numbered = (s for s in self.sides if s.number == number or (name == str(s.number) and name not in by_text))
        side = next(numbered, None) or pick(name or str(number), by_text, "side", "/repartee status lists them.")
        if side.conceded:
            raise Refusal(f"“{side.text}” has been conceded. Choose a side that is face up.")
        return side

    def side_to_help(self, character: int, number: int, name: str) -> Side:
        """The side named, or else their own. Someone on no side has no default, since it could be their opponent's."""
        own = self.wanted_side(character)
        if not number and not name.strip() and (own is None or own.conceded):
            raise Refusal("You are on no side yet. Say which one you help, with side:.")
        return self.face_up_side(number, name, own)

    def take_part(self, holder: int) -> None:
        if holder not in self.took_part:
            self.took_part.append(holder)
