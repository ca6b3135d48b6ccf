"""The words and shapes of Legend of the Five Rings stat blocks."""

import re

from bot.engine.layout import NOTES_LABEL, PARTICULARS, UNUSED, Layout
from bot.engine.names import capitalised, fold
from bot.rules.l5r.catalogue import FAMILY_NAMES, OTHER_ADVANTAGES, OTHER_FLAWS
from bot.rules.l5r.schools import School
from bot.rules.l5r.sheet_parts import KNOWN_FLAWS, STANDINGS, Advantage, Feature
from bot.rules.l5r.traits import DEFAULT_TRAITS, EMPHASES, RINGS, SKILL_FAMILIES, TRAIT_NAMES, skill_family, skill_name

RING_NAMES = {form: ring for ring in RINGS for form in (fold(ring), fold(f"{ring} ring"))}
STATS = {
    **{form: standing for standing in STANDINGS for form in (standing, f"{standing} rank")},
    **dict.fromkeys(("honour", "hon", "honour rank"), "honor"),
    **dict.fromkeys(("insight", "insight rank", "ir", "rank"), "insight"),
    **dict.fromkeys(("school rank", "sr"), "school rank"),
    **dict.fromkeys(("void points", "void point", "current void points", "vp"), "void points"),
    **dict.fromkeys(("armor tn", "armour tn", "atn", "tn to be hit", "tntbh"), "armor tn"),
    "strife": "strife",
}
_SKILL_LISTS = ("", "notable ", "school ", "high ", "bugei ", "merchant ", "low ", "other ", "social ", "non-school ")
_UNUSED_LISTS = (
    "techniques, technique, school techniques, kata, kiho, spells, spells known, technique/spells known, outfit, "
    "equipment, gear, weapons, special abilities, wounds, notes, description, bio, background, history and notes, "
    "major references, primary weapons, school skill, mastery abilities, combat, inventory, school abilities"
)
_UNUSED = (
    "initiative, tn, attack, damage, reduction, taint, taint rank, shadowlands taint, "
    "experience, experience points, koku, bu, zeni, affinity, deficiency, weapon, healthy, nicked, grazed, "
    "hurt, injured, crippled, down, out, void points spent, void point spent, mastery, shadowland taint"
)
_HEADS = (
    "skill, path, advantage, disadvantage, mental disadvantages, social disadvantages, feature, passion, anxiety, "
    "composure, temperament, chain weapons, heavy weapons"
)
SCHOOL_WORD = re.compile(r"^\S+(?: \S+)? (?:bushi|shugenja|courtier|monk|school)(?: school)?(?: rank)?$")
_TRAIT = "|".join(TRAIT_NAMES)
# A skill that is rolled with several Traits has `Agi/Str`, `A/R/V` or `Varies`.
_TRAITS = rf"{_TRAIT}|[a-z]{{1,3}}(?:/[a-z]{{1,3}})+|varies|various"
_NAME = r"(?P<name>[^\W\d][^\d,;]{2,50}?)(?: (?:yes|no|[ynx]))?"
_ROLL = r"(?:\d+k\d+|\(\S+\)k)\S*"
# Skill, Rank, Trait and Roll, then emphases and mastery abilities. Some sheets put the Trait before the Rank.
_SKILL_ROWS = [
    re.compile(rf"{_NAME} {middle}(?: (?P<rest>(?![+-]?\d+\b(?!k)).*|\+.*))?", re.IGNORECASE)
    for middle in (
        rf"(?P<rank>\d+) (?P<trait>{_TRAITS}|\d+) {_ROLL}",
        rf"(?P<trait>{_TRAITS}) (?P<rank>\d+) {_ROLL}",
        rf"(?P<rank>\d+) (?P<trait>{_TRAIT}|varies|various)(?! (?:ring|points?)\b)",
        r"(?P<trait>varies|various) (?P<rank>\d+)",
        rf"(?P<rank>\d+)(?P<trait>)(?: ?/ ?| ){_ROLL}",
    )
]
_COLUMN = (
    r"(?:skill|name|rank|trait|att?ribute|roll|emphas[ie]s|master[y]?|abilit(?:y|ies)|school|and|cost|points|"
    r"level|mechanic|effect|notes|description|explanation|type|\((?:exp|xp)\)|[–-])\??"
)
_TABLE_HEADING = re.compile(rf"(?:school skill )?(\w+?)s?(?:[ /]{_COLUMN}){{2,12}}|(\w+) name", re.IGNORECASE)
_HEADING_OF = {"skill": "Skills:", "advantage": "Advantages:", "disadvantage": "Disadvantages:"}
_SEVERAL_UNUSED = re.compile(rf"(?:{_UNUSED_LISTS.replace(', ', '|')})(?:,|/| &| and)[^\d:]*", re.IGNORECASE)
_PERKS = (*Advantage, *OTHER_ADVANTAGES, *KNOWN_FLAWS, *OTHER_FLAWS)
_PERK = "|".join(map(re.escape, sorted(_PERKS, key=len, reverse=True)))
_EXPLAINED_PERK = re.compile(
    rf"((?:{_PERK})(?: \([^()]*\))*+)"
    r"(?::| [–—-]|(?<=\d\))| (\d+)(?: ?(?:pts?|points?))?[:;]?) "
    r"((?:[^ ,;(]+,? ){4}.*|\+\d+ (?!pts?\b|points?\b|xp\b)[^\W\d][^,;]*)",
    re.IGNORECASE,
)
_DETAIL_AND_POINTS = re.compile(r"([A-Z][a-z']+(?: [A-Z][a-z']+){0,2})(?: N/A)? (1?\d) ([A-Z].*)")
_RANK_AND_SCHOOL = re.compile(r"(?:School: )?Rank (\d) ([A-Z][a-z]+(?: [A-Z][a-z]+){1,2})\.?")
_TECHNIQUE = re.compile(r"(?:Rank|RANK) \d(?::| [–—-])? ([A-Z][\w']* .*)")
_LIKE_A_SENTENCE = re.compile(r"(?:[^\W\d]+ ){4}")
_FLAW = "|".join(map(re.escape, (*KNOWN_FLAWS, *OTHER_FLAWS)))
_FLAW_WITH_MINUS = re.compile(rf"^((?:{_FLAW})(?: \([^()]*\))?) \([-–−](?=\d+\))", re.IGNORECASE)
# A form prints its labels in capitals, with no colon, and what is filled in follows them.
_FORM_LABEL = re.compile(r"\b(?:CLAN|FAMILY|SCHOOL|INSIGHT|EXPERIENCE POINTS)(?= [A-Z][a-z]| \d| SCHOOL )")
_BESIDE_A_NAME = re.compile(r" (?=(?:insight|experience points):? \d\d)", re.IGNORECASE)
# No stat of this game is negative, so this dash is only a separator.
_DASH_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d])-(?=\d)")
_NUMERALS = ("I", "II", "III", "IV", "V")
_RANK_IN_NUMERALS = re.compile(rf"\b({'|'.join(OTHER_ADVANTAGES)}) ({'|'.join(_NUMERALS)})(?=[,;.]|$)")
_NOT_GIVEN = re.compile(r"\b[A-Z]\w+: ?\?+(?![^ ,;])")
_RING_OF_TRAITS = re.compile(rf"^\w+:? \(((?:{_TRAIT}):? \d+, (?:{_TRAIT}):? \d+)\)$", re.IGNORECASE)
_BEFORE_A_TRAIT = re.compile(rf"(?<=\d):(?= (?:{_TRAIT}|void points):? \d|$)", re.IGNORECASE)


