"""An NPC with no group is a group under its own name, which other sheets may use."""

import pytest

from bot.engine.gm.interventions import Admit
from bot.engine.sheet_moves import Rename
from bot.engine.undo import Undo
from bot.rules.parley import events, parties
from bot.rules.parley.actions import Connect, Defend, Hunt
from tests.bot.rules.parley.council import Council


def renamed(game, old, new):
    return game.do("gm", Rename(character=game.id(old), name=new))


@pytest.mark.parametrize("enemy", ["Trader", "Warlord"])
def test_an_enmity_follows_a_new_name(enemy):
    game = Council(Mayor=f"no enemy Raiders, enemy {enemy}").roll("Ada", Connect, 15, target="Mayor")
    renamed(game, enemy, "Khan")
    assert parties.connection_toward(game.world(), game.debate, game.id("Ada"), game.id("Khan")) == -2
    assert parties.enmities(game.world()) == game.debate.enmities


def test_an_enmity_follows_the_new_name_of_someone_who_joins_later():
    game = Council(("Ada", "Mayor"), Mayor="enemy Trader").roll("Ada", Connect, 15, target="Mayor")
    renamed(game, "Trader", "Khan").do("gm", Admit(character=game.id("Khan")))
    assert parties.connection_toward(game.world(), game.debate, game.id("Ada"), game.id("Khan")) == -2


@pytest.mark.parametrize("tie", ["party Trader", "group Trader"])
def test_allies_stay_allies(tie):
    game = renamed(Council(Warlord=tie), "Trader", "Khan")
    assert parties.allies(game.world(), game.debate, game.id("Khan")) == [game.id("Warlord"), game.id("Khan")]


def test_its_own_roadblock_does_not_turn_against_it():
    game = renamed(Council().roll("Trader", Defend, 10), "Trader", "Khan")
    assert game.roll("Khan", Hunt, 10).one(events.ReportedInFull).hunt_dc == 13


def test_a_name_that_nothing_rests_on_leaves_undo_working():
    game = renamed(Council().propose("Ada", 15), "Trader", "Khan")
    assert not game.do("gm", Undo()).debate.arguments
