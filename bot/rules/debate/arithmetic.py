"""The sums of a debate: starting Support, damage, who wins when all fall together, and the winner's concession."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from math import ceil

from bot.rules.debate.features import imperial_steps
from bot.rules.debate.state import Faction
from bot.rules.l5r.ambassador import IMPERIAL_SUPPORT
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import Trait

BASE_DAMAGE = 2
DAMAGE_STEP = 5
BOREDOM_DAMAGE = 1
SECRET_LEVELS = 2


class Concession(IntEnum):
    NONE = 0
    MINOR = 1
    MODERATE = 2
    MAJOR = 3
    MASSIVE = 4

    @property
    def phrase(self) -> str:
        return f"a {self.name.lower()} concession" if self else "no concession"


def own_support(sheet: L5RSheet) -> int:
    standing = max(sheet.rank("status"), sheet.rank("glory"))
    return sheet.trait(Trait.AWARENESS) + sheet.skill("Courtier") + max(1, standing // 2)


def side_support(lead: L5RSheet, members: Collection[L5RSheet]) -> int:
    return own_support(lead) + IMPERIAL_SUPPORT * max(map(imperial_steps, members))


def damage(margin: int) -> int:
    return 0 if margin < 0 else BASE_DAMAGE + margin // DAMAGE_STEP


def concession(start: int, support: int, *, own_secret: bool = False, rival_secret: bool = False) -> Concession:
    """One level for each quarter of the starting Support that was lost, or part of one."""
    quarters = ceil(4 * max(start - support, 0) / max(start, 1))
    for_secrets = (SECRET_LEVELS if rival_secret else 0) - (SECRET_LEVELS if own_secret else 0)
    level = min(quarters, Concession.MASSIVE) + for_secrets
    return Concession(max(Concession.NONE, min(level, Concession.MASSIVE)))


def winner_among_fallen(fallen: Sequence[Faction]) -> Faction | None:
    """Of factions that fall together, the one with the most Support, and then the most to start with."""
    best = max(((side.support, side.start) for side in fallen), default=None)
    leaders = [side for side in fallen if (side.support, side.start) == best]
    return leaders[0] if len(leaders) == 1 else None
