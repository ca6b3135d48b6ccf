"""Every read."""

from dataclasses import dataclass

from sqlalchemy import and_, exists, func, literal_column, or_, select, union_all

from storage.database import Database
from storage.schema import (
    alarms,
    dm_channels,
    journal,
    log,
    members,
    meta,
    notices,
    outbox,
    posted,
    records,
    rooms,
    tables,
)


@dataclass(frozen=True)
class StoredTable:
    texts: dict[str, dict[int, str]]
    serial: int
    journalled: int
    # The receipts of its latest moves, by serial, oldest first.
    receipts: dict[int, str]


@dataclass(slots=True)
class QueuedMessage:
    """A row of the outbox. Ids rise in the order of sending."""

    id: int
    table: int
    audience: str
    nonce: str
    body: str
    held: bool = False
    source: str = ""


async def load_table(database: Database, table: int, receipts: int) -> StoredTable | None:
    """The caller holds the table's lock, so nothing is committed between these reads."""
    texts: dict[str, dict[int, str]] = {}
    for _, kind, id_, body in await database.rows(select(records).where(records.c.table_id == table)):
        texts.setdefault(kind, {})[id_] = body
    if not texts:
        return None
    position = select(func.max(journal.c.position)).where(journal.c.table_id == table).scalar_subquery()
    recent = await database.rows(
        select(log.c.serial, log.c.receipt, position)
        .where(log.c.table_id == table)
        .order_by(log.c.serial.desc())
        .limit(receipts)
    )
    return StoredTable(texts, recent[0][0], recent[0][2] or 0, {row[0]: row[1] for row in reversed(recent)})


async def journal_entries(database: Database, table: int) -> list[str]:
    query = select(journal.c.body).where(journal.c.table_id == table).order_by(journal.c.position)
    return [body for (body,) in await database.rows(query)]


async def journal_texts(database: Database, table: int, position: int) -> str:
    ((texts,),) = await database.rows(
        select(journal.c.texts).where(journal.c.table_id == table, journal.c.position == position)
    )
    return str(texts)


async def has_move(database: Database, table: int, serial: int) -> bool:
    return bool(await database.rows(select(log.c.serial).where(log.c.table_id == table, log.c.serial == serial)))


async def last_move_at(database: Database) -> float:
    rows = await database.rows(select(log.c.at).order_by(literal_column("rowid").desc()).limit(1))
    return rows[0][0] if rows else 0


async def record_sizes(database: Database, kind: str) -> list[tuple[int, int, int]]:
    """The table, id and length of every record of a kind."""
    query = select(records.c.table_id, records.c.id, func.length(records.c.body)).where(records.c.kind == kind)
    return [(table, id_, size) for table, id_, size in await database.rows(query)]


async def table_in(database: Database, channel: int) -> int | None:
    """The table that plays there, in its own channel or in a room."""
    rows = await database.rows(
        union_all(
            select(tables.c.id).where(tables.c.channel_id == channel),
            select(rooms.c.table_id).where(rooms.c.channel_id == channel),
        )
    )
    return rows[0][0] if rows else None


async def tables_run_from(database: Database, channel: int) -> list[int]:
    return [id_ for (id_,) in await database.rows(select(tables.c.id).where(tables.c.gm_channel_id == channel))]


async def tables_of_guild(database: Database, guild: int) -> list[int]:
    return [id_ for (id_,) in await database.rows(select(tables.c.id).where(tables.c.guild_id == guild))]


async def tables_of_user(database: Database, user: int) -> list[int]:
    return [id_ for (id_,) in await database.rows(select(members.c.table_id).where(members.c.user_id == user))]


async def queued_messages(database: Database) -> list[QueuedMessage]:
    return [QueuedMessage(*row) for row in await database.rows(select(outbox).order_by(outbox.c.id))]


async def posted_messages(database: Database, table: int) -> list[tuple[int, int, int, str, int, int, str]]:
    query = select(*list(posted.c)[:7]).where(posted.c.table_id == table).order_by(posted.c.message_id)
    return [tuple(row) for row in await database.rows(query)]


async def tables_to_tidy(database: Database, running_kind: str) -> list[int]:
    """A crash can come before a board is marked, so one that has a newer one, or whose conflict is over, counts too.

    A conflict is running while it has a record of `running_kind`.
    """
    old, new = posted.c, posted.alias().c
    both_public = (or_(each.audience == "table", each.audience.startswith("room:")) for each in (old, new))
    is_replaced = exists().where(
        new.table_id == old.table_id,
        new.conflict == old.conflict,
        new.serial > old.serial,
        or_(new.audience == old.audience, and_(*both_public)),
        func.json_array_length(new.body, "$[1]") > 0,
    )
    is_running = exists().where(
        records.c.table_id == old.table_id, records.c.kind == running_kind, records.c.id == old.conflict
    )
    is_outdated = and_(or_(~is_running, is_replaced), func.json_array_length(old.body, "$[1]") > 0)
    query = select(old.table_id).where(or_(old.untidy == 1, is_outdated)).distinct()
    return [table for (table,) in await database.rows(query)]


async def has_notice(database: Database, table: int, notice: str) -> bool:
    return bool(await database.rows(select(notices).where(notices.c.table_id == table, notices.c.notice == notice)))


async def earliest_alarms(database: Database, most: int) -> list[tuple[int, str, float]]:
    rows = await database.rows(select(alarms).order_by(alarms.c.due).limit(most))
    return [(table, purpose, due) for table, purpose, due in rows]


async def dm_channel(database: Database, user: int) -> int | None:
    rows = await database.rows(select(dm_channels.c.channel_id).where(dm_channels.c.user_id == user))
    return rows[0][0] if rows else None


async def meta_value(database: Database, key: str) -> str | None:
    rows = await database.rows(select(meta.c.value).where(meta.c.key == key))
    return rows[0][0] if rows else None
