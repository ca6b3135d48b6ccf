import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.delivery import retries, wire
from bot.registry import registry
from tests.tables import DEALT, SEATED, START, last, text

DEAL = f"! cards 2C, AS, KH, QD\n{START}"


@contextmanager
def failing(stage, statement):
    """The database refuses such statements, as in `DELETE ON outbox`."""
    with closing(sqlite3.connect(stage.database, isolation_level=None, timeout=30)) as connection:
        connection.execute(f"CREATE TRIGGER fault BEFORE {statement} BEGIN SELECT RAISE(ABORT, 'disk trouble'); END")
        yield
        connection.execute("DROP TRIGGER fault")


async def test_a_dm_that_discord_refuses_for_good_is_told_to_the_gm_and_its_reader_and_waits_in_hand(stage):
    await stage.play(SEATED)
    stage.server.fail_sends("dm:ann", status=400, code=50035)
    await stage.play(
        f"""{DEAL}
        ? screen: refused a private message to ann
        ?! screen: A♠
        ann> /holdem see
        ? ann: refused one of my DMs
        ann> /hand
        ? ann: Ada holds A♠
        """
    )


async def test_a_message_that_was_deleted_before_it_was_sent_again_counts_as_delivered(stage):
    await stage.play(DEALT)
    stage.server.fail_sends("table", status=404, code=10008)
    assert "refused" not in text(await stage.play("ann> /holdem see\nbob> /holdem see\n? table: Bo stays in"))


async def test_a_gm_whose_every_dm_is_refused_hears_in_their_next_answer_and_nothing_loops(stage):
    await stage.play(SEATED.replace(" gm_channel:#screen", "").replace("gm@screen", "gm"))
    stage.server.fail_sends("dm:gm", status=400, code=50035, times=None)
    await stage.play(DEAL.replace("gm@screen", "gm") + "gm> /gm skip\n? gm: refused one of my DMs")
    assert sum(str(stage.server.channel("dm:gm").id) in request for request in stage.server.requests) <= 3


async def test_a_message_that_automod_blocks_leaves_the_table_its_buttons_and_the_gm_its_text(stage):
    await stage.play(DEALT)
    stage.server.fail_sends("table", status=400, code=200000)
    await stage.play('ann> /holdem raise stakes:"who is rude?"\n? table: AutoMod blocked\n? screen: AutoMod blocked')
    assert "See the raise" in last(stage, "table").labels
    await stage.play("?! table: rude\ngm@screen> /gm panel\n? gm: Ada raises who is rude\nbob> [See]\n? table: Bo sees")


async def test_a_blocked_channel_is_reported_once_for_each_spell_however_often_the_bot_restarts(stage):
    await stage.play(DEALT)
    for spell, player in enumerate(("ann", "bob"), 1):
        stage.server.set_overwrite("table", "bot", send_messages=False)
        await stage.play(f"{player}> /holdem see\n! restart\n! wait 1h")
        assert text(stage.shown, "screen").count("I cannot post") == spell
        stage.server.set_overwrite("table", "bot")
        assert "stays in" in text(await stage.settle(), "table")


async def test_whoever_moves_while_the_channel_is_blocked_is_told_why_nothing_appears(stage):
    await stage.play(DEALT)
    stage.server.set_overwrite("table", "bot", send_messages=False)
    await stage.play("ann> /holdem see\nbob> /holdem see\n? bob: I cannot post")
    assert "I cannot post" not in text(await stage.play("bob> /hand"))


@pytest.mark.parametrize(
    "lines",
    [
        "! bar table: bot\nann@dm> /holdem see\ngm@inn> /table move\n! admit table: bot\ngm> /table move",
        "gm@den> /gm move\n! lock den\nann@dm> /holdem see\n! delete den\n! wait 1m\nbob@dm> /hand",
    ],
    ids=["moved back", "deleted"],
)
async def test_no_answer_tells_of_a_block_once_its_messages_have_stopped_waiting(stage, lines):
    await stage.play(f"! channel inn\n! thread den\n{DEALT}{lines}")
    assert [shown.to for shown in stage.shown if "I cannot post" in shown.text] == ["screen"]


async def test_a_gm_letter_is_copied_to_dms_in_the_commit_that_removes_it(stage):
    await stage.play(SEATED)
    stage.server.set_overwrite("screen", "bob", view_channel=True)
    with failing(stage, "DELETE ON outbox WHEN old.audience = 'gms'"):
        await stage.play(f"{DEAL}?! dm:gm: Q♦")
    await stage.play("! restart\n! restart")
    assert text(stage.shown, "dm:gm").count("Q♦") == text(stage.shown, "dm:gm").count("bob can read it") == 1


async def test_messages_sent_while_the_disk_was_failing_are_not_sent_again_after_a_restart(stage):
    await stage.play(SEATED)
    with failing(stage, "DELETE ON outbox"):
        await stage.play(DEAL)
    assert await stage.play("! restart") == []


