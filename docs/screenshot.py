"""Draw a channel as one viewer sees it after a scene, at a phone's width.

Needs `playwright`, `markdown-it-py` and `linkify-it-py==2.0.3`, and `chromium` on the PATH.
"""

import argparse
import asyncio
import re
import shutil
from functools import partialmethod
from pathlib import Path
from typing import Any
from unittest.mock import patch

from markdown_it import MarkdownIt
from playwright.async_api import BrowserType

from bot.rehearsal.command import read_scene
from bot.rehearsal.errors import SceneError
from bot.rehearsal.stage import MakeBot, Stage

_parse = MarkdownIt.parse


def _parse_as_discord(parser: MarkdownIt, text: str, env: Any = None) -> Any:
    """On Discord a quote ends with its line, where Markdown would run it on."""
    return _parse(parser, re.sub(r"(?m)^(>.*\n)(?!>)", r"\1\n", text), env)


async def draw(arguments: argparse.Namespace, chromium: str, make_bot: MakeBot | None) -> None:
    lines, folder = read_scene(arguments.scene)
    place = f"dm:{arguments.viewer}" if arguments.place == "dm" else arguments.place
    async with Stage.open(folder=folder, make_bot=make_bot) as stage:
        await stage.play("\n".join(lines[: arguments.upto]))
        # The preview has no way to name a browser, and would look for one that Playwright had downloaded.
        launch = partialmethod(BrowserType.launch, executable_path=chromium)
        with patch.object(BrowserType, "launch", launch), patch.object(MarkdownIt, "parse", _parse_as_discord):
            await stage.server.screenshot(arguments.viewer, place, arguments.out, arguments.width, arguments.height)


def main(make_bot: MakeBot | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", help="a file or a bundled name")
    parser.add_argument("--viewer", required=True)
    parser.add_argument("--place", choices=("table", "screen", "dm"), default="table")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.png")
    parser.add_argument("--upto", type=int, metavar="LINE", help="stop after this line")
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--height", type=int, default=844)
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        parser.exit(1, "Install chromium, and put it on the PATH.\n")
    try:
        asyncio.run(draw(arguments, chromium, make_bot))
    except SceneError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
