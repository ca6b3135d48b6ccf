import pytest

from tests.cogs.debate.openings import BEGUN, GATHERED, SHEETS
from tests.cogs.strife.openings import debating
from tests.tables import last, refusal, text


async def test_a_players_panel_has_odds_before_popularity_and_a_guess_at_a_hidden_tn(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /debate faction name:Crane raises:1 popularity:7
        ann> [Declare]
        ? ann: Speech 5k3 against TN 20 71.8% for about 3 damage
        ? ann: The GM may secretly shift any TN
        ? ann: Outmaneuver 7k3 against a hidden TN
        ? ann: Precedent, only with a Void Point
        ann> [Speech]
        ? ann: Spend a Void Point 6k4 against TN 20
        ?! ann: TN 13
        gm@screen> /table settings name:open_numbers value:on
        ann> /hand
        ? ann: Speech 5k3 against TN 13
        ? ann: Outmaneuver 7k3 against TN 14
        ! dice 6
        ann> /debate declare action:outmaneuver
        gm@screen> /debate resolve
        ? table: Aya rolls 7k3 for 18
        ? table: 18 against TN 14
    """)


async def test_a_declaration_survives_a_restart_and_its_buttons_go_stale_with_the_round(stage):
    await stage.play(f"{BEGUN}! dice 6\nann> [Declare]")
    panel = last(stage, "only:ann")
    await stage.play("""
        ann> [Speech]
        gm@screen> [Lion = Precedent]
        gm@screen> [Adjust = Panel of Bun]
        gm@screen> [More = Pass]
        ! restart
        ann> {speech:"The ford is ours."}
        ? table: The ford is ours
        ? table: Bun passes
    """)
    assert "moment has passed" in text(await stage.press("ann", panel, "Speech"))


async def test_a_prepared_speech_is_sealed_with_the_next_declaration(stage):
    await stage.play(f"""{BEGUN}
        ann> >> Use as my speech: "Consider the herons."
        ann> /debate declare action:speech
        gm@screen> /debate resolve
        ? table: Consider the herons
    """)


async def test_the_gm_reviews_sets_tns_and_rates_a_custom_action_by_buttons(stage):
    await stage.play(f"""{GATHERED.replace("topic:", "review:true topic:")}
        gm@screen> [Begin]
        ! dice 6
        ann> [Declare]
        ann> [More = Custom]
        ann> {{skill:"sincerity" trait:"Awareness" target:"Bun"}}
        ? screen: needs a TN
        gm@screen> [Lion = Precedent]
        ? table: The GM to review
        gm@screen> [Set TN for Crane]
        gm@screen> {{tn:"900"}}
        ? gm: from 5 to 200
        gm@screen> /debate tn faction:Crane tn:10
        gm@screen> [Adjust = TN for Lion]
        gm@screen> {{tn:"19"}}
        ? gm: Bun cites precedent 5k3 against TN 19
        gm@screen> [Resolve]
        ? table: Aya rolls Sincerity Awareness on Bun 18 Lion loses 3 Support
        ? table: Bun cites precedent 18 it fails
        gm@screen> [Adjust = Position of Lion]
        gm@screen> {{raises:"2" popularity:"-3" intent:"Nobody keeps it"}}
        ? table: Lion argues Nobody keeps it
        ? gm: 2 Raises popularity -3
    """)


async def test_terms_that_were_changed_cannot_be_accepted_from_the_old_buttons(stage):
    await stage.play(f'{BEGUN}gm@screen> /debate concede terms:"A small toll"')
    offer = last(stage, "table")
    await stage.play('gm@screen> /debate concede terms:"Your castle"')
    assert "moment has passed" in text(await stage.press("ann", offer, "Accept"))
    await stage.play("""
        ann> /debate concede answer:counter terms:"Nothing"
        gm@screen> /debate concede answer:accept
        ? table: Lion withdrew
        ? table: Crane wins
        gm@screen> /debate record glory:4
        ? table: Aya gains 0.4 Glory
    """)


async def test_techniques_and_their_sequels_are_played_by_command_and_panel(stage):
    await stage.play(f"""{BEGUN}
        ann> /character set name:Aya stats:"doji courtier 5, bayushi courtier 4, asako loremaster 3, awareness 4"
        ! dice 7
        ann> /debate declare action:technique technique:"Doji Courtier 4"
        gm@screen> /debate resolve
        gm@screen> [Adjust = Bun: a major breach]
        ? table: Lion 3 of 8
        ann> /debate declare action:technique technique:doji4
        gm@screen> /debate resolve
        ? gm: If more comes of Doji Courtier 4 on Bun
        gm@screen> /gm set number:"Lion's Support" value:8
        gm@screen> [Adjust = Bun: another amount]
        gm@screen> {{damage:"6"}}
        ? table: Lion 2 of 8
        ann> /debate declare action:technique technique:doji5
        gm@screen> /debate resolve
        gm@screen> [Another amount]
        gm@screen> {{amount:"5" gain:true}}
        ? table: Crane 13 Support, up from 8
        ann> [My panel]
        ann> [Features = Bayushi Courtier 4]
        ann> {{}}
        ? ann: Awareness in your TN
        ann> [Features = Asako Loremaster 3]
        ann> {{target:"Bun"}}
        ? screen: on Bun
        ann> /debate orders void_reactions:ask
        ? ann: Void reactions ask
        gm@screen> /debate end winner:Crane
        ? table: no concession
    """)


async def test_the_gms_shared_commands_work_on_a_debate_that_outlasts_scenes_and_days(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /character create game:l5r name:Eri stats:"oratory 9"
        gm@screen> /gm add character:Eri
        ? gm: Crane or Lion
        gm@screen> /gm add character:Eri detail:Lion
        ? gm: Speech Eri
        gm@screen> /gm set number:"Lion's Support" value:3
        ? table: Lion 3 of 8
        ann> /debate declare action:pass
        gm@screen> /gm scene
        gm@screen> /gm day
        gm@screen> /gm next
        ? table: Lion 2 of 8
        gm@screen> /gm undo
        ann> /debate status
        ? ann: Crane 8 of 8
        ? ann: ✓ declared
        gm@screen> /gm auto mode:offer
        ? gm: declare precedent
        ! dice 9
        gm@screen> /gm auto mode:play
        ? table: Bun cites precedent
        gm@screen> /gm remove character:Aya
        ? table: Lion wins
    """)


