"""What a sheet holds besides plain numbers: skills, advantages, features, feelings, orders and lasting effects."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.engine import limits
from bot.engine.names import fold
from bot.rules.l5r.traits import TRAIT_NAMES, Trait, is_one_of, skill_name

TOP_RANK = 10
MOST_NAMES = 25
MOST_COST = 30
MOST_POINTS = 100
MOST_STRIFE = 999
MOST_ARMOR_TN = 100
Name = Annotated[str, Field(min_length=1, max_length=limits.TOPIC)]
Standing = Literal["honor", "glory", "status", "infamy"]
STANDINGS: tuple[Standing, ...] = ("honor", "glory", "status", "infamy")


def same_person(written: str, name: str) -> bool:
    """Whether one name ends with the other, since a sheet may know Bayushi Shoju as Shoju, or the other way round."""
    one, other = f" {fold(written)}", f" {fold(name)}"
    return one.endswith(other) or other.endswith(one)


class Skill(BaseModel):
    rank: int = Field(default=0, ge=0, le=TOP_RANK)
    emphases: list[Name] = Field(default_factory=list, max_length=MOST_NAMES)
    trait: Trait | None = None


class Advantage(StrEnum):
    VOICE = "Voice"
    BALANCE = "Balance"
    ENLIGHTENED = "Enlightened"
    HEARTLESS = "Heartless"
    IRREPROACHABLE = "Irreproachable"
    BLACKMAIL = "Blackmail"
    ALLY = "Ally"


class Perk(BaseModel):
    points: int = Field(default=0, ge=0, le=MOST_COST)
    people: list[Name] = Field(default_factory=list, max_length=MOST_NAMES)


class Sphere(StrEnum):
    MENTAL = "mental"
    SOCIAL = "social"
    PHYSICAL = "physical"
    SPIRITUAL = "spiritual"
    MATERIAL = "material"


class Flaw(Perk):
    sphere: Sphere | None = None


_FLAWS_BY_SPHERE = {
    Sphere.MENTAL: "Ascetic, Brash, Can't Lie, Compulsion, Consumed, Contrary, Disbeliever, Driven, Fascination, "
    "Frail Mind, Greedy, Gullible, Idealistic, Insensitive, Jealousy, Lost Love, Obtuse, Overconfident, Phobia, "
    "Doubt, Soft-hearted, True Love",
    Sphere.SOCIAL: "Antisocial, Bitter Betrothal, Black Sheep, Blackmailed, Cast Out, Dark Secret, Dishonored, "
    "Gaijin Name, Hostage, Infamous, Lechery, Obligation, Rumormonger, Social Disadvantage, Sworn Enemy",
    Sphere.PHYSICAL: "Bad Eyesight, Bad Health, Blind, Disturbing Countenance, Epilepsy, Lame, Low Pain Threshold, "
    "Missing Limb, Permanent Wound, Small, Weakness",
    Sphere.SPIRITUAL: "Bad Fortune, Haunted, Momoku, Unlucky, Wrath of the Kami",
}
KNOWN_FLAWS = {name: sphere for sphere, names in _FLAWS_BY_SPHERE.items() for name in names.split(", ")}


class Feature(StrEnum):
    MATCHMAKING = "Matchmaking"
    BUREAUCRAT = "Bureaucrat"
    CLERGY = "Clergy"
    EXPLORER = "Explorer"
    COURIERS = "Couriers"
    INFORMANT = "Informant"
    FAVOURS = "Favours"
    THEATRICAL_CONNECTIONS = "Theatrical Connections"
    WRITS_OF_PASSAGE = "Writs of Passage"
    RUMOURMONGER = "Rumourmonger"
    SECRETS = "Secrets"
    OUT_OF_CLAN_OFFICIAL = "Out-of-Clan Official"
    SECRETARIES = "Secretaries"
    UNSEEN_ALLY = "Unseen Ally"
    IMPERIAL_CONNECTIONS = "Imperial Connections"
    YOJIMBO = "Yojimbo"


class Feeling(BaseModel):
    """A Passion or an Anxiety. `points` leaves out the 3 that the intense form adds."""

    name: Name
    intense: bool = False
    # The skill or Trait whose rolls set it off, where that is not its name.
    tie: str = Field(default="", max_length=limits.TOPIC)

    @property
    def per_scene(self) -> int:
        return 2 if self.intense else 1

    def fires_on(self, skill: str, trait: Trait) -> bool:
        tie = self.tie or self.name
        return TRAIT_NAMES.get(fold(tie)) is trait or is_one_of(skill, (skill_name(tie),))


class Passion(Feeling):
    points: Literal[2, 4, 6]

    @property
    def strife(self) -> int:
        return -self.points // 2


class Anxiety(Feeling):
    points: Literal[1, 2, 3]

    @property
    def strife(self) -> int:
        return self.points


class Policy(StrEnum):
    ALWAYS = "always"
    NEVER = "never"
    ASK = "ask"


class Keeping(StrEnum):
    ASK = "ask"
    HIGHEST = "highest"
    LEAST_STRIFE = "least strife"


class Per(StrEnum):
    ROUND = "round"
    SCENE = "scene"
    DAY = "day"
    NIGHT = "night"


class Mark(StrEnum):
    """What a technique leaves on a character. Its value is followed by a person's name."""

    SUPPLIED = "has supplied"
    INSPIRED = "inspired by"
    COWED = "cowed by"
    ADVISED = "advised by"
    DISTRACTED = "distracted by"


class Effect(BaseModel):
    mark: Mark
    person: Name
    lasts: Per
    amount: int = Field(default=0, ge=0, le=TOP_RANK)
    # The id of whoever left it, if the bearer's player may not know. `person` is then not their present name.
    unseen: int = 0

    def is_from(self, name: str, character: int) -> bool:
        return self.unseen == character if self.unseen else fold(self.person) == fold(name)
