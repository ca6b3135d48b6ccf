import pytest

from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import Skip
from bot.engine.hooks import Span
from bot.rules.repartee.actions import Pass
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.courtier import Level
from bot.rules.repartee.events import DifficultyShown
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.lobby import AcceptDifficulty, Join
from bot.rules.repartee.rulings import RuleOnFavour
from bot.rules.repartee.turns import TakeBackFavour
from tests.bot.rules.repartee.salon import Salon, card, favour_lists, opening


@pytest.mark.parametrize(("counters", "held"), [(0, []), (1, ["Orsay (Significant, 5)"])])
def test_a_significant_favour_from_one_class_up_before_three_others_needs_11(counters, held):
    game = Salon("reputation royalty 1").edit("Orsay", "rank prince").edit("Anne", "rank grand duke")
    for name in ("Page", "Cook"):
        game.create("gm", "versailles", name)
    game.start("10 staves", "Orsay, Ben, Page, Cook", favour=Level.SIGNIFICANT, reputation=counters)
    assert game.repartee.difficulty == 10
    game.pass_out()
    assert favour_lists(game, "Anne") == (held, [])
    assert favour_lists(game, "Orsay") == ([], ["Anne (Significant, 5)"] * counters)
    assert not game.world().all(BeliefChanges)


@pytest.mark.parametrize(
    ("orsay", "level", "difficulty"),
    [
        *(("rank duke", 1, 5), ("rank king", 1, 8), ("rank princess", 1, 8), ("rank knight", 7, 5)),
        *(("class military", 10, 6), ("class military, rank 3", 10, 4), ("class peasant", 3, 0)),
        ("class clergy, rank 3", 10, 6),
    ],
)
def test_the_difficulty_counts_classes_and_the_lower_ones_ranks_and_falls_for_someone_below(orsay, level, difficulty):
    assert Salon().edit("Orsay", orsay).start(company="Orsay", favour=level).repartee.difficulty == difficulty


def test_the_asker_sees_the_difficulty_before_anything_is_said_or_spent():
    game = Salon().edit("Orsay", "rank duke").act("Anne", opening(favour=1, speech="A word, Duke."))
    (shown,) = game.told(DifficultyShown)
    assert (shown.attempt.difficulty, shown.total, game.said, len(game.hand("ann"))) == (6, 6, {}, 5)
    game.edit("Orsay", "rank king").act("Anne", AcceptDifficulty())
    assert (game.told(DifficultyShown)[0].attempt.difficulty, game.up()) == (9, [])
    game.refuses("bob", AcceptDifficulty(actor=game.id("Anne")), "played by ann")
    assert "A word, Duke." in game.act("Anne", AcceptDifficulty()).said["table"]
    game.refuses("Anne", AcceptDifficulty(), "No attempt")


def test_a_failed_attempt_says_why():
    assert "an Interrupt ended" in Salon().start(favour=1).act("Orsay", card("the moon", aloud=True)).said["table"]
    game = Salon().start(favour=10)
    game.pass_out()
    assert "a total of 6 does not beat the difficulty of 11" in game.said["table"]


def test_someone_who_joins_overhears_too():
    assert Salon().start(company="Orsay", favour=3).do("bob", Join()).repartee.difficulty == 4


def test_beating_the_difficulty_is_not_enough_if_another_side_wins():
    game = Salon().start(favour=1).introduce("Orsay", "9 swords")
    game.pass_out()
    assert favour_lists(game, "Anne") == ([], [])


def test_shedding_a_favour_strikes_it_from_both_sheets():
    game = Salon("owes Orsay minor, owes Orsay trivial", orsay="favour from Anne minor")
    game.refuses("Anne", opening(company="Ben", shed=True), "owes Ben no such")
    game.start(shed=True).pass_out()
    assert favour_lists(game, "Anne") == ([], ["Orsay (Trivial, 1)"])
    assert favour_lists(game, "Orsay") == (["Anne (Trivial, 1)"], [])


def test_shedding_the_lesser_of_two_favours_leaves_the_greater():
    game = Salon("owes Orsay minor, owes Orsay trivial").start(shed=True, favour=Level.TRIVIAL)
    game.pass_out()
    assert favour_lists(game, "Anne") == ([], ["Orsay (Minor, 3)"])


def test_a_pair_has_one_attempt_a_day_which_is_spent_on_instigating():
    game = Salon().start(favour=10).act("Orsay", card("the moon", aloud=True)).trim("ann")
    game.refuses("Anne", opening(favour=1), "one attempt")
    game.refuses("Orsay", opening("9 swords", "Anne", favour=1), "one attempt")
    game.refuses("Anne", opening(company="", favour=1), "between two")
    assert game.fork().start(company="Ben", favour=1).up() == ["Ben"]
    assert game.do("gm", PassTime(span=Span.DAY)).start(favour=1).up() == ["Orsay"]


def asked():
    game = Salon("favour from Ben major", "owes Anne major").start()
    game.refuses("Anne", CashFavour(aloud=True), "Orsay's turn")
    game.pass_to("Anne").refuses("Anne", CashFavour(), "takes a speech")
    return game.act("Anne", CashFavour(speech="Ben will bear me out."))


def test_an_approved_favour_adds_its_level_is_spent_and_costs_no_action():
    game = asked()
    assert "table" not in game.said
    game.refuses("ann", RuleOnFavour(approve=True), "Only the GM")
    assert game.do("gm", RuleOnFavour(approve=True)).totals == [13]
    assert favour_lists(game, "Anne") == favour_lists(game, "Ben") == ([], [])
    assert "total 17" in game.act("Anne", card("10 staves")).said["table"]


@pytest.mark.parametrize(("user", "move"), [("gm", RuleOnFavour()), ("ann", TakeBackFavour()), ("gm", Skip())])
def test_a_favour_that_is_refused_taken_back_or_skipped_past_is_not_spent(user, move):
    game = asked().do(user, move)
    assert (favour_lists(game, "Anne"), game.up()) == ((["Ben (Major, 7)"], []), ["Anne"])


def test_a_favour_that_has_left_the_sheet_while_it_waited_cannot_be_approved():
    asked().edit("Anne", "no favour from Ben").refuses("gm", RuleOnFavour(approve=True), "no longer on")


def test_a_turn_waits_for_the_ruling_so_that_the_favour_is_not_lost():
    assert asked().refuses("Anne", Pass(), "yet to rule").offers


def test_an_npcs_favour_needs_no_approval():
    game = Salon(orsay="favour from The Queen oath, favour from Nobody 1").start()
    game.refuses("Orsay", CashFavour(aloud=True), "Say which")
    assert game.act("Orsay", CashFavour(favour_name="Queen", side_name="1", aloud=True)).totals == [16]


def test_of_several_favours_the_one_that_is_named_is_cashed():
    game = Salon(orsay="favour from The Queen oath, favour from Nobody 1").start()
    assert game.act("Orsay", CashFavour(favour_name="Nobody", side_name="1", aloud=True)).totals == [7]
