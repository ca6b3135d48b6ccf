"""Reading skills. A name of no other known kind is taken for a skill, so misspellings are caught here."""

import re

from bot.engine.names import fold, nearest
from bot.engine.refusal import Refusal
from bot.engine.statline import TypedStat, confusable_names, find_stored
from bot.rules.l5r.catalogue import CLANS
from bot.rules.l5r.line.names import checked_name, merged_names, name_to_remove
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet_parts import TOP_RANK, Advantage, Feature, Skill
from bot.rules.l5r.stat_blocks import LAYOUT, RING_NAMES, STATS
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import (
    DEFAULT_TRAITS,
    EMPHASES,
    KNOWN_SKILLS,
    RINGS,
    SKILL_FAMILIES,
    TRAIT_NAMES,
    Trait,
    nearest_sibling,
    skill_family,
    skill_name,
    titled,
)

KIND_WORDS = ("School", "Path", "Advantage", "Disadvantage", "Feature", "Passion", "Anxiety", "Rerolls", "Reactions")
_SKILL_GROUPS = ("high", "bugei", "merchant", "low", "school", "free")
# The most words in an emphasis. A longer bracket in a pasted block describes a mastery ability.
_MOST_WORDS = 4
_STAT_NAMES = (*Trait, *RINGS, "Honor", "Glory", "Status", "Infamy", "Insight Rank", "Strife", "Void Points")
_ABOUT_STATS = (*TRAIT_NAMES, *RING_NAMES, *STATS, "rings", "traits", "stats", "skills")
_VOCABULARY = (*_STAT_NAMES, *KNOWN_SKILLS, *Advantage, *Feature, *School, *Path, *KIND_WORDS, "Composure")


def read_skill(sheet: Stats, entry: TypedStat) -> None:
    if titled(entry.name) in SKILL_FAMILIES and entry.notes and fold(entry.notes[0]) not in TRAIT_NAMES:
        entry = entry.but(name=f"{entry.name}: {entry.notes[0]}", notes=entry.notes[1:])
    name = find_stored(skill_name(entry.name), sheet.skills) or skill_name(entry.name)
    if not name:
        raise entry.refuse("say which skill.")
    if entry.remove:
        name = name_to_remove(entry.but(name=name), sheet.skills, "skill")
        emphases = sheet.skills[name].emphases
        for note in entry.notes:
            emphases.remove(name_to_remove(entry.but(name=note), emphases, "emphasis"))
        if not entry.notes:
            del sheet.skills[name]
        return
    if name not in sheet.skills and name not in KNOWN_SKILLS:
        _check_new_skill(sheet, entry, name)
        if entry.number is None:
            raise entry.refuse("add a rank if it is a skill, or put “advantage” or “disadvantage” before it.")
    if entry.number is not None or entry.is_pasted or not (entry.notes and name in sheet.skills):
        rank = entry.changed(sheet.skill(name), 0, TOP_RANK)
        sheet.skills.setdefault(checked_name(entry, name), Skill()).rank = rank
    _read_brackets(sheet.skills[name], entry, name)


def _read_brackets(skill: Skill, entry: TypedStat, name: str) -> None:
    for note in (part for written in entry.notes for part in _emphases_in(written)):
        if fold(note) in TRAIT_NAMES:
            skill.trait = TRAIT_NAMES[fold(note)]
        elif entry.is_pasted and (fold(note).removesuffix(" skill") in _SKILL_GROUPS or _is_a_sentence(note)):
            entry.leave_out(note)
        elif fold(note) != "none":
            entry.but(name=note).check_near_miss(EMPHASES.get(name, ()))
            skill.emphases = merged_names(entry, skill.emphases, [titled(note)])


def _emphases_in(note: str) -> list[str]:
    """Split `Gossip/Rhetoric` into two emphases, but leave `Agi/Str` and `N/A` whole."""
    parts = [part.strip() for part in note.split("/")]
    are_names = all(len(part) > 1 and fold(part) not in TRAIT_NAMES and not _is_a_sentence(part) for part in parts)
    return parts if are_names else [note]


def _is_a_sentence(note: str) -> bool:
    return len(note.split()) > _MOST_WORDS


def _did_you_mean(entry: TypedStat, name: str) -> Refusal:
    return entry.refuse(f'did you mean {name}? If not, put "{entry.name}" in quotes.')


def _check_new_skill(sheet: Stats, entry: TypedStat, name: str) -> None:
    """Refuse an unknown name that is more likely a misspelling or stray text than a new skill."""
    head, *rest = entry.name.replace(":", " ").split() or [entry.name]
    own = entry.rivals(sheet.skills)
    if skill_family(name) in SKILL_FAMILIES:
        # The first search is far quicker, and finds something wherever the second would.
        is_doubtful = not entry.is_quoted and nearest_sibling(name, own)
        if is_doubtful and (close := nearest_sibling(name, confusable_names(name, own))):
            raise _did_you_mean(entry, close)
        subject = entry.after(skill_family(name)) or ""
        return None if subject.removesuffix(" Clan") in CLANS else entry.check_own_words(subject, LAYOUT)
    wholes = (skill for skill in (*KNOWN_SKILLS, *own) if fold(skill).endswith(f": {entry.key}"))
    if not (entry.is_quoted or entry.label or entry.column) and (whole := next(wholes, None)):
        raise _did_you_mean(entry, whole)
    entry.check_near_miss((*_VOCABULARY, *own, "Oratory", "Storytelling"))
    # People spell the book's own skills in many ways, such as Ettiquite.
    if not entry.is_quoted and (close := nearest(entry.name, DEFAULT_TRAITS, cutoff=0.75)):
        raise _did_you_mean(entry, close)
    if rest and not entry.is_quoted and (close := nearest(head, (*SKILL_FAMILIES, *KIND_WORDS), cutoff=0.8)):
        raise _did_you_mean(entry, close)
    entry.check_new_name()
    words = re.split(r"[\s/]+", entry.key)
    is_about_a_stat = any(word in _ABOUT_STATS for word in (words[0], words[-1]))
    has_a_skill = titled(head) in KNOWN_SKILLS or any(
        word == "skill" or titled(word) in DEFAULT_TRAITS for word in words[1:-1]
    )
    if not entry.is_quoted and (is_about_a_stat or has_a_skill or re.search("[:/]", entry.name)):
        raise entry.refuse(f'that is no stat that I know. If it is a skill, put "{entry.name}" in quotes.')
    return None
