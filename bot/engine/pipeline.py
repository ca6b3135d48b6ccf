"""Making an admitted move: its rule, all that follows from it, and the outcome to commit."""

from dataclasses import dataclass, field

from bot.engine.absence.automatic import play_automatic_moves
from bot.engine.absence.away import come_back
from bot.engine.absence.clocks import update_clocks
from bot.engine.admission import last_secret_move
from bot.engine.characters import Character, Sheet
from bot.engine.events import Notice
from bot.engine.gm.autoplay import ContinueAutoPlay
from bot.engine.journal import Entry
from bot.engine.memory.after_move import record_effects
from bot.engine.moves import AsCharacter, Expiry, InConflict, Move, Play, Who, make
from bot.engine.privacy.authorship import signed_by_caller
from bot.engine.records import Key, PermanentRecord
from bot.engine.rooms import channel_here, channel_of, note_visitors, set_privacy
from bot.engine.scenarios.coaching import coach
from bot.engine.scenarios.endings import offer_what_is_next
from bot.engine.stamps import PrivateMoves, note_who_knows
from bot.engine.table import Room
from bot.engine.turn_keeping import ConflictStatus, update_waiting
from bot.engine.undo import UndoOrRedo
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World
from bot.registry import registry


@dataclass(slots=True)
class Outcome:
    """Everything that a move's one commit must hold."""

    changes: dict[Key, str | None]
    statuses: list[ConflictStatus] = field(default_factory=list)
    journal: list[Entry] = field(default_factory=list)
    # The conflicts that the move was made in or changed, ended ones included.
    conflicts: list[int] = field(default_factory=list)
    # The `conflicts` that play in another room than the move's own. They come last in that list.
    elsewhere: list[int] = field(default_factory=list)


def perform(world: World, move: Move) -> Outcome:
    """Make an admitted move."""
    label = move.label(world)
    # Read the conflict before the move is signed, so that words which it already holds keep their author.
    made_in = move.conflict_in(world) if isinstance(move, InConflict) else None
    _refresh_privacy(world)
    make(world, signed_by_caller(world, move))
    update_clocks(world)
    if move.ends_absence and not move.internal_only:
        come_back(world)
    if isinstance(move, InConflict) and move.expires is Expiry.WITH_TURN:
        world.acted.add((move.conflict, GM if move.by is Who.GM else move.actor))
    elif isinstance(move, Play) and last_secret_move(world, move):
        world.acted.add((move.conflict, move.actor))  # It may finish that move, as keeping dice does.
    if not isinstance(move, UndoOrRedo):
        play_automatic_moves(world)
        record_effects(world, move, made_in)
        offer_what_is_next(world)

    outcome = Outcome(world.changes(permanent=False))
    # A record that was only upgraded to this release's shape is stored, but does not count as changed by the move.
    changed = [key for key, text in outcome.changes.items() if not world.is_only_reshaped(key, text)]
    own_conflict = move.conflict if isinstance(move, InConflict) else 0
    for key in [key for key in world.touched if key[0] in registry.referees]:
        status = update_waiting(world, move, key, changed=key in changed)
        if key in changed or key[1] == own_conflict or (status and status.opened):
            outcome.conflicts.append(key[1])
            if status:
                outcome.statuses.append(status)
    if isinstance(move, UndoOrRedo):
        _refresh_privacy(world)  # It may have brought a conflict back.
    for status in outcome.statuses:
        coach(world, status.conflict, status.opened)
    outcome.elsewhere = _in_other_rooms(world, move, outcome.conflicts)
    outcome.conflicts.sort(key=lambda id_: id_ in outcome.elsewhere)
    outcome.statuses.sort(key=lambda status: status.conflict.id in outcome.elsewhere)
    _note_who_played_where(world, move, outcome.statuses)
    outcome.changes |= world.changes(permanent=True)
    affected = {*outcome.conflicts, *(id_ for kind, id_ in outcome.changes if kind == Waiting.kind)}
    outcome.changes |= note_who_knows(world, affected, default_room(world, move, outcome))
    outcome.changes |= _refresh_callers_name(world)

    if isinstance(move, UndoOrRedo):
        outcome.journal = world.swapped
    elif any(move.undoable or world.state.text(key) is not None for key in changed):
        outcome.journal = [_journal_entry(world, move, label, changed, outcome)]
    return outcome


