from contextlib import suppress
from random import Random

import pytest

import tests.games  # noqa: F401
from bot.engine import statline
from bot.engine.files.pasting import MOST_TEXT, read_pasted
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.play.unpacking import read_file
from bot.registry import registry
from tests.guards.parsers import floods, mangled

MAI = (
    "air 3, awareness 4, earth 2, fire 3, water 2, void 3, honor 6.5, status 3, glory 2.5, school doji courtier 3, "
    "courtier 5 (gossip), lore: law 2, tea ceremony 1, voice, brash 3"
)
MAI_BLOCKS = {
    "book": """Doji Mai, a Crane envoy
Air 3 (Awareness 4) Earth 2 Fire 3
Water 2 Void 3
Honor: 6.5 Status: 3.0 Glory: 2.5
School/Rank: Doji Courtier 3
Skills: Courtier (Gossip) 5, Lore: Law 2, Tea Ceremony 1
Advantages: Voice  Disadvantages: Brash (3)""",
    "pdf": """DOJI MAI
Air: 3 Earth: 2 Fire: 3 Water: 2 Void: 3
Awareness: 4
Honor: 6,5 Status: 3,0 Glory: 2,5
School/Rank: Doji Courtier/3. Skills: Courtier
(Gossip) 5, Lore: Law 2 (learnt in year 1), Tea
Ceremony 1. Advantages: Voice. Disadvantages:
Brash (3 points).""",
    "campaign wiki": """Doji Mai

Air: 3 Earth: 2 Fire: 3 Water: 2 Void: 3
Awareness: 4
Initiative: 4k3 Attack: Fan (3k2)
Honor: 6.5 (7.0 apparent) Status: 3 Glory: 2.5

School/Rank: Doji Courtier 3
Techniques: A Kind Word—Mai gains a Free Raise on Courtier, Sincerity 9, and Etiquette rolls.
A Second Word—Whoever hears her speak at court for an hour must roll, Willpower 8, or else believe her.
Advantages: Voice (add 1k1 when she sings)
Disadvantages: Brash (3pts)

Skill Name Rank Trait Roll Emphases and Mastery Abilities
†Courtier 5 Awa 9k4 Gossip, +3 Insight
Lore – Law 2 Int 5k3
†Tea Ceremony 1 Void 4k3
†School Skill""",
    "forum": """[b]Name:[/b] Doji Mai
[b]School:[/b] Doji Courtier School Insight: 131
School Rank: 3
| Air | Earth | Fire | Water | Void |
|---|---|---|---|---|
| 3 | 2 | 3 | 2 | 3 |
**Awareness** - 4
**Honour** 6.5 ■ ■ □ **Glory** 2.5 **Status** 3

## SKILLS (8xp)

  • Courtier (Gossip): 5
  • Lore (Law): 2 (2xp)
  • Tea Ceremony: 1
ADVANTAGES/DISADVANTAGES
  - Voice
  - Brash [3]
Equipment
  - Koku 5
  - Fans 2""",
}
WREN = (
    "str 0, sta -1, agl 2, dex 1, fgt 3, int 3, awe 2, pre 4, expertise: law 9, persuasion 10, "
    "ranged combat: pistol 5, dodge 5, will 9, toughness 5"
)
WREN_BLOCKS = {
    "book": """Wren, PL 8
STR 0 STA -1 AGL 2 DEX 1 FGT 3 INT 3 AWE 2 PRE 4
Skills: Expertise: Law 6 (+9), Persuasion 6 (+10), Ranged Combat: Pistol 4 (+5)
Advantages: Attractive, Well-informed
Defenses: Dodge 5, Will 9, Toughness 5/1""",
    "pdf": """WREN PL8 MR6

STR  0,  STA  –1,  AGL  2,  DEX  1,  FGT  3,  INT  3,  AWE  2,  PRE  4
Advantages: Attractive, Equipment 3. Skills: Expertise:
Law 6 (+9), Persuasion 6 (+10/+12), Ranged
Combat: Pistol 4
(+5). Offense: Init +2, Unarmed +3 (Damage 0), Pistol
+5 (Ranged Damage 3). Defense: Dodge 5, Tou 5/1*, Will 9.
Totals: Abilities 28 + Powers 0 + Skills 8 = 60""",
    "table": """Wren - PL 8
STR\tSTA\tAGL\tDEX\tFGT\tINT\tAWE\tPRE
0\t-1\t2\t1\t3\t3\t2\t4

Skills
Expertise (Law) +9, Persuasion +10, Ranged Combat (Pistol) +5

Offense
Initiative +2
Throw, +1 (DC 15)

Defense
Dodge +5 (DC 15), Toughness +5, Will +9""",
    "one long line": "Name: Wren Abilities (Base): Strength: 0 Stamina: -1 Agility: 2 Dexterity: 1 Fighting: 3 "
    "Intellect: 3 Awareness: 2 Presence: 4 Defense (Base): Dodge: 5 Toughness: 5 Will: 9 Skills: Expertise: Law (+9) "
    "Persuasion (+10) Ranged Combat: Pistol (+5) Advantages: Assessment",
}


