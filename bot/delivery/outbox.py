"""Committed messages that are waiting, in order for each destination. It mirrors the outbox table."""

import asyncio
import hashlib
import itertools
import logging
import random
from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial

from bot.ui.pages import Page
from storage import statements
from storage.database import Database
from storage.queries import QueuedMessage
from storage.writer import Write

log = logging.getLogger(__name__)

# A message names its audience and not a channel, so that it follows a table that moves or a GM who changes.
TO_TABLE = "table"
TO_GMS = "gms"
HELD_KEPT = 50
Destination = tuple[int, str]


def to_room(channel: int) -> str:
    """Everyone in a thread where a conflict plays. Channel 0 is the table's own."""
    return f"room:{channel}" if channel else TO_TABLE


def thread_of(audience: str) -> int:
    return int(audience.removeprefix("room:")) if audience.startswith("room:") else 0


def is_public(audience: str) -> bool:
    return audience == TO_TABLE or bool(thread_of(audience))


def from_move(serial: int) -> str:
    return f"move:{serial}"


def about_user(user: int) -> str:
    """The source of a notice, which may name that person."""
    return f"user:{user}"


def is_notice(queued: QueuedMessage) -> bool:
    return queued.source.startswith("user:")


def to_player(user: int) -> str:
    return f"player:{user}"


def to_gm(user: int) -> str:
    """One GM's copy of a message to the GMs, when it cannot go to the GM channel."""
    return f"gm:{user}"


def derived_nonce(nonce: str, purpose: str) -> str:
    """A nonce that is the same however often it is made, so that Discord knows a second copy."""
    return hashlib.blake2s(f"{nonce} {purpose}".encode(), digest_size=12).hexdigest()


def message_writes(queued_messages: Iterable[QueuedMessage]) -> list[Write]:
    return [
        statements.ADD_MESSAGE(m.id, m.table, m.audience, m.nonce, m.body, m.held, m.source) for m in queued_messages
    ]


class Outbox:
    def __init__(self, database: Database, stored: Sequence[QueuedMessage]) -> None:
        self._writer = database.writer
        self._ids = itertools.count(stored[-1].id + 1 if stored else 1)
        self.waiting: dict[Destination, deque[QueuedMessage]] = {}
        self._held: dict[Destination, list[QueuedMessage]] = {}
        self._failed_writes: list[Write] = []
        self.accept(stored)

    def address(self, table: int, audience: str, pages: Iterable[Page], source: str) -> list[QueuedMessage]:
        # A nonce need only be unique, not secret. Asking the operating system for each would release the GIL.
        return [
            QueuedMessage(next(self._ids), table, audience, random.randbytes(12).hex(), page.dump(), source=source)
            for page in pages
        ]

    def copy(self, queued: QueuedMessage, audience: str) -> QueuedMessage:
        nonce = derived_nonce(queued.nonce, audience)
        return QueuedMessage(next(self._ids), queued.table, audience, nonce, queued.body, source=queued.source)

    def accept(self, queued_messages: Iterable[QueuedMessage]) -> None:
        """Queue messages that are now durable."""
        for queued in queued_messages:
            destination = (queued.table, queued.audience)
            if queued.held:
                self._held.setdefault(destination, []).append(queued)
            else:
                self.waiting.setdefault(destination, deque()).append(queued)

    async def replace(
        self, queued: QueuedMessage | None, queued_messages: list[QueuedMessage], also: Iterable[Write] = ()
    ) -> None:
        """Add messages outside any move, in place of the first in its queue if one is given."""
        await self._writer.commit(
            [*message_writes(queued_messages), *also, *([statements.DELETE_MESSAGE(queued.id)] if queued else [])]
        )
        if queued:
            self._pop_if_next(queued)
        self.accept(queued_messages)

    def backlog(self, table: int, audience: str = TO_TABLE) -> int:
        return len(self.waiting.get((table, audience), ()))

    def rooms_with_held(self, table: int) -> list[str]:
        return [audience for id_, audience in self._held if id_ == table and thread_of(audience)]

    def done(self, queued: QueuedMessage) -> None:
        self._pop_if_next(queued)
        self.note([statements.DELETE_MESSAGE(queued.id)])

    def hold(self, queued: QueuedMessage) -> None:
        if self._pop_if_next(queued):
            queued.held = True
            self.accept([queued])
            held = self._held[queued.table, queued.audience]
            dropped, held[:] = held[:-HELD_KEPT], held[-HELD_KEPT:]
            self.note([statements.HOLD_MESSAGE(queued.id), *(statements.DELETE_MESSAGE(m.id) for m in dropped)])

    def held(self, table: int, audiences: Iterable[str]) -> list[QueuedMessage]:
        found = [queued for audience in audiences for queued in self._held.get((table, audience), ())]
        return sorted(found, key=lambda queued: queued.id)

    def drop_held(self, queued_messages: Sequence[QueuedMessage]) -> None:
        """Drop held messages that their reader has now been shown."""
        for queued in queued_messages:
            held = self._held.get((queued.table, queued.audience), [])
            if queued in held:
                held.remove(queued)
            if not held:
                self._held.pop((queued.table, queued.audience), None)
        if queued_messages:
            self.note([statements.DELETE_MESSAGE(queued.id) for queued in queued_messages])

    def forget(self, table: int) -> None:
        for destinations in (self.waiting, self._held):
            for destination in [destination for destination in destinations if destination[0] == table]:
                del destinations[destination]

    def of_table(self, table: int) -> list[QueuedMessage]:
        return [
            m
            for destinations in (self.waiting, self._held)
            for destination in destinations
            if destination[0] == table
            for m in destinations[destination]
        ]

    def withdraw(self, queued_messages: Iterable[QueuedMessage]) -> None:
        """Drop messages whose rows are being deleted."""
        for queued in queued_messages:
            destinations = self._held if queued.held else self.waiting
            destination = (queued.table, queued.audience)
            if queued in destinations.get(destination, ()):
                destinations[destination].remove(queued)
                if not destinations[destination]:
                    del destinations[destination]

    def is_next(self, queued: QueuedMessage) -> bool:
        queue = self.waiting.get((queued.table, queued.audience))
        return queue is not None and queue[0] is queued

    def note(self, writes: list[Write]) -> None:
        """Commit writes without waiting for them. If that fails, deleting or holding a message is tried with the next.

        A crash can lose the writes. A message is then sent again, under the same nonce.
        """
        writes, self._failed_writes = self._failed_writes + writes, []
        if writes:
            self._writer.commit(writes, can_linger=True).add_done_callback(partial(self._noted, writes))

    def _noted(self, writes: list[Write], commit: "asyncio.Future[None]") -> None:
        if not commit.cancelled() and (error := commit.exception()):
            log.warning("%s Until it can be, a restart may send delivered messages again.", error)
            # Repeating any other write could bring back a row that has been erased meanwhile.
            self._failed_writes += [w for w in writes if w[0] in (statements.DELETE_MESSAGE, statements.HOLD_MESSAGE)]

    def _pop_if_next(self, queued: QueuedMessage) -> bool:
        if not self.is_next(queued):
            return False
        destination = (queued.table, queued.audience)
        self.waiting[destination].popleft()
        if not self.waiting[destination]:
            del self.waiting[destination]
        return True
