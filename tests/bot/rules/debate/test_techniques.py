import pytest

from bot.engine.gm.interventions import End, Skip, Withdraw
from bot.rules.debate import events
from bot.rules.debate.actions import Declare
from bot.rules.debate.dice_choices import React, SetOrders
from bot.rules.debate.feature_moves import Use
from bot.rules.debate.rulings import RecordAftermath, Resolve, SetTn, Sway
from bot.rules.l5r.breach_refunds import RefundOffered
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.techniques import ALL_TECHNIQUES
from tests.bot.rules.debate.court import THREE, Court

# Bun keeps two dice in every defence, so with equal faces Aya's three win.
WEAK = "awareness 2, courtier 7"
PAIR = {"Crane": "Aya, Dai", "Lion": "Bun"}


def pools(court):
    return [str(pool) for pool in court.pools]


def aftermath(court, damage):
    return court.do("gm", RecordAftermath(deed=court.debate.aftermaths[0].id, damage=damage))


def test_doji_4_does_a_flat_two_and_later_what_the_gm_records():
    court = Court(Aya="doji courtier 4, courtier 6 (manipulation)", Bun=WEAK).alone("technique", 9)
    assert (pools(court), court.pools[0].emphasis, court.support) == (["10k3", "2k2"], True, [12, 10])
    assert ALL_TECHNIQUES["doji4"].support.sequels == (("a minor breach", 1), ("a major breach", 3))
    recorded = court.debate.aftermaths[0].id
    assert aftermath(court, 3).support == [12, 7]
    court.refuses("gm", RecordAftermath(deed=recorded), "already been recorded")


def test_a_recorded_deed_can_end_the_debate():
    court = Court(Aya="doji courtier 4", Bun=WEAK).leave_with(12, 3).alone("technique")
    assert aftermath(court, 1).finish.winner == "Crane"


def test_a_deed_costs_its_own_targets_faction_and_if_that_falls_the_rest_declare_again():
    court = Court(THREE, Aya="doji courtier 4", Bun=WEAK, Cho=WEAK).leave_with(12, 12, 3)
    for target in ("Bun", "Cho"):
        court.declare("Cho").alone("technique", target=target)
    deed = RecordAftermath(deed=court.debate.aftermaths[1].id)
    court.declare("Aya", "speech", target="Crab").do("gm", deed)
    assert (court.support, court.up()) == ([12, 10, 0], ["Aya", "Bun"])


def test_a_lost_contest_does_nothing_and_the_court_grows_bored():
    court = Court(Aya="doji courtier 4", Bun="awareness 4, courtier 5").alone("technique")
    assert (court.support, court.debate.aftermaths) == ([11, 11], [])


def test_in_a_contest_raises_cost_five_and_popularity_nothing():
    court = Court(Aya="doji courtier 4", Bun=WEAK).position("Crane", popularity=20, raises=3)
    assert court.alone("technique", raises=1).outcomes[0].succeeded
    assert not court.alone("technique", raises=2).outcomes[0].succeeded
    court.declare("Aya", "technique").refuses("gm", SetTn(name="Crane"), "no TN")


def test_a_tied_contest_is_rolled_again():
    court = Court(Aya="doji courtier 4").faces(*[5] * 13, *[6] * 10, 4, 4, 4).declare("Bun").declare("Aya", "technique")
    assert (len(court.pools), court.outcomes[0].total, court.outcomes[0].resisted) == (4, 18, 12)


def test_dice_that_always_tie_still_end_the_round():
    court = Court(Aya="doji courtier 4").alone("technique")
    assert (court.outcomes[0].succeeded, court.support) == (False, [11, 11])


@pytest.mark.parametrize(("school", "key"), [("doji courtier 5", "doji 5"), ("ide emissary 3", "ide 3")])
@pytest.mark.parametrize(
    ("word", "support"), [(Sway(amount=4), [12, 8]), (Sway(amount=6, gain=True), [18, 12]), (Sway(), [12, 12])]
)
def test_doji_5_and_ide_3_move_support_only_on_the_gms_word(school, key, word, support):
    court = Court(Aya=f"{school}, sincerity 3").alone("technique", technique=key)
    assert (court.up(), court.support) == (["GM"], [12, 12])
    assert "Will Bun go along" in court.said["table"]
    assert court.do("gm", word).support == support
    assert (court.outcomes[0].gain, court.outcomes[0].damage) == (support[0] - 12, 12 - support[1])
    assert not court.debate.aftermaths


def test_doji_5_waits_for_no_word_when_it_loses():
    court = Court(Aya="doji courtier 5", Bun="willpower 5, etiquette 5").alone("technique", technique="doji5")
    assert court.support == [11, 11]


