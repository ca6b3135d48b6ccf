"""The alarm that keeps a conflict going when it waits only for characters whose moves the bot makes."""

from bot.engine.gm.autoplay import ContinueAutoPlay, conflicts_left_to_bot
from bot.engine.world import World
from bot.play.alarm_types import Alarm
from bot.play.context import Services

# Long enough to read what the NPCs have just done, and to step in.
PAUSE_SECONDS = 15


class NpcsCarryOn(Alarm, purpose="npcs"):
    def due(self, world: World) -> float | None:
        return world.now + PAUSE_SECONDS if world.unattended and conflicts_left_to_bot(world) else None

    async def ring(self, services: Services, table: int) -> None:
        await services.runner.run_unprompted(table, ContinueAutoPlay())
