"""What /catchup and a move cost at a table with 100 times the history, through the real cogs and database.

python -m benchmarks.catchup
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bot.rehearsal.stage import Stage

TIMES_LONGER = 100
TARGET = 1.5
OPENING = """
! thread garden
! thread den: gm, ann, bob, bot
gm> /table open gm_channel:#screen
gm> /table settings name:deadline_hours value:24
ann> /character create game:warring name:Ada
bob> /character create game:warring name:Bo
"""
START = 'gm@{room}> /holdem start stakes:"who keeps the lighthouse?" players:"Ada 1, Bo 1"\n'
HAND = START + 'ann@{room}> /holdem raise stakes:"who drowns?"\nbob@{room}> /holdem see\nann@{room}> /holdem fold\n'
# What a table keeps of each conflict that is over.
KEPT = ("room", "ledger.entry")


def lengthen(database: Path, times: int) -> int:
    """Put copies of the whole log after it, and copy the records that its conflicts left. Returns the moves."""
    with closing(sqlite3.connect(database)) as connection, connection:
        ((last,),) = connection.execute("SELECT max(serial) FROM log")
        for copy in range(1, times):
            connection.execute(
                "INSERT INTO log SELECT table_id, serial + ?, receipt, user_id, at, body FROM log WHERE serial <= ?",
                (copy * last, last),
            )
            connection.execute(
                "INSERT INTO records SELECT table_id, kind, id + :by, json_set(body, '$[1].id', id + :by) FROM records "
                "WHERE kind IN (:room, :entry) AND id < 1000",
                {"by": copy * 1000, "room": KEPT[0], "entry": KEPT[1]},
            )
        ((moves,),) = connection.execute("SELECT count(*) FROM log")
    return int(moves)


async def _cost(stage: Stage, line: str) -> float:
    began = process_time()
    await stage.play(line)
    return 1000 * (process_time() - began)


async def measure(database: Path, hands: int, times: int, rounds: int) -> tuple[int, dict[str, float]]:
    async with Stage.open(database=database) as stage:
        await stage.play(OPENING + "".join(HAND.format(room=("garden", "den")[n % 2]) for n in range(hands)))
        moves = lengthen(database, times)
        await stage.play("! restart")
        spent: dict[str, list[float]] = {}
        for _ in range(rounds):
            await stage.play(START.format(room="garden"))
            lines = {
                "A move": 'ann@garden> /holdem raise stakes:"who drowns?"',
                "`/catchup`, a few moves behind": "bob> /catchup",
                "Its **Earlier** button, a full answer": "bob> [Earlier]",
            }
            for name, line in lines.items():
                spent.setdefault(name, []).append(await _cost(stage, line))
            await stage.play("bob@garden> /holdem fold")
    return moves, {name: median(costs) for name, costs in spent.items()}


async def report(hands: int = 50, rounds: int = 40) -> str:
    with TemporaryDirectory() as folder:
        few, short = await measure(Path(folder, "short.db"), hands, 1, rounds)
        many, long = await measure(Path(folder, "long.db"), hands, TIMES_LONGER, rounds)
    lines = [
        f"| Median processor time | {few:,} moves | {many:,} moves | Ratio, at most {TARGET} |",
        "|---|---|---|---|",
    ]
    for name, cost in short.items():
        ratio = long[name] / cost
        missed = " MISSED" if ratio > TARGET else ""
        lines.append(f"| {name} | {cost:.1f} ms | {long[name]:.1f} ms | {ratio:.2f}{missed} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(asyncio.run(report()))