def typed(line, game="l5r", then=""):
    apply_line(sheet := registry.sheets[game](), line)
    apply_line(sheet, then)
    return sheet


def pasted(text, game=""):
    return read_pasted(text, game).arrivals[0].finished()


@pytest.mark.parametrize("shape", MAI_BLOCKS)
def test_an_l5r_block_gives_the_sheet_of_its_typed_line(shape):
    (arrival,) = read_pasted(MAI_BLOCKS[shape]).arrivals
    # Only the forum's block gives an Insight of its own.
    same = typed(MAI, then="" if shape == "forum" else "insight 3")
    assert (arrival.name, arrival.finished()) == ("Doji Mai", same)


@pytest.mark.parametrize("shape", WREN_BLOCKS)
def test_a_mutants_block_gives_the_sheet_of_its_typed_line(shape):
    (arrival,) = read_pasted(WREN_BLOCKS[shape]).arrivals
    assert (arrival.name, arrival.finished()) == ("Wren", typed(WREN, "mm"))


def test_a_text_file_with_no_headings_is_a_block():
    data = WREN_BLOCKS["book"].replace("\n", "\r\n").encode()
    assert read_file("MESSAGE.TXT", data, "l5r") == read_pasted(WREN_BLOCKS["book"])


def test_all_that_is_not_on_the_sheet_is_listed_with_the_doubts_first():
    parcel = read_pasted("Wren\nPresence 4, Persuation 6, Presence 5\nToughness 5/1\nAdvantages: Attractive", "mm")
    assert parcel.skipped == (
        "Persuation 6 (did you mean Persuasion?)",
        "Presence 5 (it is given as 4 before that)",
    )
    assert parcel.unused == ("“/1” in Toughness", "Advantages: Attractive")
    assert parcel.arrivals[0].finished() == typed("presence 4, toughness 5", "mm")


