from pathlib import Path

import bot.rehearsal
from tests.cogs.repartee.openings import ANNE, START, dealt
from tests.secrecy import assert_indistinguishable
from tests.tables import last, refusal, text

SCENES = Path(bot.rehearsal.__file__).parent / "scenes"


BENS_TURN = f"{dealt()}{START}gm> /repartee play card:9 swords new_side:Devout aloud:true\n"


async def test_a_card_earned_is_one_tap_from_the_result_and_only_a_hand_over_the_limit_is_sent(stage):
    scene = (SCENES / "repartee.scene").read_text().partition("gm@screen> [Mark Beliefs]")[0]
    await stage.play(f"{scene}? dm:bob: over the limit\n?! dm:cat: In hand\ncat> [My cards]\n? cat: In hand")


async def test_bad_input_gets_a_private_reason_and_changes_nothing(stage):
    await stage.play(BENS_TURN)
    for line, sentence in [
        ("bob> /repartee play card:7 cups side:Fraud", "7 of Chalices is not in your hand"),
        ("bob> /repartee play card:9 coins side:Fraud", "takes Spite 6, and Ben has Spite 3"),
        ("bob> /repartee play card:6 swords side:Fraud", "equals"),
        ("bob> /repartee play card:8 staves", "several sides"),
        ("bob> /repartee play card:8 staves side:Freud", "Did you mean Fraud"),
        ("bob> /repartee play card:8 staves side:1 new_side:Both", "not both"),
        ("bob> /repartee play card:8 staves side:1 belief:Cats", "no Belief called"),
        ("bob> /repartee play card:8 staves new_side:Silent", "takes a speech"),
        (f"bob> /repartee play card:8 staves new_side:{'x' * 201} aloud:true", "at most 200"),
        ("bob> /repartee play card:joker", "not a tarot card"),
        ("bob> /repartee favour", "holds no Favour"),
        ("bob> /repartee concede", "Only whoever began"),
        ("ann> /repartee start topic:Again card:the tower", "cannot open"),
        ("ann> [Pass]", "It is Ben's turn"),
        ("ann> /repartee discard cards:3 staves as:Ben", "played by bob"),
        ("ann> /repartee discard cards:,", "Name the cards"),
        ("ann> /repartee belief belief:Priests side:1", "Only the GM"),
        ("ann> /repartee end", "Only the GM"),
        ("ann> /repartee draw", "Only the GM"),
        ("ann> /repartee begin", "has begun"),
        ("cat> /repartee pass", "not seated"),
        ("cat> /repartee join", "no character"),
    ]:
        assert sentence in await refusal(stage, line), line
    await stage.play("""
        bob> /repartee play card:8 staves side:1
        ann> /repartee concede
        ? ann: too late to Concede
        gm> /repartee end
        bob> /repartee start topic:Again card:3 staves
        ? bob: over the hand limit
        ann> /repartee start topic:Please card:2 swords with:Ben shed:true
        ann> [Go ahead]
        ? table: release from a Trivial Favour to Ben Difficulty 1
        gm> /repartee end
        ? table: Anne is released
        ann> /repartee discard cards:"2 swords, the tower"
        ann> /repartee start topic:Please card:10 staves with:Ben favour:Oath
        ? ann: one attempt
    """)


async def test_a_picked_card_offers_just_its_legal_plays_and_a_turn_is_three_taps(stage):
    await stage.play(f"{BENS_TURN}bob> [My cards]")
    for card, plays in [
        ("3 of Staves", ["Argue “Fraud” → 3"]),
        ("9 of Coins", []),
        ("8 of Staves", ["Encourage “Fraud” → 8"]),
    ]:
        (shown,) = await stage.play(f"bob> [Play a card = {card}]")
        assert [label for label in shown.controls if label != "With a speech"] == [
            *plays,
            f"Introduce a side → {card[0]}",
            "Back",
        ]
        await stage.play("bob> [Back]")
    await stage.play("bob> [Play a card = 8 of Staves]\nbob> [Encourage]\n? table: Fraud total 8")


