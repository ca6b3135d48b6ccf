"""Playing a conflict to its end by the real rules, in a world that is never stored."""

from collections.abc import Callable, Iterable, Iterator
from math import sqrt
from typing import TypeVar

from bot.engine.conflicts import Conflict
from bot.engine.linking import with_linked
from bot.engine.moves import Move, make
from bot.engine.referees import legal_moves, referee_of
from bot.engine.waiting import GM
from bot.engine.world import World

T = TypeVar("T")
# Chooses an awaited character's move.
Policy = Callable[[World, Conflict, int], Move]
MOST_MOVES = 600
# The standard deviations that cover 95% of a normal distribution.
_CONFIDENCE = 1.96


def as_npc(world: World, conflict: Conflict, actor: int) -> Move:
    return referee_of(conflict).suggest(world, conflict, actor)


def at_random(world: World, conflict: Conflict, actor: int) -> Move:
    """Each kind of legal move is as likely as any other."""
    by_verb: dict[str, list[Move]] = {}
    for move in legal_moves(world, conflict, actor):
        by_verb.setdefault(move.verb, []).append(move)
    return world.chance.choice(world.chance.choice(list(by_verb.values())))


def shuffle_for_trial(world: World, items: Iterable[T]) -> list[T]:
    """Shuffle items for a trial, so that the order of joining does not decide who acts first or is targeted."""
    left = list(items)
    return [left.pop(world.chance.choice(range(len(left)))) for _ in range(len(left))]


def play_out(world: World, conflict: Conflict, policy: Policy = as_npc, most: int = MOST_MOVES) -> int:
    """Returns the moves made. `world.winners` has the result, if it ended."""
    return sum(1 for _ in moves_to_the_end(world, conflict, policy, most))


def moves_to_the_end(
    world: World, conflict: Conflict, policy: Policy = as_npc, most: int = MOST_MOVES
) -> Iterator[Move]:
    """Yields each move once it is made. The GM's own decisions are skipped."""
    for _ in range(most):
        if conflict.id in world.winners:
            return
        together = with_linked(world, conflict)
        current, prompt = next((each, p) for each in together for p in referee_of(each).awaited(world, each))
        world.unattended.add(prompt.actor)
        is_gms = prompt.actor == GM
        move = referee_of(current).skip(world, current, GM) if is_gms else policy(world, current, prompt.actor)
        make(world, move)
        world.events.clear()
        world.serial += 1
        yield move


def likely_range(hits: float, trials: int) -> tuple[float, float]:
    """The Wilson interval at 95%, which unlike the usual one is not empty when every trial agrees."""
    weight = trials + _CONFIDENCE**2
    centre = (hits + _CONFIDENCE**2 / 2) / weight
    half_width = _CONFIDENCE * sqrt(hits * (trials - hits) / trials + _CONFIDENCE**2 / 4) / weight
    return centre - half_width, centre + half_width


def margin_of_error(hits: float, trials: int) -> float:
    """How far the true chance may be from `hits / trials`. The range is lopsided, so this is to its further end."""
    low, high = likely_range(hits, trials)
    return max(hits / trials - low, high - hits / trials)
