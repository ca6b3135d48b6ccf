import pytest

from bot.engine.forecast import Forecaster
from bot.engine.gm.interventions import Admit, Withdraw
from bot.engine.referees import referee_of
from bot.rules.repartee.actions import Concede, Participate, Pass
from bot.rules.repartee.hands import DiscardInRepartee
from tests.bot.rules.repartee.salon import ANNS, BOBS, GMS, Salon

LOW = "5 swords, 2 coins, 3 coins, 4 coins, the moon"


def suggestion(game, name="Orsay"):
    return referee_of(game.repartee).suggest(game.pass_to(name).world(), game.repartee, game.id(name))


def summary(game):
    move = suggestion(game)
    return move.summary(game.world()) or type(move)


def plays(game):
    return game.do("gm", suggestion(game))


def test_it_opposes_the_instigator_and_then_argues_the_leader_down_and_rests_when_ahead():
    game = Salon("reputation noble 2", hands=(LOW, ANNS, BOBS)).start(reputation=2)
    assert plays(game).totals == [8, 5]
    assert summary(game) == "Argue “Fraud” with the 2 of Coins, to total 4"
    assert summary(plays(game)) == "Encourage “Not so: Fraud” with the 6 of Staves, to total 6"
    assert summary(plays(game)) is Pass


def test_it_backs_a_side_that_it_believes_in_or_speaks_up_if_it_cannot():
    game = Salon(orsay="belief Fraud 2")
    assert summary(game.fork().start()) == "Encourage “Fraud” with the King of Coins and a Belief, to total 16"
    assert summary(game.start("10 staves")) is Participate


def test_it_answers_with_its_own_belief_on_the_same_subject_and_not_with_another():
    game = Salon(orsay="belief Cats rule 9, belief The Cardinal is devout 3", hands=(LOW, ANNS, BOBS))
    game.start(topic="The Cardinal is a fraud")
    assert summary(game) == "Introduce “The Cardinal is devout” with the 5 of Swords and a Belief, to total 8"


def test_playing_for_a_player_it_keeps_the_wording_of_their_belief_secret_and_first_discards_any_excess():
    game = Salon(ben="belief The Cardinal is devout 3").start(topic="The Cardinal is a fraud", company="Ben")
    assert suggestion(game, "Ben").new_side == "Not so: The Cardinal is a fraud"
    game.do("gm", suggestion(game, "Ben")).pass_out()
    assert isinstance(suggestion(game.trim("ann").start(company="Ben"), "Ben"), DiscardInRepartee)


@pytest.mark.parametrize(
    ("temperament", "belief", "when_beaten"),
    [
        *(
            ("steady", "belief Fraud never 2", Concede),
            ("steady", "", Pass),
            ("cautious", "belief Fraud never 2", Concede),
        ),
        *(("bold", "", "Interrupt with The Moon"), ("stubborn", "belief Fraud never 9", Pass)),
    ],
)
def test_temperament_and_the_stake_decide_what_it_does_when_beaten(temperament, belief, when_beaten):
    game = Salon("reputation noble 9", orsay=f"temperament {temperament}, {belief}", hands=(LOW, ANNS, BOBS))
    assert summary(plays(game.start("10 staves", reputation=9))) == when_beaten


def test_a_cautious_one_stays_out_of_a_fight_that_it_would_lose_and_saves_its_king():
    assert summary(Salon(orsay="temperament cautious", hands=(LOW, ANNS, BOBS)).start()) is Pass
    assert "9 of Swords" in summary(Salon(orsay="temperament cautious").start())
    assert "King of Coins" in summary(Salon(orsay="temperament bold").start())


def test_it_uses_its_reputation_and_then_the_smallest_favour_that_wins():
    orsay = "belief Fraud never 3, reputation noble 1, favour from Anne oath, favour from Ben minor, favour from Eve 1"
    game = plays(Salon(orsay=orsay, hands=(LOW, ANNS, BOBS)).start("10 staves"))
    assert summary(game) == "Use a Reputation for “Fraud never”"
    assert summary(plays(game)) == "Cash in the Favour from Ben (Minor, 3) for “Fraud never”"
    assert plays(game).totals == [10, 12]


def test_it_plays_for_the_side_that_the_gm_put_it_on():
    game = Salon().start(company="Ben").introduce("Ben", "9 coins")
    game.do("gm", Admit(character=game.id("Orsay"), detail="Fraud"))
    assert summary(game).startswith("Encourage “Fraud”")


def forecast(game, steps=150):
    forecaster = Forecaster(game.world(), game.repartee.id)
    for _ in zip(range(steps), forecaster.steps(), strict=False):
        pass
    return forecaster.forecast


def test_a_forecast_gives_each_sides_chances_and_the_cost_and_never_uses_a_players_cards():
    known, other = (
        forecast(Salon(hands=(GMS, ANNS, bobs)).start())
        for bobs in (BOBS, "king staves, king swords, the sun, the star, death")
    )
    assert known == other
    assert list(known.wins) == ["“Fraud”", "A new side"]
    assert known.wins["A new side"] > known.wins["“Fraud”"]
    assert known.costs["How far Anne's Belief moves"] > 0


def test_a_forecast_credits_a_side_whose_speaker_has_left():
    game = Salon().start().introduce("Orsay", "king coins")
    result = forecast(game.do("gm", Withdraw(actor=game.id("Orsay"))), steps=40)
    assert result.wins["“Devout”"] > result.trials / 2


def test_a_forecast_credits_a_side_that_nobody_stands_on():
    game = Salon(hands=(LOW, "6 staves, 7 chalices, 10 staves, 2 swords, the tower", BOBS))
    game.start("10 staves", company="Orsay").introduce("Orsay", "2 coins").introduce("Anne", "2 swords", "Other")
    assert forecast(game).wins["“Fraud”"] > 0


def test_playing_for_a_player_it_does_not_deny_the_topic_with_a_belief_that_goes_on_from_it():
    move = suggestion(Salon(ben="belief Fraud pays 3").start(company="Ben"), "Ben")
    assert (move.new_side, move.belief) == ("Not so: Fraud", 0)
