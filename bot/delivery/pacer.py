"""Keeping within Discord's limits on a whole bot: requests a second, and refused requests in ten minutes."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

import aiohttp

log = logging.getLogger(__name__)

SECOND = 1.02
BAN_WINDOW = 600.0
# Discord bans at 10,000. From half of that, this pace cannot add the other half within the window.
TOO_MANY_REFUSED = 5000
CRAWL = 4

# The table that the current task is sending for. Any other request is part of an answer, and goes first.
sending_for: ContextVar[int | None] = ContextVar("sending_for", default=None)
# Awaited as each attempt leaves, after every wait. It calls the attempt off by raising.
last_check: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar("last_check", default=None)
_reserved: ContextVar[object] = ContextVar("reserved", default=None)


class Pacer:
    """Requests go at once until the second's allowance is spent. Then the tables that are waiting take turns."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._sent: OrderedDict[object, float] = OrderedDict()
        self._refused: deque[float] = deque(maxlen=TOO_MANY_REFUSED)
        self._waiting: OrderedDict[int | None, deque[asyncio.Future[None]]] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None
        self._crawling = False

    async def around(self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        """A middleware. discord.py waits and retries out of our sight, so only its session sees each attempt."""
        turn = None
        # Answers to interactions carry no bot token, and Discord does not count them.
        if "Authorization" in request.headers:
            # A turn that was reserved expires if discord.py holds the request back for a second.
            turn = _reserved.get() if _reserved.get() in self._sent else await self.turn(sending_for.get())
            _reserved.set(None)
            if check := last_check.get():
                await check()
        response = await send(request)
        if turn:
            self.answered(turn)
        if response.status in (401, 403, 429):
            self.count_refusal()
        return response

    async def turn(self, table: int | None) -> object:
        """Wait until a request may go. Returns a token for its place in the allowance, to pass to `answered`."""
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(table, deque()).append(turn)
        self._admit()
        await turn
        return turn

    def answered(self, turn: object) -> None:
        """Count the request's second from Discord's reply, since a delayed request arrives close to later ones."""
        self._sent[turn] = asyncio.get_running_loop().time()
        self._sent.move_to_end(turn)

    async def reserve_turn(self) -> None:
        """Reserve a turn for the task's next request. Waiting inside discord.py could hold up an answer's request."""
        _reserved.set(await self.turn(sending_for.get()))

    def has_spare(self) -> bool:
        """Whether a request that can wait may go now. It leaves half of the allowance for those that cannot."""
        has_room = self._has_room(asyncio.get_running_loop().time())
        return has_room and not (self._waiting or self._crawling) and len(self._sent) < self._per_second / 2

    def count_refusal(self) -> None:
        self._refused.append(asyncio.get_running_loop().time())

    def _oldest(self) -> float:
        return next(iter(self._sent.values()))

    def _has_room(self, now: float, *, for_an_answer: bool = False) -> bool:
        while self._sent and self._oldest() <= now - SECOND:
            self._sent.popitem(last=False)
        crawling = len(self._refused) == TOO_MANY_REFUSED and self._refused[0] > now - BAN_WINDOW
        if crawling and not self._crawling:
            log.warning("Discord refused %d requests in ten minutes. Delivery slows to avoid a ban.", TOO_MANY_REFUSED)
        self._crawling = crawling
        return len(self._sent) < (min(CRAWL, self._per_second) if crawling and not for_an_answer else self._per_second)

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer is not None:
            self._timer.cancel()
        while self._waiting and self._has_room(loop.time(), for_an_answer=None in self._waiting):
            table = None if None in self._waiting else next(iter(self._waiting))
            turns = self._waiting.pop(table)
            turn = turns.popleft()
            if turns:
                self._waiting[table] = turns
            if not turn.cancelled():
                turn.set_result(None)
                self._sent[turn] = loop.time()
        self._timer = loop.call_at(self._oldest() + SECOND, self._admit) if self._waiting else None
