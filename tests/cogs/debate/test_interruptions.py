"""What becomes of a debate's offers, speeches and dice when something cuts across a round."""

import pytest

from tests.cogs.debate.openings import BEGUN, GATHERED

THREE = f"""{GATHERED}
    gm@screen> /debate faction name:Crab intent:"We do" members:"Cho 3"
    gm@screen> /debate begin
"""


@pytest.mark.parametrize("line", ["gm> /debate resolve", "gm> /gm remove character:Cho"])
async def test_the_table_is_told_when_an_offer_lapses(stage, line):
    await stage.play(f"""{THREE}
        ann> /debate concede terms:Rice
        {line}
        ? table: Crane's offer to concede lapses
    """)


async def test_an_offer_that_is_accepted_does_not_lapse(stage):
    await stage.play(f"""{THREE}
        ann> /debate concede terms:Rice
        gm> /debate concede answer:accept as:Bun
        gm> /debate concede answer:accept as:Cho
        ? table: Crane concedes
        ?! table: lapses
    """)


async def test_a_faction_that_the_gm_sets_to_no_support_is_out_at_once(stage):
    await stage.play(f"""{THREE}
        ann> /debate declare action:speech target:Crab
        gm@screen> /gm set number:"Crab's Support" value:0
        ? table: Crab has lost the court, and is out
        ? table: everyone declares afresh
        gm@screen> /gm set number:"Lion's Support" change:-9
        ? table: Crane wins
        gm@screen> /gm undo
        ? table: Lion 8 of 8 Support
    """)


async def test_a_faction_set_to_no_support_while_the_dice_are_out_still_does_its_damage(stage):
    await stage.play(f"""{BEGUN}
        ann> /character set stats:"courtier 5, school doji courtier 5"
        ! dice 9
        ann> /debate declare action:technique technique:"Doji Courtier 5"
        gm@screen> /debate declare action:precedent
        gm@screen> /gm set number:"Lion's Support" value:0
        ?! table: carries the court
        gm@screen> [They refuse]
        ? table: Crane loses 4 Support
        ? table: Crane wins
    """)


# Aya's roll is won, and waits for the GM's word.
PRESSING = f"""{BEGUN}
    bob> /character create game:l5r name:Cho
    bob> /debate join faction:Crane
    gm@screen> /character create game:l5r name:Old
    ann> /character set stats:"courtier 5, school doji courtier 5"
    gm@screen> /gm bonus character:Aya bonus:+1k0 reason:Poise
    ! dice 9
    ann> /debate declare action:technique technique:"Doji Courtier 5" target:Old void:true speech:"Dear friend."
    gm@screen> /debate resolve
    ? table: Will Old go along
"""
CUTS = ["gm> /debate end", "gm> /gm remove character:Aya", "gm> /character remove name:Old\ngm> [Remove]"]


@pytest.mark.parametrize("lines", CUTS)
async def test_a_roll_that_never_lands_costs_nothing(stage, lines):
    before = await stage.play(PRESSING.partition("! dice")[0] + "ann> /character show")
    await stage.play("! dice" + PRESSING.partition("! dice")[2] + lines)
    (after,) = await stage.play("ann> /character show")
    assert "Poise" in after.text
    assert after.text == before[-1].text


async def test_a_roll_that_never_lands_gives_back_a_limited_use_and_the_defenders_void_point(stage):
    await stage.play(f"""{BEGUN}
        ann> /character set stats:"courtier 5, school bayushi courtier 5"
        gm@screen> /character set name:Bun stats:"courtier 5, school doji courtier 5"
        gm@screen> /debate orders void_defence:always
    """)
    sheets = "ann> /character show\ngm@screen> /character show name:Bun"
    before = [shown.text for shown in await stage.play(sheets)]
    await stage.play("""
        ! dice 9
        ann> /debate declare action:technique technique:"Bayushi Courtier 5"
        gm@screen> /debate declare action:technique technique:"Doji Courtier 5"
        ? gm: Bun spends a Void Point
        ? table: go along
        gm> /debate end
    """)
    assert [shown.text for shown in await stage.play(sheets)] == before


