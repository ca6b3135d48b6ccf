"""Reading the entries that say where a character comes from: clan, family, schools and paths."""

import re
from collections.abc import Iterable
from typing import Literal

from bot.engine.names import fold, listing, nearest
from bot.engine.statline import NO_LAYOUT, TypedStat
from bot.rules.l5r.catalogue import CLANS, FAMILY_NAMES, IN_SCHOOL_NAMES
from bot.rules.l5r.line.names import checked_name, name_to_remove, with_name
from bot.rules.l5r.schools import OTHER_SPELLINGS, Path, School
from bot.rules.l5r.sheet_parts import TOP_RANK
from bot.rules.l5r.stat_blocks import LAYOUT, SCHOOL_WORD
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import titled

_SCHOOLING: dict[str, School | Path] = {fold(name): name for name in (*School, *Path)} | OTHER_SPELLINGS
_SCHOOL_SUFFIX = re.compile(r"(?:\s+(?:advanced|alternate))?(?:\s+(?:school|path))?(?:\s+rank)?$", re.IGNORECASE)


def with_affiliation_first(entry: TypedStat) -> TypedStat:
    """Read `Crane Clan`, as a sheet shows it, as `clan Crane`. Not in a pasted block, where it may be anyone's."""
    name, _, word = entry.key.rpartition(" ")
    is_one = titled(name) in {"clan": CLANS, "family": FAMILY_NAMES}.get(word, ())
    is_alone = entry.number is None and not (entry.is_pasted or entry.label or entry.is_quoted)
    return entry.but(name=f"{word} {name}") if is_one and is_alone else entry


def read_affiliation(sheet: Stats, entry: TypedStat, field: Literal["clan", "family"]) -> None:
    if entry.remove or entry.key in ("none", "n/a"):
        setattr(sheet, field, "")
        return
    entry = with_name(entry, field)
    if entry.number is not None:
        raise entry.refuse(f"give just the {field}'s name.")
    name = re.sub(rf" {field}$", "", entry.name, flags=re.IGNORECASE)
    if titled(name) not in (CLANS if field == "clan" else FAMILY_NAMES):
        entry.check_new_name()
    setattr(sheet, field, checked_name(entry, titled(name)))
    for note in entry.notes:
        entry.leave_out(note)


def read_school(sheet: Stats, entry: TypedStat) -> None:
    name = _schooling_name(entry, "school", School)
    if name in tuple(Path):
        read_path(sheet, entry)
    elif entry.remove:
        del sheet.schools[name_to_remove(entry.but(name=name), sheet.schools, "school")]
    else:
        rank = sheet.schools.get(name, 0)
        sheet.schools[name] = (rank or 1) if entry.number is None else entry.changed(rank, 1, TOP_RANK)


def read_path(sheet: Stats, entry: TypedStat) -> None:
    name = _schooling_name(entry, "path", Path)
    if name in tuple(School):
        read_school(sheet, entry.but(name=name))
    elif entry.remove:
        sheet.paths.remove(name_to_remove(entry.but(name=name), sheet.paths, "path"))
    elif name not in sheet.paths:
        sheet.paths.append(name)


def _schooling_name(entry: TypedStat, what: str, known: Iterable[str]) -> str:
    entry = with_name(entry, what)
    entry = entry.but(name=_SCHOOL_SUFFIX.sub("", entry.name))
    by_family = [name for name in known if entry.key in (fold(name).split()[0], fold(name).split()[-1])]
    if entry.key in _SCHOOLING:
        return str(_SCHOOLING[entry.key])
    if len(by_family) == 1:
        return str(by_family[0])
    if by_family:
        raise entry.refuse(f"that could be {listing(by_family, 'or')}. Say which.")
    # Real schools differ from these by only a few letters, as Otomo Courtier does from Yoritomo Courtier.
    if nearest(entry.name, (*School, *Path), cutoff=0.92):
        entry.check_near_miss((*School, *Path))
    if not entry.remove and not any(word in IN_SCHOOL_NAMES for word in titled(entry.name).split()):
        entry.but(may_be_new=True).check_new_name()
    elif not entry.remove:
        # A stat's name may be inside a school's, as in Battle Maiden. At the end, it is more likely the next entry.
        words = re.sub(" courtier$", "", entry.name, flags=re.IGNORECASE)
        entry.check_own_words(words, NO_LAYOUT)
        entry.check_own_words(words.rpartition(" ")[2], LAYOUT)
    return checked_name(entry, titled(entry.name))


def only_begins_like_schooling(sheet: Stats, entry: TypedStat) -> bool:
    """Whether it starts with “school” or “path” but is neither.

    In a pasted block, Path to Inner Peace is a spell and School Abilities a heading.
    """
    name = entry.after("school", "path")
    is_labelled = entry.may_be_new or entry.column or re.match(r"\w+ ?[:=]", entry.name)
    if not name or is_labelled or entry.number is not None:
        return False
    is_known = is_known_schooling(fold(name)) or SCHOOL_WORD.search(fold(name))
    return not is_known and bool(sheet.schools or entry.after("path") or LAYOUT.head(name) in LAYOUT.lists)


def check_unlabelled_school(entry: TypedStat) -> None:
    """`Kakita Courtier 2` is a school. Refuse `add courtier 2`, which is not, and `Crab Bushi`, which may not be."""
    *others, last = titled(entry.name).split()
    is_labelled = entry.label == "school" or entry.is_quoted or entry.remove
    if (
        entry.is_pasted
        and not is_labelled
        and entry.number is None
        and others[0] in CLANS
        and others[0] not in FAMILY_NAMES
    ):
        raise entry.refuse("that may be only a caption.")
    if last == "Courtier" and not is_labelled and not any(word in IN_SCHOOL_NAMES for word in others):
        raise entry.refuse("write “courtier” alone for the skill, or put “school” before a school.")


def is_known_schooling(key: str) -> bool:
    return _SCHOOL_SUFFIX.sub("", key) in _SCHOOLING