async def test_a_forecast_is_for_the_gm_alone_and_changes_nothing(stage):
    await stage.play(BEGUN)
    assert "Only the GM" in await refusal(stage, "ann> /debate forecast")
    answer = await refusal(stage, "gm> /debate forecast")
    assert "Crane** wins" in answer
    assert "concession" in answer
    assert await refusal(stage, "gm@screen> [Forecast]") == answer


async def test_bad_input_is_refused_in_private(stage):
    await stage.play(f'{SHEETS}gm> /debate start topic:"Tea?"')
    assert "two factions" in await refusal(stage, "gm> /debate forecast")
    assert "no character" in await refusal(stage, "cat> [Join]")
    assert "no faction yet" in await refusal(stage, "ann> /debate join faction:Crane")
    await stage.play('ann> /debate join faction:Crane intent:"Green"')
    assert "played by the GM" in await refusal(stage, "ann> /debate join faction:Crane character:Bun")
    assert "only one faction" in await refusal(stage, "gm> /debate faction name:Lion intent:Black members:Aya")
    assert "has not begun" in await refusal(stage, "ann> /debate declare action:speech")
    await stage.play("gm> /debate faction name:Lion intent:Black members:Bun\ngm> /debate begin")
    for options, reason in (("raises:9", "at most 2 Raises"), ("target:Crane", "itself"), ("as:Bun", "played by")):
        assert reason in await refusal(stage, f"ann> /debate declare action:speech {options}")
    assert "no feature" in await refusal(stage, "ann> /debate feature name:Flight")
    assert "no earlier action" in await refusal(stage, "ann> /debate again")
    assert "Nobody else" in await refusal(stage, "ann> /debate leave")
    await stage.play("ann> [Leave anyway]\n? table: Lion wins")


