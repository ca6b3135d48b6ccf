"""Pausing a conflict's automatic moves after an undo. Otherwise any move that read it would replay what was undone."""

from collections.abc import Collection

from bot.engine.conflicts import conflict_of
from bot.engine.records import PermanentRecord
from bot.engine.referees import referee_of
from bot.engine.waiting import Waiting
from bot.engine.world import World


class UndoHold(PermanentRecord, kind="hold"):
    """The last undo in the conflict with this id. It lapses when the conflict next changes."""

    serial: int


def is_held_after_undo(world: World, waiting: Waiting) -> bool:
    """Whether automatic moves are paused. They resume if a move elsewhere, such as in the host, opens a decision."""
    hold = world.find(UndoHold, waiting.id)
    if hold is None or hold.serial < waiting.latest:
        return False
    conflict, asked = conflict_of(world, waiting), {(actor, turn.decision) for actor, turn in waiting.turns.items()}
    return all((prompt.actor, prompt.decision) in asked for prompt in referee_of(conflict).awaited(world, conflict))


def queue_auto_moves(world: World, waiting: Waiting) -> None:
    """Have the bot make its moves in that conflict after this move, by lifting any hold and reading the conflict."""
    world.discard(UndoHold, waiting.id)
    conflict_of(world, waiting)


def queue_auto_moves_for(world: World, characters: Collection[int]) -> None:
    """Call when the bot may now play for these characters. A conflict that awaits none of them stays held."""
    for waiting in world.all(Waiting):
        if any(map(waiting.awaits, characters)):
            queue_auto_moves(world, waiting)
