"""The hidden hands, which the engine shows again after an undo or a change of who holds them."""

from collections.abc import Iterator

from bot.engine.characters import keeper_of
from bot.engine.events import Audience, Event
from bot.engine.hooks import TableHooks
from bot.engine.world import World
from bot.rules.holdem.dealing import holding_of
from bot.rules.holdem.state import Draw, Hand


class HoldemHooks(TableHooks):
    def hands(self, world: World) -> Iterator[tuple[Audience, Event]]:
        for conflict in (*world.all(Hand), *world.all(Draw)):
            for participant in conflict.participants:
                if participant.cards:
                    yield keeper_of(world, participant.character), holding_of(world, conflict, participant)
