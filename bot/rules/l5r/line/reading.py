"""Reading a line's entries in order, and deciding what kind of thing each one is."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.engine import limits
from bot.engine.names import fold, listing, nearest
from bot.engine.refusal import Refusal
from bot.engine.statline import TypedStat, find_stored
from bot.rules.l5r.ambassador import GRANTS
from bot.rules.l5r.line import numbers
from bot.rules.l5r.line.advantages import (
    ADVANTAGES,
    FLAWS,
    feature_named,
    name_key,
    read_advantage,
    read_disadvantage,
    read_feature,
    with_people_in_brackets,
    with_repeats_summed,
)
from bot.rules.l5r.line.feelings import read_feeling
from bot.rules.l5r.line.schooling import (
    check_unlabelled_school,
    is_known_schooling,
    only_begins_like_schooling,
    read_affiliation,
    read_path,
    read_school,
    with_affiliation_first,
)
from bot.rules.l5r.line.skills import KIND_WORDS, read_skill
from bot.rules.l5r.sheet_parts import MOST_NAMES, Anxiety, Keeping, Passion, Policy, Sphere
from bot.rules.l5r.stat_blocks import RING_NAMES, SCHOOL_WORD, STATS
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import KNOWN_SKILLS, skill_family, skill_name

Kind = Literal["skill", "school", "advantage", "disadvantage"]
_ORDERS = {
    "void reactions": "void_reactions",
    "void defence": "void_defence",
    "void defense": "void_defence",
    "rerolls": "rerolls",
    "reroll": "rerolls",
    "reactions": "reactions",
    "keeping": "keeping",
    "keep": "keeping",
}


def read(sheet: Stats, entries: Sequence[TypedStat]) -> None:
    entries = [part for entry in entries for part in numbers.with_traits_apart(entry)]
    entries = with_repeats_summed(with_people_in_brackets(sheet, entries))
    schools_before = set(sheet.schools)
    for entry in sorted(entries, key=_reading_order):
        _read_entry(sheet, entry)
    numbers.note_overruled_rings(sheet, entries)
    _rank_new_school(sheet, entries, schools_before)
    for feature, (standing, points) in GRANTS.items():
        if feature in sheet.features and feature not in sheet.granted:
            sheet.granted.append(feature)
            sheet.gain(standing, points)
    if max(map(len, (sheet.schools, sheet.paths, sheet.passions, sheet.anxieties))) > MOST_NAMES:
        raise Refusal(f"A sheet holds at most {MOST_NAMES} each of schools, paths, Passions and Anxieties.")
    if max(len(sheet.advantages), len(sheet.disadvantages)) > limits.SHEET_ENTRIES:
        raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} each of advantages and disadvantages.")


def _reading_order(entry: TypedStat) -> int:
    """A sort key. Rings come before their Traits, and Void Points and School Rank after the Ring and the school.

    A block's labelled school comes before a caption that only looks like one, such as `Wily Tortoise Courtier`.
    """
    is_a_school = entry.label == "school" or (entry.after("school") and entry.key not in STATS)
    if entry.key in RING_NAMES or (entry.is_pasted and is_a_school):
        return 0
    return 2 if STATS.get(entry.key) in ("void points", "school rank") or entry.key == "insight rank" else 1


def _rank_new_school(sheet: Stats, entries: Sequence[TypedStat], before: set[str]) -> None:
    """`School: Doji Courtier, Rank: 3` gives the school's rank as well as the Insight Rank."""
    if not before and any(entry.key == "rank" for entry in entries) and (school := unranked_school(sheet, entries)):
        sheet.schools[school] = sheet.insight


def unranked_school(sheet: Stats, entries: Sequence[TypedStat]) -> str:
    """The sheet's only school, if the entries give it no rank."""
    if list(sheet.schools.values()) != [1] or "school rank" in stats_named(entries):
        return ""
    school = next(iter(sheet.schools))
    family_name = fold(school).split()[0]
    numbered = (entry for entry in entries if entry.number is not None and entry.label in ("", "school"))
    is_ranked = any(fold(entry.after("school") or entry.name).startswith(family_name) for entry in numbered)
    return "" if is_ranked else school


def read_as(sheet: Stats, kind: Kind, entry: TypedStat) -> None:
    """Read an entry whose kind is already known, as it is in another program's file."""
    read = {"skill": read_skill, "school": read_school, "advantage": read_advantage, "disadvantage": read_disadvantage}
    read[kind](sheet, entry)


def stats_named(entries: Sequence[TypedStat]) -> set[str]:
    return {STATS.get(entry.key, "") for entry in entries}


