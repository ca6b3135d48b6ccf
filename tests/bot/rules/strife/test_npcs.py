from collections import Counter

import pytest

from bot.engine.forecast import Forecaster
from bot.engine.referees import referee_of
from bot.engine.simulation import as_npc, play_out
from bot.rules.strife.actions import Act
from bot.rules.strife.duel.terms_moves import Seal, WithdrawChallenge
from bot.rules.strife.intents import Deed, Flag, Level, Stance
from bot.rules.strife.state import Scene
from bot.rules.strife.unmasking_moves import Unmask
from tests.bot.rules.strife.court import Court
from tests.bot.rules.strife.test_debate_host import Hosted, four


def suggested(game, name="Cy"):
    return referee_of(game.scene).suggest(game.world(), game.scene, game.id(name))


def turns_of(temperament):
    turns = []

    def watched(world, scene, actor):
        turns.append(as_npc(world, scene, actor))
        return turns[-1]

    for seed in range(4):
        game = Court("Cy vs Di", seed=seed, cy=f"temperament {temperament}")
        world = game.world()
        play_out(world, world.get(type(game.scene), game.scene.id), watched, most=80)
        assert world.winners, "NPCs left to themselves reach an end"
    return [turn for turn in turns if isinstance(turn, Act) and turn.actor == game.id("Cy")]


def test_temperaments_show_in_the_stances_taken():
    stances = {name: Counter(turn.stance for turn in turns_of(name)) for name in ("bold", "cautious", "stubborn")}
    assert stances["bold"].most_common(1)[0][0] is Stance.FIRE
    assert stances["stubborn"].most_common(1)[0][0] is Stance.EARTH
    assert not stances["cautious"][Stance.FIRE]


def test_an_npc_uses_void_points_and_riders():
    turns = turns_of("steady")
    assert any(turn.void for turn in turns)
    assert any(turn.riders for turn in turns)


def test_an_npc_exposes_someone_whom_it_has_gauged_as_compromised_and_not_before():
    game = Court("Ada vs Cy", ada="strife 9")
    assert suggested(game).deed is not Deed.EXPOSE
    assert suggested(game.turn("Cy", "gauge", "Ada").finish_round()).deed is Deed.EXPOSE


def test_an_npc_predicts_someone_who_always_takes_the_same_stance():
    game = Court("Ada vs Cy", cy="courtier 0")
    for _ in range(3):
        game.turn("Ada", stance="air").turn("Cy")
    assert (suggested(game).deed, suggested(game).guess) == (Deed.PREDICT, Stance.AIR)


def test_an_npc_uses_its_schools_techniques():
    assert suggested(Court(cy="path shosuro defiler, sincerity 4, glory 6")).technique == "defiler"
    assert Flag.FREE in suggested(Court(cy="school doji courtier 2")).flags
    assert isinstance(suggested(Court(cy="school ikoma bard 2, strife 12")), Unmask)


def test_an_npc_who_is_losing_escalates_to_a_shouting_match_and_one_who_is_winning_ends_it():
    losing = Court("Ada vs Cy", cy="strife 20, courtier 8, awareness 5, etiquette 0", ada="etiquette 9")
    losing.turn("Cy", "incite", "Ada", dice=(8,)).turn("Ada")
    assert (losing.scene.level, suggested(losing).deed) == (Level.INTENSE, Deed.ESCALATE)
    winning = Court("Ada vs Cy", cy="etiquette 7, awareness 5", ada="strife 9, courtier 10, awareness 9, willpower 1")
    winning.edit("Ada", "strife 19, keep least strife").turn("Cy", "gauge", "Ada").turn("Ada", "escalate", raises=2)
    assert (winning.scene.level, suggested(winning).deed) == (Level.SHOUTING_MATCH, Deed.DEESCALATE)


def test_no_npc_deescalates_when_the_heat_is_all_strife():
    game = Court("Ada vs Cy", cy="courtier 0, investigation 0, etiquette 9, temperament cautious", ada="strife 32")
    assert suggested(game).deed is not Deed.DEESCALATE


def test_a_cautious_npc_tries_to_talk_a_challenge_away():
    game = Court("Ada vs Cy", cy="temperament cautious, awareness 8", ada="strife 50, keep highest")
    seal = suggested(game)
    game.act("Ada", Seal()).faces(*[1] * 6, 9).do("gm", seal)
    assert (seal.raises, type(suggested(game))) == (4, WithdrawChallenge)


def test_a_stubborn_npc_has_no_liking_for_repeating_a_predict():
    game = Court("Ada vs Cy", ada="etiquette 6", cy="temperament stubborn, awareness 2", heat=False)
    game.turn("Ada").turn("Cy", "incite", "Ada")
    for _ in range(2):
        game.turn("Ada").turn("Cy", "predict", "Ada", guess="air")
    assert suggested(game.turn("Ada")).deed is Deed.INCITE


def test_an_npc_does_not_predict_once_an_allys_pass_has_put_the_rivals_on_guard():
    game = Court(heat=False).finish_round().finish_round()
    assert suggested(game.turn("Di", "predict", "Ada", guess="air")).deed is Deed.INCITE


@pytest.mark.parametrize("hosting", [False, True])
def test_a_forecast_gives_each_sides_chances_and_the_cost(hosting):
    game = four() if hosting else Court("Ada vs Cy", ada="courtier 7, awareness 5", cy="etiquette 0")
    forecaster = Forecaster(game.world(), game.scene.id)
    next(None for _ in forecaster.steps() if forecaster.forecast.trials == (1 if hosting else 6))
    forecast = forecaster.forecast
    assert (forecast.unfinished, "It comes to a duel" in forecast.yes_or_no) == (0, True)
    assert hosting or (forecast.wins["Ada"], forecast.costs["Cy Unmasks"]) == (6, 6)


@pytest.mark.parametrize("east", ["Ada, Bo", "Bo, Ada"])
def test_in_a_forecast_the_better_debater_speaks_whoever_was_named_first(east):
    game = Hosted(f"{east} vs Cy", east, bo="courtier 1")
    world = game.world()
    scene = world.get(Scene, game.scene.id)
    referee_of(scene).reshuffle(world, scene)
    assert scene.people_of(0) == [game.id("Ada"), game.id("Bo")]


def test_in_a_forecast_any_side_and_any_of_its_people_may_act_first():
    game = Court("Ada, Bo vs Cy vs Di")
    world, scene, orders = game.world(), game.scene, set()
    for _ in range(80):
        referee_of(scene).reshuffle(world, trial := scene.model_copy())
        orders.add(tuple(trial.cast()))
    assert len(orders) == 12


def test_equal_sides_do_not_all_turn_on_the_first():
    game = Court("Ada vs Cy vs Di")
    turns = [referee_of(game.scene).suggest(game.world(), game.scene, id_) for id_ in game.scene.cast()]
    assert [turn.target for turn in turns] == [game.id(name) for name in ("Cy", "Di", "Ada")]
