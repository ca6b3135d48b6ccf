"""Blocks damaged as PDFs and forums damage them. What is stored without a question is what the whole block said."""

import re
import textwrap
from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest

import tests.games  # noqa: F401
from bot.engine.files.pasting import read_pasted
from bot.engine.refusal import Refusal
from tests.bot.engine.files.random_sheets import lines, mutant, samurai

BLOCKS = 12
# What else a block holds. It is full of names and numbers, and none is the sheet's.
OTHER_LINES = {
    "l5r": [
        "Initiative: 5k3 Attack: Katana (7k3) Reduction: 3",
        "Techniques: The Quiet Step, by which she gains a Free Raise on Stealth, and 2 more against Perception.",
        "Outfit: Light Armor, Sturdy Clothing, Daisho, Traveling Pack, Arrows 20, Koku 5",
        "Spells: Sense, Commune, Summon, Tempest of Air 1, Jade Strike 1",
    ],
    "mm": [
        "Advantages: Attractive, Benefit 2 (Wealth), Defensive Roll 3, Equipment 4, Improved Initiative, Luck 2",
        "Offense: Init +2, Unarmed +4 (Damage 1), Pistol +6 (Ranged Damage 3)",
        "Equipment: Leather Jacket (+1 Toughness), Pistol, Cell Phone",
        "Totals: Abilities 28 + Powers 14 + Advantages 11 + Skills 9 + Defenses 8 = 70",
    ],
}
STORY = (
    "She came to the city at 19, small, quick and driven, with a servant and little else. Her luck held for 3 years, "
    "until a debt to her family sent her north. Few there know her by sight, and fewer by name. Those who do will "
    "speak of her strength, her insight and the 2 duels that she declined, and then of the weather. "
)


def wrapped(rows, random):
    width = random.randint(38, 70)
    return [part for row in rows for part in textwrap.wrap(row, width, break_on_hyphens=False)]


def halves(rows, random):
    rows = wrapped(rows, random)
    middle = len(rows) // 2 + random.randint(-1, 2)
    return rows[:middle], rows[middle:]


def side_by_side(left, right):
    return [" ".join(pair).strip() for pair in zip_longest(left, right, fillvalue="")]


def two_columns(rows, random):
    return side_by_side(*halves(rows, random))


def beside_a_story(rows, random):
    return side_by_side(*random.sample([wrapped(rows, random), wrapped([STORY * 3], random)], 2))


def interleaved(rows, random):
    return [row for pair in zip_longest(*halves(rows, random)) for row in pair if row]


def headings_lost(rows, random):
    heading = re.compile(r"^(?:Skills|Advantages|Disadvantages|Powers|Defenses|Outfit|Spells|Offense|Equipment): ")
    return wrapped([heading.sub("", row) if random.random() < 0.6 else row for row in rows], random)


def line_breaks_lost(rows, random):
    return [" ".join(rows)]


DAMAGES = [wrapped, two_columns, beside_a_story, interleaved, headings_lost, line_breaks_lost]


def facts(sheet):
    """Each thing that the sheet says, as (kind, name, value). A default says nothing."""
    if sheet.game == "mm":
        return {(kind, *each) for kind in ("abilities", "skills", "powers") for each in getattr(sheet, kind).items()}
    blank, found = type(sheet)(), set()
    for field in ("honor", "glory", "status", "infamy", "insight", "clan", "family", "armor_tn", "temperament"):
        found |= {("stat", field, getattr(sheet, field))} - {("stat", field, getattr(blank, field))}
    for kind in ("traits", "schools", "features"):
        found |= {(kind, *each) for each in getattr(sheet, kind).items()}
    for name, skill in sheet.skills.items():
        found |= {("skill", name, value) for value in (skill.rank, *skill.emphases, skill.trait) if value}
    for kind in ("advantages", "disadvantages"):
        for name, perk in getattr(sheet, kind).items():
            found |= {(kind, name, value) for value in ("held", perk.points, *perk.people) if value}
    return found


def damaged(make, damage, seed):
    random = Random(f"{damage.__name__} {seed}")
    sheet, parts = make(random)
    rows = lines(parts, random.choice(["", ":"]), random.choice([", ", " "]))
    for other in random.sample(OTHER_LINES[sheet.game], 3):
        rows.insert(random.randint(1, len(rows)), other)
    return sheet, "\n".join(["Aya", *damage(rows, random)])


