import pytest

from bot.delivery.outbox import to_player
from bot.engine.conflicts import running
from bot.engine.gm.interventions import End
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.referees import referee_of
from bot.engine.sheet_moves import Edit
from bot.engine.undo import Undo
from bot.engine.world import PRIVATE_IDS_FROM
from bot.rules.parley import events, points
from bot.rules.parley.actions import Close, Pass, Propose, Refute, Review, Study, TakeStock
from bot.rules.parley.arguments import Reword
from bot.rules.parley.briefing import Lean
from bot.rules.parley.causes import first_cause_of
from bot.rules.parley.checks import Action
from bot.rules.parley.hero_points import HeroPoint
from bot.rules.parley.keywords import Keyword, bare_words
from bot.rules.parley.leanings import KeepLeanings, SetAside
from bot.rules.parley.learnt_keywords import LearntKeywords
from bot.rules.parley.rulings import Veto
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import FinalPoints
from tests.bot.rules.parley.council import Council


def dcs(game):
    return [reaction.dc for reaction in game.one(events.ReportedInFull).reactions]


def leanings(game, name):
    return sheet(game.world(), game.id(name)).profile.leanings


@pytest.mark.parametrize(("total", "points"), [(14, 0), (15, 1), (20, 2)])
def test_a_listener_who_is_committed_elsewhere_is_five_harder_to_move_even_by_an_unspoken_leaning(total, points):
    assert Council(Mayor="leans Seize 5").propose("Ada", total - 3, trait="claws").points()[0] == points


def test_a_refute_is_against_the_points_for_that_argument_and_no_dc_falls_below_ten():
    game = Council(Mayor="leans Share 5, leans Seize 9", Warlord="leans Share -5").propose("Ada", 1)
    assert dcs(game) == [19, 10, 10]
    assert dcs(game.roll("Bo", Refute, 1)) == [15, 10, 10]
    assert dcs(game.propose("Ada", 1, "Seize")) == [15, 10, 10]


def test_points_stay_between_minus_ten_and_ten_and_a_veto_takes_back_only_what_was_given():
    game = Council(Mayor="leans Share 9", Warlord="leans Share 50", Trader="leans Share -9").propose("Ada", 19)
    assert game.points() == [10, 10, -7]
    assert game.do("gm", Veto()).propose("Ada", 1).points(2) == [9, 10, -9]
    assert game.roll("Bo", Refute, 19).points(2) == [8, 10, -10]
    game.refuses("gm", Lean(npc="Mayor", argument="Share", points=11), "-10 to 10")


def test_leaning_committed_and_zealous_are_3_5_and_10_points():
    game = Council(start=False, Mayor="leans A (leaning), leans B (committed), leans C (zealous)")
    assert leanings(game, "Mayor") == {"A": 3, "B": 5, "C": 10}


def test_a_number_that_names_no_argument_makes_no_leaning():
    game = Council().propose("Ada", 19)
    for typed in ("0", "#0", "7"):
        game.refuses("gm", Lean(npc="Mayor", argument=typed), f"There is no argument {typed[-1]}")


def test_a_hero_point_is_judged_against_the_dc_from_before_the_first_roll():
    game = Council(Mayor="leans Share 5").propose("Ada", 1).roll("Bo", Refute, 15)
    game.chance.dice = [9]
    assert (game.act("Bo", HeroPoint()).points()[0], dcs(game)[0]) == (4, 15)


def test_an_npc_moves_another_by_at_most_one():
    assert Council().propose("Mayor", 20).points() == [0, 1, 1]


def test_with_conviction_off_dcs_are_flat_and_nothing_limits_points():
    game = Council(Warlord="leans Share 10, leans Seize 10")
    game.set("conviction", "off")
    assert game.propose("Mayor", 15).points() == [0, 12, 2]
    game.set("conviction", "on")
    assert game.propose("Ada", 20).points()[1] == 12


def test_an_unspoken_leaning_is_studied_and_voted_for_but_take_stock_does_not_list_it():
    game = Council(Mayor="leans War 10", Warlord="leans war. 10").propose("Ada", 10, "Surrender")
    assert game.roll("Bo", Study, 15, target="Mayor").one(events.FindingTold).finding.favours == "War"
    assert game.roll("Ada", TakeStock, 19).one(events.FindingTold).finding.seen == (("Surrender", 1),)
    assert game.do("gm", End()).one(events.FinalVoteCounted).votes == (
        ("Surrender", ("Trader",)),
        ("War", ("Mayor", "Warlord")),
    )