@pytest.mark.parametrize(
    ("game", "block", "unsure"),
    [
        ("l5r", "ADVANTAGES Heraldry 3", "Advantages: Heraldry 3"),
        ("l5r", "Advantages: Sincerity 3", "Advantages: Sincerity 3"),
        ("l5r", "Disadvantages: Two raises", "Disadvantages: Two raises"),
        ("l5r", "Skills: Shintao 4 (Int)", "Skills: Shintao 4 (Int)"),
        ("l5r", "Skills: Lore: Old Courtier 4", "Skills: Lore: Old Courtier 4"),
        ("l5r", "family sent word", "family sent word"),
        ("l5r", "Clan: Crane Light Armor", "Clan: Crane Light Armor"),
        ("l5r", "Fan 4k2 3k1, Small", "Small"),
        ("l5r", "School/Rank: Katana", "School/Rank: Katana"),
        ("l5r", "Doubt: Reflexes 4", "Doubt: Reflexes 4"),
        ("mm", "Skills: Expertise: PL 4", "Skills: Expertise: PL 4"),
        ("l5r", "Yojimbo", "Yojimbo"),
        ("mm", "Skills: Interview 1 (-2)", "Skills: Interview 1 (-2)"),
        ("mm", "Skills: Bluff -2", "Skills: Bluff = -2"),
        ("mm", "Skills: Expertise: Current Stealth +4", "Skills: Expertise: Current Stealth = +4"),
        ("l5r", "Passion for tea 2", "Passion for tea 2"),
        ("mm", "Powers: Defensive Roll 3", "Powers: Defensive Roll 3"),
        ("mm", "Powers: Impervious 6", "Powers: Impervious 6"),
        ("mm", "Powers: Dodge 4", "Powers: Dodge 4"),
        ("mm", "Enemy: The Mob", "Enemy: The Mob"),
        ("mm", "Lean and wiry", "Lean and wiry"),
        ("mm", "Ward: Protection 10", "Ward: Protection 10"),
    ],
)
def test_a_heading_alone_puts_no_name_on_the_sheet_but_it_is_offered_as_a_typed_line(game, block, unsure):
    (arrival,) = read_pasted(f"Mai\nAwareness 3\n\n{block}", game).arrivals
    assert (arrival.finished(), arrival.unsure) == (typed("awareness 3", game), (unsure,))
    assert typed("awareness 3", game, then=unsure) != arrival.finished()


def test_a_new_name_in_quotes_is_meant():
    sheet = pasted('Presence 1\nCars 2\nSkills: "Bluff" 4\nPowers: Mind Control 8 (Sight) • 32 points')
    assert (sheet.skills, sheet.powers) == ({"Bluff": 4}, {"Mind Control": 8})


def test_two_characters_in_one_paste_are_not_made_into_one():
    parcel = read_pasted("Wren\nSTR 0 STA 1 PRE 4\n\nPike\nSTR 5 STA 4 PRE 1\nSkills: Intimidation 9")
    assert (parcel.arrivals[0].finished(), parcel.arrivals[0].unsure[-1]) == (typed("", "mm"), "Skills: Intimidation 9")
    assert "Paste one character" in parcel.advice


def test_a_checked_block_takes_its_insight_rank_from_its_school_too():
    (arrival,) = read_pasted("Mai\nVoid 3,\nSchool/Rank: Toku Bushi 3").arrivals
    assert arrival.model_copy(update={"corrections": "\n".join(arrival.unsure)}).finished().insight == 3


def test_the_game_is_asked_for_where_the_words_do_not_tell():
    with pytest.raises(Refusal, match="cannot tell"):
        read_pasted("Awareness 3")
    assert read_pasted("Awareness 3", usual_game="mm").arrivals[0].game == "mm"
    assert pasted("Oharu\nsharp tongue 3", "warring") == typed("sharp tongue 3", "warring")
    with pytest.raises(Refusal, match="no stats of Versailles"):
        read_pasted("A fine day at court", "versailles")


