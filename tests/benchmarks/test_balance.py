import importlib

import pytest

from benchmarks.balance import systems
from benchmarks.balance.harness import Rate, Target, always, head_to_head
from benchmarks.figures import MISSED
from bot.rules.holdem.actions import Fold, See
from bot.rules.holdem.lobby import Start
from tests.bot.rules.holdem.saloon import table


@pytest.mark.parametrize("system", systems())
def test_each_systems_balance_run_still_runs(system):
    assert "±" in importlib.import_module(f"benchmarks.balance.{system}").report(2)


def test_a_policy_is_scored_in_both_seats():
    start = Start(stakes="backs down", players="Cy 1, Di 1")
    assert head_to_head(table(), ("Cy", "Di"), always(See), always(Fold), 6, start) == Rate(6, 6)


def test_a_rate_outside_its_bounds_is_reported_as_missed():
    assert Target("x", Rate(500, 1000), 45, 55).cells() == ["x", "50.0% ± 3.1", "1,000", "45 to 55%: met"]
    assert MISSED in Target("x", Rate(50, 100), at_most=55).cells()[-1], "Its margin reaches past the bound."
    assert MISSED in Target("x", Rate(56, 100), at_most=55).cells()[-1]
