"""Who is an NPC, who is whose ally, and what a Connect is worth toward each listener."""

from collections import Counter

from bot.engine.characters import is_npc, name_of, resolve_mention
from bot.engine.names import fold, pick
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.state import Parley, Participant

PLAYERS = "players"


def npcs(world: World, parley: Parley) -> list[Participant]:
    return [participant for participant in parley.participants if is_npc(world, participant.character)]


def find_participant(world: World, parley: Parley, typed: str, id_: int, hint: str = "") -> int:
    """The character in the debate whom a control names by `id_`, or else whose name was typed."""
    if id_ in parley.cast():
        return id_
    if not typed.strip():
        raise Refusal("Name someone in the debate. /parley status lists them.")
    return pick(
        resolve_mention(world, typed), {name_of(world, id_): id_ for id_ in parley.cast()}, "one in the debate", hint
    )


def group_of(world: World, npc: int) -> str:
    """An NPC with no group is a group of one, under its own name."""
    return fold(sheet(world, npc).profile.group or name_of(world, npc))


def party_of(world: World, character: int) -> str:
    if not is_npc(world, character):
        return PLAYERS
    return fold(sheet(world, character).profile.party) or group_of(world, character)


def allies(world: World, parley: Parley, character: int) -> list[int]:
    """Their whole party, themselves included."""
    party = party_of(world, character)
    return [id_ for id_ in parley.cast() if party_of(world, id_) == party]


def opponents(world: World, parley: Parley, character: int) -> list[int]:
    friends = allies(world, parley, character)
    return [id_ for id_ in parley.cast() if id_ not in friends]


def roadblocks(world: World, parley: Parley) -> dict[str, int]:
    """What each party adds to the DC of its opponents' Hunts."""
    found: Counter[str] = Counter()
    for block in parley.roadblocks:
        party = party_of(world, block.defender) if world.find(MutantSheet, block.defender) else block.party
        found[party] += block.amount
    return found


def enmities(world: World) -> list[tuple[str, str]]:
    """Every pair of hostile groups. One member's declaration is enough, and an NPC's name stands for its group."""
    sheets = world.all(MutantSheet)
    groups = {stats.id: group_of(world, stats.id) for stats in sheets}
    by_name = {fold(name_of(world, id_)): group for id_, group in groups.items()} | {g: g for g in groups.values()}
    pairs = {(groups[s.id], by_name.get(fold(enemy), fold(enemy))) for s in sheets for enemy in s.profile.enemies}
    return sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})


def refresh_enmities(world: World) -> None:
    """Update each debate's copy of the enmities, which saves reading the roster on every turn."""
    if parleys := world.all(Parley):
        current = enmities(world)
        for parley in parleys:
            parley.enmities = list(current)


def attitude(parley: Parley, group: str, other: str) -> int:
    """1 within a group, -1 between enemies, and otherwise 0."""
    return 1 if group == other else -1 if (min(group, other), max(group, other)) in parley.enmities else 0


def connections(world: World, participant: Participant) -> dict[int, int]:
    """Their Connect bonuses by NPC. A bonus outlasts its NPC's leaving the debate, but not the NPC's deletion."""
    return {npc: bonus for npc, bonus in participant.connections.items() if world.find(MutantSheet, npc)}


def connection_toward(world: World, parley: Parley, speaker: int, listener: int) -> int:
    """The best connection to the listener's group, less the best to any enemy of it."""
    made = connections(world, parley.participant(speaker))
    if not made or not is_npc(world, listener):
        return 0
    group = group_of(world, listener)
    signed = [bonus * attitude(parley, group_of(world, npc), group) for npc, bonus in made.items()]
    return max([0, *signed]) + min([0, *signed])
