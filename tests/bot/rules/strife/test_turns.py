import pytest

from bot.engine.gm.interventions import Advance, End, Skip, Withdraw
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.rules.strife import events
from bot.rules.strife.actions import TakeStance
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Rider, Stance
from bot.rules.strife.lobby import Begin, Join, Start
from bot.rules.strife.maneuvers import tn_of
from bot.rules.strife.rulings import AnswerGauge, Award
from bot.rules.strife.unmasking_moves import Unmask
from tests.bot.rules.strife.court import Court

MEASURED = "willpower 3, awareness 4, etiquette 2, honor 6.5, strife 8"


def test_everyone_on_a_side_takes_one_turn_a_round_in_any_order():
    game = Court("Ada vs Cy", bystanders="Bo").turn("Cy")
    game.cannot("Cy", "pass", match="already acted")
    game.cannot("Bo", "pass", match="bystander")
    assert game.up() == ["Ada"]
    assert (game.turn("Ada").scene.round, game.up()) == (2, ["Ada", "Cy"])


def test_a_stance_is_water_at_first_and_then_the_last_one():
    game = Court()
    assert game.participant("Ada").stance is Stance.WATER
    assert game.turn("Ada", stance="air").finish_round().turn("Ada").participant("Ada").stance is Stance.AIR


def test_a_stance_taken_ahead_of_the_action_shows_at_once_and_holds_for_the_turn():
    game = Court().act("Ada", TakeStance(stance=Stance.EARTH))
    assert "Ada · in Earth" in game.public
    game.cannot("Ada", "incite", "Cy", stance="fire", match="already taken Earth")
    assert str(game.turn("Ada", "incite", "Cy").rolled.roll.pool) == "4k2"


def test_a_roll_that_the_gm_calls_for_takes_no_turn():
    game = Court().turn("Ada", "roll", skill="willpower", tn=15, flags=(Flag.FREE,))
    assert (game.succeeded, str(game.rolled.roll.pool), game.participant("Ada").has_acted) == (True, "3k3", False)
    refusal = game.turn("Ada").cannot("Ada", "roll", skill="willpower", match="already acted")
    assert game.faces(9).do("ann", refusal.offers[0][1]).rolled.kept.total == 27


@pytest.mark.parametrize(("stance", "tn"), [("water", 19), ("air", 24), ("earth", 29), ("fire", 14)])
def test_an_opponents_stance_costs_or_gives_raises(stance, tn):
    assert Court().turn("Cy", stance=stance).turn("Ada", "incite", "Cy").rolled.tn == tn


def test_an_allys_stance_costs_nothing():
    assert Court().turn("Bo", stance="earth").turn("Ada", "gauge", "Bo").rolled.tn == 19


@pytest.mark.parametrize(
    ("stats", "fields", "reason"),
    [("void 2", {"raises": 1}, "at most 2 Raises"), ("", {"skill": "temptation"}, "unskilled")],
)
def test_an_action_that_compulsory_raises_make_impossible_is_refused(stats, fields, reason):
    Court(ada=stats).turn("Cy", stance="earth").cannot("Ada", "incite", "Cy", match=reason, **fields)


def test_earth_ignores_the_first_two_strife_of_each_round_own_dice_included():
    game = Court(cy="keep highest").turn("Cy", "incite", "Ada", stance="earth", dice=(9, 1)).award("Cy", 3)
    assert game.strife("Cy") == 2
    assert game.finish_round().award("Cy", 3).strife("Cy") == 3


def test_a_player_is_told_what_was_taken_and_ignored_and_when_it_compromises_them():
    game = Court(ada="strife 7").turn("Ada", stance="earth").award("Ada", 3)
    (changed,) = game.told(events.StrifeChanged)
    assert (changed.change, changed.ignored, changed.strife, changed.composure) == (1, 2, 8, 7)
    assert game.told(events.StrifeExplained)[0].is_compromised


