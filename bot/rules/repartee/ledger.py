"""Writing Favours onto sheets, and striking them off."""

from bot.engine.characters import Character
from bot.engine.events import GMS
from bot.engine.names import fold
from bot.engine.world import World
from bot.rules.repartee.events import LedgerChanged
from bot.rules.repartee.sheet import MOST, Favour, Level, VersaillesSheet


def favours_with(favours: list[Favour], person: str) -> list[Favour]:
    return [favour for favour in favours if fold(favour.person) == fold(person)]


def _ledger(world: World, character: Character, *, owed: bool) -> list[Favour]:
    sheet = world.find(VersaillesSheet, character.id)
    return [] if sheet is None else sheet.favours_owed if owed else sheet.favours_held


def record_favour(world: World, character: Character, person: str, level: Level, *, owed: bool) -> None:
    ledger, favour = _ledger(world, character, owed=owed), Favour(person=person, level=level)
    no_room = len(ledger) >= MOST
    if not no_room:
        ledger.append(favour)
    world.emit(LedgerChanged(character.name, favour, owed, added=True, no_room=no_room), character.keeper | GMS)


def strike_favour(world: World, character: Character, person: str, level: Level, *, owed: bool) -> None:
    """A Favour that was typed in may be on only one of the two sheets."""
    ledger = _ledger(world, character, owed=owed)
    if favour := next((favour for favour in favours_with(ledger, person) if favour.level is level), None):
        ledger.remove(favour)
        world.emit(LedgerChanged(character.name, favour, owed, added=False), character.keeper | GMS)
