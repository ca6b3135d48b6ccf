"""Lengths of time and dates, as people type them."""

from datetime import UTC, datetime

import pytest

from bot.engine.refusal import Refusal
from bot.engine.times import read_moment

# A Wednesday.
NOW = datetime(2027, 12, 1, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3d", "2027-12-04 12:00"),
        ("in 1 Week 2 hours", "2027-12-08 14:00"),
        ("a week", "2027-12-08 12:00"),
        ("2 days and 3 hours", "2027-12-03 15:00"),
        ("for two days", "2027-12-03 12:00"),
        ("until Monday", "2027-12-06 23:59"),
        ("by 8pm tonight", "2027-12-01 20:00"),
        ("on Thurs", "2027-12-02 23:59"),
        ("Friday, the 10th of December", "2027-12-10 23:59"),
        ("Sept 1", "2028-09-01 23:59"),
        ("this Friday at noon", "2027-12-03 12:00"),
        ("6pm tomorrow", "2027-12-02 18:00"),
        ("2027-12-24T06:00:00Z", "2027-12-24 06:00"),
        ("tomorrow", "2027-12-02 23:59"),
        ("Friday 18:00", "2027-12-03 18:00"),
        ("Friday 6pm", "2027-12-03 18:00"),
        ("tomorrow at 12:30 AM UTC", "2027-12-02 00:30"),
        ("10 December 12pm", "2027-12-10 12:00"),
        ("wed 8 dec", "2027-12-08 23:59"),
        ("18:30", "2027-12-01 18:30"),
        ("10th December", "2027-12-10 23:59"),
        ("Jan 5 at 9:00 UTC", "2028-01-05 09:00"),
        ("29 February", "2028-02-29 23:59"),
        ("2027-12-24T06:00Z", "2027-12-24 06:00"),
        (f"<t:{int(NOW) + 60}:R>", "2027-12-01 12:01"),
    ],
)
def test_a_moment_is_read(typed, meant):
    assert f"{datetime.fromtimestamp(read_moment(typed, NOW, 365), UTC):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("yesterday", "in the past"),
        ("11:00", "in the past"),
        ("30 November", "in the past"),
        ("2020-01-01", "in the past"),
        ("0h", "in the past"),
        ("999999999w", "more than 365 days"),
        ("9999-12-31", "more than 365 days"),
        ("soon", "cannot read"),
        ("next Friday", "cannot read"),
        ("this Wednesday 8pm", "It is Wednesday now"),
        ("tonight at 11:30", "cannot read"),
        ("Monday 10 December", "cannot read"),
        ("Friday 18:00 EST", "cannot read"),
        ("tomorrow afternoon", "cannot read"),
        ("1,5 days", "cannot read"),
        ("-3d", "cannot read"),
        ("31 February", "cannot read"),
        ("Friday 13pm", "cannot read"),
        ("3/4", "cannot read"),
    ],
)
def test_anything_else_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        read_moment(typed, NOW, 365)
