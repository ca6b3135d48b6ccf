from dataclasses import replace

import pytest

from bot.engine.bonuses import Bonus
from bot.engine.refusal import Refusal
from bot.rules.l5r import technique_effects
from bot.rules.l5r.bonus_rules import BonusRule
from bot.rules.l5r.dice import Pool
from bot.rules.l5r.modifiers import Attempt, Modifier, Switch
from bot.rules.l5r.plans import check, pay, plan
from bot.rules.l5r.schools import School
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.technique_effects import rerolls, switches_for, take_reroll
from bot.rules.l5r.technique_types import Technique, Uses
from bot.rules.l5r.techniques import ALL_TECHNIQUES, TECHNIQUES
from bot.rules.l5r.traits import Trait
from bot.rules.l5r.void import spend_void
from tests.bot.rules.l5r.samurai import who

SKILLED = "courtier 1, etiquette 1, sincerity 1, intimidation 1, investigation 1, commerce 1, temptation 1, lore: law 1"
COURTIER = Attempt("Courtier")
DECEIT = Attempt("Sincerity", emphasis="Deceit")
CONTROL = Attempt("Intimidation", Trait.WILLPOWER, "Control")


def outcome(roller, attempt, target=None):
    """The pool, and what a TN of 50 becomes."""
    planned = plan(roller, attempt, target)
    return str(planned.pool), planned.tn(50)


def switched(attempt, switch):
    return replace(attempt, switches=(switch,))


def test_a_skill_roll_is_skill_and_trait_keeping_trait_and_may_name_another_trait():
    roller = who("awareness 4, strength 3, intimidation 2")
    assert plan(roller, Attempt("intimidation")).pool == Pool(6, 4)
    assert plan(roller, Attempt("Intimidation", Trait.STRENGTH)).pool == Pool(5, 3)
    assert plan(roller, Attempt(trait=Trait.AWARENESS)).pool == Pool(4, 4)


def test_an_emphasis_counts_only_when_the_roll_is_about_it_and_the_roller_has_it():
    roller = who("courtier 1 (gossip)")
    pools = [plan(roller, replace(COURTIER, emphasis=about)).pool for about in ("gossip", "Rhetoric", "")]
    assert [pool.emphasis for pool in pools] == [True, False, False]


def test_an_unskilled_roll_has_no_explosions_and_no_raises_called_free_or_compulsory():
    roller = who("school doji courtier 1, honor 7")
    assert (plan(roller, COURTIER).pool, plan(roller, COURTIER).tn(20)) == (Pool(2, 2, explodes=False), 20)
    for attempt, extra in ((replace(COURTIER, raises=1), []), (COURTIER, [Modifier("Air", raises=1)])):
        with pytest.raises(Refusal, match="unskilled"):
            check(roller, plan(roller, attempt, extra=extra))


def test_a_void_point_gives_a_kept_die_or_makes_an_unskilled_roll_rank_one():
    assert plan(who("courtier 1"), replace(COURTIER, void=True)).pool == Pool(4, 3)
    untrained = plan(who(), replace(COURTIER, void=True, raises=1))
    check(who(), untrained)
    assert untrained.pool == Pool(3, 2)


def test_raises_add_five_each_and_the_void_ring_caps_them_with_the_compulsory_ones():
    roller, hard = who("courtier 1, void 3"), [Modifier("Obscure", raises=2)]
    allowed = plan(roller, replace(COURTIER, raises=1), extra=hard)
    check(roller, allowed)
    assert allowed.tn(15) == 30
    with pytest.raises(Refusal, match=r"at most 3 Raises.*4 Raises, 2 of them compulsory"):
        check(roller, plan(roller, replace(COURTIER, raises=2), extra=hard))
    with pytest.raises(Refusal, match=r"this takes 4 compulsory Raises\."):
        check(roller, plan(roller, COURTIER, extra=hard * 2))


