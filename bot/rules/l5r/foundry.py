"""Actors exported from Foundry VTT's l5r4 system."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, JsonValue, ValidationError

from bot.engine.names import clipped, fold, split_list
from bot.engine.readers import Document, Reader, Reading
from bot.engine.refusal import Refusal
from bot.rules.l5r.imported_sheet import ImportedSheet, add_bonuses, bonus_questions
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import MOST_POINTS, STANDINGS, TOP_RANK, Sphere
from bot.rules.l5r.traits import DEFAULT_TRAITS, TRAIT_NAMES, Trait, skill_family, skill_name

SYSTEMS = ("l5r4", "l5r4-enhanced")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def _rank(value: JsonValue) -> JsonValue:
    """Void, and in older files every Trait, is kept as {"rank": n}."""
    return value.get("rank") if isinstance(value, dict) else value


def _rank_or_zero(value: JsonValue) -> JsonValue:
    """A box left empty is saved as "" or null, and counts as 0."""
    return 0 if _rank(value) in ("", None) else _rank(value)


Whole = Annotated[int, BeforeValidator(_rank_or_zero)]
Rank = Annotated[int, Field(ge=0, le=TOP_RANK), BeforeValidator(_rank_or_zero)]
TraitRank = Annotated[int, Field(ge=0, le=TOP_RANK), BeforeValidator(_rank)]
Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class Traits(BaseModel):
    sta: TraitRank
    wil: TraitRank
    str: TraitRank
    per: TraitRank
    ref: TraitRank
    awa: TraitRank
    agi: TraitRank
    int: TraitRank


class Rings(BaseModel):
    void: TraitRank


class RankAndPoints(BaseModel):
    rank: Rank = 0
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS), BeforeValidator(_rank_or_zero)] = 0


class Stats(BaseModel):
    traits: Traits
    rings: Rings
    honor: RankAndPoints | None = None
    glory: RankAndPoints | None = None
    status: RankAndPoints | None = None
    infamy: RankAndPoints | None = None
    insight: Rank = 0
    school: Words = ""


class Details(BaseModel):
    rank: Whole = 0
    cost: Whole = 0
    trait: Words = ""
    type: Words = ""
    emphasis: Words = ""
    trained: list[str] = Field(default_factory=list, validation_alias="trainedEmphases")


class Item(BaseModel):
    name: str
    type: str
    system: dict[str, JsonValue] = Field(default_factory=dict)


class Actor(BaseModel):
    name: str
    type: str = "pc"
    system: Stats
    items: list[Item] = Field(default_factory=list)


def _system_id(document: Document) -> JsonValue:
    stats = document.get("_stats")
    return stats.get("systemId") if isinstance(stats, dict) else None


def _name_and_notes(item: Item) -> tuple[str, list[str]]:
    """`Athletics (Climbing)` as a name and what is in its brackets."""
    return _BRACKETS.sub(" ", item.name), [note for notes in _BRACKETS.findall(item.name) for note in split_list(notes)]


def _details(item: Item) -> Details:
    try:
        return Details.model_validate(item.system)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(
            f"In the {item.type} “{clipped(item.name)}”, {fault['loc'][0]} is wrong. {fault['msg']}."
        ) from None


def _add_skill(imported: ImportedSheet, item: Item) -> None:
    (name, notes), details = _name_and_notes(item), _details(item)
    trait = TRAIT_NAMES.get(fold(details.trait))
    unusual = [trait] if trait and trait is not DEFAULT_TRAITS.get(skill_family(skill_name(name.strip()))) else []
    imported.add("skill", name, details.rank, [*notes, *split_list(details.emphasis), *details.trained, *unusual])


def _add_perk(imported: ImportedSheet, item: Item) -> None:
    (name, notes), details = _name_and_notes(item), _details(item)
    if item.type == "advantage":
        imported.add("advantage", name, abs(details.cost), notes)
    else:
        sphere = [details.type] if fold(details.type) in tuple(Sphere) else []
        imported.add("disadvantage", name, abs(details.cost), [*notes, *sphere])


def _add_schools(imported: ImportedSheet, actor: Actor) -> str:
    """Add the schools and Insight Rank, and return any advice for the user.

    The file holds no School Rank, so that is taken from the highest technique, or else the Insight Rank.
    """
    named = [actor.system.school, *(item.name for item in actor.items if item.type == "school")]
    schools = [_BRACKETS.sub(" ", name) for name in named if name.strip()]
    taught = max((_details(item).rank for item in actor.items if item.type == "technique"), default=0)
    imported.sheet.insight = max(1, actor.system.insight, min(TOP_RANK, taught))
    for school in schools:
        imported.add("school", school)
    if imported.sheet.schools:
        first = next(iter(imported.sheet.schools))
        imported.sheet.schools[first] = min(TOP_RANK, max(0, taught)) or imported.sheet.insight
    return " Check the School Rank too, which the file does not state." if imported.sheet.schools else ""


class Foundry(Reader[L5RSheet]):
    name = "foundry"
    title = "Foundry VTT"

    def recognises(self, document: Document) -> bool:
        return isinstance(_system_id(document), str)

    def read(self, document: Document) -> Reading[L5RSheet]:
        if (system := _system_id(document)) not in SYSTEMS:
            raise Refusal(f"That is a Foundry file for “{clipped(str(system))}”, and only l5r4 actors can be read.")
        if "items" not in document and "prototypeToken" not in document and document.get("type") not in ("pc", "npc"):
            raise Refusal("That Foundry file is not an actor. Right-click the character and choose Export Data.")
        actor, imported = Actor.model_validate(document), ImportedSheet()
        stats = actor.system
        imported.sheet.traits = {TRAIT_NAMES[key]: rank for key, rank in stats.traits} | {Trait.VOID: stats.rings.void}
        for name in STANDINGS:
            if standing := getattr(stats, name):
                setattr(imported.sheet, name, max(0, min(MOST_POINTS, 10 * standing.rank + standing.points)))
        for item in actor.items:
            if item.type == "skill":
                _add_skill(imported, item)
            elif item.type in ("advantage", "disadvantage"):
                _add_perk(imported, item)
            elif item.type not in ("school", "technique"):
                imported.skip(item.type, item.name)
        advice = _add_schools(imported, actor)
        if actor.type == "npc":
            missing = "" if stats.honor else "A Foundry NPC has no Honor, Glory or Status, so these are the defaults."
            return Reading(actor.name, imported.sheet, imported.skipped, advice=(missing + advice).strip())
        advice = (
            f"Foundry may leave the +1 from family and from school out of the Traits. Add any that is missing.{advice}"
        )
        return Reading(actor.name, imported.sheet, imported.skipped, bonus_questions(required=False), advice)

    def complete(self, sheet: L5RSheet, answers: Mapping[str, str]) -> None:
        add_bonuses(sheet, answers)
