import discord
import pytest

from tests.tables import DEALT, SEATED, START, text

DEAL = f"! cards 2C, AS, KH, QD\n{START}"
BY_DM = "? dm:gm: Q♦\n?! screen: Q♦\n"


async def test_without_a_gm_channel_the_gms_secrets_come_by_dm(stage):
    await stage.play(DEALT.replace(" gm_channel:#screen", "").replace("gm@screen", "gm") + BY_DM)


@pytest.mark.parametrize(("reader", "why"), [("everyone", "everyone can read it"), ("bob", "bob can read it")])
async def test_a_channel_that_others_can_read_gets_no_secrets_and_the_gm_is_told_why(stage, reader, why):
    await stage.play(SEATED)
    stage.server.set_overwrite("screen", reader, view_channel=True)
    await stage.play(f"{DEAL}{BY_DM}? dm:gm: {why}\nann> [See]\nbob> [See]")
    assert text(stage.shown, "dm:gm").count(why) == 1


async def test_a_role_given_to_a_silent_player_is_found_when_a_conflict_starts(stage):
    stage.server.add_role("boss", administrator=True)
    await stage.play(SEATED)
    stage.server.give_role("bob", "boss")
    await stage.play(DEAL + BY_DM)


async def test_a_role_given_mid_game_is_found_on_that_players_next_interaction(stage):
    stage.server.add_role("boss", administrator=True)
    await stage.play(f"{DEALT}ann> [See]")
    stage.server.give_role("bob", "boss")
    assert not text(await stage.play("bob> [See]\n? dm:gm: Q♦"), "screen")


async def test_the_gm_may_trust_a_player_who_can_read_it(stage):
    await stage.play(SEATED)
    stage.server.set_overwrite("screen", "bob", view_channel=True)
    await stage.play(f"{DEAL}gm@dm> [Trust bob]\nann> [See]\nbob> [See]\n? screen: Q♦")


@pytest.mark.parametrize(("members", "place"), [(["gm", "bot"], "den"), (["gm", "bot", "ann"], "dm:gm")])
async def test_a_private_thread_is_judged_by_its_members(stage, members, place):
    stage.server.add_thread("den", private_to=members)
    await stage.play(DEALT.replace("#screen", "#den").replace("gm@screen", "gm") + f"? {place}: Q♦")


async def test_a_public_gm_channel_is_pointed_out_when_it_is_chosen(stage):
    stage.server.add_channel("lobby")
    await stage.play("gm> /table open gm_channel:#lobby\n? gm: everyone can read it")


async def test_a_former_gm_who_can_still_read_the_gm_channel_gets_no_more_secrets(stage):
    stage.server.set_overwrite("screen", "cat", view_channel=True)
    await stage.play(f"{SEATED}gm> /table gm user:cat\ncat> [Accept]\ngm> /table gm user:cat remove:true\n")
    await stage.play("? dm:gm: the former GM may still read")
    await stage.play(DEAL.replace("gm@screen", "gm") + BY_DM)


@pytest.mark.parametrize("leaver", ["", "gm", "cat"])
async def test_a_player_added_to_the_gms_thread_mid_hand_stops_the_next_secret(stage, leaver):
    """Someone leaving at the same time keeps the thread's count the same."""
    stage.server.add_thread("den", private_to=["gm", "bot", *["cat"] * (leaver == "cat")])
    await stage.play(DEALT.replace("#screen", "#den").replace("gm@screen", "gm") + "? den: Q♦\nann> [See]")
    stage.server.add_to_thread("den", "ann")
    if leaver:
        stage.server.remove_from_thread("den", leaver)
    assert not text(await stage.play("bob> [See]\n? dm:gm: Q♦\n? dm:gm: ann can read it"), "den")


async def test_a_player_in_the_gms_thread_is_found_although_discords_count_leaves_them_out(stage, monkeypatch):
    stage.server.add_thread("den", private_to=["gm", "bot", "ann"])
    read = discord.Thread._from_data
    monkeypatch.setattr(discord.Thread, "_from_data", lambda self, data: read(self, data | {"member_count": 2}))
    assert "Q♦" not in text(
        await stage.play(
            SEATED.replace("#screen", "#den").replace("gm@screen", "gm") + DEAL.replace("gm@screen", "gm")
        ),
        "den",
    )


async def test_a_role_given_to_a_player_who_plays_by_dm_is_found_within_five_minutes(stage):
    stage.server.add_role("boss", administrator=True)
    await stage.play(f"{DEALT}ann@dm> /holdem see")
    stage.server.give_role("bob", "boss")
    assert not text(await stage.play("! wait 301s\nbob@dm> /holdem see\n? dm:gm: bob can read it"), "screen")


async def test_secrets_go_by_dm_with_the_reason_once_the_bot_is_taken_out_of_the_gms_thread(stage):
    stage.server.add_thread("den", private_to=["gm", "bot"])
    await stage.play(SEATED.replace("#screen", "#den").replace("gm@screen", "gm"))
    stage.server.remove_from_thread("den", "bot")
    await stage.play(DEAL.replace("gm@screen", "gm") + "? dm:gm: Q♦\n? dm:gm: shut out")


async def test_a_channel_that_is_hidden_from_the_bot_is_not_judged_by_its_false_permissions(stage):
    await stage.play(f"""{SEATED}
        ! bar screen: bot
        gm> /table move gm_channel:#screen
        ? gm: I cannot see that channel
    """)


async def test_the_gm_is_not_told_to_change_permissions_that_cannot_help(stage):
    stage.server.grant("bob", administrator=True)
    await stage.play(f"""{DEALT}? dm:gm: bob can read it An administrator can read every channel
        ! thread den: gm, bot
        gm> /table move gm_channel:#den
        ! lock den
        ann> [See]
        bob> [See]
        ? dm:gm: locked Unlock it
        ?! dm:gm: Change its permissions
    """)


async def test_a_gm_who_takes_no_dms_hears_in_their_next_answer_that_a_warning_waits(stage):
    await stage.play(f"""! dm-closed gm
        {DEALT}! admit screen: bob
        ann> [See]
        bob> [See]
        gm@screen> /holdem see
        ? gm: I have a warning for you
        gm@screen> /hand
        ? gm: bob can read it
    """)


async def test_a_gm_who_has_read_a_warning_on_their_panel_is_not_told_that_it_waits(stage):
    await stage.play(f"""! dm-closed gm
        {DEALT}! admit screen: bob
        ann> [See]
        bob> [See]
        gm@screen> /gm panel
        ? gm: bob can read it
        gm@screen> /holdem see
        ?! gm: I have a warning for you
    """)