async def test_the_boards_first_button_marks_the_playable_cards_and_no_panel_is_crowded(stage):
    await stage.play(BENS_TURN)
    assert last(stage, "table").controls[0] == "Play a card"
    assert "It is Ben's turn" in await refusal(stage, "ann> [Play a card]")
    (shown,) = await stage.play("bob> [Play a card]")
    assert [label for label in shown.controls if "✓" in label] == [
        "3 of Staves ✓",
        "8 of Staves ✓",
        "Queen of Staves ✓",
    ]
    await stage.play("bob> [8 of Staves]\nbob> [Encourage]\nann> [My cards]\nann> [Pass]\ngm> [My cards]")
    assert max(len(message.controls) for message in stage.shown) <= 7


async def test_a_typed_play_is_shown_the_total_that_it_would_leave(stage):
    await stage.play(BENS_TURN)
    offered = await stage.complete("bob", "/repartee play", "side", card="8 staves")
    assert [label for label, _ in offered] == ["Fraud (Encourage: 6 → 8)", "Devout (9 of Swords, total 9)"]
    await stage.play('bob> /repartee play card:"8 staves" side:"Fraud (Encourage: 6 → 8)"\n? table: Fraud total 8')


async def test_an_attempt_at_a_favour_waits_for_its_asker_across_a_restart(stage):
    await stage.play(f"{dealt()}{START.strip()} favour:Trivial\n? ann: Difficulty 2\n?! table: Fraud")
    await stage.play("! restart\nann> [Go ahead]\n? table: a Trivial Favour from Orsay Difficulty 2")


async def test_the_panel_remembers_a_belief_for_ones_own_side_and_the_gm_corrects_it(stage):
    await stage.play(f"""{dealt()}{START.strip()} belief:Priests
        ? screen: Anne plays the Belief Priests lie
        gm> [Pass]
        bob> [Pass]
        ann> [My cards]
        ann> [Play a card = 10 of Staves]
        ? ann: Encourage Fraud 3 Belief
        gm@screen> [Correct Anne]
        gm@screen> {{against:true}}
        ? table: Fraud 3
        gm> /repartee belief belief:none
        ? table: Belief does not count
        ann> [With a speech = Encourage]
        ! restart
        ann> {{speech:"They all do."}}
        ? table: Fraud 13
    """)


async def test_a_repartee_is_gathered_and_played_by_buttons_with_closed_dms(stage):
    await stage.play(f"""! dm-closed ann\n{dealt()}
        ann> [My cards]
        ann> [Start a repartee]
        ann> [Opening card = 6 of Staves]
        ann> [Belief = Against]
        ann> [Instigate]
        ann> {{topic:"Fraud"}}
        bob> [Join]
        gm> [Join]
        cat> [Voice]
        cat> [Take a seat]
        cat> [Voice]
        ann> [Begin]
        gm@screen> [Play a card = 8 of Coins]
        gm@screen> [Introduce]
        gm@screen> {{new_side:"Devout"}}
        ann> [My cards]
        ann> [Reputation]
        ann> {{}}
        ? table: Fraud 5
        bob> [My cards]
        bob> [Reputation]
        bob> {{side:"Fraud" counters:"1" remove:true}}
        ? table: Fraud 4
        bob> [Play a card = 3 of Staves]
        bob> [Argue]
        cat> {{speech:"Too late."}}
        ? cat: since been voiced or replaced
        ann> [My cards]
        ann> [Cash a Favour]
        ann> {{}}
        gm@screen> [Refuse]
        ann> [Pass]
        gm@screen> [More]
        gm@screen> [Concede]
        gm@screen> {{speech:"Have it your way."}}
        gm> /gm next
        ? table: Every other side has conceded
        gm@screen> [Change none]
        gm@screen> [Drop them]
        ? gm: no Belief changed
    """)
    assert not stage.shown_in("dm:ann")


async def test_a_gm_with_six_npcs_plays_any_of_them_and_passes_for_the_rest(stage):
    names = [f"Guard {n}" for n in range(1, 6)]
    made = "\n".join(f'gm@screen> /character copy name:Orsay new_name:"{name}"' for name in names)
    await stage.play(f"""{dealt()}{made}
        ann> /repartee start topic:Fraud card:"6 staves" with:"Orsay, {", ".join(names)}"
        gm@screen> [Another NPC = Guard 3]
        gm@screen> [Play a card = 8 of Coins]
        gm@screen> [Encourage]
        ? table: Guard 3 encourages
        gm@screen> [More]
        gm@screen> [Draw]
        gm@screen> [More]
        gm@screen> [Discard]
        gm@screen> {{cards:"2 of Coins, The Moon"}}
        gm@screen> [All NPCs pass]
        ? table: Orsay Guard 1 Guard 2 Guard 4 and Guard 5 pass
    """)


