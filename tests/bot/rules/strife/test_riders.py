import pytest

from bot.rules.strife import riders
from tests.games import Game


@pytest.fixture(scope="module")
def world():
    game = Game()
    for name in ("Guard", "Guard 2", "Captain Fire", "Dr. X: Reborn", "007", "Honor"):
        game.create("gm", "l5r", name)
    return game.world()


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("incite guard 2", "incite Guard 2 1"),
        ("incite Guard 2 3", "incite Guard 2 3"),
        ("incite Guard 2 raises", "incite Guard 2 Raises"),
        ("incite 007", "incite 007 1"),
        ("predict Captain Fire air", "predict Captain Fire air 5"),
        ("gauge Honor 2", "gauge Honor 2"),
        ("gauge Dr. X: Reborn 2: whom does he fear?", "gauge Dr. X: Reborn 2: whom does he fear?"),
    ],
)
def test_a_whole_name_is_read_before_the_rest_of_a_rider(world, typed, read):
    (rider,) = riders.parse(world, typed)
    assert rider.target
    assert riders.as_typed(world, rider) == read
    assert riders.parse(world, read) == (rider,)
