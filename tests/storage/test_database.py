import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from storage import queries, schema, statements
from storage.backup import back_up
from storage.database import Database, StorageError
from storage.writer import Statement

RELEASED = Path(__file__).parents[1] / "released/0.1.0/games.db"


@pytest.fixture
def url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/games.db"


@pytest.fixture
async def database(url):
    database = await Database.open(url)
    yield database
    await database.close()


async def test_the_migrations_make_the_schema(database, tmp_path):
    engine = create_engine(f"sqlite:///{tmp_path}/games.db")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert MigrationContext.configure(connection).get_current_revision() == schema.REVISION
    engine.dispose()


async def test_commits_are_fully_synchronous_in_wal_mode(database):
    connection = database.writer._connection
    values = [
        connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous", "fullfsync")
    ]
    assert values == ["wal", 2, 1]


async def test_a_bad_commit_stores_none_of_its_writes_and_spares_the_rest_of_its_batch(database):
    bad = [statements.PUT_META("lost", "1"), statements.ADD_MEMBER(1, 1), statements.ADD_MEMBER(1, 1)]
    commits = database.writer.commit(bad), database.writer.commit([statements.PUT_META("kept", "1")])
    failure, success = await asyncio.gather(*commits, return_exceptions=True)
    assert (type(failure), success) == (StorageError, None)
    assert [await queries.meta_value(database, key) for key in ("lost", "kept")] == [None, "1"]


async def test_a_write_that_can_linger_shares_the_next_transaction_and_keeps_its_place(database):
    statements_run, database.writer.linger = [], 60
    database.writer._connection.connection.driver_connection.set_trace_callback(statements_run.append)
    early = database.writer.commit([statements.PUT_META("key", "early")], can_linger=True)
    await asyncio.sleep(0)
    await database.writer.commit([statements.PUT_META("key", "late")])
    assert early.done()
    assert statements_run.count("COMMIT") == 1
    assert await queries.meta_value(database, "key") == "late"


async def test_a_write_that_can_linger_is_stored_with_no_other_and_on_closing(url):
    database = await Database.open(url)
    database.writer.linger = 0.01
    await database.writer.commit([statements.PUT_META("alone", "1")], can_linger=True)
    database.writer.commit([statements.PUT_META("last", "1")], can_linger=True)
    await database.close()
    again = await Database.open(url)
    assert [await queries.meta_value(again, key) for key in ("alone", "last")] == ["1", "1"]
    await again.close()


async def test_a_second_opening_is_refused(database, url):
    with pytest.raises(StorageError, match="Another Silvertongue"):
        await Database.open(url)


async def test_an_empty_file_is_refused_and_left_empty(url, tmp_path):
    (tmp_path / "games.db").touch()
    with pytest.raises(StorageError, match="is empty"):
        await Database.open(url)
    assert not (tmp_path / "games.db").read_bytes()


async def test_a_first_start_that_fails_leaves_no_empty_file_to_stop_the_next(url, monkeypatch):
    monkeypatch.setattr("storage.database._connect", Mock(side_effect=sqlite3.OperationalError("disk is full")))
    with pytest.raises(StorageError, match="disk is full"):
        await Database.open(url)
    monkeypatch.undo()
    await (await Database.open(url)).close()


async def test_a_database_from_a_newer_release_is_refused(url, tmp_path):
    await (await Database.open(url)).close()
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(StorageError, match="newer Silvertongue"):
        await Database.open(url)


async def test_a_backup_taken_while_running_opens_and_overwrites_nothing(database, url, tmp_path):
    await database.writer.commit([statements.PUT_META("key", "value")])
    back_up(url, tmp_path / "copy.db")
    with pytest.raises(StorageError, match="already exists"):
        back_up(url, tmp_path / "copy.db")
    with pytest.raises(StorageError, match="is a folder"):
        back_up(url, tmp_path)
    copy = await Database.open(url.replace("games", "copy"))
    assert await queries.meta_value(copy, "key") == "value"
    await copy.close()