async def test_a_reroll_that_never_lands_gives_back_the_bards_inspiration(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /character set name:Bun stats:"courtier 9, school doji courtier 5"
        bob> /character create game:l5r name:Cho stats:"awareness 3, storytelling 3, school ikoma bard 4"
        ! dice 9
        bob> /technique name:"Ikoma Bard 4" target:Aya
        ! dice 2
        ann> /debate declare action:speech
        gm@screen> /debate declare action:technique technique:"Doji Courtier 5" void:true
        ? ann: Inspired
        gm> /debate end
        ann> /character show
        ? ann: inspired by Cho
    """)


@pytest.mark.parametrize("lines", CUTS)
async def test_the_speech_of_a_roll_that_never_lands_is_handed_back_once(stage, lines):
    await stage.play(PRESSING + lines)
    assert sum(shown.text.count("Dear friend") for shown in stage.shown_in("dm:ann")) == 1


@pytest.mark.parametrize(
    ("lines", "times"),
    [
        ("ann> /debate declare action:precedent", 1),
        ("gm> /debate end", 1),
        ("gm> /gm remove character:Aya", 1),
        ("gm> /character remove name:Old\ngm> [Remove]", 1),
        ("ann> /debate again\ngm> /debate end", 1),
        ("ann> /debate again\ngm> /debate resolve\n? table: Dear friend\ngm> /debate end", 0),
    ],
)
async def test_the_speech_of_a_declaration_to_be_made_afresh_is_said_or_handed_back(stage, lines, times):
    await stage.play(f"""{THREE}
        gm@screen> /character create game:l5r name:Old
        ann> /debate declare action:intimidate target:Old against:Lion speech:"Dear friend."
        gm> /gm remove character:Cho
        ? table: everyone declares afresh
        {lines}
    """)
    assert sum("to copy" in shown.text and "Dear friend" in shown.text for shown in stage.shown_in("ann")) == times


async def test_the_sealed_speech_of_someone_whom_the_gm_removes_is_handed_back(stage):
    await stage.play(f"""{BEGUN}
        ann> /debate declare action:speech speech:"Dear friend."
        gm> /gm remove character:Aya
        ? dm:ann: Dear friend
    """)


@pytest.mark.parametrize("before", ["", "gm@screen> /debate declare action:pass"], ids=["sealed", "rolled"])
async def test_an_action_at_a_deleted_character_is_not_redone(stage, before):
    await stage.play(f"""{BEGUN}
        gm@screen> /character create game:l5r name:Old
        ann> /character set stats:"school doji courtier 5"
        ! dice 9
        {before}
        ann> /debate declare action:technique technique:"Doji Courtier 5" target:Old
        gm> /gm undo
        gm> /character remove name:Old
        gm> [Remove]
        gm> /gm redo
        ? gm: aimed at someone who has been removed
    """)


async def test_what_may_come_of_a_technique_follows_its_targets_rename(stage):
    await stage.play(f"""{BEGUN}
        ann> /character set stats:"courtier 5, school doji courtier 4, awareness 5"
        ! dice 9
        ann> /debate declare action:technique technique:"Doji Courtier 4"
        gm> /debate resolve
        gm@screen> /character set name:Bun rename:Goro
        gm@screen> /hand
        gm@screen> [Adjust = Goro]
        ? table: Doji Courtier 4 tells on Goro
    """)


async def test_an_action_that_was_redone_against_a_deleted_character_is_not_repeated(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /character create game:l5r name:Old
        gm@screen> /debate declare action:pass
        ann> /debate declare action:intimidate target:Old
        gm> /gm undo
        gm> /character remove name:Old
        gm> [Remove]
        gm> /gm redo
        ann> /debate again
        ? ann: The target of Aya's last action has gone
    """)


async def test_a_tn_that_was_meant_for_one_action_is_not_given_to_the_next(stage):
    await stage.play(f"""{BEGUN}ann> /debate declare action:custom skill:sincerity
        gm@screen> [Set TN]
        ann> /debate declare action:speech
        gm@screen> {{tn:40}}
        ? gm: Crane has declared again
        ?! gm: TN 40""")


async def test_a_reaction_that_can_no_longer_be_paid_for_says_so(stage):
    bayushi = "school bayushi courtier 4, intelligence 5, void points 1, void reactions ask"
    await stage.play(f"""{BEGUN}ann> /character set stats:"{bayushi}"
        ann> /debate declare action:speech
        gm@screen> /debate declare action:outmaneuver
        ann> /roll dice:"courtier void"
        ann@dm> [Use Bayushi]
        ? ann: Aya can no longer use that
        ?! table: no longer""")


