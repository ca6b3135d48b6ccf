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


def test_punctuation_need_not_be_typed_outside_a_number():
    assert [picked(typed) for typed in ("Orsay", "spiderman", "spider man", "dr x", "土方歳三", "guard10")] == [
        "Madame d'Orsay",
        "Spider-Man",
        "Spider-Man",
        "Dr. X",
        "土方 歳三",
        "Guard 10",
    ]
    for typed in ("Pay 15m", "-", "rsay"):
        with pytest.raises(Refusal, match="There is no"):
            picked(typed)
