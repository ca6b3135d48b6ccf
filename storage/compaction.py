"""Leaving no stray copy of deleted rows in the database's files."""

import logging

from sqlalchemy import text

from storage import queries, statements
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

# Every move waits while the file is rebuilt, so a larger one is left for the next start.
REBUILT_AT_ONCE = 64 * 2**20
_DUE = "rebuild"


async def after_deleting(database: Database) -> None:
    await database.writer.commit([statements.PUT_META(_DUE, "due")])
    ((size,),) = await database.rows(text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))
    if size <= REBUILT_AT_ONCE:
        await rebuild_if_due(database)
    else:
        await database.writer.scrub()


async def rebuild_if_due(database: Database) -> None:
    if await queries.meta_value(database, _DUE):
        try:
            await database.writer.rebuild()
            await database.writer.commit([statements.PUT_META(_DUE, "")])
        except StorageError as error:
            log.warning("%s I will try again at the next start.", error)
        await database.writer.scrub()
