"""Saying how a sheet changed, with before and after."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.characters import Item, Section, Sheet
from bot.engine.prose import joined


def describe_changes(before: Sheet, after: Sheet) -> str:
    """How the sheet changed, in words. Empty only if nothing has changed besides the GM's secrets."""
    is_same = before.without_secrets() == after.without_secrets()
    unlisted = "" if is_same else "a detail that the sheet does not list"
    return between(before.sections(), after.sections()) or unlisted


def between(before: Sequence[Section], after: Sequence[Section]) -> str:
    """The changes between two descriptions of a sheet. A typed line is not used, since it can hold a GM's secrets."""
    was, now = _items_by_title(before), _items_by_title(after)
    sections = []
    for title in {**now, **was}:
        old, new = was.get(title, Counter()), now.get(title, Counter())
        if changes := _word_changes(list((old - new).elements()), list((new - old).elements())):
            sections.append(f"{title}: {', '.join(changes)}")
    return "; ".join(sections)


def _items_by_title(sections: Sequence[Section]) -> dict[str, Counter[Item]]:
    return {section.title: Counter(section.items) for section in sections if not section.is_advice}


def _word_changes(removed: list[Item], new_items: list[Item]) -> list[str]:
    """Word the changes, as `old → new` for two items that differ only in value, or that are the only two left."""
    changes, added = [], []
    for item in new_items:
        if item.value and (old := next((each for each in removed if each.name == item.name), None)):
            removed.remove(old)
            changes.append(f"{old.text} → {item.value}")
        else:
            added.append(item)
    if len(removed) == len(added) == 1:
        return [*changes, f"{removed[0].text} → {added[0].text}"]
    return [*changes, *(f"added {item.text}" for item in added), *(f"removed {item.text}" for item in removed)]


def in_standing(before: dict[str, str], after: dict[str, str]) -> str:
    changed = (name for name in {**after, **before} if before.get(name) != after.get(name))
    return joined("; ", (name + f": {before.get(name, 'none')} → {after.get(name, 'none')}" for name in changed))
