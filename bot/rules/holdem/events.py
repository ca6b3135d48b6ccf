"""What Hold'em tells. Only `Holding` is private."""

from dataclasses import dataclass

from bot.engine.events import Event
from bot.rules.holdem.cards import Card
from bot.rules.holdem.state import Stakes


@dataclass(frozen=True)
class Loss:
    name: str
    stakes: str
    damage: tuple[Card, ...]


@dataclass(frozen=True)
class ShownHand:
    name: str
    cards: tuple[Card, ...]
    won: bool


@dataclass(frozen=True)
class Entered:
    name: str
    rating: int
    claimed_rating: int | None = None
    # Each bonus's name, and the cards that it has added to `rating`.
    bonuses: tuple[tuple[str, int], ...] = ()


class Opened(Event):
    stakes: str
    damage: int
    is_draw: bool


class SatIn(Event):
    entered: tuple[Entered, ...]


class RatingRuled(Event):
    name: str
    rating: int
    allowed: bool


class TableDealt(Event):
    table: tuple[Card, ...]
    # How many of the table's cards are new.
    new: int = 1


class Holding(Event):
    """A hand, for its holder, with the cards that are new to it."""

    conflict: int
    name: str
    cards: tuple[Card, ...]
    table: tuple[Card, ...]
    new: tuple[Card, ...] = ()
    # One of several that go to the same holder together, as a GM's NPCs do.
    among_others: bool = False


class Saw(Event):
    name: str
    # None for a check.
    stakes: str | None
    damage: int = 0
    # An earlier event of the same move has already quoted those stakes.
    was_just_said: bool = False


class Raised(Event):
    name: str
    stakes: str
    damage: int
    buys_a_draw: bool = False


class Folded(Event):
    loss: Loss
    how: str


class FoldRevised(Event):
    loss: Loss


class Called(Event):
    name: str
    # The caller's own stakes, if they are below the highest.
    stays_at: Stakes | None = None


class RaiseAllowed(Event):
    pass


class Exchanged(Event):
    name: str
    count: int


class Stood(Event):
    name: str


class Withdrew(Event):
    name: str
    had_folded: bool = False


class Vetoed(Event):
    stakes: str


class Reworded(Event):
    level: int
    stakes: str
    damage: int


class Granted(Event):
    name: str
    draws: int


class Showdown(Event):
    table: tuple[Card, ...]
    hands: tuple[ShownHand, ...]
    losses: tuple[Loss, ...]
    # The stakes that are lost, and the highest if those are higher.
    stakes: Stakes
    spared: Stakes | None = None


class Uncontested(Event):
    name: str


class CalledOff(Event):
    stakes: str
    after_a_fold: bool = False
