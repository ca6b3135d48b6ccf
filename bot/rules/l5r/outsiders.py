"""Keeping a roll from the player whose character it is made against."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.engine.characters import Character, owner_of
from bot.engine.events import CALLER
from bot.engine.rooms import Visitors, private_cast
from bot.engine.table import Room
from bot.engine.world import World


def is_outside(world: World, room: Room | None, character: int, roller: int = 0) -> bool:
    """Whether the room is private, and the character's player is not in it. The `roller`'s player always is.

    A player in none of the room's conflicts counts as in it if they have played in its scene, and can still read it.
    """
    owner = owner_of(world, character)
    if room is None or not room.private or owner is None:
        return False
    if _owns_any(world, owner, (roller, *private_cast(world, room))):
        return False
    visitors = world.ensure(Visitors, room.channel).characters
    if (room.channel, owner) in world.shut_out or not _owns_any(world, owner, visitors):
        return True
    world.presumed_in.add((room.channel, owner))
    return False


def _owns_any(world: World, user: int, characters: Iterable[int]) -> bool:
    return any((each := world.find(Character, id_)) and each.owner == user for id_ in characters)


@contextmanager
def kept_from(world: World, characters: Iterable[int]) -> Iterator[None]:
    """Keep the events emitted in this block from these characters' players. Their sheets still show the effects."""
    start, players = len(world.events), {owner_of(world, id_) for id_ in characters}
    yield
    told = ((to, replace(to, users=to.users - players), event) for to, event in world.events[start:])
    world.events[start:] = [(others, event) for to, others, event in told if others != CALLER or to == CALLER]
