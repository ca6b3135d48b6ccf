"""Opening the database: one process, current schema, durable commits."""

import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, cast

import aiosqlite
from filelock import FileLock, Timeout
from sqlalchemy import URL, ClauseElement, Connection, NullPool, create_engine, event, inspect, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

from storage.errors import StorageError
from storage.schema import REVISION
from storage.writer import BUSY_MILLISECONDS, Writer

__all__ = ["Database", "StorageError", "database_path", "refuse_stray_wal"]

# secure_delete keeps what was deleted from lingering in the file's free pages.
# Without fullfsync, macOS leaves a commit in the drive's own cache. Other systems ignore it.
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "secure_delete=ON",
    f"busy_timeout={BUSY_MILLISECONDS}",
)
_DIALECT = sqlite.dialect()
# Two, so that a search of the log does not keep a table from loading.
_READERS = 2


def database_path(url: str) -> Path:
    # A drive letter after two slashes is read as a bad port, and `~name` may be nobody's home.
    with suppress(ArgumentError, ValueError, RuntimeError):
        parsed = make_url(url)
        if parsed.get_backend_name() == "sqlite" and parsed.database and parsed.database != ":memory:":
            return Path(parsed.database).expanduser().resolve()
    raise StorageError("DATABASE_URL must name an SQLite file, as in sqlite+aiosqlite:///silvertongue.db.")


def refuse_stray_wal(path: Path) -> None:
    """Refuse another database's write-ahead log.

    SQLite would write its pages into a restored backup, and would delete a log that has no database beside it.
    """
    wal = Path(f"{path}-wal")
    if not wal.exists() or not wal.stat().st_size:
        return
    with suppress(FileNotFoundError), path.open("rb") as file:
        # This byte is 2 in a file that has used a write-ahead log, which a fresh backup has not.
        if file.read(19)[18:] == b"\2":
            return
    raise StorageError(f"{wal} holds the last moves of another database. Move it away, and keep it with that one.")


class Database:
    """Reads go through `rows`, and every write through `writer`."""

    def __init__(self, readers: Sequence[aiosqlite.Connection], writer: Writer, opened: AsyncExitStack) -> None:
        self._reads_running = dict.fromkeys(readers, 0)
        self.writer = writer
        self._opened = opened

    @classmethod
    async def open(cls, url: str) -> Self:
        path = database_path(url)
        try:
            async with AsyncExitStack() as opened:
                path.parent.mkdir(parents=True, exist_ok=True)
                opened.enter_context(FileLock(f"{path}.lock", thread_local=False).acquire(blocking=False))
                refuse_stray_wal(path)
                _require_usable(path if path.exists() else _create(path))
                connection = opened.enter_context(_connect(path))
                _migrate(connection)
                readers = [await opened.enter_async_context(aiosqlite.connect(path)) for _ in range(_READERS)]
                return cls(readers, Writer(connection), opened.pop_all())
        except Timeout:
            raise StorageError(f"Another Silvertongue is using {path}. Stop it, or set another DATABASE_URL.") from None
        except OSError as error:
            file = error.filename or path
            raise StorageError(f"Cannot write {file}: {error.strerror}. Fix that, or set DATABASE_URL.") from None
        except (DBAPIError, sqlite3.Error) as error:
            reason = getattr(error, "orig", error)
            raise StorageError(f"Cannot use {path}: {reason}. Fix that, or set DATABASE_URL.") from None

    async def rows(self, query: ClauseElement) -> list[Any]:
        """Run a query in one trip to a reader's thread. A pool would take five, each a turn of the event loop."""
        compiled = cast("SQLCompiler", query.compile(dialect=_DIALECT))
        values = list(map(compiled.params.get, compiled.positiontup or ()))
        reader = min(self._reads_running, key=self._reads_running.__getitem__)
        self._reads_running[reader] += 1
        try:
            return list(await reader.execute_fetchall(compiled.string, values))
        # aiosqlite raises ValueError once it is closed.
        except (sqlite3.Error, ValueError) as error:
            # sqlite3 quotes a row that it cannot decode.
            raise StorageError(f"The database could not be read: {str(error).partition(' with text')[0]}.") from None
        finally:
            self._reads_running[reader] -= 1

    async def close(self) -> None:
        await self.writer.close()
        await self._opened.aclose()


def _create(path: Path) -> Path:
    """Create a database, and move it into place once it has a header, so that a crash cannot leave an empty file."""
    with TemporaryDirectory(".partial", dir=path.parent) as folder:
        (new := Path(folder, "new.db")).touch(mode=0o600)
        with closing(sqlite3.connect(new)) as connection:
            connection.execute("VACUUM")
        return new.replace(path)


def _require_usable(path: Path) -> None:
    """Refuse a read-only file, where every move would fail, or an empty, failed copy, which SQLite takes for new."""
    with path.open("rb+") as file:
        if not file.read(1):
            raise StorageError(f"{path} is empty. Restore a backup there, or delete it to start with no games.")


def _connect(path: Path) -> Connection:
    """The one connection that writes. It is made here, and used from the writer's thread."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=NullPool,
        connect_args={"check_same_thread": False},
        isolation_level="AUTOCOMMIT",
        # Parameters hold hands and speeches, so they stay out of exceptions and the logs.
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine.connect()


def _configure(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _is_up_to_date(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == REVISION


def _migrate(connection: Connection) -> None:
    # One transaction, so an interrupted upgrade leaves the old schema whole. Closing the connection rolls it back.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    if not _is_up_to_date(connection):
        # Alembic takes 10 MiB, which the bot would hold for as long as it runs.
        from storage.migrating import upgrade

        upgrade(connection)
    connection.exec_driver_sql("COMMIT")