async def test_autocomplete_offers_what_the_speaker_has(stage):
    await stage.play(f'{BEGUN}ann> /character set name:Aya stats:"ide emissary 3, rumourmonger, courtier 4 (gossip)"')

    async def offered(command, option, typed="", **filled):
        return [value for _, value in await stage.complete("ann", f"/debate {command}", option, typed, **filled)]

    assert await offered("declare", "target", action="speech") == ["Lion"]
    assert await offered("declare", "target", action="outmaneuver") == ["Bun", "Lion"]
    assert await offered("declare", "technique") == ["Ide Emissary 2", "Ide Emissary 3"]
    assert await offered("declare", "trait", action="intimidate") == ["Awareness", "Strength"]
    assert await offered("declare", "emphasis", action="outmaneuver") == ["Gossip"]
    assert await offered("declare", "skill", "sinc") == ["Sincerity"]
    assert await offered("declare", "switches", "Rumourmonger, th") == ["Rumourmonger, This is a lie"]
    assert await offered("feature", "name", "rum") == ["Rumourmonger"]
    assert "Couriers" in await offered("feature", "choice", name="Unseen Ally")
    assert await offered("declare", "technique", as_="Bun") == []


async def test_a_faction_is_announced_once_with_its_members_and_intent(stage):
    await stage.play(GATHERED.rsplit("gm@screen>", 1)[0])
    story = last(stage, "table").text.partition("🎎")[0]
    assert story.count("Crane") == story.count("Aya") == story.count("We do") == 1


async def test_a_fellow_member_sees_their_own_odds_and_the_speaker_is_told_of_being_replaced(stage):
    await stage.play(f"""{BEGUN}
        bob> /character create game:l5r name:Dai
        bob> /debate join faction:Crane
        ann> /debate declare action:speech
        bob> [Declare]
        ? bob: Sealed Aya makes a speech
        ? bob: Precedent 2k2
        bob> [Precedent]
        bob> {{}}
        ? dm:ann: In place of Aya's action Dai cites precedent
        ?! table: precedent
    """)


async def test_a_defender_is_asked_about_void_by_dm(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /character set name:Bun stats:"doji courtier 4"
        ann> [My panel]
        ann> [More = Rerolls and reactions]
        ann> {{void_defence:Ask}}
        ann> [More = Pass]
        gm@screen> /debate declare action:technique
        ! restart
        ann@dm> [Use a Void Point]
        ? ann: spends a Void Point to resist Bun
        ? table: Round 1
    """)


async def test_a_command_that_names_no_target_among_several_is_finished_with_one_press(stage):
    await stage.play(f"""{GATHERED}
        gm@screen> /character create game:l5r name:Cho
        gm@screen> /debate faction name:Crab intent:Neither members:Cho
        gm@screen> /debate begin
        ann> /debate declare action:outmaneuver void:true
        ann> [Crab]
        ? ann: Sealed outmaneuver Cho with a Void Point
    """)


async def test_the_gms_panel_of_a_hosted_debate_leads_back_to_its_scene(stage):
    await stage.play(f"{debating()}gm@screen> /debate declare action:speech stance:water as:Cy")
    assert "Heat" in text(await stage.play("gm@screen> [The scene]"))


async def test_a_standing_order_repeats_a_declaration_without_its_void_point(stage):
    await stage.play(f"""{BEGUN}
        ! dice 5
        ann> /debate declare action:speech void:true
        ann> /orders
        ann> [Give = Repeat my declaration]
        gm@screen> /debate declare action:pass
        ? table: Aya makes a speech with a Void Point
        gm@screen> /debate declare action:pass
        ? table: Round 2
        ? table: Aya makes a speech 15 loses 2 Support
    """)


async def test_sealing_only_ticks_the_board(stage):
    await stage.play(BEGUN)
    shown = [message for message in await stage.play("ann> /debate declare action:pass") if message.to == "table"]
    assert [(message.is_edit, "✓ declared" in message.text) for message in shown] == [(True, True)]


async def test_a_member_speaks_assists_and_replaces_an_action(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /table settings name:debate_assists value:on
        bob> /character create game:l5r name:Dai stats:"oratory 3, favours 1, doji courtier 5"
        bob> /debate join faction:Crane
        bob> [Declare]
        bob> [More = Assist]
        ? table: Dai assists
        bob> [More = Speak]
        bob> {{speech:"I was at that ford."}}
        ? table: I was at that ford
        ann> [Declare]
        ? ann: Speech 5k3+5
        ann> /debate declare action:speech speech:"The herons agree."
        bob> /debate declare action:precedent
        ? bob: replaces the action and speech that Aya has sealed
        bob> [Replace it]
        ? dm:ann: The herons agree
    """)


