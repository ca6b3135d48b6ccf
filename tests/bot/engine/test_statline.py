from decimal import Decimal

import pytest

from bot.engine.refusal import Refusal
from bot.engine.statline import parse, quote_if_needed


def read(line):
    return [(entry.key, entry.number, entry.notes) for entry in parse(line)]


@pytest.mark.parametrize(
    "line",
    [
        "awareness 4, courtier 5 (manipulation, gossip), perform: oratory 4, status 3.5",
        "AWARENESS=4;Courtier (manipulation; gossip): 5\r\nPerform: Oratory = 4\n\nstatus 3,5",
        "awareness4,courtier +5 (manipulation,gossip),,perform: oratory:4,status 3.5.",
    ],
)
def test_any_case_separator_and_sign_reads_the_same(line):
    assert read(line) == [
        ("awareness", 4, ()),
        ("courtier", 5, ("manipulation", "gossip")),
        ("perform: oratory", 4, ()),
        ("status", Decimal("3.5"), ()),
    ]


def test_a_comma_before_an_entry_that_starts_with_a_digit_is_a_separator():
    assert read("fencer 3,6 shooter 2") == [("fencer", 3, ()), ("6 shooter", 2, ())]


@pytest.mark.parametrize("name", ["God, King and Country", "Louis 14", "no quarter", "Luck (bad)"])
def test_a_quoted_name_reads_back_whole(name):
    (entry,) = parse(quote_if_needed(name))
    assert (entry.name, entry.number, entry.remove) == (name, None, False)


@pytest.mark.parametrize("line", ["courtier 5 (gossip", 'belief "open', "4", "x" * 4001])
def test_a_broken_line_is_refused(line):
    with pytest.raises(Refusal):
        parse(line)
