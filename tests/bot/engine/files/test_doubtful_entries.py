"""Entries that could be read in more than one way, in every game and by every route."""

import pytest

from bot.engine.files.pasting import read_pasted
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.engine.statline import left_out
from bot.play.unpacking import read_file
from bot.registry import registry
from tests.bot.engine.files.test_pasting import typed


@pytest.mark.parametrize(
    ("game", "sheet", "line", "question"),
    [
        ("l5r", "", "set courtier 4", "“courtier” alone"),
        ("l5r", "courtier 3", "courtier 3 to 4", "just a name and its number"),
        ("warring", "", "fencer – 5", "just 5 to set it"),
        ("mm", "", "keyword taxes–2", "end a keyword with"),
        ("mm", "", "keyword - taxes 5", "end a keyword with"),
        ("mm", "", "keyword taxes negative", "end a keyword with"),
        ("mm", "", "Keywords: gold +2, taxes -2", "put keyword before each"),
        ("l5r", "void 3", "void 2/3", "“void 3, void points 2”"),
        ("l5r", "", "history 2", "did you mean Lore: History"),
        ("l5r", "lore: heraldry 1", "heraldry +1", "did you mean Lore: Heraldry"),
        ("mm", "", "persuasion 8/+11", "just the whole bonus"),
        ("l5r", "", "invest 2", "did you mean Investigation"),
        ("l5r", "", "bump courtier up 1", "no stat that I know"),
        ("l5r", "", "new skill falconry 2", "no stat that I know"),
        ("mm", "", "give hero point 1", "no stat that I know"),
        ("l5r", "", "increase glory by 1", "just a name and its number"),
        ("mm", "", "raise presence by 1", "just a name and its number"),
        ("mm", "", "mind control rank 8", "just a name and its number"),
        ("warring", "", "fencer rating 5", "just a name and its number"),
        ("warring", "fencer 3", "set fencer to 5", "just a name and its number"),
        ("warring", "spearman 3", "spear +1", "did you mean spearman"),
        ("mm", "fire control 8", "fier control 6", "did you mean Fire control"),
        ("l5r", "lore: crane clan 2", "lore: crain clan 3", "did you mean Lore: Crane Clan"),
        ("l5r", "", "advantage Large Quick", "a comma or brackets after Large"),
        ("l5r", "", "all rings 3", "no stat that I know"),
        ("l5r", "", "disadvantage Low rank 2", "in quotes"),
        ("l5r", "", "courtier 8k4", "give Courtier just one number"),
        ("mm", "", "persuasion 5+3", "give Persuasion just one number"),
        ("l5r", "", "Disadvantages: Brash/Contrary", "a comma or brackets after Brash"),
        ("l5r", "", "Disadvantages: Contray", "did you mean Contrary"),
        ("l5r", "", "insight +5", "only the Insight Rank"),
        ("l5r", "", "glory 3 points", "give the rank"),
        ("mm", "", "diplomacy 8", "has Persuasion for that"),
        ("mm", "persuasion 8", "persuasion (+1)", "a change or the whole bonus"),
        ("warring", "expert fencer 5", "fencer +1", "did you mean expert fencer"),
        ("versailles", "reputation noble 2", "reputation nobel +1", "did you mean Noble"),
        ("versailles", "", "belief God is just 3 wit 7", "put a comma"),
        ("versailles", "", "Beliefs: God sees 3, Reputation is all 2", "in quotes if it is a Belief"),
        ("versailles", "", "Beliefs: God sees 3, wti 7", "in quotes if it is a Belief"),
        ("versailles", "", "baron, clergy 1", "already given as Noble"),
        ("versailles", "", "reputation noble 2, clergy 1", "put “reputation” or “class”"),
        ("versailles", "", "reputation noble 2, baron 3", "a title takes no number"),
        ("versailles", "", "belief value 3", "give its name"),
        ("versailles", "favour from Orsay minor", "favour from Orsay +1", "takes no sign"),
    ],
)
def test_a_doubtful_typed_entry_is_questioned(game, sheet, line, question):
    with pytest.raises(Refusal, match=question):
        typed(sheet, game, then=line)


