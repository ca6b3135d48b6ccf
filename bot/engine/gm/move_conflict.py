"""Moving a conflict to another room."""

from typing import Self

from bot.engine.absence.away import is_away
from bot.engine.characters import owner_of
from bot.engine.events import Event
from bot.engine.linking import LinkedRuling
from bot.engine.moves import InConflict, Request
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here, channel_of
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World


class MovedHere(Event):
    topic: str
    players: tuple[int, ...]


def check_still_private(world: World, request: Request, stamp: int) -> None:
    """Refuse a form opened at `stamp` if its conflict has since left the private room that it was written for."""
    waiting = world.find(Waiting, request.conflict) if isinstance(request, InConflict) else None
    if waiting and stamp < waiting.left_private:
        raise Refusal(
            "That conflict has left the private room since you opened the form, so I have told nobody. "
            "Open it again, if you still mean those words."
        )


class MoveConflict(LinkedRuling, verb="gm.move"):
    """Move a conflict to the room that the caller is in, or has named. Its host or its guest moves too."""

    undoable = False
    while_shelved = True
    undo_label = "moving the conflict"

    def resolved(self, world: World) -> Self:
        """If no conflict is named, choose among those that play in another room."""
        Request.resolved(self, world)
        if not world.is_in_a_room:
            raise Refusal("Say where it should go with room:, or use /gm move in that room.")
        elsewhere = [id_ for id_ in world.ids(Waiting) if channel_of(world, id_) != channel_here(world)]
        if self.conflict or not elsewhere:
            return super().resolved(world)
        return self._choose_reading(world, [self.but(conflict=id_) for id_ in elsewhere])

    def check(self, world: World) -> None:
        if (room := world.find(Room, self.conflict)) and room.hidden:
            raise Refusal("That is a hidden roll, and moving it would show it. /gm skip finishes it.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        if world.fault_here:
            raise Refusal(world.fault_here)
        if channel_of(world, conflict.id) == channel_here(world):
            raise Refusal("It plays there already. Name another room with room:, or use /gm move in that room.")
        for id_ in (conflict.id, *referee_of(conflict).linked(conflict)):
            if (room := world.find(Room, id_)) and room.private and (waiting := world.find(Waiting, id_)):
                world.put(waiting.but(left_private=world.serial))
            if world.here is None:
                world.delete(world.get(Room, id_))
            else:
                world.put(world.here.but(id=id_))
        players = {owner_of(world, id_) for id_ in conflict.cast() if not is_away(world, id_)} - {world.user}
        world.emit(MovedHere(conflict.topic(), tuple(sorted(filter(None, players)))))
