import asyncio
from types import SimpleNamespace

from bot.delivery import pacer
from bot.delivery.pacer import CRAWL, TOO_MANY_REFUSED, Pacer


def ask(paced, tables, gone):
    async def request(table):
        await paced.turn(table)
        gone.append(table)

    return [asyncio.create_task(request(table)) for table in tables]


async def test_a_seconds_allowance_goes_at_once_and_the_rest_waits_for_the_next(clock):
    gone = []
    ask(Pacer(50), range(120), gone)
    counts = []
    for seconds in (0, 1, 0.11, pacer.SECOND + 0.01):
        await clock(seconds)
        counts.append(len(gone))
    assert counts == [50, 50, 100, 120]


async def test_a_table_with_many_destinations_gets_no_more_turns_than_any_other(clock):
    gone = []
    ask(Pacer(4), [1] * 30 + [2, 3], gone)
    await clock(0)
    await clock(2)
    assert gone[4:] == [1, 2, 3, 1]


async def test_a_request_that_is_part_of_an_answer_goes_first_but_within_the_allowance(clock):
    gone = []
    ask(Pacer(2), [1, 2, 3, 4, None, None], gone)
    await clock(0)
    assert gone == [1, 2]
    await clock(1.1)
    assert gone == [1, 2, None, None]


async def test_a_place_that_was_paid_for_is_paid_again_if_its_request_comes_too_late(clock):
    gone, paced = [], Pacer(1)

    async def send(_):
        gone.append("late")
        return SimpleNamespace(status=200)

    async def held_back():
        await paced.reserve_turn()
        await asyncio.sleep(1.5)
        await paced.around(SimpleNamespace(headers={"Authorization": ""}), send)

    task = asyncio.create_task(held_back())
    ask(paced, [1], gone)
    for seconds in (0, 1.1, 0.5):
        await clock(seconds)
    assert gone == [1]
    await clock(0.6)
    assert gone == [1, "late"]
    await task


async def test_a_cancelled_request_gives_up_its_turn(clock):
    gone = []
    tasks = ask(Pacer(1), [1, 2, 3], gone)
    await clock(0)
    tasks[1].cancel()
    await clock(2)
    assert gone == [1, 3]


async def test_halfway_to_a_ban_the_pace_is_too_slow_to_reach_it_and_recovers_afterwards(clock):
    gone, paced = [], Pacer(50)
    for _ in range(TOO_MANY_REFUSED):
        paced.count_refusal()
    ask(paced, range(50), gone)
    await clock(0)
    assert len(gone) == CRAWL
    await paced.turn(None)
    assert TOO_MANY_REFUSED + CRAWL * pacer.BAN_WINDOW < 10_000
    await clock(pacer.BAN_WINDOW + 1)
    assert len(gone) == 50


async def test_a_request_keeps_its_place_for_a_second_after_discords_reply(clock):
    gone, paced = [], Pacer(1)
    turn = await paced.turn(1)
    ask(paced, [2], gone)
    await clock(0.5)
    paced.answered(turn)
    await clock(0.9)
    assert gone == []
    await clock(0.2)
    assert gone == [2]