def test_each_turn_in_fire_is_a_minor_breach():
    game = Court().turn("Ada", stance="fire").finish_round().turn("Ada", "incite", "Cy", stance="fire")
    assert game.sheet("Ada").honor == 50 - 2 - 1


def test_fire_is_never_the_default():
    game = Court().turn("Ada", stance="fire").finish_round().turn("Ada", "incite", "Cy")
    assert (game.sheet("Ada").honor, game.participant("Ada").stance) == (48, Stance.WATER)


@pytest.mark.parametrize(
    ("deed", "target", "rider"),
    [
        ("assist", "Bo", ""),
        ("calm", "Bo", ""),
        ("gauge", "Cy", ""),
        ("incite", "Cy", "calm Bo"),
        ("incite", "Cy", "gauge"),
    ],
)
def test_fire_bars_assist_calming_breath_and_gauge_as_riders_too(deed, target, rider):
    Court().cannot("Ada", deed, target, rider=rider, stance="fire", match="Fire stance bars")


@pytest.mark.parametrize(("stance", "pool"), [("air", "5k2"), ("earth", "5k2"), ("water", "5k2"), ("fire", "7k3")])
def test_only_fire_changes_a_roll_that_is_not_social(stance, pool):
    assert str(Court(ada="kenjutsu 3").turn("Ada", "roll", skill="kenjutsu", stance=stance).rolled.roll.pool) == pool


def test_water_has_its_die_only_while_heat_is_tracked():
    assert str(Court(heat=False).turn("Ada", "incite", "Cy").rolled.roll.pool) == "6k3"


def test_void_is_the_whole_turn_sheds_one_strife_and_takes_none():
    game = Court(ada="strife 3")
    game.cannot("Ada", "incite", "Cy", stance="void", match="whole turn")
    game.act("Ada", TakeStance(stance=Stance.VOID)).turn("Cy", "incite", "Ada").award("Ada", 5)
    assert (game.strife("Ada"), game.participant("Ada").has_acted) == (2, True)


def test_void_adds_to_the_next_roll_only_and_does_not_stack():
    game = Court().turn("Ada", stance="void").finish_round().turn("Ada").finish_round()
    assert str(game.turn("Ada", "incite", "Cy", stance="water").rolled.roll.pool) == "8k4+4"
    assert str(game.finish_round().turn("Ada", "incite", "Cy").rolled.roll.pool) == "7k3"


def test_void_does_not_stop_expose():
    game = Court(cy="strife 9").turn("Cy", stance="void").turn("Ada", "expose", "Cy")
    assert game.participant("Cy").has_left


def test_only_the_best_assist_adds_its_skill_and_trait_and_only_to_the_next_roll():
    game = (
        Court("Ada, Bo, Di vs Cy", bo="courtier 5", di="courtier 1")
        .turn("Bo", "assist", "Ada")
        .turn("Di", "assist", "Ada")
    )
    assert game.turn("Ada", "incite", "Cy").rolled.roll.pool.flat == 8
    assert game.finish_round().turn("Ada", "incite", "Cy").rolled.roll.pool.flat == 0


@pytest.mark.parametrize(("target", "reason"), [("Ada", "themselves"), ("Cy", "for an ally")])
def test_assist_is_for_an_ally(target, reason):
    Court().cannot("Ada", "assist", target, match=reason)


@pytest.mark.parametrize(("deed", "tn"), [("incite", 19), ("expose", 25), ("gauge", 22), ("calm", 31)])
def test_each_maneuver_has_its_tn(deed, tn):
    game = Court(cy=MEASURED).turn("Ada", deed, "Cy")
    assert game.rolled.tn == tn
    assert "TN" not in game.public + game.said[f"player:{game.user('ann')}"]


def test_incite_inflicts_the_skills_rank_and_the_raises():
    game = Court(ada="temptation 4").turn("Ada", "incite", "Cy", raises=1)
    assert (game.rolled.plan.label, game.rolled.tn, game.strife("Cy")) == ("Temptation (Seduction)/Awareness", 24, 5)


