"""Whose names and words a move brings to a table, so that they can be found again when someone asks to be forgotten."""

from bot.engine.characters import Character
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.engine.world import World

# A move's fields that hold what someone wrote, as opposed to a choice or a name that they picked.
PROSE = frozenset({"speech", "text", "stakes", "topic", "intent", "argument", "how", "question", "reason"})


def prose_in(move: Move) -> list[str]:
    return [text for field, text in move if field in PROSE and isinstance(text, str) and text.strip()]


def names_in(world: World) -> list[tuple[int, str]]:
    """The names that people, or their characters, have taken on during this move."""
    names = set()
    for (kind, _), record in world.touched.items():
        if isinstance(record, Character) and record.owner is not None:
            names.add((record.owner, record.name))
        elif isinstance(record, Table):
            before = world.state.text((kind, 0))
            names |= people(record) - (people(Table.load(before)) if before else set())
    if world.user_name and world.user_name != world.table.name_of(world.user):
        names.add((world.user, world.user_name))
    return sorted(names)


def people(table: Table) -> set[tuple[int, str]]:
    return {*table.gms.items(), *((user, seat.name) for user, seat in table.seats.items())}
