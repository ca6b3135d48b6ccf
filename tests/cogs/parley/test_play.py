import pytest

from tests.cogs.parley.well import seated, started
from tests.tables import last, refusal, text


async def test_every_action_has_a_command(stage):
    await stage.play(f"""{started("keyword oil, keyword -taxes")}
        gm@screen> /parley group name:Town members:Mayor enemies:Warlord
        gm@screen> /parley npc npc:Mayor mind:"thirsty" dc:12
        ? gm: State of mind thirsty
        ann> /parley connect target:Mayor
        ? ann: Connect +2 toward Mayor
        bob> /parley review
        bob> /parley give to:Ada bonus:review
        ? dm:ann: Bo gives Ada a Review bonus
        gm@screen> /parley defend
        gm@screen> /parley forfeit to:Ada
        ann> /parley propose argument:Share
        ? table: Ada 18
        ? ann: 23 Review
        ? screen: 21 vs 10 Connect -2 Warlord 3
        ann> /parley study target:Mayor trait:persuasion
        ? ann: thirsty
        bob> /hand
        ? bob: Mayor oil pleases
        ?! bob: thirsty
        bob> /parley recess
        ann> /parley vote choice:recess
        gm@screen> [Or choose = Mayor]
        ! restart
        ann> /parley pass
        ? ann: in recess
        ann> /parley status
        ? ann: The recess began
        gm@screen> /parley resume
        gm@screen> /parley argument argument:1 wording:"Share alike"
        gm@screen> /parley end
        ? table: Share alike wins
    """)


async def test_a_usual_turn_is_a_press_and_a_submit_with_the_last_choices_even_across_a_restart(stage):
    await stage.play(f"""{started()}
        ann> [Propose]
        ann> {{text:"Share" trait:"Claws"}}
        bob> /parley propose argument:Seize
        gm@screen> [Both as suggested]
        ann> >> Use as my speech: "Again, I say."
        ann> [Propose]
        ! restart
        ann> {{}}
        ? table: Ada proposes Share 13 Claws
        ? table: Again I say
    """)


async def test_the_gm_plays_a_run_of_npcs_in_one_private_message_or_with_one_public_one(stage):
    await stage.play(f"{started()}ann> /parley propose argument:Share\nbob> /parley pass")
    await stage.play("gm@screen> /hand")
    played = await stage.play("gm@screen> [Other actions = Pass]\ngm@screen> [Other actions = Refute]\ngm@screen> {}")
    assert [shown.is_edit for shown in played if shown.to == "only:gm" and not shown.is_form] == [True, True]
    await stage.play("ann> /parley pass\nbob> /parley pass")
    panel = last(stage, "screen")
    (public,) = [shown for shown in await stage.press("gm", panel, "Both") if shown.to == "table"]
    assert all(name in public.text for name in ("Mayor", "Warlord"))
    await stage.play("ann> /parley pass\nbob> /parley pass")
    assert "passed" in text(await stage.press("gm", panel, "As suggested"))


async def test_listeners_who_take_a_speech_alike_share_a_line_of_the_gms_report(stage):
    await stage.play(f"""{started("keyword oil")}
        ann> /parley propose argument:Share
        ? screen: 18 vs 10 Mayor 2 Warlord 2
        bob> /parley refute argument:Share speech:"Oil!"
        ? screen: 15 vs 12 oil +2 for points held Mayor 1
        ? screen: 13 vs 12 Warlord 1
    """)


async def test_a_veto_or_hero_point_button_whose_moment_has_passed_changes_nothing(stage):
    await stage.play(f"{started()}ann> /parley propose argument:Share")
    board, report = last(stage, "table"), last(stage, "screen")
    await stage.play("bob> /parley pass")
    for user, message, label in (("ann", board, "Hero point"), ("gm", report, "Veto")):
        (answer,) = await stage.press(user, message, label)
        assert "moment has passed" in answer.text


