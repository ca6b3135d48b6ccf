"""Whose names and words a move brings to a table, so that they can be found again when someone asks to be forgotten."""

import json
import re

from bot.engine.characters import Character
from bot.engine.moves import Move
from bot.engine.prose import WRITTEN
from bot.engine.speech import Speech
from bot.engine.table import Table
from bot.engine.world import World

# A control's short reference to a text that is already in play.
_REFERENCE = re.compile(r"#[0-9a-f]+")


def prose_in(move: Move) -> list[str]:
    fields = type(move).model_fields
    texts = (text.strip() for name, text in move if WRITTEN in fields[name].metadata)
    return [text for text in texts if text and not _REFERENCE.fullmatch(text)]


def new_prose_in(world: World, move: Move) -> list[str]:
    """Without what the move only cites, such as someone else's argument."""
    before = [world.state.text(key) or "" for key in world.touched if key[0] != Speech.kind]
    quoted = ((text, json.dumps(text, ensure_ascii=False)) for text in prose_in(move))
    return [text for text, stored in quoted if not any(stored in record for record in before)]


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