@pytest.mark.parametrize("again", [False, True])
async def test_agreeing_to_replace_one_action_does_not_replace_a_newer_one(stage, again):
    await stage.play(f"""{BEGUN}
        bob> /character create game:l5r name:Dai stats:"oratory 3"
        bob> /debate join faction:Crane
        ! dice 1
        bob> /debate declare action:speech
        gm@screen> /debate resolve
        ann> /debate declare action:speech
        bob> /debate {"again" if again else "declare action:speech"}
    """)
    question = last(stage, "only:bob")
    await stage.play('ann> /debate declare action:outmaneuver speech:"On second thoughts."')
    assert "That moment has passed" in text(await stage.press("bob", question, "Replace it"))
    await stage.play("gm@screen> /debate resolve\n? table: On second thoughts")


async def test_the_gm_names_passing_npcs_as_members(stage):
    await stage.play(f"""{GATHERED}
        gm@screen> /debate faction name:Mob intent:Bread members:"Heckler 2, Firebrand 4"
        ? table: Heckler and Firebrand speak for Mob
    """)


async def test_a_roll_makes_one_message_for_each_reader(stage):
    await stage.play(f"{BEGUN}gm@screen> /debate declare action:pass")
    shown = await stage.play("ann> /debate declare action:speech")
    assert sorted(message.to for message in shown if not message.is_edit) == ["only:ann", "screen", "table"]
    assert "Aya** rolls 5k3" in last(stage, "only:ann").text


async def test_an_action_that_takes_a_void_point_has_it_ticked_or_offered(stage):
    await stage.play(f"""{BEGUN}
        gm@screen> /debate faction name:Crane raises:1
        ann> /debate declare action:precedent
        ann> [Declare it with a Void Point]
        ? ann: Sealed cites precedent with a Void Point
        gm@screen> /gm undo
        ann> [Declare]
        ann> [Precedent]
        ann> {{}}
        ? ann: Sealed cites precedent with a Void Point""")


@pytest.mark.parametrize(
    "lines",
    [
        "gm> /debate end",
        "gm@screen> /debate concede\nann> [Accept]",
        "ann> /debate concede\ngm@screen> [Accept]",
        "ann> /debate leave\nann> [Leave anyway]",
        "gm@screen> /character remove name:Old\ngm@screen> [Remove]\n? dm:ann: must declare again",
    ],
)
async def test_a_sealed_speech_that_will_never_be_said_is_handed_back(stage, lines):
    await stage.play(f"""{BEGUN}
        gm@screen> /character create game:l5r name:Old
        ann> /debate declare action:intimidate target:Old speech:"Think of your grandchildren."
        {lines}
        ? ann: to copy
        ? ann: Think of your grandchildren
        ?! table: grandchildren
    """)


