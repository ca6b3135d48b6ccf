"""Repartee's events."""

from enum import Enum, auto

from bot.engine.bonuses import Bonus
from bot.engine.events import Event
from bot.rules.repartee.cards import Card
from bot.rules.repartee.courtier import Favour, Level
from bot.rules.repartee.view import AttemptView, SideView


class Action(Enum):
    """Each value is the action's name in the rules."""

    INSTIGATE = "Instigate"
    INTRODUCE = "Introduce"
    ENCOURAGE = "Encourage"
    ARGUE = "Argue"
    INTERRUPT = "Interrupt"


class Ending(Enum):
    UNCONTESTED = auto()
    CONCEDED = auto()
    KING = auto()
    UNCHANGED = auto()
    DESERTED = auto()
    INTERRUPTED = auto()
    CUT_SHORT = auto()


class AttemptResult(Enum):
    """How an attempt at a Favour turned out."""

    WON = auto()
    TOO_LOW = auto()
    BEATEN = auto()
    TIED = auto()
    INTERRUPTED = auto()


class Opened(Event):
    topic: str


class DifficultyShown(Event):
    """For the asker of a Favour, before they commit. `total` is what their opening would come to."""

    asker: int
    attempt: AttemptView
    card: Card
    total: int


class Joined(Event):
    names: tuple[str, ...]
    late: bool


class PlacedOnSide(Event):
    name: str
    side: str


class Departed(Event):
    name: str


class RoundBegan(Event):
    number: int


class CardLaid(Event):
    name: str
    action: Action
    side: SideView
    speech: str
    bonuses: tuple[Bonus, ...] = ()


class BeliefNamed(Event):
    """For the GM to check: the Belief that a player named with their card, and all that they hold."""

    conflict: int
    side: int
    character: int
    name: str
    named: str
    points: int
    beliefs: tuple[tuple[str, int], ...]


class BeliefCorrected(Event):
    side: SideView


class Interrupted(Event):
    name: str
    card: Card
    speech: str


class Participated(Event):
    name: str
    speech: str


class Passed(Event):
    names: tuple[str, ...]


class Conceded(Event):
    name: str
    side: str
    speech: str


class Voiced(Event):
    speaker: str
    side: SideView
    speech: str


class ReputationUsed(Event):
    name: str
    side: SideView
    counters: int


class FavourKept(Event):
    name: str
    favour: Favour
    refused: bool


class StillToAct(Event):
    """Calls a player back to their turn. The board cannot, since the table never knew that they had to wait."""

    name: str


class FavourCashed(Event):
    name: str
    level: Level
    side: SideView
    speech: str


class FavourChanged(Event):
    """A Favour has come onto a sheet, or gone from it."""

    name: str
    favour: Favour
    owed: bool
    added: bool
    no_room: bool = False


class FavoursDiffer(Event):
    """For the GM: one character's sheet has a Favour that the other's lacks or, if not `added`, the reverse."""

    character: int
    name: str
    other: int
    favour: Favour
    owed: bool
    added: bool


class VictoryGivenUp(Event):
    name: str
    card: Card


class Ended(Event):
    """`highest` is the numbers of the best sides. One alone wins, unless there was an interruption."""

    ending: Ending
    sides: tuple[SideView, ...]
    highest: tuple[int, ...]
    interruption: Card | None
    # The names of those on the winning side or, after an interruption, of each best side's backer in turn.
    victors: tuple[str, ...]


class AttemptDecided(Event):
    """`total` is the asking side's."""

    name: str
    attempt: AttemptView
    outcome: AttemptResult
    total: int


class CleanedUp(Event):
    drew: tuple[str, ...]
    ran_out: bool


class CalledOff(Event):
    topic: str
    had_card: bool
