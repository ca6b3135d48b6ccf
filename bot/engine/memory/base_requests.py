"""What the GM's moves about several characters share."""

from collections.abc import Sequence

from bot.engine.characters import Character, owner_of
from bot.engine.events import GMS, Audience, Event, player
from bot.engine.moves import Move, Who
from bot.engine.names import clipped, listing
from bot.engine.refusal import Refusal
from bot.engine.rooms import private_cast
from bot.engine.world import World

# Typed in place of a bonus, a title or a description, it takes that away.
NONE = "none"


class CharactersMove(Move):
    by = Who.GM
    stands_alone = True

    characters: tuple[int, ...] = ()

    def chosen(self, world: World) -> list[Character]:
        return [world.get(Character, id_) for id_ in dict.fromkeys(self.characters)]

    def names(self, world: World) -> str:
        return clipped(listing(character.name for character in self.chosen(world)), 100)

    def check(self, world: World) -> None:
        if not self.characters:
            raise Refusal("Say who it is for: a name, several with commas, or “players”.")


def tell_about(world: World, event: Event, to: Audience, about: Sequence[Character]) -> None:
    """Emit the event, and always to the GMs too.

    If it goes to the table in a private room, players whom it is about but who are not there get their own copy.
    """
    world.emit(event, to if to.table else to | GMS)
    if to.table and world.here and world.here.private:
        present = {owner_of(world, id_) for id_ in private_cast(world, world.here)}
        for user in sorted({each.owner for each in about if each.owner and each.owner not in present}):
            world.emit(event, player(user))