async def test_an_npc_left_to_the_bot_plays_from_the_gms_hand(stage):
    await stage.play(f"{dealt()}gm> /gm auto character:Orsay mode:play\n{START}? table: Orsay introduces King of Coins")


async def test_one_form_settles_25_characters(stage):
    names = [f"Courtier {n} {'of the long name ' * 2}".strip() for n in range(22)]
    made = "\n".join(f'gm@screen> /character copy name:Orsay new_name:"{name}"' for name in names)
    await stage.play(f"""{dealt()}{made}
        ann> /repartee start topic:Fraud card:"6 staves" with:"Orsay, Ben, {", ".join(names)}"
        gm> /repartee end
        gm@screen> [Mark Beliefs]
    """)
    marks = "\\n".join(["Ben 6: new", *(f"{name} 6: opposed 1" for name in ["Orsay", *names])])
    shown = await stage.play(f'gm@screen> {{lines:"{marks}"}}\n? dm:bob: Ben now believes Fraud at 6')
    assert text(shown, "screen").count("opposite at 5") == 23
    await stage.play("gm> /repartee belief\n? gm: No Beliefs are waiting")


async def test_the_small_form_has_a_menu_for_each_and_editable_amounts_and_the_owner_rewords(stage):
    await stage.play(f"""{dealt()}{START}gm> /repartee end
        gm> /hand
        gm> [Beliefs (1 to settle)]
        gm> [Mark Beliefs]
        gm> {{Anne:"Opposed" Ben:"No change" lines:"Anne 5"}}
        ? screen: Orsay now believes Fraud at 6
        ann@dm> [Reword]
        ann@dm> {{wording:"Priests are honest"}}
        ? screen: Anne Priests are honest 2
        ann> /repartee belief belief:honest wording:"Some priests are honest"
        ann> /repartee belief
        ? ann: Anne believes Some priests are honest 2
    """)
    assert "Ben now" not in text(stage.shown)


async def test_a_gm_who_acts_for_a_player_uses_that_players_hand_and_the_player_is_told(stage):
    await stage.play(f"""{BENS_TURN}
        gm> [Pass]
        ?! gm: Queen of Staves
        gm> [Act for Ben]
        ? gm: Queen of Staves
        ? dm:bob: acting for Ben
        gm> [Play a card = 8 of Staves]
        gm> [Encourage]
        ? dm:bob: New 6 of Staves
        gm> /repartee discard cards:"the sun" as:Anne
        ? dm:ann: acting for Anne
        gm> /repartee discard cards:"the tower" as:Anne
    """)
    assert "In hand" in last(stage, "dm:ann").text
    assert "Tower" not in last(stage, "dm:ann").text


async def test_the_rarer_moves_and_the_gms_tools_work_by_command(stage):
    await stage.play(f"""{dealt()}
        gm> /repartee start topic:Fraud card:6 staves as:Anne
        ? dm:ann: acting for Anne
        ann> /repartee join name:Orsay
        ? ann: played by the GM
        gm> /gm add character:Orsay
        ann> /repartee begin
        bob> /repartee join
        ? table: Ben joins next round
        bob> /repartee voice speech:"A fraud, I say."
        bob> /repartee reputation counters:3 side:1
        gm> /repartee draw count:2
        gm> /gm auto character:Orsay mode:offer
        gm> /repartee play card:9 swords new_side:Devout speech:Never.
        ann> /repartee favour favour:Orsay speech:"You owe me this."
        gm@screen> [Allow]
        ? table: Fraud 12
        ann> /repartee participate
        ? screen: Play Orsay's move
        gm> /repartee concede
        cat> /repartee status
        ? cat: Orsay has conceded
        gm> /gm remove character:Anne
        gm> /gm skip
        ? table: Fraud wins
    """)


async def test_a_standing_order_passes_until_a_card_changes(stage):
    await stage.play(f"""{BENS_TURN}
        bob> /orders
        bob> [Give = Pass until a card changes]
        ? table: Ben passes
        ann> /repartee play card:10 staves side:Fraud
        gm> /repartee pass
        ? table: Ben to act
    """)


