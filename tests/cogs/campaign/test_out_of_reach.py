"""Deadlines and reminders, when the players cannot be reached."""

import pytest

from bot.play import alarms
from tests.tables import DEALT, text

TIMED = f"{DEALT}gm> /gm deadline when:20m\n"


async def test_no_deadline_acts_while_discord_fails_to_post_whose_turn_it_is(stage):
    await stage.play(TIMED)
    stage.server.fail_sends("table", status=503, times=None)
    await stage.play("ann> /holdem see\n! wait 21m")
    stage.server.mend()
    await stage.play("! wait 5m\n? table: Bo to bet\n?! table: Time is up\n! wait 10m\n? table: Time is up for Bo")


async def test_no_deadline_acts_as_soon_as_the_server_is_back(stage):
    await stage.play(TIMED)
    server = stage.bot.get_guild(stage.server.guild_id)
    server.unavailable = True
    await stage.play("! wait 50m")
    server.unavailable = False
    await stage.play("! wait 6m\n?! table: Time is up\n! wait 15m\n? table: A reminder\n? table: Time is up for Ada")


@pytest.mark.parametrize(("outage", "check"), [("3m", "?"), ("70m", "?!")])
async def test_an_outage_as_a_deadline_falls_starts_its_time_again_only_if_it_lasts(stage, outage, check):
    await stage.play(f"{DEALT}gm> /gm deadline when:24h\n! wait 23h 59m")
    server = stage.bot.get_guild(stage.server.guild_id)
    server.unavailable = True
    await stage.play(f"! wait {outage}\n?! table: Time is up")
    server.unavailable = False
    await stage.play(f"! wait 6m\n{check} table: Time is up for Ada")


async def test_a_date_that_an_outage_has_put_off_is_shown_and_kept_as_it_now_stands(stage):
    await stage.play(f"""{DEALT}gm> /gm deadline when:tomorrow
        ! restart 5d
        gm> /gm deadline
        ? gm: open decisions are due
        gm> /gm shelve
        gm> /gm resume
        ! wait 2d
        ? table: Time is up for Ada
    """)


async def test_time_when_the_host_slept_does_not_count(stage):
    await stage.play(TIMED)
    stage.server._backend.advance_clock(3 * 86_400)
    await stage.play("! wait 16m\n? table: A reminder\n?! table: Time is up\n! wait 5m\n? table: Time is up for Ada")


async def test_a_sleep_that_is_first_noticed_by_the_gateway_counts_from_its_start(stage, monkeypatch):
    await stage.play(TIMED)
    services, fell_asleep = stage.bot.services, stage.server.now.timestamp()
    monkeypatch.setattr(alarms, "now", lambda: fell_asleep + 86_400)
    services.runner.alarms.went_down()
    await stage.server.as_bot(services.runner.alarms.came_up())
    assert [round(up - down, -2) for down, up in services.table_cache.uptime.outages] == [86_400]


async def test_a_player_who_has_lost_their_room_is_reminded_by_dm_and_the_gm_is_told(stage):
    await stage.play(f"""! thread den: gm, ann, bob, bot
        {TIMED}gm@den> /gm move
        ! bar den: ann
        ! wait 16m
        ? dm:ann: A reminder
        ? screen: ann plays in den but cannot read it
        ann@dm> [Play]
        ann@dm> [See]
        ? den: Ada stays in
    """)


async def test_the_gm_hears_before_the_deadline_that_an_awaited_player_has_left_the_server(stage):
    await stage.play(TIMED)
    stage.server.remove_member("ann")
    await stage.play("""! wait 16m
        ? screen: ann seems to have left
        gm@screen> [Unseat them, and take their characters]
        ? gm: takes Ada out of a running conflict
        gm@screen> [Unseat them anyway]
        gm@screen> /character show name:Ada
        ? gm: NPC
    """)


async def test_the_gm_is_told_of_a_secret_decision_of_which_no_dm_can_tell(stage):
    await stage.play("""! dm-closed ann
        gm> /table open gm_channel:#screen
        gm> /table settings name:deadline_hours value:1
        ann> /character create game:l5r name:Ada stats:"school scorpion instigator 2, void reactions ask"
        gm> /character create game:l5r name:Cy
        gm> /strife start sides:"Ada vs Cy"
        ann> /strife pass
        gm> /strife gauge target:Ada
        ! restart
        ! wait 46m
        ? screen: DMs are not reaching them
        ? screen: Ada resist deadline
        ?! table: A reminder
    """)


async def test_the_gm_is_told_again_of_a_player_who_came_back_and_has_left_once_more(stage):
    await stage.play(TIMED)
    for _ in range(2):
        stage.server.remove_member("ann")
        assert text(await stage.play("! wait 21m"), "screen").count("seems to have left") == 1
        stage.server._guild.add_member(stage.server.member("ann").user)
        await stage.play("! restart\nann> /hand\ngm> /gm undo")


async def test_a_gm_whose_server_has_removed_the_bot_is_told_only_to_invite_it_back(stage):
    await stage.play(TIMED)
    stage.server.remove_bot()
    await stage.play(
        "! wait 16m\n? dm:gm: I was removed Invite me back if nobody has yet\n?! dm:gm: Change its permissions"
    )


async def test_a_far_date_holds_when_its_room_is_lost_for_a_while_well_before_it(stage):
    await stage.play(f"""! thread den
        {DEALT}gm@den> /gm move
        gm@den> /gm deadline when:8 January
        ! wait 5d
        ! lock den
        ! wait 25h
        ! unlock den
        ! wait 46h
        ? den: asked deadline
        ?! den: Time is up
        ! wait 2h
        ? den: Time is up for Ada
    """)


async def test_a_reminder_goes_to_the_room_if_discord_will_not_say_who_reads_it(stage):
    await stage.play(TIMED)
    stage.server.fail("GET", "/guilds/*", status=502, times=None)
    await stage.play("! wait 16m\n? table: A reminder")
