"""The sheet in words."""

from collections.abc import Iterable

from bot.engine.characters import Item, Section
from bot.engine.names import listing
from bot.rules.l5r.sheet_parts import STANDINGS, Anxiety, Feature, Flaw, Passion, Perk, Policy
from bot.rules.l5r.stats import Stats
from bot.rules.l5r.traits import RINGS, Trait


def tenths(points: int) -> str:
    """Points of Honor, Glory, Status or Infamy as players write them: 65 is 6.5."""
    return f"{points / 10:.1f}"


def _entry(name: str, number: int | str, notes: Iterable[str | None] = ()) -> Item:
    inside = ", ".join(note for note in notes if note)
    brackets = f" ({inside})" if inside else ""
    return Item(name, f"{number}{brackets}") if number else Item(name + brackets)


def _perk(name: str, perk: Perk) -> Item:
    return _entry(name, perk.points, [*perk.people, perk.sphere if isinstance(perk, Flaw) else None])


def _feeling(feeling: Passion | Anxiety) -> Item:
    return _entry(feeling.name, feeling.points, [feeling.tie, "intense" if feeling.intense else None])


def _feature(sheet: Stats, feature: Feature, points: int) -> Item:
    notes = {Feature.INFORMANT: sheet.informants, Feature.YOJIMBO: [f"Insight Rank {points}"]}.get(feature, [])
    if not sheet.feature(feature):
        notes = ["spent" if feature is Feature.UNSEEN_ALLY else "lost to Infamy"]
    return _entry(feature, points, notes)


def _changed_orders(sheet: Stats) -> list[Item]:
    orders = (
        ("rerolls", sheet.rerolls, Policy.ALWAYS),
        ("reactions", sheet.reactions, Policy.ALWAYS),
        ("Void reactions", sheet.void_reactions, Policy.NEVER),
        ("Void defence", sheet.void_defence, Policy.NEVER),
        ("keep", sheet.keeping, None),
    )
    return [Item(f"{name} {order}") for name, order, default in orders if order is not default]


def _warnings(sheet: Stats) -> list[Item]:
    """Warn of an Insight Rank below the School Rank. It is nearly always an oversight, but is not corrected here."""
    schooled = max(sheet.schools.values(), default=0)
    doubt = f"Insight Rank is below School Rank, which costs Composure. “insight {schooled}” raises it."
    return [Item(doubt)] if sheet.insight < schooled else []


def _lineage(sheet: Stats) -> list[str]:
    return [f"{name} {kind}" for name, kind in ((sheet.clan, "Clan"), (sheet.family, "family")) if name]


def public_facts(sheet: Stats) -> list[str]:
    schools = [_entry(school, rank).text for school, rank in sheet.schools.items()]
    return [*_lineage(sheet), *schools, f"Status {tenths(sheet.status)}", f"Glory {tenths(sheet.glory)}"]


def describe(sheet: Stats) -> list[Section]:
    standings = [Item(s.title(), tenths(getattr(sheet, s))) for s in STANDINGS if s != "infamy" or sheet.infamy]
    strife = [Item("", str(sheet.strife)), Item("Composure", str(sheet.composure))]
    skills = sorted(sheet.skills.items())
    lists = {
        "Skills": [_entry(name, str(skill.rank), [*skill.emphases, skill.trait]) for name, skill in skills],
        "School": [*(_entry(school, rank) for school, rank in sheet.schools.items()), *map(Item, sheet.paths)],
        "Lineage": [Item(each) for each in _lineage(sheet)],
        "Armor TN": [Item("", str(sheet.armor_tn))] if sheet.armor_tn else [],
        "Advantages": [_perk(name, perk) for name, perk in sheet.advantages.items()],
        "Disadvantages": [_perk(name, flaw) for name, flaw in sheet.disadvantages.items()],
        "Features": [_feature(sheet, feature, points) for feature, points in sheet.features.items()],
        "Passions": [_feeling(passion) for passion in sheet.passions],
        "Anxieties": [_feeling(anxiety) for anxiety in sheet.anxieties],
        "For now": [Item(f"{effect.mark} {effect.person} (this {effect.lasts})") for effect in sheet.effects],
        "Standing orders": _changed_orders(sheet),
    }
    return [
        *(Section(r, [Item(t, str(sheet.trait(t))) for t in pair], sheet.ring(r)) for r, pair in RINGS.items()),
        Section("Void", [Item("Void Points", str(sheet.void_points))], sheet.void),
        Section("Standing", [*standings, Item("Insight Rank", str(sheet.insight))]),
        Section("Strife", [*strife, Item("Compromised")] if sheet.compromised else strife, separator=" · "),
        *(Section(title, items) for title, items in lists.items()),
        Section("Check", _warnings(sheet), is_advice=True),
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