def test_an_npc_votes_for_its_leaning_even_when_the_table_is_full():
    game = Council(start=False, Mayor="leans War 5").start(arguments=";".join(f"Plan {n}" for n in range(25)))
    assert game.do("gm", End()).one(events.Concluded).winner == "War"


@pytest.mark.parametrize("how", ["setting", "ruling"])
def test_a_leaning_can_be_made_to_count_only_once_it_is_spoken(how):
    game = Council(Mayor="leans War 10")
    game.set("unspoken_leanings", "off") if how == "setting" else game.do("gm", SetAside(places=(0,)))
    assert dcs(game.propose("Ada", 10)) == [10, 10, 10]
    assert game.fork().do("gm", End()).one(events.FinalVoteCounted).votes == (
        ("Share", ("Mayor", "Warlord", "Trader")),
    )
    assert game.propose("Bo", 1, "War").points(2) == [10, 0, 0]


def test_a_leaning_that_is_set_aside_is_not_what_its_npc_stands_for():
    game = Council(Mayor="leans War 10").do("gm", SetAside(places=(0,)))
    assert first_cause_of(game.world(), game.debate, game.id("Mayor")) == ""


def test_a_setting_gives_review_the_standard_bonus():
    game = Council()
    game.set("large_review", "off")
    assert game.roll("Ada", Review, 10).bonus("Ada", Action.REVIEW) == 2


@pytest.mark.parametrize(
    ("keyword", "speech", "is_hit"),
    [
        ("tax", "No more taxes!", True),
        ("taxes", "one more tax", True),
        ("family", "our families' homes", True),
        ("wolves", "a wolf", True),
        ("king's road", "the kings' roads", True),
        ("king road", "the king's road", True),
        ("mayor's", "the mayor", True),
        ("co-op", "both coops", True),
        ("a", "as it is", False),
        ("his", "hi there", False),
        ("boss", "a bos", False),
        ("plan", "two planes", False),
        ("harvest", "the harvesters", False),
    ],
)
def test_a_keyword_ignores_a_plural_or_possessive_ending_and_no_other(keyword, speech, is_hit):
    assert Keyword(word=keyword).is_in(bare_words(speech)) is is_hit


@pytest.mark.parametrize(("setting", "points"), [("on", 0), ("off", 1)])
def test_a_setting_makes_keywords_match_exactly(setting, points):
    game = Council()
    game.set("keyword_endings", setting)
    assert game.propose("Ada", 10, speech="One small tax").points()[0] == points


def test_a_named_bonus_counts_for_its_trait_or_its_action_and_for_a_will_save():
    game = Council(("Ada", "Mayor"), Ada='bonus "Orator" +2 on propose, bonus "Grit" +3 on will')
    assert game.propose("Ada", 13).one(events.Rolled).roll.bonuses == (("A sheet bonus", 2),)
    assert game.points() == [2]
    game.roll("Mayor", Close, 10).chance.dice = [9]
    assert game.vote(Ada="continue").one(events.CloseDecided).saves[0].total == 12
    assert "Will save includes Grit +3" in game.said[to_player(game.user("ann"))]


def test_a_player_is_told_of_the_bonus_in_a_quiet_roll():
    game = Council(("Ada", "Mayor"), Ada='bonus "Notes" +2').roll("Ada", Review, 10)
    assert "Notes +2" in game.said[to_player(game.user("ann"))]
    assert "Notes" not in game.said["table"]


def ended(game):
    debate = game.debate.id
    game.do("gm", End())
    return KeepLeanings(debate=debate)


def test_one_move_keeps_the_new_points_as_leanings_from_which_the_next_debate_starts():
    game = Council(Mayor="leans Seize 3, leans Flee 1").propose("Ada", 15).propose("Bo", 1, "Seize")
    keep = ended(game.do("gm", Reword(argument="Seize", text="Take")).roll("Ada", Refute, 15, argument="Take"))
    game.refuses("ann", keep, "Only the GM")
    assert leanings(game.do("gm", keep), "Mayor") == {"Flee": 1, "Take": 2, "Share": 1}
    game.refuses("gm", keep, "already kept")
    assert leanings(game.fork().do("gm", Undo()), "Mayor") == {"Seize": 3, "Flee": 1}
    assert game.start(arguments="Share").points() == [1, 2, 2]
    game.do("gm", Edit(character=game.id("Trader"), stats="no leans share"))
    assert leanings(game, "Trader") == {"Take": -2}


