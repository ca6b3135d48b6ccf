import pytest

from bot.engine.gm.interventions import Skip
from bot.engine.memory.awards import GiveBonus
from bot.engine.speech import HandedBack, prepared_speech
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
from bot.rules.parley.checks import Action
from bot.rules.parley.free_actions import Give
from bot.rules.parley.hero_points import AcceptRoll, HeroPoint
from bot.rules.parley.learnt_keywords import LearntKeywords
from bot.rules.parley.rulings import Approve, ToggleHit, Veto
from bot.rules.parley.sheet import sheet
from tests.bot.rules.parley.council import Council

EVERY_ACTION = [
    (Propose, {"argument": "New", "speech": "children"}),
    (Refute, {"argument": "Share", "speech": "profit"}),
    (Study, {"target": "Mayor"}),
    (Connect, {"target": "Mayor"}),
    *((kind, {}) for kind in (Review, Posture, Hunt, Defend, TakeStock, Close)),
]
BOOKKEEPING = {"last_traits", "last_arguments", "last_attempt", "kept_quiet"}


def busy():
    """Ada is up, holding both bonuses, while the Trader hunts."""
    game = Council(start=False).start(arguments="Share")
    return game.roll("Ada", Review, 10).roll("Bo", Posture, 10).roll("Trader", Hunt, 12)


def substance(game):
    debate = game.debate
    participants = [participant.model_dump(exclude=BOOKKEEPING) for participant in debate.participants]
    for participant in participants:
        participant["bonuses"] = [bonus | {"public": None} for bonus in participant["bonuses"]]
        participant["points"] = {number: points for number, points in participant["points"].items() if points}
    known = game.world().ensure(LearntKeywords, game.id("Mayor")).known
    arguments = [argument.statement for argument in debate.arguments]
    return participants, arguments, debate.hunts, debate.roadblocks, debate.motion, known, game.up()


def hero(game, die, name="Ada"):
    game.chance.dice = [die]
    return game.act(name, HeroPoint())


@pytest.mark.parametrize(("kind", "fields"), EVERY_ACTION[:-1])
def test_a_veto_undoes_any_action_refunds_its_hero_point_and_returns_the_turn(kind, fields):
    game = busy()
    before = substance(game)
    hero(game.roll("Ada", kind, 12, **fields), 9)
    assert substance(game) != before
    assert substance(game.do("gm", Veto())) == before
    assert sheet(game.world(), game.id("Ada")).hero_points == 1
    assert game.act("Ada", Pass()).up() == ["Bo"]


def test_a_veto_takes_away_a_roadblock_and_leaves_an_earlier_one():
    game = Council().roll("Ada", Defend, 10).roll("Bo", Defend, 20).do("gm", Veto())
    assert game.roll("Warlord", Hunt, 10).one(events.ReportedInFull).hunt_dc == 11 + 2


def test_a_veto_takes_away_a_hunt_and_gives_back_only_the_bonuses_that_were_spent():
    game = Council().roll("Ada", Posture, 10).act("Bo", Pass()).do("gm", Veto())
    assert len(game.participant("Bo").bonuses) == 1
    assert not game.roll("Bo", Hunt, 2).do("gm", Veto()).told(events.HunterCaught)


def test_a_veto_gives_back_a_reward_that_the_roll_used():
    game = Council()
    game.do("gm", GiveBonus(characters=(game.id("Ada"),), bonus="+1")).propose("Ada", 9).do("gm", Veto())
    assert game.propose("Ada", 9).one(events.Rolled).roll.total == 10


def test_a_turn_that_a_veto_returns_may_be_forfeited():
    assert Council().propose("Ada", 10).do("gm", Veto()).act("Ada", Forfeit(to="Mayor")).up() == ["Mayor"]


@pytest.mark.parametrize(("kind", "fields"), EVERY_ACTION)
def test_a_hero_point_leaves_any_action_as_if_the_better_die_had_come_first(kind, fields):
    assert substance(hero(busy().roll("Ada", kind, 3, **fields), 9)) == substance(
        busy().roll("Ada", kind, 19, **fields)
    )


@pytest.mark.parametrize(
    ("first", "again", "die", "natural"), [(5, 1, 11, 0), (5, 10, 20, 0), (18, 11, 18, 0), (5, 20, 20, 1)]
)
def test_a_hero_point_adds_ten_to_a_low_die_and_keeps_the_better(first, again, die, natural):
    roll = hero(Council().propose("Ada", first), again).one(events.Rolled).roll
    assert (roll.die, roll.natural) == (die, natural)


@pytest.mark.parametrize(("die", "held", "total"), [(1, 1, 15), (7, 1, 15), (8, 1, 8), (7, 0, 7)])
def test_a_hero_point_promised_for_a_low_die_is_spent_at_once_if_there_is_one(die, held, total):
    game = Council(("Mayor", "Warlord"), Mayor=f"hero points {held}")
    game.chance.dice = [die, 5]
    game.act("Mayor", Propose(argument="Share", trait="strength", hero_on=7))
    assert game.told(events.Rolled)[-1].roll.total == total


