"""What someone who never read the rules needs from Strife's board, story and panels."""

import re

import pytest

from tests.cogs.strife.openings import ABLE, CHOICE, debating, seated, started

MOST_CONTROLS = 7


async def test_the_board_says_who_is_ahead_by_what_the_table_has_seen(stage):
    await stage.play(f"""{started(cy="strife 6")}
        ?! table: Ahead
        ! dice 9
        ann> /strife incite
        ? table: Ahead Ada's side
        ? table: Because Cy has been hit harder
        gm@screen> /strife incite target:Bo
        ? table: Even so far
        bob> /strife expose
        ? table: Last standing Ada's side""")


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ("incite", "Too low for Cy's Willpower and Etiquette, made harder by Earth stance"),
        ("incite raises:1", "harder by Earth stance and Raises"),
        ("expose", "Either Cy's Strife is still within their Composure, or the roll was too low"),
        ("calm target:Bo", "Either Bo is too calm to need it"),
        ("escalate", "Too low for the Heat"),
    ],
)
async def test_a_failure_comes_with_its_reason(stage, turn, reason):
    await stage.play(f"""{started()}gm@screen> /strife pass stance:earth
        ! dice 1
        ann> /strife {turn}
        ? table: {reason}""")


async def test_a_panel_aims_at_whoever_the_action_is_meant_for(stage):
    di = f'gm@screen> /character create game:l5r name:Di stats:"{ABLE}"\ngm@screen> /strife start'
    await stage.play(f"""{started("Ada, Bo vs Cy, Di", ada="strife 4").replace("gm@screen> /strife start", di)}
        ! dice 9
        bob> /strife incite target:Di
        ann> /strife assist
        gm@screen> /gm next
        ann> [Incite]
        ? ann: ▶ Incite Cy
        ann> [Action = Expose]
        ? ann: ▶ Expose Di
        ann> [Action = Calming Breath]
        ? ann: ▶ Calming Breath on Ada
        bob> [Incite]
        ? bob: Your earlier rolls show that it takes at most 27""")


async def test_a_second_maneuver_is_offered_only_at_sizes_that_can_be_called(stage):
    await stage.play(f"""{started(bo="void 2")}gm@screen> /strife pass stance:earth
        bob> [Incite]
        ?! bob: Add a second maneuver
        ann> [Incite]
        ann> [Adjust = Add a second maneuver]
        ? ann: and then for 1 Raise
        ?! ann: can make at most""")
    assert "Raises" not in stage.shown[-1].controls


@pytest.mark.parametrize(
    ("refused", "button", "result"),
    [
        ("/strife incite raises:5", "Roll with 3 Raises", "made harder by Raises"),
        ('/strife incite rider:"escalate 4"', "Roll without the rider", "Cy is hit for 3 Strife"),
        ("/strife gauge stance:fire", "Gauge in Air", "Ada in Air gauges Cy"),
        ("/strife escalate skill:temptation raises:1", "Roll with a Void Point", "Heat rises"),
    ],
)
async def test_a_refused_turn_comes_with_the_button_that_mends_it(stage, refused, button, result):
    await stage.play(f"{started()}! dice 9\nann> {refused}\nann> [{button}]\n? table: {result}")


async def test_any_other_refusal_leads_back_to_the_panel(stage):
    await stage.play(f"{started()}ann> /strife pass")
    [refusal] = await stage.play("ann> /strife incite\n? ann: already acted")
    assert refusal.controls == ["My turn"]


async def test_nobody_is_asked_to_choose_when_the_highest_dice_are_also_the_cheapest(stage):
    await stage.play(f"""{started(ada="strife 12")}! dice 9, 2, 1, 1, 1, 7, 6
        ann> /strife incite
        ? table: Ada incites Cy 22""")


async def test_a_debate_in_a_scene_is_part_of_the_scenes_board(stage):
    await stage.play(debating())
    for step in ("ann> /debate declare action:speech", "gm@screen> /debate concede terms:Peace"):
        [board] = [each for each in await stage.play(step) if each.to == "table"]
        assert "13 of 13 Support" in board.text
        assert "Heat" in board.text
    [live] = [
        each for each in stage.server.as_it_stands("table") if "My turn" in each.controls or "🎎 **Tolls" in each.text
    ]
    assert "Accept" in live.controls


