import pytest

from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import End
from bot.engine.hooks import Span
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import events
from bot.rules.strife.dice.choices import Keep
from bot.rules.strife.intents import Flag, Practice, RestAim
from bot.rules.strife.recovery_moves import AnswerInvitation, Recover, StopWaiting
from bot.rules.strife.rulings import Trigger
from bot.rules.strife.state import Gathering, Scene
from tests.bot.rules.strife.court import Court

MEDITATE, TEA = Recover(practice=Practice.MEDITATION), Recover(practice=Practice.TEA, guests="Bo, Cy")


def rest(move, stats, dice=(9,), **others):
    game = Court(None, ada=f"void 3, {stats}", **others).faces(*dice).act("Ada", move)
    for guest in filter(None, move.guests.split(", ")):
        game.act(guest, AnswerInvitation())
    return game


RELAX = Recover(practice=Practice.RELAXATION)


def test_a_character_relaxes_once_a_game_day_unless_the_gm_allows_more():
    game = Court(None, ada="strife 3").act("Ada", RELAX)
    assert not game.refuses("Ada", RELAX, "relaxed already today").offers
    game.refuses("Ada", RELAX.but(is_extra=True), "Only the GM")
    ((_, allowed),) = game.refuses("gm", RELAX.but(actor=game.id("Ada")), "relaxed already").offers
    assert game.fork().do("gm", allowed).strife("Ada") == 0
    assert game.fork().do("gm", PassTime(span=Span.DAY)).act("Ada", RELAX).strife("Ada") == 0
    game.set("relaxations", "2")
    assert game.act("Ada", RELAX).strife("Ada") == 0


def test_relaxation_has_no_second_attempt_but_the_gm_can_allow_one_who_asks_that_way():
    game, again = Court(None, ada="strife 3"), RELAX.but(again=True)
    game.refuses("Ada", again, "relaxation needs no roll")
    ((_, allowed),) = game.act("Ada", RELAX).refuses("gm", again.but(actor=game.id("Ada")), "relaxed already").offers
    assert game.do("gm", allowed).strife("Ada") == 0


def test_being_a_guest_is_the_days_relaxation_too():
    game = rest(RELAX.but(guests="Bo"), "strife 3")
    game.refuses("Bo", RELAX, "relaxed already")
    game.do("gm", RELAX.but(actor=game.id("Cy"), guests="Bo")).refuses("Bo", AnswerInvitation(), "relaxed already")


def test_nobody_is_a_guest_until_their_own_player_agrees():
    game = Court(None, ada="tea ceremony 3", bo="strife 5", cy="strife 5").faces(9).act("Ada", TEA)
    assert (game.up(), game.strife("Bo")) == (["Bo", "Cy"], 5)
    game.refuses("ann", AnswerInvitation(actor=game.id("Bo")), "played by")
    game.act("Bo", AnswerInvitation(accepts=False)).act("Cy", AnswerInvitation())
    assert (game.up(), game.strife("Bo"), game.strife("Cy")) == ([], 5, 0)


def test_the_host_may_begin_without_those_who_have_not_answered():
    game = Court(None, ada="strife 3", bo="strife 3").act("Ada", RELAX.but(guests="Bo"))
    game.refuses("Bo", StopWaiting(), "Only Ada")
    assert (game.act("Ada", StopWaiting()).strife("Ada"), game.strife("Bo"), game.up()) == (1, 3, [])


def test_the_gm_answers_for_their_own_npcs_by_naming_them_and_an_invitation_lapses_with_the_day():
    game = Court(None, di="strife 3").act("Cy", RELAX.but(guests="Di, Ada"))
    assert game.up() == ["Ada"]
    assert "will not take place" in game.do("gm", PassTime(span=Span.DAY)).public


@pytest.mark.parametrize(("before", "after"), [(9, 3), (4, 2), (1, 0)])
def test_relaxation_removes_two_and_then_the_scene_ends(before, after):
    game = rest(Recover(practice=Practice.RELAXATION, guests="Bo"), f"strife {before}", bo="strife 3")
    assert (game.strife("Ada"), game.strife("Bo")) == (after, 1)


@pytest.mark.parametrize(
    ("rank", "raises", "removed"), [(2, 0, 4), (3, 0, 6), (6, 0, 9), (7, 0, 13), (2, 1, 4), (2, 2, 7)]
)
@pytest.mark.parametrize("practice", [Practice.MEDITATION, Practice.TEA])
def test_meditation_and_tea_remove_strife_by_void_rank_and_raises(practice, rank, raises, removed):
    game = rest(Recover(practice=practice, raises=raises), f"meditation {rank}, tea ceremony {rank}, strife 2")
    assert (game.rolled.tn, game.strife("Ada")) == (15 + 5 * raises, 0)
    assert f"removes up to {removed} Strife" in game.public


def test_tea_uses_the_hosts_numbers_for_all_present():
    game = rest(TEA, "tea ceremony 3", bo="strife 9, void 1", cy="strife 7", di="strife 5")
    assert [game.strife(name) for name in ("Bo", "Cy", "Di")] == [3, 1, 5]


@pytest.mark.parametrize(("rank", "raises", "regained"), [(2, 0, 1), (3, 0, 2), (6, 0, 2), (7, 0, 3), (3, 2, 3)])
def test_void_recovery_restores_points_and_no_strife(rank, raises, regained):
    game = rest(TEA.but(aim=RestAim.VOID, raises=raises), f"tea ceremony {rank}", bo="strife 5, void points 0")
    assert (game.sheet("Bo").void_points, game.strife("Bo")) == (regained, 5)


