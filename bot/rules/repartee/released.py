"""Reading what 0.1.0 stored, and what it put in its buttons and menus."""

import re
from typing import Any

from pydantic import BaseModel, model_validator

from bot.rules.repartee.cards import face_of

Json = dict[str, Any]
# The fields that held a code or typed words, and the base in which the code was written.
_BASES = {"side": 10, "belief": 16, "favour": 16}
_REVERSED = "Not so: "
_CODE = re.compile("#([0-9a-f]{1,8})")


class ReadsOldReferences(BaseModel):
    """For a request that names a side, Belief or Favour. 0.1.0 wrote `#2`, `#09af31c4`, `none` or the typed words."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, data: Json) -> Json:
        data = dict(data)
        for field, base in _BASES.items():
            old = data.get(field)
            if not isinstance(old, str) or old.isdecimal():
                continue
            del data[field]
            if code := _CODE.fullmatch(old):
                data[field] = int(code[1], base)
            elif (field, old) == ("belief", "none"):
                data[field] = 0
            elif old:
                data[f"{field}_name"] = old
        return data


def repartee(data: Json) -> Json:
    data["participants"], data["attempt"], data["pending"] = data.pop("debaters"), data.pop("bid"), data.pop("claim")
    if data["attempt"]:
        data["attempt"]["distance"] = data["attempt"].pop("gulf")
    # 0.1.0 kept no record of replaced cards, and measured people by their side, so the side's card counts as theirs.
    for each in data["participants"]:
        theirs = (
            side["laid"]["card"]
            for side in data["sides"]
            if side["laid"]["character"] == each["character"] or side["number"] == each.get("side")
        )
        each["highest_face"] = max(map(face_of, theirs), default=0)
    for side in data["sides"]:
        side["backer"] = side["originator"] if side["laid"]["against_side"] else side["laid"]["character"]
    return data


def sheet(data: Json) -> Json:
    """Fill in `opposite`. 0.1.0 marked a reversed Belief only with a prefix."""
    for belief in data.get("beliefs", ()):
        if belief["text"].startswith(_REVERSED):
            belief["opposite"] = belief["text"].removeprefix(_REVERSED)
    return data


def belief_changes(data: Json) -> Json:
    data["changes"], data["winning"], data["measure"] = data.pop("dues"), data.pop("total"), "totals"
    for change in data["changes"]:
        change["own"] = change.pop("own_total")
        bearing, _, number = change.pop("likely").partition(" ")
        change["proposed"] = {"bearing": bearing, "belief": int(number or 0)}
    return data
