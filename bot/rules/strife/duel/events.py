"""A duel's events, from its challenge to its end."""

from dataclasses import dataclass

from bot.engine.events import Event
from bot.rules.strife.duel.state import Fact
from bot.rules.strife.state import Terms


class Challenged(Event):
    name: str


class RaisesSealed(Event):
    name: str
    side: str


class TermsContested(Event):
    """Each entry is a name, a total and the Raises that were sealed."""

    entries: tuple[tuple[str, int, int], ...]
    winner: str


class TermsSet(Event):
    terms: Terms


class ChallengeWithdrawn(Event):
    name: str


class DuelEnded(Event):
    side: str | None
    how: str
    # Who fought for the side, if its name does not say.
    duellist: str = ""


@dataclass(frozen=True)
class Result:
    """One duellist's roll, as the table knows it."""

    name: str
    total: int
    succeeded: bool
    raises: int
    speech: str


class DuelAppointed(Event):
    topic: str


class DuelCalledOff(Event):
    topic: str


class DuelFellDue(Event):
    conflict: int
    topic: str


class ChampionNamed(Event):
    name: str
    side: str


class DuellistLeft(Event):
    """`successor` takes their place, if anyone can."""

    name: str
    successor: str


class DuelBegan(Event):
    names: tuple[str, ...]
    to_the_death: bool


class RollSealed(Event):
    """A duellist has sealed a roll. It only redraws the board, with one more tick."""


class Assessed(Event):
    """`has_edge` names whoever beat the other's total by enough to gain on the Focus."""

    results: tuple[Result, ...]
    has_edge: str


class Learned(Event):
    name: str
    about: str
    facts: tuple[tuple[Fact, str], ...]


class Focused(Event):
    """With no `first` they strike together."""

    results: tuple[Result, ...]
    first: str
    free_raises: int


class Struck(Event):
    results: tuple[Result, ...]


class LeftToTheGm(Event):
    both_missed: bool


class Conceded(Event):
    name: str
    speech: str
