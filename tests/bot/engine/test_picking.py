import pytest

from bot.engine.names import pick
from bot.engine.refusal import Refusal

NAMES = (
    "Guard 10",
    "Hold'em: x #2",
    "Hold'em: x #21",
    "Madame d'Orsay",
    "Spider-Man",
    "Dr. X",
    "土方 歳三",
    "Pay 1.5m",
)


def picked(typed):
    return pick(typed, {name: name for name in NAMES}, "one")


def test_a_number_does_not_find_a_longer_one():
    assert picked("#2") == "Hold'em: x #2"
    with pytest.raises(Refusal, match="Did you mean Guard 10"):
        picked("Guard 1")
