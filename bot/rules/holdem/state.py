"""A hand of Hold'em and a five-card draw, as they are stored."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from bot.engine import conflicts
from bot.engine.bonuses import Bonus
from bot.engine.prose import Prose
from bot.engine.table import Settings
from bot.engine.waiting import GM
from bot.rules.holdem.cards import DECK, Card

TABLE_CARDS = 3
DRAW_CARDS = 5
LEVELS = 20
MOST_DAMAGE = 10


class HoldemSettings(Settings, kind="holdem.settings"):
    two_card_hands: bool = Field(
        False, title="Two-card hands", description="Hands stop at two cards. A Rating still gives its exchanges."
    )
    call_deals_rest: bool = Field(
        True,
        title="A call deals the rest",
        description="An early call first deals every card and allows exchanges. Off: hands show as they stand.",
    )
    raises_wait: bool = Field(
        False, title="Raises wait for the GM", description="Nobody answers a raise until the GM allows it."
    )


class Stakes(BaseModel):
    text: Prose
    damage: int = 0
    raiser: int | None = None
    # The serial of the move that raised to these stakes.
    serial: int = 0


class Participant(conflicts.Participant):
    """In a draw against a Difficulty, the second participant's `character` is `GM`."""

    rating: int
    exchanges: int
    cards: list[Card] = Field(default_factory=list)
    level: int = 0
    folded: bool = False
    # Whether they have acted since the last raise, or since this round began.
    acted: bool = False
    had_turn_to_exchange: bool = False
    has_raised: bool = False
    # A Rating above their best trait, which their player typed and the GM has yet to rule on.
    claimed_rating: int | None = None
    # The level of the stakes that they have lost, by folding or at the showdown.
    lost_level: int | None = None
    # The GM's rewards that went into `rating`, which they get back if they are never dealt a card.
    rewards: list[Bonus] = Field(default_factory=list)


class BeforeRaise(BaseModel):
    """What a veto puts back. In a hand it lasts as long as the raise's betting round."""

    levels: dict[int, int]
    acted: list[int]
    # The draws that the GM has granted for an escalation, beyond the one that it buys.
    granted: int = 0
    # The same for the raise before, in case that is vetoed next.
    earlier: "BeforeRaise | None" = None


class LostByFolding(BaseModel):
    """A fold's loss, kept because the GM can still veto or change the stakes at that level."""

    character: int
    level: int
    damage: list[Card]
    # Its entry in the ledger.
    entry: int


class PokerConflict(conflicts.WithParticipants[Participant]):
    """What a hand and a draw both have: a ladder of stakes, hidden cards, and one participant to act."""

    version = 2

    ladder: list[Stakes]
    table: list[Card] = Field(default_factory=list)
    # Exchanged and folded cards, out of the deck until it is empty.
    discards: list[Card] = Field(default_factory=list)
    turn: int = GM
    # The highest stakes wait for the GM to allow them, and `turn` waits too.
    raise_is_waiting: bool = False
    before_raise: BeforeRaise | None = None
    # Kept apart from `participants`, so that a fold can be revised after its character has left.
    folds: list[LostByFolding] = Field(default_factory=list)
    # The serial of the GM's last veto, or change to any level's words or damage.
    revised: int = 0

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Version 1 called the participants `players`."""
        data["participants"] = data.pop("players")
        return data

    def cast(self) -> list[int]:
        return [participant.character for participant in self.participants if participant.character != GM]

    def topic(self) -> str:
        return self.ladder[0].text

    @property
    def level(self) -> int:
        return len(self.ladder) - 1

    @property
    def still_in(self) -> list[Participant]:
        return [participant for participant in self.participants if not participant.folded]

    def suggested_stakes(self) -> str:
        return ""

    def in_play(self) -> list[Card]:
        return [*self.table, *(card for participant in self.participants for card in participant.cards)]

    @property
    def left_to_draw(self) -> int:
        """Discards count, since an empty deck takes them back."""
        return len(DECK.cards) - len(self.in_play())


class Phase(StrEnum):
    LOBBY = "gathering"
    BETTING = "betting"
    # After a call: one see-or-fold for each who has yet to answer the last raise.
    ANSWERING = "answering"
    LAST_EXCHANGES = "last exchanges"


class Hand(PokerConflict, kind="holdem.hand"):
    phase: Phase = Phase.LOBBY
    # The settings as the hand began, since its size was checked against them.
    two_card_hands: bool = False
    call_deals_rest: bool = True
    # A prepared scene's stakes for each raise in turn.
    written_stakes: list[str] = Field(default_factory=list)

    @property
    def has_begun(self) -> bool:
        return self.phase is not Phase.LOBBY

    @property
    def claimants(self) -> list[Participant]:
        return [each for each in self.participants if each.claimed_rating is not None]

    @property
    def river_is_out(self) -> bool:
        return len(self.table) == TABLE_CARDS

    @property
    def shows_as_it_stands(self) -> bool:
        """Someone has called, and no more cards will be dealt."""
        return self.phase is Phase.ANSWERING and not self.call_deals_rest

    def suggested_stakes(self) -> str:
        """The scene's next written stakes. Empty once someone has raised in their own words, which may be worse."""
        raised = [stakes.text for stakes in self.ladder[1:]]
        used, unused = self.written_stakes[: self.level], self.written_stakes[self.level :]
        return unused[0] if unused and raised == used else ""

    def full_size(self, rating: int) -> int:
        return max(1, min(rating, 2) if self.two_card_hands else rating)


class Draw(PokerConflict, kind="holdem.draw"):
    """`participants` is the player and then their opponent."""

    gm_draws: bool = False

    @property
    def is_static(self) -> bool:
        return self.participants[1].character == GM
