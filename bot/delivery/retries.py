"""When a destination that failed is tried again."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from bot.delivery.outbox import Destination


class Setback(Enum):
    # An outage. Trying again is free.
    TEMPORARY = auto()
    # Trying again counts toward Discord's ban.
    REFUSED = auto()
    # Only a change in the server or the table can help.
    GONE = auto()


# Seconds after the first failure, the second and so on. The last repeats.
DELAYS = {Setback.TEMPORARY: (1, 4, 8, 15, 30), Setback.REFUSED: (5, 30, 120, 480, 900)}
# However many tables are stuck, their refused retries come to 1,220 in ten minutes.
PROBES_A_SECOND = 2
PROBES_AT_ONCE = 20


@dataclass(slots=True)
class _Stuck:
    guild: int
    setback: Setback
    failures: int = 0
    timer: asyncio.TimerHandle | None = None


class Retries:
    """A try that may well be refused is a probe. Probes share one allowance, and one that is not refused is free."""

    def __init__(self, start: Callable[[Destination], bool]) -> None:
        """`start` says whether the destination had anything to send."""
        self._start = start
        self._stuck: dict[Destination, _Stuck] = {}
        self._queue: OrderedDict[Destination, None] = OrderedDict()
        self._probing: set[Destination] = set()
        self._allowance = float(PROBES_AT_ONCE)
        self._counted_at = asyncio.get_running_loop().time()
        self._tick: asyncio.TimerHandle | None = None

    def is_stuck(self, destination: Destination) -> bool:
        return destination in self._stuck

    def is_refused(self, destination: Destination) -> bool:
        return destination in self._stuck and self._stuck[destination].setback is not Setback.TEMPORARY

    def stuck_in(self, guild: int) -> list[Destination]:
        return [destination for destination, stuck in self._stuck.items() if stuck.guild == guild]

    def has_queue(self) -> bool:
        return bool(self._queue)

    def queued_for(self, tables: Container[int]) -> list[Destination]:
        return [destination for destination in self._queue if destination[0] in tables]

    def started(self, destination: Destination) -> None:
        self._queue.pop(destination, None)
        if (stuck := self._stuck.get(destination)) and stuck.timer:
            stuck.timer.cancel()

    def cleared(self, destination: Destination) -> None:
        self._stuck.pop(destination, None)
        self._settle(destination, refund=True)

    def failed(self, destination: Destination, guild: int, setback: Setback, *, refused: bool) -> None:
        stuck = self._stuck.get(destination)
        if stuck is None or stuck.setback is not setback:
            stuck = self._stuck[destination] = _Stuck(guild, setback)
        if delays := DELAYS.get(setback):
            delay = delays[min(stuck.failures, len(delays) - 1)]
            stuck.timer = asyncio.get_running_loop().call_later(delay, self._due, destination)
        stuck.failures += 1
        self._settle(destination, refund=not refused)

    def probe_first(self, destinations: Iterable[Destination]) -> None:
        """The last of them goes first."""
        for destination in destinations:
            self._queue[destination] = None
            self._queue.move_to_end(destination, last=False)
        self._probe()

    def stop(self) -> None:
        self._queue.clear()
        for timer in filter(None, [self._tick, *(stuck.timer for stuck in self._stuck.values())]):
            timer.cancel()

    def _due(self, destination: Destination) -> None:
        if self.is_refused(destination):
            self._queue[destination] = None
            self._probe()
        else:
            self._start(destination)

    def _settle(self, destination: Destination, *, refund: bool) -> None:
        if destination in self._probing:
            self._probing.remove(destination)
            if refund:
                self._allowance += 1
            self._probe()

    def _probe(self) -> None:
        loop = asyncio.get_running_loop()
        earned = (loop.time() - self._counted_at) * PROBES_A_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, PROBES_AT_ONCE), loop.time()
        while self._queue and self._allowance >= 1:
            destination, _ = self._queue.popitem(last=False)
            if self._start(destination):
                self._probing.add(destination)
                self._allowance -= 1
        if self._tick is not None:
            self._tick.cancel()
        wait = max((1 - self._allowance) / PROBES_A_SECOND, 0.01)
        self._tick = loop.call_later(wait, self._probe) if self._queue else None
