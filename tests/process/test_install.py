"""What a host installs works on its own, far from the checkout."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.bot.engine.files.workbooks import xlsx
from tests.process import browser
from tests.standin.process import BotProcess

CHECKOUT = Path(__file__).parents[2]
# Another program's packages, in the same environment.
NEIGHBOURS = ("bot", "cogs", "storage", "docs")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def wheel(source):
    run(find_uv_bin(), "build", "--wheel", "--python", sys.executable, cwd=source)
    [built] = (source / "dist").glob("*.whl")
    return f"{built}[rehearse]"


def repository(source):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "commit", "-m", "Snapshot", cwd=source)
    return f"git+{source.as_uri()}"


def installed(packaged, tmp_path):
    """Returns the Python of a new environment."""
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "venv"))
    shutil.copy(CHECKOUT / ".gitignore", source)
    run(find_uv_bin(), "venv", "--python", sys.executable, "host", cwd=tmp_path)
    python = tmp_path / "host/bin/python"
    [packages] = (tmp_path / "host/lib").glob("*/site-packages")
    for name in NEIGHBOURS:
        (packages / name).mkdir()
        (packages / name / "__init__.py").write_text("THEIRS = True\n")
    run(find_uv_bin(), "pip", "install", "--python", python, packaged(source), cwd=tmp_path)
    shutil.rmtree(source)
    [record] = packages.glob("silvertongue-*/RECORD")
    assert all(
        "silvertongue" in line.split(",")[0].removeprefix("../../../bin/").split("/")[0]
        for line in record.read_text().splitlines()
    )
    run(python, "-c", "; ".join(f"from {name} import THEIRS" for name in NEIGHBOURS), cwd=tmp_path)
    return python


async def assert_logs_in_syncs_and_plays_a_hand(python, standin, evening, tmp_path):
    # Its bytecode is kept in its own environment, where a second start finds it.
    settings = dict.fromkeys(("DATABASE_URL", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX"))
    async with BotProcess(standin, tmp_path, python=python, **settings) as bot:
        await bot.online()
        assert {"table", "character", "holdem", "gm", "hand"} <= {command["name"] for command in standin.rest.commands}
        await evening.deal()
        await evening.finish()
        assert await bot.stop() == 0
    for channel in (evening.table, evening.noor.dm):
        assert any(message.files for message in channel.posts)
    assert list(tmp_path.rglob("silvertongue.db"))
    assert "Traceback" not in bot.output


def assert_reads_a_workbook(python, tmp_path):
    """Its reader is a program of its own, which the install must be able to start."""
    (tmp_path / "court.xlsx").write_bytes(xlsx([["Name", "Wit"], ["Ada", 7]]))
    (tmp_path / "import.scene").write_text(
        "gm> /table open\ngm> /character import file:court.xlsx game:versailles\n? gm: Ada\n"
    )
    run(python.with_name("silvertongue"), "rehearse", "import.scene", cwd=tmp_path)


def assert_plays_in_a_browser_and_keeps_nothing(python, tmp_path):
    (home := tmp_path / "home").mkdir()
    with browser.trying([python.with_name("silvertongue")], home) as page:
        assert browser.play_to_the_end(page, "Sengoku") > 0
        assert page.get_by_text("That was").count()
        browser.assert_an_answer_comes_into_sight(page)
        browser.assert_a_typed_command_runs_and_another_tab_follows(page)
    assert list(home.rglob("*")) == []


async def test_an_install_from_the_repository_plays_on_discord(standin, evening, tmp_path):
    python = await asyncio.to_thread(installed, repository, tmp_path)
    await assert_logs_in_syncs_and_plays_a_hand(python, standin, evening, tmp_path)


async def test_an_installed_wheel_plays_on_discord_and_in_a_browser(standin, evening, tmp_path):
    python = await asyncio.to_thread(installed, wheel, tmp_path)
    await assert_logs_in_syncs_and_plays_a_hand(python, standin, evening, tmp_path)
    await asyncio.to_thread(assert_reads_a_workbook, python, tmp_path)
    if browser.CHROMIUM is None:
        pytest.skip("the rest needs Chromium")
    await asyncio.to_thread(assert_plays_in_a_browser_and_keeps_nothing, python, tmp_path)
