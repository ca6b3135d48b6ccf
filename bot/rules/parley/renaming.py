"""Updating the enmities, parties and groups that refer to a renamed NPC."""

from bot.engine.characters import Character, anyone_named, current_name
from bot.engine.names import fold
from bot.engine.world import World
from bot.rules.parley.parties import enmities
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.state import Parley, StudyFinding


def studied_name(world: World, finding: StudyFinding) -> str:
    """The studied character's present name. Renaming does not rewrite findings, since that would block undo."""
    return current_name(world, finding.target, finding.name)


def studied_id(world: World, finding: StudyFinding) -> int:
    """The studied character's id. A finding from 0.1.0 has only a name, and gives 0 if nobody has that now."""
    return finding.target or (named.id if (named := anyone_named(world, finding.name)) else 0)


def follow_rename(world: World, character: Character, old_name: str) -> None:
    if character.owner is not None or character.game != MutantSheet.game:
        return
    old, own = fold(old_name), sheet(world, character.id).profile
    profiles = [stats.profile for stats in world.all(MutantSheet)]
    if any(fold(profile.group) == old for profile in profiles):
        # A group has the old name too, and keeps it. If the NPC was in that group by its name alone, it stays in.
        own.group = own.group or old_name
        return
    for profile in profiles:
        profile.enemies = [character.name if fold(enemy) == old else enemy for enemy in profile.enemies]
        if not own.group and fold(profile.party) == old:
            profile.party = character.name
    for parley in world.all(Parley):
        # A player who takes a secret NPC's name renames it, and must see no change in their own debate.
        if world.is_gm or character.id in parley.cast():
            parley.enmities = enmities(world)
            if not own.group:
                _rename_party(parley, old, fold(character.name))


def _rename_party(parley: Parley, old: str, new: str) -> None:
    for block in parley.roadblocks:
        if block.party == old:
            block.party = new
    if old in parley.known_by_npcs:
        parley.known_by_npcs[new] = parley.known_by_npcs.pop(old)
