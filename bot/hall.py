"""The tables that are in memory, a lock for each, and which table a channel belongs to."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.engine.chance import Chance
from bot.engine.records import State
from bot.engine.table import Table
from bot.engine.world import World
from storage import queries
from storage.database import Database

K = TypeVar("K")
V = TypeVar("V")
TABLES_KEPT = 1000
CHANNELS_KEPT = 20_000
RECEIPTS_KEPT = 100


class Recent(OrderedDict[K, V]):
    """A mapping that forgets whatever was stored longest ago."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def keep(self, key: K, value: V) -> V:
        self[key] = value
        self.move_to_end(key)
        if len(self) > self._most:
            self.popitem(last=False)
        return value


@dataclass
class Live:
    """A table in memory. Its state holds only what is durable, so it can be read without the lock."""

    id: int
    state: State | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    visitors: int = 0
    receipts: Recent[str, None] = field(default_factory=lambda: Recent(RECEIPTS_KEPT))
    acted_at: dict[int, float] = field(default_factory=dict)


class Hall:
    def __init__(self, database: Database, chance: Chance) -> None:
        self.database = database
        self.chance = chance
        self._claiming: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._live: OrderedDict[int, Live] = OrderedDict()
        self._playing_in: Recent[int, int | None] = Recent(CHANNELS_KEPT)
        self._run_from: Recent[int, list[int]] = Recent(CHANNELS_KEPT)
        self._claims = 0

    def claiming(self, guild: int) -> asyncio.Lock:
        """Held while a server's channel is being claimed, so that two tables cannot take the same one."""
        return self._claiming.setdefault(guild, asyncio.Lock())

    @asynccontextmanager
    async def visit(self, table: int) -> AsyncIterator[Live]:
        """Hold a table's lock. Its state is None if there is no such table."""
        live = self._live.get(table) or self._live.setdefault(table, Live(table))
        self._live.move_to_end(table)
        live.visitors += 1
        try:
            async with live.lock:
                if live.state is None:
                    await self._load(live)
                yield live
        finally:
            live.visitors -= 1
            while len(self._live) > TABLES_KEPT and not next(iter(self._live.values())).visitors:
                self._live.popitem(last=False)

    async def _load(self, live: Live) -> None:
        if stored := await queries.load_table(self.database, live.id, RECEIPTS_KEPT):
            live.state = State(stored.texts, stored.serial, stored.journalled)
            for receipt in stored.receipts:
                live.receipts.keep(receipt, None)

    async def peek(self, table: int, user: int = 0, now: float = 0) -> World | None:
        """A copy to read at once. It does not wait for a move in progress."""
        live = self._live.get(table)
        if live is None or live.state is None:
            async with self.visit(table) as live:
                pass
        return None if live.state is None else World(live.state, user, self.chance, now)

    async def table(self, table: int) -> Table | None:
        world = await self.peek(table)
        return world.find(Table) if world else None

    async def playing_in(self, channel: int) -> int | None:
        while channel not in self._playing_in:
            claims, found = self._claims, await queries.table_in(self.database, channel)
            if claims == self._claims:
                self._playing_in.keep(channel, found)
        return self._playing_in[channel]

    async def run_from(self, channel: int) -> list[int]:
        while channel not in self._run_from:
            claims, found = self._claims, await queries.tables_run_from(self.database, channel)
            if claims == self._claims:
                self._run_from.keep(channel, found)
        return self._run_from[channel]

    def rehouse(self, *tables: Table | None) -> None:
        """Call with a table as it was and as it is, once a change to its channels is durable."""
        self._claims += 1
        for table in filter(None, tables):
            self._playing_in.pop(table.channel, None)
            self._run_from.pop(table.gm_channel or 0, None)
