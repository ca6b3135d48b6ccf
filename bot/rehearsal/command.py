"""`silvertongue rehearse`: a scene from a file, a pipe or the keyboard."""

import asyncio
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.rehearsal.errors import SceneError
from bot.rehearsal.shown import Shown
from bot.rehearsal.stage import MakeBot, Stage
from bot.rehearsal.transcript import Transcript

SCENES = Path(__file__).with_name("scenes")

_WELCOME = """\
A simulated server with #table, and #screen for gm alone. Nothing is kept. Ctrl-D or `quit` leaves.
  gm> /table open gm_channel:#screen    a command      ann> [See]              a button
  ann@dm> /help                         somewhere else ann> [Menu = a, b]      a menu
  ! dice 9, 5, 4                        fixed dice     ann> {stakes:"who?"}    the open form"""


def bundled_scenes() -> list[str]:
    return sorted(path.stem for path in SCENES.glob("*.scene"))


def read_scene(scene: str) -> tuple[list[str], Path]:
    """The lines of a file or a bundled scene, and the folder that its uploads are in."""
    path = SCENES / f"{scene}.scene" if scene in bundled_scenes() and not Path(scene).is_file() else Path(scene)
    try:
        return _lines(path.read_bytes(), scene), path.parent
    except OSError as error:
        bundled = ", ".join(bundled_scenes())
        raise SceneError(f"Cannot read {scene}: {error.strerror}. Give a scene's file, or one of: {bundled}.") from None


def _lines(data: bytes, name: str) -> list[str]:
    if not data.strip():
        raise SceneError(f"Nothing to play: {name} is empty.")
    try:
        return [line.decode("utf-8-sig") for line in data.splitlines()]
    except UnicodeDecodeError:
        raise SceneError(f"Cannot read {name}: save it as UTF-8 text.") from None


def rehearse(scene: str | None, as_json: bool, make_bot: MakeBot | None = None) -> int:
    """Returns the exit status."""
    try:
        if scene is not None:
            _perform(*read_scene(scene), as_json, make_bot, live=False)
        elif sys.stdin.isatty():
            _perform(_keyboard_lines(as_json), Path(), as_json, make_bot, live=True)
        else:
            _perform(_lines(sys.stdin.buffer.read(), "the input"), Path(), as_json, make_bot, live=False)
    except SceneError as error:
        _to_stderr(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _perform(lines: Iterable[str], folder: Path, as_json: bool, make_bot: MakeBot | None, *, live: bool) -> None:
    # The loop runs a line at a time, so that waiting for the keyboard blocks no task, and Ctrl-C works.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            opening = Stage.open(None if live else 0, folder=folder, make_bot=make_bot)
            stage = runner.run(stack.enter_async_context(opening))
            colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            transcript = Transcript(
                stage.server.with_names, colour=colour, width=shutil.get_terminal_size((120, 24))[0]
            )
            for number, line in enumerate(lines, 1):
                try:
                    runner.run(_play(stage, number, line, None if as_json else transcript, live=live))
                except SceneError as error:
                    if not live:
                        raise
                    _to_stderr(f"  {error.reason}")
        finally:
            runner.run(stack.aclose())


async def _play(stage: Stage, number: int, line: str, transcript: Transcript | None, *, live: bool) -> None:
    is_check = line.lstrip().startswith("?")
    if transcript and line.strip() and not is_check and not live:
        _to_stdout(transcript.cue(line))
    # Whatever the bot says as it starts belongs with the first line.
    began = len(stage.server.history) if number > 1 else 0
    try:
        await stage.play(line, number)
    finally:
        for shown in sorted(stage.server.history[began:], key=_reading_order):
            if not transcript:
                _to_stdout(json.dumps(shown.as_json(), ensure_ascii=False))
            elif not shown.is_tidying:
                _to_stdout(transcript.block(shown))
    if transcript and is_check:
        _to_stdout(transcript.cue(line))


def _reading_order(shown: Shown) -> tuple[bool, bool, bool, str]:
    """The answer, the public channels, the GM's and then the DMs. Places are sent to at once, in no fixed order."""
    return not shown.to.startswith("only:"), shown.to.startswith("dm:"), shown.to == "screen", shown.to


def _keyboard_lines(as_json: bool) -> Iterator[str]:
    if not as_json:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() its history and editing)
    _to_stderr(_WELCOME)
    with suppress(EOFError):
        while (line := input("" if as_json else "» ")).strip() not in ("quit", "exit"):
            yield line


def _to_stdout(text: str) -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def _to_stderr(text: str) -> None:
    sys.stderr.write(f"{text}\n")
