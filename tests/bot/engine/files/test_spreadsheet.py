from unittest.mock import patch

import pytest

import tests.games  # noqa: F401
from bot.engine import statline
from bot.engine.files.ready_made import ready_made
from bot.engine.files.spreadsheet import read_spreadsheet
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.play.unpacking import read_file
from bot.registry import registry

PLAIN = 'Name,Awareness,Courtier,Status\nKiku,4,5 (manipulation),3.5\nTaro,2,,"1,5"\n'


def sheets(text, game="l5r"):
    return {arrival.name: arrival.finished() for arrival in read_file("court.csv", text.encode(), game).arrivals}


def typed(line, game="l5r"):
    apply_line(sheet := registry.sheets[game](), line)
    return sheet


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.rstrip(),
        PLAIN.replace("3.5", "3.50E+00").replace("1,5", "1,5e0"),
        PLAIN + "TOTAL:,6,5,5\n",
        PLAIN.replace("3.5", "３．５").replace("Taro", "The Crab,,,\nTaro") + "Updated in March\n",
        "Name;Awareness;Courtier;Status\nKiku;4;5 (manipulation);3,5\nTaro;2;;1,5\n",
        "sep=;\nName;Awareness;Courtier;Status\nKiku;4;5 (manipulation);3,5\nTaro;2;-;1,5\n",
        "NAME\tawa\tCOURTIER\tstatus\nKiku\t4\t5 (manipulation)\t3.5\nTaro\t2\t\t1.5\n",
        "NPC,,,\nWinter Court; year two,,,\n,,,\n" + PLAIN.replace("\nTaro", "\n,,,\n\nTaro") + ",,,\n",
        ',Status, Name ,Courtier,Awareness,\n,3.50, Kiku ,"5 (manipulation)",4.0,\n,1.5,Taro,,2.00,\n',
        'Name,Stats\nKiku,"awareness 4\ncourtier 5 (manipulation); status 3.5"\nName,Stats\nTaro,"awa 2, status 1,5"\n',
    ],
)
def test_a_row_is_read_as_its_typed_line_however_the_spreadsheet_was_saved(text):
    kiku, taro = typed("awareness 4, courtier 5 (manipulation), status 3.5"), typed("awareness 2, status 1.5")
    assert sheets(text) == {"Kiku": kiku, "Taro": taro}


def test_a_heading_comes_before_each_entry_of_a_text_cell_and_stands_alone_for_a_tick():
    text = 'Name,School,Advantages,Balance,Heartless\nKiku,Doji Courtier 2,"Wealthy 2, Voice",x,FALSE\n'
    assert sheets(text) == {
        "Kiku": typed("school Doji Courtier 2, insight 2, advantage Wealthy 2, advantage Voice, balance")
    }


def test_a_game_column_mixes_games_and_the_command_serves_the_rest():
    found = sheets("Name,Game,Stats\nKiku,,awareness 3\nTaro,The Warring States,spear 2\n")
    assert found == {"Kiku": typed("awareness 3"), "Taro": typed("spear 2", "warring")}


