"""What the bot asked for, and the trouble to give it."""

import asyncio
import math
import random
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from tests.standin.errors import CODES


@dataclass(frozen=True, slots=True)
class Request:
    route: str
    path: str
    status: int
    at: float
    counted: bool  # against the 50 a second, from which answers to interactions are exempt

    @property
    def refused(self):
        return self.status in (401, 403, 429)


@dataclass
class Fault:
    route: str | None
    target: int | None
    status: int | None
    code: int | None
    delay: float
    retry_after: float
    everywhere: bool
    after: bool
    times: float
    chance: float
    until: asyncio.Event | None
    hits: int = 0

    def clear(self):
        self.times = 0
        if self.until:
            self.until.set()


@dataclass
class Traffic:
    requests: list = field(default_factory=list)
    violations: list = field(default_factory=list)  # malformed requests, unknown routes and late answers
    faults: list = field(default_factory=list)
    luck: random.Random = field(default_factory=lambda: random.Random(0))

    def inject(
        self,
        route=None,
        *,
        on=None,
        status=None,
        code=None,
        delay=0.0,
        retry_after=0.05,
        everywhere=False,
        after=False,
        times=math.inf,
        chance=1.0,
        until=None,
    ):
        """Slow down or fail requests, until `times` is used up or the fault is cleared.

        `route` is a handler's name, such as "create_message", and `on` a channel, guild or user in the path.
        `code` implies its status. `everywhere` makes a 429 global. With `after` the request takes effect first, as
        when only the reply is lost. With `until`, an event, the request hangs until that is set or the fault cleared.
        """
        status = status or (None if code is None else CODES[code][0])
        fault = Fault(route, on and on.id, status, code, delay, retry_after, everywhere, after, times, chance, until)
        self.faults.append(fault)
        return fault

    def faults_for(self, route, path):
        for fault in self.faults:
            aimed = fault.route in (None, route) and (fault.target is None or f"/{fault.target}" in path)
            if aimed and fault.hits < fault.times and self.luck.random() < fault.chance:
                fault.hits += 1
                yield fault

    def count(self, route):
        return sum(request.route == route for request in self.requests)

    @property
    def counted(self):
        """Requests that count against the global rate limit, by route."""
        return Counter(request.route for request in self.requests if request.counted)

    @property
    def refused(self):
        """How many requests count towards a ban."""
        return sum(request.refused for request in self.requests)

    def most_within(self, seconds, wanted):
        """The most requests of a kind that came in any span of that length."""
        times = sorted(request.at for request in self.requests if wanted(request))
        return max((bisect_left(times, at + seconds) - index for index, at in enumerate(times)), default=0)
