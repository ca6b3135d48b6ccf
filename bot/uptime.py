"""When the bot was down, which puts deadlines off."""

import json

from storage import queries, statements
from storage.database import Database
from storage.writer import Write

Outage = tuple[float, float]
# Seconds. A shorter gap, such as a restart, moves no deadline.
SHORTEST_OUTAGE = 60
# Longer than any deadline runs.
KEPT_FOR = 400 * 86_400
MOST_KEPT = 200
# An outage that ends further ahead than this came from a wrong clock, and would hold every deadline until then.
MOST_AHEAD = 86_400


class Uptime:
    """After a crash, an outage is counted from the last sign of life. That can only make a deadline later."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.outages: list[Outage] = []

    async def start(self, now: float) -> float:
        """Call as the bot starts. Returns when it was last known to be up."""
        stored = await queries.meta_value(self._database, "outages") or "[]"
        self.outages[:] = [(down, up) for down, up in json.loads(stored) if -KEPT_FOR < up - now < MOST_AHEAD]
        alive = float(await queries.meta_value(self._database, "alive") or 0)
        return max(alive, await queries.last_move_at(self._database)) or now

    def alive(self, now: float) -> Write:
        return statements.PUT_META("alive", str(now))

    def note_outage(self, down: float, now: float) -> list[Write]:
        """Count an outage that has just ended. Returns what stores it, which is nothing for a short one."""
        down = max([down, *(up for _, up in self.outages[-1:])])
        if now - down < SHORTEST_OUTAGE:
            return []
        self.outages.append((down, now))
        if len(self.outages) > MOST_KEPT:
            self.outages[:2] = [(self.outages[0][0], self.outages[1][1])]
        return [statements.PUT_META("outages", json.dumps(self.outages)), self.alive(now)]
