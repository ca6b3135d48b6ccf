"""A scene, the people in it, and dice that have yet to be kept."""

import re
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from bot.engine import conflicts
from bot.engine.conflicts import Conflict
from bot.engine.prose import Prose, joined
from bot.engine.records import Record
from bot.engine.table import Settings
from bot.rules.l5r.contest import Contest, Throw
from bot.rules.l5r.dice import Roll
from bot.rules.strife import released
from bot.rules.strife.intents import (
    Flag,
    ForAction,
    ForDebate,
    ForDuel,
    ForRest,
    ForTerms,
    Intent,
    Level,
    Practice,
    Rest,
    Rider,
    Stance,
)

MOST_SIDES = 8
MOST_OFFSET = 500
_VERSUS = re.compile(r"\s+(?:vs\.?|versus)\s+", re.IGNORECASE)
_V = re.compile(r"\s+v\.?\s+", re.IGNORECASE)


def split_sides(typed: str) -> list[str]:
    """Split at “vs”. A lone “v” counts only if there is no “vs”, since it may be in a name such as Henry V."""
    return (_VERSUS if _VERSUS.search(typed) else _V).split(typed)


class Boost(BaseModel):
    """The bonuses that a roll used up: from a turn in Void, and from the Assists of `helpers`."""

    from_void: bool
    helpers: list[int]


class StressContest(Contest):
    purpose: ForAction | ForRest | ForTerms | ForDebate | ForDuel = Field(discriminator="kind")
    # Every character whom the roll can affect.
    involved: list[int]
    # Scorpion Instigators who are being asked whether to resist a Gauge, and those who do.
    undecided: list[int] = Field(default_factory=list)
    guarded: list[int] = Field(default_factory=list)
    # Characters whose players must not hear of the roll: it is private, or is in a room that they are not in.
    unaware: list[int] = Field(default_factory=list)
    # The bonuses that each roller used up, to give back if the dice are set aside.
    boosts: dict[int, Boost] = Field(default_factory=dict)
    # The serial at which each character was last offered a reroll or a guard, which an older control cannot answer.
    offered_at: dict[int, int] = Field(default_factory=dict)

    @property
    def intent(self) -> Intent | None:
        return self.purpose.intent if isinstance(self.purpose, ForAction) else None

    @property
    def is_private(self) -> bool:
        return self.intent is not None and self.intent.is_private

    @property
    def choosers(self) -> list[int]:
        """The characters who have dice to keep, or a reroll to accept or decline."""
        asked = [self.asking.character] if self.asking else []
        return [throw.character for throw in self.throws if throw.awaits_keeping] + asked


class HoldsDice(Conflict):
    """A conflict in which rolled dice can wait for a choice: a scene, a duel or a lone roll."""

    contests: list[StressContest] = Field(default_factory=list)

    def dice_to_keep(self, character: int) -> tuple[StressContest, Throw, Roll] | None:
        throws = ((contest, throw) for contest in self.contests for throw in contest.throws)
        return next(((c, t, t.roll) for c, t in throws if t.character == character and t.roll and not t.kept), None)

    def reroll_asked_of(self, character: int) -> StressContest | None:
        return next((each for each in self.contests if each.asking and each.asking.character == character), None)

    def guard_asked_of(self, character: int) -> StressContest | None:
        return next((contest for contest in self.contests if character in contest.undecided), None)

    def has_choice(self, character: int) -> bool:
        return any(character in contest.choosers for contest in self.contests)

    def is_rolling(self, character: int) -> bool:
        """Whether a roll that they began is unresolved. A hosted debate's rolls do not count."""
        return any(c.attack.character == character and not isinstance(c.purpose, ForDebate) for c in self.contests)


class LoneRoll(HoldsDice, kind="strife.aside"):
    """A roll outside any scene. It exists only while its dice wait for someone's choice."""

    version = 2

    title: Prose = ""

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.dice_from_version_1(data)

    @staticmethod
    def title_for(roller: str, contest: StressContest) -> str:
        return roller + "'s " + contest.attack.title

    def cast(self) -> list[int]:
        rollers = (id_ for each in self.contests for id_ in (each.attack.character, *each.choosers, *each.undecided))
        return list(dict.fromkeys(rollers))

    def topic(self) -> str:
        return self.title


