from tests.tables import DEALT, refusal

ON = "gm> /table settings name:reminders value:on\n"


def reminders(shown):
    return [(message.to, list(message.pings)) for message in shown if "A reminder" in message.text]


async def test_reminders_are_off_until_the_gm_asks_and_then_cover_a_wait_already_long(stage):
    assert not reminders(await stage.play(f"{DEALT}! wait 3d"))
    assert reminders(await stage.play(f"{ON}! wait 1s")) == [("table", ["ann"])]


async def test_a_decision_is_reminded_once_across_restarts(stage):
    assert not reminders(await stage.play(f"{DEALT}{ON}! wait 23h\n! restart"))
    assert reminders(await stage.play("! wait 2h")) == [("table", ["ann"])]
    assert not reminders(await stage.play("! restart\n! wait 3d"))
    await stage.play("ann> [Play]\n? ann: A♠\nann> [See]")
    assert reminders(await stage.play("! wait 25h")) == [("table", ["bob"])]


async def test_acting_in_time_puts_the_reminder_off_and_an_npcs_goes_to_the_gm(stage):
    await stage.play(f"{DEALT}{ON}gm> /table settings name:reminder_hours value:2")
    assert not reminders(await stage.play("! wait 90m\nann> /holdem see\n! wait 90m\nbob> /holdem see\n! wait 90m"))
    assert reminders(await stage.play("! wait 1h")) == [("screen", ["gm"])]
    assert "no value" in await refusal(stage, "gm> /table settings name:reminder_hours value:0")


async def test_no_reminder_follows_switching_off_or_the_end(stage):
    assert not reminders(await stage.play(f"{DEALT}{ON}gm> /table settings name:reminders value:off\n! wait 2d"))
    assert not reminders(await stage.play(f"ann> /holdem see\n{ON}gm> /gm end\n! wait 2d"))


async def test_each_private_reminder_is_headed_with_the_room_of_its_conflict(stage):
    await stage.play(f"""! thread den
        {DEALT}{ON}ann> /holdem see
        bob> /holdem see
        gm> /character create game:warring name:Di
        gm@den> /holdem start stakes:"who pays?" players:"Di, Cy"
    """)
    shown = [stage.server.with_names(each.text) for each in await stage.play("! wait 25h") if each.to == "screen"]
    assert {("#den" in each, "who pays?" in each) for each in shown} == {(True, True), (False, False)}
