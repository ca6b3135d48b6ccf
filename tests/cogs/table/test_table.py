import sqlite3
from contextlib import closing

import pytest

from bot.registry import registry
from tests.tables import DEALT, SEATED, refusal


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("bob> /table open", "already has a table"),
        ("bob> /table open", "/table takeover"),
        ("gm@screen> /table open", "is a GM channel"),
        ("gm@dm> /table open", "lives in a server"),
        ("ann> /table join", "already have a seat"),
        ("ann> /table leave player:bob", "Only the GM"),
        ("ann> /table close", "Only the GM"),
        ("ann> /table move", "Only the GM"),
        ("ann> /table gm user:ann", "Only the GM"),
        ("ann> /table settings name:two_card_hands", "Only the GM"),
        ("gm> /table settings name:card", "could be two"),
        ("gm> /table settings name:two_card_hnads", "Did you mean two\\_card\\_hands"),
        ("gm> /table settings name:two_card_hands value:maybe", "on or off"),
        ("gm> /table gm user:gm remove:true", "needs a GM"),
        ("gm> /table move gm_channel:#table", "must differ"),
    ],
)
async def test_a_refusal_says_why(stage, line, sentence):
    await stage.play(SEATED)
    assert sentence in await refusal(stage, line)


async def test_a_channel_with_no_table_says_how_to_open_one(stage):
    assert "/table open" in await refusal(stage, "ann> /hand")


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(stage):
    stage.server.set_overwrite("table", "bot", send_messages=False)
    assert "Send Messages" in await refusal(stage, "gm> /table open")


async def test_a_thread_uses_its_parents_table_and_a_forum_post_can_have_its_own(stage):
    stage.server.add_thread("aside")
    stage.server.add_channel("forum", forum=True)
    stage.server.add_thread("post", "forum")
    await stage.play(f"""{DEALT}
        ann@aside> /holdem see
        ? table: Ada stays in
        gm@post> /table open gm_channel:#screen
        cat@post> [Join]
        ? post: cat takes a seat
        gm@screen> /holdem status
        ? gm: who backs down
    """)


async def test_a_table_moves_with_its_game_even_from_a_deleted_channel(stage):
    stage.server.add_channel("new")
    await stage.play(DEALT)
    stage.server.delete_channel("table")
    await stage.play("""
        ann@dm> /holdem see
        ? screen: cannot post
        gm@new> /table move
        ? new: Ada stays in
        bob@new> [See]
        ? new: Bo stays in
    """)


async def test_leaving_asks_first_and_passes_no_hand_to_the_gm(stage):
    await stage.play(f"""{DEALT}
        ann> /table leave
        ann> [Leave anyway]
        ? table: Bo to bet
        gm> /hand
        ?! gm: A♠
        gm> /gm undo
        ? gm: final
        bob> /table status
        ? bob: Players bob Bo
    """)


async def test_a_setting_is_changed_from_its_menu_and_announced(stage):
    await stage.play(f"{SEATED}gm> /table settings\ngm> [Change a setting = Two-card]\n? table: Two-card hands: now on")


async def test_a_stranger_who_presses_a_board_is_offered_a_seat(stage):
    await stage.play("""gm> /table open
        ann> /character create game:warring name:Ada
        gm> /holdem start stakes:"who pays?" players:"Ada 2, Bandit 1"
        cat> [See]
        cat> [Take a seat]
        ? table: cat takes a seat
    """)


async def test_a_change_is_answered_with_its_own_group_of_settings(stage):
    await stage.play(f"""{SEATED}gm> /table settings name:reminder_hours value:48
        ? gm: types a number
        ?! gm: Two-card hands
        gm> [All settings]
        ? gm: Two-card hands
    """)


async def test_a_gm_away_from_the_room_is_told_what_their_ruling_did(stage):
    await stage.play("""gm> /table open gm_channel:#screen
        ann> /character create game:warring name:Ada
        gm@screen> /holdem start stakes:"who pays?" players:"Ada 2, Bandit 1"
        gm@screen> /gm deadline when:12h
        ? only:gm: Players have 12 hours
    """)


async def test_a_bad_value_for_any_setting_is_answered_with_what_it_takes(stage):
    await stage.play(SEATED)
    for name in registry.settings:
        answer = await refusal(stage, f"gm> /table settings name:{name} value:zzz")
        assert "Choose from" in answer or "Use a whole number from" in answer
    await stage.play("gm> /table settings name:reminder_hours value:337\n? gm: Use a whole number from 1 to 336")


async def test_closing_asks_first_and_leaves_nothing_stored(stage):
    await stage.play(f"{DEALT}gm> /table close\nann> /hand\n? ann: A♠\ngm> [Close the table]\n? table: closed")
    await stage.play("gm> /table open\nann> [See]\n? ann: has been closed")
    with closing(sqlite3.connect(stage.database)) as database:
        assert "backs down" not in "".join(database.iterdump())


async def test_a_setting_is_found_by_the_title_that_its_list_shows(stage):
    await stage.play(f"""{SEATED}gm> /table settings name:"Hours before a reminder" value:12
        ? table: Hours before a reminder now 12
        gm> /table settings name:"two-card" value:on
        ? table: Two-card hands now on""")


async def test_a_new_nickname_is_taken_up_at_a_public_move_in_the_server_and_outlasts_undo(stage):
    await stage.play(f"{DEALT}! channel cellar: gm, ann\ngm> /table room channel:#cellar")
    stage.server.set_nickname("ann", "Lady Ada")
    stage.server.set_nickname("gm", "Narrator")
    await stage.play("""
        ann> /catchup
        ann@cellar> /say speech:Hush
        bob> /table status
        ?! bob: Lady
        ann> /holdem see
        gm@screen> /gm undo
        ann@dm> /holdem see
        ! restart
        bob> /table status
        ? bob: run by Narrator
        ? bob: Players: Lady Ada
    """)


async def test_a_returning_player_who_makes_their_character_again_is_told_how_to_get_the_old_one(stage):
    await stage.play(f"{SEATED}ann> /table leave")
    assert "/character give" in await refusal(stage, "ann> /character create game:warring name:Ada")
    assert "/character give" not in await refusal(stage, "ann> /character create game:warring name:Bo")
