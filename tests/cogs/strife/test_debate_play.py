"""A debate inside a scene, through the commands and buttons."""

import pytest

from tests.cogs.strife.openings import debating

EXPOSED = f"""{debating(ada="strife 8")}! dice 9
    gm@screen> /strife expose
    ? table: Ada to answer being Exposed
    ?! table: West wins
    ann> [My turn]
"""


async def test_one_roll_feeds_both_lands_when_all_have_kept_and_is_undone_as_one(stage):
    await stage.play(f"""{debating()}ann> /debate declare action:speech rider:"incite 1" void:true
        ? table: Ada ✓
        ?! table: follows up with Incite
        ! dice 9, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6
        gm@screen> /debate declare action:speech
        ? table: The dice are rolled, and wait for a private choice
        ?! table: follows up with Incite
        ann@dm> [Highest]
        ? table: Ada follows up with Incite
        ? table: Round 2 Calm
        ? ann: Ada Strife 1, Composure 7 2 Void Points
        gm@screen> /gm undo
        gm@screen> /hand
        ? gm: Cy Strife 0, Composure 7
        gm@screen> /debate status
        ? gm: West 13 of 13""")


async def test_a_speaker_whom_a_stance_has_blocked_declares_again(stage):
    await stage.play(f"""{debating()}! dice 5
        ann> /debate declare action:outmaneuver raises:2
        gm@screen> /debate declare action:speech stance:earth
        ? table: Ada to act
        ann> /debate declare action:speech
        ? table: Round 2""")


async def test_a_declaration_lands_though_its_speaker_has_unmasked_and_the_scene_outlasts_the_debate(stage):
    await stage.play(f"""{debating("Ada, Bo")}! dice 8
        ann> /debate declare action:speech speech:"No tolls!"
        ann> /strife unmask
        bob> /strife pass
        gm@screen> /strife pass
        ? table: No tolls
        gm@screen> /debate end
        bob> /strife incite
        ? table: Bo incites Cy""")


async def test_a_withdrawn_challenge_resumes_the_debate(stage):
    await stage.play(f"""{debating(ada="void 4, awareness 5, keep highest")}
        gm@screen> /strife award character:Cy amount:50
        ? table: waits for the duel
        ann> /strife duel raises:4
        ! dice 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1
        gm@screen> /strife duel
        ann> /strife duel terms:withdraw
        ? table: Shouting Match
        ann> /debate declare action:speech
        ? table: East ✓ declared""")


@pytest.mark.parametrize(
    "answer",
    [
        "ann> [Narrate it and leave]\nann> {}\n? table: West wins",
        "gm@screen> /gm skip\n? table: West wins",
        "ann> [Escalate]\nann> {}\ngm@screen> [Let them escalate]\n? table: waits for the duel",
        'ann> [Escalate]\nann> {speech:"Draw!"}\n?! table: West wins\ngm@screen> [Refuse]\n? table: West wins',
    ],
)
async def test_a_players_faction_lasts_until_its_last_speaker_has_answered_being_exposed(stage, answer):
    await stage.play(EXPOSED + answer)


async def test_a_bard_who_is_exposed_as_the_last_speaker_carries_on(stage):
    await stage.play(f"""{debating(ada="school ikoma bard 2, strife 12")}! dice 9
        gm@screen> /strife expose
        ann> /strife unmask way:bard
        ann> /debate declare action:speech
        ? table: Round 2""")


@pytest.mark.parametrize(("answer", "result"), [("Spend a Void Point", "gives nothing away"), ("Let them", "is read")])
async def test_an_instigator_is_asked_about_a_gauge_that_rides_on_a_declaration(stage, answer, result):
    await stage.play(f"""{debating(ada="school scorpion instigator 2, void reactions ask")}! dice 9
        ann> /strife pass
        gm@screen> /debate declare action:speech rider:"gauge Ada 1"
        ann@dm> [{answer}]
        ? table: Cy follows up with Gauge Ada {result}""")


async def test_a_kitsuki_debater_chooses_whom_to_press(stage):
    await stage.play(f"""{debating(west="Cy, Bo", ada="path kitsuki debater")}! dice 8
        ann> [My turn]
        ann> [Adjust = "☐ On a success"]
        ann> [Adjust = Press Bo]
        ann> [Adjust = Kitsuki Debater]
        ann> {{}}
        bob> /strife pass
        gm@screen> /strife pass
        ? screen: Bo Strife 1""")


async def test_the_bot_leaves_speaking_to_a_teammate_who_is_here(stage):
    await stage.play(f"""{debating("Ada, Bo", cy="willpower 9, etiquette 9")}bob> /away play:bot until:3d
        ann> /debate declare action:speech
        ? ann: Sealed Ada""")


async def test_a_declarations_form_counts_the_drafts_riders(stage):
    await stage.play(f"""{debating()}ann> [Speak in the debate]
        ann> [Adjust = Add a second maneuver]
        ann> [Done]
        ? ann: Precedent, only with a Void Point
        ann> [Precedent]
        ann> {{}}
        ? ann: Sealed with a Void Point TN 20""")


async def test_a_declaration_that_is_changed_by_taps_keeps_its_riders(stage):
    shown = await stage.play(f'{debating()}ann> /debate declare action:speech rider:"incite 2"')
    assert "Speech" not in [each for each in shown if each.to == "only:ann"][-1].labels
    await stage.play("""ann> [Change the declaration]
        ann> [Speech]
        ann> {speech:"Hear me."}
        ? ann: Sealed with the argument: Incite on Cy, for 2 Raises
        gm> /strife end
        ann> /hand
        ? ann: Outmaneuver""")


async def test_changing_a_declaration_in_fire_names_no_second_price(stage):
    await stage.play(f"{debating()}ann> /debate declare action:speech stance:fire")
    (panel,) = await stage.play("ann> [Change the declaration]")
    assert "in Fire" in panel.text
    assert "Honor" not in panel.text


async def test_a_change_of_speech_keeps_the_gms_tn_on_an_action_with_a_typed_rider(stage):
    await stage.play(f"""{debating()}ann> /debate declare action:speech rider:"incite Cy"
        gm@screen> /debate tn faction:East tn:7
        ann> [Change the declaration]
        ann> [Speech]
        ann> {{speech:"Hear me."}}
        gm@screen> /hand
        ? gm: Ada TN 12""")