async def test_a_player_may_spend_a_hero_point_and_be_vetoed_after_npcs_on_auto_have_played(stage):
    await stage.play(f"""{started()}
        gm@screen> /gm auto mode:play character:Mayor
        gm@screen> /gm auto mode:play character:Warlord
        ann> /parley pass
        bob> /parley propose argument:Share
        ? table: Warlord keeps quiet
        ann> [Hero point]
        ? ann: only for your own
        bob> [Hero point]
        ? table: hero point Bo 23
        gm@screen> [Veto Bo]
        ? table: Bo to act
        bob> /parley pass
        ? table: Ada to act
    """)


async def test_a_lone_players_hunt_and_close_wait_for_them_when_every_npc_plays_itself(stage):
    await stage.play(f"""{seated("leans Share 3")}
        gm@screen> /gm auto mode:play character:Mayor
        gm@screen> /parley start topic:x characters:"Ada, Mayor"
        ann> /parley hunt
        ?! ann: Hunt succeeds
        ann> [See how the Hunt went]
        ? ann: Hunt succeeds
        ann> /parley close
        ? table: Ada to have the votes counted
        ann> [Count the votes]
        ? table: Share wins
    """)


async def test_the_roller_picks_totals_and_players_vote_and_the_gm_breaks_the_tie_by_menus(stage):
    await stage.play(f"""{seated("leans Flee 3")}
        gm@screen> /parley start topic:x characters:"Ada, Bo, Mayor" arguments:"Share; Seize; Hide; Flee"
        gm@screen> [Rulings = Give players a vote]
        gm@screen> [Rulings = Arguments]
        gm@screen> {{argument:"Hide" text:"Hide it"}}
        ann> /parley stock trait:strength
        ann@dm> [Read up to 3 = Flee, Share]
        ? ann: Flee 3 points
        ?! ann: Seize points
        ann> /hand
        ann> [Share points]
        ? table: Flee 3 points
        gm@screen> /parley end
        ann> [Vote for = Hide it]
        bob> [Abstain]
        ? table: to break the tie
        gm@screen> [Break the tie = Flee]
        ? table: Flee wins
    """)


async def test_ending_takes_one_command_or_else_the_answer_has_the_next_step_on_a_button(stage):
    await stage.play(f"""{started("leans Flee 5")}
        ann> /parley propose argument:Share
        gm> /parley end
        gm> [Break the tie = Share]
        ? table: Share wins
        gm> /gm undo
        gm> /gm undo
        gm@screen> /hand
        gm@screen> [Rulings = Give players a vote]
        gm> /parley end
        ? gm: ends the debate waits for Ada and Bo
        ann> [Abstain]
        gm> [Count the votes now]
        ? gm: tied Your choice ends the debate
        gm> [Break the tie = Flee]
        ? table: Flee wins
    """)


async def test_a_hero_point_is_readied_for_a_will_save_with_the_vote_or_after_it(stage):
    await stage.play(f"""{started()}
        gm@screen> /parley close as:Mayor
        ann> [Go on]
        ann> [Hero point, if my save needs it]
        ? ann: voted to go on with a hero point ready
        gm@screen> [All vote to go on]
        ! dice 3
        bob> [Go on, with a hero point]
        ? table: DC 12 Ada 13 hero point holds Bo 13 hero point holds Warlord 3 yields
        ? table: the debate goes on
        ann> /parley close
        bob> /parley vote choice:continue hero_point:true
        ? bob: no hero point left
    """)


async def test_a_form_takes_a_typed_trait_when_the_sheet_has_more_than_its_menu_holds(stage):
    powers = ", ".join(f"power gift {letter} 9" for letter in "abcdefghijklmnopqrstuvwxyz")
    await stage.play(f"""{started()}
        ann> [Propose]
        ?! ann: Or type another
        ann> {{text:"Share"}}
        bob> /character set name:Bo stats:"{powers}, humming 1"
        bob> [Propose]
        bob> {{other_trait:"humming"}}
        ? table: Bo proposes Share 11 Humming
    """)


