from itertools import islice

import pytest

from bot.engine.absence.away import Away, Cover
from bot.engine.forecast import Forecaster
from bot.engine.gm.interventions import Admit, Withdraw
from bot.engine.referees import referee_of
from bot.engine.sheet_moves import Remove
from bot.rules.parley import events
from bot.rules.parley.actions import Close, Pass, Refute, Study, TakeStock
from bot.rules.parley.arguments import Reword
from bot.rules.parley.briefing import Lean
from bot.rules.parley.checks import Action
from bot.rules.parley.guesses import guess_points
from bot.rules.parley.votes import VoteForNpcs
from tests.bot.rules.parley.council import Council


def suggestion(game, name="Mayor"):
    game.to(name)
    return referee_of(game.debate).suggest(game.world(), game.debate, game.id(name))


def turns(game, rounds, die=12):
    """The Mayor's actions, up to its first Close, while everyone else passes."""
    taken = []
    while len(taken) < rounds and Action.CLOSE not in taken:
        move = suggestion(game)
        game.chance.dice = [die]
        taken.append(move.action)
        game.act("Mayor", move)
    return taken


@pytest.mark.parametrize(("points", "action"), [(2, Action.PASS), (3, Action.PROPOSE)])
def test_an_npc_campaigns_only_for_what_it_holds_at_three_or_more(points, action):
    assert suggestion(Council(Mayor=f"leans Share {points}")).action is action


def test_an_npc_with_no_cause_of_its_own_refutes_what_it_came_opposed_to():
    assert suggestion(Council(Mayor="leans Share -5").propose("Ada", 1)).action is Action.REFUTE


def test_an_npc_refutes_a_rival_once_proposing_can_gain_it_nothing():
    game = Council(("Ada", "Mayor", "Warlord"), Mayor="leans Share 9, group Town", Warlord="group Town")
    game.propose("Ada", 1, "Seize").propose("Mayor", 1)
    for argument in ("Share", "Seize"):
        game.do("gm", Lean(npc="Warlord", argument=argument, points=10))
    move = suggestion(game)
    assert (move.action, game.debate.statement(move.argument_number)) == (Action.REFUTE, "Seize")


@pytest.mark.parametrize(("temperament", "round_"), [("bold", 3), ("steady", 4), ("cautious", 5), ("stubborn", 6)])
def test_temperament_sets_the_round_in_which_an_npc_who_is_ahead_closes(temperament, round_):
    taken = turns(Council(Mayor=f"leans Share 5, temperament {temperament}"), 9)
    assert (len(taken), taken[-1]) == (round_, Action.CLOSE)


def test_a_cautious_npc_studies_and_takes_stock_where_a_stubborn_one_only_proposes():
    assert {Action.STUDY, Action.STOCK} < set(turns(Council(Mayor="leans Share 5, temperament cautious"), 4))
    assert set(turns(Council(Mayor="leans Share 5, temperament stubborn"), 5)) == {Action.PROPOSE}


@pytest.mark.parametrize(
    ("mayor", "action"),
    [
        ("temperament cautious, insight 12, presence 0", Action.REVIEW),
        ("temperament cautious, insight -5, persuasion 7", Action.CONNECT),
        ("temperament bold, athletics 15, presence 0", Action.POSTURE),
    ],
)
def test_an_npc_prepares_in_its_own_way_against_a_committed_group(mayor, action):
    rival = "leans Seize 5, group Raiders"
    game = Council(Mayor=f"leans Share 5, {mayor}", Warlord=rival, Trader=rival)
    game.propose("Mayor", 1).propose("Warlord", 1, "Seize").propose("Trader", 1, "Seize")
    assert suggestion(game).action is action


def test_an_npc_closes_early_when_the_vote_is_slipping_away_but_only_once_a_round():
    game = Council(("Ada", "Mayor", "Warlord"), Mayor="leans Share 5", Warlord="leans Share 5")
    game.propose("Ada", 1, "Seize").propose("Mayor", 1).propose("Warlord", 1).propose("Ada", 20, "Seize", trait="law")
    assert isinstance(suggestion(game), Close)
    game.roll("Mayor", Close, 1).chance.dice = [19, 19]
    assert suggestion(game.vote(Ada="continue", Warlord="continue"), "Warlord").action is not Action.CLOSE


def test_when_nothing_would_win_an_npc_follows_a_closer_who_shares_its_favourite():
    game = Council(start=False, Mayor="leans A 5", Warlord="leans A 5", Trader="leans B 5")
    game.create("gm", "mm", "Smith", "leans B 5")
    game.start(("Mayor", "Warlord", "Trader", "Smith")).roll("Mayor", Close, 10).do("gm", VoteForNpcs())
    assert dict(game.one(events.CloseDecided).votes) == {"Warlord": "end", "Trader": "continue", "Smith": "continue"}


def test_a_player_who_is_away_keeps_to_their_partys_cause_and_invents_none():
    assert isinstance(suggestion(Council(), "Ada"), Pass)
    game = Council(Mayor="leans Seize 5").propose("Ada", 10).roll("Bo", Refute, 1).propose("Ada", 10)
    assert game.debate.statement(suggestion(game, "Bo").argument_number) == "Share"


