import pytest

from bot.engine.refusal import Refusal
from bot.rules.strife.actions import Act
from bot.rules.strife.drafts import ShowDraft
from bot.rules.strife.intents import Intent, Rider
from bot.ui import controls
from tests.games import LARGE

RIDERS = (Rider(deed="expose", target=300, raises=2), Rider(deed="predict", guess="fire"))


def test_a_packed_request_is_a_letter_and_a_value_for_each_field_that_is_set():
    act = Act(actor=26, conflict=5, deed="incite", skill="Courtier", void=True, riders=RIDERS, flags=("free", "press"))
    assert controls.action(act) == "d:strife.act:A1aB5C6F8:CourtierH1M(A4B12cC2)(A7E2)N0.3."


@pytest.mark.parametrize("skill", ["", "A1:(.)_", "Lore: 茶", "9"])
def test_it_comes_back_unchanged_whatever_its_text_holds(skill):
    draft = Intent(skill=skill, raises=-1, tn=0, stance="air", riders=RIDERS, switches=("lie",))
    request = ShowDraft(actor=1, draft=draft, speaking=True)
    assert controls.read(LARGE.custom_id(0, controls.action(request))).request == request


@pytest.mark.parametrize("text", ["Z1", "A", "Cff", "M(A4", "MA4)", "A1 ", "F2"])
def test_text_that_was_never_packed_is_refused(text):
    with pytest.raises(Refusal, match="no longer works"):
        controls.read(f"0:1:0:d:strife.act:{text}x")