def test_a_free_raise_pays_a_compulsory_one_first_and_else_lowers_the_tn_or_buys_an_effect():
    roller, free = who("courtier 1"), Modifier("Favour", free_raises=2)
    paid = plan(roller, replace(COURTIER, raises=2), extra=[free, Modifier("Air", raises=1)])
    check(roller, paid)
    assert (paid.tn(20), paid.edge) == (25, -5)
    spent = plan(roller, replace(COURTIER, free_for_effect=1), extra=[free])
    assert (spent.tn(20), spent.effect_raises, spent.tn(5)) == (15, 1, 5)
    with pytest.raises(Refusal, match="has 2 Free Raises"):
        check(roller, plan(roller, replace(COURTIER, free_for_effect=3), extra=[free]))


def test_a_free_raise_is_outside_the_void_rings_cap_and_does_not_lift_it():
    roller, free = who("courtier 1, void 2"), [Modifier("Favour", free_raises=2)]
    check(roller, plan(roller, replace(COURTIER, raises=2, free_for_effect=2), extra=free))
    with pytest.raises(Refusal, match="at most 2 Raises"):
        check(roller, plan(roller, replace(COURTIER, raises=3), extra=free))


def test_a_free_raise_that_pays_a_compulsory_one_buys_no_effect():
    extra = [Modifier("Favour", free_raises=2), Modifier("Air", raises=1)]
    assert plan(who("courtier 1"), replace(COURTIER, free_for_effect=2), extra=extra).effect_raises == 1


def test_one_void_point_a_round_goes_on_rolls_and_those_for_techniques_are_outside_that():
    roller = who("courtier 1, void 3")
    planned = plan(roller, replace(COURTIER, void=True))
    spend_void(roller)
    pay(roller, planned)
    with pytest.raises(Refusal, match="this round"):
        check(roller, planned)
    roller.sheet.refresh(Per.ROUND)
    pay(roller, planned)
    with pytest.raises(Refusal, match="no Void Point left"):
        check(roller, planned)


def test_the_compromised_have_no_explosions_and_no_void_unless_enlightened():
    roller, enlightened = who("courtier 1, strife 6"), who("courtier 1, strife 6, enlightened")
    planned = plan(enlightened, replace(COURTIER, void=True))
    check(enlightened, planned)
    assert planned.pool == Pool(4, 3, explodes=False)
    with pytest.raises(Refusal, match="Compromised"):
        check(roller, plan(roller, replace(COURTIER, void=True)))


def test_stress_dice_are_counted_before_the_ten_dice_rule_and_capped_at_the_dice_rolled():
    extra = [Modifier("Fire", 2, 1, stress=2), Modifier("Strife", stress=9)]
    assert plan(who("courtier 6, awareness 4"), COURTIER, extra=extra).pool == Pool(10, 6, stress=10)


def test_each_school_teaches_its_techniques_at_their_ranks():
    ranks = {
        "yasuki courtier": (1, 2, 4, 5),
        "doji courtier": (1, 4, 5),
        "kitsuki investigator": (1, 2, 5),
        "ikoma bard": (2, 4, 5),
        "yoritomo courtier": (1, 2, 3, 4, 5),
        "asako loremaster": (1, 2, 3, 4, 5),
        "bayushi courtier": (1, 4, 5),
        "ide emissary": (1, 2, 3, 4),
    }
    for school, taught in ranks.items():
        for rank in range(1, 6):
            sheet = who(f"{school} {rank}").sheet
            known = {key for key, technique in ALL_TECHNIQUES.items() if technique.known_by(sheet)} - {"assessment"}
            assert known == {f"{school.split()[0]}{each}" for each in taught if each <= rank}


