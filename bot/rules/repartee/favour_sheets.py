"""Favours on sheets: writing them, striking them off, and keeping both people's sheets in step.

A sheet names the other person in words, since they may be nobody at this table, and since it travels in files.
"""

from collections import Counter
from collections.abc import Sequence

from bot.engine.characters import Character, Sheet, is_secret_from, name_of
from bot.engine.events import GMS, Event
from bot.engine.hooks import SheetChange
from bot.engine.moves import Move, Who
from bot.engine.names import fold
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee.courtier import MOST_ENTRIES, Favour, Level
from bot.rules.repartee.events import FavourChanged, FavoursDiffer
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee


def favours_with(favours: list[Favour], person: str) -> list[Favour]:
    return [favour for favour in favours if fold(favour.person) == fold(person)]


def _favours_of(world: World, character: Character, *, owed: bool) -> list[Favour]:
    sheet = world.find(VersaillesSheet, character.id)
    return [] if sheet is None else sheet.favours(owed=owed)


def record_favour(world: World, character: Character, person: str, level: Level, *, owed: bool) -> None:
    favours, favour = _favours_of(world, character, owed=owed), Favour(person=person, level=level)
    no_room = len(favours) >= MOST_ENTRIES
    if not no_room:
        favours.append(favour)
    world.emit(FavourChanged(character.name, favour, owed, added=True, no_room=no_room), character.keeper | GMS)


def strike_favour(world: World, character: Character, person: str, level: Level, *, owed: bool) -> None:
    """Take a Favour off the sheet if it is there. One that was typed in may be on only one of the two sheets."""
    favours = _favours_of(world, character, owed=owed)
    if favour := next((favour for favour in favours_with(favours, person) if favour.level is level), None):
        favours.remove(favour)
        world.emit(FavourChanged(character.name, favour, owed, added=False), character.keeper | GMS)


class MatchFavour(Move, verb="repartee.match"):
    """Make `other`'s sheet agree with `character`'s on the Favours of that level which `character` owes, or holds."""

    by = Who.GM

    character: int
    other: int
    level: Level
    owed: bool

    def label(self, world: World) -> str:
        return f"a change to {name_of(world, self.other)}'s Favours"

    def missing(self, world: World) -> int:
        """How many such Favours the other sheet lacks. Negative if it has too many."""
        one, other = world.get(Character, self.character), world.get(Character, self.other)
        mine = favours_with(_favours_of(world, one, owed=self.owed), other.name)
        theirs = favours_with(_favours_of(world, other, owed=not self.owed), one.name)
        return sum(f.level is self.level for f in mine) - sum(f.level is self.level for f in theirs)

    def check(self, world: World) -> None:
        if not self.missing(world):
            raise Refusal("Those two sheets agree by now. /character show lists their Favours.")

    def apply(self, world: World) -> None:
        missing, other = self.missing(world), world.get(Character, self.other)
        change = record_favour if missing > 0 else strike_favour
        for _ in range(abs(missing)):
            change(world, other, name_of(world, self.character), self.level, owed=not self.owed)


def _count_favours(sheet: Sheet | None) -> Counter[tuple[str, Level, bool]]:
    if not isinstance(sheet, VersaillesSheet):
        return Counter()
    return Counter((fold(each.person), each.level, owed) for owed in (False, True) for each in sheet.favours(owed=owed))


def _match_or_ask_gm(world: World, one: Character, other: Character, level: Level, *, owed: bool) -> None:
    """Make `other`'s sheet agree with `one`'s, or else ask the GM to.

    The GM is asked because a player may not write on another's sheet, nor learn that an NPC exists. The GM is also
    asked if their own typing would put a secret NPC's name on a player's sheet.
    """
    match = MatchFavour(character=one.id, other=other.id, level=level, owed=owed)
    if one.id == other.id or other.game != VersaillesSheet.game or not (missing := match.missing(world)):
        return
    if (world.is_gm or one.owner == other.owner) and not (missing > 0 and is_secret_from(world, one, other.id)):
        match.apply(world)
    else:
        favour = Favour(person=other.name, level=level)
        world.emit(FavoursDiffer(one.id, one.name, other.id, favour, owed, added=missing > 0), GMS)


def match_other_sheets(world: World, changes: Sequence[SheetChange]) -> None:
    """For each Favour that was just added to a sheet or struck off, do the same on the other person's sheet."""
    changed = [(one, _count_favours(before)) for one, before in changes if one.game == VersaillesSheet.game]
    if not changed:
        return
    by_name = {fold(character.name): character for character in world.all(Character)}
    written = {one.id: _count_favours(world.get(VersaillesSheet, one.id)) for one, _ in changed}
    for one, was in changed:
        for person, level, owed in (written[one.id] - was) + (was - written[one.id]):
            if other := by_name.get(person):
                _match_or_ask_gm(world, one, other, level, owed=owed)
    if newcomers := {fold(one.name): one for one, before in changes if before is None and one.id in written}:
        _match_newcomers(world, newcomers)
    if len(newcomers) > 1:
        # A line for each Favour within a spreadsheet of NPCs would run to dozens of messages.
        world.events[:] = [(to, event) for to, event in world.events if not _is_routine(event, newcomers)]


def _is_routine(event: Event, newcomers: dict[str, Character]) -> bool:
    return isinstance(event, FavourChanged) and not event.no_room and fold(event.name) in newcomers


def _match_newcomers(world: World, newcomers: dict[str, Character]) -> None:
    """Give new characters the Favours that other sheets named them in before they were made."""
    brought = {name: _count_favours(world.get(VersaillesSheet, one.id)) for name, one in newcomers.items()}
    for sheet in world.all(VersaillesSheet):
        for person, level, owed in _count_favours(sheet):
            if person in newcomers and (fold(name_of(world, sheet.id)), level, not owed) not in brought[person]:
                _match_or_ask_gm(world, world.get(Character, sheet.id), newcomers[person], level, owed=owed)


def follow_rename(world: World, character: Character, old_name: str) -> None:
    """Rename the character in Favours, except where that would show a secret NPC to a player who has not met them."""
    sheets = [sheet for sheet in world.all(VersaillesSheet) if not is_secret_from(world, character, sheet.id)]
    written = [favour for sheet in sheets for favour in (*sheet.favours_held, *sheet.favours_owed)]
    pending = [repartee.pending for repartee in world.all(Repartee) if repartee.pending]
    written += [each.favour for each in pending if not is_secret_from(world, character, each.character)]
    for favour in favours_with(written, old_name):
        favour.person = character.name