def reading(sheet, text):
    """What was stored rightly, and what was stored wrongly with no question about it."""
    with suppress(Refusal):
        parcel = read_pasted(text, sheet.game)
        stored, asked = facts(parcel.arrivals[0].finished()), " ".join((*parcel.skipped, *parcel.arrivals[0].unsure))
        # A Trait has its Ring's rank, and Insight the school's, while its own number is in question.
        implied = {fact for fact in stored if fact[0] == "traits" or fact[1] == "insight"}
        return stored & facts(sheet), stored - facts(sheet) - {f for f in implied if f[1].lower() in asked.lower()}
    return set(), set()


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("make", [samurai, mutant])
def test_no_value_is_stored_that_the_whole_block_did_not_have(make, damage):
    for seed in range(BLOCKS):
        sheet, text = damaged(make, damage, seed)
        assert not reading(sheet, text)[1], text


@pytest.mark.parametrize(
    ("make", "damage", "seed"),
    [
        *((samurai, two_columns, seed) for seed in (1108, 1270, 6251, 7652)),
        *((samurai, interleaved, seed) for seed in (1177, 1225, 1439, 6245, 6599, 7048, 10102, 12136)),
        *((mutant, interleaved, seed) for seed in (1015, 1334, 5040, 7037, 11117)),
    ],
)
def test_a_line_that_is_parted_from_its_end_gives_no_wrong_value(make, damage, seed):
    sheet, text = damaged(make, damage, seed)
    assert not reading(sheet, text)[1], text


def pasted(text, game):
    return read_pasted(text, game).arrivals[0]


@pytest.mark.parametrize("hyphen", ["-", "\u2010", "\u00ad"])
def test_a_word_that_is_broken_at_a_lines_end_is_made_whole(hyphen):
    sheet = pasted(f"Aya\nFire 3 (Agi{hyphen}\nlity 5)\nSkills: Tea Cere{hyphen}\nmony 2", "l5r").finished()
    assert (sheet.traits["Agility"], sheet.skill("Tea Ceremony")) == (5, 2)


def test_a_hyphen_in_a_name_is_kept_at_a_lines_end():
    text = "Aya\nPowers: Flight 2, Mind Control 3, Claws: Strength-\nbased Damage 4"
    assert pasted(text, "mm").finished().powers["Claws: Strength-based Damage"] == 4


def test_a_blank_line_after_every_line_parts_no_entry():
    text = "Aya\n\nSkills: Deception 4 (+5), Persuasion 6\n\n(+10), Insight 2 (+3)\n"
    assert pasted(text, "mm").finished().skills == {"Deception": 5, "Persuasion": 10, "Insight": 3}


def test_a_pages_number_is_not_taken_for_a_stats():
    arrival = pasted("Aya\nSTR 1 STA 1 AGL 2 DEX 4 FGT 2 INT 2 AWE 1 Presence\n12\n-2", "mm")
    assert arrival.is_tangled
    assert not arrival.finished().abilities


@pytest.mark.parametrize("make", [samurai, mutant])
def test_a_tangled_block_is_offered_whole_as_lines_that_can_be_saved(make):
    for seed in range(BLOCKS // 3):
        sheet, parts = make(Random(seed))
        text = "\n".join(["Aya", "Equipment: Rope,", "Notes: none", *lines(parts)])
        (arrival,) = read_pasted(text, sheet.game).arrivals
        assert not facts(arrival.finished())
        assert arrival.model_copy(update={"corrections": "\n".join(arrival.unsure)}).finished() == sheet


@pytest.mark.parametrize(("damage", "share"), [(wrapped, 0.95), (headings_lost, 0.8)])
@pytest.mark.parametrize("make", [samurai, mutant])
def test_light_damage_leaves_most_of_a_block_read(make, damage, share):
    blocks = [damaged(make, damage, seed) for seed in range(BLOCKS // 2)]
    assert sum(len(reading(*block)[0]) for block in blocks) >= share * sum(len(facts(sheet)) for sheet, _ in blocks)