@pytest.mark.parametrize(
    ("game", "sheet", "word", "name"),
    [
        ("warring", "spearman 3", "", "spear"),
        ("warring", "liar 3", "", "easy to talk to"),
        ("warring", "", "", "high rank"),
        ("warring", "", "", "skills with horses"),
        ("warring", "", "", "age of wisdom"),
        ("warring", "", "", "knows the score"),
        ("warring", "friend of the Oda 3", "", "friend of the Mori"),
        ("mm", "fire control 8", "", "ice control"),
        ("l5r", "lore: crab clan 2", "", "lore: crane clan"),
        ("l5r", "", "advantage", "Quick wit"),
    ],
)
def test_an_ordinary_name_needs_no_quotes(game, sheet, word, name):
    assert typed(sheet, game, then=f"{word} {name} 2") == typed(sheet, game, then=f'{word} "{name}" 2')


@pytest.mark.parametrize(
    ("game", "line", "plain"),
    [
        ("l5r", "awareness 4 and courtier 5", "awareness 4, courtier 5"),
        ("warring", "spear 3, and liar 2", "spear 3, liar 2"),
        ("l5r", "Crane Clan, Doji family", "clan Crane, family Doji"),
        ("l5r", "anxiety losing rank 2, advantage Luck rank 3", 'anxiety "losing rank" 2, luck 3'),
        ("warring", "Swordsman (4)", "Swordsman 4"),
        ("mm", "keyword - taxes, keyword - gold +2", "keyword -taxes, keyword gold"),
        ("mm", 'keyword: - taxes, Keywords: - "high rent"', 'keyword taxes -2, keyword "high rent" -2'),
        ("mm", "keyword – taxes, keyword –war, group: - Whigs", "keyword taxes -2, keyword war -2, group Whigs"),
        ("mm", "keyword taxes -, keyword gold+, keyword war: -", "keyword taxes -2, keyword gold, keyword war -2"),
        ("warring", "Age 9, Traits: spear 3, social skills: 2", "spear 3, social skills 2"),
        ("l5r", "height 5, zeni 3, void 3", "void 3"),
        ("versailles", "Title: Baron Wit: 7 Spite 4, Guild: none, age 40", "rank baron, wit 7, spite 4"),
        ("versailles", "Reputations: Noble 2, Clergy 1, baron", "reputation noble 2, reputation clergy 1, baron"),
        ("versailles", "Reputation (Noble) 2, believes that God sees 3", "reputation noble 2, belief God sees 3"),
        (
            "versailles",
            "owes a favour to Luc: minor, Favours held: Luc (5), Luc 3",
            "owes Luc 3, owed by Luc 5, owed by Luc 3",
        ),
        ("warring", "- spear 3\n2. liar 2 • **quick** 1, 'sly' [4], old—5", "spear 3, liar 2, quick 1, sly 4, old 5"),
        ("l5r", "`Courtier [Gossip] 4, Perform - Song 2`", "courtier 4 (gossip), perform: song 2"),
        ("mm", "Expertise [Law] 7, *flight* 3", "expertise: law 7, flight 3"),
        ("versailles", "belief - 'God sees' 3, belief «Gold rules» 2", "belief God sees 3, belief Gold rules 2"),
        ("versailles", "Belief: France needs peace (3), Wit (7)", "belief France needs peace 3, wit 7"),
    ],
)
def test_an_ordinary_spelling_is_read(game, line, plain):
    assert typed(line, game) == typed(plain, game)


def test_a_change_may_begin_a_skill_or_a_power():
    assert (typed("falconry +1").skill("Falconry"), typed("flight +2", "mm").powers) == (1, {"Flight": 2})


def test_quotes_keep_a_name_that_would_be_questioned():
    assert typed('"one to look up to" 3', "warring").traits == {"one to look up to": 3}
    assert typed('"[old] *fox*" 3', "warring").traits == {"[old] *fox*": 3}
    assert typed('"Bluff" 3, power Notice 2', "mm").powers == {"Bluff": 3, "Notice": 2}


@pytest.mark.parametrize(
    ("game", "line", "parts"),
    [
        ("l5r", "awareness 4, awa 3, glory +1, glory +2", ("awareness 4, since awa 3 follows",)),
        ("l5r", "lore (law) 2, lore (history) 3, void 3, void 3", ()),
        ("warring", "fencer 5, fencer 3", ("fencer 5, since fencer 3 follows",)),
        ("versailles", "favour from Orsay 3, favour from Orsay 5", ()),
        ("versailles", "wit 7 (8 at cards), favour from Orsay (minor)", ("“8 at cards” in wit",)),
    ],
)
def test_what_a_typed_line_does_not_use_is_listed(game, line, parts):
    assert left_out(apply_line(registry.sheets[game](), line)) == parts


def imported(text, game):
    return read_file("court.csv", text.encode(), game)