async def test_a_run_of_npcs_does_not_list_every_listener_for_every_speech(stage):
    await stage.play(f"""{seated()}
        gm@screen> /character create game:mm name:Smith stats:"presence 0"
        gm@screen> /character create game:mm name:Cook stats:"presence -1"
        gm@screen> /parley start topic:x characters:"Ada, Mayor, Warlord, Smith, Cook"
        ? gm: No positive or negative keyword Mayor Warlord Smith and Cook
        gm@screen> /parley lean npc:Mayor argument:Share points:3
        ann> /parley propose argument:Share trait:persuade
        ? screen: Mayor 5 Warlord 2 Smith 2 Cook 2
        gm@screen> [All 4]
        ? gm: 12 vs 10 all 3 listeners
    """)


async def test_the_gms_shared_commands_work_on_a_debate(stage):
    await stage.play(f"""{seated("leans Share 5")}
        gm@screen> /parley start topic:x characters:"Bo, Warlord"
        bob> /parley propose argument:Share
        gm@screen> /gm add character:Mayor
        ? table: initiative Mayor 12
        ? table: Warlord to act
        gm@screen> /gm set number:"Warlord's points" value:7
        gm@screen> /gm set number:"Bo's hero points" value:3
        gm@screen> /hand
        ? gm: Warlord 7 Mayor 5
        ?! table: Warlord 7
        gm@screen> /gm next
        ? table: Bo to act
        bob> /parley close
        gm@screen> /gm add character:Ada
        gm@screen> /parley vote as:Mayor choice:end
        gm@screen> /gm remove character:Warlord
        gm@screen> /gm next
        ? table: Abstaining Ada
        ? table: Share wins
        gm@screen> /gm undo
        ? table: Ada to vote
    """)


async def test_a_successful_hunt_can_end_in_a_public_assassination(stage):
    await stage.play(f"""{started()}
        ann> /parley hunt speech:"The Warlord's cup"
        ann> /parley close
        ? dm:ann: Hunt succeeds
        gm@screen> [Outcome]
        gm@screen> {{text:"He drinks, and falls." public:true victim:"Warlord"}}
        ? table: He drinks
        ? table: Bo and Mayor to vote
        ?! table: Hunt succeeds
    """)


async def test_bad_input_is_refused_in_private_with_the_reason(stage):
    await stage.play(f"{started()}ann> /parley propose argument:Share")
    for line, reason in [
        ("bob> /parley propose argument:Share trait:claws", "no trait of Bo's"),
        ("bob> /parley refute argument:Burn", "no argument called"),
        ("bob> /parley study target:Nobody", "Choose from"),
        ("bob> /parley give to:Ada", "holds no"),
        ("bob> /parley keyword npc:Mayor word:x effect:positive", "Only the GM"),
        ("bob> /parley npc npc:Mayor", "Only the GM"),
        ("ann> /parley pass", "Bo's turn"),
        ("gm> /parley keyword npc:Ada word:x effect:positive", "player's character"),
        ("gm> /parley keyword npc:Mayor word:x effect:remove", "no keyword called"),
    ]:
        assert reason in await refusal(stage, line)
    await stage.play("bob> /parley close\nann> /parley vote choice:end")
    assert "already voted" in await refusal(stage, "ann> /parley vote choice:continue")


async def test_a_players_own_line_cannot_hold_an_npcs_secrets(stage):
    await stage.play(f"{seated()}gm@screen> /parley start topic:x\ncat> [Join]")
    for line, reason in [
        ('cat> {name:"Cy" stats:"presence 2, group Town"}', "NPC: Group"),
        ('cat> /character create game:mm name:Cy stats:"keyword oil, leans Flee"', "NPC: Keywords and Leanings"),
        ('ann> /character set name:Ada stats:"keyword oil"', "NPC: Keywords"),
    ]:
        assert reason in await refusal(stage, line)


