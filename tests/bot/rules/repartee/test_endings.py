"""How a repartee ends, and where its cards then go."""

import pytest

from bot.engine.gm.interventions import End
from bot.rules.repartee.actions import Concede, Participate, Pass
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.events import Ended, Ending
from bot.rules.repartee.hands import Draw
from bot.rules.repartee.reputation import UseReputation
from tests.bot.rules.repartee.salon import Salon, card, cards, opening


def test_only_the_originator_concedes_while_nobody_else_has_replaced_the_card():
    game = Salon().start()
    game.refuses("Orsay", Concede(), "Only whoever began")
    game.introduce("Orsay", "8 coins").act("Ben", card("9 coins", "Devout"))
    game.refuses("Anne", Concede(side_name="Devout"), "Only whoever began")
    game.act("Anne", card("10 staves", "Fraud")).refuses("Orsay", Concede(), "too late")
    assert game.pass_to("Anne").act("Anne", Concede()).told(Ended)[0].highest == (2,)


def test_replacing_the_card_again_does_not_give_its_originator_back_the_right_to_concede():
    game = Salon().start().introduce("Orsay", "2 coins").act("Ben", card("3 staves", "Fraud"))
    game.act("Anne", card("7 chalices", "Fraud")).pass_to("Anne").refuses("Anne", Concede(), "too late")


def test_the_last_face_up_side_cannot_be_conceded():
    Salon().start().pass_to("Anne").refuses("Anne", Concede(), "last face-up side")


def test_conceding_loses_the_card_and_spares_only_the_conceders_beliefs():
    game = Salon().start().introduce("Orsay", "9 swords").pass_to("Orsay").act("Orsay", Concede())
    game.refuses("Ben", card("3 staves", "Devout"), "has been conceded")
    game.chance.cards = ["the sun"]
    assert game.pass_out().ending is Ending.CONCEDED
    assert "9 of Swords" in game.deck
    assert game.amounts == {"Anne": 0, "Ben": 6}


def test_a_lone_side_wins_after_the_first_round_even_if_its_card_changed():
    game = Salon().start().pass_to("Ben").act("Ben", card("8 staves")).act("Anne", Pass())
    assert game.told(Ended)[0].ending is Ending.UNCONTESTED


def test_a_round_with_no_card_changed_ends_it_and_totals_decide():
    game = Salon("reputation noble 4").start().introduce("Orsay", "9 swords").pass_to("Orsay")
    game.act("Orsay", Participate()).act("Anne", UseReputation()).act("Ben", Pass())
    assert game.up() == ["Anne"]
    result = game.pass_out()
    assert (result.ending, result.highest) == (Ending.UNCHANGED, (1,))


def test_a_lone_king_wins_at_the_end_of_its_round_whatever_the_totals_and_goes_back_to_the_deck():
    game = Salon("belief Priests lie 20").start(belief_name="Priests").introduce("Orsay", "king coins")
    assert game.up() == ["Ben"]
    game.chance.cards = ["the sun"]
    result = game.pass_out()
    assert (result.ending, result.highest) == (Ending.KING, (2,))
    assert "King of Coins" in game.deck
    assert game.amounts == {"Anne": 8, "Orsay": 0, "Ben": 14}


@pytest.mark.parametrize(("first", "second"), [("king chalices", "king coins"), ("7 chalices", "9 swords")])
def test_two_kings_or_a_tie_are_inconclusive_and_change_no_belief(first, second):
    game = Salon("reputation noble 2").start(first, reputation=2).introduce("Orsay", second)
    assert game.pass_out().highest == (1, 2)
    assert "inconclusive" in game.said["table"]
    assert not game.world().all(BeliefChanges)


def test_the_gm_may_end_and_score_at_any_time():
    game = Salon().start().introduce("Orsay", "9 swords").do("gm", End())
    assert game.told(Ended)[0].highest == (2,)
    assert game.amounts["Anne"] == 3


def test_an_interruption_ends_it_at_once_with_a_partial_victory_for_whoever_laid_each_highest_card():
    game = Salon().start().introduce("Orsay", "9 swords").act("Ben", card("9 coins", "Fraud"))
    game.chance.cards = ["the sun", "the star"]
    game.act("Anne", card("the tower", speech="Fire!"))
    held = [tuple(game.sheet(name).partial_victories) for name in ("Anne", "Ben", "Orsay")]
    assert held == [(), cards("9 coins"), cards("9 swords")]
    assert "The Tower" in game.deck
    assert not game.up()
    assert not game.world().all(BeliefChanges)


def test_an_interruption_changes_no_belief_even_with_one_side_ahead():
    assert not Salon().start().act("Orsay", card("the moon", aloud=True)).world().all(BeliefChanges)


def test_the_partial_victory_goes_to_a_sides_last_backer_and_never_to_whoever_argued_it():
    game = Salon().start("7 chalices").introduce("Orsay", "2 coins").act("Ben", card("3 staves", "Fraud"))
    game.act("Anne", Pass()).act("Orsay", card("the moon", aloud=True))
    assert (tuple(game.sheet("Anne").partial_victories), game.sheet("Ben").partial_victories) == (cards("3 staves"), [])


def test_a_king_takes_the_partial_victory_from_a_higher_total():
    game = Salon("belief Priests lie 20").start(belief_name="Priests").introduce("Orsay", "king coins").pass_to("Anne")
    game.act("Anne", card("the tower", aloud=True))
    assert (game.sheet("Anne").partial_victories, *game.sheet("Orsay").partial_victories) == ([], *cards("king coins"))


def test_a_partial_victory_opens_once_and_cannot_be_argued_in_its_first_round():
    game = Salon("partial victory 7 coins").start("7 coins")
    assert len(game.hand("ann")) == 5
    game.refuses("Orsay", card("2 coins"), "cannot be Argued")
    assert game.fork().act("Orsay", card("8 coins")).totals == [8]
    game.introduce("Orsay", "9 swords").pass_to("Orsay").act("Orsay", card("2 coins", "Fraud"))
    assert game.hand("gm") == ["8 of Coins", "King of Coins", "The Moon"]
    game.pass_out()
    game.trim("ann").refuses("Anne", opening("7 coins", partial=True), "no partial victory")


def test_a_partial_victory_comes_back_if_its_repartee_is_called_off():
    game = Salon("partial victory 7 coins").start("7 coins", company="").do("gm", End())
    assert (tuple(game.sheet("Anne").partial_victories), game.up()) == (cards("7 coins"), [])


def test_a_partial_victory_is_no_real_card_and_vanishes_when_returned():
    game = Salon("partial victory 6 staves").start(partial=True)
    game.pass_out()
    assert game.hand("ann").count("6 of Staves") == 1
    assert len(game.deck) == 62


def test_cards_return_to_whoever_laid_them_and_each_player_who_took_part_draws_one():
    game = Salon()
    game.create("cat", "versailles", "Cleo")
    game.create("dan", "versailles", "Denis")
    game.start(company="Ben, Cleo, Denis, Orsay").introduce("Orsay", "9 swords").act("Ben", card("8 staves", "Fraud"))
    game.act("Cleo", Participate()).pass_out()
    assert [len(game.hand(user)) for user in ("gm", "ann", "bob", "cat", "dan")] == [5, 5, 7, 6, 5]
    assert {"6 of Staves", "8 of Staves"} < set(game.hand("bob"))


def test_an_empty_deck_deals_nothing():
    game = Salon().do("gm", Draw(count=99)).start()
    game.refuses("gm", Draw(), "deck is empty")
    game.pass_out()
    assert len(game.hand("ann")) == 5
    assert "run out" in game.said["table"]
