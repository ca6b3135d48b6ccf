"""Strife as release 0.1.0 left it: records that it wrote of scenes caught mid-roll, and controls that it posted."""

import json
from enum import Enum
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from bot.engine.gm.interventions import End
from bot.engine.packing import Packed
from bot.engine.records import State
from bot.engine.table import Table
from bot.registry import registry
from bot.rules.strife import events
from bot.rules.strife.actions import Act
from bot.rules.strife.dice.choices import Guard, Keep, Retry
from bot.rules.strife.drafts import ShowDraft
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel
from bot.rules.strife.intents import Intent, Rider
from bot.ui import controls
from tests.bot.rules.strife.court import Court
from tests.bot.rules.strife.test_debate_host import Hosted

STORED = json.loads((Path(__file__).parent / "strife-0.1.0.json").read_text(encoding="utf-8"))


def reopened(name):
    game, texts = Court(None), {}
    for kind, id_, text in STORED[name]:
        texts.setdefault(kind, {})[id_] = text
    table = Table.load(texts["table"][0])
    game.state = State(texts, serial=100)
    game.users = {str(name): user for user, name in table.gms.items()} | {
        str(s.name): u for u, s in table.seats.items()
    }
    game.show_everything()
    return game.faces(9)


@pytest.mark.parametrize(
    ("name", "move", "said"),
    [
        ("keeping", Keep(), "Well?"),
        ("reroll", Retry(), "27, a success"),
        ("reroll", Retry(wanted=False), "3, a failure"),
        ("gauge", Guard(), "27, a failure"),
        ("outside", Keep(), "18 against TN 15, a success"),
        ("tea", Keep(), "tea ceremony with Bo: 18, a success"),
        ("terms", Keep(choice="least"), "Cy wins the right"),
        ("debate", Keep(), "Rolled 19"),
    ],
)
def test_dice_that_were_waiting_land(name, move, said):
    assert said in reopened(name).act("Ada", move).public


def test_terms_that_were_being_rolled_for_lead_to_a_duel():
    game = reopened("terms").act("Ada", Keep(choice="least")).act("Cy", NameTerms())
    assert game.duel.cast() == [game.id("Ada"), game.id("Cy")]


def test_a_scene_that_waited_for_its_duel_can_have_it_recorded_or_be_ended_and_fight_it():
    assert "East wins" in reopened("agreed").do("gm", RecordDuel(side=0)).public
    game = reopened("agreed")
    game.do("gm", End(conflict=game.scene.id))
    assert (game.duel.terms.place, game.duel.terms.weeks) == ("ford", 1)
    assert "West wins" in game.do("gm", RecordDuel(side=1)).public


def posted(action):
    return controls.read(f"0:1:0:{action}").request


def test_a_posted_draft_is_shown_and_made():
    game = Court().faces(9)
    riders = (Rider(deed="escalate", raises=2),)
    fields = {"skill": "Courtier", "raises": 1, "void": True, "flags": ("effect",), "switches": ("lie",)}
    draft = Intent(deed="incite", target=3, stance="air", riders=riders, **fields)
    shown = posted('d:strife.draft:1,5,"101d.0.102.60013.30020",true').resolved(game.world("ann"))
    assert shown == ShowDraft(actor=1, conflict=5, draft=draft, riding=True)
    assert "in Air, incites Cy" in game.do("ann", posted('d:strife.go:1,5,"101d.0.102.60013.30020"')).public


def test_a_posted_declaration_keeps_its_stance_and_rider():
    game = Hosted()
    ada = game.do("ann", posted('f:strife.speak:"1000.0.0.a0000.60013",1,6,"speech"')).participant("Ada")
    assert (ada.stance, ada.riders) == ("air", (Rider(deed="incite", target=3),))


def test_posted_dice_and_feelings_are_still_read_by_their_numbers():
    game = reopened("keeping").do("ann", posted('d:strife.keep:1,4,"#123"'))
    assert game.told(events.DiceKept)[0].kept.total == 13
    assert Court(ada="anxiety crowds 2").do("ann", posted('d:strife.trigger:1,"#0"')).strife("Ada") == 2


def test_a_posted_turn_is_still_read_as_json():
    assert posted('d:strife.act:1,5,"incite",3,"air"') == Act(
        actor=1, conflict=5, deed="incite", target=3, stance="air"
    )


def _orders(kind):
    """The order of the fields or members of every model and enum in a type."""
    if isinstance(kind, type) and issubclass(kind, Enum):
        yield kind.__name__, [member.value for member in kind]
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        yield getattr(kind, "verb", kind.__name__), list(kind.model_fields)
        for field in kind.model_fields.values():
            yield from _orders(field.annotation)
    else:
        for inner in get_args(kind):
            yield from _orders(inner)


def packed_orders():
    return dict(order for model in registry.requests.values() if issubclass(model, Packed) for order in _orders(model))


def test_what_a_packed_control_holds_by_position_only_grows_at_the_end():
    snapshot, today = json.loads((Path(__file__).parent / "packed.json").read_text()), packed_orders()
    assert {name: today[name][: len(order)] for name, order in snapshot.items()} == snapshot
    assert today.keys() <= snapshot.keys(), "Add what is newly packed to packed.json"