def _is_a_school(key: str) -> bool:
    return key in map(fold, School) or SCHOOL_WORD.search(key) is not None


def _rewrite_line(line: str) -> str:
    """Turn one line of a pasted block into entries. Text that the sheet has no use for goes after `Notes:`."""
    heading = _TABLE_HEADING.fullmatch(line)
    if heading and (heading[1] or heading[2]).lower() in (*_HEADING_OF, "school") and line.lower() not in LAYOUT.lists:
        return _HEADING_OF.get((heading[1] or heading[2]).lower(), NOTES_LABEL)
    if _SEVERAL_UNUSED.fullmatch(line):
        return NOTES_LABEL
    ranked = _RANK_AND_SCHOOL.fullmatch(line)
    if ranked and (ranked[2].split()[0] in FAMILY_NAMES or _is_a_school(fold(ranked[2]))):
        return f"Rank {ranked[1]}; School: {ranked[2]}"
    technique = _TECHNIQUE.fullmatch(line)
    if technique and not LAYOUT.is_label(technique[1]) and not _is_a_school(fold(technique[1])):
        return f"{NOTES_LABEL} {technique[1]}"
    # The explanation of an advantage may have numbers that are not its points.
    if (found := _EXPLAINED_PERK.fullmatch(line)) and not re.search(rf", (?:{_PERK})\b", line, re.IGNORECASE):
        return _rewrite_explained_perk(found[1], found[2] or "", found[3])
    line = _RANK_IN_NUMERALS.sub(lambda found: f"{found[1]} {_NUMERALS.index(found[2]) + 1}", _NOT_GIVEN.sub(";", line))
    line = _DASH_BEFORE_NUMBER.sub(" ", _FORM_LABEL.sub(r"\g<0>:", line))
    if LAYOUT.stat(LAYOUT.head(line)) in LAYOUT.attributes:
        line = _BEFORE_A_TRAIT.sub(";", _RING_OF_TRAITS.sub(r"\1", line))
    if line.lower().startswith("school"):
        line = re.sub(r"(?<=\d) ?/ ?(?=[^\W\d])", ", ", line)
    return _rewrite_skill_row(_FLAW_WITH_MINUS.sub(r"\1 (", line))


