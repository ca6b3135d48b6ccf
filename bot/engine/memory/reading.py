"""Reading the ledger, as far as the caller may know it."""

import re
from collections.abc import Iterator, Sequence

from bot.engine.characters import plays_any
from bot.engine.memory.ledger import LASTING, LedgerEntry
from bot.engine.world import World
from bot.registry import registry

_OUTSTANDING = re.compile(rf'"what":"(?:{"|".join(LASTING)})".*"settled":false')


def may_read(world: World, entry: LedgerEntry) -> bool:
    return entry.public or world.sees_gm_secrets or plays_any(world, entry.known_to)


def stored_entries(world: World, about: int = 0, *, outstanding: bool = False) -> Iterator[LedgerEntry]:
    """Entries newest first, whoever may read them. Filtering their raw JSON is several times quicker than parsing."""
    naming = re.compile(rf'"about":\[(?:\d+,)*{about}[,\]]')
    texts = world.state.texts.get(LedgerEntry.kind, {})
    for id_ in sorted(texts, reverse=True):
        text = texts[id_]
        if (about and not naming.search(text)) or (outstanding and not _OUTSTANDING.search(text)):
            continue
        if entry := world.find(LedgerEntry, id_):
            yield entry


def entries(world: World, about: int = 0, *, outstanding: bool = False) -> Iterator[LedgerEntry]:
    """The entries that the caller may read. `outstanding` keeps only the unsettled ones of the `LASTING` kinds."""
    return (entry for entry in stored_entries(world, about, outstanding=outstanding) if may_read(world, entry))


def appointments(world: World, about: int = 0) -> list[tuple[Sequence[int], str]]:
    """The systems' own appointments that the caller may know of, such as duels to come, each with its characters."""
    found = (each for hooks in registry.hooks.values() for each in hooks.appointments(world))
    return [
        (who, text) for who, text in found if about in (0, *who) and (world.sees_gm_secrets or plays_any(world, who))
    ]