async def test_an_npcs_secrets_stay_with_the_gm_when_a_player_takes_it_over(stage):
    await stage.play(f"""{seated("keyword oil, group Town, leans Flee, mind afraid")}
        gm@screen> /character show name:Mayor
        ? gm: Keywords oil
        gm@screen> /character give name:Mayor player:cat
        cat> [Accept]
        cat> /character show name:Mayor
        ? cat: Presence 2
    """)
    assert not any(secret in text(stage.seen_by("cat")) for secret in ("oil", "Town", "Flee", "afraid"))


async def test_options_complete_from_what_the_caller_may_know(stage):
    await stage.play(f"{started('keyword oil, leans Flee')}ann> /parley propose argument:{'Share ' * 30}")
    assert await stage.complete("ann", "/parley propose", "trait", "cla") == [("Claws +3", "Claws")]
    assert await stage.complete("bob", "/parley propose", "trait", "cla", as_="Ada") == []
    assert [value for _, value in await stage.complete("bob", "/parley refute", "argument")] == ["#1"]
    assert await stage.complete("bob", "/parley study", "target", "war") == [("Warlord", "Warlord")]
    assert await stage.complete("gm", "/parley keyword", "word", npc="Mayor") == [("oil", "oil")]
    assert await stage.complete("bob", "/parley keyword", "word", npc="Mayor") == []
    assert ("Flee", "Flee") in await stage.complete("gm", "/parley lean", "argument")


async def test_one_tap_keeps_the_points_and_the_gm_can_set_them_aside_in_the_next_debate(stage):
    await stage.play(f"""{started("leans Seize 1")}
        ann> /parley propose argument:Share
        gm@screen> /parley end
        ? screen: Share Mayor 0 2 Warlord 0 2
        ! restart
        gm@screen> [Keep as their leanings]
        ? gm: Kept Mayor and Warlord
        gm@screen> /parley start topic:"The road" characters:"Ada, Mayor, Bandit 2"
        ? gm: Share unspoken 2 points
        gm@screen> [Rulings = Set leanings aside]
        gm@screen> {{keys:"Share"}}
        ? gm: Set aside Share
    """)
    panel = text(await stage.play("gm@screen> /hand"))
    assert ("Seize" in panel, "Share" in panel) == (True, False)


async def test_the_board_says_who_backs_and_attacks_each_argument_and_starts_with_propose(stage):
    await stage.play(f"""{started()}
        ann> /parley propose argument:Share
        bob> /parley refute argument:#1
        gm@screen> [Both]
        ? table: Backed by Ada Attacked by Bo
    """)
    assert last(stage, "table").labels[0] == "Propose"


async def test_standing_orders_repeat_a_proposal_or_pass_and_leave_votes_to_the_player(stage):
    await stage.play(f"""{started()}
        ann> /parley propose argument:Share trait:claws
        ann> /orders
        ann> [Give = Keep backing my argument]
        bob> /orders
        bob> [Give = Let my turn go by]
        gm@screen> /gm skip
        gm@screen> /gm skip
        ? table: Ada proposes Share Claws
        ? table: Bo keeps quiet
        gm@screen> /parley close
        ? table: Ada Bo Warlord to vote
    """)


async def test_the_board_guesses_who_is_ahead_from_the_open_rolls_and_not_from_the_points(stage):
    await stage.play(f"""{started("leans Seize 10")}
        ann> /parley propose argument:Share
        bob> /parley pass
        gm> /parley pass
        ?! table: votes are secret
        gm> /parley pass
        ? table: about 2 votes
    """)
    assert "👑 **1. Share**" in last(stage, "table").text
    await stage.play("gm@screen> /hand\n? gm: Seize unspoken 1 vote")


