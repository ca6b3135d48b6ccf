"""Delivering one message: choosing its channel, checking it, and what happens when Discord refuses."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.clock import now
from bot.delivery import notices
from bot.delivery.gm_channel import Exposure, GmChannelCheck, Place, lacks_only_attach_files
from bot.delivery.members import Members
from bot.delivery.outbox import (
    TO_GMS,
    TO_TABLE,
    Destination,
    Outbox,
    about_user,
    derived_nonce,
    is_notice,
    is_public,
    thread_of,
    to_gm,
    to_player,
)
from bot.delivery.pacer import Pacer, last_check
from bot.delivery.senders import Blocked, DestinationChanged, Senders
from bot.delivery.wire import UPLOADS_LIMITED, message_body, parameters
from bot.discord_internals import send_through
from bot.engine.characters import knows_of, plays_any
from bot.engine.rooms import channel_of, is_private_from, where_it_plays
from bot.engine.table import Table
from bot.engine.waiting import Waiting
from bot.table_cache import TableCache
from bot.ui.controls import Origin
from bot.ui.pages import Page, pages
from bot.ui.parts import Message
from storage import queries, statements
from storage.errors import StorageError
from storage.queries import QueuedMessage
from storage.writer import Write

log = logging.getLogger(__name__)

NO_SHARED_SERVER = 50278
CANNOT_DM = (50007, NO_SHARED_SERVER)
TOO_MANY_DMS_OPENED = 40003
UNKNOWN_MESSAGE = 10008
# Every refused request counts toward Discord's ban, so a closed DM is tried again only this often.
CLOSED_DM_RETRY = 600.0
# Likewise for pictures in a server whose uploads are limited.
UPLOAD_RETRY = 600.0
USERS_KEPT = 20_000


class _Block(NamedTuple):
    """Why a channel takes no posts, and who has been told in an answer. It holds only while `queued` waits."""

    queued: QueuedMessage
    notice: Message
    told: set[int]


class Courier(Senders):
    def __init__(self, client: discord.Client, table_cache: TableCache, outbox: Outbox) -> None:
        super().__init__(client, table_cache, outbox)
        self._client = client
        self.members = Members(client)
        self.gm_channels = GmChannelCheck(client, self.members)
        self._dm_channels: LRUCache[int, int] = LRUCache(USERS_KEPT)
        self._uploads_refused_at: LRUCache[int, float] = LRUCache(USERS_KEPT)
        self._dm_refused_at: LRUCache[int, float] = LRUCache(USERS_KEPT)
        # The last thing that was said about each subject at a table, so that it is said once.
        self._warned: LRUCache[Destination, object] = LRUCache(USERS_KEPT)
        # By table and user: a DM that is held, and what their next answer says of it if it is still unread.
        self._unread: LRUCache[tuple[int, int], tuple[QueuedMessage, Message]] = LRUCache(USERS_KEPT)
        # By table and channel.
        self._blocked: LRUCache[tuple[int, int], _Block] = LRUCache(USERS_KEPT)

    def use_pacer(self, pacer: Pacer) -> None:
        """Call once logged in, and before anything is sent. A rehearsal has no pacer."""
        send_through(self._client, pacer.around)
        self.members.pacer = self.tidier.pacer = pacer

    async def post(
        self, table: int, audience: str, message: Message, also: Iterable[Write] = (), user: int = 0
    ) -> None:
        """Send something that belongs to no move. `user` is whoever it names."""
        world = await self._table_cache.peek(table)
        if world is not None:
            origin = Origin(table, world.state.serial)
            await self.outbox.replace(
                None, self.outbox.address(table, audience, pages(message, origin), about_user(user)), also
            )
            self.wake([(table, audience)])

    async def _deliver(self, table: Table, queued: QueuedMessage) -> None:
        if is_public(queued.audience):
            await self._to_table(table, queued, thread_of(queued.audience) or table.channel)
        elif queued.audience == TO_GMS:
            await self._to_gms(table, queued)
        else:
            role, _, user = queued.audience.partition(":")
            if int(user) in table.gms or (role == "player" and int(user) in table.seats):
                await self._to_user(table, queued, int(user))
            else:
                self.outbox.done(queued)

    async def _send(self, table: Table, queued: QueuedMessage, channel: int, instead: Page | None = None) -> None:
        page = instead or Page.load(queued.body)
        if not is_public(queued.audience):
            page = notices.with_table_heading(page, table, await self._room_of(queued, page.conflict))
        elif page.is_update and not instead and await self.tidier.update_board(queued.table, queued.audience, page):
            return
        nonce = derived_nonce(queued.nonce, "instead") if instead else queued.nonce
        if not page.pictures:
            await self._send_page(table, queued, channel, page, nonce)
            return
        server = self._client.get_guild(table.guild)
        place = server.get_channel_or_thread(channel) if server else None
        if await self._takes_pictures(queued.table, place, channel):
            try:
                await self._send_page(table, queued, channel, page, nonce)
                return
            except discord.HTTPException as error:
                # An archived thread is not listed, so only a try without them shows whether it refuses just pictures.
                may_lack_attach_files = place is None and error.code == notices.NOT_PERMITTED
                if error.code == UPLOADS_LIMITED:
                    self._uploads_refused_at[channel] = now()
                elif not may_lack_attach_files:
                    raise
        await self._send_page(table, queued, channel, page.with_only([]), nonce)

    async def _takes_pictures(self, table: int, place: Place | None, channel: int) -> bool:
        if place and lacks_only_attach_files(place):
            with suppress(StorageError):
                await self._tell_gms_once(table, f"pictures:{channel}", notices.no_pictures(channel))
            return False
        return now() >= self._uploads_refused_at.get(channel, 0) + UPLOAD_RETRY

    async def _room_of(self, queued: QueuedMessage, conflict: int) -> int:
        """Where a private message's conflict plays, if its reader may know that, or else 0."""
        reader = int(queued.audience.partition(":")[2] or 0)
        world = await self._table_cache.peek(queued.table, reader) if conflict else None
        if world is None:
            return 0
        waiting = world.find(Waiting, conflict)
        may_know = knows_of(world, waiting) if waiting else not is_private_from(world, conflict)
        return channel_of(world, conflict) if queued.audience == TO_GMS or may_know else 0

    async def _send_page(self, table: Table, queued: QueuedMessage, channel: int, page: Page, nonce: str) -> None:
        body, files = await message_body(page)
        request = parameters(body | {"nonce": nonce, "enforce_nonce": True}, files)
        check = partial(self._check_still_due, table, queued, queued.body)
        await check()
        token = last_check.set(check)
        try:
            sent = await self._client.http.send_message(channel, params=request)
        except discord.NotFound as error:
            # The nonce is of a message that did arrive, and has since been deleted.
            if error.code == UNKNOWN_MESSAGE:
                return
            raise
        finally:
            last_check.reset(token)
        if self.outbox.is_next(queued):
            await self.tidier.track(queued.table, queued.audience, channel, page, body["components"], sent)

    async def _check_still_due(self, table: Table, queued: QueuedMessage, body: str) -> None:
        latest = await self._table_cache.table(queued.table)
        if (latest is not table and latest != table) or not self.outbox.is_next(queued) or queued.body is not body:
            raise DestinationChanged
        if queued.audience == TO_GMS and not self.gm_channels.is_still_private(table):
            raise DestinationChanged

    async def _to_table(self, table: Table, queued: QueuedMessage, channel: int) -> None:
        fault, place, is_room = notices.REMOVED, (queued.table, channel), queued.audience != TO_TABLE
        if not self.gm_channels.was_removed(table.guild):
            try:
                await self._send(table, queued, channel)
            except discord.HTTPException as error:
                if error.code not in notices.CHANNEL_FAULTS:
                    await self._give_up_public(table, queued, channel, error)
                    return
                fault = error.code
            else:
                self._blocked.pop(place, None)
                self.outbox.done(queued)
                return
        if is_room and fault == notices.DELETED:
            # Nothing said in a room goes anywhere wider, so it is kept for the GM.
            await self._tell_gms_once(queued.table, f"deleted:{channel}", notices.room_deleted())
            self.outbox.hold(queued)
            return
        notice = notices.channel_blocked(channel, notices.CHANNEL_FAULTS[fault], is_room=is_room)
        if not (block := self._blocked.get(place)) or block.queued is not queued or block.notice != notice:
            self._blocked[place] = _Block(queued, notice, set())
        # The same message heads the queue until the fault is mended, so its nonce tells this fault from a later one.
        with suppress(StorageError):
            if await self._tell_gms_once(queued.table, f"blocked:{channel}:{fault}:{queued.nonce}", notice):
                log.warning("Table %d cannot post in channel %d (error %d)", queued.table, channel, fault)
        raise Blocked(fault)

    async def _give_up_public(
        self, table: Table, queued: QueuedMessage, channel: int, error: discord.HTTPException
    ) -> None:
        """Hold a message that Discord refused, and tell the GMs. Its buttons and pings are sent, so play goes on."""
        _raise_if_temporary(error)
        try:
            await self._send(table, queued, channel, notices.placeholder_for(Page.load(queued.body), error.code))
        except discord.HTTPException as second:
            _raise_if_temporary(second)
        await self.post(queued.table, TO_GMS, notices.message_refused(error.code), self._hold_writes(queued, error))
        self.outbox.hold(queued)

    async def _to_gms(self, table: Table, queued: QueuedMessage) -> None:
        destination, exposure = (queued.table, TO_GMS), None
        if table.gm_channel is not None and (exposure := await self.gm_channels.exposure(table)) is None:
            try:
                await self._send(table, queued, table.gm_channel)
            except discord.HTTPException as error:
                _raise_if_temporary(error)
                exposure = Exposure(notices.GM_CHANNEL_FAULTS.get(error.code, "a message was blocked there"))
            else:
                self._warned.pop(destination, None)
                self.outbox.done(queued)
                return
        warning, source = [], about_user(exposure.player or exposure.gm if exposure else 0)
        if exposure is not None and self._warned.get(destination) != exposure:
            warning = pages(notices.exposed(table, exposure), Origin(queued.table))
        audiences, queued_messages = [to_gm(gm) for gm in table.gms], []
        for audience in audiences:
            queued_messages += [
                *self.outbox.address(queued.table, audience, warning, source),
                self.outbox.copy(queued, audience),
            ]
        if self.outbox.is_next(queued):
            await self.outbox.replace(queued, queued_messages)
            self._warned[destination] = exposure
            self.wake((queued.table, audience) for audience in audiences)

    async def _to_user(self, table: Table, queued: QueuedMessage, user: int) -> None:
        refusals = (queued.table, f"refused:{user}")
        code = 0
        # Someone who has left could still be reached through another server that they share with the bot.
        if not await self.members.is_present(table.guild, user):
            code = NO_SHARED_SERVER
            # With nothing held for them, they have been back to read it since the GMs were last told.
            if not self.outbox.held(queued.table, [queued.audience]):
                self._warned[queued.table, f"left:{user}"] = False
        elif now() >= self._dm_refused_at.get(user, 0) + CLOSED_DM_RETRY:
            try:
                await self._send_dm(table, queued, user)
            except discord.HTTPException as error:
                if error.code not in CANNOT_DM:
                    await self._give_up_private(table, queued, user, error)
                    return
                # Until the gateway is ready, nothing says whether they have left the server or the bot has.
                if self.gm_channels.was_removed(table.guild) or not self._client.is_ready():
                    raise Blocked(notices.REMOVED) from error
                code = error.code
                self._dm_refused_at[user] = now()
            else:
                self._dm_refused_at.pop(user, None)
                self._warned.pop(refusals, None)
                self.outbox.done(queued)
                return
        # Tell the GMs before holding the message, so that a crash between the two cannot leave them untold.
        if user not in table.gms:
            name, has_left = table.name_of(user), code == NO_SHARED_SERVER
            subject, told = ("left", notices.left(name, user)) if has_left else ("dms-closed", notices.dms_closed(name))
            if code or not await self._was_told(queued.table, f"left:{user}"):
                await self._tell_gms_once(queued.table, f"{subject}:{user}", told, user)
        elif is_notice(queued) and user not in table.practising:
            self._unread[queued.table, user] = (queued, notices.warning_waits())
        self.outbox.hold(queued)

    async def _give_up_private(
        self, table: Table, queued: QueuedMessage, user: int, error: discord.HTTPException
    ) -> None:
        """Hold a refused DM. Its reader is told in their next answer, and the GMs once for each run of refusals."""
        _raise_if_temporary(error)
        refusals, holding = (queued.table, f"refused:{user}"), self._hold_writes(queued, error)
        if refusals not in self._warned:
            await self.post(queued.table, TO_GMS, notices.private_refused(table.name_of(user)), holding, user)
            self._warned[refusals] = True
        self._unread[queued.table, user] = (queued, notices.yours_was_refused())
        self.outbox.hold(queued)

    @staticmethod
    def _hold_writes(queued: QueuedMessage, error: discord.HTTPException) -> list[Write]:
        """Log the refusal, and return the writes that would store the message as held."""
        log.warning("Table %d: Discord refused a message for good (error %d)", queued.table, error.code)
        return [statements.HOLD_MESSAGE(queued.id)]

    async def news_for(self, table: int, user: int, room: int = 0) -> list[Message]:
        """Notices of failed deliveries to add to someone's answer, which reaches them when posts and DMs do not."""
        news = []
        if unread := self._unread.pop((table, user), None):
            queued, notice = unread
            if queued in self.outbox.held(table, [queued.audience]):
                news.append(notice)
        if self._blocked and (world := await self._table_cache.peek(table, user)):
            own = (where_it_plays(world, each.id) for each in world.all(Waiting) if plays_any(world, each.cast))
            for channel in dict.fromkeys((room or world.table.channel, *own)):
                block = self._blocked.get((table, channel))
                if block and self.outbox.is_next(block.queued) and user not in block.told:
                    news.append(block.notice)
                    block.told.add(user)
        # Their move is already saved, so a full disk must not turn its answer into a refusal.
        with suppress(StorageError):
            if self.cannot_dm(user) and await self.is_first_telling(table, f"told:{user}"):
                news.append(notices.your_dms_are_closed())
        return news

    def cannot_dm(self, user: int) -> bool:
        return user in self._dm_refused_at

    def is_missing_dms(self, table: int, user: int) -> bool:
        """Whether DMs to them have been refused lately, or wait unread for /hand."""
        return self.cannot_dm(user) or bool(self.outbox.held(table, [to_player(user)]))

    def forget(self, user: int, tables: Iterable[int]) -> None:
        """Call once the user's DM channel and notices are deleted."""
        self._dm_channels.pop(user, None)
        self._dm_refused_at.pop(user, None)
        gone = set(tables)
        for subject in [each for each in self._warned if each[0] in gone and each[1].endswith(f":{user}")]:
            del self._warned[subject]

    async def is_first_telling(self, table: int, notice: str) -> bool:
        """Record the notice as told. True only the first time at a table, however often the bot restarts."""
        if await self._was_told(table, notice):
            return False
        self._warned[table, notice] = True
        self.outbox.note([statements.ADD_NOTICE(table, notice)])
        return True

    async def _tell_gms_once(self, table: int, notice: str, message: Message, user: int = 0) -> bool:
        if await self._was_told(table, notice):
            return False
        await self.post(table, TO_GMS, message, [statements.ADD_NOTICE(table, notice)], user)
        self._warned[table, notice] = True
        return True

    async def _was_told(self, table: int, notice: str) -> bool:
        if (table, notice) not in self._warned:
            told = await queries.has_notice(self._table_cache.database, table, notice)
            self._warned.setdefault((table, notice), told)
        return bool(self._warned[table, notice])

    async def _send_dm(self, table: Table, queued: QueuedMessage, user: int) -> None:
        if known := self._dm_channels.get(user) or await queries.dm_channel(self._table_cache.database, user):
            try:
                self._dm_channels[user] = known
                await self._send(table, queued, known)
                return
            except discord.HTTPException as error:
                # A database that has passed to another bot's token names the DM channels of the old one.
                if error.code not in (notices.DELETED, notices.HIDDEN):
                    raise
        channel = int((await self._client.http.start_private_message(user))["id"])
        self.outbox.note([statements.PUT_DM_CHANNEL(user, channel)])
        self._dm_channels[user] = channel
        await self._send(table, queued, channel)


def _raise_if_temporary(error: discord.HTTPException) -> None:
    if error.status in (401, 408, 429) or error.status >= 500 or error.code == TOO_MANY_DMS_OPENED:
        raise error