@pytest.mark.parametrize(
    ("line", "attempt", "expected"),
    [
        ("courtier 5", COURTIER, ("7k2", 50)),
        ("courtier 4", Attempt("Courtier", contested=True), ("6k2", 50)),
        ("courtier 5", Attempt("Courtier", contested=True), ("8k2", 50)),
        ("etiquette 5", Attempt("Etiquette", contested=True), ("8k2", 50)),
        *(
            (f"{skill} 5", Attempt(skill, contested=True), ("7k2+5", 50))
            for skill in ("Sincerity", "Investigation", "Intimidation", "Temptation")
        ),
        ("lore: law 10", Attempt("Lore: Law"), ("10k3", 45)),
        ("oratory 1, voice", Attempt("Perform: Oratory"), ("4k3", 50)),
        ("perform: dance 1, voice", Attempt("Perform: Dance"), ("3k2", 50)),
        ("yasuki courtier 1", Attempt("Commerce"), ("3k2", 45)),
        ("yasuki courtier 4", switched(COURTIER, Switch.SUPPLIED), ("3k2", 50)),
        ("yasuki courtier 5", switched(COURTIER, Switch.SUPPLIED), ("8k2", 50)),
        ("doji courtier 1, honor 5.9", COURTIER, ("3k2", 50)),
        *(("doji courtier 1, honor 6", Attempt(s), ("3k2", 45)) for s in ("Courtier", "Sincerity", "Etiquette")),
        ("doji courtier 5, ally (Bo)", TECHNIQUES["doji5"].attempt(), ("8k2", 50)),
        ("doji courtier 5, ally (Bo)", TECHNIQUES["doji4"].attempt(), ("3k2", 50)),
        ("doji courtier 5, ally (Cy)", TECHNIQUES["doji5"].attempt(), ("3k2", 50)),
        ("kitsuki investigator 1", Attempt("Investigation"), ("3k2", 45)),
        ("kitsuki investigator 5", switched(COURTIER, Switch.EXPOSING), ("8k2", 50)),
        ("ikoma bard 5, storytelling 4", switched(COURTIER, Switch.TALE), ("7k2", 50)),
        ("yoritomo courtier 3", switched(COURTIER, Switch.OUTLAW), ("3k2", 35)),
        ("yoritomo courtier 2", CONTROL, ("4k3", 50)),
        ("yoritomo courtier 2, status 2", CONTROL, ("5k4", 50)),
        ("yoritomo courtier 2", replace(CONTROL, trait=Trait.AWARENESS), ("3k2", 50)),
        ("yoritomo courtier 5", Attempt("Intimidation"), ("8k2", 50)),
        ("asako loremaster 1", Attempt("Lore: Law"), ("3k2", 45)),
        ("asako loremaster 1", Attempt("Etiquette", void=True), ("6k3", 50)),
        ("asako loremaster 2", switched(COURTIER, Switch.STUDIED), ("5k2", 50)),
        ("asako loremaster 2", switched(Attempt("Commerce"), Switch.STUDIED), ("3k2", 50)),
        ("asako loremaster 2", switched(Attempt("Commerce", social=True), Switch.STUDIED), ("5k2", 50)),
        ("asako loremaster 5", Attempt("Lore: Law"), ("8k2", 45)),
        ("bayushi courtier 4, blackmail (Bo)", COURTIER, ("3k2", 45)),
        ("bayushi courtier 5, blackmail (Bo)", TECHNIQUES["bayushi5"].attempt(), ("8k2", 45)),
        ("ide emissary 1", Attempt("Sincerity", emphasis="Honesty"), ("3k2", 45)),
        ("ide emissary 1", DECEIT, ("3k2", 55)),
        ("ide emissary 4", TECHNIQUES["ide2"].attempt(), ("7k2", 50)),
        ("ide emissary 4", TECHNIQUES["ide3"].attempt(), ("7k2", 45)),
        ("ide emissary 4", Attempt("Etiquette"), ("3k2", 50)),
    ],
)
def test_each_mastery_and_technique_changes_the_rolls_that_it_names(line, attempt, expected):
    assert outcome(who(f"{SKILLED}, {line}"), attempt, who(name="Bo")) == expected


