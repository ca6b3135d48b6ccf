from tests.cogs.privacy.stored import found_in_bytes, rows
from tests.tables import DEALT


def is_stored(stage):
    return bool(rows(stage, "SELECT * FROM tables"))


async def hear(stage, event, **changes):
    """A gateway event about the server, which itself stays as it is."""
    stage.server._backend.emit(event, {"id": str(stage.server.guild_id), "name": "Rehearsal"} | changes)
    await stage.settle()


async def test_a_servers_data_goes_thirty_days_after_the_bot_does_whatever_the_restarts(stage):
    await stage.play(DEALT)
    stage.server.remove_bot()
    await stage.play("! wait 20d\n! restart\n! wait 9d")
    assert is_stored(stage)
    await stage.play("! wait 25h")
    assert found_in_bytes(stage, ["backs down", "fencer", stage.server.guild_id, stage.server.member("ann").id]) == []


async def test_a_removal_while_offline_counts_from_the_next_start(stage):
    await stage.play(DEALT)
    await stage.bot.remove_cog("Removals")
    stage.server.remove_bot()
    await stage.play("! wait 40d\n! restart\n! wait 29d")
    assert is_stored(stage)
    await stage.play("! wait 25h")
    assert not is_stored(stage)


async def test_coming_back_cancels_it_whether_or_not_the_bot_is_running(stage):
    await stage.play(DEALT)
    await hear(stage, "GUILD_DELETE")
    assert rows(stage, "SELECT purpose FROM alarms") == [("abandoned",)]
    await hear(stage, "GUILD_CREATE")
    assert rows(stage, "SELECT purpose FROM alarms") == []
    await hear(stage, "GUILD_DELETE")
    await stage.play("! restart")
    assert rows(stage, "SELECT purpose FROM alarms") == []
    await stage.play("! wait 31d\nann> /hand\n? ann: A♠")


async def test_an_outage_is_not_a_removal(stage):
    await stage.play(DEALT)
    await hear(stage, "GUILD_DELETE", unavailable=True)
    await stage.server.as_bot(stage.bot.get_cog("Removals").on_ready())
    await stage.play("! wait 31d")
    assert is_stored(stage)
    assert rows(stage, "SELECT purpose FROM alarms") == []


async def test_an_alarm_that_rings_although_the_bot_is_back_deletes_nothing(stage):
    await stage.play(DEALT)
    await hear(stage, "GUILD_DELETE")
    await stage.bot.remove_cog("Removals")
    await hear(stage, "GUILD_CREATE")
    await stage.play("! wait 31d")
    assert is_stored(stage)
