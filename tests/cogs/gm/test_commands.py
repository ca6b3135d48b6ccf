import pytest

from bot.ui import controls
from tests.tables import DEALT, SEATED, refusal, text


async def test_set_corrects_a_number_that_was_picked_or_typed_and_undo_reverts_it(stage):
    await stage.play(DEALT)
    (offer,) = await stage.complete("gm", "/gm set", "number", "ada's exch")
    assert offer.label == "Ada's exchanges: 2"
    await stage.play(f"""
        gm> /gm set number:"{offer.value}" value:5
        ? table: corrects Ada's exchanges from 2 to 5
        gm> /gm set number:"{offer.label}" change:-1
        ? table: from 5 to 4
        gm> /gm undo
        ? gm: Undone the correction of Ada's exchanges
        gm> /gm set number:"the day" value:12
        gm> /gm day
        ? table: Day 13 begins
    """)
    assert (await stage.complete("gm", "/gm set", "number", "ada's exch"))[0].label.endswith(": 5")
    for options, says in {
        'number:"Ada\'s exchanges" value:51': "from 0 to 50",
        'number:"Ada\'s exchanges" value:5': "already",
        'number:"Ada\'s exchanges"': "either a value or a change",
        'number:"Adas exchange" value:1': "Did you mean Ada's exchanges",
        "number:exchanges value:1": "Say which",
    }.items():
        assert says in await refusal(stage, f"gm> /gm set {options}")


async def test_a_number_is_still_found_by_the_key_that_earlier_releases_gave_it(stage):
    old = "#f8e345ce"
    await stage.play(f'{SEATED}\ngm> /gm set number:"{old}" value:12\n? table: corrects the day from 1 to 12')
    (offer,) = await stage.complete("gm", "/gm set", "number", "the day")
    assert controls.read("0:1:1:p", f'f:gm.set:"{old}"').request.key == int(offer.value)


async def test_numbers_with_one_name_are_told_apart_by_their_conflict(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem draw stakes:"who pays?" player:Ada
        gm> /holdem draw stakes:"who rows?" player:Bo
    """)
    pays, rows = await stage.complete("gm", "/gm set", "number", "damage")
    assert "who rows?" in rows.label
    await stage.play(f'gm> /gm set number:"{rows.value}" value:3')
    labels = [offer.label for offer in await stage.complete("gm", "/gm set", "number", "damage")]
    assert labels == [pays.label, rows.label.replace(": 0", ": 3")]


async def test_add_remove_and_next_refuse_with_the_reason(stage):
    await stage.play(DEALT)
    assert "already in" in await refusal(stage, "gm> /gm add character:Ada")
    assert "no round to cut short" in await refusal(stage, "gm> /gm next")
    assert "not waiting for Bo" in await refusal(stage, "gm> /gm skip character:Bo")
    await stage.play("gm> /gm remove character:Bo\n? table: Bo is out")
    assert "not in that conflict" in await refusal(stage, "gm> /gm remove character:Bo")
    await stage.play("gm> /gm add character:Bo detail:3\n? table: Bo 3 sits in")


async def test_an_npc_on_offer_waits_for_one_tap_which_works_once(stage):
    await stage.play(f"{DEALT}gm> /gm auto mode:offer\nann> /holdem see")
    shown = await stage.play("bob> /holdem see\n? screen: Cy See\n?! table: Cy's move")
    offer = next(message for message in shown if message.to == "screen")
    assert "Ada" in text(await stage.press("gm", offer, "Play Cy's move"), "table")
    assert not text(await stage.press("gm", offer, "Play Cy's move"), "table")


async def test_switching_auto_on_plays_the_awaited_npc_at_once_and_undo_hands_it_back(stage):
    await stage.play(f"""{DEALT}
        ann> /holdem see
        bob> /holdem see
        gm> /gm auto character:Cy
        ? table: Ada to bet
        gm> /gm undo
        ? table: Cy to bet
        ? gm: Play Cy's move
    """)
    assert "ann's to play" in await refusal(stage, "gm> /gm auto character:Ada")


async def test_one_person_practises_as_gm_and_player(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        gm> /character create game:warring name:Ada stats:"fencer 2"
        gm> /character create game:warring name:Cy stats:"bully 2"
        gm> /gm practise character:Ada
        ? gm: Cy the bot plays them
        gm> /holdem start stakes:"who backs down?" players:"Cy, Ada"
        ? table: Ada to bet
        ? dm:gm: Ada holds
        gm> [See]
        gm> [See]
        gm> [See]
        ? table: wins
        gm> /character give name:Ada
        gm> /gm auto character:Ada
        ? gm: Ada the bot plays them
    """)


