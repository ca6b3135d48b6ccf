import pytest
from sqlalchemy import select

from bot.play.alarm_types import Alarm
from bot.registry import registry
from storage import queries, schema, statements
from tests.tables import SEATED


@pytest.fixture
def bell():
    class Bell(Alarm, purpose="bell"):
        def __init__(self):
            self.rung, self.faults = [], []

        async def ring(self, services, table):
            if self.faults:
                raise self.faults.pop()
            self.rung.append(table)

    registry.alarms.add("bell", Bell())
    yield registry.alarms["bell"]
    del registry.alarms["bell"]


async def set_in(stage, table, hours):
    due = stage.server.now.timestamp() + hours * 3600

    async def store():
        await stage.bot.services.table_cache.database.writer.commit([statements.PUT_ALARM(table, "bell", due)])
        stage.bot.services.runner.alarms.expect(due)

    await stage.server.as_bot(store())


async def stored(stage):
    return await stage.bot.services.table_cache.database.rows(select(schema.alarms))


async def test_alarms_ring_once_in_order_of_time_across_a_restart(stage, bell):
    for table, hours in ((1, 50), (2, 1), (3, 2), (4, 3)):
        await set_in(stage, table, hours)
    await set_in(stage, 3, 60)
    await stage.bot.services.table_cache.database.writer.commit([statements.DELETE_ALARM(4, "bell")])
    await stage.play("! restart\n! wait 4h")
    assert bell.rung == [2]
    await stage.play("! restart\n! wait 3d\n! restart\n! wait 3d")
    assert bell.rung == [2, 1, 3]
    assert not await stored(stage)


async def test_an_alarm_that_fails_rings_again_and_holds_up_no_other(stage, bell):
    bell.faults.append(OSError())
    await set_in(stage, 1, 1)
    await set_in(stage, 2, 1.01)
    await stage.play("! restart\n! wait 62m")
    assert bell.rung == [2]
    await stage.play("! wait 5m")
    assert bell.rung == [2, 1]


async def test_a_start_loads_no_table_whose_alarm_is_not_due_and_closing_deletes_it(stage, bell):
    await stage.play(SEATED)
    (table,) = await queries.tables_of_guild(stage.bot.services.table_cache.database, stage.server.guild_id)
    await set_in(stage, table, 5)
    await stage.play("! restart\n! wait 1h")
    assert not stage.bot.services.table_cache._tables
    await stage.play("gm> /table close\ngm> [Close the table]")
    assert not await stored(stage)
