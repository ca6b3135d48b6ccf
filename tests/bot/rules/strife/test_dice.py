import pytest

from bot.engine.gm.interventions import End, Skip
from bot.engine.undo import Undo
from bot.play import boards
from bot.rules.l5r.sheet_parts import Keeping
from bot.rules.strife import events
from bot.rules.strife.dice.choices import Keep, Retry
from bot.rules.strife.intents import Flag
from bot.rules.strife.lobby import Start
from bot.rules.strife.orders import SetOrder
from bot.rules.strife.unmasking_moves import Unmask
from tests.bot.rules.strife.court import Court

CHOICE = (9, 5, 4, 4, 2, 1, 1)


@pytest.mark.parametrize(
    ("stats", "composure"),
    [("", 7), ("insight 3", 9), ("school doji courtier 2", 9), ("school kakita bushi 2", 7), ("balance", 9)],
)
def test_composure_is_willpower_awareness_and_insight_with_a_courtiers_rank_and_balance(stats, composure):
    assert Court(None, ada=f"insight 1, {stats}").sheet("Ada").composure == composure


@pytest.mark.parametrize(("strife", "stress"), [(0, 1), (2, 1), (3, 2), (5, 2), (6, 3)])
def test_one_die_and_another_for_each_three_strife_are_stress_dice(strife, stress):
    assert Court(ada=f"strife {strife}").turn("Ada", "incite", "Cy").rolled.roll.pool.stress == stress


@pytest.mark.parametrize(
    ("heat", "stance", "pool", "stress"),
    [
        (0, "water", "7k3", 1),
        (0, "air", "5k3", 1),
        (0, "earth", "4k2", 1),
        (0, "fire", "8k4", 3),
        (16, "water", "6k3", 2),
        (31, "water", "6k3", 3),
        (31, "air", "5k3", 3),
        (31, "earth", "5k2", 4),
        (31, "fire", "9k4", 6),
    ],
)
def test_the_stance_and_the_level_shape_the_pool_and_its_stress_dice(heat, stance, pool, stress):
    game = Court(ada="keep highest", di=f"strife {heat}").turn("Ada", "incite", "Cy", stance=stance)
    assert (str(game.rolled.roll.pool), game.rolled.roll.pool.stress) == (pool, stress)


def test_stress_dice_are_capped_at_the_dice_left_by_the_ten_dice_rule():
    game = Court(cy="awareness 5, courtier 8, strife 30", heat=False).turn("Cy", "incite", "Ada", stance="fire")
    assert (game.rolled.roll.pool.rolled, game.rolled.roll.pool.kept, game.rolled.roll.pool.stress) == (10, 8, 10)


def test_full_attacks_two_dice_are_stress_dice():
    game = Court(cy="kenjutsu 3", combat=True).turn("Cy", "roll", skill="kenjutsu", flags=(Flag.FULL_ATTACK,))
    assert (str(game.rolled.roll.pool), game.rolled.roll.pool.stress) == ("7k3", 3)


def test_a_kept_stress_die_of_10_10_4_is_24_and_costs_3():
    game = Court().turn("Cy", "incite", "Ada", dice=(10, 10, 4, 1))
    assert (game.rolled.kept.total, game.strife("Cy")) == (26, 3)


def test_a_kept_stress_die_costs_on_a_failure_too():
    game = Court(cy="keep highest").turn("Cy", "incite", "Ada", dice=(3, 1))
    assert (game.succeeded, game.strife("Cy")) == (False, 1)


def test_compromised_starts_above_composure_and_stops_explosions_and_void():
    game = Court(cy="strife 7, keep highest").turn("Cy", "incite", "Ada", dice=(10, 2), void=True)
    assert game.rolled.roll.dice[0].value == 12
    assert game.sheet("Cy").compromised
    game.finish_round().cannot("Cy", "incite", "Ada", void=True, match="Compromised")
    assert game.turn("Cy", "incite", "Ada", dice=(10, 2)).rolled.roll.dice[0].value == 10


def test_enlightened_keeps_void_points_but_not_explosions():
    game = Court(cy="strife 8, enlightened").turn("Cy", "incite", "Ada", dice=(10, 2), void=True)
    assert (game.rolled.roll.dice[0].value, game.sheet("Cy").void_points) == (10, 3)


