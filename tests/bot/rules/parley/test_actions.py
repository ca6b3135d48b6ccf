import pytest

from bot.engine.gm.interventions import End
from bot.engine.sheet_moves import Edit
from bot.rules.parley import events
from bot.rules.parley.actions import (
    Close,
    Connect,
    Defend,
    Forfeit,
    Hunt,
    Pass,
    Posture,
    Propose,
    Refute,
    Review,
    Study,
    TakeStock,
)
from bot.rules.parley.arguments import Reword
from bot.rules.parley.briefing import Brief, KeywordChange, Lean, SetGroup, SetKeyword
from bot.rules.parley.checks import Action
from bot.rules.parley.free_actions import Give, ReadTotals, Share
from bot.rules.parley.rulings import HuntOutcome
from tests.bot.rules.parley.council import CAST, Council


def statements(game):
    return [argument.statement for argument in game.debate.arguments]


def answer(game):
    return game.one(events.FindingTold).finding


@pytest.mark.parametrize(("total", "points"), [(9, 0), (10, 1), (14, 1), (15, 2), (20, 3)])
def test_a_proposal_gives_and_a_refutation_takes_a_point_a_degree(total, points):
    game = Council().propose("Ada", total - 3, trait="claws")
    assert (game.points(), game.one(events.Rolled).worth) == ([points] * 3, points)
    assert game.roll("Bo", Refute, 15 + points, argument="share").points() == [points - 2] * 3


@pytest.mark.parametrize(("total", "points"), [(9, 0), (10, -1), (14, -1), (15, -2)])
def test_a_refutation_is_against_ten_with_an_undecided_listener(total, points):
    game = Council(start=False).start(arguments="Share")
    assert game.roll("Ada", Refute, total, argument="Share").points() == [points] * 3
    assert game.one(events.Rolled).worth == -points


def test_a_natural_twenty_is_one_degree_better():
    assert Council().propose("Ada", 20).points() == [4, 4, 4]


def test_one_roll_is_judged_for_each_listener_with_their_group_and_keywords():
    game = Council().roll("Ada", Connect, 19, trait="law", target="Mayor")
    assert game.propose("Ada", 16, speech="There is profit in it").points() == [3, 1, 2]
    assert game.one(events.Rolled).roll.total == 16


def test_an_npc_does_not_move_itself_players_keep_no_points_and_the_gm_sets_a_listeners_dc():
    game = Council().do("gm", Brief(npc="Trader", dc=15)).propose("Mayor", 14)
    assert game.points() == [0, 1, 0]
    assert game.participant("Ada").points == {}
    game.refuses("gm", Lean(npc="Ada", argument="Share"), "player's character")


def test_a_failed_proposal_still_creates_its_argument_and_refuting_raises_no_other():
    game = Council().propose("Ada", 1, "Share").propose("Bo", 10, "Seize").roll("Mayor", Refute, 15, argument="1")
    assert statements(game) == ["Share", "Seize"]
    assert (game.points(1), game.points(2)) == ([0, -1, -1], [1, 1, 1])


def test_arguments_that_differ_only_in_case_or_spacing_are_one():
    game = Council().propose("Ada", 10, "Share the well").propose("Bo", 10, "  SHARE  thewell. ")
    assert (statements(game), game.points()) == (["Share the well"], [2, 2, 2])


def test_bad_declarations_are_refused_and_cost_nothing():
    game = Council()
    game.refuses("Ada", Refute(argument="Share"), "no argument to refute")
    game.refuses("Ada", TakeStock(), "no argument")
    game.refuses("Ada", Propose(argument=" "), "which argument")
    game.refuses("Ada", Propose(argument="x" * 201), "200")
    game.refuses("Ada", Propose(argument="Share", speech="x" * 2001), "2,000")
    game.refuses("Ada", Propose(argument="Share", trait="laser"), "no trait of Ada's")
    game.refuses("Ada", Propose(argument="#4"), "no argument 4")
    game.refuses("Ada", Propose(argument="#0"), "needs words")
    game.refuses("Ada", Propose(argument="4"), "no argument 4")
    game.refuses("Ada", Study(target="Bo"), "aimed at an NPC")
    game.refuses("Ada", Connect(target="Mayr"), "Did you mean Mayor")
    game.refuses("Bo", Pass(), "Ada's turn")
    game.propose("Ada", 10, "Share the well").refuses("Bo", Refute(argument="shore the wall"), "Did you mean Share")
    for move in (Refute(), Study(target="Mayor"), TakeStock(), Forfeit(to="Mayor")):
        game.refuses("Ada", move, "Bo's turn")


