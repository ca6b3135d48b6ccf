"""Reading the debates that 0.1.0 stored, and the values that it put in forms."""

from bot.rules.l5r.released import KEYS, Data, as_defence, dice_totalling

_QUESTIONS = KEYS | {"a Void Point": "void"}


def _question(old: Data) -> Data:
    return {"character": old["character"], "key": _QUESTIONS[old["technique"]]}


def _throw(old: Data, target: int) -> Data:
    return old | {"target": target} | (dice_totalling(old["total"]) if old["is_out"] else {})


def _contest(old: Data) -> Data:
    declaration, defence = old["declaration"], old["defence"]
    is_friendly = declaration["technique"] and not defence
    throws = [_throw(old["throw"], 0 if is_friendly else declaration["person"])]
    if defence:
        throws.append(_throw(defence | {"plan": as_defence(defence["plan"])}, declaration["speaker"]))
    return old | {
        "throws": throws,
        "asking": old["asking"] and _question(old["asking"]),
        "answered": [_question(question) for question in old["weighed"]],
        "taken": [_question(question) for question in old["taken"]],
    }


def debate(data: Data) -> Data:
    return data | {
        "participants": {id_: member | {"character": id_} for id_, member in data["members"].items()},
        "contests": [_contest(bout) for bout in data["bouts"]],
        "aftermaths": data["deeds"],
    }


def declaration(fields: Data) -> Data:
    """In 0.1.0 the form's one menu held the emphasis and the Trait too, as "emphasis:Gossip" and "trait:Strength"."""
    options = [(option, *str(option).partition(":")) for option in fields.get("options", ())]
    named = {field: value for _, field, colon, value in options if colon and field in ("emphasis", "trait")}
    rest = [option for option, field, colon, _ in options if not (colon and field in named)]
    return fields | named | {"options": rest} if named else fields