def test_two_enemies_on_a_typed_line_have_the_points_of_both():
    assert typed("sworn enemy 3 (Goro), sworn enemy 5 (Rei)") == typed("sworn enemy 8 (Goro, Rei)")
    assert typed("sworn enemy: Goro 3, sworn enemy: Rei 4") == typed("sworn enemy 7 (Goro, Rei)")
    assert typed("disadvantage sworn enemy: Goro 3, sworn enemy 4 (Rei)") == typed("sworn enemy 7 (Goro, Rei)")


def test_a_block_keeps_two_favours_from_one_person():
    (arrival,) = read_pasted("Luc\nfavour from Orsay 3\nfavour from Orsay 5", "versailles").arrivals
    assert len(arrival.finished().favours_held) == 2


def test_a_row_may_not_give_any_skill_twice():
    with pytest.raises(Refusal, match="given as 2 under Lore: Law"):
        imported("Name,Lore: Law,Skills\nAya,2,Lore: Law 4\n", "l5r")


@pytest.mark.parametrize(
    ("game", "text", "line", "columns"),
    [
        ("l5r", "Name,Courtier,Roll,Etiquette,Roll\nAya,3,6k3,2,5k3\n", "courtier 3, etiquette 2", ["Roll"]),
        ("l5r", "Name,Void,Age\nAya,3,22\n", "void 3", ["Age"]),
        ("mm", "Name,Character,Will\nSam,Pike,4\n", "will 4", ["Character"]),
        ("warring", "Name,Age,Spear,Total\nAya,9,2,2\nBo,44,1,1\n", "Spear 2", ["Age", "Total"]),
        ("warring", "Name,Spear,Home\nAya,2,District 9\n", "Spear 2", ["Home"]),
    ],
)
def test_a_column_that_is_no_stat_is_listed_and_stops_nothing(game, text, line, columns):
    parcel = imported(text, game)
    assert parcel.arrivals[0].finished() == typed(line, game)
    assert parcel.skipped == tuple(f"the column {heading}" for heading in columns)


@pytest.mark.parametrize(
    ("game", "headings", "cells", "line"),
    [
        ("versailles", "Belief 1,Belief 2", "God sees 5,Gold rules 2", "belief God sees 5, belief Gold rules 2"),
        ("l5r", "Advantage #1,Skill1", "Voice,Courtier 3", "voice, courtier 3"),
    ],
)
def test_the_number_that_counts_columns_is_no_part_of_a_name(game, headings, cells, line):
    assert imported(f"Name,{headings}\nAya,{cells}\n", game).arrivals[0].finished() == typed(line, game)


def test_only_a_game_with_skills_is_told_how_to_head_one():
    assert not imported("Name,Wit,Home\nLuc,3,Paris\n", "versailles").advice


def test_a_spreadsheet_on_its_side_is_refused():
    with pytest.raises(Refusal, match="run down the side"):
        imported("Name,Aya,Bo\nAwareness,4,2\nCourtier,5,1\n", "l5r")


@pytest.mark.parametrize(
    ("game", "block", "line", "unsure"),
    [
        (
            "l5r",
            "Air 3\nGoals: raise Courtier to 5, Etiquette 4, Awareness 5\nHair: black, Honor: 6",
            "air 3, honor 6",
            ("Etiquette 4", "Awareness 5"),
        ),
        (
            "l5r",
            "Air 2 Water 3\nSkills: Battle 3\n\nHer horse\nStrength 6\nReflexes 3\nSkills: Athletics 4",
            "air 2, water 3, battle 3",
            ("Strength 6", "Reflexes 3", "Skills: Athletics 4"),
        ),
        (
            "l5r",
            "Air 3 Void 3\nSkills: Battle 3\nIn brief\nAir 3 Void 3 Honor 4",
            "air 3, void 3, battle 3, honor 4",
            (),
        ),
        ("l5r", "Air 3: Reflexes 3, Awareness 4", "reflexes 3, awareness 4", ()),
        ("l5r", "Skills: Battle 3\nAllies\nShosuro Ai, Status 4", "battle 3", ("Status 4",)),
        ("l5r", "Skills - Courtier 4\nEtiquette — Rank 2\nHonor......5.5", "courtier 4, etiquette 2, honor 5.5", ()),
        ("mm", "Str 10, Dex 14 (+2), Cha 18\nWill +9", "dex 2, will 9", ("Str 10",)),
        (
            "versailles",
            "Reputation\nNoble 2\nClergy 1\nEnemies\nColbert 3",
            "reputation noble 2, reputation clergy 1",
            ("Reputations: Colbert 3",),
        ),
        ("versailles", "Wit | Spite\n8 | 6\nFlattery 3 / Conviction 4", "wit 8, spite 6, flattery 3, conviction 4", ()),
        ("warring", "Age: 9\nTraits\n1. Spear 3\nNotes: orphaned at 6", "Spear 3", ()),
        ("warring", "Spear 5\nLost his brothers, a ronin since year 4", "Spear 5", ("a ronin since year 4",)),
    ],
)
def test_an_entry_that_may_not_be_the_characters_waits_to_be_checked(game, block, line, unsure):
    (arrival,) = read_pasted(f"Mai\n{block}", game).arrivals
    assert (arrival.finished(), arrival.unsure) == (typed(line, game), unsure)


