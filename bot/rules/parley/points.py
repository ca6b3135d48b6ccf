"""What NPCs believe: their points for the arguments made, and their leanings that nobody has spoken yet.

An unspoken leaning has no argument's number, so both are looked up by `statement_key`.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from bot.engine.world import World
from bot.rules.parley.checks import POINTS_LIMIT, Action
from bot.rules.parley.parties import npcs
from bot.rules.parley.profile import MOST_POINTS, statement_key
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Parley, ParleySettings, Participant

K = TypeVar("K")


def limit(world: World) -> int:
    return POINTS_LIMIT if world.ensure(ParleySettings).conviction else MOST_POINTS


def add_points(world: World, npc: Participant, argument: int, points: int) -> int:
    """Add within the limit, and return the change. Points already past the limit can only move back toward it."""
    old, most = npc.points.get(argument, 0), limit(world)
    npc.points[argument] = max(min(old, -most), min(max(old, most), old + points))
    return npc.points[argument] - old


def unspoken_leanings(world: World, npc: Participant) -> dict[str, int]:
    leanings = sheet(world, npc.character).profile.leanings.items()
    unspoken = ((text, points) for text, points in leanings if statement_key(text) not in npc.leaned)
    return {text: max(-limit(world), min(limit(world), points)) for text, points in unspoken}


def apply_leanings(world: World, parley: Parley) -> None:
    """Add each leaning to its NPC's points, once, as soon as its argument is in the debate."""
    made = argument_numbers(parley)
    for npc in npcs(world, parley):
        for statement, points in unspoken_leanings(world, npc).items():
            if number := made.get(statement_key(statement)):
                npc.leaned[statement_key(statement)] = number
                add_points(world, npc, number, points)


def set_points(world: World, parley: Parley, npc: Participant, argument: int, points: int) -> None:
    """Pending leanings are applied first, so that they are not added on top of the new value later."""
    apply_leanings(world, parley)
    npc.points[argument] = points


def argument_numbers(parley: Parley) -> dict[str, int]:
    return {statement_key(argument.statement): argument.number for argument in parley.arguments}


def key_of(parley: Parley, argument: int) -> str:
    return statement_key(parley.statement(argument))


def statements(world: World, parley: Parley) -> dict[str, str]:
    """Wording by statement key: the arguments made, and then the leanings that are not yet among them."""
    found = {statement_key(argument.statement): argument.statement for argument in parley.arguments}
    for npc in npcs(world, parley):
        for text in unspoken_leanings(world, npc):
            found.setdefault(statement_key(text), text)
    return found


def _argument_points(parley: Parley, npc: Participant) -> dict[str, int]:
    return {statement_key(argument.statement): npc.points.get(argument.number, 0) for argument in parley.arguments}


def beliefs(world: World, parley: Parley, npc: Participant) -> dict[str, int]:
    """The NPC's points by statement key, with its unspoken leanings whether or not the table counts them."""
    found = _argument_points(parley, npc)
    for text, points in unspoken_leanings(world, npc).items():
        if (key := statement_key(text)) in found or key not in parley.set_aside:
            found[key] = found.get(key, 0) + points
    return found


def effective(world: World, parley: Parley, npc: Participant) -> dict[str, int]:
    """The points that count in DCs and votes."""
    if world.ensure(ParleySettings).unspoken_leanings:
        return beliefs(world, parley, npc)
    return _argument_points(parley, npc)


def conviction(points: Mapping[str, int], action: Action, key: str) -> int:
    """What a listener with these points adds to the DC of a Propose or a Refute of that argument."""
    resisting = [points.get(key, 0)] if action is Action.REFUTE else [n for other, n in points.items() if other != key]
    return min(POINTS_LIMIT, max([0, *resisting]))


def highest(scores: Mapping[K, int]) -> list[K]:
    top = max(scores.values(), default=0)
    return [key for key, score in scores.items() if score == top > 0]


def favourite(points: Mapping[str, int]) -> str:
    """The key of the highest argument above 0. With none, or a tie, it is empty."""
    best = highest(points)
    return best[0] if len(best) == 1 else ""


def npc_votes(world: World, parley: Parley) -> dict[int, str]:
    """How each NPC would vote now."""
    return {npc.character: favourite(effective(world, parley, npc)) for npc in npcs(world, parley)}


def leader(votes: Mapping[int, str]) -> str:
    """The key of the argument that these votes would carry. With none, or a tie, it is empty."""
    return favourite(Counter(filter(None, votes.values())))


def totals(world: World, parley: Parley) -> dict[int, int]:
    listeners = npcs(world, parley)
    return {a.number: sum(npc.points.get(a.number, 0) for npc in listeners) for a in parley.arguments}
