"""The `custom_id` of a control: its table, the moment that it was made for, and its request. Nothing else."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import get_origin

from pydantic import ValidationError
from pydantic_core import to_json

from bot.engine import packing
from bot.engine.moves import Request
from bot.engine.names import checksum
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.registry import registry
from bot.ui import components

MOST_ID_LENGTH = 100
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
MARK_LENGTH = 4
Value = str | bool | list[str]


class Op(StrEnum):
    DO = "d"
    # The same, without asking the move's `caution`, unless the control has the mark of a different one.
    SURE = "s"
    FORM = "f"
    # The menu's chosen option is the request.
    PICK = "p"


@lru_cache(maxsize=4096)
def base36(number: int) -> str:
    return (base36(number // 36) if number >= 36 else "") + _DIGITS[number % 36]


@dataclass(frozen=True, slots=True)
class Origin:
    """The table that a message is about, and that table's serial when it was made. Table 0 is none."""

    table: int = 0
    stamp: int = 0

    def custom_id(self, index: int, action: str, mark: str = "") -> str:
        """`index` only keeps ids unique within a message. `mark` is that of the cost which a button confirms."""
        place = f"{base36(index)}.{mark}" if mark else base36(index)
        custom_id = f"{place}:{base36(self.table)}:{base36(self.stamp)}:{action}"
        if len(custom_id) > MOST_ID_LENGTH:
            raise ValueError(f"A control for {action.split(':')[1]} does not fit in a custom_id")
        return custom_id


@dataclass(frozen=True, slots=True)
class Control:
    origin: Origin
    op: Op
    request: Request | None
    # The field of the request that a menu fills.
    field: str = ""
    # The mark of the cost that a confirmation showed.
    agreed: str = ""


@cache
def _defaults(model: type[Request]) -> dict[str, object]:
    return {name: field.get_default(call_default_factory=True) for name, field in model.model_fields.items()}


def action(request: Request, *, form: bool = False, sure: bool = False, field: str = "") -> str:
    position = list(_defaults(type(request))).index(field) if field else ""
    return f"{Op.FORM if form else Op.SURE if sure else Op.DO}{position}:{request.verb}:{_encode_fields(request)}"


def mark_of(cost: str) -> str:
    """A short checksum of a caution's text, which shows whether it has changed since it was confirmed."""
    return base36(checksum(cost))[-MARK_LENGTH:]


def _encode_fields(request: Request) -> str:
    if isinstance(request, packing.Packed):
        return packing.pack(request)
    defaults = _defaults(type(request))
    values = list(map(vars(request).get, defaults))
    for default in reversed(defaults.values()):
        if values[-1] != default:
            break
        values.pop()
    return to_json(values)[1:-1].decode()


def fits(request: Request, *, spare: int = 0) -> bool:
    return not request.internal_only and len(action(request)) + spare <= MOST_ID_LENGTH - len("00:0123456789ab:000000:")


@lru_cache(maxsize=4096)
def read(custom_id: str, chosen: str | None = None) -> Control:
    """Parse a `custom_id`. `chosen` is a menu's first value. Cached, as tidying reads the same ids after every move."""
    try:
        index, table, stamp, rest = custom_id.split(":", 3)
        origin = Origin(int(table, 36), int(stamp, 36))
        if rest == Op.PICK:
            if chosen is None:
                return Control(origin, Op.PICK, None)
            rest = chosen
        op, verb, values = rest.split(":", 2)
        model = registry.requests[verb]
        if model.internal_only:
            raise LookupError(verb)
        fields = list(_defaults(model))
        if packing.is_packed(values):
            request = model.model_validate(packing.unpack(model, values))
        else:
            request = model.model_validate(dict(zip(fields, json.loads(f"[{values}]"), strict=False)))
        return Control(origin, Op(op[0]), request, fields[int(op[1:])] if op[1:] else "", index.partition(".")[2])
    except (ValueError, LookupError):
        raise Refusal("That control no longer works. /hand shows your current ones.") from None


def still_current(shown: list[components.Json], world: World) -> list[components.Json]:
    """Those components, without their stale controls."""

    def is_stale(component: components.Json) -> bool:
        if "custom_id" not in component:
            return False
        try:
            control = read(component["custom_id"], component["options"][0]["value"] if "options" in component else None)
        except Refusal:
            return True
        return control.request is None or not control.request.is_current(world, control.origin.stamp)

    return components.without(shown, is_stale)


def filled(request: Request, values: Mapping[str, Value]) -> Request:
    """The request with what was typed or chosen. A blank leaves a field that is not text as it was."""
    model = type(request)
    data, answers = request.model_dump(), {}
    for name, value in values.items():
        if name not in model.model_fields:
            answers[name] = ",".join(value) if isinstance(value, list) else str(value)
            continue
        wanted = model.model_fields[name].annotation
        if isinstance(value, list) and get_origin(wanted) is not tuple:
            value = value[0] if value else ""
        if not isinstance(value, str) or value.strip() or wanted is str:
            data[name] = value
    try:
        return model.model_validate(data | ({"answers": answers} if answers else {}))
    except ValidationError as error:
        fault = error.errors()[0]
        wanted_text = "a whole number" if fault["type"].startswith("int_") else "one of the values offered"
        raise Refusal(f"The {str(fault['loc'][0]).replace('_', ' ')} must be {wanted_text}. Try again.") from None
