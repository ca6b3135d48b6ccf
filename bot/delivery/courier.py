"""Sends what the outbox holds. Each destination has a sender of its own, which lives only while it has work."""

import asyncio
import logging
from collections.abc import Iterable

import aiohttp
import discord

from bot.delivery import notices
from bot.delivery.outbox import TO_GMS, TO_TABLE, Line, Outbox, to_gm
from bot.delivery.screen import Exposure, NotYetKnown, Screens
from bot.delivery.wire import message_body, parameters
from bot.engine.table import Table
from bot.hall import Hall, Recent
from bot.ui.controls import Origin
from bot.ui.markup import to_discord
from bot.ui.parts import Message
from bot.ui.payloads import Page, pages
from storage import queries, statements
from storage.errors import StorageError
from storage.queries import Letter

log = logging.getLogger(__name__)

CANNOT_DM = (50007, 50278)
TOO_MANY_DMS_OPENED = 40003
FIRST_RETRY = 5.0
LAST_RETRY = 900.0
# Every refused request counts toward Discord's ban, so a closed DM is tried again only this often.
CLOSED_DM_RETRY = 600.0
USERS_KEPT = 20_000


class TryLater(Exception):
    """The destination cannot take a message now."""


class Courier:
    def __init__(self, client: discord.Client, hall: Hall, outbox: Outbox) -> None:
        self._client = client
        self._hall = hall
        self.outbox = outbox
        self.screens = Screens(client)
        self._senders: dict[Line, asyncio.Task[None]] = {}
        self._retries: dict[Line, asyncio.TimerHandle] = {}
        self._delays: dict[Line, float] = {}
        self._dm_channels: Recent[int, int] = Recent(USERS_KEPT)
        self._dm_refused_at: Recent[int, float] = Recent(USERS_KEPT)
        # The last thing that each table's GM was warned of, so that they hear it once.
        self._warned: Recent[Line, object] = Recent(USERS_KEPT)
        self._stopped = False

    def wake(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line in self.outbox.waiting and not (self._stopped or line in self._senders or line in self._retries):
                self._senders[line] = asyncio.create_task(self._send_all(line))

    def retry_now(self, table: int | None = None) -> None:
        """Something has changed that may have cleared the way, for one table or for all."""
        lines = [line for line in self.outbox.waiting if table in (None, line[0])]
        for line in lines:
            if timer := self._retries.pop(line, None):
                timer.cancel()
        self.wake(lines)

    async def server_changed(self, guild: int) -> None:
        for table in {table for table, _ in self._retries}:
            if (found := await self._hall.table(table)) and found.guild == guild:
                self.retry_now(table)

    async def post(self, table: int, audience: str, message: Message) -> None:
        """Send something that belongs to no move."""
        world = await self._hall.peek(table)
        if world is not None:
            origin = Origin(table, world.state.serial)
            await self.outbox.replace(None, self.outbox.address(table, audience, pages(message, origin)))
            self.wake([(table, audience)])

    async def drain(self, seconds: float) -> None:
        """Let the senders finish. What they do not send stays in the outbox for the next start."""
        deadline = asyncio.get_running_loop().time() + seconds
        while self._senders and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(list(self._senders.values()), timeout=left)
        self._stopped = True
        for timer in self._retries.values():
            timer.cancel()
        for sender in self._senders.values():
            sender.cancel()
        await asyncio.gather(*self._senders.values(), return_exceptions=True)

    async def _send_all(self, line: Line) -> None:
        try:
            while queue := self.outbox.waiting.get(line):
                await self._deliver(queue[0])
                self._delays.pop(line, None)
        except Exception as error:
            expected = (TryLater, NotYetKnown, StorageError, discord.HTTPException, aiohttp.ClientError, OSError)
            if not isinstance(error, expected):
                log.exception("Delivery for table %d failed", line[0])
            delay = self._delays[line] = min(self._delays.get(line, FIRST_RETRY / 2) * 2, LAST_RETRY)
            log.info("Table %d: delivery waits %d s after %s", line[0], delay, type(error).__name__)
            self._retries[line] = asyncio.get_running_loop().call_later(delay, self._retry, line)
        finally:
            del self._senders[line]

    def _retry(self, line: Line) -> None:
        del self._retries[line]
        self.wake([line])

    async def _deliver(self, letter: Letter) -> None:
        table = await self._hall.table(letter.table)
        if table is None:
            self.outbox.done(letter)
        elif letter.audience == TO_TABLE:
            await self._to_table(table, letter)
        elif letter.audience == TO_GMS:
            await self._to_gms(table, letter)
        else:
            role, _, user = letter.audience.partition(":")
            if int(user) in table.gms or (role == "player" and int(user) in table.seats):
                await self._to_user(table, letter, int(user))
            else:
                self.outbox.done(letter)

    async def _request(self, letter: Letter, letterhead: Table | None = None) -> discord.http.MultipartParameters:
        page = Page.load(letter.body)
        if letterhead is not None:
            page.content = f"{to_discord(notices.letterhead(letterhead))}\n{page.content}"
        body, files = await message_body(page)
        return parameters(body | {"nonce": letter.nonce, "enforce_nonce": True}, files)

    async def _to_table(self, table: Table, letter: Letter) -> None:
        line = (letter.table, TO_TABLE)
        try:
            await self._client.http.send_message(table.channel, params=await self._request(letter))
        except discord.HTTPException as error:
            if fault := notices.CHANNEL_FAULTS.get(error.code):
                if self._is_news(line, (table.channel, fault)):
                    log.warning(
                        "Table %d cannot post in channel %d (error %d)", letter.table, table.channel, error.code
                    )
                    await self.post(letter.table, TO_GMS, notices.channel_blocked(table, fault))
                raise TryLater from error
            self._retire(letter, error)
            await self.post(letter.table, TO_GMS, notices.message_refused(error.code))
        else:
            self._warned.pop(line, None)
            self.outbox.done(letter)

    async def _to_gms(self, table: Table, letter: Letter) -> None:
        exposure = None
        if table.gm_channel is not None:
            # The picture is drawn first, so that nothing comes between the check and the sending.
            request = await self._request(letter, table)
            exposure = await self.screens.exposure(table)
            if await self._hall.table(letter.table) is not table:
                return
            if exposure is None:
                try:
                    await self._client.http.send_message(table.gm_channel, params=request)
                except discord.HTTPException as error:
                    if _is_passing(error):
                        raise
                    exposure = Exposure(notices.CHANNEL_FAULTS.get(error.code, "a message was blocked there"))
                else:
                    self._warned.pop((letter.table, TO_GMS), None)
                    self.outbox.done(letter)
                    return
        copies = [Page.load(letter.body)]
        if exposure is not None and self.is_new_exposure(letter.table, exposure):
            copies = pages(notices.exposed(table, exposure), Origin(letter.table)) + copies
        audiences = [to_gm(gm) for gm in table.gms]
        letters = [copy for audience in audiences for copy in self.outbox.address(letter.table, audience, copies)]
        await self.outbox.replace(letter, letters)
        self.wake((letter.table, audience) for audience in audiences)

    def is_new_exposure(self, table: int, exposure: Exposure) -> bool:
        return self._is_news((table, TO_GMS), exposure)

    async def _to_user(self, table: Table, letter: Letter, user: int) -> None:
        now = discord.utils.utcnow().timestamp()
        if now >= self._dm_refused_at.get(user, 0) + CLOSED_DM_RETRY:
            try:
                channel = await self._dm_channel(user)
                await self._client.http.send_message(channel, params=await self._request(letter, table))
            except discord.HTTPException as error:
                if error.code not in CANNOT_DM:
                    self._retire(letter, error)
                    return
                self._dm_refused_at.keep(user, now)
            else:
                self._dm_refused_at.pop(user, None)
                self.outbox.done(letter)
                return
        self.outbox.hold(letter)
        if user not in table.gms and await self.first_time(letter.table, f"dms-closed:{user}"):
            await self.post(letter.table, TO_GMS, notices.dms_closed(table.name_of(user)))

    def cannot_dm(self, user: int) -> bool:
        return user in self._dm_refused_at

    def forget(self, user: int, tables: Iterable[int]) -> None:
        """Call once the user's DM channel and notices are deleted."""
        self._dm_channels.pop(user, None)
        self._dm_refused_at.pop(user, None)
        gone = set(tables)
        for about in [about for about in self._warned if about[0] in gone and about[1].endswith(f":{user}")]:
            del self._warned[about]

    async def first_time(self, table: int, notice: str) -> bool:
        """True once for each notice at a table, however often the bot restarts."""
        if not self._is_news((table, notice), True) or await queries.was_noticed(self._hall.database, table, notice):
            return False
        await self._hall.database.writer.commit([statements.ADD_NOTICE(table, notice)])
        return True

    async def _dm_channel(self, user: int) -> int:
        channel = self._dm_channels.get(user) or await queries.dm_channel(self._hall.database, user)
        if channel is None:
            channel = int((await self._client.http.start_private_message(user))["id"])
            await self._hall.database.writer.commit([statements.PUT_DM_CHANNEL(user, channel)])
        return self._dm_channels.keep(user, channel)

    def _retire(self, letter: Letter, error: discord.HTTPException) -> None:
        """Hold a letter that Discord will never take. A passing fault is raised again, to be retried."""
        if _is_passing(error):
            raise error
        log.warning("Table %d: Discord refused a message for good (error %d)", letter.table, error.code)
        self.outbox.hold(letter)

    def _is_news(self, about: Line, news: object) -> bool:
        known = self._warned.get(about) == news
        self._warned.keep(about, news)
        return not known


def _is_passing(error: discord.HTTPException) -> bool:
    return error.status in (401, 408, 429) or error.status >= 500 or error.code == TOO_MANY_DMS_OPENED
