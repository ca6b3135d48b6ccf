import pytest

from bot.engine.name_lists import split_names
from tests.games import Game


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("Ada 3 and bo 1", ["Ada 3", "bo 1"]),
        ("Ada, Cy, and Bo", ["Ada", "Cy", "Bo"]),
        ("Ada and Tom", ["Ada", "Tom"]),
        ("Ada cut and thrust", ["Ada cut and thrust"]),
        ("Ada, Tom and Bo 2", ["Ada", "Tom and Bo 2"]),
        ("Ada and Bandit 2", ["Ada", "Bandit 2"]),
        ("Thug 3 and Bandit 2", ["Thug 3", "Bandit 2"]),
        ("Ada spear and Tom 3", ["Ada spear", "Tom 3"]),
        ("Ada and Tom and Ada", ["Ada", "Tom", "Ada"]),
        (" , ", []),
    ],
)
def test_and_parts_the_last_two_names_unless_it_is_within_a_name_or_a_trait(typed, entries):
    game = Game()
    for name in ("Ada", "Bo", "Tom and Bo"):
        game.create("gm", "warring", name)
    assert split_names(game.world(), typed) == entries
