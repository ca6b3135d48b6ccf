"""A move that was made from one copy of a panel is not made again from another that was already open."""

import pytest

from tests.cogs.debate.openings import BEGUN
from tests.cogs.strife.openings import seated
from tests.tables import text

# Any move will do. It gives the next copy another stamp.
MEANWHILE = "gm> /character create game:mm name:Zed"
RESTING = seated(ada="strife 40, keep highest, intense passion art 2") + "! dice 9"


@pytest.mark.parametrize("label", ["Call on = Passion", "Meditate"])
async def test_an_older_panel_does_not_repeat_a_move(stage, label):
    older = (await stage.play(f"{RESTING}\nann> /hand"))[-1]
    await stage.play(f"{MEANWHILE}\nann> /hand\nann> [{label}]\n! restart")
    assert "That moment has passed" in text(await stage.press("ann", older, label))
    assert "That moment has passed" not in text(await stage.play(f"ann> /hand\nann> [{label}]"))


@pytest.mark.parametrize(("menu", "label"), [("Sengoku", "The Last Ferry"), ("Try it alone", "Sengoku")])
async def test_a_scene_that_was_started_in_one_room_can_start_in_another_but_not_there_again(stage, menu, label):
    await stage.play("gm> /table open\n! thread garden\n! thread den")
    older = (await stage.play(f"gm@garden> /play\ngm@garden> [{menu}]"))[-1]
    await stage.play(f"""{MEANWHILE}
        gm@garden> /play
        gm@garden> [{menu}]
        gm@den> /play
        gm@den> [{menu}]
        gm@garden> [{label}]
        gm@den> [{label}]
        ?! gm: That moment has passed""")
    assert "That moment has passed" in text(await stage.press("gm", older, label))


async def test_a_form_that_is_open_on_two_devices_gives_its_glory_once(stage):
    await stage.play(f"{BEGUN}\ngm@screen> /debate end winner:Crane\ngm@screen> [Record terms]")
    older = stage.server._forms["gm"]
    await stage.play(f"{MEANWHILE}\ngm@screen> [Record terms]\ngm@screen> {{glory:5}}\n? table: 0.5 Glory")
    stage.server._forms["gm"] = older
    await stage.play("gm@screen> {glory:5}\n? gm: That moment has passed")
