import asyncio

from bot.delivery.retries import Retries, Setback


class Destinations:
    """Each try is answered at once. A table's server has the same number as the table."""

    def __init__(self, setback, failing):
        self.retries = Retries(self._start)
        self.failing, self.tries = set(failing), []
        self._setback = setback

    def _start(self, line):
        self.retries.started(line)
        self.tries.append(line[0])
        asyncio.get_running_loop().call_soon(self._finish, line)
        return True

    def _finish(self, line):
        if line[0] in self.failing:
            self.retries.failed(line, line[0], self._setback, refused=self._setback is not Setback.TEMPORARY)
        else:
            self.retries.cleared(line)


def lines(tables):
    return [(table, "table") for table in tables]


async def test_ten_thousand_stuck_tables_use_an_eighth_of_the_refusals_that_bring_a_ban(clock):
    stuck = Destinations(Setback.REFUSED, range(10_000))
    stuck.retries.probe_first(lines(range(10_000)))
    for _ in range(600):
        await clock(1)
    assert 1000 < len(stuck.tries) <= 1220


async def test_a_table_whose_server_changes_is_tried_ahead_of_thousands_that_are_stuck(clock):
    stuck = Destinations(Setback.REFUSED, range(5000))
    stuck.retries.probe_first(lines(range(5000)))
    await clock(1)
    mended, before = stuck.tries[0], len(stuck.tries)
    stuck.retries.probe_first(stuck.retries.stuck_in(mended))
    await clock(0.5)
    assert stuck.tries[before] == mended


async def test_a_backlog_that_is_not_refused_is_not_rationed(clock):
    healthy = Destinations(Setback.REFUSED, ())
    healthy.retries.probe_first(lines(range(200)))
    for _ in range(5):
        await clock(0)
    assert sorted(healthy.tries) == list(range(200))


async def test_an_outage_is_tried_again_after_a_second_and_then_less_often(clock):
    down = Destinations(Setback.TEMPORARY, [1])
    down.retries.probe_first(lines([1]))
    counts = []
    for seconds in (0, 1.01, 3, 1.01):
        await clock(seconds)
        counts.append(len(down.tries))
    assert counts == [1, 2, 2, 3]


async def test_a_destination_that_is_gone_is_not_tried_again_unprompted(clock):
    gone = Destinations(Setback.GONE, [1])
    gone.retries.probe_first(lines([1]))
    await clock(0)
    await clock(86_400)
    assert gone.tries == [1]
