"""Matching the names on a typed line to those on the sheet, and holding new ones to their limits."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.engine import limits
from bot.engine.names import fold, pick
from bot.engine.statline import TypedStat
from bot.rules.l5r.sheet_parts import MOST_NAMES

T = TypeVar("T", bound=str)


def name_to_remove(entry: TypedStat, names: Iterable[T], what: str) -> T:
    return pick(entry.name, {name: name for name in names}, f"{what} on this sheet")


def with_name(entry: TypedStat, what: str) -> TypedStat:
    """The entry, with its name taken from its brackets if it has no other, as in `passion (iaijutsu) 4`."""
    if entry.name:
        return entry
    if not entry.notes:
        raise entry.refuse(f"name the {what}.")
    return entry.but(name=entry.notes[0], notes=entry.notes[1:])


def checked_name(entry: TypedStat, name: str) -> str:
    if len(name) > limits.NAME:
        raise entry.refuse(f"keep a name to {limits.NAME} characters.")
    return name


def merged_names(entry: TypedStat, old: Sequence[str], new: Iterable[str]) -> list[str]:
    names = list({fold(name): checked_name(entry, name) for name in (*old, *new)}.values())
    if len(names) > MOST_NAMES:
        raise entry.refuse(f"list at most {MOST_NAMES} in brackets.")
    return names
