"""Strife's events. Each holds only what its whole audience may know."""

from dataclasses import dataclass

from bot.engine.events import Event
from bot.rules.l5r.dice import Kept, Roll
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.sheet_parts import Keeping, Policy
from bot.rules.strife.intents import Deed, GaugeTopic, Level, Practice, Stance


class SceneOpened(Event):
    topic: str
    host_status: int | None
    is_combat: bool


class SceneBegan(Event):
    """Each side's name and its people. The bystanders have no name."""

    sides: tuple[tuple[str | None, tuple[str, ...]], ...]


class EnteredScene(Event):
    names: tuple[str, ...]
    side: str | None


class LeftScene(Event):
    name: str


class SceneCalledOff(Event):
    topic: str


class SceneEnded(Event):
    """`winner` is the only side that had anyone left."""

    topic: str
    winner: str = ""


class RoundCut(Event):
    names: tuple[str, ...]


class StanceTaken(Event):
    name: str
    stance: Stance
    speech: str


class Passed(Event):
    """A pass, or a Predict, which must look the same. `variant` only chooses the wording."""

    name: str
    stance: Stance
    speech: str
    variant: int


class Assisted(Event):
    name: str
    stance: Stance
    target: str
    is_free: bool
    speech: str


class RollResolved(Event):
    """`what` names the skill or technique. `tn` is one that was stated aloud, and `against` the defence's total."""

    name: str
    stance: Stance | None
    deed: Deed
    what: str
    target: str
    total: int
    succeeded: bool | None
    tn: int | None = None
    is_raised: bool = False
    against: int | None = None
    speech: str = ""
    # The target's stance, where it made the roll harder.
    guard: Stance | None = None


class ManeuverResolved(Event):
    """A maneuver's nominal effect, before any floor or advantage. `by` names the roller if it was a rider."""

    deed: Deed
    target: str
    amount: int
    by: str = ""
    worked: bool = True


class Disgraced(Event):
    name: str


class Distracted(Event):
    name: str
    is_on: bool = True


class BreachSmoothedOver(Event):
    name: str


class RoomSoothed(Event):
    name: str


class StrifeInflicted(Event):
    """A technique inflicts Strife. The amount is left out, since it would give away its user's sheet."""

    source: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class OnSuccess:
    """What a roll does if it succeeds: each maneuver with its size, or what a rest restores."""

    maneuvers: tuple[tuple[Deed, int], ...] = ()
    strife: int = 0
    void: int = 0
    days: int = 0
    margin_counts: bool = False


class DiceShown(Event):
    """The dice, for their keeper. With no `kept` they await a choice. `tn` is given only if the keeper may know it."""

    conflict: int
    actor: int
    serial: int
    name: str
    title: str
    plan: Plan
    roll: Roll
    kept: Kept | None
    strife: int
    composure: int
    tn: int | None
    on_success: OnSuccess


class DiceKept(Event):
    name: str
    title: str
    roll: Roll
    kept: Kept


class RerollOffered(Event):
    conflict: int
    actor: int
    name: str
    source: str


class Rerolled(Event):
    name: str
    source: str


class Tied(Event):
    pass


class RollDetailed(Event):
    """A roll in full, for the GM or, with open numbers, for everyone."""

    name: str
    plan: Plan
    roll: Roll
    kept: Kept
    tn: int | None


class StrifeChanged(Event):
    name: str
    why: str
    change: int
    ignored: int
    strife: int
    composure: int


class StrifeExplained(Event):
    """Help for a player whose character has gone from no Strife to some, or has just become Compromised."""

    is_compromised: bool
    is_enlightened: bool


class StandingChanged(Event):
    """Each change is a name such as Honor, the points gained, and the points now held."""

    name: str
    why: str
    changes: tuple[tuple[str, int, int], ...]


class VoidChanged(Event):
    name: str
    why: str
    points: int
    ring: int


class Breached(Event):
    """With no name it is the Major Breach of everyone in a Shouting Match."""

    name: str = ""
    major: bool = False
    in_fire: bool = False


class HeatChanged(Event):
    topic: str
    heat: int
    offset: int


class LevelChanged(Event):
    level: Level
    rose: bool


class Gauged(Event):
    name: str
    about: str
    asks: GaugeTopic
    value: int = 0
    is_compromised: bool = False


class GaugeAsked(Event):
    name: str
    about: str
    question: str


class GaugeAnswered(Event):
    name: str
    about: str
    question: str
    answer: str


class Predicted(Event):
    name: str
    target: str
    guess: Stance


class PredictionCameTrue(Event):
    name: str
    target: str
    guess: Stance


class Unmasked(Event):
    """`honor` and `glory` are the nominal points."""

    name: str
    honor: int
    glory: int
    leaves: bool
    has_opening: bool
    speech: str


class Exposed(Event):
    """For the one who was made to Unmask, who may still narrate it and choose what follows."""

    conflict: int
    actor: int
    name: str
    has_left: bool
    # A player's character who has left, whose panel then offers nothing but the answers.
    is_in_panel: bool


class UnmaskingNarrated(Event):
    name: str
    speech: str


class UnmaskingForgiven(Event):
    name: str


class EscalationRequested(Event):
    name: str
    is_refused: bool = False


class EscalationLapsed(Event):
    name: str


class Rested(Event):
    """`strife`, `void` and `days` are the nominal amounts. Relaxation has no `total`."""

    name: str
    practice: Practice
    guests: tuple[str, ...]
    total: int | None = None
    succeeded: bool = True
    strife: int = 0
    void: int = 0
    days: int = 0


class OrderSet(Event):
    name: str
    order: Keeping


class VoidOrderSet(Event):
    name: str
    order: Policy
    is_for_contests: bool = False


class FeelingRenewed(Event):
    name: str
    feeling: str


class DiceDropped(Event):
    name: str


class GuardOffered(Event):
    conflict: int
    actor: int
    name: str


class Invited(Event):
    name: str
    practice: Practice
    guests: tuple[str, ...]


class InvitationAnswered(Event):
    name: str
    accepts: bool


class InvitationLapsed(Event):
    title: str
