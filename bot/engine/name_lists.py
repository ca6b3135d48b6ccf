"""Finding names in typed text: in a list, which may end with “and”, or before a number or a trait."""

import re

from bot.engine import limits
from bot.engine.characters import Character, exactly_named, id_named, is_secret_from_caller, known_characters
from bot.engine.names import fold, fold_name, split_list
from bot.engine.world import World

_LAST_AND = re.compile(r"(?:(.*) )?and (.+)", re.IGNORECASE)
_MENTIONS = re.compile(r"(?:\s*(?:and )?<@!?\d+>)+")


def _split_mentions(entry: str) -> list[str]:
    """Split an entry that is only mentions, since Discord puts a space between them and no comma."""
    return re.findall("<[^>]+>", entry) if _MENTIONS.fullmatch(entry) else [" ".join(entry.split())]


def split_names(world: World, typed: str, most: int = limits.CAST) -> list[str]:
    """Split a list into at most `most + 1` names. An “and” splits only beside a name or number, never within a name."""
    entries = [each for entry in split_list(typed)[: most + 1] for each in _split_mentions(entry)][: most + 1]
    if not entries or not _LAST_AND.fullmatch(entries[-1]):
        return entries
    names = [fold_name(c.name) for c in world.all(Character) if not is_secret_from_caller(world, c)]
    known = [fold_name(c.name) for c in known_characters(world)]

    def is_name(text: str) -> bool:
        """Whether the text is a name, or some whole words of one. A Rating may follow."""
        bare = re.sub(r" \d+$", "", fold(text))
        return bare in names or any(f" {bare} " in f" {name} " for name in known)

    first, split_off = entries.pop(), list[str]()
    while len(split_off) <= most and (parts := _LAST_AND.fullmatch(first)):
        before, last = parts[1] or "", parts[2]
        if any("and" in name.split() and name in fold(first) for name in names):
            break
        starts_with_name = any(f"{fold(last)} ".startswith(f"{name} ") for name in names)
        if not (before[-1:].isdecimal() or is_name(before) or is_name(last) or starts_with_name):
            break
        first, split_off = before, [last, *split_off]
    return [*entries, *filter(None, [first, *split_off])][: most + 1]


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
