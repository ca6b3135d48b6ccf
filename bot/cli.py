"""The `silvertongue` command. Each subcommand imports what it needs when it runs, so that --help is instant."""

import argparse
import io
import logging
import re
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.hosting.problem import HostProblem

INTERRUPTED = 128 + signal.SIGINT


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise take a code page that has no suits. A file's name can be any bytes.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        match arguments.command:
            case "rehearse":
                return _rehearse(arguments.scene, arguments.json, debug=arguments.debug)
            case "try":
                return _try(arguments.port, open_browser=not arguments.no_browser)
            case "check":
                return _check(arguments.channel)
            case "backup":
                return _back_up(arguments.file)
            case _:
                return _run()
    except HostProblem as problem:
        sys.stderr.write(f"silvertongue: {problem}\n")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="silvertongue",
        description="A Discord bot that referees tabletop social conflicts.",
        epilog="DISCORD_TOKEN, DATABASE_URL, LOG_LEVEL and REQUESTS_PER_SECOND come from the environment or .env.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('silvertongue')}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    commands.add_parser("run", help="log in to Discord and referee (the default)")

    trial = commands.add_parser("try", help="play in your browser, on a simulated server, with no token")
    trial.add_argument("--port", type=_port, default=0, help="default: any that is free")
    trial.add_argument("--no-browser", action="store_true", help="only print the address")

    check = commands.add_parser("check", help="try each thing that the bot asks of Discord, and print a report")
    check.add_argument("channel", type=_channel, metavar="CHANNEL", help="a channel's link or id, to post in briefly")

    rehearse = commands.add_parser("rehearse", help="play a scene on a simulated server, with no token")
    rehearse.add_argument(
        "scene", nargs="?", metavar="SCENE", help="a file, or a bundled scene such as holdem; omit it to type the lines"
    )
    rehearse.add_argument("--json", action="store_true", help="print one JSON object for each message")
    rehearse.add_argument("--debug", action="store_true", help="print why each stale press was refused")

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="where to put the copy")
    return parser


def _run() -> int:
    # Until the event loop takes over the signals there is nothing to drain, and both just end the start-up.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        from bot.hosting.token import ask_for_token
        from bot.settings import load_settings

        settings = load_settings()
        token = settings.discord_token or ask_for_token()

        from bot.hosting.service import run

        return run(settings, token)
    except KeyboardInterrupt:
        return 0
    finally:
        signal.signal(signal.SIGTERM, previous)


def _say(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def _channel(typed: str) -> int:
    found = re.fullmatch(
        r"(?:https://[\w.]*discord(?:app)?\.com/channels/\d+/|<#)?(\d{1,20})(?:/\d+)?[/>]?", typed.strip()
    )
    if found is None:
        raise argparse.ArgumentTypeError("right-click the channel in Discord, choose Copy Link, and paste that")
    return int(found[1])


def _port(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", typed) or int(typed) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(typed)


def _check(channel: int) -> int:
    from bot.hosting.check import check
    from bot.hosting.token import ask_for_token
    from bot.settings import load_settings

    return check(load_settings().discord_token or ask_for_token(), channel, _say)


def _require_extra(*modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise HostProblem('That needs an extra. In the project\'s folder, run: pip install ".[rehearse]"')


def _try(port: int, *, open_browser: bool) -> int:
    _require_extra("simcord", "linkify_it", "regex")
    from bot.rehearsal.try_command import try_it

    try:
        return try_it(_say, port=port, open_browser=open_browser)
    except OSError as error:
        raise HostProblem(f"Cannot listen on port {port}: {error.strerror}. Leave --port out.") from None


def _rehearse(scene: str | None, as_json: bool, *, debug: bool) -> int:
    _require_extra("simcord")
    from bot.rehearsal.command import rehearse

    if debug:
        logging.basicConfig(format="%(message)s")
        logging.getLogger("bot.play.runner").setLevel(logging.DEBUG)
    return rehearse(scene, as_json)


def _back_up(target: Path) -> int:
    from bot.settings import load_settings
    from storage.backup import back_up
    from storage.database import StorageError, database_path

    try:
        back_up(url := load_settings().database_url, target)
    except StorageError as error:
        raise HostProblem(str(error)) from None
    _say(f"Saved a copy of {database_path(url)} to {target}")
    return 0
