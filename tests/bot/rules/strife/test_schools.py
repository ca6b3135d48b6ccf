import pytest

from bot.engine.refusal import Refusal
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.techniques import ALL_TECHNIQUES
from bot.rules.strife import events
from bot.rules.strife.dice.choices import Guard, Keep
from bot.rules.strife.intents import Flag, Level
from bot.rules.strife.orders import SetGuard
from bot.rules.strife.rulings import Distract
from bot.rules.strife.schools import ABILITIES
from bot.rules.strife.unmasking_moves import Unmask, UnmaskWay
from tests.bot.rules.l5r.samurai import sheet
from tests.bot.rules.strife.court import Court

FREE = (Flag.FREE,)
BARD = "school ikoma bard 2, strife 6"
# The attacker's seven dice, and then the defender's.
WINNING = (*[9] * 7, 1)


def free_raises(stats, deed, target="Cy", **fields):
    game = Court(ada=f"keep highest, {stats}").turn("Ada", deed, target, **fields)
    return sum(m.free_raises for m in game.rolled.plan.modifiers if not m.source.endswith(" 1"))


@pytest.mark.parametrize(
    ("stats", "given"),
    [
        ("school yasuki courtier 2", {"incite": 1, "escalate": 1}),
        ("school yasuki courtier 1", {}),
        ("path doji apologist", {"deescalate": 1}),
        ("path kakita jester, insight 3", {"expose": 3}),
        ("school kitsuki investigator 3", {"gauge": 3}),
        ("school kitsuki investigator 1", {}),
        ("path ikoma orator", {"calm": 1}),
        ("school yoritomo courtier 2", {"incite": 1, "escalate": 1}),
        ("path yoritomo emissaries", {"calm": 1}),
        ("path asako philosopher", {"calm": 1}),
        ("school bayushi courtier 2", {"incite": 1}),
        ("school ide emissary 2", {"calm": 1}),
    ],
)
def test_a_school_or_path_gives_free_raises_on_its_own_maneuvers(stats, given):
    found = {deed: free_raises(stats, deed) for deed in ("incite", "escalate", "deescalate", "expose", "gauge", "calm")}
    assert {deed: count for deed, count in found.items() if count} == given


@pytest.mark.parametrize(
    ("school", "rank", "key"),
    [
        ("yasuki courtier", 2, "yasuki2"),
        ("doji courtier", 2, "doji2"),
        ("kakita bushi", 3, "kakita3"),
        ("kitsuki investigator", 2, "kitsuki2"),
        ("mirumoto bushi", 2, "mirumoto2"),
        ("ikoma bard", 2, "ikoma2"),
        ("yoritomo courtier", 2, "yoritomo2"),
        ("asako loremaster", 2, "asako2"),
        ("bayushi courtier", 2, "bayushi2"),
        ("scorpion instigator", 2, "instigator2"),
        ("ide emissary", 2, "ide2"),
        ("ide emissary", 4, "ide4"),
    ],
)
def test_what_strife_adds_to_a_school_comes_at_its_rank(school, rank, key):
    assert [ABILITIES[key].known_by(sheet(f"school {school} {held}")) for held in (rank - 1, rank)] == [False, True]


def test_an_ide_emissarys_free_raise_is_for_calming_the_other_side():
    assert free_raises("school ide emissary 2", "calm", "Bo") == 0


def test_a_schools_free_raises_pay_for_its_rider():
    game = Court(ada="school bayushi courtier 2").turn("Ada", "roll", skill="courtier", tn=15, rider="incite Cy 2")
    assert (game.rolled.tn, game.strife("Cy")) == (20, 2)


def test_an_unskilled_roll_has_no_free_raise_to_pay_for_a_rider():
    game = Court(ada="school bayushi courtier 2")
    game.cannot("Ada", "roll", skill="acting", tn=5, rider="incite Cy 1", match="unskilled")