@pytest.mark.parametrize(
    ("game", "block", "line"),
    [
        (
            "l5r",
            "Wily Tortoise Courtier\nAir 3\nSchool/Rank: Kasuga Smuggler 3",
            "air 3, school Kasuga Smuggler 3, insight rank 3",
        ),
        ("l5r", "Courtier … 2\nLore: Law … 1", "courtier 2, lore: law 1"),
        ("l5r", "Air 4:\nAwareness 5\nVoid 3: Void Points 2/3", "air 4, awareness 5, void 3, void points 2"),
        ("l5r", "Air 3\nVoice: Add 1k1 whenever she sings or speaks before a listening court.", "air 3, voice"),
        ("l5r", "Skills: Lore: Law 1 (Free)", "lore: law 1"),
        ("mm", "Insight 4 (+6), Close Combat:\nCanes 2 (+8)", "insight 6, close combat: Canes 8"),
        (
            "mm",
            "PRE 2\nPowers: Roar (Burst Area Damage 5, Loud); Wings (Flight 3)",
            'pre 2, power "Roar: Burst Area Damage" 5, power "Wings: Flight" 3',
        ),
    ],
)
def test_a_block_gives_what_it_says_and_no_more(game, block, line):
    (arrival,) = read_pasted(f"Mai\n{block}", game).arrivals
    assert (arrival.finished(), arrival.unsure) == (typed(line, game), ())


@pytest.mark.parametrize("heading", ["Advantages: ", "ADVANTAGES\n"])
def test_a_comma_after_a_heros_last_advantage_holds_nothing_back(heading):
    (arrival,) = read_pasted(f"Aya\nPresence 3\n{heading}Luck 2, Taunt,\nSkills: Persuasion 4 (+7)", "mm").arrivals
    assert (arrival.finished(), arrival.unsure) == (typed("presence 3, persuasion 7", "mm"), ())


def test_stats_with_no_commas_are_not_passed_off_as_other_text():
    assert "put a comma" in read_pasted("Aya\nSpear 7 | Liar 4\nQuick 2", "warring").skipped[0]


@pytest.mark.parametrize("skills", ["Insight 4 [2]", "Insight (AWE) 6", "Expertise (Law) 6"])
def test_brackets_with_no_bonus_in_them_do_not_hide_that_a_number_may_be_ranks(skills):
    assert "only ranks" in read_pasted(f"Mai\nPRE 3\nSkills: {skills}", "mm").advice


def test_a_cell_of_skills_questions_one_that_has_lost_its_bonus():
    with pytest.raises(Refusal, match="the other skills have a whole bonus"):
        imported('Name,Skills\nPike,"Persuasion 6 (+10), Deception 4 (+8), Insight 3"\n', "mm")


def test_entries_that_wait_still_tell_the_game():
    assert read_pasted("Doc\nStr 10, Dex 14, Con 12, Int 20, Wis 16, Cha 18\nWill +9").arrivals[0].game == "mm"


