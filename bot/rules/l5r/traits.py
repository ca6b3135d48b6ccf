"""Traits, Rings and skills, and the names that people type for them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from bot.engine.names import capitalised, fold, nearest, pick


class Trait(StrEnum):
    STAMINA = "Stamina"
    WILLPOWER = "Willpower"
    REFLEXES = "Reflexes"
    AWARENESS = "Awareness"
    STRENGTH = "Strength"
    PERCEPTION = "Perception"
    AGILITY = "Agility"
    INTELLIGENCE = "Intelligence"
    VOID = "Void"


RINGS = {
    "Air": (Trait.REFLEXES, Trait.AWARENESS),
    "Earth": (Trait.STAMINA, Trait.WILLPOWER),
    "Fire": (Trait.AGILITY, Trait.INTELLIGENCE),
    "Water": (Trait.STRENGTH, Trait.PERCEPTION),
}
MENTAL_TRAITS = tuple(mental for _, mental in RINGS.values())
TRAIT_NAMES = (
    {trait.lower(): trait for trait in Trait}
    | {trait.lower()[:3]: trait for trait in Trait}
    | {"will": Trait.WILLPOWER, "stam": Trait.STAMINA, "reflex": Trait.REFLEXES, "void ring": Trait.VOID}
    | {"agl": Trait.AGILITY, "awr": Trait.AWARENESS, "prc": Trait.PERCEPTION, "vod": Trait.VOID}
    | {"ag": Trait.AGILITY, "aw": Trait.AWARENESS, "perc": Trait.PERCEPTION}
)

_SKILLS_BY_TRAIT = {
    Trait.AWARENESS: "Acting, Animal Handling, Artisan, Courtier, Etiquette, Games, Intimidation, Perform, Sincerity, "
    "Temptation",
    Trait.INTELLIGENCE: "Calligraphy, Commerce, Craft, Divination, Engineering, Lore, Medicine, Spellcraft",
    Trait.PERCEPTION: "Battle, Hunting, Investigation",
    Trait.REFLEXES: "Defense, Iaijutsu, Kyujutsu",
    Trait.AGILITY: "Chain Weapons, Forgery, Heavy Weapons, Horsemanship, Jiujutsu, Kenjutsu, Knives, Ninjutsu, "
    "Polearms, Sailing, Sleight of Hand, Spears, Staves, Stealth, War Fan",
    Trait.STRENGTH: "Athletics",
    Trait.VOID: "Meditation, Tea Ceremony",
}
DEFAULT_TRAITS = {skill: trait for trait, skills in _SKILLS_BY_TRAIT.items() for skill in skills.split(", ")}
# Each of these is really many skills, such as Lore: Law and Lore: History.
SKILL_FAMILIES = ("Artisan", "Craft", "Games", "Lore", "Perform")
SPOKEN = ("Perform: Oratory", "Perform: Song", "Perform: Storytelling", "Perform: Poetry")
# Kinds of roll that a named bonus can be on.
SOCIAL, CONTESTED = "social", "contested"
SOCIAL_SKILLS = ("Acting", "Courtier", "Etiquette", "Intimidation", "Perform", "Sincerity", "Temptation")
KNOWN_SKILLS = (*DEFAULT_TRAITS, *SPOKEN, "Lore: Law", "Lore: History", "Lore: Bushido")
EMPHASES = {
    "Courtier": ("Gossip", "Manipulation", "Rhetoric"),
    "Etiquette": ("Bureaucracy", "Conversation", "Courtesy"),
    "Intimidation": ("Bullying", "Control", "Torture"),
    "Investigation": ("Interrogation", "Notice", "Search"),
    "Sincerity": ("Honesty", "Deceit"),
    "Temptation": ("Bribery", "Seduction"),
    "Meditation": ("Fasting", "Still Mind", "Void Recovery"),
    "Tea Ceremony": ("Relaxing", "Void Recovery"),
    "Iaijutsu": ("Assessment", "Focus"),
}
_SKILL_NAMES = (
    {fold(skill): skill for skill in KNOWN_SKILLS}
    | {fold(skill.partition(": ")[2]): skill for skill in SPOKEN[:3]}
    | {"defence": "Defense", "tea": "Tea Ceremony", "jiujitsu": "Jiujutsu", "jujutsu": "Jiujutsu"}
)


def trait_named(typed: str) -> Trait:
    return TRAIT_NAMES.get(fold(typed)) or pick(typed, {trait.value: trait for trait in Trait}, "Trait")


@lru_cache(maxsize=1024)
def titled(words: str) -> str:
    """A typed name as a sheet writes it, so that two spellings that differ only in case are one name."""
    small = ("of", "the", "and")
    return " ".join(w if i and w in small else capitalised(w) for i, w in enumerate(words.lower().split()))


@lru_cache(maxsize=1024)
def skill_name(typed: str) -> str:
    """`oratory`, `perform oratory` and `Perform:Oratory` are all `Perform: Oratory`."""
    if known := _SKILL_NAMES.get(fold(typed)):
        return known
    head, _, rest = " ".join(re.sub(r":| [-–—] ", " ", typed).split()).partition(" ")
    if titled(head) in SKILL_FAMILIES:
        return f"{titled(head)}: {titled(rest)}" if rest else titled(head)
    return titled(typed)


def skill_family(skill: str) -> str:
    return skill.partition(":")[0]


def nearest_sibling(skill: str, own: Iterable[str]) -> str | None:
    """The skill of the same family that this is probably a slip for. Only the words after the colon are compared."""
    family = skill_family(skill)
    siblings = {other.partition(": ")[2]: other for other in (*KNOWN_SKILLS, *own) if skill_family(other) == family}
    return siblings.get(nearest(skill.partition(": ")[2], filter(None, siblings), cutoff=0.8) or skill)


def is_one_of(skill: str, skills: tuple[str, ...]) -> bool:
    return skill in skills or skill_family(skill) in skills