def test_severed_hand_ignores_the_first_point_from_an_opponent_each_round():
    game = Court(cy="path severed hand").award("Cy", 1).turn("Ada", "incite", "Cy").turn("Bo", "incite", "Cy")
    assert game.strife("Cy") == 1 + 2 + 3
    assert game.finish_round().turn("Ada", "incite", "Cy").strife("Cy") == 8


@pytest.mark.parametrize("stats", ["", "heartless"])
def test_outside_a_scene_severed_hand_ignores_a_point_and_removes_none(stats):
    game = Court(None, ada="path shosuro defiler, sincerity 3", cy=f"path severed hand, strife 3, {stats}")
    game.turn("Ada", "technique", "Cy", technique="defiler", dice=(*[9] * 6, 1), alone=True)
    assert (game.sheet("Cy").honor, game.strife("Cy")) == (49, 3)


def test_a_doji_courtier_assists_as_a_free_action_once_a_round():
    game = Court(ada="school doji courtier 2").turn("Ada", "assist", "Bo", flags=FREE)
    game.cannot("Ada", "assist", "Bo", flags=FREE, match="already used Cadence")
    game.cannot("Bo", "assist", "Ada", flags=FREE, match="does not have Doji Courtier 2")
    assert (game.turn("Bo", "incite", "Cy").rolled.roll.pool.flat, game.participant("Ada").has_acted) == (6, False)


def test_an_asako_loremaster_predicts_as_a_free_and_unseen_action_for_a_void_point():
    game = Court(ada="school asako loremaster 2").turn("Ada", "predict", "Cy", guess="water", flags=FREE)
    assert (game.public, game.sheet("Ada").void_points, game.participant("Ada").has_acted) == ("", 3, False)
    assert game.turn("Cy").strife("Cy") == 4
    game.award("Ada", 12).cannot("Ada", "predict", "Di", guess="air", flags=FREE, match="Compromised")


def test_a_doji_apologist_smooths_over_fire_once_a_day():
    game = Court(ada="path doji apologist")
    game.cannot("Ada", "technique", "Bo", technique="apologist", match="no breach")
    game.turn("Bo", stance="fire").turn("Ada", "technique", "Bo", technique="apologist")
    assert (game.rolled.tn, game.sheet("Bo").honor) == (25, 50)
    game.finish_round().turn("Bo").cannot("Ada", "technique", "Bo", technique="apologist", match="today")


@pytest.mark.parametrize(("face", "strife", "void"), [(9, 3, 3), (1, 0, 4)])
def test_a_kitsuki_debater_spends_a_void_point_on_a_success_to_inflict_insight_rank(face, strife, void):
    press = {"technique": "debater", "flags": (Flag.PRESS,)}
    game = Court(ada="path kitsuki debater, insight 3").turn("Ada", "technique", "Cy", dice=(face,), **press)
    assert (game.rolled.tn, game.strife("Cy"), game.sheet("Ada").void_points) == (20, strife, void)
    if strife:
        game.finish_round().cannot("Ada", "technique", "Cy", match="today", **press)


def test_pressing_takes_one_void_point_and_the_roll_may_take_another():
    press = {"technique": "debater", "flags": (Flag.PRESS,)}
    game = Court(ada="path kitsuki debater, void points 2")
    assert game.fork().turn("Ada", "technique", "Cy", void=True, **press).sheet("Ada").void_points == 0
    game.edit("Ada", "void points 1").cannot("Ada", "technique", "Cy", void=True, match="two Void Points", **press)
    assert game.turn("Ada", "technique", "Cy", **press).strife("Cy") == 1


def test_a_technique_to_which_strife_adds_nothing_this_time_is_told_as_in_the_base_game():
    game = Court(ada="path kitsuki debater").turn("Ada", "technique", "Cy", technique="debater")
    assert ("It works on Cy" in game.public, game.strife("Cy")) == (True, 0)


def test_an_ikoma_bard_unmasks_at_no_cost_once_a_day():
    game = Court(ada=BARD).act("Ada", Unmask(way=UnmaskWay.BARD))
    assert (game.strife("Ada"), game.sheet("Ada").honor, game.participant("Ada").has_left) == (0, 50, False)
    assert game.sheet("Ada").glory == 10
    game.refuses("Ada", Unmask(way=UnmaskWay.BARD), "today")
    game.refuses("Bo", Unmask(way=UnmaskWay.BARD), "does not have Ikoma Bard 2")


