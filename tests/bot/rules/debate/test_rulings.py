import pytest

from bot.engine import sheet_moves
from bot.engine.gm.interventions import End, Skip, Withdraw
from bot.engine.undo import Undo
from bot.rules.debate import events
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.arithmetic import Concession
from bot.rules.debate.conceding import AnswerOffer, Concede, Counter
from bot.rules.debate.ending import VERDICTS_KEPT, RecordTerms, Verdict
from bot.rules.debate.lobby import Begin, Join, Leave, Start, StateFaction
from bot.rules.debate.rulings import Award, RepeatAll, Resolve, SetTn
from bot.rules.debate.state import MOST_FACTIONS, Debate, Phase
from tests.bot.rules.debate.court import THREE, Court

PAIR = {"Crane": "Aya, Dai", "Lion": "Bun, Eri"}


def test_support_comes_from_the_best_member_unless_the_gm_names_a_lead():
    court = Court(PAIR, begin=False, Dai="courtier 9", Eri="courtier 9").position("Lion", lead="Bun")
    assert court.do("gm", Begin()).support == [15, 12]


def test_support_is_fixed_when_the_debate_begins():
    court = Court(Dai="courtier 10")
    court.edit(court.sheet("Aya"), lambda sheet: sheet.gain("status", 40))
    court.do("dan", Join(faction="Crane")).position("Crane", lead="Dai").act("Aya", Leave())
    assert court.support == [12, 12]
    assert court.up() == ["Dai", "Bun"]


def test_any_member_declares_with_their_own_sheet_and_may_change_it():
    court = Court(PAIR, Dai="oratory 5").faces(6).declare("Aya", "precedent")
    assert court.up() == ["Bun"]
    court.declare("Dai", "speech", replace=True)
    assert "table" not in court.said
    assert not court.told(events.Declared)
    court.declare("Bun")
    assert [str(pool) for pool in court.pools] == ["8k3"]
    assert court.outcomes[0].declared.speaker == "Dai"


def test_the_round_resolves_when_the_gm_says_and_the_silent_pass():
    court = Court().faces(6).declare("Aya", "speech")
    court.refuses("ann", Resolve(), "Only the GM")
    assert court.do("gm", Resolve()).support == [12, 10]


def test_a_review_waits_for_the_gm_who_may_change_any_tn():
    court = Court(review=True).faces(6).declare("Aya", "speech").declare("Bun", "outmaneuver")
    assert court.up() == ["GM"]
    court.do("gm", SetTn(name="Crane", tn=19)).do("gm", SetTn(name="Lion", tn=8))
    assert court.do("gm", Resolve()).support == [8, 12]
    assert court.declare("Bun").act("Aya", Repeat()).do("gm", Resolve()).tns == [15]


def test_changing_a_declaration_under_review_drops_the_gms_tn():
    court = Court(review=True).faces(6).declare("Aya", "speech").declare("Bun").do("gm", SetTn(name="Crane", tn=5))
    assert court.declare("Aya", "precedent").up() == ["GM"]
    assert court.do("gm", Resolve()).tns == [15]


def test_a_custom_action_waits_for_the_gms_tn_and_keeps_it_when_repeated():
    court = Court(Aya="sincerity 4, willpower 4").alone("custom", skill="sincerity", trait="wil")
    assert court.up() == ["GM"]
    court.refuses("gm", Resolve(), "has no TN")
    court.do("gm", SetTn(name="Crane", tn=19))
    assert (str(court.pools[0]), court.support) == ("8k4", [12, 9])
    assert court.declare("Bun").act("Aya", Repeat()).support == [12, 6]


def test_skipping_the_gm_gives_a_custom_action_the_usual_tn():
    assert Court().alone("custom", skill="etiquette").do("gm", Skip()).tns == [15]


def test_a_tn_that_comes_from_a_person_follows_their_sheet():
    court = Court(Bun="willpower 3, etiquette 4, honor 6.5, awareness 4, courtier 6")
    assert court.alone("intimidate").tns == [29]
    assert court.alone("outmaneuver").tns == [32]


def test_a_faction_learns_of_a_hidden_tn_just_what_its_totals_and_damage_show():
    def known_after(*faces):
        reading = court.faces(*faces).declare("Bun").declare("Aya", "intimidate").debate.factions[0].readings[0]
        return reading.least, reading.most

    # The TN is 15. A total of 12 fails, 27 does 4, 18 and 15 do 2, and 14 fails.
    court = Court(Bun="courtier 10")
    assert known_after(4)[0] == 13
    assert [known_after(face) for face in (9, 6, 5)] == [(13, 17), (14, 17), (14, 15)]
    assert known_after(5, 5, 4, 1, 1) == (15, 15)


