import pytest

from bot.engine.conflicts import running
from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import End, Withdraw
from bot.engine.hooks import Span
from bot.engine.undo import Undo
from bot.rules.strife.dice.choices import Keep
from bot.rules.strife.duel import events
from bot.rules.strife.duel.actions import Concede, Learn, SealRoll, UnmaskInDuel
from bot.rules.strife.duel.events import DuelEnded
from bot.rules.strife.duel.lobby import Begin, NameChampion, Start
from bot.rules.strife.duel.state import Fact, Step
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel, Seal
from bot.rules.strife.intents import Deed, Flag, Rider
from tests.bot.rules.strife.court import Court
from tests.bot.rules.strife.test_debate_host import Hosted
from tests.games import play_at_random

# Every roll is 6k3.
SWORD = "iaijutsu 3, void 3, reflexes 3"


class Ground(Court):
    def __init__(self, ada="", cy="", seed=0, **start):
        super().__init__(None, seed=seed, ada=f"{SWORD}, {ada}", cy=f"{SWORD}, {cy}")
        self.do("gm", Start(duellists="Ada vs Cy", **start))

    def step(self, ada, cy, hers=None, his=None):
        """Each gives the face of all their dice."""
        self.act("Ada", hers or SealRoll())
        self.chance.dice[:] = [*[ada] * 6, *[cy] * 20]
        return self.act("Cy", his or SealRoll())

    def to_the_strike(self, ada, cy):
        return self.step(1, 1).step(ada, cy)

    def duellist(self, name):
        return self.duel.find(self.id(name))

    @property
    def winner(self):
        return self.told(DuelEnded)[0].side


@pytest.mark.parametrize(("insight", "tn"), [(1, 15), (3, 25)])
def test_the_assessment_is_iaijutsu_and_awareness_against_ten_and_five_for_each_insight_rank(insight, tn):
    rolled = Ground(cy=f"insight {insight}").step(6, 6).rolled
    assert (rolled.plan.label, rolled.tn, rolled.roll.pool.stress) == ("Iaijutsu (Assessment)/Awareness", tn, 1)


@pytest.mark.parametrize(("face", "raises", "facts"), [(4, 0, 0), (5, 0, 1), (9, 2, 3), (8, 2, 0)])
def test_a_successful_assessment_tells_one_thing_and_one_more_for_each_raise(face, raises, facts):
    assert Ground().step(face, 1, SealRoll(raises=raises)).duellist("Ada").facts_due == facts


def test_the_assessor_chooses_what_to_learn_and_only_they_and_the_gm_are_told():
    game = Ground(cy="iaijutsu 3 (focus), void points 2").step(9, 1, SealRoll(raises=1))
    game.refuses("Ada", Learn(facts=tuple(Fact)), "Choose up to")
    game.act("Ada", Learn(facts=(Fact.EMPHASES, Fact.VOID_POINTS)))
    assert "Iaijutsu emphases Focus and 2 Void Points left" in game.said[f"player:{game.user('ann')}"]
    assert "Void Points" not in game.public
    game.refuses("Ada", Learn(facts=(Fact.VOID,)), "nothing more")


@pytest.mark.parametrize(("faces", "pool"), [((5, 4, 4), "7k4"), ((4, 4, 4), "6k3")])
def test_beating_the_others_assessment_by_ten_gives_a_die_on_focus(faces, pool):
    game = Ground().act("Ada", SealRoll()).faces(1, *faces, 1).act("Cy", SealRoll())
    assert str(game.step(5, 5).rolled.roll.pool) == pool


