"""A debate's events. Each holds only what its whole audience may know."""

from dataclasses import dataclass

from bot.engine.events import Event, Notice
from bot.rules.parley.checks import Action
from bot.rules.parley.keywords import Keyword
from bot.rules.parley.state import Ballot, QuietRoll, StudyFinding

Names = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    """A roll, with the bonuses that its reader knows of."""

    trait: str
    die: int
    natural: bool
    rank: int
    bonuses: tuple[tuple[str, int], ...] = ()

    @property
    def total(self) -> int:
        return self.die + self.rank + sum(amount for _, amount in self.bonuses)


@dataclass(frozen=True, slots=True)
class Aim:
    """Who does what. `at` is the argument, or the target's name."""

    name: str
    action: Action
    at: str = ""


@dataclass(frozen=True, slots=True)
class Reaction:
    """A roll as judged for one listener. For a Propose or Refute, they were `moved` and now hold `points`.

    `dc` includes `conviction`.
    """

    name: str
    total: int
    dc: int
    degrees: int
    hits: tuple[Keyword, ...] = ()
    connection: int = 0
    points: int | None = None
    moved: int = 0
    conviction: int = 0


@dataclass(frozen=True, slots=True)
class Totals:
    """The part of a Take Stock that its roller has seen. `unseen` holds places and statements, without points."""

    number: int
    seen: tuple[tuple[str, int], ...]
    unseen: tuple[tuple[int, str], ...]
    picks_left: int


ShownFinding = StudyFinding | Totals | QuietRoll


class Opened(Event):
    topic: str


class Joined(Event):
    names: Names


class InitiativeRolled(Event):
    initiative: tuple[tuple[str, int], ...]
    late: bool


class KeywordsLacking(Event):
    """For each NPC, the signs that it has no keyword of."""

    lacking: tuple[tuple[str, Names], ...]


class Rolled(Event):
    """An open action.

    `worth` is how far a player's Propose or Refute would move an undecided NPC, by what the table knows of the roll.
    """

    aim: Aim
    roll: Roll
    speech: str
    bonus: int
    rerolled: bool
    worth: int | None
    is_first: bool


class KeptQuiet(Event):
    name: str
    is_first: bool


class Passed(Notice):
    """For the GM: a player's quiet turn was only a pass."""

    aim: Aim
    note: str


class ReportedInFull(Event):
    """An action in full, for the GM. It is `routine` if the bot chose it, as in a run of NPCs."""

    aim: Aim
    roll: Roll
    reactions: tuple[Reaction, ...]
    finding: ShownFinding | None
    note: str
    hunt_dc: int | None
    again: bool
    routine: bool


class RevisionControls(Notice):
    """The GM's controls over the attempt that can still be changed."""

    conflict: int
    number: int
    name: str
    vetoable: bool
    has_keywords: bool


class FindingTold(Event):
    conflict: int
    actor: int
    finding: ShownFinding
    may_reroll: bool


class HiddenBonusUsed(Event):
    roll: Roll


class ConnectRevised(Event):
    aim: Aim
    bonus: int


class FindingShared(Event):
    name: str
    finding: ShownFinding


class BonusGiven(Event):
    giver: str
    taker: str
    kind: Action
    amount: int


class Forfeited(Event):
    name: str
    taker: str


class TurnSpent(Event):
    name: str


class ApprovalWanted(Event):
    aim: Aim
    trait: str
    rank: int
    speech: str


class Vetoed(Event):
    """The action is not named, since it may have been a quiet one."""

    name: str
    rolled: bool


class HunterCaught(Event):
    hunter: str
    by: str = ""


class HuntUnseen(Event):
    hunter: str


class HuntSucceeded(Event):
    conflict: int
    hunter: int
    name: str
    plan: str
    # The debate ended in the same move.
    is_too_late: bool = False


class HuntNarrated(Event):
    text: str


class RecessAsked(Event):
    name: str
    speech: str


class VotesSealed(Event):
    names: Names


class RecessDecided(Event):
    votes: tuple[tuple[str, Ballot], ...]
    granted: bool


class Resumed(Event):
    pass


@dataclass(frozen=True, slots=True)
class SaveRoll:
    name: str
    total: int
    success: bool
    rerolled: bool = False
    natural: bool = False


class SaveAdjusted(Event):
    """For the keeper: the sheet's bonuses and the GM's that are part of a Will save."""

    name: str
    bonuses: str


class HeroPointReadied(Event):
    name: str


class CloseDecided(Event):
    """`dc` leaves out any bonus of the closer's that the table does not know of."""

    votes: tuple[tuple[str, Ballot], ...]
    dc: int
    saves: tuple[SaveRoll, ...]
    closed: bool


class MotionDropped(Event):
    mover: str


class FinalVoteCounted(Event):
    votes: tuple[tuple[str, Names], ...]
    abstained: Names


class Concluded(Event):
    topic: str
    winner: str
    by_gm: bool = False


class CalledOff(Event):
    topic: str


class Left(Event):
    name: str


class RoundCutShort(Event):
    round: int


class PlayersVoteSet(Event):
    players_vote: bool


class ArgumentAdded(Event):
    statement: str


class ArgumentReworded(Event):
    old: str
    new: str
    merged: bool


class SecretsShown(Event):
    name: str
    lines: tuple[tuple[str, str], ...]


class LeaningSet(Event):
    name: str
    statement: str
    points: int
    live: bool
    counts_unspoken: bool = False


@dataclass(frozen=True, slots=True)
class Shift:
    name: str
    statement: str
    before: int
    after: int


class MindsChanged(Event):
    """For the GM, who may keep the new points as leanings."""

    debate: int
    shifts: tuple[Shift, ...]
    in_private: bool = False


class LeaningsKept(Event):
    """The NPCs in `full` had no room on their sheets for all their new leanings."""

    names: Names
    full: Names


class LeaningsSetAside(Event):
    statements: Names