def test_a_refute_rolls_its_trait():
    game = Council(start=False).start(arguments="Share")
    assert game.roll("Ada", Refute, 9, trait="law").points() == [-2] * 3


def test_an_npc_does_not_study_itself_or_connect_with_a_player_character():
    game = Council(("Mayor", "Bo", "Trader")).to("Mayor")
    for move in (Study(target="Mayor"), Connect(target="Bo")):
        game.refuses("Mayor", move, "other than yourself")


def test_a_debate_holds_twenty_five_arguments():
    game = Council(start=False).start(arguments=";".join(f"Plan {n}" for n in range(25)))
    game.refuses("Ada", Propose(argument="One more"), "at most 25")
    assert game.propose("Ada", 10, "plan 24").points(25) == [1, 1, 1]


def test_a_blank_trait_is_the_best_usual_one_and_then_the_one_last_used():
    game = Council(Ada="deception 9").propose("Ada", 10, trait="")
    assert game.one(events.Rolled).roll.trait == "Deception"
    assert game.propose("Ada", 10, trait="law").propose("Ada", 10, "", trait="").one(events.Rolled).roll.rank == 6


def test_a_leaning_waits_unseen_for_its_argument_and_counts_once():
    game = Council(Mayor="leans share (committed)").do("gm", Lean(npc="Trader", argument="Share", points=-3))
    assert statements(game) == []
    assert game.propose("Ada", 10).propose("Bo", 1, "Seize").points() == [6, 1, -2]
    assert game.do("gm", Lean(npc="Mayor", argument="share", points=10)).points() == [10, 1, -2]


@pytest.mark.parametrize(
    ("leaning", "spoken", "points"), [("Dont pay", "Don’t pay", 4), ("Re-arm", "rearm", 4), ("No, war", "No war", 0)]
)
def test_a_leaning_finds_its_argument_whatever_its_apostrophes_and_hyphens(leaning, spoken, points):
    game = Council().do("gm", Lean(npc="Mayor", argument=leaning, points=3))
    assert game.propose("Ada", 10, spoken).points()[0] == points


def test_a_leaning_that_an_earlier_release_counted_is_not_counted_again():
    game = Council().do("gm", Lean(npc="Mayor", argument="Don't pay", points=3)).propose("Ada", 10, "Don't pay")
    game.state.write((game.debate.kind, game.debate.id), game.debate.dump().replace("dontpay", "don'tpay"))
    assert game.propose("Bo", 1, "Seize").points()[0] == 4


def test_the_gm_rewords_an_argument_into_a_leaning_and_merges_two_with_their_points():
    game = Council(Mayor="leans Ration 3").propose("Ada", 13, "Share").propose("Bo", 18, "Split")
    assert game.do("gm", Reword(argument="Share", text="Ration")).points() == [4, 1, 1]
    game.refuses("gm", Reword(argument="1", into="#1"), "itself")
    game.refuses("gm", Reword(text="split"), "already an argument")
    assert game.do("gm", Reword(argument="Split", text="ration")).points() == [6, 3, 3]
    assert statements(game.do("gm", Reword(text="Flee"))) == ["Ration", "Flee"]


def test_a_positive_keyword_pays_once_a_debate_and_a_negative_one_always_bites():
    game = Council().propose("Ada", 13, speech="children").propose("Bo", 13, speech="children")
    assert game.points() == [3, 2, 2]
    assert game.propose("Ada", 11, speech="taxes").propose("Bo", 11, speech="taxes taxes").points() == [3, 4, 4]
    assert game.do("gm", End()).start().propose("Ada", 13, speech="children").points() == [2, 1, 1]