def test_outmaneuvering_aims_at_the_lead_unless_a_member_is_named():
    court = Court(PAIR, Eri="courtier 1")
    assert court.alone("outmaneuver").outcomes[0].declared.person == "Bun"
    assert court.alone("outmaneuver", target="Eri").tns == [17]
    assert court.support == [11, 9]


def test_a_repeated_outmaneuver_stays_on_the_member_that_it_named():
    court = Court(PAIR, Eri="courtier 1").alone("outmaneuver", target="Eri")
    assert court.declare("Bun").act("Aya", Repeat()).tns == [17]


def test_a_pass_does_not_take_the_place_of_the_action_to_repeat():
    assert Court().alone("speech").alone("pass").declare("Bun").act("Aya", Repeat()).support == [11, 7]


def test_an_intimidated_courtier_may_be_outside_the_debate_and_the_damage_goes_to_a_faction():
    court = Court(THREE, Fumi="willpower 1, honor 0")
    court.refuses("Aya", Declare(action="intimidate", target="Fumi"), "which faction .* Lion or Crab")
    court.declare("Cho").alone("intimidate", target="Fumi", against="Crab")
    assert (court.tns, court.support) == ([5], [12, 12, 8])


def test_intimidation_uses_the_better_of_awareness_and_strength_unless_told():
    court = Court(Aya="strength 5")
    assert str(court.alone("intimidate", 1).pools[0]) == "7k5"
    assert str(court.alone("intimidate", 1, trait="awareness").pools[0]) == "5k3"


def test_compulsory_raises_touch_speech_and_precedent_and_popularity_every_tn():
    court = Court().position("Crane", raises=2, popularity=3)
    tns = [court.alone(action, 1).tns[0] for action in ("speech", "precedent", "outmaneuver", "intimidate")]
    assert tns == [22, 22, 24, 12]
    assert court.alone("custom", 1, skill="courtier").do("gm", Skip()).tns == [12]


def test_a_tn_is_at_least_five_and_an_unpopular_position_raises_it():
    assert Court().position("Crane", popularity=50).alone("speech").tns == [5]
    assert Court().position("Crane", popularity=-4).alone("speech").tns == [19]


def test_a_position_that_becomes_impossible_is_declared_again_at_no_cost():
    court = Court().declare("Aya", "speech", void=True, speech="Hear me.").position("Crane", raises=4).declare("Bun")
    assert "at most 3 Raises" in court.told(events.DeclarationImpossible)[0].reason
    assert (court.up(), court.sheet("Aya").void_points) == (["Aya"], 3)
    court.position("Crane", raises=0).act("Aya", Repeat())
    assert court.outcomes[0].declared.speech == "Hear me."


def test_called_raises_lift_the_tn_and_add_no_damage():
    assert Court().alone("speech", 9).support == [12, 8]
    assert Court().alone("speech", 9, raises=2).support == [12, 10]
    assert Court().alone("speech", 9, raises=3).support == [11, 11]


def test_a_void_point_is_spent_only_when_the_dice_are_rolled_and_again_next_round():
    court = Court().declare("Aya", "speech", void=True).declare("Aya", "speech")
    assert court.faces(1).declare("Bun").sheet("Aya").void_points == 3
    for _ in range(3):
        assert str(court.alone("speech", 1, void=True).pools[0]) == "6k4"
    court.refuses("Aya", Declare(action="speech", void=True), "no Void Point left")


def test_an_emphasis_rerolls_ones_when_it_is_called_on():
    court = Court(Aya="courtier 6 (rhetoric)")
    assert not court.alone("outmaneuver").pools[0].emphasis
    assert court.alone("outmaneuver", emphasis="rhet").pools[0].emphasis


def test_the_court_is_bored_only_when_nobody_succeeds_and_that_can_end_it():
    assert Court().alone("pass").support == [11, 11]
    assert Court().faces(6).declare("Aya", "outmaneuver").declare("Bun", "speech").support == [10, 12]
    assert Court().leave_with(5, 1).alone("speech", 1).finish.winner == "Crane"


def test_a_faction_knocked_out_still_lands_its_blow():
    court = Court().leave_with(12, 1).faces(9).declare("Aya", "speech").declare("Bun", "speech")
    assert court.support == [8, -3]
    assert (court.finish.winner, court.finish.concession) == ("Crane", Concession.MODERATE)


