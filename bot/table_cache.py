"""The tables that are in memory, a lock for each, and which table a channel belongs to."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.engine.chance import Chance
from bot.engine.records import State
from bot.engine.table import Table
from bot.engine.world import World
from bot.uptime import Uptime
from storage import queries
from storage.database import Database

TABLES_KEPT = 1000
# The total length of the records of all the tables that are in memory.
TEXT_KEPT = 24 * 2**20
CHANNELS_KEPT = 20_000
RECEIPTS_KEPT = 100


@dataclass
class LoadedTable:
    """A table in memory. Its state holds only what is durable, so it can be read without the lock."""

    id: int
    state: State | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    visitors: int = 0
    receipts: deque[str] = field(default_factory=lambda: deque(maxlen=RECEIPTS_KEPT))
    # The serials of its latest moves, one for each of `receipts`.
    serials: deque[int] = field(default_factory=lambda: deque(maxlen=RECEIPTS_KEPT))
    size: int = 0
    # When each user last made a move that was posted in each room, by user and then by the room's address.
    acted_at: dict[int, dict[str, float]] = field(default_factory=dict)

    def has_served(self, receipt: str, since: int) -> bool:
        """Whether a move with that receipt was made after the serial `since`."""
        moves = zip(self.receipts, self.serials, strict=True)
        return receipt in self.receipts and any(each == receipt and serial > since for each, serial in moves)


class TableCache:
    def __init__(self, database: Database, chance: Chance) -> None:
        self.database = database
        self.chance = chance
        self._claim_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tables: OrderedDict[int, LoadedTable] = OrderedDict()
        self._size = 0
        self._playing_in: LRUCache[int, int | None] = LRUCache(CHANNELS_KEPT)
        self._run_from: LRUCache[int, list[int]] = LRUCache(CHANNELS_KEPT)
        self.uptime = Uptime(database)
        self._channel_changes = 0

    def claim_lock(self, guild: int) -> asyncio.Lock:
        """Held while a server's channel is being claimed, so that two tables cannot take the same one."""
        return self._claim_locks.setdefault(guild, asyncio.Lock())

    @asynccontextmanager
    async def visit(self, table: int) -> AsyncIterator[LoadedTable]:
        """Hold a table's lock. Its state is None if there is no such table."""
        loaded = self._tables.get(table) or self._tables.setdefault(table, LoadedTable(table))
        self._tables.move_to_end(table)
        loaded.visitors += 1
        try:
            async with loaded.lock:
                if loaded.state is None:
                    await self._load(loaded)
                yield loaded
        finally:
            loaded.visitors -= 1
            self._size += (size := loaded.state.size if loaded.state else 0) - loaded.size
            loaded.size = size
            self._evict(but=loaded)

    def _evict(self, but: LoadedTable) -> None:
        """The tables that were used longest ago go first."""
        while len(self._tables) > TABLES_KEPT or self._size > TEXT_KEPT:
            idle = next((loaded for loaded in self._tables.values() if not loaded.visitors and loaded is not but), None)
            if idle is None:
                return
            self._size -= self._tables.pop(idle.id).size

    async def _load(self, loaded: LoadedTable) -> None:
        if stored := await queries.load_table(self.database, loaded.id, RECEIPTS_KEPT):
            loaded.state = State(stored.texts, stored.serial, stored.journalled)
            loaded.receipts.extend(stored.receipts.values())
            loaded.serials.extend(stored.receipts)

    def world(self, state: State, user: int = 0, now: float = 0, user_name: str = "") -> World:
        world = World(state, user, self.chance, now, user_name)
        world.outages = self.uptime.outages
        return world

    async def _loaded(self, table: int) -> LoadedTable:
        loaded = self._tables.get(table)
        if loaded is None or loaded.state is None:
            async with self.visit(table) as loaded:
                pass
        return loaded

    async def peek(self, table: int, user: int = 0, now: float = 0) -> World | None:
        """A copy to read at once. It does not wait for a move in progress."""
        state = (await self._loaded(table)).state
        return None if state is None else self.world(state, user, now)

    async def was_lost(self, table: int, serial: int) -> bool:
        """Whether a move is not in this table's history, because a backup from before it has been restored."""
        loaded = await self._loaded(table)
        if not serial or loaded.state is None or serial in loaded.serials:
            return False
        return not await queries.has_move(self.database, table, serial)

    async def table(self, table: int) -> Table | None:
        world = await self.peek(table)
        return world.find(Table) if world else None

    async def playing_in(self, channel: int) -> int | None:
        while channel not in self._playing_in:
            changes, found = self._channel_changes, await queries.table_in(self.database, channel)
            if changes == self._channel_changes:
                self._playing_in[channel] = found
        return self._playing_in[channel]

    async def run_from(self, channel: int) -> list[int]:
        """The tables whose GM channel it is."""
        while channel not in self._run_from:
            changes, found = self._channel_changes, await queries.tables_run_from(self.database, channel)
            if changes == self._channel_changes:
                self._run_from[channel] = found
        return self._run_from[channel]

    def forget_channels(self, *tables: Table | None, rooms: Iterable[int] = ()) -> None:
        """Call with a table as it was and as it is, once a change to its channels or rooms is durable."""
        self._channel_changes += 1
        for room in rooms:
            self._playing_in.pop(room, None)
        for table in filter(None, tables):
            self._playing_in.pop(table.channel, None)
            self._run_from.pop(table.gm_channel or 0, None)
