"""The timer that rings stored alarms, whether or not the bot has restarted since they were set."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import now
from bot.delivery.members import DISCORD_FAILURES
from bot.engine.world import World
from bot.registry import registry
from bot.table_cache import TableCache
from bot.uptime import SHORTEST_OUTAGE
from storage import queries, statements
from storage.errors import StorageError
from storage.writer import Write

log = logging.getLogger(__name__)

RETRY_SECONDS = 300.0
# While any alarm is set, the bot notes this often that it is up. That is how it measures an outage after a crash.
LONGEST_SLEEP = 3600.0
READ_AT_ONCE = 50
# Rings the alarm with that purpose at that table.
Ring = Callable[[str, int], Awaitable[None]]


class Alarms:
    """One timer, set for the earliest stored time. A task exists only while alarms are ringing."""

    def __init__(self, table_cache: TableCache) -> None:
        self._table_cache = table_cache
        self._ring: Ring | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._earliest_due = float("inf")
        self._task: asyncio.Task[None] | None = None
        # When the present outage began: the bot was stopped, or a shard lost its connection.
        self._down_since: float | None = None
        # When the timer was set, and when it should go off. If it is long overdue, the host has been asleep.
        self._set_at, self._rings_at = 0.0, float("inf")
        # The start of a sleep that has yet to be counted as an outage.
        self._slept_since: float | None = None

    async def open(self) -> None:
        self._down_since = await self._table_cache.uptime.start(now())

    def went_down(self) -> None:
        if self._down_since is None:
            self._down_since = self._asleep_since() or now()

    def _asleep_since(self) -> float | None:
        return self._set_at if now() > self._rings_at + SHORTEST_OUTAGE else None

    async def came_up(self) -> None:
        down, self._down_since = self._down_since, None
        if down is not None:
            await self._count_outage(down)
            self._wake()

    async def _count_outage(self, down: float) -> None:
        if writes := self._table_cache.uptime.note_outage(down, now()):
            began, ended = self._table_cache.uptime.outages[-1]
            writes += [
                statements.DELAY_ALARMS(ended - began, name)
                for name, alarm in registry.alarms.items()
                if alarm.is_countdown
            ]
            await self._table_cache.database.writer.commit(writes)

    def start(self, ring: Ring) -> None:
        self._ring = ring
        self._wake()

    async def stop(self) -> None:
        self._ring = None
        if self._timer is not None:
            self._timer.cancel()
        if self._task is not None:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)
        if self._down_since is None:
            with suppress(StorageError):
                await self._table_cache.database.writer.commit([self._table_cache.uptime.alive(now())])

    def expect(self, *times: float) -> None:
        """Bring the timer forward if one of these due times is the earliest. Call once they are committed."""
        if self._ring is None or not times or min(times) >= self._earliest_due:
            return
        if self._timer is not None:
            self._timer.cancel()
        self._earliest_due = min(times)
        delay = min(max(self._earliest_due - now(), 0), LONGEST_SLEEP)
        self._set_at, self._rings_at = now(), now() + delay
        self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        self._slept_since = self._slept_since or self._asleep_since()
        self._earliest_due = self._rings_at = float("inf")
        if self._task is not None:
            # The task may have read the times just before this one was stored.
            self._task.add_done_callback(lambda _: self._wake())
        elif self._ring is not None and self._down_since is None:
            self._task = asyncio.create_task(self._ring_all(self._ring))

    async def _ring_all(self, ring: Ring) -> None:
        slept_since, self._slept_since = self._slept_since, None
        try:
            if slept_since is not None:
                await self._count_outage(slept_since)
            while earliest := await queries.earliest_alarms(self._table_cache.database, READ_AT_ONCE):
                ripe = [(table, purpose, due) for table, purpose, due in earliest if due <= now()]
                if not ripe:
                    await self._table_cache.database.writer.commit([self._table_cache.uptime.alive(now())])
                    self.expect(earliest[0][2])
                    break
                for table, purpose, due in ripe:
                    await self._ring_one(ring, table, purpose, due)
        except StorageError as error:
            log.warning("%s Alarms wait.", error)
            self.expect(now() + RETRY_SECONDS)
        finally:
            self._task = None

    async def _ring_one(self, ring: Ring, table: int, purpose: str, due: float) -> None:
        again: float | None = now() + RETRY_SECONDS
        try:
            await ring(purpose, table)
            world = await self._table_cache.peek(table, now=now())
            again = registry.alarms[purpose].due(world) if world else None
        except (StorageError, *DISCORD_FAILURES) as error:
            log.info("Table %d: the %s alarm waits after %s", table, purpose, type(error).__name__)
        except Exception:
            log.exception("The %s alarm failed at table %d", purpose, table)
        # Both statements match on the old time, so an alarm that a move has set meanwhile is left alone.
        if again is None:
            write = statements.SILENCE_ALARM(table, purpose, due)
        else:
            write = statements.POSTPONE_ALARM(again if again > now() else now() + RETRY_SECONDS, table, purpose, due)
        await self._table_cache.database.writer.commit([write])


def due_times(world: World) -> dict[str, float]:
    return {purpose: due for purpose, alarm in registry.alarms.items() if (due := alarm.due(world)) is not None}


def alarm_writes(table: int, times: dict[str, float]) -> list[Write]:
    return [statements.PUT_ALARM(table, purpose, due) for purpose, due in times.items()]
