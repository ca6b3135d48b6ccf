"""What each character stands for, which decides who has won."""

from bot.engine.characters import is_npc
from bot.engine.names import clipped
from bot.engine.world import World
from bot.rules.parley import points
from bot.rules.parley.checks import POINTS_TO_CAMPAIGN, Action
from bot.rules.parley.profile import statement_key
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Parley

# What a forecast has the players argue for, while they have no argument of their own.
PLAYERS_CASE = "The players' case"


def team_for(statement: str) -> str:
    return statement if statement == PLAYERS_CASE else "“" + clipped(statement) + "”"


def _strongest(held: dict[str, int]) -> str:
    best = max(held, key=held.__getitem__, default="")
    return best if best and held[best] >= POINTS_TO_CAMPAIGN else ""


def own_leanings(world: World, parley: Parley, npc: int) -> dict[str, int]:
    """What it came believing in, by the key that each argument now has."""
    leaned, found = parley.participant(npc).leaned, dict[str, int]()
    for text, held in sheet(world, npc).profile.leanings.items():
        key = statement_key(text)
        if held > 0 and (key in leaned or key not in parley.set_aside):
            now = points.key_of(parley, leaned[key]) if key in leaned else key
            found[now] = max(held, found.get(now, 0))
    return found


def leaning_of(world: World, parley: Parley, npc: int) -> str:
    """The cause that it came with, if any."""
    return _strongest(own_leanings(world, parley, npc))


def cause_of(world: World, parley: Parley, character: int) -> str:
    """The key of the argument that they would campaign for now, if any.

    A player's character keeps no points, so theirs is their ballot, or what they or their party last proposed.
    """
    if is_npc(world, character):
        beliefs = points.beliefs(world, parley, parley.participant(character))
        # It does not speak against what it came for until it holds something else higher.
        own = {key: beliefs[key] for key in own_leanings(world, parley, character) if key in beliefs}
        return _strongest(own | beliefs)
    players = [id_ for id_ in parley.cast() if not is_npc(world, id_)]
    by_party = [r.argument for r in parley.open_rolls if r.speaker in players and r.action is Action.PROPOSE]
    proposed = parley.proposals(character) or by_party
    return points.key_of(parley, parley.ballots.get(character) or (proposed[-1] if proposed else 0))


def first_cause_of(world: World, parley: Parley, character: int) -> str:
    """An NPC who is talked out of the cause that it came with has lost, however it then votes."""
    if not is_npc(world, character):
        return cause_of(world, parley, character)
    if key := leaning_of(world, parley, character):
        return key
    proposed = parley.proposals(character)
    return points.key_of(parley, proposed[0]) if proposed else cause_of(world, parley, character)


def unclaimed(world: World, parley: Parley) -> int:
    """The first argument that nobody stands for, or 0."""
    causes = {cause_of(world, parley, id_) for id_ in parley.cast()}
    return next((number for key, number in points.argument_numbers(parley).items() if key not in causes), 0)