def _rewrite_explained_perk(name: str, points: str, text: str) -> str:
    """Put a perk's explanation after `Notes:`, once any detail and points are taken from the start of it.

    In a table, what looks like the explanation may be the next column's perk, which is kept.
    """
    if not points and (found := _DETAIL_AND_POINTS.fullmatch(text)):
        name, points, text = f"{name} ({found[1]})", found[2], found[3]
        if re.fullmatch(rf"(?:{_PERK})\b\D* \d+", text, re.IGNORECASE):
            return f"{name} {points}; {text}"
    return f"{name} {points}; {NOTES_LABEL} {text}"


def _rewrite_skill_row(line: str) -> str:
    line = re.sub(r"^(lore|perform|artisan|craft|games)(?: skill:| ?[–—-]) ?", r"\1: ", line, flags=re.IGNORECASE)
    line = re.sub(r" [–—-] none\b", "", line, flags=re.IGNORECASE)
    row = next((found for pattern in _SKILL_ROWS if (found := pattern.fullmatch(line))), None)
    if row is None or fold(row["name"].rstrip(":")) in (*TRAIT_NAMES, *RING_NAMES, *STATS):
        return _BESIDE_A_NAME.sub("; ", line)
    skill, rest = skill_name(row["name"].partition("(")[0].strip(" :")), row["rest"] or ""
    # A mastery ability may speak of an emphasis that the character lacks.
    first, *further = re.split(r" ?[,;/] ?", rest.lower().lstrip("("))
    parts = [first, *(part for part in further if not _LIKE_A_SENTENCE.match(part))]
    notes = [name for name in EMPHASES.get(skill, ()) if any(part.startswith(name.lower()) for part in parts)]
    for emphasis in notes:
        rest = re.sub(emphasis, "", rest, flags=re.IGNORECASE)
    if (trait := TRAIT_NAMES.get(fold(row["trait"]))) and trait is not DEFAULT_TRAITS.get(skill_family(skill)):
        notes.append(trait)
    entry = f"{row['name']} {row['rank']}" + (f" ({', '.join(notes)})" if notes else "")
    rest = re.sub(r"\b(?:yes|no|x)$|[():]", "", rest, flags=re.IGNORECASE).strip(" ,")
    return f"{entry}; {NOTES_LABEL} {capitalised(rest)}" if rest else entry


LAYOUT = Layout(
    known=frozenset(
        map(
            fold,
            (
                *(*TRAIT_NAMES, *RING_NAMES, *STATS, *DEFAULT_TRAITS, *School, *_HEADS.split(", ")),
                *(*_PERKS, *Feature, "school", "clan", "family"),
            ),
        )
    ),
    lists={
        **dict.fromkeys(("rings", "traits", "rings and traits", "rings/traits", "stats", "statistics"), ""),
        **{f"{kind}skills": "skill" for kind in _SKILL_LISTS},
        "skills and advantages": "",
        **dict.fromkeys(("school/rank", "school / rank", "school & rank", "school and rank", "schools"), "school"),
        **{f"advantages{joint}disadvantages": "either" for joint in ("/", " / ", " & ", " and ")},
        "advantages": "advantage",
        "disadvantages": "disadvantage",
        **dict.fromkeys(_UNUSED_LISTS.split(", "), UNUSED),
    },
    unused=frozenset((*PARTICULARS, *_UNUSED.split(", "))),
    # Insight may be in points, and a bare Rank may be the school's, so neither repeats the Insight Rank.
    single_values={**TRAIT_NAMES, **RING_NAMES, **STATS, "insight": "insight points", "rank": "rank"},
    attributes=frozenset((*TRAIT_NAMES.values(), *RINGS)),
    belongings=("mount", "steed", "horse", "pet", "servant"),
    with_subjects=frozenset(map(fold, (*SKILL_FAMILIES, *_PERKS))),
    before_own_names=("advantage", "disadvantage", "passion", "anxiety"),
    facts=frozenset(("school", "clan", "family")),
    rewrite=_rewrite_line,
)
