"""How long a forecast keeps other tables waiting."""

import asyncio
from time import process_time

from benchmarks.figures import Figure, Ratio
from bot.engine.limits import CAST
from bot.rules.debate.forecast import forecast
from bot.rules.debate.state import MOST_FACTIONS
from cogs.debate.forecasting import in_slices
from tests.bot.rules.debate.court import Court

TARGET = 20


def largest_debate() -> Court:
    """As many factions and members as a debate holds, with large pools that all differ."""
    names = [f"Npc{number}" for number in range(CAST)]
    sides = {f"Side {first}": ", ".join(names[first::MOST_FACTIONS]) for first in range(MOST_FACTIONS)}
    stats = {
        name: f"awareness {3 + n % 7}, intelligence {3 + n % 5}, oratory {1 + n % 9}" for n, name in enumerate(names)
    }
    return Court(sides, **stats)


async def longest_wait(court: Court) -> Figure:
    """Another table is a task that wants every turn of the event loop. Times are of the processor, not the clock."""
    work = asyncio.create_task(in_slices(forecast(court.world(), court.debate.id)))
    waits = []
    while not work.done():
        before = process_time()
        await asyncio.sleep(0)
        waits.append(process_time() - before)
    work = "Another table's longest wait during the largest forecast, against its being done in one piece"
    return Figure(work, max(waits) * 1e3, sum(waits) * 1e3, "ms", Ratio.QUICKER, TARGET)


def figure() -> Figure:
    return asyncio.run(longest_wait(largest_debate()))