def test_a_connect_that_is_rolled_again_gets_no_help_from_its_own_first_result():
    assert hero(Council().roll("Ada", Connect, 15, target="Mayor", trait="presence"), 8).one(events.Rolled).bonus == 2


def test_a_pass_takes_no_hero_point():
    Council().act("Ada", Pass()).refuses("Ada", HeroPoint(), "no roll")


def test_a_roll_takes_one_hero_point_from_its_own_roller_who_must_have_one():
    game = Council(Ada="hero points 2", Bo="hero points 0").propose("Ada", 5)
    game.refuses("Bo", HeroPoint(), "no roll")
    hero(game, 5).refuses("Ada", HeroPoint(), "has had its hero point")
    game.propose("Bo", 5).refuses("Bo", HeroPoint(), "no hero point left")


@pytest.mark.parametrize("move", [Pass(), Forfeit(to="Mayor")])
def test_the_next_move_ends_the_chance_of_a_veto_or_a_hero_point(move):
    game = Council().propose("Ada", 5)
    number = game.debate.last.number
    game.act("Bo", move).refuses("Ada", HeroPoint(), "no roll")
    game.refuses("gm", Veto(number=number), "moved on")


def test_giving_a_bonus_away_does_not_put_it_beyond_a_hero_point_or_a_veto():
    game = hero(Council().roll("Ada", Review, 10).act("Ada", Give(to="Bo")), 10)
    assert [game.bonus(name, Action.REVIEW) for name in ("Ada", "Bo")] == [0, 10]
    assert game.do("gm", Veto()).bonus("Bo", Action.REVIEW) == 0


def with_npcs_on_auto():
    leaning = "leans Share 3"
    game = Council(("Ada", "Mayor", "Warlord"), Mayor=leaning, Warlord=leaning).automate("Mayor", "Warlord")
    game.chance.dice = [10, 15, 15]
    game.act("Ada", Propose(argument="Share", trait="strength"))
    assert (game.points(), game.up()) == ([5, 5], ["Ada"])
    return game


def test_a_hero_point_reaches_past_npcs_who_played_themselves_and_leaves_their_moves_alone():
    game = hero(with_npcs_on_auto(), 5)
    assert (game.points(), game.up(), len(game.told(events.Rolled))) == ([6, 6], ["Ada"], 1)


def closed_on_by_an_npc(kind, **fields):
    """Ada rolls a 2 in round 4, and the Mayor, who plays itself, answers with a Close."""
    game = Council(("Ada", "Mayor"), Mayor="leans Share 10").automate("Mayor")
    for _ in range(3):
        game.act("Ada", Pass())
    assert game.roll("Ada", kind, 2, **fields).debate.motion.mover == game.id("Mayor")
    return game


def test_a_veto_drops_the_close_with_which_an_npc_answered_and_both_get_their_turns_back():
    game = closed_on_by_an_npc(Propose, argument="Seize").do("gm", Veto())
    assert (game.debate.motion, game.up()) == (None, ["Ada"])
    assert game.act("Ada", Pass()).one(events.Rolled).aim.name == "Mayor"


def test_an_npc_whose_answering_close_is_vetoed_away_has_its_bonus_back_and_may_close_again():
    game = Council(("Ada", "Mayor"), Mayor="leans Share 10").automate("Mayor").act("Ada", Pass()).act("Ada", Pass())
    game.roll("Ada", Posture, 10).act("Ada", Give(to="Mayor")).propose("Ada", 2, "Seize")
    assert (game.debate.motion.mover, game.bonus("Mayor", Action.POSTURE)) == (game.id("Mayor"), 0)
    assert game.do("gm", Veto()).bonus("Mayor", Action.POSTURE) == 2
    assert game.act("Ada", Pass()).one(events.Rolled).aim.action is Action.CLOSE


def test_an_npcs_close_leaves_time_for_a_hero_point_on_the_hunt_that_it_followed():
    game = closed_on_by_an_npc(Hunt)
    assert not game.told(events.HunterCaught)
    game.chance.dice = [9]
    assert game.act("Ada", HeroPoint(number=game.debate.last.number)).vote(Ada="end").told(events.HuntSucceeded)


def test_a_veto_reaches_past_npcs_who_played_themselves_and_the_player_loses_no_turn():
    game = with_npcs_on_auto().do("gm", Veto())
    assert (game.points(), len(game.debate.arguments)) == ([4, 4], 1)
    assert not game.act("Ada", Pass()).told(events.Rolled)
    assert game.act("Ada", Pass()).told(events.Rolled)


def test_a_hunt_that_comes_due_within_its_own_move_waits_for_a_hero_point_or_the_hunters_next_move():
    game = Council(("Ada", "Mayor")).automate("Mayor").roll("Ada", Hunt, 2)
    assert (game.up(), game.told(events.HunterCaught)) == (["Ada"], [])
    game.fork().act("Ada", AcceptRoll()).refuses("Ada", HeroPoint(), "no roll")
    assert hero(game.fork(), 5).told(events.HuntSucceeded)
    assert not game.fork().do("gm", Veto()).debate.hunts
    for move in (AcceptRoll(), Pass(), Hunt(), Forfeit(to="Mayor")):
        assert len(game.fork().act("Ada", move).told(events.HunterCaught)) == 1