def _read_entry(sheet: Stats, entry: TypedStat) -> None:
    if numbers.is_number_stat(entry):
        return numbers.read(sheet, entry)
    # “Social Disadvantage” is itself a disadvantage. Followed by more words it is a heading, unless it is in a
    # pasted list of disadvantages.
    is_listed = entry.is_pasted and entry.label == "disadvantage" and entry.after("social disadvantage") is not None
    if is_listed or (entry.key == "social disadvantage" and not any(note[0].isalpha() for note in entry.notes)):
        return read_disadvantage(sheet, numbers.with_bracketed_number(entry))
    for head, field in _ORDERS.items():
        if (rest := entry.after(head)) is not None:
            return _read_order(sheet, entry, field, rest)
    entry = numbers.with_bracketed_number(entry)
    if only_begins_like_schooling(sheet, entry):
        raise entry.refuse("that is no school that I know.")
    entry = with_affiliation_first(entry)
    for heads, reader in _READERS_BY_PREFIX:
        if (rest := entry.after(*heads)) is not None:
            return reader(sheet, entry.but(name=rest.strip(), may_be_new=True))
    return _reader_of(sheet, entry)(sheet, entry)


def _reader_of(sheet: Stats, entry: TypedStat) -> Callable[[Stats, TypedStat], None]:
    """The reader for an entry's kind. A name that the sheet or the game knows decides it, or else the list's label."""
    key, head = entry.key, name_key(entry.name.partition(":")[0])
    if skill_family(skill_name(entry.name)) in KNOWN_SKILLS:
        if entry.is_pasted and entry.label in ("advantage", "disadvantage"):
            raise entry.refuse("that is a skill, in a list of other things.")
        return read_skill
    if entry.label == "disadvantage" and head not in ADVANTAGES:
        return read_disadvantage
    # Rumormonger is both a feature and a disadvantage, and a stat block more often means the disadvantage.
    if (feature_named(entry) and not (entry.is_pasted and head in FLAWS)) or key == "iron will":
        return read_feature
    if is_known_schooling(key) or find_stored(key, (*sheet.schools, *sheet.paths)):
        return read_path if find_stored(key, sheet.paths) else read_school
    if reader := _reader_of_stored(sheet, entry):
        return reader
    if entry.after("ally", "blackmail") is not None or head in ADVANTAGES or find_stored(key, sheet.advantages):
        return read_advantage
    if head in FLAWS or find_stored(key, sheet.disadvantages):
        return read_disadvantage
    if entry.label == "either":
        raise entry.refuse("put “advantage” or “disadvantage” before it.")
    # In a block that has already named its school, words like a school's name are a heading for techniques.
    may_be_a_school = entry.label != "advantage" and (entry.may_be_new or not sheet.schools)
    if may_be_a_school and SCHOOL_WORD.search(key) and not nearest(key.split()[0], KIND_WORDS, cutoff=0.8):
        check_unlabelled_school(entry)
        return read_school
    return {"advantage": read_advantage, "school": read_school}.get(entry.label, read_skill)


def _reader_of_stored(sheet: Stats, entry: TypedStat) -> Callable[[Stats, TypedStat], None] | None:
    """The reader for a skill or disadvantage already on the sheet, which may share a name with something else."""
    if entry.label in ("", "skill") and find_stored(entry.key, sheet.skills):
        return read_skill
    is_a_flaw = find_stored(entry.key, sheet.disadvantages) and not find_stored(entry.key, sheet.advantages)
    return read_disadvantage if is_a_flaw and entry.label != "advantage" else None


def _read_order(sheet: Stats, entry: TypedStat, field: str, typed: str) -> None:
    orders: list[Policy | Keeping] = [*Keeping] if field == "keeping" else [*Policy]
    wanted = fold(typed or " ".join(entry.notes)) or ("never" if entry.remove else "")
    order = next((order for order in orders if wanted in (order, order.split()[0])), None)
    if order is None:
        raise entry.refuse(f"the standing order can be {listing(orders, 'or')}.")
    setattr(sheet, field, order)


_READERS_BY_PREFIX: tuple[tuple[tuple[str, ...], Callable[[Stats, TypedStat], None]], ...] = (
    (("skill",), read_skill),
    (("clan",), lambda sheet, entry: read_affiliation(sheet, entry, "clan")),
    (("family",), lambda sheet, entry: read_affiliation(sheet, entry, "family")),
    (("school",), read_school),
    (("path",), read_path),
    (("feature", "ability", "service"), read_feature),
    (("advantage", "adv"), read_advantage),
    (("disadvantage", "disadv"), read_disadvantage),
    (("mental disadvantages", "mental disadvantage"), lambda s, entry: read_disadvantage(s, entry, Sphere.MENTAL)),
    (("social disadvantages", "social disadvantage"), lambda s, entry: read_disadvantage(s, entry, Sphere.SOCIAL)),
    (("passion",), lambda sheet, entry: read_feeling(sheet.passions, entry, Passion)),
    (("anxiety",), lambda sheet, entry: read_feeling(sheet.anxieties, entry, Anxiety)),
    (("intense passion",), lambda sheet, entry: read_feeling(sheet.passions, entry, Passion, intense=True)),
    (("intense anxiety",), lambda sheet, entry: read_feeling(sheet.anxieties, entry, Anxiety, intense=True)),
)
