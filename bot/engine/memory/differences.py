"""Saying how a sheet changed, with before and after."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.engine.characters import Sheet
from bot.engine.prose import joined

Lines = Sequence[tuple[str, str]]


# The heading of what a sheet's description only advises, which is no part of the sheet.
ADVICE = "Check"
_NUMBERED = re.compile(r"(.*?) ?(-?\d+(?:\.\d+)?)(?: \([^()]*\))?")


def of_sheets(before: Sheet, after: Sheet) -> str:
    """Empty only if nothing has changed, the GM's secrets aside."""
    is_same = before.without_secrets() == after.without_secrets()
    unlisted = "" if is_same else "a detail that the sheet does not list"
    return between(before.described(), after.described()) or unlisted


def between(before: Lines, after: Lines) -> str:
    """Told from the sheet's own description and not from a typed line, which can hold a GM's secrets."""
    was, now = _items(before), _items(after)
    told = []
    for title in (title for title in {**now, **was} if title != ADVICE):
        old, new = was.get(title, Counter()), now.get(title, Counter())
        if changes := _paired(list((old - new).elements()), list((new - old).elements())):
            told.append(f"{title}: {', '.join(changes)}")
    return "; ".join(told)


def _items(lines: Lines) -> dict[str, Counter[str]]:
    """A number in a heading, such as a Ring's, follows from what stands under it."""
    items: dict[str, Counter[str]] = {}
    for heading, text in lines:
        items.setdefault(_stem(heading) or heading, Counter()).update(re.split(r", (?![^()]*\))| · ", text))
    return items


def _stem(item: str) -> str | None:
    numbered = _NUMBERED.fullmatch(item)
    return numbered[1] if numbered else None


def _paired(gone: list[str], come: list[str]) -> list[str]:
    told, added = [], []
    for item in come:
        stem = _stem(item)
        if stem is not None and (old := next((each for each in gone if _stem(each) == stem), None)):
            gone.remove(old)
            told.append(f"{old} → {item.removeprefix(stem).strip()}")
        else:
            added.append(item)
    if len(gone) == len(added) == 1:
        return [*told, f"{gone[0]} → {added[0]}"]
    return [*told, *(f"added {item}" for item in added), *(f"removed {item}" for item in gone)]


def in_standing(before: dict[str, str], after: dict[str, str]) -> str:
    changed = (name for name in {**after, **before} if before.get(name) != after.get(name))
    return joined("; ", (name + f": {before.get(name, 'none')} → {after.get(name, 'none')}" for name in changed))
