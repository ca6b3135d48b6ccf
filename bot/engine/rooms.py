"""Where each conflict plays, and who may know of one that plays in private."""

from collections.abc import Iterable

from bot.engine.records import PermanentRecord
from bot.engine.table import Room, Table
from bot.engine.waiting import Waiting
from bot.engine.world import World


class Shelved(PermanentRecord, kind="shelved"):
    """The conflict with this id is paused. This outlasts it, so that an undo of its end brings it back paused."""

    at: float


class Visitors(PermanentRecord, kind="visitors"):
    """The characters who have played in the room with this channel's id since its scene began."""

    characters: tuple[int, ...] = ()
    had_a_conflict: bool = False


def is_shelved(world: World, conflict: int) -> bool:
    return world.find(Shelved, conflict) is not None


def channel_of(world: World, conflict: int) -> int:
    """The room in which a conflict plays, or 0 for the table's channel."""
    room = world.find(Room, conflict)
    return room.channel if room else 0


def channel_here(world: World) -> int:
    return world.here.channel if world.here else 0


def private_channel(world: World) -> int:
    """The channel of `world.room` if that is private, or 0."""
    return world.room.channel if world.room and world.room.private else 0


def conflicts_here(world: World) -> list[int]:
    """The conflicts in the caller's room. From the GM channel or a DM, that room is the table's channel."""
    return [id_ for id_ in world.ids(Waiting) if channel_of(world, id_) == channel_here(world)]


def private_cast(world: World, room: Room | None) -> list[int]:
    """The characters in a private room's running conflicts, whose players hear all that is said there."""
    there = (id_ for id_ in world.ids(Waiting) if room and room.private and channel_of(world, id_) == room.channel)
    return [character for id_ in there for character in world.get(Waiting, id_).cast]


def has_had_a_conflict(world: World) -> bool:
    """Whether the caller is in a room, other than the table's channel, that has had a conflict.

    A command there finds only that room's conflicts. In any other thread, such as one for chat, it finds them all.
    """
    return world.here is not None and world.ensure(Visitors, world.here.channel).had_a_conflict


def rooms_in_use(world: World) -> set[int]:
    table = world.find(Table)
    return {*(channel_of(world, id_) for id_ in world.ids(Waiting)), *(table.attached if table else ())} - {0}


def where_it_plays(world: World, conflict: int) -> int:
    """The id of its room or, where it has none, of the table's channel."""
    return channel_of(world, conflict) or world.table.channel


def set_privacy(world: World, room: Room) -> None:
    """Copy the room's current privacy to each running conflict in it."""
    for id_ in world.ids(Waiting):
        if (known := world.find(Room, id_)) and known.channel == room.channel and known.private != room.private:
            world.put(known.but(private=room.private))


def note_visitors(world: World, channel: int, characters: Iterable[int], *, in_conflict: bool) -> None:
    known = world.ensure(Visitors, channel)
    everyone = tuple(sorted({*known.characters, *characters}))
    if channel and known != (now := known.but(characters=everyone, had_a_conflict=known.had_a_conflict or in_conflict)):
        world.put(now)


def is_private_from(world: World, conflict: int) -> bool:
    """Whether it is hidden or plays in a private room that the caller is not in, and the caller is no GM."""
    room = world.find(Room, conflict)
    is_here = room is not None and world.here is not None and world.here.channel == room.channel
    return room is not None and (room.hidden or (room.private and not is_here)) and not world.is_gm