@pytest.mark.parametrize(("speech", "total"), [("oil", 15), ("oil children", 15), ("war taxes", 5), ("oil taxes", 13)])
def test_a_major_keyword_is_five_and_all_together_are_at_most_five(speech, total):
    game = Council(Mayor="keyword war -5").do("gm", SetKeyword(npc="Mayor", word="oil", major=True))
    assert game.propose("Ada", 10, speech=speech).one(events.ReportedInFull).reactions[0].total == total


def test_a_keyword_counts_for_a_study_or_connect_aimed_at_its_npc_and_is_not_spent_on_others():
    game = Council().roll("Ada", Study, 10, target="Mayor", speech="children profit")
    assert answer(game).success
    assert game.roll("Bo", Connect, 13, target="Trader", speech="profit").one(events.Rolled).bonus == 2


def test_starting_warns_of_each_npc_without_a_keyword_of_each_sign():
    lacking = (("Warlord", ("positive", "negative")), ("Trader", ("negative",)))
    game = Council()
    assert (game.one(events.KeywordsLacking).lacking, game.up()) == (lacking, ["Ada"])


@pytest.mark.parametrize(("target", "dc"), [("Mayor", 12), ("Warlord", 14)])
def test_a_study_is_against_ten_plus_the_better_of_deception_and_will(target, dc):
    failed = answer(Council().roll("Ada", Study, dc - 1, target=target))
    assert (failed.success, failed.mind) == (False, "")
    assert answer(Council().roll("Ada", Study, dc, target=target)).success


def test_a_study_tells_the_mind_and_from_two_degrees_a_keyword_that_the_party_lacks_in_any_debate():
    game = Council().propose("Ada", 10).roll("Bo", Study, 16, target="Mayor")
    assert (answer(game).mind, answer(game).favours, answer(game).keyword) == ("calm", "Share", None)
    assert answer(game.roll("Ada", Study, 17, target="Mayor")).keyword.word == "children"
    game.roll("Warlord", Study, 17, target="Mayor").do("gm", End()).start()
    assert not answer(game.roll("Bo", Study, 17, target="Mayor")).keyword.positive
    assert answer(game.roll("Ada", Study, 17, target="Mayor")).knows_all
    game.do("gm", SetKeyword(npc="Mayor", word="oil")).do(
        "gm", SetKeyword(npc="Mayor", word="taxes", effect=KeywordChange.REMOVE)
    )
    assert answer(game.roll("Bo", Study, 17, target="Mayor")).keyword.word == "oil"


def test_an_npc_may_study_a_player_character_whose_player_then_answers():
    assert Council().roll("Mayor", Study, 15, target="Ada").one(events.ReportedInFull).finding.is_player


@pytest.mark.parametrize(("total", "bonus"), [(9, 0), (10, 5), (19, 5), (20, 10)])
def test_a_review_earns_five_or_from_three_degrees_ten(total, bonus):
    assert Council().roll("Ada", Review, total - 3, trait="claws").bonus("Ada", Action.REVIEW) == bonus


def test_a_review_is_spent_on_use_and_left_out_of_the_public_total():
    game = Council().roll("Ada", Review, 10).propose("Ada", 13)
    assert (game.points(), game.bonus("Ada", Action.REVIEW)) == ([2, 2, 2], 0)
    assert (game.one(events.Rolled).roll.total, game.one(events.HiddenBonusUsed).roll.total) == (13, 18)


def test_a_review_helps_no_other_action_and_lapses_with_its_holders_next_turn():
    game = Council().roll("Ada", Review, 10).roll("Ada", Study, 10, target="Mayor")
    assert not answer(game).success
    assert game.bonus("Ada", Action.REVIEW) == 0


