"""The GM's undo and redo."""

from abc import abstractmethod
from collections import Counter
from dataclasses import replace
from typing import ClassVar

from bot.engine import limits
from bot.engine.absence.away import is_away
from bot.engine.absence.clocks import keep_date_in_force
from bot.engine.absence.undo_hold import UndoHold
from bot.engine.characters import Auto, Character, owner_of
from bot.engine.conflicts import Conflict
from bot.engine.events import CALLER, TABLE, Event
from bot.engine.hooks import all_hands, resend_changed_hands
from bot.engine.journal import Entry
from bot.engine.linking import reunite_linked
from bot.engine.moves import Move, Who
from bot.engine.names import listing
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here
from bot.engine.table import Room
from bot.engine.undo_notices import tell_players_in_private
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


class Reverted(Event):
    """For the table. It names no move, since even a move's name can be a secret."""

    count: int
    redone: bool


class RevertedInFull(Event):
    labels: tuple[str, ...]
    redone: bool
    seen_by: tuple[str, ...]
    # It leaves a conflict waiting for someone whom the bot would otherwise move at once.
    leaves_bot_waiting: bool


def rooms_of(world: World, entry: Entry, skip: list[int]) -> dict[int, Room]:
    """The rooms that a move belongs to now, by channel, without those of the conflicts in `skip`. The table's is 0."""
    rooms = [entry.room] if entry.room or not entry.conflicts else []
    rooms += [world.find(Room, id_) for id_ in entry.conflicts if id_ not in skip]
    return {room.channel: room for room in (each or Room(channel=0) for each in rooms)}


def last_move(world: World, conflict: int = 0, *, anywhere: bool = False) -> Entry | None:
    """The latest move that can be undone: in `conflict`, in the caller's room or, if they are in no room, anywhere."""
    undoable = (entry for entry in reversed(world.journal) if entry.undoable and not entry.undone)
    if conflict:
        return next((e for e in undoable if conflict in e.conflicts and conflict not in e.elsewhere), None)
    anywhere = anywhere or not world.is_in_a_room
    return next((e for e in undoable if anywhere or channel_here(world) in rooms_of(world, e, skip=e.elsewhere)), None)


def entangled_moves(world: World, first: Entry) -> list[Entry]:
    """`first`, and each later move that changed a record which `first` or another of these moves changed."""
    chain, keys = [first], first.records()
    for entry in world.journal:
        if entry.position > first.position and not entry.undone and keys & entry.records():
            chain.append(entry)
            keys |= entry.records()
    return chain


def _awaits_automatic_move(world: World, conflict: Conflict) -> bool:
    """Whether a self-playing NPC or an away player is awaited. Standing orders do not count: their player is pinged."""
    prompts = referee_of(conflict).awaited(world, conflict)
    awaited = (world.get(Character, each.actor) for each in prompts if each.actor != GM and not each.secret)
    return any(is_away(world, each.id) if each.owner else each.auto is Auto.PLAY for each in awaited)


def _expire_controls(world: World, conflict: Conflict, entries: list[Entry], since: int) -> None:
    """Start a conflict's turns afresh, which posts its board again, unless its room saw none of these moves.

    After secret ones, those who knew lose only the panels drawn `since`, and are asked their secret decisions again.
    """
    secrets = [entry for entry in entries if not entry.public]
    if any(conflict.id not in entry.unnoticed for entry in entries):
        keep_date_in_force(world, conflict.id)
        world.put(Waiting(id=conflict.id, conflict_kind=conflict.kind, epoch=world.serial))
    elif secrets and (waiting := world.find(Waiting, conflict.id)):
        keep_date_in_force(world, conflict.id)
        users = {None, *(user for entry in secrets for user in entry.known_to)}
        knew = {actor: (since, world.serial) for actor in (GM, *conflict.cast()) if owner_of(world, actor) in users}
        turns = {actor: turn for actor, turn in waiting.turns.items() if not (turn.secret and actor in knew)}
        world.put(waiting.but(turns=turns, secret_undos=waiting.secret_undos | knew))


