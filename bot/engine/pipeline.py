"""The pure part of making a move: authority, legality, the rule, and everything that follows from it."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.engine.absence.automatic import MOST_AUTO_MOVES, may_play_itself, play_automatic_moves
from bot.engine.absence.away import come_back
from bot.engine.absence.clocks import update_clocks
from bot.engine.characters import Character, Sheet
from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.events import Event, Notice, player
from bot.engine.gm.autoplay import ContinueAutoPlay
from bot.engine.gm.practice import keep_gm_secrets_from
from bot.engine.journal import Entry
from bot.engine.memory.after_move import record_effects
from bot.engine.memory.ledger import LedgerEntry
from bot.engine.moves import AsCharacter, Expiry, InConflict, Move, Play, Request, Who, make
from bot.engine.portraits import Portrait
from bot.engine.privacy.authorship import signed_by_caller
from bot.engine.records import Key, PermanentRecord
from bot.engine.referees import Prompt, referee_of, secretly_held_prompts
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here, channel_of, is_shelved, note_visitors, set_privacy
from bot.engine.scenarios.coaching import coach
from bot.engine.scenarios.endings import offer_what_is_next
from bot.engine.stamps import note_who_knows
from bot.engine.table import Room
from bot.engine.undo import UndoOrRedo
from bot.engine.waiting import GM, NOT_YET_KEYED, Turn, Waiting
from bot.engine.world import World
from bot.registry import registry

R = TypeVar("R", bound=Request)
# A request that may play or describe more characters than this is slow. Each costs a few milliseconds.
SLOW_CAST_SIZE = 12
# A table with more stored text than this is slow. It takes a few milliseconds to read.
SLOW_STATE_SIZE = 500_000


class Stale(Refusal):
    """The refusal of an expired control, worded alike for any cause. `why` is for the log, and has no user's words."""

    def __init__(self, why: str = "") -> None:
        super().__init__("That moment has passed.")
        self.why = why


@dataclass(slots=True)
class ConflictStatus:
    """A running conflict after a move: who is awaited, and which of them were not before."""

    conflict: Conflict
    prompts: list[Prompt]
    opened: list[Prompt]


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


def _why_stale(world: World, request: Request, stamp: int) -> str:
    why = f"{request.verb}, stamped {stamp}, fails {request.is_current.__qualname__}"
    if not isinstance(request, InConflict):
        return why
    waiting = world.find(Waiting, request.conflict)
    if waiting is None:
        return f"{why}: conflict {request.conflict} is not running"
    since = {actor: turn.since for actor, turn in waiting.turns.items()}
    serials = f"{since=} epoch={waiting.epoch} latest={waiting.latest}"
    return f"{why}: expires={request.expires.name} actor={request.actor} {serials}"


def _last_secret_move(world: World, move: Play[Conflict]) -> int:
    waiting = world.find(Waiting, move.conflict)
    return waiting.turns[move.actor].secret_move if waiting and move.actor in waiting.turns else 0


def _predates_secret_move(world: World, request: Request, stamp: int) -> bool:
    """Whether a panel's move expired when its actor acted in secret.

    It is no part of `is_current`, which also judges the board's buttons, and they must outlast a secret.
    """
    if not isinstance(request, Play):
        return False
    return request.expires is Expiry.WITH_TURN and stamp < _last_secret_move(world, request)


def admit_request(world: World, request: R, stamp: int | None = None) -> R:
    """Check the caller's authority and, for a control, that its moment has not passed."""
    if stamp is not None and not request.is_current(world, stamp):
        raise Stale(_why_stale(world, request, stamp))
    if stamp is not None and _predates_secret_move(world, request, stamp):
        raise Stale(f"{request.verb}, stamped {stamp}, is older than its actor's secret move")
    request = request.resolved(world)
    if stamp is not None and not request.is_current(world, stamp):
        if isinstance(request, InConflict) and not world.get(Waiting, request.conflict).awaits(request.actor):
            request.check(world)  # "It is Mae's turn" says more than "that has passed".
        raise Stale(_why_stale(world, request, stamp))
    keep_gm_secrets_from(world, request)
    if (
        isinstance(request, InConflict)
        and isinstance(request, Move)
        and not request.while_shelved
        and is_shelved(world, request.conflict)
    ):
        how = "/gm resume takes it up again" if world.is_gm else "Play goes on when the GM resumes it"
        raise Refusal(f"“{request.conflict_in(world).topic()}” is shelved. {how}.")
    return request


def may_take_long(world: World, request: Request) -> bool:
    """Whether a request may be slow. One that is outside a conflict could involve the whole roster."""
    # No move reads the ledger, or any portrait but a speaker's, however many there are.
    unread = world.state.sizes[LedgerEntry.kind] + world.state.sizes[Portrait.kind]
    if (isinstance(request, Move) and request.heavy) or world.state.size - unread > SLOW_STATE_SIZE:
        return True
    in_conflicts = (id_ for waiting in world.all(Waiting) for id_ in waiting.cast)
    if sum(MOST_AUTO_MOVES if may_play_itself(world, id_) else 1 for id_ in in_conflicts) > SLOW_CAST_SIZE:
        return True
    return not isinstance(request, InConflict) and len(world.state.texts.get(Character.kind, ())) > SLOW_CAST_SIZE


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
    elif isinstance(move, Play) and _last_secret_move(world, move):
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
        status = _update_waiting(world, move, key, changed=key in changed)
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


