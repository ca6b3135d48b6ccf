"""What a debate tells. The docstring of an event that is not for the whole table says who gets it."""

from dataclasses import dataclass

from bot.engine.events import Event
from bot.rules.debate.arithmetic import Concession
from bot.rules.debate.state import Action
from bot.rules.l5r.dice import Kept, Roll
from bot.rules.l5r.plans import Plan


@dataclass(frozen=True)
class NamedDeclaration:
    """A declaration with names in place of ids. `what` is the technique, or a custom action's skill and Trait."""

    faction: str
    speaker: str
    action: Action
    against: str = ""
    person: str = ""
    what: str = ""
    raises: int = 0
    void: bool = False
    speech: str = ""


@dataclass(frozen=True)
class ActionResult:
    """An action's public result. `tn` is there only with open numbers, and `resisted` only in a contest."""

    declared: NamedDeclaration
    total: int | None = None
    resisted: int | None = None
    tn: int | None = None
    succeeded: bool = False
    damage: int = 0
    gain: int = 0
    reactions: tuple[tuple[str, str], ...] = ()


class Opened(Event):
    topic: str


class FactionStated(Event):
    name: str
    intent: str


class PositionSet(Event):
    """For the GMs."""

    name: str
    raises: int
    popularity: int
    lead: str


class Joined(Event):
    """`intent` is there when the faction is new."""

    names: tuple[str, ...]
    faction: str
    intent: str


class Left(Event):
    name: str
    faction: str


class Began(Event):
    # Each faction's name and its lead's.
    leads: tuple[tuple[str, str], ...]


class Declared(Event):
    """A faction has sealed its action, so the board must be redrawn."""


class Spoke(Event):
    name: str
    speech: str


class Assisting(Event):
    name: str
    faction: str
    is_on: bool


class DeclarationReplaced(Event):
    """For the keeper of a declaration that someone else changed."""

    speaker: str
    declared: NamedDeclaration


class TnWanted(Event):
    """For the GMs."""

    debate: int
    faction: int
    name: str


class TnSet(Event):
    """For the GMs."""

    faction: str
    tn: int


class DeclarationImpossible(Event):
    """For the speaker's keeper."""

    speaker: str
    reason: str


class RoundReopened(Event):
    pass


class DiceShown(Event):
    """For the GMs, and without its secret modifiers for the roller's player."""

    name: str
    plan: Plan
    roll: Roll
    kept: Kept
    is_own: bool = False


class TotalCompared(Event):
    """For the GMs: how a result was reached. `against` is the TN, or the defender's total in a contest."""

    name: str
    total: int
    against: int
    base: int | None
    extra_damage: tuple[tuple[str, int], ...]


class AssentWanted(Event):
    """A technique has won its roll, and its target has yet to go along or not."""

    declared: NamedDeclaration
    total: int
    resisted: int


class Resolved(Event):
    round: int
    outcomes: tuple[ActionResult, ...]
    bored: bool


class FactionEliminated(Event):
    name: str
    deserted: bool


class Finished(Event):
    """With no `winner` it is a draw. With no `concession`, the terms were agreed."""

    winner: str
    intent: str
    concession: Concession | None
    honoured: tuple[str, ...]
    # Each faction's name, Support and starting Support.
    support: tuple[tuple[str, int, int], ...]
    # The factions that are out although they still had Support.
    withdrawn: tuple[str, ...]
    # The factions whose elimination ended the debate, and not any that went out earlier.
    fell_last: tuple[str, ...]


class VerdictDue(Event):
    """For the GMs."""

    verdict: int
    drawn: bool


class TermsRecorded(Event):
    topic: str
    # None if they stay as they were, and blank if they are withdrawn.
    terms: str | None
    glory: int
    honoured: tuple[str, ...]


class CalledOff(Event):
    topic: str


class ConcessionOffered(Event):
    by: str
    conceder: str
    terms: str


class OfferAnswered(Event):
    name: str
    accepts: bool
    # Whether the terms are the faction's own.
    is_own: bool


class OfferLapsed(Event):
    conceder: str


class Conceded(Event):
    name: str
    terms: str


class SwitchSet(Event):
    """For the character's keeper and the GMs."""

    name: str
    switch: str
    is_on: bool
    lasting: bool


class FeatureUsed(Event):
    """A feature or technique used in secret, for its keeper and the GMs, or a change of policies, for the caller."""

    name: str
    what: str
    detail: str


class FavourCalled(Event):
    name: str
    faction: str


class SecretRevealed(Event):
    name: str
    speech: str


class YojimboShown(Event):
    name: str
    rank: int


class AftermathRecorded(Event):
    person: str
    technique: str
    faction: str
    damage: int


class Suspended(Event):
    topic: str
    resumed: bool