def test_a_maneuver_takes_any_social_skill_but_no_other():
    game = Court(ada="acting 2")
    game.cannot("Ada", "incite", "Cy", skill="kenjutsu", match="another social skill")
    assert game.turn("Ada", "incite", "Cy", skill="acting").strife("Cy") == 2


def test_a_free_raise_lowers_the_tn_unless_it_is_spent_on_the_effect():
    game = Court().turn("Cy", stance="fire").turn("Ada", "incite", "Cy", flags=(Flag.EFFECT,))
    assert (game.rolled.tn, game.strife("Cy")) == (19, 4)


def test_calming_breath_removes_etiquette_and_raises():
    game = Court(ada="awareness 5", bo="strife 5").turn("Ada", "calm", "Bo", raises=1)
    assert (game.strife("Bo"), "sheds 3" in game.public) == (2, True)


def test_calming_oneself_rolls_meditation_and_willpower():
    game = Court(ada="strife 4, meditation 3").turn("Ada", "calm", "Ada")
    assert (game.rolled.plan.label, game.strife("Ada")) == ("Meditation (Still Mind)/Willpower", 1)
    game.finish_round().cannot("Ada", "calm", "Ada", match="above half Composure")


@pytest.mark.parametrize(("deed", "strife"), [("calm", 3), ("expose", 7)])
def test_a_target_who_does_not_qualify_spends_the_turn_and_looks_like_any_failure(deed, strife):
    unqualified = Court(cy=f"strife {strife}").turn("Ada", deed, "Cy")
    missed = Court(cy=f"strife {strife + 1}, willpower 3, etiquette 9" if deed == "expose" else "strife 7").turn(
        "Ada", deed, "Cy"
    )
    assert unqualified.rolled.kept.total >= unqualified.rolled.tn
    assert (unqualified.public, unqualified.strife("Cy")) == (missed.public, strife)


@pytest.mark.parametrize(
    ("asks", "skill", "tn", "answer"),
    [
        (GaugeTopic.STRIFE, "Investigation", 22, "Cy has 8 Strife, and is not Compromised"),
        (GaugeTopic.HONOR, "Lore: Bushido", 22, "Cy has Honor 6.5"),
        (GaugeTopic.HEAT, "Investigation", 8, "the Heat is 8"),
    ],
)
def test_gauge_answers_one_question_in_private(asks, skill, tn, answer):
    game = Court(cy=MEASURED).turn("Ada", "gauge", "Cy", asks=asks)
    assert (game.rolled.plan.attempt.skill, game.rolled.tn) == (skill, tn)
    assert answer in game.said[f"player:{game.user('ann')}"]
    assert "learns" not in game.public


def test_the_gm_answers_a_free_question_without_holding_up_the_round():
    game = Court().turn("Ada", "gauge", "Cy", asks=GaugeTopic.OTHER, question="Her vice?")
    assert game.up() == ["Bo", "Cy", "Di", "GM"]
    game.do("gm", AnswerGauge(text="Plum wine"))
    assert "Plum wine" in game.said[f"player:{game.user('ann')}"]
    assert (game.public, game.up()) == ("", ["Bo", "Cy", "Di"])


def test_two_free_questions_on_one_roll_are_answered_one_by_one():
    game = Court().turn(
        "Ada", "gauge", "Cy", asks=GaugeTopic.OTHER, question="Her vice?", rider="gauge Di 1: His virtue?"
    )
    first, second = game.scene.questions
    assert game.do("gm", AnswerGauge(number=second.number, text="Thrift")).scene.questions == [first]


def test_a_predict_that_hits_costs_four_strife_and_the_turn_is_taken_in_another_stance():
    game = Court().turn("Ada", "predict", "Cy", guess="water").turn("Cy", "incite", "Ada")
    assert (game.strife("Cy"), game.strife("Ada"), game.participant("Cy").has_acted) == (4, 0, False)
    game.cannot("Cy", "incite", "Ada", match="was predicted")
    assert game.turn("Cy", "incite", "Ada", stance="air").strife("Ada") == 3


