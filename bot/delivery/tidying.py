"""Keeping one live board for each conflict and audience. An older message keeps its story, and loses the rest."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from pydantic_core import from_json, to_json

from bot.delivery.outbox import Outbox, is_public
from bot.delivery.pacer import Pacer, last_check, sending_for
from bot.delivery.wire import edit_body, file_ids, parameters
from bot.engine.conflicts import host_of
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.table_cache import TableCache
from bot.ui import components, controls
from bot.ui.components import Json
from bot.ui.pages import Page
from storage import queries, statements
from storage.errors import StorageError

log = logging.getLogger(__name__)

TABLES_KEPT = 1000
# For each table. Past this the oldest are left as they are, and their buttons answer that the moment has passed.
MOST_TRACKED = 200
CHANGES_KEPT = 2000
SECONDS_BETWEEN_LOOKS = 0.5


@dataclass(eq=False)
class Posted:
    """A message on Discord that still has a board, or controls that will go stale. Its parts are as in `Page`."""

    table: int
    message: int
    channel: int
    audience: str
    conflict: int
    serial: int
    story: list[Json]
    board: list[Json]
    aside: list[Json]
    # The message says nothing but which table it is from, once its board has gone.
    is_bare: bool = False
    file_ids: dict[str, str] = field(default_factory=dict)

    def tidied(self, world: World, *, is_replaced: bool) -> "Posted":
        """As it should now be. A public message waits for a newer board, since an edit could reveal a secret move."""
        if is_replaced or self._has_lost_its_board(world):
            story, board = [] if self.is_bare else self.story + self.aside, []
        elif is_public(self.audience) or self.serial == world.state.serial:
            return self
        else:
            story, board = self.story, self.board
        story, board = controls.still_current(story, world), controls.still_current(board, world)
        if (story, board) == (self.story, self.board):
            return self
        return replace(self, story=story, board=board, aside=self.aside if board else [])

    def _has_lost_its_board(self, world: World) -> bool:
        """Its conflict has ended or, in public, is now drawn in the board of its host."""
        has_ended = world.find(Waiting, self.conflict) is None
        return has_ended or (is_public(self.audience) and bool(host_of(world, self.conflict)))

    def replaces(self, other: "Posted") -> bool:
        if not self.board or self.conflict != other.conflict or self.serial <= other.serial:
            return False
        return self.audience == other.audience or (is_public(self.audience) and is_public(other.audience))


class Tidier:
    """Removes old boards and stale controls. It uses spare requests only, and a failed edit holds nothing up."""

    def __init__(
        self, client: discord.Client, table_cache: TableCache, outbox: Outbox, is_busy: Callable[[int], bool]
    ) -> None:
        """`is_busy` says whether a table's messages are being sent, after which it is reviewed anyway."""
        self._client, self._table_cache, self._outbox, self._is_busy = client, table_cache, outbox, is_busy
        self.pacer: Pacer | None = None
        self._posted: LRUCache[int, dict[int, Posted]] = LRUCache(TABLES_KEPT)
        # The controls that each of the last messages to be changed is left with.
        self._remaining_controls: LRUCache[int, set[str]] = LRUCache(CHANGES_KEPT)
        # A message is here once for each answer or edit that is on its way to change it.
        self._being_redrawn: list[int] = []
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._due: set[int] = set()
        self._stopped = False

    async def of_table(self, table: int) -> dict[int, Posted]:
        if table not in self._posted:
            rows = await queries.posted_messages(self._table_cache.database, table)
            self._posted.setdefault(table, {row[1]: Posted(*row[:6], *from_json(row[6])) for row in rows})
        return self._posted[table]

    async def track(
        self, table: int, audience: str, channel: int, page: Page, sent: list[Json], message: Mapping[str, Any]
    ) -> None:
        """`sent` has the page's components as they were sent, which may lack a picture. `message` is the reply."""
        if page.conflict and (page.board or components.controls_in(page.story)):
            board = sent[-1:] if page.board else []
            story = sent[: len(sent) - len(board)]
            is_bare = not is_public(audience) and len(story) == 1 and not page.aside
            place = (table, int(message["id"]), channel, audience, page.conflict, page.serial)
            await self.remember(
                Posted(*place, story, board, page.aside, is_bare, file_ids(message.get("components", ())))
            )

    async def remember(self, posted: Posted) -> None:
        """Call with a message as it now is. One with nothing left to tidy is forgotten."""
        tracked, writes = await self.of_table(posted.table), []
        if posted.board or components.controls_in(posted.story):
            tracked[posted.message] = posted
            body = to_json([posted.story, posted.board, posted.aside, posted.is_bare, posted.file_ids]).decode()
            place = (posted.channel, posted.audience, posted.conflict, posted.serial)
            writes.append(statements.PUT_POSTED(posted.table, posted.message, *place, body, False))
            gone = list(tracked)[:-MOST_TRACKED]
        else:
            gone = [posted.message]
        for message in gone:
            tracked.pop(message, None)
            writes.append(statements.DELETE_POSTED(posted.table, message))
        self._outbox.note(writes)

    def about_to_change(self, new: Posted) -> None:
        self._remaining_controls[new.message] = _control_ids(new.story + new.board)

    def is_outdated(self, message: int, shown: list[Json]) -> bool:
        """Whether a press's copy of its message has controls that were since removed, which a redraw would restore."""
        return message in self._remaining_controls and not _control_ids(shown) <= self._remaining_controls[message]

    @contextmanager
    def redrawing(self, message: int) -> Iterator[None]:
        """Mark a message as being edited. A slow edit could otherwise land after the next, and put the board back."""
        self._being_redrawn.append(message)
        try:
            yield
        finally:
            self._being_redrawn.remove(message)

    def is_being_redrawn(self, message: int) -> bool:
        return message in self._being_redrawn

    async def drop(self, posted: Posted) -> None:
        await self.remember(replace(posted, story=[], board=[]))

    def forget(self, table: int) -> None:
        self._posted.pop(table, None)

    async def update_board(self, table: int, audience: str, page: Page) -> bool:
        """Put the page's board in the place of the live one. False if it has to be posted instead."""
        tracked = (await self.of_table(table)).values()
        boards = [
            each for each in tracked if each.board and each.conflict == page.conflict and is_public(each.audience)
        ]
        live = [each for each in boards if not any(other.replaces(each) for other in boards)]
        if len(live) != 1 or live[0].audience != audience or page.pictures or self.is_being_redrawn(live[0].message):
            return False
        new = replace(live[0], board=page.board, aside=live[0].aside + page.aside, serial=page.serial)
        if not (Page(new.story).has_room_for(new.board) and Page(new.story).has_room_for(new.aside)):
            return False
        try:
            await self._edit(new)
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            return False
        return True

    async def resume(self) -> None:
        """Finish what the last run left."""
        for table in await queries.tables_to_tidy(self._table_cache.database, Waiting.kind):
            self.review(table)

    def review(self, table: int) -> None:
        """Call whenever the table has moved, or its messages have been sent."""
        self._due.add(table)
        if not (self._stopped or table in self._tasks or self._is_busy(table)):
            self._tasks[table] = asyncio.create_task(self._run(table))

    async def stop(self, seconds: float) -> None:
        self._stopped = True
        if self._tasks and seconds > 0:
            await asyncio.wait(list(self._tasks.values()), timeout=seconds)
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _run(self, table: int) -> None:
        sending_for.set(table)
        last_check.set(None)
        try:
            while table in self._due:
                self._due.discard(table)
                await self._tidy_all(table)
        except (discord.HTTPException, aiohttp.ClientError, OSError, StorageError) as error:
            log.debug("Table %d: tidying waits for its next move after %s", table, type(error).__name__)
        except Exception:
            log.exception("Tidying failed at table %d", table)
        finally:
            del self._tasks[table]

    async def _needed_edits(self, table: int) -> list[Posted]:
        """Each message that needs an edit, as it should be."""
        tracked, world = list((await self.of_table(table)).values()), await self._table_cache.peek(table)
        if world is None or self._is_busy(table):
            return []
        boards = [each for each in tracked if each.board]
        wanted = (each.tidied(world, is_replaced=any(other.replaces(each) for other in boards)) for each in tracked)
        return [new for new, old in zip(wanted, tracked, strict=True) if new is not old]

    async def _tidy_all(self, table: int) -> None:
        if not (untidy := await self._needed_edits(table)):
            return
        self._outbox.note([statements.MARK_UNTIDY(table, each.message) for each in untidy])
        for new in untidy:
            while self.is_being_redrawn(new.message) or (self.pacer and not self.pacer.has_spare()):  # noqa: ASYNC110
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if table in self._due:
                return
            try:
                await self._edit(new)
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429:
                    raise
                await self.drop(new)

    async def _edit(self, new: Posted) -> None:
        self.about_to_change(new)
        with self.redrawing(new.message):
            if shown := new.story + new.board:
                request = parameters(edit_body(shown, new.file_ids), [])
                await self._client.http.edit_message(new.channel, new.message, params=request)
            else:
                await self._client.http.delete_message(new.channel, new.message)
        if new.message in await self.of_table(new.table):
            await self.remember(new)


def _control_ids(shown: list[Json]) -> set[str]:
    return {control["custom_id"] for control in components.controls_in(shown)}
