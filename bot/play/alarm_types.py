"""Declaring something that the bot does at a table later, unprompted."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.engine.world import World
from bot.play.context import Services


class Alarm(ABC):
    """Subclass with `purpose=`. A table has one due time for each purpose."""

    purpose: ClassVar[str]
    # Its time is stored and never worked out again, so an outage must be added to it.
    is_countdown: ClassVar[bool] = False

    def __init_subclass__(cls, purpose: str) -> None:
        super().__init_subclass__()
        cls.purpose = purpose

    def due(self, world: World) -> float | None:
        """For an alarm that follows from the table's state. It is asked with every move, and stored with that move."""
        return None

    @abstractmethod
    async def ring(self, services: Services, table: int) -> None:
        """It can ring late, twice, or when no longer needed, so it checks first. If it raises, it rings again."""