async def test_an_npc_that_plays_itself_leaves_the_duels_terms_to_a_player_on_its_side(stage):
    await stage.play("""ann> /play
        ann> [Try it alone]
        ann> [Strife]
        ann> /strife unmask way:escalate
        ? table: Kakita Haruno to speak for a side
        ?! table: Doji Masato will speak""")


async def test_an_expose_can_be_answered_however_many_rounds_npcs_played_after_it(stage):
    await stage.play(f"""{seated(cy="courtier 9, willpower 9, etiquette 9")}
        gm@screen> /character create game:l5r name:Di stats:"willpower 9, etiquette 9"
        gm@screen> /strife start sides:"Ada, Di vs Cy"
        ! dice 9
        gm@screen> /strife incite as:Cy target:Ada
        gm@screen> /gm auto mode:play
        ann> /strife pass
        ? ann: Ada is Exposed""")
    assert int(re.findall(r"Round (\d+)", stage.shown_in("table")[-1].text)[-1]) > 3
    await stage.play('ann> [Narrate it]\nann> {speech:"Enough!"}\n? table: Enough')


async def test_someone_alone_is_offered_each_answer_to_an_expose_once_and_then_the_end(stage):
    await stage.play(f"""gm> /table open
        gm> /character create game:l5r name:Ada stats:"{ABLE}, strife 12"
        gm> /character create game:l5r name:Cy stats:"{ABLE}, courtier 9"
        gm> /gm practise character:Ada
        ! dice 9""")
    await stage.play('gm> /strife start sides:"Ada vs Cy"\n? table: Last standing')
    answer = stage.shown_in("only:gm")[-1]
    assert answer.controls == ["Narrate it and leave", "Escalate to a duel and stay"]
    await stage.play("gm> [Narrate it]\ngm> {}\ngm> [End the scene]\n? table: The scene ends")


async def test_a_run_of_passes_is_told_in_different_words(stage):
    await stage.play(started() + "ann> /strife pass\nbob> /strife pass\ngm@screen> /strife pass\n" * 2)
    told = re.findall(r"passes, (.*)", "\n".join(each.text for each in stage.shown if each.to == "table"))
    assert len(set(told)) == len(told) == 6


async def test_a_rivals_pass_comes_with_a_warning_of_predict(stage):
    await stage.play(f"""{started()}bob> /strife pass
        ann> [Incite]
        ?! ann: hide a Predict
        gm@screen> /strife pass
        ann> [Incite]
        ? ann: Cy passed, which can hide a Predict""")


async def test_a_bards_many_choices_fit_a_small_panel(stage):
    await stage.play(f"{started(ada='school ikoma bard 2, strife 5, passion poetry 2')}ann> [My turn]")
    [more] = await stage.play("ann> [More]\n? ann: Call on a Passion\n? ann: Unmask as a bard")
    assert len(more.controls) <= MOST_CONTROLS


async def test_a_board_sets_nobody_against_a_side_that_has_gone(stage):
    await stage.play(started("Ada vs Cy"))
    shown = await stage.play("gm> /gm remove character:Ada")
    assert not any("against" in each.text for each in shown)


async def test_a_calming_rider_claims_no_effect_that_it_may_not_have(stage):
    await stage.play(f"""{started(ada="keep highest", bo="strife 2")}! dice 9
        ann> /strife incite rider:"calm Bo 1"
        ? table: Bo sheds 1 Strife, if they need calming
        ?! dm:bob: Strife 1""")


async def test_a_verdict_that_the_totals_seem_to_contradict_is_explained(stage):
    await stage.play(f"""{started(ada="school doji courtier 4, honor 6.5")}gm@screen> /strife pass stance:earth
        ! dice 5
        ann> /strife roll skill:courtier tn:20 free:true
        ? table: made it easier
        ann> /strife technique technique:doji4 target:Cy
        ? table: 15 against 10, a failure
        ? table: made it harder
        gm@screen> /strife award character:Bo amount:50
        ann> /strife duel
        ! dice 2, 2, 2, 2, 2, 2, 4, 4, 4, 4, 4
        gm@screen> /strife duel
        ? table: Ada 6; Cy 8. Ada wins with 5 more for each Free Raise""")