def test_columns_that_are_not_stats_are_listed_as_left_out():
    parcel = read_file("a.csv", b"Name,Notes,#Home,,Spear\nKiku,Limps,Edo,?,2\n", "warring")
    assert parcel.skipped == ("the column Notes", "the column #Home", "a column with no heading")
    assert parcel.arrivals[0].finished().traits == {"Spear": 2}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name,Awareness\nKiku,3\n\nTaro,11\n", r"Row 4 \(Taro\), column Awareness: In “Awareness 11”.*1 to 10"),
        ("Name,Awareness,Skills\nKiku,3,awarness 3\n", "Row 2.*column Skills.*did you mean Awareness"),
        ("Name,Courtier\nKiku,3 (gossip\n", "Row 2.*column Courtier.*no partner"),
        ('Name,Status\nKiku,"1,000"\n', "Row 2.*column Status.*decimal or thousands"),
        ("Name,Game,Presence\nKiku,mm,(1)\n", "Row 2.*column Presence.*1 or, as accounts write it, -1"),
        ("Name,Status\nKiku,3,5\n", "Row 2.*more cells"),
        ("Name,Status,Glory\nKiku,3,1\nTaro,2", "Row 3.*cut short"),
        ('Name,Stats\nKiku,"awareness 3, cou', "Row 2.*cut short"),
        ("Name,Status\n,3\n", "Row 2: It has nothing under Name"),
        (f"Name,Status\n{'x' * 61},3\n", "Row 2.*at most 60"),
        ('Name,Status\n"Doji, Kiku",3\n', "Row 2.*comma"),
        ("Name,Status\nKiku,3\nKÍKU,2\n", "Row 3.*also in row 2"),
        ("Name,Status,status\nKiku,3,2\n", "Two columns are headed “status”"),
        ("Name,Game\nKiku,chess\n", "Row 2.*no game called “chess”"),
        ("Who,Status\nKiku,3\n", "no column headed Name"),
        ("Name,Status\n", "no characters"),
        ("Name\n" + "".join(f"N{n}\n" for n in range(501)), "Row 502.*at most 500"),
        ("Name," + ",".join(f"c{n}" for n in range(300)) + "\nKiku\n", "at most 300 columns"),
        ("x" * 200_000, "no column headed Name"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_row(text, fault):
    with pytest.raises(Refusal, match=fault):
        sheets(text)


@pytest.mark.parametrize(
    ("game", "headings", "cells", "line"),
    [
        ("l5r", "Air,Awareness,Earth Ring,Honor Rank", "3,4,3,6", "reflexes 3, awareness 4, earth 3, honor 6"),
        ("l5r", "Rank,School,Clan,Family", "3,Toku Bushi,Monkey,Toku", "toku bushi 3, ir 3, clan monkey, family toku"),
        ("l5r", "Skill: Shintao,Lore: Gaijin,Temperament", "+2,1,Bold", "shintao 2, lore: gaijin 1, temperament bold"),
        ("mm", "PRE,Persuasion,Power: Claws,Toughness", "-1,6 (+9),5,5/1", "pre -1, persuasion 9, claws 5, tou 5"),
        ("versailles", "Wit,Class", "+7,clergy", "wit 7, class clergy"),
        ("warring", "Spear,Temperament", "2,stubborn", "Spear 2, temperament stubborn"),
    ],
)
def test_the_usual_headings_are_read_and_an_unknown_column_stops_nothing(game, headings, cells, line):
    parcel = read_file("a.csv", f"Name,Home,{headings},Horses\nAya,Edo,{cells},34\n".encode(), game)
    assert parcel.arrivals[0].finished() == typed(line, game)
    assert parcel.skipped[:2] == ("the column Home", "the column Horses")


def test_a_misspelt_heading_is_left_out_with_the_likely_one():
    parcel = read_file("a.csv", b"Name,Awarness,Shintao,Void\nAya,3,2,3\n", "l5r")
    assert parcel.skipped == ("the column Awarness (did you mean Awareness?)", "the column Shintao")
    assert parcel.arrivals[0].finished() == typed("void 3")
    assert "Skill: Shintao" in parcel.advice


def test_a_fault_is_blamed_on_its_own_column_when_two_cells_read_alike():
    with pytest.raises(Refusal, match="column Void Points: "):
        sheets("Name,Void Points,Void,Other\nAya,5,3,void points 2\n")


def test_a_row_with_no_insight_rank_takes_it_from_the_school_as_a_pasted_block_does():
    rows = "Name,School,Insight\nAya,Doji Courtier 3,\nBen,Hida Bushi 2,\nCho,Hida Bushi 2,1\n"
    parcel = read_spreadsheet(rows, "l5r")
    assert [arrival.finished().insight for arrival in parcel.arrivals] == [3, 2, 1]
    assert parcel.advice.startswith("Row 2 (Aya): It gives no Insight Rank, so that is 3")
    assert parcel.advice.endswith("1 other.")


def test_the_game_is_never_guessed():
    with pytest.raises(Refusal, match="Row 2: Say which game"):
        sheets(PLAIN, "")


@pytest.mark.parametrize("game", registry.sheets)
def test_every_game_has_ready_made_characters_that_say_who_they_are(game):
    assert len(ready_made(game)) >= 4
    assert all(arrival.note and arrival.finished() != registry.sheets[game]() for arrival in ready_made(game))


@pytest.mark.parametrize("text", ["Name,Honor,Honour\nAya,3,4\n", "Name,Courtier,Skills\nAya,3,courtier 4\n"])
def test_two_values_for_one_stat_are_refused(text):
    with pytest.raises(Refusal, match="it is given as 3 under"):
        sheets(text)


def test_a_disadvantage_listed_twice_has_the_points_of_both():
    found = sheets('Name,Disadvantages\nAya,"Sworn Enemy 3 (Goro), Sworn Enemy 5 (Rei)"\n')
    assert found == {"Aya": typed("sworn enemy 8 (Goro, Rei)")}


def test_the_word_ranks_is_no_skill():
    assert sheets("Name,Skills\nPike,Persuasion 6 ranks (+10)\n", "mm") == {"Pike": typed("persuasion 10", "mm")}


def test_a_column_that_numbers_the_rows_is_no_trait():
    assert sheets("ID,Name,spear\n1,Aya,3\n", "warring") == {"Aya": typed("spear 3", "warring")}


@pytest.mark.parametrize(("headings", "before"), [("Advantages", ""), ("Skill,Rank", "Courtier,")])
def test_a_cell_past_the_limit_is_refused_before_it_is_parsed(headings, before):
    with pytest.raises(Refusal, match=r"Row 2.*A cell can be at most 4,000 characters, and that is 4,200"):
        sheets(f"Name,{headings}\nAya,{before}{'voice;' * 700}\n")


def test_a_rows_own_names_are_compared_only_with_the_games():
    assert [*sheets("Name,Lore: Heraldry,Lore: Herald\nAya,2,3\n")["Aya"].skills] == [
        "Lore: Heraldry",
        "Lore: Herald",
    ]
    with pytest.raises(Refusal, match="did you mean Lore: History"):
        sheets('Name,Skills\nAya,"lore: shugenja 2, lore: histroy 3"\n')


def test_what_one_row_leaves_out_is_not_said_of_another_with_the_same_cell():
    parcel = read_spreadsheet("Name,Air,Reflexes,Awareness\nAya,3,2,2\nRei,3,3,3\n", "l5r")
    assert parcel.skipped == ("Aya's Air 3, since its Traits make it 2",)


@pytest.mark.parametrize(
    "text",
    ["Name,Skill: Shintao\n" + "".join(f"N{row}x,3\n" for row in range(50)), f"Name,Air,Hats\nAya,3,{'red;' * 300}\n"],
    ids=["a repeated number", "a long list under an unknown heading"],
)
def test_no_more_is_parsed_than_is_needed(text):
    with patch.object(statline, "parse_entry", wraps=statline.parse_entry) as parse_entry:
        assert sheets(text)
    assert parse_entry.call_count < 10


def test_too_many_characters_are_refused_before_any_is_read():
    with pytest.raises(Refusal, match="Row 502: A table holds at most 500"):
        sheets("Name,Air\n" + "".join(f"N{row}x,99\n" for row in range(501)))