def test_a_single_point_of_damage_lands_on_the_target_and_features_add_to_it():
    court = Court(Aya="doji courtier 5, clergy", Bun=WEAK)
    assert court.alone("technique", technique="doji5").do("gm", Sway(amount=1)).support == [12, 11]
    court.use("Aya", "clergy").alone("technique", technique="doji5")
    assert court.do("gm", Sway(amount=1)).support == [12, 9]


def test_doji_5_has_five_more_dice_on_an_ally_who_may_be_neutral():
    court = Court(Aya="doji courtier 5, courtier 1, ally (Fumi)", Fumi="")
    assert pools(court.alone("technique", technique="doji5", target="Fumi")) == ["9k3", "2k2"]


def test_bayushi_5_does_one_and_half_the_targets_status_so_many_times_a_night():
    court = Court(Aya="bayushi courtier 5, blackmail (Bun), courtier 1", Bun=f"{WEAK}, status 3.9, courtier 10")
    assert pools(court.alone("technique"))[0] == "9k3"
    assert [court.alone("technique").outcomes[0].damage for _ in range(4)] == [2] * 4
    court.refuses("Aya", Declare(action="technique", technique="bayushi 5"), "no use .* left tonight")
    assert aftermath(court, 2).support[1] == 1


def test_features_add_to_a_technique_and_to_the_defence_against_it():
    court = Court(Aya="doji courtier 4, courtier 1, clergy, informant (Bun)", Bun=f"{WEAK}, couriers")
    court.use("Aya", "clergy").use("Bun", "couriers").alone("technique")
    assert (pools(court), court.outcomes[0].damage) == (["5k3", "3k2"], 3)


def test_ide_4_adds_school_rank_dice_and_ide_2_moves_no_support():
    court = Court(Aya="ide emissary 4, etiquette 1").alone("technique", technique="ide 2")
    assert (pools(court), court.support) == (["8k3", "2k2"], [12, 12])


def test_yoritomo_4_leaves_its_target_three_dice_short_and_without_void():
    court = Court(Aya="yoritomo courtier 4").alone("technique")
    court.refuses("Bun", Declare(action="outmaneuver", void=True), "cannot spend a Void Point")
    assert pools(court.declare("Aya").declare("Bun", "outmaneuver")) == ["6k3"]
    assert pools(court.declare("Aya").declare("Bun", "speech")) == ["5k3"]


def test_ikoma_4_lets_an_ally_reroll_their_next_failure_with_honor_dice():
    court = Court(PAIR, Aya="ikoma bard 4, storytelling 3, honor 4").alone("technique", 9)
    assert (court.tns, court.support) == ([25], [12, 12])
    assert pools(court.faces(1).declare("Bun").declare("Dai", "speech")) == ["5k3", "9k3"]
    assert pools(court.declare("Bun").declare("Dai", "speech")) == ["5k3"]


def test_a_technique_that_just_meets_its_tn_succeeds_and_moves_no_support():
    court = Court(PAIR, Aya="ikoma bard 4, storytelling 3").faces(9, 8, 8, 1, 1, 1).declare("Bun")
    assert (court.declare("Aya", "technique").outcomes[0].total, court.support) == (25, [12, 12])


def test_a_paths_own_roll_can_take_the_action():
    court = Court(Aya="path shosuro defiler, sincerity 3, glory 3").alone("technique")
    assert (court.sheet("Bun").honor, court.support) == (47, [12, 12])
    assert "Bun is disgraced, and loses Honor and gains Infamy" in court.said["table"]


def test_asako_4_puts_intelligence_in_the_tn_and_the_second_roll_stands():
    court = Court(Aya="yasuki courtier 2", Bun="asako loremaster 4, intelligence 5").alone("intimidate")
    assert (len(court.pools), court.tns, court.support) == (2, [30], [11, 11])
    assert len(court.alone("speech").pools) == 1
    court = Court(Bun="asako loremaster 4").alone("intimidate", 9)
    assert (len(court.pools), court.tns, court.support) == (2, [20], [12, 9])


def test_asako_4_does_not_answer_a_tn_that_the_gm_set():
    court = Court(Bun="asako loremaster 4").faces(6).declare("Aya", "intimidate").do("gm", SetTn(name="Crane", tn=10))
    assert len(court.declare("Bun").pools) == 1


def test_asako_4_does_not_answer_a_failure_or_an_order_of_never():
    assert len(Court(Bun="asako loremaster 4").alone("intimidate", 1).pools) == 1
    assert len(Court(Bun="asako loremaster 4, reactions never").alone("intimidate").pools) == 1


