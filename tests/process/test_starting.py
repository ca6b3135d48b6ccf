"""A start that cannot work ends in one line that says what to do."""

import os
import pty
import stat

import pytest

from tests.standin.process import BotProcess
from tests.standin.server import StandIn


async def refusal(standin, folder, **settings):
    async with BotProcess(standin, folder, **settings) as bot:
        assert await bot.exit_status() == 1
        [line] = bot.output.splitlines()
    return line


@pytest.fixture
def terminal():
    keyboard, screen = pty.openpty()
    yield keyboard, screen
    os.close(keyboard)
    os.close(screen)


async def test_a_missing_token_is_refused_with_where_to_get_one(standin, tmp_path):
    line = await refusal(standin, tmp_path, DISCORD_TOKEN=None)
    assert "DISCORD_TOKEN" in line
    assert "discord.com/developers" in line


async def test_a_wrong_token_is_refused_and_not_repeated(standin, tmp_path):
    line = await refusal(standin, tmp_path, DISCORD_TOKEN="not.the.token")
    assert "refused the token" in line
    assert "not.the.token" not in line


async def test_a_database_that_cannot_be_written_is_refused_before_logging_in(standin, tmp_path):
    (tmp_path / "a-file").touch()
    assert "a-file" in await refusal(standin, tmp_path, DATABASE_URL=f"sqlite+aiosqlite:///{tmp_path}/a-file/games.db")
    assert standin.traffic.requests == []


async def test_an_unreachable_discord_is_reported(tmp_path):
    async with StandIn() as gone:
        pass
    assert "Cannot reach Discord" in await refusal(gone, tmp_path)


async def test_a_typed_token_is_saved_only_once_discord_accepts_it(standin, tmp_path, terminal):
    keyboard, screen = terminal
    saved = tmp_path / ".env"
    async with BotProcess(standin, tmp_path, stdin=screen, DISCORD_TOKEN=None) as bot:
        await bot.says("Token (")
        os.write(keyboard, b"a.slip.of.the.thumb\n")
        assert await bot.exit_status() == 1
        assert not saved.exists()
    async with BotProcess(standin, tmp_path, stdin=screen, DISCORD_TOKEN=None) as bot:
        await bot.says("Token (")
        os.write(keyboard, f"{standin.token}\n".encode())
        await bot.online()
    assert saved.read_text() == f"DISCORD_TOKEN={standin.token}\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    os.set_blocking(keyboard, False)
    with pytest.raises(BlockingIOError):
        os.read(keyboard, 100)
