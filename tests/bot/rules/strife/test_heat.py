import pytest

from bot.engine.characters import Character
from bot.engine.conflicts import running
from bot.engine.gm.interventions import Skip, Withdraw
from bot.engine.refusal import Refusal
from bot.rules.strife import events
from bot.rules.strife.dice.choices import Keep
from bot.rules.strife.duel.events import TermsContested
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel, Seal, WithdrawChallenge
from bot.rules.strife.intents import Level
from bot.rules.strife.membership import bring_in
from bot.rules.strife.rulings import Breach
from bot.rules.strife.state import Scene, Terms, TermsPhase
from bot.rules.strife.unmasking_moves import RulePlea, Unmask, UnmaskAlone, UnmaskWay
from tests.bot.rules.strife.court import Court

CALM, INTENSE, SHOUTING, DUEL = Level


def duel_won_by_ada(raises):
    game = Court(ada="awareness 5, void 6", di="strife 50").act("Ada", Seal(raises=raises))
    return game.faces(*[9] * 8, 1).act("Cy", Seal())


@pytest.mark.parametrize(
    ("heat", "level"), [(15, CALM), (16, INTENSE), (30, INTENSE), (31, SHOUTING), (49, SHOUTING), (50, DUEL)]
)
def test_heat_sets_the_level(heat, level):
    assert Court().award("Di", heat).scene.level is level


def test_heat_counts_those_present_on_a_side():
    game = Court("Ada vs Cy, Di", bystanders="Bo").award("everyone", 3)
    assert game.heat == 9
    assert game.do("gm", Withdraw(actor=game.id("Di"))).heat == 6


def test_escalate_rolls_against_the_heat_before_it_and_moves_only_the_offset():
    game = Court(di="strife 12", cy="keep highest").turn("Cy", "escalate", raises=1, dice=(9, 8))
    assert (game.rolled.tn, game.scene.offset, game.heat, game.scene.level) == (17, 4, 17, INTENSE)


def test_deescalate_never_takes_heat_below_the_strife_present_and_the_level_falls():
    game = Court(di="strife 14", bo="etiquette 6").turn("Ada", "escalate").turn("Bo", "deescalate")
    assert (game.heat, game.scene.level) == (14, CALM)
    assert "falls by 6" in game.public


@pytest.mark.parametrize(
    "fields",
    [
        {"deed": "escalate"},
        {"deed": "gauge", "asks": "heat"},
        {"deed": "incite", "target": "Cy", "rider": "deescalate"},
    ],
)
def test_with_heat_off_there_is_no_level_and_nothing_to_move(fields):
    game = Court(heat=False).award("Di", 60)
    assert (game.scene.level, game.scene.challenge) == (CALM, None)
    game.cannot("Ada", match="No Heat is tracked", **fields)


def test_a_shouting_match_is_one_major_breach_each_once_a_scene():
    game = Court(ada="honor 7.5").award("Di", 31).award("Di", -10).award("Di", 10)
    assert [game.sheet(name).honor for name in ("Ada", "Bo", "Cy")] == [69, 48, 48]


def test_jumping_past_a_shouting_match_is_the_same_breach():
    assert Court().award("Di", 50).sheet("Ada").honor == 48


def test_the_gm_can_call_a_breach():
    game = Court(None, ada="honor 9").do("gm", Breach(characters="Ada")).do("gm", Breach(characters="Ada", major=True))
    assert game.sheet("Ada").honor == 82


def test_duel_stays_when_heat_falls_and_stops_the_turns():
    game = Court().award("Di", 50).award("Di", -50)
    assert game.scene.level is DUEL
    game.cannot("Ada", "incite", "Cy", match="only a duel")


def test_unmasking_before_a_host_of_status_6_costs_1_2_glory_and_honor_and_the_character_leaves():
    game = Court(ada="strife 2, glory 3.0", host_status=6).act("Ada", Unmask(speech="Enough!"))
    sheet = game.sheet("Ada")
    assert (sheet.strife, sheet.honor, sheet.glory, game.up()) == (0, 38, 18, ["Bo", "Cy", "Di"])
    assert "Enough!" in game.public
    game.cannot("Ada", "pass", match="left the scene")


