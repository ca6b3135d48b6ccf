"""Reading the L5R records that 0.1.0 stored."""

from typing import Any

Data = dict[str, Any]

# 0.1.0 counted uses, and stored its questions, under the names that it showed.
KEYS = {
    "Void Point": "void",
    "Asako Loremaster 4": "asako4",
    "Bayushi Courtier 4": "bayushi4",
    "Bayushi Courtier 5": "bayushi5",
    "Doji Apologist": "apologist",
    "Ide Emissary 4": "ide4",
    "Ikoma Bard 2": "ikoma2",
    "Ikoma Bard 4": "ikoma4",
    "Ikoma Bard 5": "ikoma5",
    "Kitsuki Debater": "debater",
    "Yasuki Courtier 2": "yasuki2",
    "Yoritomo Courtier 3": "yoritomo3",
}
# Lower than any total, for dice of which it is only known that they failed.
_FAILED = -1000


def upgrade_sheet(data: Data) -> Data:
    """Store uses under techniques' keys. Uses per scene keep their names, which are of Passions and Anxieties."""
    uses = data.get("uses")
    if isinstance(uses, dict):
        for per, counts in uses.items():
            if per != "scene" and isinstance(counts, dict):
                uses[per] = {KEYS.get(name, name): count for name, count in counts.items()}
    return data


def dice_totalling(total: int | None) -> Data:
    """The fields of a throw whose dice 0.1.0 did not store. With no total, they have yet to be kept."""
    kept = None if total is None else {"places": [], "total": total, "strife": 0}
    return {"roll": {"pool": {"rolled": 0, "kept": 0}, "dice": []}, "kept": kept}


def as_defence(plan: Data) -> Data:
    return plan | {"attempt": plan["attempt"] | {"resisting": True}}


def upgrade_failure(data: Data) -> Data:
    old, resisted = data.pop("undertaking"), data.pop("resisted")
    actor, target, opposed = old["actor"], old["target"], old["opposed"]
    plan = {"attempt": old["attempt"], "modifiers": []}
    throws = [{"character": actor, "plan": plan, "target": target, "extra": old["extra"]} | dice_totalling(_FAILED)]
    if opposed is None:
        throws[0]["base"] = old["tn"]
    else:
        values = [sum(faces) for faces, *_ in resisted["dice"]]
        places = sorted(sorted(range(len(values)), key=lambda place: -values[place])[: resisted["pool"]["kept"]])
        kept = {"places": places, "total": resisted["pool"]["flat"] + sum(values[p] for p in places), "strife": 0}
        defender = target if opposed["attempt"]["trait"] else 0
        defence = {"character": defender, "plan": as_defence(opposed), "target": actor, "extra": old["opposed_extra"]}
        throws.append(defence | {"roll": resisted, "kept": kept, "may_reroll": not old["is_defence_rerolled"]})
    return data | {"contest": {"throws": throws, "sight": old["sight"], "asking": {"character": actor, "key": ""}}}
