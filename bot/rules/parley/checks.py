"""The actions, and every number that Debate Combat uses."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bot.engine.d20 import D20, degrees

BONUS, GREAT_BONUS = 2, 5
REVIEW_BONUS, GREAT_REVIEW_BONUS = 5, 10
GREAT_DEGREES = 3
POINTS_LIMIT = 10
MOST_MOVED_BY_AN_NPC = 1
POINTS_TO_CAMPAIGN = 3
KEYWORD_BONUS, MAJOR_KEYWORD_BONUS, MOST_KEYWORD_BONUS = 2, 5, 5
DEGREES_FOR_KEYWORD = 2
GREAT_ROADBLOCK_TOTAL = 20
DC_PER_VOTE = 2
SAVES_TO_STAY_OPEN = 2
HERO_FLOOR = 10
LEANINGS = {"leaning": 3, "committed": 5, "zealous": 10}


class Action(StrEnum):
    """The actions that are rolled, and Pass, which must look like the quiet ones. Recess is only a vote."""

    PROPOSE = "Propose"
    REFUTE = "Refute"
    STUDY = "Study"
    REVIEW = "Review"
    POSTURE = "Posture"
    HUNT = "Hunt"
    DEFEND = "Defend"
    CONNECT = "Connect"
    STOCK = "Take Stock"
    CLOSE = "Close"
    PASS = "Pass"


@dataclass(frozen=True, slots=True)
class CheckRules:
    """A `quiet` action looks like a pass. The best trait in `usual` is rolled when none is named or remembered."""

    # Before whatever sheets add.
    dc: int = 0
    usual: tuple[str, ...] = ()
    quiet: bool = False


ARGUING = (Action.PROPOSE, Action.REFUTE)
_SPEAKING = ("Persuasion", "Deception", "Intimidation")
CHECKS = {
    Action.PROPOSE: CheckRules(10, _SPEAKING),
    Action.REFUTE: CheckRules(10, _SPEAKING),
    Action.STUDY: CheckRules(10, ("Insight", "Perception")),
    Action.REVIEW: CheckRules(10, ("Insight", "Investigation"), quiet=True),
    Action.POSTURE: CheckRules(10, ("Intimidation", "Athletics", "Acrobatics")),
    Action.HUNT: CheckRules(10, ("Stealth", "Sleight of Hand"), quiet=True),
    Action.DEFEND: CheckRules(0, ("Perception", "Investigation"), quiet=True),
    Action.CONNECT: CheckRules(15, ("Persuasion", "Deception")),
    Action.STOCK: CheckRules(5, ("Insight", "Perception")),
    Action.CLOSE: CheckRules(0, _SPEAKING),
    Action.PASS: CheckRules(quiet=True),
}


def standard_bonus(degrees_: int) -> int:
    return 0 if degrees_ < 1 else BONUS if degrees_ < GREAT_DEGREES else GREAT_BONUS


def review_bonus(degrees_: int) -> int:
    return 0 if degrees_ < 1 else REVIEW_BONUS if degrees_ < GREAT_DEGREES else GREAT_REVIEW_BONUS


def roadblock_bonus(total: int) -> int:
    return GREAT_BONUS if total >= GREAT_ROADBLOCK_TOTAL else BONUS


def hero_face(face: int) -> int:
    return face + HERO_FLOOR if face <= HERO_FLOOR else face


@lru_cache(maxsize=4096)
def mean_points(margin: int, most: int) -> float:
    """The points that a roll moves on average, when its bonus less the DC is `margin`."""
    return sum(max(0, min(most, degrees(face + margin, 0, natural=face == D20))) for face in range(1, D20 + 1)) / D20


@lru_cache(maxsize=1024)
def bonus_chances(action: Action, rank: int) -> dict[int, float]:
    """The chance of each bonus above 0 that a roll with this rank can win."""
    award = review_bonus if action is Action.REVIEW else standard_bonus
    won = [award(degrees(face + rank, CHECKS[action].dc, natural=face == D20)) for face in range(1, D20 + 1)]
    return {bonus: won.count(bonus) / D20 for bonus in sorted(set(won)) if bonus}