async def test_someone_who_joins_twice_is_told_how_to_change_sides(stage):
    await stage.play(GATHERED)
    assert "To change sides" in await refusal(stage, "ann> /debate join faction:Lion")


async def test_a_repeat_that_turns_on_another_rival_leaves_the_gms_tn_behind(stage):
    await stage.play(f"""{GATHERED}
        gm@screen> /debate faction name:Crab intent:"We do" members:"Cho 3"
        gm@screen> /debate begin
        ann> /debate declare action:outmaneuver target:Cho
        gm@screen> /debate tn faction:Crane tn:60
        gm@screen> /gm remove character:Cho
        ann> /debate again
        gm@screen> /hand
        ? gm: tries to outmaneuver Bun 7k3 against TN 21
    """)


async def test_a_repeated_outmaneuver_turns_on_the_lead_once_its_target_changes_sides(stage):
    await stage.play(f"""{BEGUN}
        bob> /character create game:l5r name:Cho
        bob> /debate join faction:Lion
        ann> /debate declare action:outmaneuver target:Cho
        ! dice 1
        gm@screen> /debate resolve
        bob> /debate leave
        bob> /debate join faction:Crane
        ann> /debate again
        ? ann: tries to outmaneuver Bun
    """)


async def test_the_board_waits_for_a_private_answer_until_all_have_kept_their_dice(stage):
    await stage.play(f"""{GATHERED}gm@screen> /character set name:Aya stats:"strife 3"
        bob> /character create game:l5r name:Cho stats:"awareness 3, oratory 2, strife 3"
        gm@screen> /debate faction name:Crab intent:Nobody members:Cho
        gm@screen> /debate begin
        ! dice 9, 8, 7, 6, 5
        ann> /debate declare action:speech target:Lion
        bob> /debate declare action:speech target:Lion
        gm@screen> /debate declare action:pass
        ? table: The round waits for a private choice
        ? dm:ann: adds to your own Strife. Now: Strife Composure
        ann@dm> [Keep]
        bob@dm> [Keep]
        ? table: to declare
        ?! table: keep dice""")


async def test_the_board_stops_waiting_for_a_gm_whose_round_stops_at_a_private_question(stage):
    await stage.play(f"""{BEGUN}ann> /character set stats:"school yasuki courtier 2, sincerity 1, rerolls ask"
        ! dice 1
        ann> /debate declare action:custom skill:sincerity
        gm@screen> /debate declare action:precedent
        ? table: The GM to review
        gm@screen> /gm skip
        ? table: The round waits for a private choice""")


async def test_a_faction_that_takes_back_its_offer_is_not_said_to_refuse_it(stage):
    await stage.play(f"""{BEGUN}
        ann> /debate concede terms:Peace
        ann> /debate concede answer:refuse
        ? table: Crane takes back its offer
        ?! table: says no
    """)


@pytest.mark.parametrize(
    ("typed", "button", "sealed"),
    [
        ("speech target:Crab", "Speech", "makes a speech against Crab"),
        ("speech target:Crab", "Outmaneuver", "outmaneuver Dai"),
        ("intimidate target:Eno against:Crab", "Intimidate", "intimidate Eno, to hurt Crab"),
        ("custom skill:courtier target:Crab", "More = Custom", "against Crab"),
    ],
)
async def test_a_form_that_changes_a_sealed_action_opens_with_its_target(stage, typed, button, sealed):
    await stage.play(f"""{GATHERED}gm@screen> /character create game:l5r name:Dai
        gm@screen> /character create game:l5r name:Eno
        gm@screen> /debate faction name:Crab intent:Neither members:Dai
        gm@screen> /debate begin
        ann> /debate declare action:{typed}
        ann> [{button}]
        ann> {{speech:"Hear me."}}
        ? ann: Sealed {sealed}""")
