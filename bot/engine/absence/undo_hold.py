"""Pausing a conflict's automatic moves after an undo. Otherwise any move that read it would replay what was undone."""

from collections.abc import Collection, Sequence

from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.records import PermanentRecord
from bot.engine.referees import Prompt, referee_of
from bot.engine.waiting import Waiting
from bot.engine.world import World


class UndoHold(PermanentRecord, kind="hold"):
    """The conflict with this id has been undone, and the table has not seen it change since."""

    # The undo, or the last secret move after it. The hold lapses when a later move changes the conflict.
    serial: int


def is_held_after_undo(world: World, conflict: int) -> bool:
    hold = world.find(UndoHold, conflict)
    return hold is not None and (waiting := world.find(Waiting, conflict)) is not None and hold.serial >= waiting.latest


def resting_prompts(world: World, conflict: Conflict) -> Sequence[Prompt]:
    """What the bot leaves unplayed in a held conflict. It still answers what this move asks, such as an NPC's dice."""
    if not is_held_after_undo(world, conflict.id) or (world.has_told_table and world.has_changed(conflict)):
        return ()
    before = world.as_stored()
    return referee_of(conflict).awaited(before, before.get(type(conflict), conflict.id))


def hold_through_secret_move(world: World, conflict: Conflict) -> None:
    """Otherwise the NPCs would wake, and the table could tell that someone had moved."""
    if is_held_after_undo(world, conflict.id) and not world.has_told_table and world.has_changed(conflict):
        world.put(UndoHold(id=conflict.id, serial=world.serial))


def queue_auto_moves(world: World, waiting: Waiting) -> None:
    """Have the bot make its moves in that conflict after this move, by lifting any hold and reading the conflict."""
    world.discard(UndoHold, waiting.id)
    conflict_of(world, waiting)


def queue_auto_moves_for(world: World, characters: Collection[int]) -> None:
    """Call when the bot may now play for these characters. A conflict that awaits none of them stays held."""
    for waiting in world.all(Waiting):
        if any(map(waiting.awaits, characters)):
            queue_auto_moves(world, waiting)
