"""The words and shapes of Mutants & Masterminds stat blocks."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from bot.engine.layout import PARTICULARS, UNUSED, Layout, masked
from bot.engine.statline import TypedStat
from bot.rules.parley.power_names import EFFECTS_ON_TRAITS
from bot.rules.parley.profile import HEADS
from bot.rules.parley.traits import ABILITIES, DEFENCES, OLDER_NAMES, SKILLS, SPELLINGS, WITH_SUBJECTS

HERO_POINTS = ("hero points", "hero point", "hero", "hp")
# A profile's heads that an ordinary stat block may use in another sense.
EVERYDAY_HEADS = ("enemy", "enemies", "lean", "leans")
_TRUE_SKILLS = frozenset(SKILLS) - frozenset(DEFENCES)
_TOTAL = re.compile(r"(?:total:? )?([+-]?\d{1,3})\*?( ?/.*)?", re.ASCII | re.IGNORECASE)
_COST = re.compile(r"[\s,;•·—–-]*[\[(]?\b\d+ ?(?:pp|points?|pts?)\b[\])]?\.?$", re.IGNORECASE)
_TOTAL_LAST = re.compile(r"(?<= )[+-]?\d{1,2}(?: ?[+-] ?\d{1,2}){1,4} ?= ?([+-]?\d{1,2})\b")
_TOTAL_FIRST = re.compile(r"(?<=\d)( ?)= \([+-]?\d.*")
_RANKS_AND_TOTAL = re.compile(r"(?<=[ :])(\d+) ?/ ?(\+\d+)")
_IN_RANKS = re.compile(r"(?<![+\d-])\d+ ?ranks?\b", re.IGNORECASE)
_ABSENT_ABILITY = re.compile(r"\b([A-Z]{3}:? [—–-]) (?=[A-Z]{3}\b)")
_COST_BETWEEN = re.compile(r"; ?\d+ ?(?:pp|points?|pts?)\b", re.IGNORECASE)
# A heading, and not the Vehicles skill. The Strength and Toughness below it are a vehicle's.
_VEHICLES = re.compile(r"vehicles?:(?: \(\d+ ?(?:points|pts|ep|pp)\b.*\))?", re.IGNORECASE)
_ABILITY_FORMS = [form for form, name in SPELLINGS.items() if name in ABILITIES]
_CELL = rf"\(?(?:[+-]?\d{{1,2}}|[x–—-]|{'|'.join(_ABILITY_FORMS)})\)?"
_TABLE_ROW = re.compile(rf"(?P<name>[^\d,;]{{3,60}}?)(?P<cells>(?: {_CELL}){{3,9}})", re.IGNORECASE)
_UNUSED_LISTS = (
    "advantages, feats, equipment, gear, offense, offence, attacks, combat, complications, languages, totals, total, "
    "power points, point totals, costs, drawbacks, background, history, personality, description, notes, tactics, "
    "headquarters, group affiliation, abilities cost, defenses cost, skills cost, advantages cost, powers cost"
)


def _read_table_row(line: str) -> str:
    """Reduce a skill table's row to its name and whole bonus: the first or last number, if it is the others' sum."""
    row = _TABLE_ROW.fullmatch(line)
    if row is None or SPELLINGS.get(LAYOUT.head(line)) not in SKILLS:
        return line
    numbers = [int(number) for number in re.findall(r"[+-]?\d+", row["cells"])]
    if len(numbers) < 3 or len(re.findall(r"[^\W\d]{2,}", row["cells"])) > 1:
        return line
    totals = [number for number in (numbers[0], numbers[-1]) if 2 * number == sum(numbers)]
    return f"{row['name']} {totals[0]:+}" if totals else " ".join((row["name"], *map(str, numbers)))


def _normalise_line(line: str) -> str:
    """Takes off a power's cost and the working of a sum, and puts a bonus after a score in brackets."""
    if _VEHICLES.fullmatch(line):
        return "Equipment:"
    line = _read_table_row(line)
    line = _COST_BETWEEN.sub(";", _COST.sub("", line) if len(line) < 300 else line)
    line = _TOTAL_FIRST.sub(r"\1", _TOTAL_LAST.sub(r"\1", line))
    line = _ABSENT_ABILITY.sub(r"\1; ", _RANKS_AND_TOTAL.sub(r"\1 (\2)", line))
    line = re.sub(r"(?<=\w) save:", ":", line, flags=re.IGNORECASE)
    line = re.sub(r"(?<=[^\W\d]|\))(?<!minion) ranks? (?=\d)", " ", line, flags=re.IGNORECASE)
    return re.sub(r"^(\w+:? \d+) ([+-]\d+)$", r"\1 (\2)", line)


