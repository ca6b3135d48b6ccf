"""Reading a debate as 0.1.0 stored it."""

from collections.abc import Iterator
from typing import Any

from bot.engine.records import rename_fields

_DEBATE = {"seats": "participants", "feuds": "enmities", "prowlers": "successful_hunters", "gossip": "known_by_npcs"}


def upgrade_debate(stored: dict[str, Any]) -> dict[str, Any]:
    data = rename_fields(stored, _DEBATE)
    data["participants"] = [rename_fields(each, {"last_deed": "last_attempt"}) for each in data.get("participants", [])]
    data["arguments"] = [rename_fields(each, {"only_deed": "only_attempt"}) for each in data.get("arguments", [])]
    if data.get("motion"):
        data["motion"] = rename_fields(data["motion"], {"braced": "readied"})
    data["open_rolls"] = sorted(_open_rolls(data), key=lambda roll: roll["number"])
    # What someone last argued may have been vetoed or merged away since, and a new argument must not take its place.
    argued = (number for each in data["participants"] for number in each.get("last_arguments", {}).values())
    data["retired_number"] = max(argued, default=0)
    return data


def _open_rolls(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """0.1.0 kept only each character's last Propose and Refute. They become rolls of 0, which sway no guess."""
    made, last = {each["number"] for each in data["arguments"]}, data.get("last") or {}
    for each in data["participants"]:
        for action, argument in each.get("last_arguments", {}).items():
            if argument in made:
                # A veto or a hero point finds the latest by its number.
                is_last = (last.get("actor"), last.get("action")) == (each["character"], action)
                roll = {"speaker": each["character"], "action": action, "argument": argument, "round": 0, "total": 0}
                yield roll | {"number": last["number"] if is_last else 0}
