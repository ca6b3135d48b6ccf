"""When the outbox is sent. Each destination has a task of its own, which lives only while it has work."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.delivery import notices
from bot.delivery.members import DISCORD_FAILURES
from bot.delivery.outbox import TO_GMS, Destination, Outbox
from bot.delivery.pacer import sending_for
from bot.delivery.retries import Retries, Setback
from bot.delivery.tidying import Tidier
from bot.engine.table import Table
from bot.table_cache import TableCache
from storage import queries
from storage.errors import StorageError
from storage.queries import QueuedMessage

log = logging.getLogger(__name__)

_OUTAGES = (StorageError, *DISCORD_FAILURES)


class Blocked(Exception):
    """A destination takes no messages until someone puts it right."""

    def __init__(self, code: int) -> None:
        self.code = code


class DestinationChanged(Exception):
    """Where a message may go has changed while it waited."""


class Senders(ABC):
    def __init__(self, client: discord.Client, table_cache: TableCache, outbox: Outbox) -> None:
        self._table_cache = table_cache
        self.outbox = outbox
        self._senders: dict[Destination, asyncio.Task[None]] = {}
        # How many senders each table has.
        self._sending = Counter[int]()
        self.tidier = Tidier(client, table_cache, outbox, self._sending.__contains__)
        # Destinations whose server changed while they were being tried, so that a refusal may be out of date.
        self._changed_meanwhile: set[Destination] = set()
        self._guilds: dict[Destination, int] = {}
        self._retries = Retries(self._start)
        self._stopped = False

    @abstractmethod
    async def _deliver(self, table: Table, queued: QueuedMessage) -> None:
        """Send the message or hold it, so that it leaves its queue. If this raises, it is tried again."""

    def wake(self, destinations: Iterable[Destination]) -> None:
        for destination in destinations:
            if not self._retries.is_refused(destination):
                self._start(destination)

    def is_stuck(self, destination: Destination) -> bool:
        """Whether its messages wait because the last try failed."""
        return destination in self.outbox.waiting and self._retries.is_stuck(destination)

    def retry_now(self, table: int | None = None) -> None:
        """Something has changed that may have cleared the way, for one table or for all."""
        if table is None:
            self._probe(self.outbox.waiting)
            return
        for destination in [destination for destination in self.outbox.waiting if destination[0] == table]:
            if not self._start(destination) and destination in self._senders:
                self._changed_meanwhile.add(destination)

    def resume(self) -> None:
        """Send what the last run left. Call once logged in, since Discord soon forgets a nonce."""
        # Messages to the GMs wait for the gateway, without which their channel cannot be checked.
        self._probe(destination for destination in self.outbox.waiting if destination[1] != TO_GMS)

    def _probe(self, destinations: Iterable[Destination]) -> None:
        # The newest messages are of the games being played now, so they go before those that are long stuck.
        self._retries.probe_first(sorted(destinations, key=lambda destination: self.outbox.waiting[destination][-1].id))

    async def server_changed(self, guild: int) -> None:
        self._changed_meanwhile.update(destination for destination, its in self._guilds.items() if its == guild)
        # After a restart, a destination's server is not known until its turn comes, which may be behind thousands.
        tables = await queries.tables_of_guild(self._table_cache.database, guild) if self._retries.has_queue() else []
        self._retries.probe_first(self._retries.stuck_in(guild) + self._retries.queued_for(set(tables)))

    async def drain(self, seconds: float) -> None:
        """Let the senders finish. What they do not send stays in the outbox for the next start."""
        self._retries.stop()
        deadline = asyncio.get_running_loop().time() + seconds
        while self._senders and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(list(self._senders.values()), timeout=left)
        self._stopped = True
        for sender in self._senders.values():
            sender.cancel()
        await asyncio.gather(*self._senders.values(), return_exceptions=True)
        self._retries.stop()
        await self.tidier.stop(min(deadline - asyncio.get_running_loop().time(), 1))
        self.outbox.note([])

    def _start(self, destination: Destination) -> bool:
        if self._stopped or destination in self._senders:
            return False
        self._retries.started(destination)
        if destination not in self.outbox.waiting:
            self._retries.cleared(destination)
            return False
        self._senders[destination] = asyncio.create_task(self._send_all(destination))
        self._sending[destination[0]] += 1
        return True

    async def _send_all(self, destination: Destination) -> None:
        sending_for.set(destination[0])
        failure = None
        try:
            while queue := self.outbox.waiting.get(destination):
                self._changed_meanwhile.discard(destination)
                with suppress(DestinationChanged):
                    await self._send_next(queue[0])
                self._retries.cleared(destination)
        except Exception as error:
            failure = error
        finally:
            del self._senders[destination]
            self._sending[destination[0]] -= 1
            if not self._sending[destination[0]]:
                del self._sending[destination[0]]
            guild, has_changed = self._guilds.pop(destination, 0), destination in self._changed_meanwhile
            self._changed_meanwhile.discard(destination)
        self.tidier.review(destination[0])
        if failure is None:
            self._retries.cleared(destination)
            return
        if not isinstance(failure, (Blocked, *_OUTAGES)):
            log.error("Delivery for table %d failed", destination[0], exc_info=failure)
        log.debug("Table %d: delivery waits after %s", destination[0], type(failure).__name__)
        setback, refused = _setback(failure)
        self._retries.failed(destination, guild, setback, refused=refused)
        if has_changed and setback is not Setback.TEMPORARY:
            self._retries.probe_first([destination])

    async def _send_next(self, queued: QueuedMessage) -> None:
        table = await self._table_cache.table(queued.table)
        if table is None:
            self.outbox.done(queued)
            return
        self._guilds[queued.table, queued.audience] = table.guild
        await self._deliver(table, queued)


def _setback(error: Exception) -> tuple[Setback, bool]:
    """What kind of failure it was, and whether Discord refused a request."""
    if isinstance(error, Blocked):
        gone = error.code in (notices.DELETED, notices.REMOVED)
        return (
            Setback.GONE if gone else Setback.REFUSED,
            error.__cause__ is not None or error.code != notices.REMOVED,
        )
    refused = isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 408
    return Setback.REFUSED if refused else Setback.TEMPORARY, refused