def test_a_close_that_npcs_answer_within_its_own_move_waits_for_a_hero_point():
    game = Council(("Ada", "Mayor")).automate("Mayor").roll("Ada", Close, 2)
    game.refuses("Mayor", AcceptRoll(), "No roll")
    assert hero(game.fork(), 5).one(events.CloseDecided).dc == 15
    assert game.do("gm", Skip()).one(events.CloseDecided).dc == 2


def test_neither_a_veto_nor_a_hero_point_brings_out_a_second_keyword():
    game = hero(Council().roll("Ada", Study, 17, target="Mayor"), 10)
    assert game.one(events.FindingTold).finding.keyword.word == "children"
    game.do("gm", Veto()).roll("Ada", Study, 17, target="Mayor")
    assert game.one(events.FindingTold).finding.keyword.word == "children"


def test_a_close_that_has_been_counted_is_beyond_a_hero_point():
    game = Council(("Ada", "Bo", "Mayor")).roll("Ada", Close, 2)
    game.chance.dice = [15, 15]
    game.vote(Bo="continue", Mayor="continue").refuses("Ada", HeroPoint(), "no roll")


def test_a_vetoed_close_gives_back_the_turn_that_it_used():
    assert Council().roll("Ada", Close, 10).do("gm", Veto()).up() == ["Ada"]
    game = Council().roll("Bo", Close, 10).do("gm", Veto())
    assert game.debate.motion is None
    assert game.act("Ada", Pass()).up() == ["Bo"]


def test_a_vetoed_extra_turn_still_cannot_be_forfeited():
    game = Council().act("Ada", Forfeit(to="Bo")).propose("Bo", 10).do("gm", Veto())
    game.refuses("Bo", Forfeit(to="Ada"), "cannot be forfeited again")


def test_a_vetoed_speech_is_kept_for_the_next_try_but_a_secret_plan_is_not():
    game = Council().roll("Ada", Hunt, 10, speech="Poison").do("gm", Veto())
    assert (prepared_speech(game.world("ann")), game.one(HandedBack).text) == ("", "Poison")
    game.propose("Ada", 10, speech="Hear me").do("gm", Veto())
    assert game.propose("Ada", 10).one(events.Rolled).speech == "Hear me"


def test_a_merge_does_not_put_a_roll_beyond_a_hero_point_or_a_veto():
    game = Council().propose("Ada", 10, "Share").propose("Bo", 11, "Split").do("gm", Reword(argument="2", into="1"))
    assert hero(game, 6, "Bo").points() == [3, 3, 3]
    assert game.do("gm", Veto()).points() == [1, 1, 1]


def test_the_gm_adds_or_cancels_a_hit_and_nobody_else_hears_of_it():
    game = Council().propose("Ada", 13)
    hit = ToggleHit(npc=game.id("Mayor"), keyword=0)
    assert game.do("gm", hit).points() == [2, 1, 1]
    assert list(game.said) == ["gms"]
    assert game.do("gm", hit).points() == [1, 1, 1]
    assert game.propose("Bo", 13, speech="children").points() == [3, 2, 2]
    game.refuses("gm", hit.but(keyword=9), "no bearing")


def test_cancelling_a_hit_does_not_renew_a_keyword_that_paid_earlier():
    game = Council().propose("Ada", 1, speech="children").propose("Bo", 1)
    hit = ToggleHit(npc=game.id("Mayor"), keyword=0)
    assert game.do("gm", hit).do("gm", hit).propose("Ada", 13, speech="children").points() == [1, 1, 1]


def test_a_hit_that_changes_a_study_or_a_connect_corrects_what_was_told():
    game = Council().roll("Ada", Study, 10, target="Mayor")
    hit = ToggleHit(npc=game.id("Mayor"), keyword=0)
    assert game.do("gm", hit).one(events.FindingTold).finding.success
    assert not game.roll("Bo", Study, 12, target="Mayor").do("gm", hit).told(events.FindingTold)
    assert game.roll("Ada", Connect, 13, target="Mayor").do("gm", hit).one(events.ConnectRevised).bonus == 2


def test_with_approval_first_nothing_is_rolled_until_the_gm_agrees():
    game = Council()
    game.set("approve_first")
    assert (game.propose("Ada", 15, speech="Hear me").up(), game.debate.arguments) == (["GM"], [])
    game.refuses("Bo", Close(), "approve first")
    assert game.do("gm", Approve(granted=False)).up() == ["Ada"]
    assert game.propose("Ada", 15).do("gm", Approve()).one(events.Rolled).speech == "Hear me"
    assert game.points() == [2, 2, 2]
    assert game.act("Bo", Pass()).up() == ["GM"]
    assert game.do("gm", Skip()).act("Mayor", Pass()).up() == ["Warlord"]


def test_a_gms_hero_point_goes_to_the_npc_who_just_rolled_and_not_the_one_who_is_up():
    game = Council().propose("Mayor", 2)
    assert game.do("gm", HeroPoint()).one(events.Rolled).aim.name == "Mayor"
