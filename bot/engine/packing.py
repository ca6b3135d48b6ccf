"""A short text for a request whose typed fields would not fit a control as JSON.

Each field that differs from its default is a capital letter for its position, followed by its value:

| Type | Value |
|---|---|
| `bool`, `int` | The number, in hexadecimal |
| An enum | The member's position, in hexadecimal |
| `str` | Its length, a colon and the text |
| `None` | `_` |
| A model | Its own fields, in brackets |
| A tuple | Its items. Those that are not models each end with a full stop |

Controls outlive releases, so the fields and the enums of a packed request only ever grow at the end.
"""

import re
from enum import Enum, EnumType
from functools import cache
from string import ascii_uppercase
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel

_NUMBER = re.compile("-?[0-9a-f]+")
_LETTERS = tuple(ascii_uppercase)


class Packed:
    """Marks a request that its controls carry packed."""


def is_packed(text: str) -> bool:
    """Whether the text is packed and not JSON, which never starts with a capital letter."""
    return text.startswith(_LETTERS)


def pack(model: BaseModel) -> str:
    values = vars(model)
    return "".join(
        [
            letter + _pack_value(value, kind)
            for letter, name, default, kind in _field_specs(type(model))
            if (value := values[name]) is not default and value != default
        ]
    )


@cache
def _field_specs(model: type[BaseModel]) -> list[tuple[str, str, object, Any]]:
    """Each field's letter, name, default and type."""
    assert len(model.model_fields) <= len(ascii_uppercase), "Nest some of its fields in a model"
    fields = zip(ascii_uppercase, model.model_fields.items(), strict=False)
    return [(letter, name, field.default, _plain_type(field.annotation)) for letter, (name, field) in fields]


def unpack(model: type[BaseModel], text: str) -> dict[str, object]:
    """The fields, for the model to validate. Text that `pack` did not make raises `ValueError` or `LookupError`."""
    fields, rest = _read_fields(model, text)
    if rest:
        raise ValueError(f"{rest!r} is left over")
    return fields


def _plain_type(kind: Any) -> Any:
    """The type without its `| None`."""
    if get_origin(kind) in (Union, UnionType):
        (kind,) = set(get_args(kind)) - {NoneType}
    return kind


@cache
def _type_of_items(kind: Any) -> Any:
    return _plain_type(get_args(kind)[0])


def _pack_value(value: Any, kind: Any) -> str:
    if value is None:
        return "_"
    if isinstance(kind, EnumType):
        return _position(kind, value)
    if isinstance(value, int):
        return f"{value:x}"
    if isinstance(value, str):
        return f"{len(value):x}:{value}"
    if isinstance(value, BaseModel):
        return f"({pack(value)})"
    return "".join(
        _pack_value(item, _type_of_items(kind)) + ("" if isinstance(item, BaseModel) else ".") for item in value
    )


@cache
def _position(kind: Any, value: object) -> str:
    return f"{list(kind).index(kind(value)):x}"


def _read_fields(model: type[BaseModel], text: str) -> tuple[dict[str, object], str]:
    found = {}
    while is_packed(text):
        _, name, _, kind = _field_specs(model)[ascii_uppercase.index(text[0])]
        found[name], text = _read_value(kind, text[1:])
    return found, text


def _read_value(kind: Any, text: str) -> tuple[object, str]:
    """One value, and the text that follows it."""
    if text.startswith("_"):
        return None, text[1:]
    if get_origin(kind) is tuple:
        items = []
        while text and not text.startswith((*_LETTERS, ")")):
            item, text = _read_value(_type_of_items(kind), text)
            items.append(item)
            text = text.removeprefix(".")
        return items, text
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields, rest = _read_fields(kind, text[1:])
        if text[:1] + rest[:1] != "()":
            raise ValueError(f"{text!r} is not in brackets")
        return fields, rest[1:]
    digits = _NUMBER.match(text)
    if digits is None:
        raise ValueError(f"{text!r} does not start with a number")
    number, rest = int(digits[0], 16), text[digits.end() :]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(kind)[number], rest
    return (rest[1 : number + 1], rest[number + 1 :]) if rest.startswith(":") else (number, rest)
