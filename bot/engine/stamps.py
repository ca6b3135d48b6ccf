"""The stamp that a person's controls carry, which must not show them that moves were made in a private room."""

from pydantic import Field

from bot.engine.characters import Character
from bot.engine.records import Key, PermanentRecord
from bot.engine.rooms import channel_here
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World


class Unheard(PermanentRecord, kind="unheard"):
    """Kept while the table's last move is one that only private rooms may know of."""

    # The serial of the last move that everyone may know of.
    open: int
    # The last since then that each person, or each private room, may know of.
    known: dict[int, int] = Field(default_factory=dict)


def stamp_for(world: World) -> int:
    """The serial of the last move that the caller may know of. For user 0, that everyone may."""
    unheard = world.find(Unheard)
    if unheard is None or world.is_gm:
        return world.state.serial
    return max(unheard.known.get(who, unheard.open) for who in (world.user, channel_here(world)))


def note_who_knows(world: World, conflicts: set[int], room: Room | None) -> dict[Key, str | None]:
    """Returns what to store. `room` is where the table hears whatever the move said in no conflict's name."""
    rooms = [world.find(Room, id_) for id_ in conflicts]
    rooms += [to.room or (world.find(Room, to.conflict) if to.conflict else room) for to, _ in world.events if to.table]
    unheard, rooms = world.find(Unheard), rooms or [world.here]
    if not all(each and each.private for each in rooms):
        if unheard is None:
            return {}
        world.delete(unheard)
        return {(Unheard.kind, 0): None}
    before = world.as_stored()
    casts = (waiting.cast for moment in (before, world) for id_ in conflicts if (waiting := moment.find(Waiting, id_)))
    knowing = {each.owner for cast in casts for id_ in cast if (each := world.find(Character, id_))}
    knowing |= {world.user, *(user for to, _ in world.events for user in to.users)}
    knowing |= {each.channel for each in rooms if each}
    unheard = unheard or Unheard(open=world.state.serial)
    known = unheard.known | dict.fromkeys(sorted(filter(None, knowing)), world.serial)
    return {(Unheard.kind, 0): world.put(unheard.but(known=known)).dump()}