class UndoOrRedo(Move):
    """A move that swaps journal entries with the present, and so is not journalled itself."""

    by = Who.GM
    needs_journal = True
    redoes: ClassVar[bool]

    def is_current(self, world: World, stamp: int) -> bool:
        return stamp >= world.state.serial

    @abstractmethod
    def entries_wanted(self, world: World) -> list[Entry]:
        """The moves to swap, in order."""

    def apply(self, world: World) -> None:
        entries, hands_before = self.entries_wanted(world), all_hands(world)
        since = min(entry.undone or entry.serial for entry in entries)
        for entry in entries:
            present = list(map(world.text, entry.keys))
            for key, text in zip(entry.keys, entry.texts, strict=True):
                world.restore(key, text)
            world.swapped.append(entry)
            entry.texts, entry.undone = present, 0 if self.redoes else world.serial
        for key in {key for entry in entries for key in entry.keys}:
            if isinstance(conflict := world.touched[key], Conflict):
                self._check_cast(world, conflict, min(entry.serial for entry in entries))
                if not self.redoes:
                    world.put(UndoHold(id=conflict.id, serial=world.serial))
                _expire_controls(world, conflict, [entry for entry in entries if key in entry.keys], since)
        restored = (world.touched[key] for entry in entries for key in entry.keys)
        conflicts = [record for record in restored if isinstance(record, Conflict)]
        reunite_linked(world, conflicts)
        rooms = [
            room for entry in entries if entry.public for room in rooms_of(world, entry, skip=entry.unnoticed).values()
        ]
        for channel, count in Counter(room.channel for room in rooms).items():
            there = max((room for room in rooms if room.channel == channel), key=lambda room: room.private)
            world.emit(Reverted(count, self.redoes), replace(TABLE, room=there))
        tell_players_in_private(world, entries, redone=self.redoes)
        told = {user for entry in entries for user in entry.told_players}
        seen_by = sorted({world.table.name_of(user) for user in told - {world.user}})
        if world.user in told or any(entry.told_gms for entry in entries):
            seen_by.append("the GM")
        labels = tuple(entry.label for entry in entries)
        waits = any(_awaits_automatic_move(world, each) for each in conflicts)
        world.emit(RevertedInFull(labels, self.redoes, tuple(seen_by), waits), CALLER)
        resend_changed_hands(world, hands_before)

    @staticmethod
    def _check_cast(world: World, conflict: Conflict, serial: int) -> None:
        if not all(world.find(Character, id_) for id_ in conflict.targets()):
            raise Refusal("That move cannot be reverted: an action in it is aimed at someone who has been removed.")
        for id_ in conflict.cast():
            character = world.find(Character, id_)
            if character is None:
                raise Refusal("That move cannot be reverted: a character in it has since been removed.")
            if character.left_at > serial:
                raise Refusal(
                    f"That move cannot be reverted: {character.name}'s player has since left, and it would give "
                    "their secrets to someone else."
                )


class Undo(UndoOrRedo, verb="gm.undo"):
    """`first` is the position of the move that a button names, and `through` that of the last one entangled with it."""

    redoes = False

    conflict: int = 0
    through: int = 0
    first: int = 0

    def entries_wanted(self, world: World) -> list[Entry]:
        agreed = (entry for entry in world.journal if entry.position == self.first and not entry.undone)
        first = next(agreed, None) or last_move(world, self.conflict)
        if first is None:
            can_undo_elsewhere = any(entry.undoable and not entry.undone for entry in world.journal)
            where = " in this room" if can_undo_elsewhere and not self.conflict else ""
            raise Refusal(f"There is nothing to undo{where}. Undo reaches back {limits.UNDO} moves.")
        chain = entangled_moves(world, first)
        for entry in chain:
            if not entry.undoable:
                raise Refusal(
                    f"Undo cannot revert {first.label}, because a later change rests on it and is final: "
                    f"{entry.label}. /gm set corrects a number."
                )
        if len(chain) > 1 and self.through != chain[-1].position:
            later = listing(entry.label for entry in chain[1:])
            offer = "Undo both" if len(chain) == 2 else f"Undo all {len(chain)}"
            raise Refusal(
                f"Undoing {first.label} also means undoing what came after and touched the same things: {later}.",
                [(offer, self.but(through=chain[-1].position, first=first.position))],
            )
        return chain[::-1]


class Redo(UndoOrRedo, verb="gm.redo"):
    redoes = True

    def entries_wanted(self, world: World) -> list[Entry]:
        undone_at = max((entry.undone for entry in world.journal), default=0)
        if not undone_at:
            raise Refusal("There is nothing to redo. Redo brings back what /gm undo reverted.")
        chain = [entry for entry in world.journal if entry.undone == undone_at]
        keys = {key for entry in chain for key in entry.records()}
        for entry in world.journal:
            if entry.serial > undone_at and not entry.undone and keys & entry.records():
                raise Refusal(f"Play has moved on since that undo, with {entry.label}. Make the move again instead.")
        return chain