def _note_who_played_where(world: World, move: Move, statuses: list[ConflictStatus]) -> None:
    for status in statuses:
        note_visitors(world, channel_of(world, status.conflict.id), status.conflict.cast(), in_conflict=True)
    if isinstance(move, AsCharacter) and not isinstance(move, InConflict) and not move.table_wide and move.ends_absence:
        note_visitors(world, channel_here(world), [move.actor], in_conflict=False)


def _refresh_callers_name(world: World) -> dict[Key, str | None]:
    """Follow a change of nickname. It waits for a move that everyone knows of, or it would show that they had moved."""
    table = world.table.with_name(world.user, world.user_name) if world.is_in_the_server else world.table
    if table is world.table or not world.has_told_table or world.find(PrivateMoves):
        return {}
    return {(table.kind, table.id): world.put(table).dump()}


def _refresh_privacy(world: World) -> None:
    for room in filter(None, (world.here, *world.changed_rooms)):
        set_privacy(world, room)


def default_room(world: World, move: Move, outcome: Outcome) -> Room | None:
    """The room for events that belong to no conflict. If the move changed several conflicts, a private room wins."""
    if move.table_wide or move.stands_alone or not outcome.conflicts:
        return move.room(world)
    rooms = [world.find(Room, id_) for id_ in outcome.conflicts if id_ not in outcome.elsewhere]
    return max(rooms, key=lambda room: room is not None and room.private)


def _in_other_rooms(world: World, move: Move, conflicts: list[int]) -> list[int]:
    """The conflicts outside the move's room. A move that changes none where it was made, as by DM, belongs to all."""
    rooms = {id_: channel_of(world, id_) for id_ in conflicts}
    if isinstance(move, InConflict):
        own = channel_of(world, move.conflict)
    elif world.is_in_a_room and move.stands_alone:
        own = room.channel if (room := move.room(world)) else 0
        return [id_ for id_, channel in rooms.items() if channel not in (own, channel_here(world))]
    elif world.is_in_a_room and (move.room(world) or not move.table_wide):
        own = channel_here(world)
    else:
        return []
    return [id_ for id_, room in rooms.items() if room != own] if own in rooms.values() else []


def commit_to_state(world: World, outcome: Outcome) -> None:
    """Make a move part of the table's state, once it is durable."""
    for key, text in outcome.changes.items():
        record = world.touched[key]
        world.state.write(key, text, record if isinstance(record, PermanentRecord) else None)
    world.state.serial = world.serial
    world.state.journalled = max([world.state.journalled, *(entry.position for entry in outcome.journal)])


def _journal_entry(world: World, move: Move, label: str, keys: list[Key], outcome: Outcome) -> Entry:
    audiences, conflicts = [audience for audience, _ in world.events], outcome.conflicts
    told_secrets = [audience for audience, event in world.events if not isinstance(event, Notice)]
    is_public = world.has_told_table
    noticed = {audience.conflict for audience in audiences if audience.table}
    noticed.update(id_ for id_ in conflicts if is_public and id_ not in outcome.elsewhere)
    noticed.update(status.conflict.id for status in outcome.statuses if not all(each.secret for each in status.opened))
    # Undo never removes a character, so it must leave the sheet of one that this move made.
    keys = [key for key in keys if not (isinstance(world.touched[key], Sheet) and world.state.text(key) is None)]
    room = (move.room(world) or Room(channel=0)) if move.table_wide or conflicts == outcome.elsewhere else None
    if not conflicts:
        room = next((world.find(Room, to.conflict) for to in audiences if to.conflict), None) or room
    users = {world.user, *(user for audience in audiences for user in audience.users)}
    if isinstance(move, Play) and (actor := world.find(Character, move.actor)) and actor.owner:
        users.add(actor.owner)
    return Entry(
        position=world.state.journalled + 1,
        serial=world.serial,
        label=label,
        keys=keys,
        texts=list(map(world.state.text, keys)) if move.undoable else [],
        conflicts=conflicts,
        elsewhere=outcome.elsewhere,
        unnoticed=[id_ for id_ in conflicts if id_ not in noticed and world.find(Waiting, id_)],
        room=next((audience.room for audience in audiences if audience.room), room),
        undoable=move.undoable,
        public=is_public,
        told_players=sorted({user for audience in told_secrets for user in audience.users}),
        told_gms=any(audience.gms for audience in told_secrets),
        known_to=sorted(users) if conflicts and not is_public else [],
        unwatched=isinstance(move, ContinueAutoPlay),
    )
