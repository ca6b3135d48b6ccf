from random import Random

import pytest
from pydantic import ValidationError

from bot.engine import statline
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.rules.l5r.ambassador import FEATURES
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage, Feature, Keeping, Policy
from bot.rules.l5r.traits import Trait
from tests.bot.rules.l5r.samurai import sheet


def then(made, line):
    apply_line(made, line)
    return made


def test_a_new_sheet_has_the_defaults_and_names_those_it_used():
    blank = sheet()
    assert {blank.trait(trait) for trait in Trait} == {2}
    assert (blank.insight, blank.glory, blank.status, blank.honor, blank.skill("Courtier")) == (1, 10, 10, 50, 0)
    assert blank.defaults([]) == "Traits 2, Void 2, Insight Rank 1, Honor 5.0, Glory 1.0, Status 1.0 and skills 0"
    line = "air 3, earth 3, fire 3, str 3, void 3, honour 5, glory 1, ir 2, courtier 1"
    assert sheet(line).defaults(statline.parse(line)) == "Perception 2, Status 1.0 and other skills 0"


def test_a_line_is_read_in_any_case_with_short_forms_and_any_separator():
    made = sheet("AWA=4; Wil: 3\nCourtier 5 (manipulation, Gossip), Perform:Oratory 4, lore (law) 2, Honour 6,5")
    assert (made.trait(Trait.AWARENESS), made.trait(Trait.WILLPOWER), made.honor) == (4, 3, 65)
    assert [made.skill(name) for name in ("Courtier", "Perform: Oratory", "Lore: Law")] == [5, 4, 2]
    assert made.skills["Courtier"].emphases == ["Manipulation", "Gossip"]


def test_a_ring_is_the_lower_of_its_traits_and_typing_one_keeps_a_higher_trait():
    made = sheet("awareness 4, air 3, stamina 5")
    assert (made.ring("Air"), made.trait(Trait.AWARENESS), made.ring("Earth")) == (3, 4, 2)


def test_standings_are_whole_points_within_ten_ranks_and_formulas_round_down():
    made = sheet("status 3.9, glory 9.9, honor 0.1")
    assert (made.status, made.rank("status")) == (39, 3)
    assert (made.gain("glory", 5), made.gain("honor", -4), made.glory, made.honor) == (1, -1, 100, 0)


def test_a_breach_of_etiquette_costs_by_honor_rank():
    sheets = [sheet(f"honor {rank}") for rank in range(11)]
    assert [each.breach_cost(major=False) for each in sheets] == [0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2]
    assert [each.breach_cost(major=True) for each in sheets] == [0, 2, 2, 2, 2, 2, 2, 6, 6, 6, 6]


@pytest.mark.parametrize(
    ("line", "composure"),
    [
        ("wil 3, awa 3", 7),
        ("insight rank 3, school doji courtier 3", 10),
        ("school kakita bushi 3", 5),
        ("school otomo courtier 2, balance", 9),
    ],
)
def test_composure_counts_a_courtier_school_and_balance(line, composure):
    assert sheet(line).composure == composure
    assert not sheet(f"{line}, strife {composure}").compromised
    assert sheet(f"{line}, strife {composure + 1}").compromised


@pytest.mark.parametrize(
    "line",
    [
        "school doji courtier 2",
        "school: Doji Courtier School rank 2",
        "doji courtier 2",
        "school doji 2",
        "school (doji courtier) 2",
        "school rank 2, school doji courtier",
    ],
)
def test_a_school_is_known_however_it_is_written(line):
    assert sheet(line).schools == {School.DOJI: 2}


def test_any_school_or_path_may_be_named_and_the_known_ones_need_no_heading():
    made = sheet("school daidoji courtier 2, saigo’s blade, path yoritomo emissaries, path empress guard")
    assert made.schools == {"Daidoji Courtier": 2}
    assert made.paths == [Path.SAIGOS_BLADE, Path.YORITOMO_EMISSARY, "Empress Guard"]
    assert then(made, "no empress guard, no school daidoji courtier").schools == {}
    assert all(sheet(name).rank_in(name) == 1 for name in School)
    assert all(sheet(name).follows(name) for name in Path)