@pytest.mark.parametrize(
    ("game", "line", "same"),
    [
        ("l5r", "awareness 4 courtier 5 (gossip) honor 6,5 voice", "awa 4, courtier 5 (gossip), honor 6.5, voice"),
        ("l5r", "Skills: Courtier 5, School/Rank: Toku Bushi 3", "courtier 5, school toku bushi 3"),
        ("l5r", "School: Doji Courtier Rank: 3", "school doji courtier 3, insight rank 3"),
        ("l5r", "school doji courtier 1, rank 3", "school doji courtier 1, insight rank 3"),
        ("l5r", "Earth Ring 3, Honor Rank 6, Insight 176", "stamina 3, willpower 3, honor 6, ir 3"),
        (
            "l5r",
            "Advantages: Odd Luck (2), Perceived Honor 4, etiquette 2",
            "adv odd luck 2, perceived honor 4, etiquette 2",
        ),
        ("l5r", "Disadvantages: Compulsion: Dice (2), cant lie", "compulsion 2 (Dice), can't lie"),
        ("l5r", "Clan: Crane Clan Family: Doji", "clan crane, family doji"),
        ("mm", "presence 3 persuasion +8", "presence 3, persuasion 8"),
        ("mm", "Skills: Stealth 3 (+1), Defenses: Will 9 (5)", "stealth 1, will 9"),
        ("mm", "Strength 18 (+4), Stamina 10 (2)", "strength 4, stamina 10"),
    ],
)
def test_the_typed_line_takes_the_same_shapes(game, line, same):
    assert typed(line, game) == typed(same, game)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("l5r", "Honor Points 5"),
        ("l5r", "Skill 5"),
        ("l5r", "Talents: Juggling 3"),
        ("l5r", "Courtier Gossip 5"),
        ("l5r", "glory - 0.3"),
        ("mm", "Dodge/Parry 5"),
        ("mm", "Talents: Juggling 3"),
        ("mm", "Toughness 4+2"),
        ("warring", "expert fencer 5 quick draw 2"),
    ],
)
def test_a_doubtful_entry_is_questioned_and_never_stored_under_a_new_name(game, line):
    with pytest.raises(Refusal, match="In “"):
        typed(line, game)


def test_a_typed_line_says_what_it_left_out():
    entries = apply_line(registry.sheets["l5r"](), "Air 3 (Awareness 4, Reflexes 4), Initiative: 4k3, courtier 5 (9k4)")
    assert statline.left_out(entries) == ("Air 3, since its Traits make it 4", "Initiative: 4k3", "“9k4” in courtier")


@pytest.mark.parametrize(
    ("game", "line", "change", "result"),
    [
        ("l5r", "glory 2, honor 5", "glory +0.3, honor −1, status + .5", "glory 2.3, honor 4, status 1.5"),
        ("l5r", "air 3 (awa 4), void 3", "air +1, void points -1", "air 4 (awa 5), void 3, void points 2"),
        ("l5r", "courtier 3, strife 4", "courtier +1, strife -=3, ir +1", "courtier 4, strife 1, ir 2"),
        ("l5r", "doji courtier 2, brash 3", "doji courtier +1, brash -1", "doji courtier 3, brash 2"),
        ("l5r", "favours 2, passion song 2", "favours +1, passion song +2", "favours 3, passion song 4"),
        ("mm", "pre 3, claws 5", "pre -1, claws +2, hero points +1", "pre 2, claws 7, hero points 2"),
        ("mm", "pre 3", "persuasion +2, pre = -1", "pre -1, persuasion 5"),
        ("warring", "spear 2", "spear +1, bluster +2", "spear 3, bluster 2"),
    ],
)
def test_a_signed_number_changes_a_value(game, line, change, result):
    assert typed(line, game, change) == typed(result, game)


@pytest.mark.parametrize(
    ("game", "change"), [("l5r", "glory -1.1"), ("l5r", "void +9"), ("mm", "hp -2"), ("warring", "spear -1")]
)
def test_a_change_past_the_range_is_refused_with_the_present_value(game, change):
    with pytest.raises(Refusal, match=r"it is [\d.]+ now"):
        typed(change, game)


def test_a_mangled_block_gives_a_sheet_that_loads_again_or_else_is_refused():
    random, read = Random(0), 0
    blocks = [*MAI_BLOCKS.values(), *WREN_BLOCKS.values()]
    texts = [*(mangled(random.choice(blocks), random) for _ in range(120)), *random.sample(list(floods(MOST_TEXT)), 10)]
    for text in texts:
        with suppress(Refusal):
            sheet = pasted(text)
            read += type(sheet).load(sheet.dump()) == sheet
    assert 110 <= read < len(texts)


@pytest.mark.parametrize(("first_line", "is_missing"), [("", True), ("Nameless\n", False)])
def test_only_a_block_with_no_name_is_said_to_lack_one(first_line, is_missing):
    parcel = read_pasted(f"{first_line}Awareness 3, Courtier 2", "l5r")
    assert (parcel.arrivals[0].name, "I found no name" in parcel.advice) == ("Nameless", is_missing)
