"""Making a character's move while their player is not there, as part of someone else's."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.characters import Character
from bot.engine.events import CALLER, Audience, Event
from bot.engine.moves import Move, make
from bot.engine.refusal import Refusal
from bot.engine.world import World


def try_move_for(world: World, character: Character, move: Move) -> str:
    """Try the move, and return the refusal's text or "". A refusal rolls the world back, so read any records again."""
    first_event, winners = len(world.events), dict(world.winners)
    touched = {key: record and record.model_copy(deep=True) for key, record in world.touched.items()}
    world.unattended.add(character.id)
    try:
        make(world, move)
    except Refusal as refusal:
        world.touched, world.winners = touched, winners
        del world.events[first_event:]
        return str(refusal)
    if character.owner != world.user:
        redirect_to_keeper(world, first_event, character.keeper)
    return ""


@contextmanager
def for_gms_eyes(world: World, keeper: Audience) -> Iterator[None]:
    """What this block would show the caller goes to `keeper` instead, unless the caller may see a GM's secrets."""
    first_event = len(world.events)
    yield
    if not world.sees_gm_secrets:
        redirect_to_keeper(world, first_event, keeper)


def redirect_to_keeper(world: World, first_event: int, keeper: Audience) -> None:
    """Readdress `CALLER` events, from `first_event` on, to the keeper. Drop any that the keeper already gets."""
    events: list[tuple[Audience, Event]] = world.events[first_event:]
    world.events[first_event:] = [
        (keeper if to == CALLER else to, event)
        for to, event in events
        if to != CALLER or not any(other | keeper == other and told == event for other, told in events)
    ]