async def test_practising_beside_other_players_leaves_the_npcs_to_the_gm(stage):
    await stage.play(f"{SEATED}gm> /character copy name:Cy new_name:Di")
    await stage.play("gm> /gm practise character:Cy\n?! gm: the bot plays")
    assert "Name an NPC" in await refusal(stage, "gm> /gm practise character:Ada")


async def test_switching_to_offer_shows_the_awaited_npcs_move_at_once(stage):
    await stage.play(f"{DEALT}ann> /holdem see\nbob> /holdem see\ngm> /gm auto mode:offer\n? gm: Play Cy's move")


async def test_a_debate_left_to_npcs_carries_on_by_itself_across_a_restart(stage):
    await stage.play("""
        gm> /table open
        gm> /character create game:l5r name:Una stats:"awareness 3, courtier 3"
        gm> /character copy name:Una new_name:Dov
        gm> /debate start topic:"Who holds the bridge?"
        gm> /debate faction name:North intent:Ours members:Una
        gm> /debate faction name:South intent:Ours members:Dov
        gm> /debate begin
        gm> /gm set number:"North's Support" value:90
        gm> /gm set number:"South's Support" value:90
        gm> /gm auto
        ?! table: Round 8
        ! restart
        ! wait 20s
        ? table: Round 8
    """)


async def test_npcs_can_be_listed_with_and(stage):
    await stage.play(f"""{SEATED}gm> /character create game:warring name:"Old Di"
        gm> /gm auto mode:offer character:"Cy and Di"
        ? gm: Cy and Old Di each move is offered""")


async def test_a_tool_with_nothing_to_work_on_says_how_to_start(stage):
    await stage.play("""
        gm> /table open
        gm> /gm end
        ? only:gm: Nothing is running here /play starts a scene
        gm> /holdem deal
        ? only:gm: No game of Sengoku Hold'em is running here /holdem start
    """)


@pytest.mark.parametrize("typed", ["add character:Zed", "remove character:Zed", "auto character:Zed", "set number:x"])
async def test_a_player_is_refused_before_anything_that_they_name_is_looked_up(stage, typed):
    await stage.play(f"{DEALT}ann> /gm {typed}\n? ann: Only the GM")


async def test_a_command_offers_only_what_it_can_take(stage):
    await stage.play(f"""{DEALT}! thread den
        gm> /character create game:warring name:Di
        gm@den> /holdem start stakes:"who swims?" players:"Bo, Di"
        gm@den> /gm shelve""")
    for command, option, typed, offered in [
        ("/gm skip", "character", "", ["Ada"]),
        ("/gm add", "character", "", ["Di"]),
        ("/gm remove", "character", "", ["Ada", "Bo", "Cy"]),
        ("/gm auto", "character", "", ["Cy", "Di"]),
        ("/gm auto", "character", "cy, ", ["cy, Di"]),
        ("/gm practise", "character", "", ["Cy", "Di"]),
        ("/gm shelve", "conflict", "swims", []),
        ("/gm resume", "conflict", "backs", []),
        ("/orders", "as", "", ["Ada", "Bo"]),
        ("/gm set", "number", "ada exch", ["Ada's exchanges: 2"]),
    ]:
        assert [each.label for each in await stage.complete("gm", command, option, typed)] == offered
        assert command == "/orders" or not await stage.complete("ann", command, option, typed)
    assert len(await stage.complete("gm", "/gm resume", "conflict")) == 1
    assert [each.label for each in await stage.complete("gm", "/gm remove", "character", conflict="swims")] == [
        "Bo",
        "Di",
    ]
    await stage.play('gm> /gm set number:"ada exch" value:5\n? table: corrects Ada\'s exchanges')


