"""A duel, from its appointment to its last stroke."""

from enum import StrEnum

from pydantic import BaseModel, Field

from bot.engine.conflicts import Participant, WithParticipants
from bot.engine.prose import Prose, concatenated
from bot.engine.world import World
from bot.rules.strife.intents import Intent
from bot.rules.strife.state import HoldsDice, Terms


class Step(StrEnum):
    APPOINTED = "appointed"
    ASSESSMENT = "assessment"
    FOCUS = "focus"
    STRIKE = "strike"
    # The dice have not settled it, so the GM does.
    RULING = "ruling"


ROLLED_STEPS = (Step.ASSESSMENT, Step.FOCUS, Step.STRIKE)


class Fact(StrEnum):
    """What an Assessment can tell of the opponent."""

    VOID = "void"
    REFLEXES = "reflexes"
    RANK = "rank"
    EMPHASES = "emphases"
    VOID_POINTS = "void points"


class Side(BaseModel):
    """`principal` is whose quarrel it is, and may name a champion. The faction of `debater` has a debate at stake."""

    name: Prose
    principal: int = 0
    debater: int = 0


class Duellist(Participant):
    side: int
    # What they have sealed for this step.
    declared: Intent | None = None
    facts_due: int = 0
    learned: dict[Fact, str] = Field(default_factory=dict)
    # From the Assessment, for the Focus.
    has_edge: bool = False
    # From the Focus, for the Strike.
    strikes_first: bool = False
    free_raises: int = 0
    # They Unmasked during this step.
    has_opening: bool = False
    # None until they have struck.
    has_hit: bool | None = None


class Duel(HoldsDice, WithParticipants[Duellist], kind="strife.duel"):
    """It has two sides. One whose duellist has left has no participant, and the duel then waits for another."""

    title: Prose = ""
    sides: list[Side]
    terms: Terms = Terms()
    # The last game day that its terms allow.
    due_day: int = 0
    has_fallen_due: bool = False
    step: Step = Step.APPOINTED
    # The id of the suspended debate that it settles.
    debate: int = 0

    @property
    def has_begun(self) -> bool:
        return self.step is not Step.APPOINTED

    def cast(self) -> list[int]:
        ids = (*(each.character for each in self.participants), *(side.principal for side in self.sides))
        return [id_ for id_ in dict.fromkeys(ids) if id_]

    def topic(self) -> str:
        return self.title or concatenated([self.sides[0].name, " vs ", self.sides[1].name])

    def fighter_for(self, side: int) -> Duellist | None:
        return next((each for each in self.participants if each.side == side), None)

    def opponent(self, duellist: Duellist) -> Duellist:
        return next(each for each in self.participants if each.side != duellist.side)

    def side_of(self, character: int) -> int:
        duellist = self.find(character)
        return duellist.side if duellist else [side.principal for side in self.sides].index(character)

    def people_of(self, side: int) -> list[int]:
        return [id_ for id_ in self.cast() if self.side_of(id_) == side]

    @property
    def undeclared(self) -> list[Duellist]:
        return [each for each in self.participants if each.declared is None and self.step in ROLLED_STEPS]


def duel_being_fought(world: World, character: int) -> Duel | None:
    return next((duel for duel in world.all(Duel) if duel.has_begun and duel.find(character)), None)