def test_an_npc_keeps_to_its_own_cause_on_a_tie_and_never_refutes_what_it_believes():
    game = Council(Mayor="leans Share 5", Warlord="leans Share 10").propose("Ada", 1, "Seize").propose("Mayor", 1)
    for points, wanted in ((5, "Share"), (6, "Seize")):
        move = suggestion(game.propose("Ada", 1, "Seize").do("gm", Lean(npc="Mayor", argument="Seize", points=points)))
        assert (move.action is Action.PROPOSE) == (game.debate.statement(move.argument_number) == wanted)
        assert move.action is Action.PROPOSE or wanted == "Share"


def test_no_npc_closes_before_every_player_has_had_two_turns():
    game = Council(start=False, Mayor="leans Share 5, presence 9, temperament bold").start(("Ada", "Mayor", "Warlord"))
    game.propose("Mayor", 1).propose("Ada", 20, "Seize", trait="law")
    assert not isinstance(suggestion(game), Close)


def test_the_bot_spends_no_hero_point_of_a_player_who_is_away():
    game = Council(Mayor="leans Seize 9", Warlord="leans Seize 9").propose("Ada", 1).propose("Mayor", 1, "Seize")
    assert suggestion(game, "Ada").hero_on
    world = game.world()
    world.put(Away(id=game.user("ann"), until=game.now + 60, cover=Cover.ORDERS))
    assert not referee_of(game.debate).suggest(world, game.debate, game.id("Ada")).hero_on


def forecast(game, moves=500):
    forecaster = Forecaster(game.world(), game.debate.id)
    list(islice(forecaster.steps(), moves))
    return forecaster.forecast


def test_a_forecast_names_each_cause_and_gives_silent_players_one():
    zealot = "leans War 10, persuasion 12"
    found = forecast(Council(("Ada", "Mayor", "Warlord", "Trader"), Mayor=zealot, Warlord=zealot, Trader=zealot))
    assert found.wins == {"The players' case": 0, "“War”": found.trials}
    found = forecast(Council(Ada="persuasion 15", Bo="persuasion 15", Mayor="leans War 3"))
    assert found.wins["The players' case"] == found.trials > 0


def test_a_forecast_keeps_apart_two_arguments_that_begin_alike():
    ours, theirs = (f"The airship and all her rich cargo should be handed at once to {who}" for who in ("Ada", "Bo"))
    game = Council(start=False).start(arguments=f"{ours}; {theirs}")
    game.do("gm", Lean(npc="Mayor", argument="1", points=4)).do("gm", Lean(npc="Trader", argument="2", points=4))
    assert {f"“{ours}”", f"“{theirs}”"} <= set(forecast(game, 0).wins)


def test_a_forecast_gives_no_win_to_the_argument_that_an_npc_is_talked_out_of():
    game = Council(start=False, Ada="strength 30", Bo="persuasion 30").start(arguments="Share; Seize")
    game.propose("Ada", 1).do("gm", Lean(npc="Mayor", argument="Share", points=0))
    found = forecast(game.do("gm", Lean(npc="Mayor", argument="Seize", points=3)), 100)
    assert found.wins == {"“Share”": found.trials, "“Seize”": 0}
    assert found.costs["Mayor changes sides"] == found.trials > 0


def test_a_forecast_keeps_the_npcs_votes_and_names_an_argument_that_is_carried_with_no_side():
    game = Council(("Ada", "Mayor", "Warlord"), Mayor="leans War 2", Ada="will 30", Warlord="will 30")
    found = forecast(game.roll("Mayor", Close, 10).vote(Warlord="end"), 20)
    assert (found.wins["“War”"], found.nobody_won) == (found.trials, 0)
    assert found.trials


def test_a_forecast_does_not_use_a_players_sealed_vote():
    def after(choice):
        return forecast(Council(Mayor="leans War 5").propose("Ada", 12).roll("Mayor", Close, 10).vote(Ada=choice), 200)

    assert after("end") == after("continue")


@pytest.mark.parametrize("change", [{"text": "Divide"}, {"into": "Sell"}])
def test_an_npc_guesses_at_no_argument_that_has_been_reworded_or_merged_away(change):
    game = Council().propose("Ada", 20).propose("Bo", 1, "Sell")
    game.roll("Mayor", Study, 19, target="Trader").roll("Mayor", TakeStock, 19)
    game.do("gm", Reword(argument="Share", **change))
    guess = guess_points(game.world(), game.debate, game.id("Mayor"))
    assert not [held for held in guess.values() if "share" in held]


def test_a_study_tells_nothing_of_a_newcomer_with_the_same_name():
    game = Council(Trader="leans Sell 4").roll("Mayor", Study, 19, target="Trader")
    game.do("gm", Withdraw(actor=game.id("Trader"))).do("gm", Remove(character=game.id("Trader"), sure=True))
    game.create("gm", "mm", "Trader")
    game.do("gm", Admit(character=game.id("Trader")))
    assert guess_points(game.world(), game.debate, game.id("Mayor"))[game.id("Trader")] == {}
