import threading
from unittest.mock import patch

import pytest

from bot.play import boards
from bot.play.work_limits import SLOW_CAST_SIZE
from tests.tables import DEALT, text


@pytest.mark.parametrize(("npcs", "on_the_loop"), [(0, True), (SLOW_CAST_SIZE, False)])
async def test_a_crowd_is_played_and_worded_off_the_event_loop(stage, npcs, on_the_loop):
    await stage.play(DEALT)
    for number in range(npcs):
        await stage.play(f'gm> /character create game:warring name:Extra{number} stats:"liar 1"')
        await stage.play(f"gm> /gm add character:Extra{number}")
    threads, panel = [], boards.panel

    def noting(*arguments):
        threads.append(threading.current_thread())
        return panel(*arguments)

    with patch.object(boards, "panel", noting):
        assert text(await stage.play("ann> /hand\nann> /holdem see"), "table")
    assert len(threads) > 1
    assert {thread is threading.main_thread() for thread in threads} == {on_the_loop}
