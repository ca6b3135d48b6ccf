"""A consistent copy of the database, taken while the bot runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database import database_path, refuse_stray_wal
from storage.errors import StorageError


def back_up(database_url: str, target: Path) -> None:
    source = database_path(database_url)
    try:
        if not source.is_file():
            raise StorageError(f"There is no database at {source}. Check DATABASE_URL.")
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Name the file too, as in {target / 'games.db'}.")
        if target.exists():
            raise StorageError(f"{target} already exists. Choose another name, or move it away first.")
        refuse_stray_wal(source)
        # Only a whole copy ever has the target's name. SQLite could take a relative path for a URI.
        with TemporaryDirectory(".partial", dir=target.absolute().parent) as folder:
            (partial := Path(folder, "copy.db")).touch(mode=0o600)
            with closing(sqlite3.connect(source)) as connection:
                if not connection.execute("SELECT name FROM sqlite_master").fetchall():
                    raise sqlite3.DatabaseError("the database is empty")
                # As bytes, since a folder's name need not be UTF-8.
                connection.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
            # SQLite does not flush this kind of copy.
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot back up {source} to {target}: {reason}.") from None