@pytest.mark.parametrize(
    ("stats", "rolls", "void"),
    [
        ("asako loremaster 4, reactions ask", 2, 3),
        ("asako loremaster 4, reactions never", 1, 3),
        ("bayushi courtier 4, void reactions ask", 1, 3),
        ("bayushi courtier 4, void reactions always", 1, 2),
    ],
)
def test_someone_outside_the_debate_follows_their_orders_and_unasked_takes_only_what_is_free(stats, rolls, void):
    court = Court(Fumi=stats).alone("intimidate", target="Fumi")
    assert (len(court.pools), court.sheet("Fumi").void_points, court.debate.round) == (rolls, void, 2)


def test_bayushi_4_stops_the_blackmaileds_dice_exploding_and_has_a_free_raise_on_them():
    court = Court(Aya="bayushi courtier 4, blackmail (Bun)")
    assert court.alone("outmaneuver", 1).tns == [22]
    assert not court.declare("Aya").declare("Bun", "outmaneuver").pools[0].explodes
    assert court.declare("Aya").declare("Bun", "speech").pools[0].explodes


def test_bayushi_4_picks_a_mental_trait_for_a_void_point_and_one_round():
    court = Court(Bun="bayushi courtier 4, perception 5")
    assert court.alone("intimidate", 1).tns == [15]
    court.refuses("Bun", Use(name="bayushi 4", choice="strength"), "Mental Trait")
    assert court.use("Bun", "bayushi 4", choice="intelligence").alone("intimidate", 1).tns == [20]
    assert (court.alone("intimidate", 1).tns, court.sheet("Bun").void_points) == ([15], 2)


def test_bayushi_4_is_used_once_a_round_and_only_by_someone_who_has_it():
    court = Court(Bun="bayushi courtier 4").use("Bun", "bayushi 4")
    court.refuses("Bun", Use(name="bayushi 4"), "already chosen")
    court.refuses("Aya", Use(name="bayushi 4"), "nothing on")


def test_bayushi_4s_void_point_is_told_and_comes_back_if_its_round_never_lands():
    court = Court(Bun="bayushi courtier 4").use("Bun", "bayushi 4")
    assert any("for a Void Point. They have 2 left" in text for text in court.said.values())
    assert court.fork().do("gm", End()).sheet("Bun").void_points == 3
    assert court.alone("intimidate", 1).do("gm", End()).sheet("Bun").void_points == 2


def test_bayushi_4_on_standing_orders_pays_once_a_round_and_only_when_it_helps():
    court = Court(THREE, Bun="bayushi courtier 4, void reactions always")
    court.faces(1).declare("Cho", "outmaneuver", target="Bun").alone("speech", 1, target="Lion")
    assert court.sheet("Bun").void_points == 3
    court.declare("Cho", "intimidate", target="Bun").alone("intimidate", 1, target="Bun")
    assert (court.tns, court.sheet("Bun").void_points) == ([20, 20], 2)


def test_bayushi_4_on_standing_orders_does_nothing_without_a_void_point():
    court = Court(Bun="bayushi courtier 4, void reactions always, void 1").alone("intimidate", 1)
    assert (court.tns, court.alone("intimidate", 1).tns) == ([20], [15])


def test_asked_about_bayushi_4_no_dice_fall_until_the_answer_and_a_skip_spends_nothing():
    court = Court(Bun="bayushi courtier 4, void reactions ask").alone("intimidate")
    assert (court.up(), court.pools) == (["Bun"], [])
    assert court.fork().act("Bun", React(takes=True)).tns == [20]
    assert (court.do("gm", Skip()).tns, court.sheet("Bun").void_points) == ([15], 3)


def test_yasuki_2_rerolls_a_failure_once_a_roll_and_school_rank_times_a_night():
    court = Court(Aya="yasuki courtier 2")
    assert [len(court.alone("intimidate", 1).pools) for _ in range(3)] == [2, 2, 1]
    assert len(Court(Aya="yasuki courtier 2").alone("speech", 1).pools) == 1


def test_all_rolls_come_before_any_reroll():
    court = Court(Aya="yasuki courtier 2").faces(*[1] * 5, *[6] * 5, *[9] * 5)
    court.declare("Aya", "intimidate").declare("Bun", "speech")
    assert [outcome.total for outcome in court.outcomes] == [27, 18]
    assert court.outcomes[0].reactions == (("Aya", "Yasuki Courtier 2"),)


