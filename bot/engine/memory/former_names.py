"""What characters used to be called, since the log and the ledger go on calling them so."""

from bot.engine.characters import Character
from bot.engine.memory.presence import Presence
from bot.engine.prose import Prose, parts_of
from bot.engine.records import PermanentRecord
from bot.engine.world import World

MOST_FORMER_NAMES = 10


class FormerNames(PermanentRecord, kind="former-names"):
    """Stored under the character's id. The oldest name comes first."""

    names: tuple[Prose, ...] = ()


def former_names(world: World, character: int) -> tuple[str, ...]:
    found = world.find(FormerNames, character)
    return found.names if found else ()


def remember_name(world: World, character: Character, name: str) -> None:
    """Keep `name` as a former name, but only of a character whom everyone knows, so that no secret name is exposed."""
    presence = world.find(Presence, character.id)
    if character.owner is not None or (presence and presence.known):
        names = [each for each in (*former_names(world, character.id), name) if each != character.name]
        if kept := tuple(dict.fromkeys(names))[-MOST_FORMER_NAMES:]:
            world.put(FormerNames(id=character.id, names=kept))


def forget_callers_names(world: World) -> None:
    """Remove the former names that the caller wrote, which outlast characters that they have handed on."""
    for record in world.all(FormerNames):
        kept = tuple(name for name in record.names if all(part.author != world.user for part in parts_of(name)))
        world.put(record.but(names=kept))
