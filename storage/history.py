"""Reading the log in bounded pieces, and finding and erasing a person wherever they are stored."""

from collections.abc import AsyncGenerator, AsyncIterator
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Integer, bindparam, delete, func, literal_column, or_, select, text, true, update

from storage.database import Database
from storage.schema import alarms, dm_channels, journal, log, members, notices, outbox, records, tables
from storage.writer import Statement

PIECE = 1000
SMALL_PIECE = 50
# How many rows one query may search, so that it soon gives its connection back.
WINDOW = 20_000


class LogRow(NamedTuple):
    serial: int
    user: int
    at: float
    body: str
    receipt: str


class LogPiece(NamedTuple):
    """Many rows, by column. `bodies` is one JSON array, which is far quicker to fetch and parse than each alone."""

    serials: list[int]
    times: list[int]
    bodies: bytes


# It walks a range of the primary key, in order. Reading from a subquery would copy every body once more.
_PIECE = text(
    "SELECT json_group_array(serial), json_group_array(CAST(at AS INTEGER)),"
    " CAST(group_concat(CASE instr(receipt, :skipping) WHEN 1 THEN '{}' ELSE body END) AS BLOB)"
    " FROM log WHERE table_id = :table AND serial > :after AND serial <= coalesce("
    f"(SELECT serial FROM log WHERE table_id = :table AND serial > :after ORDER BY serial LIMIT 1 OFFSET {PIECE - 1}),"
    f" {2**63 - 1})"
)
# A `LogRow` as a plain tuple, for reads of very many rows.
RawRow = tuple[int, int, float, str, str]
_ROWS = select(log.c.serial, log.c.user_id, log.c.at, log.c.body, log.c.receipt)


def _contains(column: ColumnElement[str], part: object) -> ColumnElement[bool]:
    return func.instr(column, str(part)) > 0


def _by_or_about(user: int) -> ColumnElement[bool]:
    return or_(log.c.user_id == user, _contains(log.c.body, user))


async def read_log(database: Database, table: int, *, holding: str = "", about: int = 0) -> AsyncIterator[list[RawRow]]:
    """Oldest first: every row, or those whose body holds some text, or those by or about a user."""
    wanted = _contains(log.c.body, holding) if holding else _by_or_about(about) if about else true()
    query = _ROWS.where(log.c.table_id == table, wanted)
    after = 0
    while rows := await database.rows(query.where(log.c.serial > after).order_by(log.c.serial).limit(PIECE)):
        yield rows
        after = rows[-1][0]


async def read_whole_log(database: Database, table: int, *, skipping: str) -> AsyncIterator[LogPiece]:
    """Oldest first. A row whose receipt begins with `skipping` comes with an empty body."""
    query, after = _PIECE.bindparams(table=table, skipping=skipping), 0
    while True:
        ((serials, times, bodies),) = await database.rows(query.bindparams(after=after))
        if bodies is None:
            return
        yield (piece := LogPiece(from_json(serials), from_json(times), b"[%b]" % bodies))
        after = piece.serials[-1]


async def read_log_backwards(database: Database, table: int, after: int, before: int) -> AsyncGenerator[LogRow, None]:
    """Newest first, between two serials. Its cost follows what is read, however long the log is."""
    query = _ROWS.where(log.c.table_id == table, log.c.serial > after).order_by(log.c.serial.desc()).limit(SMALL_PIECE)
    while rows := await database.rows(query.where(log.c.serial < before)):
        for row in rows:
            yield LogRow(*row)
        before = rows[-1][0]


async def log_row(database: Database, table: int, serial: int) -> LogRow:
    (row,) = await database.rows(_ROWS.where(log.c.table_id == table, log.c.serial == serial))
    return LogRow(*row)


async def tables_that_know(database: Database, user: int) -> list[int]:
    """Every table that mentions the user, even one they have left. It searches the rows, as an index could miss one."""
    # A rebuild can give rows lower numbers meanwhile, so the windows run downwards.
    rowid = literal_column("rowid", Integer)
    ((last,),) = await database.rows(select(func.max(rowid)).select_from(log))
    queries = [
        select(members.c.table_id).where(members.c.user_id == user),
        select(records.c.table_id).where(or_(records.c.id == user, _contains(records.c.body, user))),
        select(outbox.c.table_id).where(
            or_(_contains(outbox.c.audience, user), _contains(outbox.c.source, user), _contains(outbox.c.body, user))
        ),
        select(notices.c.table_id).where(_contains(notices.c.notice, user)),
        *(
            select(log.c.table_id).where(rowid.between(first, first + WINDOW - 1), _by_or_about(user))
            for first in reversed(range(1, (last or 0) + 1, WINDOW))
        ),
    ]
    return sorted({table for query in queries for (table,) in await database.rows(query.distinct())})


async def journal_positions_about(database: Database, table: int, user: int) -> set[int]:
    about = or_(_contains(journal.c.body, user), _contains(journal.c.texts, user))
    return {
        position
        for (position,) in await database.rows(select(journal.c.position).where(journal.c.table_id == table, about))
    }


async def tables_with_alarm(database: Database, purpose: str) -> list[tuple[int, int, bool]]:
    """Every table, its server, and whether it has that alarm set."""
    is_set = select(alarms).where(alarms.c.table_id == tables.c.id, alarms.c.purpose == purpose).exists()
    return [
        (id_, guild, bool(set_))
        for id_, guild, set_ in await database.rows(select(tables.c.id, tables.c.guild_id, is_set))
    ]


_row = (log.c.table_id == bindparam("of_table"), log.c.serial == bindparam("of_serial"))
REWRITE_LOG = Statement(update(log).values(body=bindparam("text")).where(*_row))
DISOWN_LOG = Statement(
    update(log)
    .values(receipt=literal_column("''"), user_id=literal_column("0"))
    .where(log.c.table_id == bindparam("of_table"), log.c.user_id == bindparam("of_user"))
)

REWRITE_MESSAGE = Statement(update(outbox).values(body=bindparam("text")).where(outbox.c.id == bindparam("message")))
DELETE_NOTICES_LIKE = Statement(delete(notices).where(notices.c.notice.like(bindparam("pattern"))))
DELETE_DM_CHANNEL = Statement(delete(dm_channels).where(dm_channels.c.user_id == bindparam("user")))