def test_advantages_name_their_people_by_full_or_given_name():
    made = sheet("voice, blackmail 3 (Shoju, Goro), ally: Doji Rei, advantage luck 3")
    assert made.holds(Advantage.BLACKMAIL, "Bayushi Shoju")
    assert made.holds(Advantage.ALLY, "rei")
    assert not made.holds(Advantage.ALLY, "Doji Hoturi")
    assert not then(made, "no blackmail (Goro)").holds(Advantage.BLACKMAIL, "Goro")
    assert list(then(made, "no voice, no blackmail (shoju)").advantages) == ["Ally", "Luck"]


def test_a_name_on_the_sheet_keeps_its_kind_although_the_rulebooks_have_an_advantage_or_disadvantage_of_that_name():
    made = then(sheet("skill spy network 3, skill debt 1, disadvantage ancestor 2"), "spy network +1, ancestor 3")
    assert (made.skill("Spy Network"), made.disadvantages["Ancestor"].points, made.advantages) == (4, 3, {})
    then(made, "no debt, no ancestor\nAdvantages: Spy Network 8")
    assert (list(made.skills), made.disadvantages, list(made.advantages)) == (["Spy Network"], {}, ["Spy Network"])


def test_only_mental_and_social_disadvantages_are_a_weakness():
    line = "brash 3, lame 4, disadvantage stutter 2 (social), mental disadvantages 1, anxiety crowds 2, disadv odd 5"
    assert sheet(line).weakness == 8
    assert sheet("anxiety crowds 2 (intense)").weakness == 2 + 3


def test_features_take_their_points_and_informant_one_name_for_each():
    made = sheet("Ability: Informant (Shoju, Goro), service: favors 3, Ally: Imperial Connections 8, rumormonger")
    assert list(made.features.values()) == [2, 3, 8, 3]
    assert made.informs_on("Bayushi Shoju")
    assert not then(made, "no informant").informs_on("Shoju")
    assert all(sheet(feature).feature(feature) for feature in Feature if feature is not Feature.INFORMANT)


def test_each_feature_has_its_level_and_its_price():
    topics = dict.fromkeys(("Matchmaking", "Bureaucrat", "Clergy", "Explorer", "Couriers"), (1, (2,)))
    assert {feature.value: (benefit.level, benefit.points) for feature, benefit in FEATURES.items()} == topics | {
        "Informant": (1, (1, 2, 3, 4, 5)),
        "Favours": (1, (1, 2, 3, 4, 5)),
        "Theatrical Connections": (1, (3,)),
        "Writs of Passage": (1, (1,)),
        "Rumourmonger": (2, (3,)),
        "Secrets": (2, (4,)),
        "Out-of-Clan Official": (2, (4,)),
        "Secretaries": (2, (2,)),
        "Unseen Ally": (2, (2,)),
        "Imperial Connections": (3, (4, 8)),
        "Yojimbo": (3, tuple(range(1, 11))),
    }


def test_theatrical_connections_and_writs_of_passage_change_the_sheet_exactly_once():
    made = sheet("theatrical connections, writs of passage, glory 2.0")
    assert (made.glory, made.status) == (23, 11)
    then(then(made, "theatrical connections, no writs of passage"), "writs of passage")
    assert (made.glory, made.status) == (23, 11)


def test_a_rank_of_infamy_ends_out_of_clan_official_and_an_unseen_ally_is_spent():
    assert sheet("out of clan official, infamy 0.9").feature(Feature.OUT_OF_CLAN_OFFICIAL) == 4
    made = sheet("out-of-clan official, infamy 1, unseen ally (spent), yojimbo 3")
    assert not made.feature(Feature.OUT_OF_CLAN_OFFICIAL)
    assert not then(made, "unseen ally").feature(Feature.UNSEEN_ALLY)
    shown = "Out-of-Clan Official 4 (lost to Infamy), Unseen Ally 2 (spent), Yojimbo 3 (Insight Rank 3)"
    assert dict(made.full_description())["Features"] == shown


def test_passions_and_anxieties_may_be_intense_and_tied_to_a_skill_or_trait():
    made = sheet("passion (iaijutsu) 4, intense passion prodigy 6 (lore), anxiety per 3 (intense), anxiety spiders 1")
    feelings = [*made.passions, *made.anxieties]
    assert [(each.strife, each.per_scene) for each in feelings] == [(-2, 1), (-3, 2), (3, 2), (1, 1)]
    assert [each.fires_on("Lore: Law", Trait.PERCEPTION) for each in feelings] == [False, True, True, False]
    assert made.passions[0].fires_on("Iaijutsu", Trait.REFLEXES)
    assert len(then(made, "no passion iaijutsu, passion prodigy 2").passions) == 1


