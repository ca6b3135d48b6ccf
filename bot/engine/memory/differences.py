"""Saying how a sheet changed, with before and after."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.engine.characters import Sheet
from bot.engine.prose import joined

Lines = Sequence[tuple[str, str]]


# The heading under which a sheet's description gives advice. Changes under it are ignored.
ADVICE_HEADING = "Check"
_NUMBERED = re.compile(r"(.*?) ?(-?\d+(?:\.\d+)?)(?: \([^()]*\))?")


def describe_changes(before: Sheet, after: Sheet) -> str:
    """How the sheet changed, in words. Empty only if nothing has changed besides the GM's secrets."""
    is_same = before.without_secrets() == after.without_secrets()
    unlisted = "" if is_same else "a detail that the sheet does not list"
    return between(before.full_description(), after.full_description()) or unlisted


def between(before: Lines, after: Lines) -> str:
    """The changes between two descriptions of a sheet. A typed line is not used, since it can hold a GM's secrets."""
    was, now = _items_by_heading(before), _items_by_heading(after)
    sections = []
    for title in (title for title in {**now, **was} if title != ADVICE_HEADING):
        old, new = was.get(title, Counter()), now.get(title, Counter())
        if changes := _word_changes(list((old - new).elements()), list((new - old).elements())):
            sections.append(f"{title}: {', '.join(changes)}")
    return "; ".join(sections)


def _items_by_heading(lines: Lines) -> dict[str, Counter[str]]:
    """The items under each heading. A heading's number, such as a Ring's, is dropped, since it follows from them."""
    items: dict[str, Counter[str]] = {}
    for heading, text in lines:
        title = _name_before_number(heading) or heading
        items.setdefault(title, Counter()).update(re.split(r", (?![^()]*\))| · ", text))
    return items


def _name_before_number(item: str) -> str | None:
    numbered = _NUMBERED.fullmatch(item)
    return numbered[1] if numbered else None


def _word_changes(removed: list[str], new_items: list[str]) -> list[str]:
    """Word the changes, as `old → new` for two items that differ only in number, or that are the only two left."""
    changes, added = [], []
    for item in new_items:
        stem = _name_before_number(item)
        if stem is not None and (old := next((each for each in removed if _name_before_number(each) == stem), None)):
            removed.remove(old)
            changes.append(f"{old} → {item.removeprefix(stem).strip()}")
        else:
            added.append(item)
    if len(removed) == len(added) == 1:
        return [*changes, f"{removed[0]} → {added[0]}"]
    return [*changes, *(f"added {item}" for item in added), *(f"removed {item}" for item in removed)]


def in_standing(before: dict[str, str], after: dict[str, str]) -> str:
    changed = (name for name in {**after, **before} if before.get(name) != after.get(name))
    return joined("; ", (name + f": {before.get(name, 'none')} → {after.get(name, 'none')}" for name in changed))