def test_with_no_host_named_the_highest_status_present_sets_the_price():
    assert Court(di="status 7.5", host_status=None).act("Ada", Unmask()).sheet("Ada").honor == 36


def test_unmasking_comes_at_the_start_or_end_of_ones_own_turn():
    game = Court().turn("Ada")
    assert game.fork().act("Ada", Unmask()).participant("Ada").has_left
    game.turn("Cy").refuses("Ada", Unmask(), "start or end")


def test_unmasking_in_combat_costs_three_points_of_honor_and_armor_until_the_next_turn():
    game = Court(ada="strife 9", combat=True).turn("Ada").act("Ada", Unmask())
    assert (game.strife("Ada"), game.sheet("Ada").honor, game.sheet("Ada").glory) == (0, 47, 10)
    assert "20 less Armor TN" in game.public
    assert game.finish_round().participant("Ada").has_opening
    assert not game.turn("Ada").participant("Ada").has_opening


def test_an_opening_from_the_start_of_a_turn_outlasts_that_turn():
    game = Court(ada="strife 9", combat=True).act("Ada", Unmask()).turn("Ada")
    assert game.finish_round().participant("Ada").has_opening
    assert not game.turn("Ada").participant("Ada").has_opening


def test_an_opening_from_the_end_of_a_rounds_last_turn_closes_with_the_next():
    game = Court("Ada vs Cy", combat=True).turn("Cy").turn("Ada").act("Ada", Unmask())
    assert not game.turn("Cy").turn("Ada").participant("Ada").has_opening


@pytest.mark.parametrize(("where", "honor", "glory"), [({"host_status": 3}, 44, 4), ({"in_combat": True}, 47, 10)])
def test_one_can_unmask_outside_a_scene(where, honor, glory):
    game = Court(None, ada="strife 9")
    game.refuses("Ada", UnmaskAlone(), "say where")
    sheet = game.act("Ada", UnmaskAlone(**where)).sheet("Ada")
    assert (sheet.strife, sheet.honor, sheet.glory) == (0, honor, glory)


def test_expose_unmasks_at_once_and_the_player_narrates_it_afterwards():
    game = Court(ada="strife 8").turn("Cy", "expose", "Ada")
    assert (game.strife("Ada"), game.sheet("Ada").honor, game.participant("Ada").has_left) == (0, 42, True)
    assert "You viper!" in game.act("Ada", Unmask(speech="You viper!")).public
    assert game.sheet("Ada").honor == 42
    game.refuses("Ada", Unmask(speech="Again!"), "has been narrated")


def test_someone_exposed_has_until_the_end_of_the_next_round_to_narrate_it():
    game = Court(ada="strife 8").turn("Cy", "expose", "Ada").finish_round()
    assert "You viper!" in game.fork().act("Ada", Unmask(speech="You viper!")).public
    game.finish_round().refuses("Ada", Unmask(speech="You viper!"), "left")


def test_an_expose_that_ends_a_round_leaves_only_the_next_round_to_narrate_it():
    game = Court(ada="strife 8").turn("Ada").turn("Bo").turn("Di").turn("Cy", "expose", "Ada")
    assert "You viper!" in game.fork().act("Ada", Unmask(speech="You viper!")).public
    game.finish_round().refuses("Ada", Unmask(speech="You viper!"), "left")


def test_escalating_pays_the_same_and_stays_once_the_gm_agrees():
    game = Court(ada="strife 5").act("Ada", Unmask(way=UnmaskWay.ESCALATE, speech="Draw!"))
    assert (game.strife("Ada"), game.public) == (5, "")
    rule = RulePlea(actor=game.id("Ada"))
    assert game.fork().do("gm", rule.but(agreed=False)).sheet("Ada").honor == 50
    game.do("gm", rule)
    assert (game.strife("Ada"), game.sheet("Ada").glory, game.participant("Ada").has_left, game.scene.level) == (
        0,
        2,
        False,
        DUEL,
    )


def test_someone_exposed_may_ask_to_escalate_and_pays_only_once():
    game = Court(ada="strife 8, glory 5").turn("Cy", "expose", "Ada").act("Ada", Unmask(way=UnmaskWay.ESCALATE))
    game.do("gm", RulePlea(actor=game.id("Ada")))
    assert (game.sheet("Ada").glory, game.participant("Ada").has_left, game.scene.level) == (42, False, DUEL)


