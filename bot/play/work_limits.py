"""Sharing out costly work, so that one user or one server cannot slow the rest."""

import asyncio
import math
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import Enum, auto
from time import monotonic

from cachetools import LRUCache

from bot.engine.absence.automatic import MOST_AUTO_MOVES, may_play_itself
from bot.engine.characters import Character
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.moves import InConflict, Move, Request
from bot.engine.names import counted
from bot.engine.portraits import Portrait
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World

MOST_ACCOUNTS = 20_000
# However long a job took, nobody waits longer than this for their next.
LONGEST_WAIT = 60
MOST_QUEUED = 12
# The seconds that any move may take for free.
FREE_SECONDS_PER_MOVE = 0.02
# A request that may play or describe more characters than this is slow. Each costs a few milliseconds.
SLOW_CAST_SIZE = 12
# A table with more stored text than this is slow. It takes a few milliseconds to read.
SLOW_STATE_SIZE = 500_000


def may_take_long(world: World, request: Request) -> bool:
    """Whether a request may be slow. One that is outside a conflict could involve the whole roster."""
    # No move reads the ledger, or any portrait but a speaker's, however many there are.
    unread = world.state.sizes[LedgerEntry.kind] + world.state.sizes[Portrait.kind]
    if (isinstance(request, Move) and request.heavy) or world.state.size - unread > SLOW_STATE_SIZE:
        return True
    in_conflicts = (id_ for waiting in world.all(Waiting) for id_ in waiting.cast)
    if sum(MOST_AUTO_MOVES if may_play_itself(world, id_) else 1 for id_ in in_conflicts) > SLOW_CAST_SIZE:
        return True
    return not isinstance(request, InConflict) and len(world.state.texts.get(Character.kind, ())) > SLOW_CAST_SIZE


class Lane(Enum):
    """Each kind of job runs one at a time, which bounds its memory, and waits for no other kind."""

    ODDS = auto()
    FILES = auto()
    HISTORY = auto()
    FORECASTS = auto()


@dataclass(frozen=True)
class Allowance:
    """A budget in seconds of work, of which `most` can be saved up."""

    most: float
    refill_per_second: float


USER = Allowance(most=1.5, refill_per_second=0.03)
SERVER = Allowance(most=3, refill_per_second=0.06)
# A forecast uses all the time that it is given, so it has a budget of its own, which cannot block a GM's large moves.
USER_FORECASTS = Allowance(most=6, refill_per_second=0.06)
SERVER_FORECASTS = Allowance(most=9, refill_per_second=0.1)


class _Accounts:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        # When each account will be full again.
        self._full_at: LRUCache[int, float] = LRUCache(MOST_ACCOUNTS)

    def seconds_to_wait(self, holder: int) -> float:
        return self._full_at.get(holder, 0) - monotonic() - self._allowance.most / self._allowance.refill_per_second

    def charge(self, holder: int, seconds: float) -> None:
        now, rate = monotonic(), self._allowance.refill_per_second
        full_at = max(self._full_at.get(holder, 0), now) + seconds / rate
        self._full_at[holder] = min(full_at, now + self._allowance.most / rate + LONGEST_WAIT)


class WorkLimiter:
    """Limits each user's and server's time on costly work. Off in rehearsals, which must not depend on speed."""

    def __init__(self) -> None:
        self.enforced = False
        self._users, self._servers = _Accounts(USER), _Accounts(SERVER)
        self._for_forecasts = _Accounts(USER_FORECASTS), _Accounts(SERVER_FORECASTS)
        self._lanes: defaultdict[Lane, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._queued: Counter[Lane] = Counter()
        self._busy: set[int] = set()

    @asynccontextmanager
    async def job(self, lane: Lane, user: int, server: int | None) -> AsyncIterator[None]:
        """Run a costly job that is not a move, and charge its time. Refuses if the user or the server is overdrawn."""
        if self.enforced and user in self._busy:
            raise Refusal("I am still working on your last large request. Try again once it is answered.")
        if self._queued[lane] >= MOST_QUEUED:
            raise Refusal("Too many large requests are waiting just now. Try again in a minute.")
        users, servers = self._for_forecasts if lane is Lane.FORECASTS else (self._users, self._servers)
        self._refuse_if_overdrawn(users.seconds_to_wait(user), "You have")
        self._refuse_if_overdrawn(servers.seconds_to_wait(server or user), "This server has")
        self._busy.add(user)
        self._queued[lane] += 1
        try:
            async with self._lanes[lane]:
                self._refuse_if_overdrawn(servers.seconds_to_wait(server or user), "This server has")
                began = monotonic()
                try:
                    yield
                finally:
                    users.charge(user, spent := monotonic() - began)
                    servers.charge(server or user, spent)
        finally:
            self._busy.discard(user)
            self._queued[lane] -= 1

    def admit_large_move(self, user: int) -> None:
        """Refuse if the user is overdrawn. The server's budget is ignored, so that others cannot stop them playing."""
        if user:
            self._refuse_if_overdrawn(self._users.seconds_to_wait(user), "You have")

    def charge_large_move(self, user: int, seconds: float) -> None:
        self._users.charge(user, max(seconds - FREE_SECONDS_PER_MOVE, 0))

    def _refuse_if_overdrawn(self, wait: float, who: str) -> None:
        if self.enforced and wait > 0:
            again = counted(math.ceil(wait), "second")
            raise Refusal(f"{who} asked for a lot of heavy work, and other tables need me too. Try again in {again}.")