def test_yoritomo_3_rerolls_failed_sincerity_as_intimidation():
    court = Court(Aya="yoritomo courtier 3, sincerity 1").alone("custom", 1, skill="sincerity").do("gm", Skip())
    assert [event.plan.attempt.skill for event in court.told(events.DiceShown)][-1] == "Intimidation"


def test_an_order_of_ask_holds_the_round_until_it_is_answered():
    court = Court(Aya="yasuki courtier 2").act("Aya", SetOrders(rerolls="ask")).alone("intimidate", 1)
    assert court.up() == ["Aya"]
    court.refuses("Bun", React(takes=True), "no reroll")
    court.refuses("Bun", Declare(action="speech"), "already out")
    court.refuses("gm", Resolve(), "wait for an answer")
    assert court.fork().act("Aya", React()).support == [11, 11]
    assert court.faces(6).act("Aya", React(takes=True)).support == [12, 10]


@pytest.mark.parametrize("order", ["rerolls", "reactions", "void_reactions", "void_defence"])
def test_a_standing_order_stays_until_it_is_changed(order):
    court = Court().act("Aya", SetOrders(**{order: "ask"})).act("Aya", SetOrders())
    assert getattr(court.sheet("Aya"), order) == "ask"


def test_while_a_choice_is_awaited_no_feature_is_used_and_anothers_leaving_does_not_answer_it():
    court = Court(PAIR, Aya="yasuki courtier 2, rerolls ask, clergy").alone("intimidate", 1)
    court.refuses("Aya", Use(name="clergy"), "already out")
    assert court.do("gm", Withdraw(actor=court.id("Dai"))).up() == ["Aya"]


def test_removing_whoever_is_asked_lets_the_round_land():
    court = Court({"Crane": "Aya", "Lion": "Bun, Eri"}, Bun="asako loremaster 4, reactions ask").alone("intimidate")
    assert court.do("gm", Withdraw(actor=court.id("Bun"))).support == [12, 10]


@pytest.mark.parametrize(
    ("aya", "bun", "action", "choices", "pool", "tn"),
    [
        ("yasuki courtier 1, commerce 1", "", "custom", {"skill": "commerce"}, "4k3", 10),
        ("", "yasuki courtier 4", "outmaneuver", {"options": ("lie",)}, "9k3", 47),
        ("yasuki courtier 5", "", "speech", {"options": ("supplied",)}, "10k3", 15),
        ("doji courtier 1, honor 6", "", "outmaneuver", {}, "9k3", 22),
        ("doji courtier 1, honor 5.9", "", "outmaneuver", {}, "9k3", 27),
        ("kitsuki investigator 1, investigation 1", "", "custom", {"skill": "investigation"}, "3k2", 10),
        ("", "kitsuki investigator 2", "outmaneuver", {"options": ("lie",)}, "9k3", 37),
        ("", "kitsuki investigator 2", "outmaneuver", {}, "9k3", 27),
        ("kitsuki investigator 5", "", "precedent", {"options": ("exposing",)}, "10k3", 15),
        ("", "ikoma bard 2", "intimidate", {}, "5k3", 25),
        ("ikoma bard 5, storytelling 3", "", "speech", {"options": ("tale",)}, "8k3", 15),
        ("yoritomo courtier 1", "", "intimidate", {"options": ("outlaw",)}, "5k3", 10),
        (
            "yoritomo courtier 2",
            "",
            "custom",
            {"skill": "intimidation", "trait": "willpower", "emphasis": "control"},
            "5k3",
            15,
        ),
        ("yoritomo courtier 5", "", "intimidate", {}, "10k3", 15),
        ("asako loremaster 1", "", "precedent", {}, "5k3", 10),
        ("asako loremaster 1, etiquette 1", "", "custom", {"skill": "etiquette", "void": True}, "7k4", 15),
        ("asako loremaster 2", "", "precedent", {"options": ("studied",)}, "7k3", 10),
        ("asako loremaster 5", "", "precedent", {}, "10k3", 10),
        ("bayushi courtier 1", "social disadvantages 7", "outmaneuver", {}, "9k3", 17),
        ("ide emissary 1, sincerity 1", "", "custom", {"skill": "sincerity", "emphasis": "honesty"}, "4k3", 10),
        ("ide emissary 1, sincerity 1", "", "custom", {"skill": "sincerity", "emphasis": "deceit"}, "4k3", 20),
        ("voice", "", "speech", {}, "6k4", 15),
        ("oratory 10", "", "speech", {}, "10k4", 10),
    ],
)
def test_a_schools_bonuses_reach_the_debate_roll(aya, bun, action, choices, pool, tn):
    court = Court(Aya=aya, Bun=bun).alone(action, **choices)
    if action == "custom":
        court.do("gm", Skip())
    assert (pools(court)[0], court.tns) == (pool, [tn])


