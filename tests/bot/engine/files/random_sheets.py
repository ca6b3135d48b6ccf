"""Random sheets, and the lines that a stat block would give them in."""

from bot.engine.characters import Temperament
from bot.rules.l5r.catalogue import OTHER_ADVANTAGES
from bot.rules.l5r.schools import School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import KNOWN_FLAWS, Flaw, Perk, Skill
from bot.rules.l5r.traits import EMPHASES, KNOWN_SKILLS, RINGS, SKILL_FAMILIES, Trait
from bot.rules.parley.sheet import MutantSheet
from bot.rules.parley.traits import DEFENCES, SHORT_ABILITIES, SKILLS, WITH_SUBJECTS

POWERS = ["Claws: Strength-based Damage", "Mind Control", "Flight", "Enhanced Strength", "Dread: Cumulative Affliction"]


def samurai(random):
    """A sheet, and its parts as (label, [(name, value)])."""
    skills = random.sample([name for name in KNOWN_SKILLS if name not in SKILL_FAMILIES], random.randint(1, 8))
    sheet = L5RSheet(
        traits={trait: random.randint(1, 7) for trait in Trait},
        skills={
            name: Skill(
                rank=random.randint(1, 10), emphases=[e for e in EMPHASES.get(name, ()) if random.random() < 0.4]
            )
            for name in skills
        },
        honor=random.randint(0, 100),
        glory=random.randint(0, 100),
        status=random.randint(0, 100),
        insight=random.randint(1, 5),
        clan=random.choice(["Crane", "Scorpion"]),
        family=random.choice(["Doji", "Shosuro"]),
        schools={random.choice([*map(str, School), "Hida Bushi"]): random.randint(1, 5)},
        advantages={name: Perk(points=random.randint(1, 9)) for name in random.sample(OTHER_ADVANTAGES, 2)},
        disadvantages={
            name: Flaw(points=random.randint(1, 9), sphere=KNOWN_FLAWS[name])
            for name in random.sample(list(KNOWN_FLAWS), 2)
        },
        temperament=random.choice(list(Temperament)),
    )
    traits = [("Void" + random.choice(["", " Ring"]), sheet.void)]
    for ring, pair in RINGS.items():
        higher = [(trait.value, sheet.trait(trait)) for trait in pair if sheet.trait(trait) > sheet.ring(ring)]
        inside = "".join(f" ({name} {rank})" for name, rank in higher)
        traits += random.choice(
            [
                [(trait.value, sheet.trait(trait)) for trait in pair],
                [(ring, f"{sheet.ring(ring)}{inside}")],
                [*higher, (f"{ring} Ring", sheet.ring(ring))],
            ]
        )
    standing = [(name.title(), getattr(sheet, name) / 10) for name in ("honor", "glory", "status")]
    facts = [("Clan", sheet.clan), ("Family", sheet.family), ("Temperament", sheet.temperament.value)]

    def skill(name, held):
        inside = f"({', '.join(held.emphases)})" if held.emphases else ""
        return random.choice([(f"{name} {inside}".strip(), held.rank), (name, f"{held.rank} {inside}".strip())])

    def perks(held):
        return [(name, random.choice(["{}", "({})", "({} pts)"]).format(perk.points)) for name, perk in held.items()]

    return sheet, [
        ("", [*traits, *standing, ("Insight Rank", sheet.insight)]),
        *(("", [fact]) for fact in facts),
        ("School/Rank", list(sheet.schools.items())),
        ("Skills", [skill(*each) for each in sheet.skills.items()]),
        ("Advantages", perks(sheet.advantages)),
        ("Disadvantages", perks(sheet.disadvantages)),
    ]


def mutant(random):
    names = [name for name in SKILLS if name not in (*DEFENCES, *WITH_SUBJECTS)]
    skills = [*random.sample(names, 4), *(f"{name}: {random.choice(['Law', 'Big Guns'])}" for name in WITH_SUBJECTS)]
    sheet = MutantSheet(
        abilities={name: random.randint(-2, 8) for name in SHORT_ABILITIES.values()},
        skills={name: random.randint(9, 20) for name in (*skills, *DEFENCES)},
        powers={name: random.randint(1, 12) for name in random.sample(POWERS, 2)},
    )

    form = random.choice(["{whole}", "+{whole}", "{ranks} (+{whole})"])

    def total(name):
        whole = sheet.skills[name]
        ranks = whole - sheet.abilities[SKILLS[name.partition(":")[0]]]
        return form.format(whole=whole, ranks=ranks)

    short = {name: form.upper() for form, name in SHORT_ABILITIES.items()}
    return sheet, [
        ("", [(random.choice([name, short[name]]), rank) for name, rank in sheet.abilities.items()]),
        ("Skills", [(name, total(name)) for name in skills]),
        ("Defenses", [(name, f"{sheet.skills[name]}{random.choice(['', '/1'])}") for name in DEFENCES]),
        ("Powers", list(sheet.powers.items())),
    ]


def entries(pairs, colon=""):
    return [f"{name}{'' if str(value).startswith('(') else colon} {value}" for name, value in pairs]


def lines(parts, colon="", bare_gap=", "):
    return [
        f"{label}: {', '.join(entries(pairs))}" if label else bare_gap.join(entries(pairs, colon))
        for label, pairs in parts
    ]
