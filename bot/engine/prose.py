"""Text that remembers who wrote it, so that /privacy can take out one person's words and nobody else's.

A `Signed` string is an ordinary string that also knows the author of each part. It stays signed in a `Prose` field,
in an event, and when joined with `+`. An f-string or a method such as `strip` makes plain text, and `signed_like`
carries the author across one.
"""

import dataclasses
import json
import operator
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from pydantic import BaseModel, PlainSerializer, PlainValidator

T = TypeVar("T")
# How a signed part is stored. Both marks are noncharacters, which are taken out of everything that users send.
_OPEN, _CLOSE = "\ufdd8", "\ufdd9"
_STORED = re.compile(f"{_OPEN}([0-9]+):([^{_CLOSE}]*){_CLOSE}")
_OPENING = re.compile(f"{_OPEN}[0-9]+:")


class Part(NamedTuple):
    start: int
    end: int
    author: int


class Signed(str):
    """`parts` are in order, and do not overlap."""

    __slots__ = ("parts",)
    parts: tuple[Part, ...]

    def __new__(cls, text: str, parts: Iterable[Part] = ()) -> Self:
        made = super().__new__(cls, text)
        made.parts = tuple(parts)
        return made

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __add__(self, other: str) -> str:
        return concatenated((self, other))

    def __radd__(self, other: str) -> str:
        return concatenated((other, self))


def parts_of(text: str) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Signed) else ()


def concatenated(pieces: Iterable[str]) -> str:
    texts, parts, length = [], list[Part](), 0
    for piece in pieces:
        texts.append(piece)
        if isinstance(piece, Signed):
            parts += [Part(length + start, length + end, author) for start, end, author in piece.parts]
        length += len(piece)
    return Signed("".join(texts), parts)


def joined(separator: str, pieces: Iterable[str]) -> str:
    return concatenated([each for piece in pieces for each in (separator, piece)][1:])


def signed(text: str, author: int | None) -> str:
    return Signed(text, [Part(0, len(text), author)] if text and author else ())


def signed_like(original: str, text: str) -> str:
    """Sign `text`, which was made from `original`, with the original's first author."""
    parts = parts_of(original)
    return signed(text, parts[0].author) if parts else text


def rewrite_parts(text: str, change: Callable[[str, int], str], join: Callable[[list[str]], str] = concatenated) -> str:
    """The text with each signed part replaced by what `change` makes of it and its author."""
    pieces, done = [], 0
    for start, end, author in parts_of(text):
        pieces += [text[done:start], change(text[start:end], author)]
        done = end
    return join([*pieces, text[done:]])


def _stored_part(words: str, author: int) -> str:
    return f"{_OPEN}{author}:{words}{_CLOSE}"


def _store(text: str) -> str:
    return rewrite_parts(text, _stored_part, "".join) if parts_of(text) else text


def _load(stored: object) -> str:
    if not isinstance(stored, str):
        raise ValueError("it should be text")
    if isinstance(stored, Signed):
        return stored
    if _OPEN not in stored:
        return Signed(stored)
    first, *rest = _STORED.split(stored)
    text, parts = first, []
    for place in range(0, len(rest), 3):
        author, words, after = rest[place : place + 3]
        if words and int(author):
            parts.append(Part(len(text), len(text) + len(words), int(author)))
        text += words + after
    return Signed(text, parts)


def unsigned(stored: str) -> str:
    """Stored text without its signatures, for a reader who wants only the words."""
    return _OPENING.sub("", stored).replace(_CLOSE, "")


def author_within(stored: str, words: str) -> int:
    """Who signed exactly those words in a stored record, or 0."""
    before, found, _ = stored.partition(f":{json.dumps(words, ensure_ascii=False)[1:-1]}{_CLOSE}")
    author = before.rpartition(_OPEN)[2]
    return int(author) if found and author.isdecimal() else 0


PROSE = PlainValidator(_load)
# Someone's own words, or a name that they chose. In a move, the engine signs it as the caller's.
Prose: TypeAlias = Annotated[str, PROSE, PlainSerializer(_store, when_used="json")]


@cache
def _can_hold_prose(kind: Any) -> bool:
    return issubclass(kind, Signed | list | tuple | dict) or bool(_field_names(kind))


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if issubclass(kind, BaseModel):
        return tuple(kind.model_fields)
    return tuple(field.name for field in dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else ()


def with_prose_changed(value: T, change: Callable[[Signed], str]) -> T:
    """A copy of a record or an event with `change` applied to each `Signed` string. Unchanged parts are shared."""
    old: Any = value
    if isinstance(old, Signed):
        return cast("T", change(old))
    if isinstance(old, list | tuple):
        items = [with_prose_changed(item, change) if _can_hold_prose(item.__class__) else item for item in old]
        if all(map(operator.is_, items, old)):
            return value
        return cast("T", getattr(old, "_make", type(old))(items))
    kind: type = type(old)
    fields = old.items() if isinstance(old, dict) else [(name, getattr(old, name)) for name in _field_names(kind)]
    changes = {
        name: new
        for name, inner in fields
        if _can_hold_prose(inner.__class__) and (new := with_prose_changed(inner, change)) is not inner
    }
    if not changes:
        return value
    if isinstance(old, dict):
        return cast("T", old | changes)
    return cast(
        "T", old.model_copy(update=changes) if isinstance(old, BaseModel) else dataclasses.replace(old, **changes)
    )