LAYOUT = Layout(
    known=frozenset((*SPELLINGS, *EFFECTS_ON_TRAITS, *HERO_POINTS, "power", "skill", "temperament")),
    lists={
        **dict.fromkeys(("abilities", "attributes", "stats", "defenses", "defences", "defense", "defence"), ""),
        "saves": "",
        "skills": "skill",
        **dict.fromkeys(("powers", "powers & devices", "powers and devices"), "power"),
        **dict.fromkeys(_UNUSED_LISTS.split(", "), UNUSED),
    },
    unused=frozenset((*PARTICULARS, "pl", "power level", "mr", "pp", "initiative", "init", "real name")),
    numbered_lists=("power",),
    single_values={form: name for form, name in SPELLINGS.items() if name not in WITH_SUBJECTS},
    attributes=ABILITIES,
    other_attributes=frozenset(old for old, new in OLDER_NAMES.items() if new in ABILITIES),
    belongings=("headquarters", "hq", "vehicle", "vehicles", "minion", "minions", "sidekick"),
    with_subjects=frozenset(name.lower() for name in WITH_SUBJECTS),
    free_text=frozenset((*HEADS, *EVERYDAY_HEADS, "keywords")),
    signed=("keyword", "keywords", "leaning", "leans"),
    rewrite=_normalise_line,
)


def only_begins_like_a_profile(entry: TypedStat) -> bool:
    """In a pasted block, `Party: Whigs` is a label and its words, but `Party Trick` is a name."""
    head = LAYOUT.head(entry.typed)
    is_labelled = entry.typed[len(head) :].lstrip().startswith((":", "=", '"'))
    return entry.is_pasted and head in ("mind", "mood", "group", "party") and not is_labelled


def _copied_skills(entries: Sequence[TypedStat]) -> list[TypedStat]:
    """The entries for skills that came from a pasted block, or from a spreadsheet's list of skills."""
    copied = (entry for entry in entries if entry.is_pasted or (entry.column and entry.label))
    return [entry for entry in copied if SPELLINGS.get(LAYOUT.head(entry.name)) in _TRUE_SKILLS]


def _has_total(entry: TypedStat) -> bool:
    totals = (found[1] for note in entry.notes if (found := _TOTAL.fullmatch(note)))
    return any(_is_total(entry, SPELLINGS[LAYOUT.head(entry.name)], total) for total in totals)


def _bare_skills(entries: Sequence[TypedStat]) -> list[TypedStat]:
    """Copied skills with no sign and no total, whose number may be either ranks or the whole bonus."""
    return [
        entry for entry in _copied_skills(entries) if not re.search(r"[+-]\d", entry.typed) and not _has_total(entry)
    ]


def may_be_only_ranks(entries: Sequence[TypedStat], abilities: Mapping[str, int]) -> bool:
    """Whether a pasted skill may lack its ability. Some builders sign the ranks, so a sign alone settles nothing."""
    skills = [entry for entry in _copied_skills(entries) if entry.is_pasted]
    has_ability = any(abilities.get(SKILLS[SPELLINGS[LAYOUT.head(entry.name)]]) for entry in skills)
    return bool(_bare_skills(skills)) or (has_ability and not any(map(_has_total, skills)))


def question_lost_totals(entries: Sequence[TypedStat]) -> None:
    """Refuse a bare skill if more skills have a whole bonus in brackets than are bare, since it gives only ranks."""
    bare = _bare_skills(entries)
    if bare and sum(map(_has_total, _copied_skills(entries))) > len(bare):
        raise bare[0].refuse("the other skills have a whole bonus in brackets.")


def with_total(entry: TypedStat, trait: str) -> TypedStat:
    """The entry with its whole bonus as its number: 10 for `Persuasion 6 (+10)`. Other numeric notes are left out."""
    totals = [found for note in entry.notes if (found := _TOTAL.fullmatch(note))]
    if trait.partition(":")[0] in _TRUE_SKILLS and _RANKS_AND_TOTAL.search(masked(entry.typed)):
        raise entry.refuse("give just the whole bonus, or put that in brackets after the ranks.")
    # A cost in brackets has no sign.
    totals.sort(key=lambda found: found[1][0] not in "+-")
    number, used = entry.number, None
    if totals and _is_total(entry, trait, totals[0][1]):
        number, used = Decimal(totals[0][1]), totals[0][0]
        # A negative ability puts the bonus below the ranks, but in `+7 (+2)` the 7 may as well be the bonus.
        if trait not in ABILITIES and number < (entry.number or number) and "+" in masked(entry.typed):
            raise entry.refuse("which number is its whole bonus?")
        if totals[0][2]:
            entry.leave_out(totals[0][2])
    elif trait.partition(":")[0] in _TRUE_SKILLS and _IN_RANKS.search(masked(entry.typed)):
        raise entry.refuse("give the whole bonus, with its ability added.")
    numeric = [note for note in entry.notes if re.search(r"\d", note)]
    for note in numeric:
        if note != used:
            entry.leave_out(note)
    notes = tuple(note for note in entry.notes if note not in numeric)
    return entry.but(number=number, notes=notes, is_change=entry.is_change and used is None)


def _is_total(entry: TypedStat, trait: str, written: str) -> bool:
    if entry.number is None:
        return True
    if trait in ABILITIES:
        # The second edition gives a score and then its bonus, which is the third's rank.
        return written[0] in "+-" and int(written) == (int(entry.number) - 10) // 2
    is_skill = (entry.label == "skill" or trait.partition(":")[0] in SPELLINGS.values()) and trait not in DEFENCES
    return (is_skill or trait in DEFENCES) and (int(written) >= entry.number or (is_skill and written[0] in "+-"))
