import asyncio
from collections import Counter
from itertools import islice
from time import monotonic

import pytest

from bot.engine.forecast import Forecast, Forecaster
from bot.engine.simulation import likely_range
from bot.play import forecasts
from bot.rules.holdem.actions import See
from tests.bot.rules.holdem.saloon import dealt, hand, to_the_river
from tests.secrecy import assert_indistinguishable
from tests.tables import DEALT, SEATED, START, refusal, text


def forecast_of(game, steps):
    forecaster = Forecaster(game.world(), hand(game).id)
    list(islice(forecaster.steps(), steps))
    return forecaster.forecast


def test_it_counts_an_npcs_known_card_against_every_card_that_the_player_could_hold():
    """On K♠ 9♥ 4♣ Cy's 9 loses only to the 3 Kings and ties with the 2 Nines, of 48 cards. Neither can exchange."""
    game = to_the_river(dealt("Cy 0, Ada 0", "KS 9D KH 9H 4C")).act("Cy", See())
    forecast = forecast_of(game, 1500)
    assert forecast.wins["Cy"] / forecast.trials == pytest.approx(43 / 48, abs=0.05)
    assert sum(forecast.wins.values()) + forecast.nobody_won == forecast.trials


def test_it_changes_nothing_and_draws_none_of_the_tables_cards():
    game = dealt()
    game.chance.cards, before = ["5S"], game.records()
    assert forecast_of(game, 40).trials
    assert (game.records(), game.chance.cards) == (before, ["5S"])


@pytest.mark.parametrize(("wins", "trials", "points"), [(40, 40, 9), (0, 13, 23), (20, 40, 15), (990, 1000, 1)])
def test_the_margin_reaches_the_far_end_of_the_likely_range(wins, trials, points):
    """40 wins of 40 leave anything from 91 to 100% likely."""
    told = forecasts.forecast_text(Forecast("Tolls", {"Ada": wins, "Bo": trials - wins}, trials))
    assert f"good to {points} point" in told


def test_a_cost_that_is_less_sure_than_the_result_has_its_own_margin():
    forecast = Forecast("Tolls", {"Ada": 40, "Bo": 0}, 40, costs=Counter({"A duel": 20}), yes_or_no={"A duel"})
    assert "9 points either way, and the others to 15," in forecasts.forecast_text(forecast)


def test_under_one_percent_is_said_only_when_the_trials_show_it():
    told = [forecasts.forecast_text(Forecast("Tolls", {"Ada": count, "Bo": 0}, count)) for count in (380, 381)]
    assert ["under 1%" in each for each in told] == [False, True]
    assert likely_range(0, 381)[1] < 0.01 < likely_range(0, 380)[1]


async def test_the_command_and_the_button_answer_the_gm_alone(stage):
    await stage.play(DEALT)
    answer = await refusal(stage, "gm> /gm forecast")
    for wanted in ("who backs down?", "Ada** wins", "Cy** wins", "trials", "points either way"):
        assert wanted in answer
    assert text(await stage.play("gm> /gm panel\ngm> [More tools = Forecast]")).endswith(answer)
    assert "Only the GM" in await refusal(stage, "ann> /gm forecast")


async def test_a_lobby_is_forecast_once_it_could_begin(stage):
    await stage.play(f"{SEATED}gm> /holdem start stakes:x\nann> /holdem join name:Ada")
    assert "needs two" in await refusal(stage, "gm> /gm forecast")
    await stage.play("bob> /holdem join name:Bo\ngm> /gm forecast\n? gm: Bo wins")


async def test_a_gm_who_is_practising_has_no_forecast(stage):
    await stage.play(f"{DEALT}gm> /gm practise character:Cy")
    assert "you are practising" in await refusal(stage, "gm> /gm forecast")
    assert all("Forecast" not in shown.labels for shown in await stage.play("gm> /gm panel"))


async def test_it_shows_nothing_of_a_players_cards_or_discards():
    two_rounds = "ann> [See]\nbob> [See]\ngm> [See]\n" * 2

    def scene(first, second):
        return f"""{SEATED}! cards 2C, {first}, KH, QD, 7D, {second}, 9H, 5S
            {START}gm> /gm forecast
            {two_rounds}
            ann> /holdem exchange cards:{first}
            gm> /gm forecast
        """

    await assert_indistinguishable(scene("AS", "AH"), scene("3D", "8C"), to=["gm", "bob", "table"])


async def test_it_stops_in_time_lets_others_run_and_is_rationed(stage, monkeypatch):
    monkeypatch.setattr(forecasts, "SECONDS", 0.1)
    monkeypatch.setattr(forecasts, "LEAST_SECONDS", 0.3)
    await stage.play(DEALT)
    limiter = stage.bot.services.runner.work_limiter
    limiter.enforced, began, turns = True, monotonic(), 0
    asking = asyncio.create_task(stage.play("gm> /gm forecast\n? gm: Ada wins"))
    while not asking.done():
        turns += bool(limiter._busy)
        await asyncio.sleep(0.01)
    await asking
    assert turns > 3
    assert monotonic() - began < 3
    limiter._for_forecasts[0].charge(stage.server.member("gm").id, 20)
    assert "Try again in" in await refusal(stage, "gm> /gm forecast")
    limiter.admit_large_move(stage.server.member("gm").id)


@pytest.mark.parametrize("wait", ["how:tea guests:Bo", "how:meditation"])
async def test_an_invitation_or_a_lone_roll_has_no_forecast(stage, wait):
    await stage.play(f"""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Ada stats:"meditation 2, tea ceremony 2, strife 1"
        bob> /character create game:l5r name:Bo
        ! dice 9, 5, 4, 2
        ann> /strife recover {wait}
    """)
    assert "Nobody wins that" in await refusal(stage, "gm> /gm forecast")


async def test_a_debate_that_will_join_a_scene_is_forecast_with_its_best_speakers(stage, monkeypatch):
    monkeypatch.setattr(forecasts, "REHEARSED_MOVES", 30)
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Cub
        bob> /character create game:l5r name:Ada stats:"awareness 6, courtier 1, oratory 9"
        gm> /character create game:l5r name:Cy stats:"awareness 3, willpower 9, etiquette 9, courtier 6, oratory 5"
        gm> /strife start sides:"Cub, Ada vs Cy" host_status:4
        gm> /debate start topic:Tolls
        gm> /debate faction name:East intent:Lower members:"Cub, Ada"
        gm> /debate faction name:West intent:Higher members:Cy
    """)
    told = text(await stage.play("gm> /debate forecast"))
    assert told.index("East** wins") < told.index("West** wins")


async def test_a_fight_has_no_forecast_since_nobody_is_driven_out_of_it(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Cy
        gm> /strife start sides:"Ada vs Cy" combat:true
        gm> /gm forecast
        ? gm: A fight has no forecast
    """)
