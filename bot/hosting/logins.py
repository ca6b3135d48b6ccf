"""Keeping a crash loop from spending the day's logins, after which Discord resets the token.

Discord does the counting, so this holds across containers and wiped disks. Some logins are free at once and more
accrue evenly through the day: only a bot that keeps restarting ever waits, and the last tenth is never reached.
"""

DAY = 86_400
FREE_SHARE = 0.1
PACED_SHARE = 0.8


def seconds_before_login(total: int, remaining: int, seconds_to_reset: float) -> float:
    overspent = (total - remaining) - total * FREE_SHARE
    if overspent <= 0:
        return 0
    earned_at = overspent / (total * PACED_SHARE) * DAY
    now = DAY - seconds_to_reset
    return max(0, min(earned_at - now, seconds_to_reset))
