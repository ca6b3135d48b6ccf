"""How Debate Combat responds to a character being renamed or edited."""

from collections.abc import Iterator, Sequence

from bot.engine.hooks import SheetChange, TableHooks
from bot.engine.names import clipped
from bot.engine.world import World
from bot.rules.parley.parties import refresh_enmities
from bot.rules.parley.renaming import follow_rename
from bot.rules.parley.state import FinalPoints


class ParleyHooks(TableHooks):
    character_renamed = staticmethod(follow_rename)

    def sheets_changed(self, world: World, changes: Sequence[SheetChange]) -> None:
        if world.is_gm:
            refresh_enmities(world)

    def left_out_of_export(self, world: World) -> Iterator[str]:
        for final in world.all(FinalPoints):
            yield f"How “{clipped(final.topic)}” changed minds. Press Keep as their leanings, under its result."
