import pytest

from bot.hosting.logins import DAY, seconds_before_login


@pytest.mark.parametrize("spent", [0, 1, 100])
def test_an_occasional_restart_never_waits(spent):
    assert seconds_before_login(1000, 1000 - spent, DAY - 1) == 0


def test_a_crash_loop_never_spends_the_days_logins_and_never_waits_long():
    now, spent, longest = 0, 0, 0
    while now < DAY:
        wait = seconds_before_login(1000, 1000 - spent, DAY - now)
        now, spent, longest = now + wait + 1, spent + 1, max(longest, wait)
    assert 800 < spent < 910
    assert longest < 120


def test_a_restart_after_a_crash_loop_has_ended_does_not_wait():
    assert seconds_before_login(1000, 880, DAY - 600) > 0
    assert seconds_before_login(1000, 880, DAY - 3600) == 0
