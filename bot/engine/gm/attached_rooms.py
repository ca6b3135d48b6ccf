"""Attaching channels and forums to a table as rooms, and keeping track of which rooms are private."""

from bot.engine import limits
from bot.engine.events import CALLER, Event
from bot.engine.moves import Request, Who
from bot.engine.refusal import Refusal
from bot.engine.rooms import rooms_in_use, set_privacy
from bot.engine.seating import Housekeeping
from bot.engine.table import Room
from bot.engine.world import World


class Attached(Event):
    room: Room


class Detached(Event):
    channel: int
    is_in_use: bool


class ShowRooms(Request, verb="table.rooms"):
    by = Who.GM


class Attach(Housekeeping, verb="table.attach"):
    """Attach a channel or forum as a room. Only the caller is told, since it may be private."""

    by = Who.GM
    internal_only = True

    place: Room

    def apply(self, world: World) -> None:
        table = world.table
        if len(table.attached) >= limits.ROOMS:
            raise Refusal(f"A table has at most {limits.ROOMS} attached rooms. Detach one, or play in a thread.")
        world.put(table.but(attached=(*table.attached, self.place.channel)))
        world.emit(Attached(self.place), CALLER)


class Detach(Housekeeping, verb="table.detach"):
    by = Who.GM

    channel: int

    def apply(self, world: World) -> None:
        table = world.table
        if self.channel not in table.attached:
            raise Refusal("That is not attached to this table. /table room lists what is.")
        world.put(table.but(attached=tuple(each for each in table.attached if each != self.channel)))
        world.emit(Detached(self.channel, self.channel in rooms_in_use(world)), CALLER)


class UpdateRoomPrivacy(Housekeeping, verb="table.reassess"):
    """The bot's own move, when a change of permissions has made rooms private, or opened them."""

    by = Who.ANYONE
    internal_only = True

    rooms: tuple[Room, ...]

    def apply(self, world: World) -> None:
        for room in self.rooms:
            set_privacy(world, room)
