"""What one move stores, and the rows that it becomes."""

from dataclasses import dataclass

from pydantic_core import to_json

from bot.delivery.outbox import message_writes
from bot.engine import limits
from bot.engine.journal import Entry
from bot.engine.pipeline import Outcome
from bot.engine.table import Table
from bot.play.alarms import alarm_writes
from bot.ui.pages import Page
from storage import statements
from storage.queries import QueuedMessage
from storage.writer import Write

# A full journal of entries up to this size is within undo's size limit, so only a larger entry needs a trim.
LARGE_ENTRY = limits.UNDO_SIZE // limits.UNDO


@dataclass(slots=True)
class Commit:
    """All that one move stores. `pages` is by audience, and `table` is set if the table itself changed."""

    serial: int
    receipt: str
    user: int
    at: float
    outcome: Outcome
    logged: str
    pages: dict[str, list[Page]]
    alarms: dict[str, float]
    table: Table | None
    # The rooms in use before and after, if they differ.
    rooms: tuple[set[int], set[int]] | None = None


def writes_for(table: int, commit: Commit, queued_messages: list[QueuedMessage]) -> list[Write]:
    writes = _state_writes(table, commit.outcome) + message_writes(queued_messages) + alarm_writes(table, commit.alarms)
    writes.append(statements.ADD_LOG(table, commit.serial, commit.receipt, commit.user, commit.at, commit.logged))
    if commit.table is not None:
        writes += _directory_writes(table, commit.table)
    if commit.rooms is not None:
        writes += [statements.CLEAR_ROOMS(table), *(statements.PUT_ROOM(room, table) for room in commit.rooms[1])]
    return writes


def _state_writes(table: int, outcome: Outcome) -> list[Write]:
    writes = [
        statements.DELETE_RECORD(table, *key) if text is None else statements.PUT_RECORD(table, *key, text)
        for key, text in outcome.changes.items()
    ]
    for entry in outcome.journal:
        writes += journal_writes(table, entry)
    return writes


def journal_writes(table: int, entry: Entry) -> list[Write]:
    texts = to_json(entry.texts).decode()
    put = statements.PUT_JOURNAL(table, entry.position % limits.UNDO, entry.position, entry.model_dump_json(), texts)
    return [put, statements.TRIM_JOURNAL(table, table, limits.UNDO_SIZE)] if len(texts) > LARGE_ENTRY else [put]


def _directory_writes(id_: int, table: Table) -> list[Write]:
    return [
        statements.PUT_TABLE(id_, table.guild, table.channel, table.gm_channel),
        statements.CLEAR_MEMBERS(id_),
        *(statements.ADD_MEMBER(id_, user) for user in {*table.gms, *table.seats}),
    ]