@pytest.mark.parametrize(
    ("lead", "first", "free"), [(0, "", 0), (4, "", 0), (5, "Ada", 0), (9, "Ada", 0), (10, "Ada", 1), (15, "Ada", 2)]
)
def test_a_focus_won_by_five_strikes_first_with_a_free_raise_for_each_further_five(lead, first, free):
    faces = [1 + (lead + place) // 3 for place in range(3)]
    game = Ground().step(1, 1).act("Ada", SealRoll()).faces(1, *faces, 1).act("Cy", SealRoll())
    (focused,) = game.told(events.Focused)
    assert (game.rolled.plan.label, focused.first, focused.free_raises) == ("Iaijutsu (Focus)/Void", first, free)


@pytest.mark.parametrize(
    ("stats", "focus", "tn"), [("", 3, 20), ("armor tn 30", 3, 30), ("armor tn 10", 3, 20), ("", 5, 15)]
)
def test_the_strike_is_against_armor_tn_less_the_free_raises(stats, focus, tn):
    rolled = Ground(cy=stats).to_the_strike(focus, 1).step(9, 9).rolled
    assert (rolled.plan.label, rolled.tn) == ("Iaijutsu/Reflexes", tn)


@pytest.mark.parametrize(("ada", "cy", "winner", "cys_void"), [(9, 9, "Ada", 3), (1, 9, "Cy", 2)])
def test_at_first_blood_the_first_hit_wins_and_a_stroke_never_made_costs_nothing(ada, cy, winner, cys_void):
    game = Ground().to_the_strike(3, 1).step(ada, cy, his=SealRoll(void=True))
    assert (game.winner, game.sheet("Cy").void_points, running(game.world())) == (winner, cys_void, [])


@pytest.mark.parametrize("cy", [1, 9])
def test_striking_together_has_no_winner(cy):
    assert Ground().to_the_strike(1, 1).step(9, cy).winner is None


@pytest.mark.parametrize(("deadly", "face"), [(False, 1), (True, 9)])
def test_two_misses_and_a_duel_to_the_death_are_for_the_gm_to_settle(deadly, face):
    game = Ground(to_the_death=deadly).to_the_strike(3, 1).step(face, face)
    assert (len(game.told(events.Struck)), game.up()) == (2, ["GM"])
    game.refuses("Ada", SealRoll(), "the GM says")
    assert game.do("gm", RecordDuel(side=1)).winner == "Cy"


def test_both_rolls_wait_for_kept_dice_which_cost_strife():
    game = Ground().act("Ada", SealRoll()).faces(9, 5).act("Cy", SealRoll())
    assert (game.up(), game.told(events.Assessed)) == (["Ada"], [])
    assert (len(game.act("Ada", Keep()).told(events.Assessed)), game.strife("Ada")) == (1, 1)


def test_each_step_allows_a_void_point():
    game, spending = Ground(), SealRoll(void=True)
    assert game.step(1, 1, spending).step(1, 1, spending).sheet("Ada").void_points == 1


def test_a_schools_rider_lands_on_the_assessment_and_tells_nothing():
    calm = SealRoll(riders=(Rider(deed=Deed.CALM, raises=2),))
    game = Ground(ada="school kakita bushi 3, strife 5").step(9, 1, calm)
    assert (game.strife("Ada"), game.duellist("Ada").facts_due) == (3, 1)
    game.refuses("Ada", calm, "only to the Assessment")
    Ground().refuses("Ada", calm, "no technique")


def test_an_incite_that_compromises_takes_away_the_void_point_for_the_focus():
    incite = SealRoll(riders=(Rider(deed=Deed.INCITE, raises=2),), flags=(Flag.INTIMIDATED,))
    game = Ground(ada="path saigo's blade", cy="strife 6").step(9, 1, incite)
    assert (game.strife("Cy"), game.sheet("Ada").honor) == (8, 48)
    game.refuses("Cy", SealRoll(void=True), "Compromised")


def test_a_calm_heart_is_no_use_in_a_duel_to_the_death():
    calm = SealRoll(riders=(Rider(deed=Deed.CALM),), flags=(Flag.MERCIFUL,))
    Ground(ada="path calm heart duelist, strife 5", to_the_death=True).refuses("Ada", calm, "to the death")


def test_unmasking_before_the_strike_leaves_an_opening():
    game = Ground(cy="armor tn 35, strife 2").to_the_strike(3, 1).act("Cy", UnmaskInDuel())
    assert (game.strife("Cy"), game.sheet("Cy").honor, game.step(9, 9).rolled.tn) == (0, 47, 15)


def test_either_may_concede_but_only_after_the_assessment():
    game = Ground()
    game.refuses("Ada", Concede(), "only after the Assessment")
    assert game.step(1, 1).act("Ada", Concede()).winner == "Cy"


def test_a_champion_fights_instead_and_can_step_aside():
    game = Ground(weeks=1).act("Ada", NameChampion(champion="Bo"))
    game.refuses("Ada", NameChampion(champion="Cy"), "other side")
    game.refuses("Bo", NameChampion(champion="Di"), "Only Ada chooses")
    assert game.fork().act("Bo", NameChampion(champion="Ada")).do("gm", Begin()).up() == ["Ada", "Cy"]
    assert game.do("gm", Begin()).up() == ["Bo", "Cy"]
    game.refuses("Ada", SealRoll(), "A champion fights")
    game.refuses("Ada", NameChampion(champion="Di"), "too late")


@pytest.mark.parametrize(
    ("duellists", "reason"),
    [("Bo", "two duellists"), ("Bo vs Bo", "themselves"), ("Bo vs Dii", "Did you mean"), ("Bo vs Ada", "another duel")],
)
def test_a_duel_needs_two_duellists_who_are_not_fighting_another(duellists, reason):
    Ground().refuses("gm", Start(duellists=duellists), reason)


def test_an_appointment_ties_nobody_up_but_cannot_begin_during_another_duel():
    game = Ground(weeks=2)
    appointed = game.duel.id
    game.do("gm", Start(duellists="Ada vs Di")).refuses("gm", Begin(conflict=appointed), "another duel")


def test_a_duellist_who_leaves_stops_the_duel_until_someone_takes_their_place():
    game = Ground().act("Ada", SealRoll()).faces(9, 5).act("Cy", SealRoll())
    game.do("gm", Withdraw(actor=game.id("Ada")))
    assert (game.duel.step, game.duel.contests, game.strife("Ada")) == (Step.APPOINTED, [], 0)
    game.refuses("gm", Begin(), "Nobody fights for Ada")
    assert game.do("gm", Undo()).up() == ["Ada"]


def test_a_principal_fights_when_their_champion_leaves():
    game = Ground(weeks=0).act("Ada", NameChampion(champion="Bo")).do("gm", Begin())
    assert game.do("gm", Withdraw(actor=game.id("Bo"))).do("gm", Begin()).up() == ["Ada", "Cy"]


def test_the_table_is_told_once_when_the_duel_falls_due():
    game, day = Ground(weeks=1), PassTime(span=Span.DAY)
    assert [len(game.do("gm", day.but(count=n)).told(events.DuelFellDue)) for n in (7, 1, 1)] == [0, 1, 0]


def challenged():
    game = Hosted(ada="keep highest").award("Cy", 50).act("Ada", Seal())
    return game.faces(*[9] * 10, 1).act("Cy", Seal()).act("Ada", NameTerms())


def test_the_suspended_debate_outlasts_the_scene_and_goes_to_the_champions_side():
    game = challenged().do("gm", PassTime(span=Span.DAY)).act("Cy", NameChampion(champion="Di"))
    game.show_everything()
    game.do("gm", RecordDuel(side=1))
    assert ("West wins" in game.public, running(game.world())) == (True, [])


def test_a_duel_that_is_called_off_lets_the_debate_go_on():
    game = challenged()
    assert game.do("gm", End(conflict=game.duel.id)).up() == ["Ada", "Cy"]


@pytest.mark.parametrize("seed", range(3))
def test_random_duels_end(seed):
    game = Ground(seed=seed, ada="strife 6, rerolls ask", cy="keep ask", to_the_death=seed == 2)
    play_at_random(game, lambda _: None, most=40, checking=0.3)
    assert not running(game.world())


def test_a_severed_hand_ignores_the_first_strife_of_an_assessments_incite():
    hers = SealRoll(riders=(Rider(deed=Deed.INCITE, raises=2),), flags=(Flag.INTIMIDATED,))
    assert Ground(ada="path saigo's blade", cy="path severed hand").step(9, 1, hers).strife("Cy") == 1


def test_a_free_raise_spent_on_an_assessments_effect_tells_one_more_thing():
    game = Ground(ada="iaijutsu 10").act("Ada", SealRoll(flags=(Flag.EFFECT,))).faces(9).act("Cy", SealRoll())
    assert game.duellist("Ada").facts_due == 2
    game.refuses("Ada", SealRoll(flags=(Flag.EFFECT,)), "Only the Assessment")