def test_only_one_void_point_a_round_goes_on_rolls():
    game = Court().turn("Ada", "incite", "Cy", void=True)
    game.cannot("Ada", "roll", skill="courtier", flags=(Flag.FREE,), void=True, match="this round")
    assert game.finish_round().turn("Ada", "incite", "Cy", void=True).sheet("Ada").void_points == 2


@pytest.mark.parametrize(
    ("choice", "total", "strife"), [("highest", 18, 1), ("least", 13, 0), ("9, 2 1", 12, 1), ("#123", 13, 0)]
)
def test_a_player_keeps_the_highest_the_least_strife_or_any_dice_by_hand(choice, total, strife):
    game = Court().turn("Ada", "incite", "Cy", dice=CHOICE)
    assert not game.public
    game.act("Ada", Keep(choice=choice))
    assert (game.rolled.kept.total, game.strife("Ada")) == (total, strife)


def test_between_equal_faces_the_plain_die_is_kept_unless_the_stress_die_is_marked():
    game = Court(ada="strife 3").turn("Ada", "incite", "Cy", dice=(9, 5, 5, 4, 1))
    assert game.fork().act("Ada", Keep(choice="5 4 1")).strife("Ada") == 3
    assert game.act("Ada", Keep(choice="5s 4 1")).strife("Ada") == 4


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ("9, 5", "exactly 3"),
        ("9 5 4 4", "exactly 3"),
        ("9 9 5", "no 9 left"),
        ("5s 4 4", "no Stress Die"),
        ("best", "understand"),
        ("#019", "exactly 3"),
    ],
)
def test_keeping_the_wrong_dice_is_refused(choice, reason):
    Court().turn("Ada", "incite", "Cy", dice=CHOICE).refuses("Ada", Keep(choice=choice), reason)


@pytest.mark.parametrize(("stats", "faces"), [("", (1, 9)), ("strife 30", (9, 5, 3))])
def test_a_roll_resolves_at_once_if_the_highest_dice_are_free_or_every_choice_costs_the_same(stats, faces):
    game = Court(ada=stats, heat=False).turn("Ada", "incite", "Cy", dice=faces)
    assert game.participant("Ada").has_acted
    assert game.told(events.DiceShown)[0].kept


@pytest.mark.parametrize(("order", "total"), [(Keeping.HIGHEST, 18), (Keeping.LEAST_STRIFE, 13)])
def test_a_standing_order_skips_the_question(order, total):
    game = Court().act("Ada", SetOrder(order=order)).turn("Ada", "incite", "Cy", dice=CHOICE)
    assert game.rolled.kept.total == total


@pytest.mark.parametrize(("etiquette", "total"), [(0, 13), (1, 18), (2, 13)])
def test_an_npc_takes_no_strife_for_a_total_that_does_no_more(etiquette, total):
    game = Court(ada=f"etiquette {etiquette}").turn("Cy", "incite", "Ada", dice=CHOICE)
    assert (game.rolled.kept.total, game.succeeded) == (total, etiquette < 2)


def test_where_the_tn_is_known_each_choice_says_what_it_does_and_the_cheapest_success_is_offered():
    game = Court(ada="strife 6").turn(
        "Ada", "roll", skill="courtier", tn=10, rider="incite Cy 1", dice=(9, 8, 7, 4, 3, 2)
    )
    said = game.said[f"player:{game.user('ann')}"]
    assert "Highest: 24 for 3 Strife · ✅ succeeds and inflicts 1 Strife" in said
    assert "Cheapest success: 16 for 1 Strife · ✅" in said
    assert "Least Strife: 9 for no Strife · ❌ fails" in said


def gms_panel(game):
    return boards.gm_panel(game.world("gm"), game.scene).text


def test_a_tn_from_a_sheet_shows_in_the_gms_choice_and_not_in_a_players():
    assert Court().turn("Ada", "incite", "Cy", dice=CHOICE).told(events.DiceShown)[0].tn is None
    assert "to reach 19" in gms_panel(Court(cy="keep ask").turn("Cy", "incite", "Ada", dice=CHOICE))


@pytest.mark.parametrize(("raises", "is_rerolled"), [(0, True), (1, False)])
def test_yoritomo_3_rerolls_as_intimidation_only_if_that_could_take_the_raises(raises, is_rerolled):
    game = Court(cy="school yoritomo courtier 3, sincerity 3")
    game.turn("Cy", "roll", skill="sincerity", tn=30, raises=raises, dice=(1,))
    assert bool(game.told(events.Rerolled)) is is_rerolled


