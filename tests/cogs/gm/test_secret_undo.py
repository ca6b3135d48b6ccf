"""The table did not see a secret move, so it must not see its undo."""

from tests.cogs.strife.openings import CHOICE, started
from tests.secrecy import assert_indistinguishable
from tests.tables import last

ROLL = f"{CHOICE}ann> /strife incite target:Cy\n"
UNDO = "gm@screen> /gm undo\n"


async def test_the_board_its_deadline_and_other_players_panels_outlast_the_undo_and_redo_of_a_secret_roll():
    before, after = f"{started()}bob> /hand\n{ROLL}", "! dice 8, 8, 4, 4, 2, 1, 1\nbob> [▶ Incite]\n? bob: keep 3"
    await assert_indistinguishable(
        f"{before}{UNDO}gm@screen> /gm redo\n{after}",
        f"{before}gm@screen> /gm panel\ngm@screen> /gm panel\n{after}",
        to=("table", "bob"),
        timed=True,
    )


async def test_the_player_who_rolled_is_told_and_can_still_use_the_board(stage):
    await stage.play(f"""{started()}{ROLL}{UNDO}
        ? dm:ann: undoes a move that the table did not see
        ann> [My turn]
        ? ann: Incite Cy
    """)


async def test_the_panels_of_those_who_knew_expire(stage):
    await stage.play(f"{started()}{ROLL}gm> /hand")
    panels = {"ann": last(stage, "only:ann"), "gm": (await stage.play("gm> [Cy's turn]"))[-1]}
    await stage.play(f"{UNDO}{ROLL}")
    for user, panel in panels.items():
        button = next(each for each in panel.parts if each.label.startswith(("Highest", "▶")))
        await stage.server.tap(user, panel, button, [])
        await stage.settle()
        assert "moment has passed" in stage.shown[-1].text