async def test_a_move_whose_commit_fails_is_refused_and_can_be_made_again(stage):
    await stage.play(DEALT)
    with failing(stage, "INSERT ON log"):
        await stage.play("ann> [See]\n? ann: could not save\n?! table: Ada stays in")
    await stage.play("ann> [See]\n? table: Ada stays in\n! restart\nbob> [See]\n? table: Bo stays in")


async def test_a_saved_move_is_not_called_unsaved_because_a_notice_could_not_be_stored(stage):
    await stage.play(f"! dm-closed ann\n{DEALT}")
    with failing(stage, "INSERT ON notices"):
        await stage.play("ann> /holdem see\n? table: Ada stays in\n?! ann: could not save")


async def test_a_picture_that_cannot_be_drawn_does_not_hold_up_its_words(stage, monkeypatch):
    await stage.play(SEATED)
    wire._drawn.clear()
    monkeypatch.setattr(registry.pictures["table"], "draw", lambda _: 1 / 0)
    with stage.expecting_errors() as errors:
        await stage.play(f"{DEAL}? table: 2♣")
    assert [type(error) for error in errors] == [ZeroDivisionError]


async def test_a_table_that_moves_away_from_a_blocked_channel_gets_its_messages_and_no_more_warnings(stage):
    stage.server.add_channel("annex")
    await stage.play(DEALT)
    stage.server.set_overwrite("table", "bot", send_messages=False)
    await stage.play("ann> /holdem see")
    assert "I cannot post" not in text(await stage.play("gm@screen> /table move channel:#annex\n? annex: Ada stays in"))


async def test_a_stored_dm_channel_that_is_not_the_bots_is_opened_afresh(stage):
    await stage.play(SEATED)
    with closing(sqlite3.connect(stage.database, timeout=30)) as connection, connection:
        connection.execute("REPLACE INTO dm_channels VALUES (?, 1234)", (stage.server.member("ann").id,))
    await stage.play(f"! restart\n{DEAL}? dm:ann: A♠")


async def test_a_table_that_is_mended_while_it_waits_its_turn_after_a_restart_goes_first(stage, monkeypatch):
    await stage.play(DEALT)
    stage.server.set_overwrite("table", "bot", send_messages=False)
    await stage.play("ann> /holdem see")
    # As if thousands of other tables had used up the allowance.
    monkeypatch.setattr(retries, "PROBES_AT_ONCE", 0)
    monkeypatch.setattr(retries, "PROBES_A_SECOND", 0.001)
    await stage.play("! restart")
    queue, elsewhere = stage.bot.services.courier._retries._queue, (0, "table")
    queue[elsewhere] = None
    queue.move_to_end(elsewhere, last=False)
    stage.server.set_overwrite("table", "bot")
    await stage.settle()
    assert list(queue).index(elsewhere) == 1


async def test_the_gm_is_told_the_permission_that_a_thread_needs_and_where_to_type_a_move(stage):
    await stage.play(f"{SEATED}! thread garden\n{START.replace('@screen', '@garden')}")
    stage.server.set_overwrite("table", "bot", send_messages_in_threads=False)
    await stage.play("""ann@garden> [See]
        ? screen: Send Messages in Threads
        ! delete table
        ann@dm> /table leave
        ann@dm> [Leave anyway]
        ? screen: To play elsewhere, the GM types /table move there
    """)


async def test_a_player_who_moves_from_outside_their_locked_room_is_told_and_an_outsider_is_not(stage):
    await stage.play(f"""{SEATED}! thread den: gm, ann, bot
        gm@den> /holdem start stakes:"who hangs?" players:"Cy, Ada"
        ! lock den
        gm@screen> /holdem see
        ann@dm> /holdem see
        ? ann: I cannot post in den
        bob@dm> /hand
        ?! bob: I cannot post
    """)


async def test_without_attach_files_pictures_are_left_out_and_play_and_deadlines_go_on(stage):
    await stage.play(f"{DEALT}gm> /gm deadline when:4h")
    stage.server.set_overwrite("table", "bot", attach_files=False)
    await stage.play("ann> [See]\n? table: Ada stays in\n! wait 5h\n? table: Time is up for Bo")
    assert text(stage.shown, "screen").count("Attach Files") == 1
    stage.server.set_overwrite("table", "bot")
    await stage.play("gm> /holdem see")
    assert last(stage, "table").files


async def test_pictures_are_left_out_of_an_archived_thread_too(stage):
    await stage.play(f'{SEATED}! thread garden\ngm@garden> /holdem start stakes:who players:"Ada, Cy"')
    stage.server.set_overwrite("table", "bot", attach_files=False)
    await stage.play("ann@garden> /holdem see\n! archive garden\ngm@screen> /holdem see\n? garden: Cy stays in")


async def test_the_first_to_move_in_a_blocked_channel_is_not_left_without_an_answer(stage):
    await stage.play(f"{DEALT}! bar table: bot\nann> [See]\n? ann: Your move is saved\n? screen: I cannot post")
