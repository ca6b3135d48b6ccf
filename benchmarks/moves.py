"""Durable moves without Discord: tables replay the bundled scenes, each making its next move once it is answered."""

import asyncio
import gc
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure, Ratio
from benchmarks.ledger import campaign_records
from benchmarks.tapes import Replayed, without_serial_jumps
from benchmarks.usual import POOLS, UsualMoveRunner, UsualOutbox, UsualTableCache
from bot.delivery.courier import Courier
from bot.delivery.outbox import Outbox
from bot.delivery.wire import draw
from bot.engine.characters import Character, any_sheet
from bot.hosting.service import tune_garbage_collection
from bot.play.runner import MoveRunner
from bot.table_cache import TableCache
from bot.ui.pages import Page, pages
from storage import statements
from storage.database import Database

# Characters and logged moves. A scene may add a few characters, and a table holds 500.
SMALL, LARGE = (49, 100), (490, 10_000)
_PADDING = 1_000_000


class _Unsent(Courier):
    """Takes each message as a sender would, and records it as delivered. Nothing is posted, so nothing is tidied."""

    def __init__(self, table_cache, outbox):
        super().__init__(None, table_cache, outbox)
        self.delivered = []

    def _start(self, destination):
        return False

    def take(self, line):
        for queued in list(self.outbox.waiting.get(line, ())):
            yield Page.load(queued.body)
            self.delivered.append((line, queued.body))
            self.outbox.done(queued)


@dataclass
class Design:
    table_cache: TableCache
    courier: _Unsent
    runner: MoveRunner

    async def play(self, table, step):
        answer = await step.replay(self.runner, table)
        shown = [page for message in answer.shown for page in pages(message, answer.origin)]
        return shown + self._messages(table, step.commits)

    async def play_and_draw(self, table, step):
        """No picture is cached, since tables that replay one scene would share them as real ones do not."""
        for picture in {picture for page in await self.play(table, step) for picture in page.pictures}:
            await draw(picture)

    def _messages(self, table, commits):
        return [page for commit in commits for to in commit.pages for page in self.courier.take((table, to))]


@asynccontextmanager
async def opened(pool=None):
    """Our design on a new database or, given a pool, the baseline."""
    with TemporaryDirectory() as folder, without_serial_jumps():
        url = f"sqlite+aiosqlite:///{Path(folder, 'games.db')}"
        database = await Database.open(url)
        table_cache = UsualTableCache(database, Replayed(), pool) if pool else TableCache(database, Replayed())
        courier = _Unsent(table_cache, (UsualOutbox if pool else Outbox)(database, []))
        try:
            yield Design(table_cache, courier, (UsualMoveRunner if pool else MoveRunner)(table_cache, courier))
        finally:
            await database.close()


async def _each(work, design, table, steps):
    for step in steps:
        await work(design, table, step)


async def moves_a_second(work, tapes, tables, moves, pool=None):
    """Every table makes its scene's first `moves` moves in a conflict. The clock stops when all is on disk.

    Returns the rate, and the messages that were delivered.
    """
    seated = list(zip(range(1, tables + 1), cycle(tapes)))
    async with opened(pool) as design:
        # Our own mover seats the baseline's tables too, only because it is quicker.
        table_cache = TableCache(design.table_cache.database, Replayed()) if pool else design.table_cache
        courier = _Unsent(table_cache, Outbox(table_cache.database, []) if pool else design.courier.outbox)
        host = Design(table_cache, courier, MoveRunner(table_cache, courier))
        await asyncio.gather(*(_each(Design.play, host, table, tape.set_up) for table, tape in seated))
        await design.table_cache.database.writer.commit([])
        await asyncio.gather(*(design.table_cache.peek(table) for table, _ in seated))
        # Who acted lately is not stored, and decides who is pinged.
        for table, _ in seated:
            design.table_cache._tables[table].acted_at = table_cache._tables[table].acted_at
        thresholds = gc.get_threshold()
        tune_garbage_collection()
        began = perf_counter()
        await asyncio.gather(*(_each(work, design, table, tape.play[:moves]) for table, tape in seated))
        await design.table_cache.database.writer.commit([])
        taken = perf_counter() - began
        gc.unfreeze()
        gc.set_threshold(*thresholds)
    made = sum(len(step.commits) for _, tape in seated for step in tape.play[:moves])
    return made / taken, Counter(design.courier.delivered)


async def against_the_baseline(tapes, tables, moves):
    """The figures, and the baseline's moves a second on each pool. Each figure has the baseline's best."""
    tapes = [tape for tape in tapes if tape.play]
    delivered = {}

    async def rate(work, pool=None):
        found, messages = await moves_a_second(work, tapes, tables, moves, pool)
        assert messages
        assert delivered.setdefault(work, messages) == messages, "The designs delivered different messages"
        return found

    before = await rate(Design.play)
    by_pool = {pool: await rate(Design.play, pool) for pool in POOLS}
    best, ours = max(POOLS, key=by_pool.get), (before + await rate(Design.play)) / 2
    drawn = [await rate(Design.play_and_draw, pool) for pool in (None, best)]
    return [
        Figure("With rules and rendering", ours, by_pool[best], "moves/s", Ratio.FASTER, 3),
        Figure("With every picture drawn as well", *drawn, "moves/s", Ratio.FASTER, 3),
    ], by_pool


async def padded(design, table, tape, characters, history):
    """Set a table up, with NPCs who take no part, portraits, a ledger and a log of moves from before its first."""
    await _each(Design.play, design, table, tape.set_up)
    world = await design.table_cache.peek(table)
    cast = world.all(Character)
    sheet, extras = any_sheet(world, cast[0]), range(_PADDING + len(cast), _PADDING + characters)
    records = campaign_records([*(each.id for each in cast), *extras], entries=history // 2)
    for id_ in extras:
        records += [cast[0].but(id=id_, name=f"Extra {id_}", owner=None), sheet.model_copy(update={"id": id_})]
    writes = []
    for record in records:
        world.state.write((record.kind, record.id), record.dump())
        writes.append(statements.PUT_RECORD(table, record.kind, record.id, record.dump()))
    said = cycle(commit.logged for step in tape.steps for commit in step.commits)
    writes += [statements.ADD_LOG(table, -serial, "", 0, 0, next(said)) for serial in range(history)]
    await design.table_cache.database.writer.commit(writes)


async def at_a_large_table(tapes, rounds):
    """Each move is made in turn at a small table and a large one, in databases of their own."""
    times = {SMALL: {}, LARGE: {}}
    async with opened() as small, opened() as large:
        designs = {SMALL: small, LARGE: large}
        for table, tape in enumerate([tape for tape in tapes if tape.play] * rounds, 1):
            for size, design in designs.items():
                await padded(design, table, tape, *size)
            for number, step in enumerate(tape.play):
                # Whichever goes second finds the processor's caches warm.
                for size in sorted(designs, reverse=bool((table + number) % 2)):
                    began = perf_counter()
                    await designs[size].play(table, step)
                    await designs[size].table_cache.database.writer.commit([])
                    times[size].setdefault((tape.scene, number), []).append(perf_counter() - began)
    large, small = (sum(map(median, times[size].values())) / len(times[size]) * 1e3 for size in (LARGE, SMALL))
    measure = f"A move with {LARGE[0]} characters and {LARGE[1]:,} moves behind it, against {SMALL[0]} and {SMALL[1]}"
    return Figure(measure, large, small, "ms", Ratio.SHARE, 1.5)
