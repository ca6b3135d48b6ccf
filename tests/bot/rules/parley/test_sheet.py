import pytest

from bot.engine.d20 import degrees
from bot.engine.files.pasting import read_pasted
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.rules.parley.checks import standard_bonus
from bot.rules.parley.keywords import Keyword, bare_words
from bot.rules.parley.sheet import MutantSheet


def sheet(*lines):
    made = MutantSheet()
    for line in lines:
        apply_line(made, line)
    return MutantSheet.load(made.dump())


@pytest.mark.parametrize(
    ("total", "natural", "expected"),
    [
        (10, 0, 1),
        (14, 0, 1),
        (15, 0, 2),
        (9, 0, -1),
        (5, 0, -1),
        (4, 0, -2),
        (0, 0, -2),
        (9, 1, 1),
        (4, 1, -1),
        (10, 1, 2),
    ],
)
def test_each_five_is_a_degree_and_a_natural_twenty_is_one_better(total, natural, expected):
    assert degrees(total, 10, natural=bool(natural)) == expected


def test_the_standard_bonus_is_two_and_from_three_degrees_five():
    assert [standard_bonus(n) for n in (-1, 1, 2, 3, 4)] == [0, 2, 2, 5, 5]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("persuasion", ("Persuasion", 8)),
        ("DECEPTION", ("Deception", 3)),
        ("intim", ("Intimidation", 3)),
        ("will", ("Will", 2)),
        ("perception", ("Perception", 2)),
        ("technology", ("Technology", 4)),
        ("stealth", ("Stealth", -1)),
        ("pre", ("Presence", 3)),
        ("strength", ("Strength", 0)),
        ("firearms", ("Expertise: Firearms", 7)),
        ("expertise (law)", ("Expertise: Law", 5)),
        ("Expertise: bees", ("Expertise: Bees", 4)),
        ("claws", ("Claws", 6)),
        ("mind control", ("Mind control", 9)),
    ],
)
def test_a_listed_skill_is_its_whole_bonus_and_an_unlisted_one_uses_its_ability(typed, expected):
    line = "PRE=3; awe 2, int: 4, agl -1, persuasion 8, expertise: firearms 7, expertise 5 (law), power claws 6"
    assert sheet(line, "mind control 9").trait(typed, "Ada") == expected


def test_a_trait_that_is_not_on_the_sheet_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean Claws"):
        sheet("claws 3").trait("clews", "Ada")
    with pytest.raises(Refusal, match="/character set"):
        sheet().trait("xyzzy", "Ada")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("persuation 4", "did you mean Persuasion"),
        ("expertize law 4", "did you mean Expertise"),
        ("keywrd children 2", "did you mean keyword"),
        ("presence 51", "from -5 to 50"),
        ("presence", "add a number"),
        ("hero points -2", "from 0 to 20"),
        ("keyword vault 13", r"\+2, -2"),
        ("keyword !!!", "letter or a digit"),
        ("keyword", "cannot be blank"),
        ("claws 3 fangs 2", "put a comma"),
        ("x" * 61 + " 3", "60 characters"),
        ("group " + "x" * 61, "60 characters"),
        ("group", "some words"),
        ("no claws", "no trait called"),
        ("leans peace (fond)", "strength of leaning"),
        (", ".join(f"keyword word{n}x" for n in range(26)), "at most 25"),
    ],
)
def test_a_bad_entry_is_refused_with_the_reason(line, problem):
    with pytest.raises(Refusal, match=problem):
        sheet(line)


SECRETS = (
    'keyword children, keyword -taxes, keyword "old war" (negative, major), keyword oil +5, group Vault 13, '
    'enemy of Raiders, party players, leans Share the well (zealous), leans Flee, mind "tired, afraid", dc 15'
)


def test_an_npcs_secrets_fit_the_typed_line_and_are_no_part_of_what_a_player_is_shown():
    assert dict(sheet(SECRETS).secrets()) == {
        "Keywords": "children +2, taxes -2, old war -5, oil +5",
        "Group": "Vault 13",
        "Enemies": "Raiders",
        "Party": "players",
        "Leanings": "“Share the well” 10, “Flee” 3",
        "State of mind": "tired, afraid",
        "DC to move": "15",
    }
    assert sheet(SECRETS).describe() == sheet().describe()
    assert sheet(SECRETS).without_secrets() == sheet()


def test_no_takes_an_entry_off():
    line = "no claws, no keyword CHILDREN, no group, no enemy raiders, no leans flee, no mind, no dc, no expertise law"
    typed = "claws 2, expertise law 3, keyword children, group A, enemy Raiders, leans Flee, mind calm, dc 12"
    assert sheet(typed, line) == sheet()


def test_taking_off_mind_control_leaves_the_state_of_mind():
    assert sheet("mind control 8, mind calm", "no mind control") == sheet("mind calm")
    assert sheet("mind control 8, mind calm", "no mind calm") == sheet("mind control 8")


@pytest.mark.parametrize("line", ["no mind control 8", "no leaning Pay up 5"])
def test_a_removal_that_matches_nothing_is_refused(line):
    with pytest.raises(Refusal, match="Did you mean"):
        sheet("mind control 8, mind calm, leaning Pay up 5", line)


@pytest.mark.parametrize(
    ("word", "speech", "hit"),
    [
        ("children", "Think of the CHILDREN!", True),
        ("children", "the children’s future", True),
        ("children", "_children_", True),
        ("café", "Meet at the Cafe.", True),
        ("naive", "How naïve", True),
        ("old war", "the old, old...\nwar", True),
        ("co-op", "our coop", True),
        ("co-op", "our co op", True),
        ("don't", "dont", True),
        ("вода", "Нам нужна ВОДА!", True),
        ("平和", "私は平和を望む", True),
        ("children", "grandchildren", False),
        ("war", "toward the warlord", False),
        ("old war", "bold ward", False),
        ("old war", "war of old", False),
        ("well", "we'll see", False),
        ("won", "I won't", False),
        ("कम", "कमी", False),
    ],
)
def test_keywords_match_whole_across_case_accents_and_punctuation(word, speech, hit):
    assert Keyword(word=word).is_in(bare_words(speech)) is hit


@pytest.mark.parametrize(
    ("block", "is_asked"),
    [
        ("PRE 4\nSkills: Deception +6, Insight +2", True),
        ("STR 4\nSkills: Deception +6, Insight +2", False),
        ("PRE 4\nSkills: Deception (+6)", False),
    ],
)
def test_the_preview_asks_whether_a_signed_skill_is_only_ranks_where_its_ability_would_change_it(block, is_asked):
    assert ("only ranks" in read_pasted(f"Mai\n{block}", "mm").advice) == is_asked