@pytest.mark.parametrize(("held", "guess", "strife"), [("earth", "fire", 2), ("water", "earth", 4), ("void", "air", 0)])
def test_a_predict_meets_the_stance_held_before_the_turn(held, guess, strife):
    game = Court().turn("Cy", stance=held).turn("Ada", "predict", "Cy", guess=guess).finish_round()
    assert game.turn("Cy", stance=guess).strife("Cy") == strife


def test_a_predict_lapses_when_its_maker_has_left():
    game = Court().turn("Cy").turn("Ada", "predict", "Cy", guess="water").finish_round().act("Ada", Unmask())
    assert game.turn("Cy").strife("Cy") == 0


def test_a_predict_that_misses_lapses_unseen():
    game = Court().turn("Ada", "predict", "Cy", guess="fire")
    assert game.public == Court().turn("Ada").public
    assert "predict" not in game.turn("Cy").public
    assert game.finish_round().turn("Cy", stance="fire").strife("Cy") == 0


@pytest.mark.parametrize(
    ("target", "guess", "reason"), [("Bo", "air", "an opponent"), ("Cy", "void", "Air, Earth, Fire or Water")]
)
def test_predict_names_an_opponent_and_one_of_four_stances(target, guess, reason):
    Court().cannot("Ada", "predict", target, guess=guess, match=reason)


def test_riders_do_one_each_for_a_raise_and_only_if_the_roll_succeeds():
    game = Court(ada="awareness 5", bo="strife 5")
    turn = {"skill": "courtier", "tn": 10, "rider": "incite Cy 2, calm Bo, escalate 1"}
    failed = game.fork().turn("Ada", "roll", dice=(1,), **turn)
    assert (failed.strife("Cy"), failed.strife("Bo"), failed.scene.offset) == (0, 5, 0)
    game.turn("Ada", "roll", **turn)
    assert (game.rolled.tn, game.strife("Cy"), game.strife("Bo"), game.scene.offset) == (30, 2, 4, 1)


def test_each_raise_buys_one_thing():
    game = Court(ada="awareness 5").turn("Ada", "incite", "Cy", raises=1, rider="incite Di 2")
    assert (game.rolled.tn, game.strife("Cy"), game.strife("Di")) == (34, 4, 2)


@pytest.mark.parametrize(
    ("rider", "works"), [("expose Cy 2", False), ("expose Cy 3", True), ("gauge Cy 2", False), ("gauge Cy 3", True)]
)
def test_expose_and_gauge_riders_must_lift_the_hosts_tn_to_their_own(rider, works):
    game = (
        Court(cy=f"{MEASURED}, insight 1, awareness 4")
        .award("Cy", 1)
        .turn("Ada", "roll", skill="courtier", tn=10, rider=rider)
    )
    assert game.succeeded
    assert bool(game.told(events.Unmasked) or game.told(events.Gauged)) is works


def test_an_expose_rider_on_someone_who_is_not_compromised_looks_like_one_with_too_few_raises():
    turn = {"skill": "courtier", "tn": 15, "rider": "expose Cy 2"}
    composed = Court(cy="strife 7").turn("Ada", "roll", **turn)
    assert composed.succeeded
    assert composed.public == Court(cy="strife 8, etiquette 9").turn("Ada", "roll", **turn).public


def test_a_predict_rider_takes_five_raises_and_is_not_shown():
    game = Court(ada="void 5, awareness 5").turn("Ada", "roll", skill="courtier", tn=10, rider="predict Cy water")
    assert (game.rolled.tn, "redict" in game.public, "Raises" in game.public) == (35, False, False)
    assert game.turn("Cy").strife("Cy") == 4