async def test_alone_a_prepared_scene_plays_to_its_end_by_buttons(stage):
    await stage.play("""
        you> /play
        you> [Try it alone]
        ! dice 15
        you> [Debate Combat]
        you> [Propose]
        you> {speech:"There are children out there."}
        you> [Propose]
        you> {}
        you> [Close debate]
        you> {}
        you> [Count the votes]
        ? table: Share the water wins
    """)


async def test_the_argument_that_someone_backs_follows_a_merge_and_goes_with_a_veto(stage):
    await stage.play(f"""{started()}
        ann> /parley propose argument:Sell
        gm@screen> [Veto Ada]
        ann> /parley pass
        bob> /parley propose argument:Burn
        ann> /hand
        ?! ann: You are backing Burn
        gm@screen> /gm next
        ann> /parley propose argument:Keep
        gm@screen> /parley argument argument:Keep wording:Burn
        gm@screen> /parley argument wording:Flood
        ann> /hand
        ? ann: You are backing Burn
    """)


async def test_an_action_that_is_dropped_before_its_approval_gives_back_its_words(stage):
    await stage.play(f"""{started()}
        gm@screen> /table settings name:approve_first value:on
        ann> /parley study target:Mayor speech:"I watch his hands."
        gm@screen> /gm remove character:Mayor
        ? dm:ann: Your next move will use this
        ? dm:ann: I watch his hands
        ann> /parley propose argument:Share speech:"Water is for all."
        gm@screen> /parley end
        ? dm:ann: never said
        ? dm:ann: Water is for all
        ?! table: Water is for all
    """)


async def test_a_hunt_that_succeeds_as_the_debate_ends_offers_no_dead_button(stage):
    shown = await stage.play(f"""{started()}
        ann> /parley hunt speech:"I poison the Mayor."
        gm@screen> /parley end
        ? screen: Ada's Hunt succeeds, as the debate ends
        ? screen: /gm undo /gm remove
    """)
    assert not [label for message in shown for label in message.labels if label.startswith("Outcome")]


async def test_lean_and_autocomplete_keep_to_the_room_where_they_are_typed(stage):
    await stage.play(f"""{started()}
        ! thread den: gm, ann, bot
        gm> /parley argument wording:Share
        gm@den> /parley start topic:Plot characters:"Ada, Mayor" arguments:"Share; Poison it"
        gm> /parley lean npc:Mayor argument:Share points:4
        gm> /parley lean npc:Mayor argument:1 points:5
        ? gm: Mayor now holds 5 points
        gm@den> /parley lean npc:Mayor argument:2 points:1
        ? gm: 1. Share 0 points
    """)
    for who, offered in {"ann": ["Share"], "gm": ["Share"], "ann@den": ["Share", "Poison it"]}.items():
        assert [value for _, value in await stage.complete(who, "/parley propose", "argument", "")] == offered


async def test_a_vetoed_trait_and_argument_do_not_become_the_usual_ones(stage):
    await stage.play(f"""{started()}
        ann> /parley propose argument:Share
        bob> /parley propose argument:Sell
        gm> /gm next
        ann> /parley propose argument:Sell trait:claws
        gm@screen> [Veto Ada]
        ann> /hand
        ? ann: You are backing Share
        ann> /parley propose argument:Sell
        ? table: Ada proposes Sell Persuasion
    """)


AWAITING_APPROVAL = f"""{started()}
    gm@screen> /table settings name:approve_first value:on
    ann> /parley propose argument:Share speech:"Water is for all."
"""


async def test_someone_who_is_removed_before_their_action_is_approved_gets_its_words_back(stage):
    await stage.play(f"{AWAITING_APPROVAL}gm> /gm remove character:Ada\n? dm:ann: Water is for all")


async def test_someone_who_has_their_data_deleted_is_sent_no_waiting_speech(stage):
    await stage.play(f"{AWAITING_APPROVAL}ann> /privacy\nann> [Delete]\nann> [Delete for good]\n?! ann: never said")


