"""The single writer: whatever is waiting goes to disk in one transaction, and so shares one fsync."""

import asyncio
import contextlib
import itertools
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, cast

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql import ClauseElement

from storage.errors import StorageError

log = logging.getLogger(__name__)

BUSY_MILLISECONDS = 2000
T = TypeVar("T")


class Statement:
    """A Core statement, compiled once. Its values are given by position, in the order of its placeholders."""

    def __init__(self, clause: ClauseElement) -> None:
        self.sql = str(clause.compile(dialect=sqlite.dialect()))

    def __call__(self, *values: object) -> "Write":
        return self, values


Write = tuple[Statement, tuple[object, ...]]
_Waiting = tuple[Sequence[Write], "asyncio.Future[None]"]


class Writer:
    """A whole transaction runs in its thread. Through an async driver, each statement would wait for the event loop."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        # How many seconds a write with `can_linger` waits to share another commit's fsync.
        self.linger = 0.0
        self._lingering: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()
        self._closed = False

    def commit(self, writes: Sequence[Write], *, can_linger: bool = False) -> "asyncio.Future[None]":
        """Resolves once all of `writes` are durable, or raises StorageError if none is. Commits keep their order."""
        if self._closed:
            raise StorageError("The database is closed.")
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((writes, done))
        if not (can_linger and self.linger):
            self._start()
        elif self._lingering is None:
            self._lingering = loop.call_later(self.linger, self._start)
        return done

    def _start(self) -> None:
        if self._lingering is not None:
            self._lingering.cancel()
        self._lingering = None
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def scrub(self) -> bool:
        """Empty the write-ahead log, which still holds the bytes of deleted rows. False if a reader is in the way."""
        async with self._turn:
            try:
                return await self._run(_checkpoint)
            except DBAPIError as error:
                # The deletion itself is committed, so its caller must not be told that it failed.
                log.warning("Deleted rows stay in the write-ahead log for now: %s.", error.orig)
                return False

    async def rebuild(self) -> None:
        """Write the file afresh, while every commit waits. Moving rows between pages leaves stray copies of them."""
        async with self._turn:
            try:
                await self._run(_execute, "VACUUM")
            except DBAPIError as error:
                raise StorageError(f"The database could not be rebuilt: {error.orig}.") from None

    async def close(self) -> None:
        self._closed = True
        self._start()
        assert self._task is not None
        await self._task
        self._thread.shutdown()

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._connection, *arguments)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                async with self._turn:
                    batch, self._waiting = self._waiting, []
                    await self._commit(batch)
        finally:
            self._task = None

    async def _commit(self, batch: list[_Waiting]) -> None:
        failure = None
        try:
            await self._run(_transact, [write for writes, _ in batch for write in writes])
        except Exception as error:
            is_sqlites = isinstance(error, sqlite3.Error)
            if len(batch) > 1 and (isinstance(error, sqlite3.IntegrityError) or not is_sqlites):
                # One move's bad row must not fail the others.
                for alone in batch:
                    await self._commit([alone])
                return
            failure = f"The database could not be written: {error if is_sqlites else type(error).__name__}."
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(StorageError(failure))
            else:
                done.set_result(None)


def _execute(connection: Connection, sql: str) -> None:
    connection.exec_driver_sql(sql).close()


def _checkpoint(connection: Connection) -> bool:
    # Waiting long for a reader, such as a backup, would hold every move.
    _execute(connection, "PRAGMA busy_timeout=20")
    try:
        # A checkpoint that is blocked raises nothing. It says so in its first column.
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
    finally:
        _execute(connection, f"PRAGMA busy_timeout={BUSY_MILLISECONDS}")


def _transact(connection: Connection, writes: list[Write]) -> None:
    """In the order given. Neighbours with the same statement share one call."""
    # The statements are compiled already, and SQLAlchemy's work around each call cost as much as SQLite's own.
    driver = cast("sqlite3.Connection", connection.connection.driver_connection)
    driver.execute("BEGIN IMMEDIATE")
    try:
        for statement, neighbours in itertools.groupby(writes, key=lambda write: write[0]):
            driver.executemany(statement.sql, [values for _, values in neighbours])
        driver.execute("COMMIT")
    except Exception:
        # After a full disk or an I/O error, SQLite has already rolled back.
        with contextlib.suppress(sqlite3.Error):
            driver.execute("ROLLBACK")
        raise