@pytest.mark.parametrize(
    ("rider", "reason"),
    [
        ("expose Cy 1", "from 2 Raises"),
        ("predict Cy fire 4", "from 5 Raises"),
        ("incite Cy 5", "at most 4 Raises"),
        ("incite Cy 0", "from 1 Raise"),
        ("incite Cy, incite Cy", "twice"),
        ("incite", "needs a target"),
        ("gauge Cy honor", "Lore: Bushido"),
    ],
)
def test_a_rider_that_cannot_be_bought_is_refused(rider, reason):
    Court().cannot("Ada", "roll", skill="courtier", tn=10, rider=rider, match=reason)


@pytest.mark.parametrize(
    ("rider", "reason"),
    [
        ("assist Bo", "never a rider"),
        ("insult Cy", "no rider called"),
        ("escalate Cy", "did not understand"),
        ("incite Zed", "no character"),
    ],
)
def test_a_rider_that_cannot_be_read_is_refused(rider, reason):
    with pytest.raises(Refusal, match=reason):
        Court().move("roll", rider=rider)


def test_raises_in_a_contested_roll_need_no_tn():
    assert Court().turn("Ada", "roll", "Cy", (*[9] * 7, 1), skill="courtier vs etiquette", raises=1).succeeded


def test_riders_need_a_tn_and_a_roll():
    Court().cannot("Ada", "roll", skill="courtier", rider="escalate", match="need a TN")
    Court().cannot("Ada", "assist", "Bo", rider="escalate", match="needs no roll")


def test_a_target_who_has_left_or_was_never_there_is_refused():
    Court().act("Cy", Unmask()).cannot("Ada", "incite", "Cy", match="Cy has left the scene")
    Court("Ada vs Cy").cannot("Ada", "incite", "Di", match="not in this scene")


@pytest.mark.parametrize(
    ("stats", "skill", "stance", "taken"),
    [
        ("heartless", "courtier", "water", 4),
        ("heartless", "intimidation", "water", 5),
        ("irreproachable", "courtier", "water", 5),
        ("irreproachable", "temptation", "water", 4),
        ("heartless, irreproachable", "temptation", "water", 3),
        ("heartless, path severed hand", "sincerity", "earth", 1),
    ],
)
def test_incoming_strife_meets_the_advantages_severed_hand_and_earth(stats, skill, stance, taken):
    game = Court(ada=f"awareness 5, {skill} 5", cy=stats).turn("Cy", stance=stance)
    assert game.turn("Ada", "incite", "Cy", skill=skill).strife("Cy") == taken
    assert "is hit for 5 Strife" in game.public


def test_a_maneuver_of_no_size_is_told_to_have_no_effect():
    game = Court(ada="awareness 5").turn("Ada", "incite", "Cy", skill="temptation")
    assert ("a success" in game.public, "it has no effect" in game.public, game.strife("Cy")) == (True, True, 0)


def test_a_passion_with_no_strife_to_shed_is_told_as_no_change():
    game = Court(ada="passion courtier 2, awareness 5").turn("Ada", "incite", "Cy")
    assert "(no change from Passion: Courtier)" in game.said[f"player:{game.user('ann')}"]


def test_the_gm_awards_any_amount_to_one_or_many_in_private():
    game = Court("Crane: Ada, Bo vs Cy", heat=False).award("Crane", 12).award("everyone", 1).award("players, Di", -3)
    assert ([game.strife(name) for name in ("Ada", "Bo", "Cy", "Di")], game.public) == ([10, 10, 1, 0], "")
    game.refuses("ann", Award(characters="Cy", amount=1), "Only the GM")
    game.refuses("gm", Award(characters="Cy", amount=0), "from 1 to")


@pytest.mark.parametrize(("before", "after"), [(8, 3), (4, 3), (3, 3), (2, 2)])
def test_the_scenes_end_drops_strife_to_half_composure(before, after):
    game = Court("Ada vs Cy", ada=f"strife {before}", bo="strife 6").do("gm", End())
    assert (game.strife("Ada"), game.strife("Bo")) == (after, 6)