def test_a_custom_action_aimed_at_a_person_meets_their_techniques():
    court = Court(Aya="sincerity 2", Bun="kitsuki investigator 2")
    assert court.alone("custom", skill="sincerity", emphasis="deceit", target="Bun").do("gm", Skip()).tns == [25]


def test_a_free_raise_pays_for_a_compulsory_one():
    assert Court(Aya="asako loremaster 1").position("Crane", raises=4).alone("precedent").tns == [30]


def test_having_studied_the_court_lasts_the_debate():
    court = Court(Aya="asako loremaster 2").use("Aya", "studied")
    assert [pools(court.alone("speech", 1)) for _ in range(2)] == [["7k3"], ["7k3"]]


def test_having_studied_the_court_helps_a_defence_and_switches_on_nothing_else():
    court = Court(Aya="doji courtier 4", Bun=f"{WEAK}, asako loremaster 2, yasuki courtier 5")
    assert pools(court.alone("technique"))[1] == "2k2"
    assert pools(court.use("Bun", "studied").alone("technique"))[1] == "4k2"
    assert pools(court.declare("Aya").declare("Bun", "speech")) == ["6k2"]


def test_asako_3_and_yasuki_5_are_prepared_without_an_action():
    court = Court(PAIR, Dai="asako loremaster 3, lore: history 4").use("Dai", "asako 3", target="Aya")
    assert pools(court.alone("speech")) == ["5k3+4"]
    court.refuses("Dai", Use(name="asako 3", target="Dai"), "someone else")
    court = Court(Aya="yasuki courtier 5").use("Aya", "yasuki 5", target="Bun")
    assert pools(court.alone("intimidate")) == ["10k3"]


def test_a_defenders_order_spends_one_void_point_a_round():
    court = Court(THREE, Aya="doji courtier 4", Cho="doji courtier 4", Bun="awa 1, etiquette 1, void defence always")
    for left in (2, 1):
        court.faces(2).declare("Cho", "technique", target="Bun").alone("technique", 2, target="Bun")
        assert (sorted(pools(court)[1::2]), court.sheet("Bun").void_points) == (["2k1", "3k2"], left)


def test_a_void_point_on_their_own_action_leaves_none_for_the_defence():
    court = Court(Aya="doji courtier 4", Bun=f"{WEAK}, void defence always").faces(6)
    court.declare("Bun", "speech", void=True).declare("Aya", "technique")
    assert (pools(court)[1], court.sheet("Bun").void_points) == ("2k2", 2)


def test_a_defender_who_is_asked_about_void_answers_before_the_dice_and_a_skip_spends_nothing():
    court = Court(Aya="doji courtier 4", Bun=f"{WEAK}, etiquette 1, void defence ask").alone("technique")
    assert (court.up(), court.pools) == (["Bun"], [])
    assert pools(court.fork().act("Bun", React(takes=True)))[1] == "4k3"
    assert (pools(court.do("gm", Skip()))[1], court.sheet("Bun").void_points) == ("3k2", 3)


def test_an_apologist_speaks_for_a_fellow_member_whose_honor_the_gm_may_give_back():
    court = Court(PAIR, Aya="path doji apologist, etiquette 1").alone("technique", 9)
    assert [(offer.name, offer.amounts) for offer in court.told(RefundOffered)] == [("Dai", (2,))]


@pytest.mark.parametrize(("intimidation", "rolls", "used"), [(0, 1, 0), (1, 2, 1)])
def test_yoritomo_3_rerolls_a_raise_only_for_someone_skilled_in_intimidation(intimidation, rolls, used):
    court = Court(Aya=f"yoritomo courtier 3, sincerity 3, intimidation {intimidation}").faces(1).declare("Bun")
    court.do("gm", Declare(actor=court.id("Aya"), action="custom", skill="Sincerity", raises=1, tn=20))
    assert (len(court.pools), court.sheet("Aya").used("yoritomo3", Per.NIGHT)) == (rolls, used)


def test_bayushi_4_gives_nothing_to_a_defence():
    bayushi = "doji courtier 4, bayushi courtier 4, blackmail (Bun), etiquette 1, awareness 5"
    court = (
        Court(Aya=bayushi, Bun="doji courtier 4, etiquette 1").faces(3).declare("Aya", "technique", technique="doji4")
    )
    plans = [e.plan for to, e in court.declare("Bun", "technique").events if to.gms and isinstance(e, events.DiceShown)]
    assert [(plan.free_raises, plan.pool.explodes) for plan in plans] == [(1, True), (0, True), (0, False), (0, True)]