def test_a_review_is_given_to_an_ally_for_free_once_and_lasts_to_the_end_of_their_next_turn():
    game = Council().roll("Bo", Review, 10)
    game.refuses("Bo", Give(to="Mayor"), "goes to an ally")
    assert game.act("Bo", Give(to="Ada")).up() == ["Mayor"]
    game.refuses("Ada", Give(to="Bo"), "only once")
    game.refuses("Bo", Give(to="Ada"), "holds no")
    assert game.to("Ada").bonus("Ada", Action.REVIEW) == 5
    assert game.to("Bo").bonus("Ada", Action.REVIEW) == 0


@pytest.mark.parametrize(("own", "gift"), [(10, 20), (20, 10)])
def test_giving_ones_own_review_leaves_one_that_was_a_gift(own, gift):
    game = Council().roll("Ada", Review, own).roll("Bo", Review, gift).act("Bo", Give(to="Ada"))
    game.act("Ada", Give(to="Bo"))
    assert [game.bonus(name, Action.REVIEW) for name in ("Ada", "Bo")] == [gift // 2, own // 2]


@pytest.mark.parametrize(("total", "bonus"), [(9, 0), (10, 2), (19, 2), (20, 5)])
def test_a_posture_earns_two_or_from_three_degrees_five(total, bonus):
    assert Council().roll("Ada", Posture, total - 3, trait="claws").bonus("Ada", Action.POSTURE) == bonus


def test_a_posture_helps_each_party_members_next_rolled_action_and_may_go_to_an_npc():
    game = Council().roll("Ada", Posture, 10)
    assert [game.bonus(name, Action.POSTURE) for name in CAST] == [2, 2, 0, 0, 0]
    game.refuses("Ada", Give(to="Bo"), "to an NPC")
    game.act("Ada", Give(to="Warlord")).propose("Warlord", 8)
    assert game.points() == [1, 0, 1]
    assert game.roll("Bo", Study, 10, target="Mayor").told(events.HiddenBonusUsed)
    assert [game.bonus(name, Action.POSTURE) for name in CAST] == [0] * 5


def test_of_two_posture_bonuses_the_better_is_the_one_that_is_given():
    game = Council(Trader="party players").roll("Bo", Posture, 20).roll("Trader", Posture, 5)
    assert game.act("Ada", Give(to="Warlord")).bonus("Warlord", Action.POSTURE) == 5


def test_a_holder_of_both_bonuses_gives_the_one_that_they_name():
    game = Council(Trader="party players").roll("Ada", Review, 10).roll("Bo", Posture, 10)
    game.act("Ada", Give(bonus=Action.POSTURE, to="Trader"))
    assert [game.bonus("Ada", kind) for kind in (Action.REVIEW, Action.POSTURE)] == [5, 0]


def test_bonuses_of_one_kind_do_not_stack_and_different_kinds_do():
    game = Council(Trader="party players").roll("Ada", Review, 10).roll("Bo", Posture, 20).roll("Trader", Posture, 5)
    assert game.propose("Ada", 10).one(events.ReportedInFull).roll.bonuses == ((Action.POSTURE, 5), (Action.REVIEW, 5))
    assert game.bonus("Ada", Action.POSTURE) == 0


def test_an_npcs_party_is_its_group_or_itself_unless_the_gm_says_otherwise():
    def inspired(game):
        return [name for name in CAST if game.bonus(name, Action.POSTURE)]

    assert inspired(Council().roll("Trader", Posture, 10)) == ["Trader"]
    assert inspired(Council(Trader="group town").roll("Trader", Posture, 10)) == ["Mayor", "Trader"]
    game = Council().do("gm", Brief(npc="Trader", party="Players"))
    assert inspired(game.roll("Trader", Posture, 10)) == ["Ada", "Bo", "Trader"]


def standing(game):
    return [reaction.connection for reaction in game.propose("Ada", 10).one(events.ReportedInFull).reactions]


def test_a_connect_is_against_fifteen_enmity_is_mutual_and_connecting_again_keeps_the_better():
    game = Council(Trader="group Raiders")
    assert standing(game.roll("Ada", Connect, 14, target="Warlord")) == [0, 0, 0]
    assert standing(game.roll("Ada", Connect, 15, target="Warlord")) == [-2, 2, 2]
    assert standing(game.roll("Ada", Connect, 17, trait="law", target="Trader")) == [-5, 5, 5]
    assert standing(game.roll("Ada", Connect, 10, target="Trader")) == [-5, 5, 5]
    assert game.roll("Ada", Connect, 9, target="Trader").one(events.Rolled).bonus == 0
    assert standing(game) == [-5, 5, 5]


def feuding():
    """Only the Mayor, who is absent, has declared that the Town hates the Raiders."""
    return Council(("Ada", "Warlord", "Trader"), Trader="group Town").roll("Ada", Connect, 15, target="Warlord")


def test_an_enmity_belongs_to_the_groups_and_holds_while_whoever_declared_it_is_away():
    game = feuding()
    assert standing(game) == [2, -2]
    assert dict(game.do("gm", Brief(npc="Warlord")).one(events.SecretsShown).lines)["Enemies"] == "Town"
    assert standing(game.do("gm", SetGroup(name="Exiles", members="Mayor"))) == [2, -2]


def test_an_enmity_typed_on_an_absent_npc_begins_and_ends_at_once_and_may_name_a_member():
    game = feuding()
    assert standing(game.do("gm", Edit(character=game.id("Mayor"), stats="no enemy Raiders"))) == [2, 0]
    game.create("gm", "mm", "Scout", "group Raiders, enemy Trader")
    assert standing(game) == [2, -2]


def test_the_gm_sets_groups_and_ends_an_enmity_from_either_side():
    game = Council().roll("Ada", Connect, 15, target="Mayor")
    assert standing(game.do("gm", SetGroup(name="raiders", enemies="none"))) == [2, 0, 0]
    assert standing(game.do("gm", SetGroup(name="Guild", members="Trader", enemies="Town, Raiders"))) == [2, 0, -2]
    game.refuses("gm", SetGroup(name="Nobody"), "Nobody is in")
    game.refuses("gm", SetGroup(name="Town", enemies="town"), "own enemy")
    game.refuses("ann", SetGroup(name="Town"), "Only the GM")


@pytest.mark.parametrize(("total", "shown"), [(4, 0), (5, 2), (9, 2), (10, 3)])
def test_taking_stock_allows_one_argument_and_one_more_a_degree(total, shown):
    game = Council(start=False).start(arguments="A; B; C; D").roll("Ada", TakeStock, total)
    assert (answer(game).picks_left, answer(game).seen) == (shown, ())


def test_a_take_stock_that_covers_every_argument_needs_no_picking_and_a_second_has_the_new_totals():
    game = Council(start=False).start(("Ada", "Mayor"), arguments="A; B")
    assert answer(game.roll("Ada", TakeStock, 5)).seen == (("A", 0), ("B", 0))
    assert answer(game.propose("Ada", 10, "B").roll("Ada", TakeStock, 5)).seen == (("A", 0), ("B", 1))


def test_the_roller_picks_which_totals_to_read_as_they_stood_and_may_share_them():
    game = Council(start=False).start(arguments="A; B; C").propose("Ada", 15, "C").roll("Bo", TakeStock, 5)
    number = answer(game).number
    game.propose("Mayor", 15, "C").refuses("Bo", ReadTotals(number=number, places=(0, 1, 2)), "up to 2")
    game.refuses("Bo", ReadTotals(number=number), "up to 2")
    assert answer(game.act("Bo", ReadTotals(number=number, places=(2, 0)))).seen == (("A", 0), ("C", 6))
    game.refuses("Bo", ReadTotals(number=number, places=(1,)), "seen all")
    game.refuses("Ada", Share(number=number), "no longer stands")
    assert game.act("Bo", Share(number=number)).one(events.FindingShared).finding.seen == (("A", 0), ("C", 6))


@pytest.mark.parametrize(("total", "outcome"), [(12, events.HunterCaught), (13, events.HuntSucceeded)])
def test_a_hunt_is_against_the_best_opposing_perception_and_is_settled_on_the_hunters_next_turn(total, outcome):
    game = Council(Bo="perception 9").roll("Ada", Hunt, total)
    assert not game.told(outcome)
    assert game.to("Trader").debate.hunts
    assert game.to("Ada").told(outcome)
    assert not game.debate.hunts


def test_a_hunt_that_nobody_opposes_is_against_ten():
    game = Council(("Ada", "Trader"), Trader="party players")
    assert game.roll("Ada", Hunt, 10).one(events.ReportedInFull).hunt_dc == 10


def test_a_hunt_is_settled_as_a_forfeited_turn_of_the_hunters_begins():
    assert Council().roll("Ada", Hunt, 2).act("Bo", Forfeit(to="Ada")).told(events.HunterCaught)


def test_a_close_settles_every_pending_hunt():
    assert Council().roll("Ada", Hunt, 2).roll("Mayor", Close, 10).one(events.HunterCaught).hunter == "Ada"


def test_a_defend_that_meets_a_hunts_total_catches_the_hunter_unless_they_are_allies():
    game = Council().roll("Ada", Hunt, 15)
    assert not game.roll("Bo", Defend, 19).told(events.HunterCaught)
    assert not game.roll("Mayor", Defend, 14).told(events.HunterCaught)
    assert game.roll("Warlord", Defend, 15).one(events.HunterCaught) == events.HunterCaught("Ada", "Warlord")
    assert [block.party for block in game.debate.roadblocks] == ["players", "town"]
    assert not game.to("Ada").told(events.HuntSucceeded)


def test_roadblocks_add_two_or_from_twenty_five_to_later_opposing_hunts():
    game = Council().roll("Ada", Defend, 1).roll("Mayor", Defend, 19).roll("Trader", Defend, 19, trait="presence")
    assert game.roll("Bo", Hunt, 10).one(events.ReportedInFull).hunt_dc == 13 + 2 + 5


def test_the_gm_tells_what_came_of_a_hunt_and_a_victim_leaves_the_order_totals_and_votes():
    game = Council().propose("Ada", 10).roll("Bo", Hunt, 19).to("Bo")
    aftermath = HuntOutcome(hunter=game.id("Bo"), text="A knife.", victim="Mayor")
    game.do("gm", aftermath).refuses("gm", aftermath, "dealt with")
    assert answer(game.roll("Bo", TakeStock, 10)).seen == (("Share", 2),)
    assert game.up() == ["Warlord"]
    assert game.do("gm", End()).one(events.FinalVoteCounted).votes == (("Share", ("Warlord", "Trader")),)


def test_a_forfeit_gives_anyone_an_extra_turn_now_which_cannot_be_forfeited_again():
    game = Council()
    game.refuses("Ada", Forfeit(to="Ada"), "already yours")
    assert game.act("Ada", Forfeit(to="Mayor")).up() == ["Mayor"]
    game.refuses("Mayor", Forfeit(to="Ada"), "cannot be forfeited again")
    assert [game.act(name, Pass()).up() for name in ("Mayor", "Bo")] == [["Bo"], ["Mayor"]]


def test_a_remembered_trait_that_has_left_the_sheet_gives_way_to_the_usual_one():
    game = Council().propose("Ada", 10, trait="claws")
    game.do("ann", Edit(character=game.id("Ada"), stats="no claws"))
    assert game.propose("Ada", 10, trait="").one(events.Rolled).roll.trait == "Persuasion"


def test_expertise_with_no_subject_means_the_one_on_the_sheet():
    assert Council().propose("Ada", 10, trait="expertise").one(events.Rolled).roll.total == 16
    Council(Ada="expertise: guns 2").refuses("Ada", Propose(argument="x", trait="expertise"), "Law or Expertise: Guns")


def test_a_connect_with_a_groups_name_is_told_to_name_a_member():
    Council().refuses("Ada", Connect(target="Town"), "name any NPC who is in it")