def test_the_gm_can_end_a_round_and_waiting_dice_land_first():
    game = Court().turn("Ada", "incite", "Cy", dice=(9, 8, 7))
    world = game.world()
    referee_of(game.scene).advance(world, scene := world.all(type(game.scene))[0])
    assert (scene.round, scene.contests) == (2, [])


def test_a_skipped_turn_is_a_pass_that_costs_no_honor():
    game = Court().turn("Ada", stance="fire").finish_round().do("gm", Skip())
    assert (game.sheet("Ada").honor, game.scene.round) == (48, 3)


def test_removing_a_target_gives_the_roller_their_turn_back():
    game = Court().turn("Ada", "incite", "Cy", dice=(9, 1))
    game.do("gm", Withdraw(actor=game.id("Cy")))
    assert game.turn("Ada", "incite", "Di").strife("Di") == 3


def test_a_scene_with_no_sides_named_waits_for_people_to_join():
    game = Court(None).do("gm", Start()).do("ann", Join(side=0))
    game.refuses("gm", Begin(), "two sides")
    offers = game.refuses("gm", Join(side=1), "Who joins").offers
    assert game.do("gm", offers[0][1]).do("gm", Begin()).up() == ["Ada", "Cy"]


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (Start(sides="Ada vs Ada"), "two sides"),
        (Start(sides="Ada vs Zed"), "no character"),
        (Start(sides="Ada vs Cy", bystanders="Ada"), "already in"),
        (Start(sides="X: Ada vs X: Cy"), "two sides called"),
        (Start(sides="Ada vs Cy", host_status=11), "0 to 10"),
    ],
)
def test_a_bad_start_is_refused(start, reason):
    Court(None).refuses("gm", start, reason)


def test_someone_who_is_exposed_before_keeping_their_dice_loses_them_at_no_cost():
    game = Court(ada="strife 8").turn("Ada", "incite", "Di", dice=(9, 9, 9, 2)).turn("Cy", "expose", "Ada")
    assert (game.scene.contests, game.strife("Ada"), game.strife("Di")) == ([], 0, 0)
    assert game.told(events.DiceDropped) == [events.DiceDropped("Ada")]


def test_a_predict_made_while_a_turn_is_retaken_waits_for_the_next_turn():
    game = Court().turn("Ada", "predict", "Cy", guess="water").turn("Cy", stance="water")
    game.turn("Bo", "predict", "Cy", guess="air").turn("Cy", stance="air")
    assert (game.strife("Cy"), game.participant("Cy").has_acted) == (4, True)
    assert game.finish_round().turn("Cy", stance="air").strife("Cy") == 8


def test_an_assist_that_names_nobody_is_for_the_only_ally():
    game = Court("Ada, Bo vs Cy").turn("Ada", "assist")
    assert game.participant("Bo").helpers == [game.id("Ada")]


def test_an_incite_takes_any_social_skill_even_unskilled():
    assert Court().turn("Ada", "incite", "Cy", skill="acting").rolled.plan.unskilled


def test_a_maneuvers_skill_that_is_named_keeps_the_maneuvers_trait():
    game = Court(ada="strife 5, meditation 2").turn("Ada", "calm", "Ada", skill="meditation")
    assert game.rolled.plan.label == "Meditation (Still Mind)/Willpower"


def test_a_roll_cannot_be_aimed_at_someone_who_has_left():
    Court().act("Cy", Unmask()).cannot("Ada", "roll", "Cy", skill="courtier", match="Cy")


def test_a_rider_that_gauges_the_heat_has_the_heat_for_its_tn():
    game = Court().award("Di", 12)
    assert tn_of(game.world(), Rider(deed=Deed.GAUGE, asks=GaugeTopic.HEAT, target=game.id("Cy")), game.heat) == 12


def test_a_stance_is_paid_for_although_the_gm_ends_the_round_before_its_action():
    game = Court().act("Ada", TakeStance(stance=Stance.FIRE)).do("gm", Advance())
    assert game.sheet("Ada").honor == 48