def test_escalating_needs_heat():
    Court(heat=False).refuses("Ada", Unmask(way=UnmaskWay.ESCALATE), "Heat is tracked")


@pytest.mark.parametrize(("strife", "level"), [(30, CALM), (31, DUEL)])
def test_unmasking_calls_a_duel_if_it_was_a_shouting_match_just_before(strife, level):
    assert Court(ada=f"strife {strife}").act("Ada", Unmask()).scene.level is level


def test_one_courtier_a_side_seals_raises_and_may_be_one_who_just_unmasked():
    game = Court(ada="strife 31").act("Ada", Unmask()).act("Ada", Seal(raises=2))
    assert "2" not in game.public
    game.refuses("Bo", Seal(), "Ada already speaks")
    game.refuses("Cy", Seal(raises=5), "at most 4")
    assert game.up() == ["Cy", "Di"]


def test_each_raise_takes_five_from_the_total_for_the_terms():
    game = Court(di="strife 50").act("Ada", Seal(raises=1)).faces(*[9] * 6, 8).act("Cy", Seal())
    assert game.told(TermsContested)[0].winner == "Cy"


def test_the_terms_are_rolled_with_stress_dice_and_a_tie_is_rolled_again():
    game = Court(di="strife 50").act("Ada", Seal()).faces(*[5] * 12, 9, 1).act("Cy", Seal())
    assert (game.told(events.Tied) != [], game.scene.challenge.stage) == (True, TermsPhase.ROLLING)
    assert (game.act("Ada", Keep()).scene.challenge.winner, game.strife("Ada")) == (game.id("Ada"), 1)


@pytest.mark.parametrize(("raises", "deadly", "weeks"), [(0, False, 0), (3, False, 3), (4, True, 0), (5, True, 1)])
def test_each_raise_adds_a_week_or_four_make_it_to_the_death(raises, deadly, weeks):
    game = duel_won_by_ada(raises).act("Ada", NameTerms(to_the_death=deadly, place="the ford"))
    assert game.duel.terms == Terms(place="the ford", weeks=weeks, to_the_death=deadly)


@pytest.mark.parametrize("move", [NameTerms(to_the_death=True), NameTerms(weeks=4), WithdrawChallenge()])
def test_terms_cannot_spend_more_raises_than_were_sealed(move):
    game = duel_won_by_ada(3)
    game.refuses("Ada", move, "takes 4 Raises")
    game.refuses("Cy", NameTerms(), "Ada won")


def test_a_withdrawn_challenge_clears_the_offset_and_holds_at_a_shouting_match_until_heat_has_been_below_50():
    game = duel_won_by_ada(4).act("Ada", WithdrawChallenge())
    assert (game.heat >= 50, game.scene.offset, game.scene.level) == (True, 0, SHOUTING)
    assert game.award("Di", 5).scene.level is SHOUTING
    assert game.award("Di", -20).award("Di", 20).scene.level is DUEL


def test_the_terms_end_the_scene_and_leave_the_duel_as_an_appointment():
    game = duel_won_by_ada(3).act("Ada", NameTerms())
    assert (running(game.world()), game.strife("Di"), game.up(), game.duel.due_day) == ([game.duel], 3, ["GM"], 23)


@pytest.mark.parametrize("has_terms", [False, True])
def test_the_gm_can_record_the_duel_without_fighting_it(has_terms):
    game = duel_won_by_ada(0).act("Ada", NameTerms()) if has_terms else duel_won_by_ada(0)
    game.do("gm", RecordDuel(side=1, how="A scratch."))
    assert ("Cy's side" in game.public, game.strife("Di"), running(game.world())) == (True, 3, [])


def test_the_gm_can_skip_through_a_whole_duel():
    game = Court(di="strife 50")
    for _ in range(20):
        if game.awaited():
            game.do("gm", Skip())
    assert not game.awaited()


def test_nobody_speaks_for_two_sides_in_the_terms():
    game = Court().award("Cy", 50).act("Ada", Seal())
    world = game.world("gm")
    with pytest.raises(Refusal, match="speaks for their side"):
        bring_in(world, world.all(Scene)[0], world.get(Character, game.id("Ada")), "Cy")
