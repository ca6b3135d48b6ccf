"""What a roll is about, whose sheets it reads, and the modifiers that shape it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.engine.bonuses import Bonus
from bot.engine.characters import name_of, sheet_of
from bot.engine.moves import AsCharacter
from bot.engine.prose import Prose
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import CONTESTED, SOCIAL, SOCIAL_SKILLS, Trait, is_one_of


class Switch(StrEnum):
    """A fact of the story that a technique depends on, or the choice to use a technique.

    Controls hold these by position, so a new one goes last. Its value is the word typed after a roll.
    """

    SUPPLIED = "supplied"
    LIE = "lie"
    EXPOSING = "exposing"
    TALE = "tale"
    OUTLAW = "outlaw"
    STUDIED = "studied"
    DISTRACTED = "distracted"


SWITCH_LABELS = {
    Switch.SUPPLIED: "I supplied them today",
    Switch.LIE: "This is a lie",
    Switch.EXPOSING: "Exposing a known lie",
    Switch.TALE: "Drawing on a hero's tale",
    Switch.OUTLAW: "Against a ronin or outlaw",
    Switch.STUDIED: "I have studied this court",
    Switch.DISTRACTED: "On the distracting topic",
}


@dataclass(frozen=True, slots=True)
class Attempt:
    """What is being rolled. With no skill it is a Trait roll, and with no Trait the skill's usual one is used.

    `emphasis` is what the roll is about, whether or not the roller has it. `raises` are those called, and
    `free_for_effect` the Free Raises spent on an effect. `social` makes any skill count as social. `resisting` is the
    defender's side of a contest. Planning it fills `rewards` from the sheet, so that a reroll keeps the GM's bonuses
    that the first roll used up.
    """

    skill: str = ""
    trait: Trait | None = None
    emphasis: str = ""
    raises: int = 0
    void: bool = False
    contested: bool = False
    social: bool = False
    switches: tuple[Switch, ...] = ()
    technique: str = ""
    free_for_effect: int = 0
    resisting: bool = False
    rewards: tuple[Bonus, ...] | None = None

    @property
    def is_social(self) -> bool:
        return self.social or is_one_of(self.skill, SOCIAL_SKILLS)

    @property
    def is_lie(self) -> bool:
        return self.emphasis == "Deceit" or Switch.LIE in self.switches

    @property
    def subjects(self) -> list[str]:
        """Everything that a bonus for this roll could be on."""
        named = (self.skill, self.skill.partition(": ")[2], self.trait or "", self.emphasis)
        kinds = (SOCIAL if self.is_social else "", CONTESTED if self.contested else "")
        return [subject for subject in (*named, *kinds) if subject]


@dataclass(frozen=True, slots=True)
class Modifier:
    """One named change to a roll. `raises` are compulsory ones, and `stress` is how many more dice are Stress Dice.

    A `secret` one comes from someone else's sheet, so the roller is not shown it.
    """

    source: Prose
    rolled: int = 0
    kept: int = 0
    flat: int = 0
    free_raises: int = 0
    raises: int = 0
    tn: int = 0
    stress: int = 0
    no_explosions: bool = False
    no_void: bool = False
    secret: bool = False
    is_assist: bool = False


class AsSamurai(AsCharacter):
    """A request outside any conflict, for a character with an L5R sheet."""

    games = (L5RSheet.game,)


class NamedSheet(NamedTuple):
    name: str
    sheet: L5RSheet


def named_sheet(world: World, character: int) -> NamedSheet:
    return NamedSheet(name_of(world, character), sheet_of(world, L5RSheet, character))