def test_with_three_factions_one_falls_and_the_rest_go_on():
    court = Court(THREE).leave_with(12, 12, 2)
    court.refuses("Aya", Declare(action="speech"), "which faction")
    court.declare("Cho").alone("speech", target="crab")
    assert court.told(events.FactionEliminated) == [events.FactionEliminated("Crab", deserted=False)]
    assert court.up() == ["Aya", "Bun"]
    assert court.declare("Bun").act("Aya", Repeat()).support == [12, 10, 0]


@pytest.mark.parametrize(
    ("bun", "left", "winner"), [("", (3, -1), "Crane"), ("courtier 7", (2, 2), "Lion"), ("", (2, 2), "")]
)
def test_when_all_fall_together_support_decides_then_starting_support_then_nothing(bun, left, winner):
    court = Court(Bun=bun).leave_with(*left).faces(9).declare("Aya", "speech").declare("Bun", "speech")
    assert court.finish.winner == winner
    assert court.finish.concession is (Concession.MASSIVE if winner else None)


def test_the_gm_records_a_compromise_after_a_draw():
    court = Court().leave_with(1, 1).alone("pass")
    court.refuses("gm", RecordTerms(glory=2), "no winners")
    assert "They share it" in court.do("gm", RecordTerms(terms="They share it")).said["table"]


def test_each_winner_gains_a_point_of_glory_and_the_gm_may_add_more():
    court = Court(PAIR).leave_with(12, 1).alone("speech")
    assert [court.sheet(name).glory for name in ("Aya", "Dai", "Bun")] == [11, 11, 10]
    court.refuses("ann", RecordTerms(glory=5), "Only the GM")
    court.do("gm", RecordTerms(terms="A toll", glory=5))
    assert [court.sheet(name).glory for name in ("Aya", "Dai", "Bun")] == [16, 16, 10]


def test_more_glory_goes_to_the_winners_of_the_debate_that_is_named_or_else_the_last():
    court = Court()
    first = court.debate.id
    court.do("gm", Award(winner="Lion")).do("gm", Start(topic="Again")).position("A", intent="a", members="Aya")
    court.position("B", intent="b", members="Bun").do("gm", Begin()).do("gm", Award(winner="A"))
    court.do("gm", RecordTerms(glory=2)).do("gm", RecordTerms(verdict=first, glory=5))
    assert [court.sheet(name).glory for name in ("Aya", "Bun")] == [13, 16]


def test_only_the_last_few_verdicts_are_kept():
    court = Court().do("gm", Award(winner="Lion"))
    for _ in range(VERDICTS_KEPT + 1):
        court.do("gm", Start(topic="Again")).position("A", intent="a", members="Aya")
        court.position("B", intent="b", members="Bun").do("gm", Begin()).do("gm", Award(winner="A"))
    assert len(court.world().all(Verdict)) == VERDICTS_KEPT


def test_conceding_ends_the_debate_only_when_both_agree_and_its_terms_replace_the_concession():
    court = Court().leave_with(2, 5).act("Bun", Concede(terms="Free passage"))
    court.refuses("Bun", AnswerOffer(accepts=True), "already agrees")
    court.refuses("Aya", Concede(), "Answer that first")
    court.act("Aya", Counter(terms="Half tolls"))
    court.refuses("Aya", AnswerOffer(accepts=True), "already agrees")
    court.act("Bun", AnswerOffer(accepts=True))
    assert (court.finish.winner, court.finish.concession) == ("Crane", None)
    assert "Half tolls" in court.said["table"]
    assert court.sheet("Aya").glory == 11


def test_an_offer_ends_when_it_is_refused_taken_back_or_skipped_or_the_round_resolves():
    offered = Court().act("Bun", Concede())
    for court in (
        offered.fork().act("Aya", AnswerOffer()),
        offered.fork().act("Bun", AnswerOffer()),
        offered.fork().do("gm", Skip(actor=offered.id("Aya"))),
        offered.fork().alone("pass"),
    ):
        court.refuses("Aya", AnswerOffer(accepts=True), "Nobody has offered")


def test_with_three_factions_all_must_agree_and_only_the_conceder_leaves():
    court = (
        Court(THREE).declare("Aya", "speech", target="Lion").act("Cho", Concede()).act("Aya", AnswerOffer(accepts=True))
    )
    assert len(court.debate.remaining) == 3
    court.act("Bun", AnswerOffer(accepts=True))
    assert [faction.name for faction in court.debate.remaining] == ["Crane", "Lion"]
    assert court.up() == ["Aya", "Bun"]


