"""The numbers on an L5R sheet, and what follows from them."""

from typing import Annotated

from pydantic import Field, field_validator

from bot.engine import limits
from bot.engine.characters import Sheet
from bot.engine.names import fold_name
from bot.rules.l5r.ambassador import FEATURES
from bot.rules.l5r.schools import Path, School, is_courtier_school
from bot.rules.l5r.sheet_parts import (
    MOST_ARMOR_TN,
    MOST_NAMES,
    MOST_POINTS,
    MOST_STRIFE,
    TOP_RANK,
    Advantage,
    Anxiety,
    Effect,
    Feature,
    Flaw,
    Keeping,
    Mark,
    Name,
    Passion,
    Per,
    Perk,
    Policy,
    Skill,
    Sphere,
    Standing,
    same_person,
)
from bot.rules.l5r.traits import DEFAULT_TRAITS, RINGS, Trait, skill_family

Rank = Annotated[int, Field(ge=1, le=TOP_RANK)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Count = Annotated[int, Field(ge=0, le=1000)]
DEFAULT_TRAIT = 2
# Honor points lost for a breach of etiquette, by Honor rank.
MINOR_BREACH = (0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2)
MAJOR_BREACH = (0, 2, 2, 2, 2, 2, 2, 6, 6, 6, 6)


class Stats(Sheet):
    """Honor, Glory, Status and Infamy are whole points, ten to a rank. Other characters are known by name."""

    traits: dict[Trait, Annotated[int, Field(ge=0, le=TOP_RANK)]] = Field(default_factory=dict)
    skills: dict[Name, Skill] = Field(default_factory=dict, max_length=limits.SHEET_ENTRIES)
    honor: Points = 50
    glory: Points = 10
    status: Points = 10
    infamy: Points = 0
    insight: Rank = 1
    # With armour. At 0 it is worked out from Reflexes.
    armor_tn: int = Field(default=0, ge=0, le=MOST_ARMOR_TN)
    clan: str = Field(default="", max_length=limits.NAME)
    family: str = Field(default="", max_length=limits.NAME)
    schools: dict[Name, Rank] = Field(default_factory=dict, max_length=MOST_NAMES)
    paths: list[Name] = Field(default_factory=list, max_length=MOST_NAMES)
    advantages: dict[Name, Perk] = Field(default_factory=dict, max_length=limits.SHEET_ENTRIES)
    disadvantages: dict[Name, Flaw] = Field(default_factory=dict, max_length=limits.SHEET_ENTRIES)
    features: dict[Feature, Rank] = Field(default_factory=dict)
    informants: list[Name] = Field(default_factory=list, max_length=5)
    # The features that have already changed Glory or Status.
    granted: list[Feature] = Field(default_factory=list, max_length=len(Feature))
    unseen_ally_spent: bool = False
    passions: list[Passion] = Field(default_factory=list, max_length=MOST_NAMES)
    anxieties: list[Anxiety] = Field(default_factory=list, max_length=MOST_NAMES)
    strife: int = Field(default=0, ge=0, le=MOST_STRIFE)
    void_spent: int = Field(default=0, ge=0, le=TOP_RANK)
    rerolls: Policy = Policy.ALWAYS
    reactions: Policy = Policy.ALWAYS
    void_reactions: Policy = Policy.NEVER
    void_defence: Policy = Policy.NEVER
    keeping: Keeping | None = None
    uses: dict[Per, dict[str, Count]] = Field(default_factory=dict)
    effects: list[Effect] = Field(default_factory=list, max_length=limits.SHEET_ENTRIES)

    @field_validator("features")
    @classmethod
    def _check_prices(cls, features: dict[Feature, int]) -> dict[Feature, int]:
        for feature, points in features.items():
            if points not in FEATURES[feature].points:
                raise ValueError(f"{feature} cannot cost {points}")
        return features

    def ratings(self) -> dict[str, int]:
        return {name: skill.rank for name, skill in self.skills.items()} | {t.value: self.trait(t) for t in Trait}

    def trait(self, trait: Trait) -> int:
        return self.traits.get(trait, DEFAULT_TRAIT)

    def ring(self, ring: str) -> int:
        return min(map(self.trait, RINGS[ring]))

    def skill(self, name: str) -> int:
        """The rank in a skill, spelled as `skill_name` spells it."""
        return self.skills[name].rank if name in self.skills else 0

    def emphases(self, skill: str) -> list[str]:
        return self.skills[skill].emphases if skill in self.skills else []

    def has_emphasis(self, skill: str, emphasis: str) -> bool:
        return fold_name(emphasis) in map(fold_name, self.emphases(skill))

    def usual_trait(self, skill: str) -> Trait | None:
        own = self.skills[skill].trait if skill in self.skills else None
        return own or DEFAULT_TRAITS.get(skill_family(skill))

    def rank(self, standing: Standing) -> int:
        points: int = getattr(self, standing)
        return points // 10

    def gain(self, standing: Standing, points: int) -> int:
        """Add points, or take them with a negative number, within 0.0 to 10.0. Returns the change made."""
        before: int = getattr(self, standing)
        after = max(0, min(MOST_POINTS, before + points))
        setattr(self, standing, after)
        return after - before

    def breach_cost(self, *, major: bool) -> int:
        return (MAJOR_BREACH if major else MINOR_BREACH)[self.rank("honor")]

    def rank_in(self, school: School) -> int:
        return self.schools.get(school, 0)

    def follows(self, path: Path) -> bool:
        return path in self.paths

    def has(self, advantage: Advantage) -> bool:
        return advantage in self.advantages

    def holds(self, advantage: Advantage, person: str) -> bool:
        """Whether their Blackmail or Ally names this person."""
        return self.has(advantage) and any(same_person(p, person) for p in self.advantages[advantage].people)

    @property
    def weakness(self) -> int:
        """The points of their mental and social disadvantages. An Anxiety is a mental one."""
        flaws = sum(f.points for f in self.disadvantages.values() if f.sphere in (Sphere.MENTAL, Sphere.SOCIAL))
        return flaws + sum(anxiety.points + (3 if anxiety.intense else 0) for anxiety in self.anxieties)

    def feature(self, feature: Feature) -> int:
        """The points in a feature, or 0 if they lack it or have lost it."""
        lost = (feature is Feature.OUT_OF_CLAN_OFFICIAL and self.rank("infamy")) or (
            feature is Feature.UNSEEN_ALLY and self.unseen_ally_spent
        )
        return 0 if lost else self.features.get(feature, 0)

    def informs_on(self, person: str) -> bool:
        return any(same_person(informant, person) for informant in self.informants)

    @property
    def void(self) -> int:
        return self.trait(Trait.VOID)

    @property
    def void_points(self) -> int:
        return max(0, self.void - self.void_spent)

    def set_void_points(self, points: int) -> None:
        self.void_spent = self.void - max(0, min(self.void, points))

    @property
    def composure(self) -> int:
        schooling = sum(rank for school, rank in self.schools.items() if is_courtier_school(school))
        balance = 2 if self.has(Advantage.BALANCE) else 0
        return self.trait(Trait.WILLPOWER) + self.trait(Trait.AWARENESS) + self.insight + schooling + balance

    @property
    def compromised(self) -> bool:
        return self.strife > self.composure

    def add_strife(self, amount: int) -> None:
        self.strife = max(0, min(MOST_STRIFE, self.strife + amount))

    def used(self, key: str, per: Per) -> int:
        """`key` is a technique's key, or the name of a Passion or an Anxiety."""
        return self.uses.get(per, {}).get(key, 0)

    def use(self, key: str, per: Per, times: int = 1) -> None:
        self.uses.setdefault(per, {})[key] = max(0, min(1000, self.used(key, per) + times))

    def refresh(self, per: Per) -> None:
        """A new round, scene, day or night: its uses come back and its effects end."""
        self.uses.pop(per, None)
        self.effects = [effect for effect in self.effects if effect.lasts is not per]

    def marked(self, mark: Mark, person: str | None = None, character: int = 0) -> Effect | None:
        """The strongest effect of that kind, from anyone or from that person."""
        found = [e for e in self.effects if e.mark is mark and (person is None or e.is_from(person, character))]
        return max(found, key=lambda effect: effect.amount, default=None)

    def take(self, effect: Effect) -> None:
        """Add an effect, in place of any of the same kind from the same person."""
        others = [
            e for e in self.effects if (e.mark, e.person, e.unseen) != (effect.mark, effect.person, effect.unseen)
        ]
        self.effects = [*others, effect][-limits.SHEET_ENTRIES :]
