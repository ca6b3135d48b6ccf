"""What a character sets out to do: `Intent` and its enums, and the purposes for which a contest is rolled."""

from enum import IntEnum, StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from bot.engine.prose import Prose
from bot.rules.l5r.modifiers import Switch
from bot.rules.l5r.state import Sight

ASSESSMENT = "assessment"


class Stance(StrEnum):
    AIR = "air"
    EARTH = "earth"
    FIRE = "fire"
    WATER = "water"
    VOID = "void"


class Level(IntEnum):
    CALM = 0
    INTENSE = 1
    SHOUTING_MATCH = 2
    DUEL = 3

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()


class Deed(StrEnum):
    """The eight maneuvers, and the other things that a turn can be spent on."""

    ASSIST = "assist"
    CALM = "calm"
    DEESCALATE = "deescalate"
    ESCALATE = "escalate"
    EXPOSE = "expose"
    GAUGE = "gauge"
    INCITE = "incite"
    PREDICT = "predict"
    ROLL = "roll"
    TECHNIQUE = "technique"
    PASS = "pass"

    @property
    def label(self) -> str:
        return "Calming Breath" if self is Deed.CALM else self.value.title()


class GaugeTopic(StrEnum):
    """What a Gauge finds out. The GM answers `OTHER`."""

    STRIFE = "strife"
    HONOR = "honor"
    HEAT = "heat"
    OTHER = "other"


class Flag(StrEnum):
    """A choice or a fact of the story that only Strife reads. `Switch` has those of the base game."""

    FREE = "free"
    EFFECT = "effect"
    FULL_ATTACK = "full attack"
    PRESS = "press"
    SOOTHE = "soothe"
    INTIMIDATED = "intimidated"
    MERCIFUL = "merciful"


class Rider(BaseModel):
    """A maneuver bought with Raises on another roll."""

    model_config = ConfigDict(frozen=True)

    deed: Deed
    target: int = 0
    raises: int = 1
    asks: GaugeTopic = GaugeTopic.STRIFE
    guess: Stance | None = None
    question: Prose = ""


class Intent(BaseModel):
    """A turn or a roll. With no `stance` the last is kept. `skill` is as typed to /roll, or blank for the best."""

    model_config = ConfigDict(frozen=True)

    deed: Deed = Deed.PASS
    target: int = 0
    stance: Stance | None = None
    skill: str = ""
    raises: int = 0
    void: bool = False
    guess: Stance | None = None
    asks: GaugeTopic = GaugeTopic.STRIFE
    technique: str = ""
    tn: int | None = None
    riders: tuple[Rider, ...] = ()
    flags: tuple[Flag, ...] = ()
    switches: tuple[Switch, ...] = ()
    question: Prose = ""
    speech: Prose = ""
    # The table is not told of the roll.
    is_private: bool = False
    # Set where it was typed as /roll or /technique.
    sight: Sight | None = None

    @property
    def is_assessment(self) -> bool:
        return self.deed is Deed.TECHNIQUE and self.technique == ASSESSMENT

    @property
    def takes_turn(self) -> bool:
        return Flag.FREE not in self.flags and not self.is_assessment

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def as_maneuver(self, amount: int = 0) -> Rider:
        """The intent's own maneuver as a `Rider` of that size, so that the same code applies both."""
        return Rider(
            deed=self.deed, target=self.target, raises=amount, asks=self.asks, guess=self.guess, question=self.question
        )

    def as_gauge(self) -> Rider:
        return Rider(deed=Deed.GAUGE, target=self.target, raises=0, asks=self.asks, question=self.question)


def intent_of(request: Intent) -> Intent:
    """A plain `Intent`, without the fields that a request adds."""
    return Intent(**{name: getattr(request, name) for name in Intent.model_fields})


class ForAction(BaseModel):
    """What a contest is rolled for: an intent. `heat` is the Heat before the roll."""

    kind: Literal["action"] = "action"
    intent: Intent
    heat: int = 0


class Practice(StrEnum):
    RELAXATION = "relaxation"
    MEDITATION = "meditation"
    TEA = "tea"
    FASTING = "fasting"


class RestAim(StrEnum):
    """What Meditation or Tea Ceremony restores. Where it is both, the first named takes the Raises."""

    STRIFE = "strife"
    VOID = "void"
    BOTH = "both"
    BOTH_VOID = "void first"


class Rest(BaseModel):
    """In fasting each Raise is one more day. `again` follows a failure, and `is_extra` is past the day's limit."""

    practice: Practice
    aim: RestAim = RestAim.STRIFE
    raises: int = 0
    void: bool = False
    again: bool = False
    is_extra: bool = False


class ForRest(BaseModel):
    kind: Literal["rest"] = "rest"
    practice: Practice
    aim: RestAim


class ForTerms(BaseModel):
    kind: Literal["terms"] = "terms"


class ForDuel(BaseModel):
    """Where `total_matters`, a higher total does more even when the roll already succeeds."""

    kind: Literal["duel"] = "duel"
    total_matters: bool


class ForDebate(BaseModel):
    """A roll in a hosted debate, under the debate's number for it."""

    kind: Literal["argument"] = "argument"
    debate: int
    number: int