def test_standing_orders_default_to_always_but_never_for_void():
    blank = sheet()
    assert (blank.rerolls, blank.reactions, blank.void_reactions) == (Policy.ALWAYS, Policy.ALWAYS, Policy.NEVER)
    assert blank.keeping is None
    made = sheet("rerolls: ask, no reactions, void reactions always, keep least Strife")
    assert (made.rerolls, made.reactions, made.void_reactions) == (Policy.ASK, Policy.NEVER, Policy.ALWAYS)
    assert made.keeping is Keeping.LEAST_STRIFE


def test_void_points_are_read_against_the_ring_wherever_it_stands():
    assert sheet("void points 3, void 4").void_points == 3


def test_an_emphasis_is_added_or_taken_off_without_touching_the_rank():
    made = then(sheet("courtier 3 (gossip)"), "courtier (rhetoric), no courtier (gossip)")
    assert (made.skill("Courtier"), made.skills["Courtier"].emphases) == (3, ["Rhetoric"])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("awarness 4", "did you mean Awareness"),
        ("cortier 4", "did you mean Courtier"),
        ("honer 4", "did you mean Honor"),
        ("perform: oratry 4", "did you mean Perform: Oratory"),
        ("oratry 4", "did you mean Oratory"),
        ("preform: oratory 4", "did you mean Perform"),
        ("courtier 4 (manipulaton)", "did you mean Manipulation"),
        ("school doji courtir 2", "did you mean Doji Courtier"),
        ("shcool doji courtier 2", "did you mean"),
        ("enlightend", "did you mean Enlightened"),
        ("rumourmunger", "did you mean Rumourmonger"),
        ("passion iaijitsu 2", "did you mean Iaijutsu"),
        ("juggling 4 whistling 5", "put a comma"),
        ("feature flying", "no Ambassador feature"),
        ("iron will", "Iron Will was dropped"),
        ("Ability: Iron Will 3", "Iron Will was dropped"),
        ("imperial connections 6", "4 or 8"),
        ("favours 6", "1 to 5"),
        ("informant 2 (Shoju)", "one courtier for each point"),
        ("blackmail", "say who"),
        ("passion tea 3", "2, 4 or 6"),
        ("anxiety crowds", "1, 2 or 3"),
        ("awareness 0", "1 to 10"),
        ("courtier 11", "0 to 10"),
        ("courtier", "add a number"),
        ("juggling", "add a rank"),
        ("honor 6.55", "one decimal"),
        ("status 35", "0.0 to 10.0"),
        ("void points 3", "0 to 2"),
        ("composure 9", "worked out"),
        ("rerolls maybe", "always, never or ask"),
        ("no courtier", "no skill on this sheet"),
        ("no awareness", "cannot be taken off"),
    ],
)
def test_a_slip_is_questioned_and_a_wrong_value_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        sheet(line)


def test_quotes_keep_a_name_that_only_looks_like_a_slip():
    assert sheet('"Courtship" 2, "cortier" 1').skill("Cortier") == 1


@pytest.mark.parametrize(
    "fields",
    [{"honor": 101}, {"traits": {"Void": 11}}, {"skills": {"A": {"rank": -1}}}, {"features": {"Favours": 9}}],
)
def test_the_model_alone_holds_imported_numbers_to_their_bounds(fields):
    with pytest.raises(ValidationError):
        L5RSheet.model_validate(fields)


def test_any_line_gives_a_sheet_that_loads_again_or_else_is_refused():
    random, taken = Random(4), 0
    heads = "no school path passion anxiety intense ally blackmail informant advantage disadvantage feature lore"
    tails = 'courtier air void vp rank doji keep ask 0 1 2 4 11 -1 2.5 : () (a) (intense) (:) (awa) "" ":" , ß'
    words = f"{heads} {tails}".split()
    made = sheet()
    for _ in range(3000):
        trial = made.model_copy(deep=True) if random.random() < 0.1 else sheet()
        try:
            apply_line(trial, " ".join(random.choices(words, k=random.randint(1, 4))))
        except Refusal:
            continue
        assert L5RSheet.load(trial.dump()).describe() == trial.describe()
        made, taken = trial, taken + 1
    assert taken > 100


def test_a_signed_number_in_brackets_is_a_change():
    apply_line(sheet := L5RSheet(), "glory 2, courtier 3")
    apply_line(sheet, "glory (+0.3), courtier (+1)")
    assert (sheet.glory, sheet.skill("Courtier")) == (23, 4)