async def test_an_order_that_was_offered_before_a_card_changed_asks_first(stage):
    await stage.play(f"""{dealt()}{START}
        bob> /orders
        gm> /repartee play card:9 swords new_side:Devout aloud:true
        bob> [Give = Pass until a card changes]
        ? bob: Things have changed
        ?! table: Ben passes
        bob> [Give it anyway]
        ? table: Ben passes
    """)


async def test_deadlines_begin_a_repartee_and_pass_for_the_absent(stage):
    await stage.play(f"""{dealt()}
        ann> /repartee start topic:Fraud card:"6 staves"
        bob> [Join]
        gm> /gm deadline when:1h
        ! wait 61m
        ? table: Ben to act
        ! wait 61m
        ? table: Ben passes
    """)


async def test_an_attempt_at_a_favour_plays_in_the_room_that_was_named_with_it(stage):
    await stage.play(f"""{dealt()}
        ! channel cellar: gm, ann
        gm> /table room channel:#cellar
        gm@screen> /repartee start topic:Mercy card:"9 swords" with:Anne favour:Trivial room:#cellar
        gm@screen> [Go ahead]
        ? #cellar: Mercy total 9
        ?! table: Mercy
    """)


async def test_undo_resends_the_hands_that_it_changes(stage):
    await stage.play(f"{BENS_TURN}bob> /repartee play card:8 staves side:1")
    shown = await stage.play("gm> /gm undo\n? dm:bob: 8 of Staves")
    assert not text(shown, "dm:ann")


async def test_a_post_becomes_the_speech_that_keeps_a_card_upright(stage):
    await stage.play(f'{dealt()}ann> >> Use as my speech: "He naps at Mass."\n{START}? table: He naps at Mass')
    assert "horizontal" not in last(stage, "table").text


async def test_autocomplete_offers_ones_own_cards_beliefs_and_favours_and_nobody_elses(stage):
    async def values(user, command, option, typed="", **options):
        return [value for _, value in await stage.complete(user, f"/repartee {command}", option, typed, **options)]

    await stage.play(dealt(anne=f"{ANNE}, partial victory 4 coins"))
    assert await values("ann", "start", "card", "o") == [
        *("2 of Swords", "6 of Staves", "7 of Chalices", "10 of Staves"),
        "partial victory 4 of Coins",
    ]
    assert await values("ann", "start", "belief") == await values("ann", "belief", "belief") == ["Priests lie"]
    await stage.play('ann> /repartee start topic:Fraud card:"partial victory 4 of Coins" with:"Orsay, Ben"')
    assert await values("ann", "play", "card", "tow") == ["The Tower"]
    assert await values("gm", "play", "card", "spite") == ["2 of Coins", "8 of Coins", "King of Coins"]
    assert await values("bob", "play", "side") == ["Fraud"]
    assert await values("ann", "favour", "favour") == ["Orsay (Minor, 3)"]
    assert await values("gm", "belief", "belief") == ["Priests lie", "none"]
    assert await values("ann", "discard", "cards", "The Tower, 2") == ["The Tower, 2 of Swords"]
    for command, option in [("start", "card"), ("play", "card"), ("discard", "cards"), ("play", "belief")]:
        for user in ("gm", "bob"):
            assert await values(user, command, option, as_="Anne") == []
    assert await values("bob", "belief", "belief", as_="Anne") == []


COURT = """
gm> /table open gm_channel:#screen
ann> /character create game:versailles name:Iris stats:"belief Cats rule 2"
gm@screen> /character create game:versailles name:Jules stats:"belief Dogs rule 3"
gm@screen> /character create game:versailles name:Luc
"""


async def test_a_players_typed_favour_is_one_tap_for_the_gm_and_follows_a_rename(stage):
    await stage.play(f"""{COURT}
        ann> /character set stats:"favour from Jules minor"
        ? screen: Iris holds a Favour from Jules Minor
        gm@screen> [Add it to Jules]
        ? gm: Jules now owes a Favour to Iris
        gm@screen> /character set name:Jules rename:Julien
        ann> /character show
        ? ann: Favours held from Julien Minor
    """)


