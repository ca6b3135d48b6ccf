"""The Mutants & Masterminds sheet, and what can be rolled from it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from bot.engine import limits
from bot.engine.absence.away import is_away
from bot.engine.characters import Item, Section, name_of, rated_items, sheet_of
from bot.engine.d20 import D20_GAME, D20Sheet
from bot.engine.names import capitalised, fold, pick
from bot.engine.refusal import Refusal
from bot.engine.statline import NO_LAYOUT, TypedStat, confusable_names, find_stored
from bot.engine.world import World
from bot.rules.parley.checks import Action
from bot.rules.parley.keywords import Name
from bot.rules.parley.power_names import is_a_power
from bot.rules.parley.profile import HEADS, Profile
from bot.rules.parley.stat_blocks import (
    EVERYDAY_HEADS,
    HERO_POINTS,
    LAYOUT,
    may_be_only_ranks,
    only_begins_like_a_profile,
    question_lost_totals,
    with_total,
)
from bot.rules.parley.traits import ABILITIES, OLDER_NAMES, SKILLS, SPELLINGS, WITH_SUBJECTS

LOWEST, HIGHEST = -5, 50
MOST_HERO_POINTS = 20
Ranks = Annotated[dict[Name, Annotated[int, Field(ge=LOWEST, le=HIGHEST)]], Field(max_length=limits.SHEET_ENTRIES)]


class MutantSheet(D20Sheet, game=D20_GAME):
    """A skill's number is its whole bonus, with its ability already counted."""

    title = "Mutants & Masterminds"
    example = "presence 3, persuasion 8, expertise: law 6, claws 5, will 4"
    layout = LAYOUT
    passing_line = "presence {0}, awareness {0}, intellect {0}, will {0}"

    abilities: Ranks = Field(default_factory=dict)
    skills: Ranks = Field(default_factory=dict)
    powers: Ranks = Field(default_factory=dict)
    hero_points: int = Field(1, ge=0, le=MOST_HERO_POINTS)
    profile: Profile = Field(default_factory=Profile)

    def update(self, entries: Sequence[TypedStat]) -> None:
        # An unwritten skill changes from its ability as that was before the line. So on a new sheet,
        # `presence 3, persuasion +8` is 8, as a stat block means it.
        abilities = dict(self.abilities)
        question_lost_totals(entries)
        for before, entry in zip([None, *entries], entries, strict=False):
            if entry.key in HERO_POINTS:
                self.hero_points = 0 if entry.remove else entry.changed(self.hero_points, 0, MOST_HERO_POINTS)
            elif entry.is_pasted and LAYOUT.head(entry.name) in EVERYDAY_HEADS and '"' not in entry.typed:
                raise entry.refuse("that may be a Complication or a description.")
            elif only_begins_like_a_profile(entry) or not self.profile.read_entry(entry):
                if before and before.after("keywords") is not None and not (entry.label or LAYOUT.head(entry.name)):
                    raise entry.refuse("put keyword before each keyword, or power before a power.")
                self._read_trait(entry, abilities)

    def _read_trait(self, entry: TypedStat, abilities: dict[str, int]) -> None:
        ranks, name = self._ranks_and_name(entry)
        if len(name) > limits.NAME:
            raise entry.refuse(f"keep a trait's name to {limits.NAME} characters.")
        if entry.remove:
            del ranks[pick(name, {held: held for held in ranks}, "trait")]
            return
        is_stated = entry.number is not None or entry.is_pasted or entry.column
        if not is_stated and name in ranks and any(note[0] in "+-" for note in entry.notes):
            raise entry.refuse("is that a change or the whole bonus? Take off the brackets, and for a bonus the sign.")
        entry = with_total(entry, name)
        for note in entry.notes:
            if fold(note) not in fold(name.partition(":")[2]):
                entry.leave_out(note)
        name = find_stored(name, ranks) or name
        unwritten = abilities.get(SKILLS.get(name.partition(":")[0], ""), 0)
        ranks[name] = entry.changed(ranks.get(name, unwritten), LOWEST, HIGHEST)

    def _ranks_and_name(self, entry: TypedStat) -> tuple[dict[str, int], str]:
        """The dictionary that the entry's trait belongs in, and the trait's name there."""
        if skill := entry.after("skill"):
            entry = entry.but(name=skill, label="skill", may_be_new=True)
        for skill in WITH_SUBJECTS:
            if subject := _subject(entry, skill):
                entry.check_own_words(subject, LAYOUT)
                return self.skills, f"{skill}: {subject}"
        power = entry.after("powers", "power")
        name = power or entry.name
        if known := SPELLINGS.get(fold(name)):
            if entry.is_pasted and entry.label == "power":
                raise entry.refuse("among powers, that may be only what one of them adds.")
            return self.abilities if known in ABILITIES else self.skills, known
        for ranks in (self.skills, self.powers):
            if find_stored(name, ranks):
                return ranks, name
        if not entry.remove:
            self._question_new_trait(entry.but(name=name, label="power", may_be_new=True) if power else entry)
        return self.skills if entry.label == "skill" and not power else self.powers, capitalised(name)

    def _question_new_trait(self, entry: TypedStat) -> None:
        """Refuse a new trait's name if it looks like a mistake."""
        if entry.is_quoted:
            return
        is_named = ":" in entry.name and not entry.is_pasted
        if (entry.label == "power" or is_named) and is_a_power(entry.name):
            entry.check_own_words(entry.name.rpartition(":")[0].title(), NO_LAYOUT)
            return
        first, *rest = entry.name.replace("/", " / ").replace(":", " : ").split() or [entry.name]
        if entry.label != "power":
            if entry.label != "skill" and (newer := OLDER_NAMES.get(entry.key)):
                raise entry.refuse(f'the third edition has {newer} for that. To keep it, put "{entry.name}" in quotes.')
            own = confusable_names(entry.name, entry.rivals(self.powers))
            entry.check_near_miss([*ABILITIES, *SKILLS, *own, "hero points"])
            if rest:
                entry.but(name=first).check_near_miss(["Expertise", *HEADS[:2]])
            if rest and (rest[0] in ":/" or fold(first) in SPELLINGS or "hero point" in entry.key):
                raise entry.refuse(f'that is no stat that I know. If it is a power, write power "{entry.name}".')
        entry.check_new_name()

    def describe(self) -> list[Section]:
        skills = {name: rank for name, rank in self.skills.items() if name != "Will"}
        groups = {"Abilities": self.abilities, "Skills": skills, "Powers": self.powers}
        return [
            *(Section(title, rated_items(ranks)) for title, ranks in groups.items()),
            Section("Will", [Item("", str(self.rank("Will")))]),
            Section("Hero points", [Item("", str(self.hero_points))]),
        ]

    def secrets(self) -> list[tuple[str, str]]:
        return self.profile.describe()

    def without_secrets(self) -> Self:
        return self.model_copy(update={"profile": Profile()})

    def standing(self) -> dict[str, str]:
        return {"Hero points": str(self.hero_points)}

    def bonus_subjects(self) -> list[str]:
        return [*self.traits(), *(action.value for action in Action if action is not Action.PASS)]

    def ratings(self) -> dict[str, int]:
        return self.abilities | self.skills | self.powers

    def fill_implied_stats(self, entries: Sequence[TypedStat]) -> str:
        if not may_be_only_ranks(entries, self.abilities):
            return ""
        return "Each skill's number is taken as its whole bonus. If it is only ranks, add the ability with Correct."

    def defaults(self, entries: Sequence[TypedStat]) -> str:
        hero = "" if any(entry.key in HERO_POINTS for entry in entries) else ", 1 hero point"
        return f"other abilities 0, other skills at their ability{hero}"

    def rank(self, trait: str) -> int:
        for ratings in (self.powers, self.skills, self.abilities):
            if trait in ratings:
                return ratings[trait]
        return self.abilities.get(SKILLS.get(trait, ""), 0)

    def written_traits(self) -> dict[str, int]:
        """The traits on the sheet, best first."""
        return dict(sorted(self.ratings().items(), key=lambda pair: -pair[1]))

    def traits(self) -> dict[str, int]:
        """Every trait that can be rolled, the sheet's own first. "Expertise: Law" hides plain "Expertise"."""
        written = self.written_traits()
        covered = {name.partition(":")[0] for name in written}
        return written | {name: self.rank(name) for name in (*ABILITIES, *SKILLS) if name not in covered}

    def trait(self, typed: str, whose: str) -> tuple[str, int]:
        if typed in self.skills:
            return typed, self.rank(typed)
        traits, entry = self.traits(), TypedStat(typed, " ".join(typed.replace("(", " ").replace(")", " ").split()))
        name = SPELLINGS.get(entry.key, typed)
        for skill in WITH_SUBJECTS:
            if subject := _subject(entry, skill):
                name = limits.line(f"{skill}: {subject}", "A trait's name", limits.NAME)
                if not any(fold(held).startswith(fold(name)) for held in traits):
                    return name, self.rank(skill)
        hint = "Roll an ability, a skill or a power on the sheet, or add it with /character set."
        name = pick(name, {held: held for held in traits}, f"trait of {whose}'s", hint)
        return name, traits[name]


def _subject(entry: TypedStat, skill: str) -> str:
    """The subject that the entry gives for this skill, as the Law of `Expertise: Law`, or else nothing."""
    subject = entry.after(f"{skill} in", skill)
    words = [note for note in entry.notes if not any(map(str.isdecimal, note))]
    return "" if subject is None else capitalised(subject.lstrip("-–— ") or ", ".join(words))


def sheet(world: World, character: int) -> MutantSheet:
    return sheet_of(world, MutantSheet, character)


def has_hero_point_to_spend(world: World, character: int) -> bool:
    """Whether the bot may spend a hero point for them. It never spends those of a player who is away."""
    return sheet(world, character).hero_points > 0 and not is_away(world, character)


def check_hero_point(world: World, character: int) -> None:
    if not sheet(world, character).hero_points:
        name = name_of(world, character)
        raise Refusal(f"{name} has no hero point left. The GM awards them with /gm set or /character set.")