class Gathering(Conflict, kind="strife.gathering"):
    """Tea or relaxation, while it waits for those `invited` to answer. The host is the first of the `company`."""

    title: Prose
    rest: Rest
    company: list[int]
    invited: list[int]
    # Characters whom the GM let come, although they were in a scene or a duel.
    excused: list[int] = Field(default_factory=list)

    @staticmethod
    def title_for(host: str, rest: Rest) -> str:
        return host + ("'s tea ceremony" if rest.practice is Practice.TEA else "'s hours of ease")

    def cast(self) -> list[int]:
        return [*self.company, *self.invited]

    def topic(self) -> str:
        return self.title


class PublicKnowledge(BaseModel):
    """What the whole table has seen of someone: the Strife announced, their latest stances, and a turn passed."""

    strife: float = 0
    # All that has been announced as inflicted on them, before anything softened it.
    provoked: int = 0
    stances: tuple[Stance, ...] = ()
    has_passed: bool = False


class Impression(BaseModel):
    """What one character has found out about another, by Gauging them and by the rolls that they made at them."""

    has_gauged: bool = False
    more_strife: float = 0
    least_composure: int = 0
    most_composure: int | None = None
    # Bounds on the TN of an Incite.
    least_tn: int = 0
    most_tn: int | None = None


class Prediction(BaseModel):
    by: int
    guess: Stance


class Outburst(BaseModel):
    """An Unmasking, and the points that it took. One that was forced may still be narrated and answered."""

    round: int
    serial: int
    honor: int
    glory: int
    is_forced: bool = False
    is_narrated: bool = True
    # It came at the start of their turn, so `has_opening` lasts through that turn.
    starts_turn: bool = False


class Participant(conflicts.Participant):
    """With no `side` they are a bystander. One who Unmasks and leaves stays listed, since a duel may need them."""

    side: int | None
    stance: Stance = Stance.WATER
    has_left: bool = False

    has_chosen: bool = False
    has_acted: bool = False
    # The stance that a Predict has ruled out for this turn.
    barred: Stance | None = None
    ignored_in_earth: int = 0
    has_used_severed_hand: bool = False
    has_used_cadence: bool = False

    has_void_bonus: bool = False
    helpers: list[int] = Field(default_factory=list)
    # Other characters' Predicts of this one's next stance.
    predictions: list[Prediction] = Field(default_factory=list)
    is_distracted: bool = False
    # The Honor points that their last turn in Fire cost, until it is smoothed over.
    fire_breach: int | None = None
    # Likewise for the last Minor Breach that the GM called.
    called_breach: int | None = None
    has_opening: bool = False
    outburst: Outburst | None = None
    # The speech of their request to escalate, while the GM has yet to rule on it.
    plea: Prose | None = None
    # The riders, flags and target to press that were sealed with their declaration in a hosted debate.
    riders: tuple[Rider, ...] = ()
    flags: tuple[Flag, ...] = ()
    presses: int = 0
    has_declared: bool = False
    # Their declaration was handed back, and the stance has already been paid for.
    is_retaking: bool = False
    last: Intent | None = None
    seen: PublicKnowledge = Field(default_factory=PublicKnowledge)
    # What each other character, by id, has found out about this one.
    readings: dict[int, Impression] = Field(default_factory=dict)

    @property
    def takes_turns(self) -> bool:
        return self.side is not None and not self.has_left

    def opposes(self, other: "Participant") -> bool:
        return None not in (self.side, other.side) and self.side != other.side


class TermsPhase(StrEnum):
    SEALING = "sealing"
    ROLLING = "rolling"
    NAMING = "naming"
    AGREED = "agreed"
    # The GM has recorded its result without the bot's fighting it.
    FOUGHT = "fought"


class Terms(BaseModel):
    model_config = ConfigDict(frozen=True)

    place: Prose = ""
    time: Prose = ""
    weeks: int = 0
    to_the_death: bool = False


