from tests.tables import DEALT, SEATED, last, text


async def test_a_doubled_press_acts_once_and_shows_the_current_panel(stage):
    await stage.play(
        f'{SEATED}gm> /character copy name:Cy new_name:Di\ngm> /holdem start stakes:x players:"Cy, Di, Ada"'
    )
    board = last(stage, "table")
    await stage.press("gm", board, "See")
    await stage.play("! restart")
    (again,) = await stage.press("gm", board, "See")
    assert "moment has passed" in again.text
    assert "See (stay in)" in again.controls
    assert text(stage.shown, "table").count("stays in") == 1


async def test_a_button_from_before_a_raise_cannot_see_that_raise(stage):
    await stage.play(DEALT)
    board = last(stage, "table")
    await stage.play('ann> /holdem see\nbob> /holdem raise stakes:"who dies?"\ngm> /holdem see')
    assert "moment has passed" in text(await stage.press("ann", board, "See"), "only:ann")


async def test_a_form_left_open_while_the_turn_passed_is_stale(stage):
    await stage.play(
        f"{DEALT}ann> [Raise]\ngm> /gm skip\nbob> [See]\ngm> [See]\nann> {{stakes:late}}\n? ann: has passed"
    )
    assert "late" not in text(stage.shown, "table")


async def test_a_button_still_works_after_a_month_and_a_restart(stage):
    await stage.play(f"{DEALT}! wait 31d\n! restart\nann> [See]\n? table: Ada stays in")


async def test_a_command_in_a_dm_finds_the_table_and_asks_when_two_fit(stage):
    stage.server.add_channel("second")
    await stage.play(f"""{DEALT}
        gm@second> /table open name:Saloon
        ann@second> /character create game:warring name:Eve
        gm@second> /character create game:warring name:Fay
        ann@dm> /holdem see
        ? table: Ada stays in
        gm@second> /holdem start stakes:y players:"Eve, Fay"
        ? dm:ann: Saloon
        ann@dm> /holdem see
        ? ann: Which table
        ann@dm> [Saloon]
        ? second: Eve stays in
    """)


async def test_a_gm_who_also_plays_elsewhere_is_not_told_by_dm_that_they_are_no_gm(stage):
    await stage.play(f"! channel second\n{DEALT}ann@second> /table open\nann@dm> /gm end\n? ann: Nothing is running")


async def test_users_text_stays_text(stage):
    name = "@everyone <@&1> **x\\\\"
    await stage.play(f'gm> /table open\n! wait 3m\nann> /character create game:warring name:"{name}"')
    shown = last(stage, "table")
    assert shown.text == "**@\u200beveryone \\<@&1> \\*\\*x\\\\** enters, played by ann."
    assert not shown.pings


async def test_a_refused_form_hands_back_what_was_written_in_it(stage):
    speech = "I holster my sword and walk into the rain."
    await stage.play(f'{DEALT}ann> [Fold]\ngm> /gm skip\nann> {{how:"{speech}"}}\n? only:ann: {speech}')
    await stage.play(f'bob> [Raise]\nbob> {{stakes:"{speech}" damage:x}}\n? only:bob: {speech}\n?! table: holster')