def _update_waiting(world: World, move: Move, key: Key, *, changed: bool) -> ConflictStatus | None:
    """Open, renew and close a conflict's turns to match whom its referee awaits now. None if the conflict has ended."""
    conflict, waiting, acted = world.touched[key], world.find(Waiting, key[1]), world.acted
    if not isinstance(conflict, Conflict):
        world.discard(Waiting, key[1])
        return None
    waiting = waiting or Waiting(id=conflict.id, conflict_kind=conflict.kind, epoch=world.serial)
    prompts = list(referee_of(conflict).awaited(world, conflict))
    held = {prompt.actor: replace(prompt, on_hold=True) for prompt in secretly_held_prompts(world, conflict, prompts)}
    awaited = {prompt.actor: prompt for prompt in prompts} | held
    turns, opened = _keyed_turns(world, waiting), []
    is_public = world.has_told_table
    for actor in [*turns, *(actor for id_, actor in acted if id_ == conflict.id)]:
        if actor not in awaited and (waiting.awaits(actor) or (conflict.id, actor) in acted):
            turns[actor] = Turn(since=world.serial)
    for actor, prompt in awaited.items():
        turn = turns.get(actor)
        # Whoever ends their own wait has taken back their question. Anyone else who waited is asked again.
        if turn and turn.on_hold and not prompt.on_hold and isinstance(move, Play) and move.actor == actor:
            turn = turn.resumed(world.now, in_public=is_public)
        is_answered = turn and turn.on_hold and not prompt.on_hold and (is_public or not turn.is_excused)
        if turn is None or turn.decision != prompt.decision or is_answered:
            turn = Turn(since=world.serial, decision=prompt.decision, opened_at=world.now, secret=prompt.secret)
            opened.append(prompt)
        elif (conflict.id, actor) in acted and (is_public or prompt.secret or actor == GM):
            turn = turn.renewed(world.serial)
        elif (conflict.id, actor) in acted:
            turn = turn.model_copy(update={"secret_move": world.serial})
        if prompt.on_hold:
            turn = turn.held(world.now, in_secret=actor in held)
        elif turn.on_hold:
            turn = turn.model_copy(update={"on_hold": False})
        turns[actor] = turn
    latest = world.serial if changed else waiting.latest
    world.put(waiting.but(cast=tuple(conflict.cast()), turns=turns, latest=latest))
    return ConflictStatus(conflict, prompts, opened)


def _keyed_turns(world: World, waiting: Waiting) -> dict[int, Turn]:
    """A copy of the turns, with the decision keys that version 1 did not store filled in."""
    turns = dict(waiting.turns)
    if any(turn.decision == NOT_YET_KEYED for turn in turns.values()):
        before = world.as_stored()
        conflict = conflict_of(before, waiting)
        for prompt in referee_of(conflict).awaited(before, conflict):
            if waiting.awaits(prompt.actor):
                turns[prompt.actor] = turns[prompt.actor].model_copy(update={"decision": prompt.decision})
    return turns


def _journal_entry(world: World, move: Move, label: str, keys: list[Key], outcome: Outcome) -> Entry:
    audiences, conflicts = [audience for audience, _ in world.events], outcome.conflicts
    told_secrets = [audience for audience, event in world.events if not isinstance(event, Notice)]
    noticed = {audience.conflict for audience in audiences if audience.table}
    noticed.update(status.conflict.id for status in outcome.statuses if status.opened)
    # Undo never removes a character, so it must leave the sheet of one that this move made.
    keys = [key for key in keys if not (isinstance(world.touched[key], Sheet) and world.state.text(key) is None)]
    room = (move.room(world) or Room(channel=0)) if move.table_wide or conflicts == outcome.elsewhere else None
    if not conflicts:
        room = next((world.find(Room, to.conflict) for to in audiences if to.conflict), None) or room
    return Entry(
        position=world.state.journalled + 1,
        serial=world.serial,
        label=label,
        keys=keys,
        texts=list(map(world.state.text, keys)) if move.undoable else [],
        conflicts=conflicts,
        elsewhere=outcome.elsewhere,
        unnoticed=[id_ for id_ in outcome.elsewhere if id_ not in noticed and world.find(Waiting, id_)],
        room=next((audience.room for audience in audiences if audience.room), room),
        undoable=move.undoable,
        public=any(audience.table for audience in audiences),
        told_players=sorted({user for audience in told_secrets for user in audience.users}),
        told_gms=any(audience.gms for audience in told_secrets),
        unwatched=isinstance(move, ContinueAutoPlay),
    )


class StoodIn(Event):
    gm: str
    character: str


class StandIn(Move, verb="gm.stand-in"):
    """Tells a player that a GM is acting for them. It is committed first, since even a refusal can show a card."""

    by = Who.GM
    undoable = False

    actor: int
    conflict: int = 0

    @classmethod
    def due(cls, world: World, request: Request) -> "StandIn | None":
        if not isinstance(request, AsCharacter) or request.by is not Who.MEMBER or request.actor == GM:
            return None
        if world.get(Character, request.actor).owner in (None, world.user):
            return None
        conflict = request.conflict if isinstance(request, InConflict) else 0
        waiting = world.find(Waiting, conflict)
        if waiting and waiting.awaits(request.actor) and waiting.turns[request.actor].stood_in:
            return None
        return cls(actor=request.actor, conflict=conflict)

    def apply(self, world: World) -> None:
        character = world.get(Character, self.actor)
        if character.owner is not None:
            world.emit(StoodIn(world.table.name_of(world.user), character.name), player(character.owner))
        waiting = world.find(Waiting, self.conflict)
        if waiting and waiting.awaits(self.actor):
            turn = waiting.turns[self.actor].model_copy(update={"stood_in": True})
            world.put(waiting.but(turns={**waiting.turns, self.actor: turn}))
