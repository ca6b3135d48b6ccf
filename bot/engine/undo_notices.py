"""Telling a player when something that they were told of only by DM is undone or redone."""

from bot.engine.characters import Character, Sheet, characters_of
from bot.engine.events import Event, player
from bot.engine.journal import Entry
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.world import World
from bot.registry import registry


class SheetReverted(Event):
    name: str
    redone: bool


class NoteReverted(Event):
    text: str
    redone: bool


class SecretMoveReverted(Event):
    redone: bool


def tell_players_in_private(world: World, entries: list[Entry], *, redone: bool) -> None:
    """Call after the entries have been undone or redone."""
    knew = {user for entry in entries for user in entry.known_to}
    for user in sorted(knew.intersection(world.table.seats) - {world.user}):
        world.emit(SecretMoveReverted(redone), player(user))
    private = (each for each in entries if not each.conflicts and (not each.public or _is_in_private_room(each)))
    changed_by = {key: entry for entry in private for key in entry.keys}
    for key, entry in changed_by.items():
        now, before = world.touched[key], world.as_stored().find(registry.records[key[0]], key[1])
        if isinstance(now, Sheet) and isinstance(before, Sheet) and now.without_secrets() != before.without_secrets():
            character = world.get(Character, now.id)
            if character.owner not in (None, world.user) and (
                not entry.public or character.owner in entry.told_players
            ):
                world.emit(SheetReverted(character.name, redone), character.keeper)
        note, without_it = (now, before) if redone else (before, now)
        if isinstance(note, LedgerEntry) and note.is_a_note and without_it is None:
            for user in entry.told_players:
                if user != world.user and any(each.id in note.known_to for each in characters_of(world, user)):
                    world.emit(NoteReverted(note.text, redone), player(user))


def _is_in_private_room(entry: Entry) -> bool:
    return entry.room is not None and entry.room.private
