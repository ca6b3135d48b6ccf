"""Five-card draw."""

from bot.rules.holdem import events
from bot.rules.holdem.actions import Exchange, Stand
from bot.rules.holdem.draw import Escalate, Grant, TakeDraws
from bot.rules.holdem.rulings import Veto
from tests.bot.rules.holdem.saloon import (
    drawing,
    hand,
    losses,
)

HIGH_CARDS = "AS KH 9D 5C 3S"


def test_a_draw_deals_the_player_first_and_a_tie_goes_to_them():
    game = drawing(f"{HIGH_CARDS} AH KD 9C 5S 3H", difficulty=0)
    assert hand(game).participants[0].cards == ["A♠", "K♥", "9♦", "5♣", "3♠"]
    assert [shown.won for shown in game.act("Ada", Stand()).told(events.Showdown)[0].hands] == [True, False]


def test_the_difficulty_is_2_unless_the_gm_names_one():
    assert hand(drawing()).participants[1].exchanges == 2


def test_the_bot_plays_the_difficultys_draws_and_keeps_its_pair():
    game = drawing(f"{HIGH_CARDS} 8S 8H 2D 4C 6D 8C 7H", difficulty=2).act("Ada", Stand())
    assert game.told(events.Exchanged) == [events.Exchanged("The Difficulty", 2)]
    assert {"8♠", "8♥", "8♣"} < set(game.told(events.Showdown)[0].hands[1].cards)
    assert losses(game) == [("Ada", "is seen")]


def test_the_gm_may_take_the_draws_but_cannot_escalate_a_static_action():
    game = drawing(f"{HIGH_CARDS} 8S 8H 2D 4C 6D").do("gm", TakeDraws()).act("Ada", Stand())
    game.refuses("gm", Escalate(stakes="worse"), "cannot escalate a static action")
    assert game.do("gm", Exchange(cards=("2♦",))).do("gm", Stand()).told(events.Showdown)


def test_the_bot_makes_the_difficultys_draws_once_the_player_has_stood_and_the_gm_hands_them_back():
    game = drawing(gm_draws=True, difficulty=10)
    assert game.fork().do("gm", TakeDraws(gm_draws=False)).up() == ["Ada"]
    assert game.act("Ada", Stand()).do("gm", TakeDraws()).up() == ["GM"]
    assert game.do("gm", TakeDraws(gm_draws=False)).told(events.Showdown)


def test_nobody_escalates_out_of_turn_and_draws_are_granted_only_to_whoever_escalated():
    game = drawing(opponent="Cy 2")
    game.refuses("Cy", Escalate(stakes="is shamed"), "Ada's turn")
    game.act("Ada", Escalate(stakes="is caught")).act("Ada", Stand()).refuses("gm", Grant(), "already stood")


def test_escalating_buys_one_draw_the_gm_may_grant_more_and_the_loser_suffers_the_final_stakes():
    game = drawing(f"{HIGH_CARDS} 8S 8H 8D 8C 6D", player="Ada 0")
    game.refuses("Ada", Exchange(cards=("3♠",)), "Escalating buys another")
    game.act("Ada", Escalate(stakes="is caught")).refuses("gm", Grant(draws=0), "from 1 to 10")
    assert hand(game.fork().do("gm", Grant(draws=10))).participants[0].exchanges == 11
    assert hand(game.do("gm", Grant(draws=2))).participants[0].exchanges == 3
    assert losses(game.act("Ada", Stand())) == [("Ada", "is caught")]


def test_an_active_opponent_draws_by_rating_and_may_escalate_which_the_player_may_answer():
    game = drawing(f"8S 8H 8D 8C 6D {HIGH_CARDS}", opponent="Cy 2").act("Ada", Stand())
    assert game.act("Cy", Escalate(stakes="is shamed")).act("Cy", Stand()).up() == ["Ada"]
    assert hand(game).participants[1].exchanges == 3
    assert losses(game.act("Ada", Stand())) == [("Cy", "is shamed")]


def test_a_veto_takes_back_the_draws_that_were_granted_for_that_escalation():
    game = drawing().act("Ada", Escalate(stakes="is caught")).do("gm", Grant(draws=1))
    game.act("Ada", Escalate(stakes="is hanged")).do("gm", Grant(draws=2))
    assert [hand(game.do("gm", Veto())).participants[0].exchanges for _ in range(2)] == [3, 1]


def test_a_veto_leaves_no_draw_to_a_player_who_has_spent_the_one_that_they_bought():
    game = drawing(HIGH_CARDS, player="Ada 0").act("Ada", Escalate(stakes="is caught"))
    game.act("Ada", Exchange(cards=("3♠",))).do("gm", Veto())
    assert hand(game).participants[0].exchanges == 0


def test_a_vetoed_escalation_gives_no_new_turn_to_a_player_who_had_stood():
    game = drawing(opponent="Cy 2").act("Ada", Stand()).act("Cy", Escalate(stakes="is shamed")).do("gm", Veto())
    assert game.act("Cy", Stand()).told(events.Showdown)