@pytest.mark.parametrize(
    ("defender", "attempt", "tn"),
    [
        ("yasuki courtier 3", DECEIT, 50),
        ("yasuki courtier 4", DECEIT, 70),
        ("kitsuki investigator 2", switched(COURTIER, Switch.LIE), 60),
        ("kitsuki investigator 2", Attempt("Sincerity", emphasis="Honesty"), 50),
        ("ikoma bard 3", Attempt("Intimidation"), 65),
        ("ikoma bard 2", Attempt("Temptation"), 60),
        ("ikoma bard 2", COURTIER, 50),
    ],
)
def test_a_defenders_technique_raises_the_tn_unseen(defender, attempt, tn):
    planned = plan(who(SKILLED), attempt, who(defender, "Bo"))
    assert (planned.tn(50), planned.known().tn(50)) == (tn, 50)


@pytest.mark.parametrize(("points", "tn"), [(2, 50), (3, 45), (8, 40), (30, 25)])
def test_a_bayushi_has_a_free_raise_for_every_three_points_of_weakness_up_to_five(points, tn):
    planned = plan(who("courtier 1, bayushi courtier 1"), COURTIER, who(f"brash {points}", "Bo"))
    assert (planned.tn(50), planned.known().tn(50)) == (tn, 50)


def test_a_secret_free_raise_never_decides_a_refusal():
    roller = who("courtier 1, bayushi courtier 1")
    with pytest.raises(Refusal, match="at most 2 Raises"):
        check(roller, plan(roller, COURTIER, who("brash 9", "Bo"), [Modifier("Earth", raises=3)]))


def test_the_blackmailed_do_not_explode_against_a_bayushi_and_are_not_warned():
    planned = plan(who(SKILLED), COURTIER, who("bayushi courtier 4, blackmail (Ai)", "Bo"))
    assert (planned.pool.explodes, planned.known().pool.explodes) == (False, True)


def test_a_new_daily_bonus_on_one_skill_needs_only_its_entry(monkeypatch):
    bonus = BonusRule(("Etiquette",), switch=Switch.TALE, rolled=1)
    monkeypatch.setitem(
        ALL_TECHNIQUES, "doji2", Technique("doji2", School.DOJI, 2, uses=Uses(Per.DAY), bonuses=(bonus,))
    )
    monkeypatch.setattr(technique_effects, "_taught_or_marked", technique_effects._taught_or_marked.__wrapped__)
    roller = who("doji courtier 2, etiquette 1")
    planned = plan(roller, switched(Attempt("Etiquette"), Switch.TALE))
    assert planned.pool.rolled == plan(roller, Attempt("Etiquette")).pool.rolled + 1
    assert (switches_for(roller), switches_for(roller, COURTIER)) == ([Switch.TALE, Switch.LIE], [Switch.LIE])
    pay(roller, planned)
    with pytest.raises(Refusal, match="no use of Doji Courtier 2 left today"):
        check(roller, planned)
    roller.sheet.refresh(Per.DAY)
    check(roller, planned)


def test_an_ikoma_draws_on_a_tale_five_times_a_night():
    roller = who("ikoma bard 5, storytelling 2, courtier 1")
    planned = plan(roller, switched(COURTIER, Switch.TALE))
    for _ in range(5):
        assert switches_for(roller) == [Switch.TALE, Switch.LIE]
        check(roller, planned)
        pay(roller, planned)
    assert switches_for(roller) == [Switch.LIE]
    with pytest.raises(Refusal, match="no use of Ikoma Bard 5 left tonight"):
        check(roller, planned)


def test_a_refund_gives_back_one_use():
    bard, tale = who("ikoma bard 5"), ALL_TECHNIQUES["ikoma5"]
    for _ in range(3):
        tale.pay(bard)
    tale.refund(bard)
    assert bard.sheet.used("ikoma5", Per.NIGHT) == 2


