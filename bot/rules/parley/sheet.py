"""The Mutants & Masterminds sheet, and what can be rolled from it."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from bot.engine import limits
from bot.engine.characters import Sheet, name_of, sheet_of
from bot.engine.names import fold, pick
from bot.engine.refusal import Refusal
from bot.engine.statline import Entry
from bot.engine.world import World
from bot.rules.parley.keywords import Name
from bot.rules.parley.profile import HEADS, Profile
from bot.rules.parley.traits import ABILITIES, SKILLS, SPELLINGS, WITH_SUBJECTS

LOWEST, HIGHEST = -5, 50
MOST_HERO_POINTS = 20
Ranks = Annotated[dict[Name, Annotated[int, Field(ge=LOWEST, le=HIGHEST)]], Field(max_length=limits.SHEET_ENTRIES)]
_HERO_POINTS = ("hero points", "hero point", "hero", "hp")


class MutantSheet(Sheet, game="mm"):
    """A skill's number is its whole bonus, with its ability already counted."""

    title = "Mutants & Masterminds"
    example = "presence 3, persuasion 8, expertise: law 6, claws 5, will 4"

    abilities: Ranks = Field(default_factory=dict)
    skills: Ranks = Field(default_factory=dict)
    powers: Ranks = Field(default_factory=dict)
    hero_points: int = Field(1, ge=0, le=MOST_HERO_POINTS)
    profile: Profile = Field(default_factory=Profile)

    def update(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.key in _HERO_POINTS:
                self.hero_points = 0 if entry.remove else entry.whole(0, MOST_HERO_POINTS)
            elif not self.profile.take(entry):
                self._take_trait(entry)

    def _take_trait(self, entry: Entry) -> None:
        ranks, name = self._place(entry)
        if len(name) > limits.NAME:
            raise entry.refuse(f"keep a trait's name to {limits.NAME} characters.")
        if entry.remove:
            del ranks[pick(name, {held: held for held in ranks}, "trait")]
        else:
            ranks[next((held for held in ranks if fold(held) == fold(name)), name)] = entry.whole(LOWEST, HIGHEST)

    def _place(self, entry: Entry) -> tuple[dict[str, int], str]:
        for skill in WITH_SUBJECTS:
            if subject := _subject(entry, skill):
                return self.skills, f"{skill}: {subject}"
        if entry.notes:
            raise entry.refuse("only Expertise and the combat skills take a subject. Take out the brackets.")
        name = entry.after("powers", "power")
        if known := SPELLINGS.get(fold(name or entry.name)):
            return self.abilities if known in ABILITIES else self.skills, known
        if not name and not entry.remove:
            entry.question_near_miss([*ABILITIES, *SKILLS, *self.powers, "hero points"])
            first, _, rest = entry.name.partition(" ")
            if rest and not entry.typed.startswith('"'):
                Entry(entry.typed, first.rstrip(":")).question_near_miss(["Expertise", *HEADS[:2]])
        return self.powers, _capital(name or entry.name)

    def describe(self) -> list[tuple[str, str]]:
        skills = {name: rank for name, rank in self.skills.items() if name != "Will"}
        groups = {"Abilities": self.abilities, "Skills": skills, "Powers": self.powers}
        listed = [(title, ", ".join(f"{n} {rank}" for n, rank in ranks.items())) for title, ranks in groups.items()]
        return [
            *((title, text) for title, text in listed if text),
            ("Will", str(self.rank("Will"))),
            ("Hero points", str(self.hero_points)),
        ]

    def secrets(self) -> list[tuple[str, str]]:
        return self.profile.describe()

    def without_secrets(self) -> Self:
        return self.model_copy(update={"profile": Profile()})

    def ratings(self) -> dict[str, int]:
        return self.abilities | self.skills | self.powers

    def defaults(self, entries: Sequence[Entry]) -> str:
        hero = "" if any(entry.key in _HERO_POINTS for entry in entries) else ", 1 hero point"
        return f"other abilities 0, other skills at their ability{hero}"

    def rank(self, trait: str) -> int:
        return self.ratings().get(trait, self.abilities.get(SKILLS.get(trait, ""), 0))

    def written(self) -> dict[str, int]:
        """The traits on the sheet, best first."""
        return dict(sorted(self.ratings().items(), key=lambda pair: -pair[1]))

    def traits(self) -> dict[str, int]:
        """All that can be rolled, with what is written first. "Expertise" then means a subject that is written."""
        written = self.written()
        covered = {name.partition(":")[0] for name in written}
        return written | {name: self.rank(name) for name in (*ABILITIES, *SKILLS) if name not in covered}

    def trait(self, typed: str, whose: str) -> tuple[str, int]:
        traits, entry = self.traits(), Entry(typed, " ".join(typed.replace("(", " ").replace(")", " ").split()))
        name = SPELLINGS.get(entry.key, typed)
        for skill in WITH_SUBJECTS:
            if subject := _subject(entry, skill):
                name = limits.line(f"{skill}: {subject}", "A trait's name", limits.NAME)
                if not any(fold(held).startswith(fold(name)) for held in traits):
                    return name, self.rank(skill)
        hint = "Roll an ability, a skill or a power on the sheet, or add it with /character set."
        name = pick(name, {held: held for held in traits}, f"trait of {whose}'s", hint)
        return name, traits[name]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _subject(entry: Entry, skill: str) -> str:
    subject = entry.after(f"{skill} in", skill)
    return "" if subject is None else _capital(subject or ", ".join(entry.notes))


def sheet(world: World, character: int) -> MutantSheet:
    return sheet_of(world, MutantSheet, character)


def check_hero_point(world: World, character: int) -> None:
    if not sheet(world, character).hero_points:
        name = name_of(world, character)
        raise Refusal(f"{name} has no hero point left. The GM awards them with /gm set or /character set.")