async def test_the_ledger_has_a_tied_vote_as_it_was_counted(stage):
    await stage.play(f"""{started("leans Share 3")}
        gm@screen> /parley lean npc:Warlord argument:Seize
        gm@screen> /parley end
        gm@screen> /parley lean npc:Mayor argument:Share points:0
        gm@screen> /hand
        gm@screen> [Break the tie = Share]
        gm@screen> /gm ledger character:Ada
        ? gm: Share was carried with 1 of 2 votes: Mayor
    """)


async def test_the_bot_closes_for_a_player_who_is_away_only_if_every_player_is(stage):
    rounds = "gm> /gm next\n" * 9
    await stage.play(f"""{started()}
        ann> /parley propose argument:Share
        ann> /away until:3d play:bot
        {rounds}
        ?! table: moves to close
        bob> /away until:3d play:bot
        ? table: Bo moves to close
    """)


async def test_lean_leaves_another_rooms_debate_alone_for_an_npc_who_is_not_in_this_one(stage):
    await stage.play(f"""{started()}
        ! thread den: gm, ann, bot
        gm> /parley argument wording:Share
        gm@den> /parley start topic:Plot characters:"Ada, Warlord" arguments:Poison
        gm@den> /parley lean npc:Mayor argument:1 points:4
        ? gm: Mayor is in no debate here
    """)


async def test_a_shelved_debate_gives_way_to_a_running_one_in_numbers_and_autocomplete(stage):
    await stage.play(f"""{started()}
        gm> /parley argument wording:Share
        gm> /gm shelve
        gm> /parley start topic:Road characters:"Ada, Mayor" arguments:Toll
        gm@screen> /parley lean npc:Mayor argument:1 points:4
        ? gm: Mayor now holds 4 points for Toll
    """)
    assert await stage.complete("ann", "/parley propose", "argument", "") == [("Toll", "Toll")]
    assert "Warlord" not in dict(await stage.complete("ann", "/parley study", "target", ""))


async def test_a_reading_follows_its_npcs_new_name(stage):
    await stage.play(f"""{started()}
        ann> /parley study target:Mayor trait:persuasion
        gm@screen> /character set name:Mayor rename:Reeve
        ann> /hand
        ann> [Share reading of Reeve]
        ? table: Reeve had no favourite
        gm> /gm next
        ann> /parley study target:Reeve
    """)
    assert text(await stage.play("ann> /hand")).count("🔍") == 1


async def test_findings_follow_a_reworded_argument(stage):
    await stage.play(f"""{started("leans Share 3")}
        gm> /parley argument wording:Share
        ann> /parley study target:Mayor trait:persuasion
        bob> /parley stock
        gm> /parley argument argument:Share wording:Divide
        ann> /hand
        ? ann: Mayor favoured Divide
        bob> /hand
        ? bob: Divide had 3 points
    """)


async def test_each_of_two_successful_hunts_gets_its_outcome(stage):
    hunt = "ann> /parley hunt\ngm> /gm next\n"
    await stage.play(started() + hunt)
    first = next(each for each in stage.shown if "Hunt succeeds. What" in each.text)
    await stage.play(f'{hunt}gm@screen> [Outcome]\ngm@screen> {{text:"A letter."}}')
    await stage.press("gm", first, "Outcome")
    await stage.play('gm@screen> {text:"A key."}\n? dm:ann: A key')


@pytest.mark.parametrize("step", ["ann> /parley give to:Bo", "gm> /gm next\ngm> /gm next"], ids=["given", "lapsed"])
async def test_a_panel_promises_no_review_bonus_that_has_gone(stage, step):
    await stage.play(f"{started()}ann> /parley review\n? ann: Review +5 on a Propose or Refute next turn\n{step}")
    assert "Review" not in text(await stage.play("ann> /hand"))


