"""The stamp that a person's controls carry, which must not show them that moves were made in a private room."""

from pydantic import Field

from bot.engine.characters import Character
from bot.engine.records import Key, PermanentRecord
from bot.engine.rooms import channel_here
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World


class PrivateMoves(PermanentRecord, kind="unheard"):
    """Who knows of which moves. It exists only while the table's last move was made in private."""

    # The serial of the last move that everyone may know of.
    open: int
    # For each user or private room, the serial of the last move since `open` that they may know of.
    known: dict[int, int] = Field(default_factory=dict)


def stamp_for(world: World) -> int:
    """The serial of the last move that the caller may know of. For user 0, that everyone may."""
    unheard = world.find(PrivateMoves)
    if unheard is None or world.is_gm:
        return world.state.serial
    return max(unheard.known.get(who, unheard.open) for who in (world.user, channel_here(world)))


def note_who_knows(world: World, conflicts: set[int], room: Room | None) -> dict[Key, str | None]:
    """Record who may know of this move, and return the changes to store. `room` is the move's `default_room`."""
    rooms = [world.find(Room, id_) for id_ in conflicts]
    rooms += [to.room or (world.find(Room, to.conflict) if to.conflict else room) for to, _ in world.events if to.table]
    unheard, rooms = world.find(PrivateMoves), rooms or [world.here]
    if not all(each and each.private for each in rooms):
        if unheard is None:
            return {}
        world.delete(unheard)
        return {(PrivateMoves.kind, 0): None}
    before = world.as_stored()
    casts = (waiting.cast for moment in (before, world) for id_ in conflicts if (waiting := moment.find(Waiting, id_)))
    knowing = {each.owner for cast in casts for id_ in cast if (each := world.find(Character, id_))}
    knowing |= {world.user, *(user for to, _ in world.events for user in to.users)}
    knowing |= {each.channel for each in rooms if each}
    unheard = unheard or PrivateMoves(open=world.state.serial)
    known = unheard.known | dict.fromkeys(sorted(filter(None, knowing)), world.serial)
    return {(PrivateMoves.kind, 0): world.put(unheard.but(known=known)).dump()}
