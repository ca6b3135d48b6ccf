"""Names among other words: in a list, which may have “and” as the bot's own do, or before a number or a trait."""

import re

from bot.engine import limits
from bot.engine.characters import Character, exactly_named, id_named, is_secret_from_caller, known_characters
from bot.engine.names import fold, fold_name, split_list
from bot.engine.world import World

_LAST_AND = re.compile(r"(?:(.*) )?and (.+)", re.IGNORECASE)
_MENTIONS = re.compile(r"(?:\s*(?:and )?<@!?\d+>)+")


def _parted_mentions(entry: str) -> list[str]:
    """Discord puts only a space after a mention."""
    return re.findall("<[^>]+>", entry) if _MENTIONS.fullmatch(entry) else [" ".join(entry.split())]


def split_names(world: World, typed: str, most: int = limits.CAST) -> list[str]:
    """It stops just past `most`. An “and” within a name, or with no name or number beside it, stays."""
    entries = [each for entry in split_list(typed)[: most + 1] for each in _parted_mentions(entry)][: most + 1]
    if not entries or not _LAST_AND.fullmatch(entries[-1]):
        return entries
    names = [fold_name(c.name) for c in world.all(Character) if not is_secret_from_caller(world, c)]
    known = [fold_name(c.name) for c in known_characters(world)]

    def is_name(text: str) -> bool:
        """It may be followed by a Rating, or be cut down to one of its words."""
        bare = re.sub(r" \d+$", "", fold(text))
        return bare in names or any(f" {bare} " in f" {name} " for name in known)

    first, parted = entries.pop(), list[str]()
    while len(parted) <= most and (parts := _LAST_AND.fullmatch(first)):
        before, last = parts[1] or "", parts[2]
        if any("and" in name.split() and name in fold(first) for name in names):
            break
        starts_with_name = any(f"{fold(last)} ".startswith(f"{name} ") for name in names)
        if not (before[-1:].isdecimal() or is_name(before) or is_name(last) or starts_with_name):
            break
        first, parted = before, [last, *parted]
    return [*entries, *filter(None, [first, *parted])][: most + 1]


def ids_named(world: World, typed: str) -> tuple[int, ...]:
    return tuple(id_named(world, name) for name in split_names(world, typed, limits.CHARACTERS))


def leading_name(world: World, typed: str) -> tuple[Character | None, str]:
    """The character with the longest whole name that begins the text, and the rest of it."""
    typed = " ".join(typed.split())
    ends = [place for place, mark in enumerate(f"{typed} "[: limits.NAME + 1]) if mark in " :=("]
    for end in reversed(ends):
        if character := exactly_named(world, typed[:end]):
            return character, typed[end:]
    return None, typed
