"""A consistent copy of the database, taken while the bot runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.database import database_path, refuse_stray_wal
from storage.errors import StorageError


def back_up(database_url: str, target: Path) -> None:
    source = database_path(database_url).resolve()
    if not source.is_file():
        raise StorageError(f"There is no database at {source}. Check DATABASE_URL.")
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name the file too, as in {target / 'games.db'}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose another name, or move it away first.")
    # Only a whole copy ever has the target's name.
    partial = target.with_name(f"{target.name}.partial")
    try:
        refuse_stray_wal(source)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(source)) as connection:
                connection.execute("VACUUM INTO ?", (str(partial),))
            # SQLite does not flush this kind of copy.
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"Cannot back up {source} to {target}: {reason}.") from None