async def test_typing_a_favour_does_not_tell_a_player_whether_that_npc_exists():
    scene = COURT + 'ann> /character set stats:"favour from Jules minor"\nann> /character show'
    await assert_indistinguishable(scene, scene.replace("name:Jules", "name:Other"), to=["ann", "table"])


async def test_a_repartee_starts_from_the_deal_and_the_gm_brings_in_several_npcs_at_once(stage):
    await stage.play(f"""{COURT}
        ! cards 5 coins, 2 coins, 3 coins, 4 coins, 6 coins, 2 cups
        gm@screen> /repartee deal
        ann> [Start a repartee]
        ann> [Opening card = 2 of Chalices]
        ann> [Instigate]
        ann> {{topic:"Dogs rule"}}
        gm> [My cards]
        gm> [Bring in NPCs = Jules, Luc]
        ? table: Jules and Luc are listening
        ann> [Begin]
        ? table: Round 1
    """)
    assert "Discard" not in last(stage, "screen").controls
    await stage.play("""gm@screen> [Play a card = 5 of Coins]
        gm@screen> [Encourage]
        ? table: For it Iris and Jules 5 of Coins + 3 Belief
    """)


async def test_names_and_cards_may_be_listed_with_and(stage):
    await stage.play(f"""{COURT}
        ! cards 5 coins, 2 coins, 3 coins, 4 coins, 6 coins, 2 cups, 3 wands, the sun
        gm@screen> /repartee deal
        ann> /repartee discard cards:"3 wands and the sun"
        ann> /repartee start topic:Hush card:"2 cups" with:"jules and luc"
        ? table: Jules and Luc are listening
    """)
    assert "The Sun" not in last(stage, "only:ann").text


