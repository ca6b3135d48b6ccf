"""Reading a table's whole roster without holding up the other tables."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bot.engine.characters import Character
from bot.engine.world import World

T = TypeVar("T")
# Looking through the sheets of this many characters takes up to 20 ms.
LARGE_ROSTER = 100


async def look_up(world: World, look: Callable[[World], T]) -> T:
    """What `look` finds. At a large table it looks in a thread, at a snapshot, so the caller needs no lock."""
    if len(world.state.texts.get(Character.kind, ())) <= LARGE_ROSTER:
        return look(world)
    live, snapshot = world.state, world.state.snapshot()
    world.state = snapshot
    try:
        return await asyncio.to_thread(look, world)
    finally:
        world.state = live
        # Keep the records that `look` parsed, unless a move has been made meanwhile.
        if live.serial == snapshot.serial:
            live.permanent |= snapshot.permanent.copy()
