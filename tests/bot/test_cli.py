import os
import shutil
import socket
import stat
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from pydantic import SecretStr

from bot import cli
from bot.hosting.problem import HostProblem
from bot.hosting.token import save_token
from bot.settings import load_settings


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / ".env"


def test_help_lists_the_commands_without_loading_the_bot():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert {"run", "rehearse", "backup"} <= set(result.stdout.split())
    assert "bot.cli" in imported
    assert not imported & {"discord", "sqlalchemy", "pydantic", "PIL"}


def test_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"silvertongue {version('silvertongue')}\n"


def test_rehearsal_without_its_extra_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert cli.main(["rehearse", "holdem"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert 'pip install ".[rehearse]"' in line


def test_backing_up_a_database_that_does_not_exist_is_refused_in_one_line(tmp_path, capsys):
    assert cli.main(["backup", "copy.db"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "copy.db").exists()


@pytest.mark.parametrize("name", [b"caf\xe9.db", b"caf\xe9/copy.db"])
def test_a_backup_may_have_a_name_that_is_not_utf_8(name, tmp_path, monkeypatch, capsys):
    shutil.copy(Path(__file__).parents[1] / "released/0.1.0/games.db", tmp_path)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///games.db")
    (target := Path(os.fsdecode(name))).parent.mkdir(exist_ok=True)
    assert cli.main(["backup", str(target)]) == 0
    assert "Saved a copy" in capsys.readouterr().out
    assert target.read_bytes().startswith(b"SQLite")


def test_blank_settings_take_their_defaults(env_file):
    env_file.write_text("DISCORD_TOKEN=\nDATABASE_URL=\nLOG_LEVEL=\nSOMEONE_ELSES=1\n")
    settings = load_settings()
    assert settings.discord_token is None
    assert settings.database_url.startswith(f"sqlite+aiosqlite:///{env_file.parent}/")
    assert settings.database_url.endswith("/silvertongue/silvertongue.db")
    assert settings.log_level == "INFO"


def test_the_environment_overrides_the_env_file(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=from.the.file\nLOG_LEVEL=error\n", encoding="utf-8-sig")
    monkeypatch.setenv("LOG_LEVEL", "debug")
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.log_level) == ("from.the.file", "DEBUG")
    assert "from.the.file" not in repr(settings)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"LOG_LEVEL=chatty", "LOG_LEVEL is not valid: it should be 'DEBUG', 'INFO'"),
        (b"REQUESTS_PER_SECOND=hush", "REQUESTS_PER_SECOND is not valid: it should be a whole number"),
        (b"REQUESTS_PER_SECOND=0", "it should be greater than or equal to 1"),
        (b'DISCORD_TOKEN="Bot hush.hush"', "DISCORD_TOKEN is not valid: a token has only"),
        ("DISCORD_TOKEN=hush.hush".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_that_does_not_quote_it(env_file, content, named):
    env_file.write_bytes(content)
    with pytest.raises(HostProblem, match=named) as raised:
        load_settings()
    assert "\n" not in str(raised.value)
    assert "hush" not in str(raised.value)


def test_a_saved_token_is_for_the_owner_alone_and_keeps_the_other_lines(env_file):
    env_file.write_text("# mine\nDISCORD_TOKEN=\nLOG_LEVEL=DEBUG")
    env_file.chmod(0o644)
    save_token(SecretStr("a.new.token"))
    assert env_file.read_text().splitlines() == ["# mine", "DISCORD_TOKEN=a.new.token", "LOG_LEVEL=DEBUG"]
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


@pytest.mark.parametrize("port", ["99999", "-1"])
def test_a_port_that_cannot_exist_is_refused_in_a_line(port, capsys):
    with pytest.raises(SystemExit):
        cli.main(["try", "--no-browser", "--port", port])
    assert "up to 65535" in capsys.readouterr().err


def test_a_port_that_is_in_use_is_refused_in_a_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["try", "--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "Leave --port out" in line