async def test_the_gm_is_told_when_no_roll_can_make_an_expose_work(stage):
    await stage.play(f"""{started("Ada vs Cy")}ann> [Expose]
        ?! ann: whatever the dice
        gm@screen> [Cy's turn]
        gm@screen> [Action = Expose]
        ? gm: Ada is not Compromised, so it fails whatever the dice""")


async def test_nobody_is_told_of_a_penalty_that_they_are_spared(stage):
    await stage.play(f"""{seated(ada="enlightened")}gm@screen> /strife start sides:"Ada vs Cy" combat:true
        gm@screen> /strife award character:Ada amount:9
        ann> /hand
        ? ann: 10s do not roll again
        ?! ann: Void Points cannot be spent
        ! dice 9
        gm@screen> /strife expose
        ? ann: Ada is Exposed
        ?! ann: Try to stay""")


async def test_nobody_is_said_to_join_themselves(stage):
    await stage.play(f"""{started("Ada vs Cy")}gm> /gm add character:Bo detail:new
        ? table: Bo joins the scene""")


async def test_the_gms_note_of_the_heat_leads_with_the_number(stage):
    await stage.play(f"""{started()}! dice 9
        ann> /strife incite
        ? screen: Heat 3 in Ada's side vs Cy""")


async def test_dice_that_resist_a_technique_in_a_debate_are_not_called_an_argument(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Ada stats:"school ide emissary 2"
        bob> /character create game:l5r name:Bo
        gm> /strife start sides:"Ada vs Bo"
        gm> /debate start topic:Tolls
        ann> /debate join faction:East intent:Lower
        bob> /debate join faction:West intent:Higher
        gm> /debate begin
        ann> /debate declare action:technique technique:ide2 target:Bo
        bob> /debate declare action:pass
        ? bob: Bo's resistance
        ?! bob: Bo's argument
    """)


async def test_a_sole_gm_is_asked_once_which_of_an_npcs_dice_to_keep(stage):
    await stage.play(started(cy="strife 3, keep ask"))
    shown = await stage.play(f"{CHOICE}gm@screen> /strife incite target:Ada as:Cy")
    assert sum("Least Strife" in each.text for each in shown) == 1


@pytest.mark.parametrize(
    ("action", "question"),
    [('technique technique:"Yoritomo Courtier 4"', "Least Strife"), ("gauge", "Let them look")],
)
async def test_the_gm_is_asked_for_an_npc_target_who_is_still_to_act(stage, action, question):
    cy = "strife 3, keep ask, school scorpion instigator 2, void reactions ask"
    await stage.play(f"""{started(ada="intimidation 3, school yoritomo courtier 4, keep highest", cy=cy)}
        ! dice 9, 8, 7, 6, 5, 4, 3, 2
        ann> /strife {action} target:Cy
        ? screen: {question}""")


async def test_a_switch_that_did_nothing_is_told_although_there_were_no_dice_to_choose(stage):
    await stage.play(f"""{started()}! dice 5
        ann> /strife incite target:Cy extras:studied
        ? only:ann: “studied” does nothing for this roll""")


async def test_a_coached_scenes_first_message_says_how_to_win_once(stage):
    shown = await stage.play("ann> /play\nann> [Try it alone]\nann> [Strife]\n? table: hit for about 8")
    assert sum(each.text.count("drive them out") for each in shown if each.to == "table") == 1


async def test_the_gms_panel_names_all_that_waits_behind_an_npcs_dice(stage):
    await stage.play(f"""{seated(cy="keep ask")}gm@screen> /character create game:l5r name:Di stats:"{ABLE}, keep ask"
        gm@screen> /strife start sides:"Ada vs Cy, Di"
        ! dice 9
        ann> /strife gauge target:Cy question:"Loyal?"
        {CHOICE}gm@screen> /strife incite as:Di
        gm@screen> /strife incite as:Cy
        ? only:gm: Then choose for Di
        ? only:gm: awaits your answer to a Gauge""")