def test_an_argument_that_moved_nobody_leaves_no_leaning_to_keep():
    assert not Council().propose("Ada", 1).do("gm", End()).told(events.MindsChanged)


def test_the_points_of_a_private_rooms_old_debates_are_dropped_before_those_of_a_later_one():
    game = Council(("Ada", "Mayor")).propose("Ada", 15)
    keep = ended(game)
    for id_ in range(PRIVATE_IDS_FROM, PRIVATE_IDS_FROM + 9):
        game.state.write((FinalPoints.kind, id_), FinalPoints(id=id_, topic="Old", changes=[]).dump())
    ended(game.start(("Ada", "Mayor")).propose("Ada", 15))
    assert leanings(game.do("gm", keep), "Mayor") == {"Share": 2}


def test_a_full_sheet_keeps_the_strongest_and_says_so():
    game = (
        Council(Mayor=", ".join(f"leans Cause {n} -1" for n in range(24))).propose("Ada", 10).propose("Bo", 19, "Hide")
    )
    assert game.do("gm", ended(game)).one(events.LeaningsKept).full == ("Mayor",)
    assert [leanings(game, "Mayor").get(text) for text in ("Hide", "Share")] == [2, None]


def test_the_ledger_has_the_result_for_all_and_the_kept_leanings_for_the_gm():
    game = Council(("Ada", "Mayor")).propose("Ada", 15)
    entries = game.do("gm", ended(game)).world().all(LedgerEntry)
    assert [(entry.text, entry.public) for entry in entries[-2:]] == [
        ("“Share” was carried with 1 of 1 vote: Mayor.", True),
        ("Mayor's leanings changed: “Share” 0 to 2.", False),
    ]


def two_debates():
    game = Council(("Ada", "Mayor"), Ada="hero points 1").start(("Ada", "Mayor"))
    return game, *(debate.id for debate in running(game.world()))


def roll(game, move, die):
    game.chance.dice = [die]
    return game.act("Ada", move.but(trait="strength"))


def test_a_veto_in_one_debate_leaves_what_was_learnt_in_another():
    game, first, second = two_debates()
    for debate in (first, second):
        roll(game, Study(conflict=debate, target="Mayor"), 19)
    known = game.do("gm", Veto(conflict=first)).world().get(LearntKeywords, game.id("Mayor")).known
    assert [keyword.word for keyword in known.keywords] == ["taxes"]


def test_a_hero_point_finds_the_debate_with_the_roll_and_is_spent_only_once():
    game, first, second = two_debates()
    assert roll(game, Propose(conflict=second, argument="Share"), 2).act("Ada", HeroPoint()).told(events.Rolled)
    roll(game, Propose(conflict=first, argument="Share"), 2).refuses("Ada", HeroPoint(conflict=first), "no hero point")


def test_each_debate_keeps_its_own_points_and_the_gm_names_an_argument_by_its_words():
    game, first, second = two_debates()
    roll(game, Propose(conflict=second, argument="Share"), 15).act("Ada", Pass(conflict=first))
    game.refuses("gm", Lean(npc="Mayor", argument="1"), "several debates")
    debates = running(game.do("gm", Lean(npc="Mayor", argument="Share", points=7)).world())
    assert [debate.participant(game.id("Mayor")).points for debate in debates] == [{}, {1: 7}]


def test_a_leaning_written_during_a_debate_follows_its_argument_when_that_is_reworded():
    game = Council().propose("Ada", 10)
    game.do("gm", Edit(character=game.id("Mayor"), stats="leans Share 5"))
    assert game.do("gm", Reword(argument="Share", text="Divide")).points() == [6, 1, 1]


def test_a_correction_of_points_includes_a_leaning_written_during_the_debate():
    game = Council().propose("Ada", 10)
    world = game.do("gm", Edit(character=game.id("Mayor"), stats="leans Share 5")).world()
    debate = world.get(type(game.debate), game.debate.id)
    number = next(each for each in referee_of(debate).numbers(world, debate) if each.name.startswith("Mayor's points"))
    assert number.value == 6
    number.set(2)
    assert points.effective(world, debate, debate.participant(game.id("Mayor"))) == {"share": 2}


def test_a_leanings_old_words_still_name_its_reworded_argument():
    game = Council(Mayor="leans Share 5").propose("Ada", 5).do("gm", Reword(argument="Share", text="Divide"))
    assert game.do("gm", Lean(npc="Mayor", argument="Share", points=8)).points() == [8, 0, 0]
