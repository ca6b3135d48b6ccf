"""Fitting forms to Discord's limits."""

from bot.engine.gm.interventions import Admit
from bot.ui.controls import Origin
from bot.ui.parts import Choice, Form, Option
from bot.ui.payloads import OPTIONS, modal


def test_a_menu_that_is_too_long_for_a_form_keeps_what_is_chosen():
    options = [Option(str(number), str(number), chosen=number in (3, 28)) for number in range(30)]
    (part,) = modal(Form("Long", Admit(), [Choice("detail", "Which", options, most=2)]), Origin())["components"]
    assert [int(option["value"]) for option in part["component"]["options"]] == [*range(OPTIONS - 1), 28]
