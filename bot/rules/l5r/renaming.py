"""Updating the names that sheets hold, when a character is renamed."""

from bot.engine.characters import Character, is_secret_from, owner_of
from bot.engine.names import fold
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import same_person


def follow_rename(world: World, character: Character, old_name: str) -> None:
    for sheet in world.all(L5RSheet):
        # A player must not see a secret NPC's name change, so a mark follows them by id instead.
        is_hidden = _is_hidden(world, character, sheet)
        for effect in (effect for effect in sheet.effects if effect.is_from(old_name, 0)):
            if is_hidden:
                effect.unseen = character.id
            else:
                effect.person = character.name
        if is_hidden:
            continue
        perks = (*sheet.advantages.values(), *sheet.disadvantages.values())
        for people in (sheet.informants, *(perk.people for perk in perks)):
            for place, written in enumerate(people):
                if _refers_to(world, sheet, written, old_name) and not same_person(written, character.name):
                    people[place] = character.name


def _is_hidden(world: World, character: Character, sheet: L5RSheet) -> bool:
    is_callers = not world.is_gm and owner_of(world, sheet.id) == world.user
    return is_secret_from(world, character, sheet.id) or (character.passing and is_callers)


def _refers_to(world: World, sheet: L5RSheet, written: str, old_name: str) -> bool:
    """Whether a name on a sheet meant the renamed character. A short name that also fits someone else did not."""
    if not same_person(written, old_name):
        return False
    others = (each for each in world.all(Character) if not _is_hidden(world, each, sheet))
    return fold(written) == fold(old_name) or not any(same_person(written, each.name) for each in others)