@pytest.mark.parametrize(
    ("game", "headings", "cells", "line"),
    [
        ("warring", "Trait,Rating,Trait,Rating", "Spear,3,Liar,2", "Spear 3, Liar 2"),
        ("warring", "Trait 1,Trait 2,Rating 2", "Spear 3,Liar,2", "Spear 3, Liar 2"),
        ("warring", "Trait 1,Trait 2,Rating 1,Rating 2", "Spear,Liar,3,2", "Spear 3, Liar 2"),
        ("l5r", "Skill,Rank", "Courtier,4", "courtier 4"),
        ("l5r", "Skill,Rank", "Courtier 4,2", "courtier 4, rank 2"),
        ("versailles", "Belief 1,Belief 1 Value", "God sees,3", "belief God sees 3"),
        (
            "versailles",
            "Title,Beliefs,Rep (Noble),Rep (Clergy)",
            "Baron,Rank is all 2,1,0",
            'baron, belief "Rank is all" 2, rep noble 1',
        ),
        ("l5r", "Disadvantage 1,Points,Advantage 1,Rank", "Brash,3,Voice,2", "brash 3, voice, rank 2"),
        ("versailles", "Title,Class", "Abbé,Clergy", "clergy"),
        ("mm", "Skill 1,Bonus 1,Bonus Damage", "Insight,+8,+2", "insight 8"),
        ("mm", "Keywords,Keyword 2", '"+ gold, - taxes",- war', "keyword gold, keyword taxes -2, keyword war -2"),
        ("mm", "Keywords", '"- gold +2\n- taxes -5"', "keyword gold, keyword taxes -5"),
        ("mm", "Power Source,Will", "Mutant,3", "will 3"),
        ("warring", "Skills,Wounds", '"- _bow_ 3\n- spear 2",1', "bow 3, spear 2"),
        ("l5r", "Family Name,Clan,School", "Doji,?,TBD", "family Doji"),
        ("l5r", "Void,Family Ties,School Friends,Skill Points", "3,Doji Ren,Hida Bo,8", "void 3"),
        ("mm", "Will,Power Points,Skill Ranks,Close Combat", "3,150,24,Canes 4", "will 3, close combat: Canes 4"),
    ],
)
def test_a_heading_is_read_with_its_cell_and_never_into_a_name(game, headings, cells, line):
    assert imported(f"Full Name,{headings}\nAya,{cells}\n", game).arrivals[0].finished() == typed(line, game)


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("Wily Tortoise Courtier\nSchool/Rank: Kasuga Smuggler 1", "school Kasuga Smuggler 1"),
        ("Air 3\nUnspent Exp: 13\nBase TN 15", "air 3"),
        ("Air 3\nOld blade: sharp, may add 1 Wound", "air 3"),
        ("Honor: 4 Status: ? Glory: 2", "honor 4, glory 2"),
        ("Advantages: Luck II, Bland,\nDisadvantages: Brash", "luck 2, bland, brash"),
        ("Void: 3\nCurrent Void Points: 2\nLore: Crab Clan 1", "void 3, vp 2, lore: crab clan 1"),
        ("Air 3\nHida Bushi Rank 1: Stand Like Stone", "air 3"),
        ("Disadvantages: Social Disadvantage: Ronin", "disadvantage social disadvantage (Ronin)"),
        ("Air 3\nCompulsion (2 points) To count the stairs.", "air 3, compulsion 2"),
    ],
)
def test_a_plain_block_raises_no_doubt(block, line):
    parcel = read_pasted(f"Mai\n{block}", "l5r")
    assert (parcel.arrivals[0].finished(), parcel.arrivals[0].unsure, parcel.skipped) == (typed(line), (), ())


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("Advantages: Daze, Taunt,\nWill 8", "will 8"),
        ("ADVANTAGES\nDaze, Luck 2,\nDodge 5, Will 8", "dodge 5, will 8"),
        ("Advantages: Daze, Skill Mastery,\nPersuasion, Taunt", ""),
        ("Advantages: Minion 2, a dog with STR 2,\nWill 8", ""),
    ],
)
def test_a_stat_below_the_last_comma_of_the_advantages_is_read(block, line):
    assert read_pasted(f"Mai\nPRE 2\n{block}", "mm").arrivals[0].finished() == typed(f"pre 2, {line}", "mm")


def test_a_dash_that_may_be_a_keywords_minus_is_never_dropped():
    parcel = read_pasted("Mai\nWill - 3\nkeyword taxes - 2", "mm")
    assert parcel.arrivals[0].finished() == typed("will 3", "mm")
    assert parcel.skipped[0].startswith("keyword taxes - 2 (write -2")
    with pytest.raises(Refusal, match="bullets or minuses"):
        imported('Name,Keywords\nAya,"- gold\n- taxes"\n', "mm")


def test_the_preview_names_the_columns_that_became_traits():
    parcel = imported("Name,Spear,Koku,Trait,Rating\nAya,2,5,Liar,1\n", "warring")
    assert parcel.advice.startswith("Read as traits: Spear and Koku. ")


def test_a_standing_with_too_many_digits_for_decimal_arithmetic_is_refused():
    with pytest.raises(Refusal, match=r"from 0\.0 to 10\.0"):
        apply_line(registry.sheets["l5r"](), f"glory {'9' * 40}")