async def test_a_speech_too_long_for_a_button_is_told_another_way_to_replace_a_teammates(stage):
    speech = "I have borne this for eleven years, and I will not bear it an hour longer."
    await stage.play(f"""{BEGUN}bob> /character create game:l5r name:Cho
        gm> /gm add character:Cho detail:Crane
        ann> [Declare]
        ann> [Speech]
        bob> /debate declare action:speech
        ann> {{speech:"{speech}"}}
        ? ann: declare it again from /hand
        ann> /hand
        ann> [Speech]
        ann> {{speech:"{speech}"}}
        ? ann: Sealed: Aya""")


async def test_glory_written_for_one_winner_does_not_go_to_another_after_an_undo(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /debate end winner:Crane
        gm@screen> [Record terms]
        gm> /gm undo
        gm> /debate end winner:Lion
        gm@screen> {{glory:5}}
        ? gm: That moment has passed
        ?! table: gains 0.5 Glory
    """)


async def test_a_second_gm_is_asked_before_replacing_an_npcs_action_and_the_first_is_told(stage):
    await stage.play(f"""{BEGUN}gm> /table gm user:cat
        cat> [Accept]
        ! admit screen: cat
        gm@screen> /debate declare action:precedent as:Bun speech:"The law is plain."
        cat@screen> /debate declare action:speech as:Bun
        ? only:cat: This replaces the action and speech that Bun has sealed
        cat@screen> [Replace it]
        ? screen: In place of Bun’s action, Bun makes a speech
        ? screen: The law is plain
        gm@screen> /gm panel
        gm@screen> [Adjust = Panel of Bun]
        gm@screen> [Precedent]
        ? only:gm: replacing Bun’s
        gm@screen> {{}}
        ? screen: In place of Bun’s action, Bun cites""")


async def test_a_player_is_told_when_the_gm_replaces_their_action_and_has_their_speech_back(stage):
    await stage.play(f"""{BEGUN}ann> /debate declare action:speech speech:"The ford is ours."
        gm@screen> /debate declare action:pass as:Aya
        gm@screen> [Replace it]
        ? dm:ann: In place of Aya’s action, Aya passes
        ? dm:ann: The ford is ours""")


async def test_a_void_point_that_comes_back_as_the_debate_ends_is_told_to_its_keeper_alone(stage):
    await stage.play(f"""{BEGUN}gm@screen> /character set name:Aya stats:"strife 3"
        ! dice 9, 5, 4, 4, 2, 1
        ann> /debate declare action:speech void:true
        gm@screen> /debate declare action:pass as:Bun
        gm@screen> /debate end winner:Lion
        ? dm:ann: Aya gets back a Void Point and now has 2
        ?! table: Void Point""")


async def test_a_question_for_one_of_a_players_characters_leaves_the_other_their_dice_to_keep(stage):
    orator = "awareness 3, oratory 3, intimidation 3, strife 3, keep ask"
    await stage.play(f"""gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Ada stats:"school asako loremaster 4, reactions ask"
        ann> /character create game:l5r name:Bo stats:"{orator}"
        bob> /character create game:l5r name:Dee stats:"{orator}"
        gm> /debate start topic:Who?
        gm> /debate faction name:Crane intent:Ours members:"Ada, Bo"
        gm> /debate faction name:Lion intent:Theirs members:Dee
        gm> /debate begin
        ! dice 9, 8, 7, 6, 5, 4
        ann> /debate declare action:speech as:Bo
        bob> /debate declare action:intimidate target:Ada
        bob> [Keep]
        ann@dm> [Let it stand]
        ann@dm> [Keep]
        ? table: Bo makes a speech""")


async def test_clearing_the_recorded_terms_withdraws_them_and_leaving_them_says_nothing(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /debate end winner:Crane
        gm@screen> /debate record terms:Rice
        gm@screen> /debate record glory:1
        gm@screen> [Record terms]
        gm@screen> {{}}
        ? gm: already recorded
        gm@screen> [Record terms]
        gm@screen> {{terms:""}}
        ? table: The terms are withdrawn
        gm@screen> /gm ledger character:Aya
        ? gm: The terms were withdrawn
        gm@screen> [Record terms]
        gm@screen> {{}}
        ? gm: Write the terms
    """)
