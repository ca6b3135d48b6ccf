"""The fields of a Versailles sheet, and looking up its stats, Beliefs and Reputations."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from bot.engine import limits
from bot.engine.characters import Sheet
from bot.engine.names import checksum, clipped, fold, pick
from bot.engine.refusal import Refusal
from bot.rules.repartee.cards import MINORS, STATS, SUITS, Suit
from bot.rules.repartee.society import LOWEST_RANK, TITLES, Class, Station, group_key

TOP_STAT = 10
USUAL_STAT = 5
TOP_REPUTATION = 20
TOP_BELIEF = 999
# The limit on each of a sheet's lists. One menu can offer no more.
MOST_ENTRIES = 25
# Stored Beliefs and sides are known as denials by this beginning, so it never changes.
_DENIAL = "Not so: "

Stat = Annotated[int, Field(ge=1, le=TOP_STAT)]
Words = Annotated[str, Field(min_length=1, max_length=limits.TOPIC)]


class Level(IntEnum):
    TRIVIAL = 1
    MINOR = 3
    SIGNIFICANT = 5
    MAJOR = 7
    OATH = 10

    @property
    def label(self) -> str:
        return self.name.title()


@lru_cache(maxsize=1024)
def _id_of(text: str) -> int:
    """A checksum of the text, which fits in a control and survives reordering. Never 0."""
    return checksum(fold(text))


def denied_by(text: str) -> str:
    """The text that this one is a `denial_of`, or an empty string."""
    return text.removeprefix(_DENIAL) if text.startswith(_DENIAL) else ""


def denial_of(text: str) -> str:
    """A stock wording for the opposite of a Belief or topic, used until someone rewords it."""
    return denied_by(text) or clipped(_DENIAL + text, limits.TOPIC)


class Belief(BaseModel):
    text: Words
    value: int = Field(ge=1, le=TOP_BELIEF)
    # The days on which it changed. The last alone is not enough, since the GM may settle repartees out of order.
    changed_on: list[int] = Field(default_factory=list, max_length=MOST_ENTRIES)
    # The words of the Belief that this one reversed, if it came about that way.
    opposite: str = Field("", max_length=limits.TOPIC)

    @property
    def id(self) -> int:
        return _id_of(self.text)


class Favour(BaseModel):
    person: Words
    level: Level

    @property
    def id(self) -> int:
        return _id_of(self.label)

    @property
    def label(self) -> str:
        return f"{self.person} ({self.level.label}, {self.level.value})"


class Courtier(Sheet):
    wit: Stat = USUAL_STAT
    flattery: Stat = USUAL_STAT
    conviction: Stat = USUAL_STAT
    spite: Stat = USUAL_STAT
    social_class: Class = Class.NOBLE
    rank: int = Field(len(TITLES[Class.NOBLE]), ge=1, le=LOWEST_RANK)
    guilds: list[Words] = Field(default_factory=list, max_length=MOST_ENTRIES)
    families: list[Words] = Field(default_factory=list, max_length=MOST_ENTRIES)
    reputations: dict[Words, Annotated[int, Field(ge=1, le=TOP_REPUTATION)]] = Field(
        default_factory=dict, max_length=MOST_ENTRIES
    )
    beliefs: list[Belief] = Field(default_factory=list, max_length=MOST_ENTRIES)
    favours_held: list[Favour] = Field(default_factory=list, max_length=MOST_ENTRIES)
    favours_owed: list[Favour] = Field(default_factory=list, max_length=MOST_ENTRIES)
    partial_victories: list[Annotated[int, Field(ge=0, lt=MINORS)]] = Field(
        default_factory=list, max_length=MOST_ENTRIES
    )

    @model_validator(mode="after")
    def _rank_is_of_the_class(self) -> Self:
        if self.social_class in TITLES and self.rank > len(TITLES[self.social_class]):
            raise ValueError(f"{self.social_class} has no rank {self.rank}")
        return self

    @model_validator(mode="after")
    def _beliefs_differ(self) -> Self:
        if len({belief.id for belief in self.beliefs}) < len(self.beliefs):
            raise ValueError("Two Beliefs have the same words")
        return self

    @property
    def station(self) -> Station:
        return Station(self.social_class, self.rank)

    def stat(self, suit: Suit) -> int:
        return (self.wit, self.flattery, self.conviction, self.spite)[SUITS.index(suit)]

    def ratings(self) -> dict[str, int]:
        return {name: self.stat(suit) for suit, name in STATS.items()}

    def favours(self, *, owed: bool) -> list[Favour]:
        return self.favours_owed if owed else self.favours_held

    def belief(self, id_: int | None = None, name: str = "") -> Belief:
        """Find a Belief by its id or else by typed text, and refuse if there is none."""
        hint = "/character show lists them, and /character set adds one."
        if not id_:
            return pick(name, {belief.text: belief for belief in self.beliefs}, "Belief", hint)
        if found := next((belief for belief in self.beliefs if belief.id == id_), None):
            return found
        raise Refusal(f"That Belief has since been reworded or removed. {hint}")

    def believes(self, text: str) -> Belief | None:
        return next((belief for belief in self.beliefs if fold(belief.text) == fold(text)), None)

    def denies(self, text: str) -> Belief | None:
        """The Belief that is known to be the opposite of these words."""
        return next((belief for belief in self.beliefs if fold(belief.opposite) == fold(text)), None)

    def best_reputation(self, company: Iterable["Courtier"]) -> int:
        """The highest Reputation held with the class, rank, guild or family of anyone in the company, or 0."""
        groups = {
            group_key(name) for s in company for name in (s.social_class, s.station.title, *s.guilds, *s.families)
        }
        return max((value for name, value in self.reputations.items() if group_key(name) in groups), default=0)
