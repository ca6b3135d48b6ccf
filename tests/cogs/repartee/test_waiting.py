"""A player's Favour, while it waits for the GM's ruling."""

import pytest

from tests.cogs.repartee.openings import START, dealt

WAITING = f"""{dealt()}
    gm> /table settings name:deadline_hours value:24
    {START}
    gm@screen> /repartee play card:"9 swords" new_side:Devout aloud:true
    bob> [Pass]
    ann> /repartee favour speech:"Orsay will bear me out."
"""


async def test_a_deadline_does_not_pass_for_a_player_whom_the_gm_keeps_waiting(stage):
    await stage.play(f"""{WAITING}
        ! wait 25h
        ?! table: Time is up
        gm@screen> [Allow]
        ann> [Pass]
        ? table: Anne passes
    """)


@pytest.mark.parametrize("ruling", ["[Allow]", "[Refuse]\n? dm:ann: Favour\n! wait 1h"])
async def test_a_ruling_on_a_favour_calls_its_player_with_their_whole_time(stage, ruling):
    await stage.play(f"{WAITING}! wait 23h")
    shown = await stage.play(f"gm@screen> {ruling}")
    assert [list(each.pings) for each in shown if each.to == "table"] == [["ann"]]
    await stage.play("! wait 23h\n?! table: Time is up\n! wait 2h\n? table: Anne passes")


@pytest.mark.parametrize("line", ["gm@screen> [Refuse]", "ann> [Take the Favour back]", "gm> /repartee end"])
async def test_the_speech_of_a_favour_that_is_not_cashed_is_handed_back(stage, line):
    await stage.play(f"{WAITING}{line}\n? ann: Orsay will bear me out\n?! table: bear me out")


async def test_skipping_whoever_is_awaited_skips_the_ruling_and_not_the_player_who_waits_for_it(stage):
    await stage.play(f"{WAITING}gm> /gm skip\n? dm:ann: refuses the Favour\n?! table: Anne passes")


async def test_the_gms_skip_button_is_named_for_the_ruling_that_it_skips(stage):
    await stage.play(WAITING)
    (tools,) = await stage.play("gm> /gm panel")
    assert tools.labels[0] == "Refuse the Favour"


async def test_a_gm_who_is_practising_is_told_that_a_favour_waits(stage):
    pupil = "gm> /character create game:versailles name:Pupil\ngm> /gm practise character:Pupil\n"
    await stage.play(WAITING.replace("bob> [Pass]", f"{pupil}bob> [Pass]") + "? dm:gm: The GM to rule on a Favour")
    await stage.play("?! dm:gm: bear me out\ngm> /catchup\n? gm: The GM to rule on a Favour")
    await stage.play("gm@dm> [Refuse the Favour]\n? dm:ann: refuses the Favour")


async def test_a_player_whose_favour_is_refused_is_called_back_to_their_turn(stage):
    await stage.play(f"{WAITING}gm@screen> [Refuse]\n? dm:ann: still Anne's turn")
    assert not stage.shown_in("dm:ann")[-1].is_silent
    await stage.play("ann@dm> [My cards]\nann@dm> [Pass]\n? table: Anne passes")