def test_an_ikoma_bard_spends_all_void_to_inflict_school_rank_and_the_points_on_the_opposition():
    game = Court(ada=f"{BARD}, strife 12").act("Ada", Unmask(way=UnmaskWay.ROUSING))
    assert ([game.strife(name) for name in ("Bo", "Cy", "Di")], game.sheet("Ada").void_points) == ([0, 6, 6], 0)


def test_an_ikoma_bards_outburst_still_calls_a_duel_in_a_shouting_match():
    assert Court(ada=BARD, di="strife 30").act("Ada", Unmask(way=UnmaskWay.BARD)).scene.level is Level.DUEL


def test_an_ikoma_bard_who_is_exposed_can_undo_its_cost():
    game = Court(ada=f"{BARD}, strife 12").turn("Cy", "expose", "Ada").act("Ada", Unmask(way=UnmaskWay.BARD))
    assert (game.sheet("Ada").honor, game.sheet("Ada").glory, game.participant("Ada").has_left) == (50, 10, False)


@pytest.mark.parametrize(("order", "tn", "void"), [(Policy.NEVER, 19, 4), (Policy.ALWAYS, 34, 3)])
def test_a_scorpion_instigator_adds_fifteen_to_a_gauge_for_a_void_point(order, tn, void):
    game = Court(cy="school scorpion instigator 2").act("Cy", SetGuard(order=order)).turn("Ada", "gauge", "Cy")
    assert (game.rolled.tn, game.sheet("Cy").void_points) == (tn, void)


def test_a_scorpion_instigator_can_be_asked_each_time_and_resists_a_rider_too():
    game = Court(ada="school scorpion instigator 2").act("Ada", SetGuard(order=Policy.ASK))
    game.turn("Cy", "roll", skill="courtier", tn=15, rider="gauge Ada 1")
    assert game.fork().act("Ada", Guard(wanted=False)).told(events.Gauged)
    assert not game.act("Ada", Guard()).told(events.Gauged)


def test_resisting_a_gauge_rider_leaves_the_tn_of_the_roll_that_carries_it():
    game = Court(cy="school scorpion instigator 2, void reactions always")
    game.turn("Ada", "roll", skill="courtier", tn=15, rider="gauge Cy 1")
    assert (game.rolled.tn, game.sheet("Cy").void_points) == (20, 3)


@pytest.mark.parametrize(("total", "strife"), [(24, 0), (23, 4), (19, 4), (18, 0)])
def test_a_bayushi_distracters_victim_takes_their_intelligence_for_failing_because_of_it(total, strife):
    game = Court(ada="path bayushi distracter, sincerity 3, intelligence 4")
    game.turn("Ada", "technique", "Cy", technique="distracter", dice=WINNING)
    game.turn("Cy", "incite", "Ada", dice=(1, 8, 8, total - 16, 1))
    assert (game.rolled.tn, game.strife("Cy")) == (24, strife)


def test_the_gm_says_when_the_talk_has_left_the_distracting_topic():
    game = Court(ada="path bayushi distracter, sincerity 3").turn(
        "Ada", "technique", "Cy", technique="distracter", dice=WINNING
    )
    assert game.do("gm", Distract(actor=game.id("Cy"))).turn("Cy", "incite", "Ada").rolled.tn == 19


def test_a_shosuro_defiler_inflicts_their_glory_rank_as_lost_honor_infamy_and_strife():
    game = Court(ada="path shosuro defiler, sincerity 3, glory 4.5")
    theirs = game.turn("Ada", "technique", "Cy", technique="defiler", dice=WINNING).sheet("Cy")
    assert (theirs.honor, theirs.infamy, theirs.strife) == (46, 4, 4)