async def test_a_gm_with_six_npcs_is_advised_by_their_beliefs_and_can_play_them_all_with_one_tap(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:versailles name:Anne stats:"wit 8, flattery 7, reputation noble 2"
        bob> /character create game:versailles name:Ben stats:"spite 8"
        gm@screen> /character create game:versailles name:Orsay stats:"conviction 9, belief Devout 4"
        gm@screen> /character create game:versailles name:Gaspard stats:"wit 9, belief Fraud 2"
        gm@screen> /character create game:versailles name:Valmy stats:"spite 9, reputation noble 3"
        gm@screen> /character create game:versailles name:Odile stats:"belief Gossip is a sin 2"
        gm@screen> /character create game:versailles name:Margot
        gm@screen> /character create game:versailles name:Sable stats:"temperament bold"
        ! cards 9 swords, 2 coins, 3 coins, 8 cups, 10 wands, 6 staves
        gm@screen> /repartee deal
        ann> /repartee start topic:Fraud card:"6 wands" with:"Orsay,Gaspard,Valmy,Odile,Margot,Sable,Ben"
        gm@screen> [Play a card = 9 of Swords]
        gm@screen> [Belief = For]
        gm@screen> [Introduce]
        gm@screen> {new_side:"Devout"}
        ? gm: Your side Fraud is 7 behind
        ? gm: Coins and Chalices replace cards up to 5
        ?! gm: Encourage “Devout”
        gm@screen> [Play the NPCs for me]
        ? table: Gaspard encourages Fraud total 12
        ? table: Ben to act
        gm> /gm undo
        ? table: Gaspard to act
    """)


async def test_a_card_and_a_favour_at_stake_follow_a_rename(stage):
    await stage.play(f"""{dealt()}
        ann> /repartee start topic:Help card:"6 staves" with:"Orsay, Ben" favour:1
        ann> [Go ahead]
        gm@screen> [Pass]
        bob> /repartee play card:"3 staves"
        gm@screen> /character set name:Orsay rename:Vaudreuil
        bob> /character set rename:Benoit
        ann> [Voice a card]
        ? ann: Benoit’s 3 of Staves
        ann> {{speech:"Hardly."}}
        ? table: voices Benoit's 3 of Staves
        ? table: a Trivial Favour from Vaudreuil
        ann> [Pass]
        ? table: Anne wins a Favour from Vaudreuil
    """)


async def test_a_result_that_is_settled_late_can_move_a_belief_gained_or_reworded_since(stage):
    await stage.play(f"""{dealt()}{START}
        gm> /gm next
        gm> /gm day
        bob> /repartee start topic:Devout card:"3 staves" with:Orsay
        gm> /gm next
        gm@screen> /repartee belief
        gm@screen> [Apply as proposed]
        ? gm: Ben now believes Fraud at 6
        gm@screen> /repartee belief as:Orsay belief:"Priests are good" wording:"Priests are saints"
        gm@screen> /repartee belief
        ? gm: 1. Priests are saints 1 2. Fraud 6
        gm@screen> [Mark Beliefs]
        gm@screen> {{Orsay:"Opposed: “Fraud”"}}
        ? gm: Orsay's Belief Fraud goes from 6 to 3
    """)


async def test_an_instigator_who_argued_their_own_side_is_not_told_that_it_was_conceded(stage):
    await stage.play(f"""{BENS_TURN}
        bob> [Pass]
        ann> /character set stats:"conviction 9"
        ann> /repartee play card:"2 swords" side:Fraud
        ann> [Reputation]
        ? ann: they are on none that is face up
    """)


async def test_a_card_that_would_raise_a_rivals_total_is_not_ticked(stage):
    await stage.play(f"""{dealt(orsay="belief Priests lie 5")}{START}
        gm> /repartee play card:8 coins new_side:Devout belief:Priests against:true aloud:true
        bob> [Pass]
        ann> [Play a card]
        ? ann: 7 of Chalices Encourage Fraud 6 7
        ?! ann: Argue Devout
        ann> [7 of Chalices]
        ? ann: A grey play works against your own side
    """)


ASKING = f"""{dealt()}
    ann> /repartee start topic:Coach card:"2 swords" with:"Orsay, Ben" favour:Significant
    ann> [Go ahead]
    gm> [Pass]
    bob> [Pass]
"""


async def test_an_asker_is_advised_against_the_difficulty_and_not_only_the_other_sides(stage):
    await stage.play(f"{ASKING}? table: 5 short of the Favour")
    advice = text(await stage.play("ann> /hand"))
    assert "is **5** short of the Favour" in advice
    assert "**Reputation** adds 2" in advice
    assert "2 → 6\n" in advice
    assert "2 → 7 👑" in advice


async def test_the_ledger_does_not_call_an_attempt_that_fell_short_a_win(stage):
    await stage.play(f"""{ASKING}
        ann> [Pass]
        gm@screen> /gm ledger character:Anne
        ? gm: Coach fell short of the Favour
    """)


async def test_a_repartee_that_everyone_leaves_says_so(stage):
    await stage.play(BENS_TURN + "".join(f"gm> /gm remove character:{name}\n" for name in ("Ben", "Orsay", "Anne")))
    assert "Everyone has left." in last(stage, "table").text


async def test_a_side_that_faces_two_kings_is_told_that_they_already_tie(stage):
    await stage.play(f"""{dealt(gms="9 swords, 2 coins, king swords, king coins, the moon")}
        gm> /repartee start topic:Fraud card:"6 staves" with:"Orsay, Footman 5" as:Anne
        gm> /repartee play card:king coins new_side:Devout aloud:true as:Orsay
        gm> /repartee play card:king swords new_side:Neither aloud:true as:Footman
        ann> /hand
        ? ann: King answers King
    """)


async def test_buttons_tell_apart_two_sides_that_begin_alike(stage):
    marquis = "The Marquis de Montespan should be"
    turn = BENS_TURN.replace("Fraud", f"{marquis} banished").replace("9 swords new_side:Devout", "9 swords")
    await stage.play(f'{turn.rstrip()} new_side:"{marquis} pardoned"\nbob> [My cards]')
    (shown,) = await stage.play("bob> [Play a card = 3 of Staves]")
    assert "Argue “…banished” → 3" in shown.controls


async def test_a_suggested_card_promises_the_total_that_the_command_gives(stage):
    async def label(**options):
        return (await stage.complete("bob", "/repartee play", "card", "8 of", **options))[0][0]

    await stage.play(f"""{dealt()}bob> /character set stats:"belief Priests lie 3"
        ann> /repartee start topic:"Priests lie" card:"2 swords" with:Ben""")
    assert (await label()).endswith("2 → 8")
    assert (await label(belief="Priests lie")).endswith("2 → 11")
    assert (await label(belief="Priests lie", against=True)).endswith("2 → 5")
    await stage.play('bob> /repartee play card:"8 staves"\n? table: Priests lie 8')