async def test_a_roadblock_goes_with_its_defender_to_a_new_group(stage):
    await stage.play(f"""{started("group Town")}
        ann> /parley pass
        bob> /parley pass
        gm@screen> /parley defend
        gm@screen> /parley group name:Raiders members:"Mayor, Warlord"
        gm@screen> /hand
        ? gm: by Defending Raiders +2
        gm@screen> /parley hunt
        ? gm: Warlord hunts against DC 10
    """)


async def test_an_open_form_does_not_back_a_new_argument_in_place_of_one_that_was_merged_away(stage):
    await stage.play(f"""{started()}
        gm> /parley argument wording:Share
        gm> /parley argument wording:Divide
        ann> [Propose]
        gm> /parley argument argument:Divide wording:Share
        gm> /parley argument wording:Burn
        ? table: 3. Burn
        ann> {{argument:"Divide"}}
        ? ann: no argument 2
    """)


async def test_undoing_a_pass_warns_of_no_secret_but_undoing_a_hunt_does(stage):
    await stage.play(f"""{started()}
        gm> /gm deadline when:1h
        ! wait 61m
        ? screen: Ada passes
        gm> /gm undo
        ?! gm: already saw
        ann> /parley hunt
        gm> /gm undo
        ? gm: already saw
    """)


async def test_a_speech_vetoed_in_a_private_room_is_not_said_in_an_open_one(stage):
    await stage.play(f"""{started()}
        ! thread den: gm, ann, bot
        gm@den> /parley start topic:Plot characters:"Ada, Warlord"
        ann@den> /parley propose argument:Poison speech:"The Mayor must die."
        gm@screen> [Veto Ada]
        ? dm:ann: The Mayor must die
        ann> /parley propose argument:Share
        ? table: Ada proposes Share
        ?! table: must die
    """)


async def test_a_second_and_weaker_connect_announces_the_bonus_that_stands(stage):
    await stage.play(f"""{started()}
        ! dice 17
        ann> /parley connect target:Mayor
        gm> /gm next
        ! dice 2
        ann> /parley connect target:Mayor
        ? table: +5 toward that group
    """)


async def test_a_save_below_the_dc_says_that_a_natural_20_made_it(stage):
    await stage.play(f"""{started()}
        ! dice 17
        ann> /parley close
        bob> [Go on]
        ! dice 20
        gm@screen> [All vote to go on]
        ? table: DC 25 Bo 20 natural 20 holds out
    """)


async def test_no_hero_point_is_offered_or_spent_on_a_natural_20(stage):
    await stage.play(f"""{started()}
        ! dice 20
        ann> /parley study target:Mayor
        ?! table: Hero point
        ann> /parley hero
        ? ann: keep the hero point
    """)


async def test_the_board_does_not_deny_the_backing_that_a_prepared_scene_gives(stage):
    await stage.play("""gm> /play
        gm> [Debate Combat]
        gm> [The Last Pump]
        ann> [Take a character = Wren]
        gm> [Begin]
        ? table: Nobody is speaking for it
        ann> /hand
        ? ann: You are backing Share the water
    """)


async def test_an_argument_that_is_taken_off_the_form_is_not_proposed_again(stage):
    await stage.play(f"""{seated()}gm@screen> /parley start topic:"The well" characters:"Ada, Mayor"
        ann> /parley propose argument:"Share it"
        gm@screen> /parley pass
        ann> [Propose]""")
    assert "Say which argument" in await refusal(stage, 'ann> {argument_number:"", speech:"Let us dig another."}')


async def test_the_join_form_says_that_a_typed_name_joins_beside_whoever_is_ticked(stage):
    await stage.play(f"""{seated()}gm@screen> /parley start topic:x
        ann> [Join]
        ? ann: Someone else as well
        ann> {{name:Zed}}
        ? table: Ada and Zed join""")
