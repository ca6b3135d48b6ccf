"""Pausing a conflict for any time, and taking it up again."""

from bot.engine.absence.clocks import keep_date_in_force
from bot.engine.absence.undo_hold import queue_auto_moves
from bot.engine.events import Event
from bot.engine.linking import LinkedRuling, shelve, with_linked
from bot.engine.refusal import Refusal
from bot.engine.rooms import Shelved, is_shelved
from bot.engine.waiting import Waiting
from bot.engine.world import World


class ConflictShelved(Event):
    topic: str


class Resumed(Event):
    topic: str


class Shelve(LinkedRuling, verb="gm.shelve"):
    """Pause a conflict, together with its host or its guest."""

    undoable = False
    while_shelved = True
    undo_label = "shelving the conflict"

    def check(self, world: World) -> None:
        if is_shelved(world, self.conflict):
            raise Refusal("That conflict is already shelved. /gm resume takes it up again.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        shelve(world, conflict)
        world.emit(ConflictShelved(conflict.topic()))


class Resume(LinkedRuling, verb="gm.resume"):
    while_shelved = True
    seeks_shelved = True
    undo_label = "the moves made on resuming"

    def check(self, world: World) -> None:
        if not is_shelved(world, self.conflict):
            raise Refusal("That conflict is not shelved. /gm shelve pauses one.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        for each in with_linked(world, conflict):
            world.discard(Shelved, each.id)
            keep_date_in_force(world, each.id)
            # Clearing the turns reopens every decision, so each player is prompted again and gets the full time.
            queue_auto_moves(world, world.put(world.get(Waiting, each.id).but(turns={}, epoch=world.serial)))
        world.emit(Resumed(conflict.topic()))
