"""Saves from OpenNingia's L5R Character Manager, which are a history of purchases and not a finished sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from bot.engine import limits
from bot.engine.names import clipped
from bot.engine.readers import Document, Question, Reader, Reading
from bot.engine.refusal import Refusal
from bot.rules.l5r.imported_sheet import ImportedSheet, add_bonuses, bonus_questions
from bot.rules.l5r.line import reading
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import MOST_COST, MOST_POINTS, TOP_RANK
from bot.rules.l5r.traits import Trait, titled

TRAIT_ORDER = (
    Trait.STAMINA,
    Trait.WILLPOWER,
    Trait.REFLEXES,
    Trait.AWARENESS,
    Trait.STRENGTH,
    Trait.PERCEPTION,
    Trait.AGILITY,
    Trait.INTELLIGENCE,
)
CLANS = ("crab", "crane", "dragon", "lion", "mantis", "phoenix", "scorpion", "spider", "unicorn", "imperial", "ronin")
# A save does not say what kind a school is, but a monk's school has one of these in its id.
MONKS = ("monk", "monks", "brotherhood", "tattooed", "henshin")
# The file's Honor is an offset from the school's, which the user is asked for. The offset may be negative, so it
# waits in that question's key and not on the sheet.
HONOR = "honor"
Rank = Annotated[int, Field(ge=0, le=TOP_RANK)]
Offset = Annotated[float, Field(ge=-TOP_RANK, le=TOP_RANK)]
_REQUIRED_FIELD = {"attrib": "attrib", "skill": "skill", "emph": "skill", "perk": "perk"}


class Perk(BaseModel):
    perk: str | None = None
    cost: int = 0
    tag: str | None = None
    extra: str | None = None


class Purchase(Perk):
    type: str
    desc: str | None = None
    attrib: int | None = Field(default=None, ge=0, lt=len(TRAIT_ORDER))
    skill: str | None = None
    text: str | None = None
    rank: Rank | None = None
    school: str | None = None
    school_rank: Rank | None = None
    skills: list[str] = Field(default_factory=list)
    emphases: dict[str, list[str]] = Field(default_factory=dict)
    merits: list[Perk] = Field(default_factory=list)
    flaws: list[Perk] = Field(default_factory=list)

    @model_validator(mode="after")
    def _says_what_was_bought(self) -> Self:
        if self.type in _REQUIRED_FIELD and getattr(self, _REQUIRED_FIELD[self.type]) is None:
            raise ValueError(f"it has no {_REQUIRED_FIELD[self.type]}")
        return self


class SaveFile(BaseModel):
    name: str = ""
    clan: str | None = None
    family: str | None = None
    starting_traits: Annotated[list[Rank], Field(min_length=len(TRAIT_ORDER), max_length=len(TRAIT_ORDER))]
    starting_void: Rank
    honor: Offset = 0
    glory: Offset = 0
    status: Offset = 0
    infamy: Offset = 0
    advans: list[Purchase]

    def bought(self, kind: str) -> list[Purchase]:
        return [purchase for purchase in self.advans if purchase.type == kind]


def _words(id_: str) -> str:
    return id_.replace("_", " ")


def _without_clan(id_: str, save: SaveFile) -> str:
    """`crane_doji_courtier_school` is the Doji Courtier School."""
    clan, _, rest = id_.partition("_")
    return titled(_words(rest if rest and clan in (*CLANS, save.clan) else id_))


def _add_traits(imported: ImportedSheet, save: SaveFile) -> None:
    raised = Counter(purchase.attrib for purchase in save.bought("attrib"))
    ranks = {trait: save.starting_traits[place] + raised[place] for place, trait in enumerate(TRAIT_ORDER)}
    ranks[Trait.VOID] = save.starting_void + len(save.bought("void"))
    for trait, rank in ranks.items():
        if rank > TOP_RANK:
            raise Refusal(f"The purchases in that save take {trait} to {rank}, and a Trait stops at {TOP_RANK}.")
    imported.sheet.traits = ranks


def _add_skills(imported: ImportedSheet, save: SaveFile) -> None:
    ranks = Counter(skill for purchase in save.bought("rank") for skill in purchase.skills)
    ranks.update(purchase.skill or "" for purchase in save.bought("skill"))
    emphases = defaultdict[str, list[str]](list)
    for purchase in save.bought("rank"):
        for skill, names in purchase.emphases.items():
            emphases[skill] += names
    for purchase in save.bought("emph"):
        emphases[purchase.skill or ""].append(purchase.text or "")
    for skill in dict.fromkeys([*ranks, *emphases]):
        imported.add("skill", _words(skill), ranks[skill], emphases[skill])


def _add_schools(imported: ImportedSheet, save: SaveFile) -> list[str]:
    """Add the schools, and return their names. Where an old save has no School Rank, count the ranks taken there."""
    ranks: dict[str, int] = {}
    for purchase in save.bought("rank"):
        imported.sheet.insight = max(imported.sheet.insight, purchase.rank or 0)
        if purchase.school:
            school = _without_clan(purchase.school, save)
            ranks[school] = purchase.school_rank or ranks.get(school, 0) + 1
    for school, rank in ranks.items():
        imported.add("school", school, rank)
    return list(ranks)


def _add_perks(imported: ImportedSheet, save: SaveFile) -> set[str]:
    """Add the advantages and disadvantages, and return their ids."""
    perks: list[tuple[Perk, bool]] = [(perk, perk.tag == "flaw" or perk.cost < 0) for perk in save.bought("perk")]
    for rank in save.bought("rank"):
        perks += [(merit, False) for merit in rank.merits] + [(flaw, True) for flaw in rank.flaws]
    for perk, is_flaw in perks:
        # The note is free text of any length. Cut it short, so that the advantage itself is not refused.
        note = " ".join((perk.extra or "").split())
        kind: reading.Kind = "disadvantage" if is_flaw else "advantage"
        if len(note) > limits.NAME:
            imported.skip("The end of a note", f"…{note[limits.NAME - 1 :]}")
        if not note and perk.perk in ("ally", "allies", "blackmail"):
            note = "someone unnamed"
        imported.add(kind, _words(perk.perk or ""), min(abs(perk.cost), MOST_COST), [clipped(note, limits.NAME)])
    return {perk.perk or "" for perk, _ in perks}


def _starting_glory(save: SaveFile, perks: set[str]) -> int:
    first_school = next((purchase.school for purchase in save.bought("rank") if purchase.school), "")
    is_monk = any(word in MONKS for word in first_school.split("_"))
    return (0 if is_monk else 1) + (1 if "fame" in perks else 0)


def _points(rank: float) -> int:
    return max(0, min(MOST_POINTS, round(10 * rank)))


def _honor_key(offset: int) -> str:
    return f"{HONOR}_{'up' if offset > 0 else 'down'}_{abs(offset)}" if offset else HONOR


class OpenNingia(Reader[L5RSheet]):
    name = "openningia"
    title = "OpenNingia's L5R Character Manager"

    def recognises(self, document: Document) -> bool:
        return "advans" in document or "starting_traits" in document

    def read(self, document: Document) -> Reading[L5RSheet]:
        save, imported = SaveFile.model_validate(document), ImportedSheet()
        _add_traits(imported, save)
        _add_skills(imported, save)
        schools = _add_schools(imported, save)
        perks = _add_perks(imported, save)
        for purchase in save.advans:
            if purchase.type not in ("rank", "void", *_REQUIRED_FIELD):
                imported.skip(_words(purchase.type), purchase.desc or "no description")
        sheet, family = imported.sheet, _without_clan(save.family or "", save)
        sheet.honor, sheet.infamy = _points(save.honor), _points(save.infamy)
        sheet.glory = _points(_starting_glory(save, perks) + save.glory)
        sheet.status = _points((0 if "social_disadvantage" in perks else 1) + save.status)
        sheet.clan, sheet.family = clipped(titled(_words(save.clan or "")), limits.NAME), clipped(family, limits.NAME)
        questions = [
            *bonus_questions(required=True, family=family, school=schools[0] if schools else ""),
            Question(_honor_key(round(10 * save.honor)), "The school's starting Honor", hint="Such as 6.5"),
        ]
        name = save.name.strip()
        name = f"{family} {name}".strip() if name and family.lower() not in name.lower().split() else name
        return Reading(name, sheet, imported.skipped, questions)

    def complete(self, sheet: L5RSheet, answers: Mapping[str, str]) -> None:
        add_bonuses(sheet, answers)
        for key, answer in answers.items():
            if key.startswith(HONOR):
                if not re.fullmatch(r"[0-9]([.,][0-9])?|10([.,]0)?", answer.strip()):
                    raise Refusal("Give the starting Honor as a number from 0.0 to 10.0, such as 6.5.")
                offset = int(key.removeprefix(HONOR).replace("_up_", "").replace("_down_", "-") or 0)
                sheet.honor = _points(float(answer.replace(",", ".")) + offset / 10)
