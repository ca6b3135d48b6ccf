"""What game time resets, and the numbers that the GM may correct."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine import roster
from bot.engine.characters import Character, name_of
from bot.engine.hooks import Span, TableHooks
from bot.engine.referees import Number
from bot.engine.world import World
from bot.rules.l5r.renaming import follow_rename
from bot.rules.l5r.saved import SavedRolls
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import MOST_POINTS, MOST_STRIFE, STANDINGS, Per
from bot.rules.l5r.state import Failure

RESETS = {
    Span.SCENE: "L5R: uses per scene come back, and effects that last a scene end",
    Span.DAY: "L5R: Void Points refill, uses per day come back, and effects that last a day end",
    Span.NIGHT: "L5R: techniques with uses per night come back",
}


def _set_strife(world: World, sheet: L5RSheet, strife: int) -> None:
    before, sheet.strife = sheet.model_copy(deep=True), strife
    roster.sheets_changed(world, [(world.get(Character, sheet.id), before)])


class L5RHooks(TableHooks):
    character_renamed = staticmethod(follow_rename)

    def scene_ends(self, world: World, conflicts: Sequence[int], characters: Sequence[int]) -> list[str]:
        sheets = [sheet for id_ in characters if (sheet := world.find(L5RSheet, id_))]
        for sheet in sheets:
            sheet.refresh(Per.ROUND)
            sheet.refresh(Per.SCENE)
            world.discard(Failure, sheet.id)
        return [RESETS[Span.SCENE]] if sheets else []

    def time_passes(self, world: World, span: Span) -> list[str]:
        for failure in world.all(Failure):
            world.delete(failure)
        sheets = world.all(L5RSheet)
        for sheet in sheets:
            sheet.refresh(Per.DAY if span is Span.DAY else Per.NIGHT)
            if span is Span.DAY:
                sheet.void_spent = 0
        return [RESETS[span]] if sheets else []

    def player_left(self, world: World, user: int) -> None:
        world.discard(SavedRolls, user)

    def character_removed(self, world: World, character: Character) -> None:
        for failure in world.all(Failure):
            if character.id in (failure.id, failure.contest.attack.target):
                world.delete(failure)

    def numbers(self, world: World) -> Iterator[Number]:
        for sheet in world.all(L5RSheet):
            name, number = name_of(world, sheet.id), partial(Number, character=sheet.id)
            yield number(name + "'s Void Points", sheet.void_points, sheet.set_void_points, 0, sheet.void)
            yield number(name + "'s Strife", sheet.strife, partial(_set_strife, world, sheet), 0, MOST_STRIFE)
            for standing in STANDINGS:
                change = partial(setattr, sheet, standing)
                yield number(name + f"'s {standing.title()} points", getattr(sheet, standing), change, 0, MOST_POINTS)