@pytest.mark.parametrize(("aim", "removed", "regained"), [(RestAim.BOTH, 13, 1), (RestAim.BOTH_VOID, 10, 2)])
def test_rank_seven_does_both_in_one_roll_and_chooses_where_its_raises_go(aim, removed, regained):
    game = rest(TEA.but(aim=aim, raises=2), "tea ceremony 7", bo="strife 20, void points 0")
    assert (game.strife("Bo"), game.sheet("Bo").void_points) == (20 - removed, regained)
    Court(None, ada="tea ceremony 6").refuses("Ada", TEA.but(aim=aim), "Tea Ceremony 7")


@pytest.mark.parametrize(("rank", "tn"), [(4, 25), (5, 20)])
def test_fasting_rolls_stamina_with_a_raise_for_each_further_day_and_rank_five_eases_it(rank, tn):
    game = rest(Recover(practice=Practice.FASTING, raises=2), f"meditation {rank}, stamina 3, strife 2, void points 1")
    assert (game.strife("Ada"), game.sheet("Ada").void_points) == (2, 1)
    assert (game.rolled.plan.label, game.rolled.tn) == ("Meditation (Fasting)/Stamina", tn)
    assert "3 days" in game.public


@pytest.mark.parametrize(("rank", "tn"), [(4, 25), (5, 15)])
def test_a_second_attempt_at_tea_is_no_harder_from_rank_five(rank, tn):
    assert rest(TEA.but(again=True), f"tea ceremony {rank}").rolled.tn == tn


def test_the_emphasis_rerolls_ones_for_the_use_that_it_names():
    assert rest(MEDITATE, "meditation 2 (still mind)").rolled.roll.pool.emphasis
    assert not rest(MEDITATE.but(aim=RestAim.VOID), "meditation 2 (still mind)").rolled.roll.pool.emphasis


def test_a_recovery_has_stress_dice_and_a_failure_removes_nothing():
    game = rest(MEDITATE, "meditation 2, strife 2", dice=(9, 1)).act("Ada", Keep())
    assert (game.told(events.Rested)[0].succeeded, game.strife("Ada")) == (False, 3)
    assert game.sheet("Ada").void_points == 3


def test_resting_within_a_scene_is_for_the_gm_to_allow():
    game = Court(ada="meditation 2, strife 2")
    game.refuses("Ada", MEDITATE, "takes time")
    assert game.faces(9).do("gm", MEDITATE.but(actor=game.id("Ada"))).strife("Ada") == 0


def test_meditation_has_no_guests():
    Court(None).refuses("Ada", MEDITATE.but(guests="Bo"), "solitary")


@pytest.mark.parametrize(
    ("stats", "change"),
    [
        ("passion song 2", -1),
        ("passion song 4", -2),
        ("passion song 6", -3),
        ("anxiety song 1", 1),
        ("anxiety song 3", 3),
    ],
)
def test_a_passion_removes_half_its_points_and_an_anxiety_inflicts_its_own_once_a_scene(stats, change):
    game = Court(ada=f"strife 5, {stats}").act("Ada", Trigger(feeling="song"))
    assert (game.strife("Ada"), game.public) == (5 + change, "")
    game.refuses("Ada", Trigger(feeling="song"), "as often as it can")


def test_the_intense_form_fires_twice():
    game = (
        Court(ada="anxiety crowds 2 (intense)").act("Ada", Trigger(feeling="crowds")).act("Ada", Trigger(feeling="#0"))
    )
    assert game.strife("Ada") == 4
    game.refuses("Ada", Trigger(feeling="crowds"), "as often as it can")


@pytest.mark.parametrize("tie", ["courtier", "awareness"])
def test_one_tied_to_a_skill_or_trait_fires_on_that_roll(tie):
    game = Court(ada=f"anxiety {tie} 2").turn("Ada", "roll", skill="willpower", flags=(Flag.FREE,), dice=(1,))
    before = game.strife("Ada")
    assert game.turn("Ada", "incite", "Cy").strife("Ada") == before + 2
    assert game.finish_round().turn("Ada", "incite", "Cy").strife("Ada") == before + 2


def test_the_gm_can_set_one_off_or_renew_it_and_a_new_scene_renews_it_too():
    game = Court(ada="anxiety crowds 1")
    crowds = Trigger(actor=game.id("Ada"), feeling="crowds")
    game.do("gm", crowds).refuses("ann", crowds.but(renew=True), "Only the GM")
    game.do("gm", crowds.but(renew=True)).do("ann", crowds).do("gm", End()).do("ann", crowds)
    assert game.strife("Ada") == 3


@pytest.mark.parametrize(("span", "strife", "scenes"), [(Span.SCENE, 3, 0), (Span.DAY, 3, 0), (Span.NIGHT, 9, 1)])
def test_a_new_scene_or_day_ends_the_scene_and_cools_everyone(span, strife, scenes):
    game = Court("Ada vs Cy", bo="strife 9").do("gm", PassTime(span=span))
    world = game.world()
    assert (world.get(L5RSheet, game.id("Bo")).strife, len(world.all(Scene))) == (strife, scenes)


def test_an_invitation_is_over_once_all_have_answered():
    assert not rest(TEA, "tea ceremony 2").world().all(Gathering)
