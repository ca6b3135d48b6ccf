"""Finding why a button is stale, as docs/architecture.md describes it."""

import logging
import re
import subprocess
import sys

from bot.ui import controls
from tests.tables import DEALT

A_ROUND_LATE = """
gm> /table open
ann> /character create game:l5r name:Hotaru
gm> /character create game:l5r name:Gunpei
gm> /debate start topic:Fields
gm> /debate faction name:Crane intent:Ours members:Hotaru
gm> /debate faction name:Lion intent:Theirs members:Gunpei
gm> /debate begin
ann> [Declare]
ann> [Speech]
gm> /gm next
ann> {speech:"Too late."}
"""


async def test_the_log_says_why_a_press_was_stale(stage, caplog):
    caplog.set_level(logging.DEBUG, "bot.play.runner")
    board = [shown for shown in await stage.play(DEALT) if shown.place == "table" and "Fold" in shown.labels][-1]
    stamp = controls.read(board.custom_ids[0]).origin.stamp
    await stage.play("ann> [See]\nbob> [See]")

    await stage.press("ann", board, "See")
    assert caplog.messages[-1].endswith("stale: holdem.see was served before")

    await stage.press("ann", board, "Call")
    assert f"stale: holdem.call, stamped {stamp}, fails InConflict.is_current: expires=WITH_TURN" in caplog.messages[-1]


def test_a_rehearsal_can_print_why_a_debates_button_was_stale(tmp_path):
    (scene := tmp_path / "stale.scene").write_text(A_ROUND_LATE)
    command = [sys.executable, "-m", "bot", "rehearse", "--debug", scene]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert re.search(r"stale: debate.declare, stamped \d+, fails Declare.is_current: .* epoch=\d+ latest=\d+", printed)
