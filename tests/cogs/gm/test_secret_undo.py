"""The table did not see a secret move, so it must not see its undo."""

from tests.cogs.debate.openings import GATHERED
from tests.cogs.parley.well import started as parley
from tests.cogs.repartee.test_waiting import WAITING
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


async def test_a_player_is_told_though_only_the_answer_to_their_move_spoke_of_it(stage):
    await stage.play(f"""{WAITING}{UNDO}
        ? dm:ann: undoes a move that the table did not see
        ann@dm> [My hand]
        ann@dm> [Pass]
        ? table: Anne passes
        ?! bob: undoes
    """)


async def test_a_player_is_told_when_their_secret_move_is_undone_along_with_a_public_one(stage):
    await stage.play(f"""{started()}{ROLL.strip()} void:true
        gm> /gm award character:Ada change:"glory +1" public:true
        gm> /gm undo conflict:#4
        gm> [Undo both]
        ? dm:ann: undoes a move that the table did not see
    """)


async def test_the_gms_button_on_a_board_outlasts_the_undo(stage):
    await stage.play(f"""{GATHERED}gm@screen> /debate faction name:Lion popularity:2
        {UNDO}
        gm> [Begin]
        ? table: Round 1
    """)


async def test_a_redone_roll_can_be_kept_from_its_own_panel(stage):
    await stage.play(f"{started()}{ROLL}{UNDO}gm@screen> /gm redo\nann> [Highest]\n? table: Ada")


async def test_a_vote_that_is_undone_keeps_the_gms_date(stage):
    await stage.play(f"""{parley()}
        ann> /parley propose argument:"Share it"
        bob> /parley propose argument:"Sell it"
        gm@screen> [Rulings = Give players a vote]
        gm> /gm end
        gm> /gm deadline when:"Friday 18:00"
        ann> /parley vote argument:#1
        {UNDO}
        ! wait 8d
        ? table: Time is up Ada
    """)
