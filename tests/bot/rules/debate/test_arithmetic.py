import pytest

from bot.rules.debate.arithmetic import Concession, concession, damage
from tests.bot.rules.debate.court import Court


@pytest.mark.parametrize(
    ("awareness", "courtier", "standing", "support"),
    [
        (2, 2, "status 1", 5),
        (5, 10, "status 10", 20),
        (4, 7, "status 4", 13),
        (3, 5, "status 3.9", 9),
        (3, 5, "status 1, glory 6.2", 11),
        (1, 0, "status 0, glory 0", 2),
        (10, 10, "status 10", 25),
    ],
)
def test_support_is_awareness_and_courtier_and_half_the_better_standing(awareness, courtier, standing, support):
    assert Court(Aya=f"awareness {awareness}, courtier {courtier}, {standing}").support[0] == support


def test_damage_is_two_and_one_for_each_full_five_over():
    assert [damage(margin) for margin in (-1, 0, 4, 5, 33 - 20)] == [0, 2, 2, 3, 4]


def test_the_concession_goes_by_exact_quarters_of_the_starting_support():
    levels = [concession(12, 12 - lost).name.lower() for lost in (-2, 0, 3, 4, 6, 7, 9, 10, 12, 13)]
    assert levels == ["none", "none", "minor", "moderate", "moderate", "major", "major", *["massive"] * 3]


def test_secrets_move_the_concession_two_levels_within_none_to_massive():
    assert concession(12, 6, own_secret=True) is Concession.NONE
    assert concession(12, 6, rival_secret=True) is Concession.MASSIVE
    assert concession(12, 6, own_secret=True, rival_secret=True) is Concession.MODERATE
    assert concession(12, 11, own_secret=True) is Concession.NONE
    assert concession(12, 1, rival_secret=True) is Concession.MASSIVE
    assert concession(12, -9, own_secret=True) is Concession.MODERATE