async def test_a_wal_file_that_another_database_left_is_refused_and_both_are_kept(database, url, tmp_path):
    restored, wal = tmp_path / "restored.db", tmp_path / "restored.db-wal"
    back_up(url, tmp_path / "copy.db")
    await database.writer.commit([statements.PUT_META("later", "1")])
    shutil.copy(tmp_path / "games.db-wal", wal)
    with pytest.raises(StorageError, match="another database"):
        await Database.open(f"sqlite:///{restored}")
    shutil.copy(tmp_path / "copy.db", restored)
    with pytest.raises(StorageError, match="another database"):
        await Database.open(f"sqlite:///{restored}")
    with pytest.raises(StorageError, match="another database"):
        back_up(f"sqlite:///{restored}", tmp_path / "again.db")
    assert restored.read_bytes() == (tmp_path / "copy.db").read_bytes()
    assert wal.read_bytes() == (tmp_path / "games.db-wal").read_bytes()


@pytest.mark.parametrize("name", ["games.db", "games.db.lock"])
async def test_a_file_that_cannot_be_opened_for_writing_is_named(url, tmp_path, name):
    # Root may write any file, but nobody may write a folder.
    (tmp_path / name).mkdir()
    with pytest.raises(StorageError, match=f"Cannot write {tmp_path / name}: Is a directory"):
        await Database.open(url)


async def test_a_migration_that_fills_the_disk_says_so_and_changes_nothing(url, tmp_path, monkeypatch):
    shutil.copy(RELEASED, tmp_path / "games.db")

    def fill_the_disk(connection):
        connection.exec_driver_sql("DELETE FROM log")
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        connection.exec_driver_sql("INSERT INTO meta VALUES ('large', zeroblob(1000000))")

    monkeypatch.setattr("storage.migrating.upgrade", fill_the_disk)
    with pytest.raises(StorageError, match="disk is full"):
        await Database.open(url)
    # The header has been marked for a write-ahead log.
    assert (tmp_path / "games.db").read_bytes()[100:] == RELEASED.read_bytes()[100:]


async def test_a_migration_that_fails_changes_nothing(url, tmp_path):
    shutil.copy(RELEASED, tmp_path / "games.db")
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.execute("CREATE TABLE posted (in_the_way)")
        before = list(connection.iterdump())
        with pytest.raises(StorageError, match="already exists"):
            await Database.open(url)
        assert list(connection.iterdump()) == before


async def test_a_backup_is_whole_and_private_whatever_its_name(database, url, tmp_path, monkeypatch):
    (folder := tmp_path / "backups").mkdir()
    monkeypatch.chdir(folder)
    back_up(url, Path("file:copy.db"))
    [copy] = folder.iterdir()
    assert (copy.read_bytes()[:6], copy.stat().st_mode & 0o777) == (b"SQLite", 0o600)


@pytest.mark.parametrize(
    ("size", "name", "reason"), [(0, "copy.db", "empty"), (60_000, "copy.db", "malformed"), (None, "x" * 300, "long")]
)
def test_a_backup_that_fails_says_why_and_leaves_nothing(url, tmp_path, size, name, reason):
    (tmp_path / "games.db").write_bytes(RELEASED.read_bytes()[:size])
    (folder := tmp_path / "backups").mkdir()
    with pytest.raises(StorageError, match=f"{reason}[.]$"):
        back_up(url, folder / name)
    assert not list(folder.iterdir())


@pytest.mark.parametrize("url", ["games.db", "sqlite://C:/games.db", "sqlite:///~no-such-user/games.db"])
async def test_a_url_that_names_no_file_is_refused_with_an_example(url):
    with pytest.raises(StorageError, match="as in sqlite"):
        await Database.open(url)


async def test_a_damaged_row_is_not_quoted(database):
    await database.writer.commit([Statement(text("INSERT INTO meta VALUES ('key', 'a secret' || x'ff')"))()])
    with pytest.raises(StorageError, match="could not be read") as raised:
        await queries.meta_value(database, "key")
    assert "secret" not in str(raised.value)
