"""Pausing a conflict for any time, and taking it up again."""

from bot.engine.absence.clocks import keep_date
from bot.engine.absence.holding import set_going
from bot.engine.events import Event
from bot.engine.linking import ForAllLinked, shelve, with_linked
from bot.engine.refusal import Refusal
from bot.engine.rooms import Shelved, is_shelved
from bot.engine.waiting import Waiting
from bot.engine.world import World


class PutOnTheShelf(Event):
    topic: str


class Resumed(Event):
    topic: str


class Shelve(ForAllLinked, verb="gm.shelve"):
    """A conflict that hosts it, or that it hosts, pauses too."""

    undoable = False
    while_shelved = True
    undo_label = "shelving the conflict"

    def check(self, world: World) -> None:
        if is_shelved(world, self.conflict):
            raise Refusal("That conflict is already shelved. /gm resume takes it up again.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        shelve(world, conflict)
        world.emit(PutOnTheShelf(conflict.topic()))


class Resume(ForAllLinked, verb="gm.resume"):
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
            keep_date(world, each.id)
            # Opening every decision afresh calls on its player again, and gives them their whole time.
            set_going(world, world.put(world.get(Waiting, each.id).but(turns={}, epoch=world.serial)))
        world.emit(Resumed(conflict.topic()))