def test_the_cowed_lose_three_dice_and_their_void_against_that_yoritomo_for_the_scene():
    bully, loser = who(name="Bo"), who("courtier 4")
    TECHNIQUES["yoritomo4"].succeed(bully, loser)
    assert [outcome(loser, COURTIER, target)[0] for target in (bully, who(name="Cy"))] == ["3k2", "6k2"]
    with pytest.raises(Refusal, match="Cowed"):
        check(loser, plan(loser, replace(COURTIER, void=True), bully))
    loser.sheet.refresh(Per.SCENE)
    assert outcome(loser, COURTIER, bully)[0] == "6k2"


def test_supplies_advice_and_distraction_last_the_day():
    roller, other = who(f"{SKILLED}, yasuki courtier 5"), who("lore: history 4", "Bo")
    TECHNIQUES["yasuki5"].succeed(roller, other)
    TECHNIQUES["asako3"].succeed(other, roller)
    TECHNIQUES["distracter"].succeed(other, roller)
    attempt = replace(COURTIER, switches=(Switch.DISTRACTED, Switch.SUPPLIED))
    assert outcome(roller, attempt, other) == ("8k2+4", 55)
    assert outcome(roller, Attempt("Lore: Law"), other) == ("3k2", 50)
    roller.sheet.refresh(Per.DAY)
    assert outcome(roller, switched(COURTIER, Switch.DISTRACTED), other) == ("3k2", 50)


def test_advice_from_someone_with_no_lore_history_adds_nothing():
    roller = who(SKILLED)
    TECHNIQUES["asako3"].succeed(who(name="Bo"), roller)
    assert outcome(roller, COURTIER) == ("3k2", 50)


def test_a_defiler_takes_honor_and_gives_infamy_by_their_glory_rank():
    target = who(name="Bo")
    TECHNIQUES["defiler"].succeed(who("glory 3.9"), target)
    assert (target.sheet.honor, target.sheet.infamy) == (47, 3)


def test_an_assessment_is_against_ten_and_five_for_each_insight_rank():
    assert TECHNIQUES["assessment"].tn_against(who("insight 3")) == 25


@pytest.mark.parametrize(
    ("school", "skill", "again"),
    [
        ("yasuki", "Sincerity", "Sincerity"),
        ("yasuki", "Intimidation", "Intimidation"),
        ("yoritomo", "Sincerity", "Intimidation"),
    ],
)
def test_a_school_rerolls_its_own_failures_school_rank_times_a_night(school, skill, again):
    roller = who(f"{school} courtier 3")
    assert not rerolls(roller, COURTIER)
    for _ in range(3):
        (reroll,) = rerolls(roller, Attempt(skill))
        assert reroll.attempt.skill == again
        take_reroll(roller, reroll)
    assert not rerolls(roller, Attempt(skill))


def test_an_inspired_ally_rerolls_one_failure_with_the_bards_honor_rank_in_dice():
    ally = who("courtier 1")
    TECHNIQUES["ikoma4"].succeed(who("honor 6.9", "Bo"), ally)
    (reroll,) = rerolls(ally, COURTIER)
    take_reroll(ally, reroll)
    assert plan(ally, reroll.attempt, extra=reroll.extra).pool == Pool(9, 2)
    assert not rerolls(ally, COURTIER)


@pytest.mark.parametrize("lie", [DECEIT, switched(Attempt("Sincerity"), Switch.LIE)])
def test_a_lie_that_is_rerolled_as_intimidation_is_still_a_lie(lie):
    roller = who("yoritomo courtier 3")
    (reroll,) = rerolls(roller, lie)
    assert plan(roller, reroll.attempt, who("kitsuki courtier 2")).tn(20) == 30


def test_a_reroll_keeps_the_bonus_that_the_first_roll_used_up():
    roller = who("courtier 1")
    roller.sheet.rewards.append(Bonus(name="A fine speech", rolled=1))
    first = plan(roller, COURTIER)
    pay(roller, first)
    assert (plan(roller, first.attempt).pool, plan(roller, COURTIER).pool) == (Pool(4, 2), Pool(3, 2))
