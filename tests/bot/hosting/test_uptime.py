from bot.uptime import Uptime
from storage.database import Database

DAY = 86_400


async def test_a_restart_forgets_an_outage_that_a_wrong_clock_ended_in_the_future(tmp_path):
    database = await Database.open(f"sqlite:///{tmp_path}/games.db")
    uptime = Uptime(database)
    await database.writer.commit([*uptime.note_outage(DAY, 2 * DAY), *uptime.note_outage(3 * DAY, 60 * DAY)])
    await uptime.start(3 * DAY)
    await database.close()
    uptime.note_outage(4 * DAY, 5 * DAY)
    assert uptime.outages == [(DAY, 2 * DAY), (4 * DAY, 5 * DAY)]
