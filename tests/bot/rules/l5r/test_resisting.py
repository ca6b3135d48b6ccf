import pytest

from bot.engine.events import GMS
from bot.rules.l5r.breach_refunds import RefundOffered, minor_breach_refunds
from bot.rules.l5r.resisting import VoidInDefence
from bot.rules.l5r.results import Rolled
from bot.rules.l5r.rolling import DefenceRerolled, RerollOffered, SheetRoll, TakeReroll, TechniqueWorked, UseTechnique
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.state import Sight
from tests.bot.rules.l5r.test_rolling import roll, sheet, table


def contest(game, dice, *faces, **options):
    return roll(game, dice, *faces, target=game.id("Bo"), **options)


def sides(game):
    return next(event.sides for to, event in game.events if to == GMS and isinstance(event, Rolled))


def totals(game):
    return [side.total for side in sides(game)]


@pytest.mark.parametrize(("order", "pool", "left"), [("always", "4k3", 1), ("ask", "3k2", 2), ("never", "3k2", 2)])
def test_a_defender_spends_void_only_on_an_order_of_always(order, pool, left):
    game = contest(table(bo=f"etiquette 1, void defence {order}"), "courtier vs etiquette")
    assert (str(sides(game)[1].roll.pool), sheet(game, "Bo").void_points) == (pool, left)


def test_a_defender_answers_each_technique_until_their_void_runs_out():
    game = table("doji courtier 4", "void defence always")
    use = UseTechnique(key="doji4", target=game.id("Bo"))
    assert [len(game.do("ann", use).told(VoidInDefence)) for _ in range(3)] == [1, 1, 0]


def test_a_cowed_defender_keeps_their_void_point():
    game = table("yoritomo courtier 4", "void defence always")
    use = UseTechnique(key="yoritomo4", target=game.id("Bo"))
    game.chance.dice = [9, 9, 1, 1, 1]
    assert game.do("ann", use).told(TechniqueWorked)
    assert not game.do("ann", use).told(VoidInDefence)


@pytest.mark.parametrize("sight", [Sight.ME, Sight.GM, Sight.BOTH])
def test_a_secret_roll_costs_the_defender_nothing(sight):
    game = table(bo="sincerity 1, yasuki courtier 2, void defence always")
    contest(game, "courtier vs sincerity", 9, 9, 9, 9, 1, 1, 1, sight=sight)
    assert (sheet(game, "Bo").void_points, sheet(game, "Bo").uses) == (2, {})


def test_the_gm_can_call_raises_and_spend_void_for_the_defender_within_their_limits():
    game = table(bo="etiquette 1")
    asked = SheetRoll(actor=game.id("Ai"), target=game.id("Bo"), dice="courtier vs etiquette void r:1")
    game.refuses("gm", asked.but(dice="courtier vs etiquette r:3"), "Bo can make at most 2")
    game.chance.dice = [6] * 8
    assert (totals(game.do("gm", asked)), sheet(game, "Bo").void_points) == ([12, 13], 1)


@pytest.mark.parametrize(("order", "result"), [("always", [12, 18]), ("ask", [12, 18]), ("never", [12, 2])])
def test_a_defender_rerolls_a_loss_against_the_dice_that_beat_them(order, result):
    game = table(bo=f"sincerity 1, yasuki courtier 2, rerolls {order}")
    assert totals(contest(game, "courtier vs sincerity", 6, 6, 6, 6, 1, 1, 1, 9, 9, 9)) == result
    assert "Yasuki" not in game.said["table"]


def test_each_side_of_a_contest_rerolls_once():
    game = table("sincerity 1, yasuki courtier 2", "sincerity 1, yasuki courtier 2")
    contest(game, "sincerity vs sincerity", *[1] * 3, *[2] * 3, *[3] * 3, *[4] * 3)
    assert (totals(game), len(game.told(DefenceRerolled))) == ([6, 8], 1)
    assert [sheet(game, name).used("yasuki2", Per.NIGHT) for name in ("Ai", "Bo")] == [1, 1]


def test_a_reroll_that_was_asked_about_faces_the_same_defence():
    game = table("sincerity 1, yasuki courtier 2, rerolls ask")
    (offer,) = contest(game, "sincerity vs etiquette", 1, 1, 1, 7, 7).told(RerollOffered)
    game.chance.dice = [8] * 5
    assert totals(game.do("ann", TakeReroll(serial=offer.serial))) == [16, 14]


def test_an_apology_offers_back_what_a_minor_breach_took_even_if_it_cost_a_rank():
    offered = [minor_breach_refunds(honor) for honor in (10, 29, 40, 48, 49, 63, 100)]
    assert offered == [(), (1,), (1,), (2, 1), (2,), (2,), ()]
    game = table("path doji apologist, awareness 3", "honor 1.0")
    game.chance.dice = [9] * 3
    assert game.do("ann", UseTechnique(key="apologist", target=game.id("Bo"))).told(TechniqueWorked)
    assert not game.told(RefundOffered)


def test_a_player_cannot_spend_a_defenders_free_raises():
    game = table(bo="etiquette 10")
    game.refuses("ann", SheetRoll(target=game.id("Bo"), dice="courtier vs etiquette effect:1"), "own player or the GM")
