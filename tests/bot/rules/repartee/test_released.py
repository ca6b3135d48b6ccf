"""The records and controls here are written as 0.1.0 wrote them."""

import json
from zlib import crc32

import pytest

from bot.rules.repartee.belief_changes import Bearing, BeliefChanges, BeliefMark
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Measure, Repartee
from bot.ui import controls
from tests.bot.rules.repartee.salon import Salon, card, cards


def code(words):
    return f"#{crc32(words.encode()):08x}"


def pressed(verb, *values):
    return controls.read(f"0:1:1:d:repartee.{verb}:{json.dumps(values)[1:-1]}").request


@pytest.mark.parametrize(
    ("side", "belief", "total"),
    [("#1", code("priests lie"), 11), ("", "none", 8), ("Fraud", "Priests", 11), ("1", "", 8)],
)
def test_a_posted_play_still_names_its_side_and_belief(side, belief, total):
    game = Salon(ben="belief Priests lie 3").start().pass_to("Ben")
    assert game.do("bob", pressed("play", game.id("Ben"), 0, *cards("8 staves"), side, belief)).totals == [total]


def test_a_form_that_was_open_still_names_its_favour_and_side():
    game = Salon(orsay="favour from Eve oath, favour from Eve minor").start()
    move = controls.filled(pressed("favour"), {"favour": [code("eve (minor, 3)")], "side": ["#1"], "aloud": True})
    assert game.do("gm", move).totals == [9]


def test_a_posted_draft_tells_no_belief_from_one_not_yet_chosen():
    assert [pressed("card", 1, 2, 3, belief).belief for belief in ("", "none", "#000000ff")] == [None, 0, 255]


def test_a_stored_repartee_keeps_its_people_its_attempt_and_its_waiting_favour():
    laid = {"card": 4, "character": 2, "name": "Ben", "holder": 7, "upright": True, "against_side": True}
    stored = {
        "debaters": [{"character": 1, "side": 1}, {"character": 2}],
        "sides": [{"number": 1, "text": "Fraud", "originator": 1, "laid": laid, "counters": 2}],
        "bid": {"target": 2, "target_name": "Ben", "level": 3, "shed": False, "gulf": 2},
        "claim": {"character": 1, "favour": {"person": "Eve", "level": 1}, "side": 1, "speech": "Pay."},
    }
    repartee = Repartee.load(json.dumps([1, stored]))
    assert [(each.character, each.highest_face) for each in repartee.participants] == [(1, 5), (2, 5)]
    assert (repartee.difficulty, repartee.pending.speech) == (5, "Pay.")
    assert (repartee.sides[0].backer, repartee.sides[0].total) == (1, 7)


def test_someone_whose_card_was_replaced_is_measured_by_their_sides_card_and_not_as_a_listener():
    game = Salon().start().pass_to("Orsay").introduce("Orsay", "9 swords").act("Ben", card("8 staves", "Fraud"))
    stored = game.repartee.model_dump(mode="json", exclude={"participants", "attempt", "pending"})
    debaters = [{"character": each.character, "side": each.side} for each in game.repartee.participants]
    game.state.write(
        (Repartee.kind, game.repartee.id), json.dumps([1, stored | {"debaters": debaters, "bid": None, "claim": None}])
    )
    game.pass_out()
    assert game.amounts == {"Anne": 1, "Orsay": 0, "Ben": 1}


def test_a_stored_result_keeps_its_amounts_and_proposals():
    due = {"character": 1, "name": "Ben", "own_total": 5, "outranks": 0, "amount": 12, "beliefs": []}
    dues = [due | {"likely": likely} for likely in ("opposed 2", "new")]
    result = BeliefChanges.load(json.dumps([1, {"winner": "Fraud", "total": 17, "dues": dues}]))
    assert (result.measure, result.winning, result.changes[0].own, result.changes[0].amount) == (
        Measure.TOTALS,
        17,
        5,
        12,
    )
    assert [each.proposed for each in result.changes] == [
        BeliefMark(bearing=Bearing.OPPOSED, belief=2),
        BeliefMark(bearing="new"),
    ]


def test_a_stored_reversed_belief_knows_its_opposite_and_keeps_its_value():
    sheet = VersaillesSheet.load(json.dumps([1, {"beliefs": [{"text": "Not so: Fraud", "value": 17}]}]))
    assert sheet.denies("fraud").value == 17