def test_a_player_who_resists_a_technique_keeps_their_own_dice():
    game = Court(cy="path shosuro defiler, sincerity 3")
    game.turn("Cy", "technique", "Ada", technique="defiler", dice=(*[5] * 7, 9, 4))
    assert "Cy" not in game.up()
    assert game.fork().act("Ada", Keep(choice="least")).succeeded
    assert (game.act("Ada", Keep()).succeeded, game.strife("Ada")) == (False, 1)


def test_an_ide_emissarys_rank_two_is_also_a_gauge():
    game = Court(ada="school ide emissary 2", cy="strife 2")
    game.turn("Ada", "technique", "Cy", technique="ide2", dice=(*[9] * 6, 1))
    assert game.told(events.Gauged)[0].value == 2


def test_an_ide_emissarys_deescalate_takes_one_strife_from_everyone_once_a_day():
    game = Court("Ada vs Cy", bystanders="Bo", ada="school ide emissary 4").award("everyone", 2)
    game.turn("Ada", "deescalate", flags=(Flag.SOOTHE,), dice=(1,))
    assert [game.strife(name) for name in ("Ada", "Bo", "Cy")] == [1, 1, 1]
    game.finish_round().cannot("Ada", "deescalate", flags=(Flag.SOOTHE,), match="today")


def test_an_ide_emissary_soothes_only_with_a_deescalate():
    Court(ada="school ide emissary 4").cannot("Ada", "incite", "Cy", flags=(Flag.SOOTHE,), match="with a Deescalate")


def test_a_schools_free_raise_counts_once_on_a_roll_with_the_same_maneuver_twice():
    game = Court(ada="school bayushi courtier 2")
    assert game.fork().turn("Ada", "incite", "Cy", rider="incite Di 1").rolled.plan.attempt.raises == 1
    assert game.turn("Ada", "roll", skill="courtier", tn=10, rider="incite Cy 1, incite Di 1").rolled.tn == 15


def assess(stats, rider, flags=()):
    game = Court(None, ada=f"iaijutsu 3, strife 4, {stats}", cy="insight 2, strife 4")
    return game.turn("Ada", "technique", "Cy", technique="assessment", rider=rider, flags=flags, alone=True)


@pytest.mark.parametrize(
    ("stats", "flags"), [("school kakita bushi 3", ()), ("path calm heart duelist", (Flag.MERCIFUL,))]
)
def test_a_kakita_bushi_or_calm_heart_duelist_calms_on_an_assessment(stats, flags):
    game = assess(stats, "calm Ada 1", flags)
    assert (game.rolled.tn, game.strife("Ada")) == (25, 3)


def test_a_mirumoto_bushi_gauges_on_an_assessment():
    assert assess("school mirumoto bushi 2", "gauge 1").told(events.Gauged)[0].value == 4


def test_saigos_blade_incites_someone_intimidated_for_a_point_of_honor_a_raise():
    game = assess("path saigo's blade, awareness 4", "incite 2", (Flag.INTIMIDATED,))
    assert (game.strife("Cy"), game.sheet("Ada").honor) == (6, 48)


@pytest.mark.parametrize(
    ("stats", "rider", "reason"),
    [
        ("school kakita bushi 2", "calm Ada", "no technique"),
        ("school kakita bushi 3", "incite", "no technique"),
        ("school kakita bushi 3", "calm Bo", "two duellists"),
        ("path saigo's blade", "incite", "intimidated"),
        ("path calm heart duelist", "calm Ada", "mean to kill"),
    ],
)
def test_no_other_rider_goes_on_an_assessment(stats, rider, reason):
    with pytest.raises(Refusal, match=reason):
        assess(stats, rider)


def test_a_doji_apologist_can_speak_for_someone_outside_any_scene():
    game = Court(None, ada="path doji apologist")
    assert game.turn("Ada", "technique", "Bo", technique="apologist", alone=True).succeeded


def test_no_ability_and_technique_both_limit_uses_under_one_key_since_a_sheet_counts_them_together():
    limited = [each.key for each in (*ALL_TECHNIQUES.values(), *ABILITIES.values()) if each.uses]
    assert len(limited) == len(set(limited))
