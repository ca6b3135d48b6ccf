"""Reading the records that release 0.1.0 stored, and the values that it put in controls."""

import re
from typing import Any

from bot.engine.records import rename_fields
from bot.rules.l5r.released import as_defence

Data = dict[str, Any]
_SCENE_FIELDS = {"members": "participants", "duel": "challenge", "is_held": "is_held_below_duel"}
_PARTICIPANT_FIELDS = {
    "is_centred": "has_void_bonus",
    "has_shrugged": "has_used_severed_hand",
    "has_signalled": "has_used_cadence",
}


def dice_from_version_1(data: Data) -> Data:
    """Version 1 marked that a throw had a reroll on offer, but not which, and did not mark a defence."""
    for contest in data["trials"]:
        purpose = contest["purpose"]
        for place, throw in enumerate(contest["throws"]):
            if (purpose["kind"] == "action" and place) or purpose.get("number", 0) % 2:
                throw["plan"] = as_defence(throw["plan"])
            if throw.pop("is_offered_reroll"):
                contest["asking"] = {"character": throw["character"], "key": ""}
    return rename_fields(data, {"trials": "contests"})


def scene_from_version_1(data: Data) -> Data:
    scene = rename_fields(dice_from_version_1(data), _SCENE_FIELDS)
    scene["participants"] = [rename_fields(each, _PARTICIPANT_FIELDS) for each in scene["participants"]]
    if challenge := scene["challenge"]:
        challenge["terms"] = {name: challenge.pop(name) for name in ("place", "time", "weeks", "to_the_death")}
        challenge["negotiators"] = challenge.pop("seconds")
        challenge["stage"] = "agreed" if challenge["stage"] == "fighting" else challenge["stage"]
    return scene


def numbered_dice(fields: Data) -> Data:
    """`#013` kept the dice in those places."""
    digits = re.fullmatch("#([0-9]+)", str(fields.get("choice")))
    return fields | {"places": list(digits[1])} if digits else fields


def numbered_feeling(fields: Data) -> Data:
    """`#2` was the third Passion or Anxiety on the sheet."""
    digits = re.fullmatch("#([0-9]+)", str(fields.get("feeling")))
    return fields | {"place": digits[1]} if digits else fields
