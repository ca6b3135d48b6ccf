import re

import pytest

from tests.tables import DEALT, refusal, text

ASK = "mod> /table takeover\n"


@pytest.fixture
async def stage(stage):
    await stage.play(DEALT)
    stage.server.grant("mod", manage_channels=True)
    return stage


async def is_gm(stage, user):
    return "Only the GM" not in text(await stage.play(f"{user}> /gm panel"))


async def test_a_takeover_needs_manage_channels_and_is_announced_to_the_table_and_the_gm(stage):
    assert "Manage Channels" in await refusal(stage, "ann> /table takeover")
    assert "already a GM" in await refusal(stage, "gm> /table takeover")
    shown = await stage.play(f"{ASK}? table: mod asks to take over\n? dm:gm: mod asks to take over")
    assert [list(message.pings) for message in shown if message.to == "table"] == [["gm"]]
    assert "mod" in await refusal(stage, ASK)
    assert "Only the GM" in await refusal(stage, "mod> [Agree]")
    assert "Only mod" in await refusal(stage, "ann> [Withdraw]")
    assert not await is_gm(stage, "mod")


async def test_agreeing_hands_over_the_npcs_hands_and_unlinks_the_gm_channel(stage):
    await stage.play(f"""{ASK}
        gm@dm> [Agree]
        gm@dm> [Hand the table]
        ? table: mod takes over as GM from gm by agreement
        ? dm:mod: Cy holds Q♦
        ?! mod: A♠
    """)
    shown = await stage.play("ann> /holdem see\nbob> /holdem see\n? dm:mod: Cy holds")
    assert not [message for message in shown if message.to in ("screen", "dm:gm")]
    assert not await is_gm(stage, "gm")
    assert "Q♦" not in await refusal(stage, "gm> /hand")


async def test_seventy_two_silent_hours_complete_it_across_a_restart(stage):
    await stage.play(f"{ASK}! wait 40h\n! restart\n! wait 31h\n?! table: takes over")
    await stage.play("! wait 61m\n? table: mod takes over as GM after 72 hours")
    assert await is_gm(stage, "mod")


@pytest.mark.parametrize("stop", ["gm> [Object]", "mod> [Withdraw]"])
async def test_an_objection_or_a_withdrawal_ends_it(stage, stop):
    await stage.play(f"{ASK}{stop}\n! wait 4d\n?! table: takes over as GM")
    assert "no longer open" in text(await stage.play("gm@dm> [Agree]"))


async def test_it_completes_at_once_if_the_gm_has_left(stage):
    stage.server.remove_member("gm")
    await stage.play(f"{ASK}? table: mod takes over as GM from gm who left the server")


async def test_it_completes_early_if_the_gm_leaves_meanwhile(stage):
    await stage.play(ASK)
    stage.server.remove_member("gm")
    await stage.play("! wait 7h\n? table: mod takes over who left the server")


async def test_it_lapses_if_the_claimant_loses_the_permission(stage):
    await stage.play(ASK)
    stage.server.take_role("mod", "mod: manage_channels")
    await stage.play("! wait 4d\n? table: takeover lapses")
    assert await is_gm(stage, "gm")


async def test_it_lapses_if_the_table_has_a_gm_who_was_never_told(stage):
    await stage.play(f"""{ASK}gm> /table gm user:bob
        bob> [Accept]
        ? table: takeover lapses
        gm> /table gm user:bob remove:true
        ! wait 4d
        ?! table: takes over as GM
    """)


async def test_what_was_held_for_the_old_gm_reaches_nobody_afterwards(stage):
    await stage.play("! dm-closed gm\ngm> /table move use_dms:true\nann> /holdem see\nbob> /holdem see")
    await stage.play(f"{ASK}! wait 73h\n! dm-open gm")
    shown = text(await stage.play("mod> /gm panel\nmod> /hand\ngm> /table join\ngm> /hand"), "only:gm")
    assert "Q♦" not in shown
    await stage.play("?! mod: could not be delivered")


async def test_asking_again_after_an_outage_gives_the_time_that_now_holds(stage):
    shown = await stage.play(f"{ASK}! restart 5d\n{ASK}")
    (due,) = re.findall(r"<t:(\d+)", shown[-1].text)
    assert int(due) - stage.server.now.timestamp() == pytest.approx(72 * 3600, abs=60)


async def test_a_player_who_asks_the_rules_about_a_gm_who_left_hears_of_it(stage):
    await stage.play('gm> /table open\nann> /rules topic:"the GM has left"\n? ann: /table takeover')


async def test_players_who_have_long_waited_for_the_gm_are_told_the_way_out_wherever_they_look(stage):
    looks = [f"ann> {command}" for command in ("/hand", "/help", "/catchup", "/table status")]
    await stage.play("! wait 4d\nann> /help\nann> /holdem see\nbob> /holdem see")
    await stage.play("! wait 71h\nann> /help\n?! ann: takeover")
    await stage.play("! wait 2h\ngm> /table status\n?! gm: takeover")
    for line in (*looks, "ann> /gm skip"):
        assert "/table takeover" in text(await stage.play(line)), line
    await stage.play("gm> /gm shelve")
    assert "takeover" not in text(await stage.play("ann> /help"))


async def test_the_gm_is_not_blamed_for_a_round_that_still_waits_for_a_player(stage):
    await stage.play("""
        gm> /gm end
        ann> /character create game:l5r name:Sen
        gm> /character create game:l5r name:Goro
        gm> /debate start topic:Rice
        gm> /debate faction name:Crane intent:Keep members:Sen
        gm> /debate faction name:Lion intent:Sell members:Goro
        gm> /debate begin
        ! wait 4d
        ann> /help
        ?! ann: takeover
        gm> /gm skip character:Sen
        ann> /help
        ? ann: takeover
    """)


async def test_the_gm_is_not_blamed_for_what_they_have_put_by_while_other_play_goes_on(stage):
    await stage.play("""
        gm> /gm end
        gm> /debate start topic:Rice
        ! wait 4d
        gm> /holdem start stakes:"who swims?"
        ann> /help
        ?! ann: takeover
    """)
