import pytest

from bot.rehearsal.matching import says


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("**Crane** has 9.", "crane 9"),
        ("Honor 3.5 → 2.7", "Honor 2.7"),
        ("Glory −2", "Glory -2"),
        ("holds `K♠️`, 3♣", "K♠ 3♣"),
        ("Strife 3/5", "3 5"),
        ("wins 15-12", "15 12"),
        ("Goro's bonus +2", "Goro 2"),
        ("Rene\u0301e", "RENÉE"),
    ],
)
def test_case_punctuation_and_markup_are_ignored(line, wanted):
    assert says(line, wanted)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [("3.5", "3"), ("3.5", "5"), ("**3**♣", "3"), ("3♣", "3♦"), ("-2", "2"), ("2", "-2"), ("13", "3"), ("a b", "b a")],
)
def test_words_are_whole_and_in_order(line, wanted):
    assert not says(line, wanted)
