"""What is in a stage's database, read as a stranger with the files would read it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def found_in_bytes(stage, wanted):
    """Text is sought as UTF-8, and an id also as SQLite stores an integer."""
    data = b"".join(path.read_bytes() for path in (stage.database, Path(f"{stage.database}-wal")) if path.exists())
    forms = {each: [str(each).encode(), *([each.to_bytes(8)] if isinstance(each, int) else [])] for each in wanted}
    return [each for each in wanted if any(form in data for form in forms[each])]


def rows(stage, query):
    with closing(sqlite3.connect(stage.database)) as connection:
        return connection.execute(query).fetchall()
