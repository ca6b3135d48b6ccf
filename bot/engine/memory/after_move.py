"""What the campaign records after every move: which NPCs have appeared, and changes to sheets' standing."""

from collections.abc import Iterable, Iterator

from bot.engine.characters import Character, Sheet
from bot.engine.conflicts import Conflict
from bot.engine.events import GMS
from bot.engine.memory import differences, ledger
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.memory.presence import Presence
from bot.engine.moves import AsCharacter, Move, Who
from bot.engine.rooms import private_cast
from bot.engine.table import Room
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


def record_effects(world: World, move: Move, made_in: Conflict | None) -> None:
    """Record the move's appearances and changes of standing, reading only the records that it touched."""
    touched = list(world.touched.items())
    entries = [each for key, each in touched if isinstance(each, LedgerEntry) and world.state.text(key) is None]
    explained = {id_ for entry in entries if entry.what in (Kind.AWARD, Kind.EDIT) for id_ in entry.about}
    # A Favour's person is part of its name, so a new name would read as one lost and another gained.
    is_a_renaming = any(_is_renamed(world, each) for _, each in touched if isinstance(each, Character))
    for key, record in touched:
        if key[0] in registry.referees:
            _note_cast(world, key[1], tuple(record.cast()) if isinstance(record, Conflict) else ())
        elif isinstance(record, Character):
            _note_if_now_npc(world, record, world.state.text(key))
        elif isinstance(record, Sheet) and record.id not in explained and not is_a_renaming:
            _note_standing(world, record, world.state.text(key), made_in)
    # An import brings its own account of who is known.
    for entry in entries:
        if not entry.imported:
            _note_appearance(world, entry.about, entry.known_to, in_public=entry.public)
    # What is told in a conflict's room is about its cast, who have appeared there already.
    heard = next((to for to, _ in world.events if to.table and not to.conflict), None)
    if isinstance(move, AsCharacter) and move.by is Who.MEMBER and made_in is None and heard:
        _note_appearance_in(world, heard.room or move.room(world), {move.actor})


def _is_renamed(world: World, character: Character) -> bool:
    stored = world.state.text((character.kind, character.id))
    return stored is not None and stored != character.dump() and Character.load(stored).name != character.name


def _note_cast(world: World, conflict: int, cast: tuple[int, ...]) -> None:
    waiting = world.find(Waiting, conflict)
    if cast != (was := waiting.cast if waiting else ()):
        _note_appearance_in(world, world.find(Room, conflict), {*cast, *was})


def _note_if_now_npc(world: World, character: Character, stored: str | None) -> None:
    """Mark a player's character who has just become an NPC as known to everyone."""
    if stored and character.owner is None and Character.load(stored).owner is not None:
        _note_appearance(world, [character.id], (), in_public=True)


def _note_appearance_in(world: World, room: Room | None, cast: set[int]) -> None:
    if room and room.hidden:
        return
    present = sorted({*cast, *private_cast(world, room)})
    players = [id_ for id_ in present if (each := world.find(Character, id_)) and each.owner is not None]
    _note_appearance(world, sorted(cast), players, in_public=room is None or not room.private)


def _note_appearance(world: World, characters: Iterable[int], witnesses: Iterable[int], *, in_public: bool) -> None:
    """Mark these NPCs as known to everyone or, if not `in_public`, as met by the `witnesses`."""
    for id_ in characters:
        character = world.find(Character, id_)
        if character is None or character.owner is not None or character.passing:
            continue
        presence = world.ensure(Presence, id_)
        if in_public:
            presence.known, presence.met, presence.secret = True, [], False
        elif not presence.known:
            presence.met = sorted({*presence.met, *witnesses})


def _note_standing(world: World, sheet: Sheet, stored: str | None, made_in: Conflict | None) -> None:
    if stored is None or sheet.dump() == stored:
        return
    change = differences.in_standing(sheet.load(stored).standing(), sheet.standing())
    if not change:
        return
    character = world.get(Character, sheet.id)
    # Only a conflict that they were in is named, since their player may not know of any other.
    causes = (made_in, *_changed_conflicts(world))
    cause = next((each for each in causes if each and _was_in(world, each, sheet.id)), None)
    ledger.record(
        world,
        cause or ("the GM" if world.is_gm and made_in is None else ""),
        "{} · {}",
        character.name,
        change,
        about=[sheet.id],
        to=character.keeper | GMS,
        what=Kind.CHANGE,
    )


def _changed_conflicts(world: World) -> Iterator[Conflict]:
    """One that the move has ended is given as it was before."""
    for (kind, id_), now in world.touched.items():
        if kind in registry.referees:
            conflict = now or world.as_stored().find(registry.records[kind], id_)
            if isinstance(conflict, Conflict) and (now is None or world.has_changed(conflict)):
                yield conflict


def _was_in(world: World, conflict: Conflict, character: int) -> bool:
    waiting = world.find(Waiting, conflict.id)
    return character in conflict.cast() or (waiting is not None and character in waiting.cast)
