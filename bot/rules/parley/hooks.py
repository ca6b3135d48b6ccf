"""How Debate Combat responds to a character being renamed or edited."""

from collections.abc import Sequence

from bot.engine.hooks import SheetChange, TableHooks
from bot.engine.world import World
from bot.rules.parley.parties import refresh_enmities
from bot.rules.parley.renaming import follow_rename


class ParleyHooks(TableHooks):
    character_renamed = staticmethod(follow_rename)

    def sheets_changed(self, world: World, changes: Sequence[SheetChange]) -> None:
        if world.is_gm:
            refresh_enmities(world)
