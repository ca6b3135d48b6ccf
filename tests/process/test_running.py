import signal
import sqlite3
from contextlib import closing

import discord

from bot.hosting.invitation import PERMISSIONS
from tests.process.evening import CARD, RAISE, STAKES
from tests.standin.load import Party
from tests.standin.process import BotProcess


async def test_a_hand_goes_on_by_an_old_button_after_kill_9(standin, evening, tmp_path):
    async with BotProcess(standin, tmp_path, LOG_LEVEL="DEBUG") as first:
        await first.online()
        await evening.deal()
        assert await first.stop(signal.SIGKILL) == -signal.SIGKILL
    async with BotProcess(standin, tmp_path, "run", LOG_LEVEL="DEBUG") as second:
        await second.online()
        await evening.finish()
        assert await second.stop(signal.SIGINT) == 0

    assert standin.traffic.count("sync_commands") == 1
    assert standin.gateway.intents == discord.Intents(guilds=True).value
    log = first.output + second.output
    assert f"scope=bot+applications.commands&permissions={PERMISSIONS.value}" in log
    assert not CARD.search(log)
    assert not [word for word in (standin.token, "interaction-secret", STAKES, RAISE, "Traceback") if word in log]


async def test_a_running_bot_can_be_backed_up_but_not_run_twice(standin, evening, tmp_path):
    async with BotProcess(standin, tmp_path) as bot:
        await bot.online()
        await evening.deal()
        async with BotProcess(standin, tmp_path) as rival, BotProcess(standin, tmp_path, "backup", "copy.db") as backup:
            assert (await rival.exit_status(), await backup.exit_status()) == (1, 0)
    assert all(str(tmp_path / "games.db") in each.output for each in (bot, backup))
    [line] = rival.output.splitlines()
    assert "Another Silvertongue" in line
    assert standin.traffic.count("get_me") == 1
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert any(STAKES in row or STAKES.encode().hex().upper() in row for row in copy.iterdump())


async def test_a_bot_that_keeps_restarting_waits_before_it_logs_in_and_can_still_be_stopped(standin, tmp_path):
    standin.gateway.logins = 500
    async with BotProcess(standin, tmp_path) as bot:
        await bot.says("500 of the day's 1000 logins")
        assert await bot.stop() == 0
    assert standin.gateway.logins == 500


async def test_what_was_waiting_at_a_crash_goes_before_the_gateway_is_back_except_to_the_gm_channel(standin, tmp_path):
    party = Party(standin, standin.world.add_guild(), "holdem")
    async with BotProcess(standin, tmp_path) as first:
        await first.online()
        outage = standin.traffic.inject("create_message", status=503)
        await party.sit_down()
        await party.start()
    outage.clear()
    standin.gateway.reachable.clear()
    async with BotProcess(standin, tmp_path):
        await standin.until(lambda: "▸" in party.table.text and CARD.search(party.ann.dm.text))
        assert not party.screen.posts
        standin.gateway.reachable.set()
        await standin.until(lambda: CARD.search(party.screen.text))


async def test_a_server_that_removes_the_bot_while_its_gateway_is_down_starts_its_thirty_days(
    standin, evening, tmp_path
):
    async with BotProcess(standin, tmp_path) as bot:
        await bot.says("Ready as")
        await evening.deal()
        standin.gateway.reachable.clear()
        await standin.gateway.drop(resumable=False)
        standin.world.remove_bot(evening.table.guild)
        standin.gateway.reachable.set()
        await bot.says("will be deleted in 30 days")
