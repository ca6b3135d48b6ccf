"""The sheet in words."""

from collections.abc import Iterable

from bot.engine.memory.differences import ADVICE_HEADING
from bot.engine.names import listing
from bot.rules.l5r.sheet_parts import STANDINGS, Anxiety, Feature, Flaw, Passion, Perk, Policy
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import RINGS, Trait


def tenths(points: int) -> str:
    """Points of Honor, Glory, Status or Infamy as players write them: 65 is 6.5."""
    return f"{points / 10:.1f}"


def _entry_text(name: str, number: int | str, notes: Iterable[str | None] = ()) -> str:
    inside = ", ".join(note for note in notes if note)
    return " ".join(part for part in (name, str(number or ""), f"({inside})" if inside else "") if part)


def _perk_text(name: str, perk: Perk) -> str:
    return _entry_text(name, perk.points, [*perk.people, perk.sphere if isinstance(perk, Flaw) else None])


def _feeling_text(feeling: Passion | Anxiety) -> str:
    return _entry_text(feeling.name, feeling.points, [feeling.tie, "intense" if feeling.intense else None])


def _feature_text(sheet: Stats, feature: Feature, points: int) -> str:
    notes = {Feature.INFORMANT: sheet.informants, Feature.YOJIMBO: [f"Insight Rank {points}"]}.get(feature, [])
    if not sheet.feature(feature):
        notes = ["spent" if feature is Feature.UNSEEN_ALLY else "lost to Infamy"]
    return _entry_text(feature, points, notes)


def _changed_orders(sheet: Stats) -> list[str]:
    orders = (
        ("rerolls", sheet.rerolls, Policy.ALWAYS),
        ("reactions", sheet.reactions, Policy.ALWAYS),
        ("Void reactions", sheet.void_reactions, Policy.NEVER),
        ("Void defence", sheet.void_defence, Policy.NEVER),
        ("keep", sheet.keeping, None),
    )
    return [f"{name} {order}" for name, order, default in orders if order is not default]


def _warnings(sheet: Stats) -> list[str]:
    """Warn of an Insight Rank below the School Rank. It is nearly always an oversight, but is not corrected here."""
    schooled = max(sheet.schools.values(), default=0)
    doubt = f"Insight Rank is below School Rank, which costs Composure. “insight {schooled}” raises it."
    return [doubt] if sheet.insight < schooled else []


def _lineage(sheet: Stats) -> list[str]:
    return [f"{name} {kind}" for name, kind in ((sheet.clan, "Clan"), (sheet.family, "family")) if name]


def public_facts(sheet: Stats) -> list[str]:
    schools = [_entry_text(school, rank) for school, rank in sheet.schools.items()]
    return [*_lineage(sheet), *schools, f"Status {tenths(sheet.status)}", f"Glory {tenths(sheet.glory)}"]


def describe(sheet: Stats) -> list[tuple[str, str]]:
    standings = [f"{s.title()} {tenths(getattr(sheet, s))}" for s in STANDINGS if s != "infamy" or sheet.infamy]
    strife = f"{sheet.strife} · Composure {sheet.composure}" + (" · Compromised" if sheet.compromised else "")
    skills = sorted(sheet.skills.items())
    lists = {
        "Skills": [_entry_text(name, str(skill.rank), [*skill.emphases, skill.trait]) for name, skill in skills],
        "School": [*(_entry_text(school, rank) for school, rank in sheet.schools.items()), *sheet.paths],
        "Lineage": _lineage(sheet),
        "Armor TN": [str(sheet.armor_tn)] if sheet.armor_tn else [],
        "Advantages": [_perk_text(name, perk) for name, perk in sheet.advantages.items()],
        "Disadvantages": [_perk_text(name, flaw) for name, flaw in sheet.disadvantages.items()],
        "Features": [_feature_text(sheet, feature, points) for feature, points in sheet.features.items()],
        "Passions": [_feeling_text(passion) for passion in sheet.passions],
        "Anxieties": [_feeling_text(anxiety) for anxiety in sheet.anxieties],
        "For now": [f"{effect.mark} {effect.person} (this {effect.lasts})" for effect in sheet.effects],
        "Standing orders": _changed_orders(sheet),
        ADVICE_HEADING: _warnings(sheet),
    }
    return [
        *((f"{r} {sheet.ring(r)}", ", ".join(f"{t} {sheet.trait(t)}" for t in pair)) for r, pair in RINGS.items()),
        (f"Void {sheet.void}", f"Void Points {sheet.void_points}"),
        ("Standing", ", ".join([*standings, f"Insight Rank {sheet.insight}"])),
        ("Strife", strife),
        *((title, ", ".join(entries)) for title, entries in lists.items() if entries),
    ]


def defaults(sheet: Stats, named: set[str]) -> str:
    unset = [trait for trait in Trait if trait not in sheet.traits and trait is not Trait.VOID]
    traits = "Traits 2" if len(unset) == len(Trait) - 1 else "other Traits 2" if len(unset) > 3 else ""
    stats = {"insight": "Insight Rank 1", "honor": "Honor 5.0", "glory": "Glory 1.0", "status": "Status 1.0"}
    return listing(
        [
            *([traits] if traits else [f"{trait} 2" for trait in unset]),
            *([] if Trait.VOID in sheet.traits else ["Void 2"]),
            *(words for stat, words in stats.items() if stat not in named),
            "other skills 0" if sheet.skills else "skills 0",
        ]
    )
