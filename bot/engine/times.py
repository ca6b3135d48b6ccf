"""Reading a length of time or a date that someone typed. Discord does not tell us time zones, so dates are in UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.engine.names import clipped, fold
from bot.engine.refusal import Refusal

HOUR = 3600
DAY = 24 * HOUR
_SECONDS = {"s": 1, "m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": "1", "an": "1"} | {word: str(number) for number, word in enumerate(_NUMBERS, 1)}
_SPAN = re.compile(
    r"(\d{1,9}(?:\.\d+)?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
)
_TWELVE_HOUR = re.compile(r"(?<![\d:])(1[0-2]|0?[1-9])(?::([0-5]\d))? ?([ap]m)\b")
_TIME = re.compile(r"(?:^|\bat | |(?<=\d)t)([01]?\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?(?: ?utc|z)?(?= |$)")
# Words and endings that add nothing to a date. Not “next”: “next Friday” is ambiguous, so it is refused.
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\bsep)t\b|,|\b(?:on|this|the|of)\b")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
# A date with no year that is further back than this means next year's.
_RECENT_PAST = timedelta(days=90)


def read_span(typed: str) -> float | None:
    """The seconds in “2d 6h” or “3 days”, or None if it is no length of time."""
    text = " ".join(_COUNTS.get(word, word) for word in re.sub(r",| and ", " ", fold(typed)).split())
    spans = _SPAN.findall(text)
    if not spans or _SPAN.sub("", text).strip():
        return None
    return sum(float(amount) * _SECONDS[unit[0]] for amount, unit in spans)


def read_moment(typed: str, now: float, most_days: int) -> float:
    """A moment in the future. A day with no time means its end."""
    text = re.sub(r"^(?:in|for|by|until|till) ", "", fold(typed))
    span = read_span(text)
    moment = now + span if span is not None else _read_date(text, datetime.fromtimestamp(now, UTC))
    if moment is None:
        raise Refusal(
            f"I cannot read “{clipped(typed)}” as a time. Write a length such as 3d or 12h, a day such as Friday or "
            "10 March, or a date and time in UTC, as YYYY-MM-DD 18:00."
        )
    if moment <= now:
        raise Refusal(f"“{clipped(typed)}” is in the past. Name a time that is still to come. Dates are in UTC.")
    if moment > now + most_days * DAY:
        raise Refusal(f"That is more than {most_days} days away. Name an earlier time.")
    return moment


def _in_24_hours(time: re.Match[str]) -> str:
    return f"{int(time[1]) % 12 + (12 if time[3] == 'pm' else 0)}:{time[2] or '00'}"


def _read_date(text: str, now: datetime) -> float | None:
    if pasted := re.fullmatch(r"<t:(\d{1,12})(?::\w)?>", text):
        return int(pasted[1])
    hour, minute, text = 23, 59, _TWELVE_HOUR.sub(_in_24_hours, text).replace("noon", "12:00")
    if timed := _TIME.search(text):
        text, hour, minute = _TIME.sub("", text, count=1).strip() or "today", int(timed[1]), int(timed[2])
    if text == "tonight" and hour < 12:
        return None
    day = _read_day(_FILLER.sub("", text).split(), now)
    return day.replace(hour=hour, minute=minute, second=0, microsecond=0).timestamp() if day else None


def _read_day(words: list[str], now: datetime) -> datetime | None:
    """Read a weekday, a date, or both if they agree. Today's weekday alone is ambiguous, and is refused."""
    for number, name in enumerate(_WEEKDAYS):
        if words and words[0].startswith(name[:3]) and name.startswith(words[0]):
            if not words[1:] and number == now.weekday():
                raise Refusal(f"It is {name.title()} now in UTC. Write “today”, a date, or a length such as 1w.")
            soonest = now + timedelta(days=(number - now.weekday()) % 7)
            day = _read_plain_day(" ".join(words[1:]), now) if words[1:] else soonest
            return day if day and day.weekday() == number else None
    return _read_plain_day(" ".join(words), now)


def _read_plain_day(text: str, now: datetime) -> datetime | None:
    ahead = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
    if text in ahead:
        return now + timedelta(days=ahead[text])
    for year in ("", f" {now.year}", f" {now.year + 1}"):
        for form in _DATES:
            with suppress(ValueError):
                day = datetime.strptime(text + year, form).replace(tzinfo=UTC)
                if not year or day > now - _RECENT_PAST:
                    return day
    return None
