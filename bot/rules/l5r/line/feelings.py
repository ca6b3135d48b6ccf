"""Reading Passions and Anxieties."""

from typing import Any

from bot.engine.names import fold, listing
from bot.engine.statline import NO_LAYOUT, TypedStat
from bot.rules.l5r.line.names import checked_name, name_to_remove, with_name
from bot.rules.l5r.sheet_parts import Anxiety, Passion
from bot.rules.l5r.traits import KNOWN_SKILLS, SKILL_FAMILIES, TRAIT_NAMES, Trait, skill_family, skill_name


def _trait_or_skill(entry: TypedStat, typed: str) -> str:
    return checked_name(entry, TRAIT_NAMES.get(fold(typed)) or skill_name(typed))


def read_feeling(
    feelings: list[Any], entry: TypedStat, model: type[Passion | Anxiety], *, intense: bool = False
) -> None:
    what, costs = model.__name__, (2, 4, 6) if model is Passion else (1, 2, 3)
    notes = tuple(note for note in entry.notes if fold(note) != "intense")
    intense = intense or notes != entry.notes
    entry = with_name(entry.but(notes=notes), what)
    if entry.is_pasted:
        entry.check_own_words(entry.name.rpartition(": ")[2], NO_LAYOUT)
    name = _trait_or_skill(entry, entry.name)
    if entry.remove:
        name = name_to_remove(entry.but(name=name), [feeling.name for feeling in feelings], what)
    if entry.is_change and (old := next((feeling for feeling in feelings if feeling.name == name), None)):
        old_notes = (old.tie,) if old.tie else ()
        entry = entry.but(number=old.points + entry.number, notes=entry.notes or old_notes)
        intense = intense or old.intense
    feelings[:] = [feeling for feeling in feelings if feeling.name != name]
    if entry.remove:
        return
    if entry.number not in costs:
        raise entry.refuse(f"give it {listing(map(str, costs), 'or')} points. Add (intense) for the intense form.")
    tie = _trait_or_skill(entry, entry.notes[0]) if entry.notes else ""
    if (tie or name) not in (*Trait, *KNOWN_SKILLS) and skill_family(tie or name) not in SKILL_FAMILIES:
        entry.but(name=entry.notes[0] if tie else entry.name).check_near_miss((*Trait, *KNOWN_SKILLS))
    points = entry.whole(costs[0], costs[-1])
    feelings.append(model.model_validate({"name": name, "points": points, "intense": intense, "tie": tie}))
