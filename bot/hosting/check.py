"""`silvertongue check`: trying each thing that the bot asks of Discord, and reporting what came of it."""

import asyncio
import base64
import io
import platform
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import discord
from PIL import Image
from pydantic import SecretStr

from bot.client import Silvertongue
from bot.command_sync import commands_match
from bot.delivery import notices
from bot.delivery.gm_channel import missing_permissions
from bot.delivery.wire import UPLOADS_LIMITED, edit_body, file_ids, message_body, parameters
from bot.hosting.invitation import invite_link
from bot.hosting.service import as_host_problems
from bot.pictures.portrait import PortraitPicture
from bot.play.boards import ShowHand
from bot.ui.controls import Origin
from bot.ui.markup import code, speech
from bot.ui.pages import Page, pages
from bot.ui.parts import Board, Button, File, Menu, Message, Option, Post, Row

STEP_SECONDS = 30
_CAUSES = notices.GM_CHANNEL_FAULTS | {
    notices.DELETED: "Discord has no such channel. Right-click one, choose Copy Link, and give that",
    UPLOADS_LIMITED: "Discord is limiting uploads in this server",
    50035: "Discord finds the request malformed, which is a fault in Silvertongue",
}


class Report:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self.failures = 0

    def passed(self, what: str) -> None:
        self._say(f"ok      {what}")

    def failed(self, what: str, why: str) -> None:
        self.failures += 1
        self._say(f"FAILED  {what}: {why}")

    @asynccontextmanager
    async def trying(self, what: str) -> AsyncIterator[None]:
        before = self.failures
        try:
            async with asyncio.timeout(STEP_SECONDS):
                yield
        except discord.HTTPException as error:
            cause = _CAUSES.get(error.code) or " ".join(error.text.split())[:200]
            self.failed(what, f"{cause} (HTTP {error.status}, code {error.code})")
        except (aiohttp.ClientError, OSError) as error:
            self.failed(what, f"Discord did not answer ({type(error).__name__})")
        if self.failures == before:
            self.passed(what)


class _Checker(Silvertongue):
    """It never joins the gateway, so a bot that is running with the same token goes on getting every interaction."""

    async def sync_commands(self) -> None:
        """`check` does this as a step of its own."""


def samples() -> dict[str, Page]:
    Image.new("RGB", (128, 128), "teal").save(drawn := io.BytesIO(), "WEBP")
    picture = PortraitPicture(character="Silvertongue", webp=base64.b64encode(drawn.getvalue()).decode())
    controls: list[Row] = [[Button("A button", ShowHand())], Menu("A menu", [Option("A choice", ShowHand())])]
    posts = {
        "text that names a command": Post(Message(f"Checking. This will go in a moment. {code('/help')}"), silent=True),
        "a speech with a portrait": Post(
            Message(speech("Silvertongue", "*Ahem.*")), portraits={"Silvertongue": picture}, silent=True
        ),
        "a board with a picture and controls": Post(
            Message("A move."), [Board(1, 0xE6B94A, Message("A board.", controls, picture))], silent=True
        ),
        "a file": Post(Message("A file.", file=File("check.txt", b"A file.\n")), silent=True),
    }
    return {kind: pages(post, Origin())[0] for kind, post in posts.items()}


def check(token: SecretStr, channel: int, say: Callable[[str], object]) -> int:
    """Returns the exit status."""
    say(
        f"Silvertongue {version('silvertongue')}, discord.py {discord.__version__}, "
        f"Python {platform.python_version()} on {platform.system()}"
    )
    report = Report(say)
    with as_host_problems(), TemporaryDirectory(prefix="silvertongue-") as folder:
        asyncio.run(_check(f"sqlite+aiosqlite:///{Path(folder, 'check.db')}", token, channel, report))
    say(
        "Something failed. If its line does not say what to change, please report all of the above."
        if report.failures
        else "Discord accepted everything."
    )
    return 1 if report.failures else 0


async def _check(database_url: str, token: SecretStr, channel: int, report: Report) -> None:
    async with _Checker(database_url) as bot:
        await bot.login(token.get_secret_value())
        report.passed("logging in")
        async with report.trying(what := f"registering {len(bot.tree.get_commands())} commands"):
            await Silvertongue.sync_commands(bot)
            if not await commands_match(bot.tree):
                report.failed(what, "Discord lists them differently, so they will be sent again at every start")
        if await _can_see(bot, channel, report):
            for kind, page in samples().items():
                await _post_edit_and_delete(bot, channel, kind, page, report)
            await _repeat_a_nonce(bot, channel, report)


async def _can_see(bot: Silvertongue, channel: int, report: Report) -> bool:
    """Whether the channel was found. A missing permission is reported, and the check goes on to show what fails."""
    assert bot.user is not None
    before, place = report.failures, None
    async with report.trying(what := "finding the channel"):
        found: Any = await bot.http.get_channel(channel)
        if "guild_id" not in found:
            report.failed(what, "it is not in a server")
        else:
            server = await bot.fetch_guild(int(found["guild_id"]))
            # A thread takes its permissions from the channel that it is in.
            is_thread = "thread_metadata" in found
            place = await server.fetch_channel(int(found.get("parent_id") or 0) if is_thread else channel)
    if place is None or report.failures > before:
        report.failed("the rest", f"not tried. If I am not in that server, add me: {invite_link(bot.user.id)}")
        return False
    async with report.trying(what := "the permissions there"):
        mine = place.permissions_for(await server.fetch_member(bot.user.id))
        missing = missing_permissions(place, mine, in_thread=is_thread)
        if missing := missing + ([] if mine.attach_files else ["Attach Files"]):
            report.failed(what, f"I lack {' and '.join(missing)}")
    return True


async def _post(bot: Silvertongue, channel: int, page: Page, nonce: str) -> tuple[int, dict[str, str]]:
    """The message's id, and those of its files."""
    body, files = await message_body(page)
    sent = await bot.http.send_message(
        channel, params=parameters(body | {"nonce": nonce, "enforce_nonce": True}, files)
    )
    return int(sent["id"]), file_ids(sent.get("components", ()))


async def _post_edit_and_delete(bot: Silvertongue, channel: int, kind: str, page: Page, report: Report) -> None:
    message, files = 0, dict[str, str]()
    async with report.trying(f"posting {kind}"):
        message, files = await _post(bot, channel, page, secrets.token_hex(12))
    if not message:
        return
    try:
        async with report.trying("  editing it"):
            tidied = replace(page, board=Page.saying("Edited.").story)
            request = parameters(edit_body(tidied.components, files), [])
            await bot.http.edit_message(channel, message, params=request)
    finally:
        async with report.trying("  deleting it"):
            await bot.http.delete_message(channel, message)


async def _repeat_a_nonce(bot: Silvertongue, channel: int, report: Report) -> None:
    page = replace(Page.saying("Sent twice, to arrive once."), silent=True)
    nonce, posted = secrets.token_hex(12), set[int]()
    try:
        async with report.trying(what := "sending a message twice, to arrive once"):
            for _attempt in range(2):
                message, _ = await _post(bot, channel, page, nonce)
                posted.add(message)
            if len(posted) > 1:
                report.failed(what, "it arrived twice, so a crash could repeat a message")
    finally:
        for message in posted:
            with suppress(discord.HTTPException):
                await bot.http.delete_message(channel, message)
