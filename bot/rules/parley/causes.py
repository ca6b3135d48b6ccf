"""What each character stands for, which decides who has won."""

from bot.engine.characters import is_npc
from bot.engine.world import World
from bot.rules.parley import points
from bot.rules.parley.checks import POINTS_TO_CAMPAIGN, Action
from bot.rules.parley.profile import statement_key
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Parley

# What a forecast has the players argue for, while they have no argument of their own.
PLAYERS_CASE = "The players' case"


def team_name(statement: str) -> str:
    """A forecast tells its teams apart by name, so this holds the whole statement."""
    return statement if statement == PLAYERS_CASE else "“" + statement + "”"


def _strongest_cause(held: dict[str, int]) -> str:
    best = max(held, key=held.__getitem__, default="")
    return best if best and held[best] >= POINTS_TO_CAMPAIGN else ""


def own_leanings(world: World, parley: Parley, npc: int) -> dict[str, int]:
    """The positive leanings on the NPC's sheet that are not set aside, by the key that each argument now has."""
    leaned, found = parley.participant(npc).leaned, dict[str, int]()
    for text, held in sheet(world, npc).profile.leanings.items():
        key = statement_key(text)
        if held > 0 and (key in leaned or key not in parley.set_aside):
            now = points.key_of(parley, leaned[key]) if key in leaned else key
            found[now] = max(held, found.get(now, 0))
    return found


def strongest_leaning(world: World, parley: Parley, npc: int) -> str:
    """The key of the NPC's strongest leaning, if that is strong enough to campaign for."""
    return _strongest_cause(own_leanings(world, parley, npc))


def cause_of(world: World, parley: Parley, character: int) -> str:
    """The key of the argument that they would campaign for now, if any.

    A player's character keeps no points, so theirs is their ballot, or what they or their party last proposed.
    """
    if is_npc(world, character):
        beliefs = points.beliefs(world, parley, parley.participant(character))
        # Its own leanings come first, so that they win a tie.
        own = {key: beliefs[key] for key in own_leanings(world, parley, character) if key in beliefs}
        return _strongest_cause(own | beliefs)
    players = [id_ for id_ in parley.cast() if not is_npc(world, id_)]
    by_party = [r.argument for r in parley.open_rolls if r.speaker in players and r.action is Action.PROPOSE]
    proposed = parley.proposals(character) or by_party
    return points.key_of(parley, parley.ballots.get(character) or (proposed[-1] if proposed else 0))


def first_cause_of(world: World, parley: Parley, character: int) -> str:
    """The key of the cause by which they win or lose. An NPC talked out of it has lost, however it then votes."""
    if not is_npc(world, character):
        return cause_of(world, parley, character)
    if key := strongest_leaning(world, parley, character):
        return key
    proposed = parley.proposals(character)
    return points.key_of(parley, proposed[0]) if proposed else cause_of(world, parley, character)


def unclaimed_argument(world: World, parley: Parley) -> int:
    """The number of the first argument that nobody stands for, or 0."""
    causes = {cause_of(world, parley, id_) for id_ in parley.cast()}
    return next((number for key, number in points.argument_numbers(parley).items() if key not in causes), 0)
