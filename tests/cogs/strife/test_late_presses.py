"""A control or a form that is used after things have changed does what it said, or says why not."""

import pytest

from tests.cogs.strife.openings import seated, started
from tests.tables import text

WORDS = "I have borne this for eleven years, and I will not bear it an hour longer."


@pytest.mark.parametrize("earlier", ["", "bob> /strife pass\n"], ids=["first", "last"])
async def test_the_board_tells_someone_whose_roll_waits_only_that_it_has_yet_to_land(stage, earlier):
    instigator = "school scorpion instigator 2, void reactions ask"
    await stage.play(f"""{started("Ada vs Bo", ada="keep highest", bo=instigator)}{earlier}ann> /strife gauge
        ann> [Incite]
        ? ann: The roll is made, and has yet to land
        ann> /strife incite
        ?! ann: moment has passed
        ?! ann: other side""")


@pytest.mark.parametrize(
    ("start", "change"), [("", "gm> /gm undo"), ("combat:true", "gm> /gm next\ngm> /gm next")], ids=["undone", "lapsed"]
)
async def test_narrating_an_expose_that_has_gone_is_no_new_unmasking(stage, start, change):
    await stage.play(f"""{seated(ada="strife 12")}gm> /strife start sides:"Ada vs Cy" {start}
        ! dice 9
        gm@screen> /strife expose
        ann@dm> [Narrate it]
        {change}
        ann@dm> {{speech:"{WORDS}"}}
        ? ann: That moment has passed
        ? ann: {WORDS}
        ?! table: {WORDS}""")


async def test_a_passion_or_anxiety_is_called_on_by_name_after_the_sheet_has_changed(stage):
    await stage.play(f"""{seated(ada="strife 5, anxiety crowds 3, passion art 4")}ann> /hand
        ann> /character set stats:"no anxiety crowds"
        ann> [Call on = "Anxiety: Crowds"]
        ? ann: no longer on Ada's sheet
        ann> [Call on = "Passion: Art"]
        ? ann: Strife 3""")


@pytest.mark.parametrize(("rank", "lost"), [(3, "Void Point that was"), (0, "Void Point or the Raises")])
async def test_a_duellist_is_told_when_their_sealed_void_point_has_been_spent_elsewhere(stage, rank, lost):
    await stage.play(f"""{seated(ada=f"iaijutsu {rank}, void points 1", bo="keep highest")}! dice 6
        gm> /duel start duellists:"Ada vs Bo"
        ann> /duel roll raises:2 void:true
        ann> /roll dice:"courtier void"
        bob> /duel roll
        ? ann: Ada can no longer use the {lost}
        ?! bob: no longer""")


@pytest.mark.parametrize(("skill", "lost"), [("", "Void Point that was"), ("no courtier", "Void Point or the Raises")])
async def test_so_is_whoever_speaks_for_the_terms(stage, skill, lost):
    await stage.play(f"""{started("Ada vs Bo", ada="keep highest", bo="keep highest")}
        gm> /strife award character:Bo amount:50
        ann> /strife duel raises:1 void:true
        ann> /character set stats:"void points 0, {skill}"
        bob> /strife duel raises:0
        ? ann: Ada can no longer use the {lost}
        ?! bob: no longer""")


async def test_an_offer_against_a_gauge_that_was_undone_spends_nothing_on_the_next(stage):
    instigator = "school scorpion instigator 2, void reactions ask"
    shown = await stage.play(f"{started('Ada vs Bo', bo=instigator)}ann> /strife gauge")
    offer = next(each for each in reversed(shown) if each.to == "dm:bob" and any("Spend" in it for it in each.labels))
    await stage.play("gm> /gm undo\nann> /strife gauge")
    assert "That moment has passed" in text(await stage.press("bob", offer, "Spend"))
    await stage.play("bob@dm> [Spend]\n? bob: Scorpion Instigator 2 against a Gauge")


@pytest.mark.parametrize("turn", ["", "ann> /strife pass"], ids=["up", "waiting"])
async def test_an_expose_in_combat_can_be_narrated_from_the_panel_once_its_button_has_gone(stage, turn):
    await stage.play(f"""{seated(ada="strife 12")}gm> /strife start sides:"Ada, Bo vs Cy" combat:true
        {turn}
        ! dice 9
        gm@screen> /strife expose target:Ada
        gm> /gm shelve
        gm> /gm resume
        ann> /hand
        ann> [Narrate it]
        ann> {{speech:"{WORDS}"}}
        ? table: {WORDS}""")


async def test_a_button_that_an_undo_expired_brings_the_panel_of_its_own_character(stage):
    shown = await stage.play(f"""{seated(ada="strife 12")}ann> /character create game:l5r name:Dai
        gm> /strife start sides:"Ada, Bo, Dai vs Cy"
        ! dice 9
        gm@screen> /strife expose target:Ada""")
    offer = next(each for each in shown if "Narrate it" in each.labels or "Narrate it and leave" in each.labels)
    await stage.play("bob> /strife pass\ngm> /gm undo")
    await stage.press("ann", offer, "Narrate it")
    await stage.play("? ann: That moment has passed\n? ann: Narrate it and leave")


@pytest.mark.parametrize(
    ("school", "roll", "takes", "declines"),
    [
        ("scorpion instigator 2, void reactions ask", "ann> /strife gauge target:Bo", "Spend", "Let them"),
        ("yasuki courtier 2, rerolls ask", "bob> /strife roll skill:sincerity tn:60", "Reroll", "Let it"),
    ],
    ids=["gauge", "reroll"],
)
async def test_a_second_copy_of_a_question_does_not_answer_the_next(stage, school, roll, takes, declines):
    opening = started("Ada vs Bo", ada="keep highest", bo=f"keep highest, school {school}")
    older = (await stage.play(f"{opening}! dice 2, 3\n{roll}\nbob> /hand"))[-1]
    await stage.play(f"bob> /hand\nbob> [{declines}]\ngm> /gm next\n{roll}")
    assert "That moment has passed" in text(await stage.press("bob", older, takes))
    assert "That moment has passed" not in text(await stage.play(f"bob> /hand\nbob> [{takes}]"))
