"""A fault in a declaration stops the bot as it starts."""

import sys
from dataclasses import FrozenInstanceError
from types import ModuleType

import pytest

from bot.engine.absence.clocks import Pace
from bot.engine.events import Event
from bot.engine.moves import Request
from bot.features import Feature
from bot.registry import DeclarationError, Index, registry

HEADER = """
from bot.engine.events import Event
from bot.engine.moves import Request
from bot.engine.records import Record
from bot.rules.holdem.events import Saw
from bot.ui.presenting import says
"""


@pytest.fixture
def declare(monkeypatch, install):
    def installed(source="", **parts):
        monkeypatch.setitem(sys.modules, "sixth", module := ModuleType("sixth"))
        exec(HEADER + source, vars(module))
        install(Feature(name="sixth", packages=("sixth",), **parts))

    return installed


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ('class Twin(Request, verb="holdem.see"): ...', "verb holdem.see is declared twice"),
        ('class Twin(Record, kind="table"): ...', "record table is declared twice"),
        ("@says\ndef again(event: Saw) -> str: ...", "Saw.* is declared twice"),
        ("class Mute(Event): ...", "words sixth.Mute"),
    ],
)
def test_a_repeated_key_or_an_unworded_event_is_refused(declare, source, named):
    with pytest.raises(DeclarationError, match=named):
        declare(source)


def test_an_event_is_a_frozen_dataclass_without_being_marked():
    class Sighed(Event):
        name: str

    assert Sighed("Ada") == Sighed(name="Ada")
    with pytest.raises(FrozenInstanceError):
        Sighed("Ada").name = "Bo"


def test_a_table_of_entries_refuses_a_repeated_key():
    assert Index("technique", [("doji1", 1), ("doji2", 2)]) == {"doji1": 1, "doji2": 2}
    with pytest.raises(DeclarationError, match="technique doji1 is declared twice"):
        Index("technique", [("doji1", 1), ("doji1", 2)])


def test_a_repeated_setting_is_refused(declare):
    with pytest.raises(DeclarationError, match="setting reminders"):
        declare(settings=Pace)


def test_defining_a_part_registers_nothing_until_it_is_installed(declare):
    exec(HEADER + 'class Idle(Request, verb="sixth.idle"): ...', {})
    assert "sixth.idle" not in registry.requests
    declare('class Idle(Request, verb="sixth.idle"): ...')
    assert "sixth.idle" in registry.requests


def test_no_handler_takes_every_request():
    assert registry.handlers.nearest(Request) is None