def test_an_npc_follows_a_standing_order_for_its_dice():
    assert Court(cy="keep highest").turn("Cy", "incite", "Ada", dice=CHOICE).rolled.kept.total == 18
    game = Court().act("Cy", SetOrder(order=Keeping.ASK)).turn("Cy", "incite", "Ada", dice=CHOICE)
    assert "13 for no Strife" in gms_panel(game)


def test_nothing_that_a_player_does_replaces_dice_that_are_waiting():
    game = Court().turn("Ada", "incite", "Cy", dice=CHOICE)
    for move in (
        game.move("incite", "Di"),
        game.move("pass"),
        game.move("roll", skill="courtier", flags=(Flag.FREE,)),
        Unmask(),
    ):
        game.refuses("Ada", move, "dice to keep first")
    game.refuses("Ada", Retry(), "No reroll")
    assert game.act("Ada", Keep()).rolled.kept.total == 18


def test_undoing_a_keep_sends_the_same_dice_again():
    game = Court().turn("Ada", "incite", "Cy", dice=CHOICE)
    (before,) = game.told(events.DiceShown)
    assert game.act("Ada", Keep()).do("gm", Undo()).told(events.DiceShown) == [before]


def test_skipping_keeps_the_least_strife():
    game = Court().turn("Ada", "incite", "Cy", dice=CHOICE)
    assert game.do("gm", Skip(actor=game.id("Ada"))).rolled.kept.total == 13


def test_only_the_final_roll_costs_strife_after_a_reroll():
    game = Court(cy="school yasuki courtier 2, intimidation 3", ada="etiquette 4")
    game.turn("Cy", "incite", "Ada", skill="intimidation", dice=(3, 1, 1, 1, 1, 1, 1, 1, 9))
    assert (len(game.told(events.Rerolled)), game.succeeded, game.strife("Cy")) == (1, True, 0)


@pytest.mark.parametrize(("wanted", "succeeded"), [(True, True), (False, False)])
def test_a_reroll_on_ask_waits_for_the_players_word(wanted, succeeded):
    game = Court(ada="school yasuki courtier 2, intimidation 3, rerolls ask")
    game.turn("Ada", "incite", "Cy", skill="intimidation", dice=(1,))
    assert not game.public
    assert game.faces(9).act("Ada", Retry(wanted=wanted)).succeeded is succeeded


def test_a_roll_outside_a_scene_has_stress_dice_and_waits_for_its_keep():
    game = Court(None).turn("Ada", "roll", skill="courtier", tn=15, dice=CHOICE, alone=True)
    assert (game.up(), game.public) == (["Ada"], "")
    game.refuses("Ada", game.move("roll", skill="courtier", alone=True), "dice to keep first")
    game.act("Ada", Keep())
    assert (game.succeeded, game.strife("Ada"), game.up()) == (True, 1, [])


def test_dice_from_before_a_scene_are_kept_first_and_are_not_a_turn():
    game = Court(None).turn("Ada", "roll", skill="courtier", dice=CHOICE, alone=True).do("gm", Start(sides="Ada vs Cy"))
    game.cannot("Ada", "pass", match="dice to keep first")
    game.do("gm", Skip(conflict=game.scene.id, actor=game.id("Ada")))
    assert (game.rolled.kept.total, game.up()) == (13, ["Ada", "Cy"])


def test_outside_a_scene_each_roll_may_have_its_void_point():
    game = Court(None)
    for _ in range(2):
        game.turn("Ada", "roll", skill="awareness", void=True, alone=True)
    assert game.sheet("Ada").void_points == 2


def test_ending_a_scene_sets_waiting_dice_aside_at_no_cost():
    game = Court().turn("Ada", "incite", "Cy", dice=CHOICE).do("gm", End())
    assert (game.strife("Ada"), game.strife("Cy"), game.up()) == (0, 0, [])


def test_full_attack_does_not_get_past_the_stance_of_its_target():
    game = Court(cy="kenjutsu 3").turn("Ada", stance="earth")
    game.turn("Cy", "roll", "Ada", skill="kenjutsu", tn=10, stance="air", flags=(Flag.FULL_ATTACK,))
    assert (str(game.rolled.roll.pool), game.rolled.tn) == ("7k3", 20)