def test_a_faction_with_no_members_is_out():
    court = Court()
    leave = Leave(conflict=court.debate.id, actor=court.id("Bun"))
    assert "Nobody else speaks" in leave.caution(court.world()).cost
    assert leave.but(sure=True).caution(court.world()) is None
    assert court.act("Bun", Leave()).finish.winner == "Crane"


def test_when_one_of_three_factions_goes_between_rounds_the_rest_declare_again_and_an_offer_lapses():
    court = Court(THREE).declare("Aya", "speech", target="Crab").act("Bun", Concede()).act("Cho", Leave())
    assert (court.up(), court.debate.offer) == (["Aya", "Bun"], None)


def test_an_action_that_is_withdrawn_under_review_is_declared_again():
    court = Court(PAIR, review=True).declare("Aya", "speech").declare("Bun")
    assert court.do("gm", Withdraw(actor=court.id("Aya"))).up() == ["Dai"]


def test_removing_a_speaker_withdraws_what_they_declared():
    court = Court(PAIR).declare("Aya", "speech")
    assert court.do("gm", Withdraw(actor=court.id("Aya"))).up() == ["Dai", "Bun"]


def test_deleting_an_outsider_withdraws_an_action_aimed_at_them():
    court = Court(Fumi="").alone("intimidate", target="Fumi").declare("Aya", "intimidate", target="Fumi")
    court.do("gm", sheet_moves.Remove(character=court.id("Fumi"), sure=True)).show_everything()
    assert court.up() == ["Aya", "Bun"]


def test_a_player_cannot_join_a_faction_to_read_its_sealed_action():
    Court(Dai="").declare("Bun", "speech").refuses("dan", Join(faction="Lion"), "already declared")


def test_skipping_one_player_leaves_the_action_to_the_other():
    court = Court(PAIR).declare("Bun")
    assert court.do("gm", Skip(actor=court.id("Aya"))).up() == ["Dai"]
    assert court.do("gm", Skip()).support == [11, 11]


def test_skipping_everyone_reaches_a_result():
    court = Court(Aya="courtier 7")
    for _ in range(12):
        court.do("gm", Skip())
    assert court.finish.winner == "Crane"


def test_the_gm_repeats_every_npc_faction_at_once_without_their_void_points():
    court = Court({"Crane": "Aya", "Crab": "Cho", "Fox": "Eri"}).faces(5)
    court.refuses("gm", RepeatAll(), "No NPC faction")
    court.declare("Cho", "speech", target="Crane", void=True).declare("Eri", "precedent", target="Crab").declare("Aya")
    assert court.do("gm", RepeatAll()).declare("Aya").support == [7, 8, 12]
    assert court.declare("Cho").do("gm", RepeatAll()).declare("Aya").support == [7, 6, 12]


def test_undo_takes_back_a_winning_round_with_its_glory_and_void():
    court = Court().leave_with(12, 1).alone("speech", void=True).do("gm", Undo())
    assert (court.support, court.up()) == ([12, 1], ["Aya"])
    assert (court.sheet("Aya").glory, court.sheet("Aya").void_points) == (10, 3)


def test_the_gm_may_call_it_off_or_name_a_winner():
    assert Court().do("gm", End()).sheet("Aya").glory == 10
    assert Court().leave_with(9, 12).do("gm", Award(winner="crane")).finish.concession is Concession.MINOR


