"""Opening the database: one process, current schema, durable commits."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import Connection, Executable, Row, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.errors import StorageError
from storage.writer import Writer

__all__ = ["Database", "StorageError", "database_path"]

# secure_delete keeps what was deleted from lingering in the file's free pages.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "busy_timeout=2000")


def database_path(url: str) -> Path:
    try:
        parsed = make_url(url)
    except ArgumentError:
        parsed = None
    if parsed is None or parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise StorageError("DATABASE_URL must name an SQLite file, as in sqlite+aiosqlite:///silvertongue.db.")
    return Path(str(parsed.database)).expanduser()


class Database:
    """Reads go through `rows`, and every write through `writer`."""

    def __init__(self, engine: AsyncEngine, writer: Writer, lock: FileLock) -> None:
        self._engine = engine
        self.writer = writer
        self._lock = lock

    @classmethod
    async def open(cls, url: str) -> Self:
        path = database_path(url).resolve()
        lock = FileLock(f"{path}.lock", thread_local=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
            if not path.exists():
                path.touch(mode=0o600)
        except Timeout:
            raise StorageError(f"Another Silvertongue is using {path}. Stop it, or set another DATABASE_URL.") from None
        except OSError as error:
            lock.release()
            raise StorageError(f"Cannot write {path}: {error.strerror}. Fix that, or set DATABASE_URL.") from None

        # Parameters hold hands and speeches, so they stay out of exceptions and the logs.
        engine = create_async_engine(
            f"sqlite+aiosqlite:///{path}",
            isolation_level="AUTOCOMMIT",
            pool_size=3,
            max_overflow=0,
            hide_parameters=True,
        )
        event.listen(engine.sync_engine, "connect", _configure)
        try:
            async with engine.connect() as connection:
                await connection.run_sync(_migrate)
            return cls(engine, Writer(await engine.connect()), lock)
        except (DBAPIError, sqlite3.Error, CommandError) as error:
            await engine.dispose()
            lock.release()
            if isinstance(error, CommandError):
                raise StorageError(f"{path} was written by a newer Silvertongue. Upgrade to open it.") from None
            reason = getattr(error, "orig", error)
            raise StorageError(f"Cannot use {path}: {reason}. Fix that, or set DATABASE_URL.") from None

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            async with self._engine.connect() as connection:
                return (await connection.execute(query)).all()
        except DBAPIError as error:
            raise StorageError(f"The database could not be read: {error.orig}.") from None

    async def close(self) -> None:
        await self.writer.close()
        await self._engine.dispose()
        self._lock.release()


def _configure(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    # One transaction, so an interrupted upgrade leaves the old schema whole. It also proves that the file is writable.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        command.upgrade(config, "head")
    except BaseException:
        connection.exec_driver_sql("ROLLBACK")
        raise
    connection.exec_driver_sql("COMMIT")
