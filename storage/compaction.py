"""Leaving no stray copy of deleted rows in the database's files."""

import asyncio
import logging

from sqlalchemy import text

from storage import queries, statements
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

MIB = 2**20
# Every move waits while the file is rebuilt, so a larger one is left for the next start.
REBUILT_DURING_PLAY = 64 * MIB
# After a rebuild, further deletions share the next one, which is this many seconds later for each MiB.
SECONDS_BETWEEN_PER_MIB = 60
RETRY = 5.0
_DUE = "rebuild"


class Compactor:
    """Rebuilds the file and empties its write-ahead log after a deletion, and tries again until both are done."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = asyncio.Lock()
        self._next_rebuild_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._retrying: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Finish what the last run left, whatever the file's size."""
        await self._compact(during_play=False)

    async def after_deleting(self) -> None:
        try:
            await self._database.writer.commit([statements.PUT_META(_DUE, "due")])
        except StorageError as error:
            # The deletion itself is committed, so its caller must not be told that it failed.
            log.warning("%s Stray copies of deleted rows stay until the next deletion.", error)
        await self._compact(during_play=True)

    async def stop(self) -> None:
        if self._retrying is not None:
            await self._retrying
        if self._timer is not None:
            self._timer.cancel()

    async def _compact(self, *, during_play: bool) -> None:
        async with self._lock:
            wait = await self._rebuild_if_due(during_play=during_play)
            if not await self._database.writer.scrub():
                wait = RETRY
            if self._timer is not None:
                self._timer.cancel()
            if wait:
                self._timer = asyncio.get_running_loop().call_later(max(wait, RETRY), self._retry)

    def _retry(self) -> None:
        self._retrying = asyncio.create_task(self._compact(during_play=True))

    async def _rebuild_if_due(self, *, during_play: bool) -> float:
        """The seconds until it should be tried again, or 0."""
        database, now = self._database, asyncio.get_running_loop().time
        try:
            if not await queries.meta_value(database, _DUE):
                return 0
            ((size,),) = await database.rows(
                text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            )
            if during_play and size > REBUILT_DURING_PLAY:
                return 0
            if now() < self._next_rebuild_at:
                return self._next_rebuild_at - now()
            await database.writer.rebuild()
            self._next_rebuild_at = now() + size / MIB * SECONDS_BETWEEN_PER_MIB
            await database.writer.commit([statements.PUT_META(_DUE, "")])
        except StorageError as error:
            log.warning("%s I will try again at the next deletion or start.", error)
        return 0