def test_a_faction_that_nobody_joined_is_dropped_at_the_start():
    court = Court(begin=False).position("Fox", intent="Nobody does").do("gm", Begin())
    assert (court.debate.phase, court.support) == (Phase.DECLARING, [12, 12])


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"action": "speech", "target": "Crane"}, "cannot target itself"),
        ({"action": "speech", "target": "Dai"}, "cannot target itself"),
        ({"action": "outmaneuver", "target": "Dai"}, "cannot target itself"),
        ({"action": "intimidate", "target": "Aya"}, "their own target"),
        ({"action": "outmaneuver", "target": "Fumi"}, "Only someone who speaks for Lion"),
        ({"action": "speech", "target": "Fumi"}, "aimed at a faction"),
        ({"action": "speech", "target": "Loin"}, "Did you mean Lion"),
        ({"action": "speech", "faction": 9}, "which faction"),
        ({"action": "intimidate", "person": 999}, "has left"),
        ({"action": "speech", "raises": 4}, "at most 3 Raises"),
        ({"action": "speech", "raises": -1}, "negative"),
        ({"action": "custom", "skill": "acting", "raises": 1}, "unskilled"),
        ({"action": "custom"}, "needs a skill"),
        ({"action": "custom", "skill": "sincerty"}, "Did you mean Sincerity"),
        ({"action": "custom", "skill": "kite flying"}, "which Trait"),
        ({"action": "custom", "skill": "acting", "trait": "luck"}, "no Trait"),
        ({"action": "speech", "skill": "acting"}, "skill of its own"),
        ({"action": "speech", "trait": "strength"}, "rolled with Awareness"),
        ({"action": "outmaneuver", "emphasis": "shouting"}, "no emphasis"),
        ({"action": "speech", "options": ("Rumourmonger",)}, "no switch"),
        ({"action": "speech", "tn": 5}, "Only the GM"),
        ({"action": "speech", "stance": "fire"}, "Strife scene"),
        ({"action": "speech", "speech": "x" * 2001}, "2,000"),
        ({"action": "technique"}, "no technique"),
        ({"action": "technique", "technique": "doji 4"}, "does not have Doji Courtier 4"),
        ({"action": "speech", "technique": "doji 4"}, "action:technique"),
    ],
)
def test_a_bad_declaration_is_refused_with_the_reason_and_costs_nothing(choices, reason):
    Court(PAIR, Fumi="").refuses("Aya", Declare(**choices), reason)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (StateFaction(name="Lion", members="Aya"), "Aya already speaks for Crane"),
        (StateFaction(name="Fox", intent="x", members="Fumi, Fumi"), "only one faction"),
        (StateFaction(name="Fox", intent="x", members="Kid"), "needs one of Legend"),
        (StateFaction(name="Fox", members="Fumi"), "needs an intent"),
        (StateFaction(name=" ", intent="x"), "blank"),
        (StateFaction(name="Lion", intent="x" * 201), "at most 200"),
        (StateFaction(name="Lion", lead="Aya"), "cannot lead"),
        (StateFaction(name="Lion", raises=11), "0 to 10"),
        (StateFaction(name="Lion", popularity=99), "-50 to 50"),
        (Resolve(), "has not begun"),
        (Award(winner="Lion"), "has not begun"),
        (RecordTerms(terms="x"), "no such finished debate"),
    ],
)
def test_bad_setting_up_is_refused_with_the_reason(move, reason):
    court = Court(begin=False, Fumi="")
    court.create("gm", "warring", "Kid")
    court.refuses("gm", move, reason)


def test_a_debate_needs_two_factions_and_holds_only_so_many():
    court = Court({"Crane": "Aya"}, begin=False)
    court.refuses("gm", Begin(), "two factions")
    for number in range(MOST_FACTIONS - 1):
        court.position(f"Side {number}", intent="x")
    court.refuses("gm", StateFaction(name="More", intent="x"), "at most 12")


def test_a_character_may_be_in_two_debates_and_a_new_faction_goes_to_the_one_that_is_gathering():
    court = Court().do("gm", Start(topic="Tea?"))
    court.do("gm", StateFaction(name="Crane", intent="x", members="Aya"))
    assert [court.id("Aya") in debate.cast() for debate in court.world().all(Debate)] == [True, True]
    court.position("Lion", popularity=2)
    assert court.debate.factions[1].popularity == 2


def test_a_faction_whose_remaining_players_were_all_skipped_still_passes():
    court = Court({"Crane": "Aya, Bun, Dai", "Crab": "Cho"}).declare("Cho")
    court.do("gm", Skip(actor=court.id("Aya"))).do("gm", Skip(actor=court.id("Bun"))).act("Dai", Leave())
    assert court.do("gm", Skip(actor=court.id("Aya"))).support == [11, 11]


def test_the_largest_debate_fits_in_messages():
    names = [f"N{number:02}" + "*" * 57 for number in range(25)]
    sides = {f"F{first:02}" + "_" * 57: ", ".join(names[first::MOST_FACTIONS]) for first in range(MOST_FACTIONS)}
    court = Court(sides, review=True).faces(1)
    for name in names[:MOST_FACTIONS]:
        court.declare(name, "intimidate", target=names[names.index(name) + 1], speech="*" * 2000)
    court.show_everything()
    assert len(court.do("gm", Resolve()).outcomes) == MOST_FACTIONS