class Negotiator(BaseModel):
    """The courtier who speaks for a side, with their sealed Raises."""

    character: int
    raises: int
    void: bool


class Challenge(BaseModel):
    """A duel that has been called, while its terms are settled. `winner` has the right to name them."""

    round: int
    stage: TermsPhase = TermsPhase.SEALING
    negotiators: dict[int, Negotiator] = Field(default_factory=dict)
    winner: int = 0
    raises: int = 0
    # The sides, best roll first. The first two fight.
    ranking: list[int] = Field(default_factory=list)
    terms: Terms = Terms()

    @property
    def speakers(self) -> list[int]:
        return [negotiator.character for negotiator in self.negotiators.values()]


class GaugeQuestion(BaseModel):
    """A Gauge that the GM has yet to answer."""

    number: int
    asker: int
    about: Prose
    text: Prose


class Scene(HoldsDice, conflicts.WithParticipants[Participant], kind="strife.scene"):
    """With no `host_status` the cast's highest Status rank counts. `offset` is the Heat that is nobody's Strife."""

    version = 2

    title: Prose = ""
    sides: list[Prose]
    host_status: int | None = None
    tracks_heat: bool = True
    is_combat: bool = False
    # 0 while people are still joining.
    round: int = 0
    last_to_act: int = 0
    offset: int = 0
    level: Level = Level.CALM
    noted_heat: int = 0
    has_shouted: bool = False
    # A withdrawn challenge keeps Heat from calling another until it has been below the threshold.
    is_held_below_duel: bool = False
    is_challenged: bool = False
    challenge: Challenge | None = None
    # The id of the debate that it hosts.
    debate: int = 0
    questions: list[GaugeQuestion] = Field(default_factory=list)

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.scene_from_version_1(data)

    @property
    def has_begun(self) -> bool:
        return self.round > 0

    def topic(self) -> str:
        return self.title or joined(" vs ", self.sides)

    @property
    def present(self) -> list[Participant]:
        return [participant for participant in self.participants if not participant.has_left]

    @property
    def contenders(self) -> list[Participant]:
        return [participant for participant in self.participants if participant.takes_turns]

    @property
    def has_opposition(self) -> bool:
        return len({participant.side for participant in self.contenders}) > 1

    @property
    def has_turns(self) -> bool:
        """Whether turns are being taken. With one side left they stop, unless a hosted debate is unfinished."""
        return self.has_begun and not self.challenge and (self.has_opposition or bool(self.debate))

    def people_of(self, side: int | None) -> list[int]:
        return [participant.character for participant in self.participants if participant.side == side]

    def open_outburst(self, participant: Participant) -> Outburst | None:
        """The Unmasking that was forced on them, if they may still answer it: until the end of the next round."""
        outburst = participant.outburst if participant.has_left or participant.has_opening else None
        return outburst if outburst and outburst.is_forced and self.round <= outburst.round + 1 else None

    def opponents(self, participant: Participant) -> list[Participant]:
        return [other for other in self.contenders if other.opposes(participant)]


class PrivateStrife(Record, kind="strife.unseen"):
    """For each of a character's scenes, the Strife gained in other, private rooms. Its id is the character's."""

    by_scene: dict[int, int] = Field(default_factory=dict)


def present_in(scene: Scene | None, character: int) -> Participant | None:
    participant = scene.find(character) if scene else None
    return participant if participant and not participant.has_left else None


def as_scene(holder: HoldsDice) -> Scene | None:
    return holder if isinstance(holder, Scene) else None


class StressDice(StrEnum):
    AUTO = "auto"
    ON = "on"
    OFF = "off"


class StrifeSettings(Settings, kind="strife.settings"):
    stress_dice: StressDice = Field(
        default=StressDice.AUTO,
        title="Stress Dice outside scenes",
        description="Auto: after the table's first Strife scene, and for anyone with Strife, a Passion or an Anxiety",
    )
    relaxations: int = Field(
        default=1, ge=1, le=100, title="Relaxations", description="Scenes of relaxation that a character has a game day"
    )