async def test_a_refusal_advises_only_a_command_that_would_work(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem escalate stakes:worse
        ? gm: /holdem draw begins one
        gm> /holdem draw stakes:"who falls?" player:Ada
        bob> /holdem stand
        ? bob: You have no character in that conflict
        ?! bob: /gm add
        gm> /holdem start stakes:"who hangs?" players:"Bo, Cy"
        gm> /holdem call as:Ada
        ? gm: Ada is not in that conflict. /gm add brings them in
    """)


async def test_a_choice_between_conflicts_advises_only_what_would_tell_them_apart(stage):
    await stage.play(f"""{DEALT}
        ! thread den
        gm> /holdem start stakes:"who hangs?" players:"Ada, Bo"
        ann> /holdem see
        ? ann: Which do you mean /hand has the buttons of each
        ?! ann: option
        gm@den> /gm move
        ? gm: conflict: option says which
        gm@den> /gm move conflict:hangs
        ann@dm> /holdem see
        ? ann: The room where a command is typed says which
    """)


async def test_a_player_outside_a_lobby_is_told_to_join_and_not_to_ask_the_gm(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem start stakes:"who hangs?"
        ann> /holdem see
        ? ann: you can still join in
        ?! ann: /gm add
    """)


@pytest.mark.parametrize(
    ("start", "ends"),
    [("draw player:Ada", True), ('start players:"Ada, Bo"', True), ('start players:"Ada, Bo, Cy"', False)],
)
async def test_taking_someone_out_says_beforehand_whether_that_ends_the_conflict(stage, start, ends):
    await stage.play(f"{SEATED}gm> /holdem {start} stakes:ruin\ngm> /gm panel\ngm> [More tools = Remove]")
    assert ("that would end it" in text(await stage.play("gm> [Who is taken out = Ada]"))) is ends
    assert ("ends “ruin”" in await refusal(stage, "ann> /table leave")) is ends
    await stage.play("gm> [Take out Ada]")
    assert ("Nothing is being played" in await refusal(stage, "bob> /table status")) is ends


async def test_conflicts_whose_topics_start_alike_differ_in_every_choice(stage):
    stakes = "Whoever loses gives up the last seat on the ferry, and waits in the rain with all the baggage until"
    await stage.play(f"""{SEATED}
        gm> /holdem start stakes:"{stakes} dawn" players:"Ada, Bo"
        gm> /holdem start stakes:"{stakes} noon" players:"Ada, Bo"
    """)
    for line in ("ann> /help", "ann> /catchup", "ann> /play", "gm> /play", "ann> /holdem see", "gm> /gm end"):
        labels = " ".join((await stage.play(line))[-1].labels)
        assert all(end in labels for end in ("…dawn", "…noon")), line
    await stage.play("bob> /table status\nbob> [Look at a conflict = …noon]")
    assert "noon" in (await stage.complete("gm", "/gm end", "conflict", ""))[1].label
    assert "noon" in (await stage.complete("gm", "/gm set", "number", "ada's exch"))[1].label
    await stage.play("gm> /gm end conflict:noon\n? table: noon is called off")


async def test_the_calendar_stops_at_the_last_day_that_an_export_can_hold(stage):
    await stage.play("""
        gm> /table open
        gm> /gm set number:"The day" value:100000
        gm> /gm day
        ? gm: calendar ends
        gm> /table export
    """)
