import asyncio
from types import SimpleNamespace

import discord
import pytest
import yarl

from bot.client import Silvertongue
from bot.delivery.pacer import Pacer
from tests.standin.load import Party
from tests.standin.server import StandIn


@pytest.fixture
async def wired(tmp_path, monkeypatch):
    """A Hold'em table with the bot in this process, but behind discord.py's own HTTP client, which the stage lacks."""
    async with StandIn() as standin:
        standin.interactions.deadline = 60
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway.url))
        party = Party(standin, standin.world.add_guild(), "holdem")
        bot, pacer = Silvertongue(f"sqlite+aiosqlite:///{tmp_path}/games.db"), Pacer(1000)
        bot._connection.guild_ready_timeout = 0.01

        async def delivered():
            await standin.until(lambda: not bot.services.serving and not bot.services.courier.outbox.waiting)

        async with bot:
            await bot.open()
            await bot.login(standin.token)
            bot.services.courier.use_pacer(pacer)
            connection = asyncio.create_task(bot.connect())
            await bot.wait_until_ready()
            await party.sit_down()
            await delivered()
            yield SimpleNamespace(standin=standin, bot=bot, party=party, pacer=pacer, delivered=delivered)
        await connection
    assert standin.traffic.violations == []


@pytest.fixture
async def clock(monkeypatch):
    """`await clock(seconds)` is the only thing that moves the loop's time."""
    now = 0.0
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now)

    async def advance(seconds):
        nonlocal now
        now += seconds
        for _ in range(5):
            await asyncio.sleep(0)

    return advance
