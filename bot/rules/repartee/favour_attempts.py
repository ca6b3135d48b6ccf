"""Attempts to gain or shed a Favour: how hard one is, and the limit of one a day for each pair."""

from collections.abc import Callable

from pydantic import Field

from bot.engine.characters import Character, name_of, sheet_of
from bot.engine.files.references import PointsToCharacters
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.rules.repartee.courtier import Level
from bot.rules.repartee.favour_sheets import favours_with
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import FavourAttempt


class AttemptsToday(PointsToCharacters, Record, kind="repartee.attempts"):
    """The pairs of characters between whom a Favour was sought on `day`, lower id first."""

    day: int = 0
    pairs: list[tuple[int, int]] = Field(default_factory=list)

    def repoint(self, new_id: Callable[[int], int]) -> None:
        self.pairs = [(min(ids), max(ids)) for pair in self.pairs if all(ids := [*map(new_id, pair)])]


def _pairs_today(world: World) -> list[tuple[int, int]]:
    attempts = world.ensure(AttemptsToday)
    return attempts.pairs if attempts.day == world.ensure(Calendar).day else []


def checked_attempt(world: World, asker: int, target: Character, level: Level | None, *, shed: bool) -> FavourAttempt:
    """Build an attempt at a Favour, or refuse it. With `shed` and no level, it sheds the greatest Favour owed."""
    sheet, name = world.get(VersaillesSheet, asker), name_of(world, asker)
    levels = [level] if level else []
    if shed:
        levels = [each.level for each in favours_with(sheet.favours_owed, target.name) if level in (None, each.level)]
    if not levels:
        raise Refusal(f"{name} owes {target.name} no such Favour. /character show lists them.")
    if tuple(sorted((asker, target.id))) in _pairs_today(world):
        raise Refusal(
            f"{name} and {target.name} have had their one attempt at a Favour today. "
            "Try again once the GM starts a new day, with /gm day."
        )
    distance = sheet_of(world, VersaillesSheet, target.id).station.distance_above(sheet.station)
    return FavourAttempt(target=target.id, target_name=target.name, level=max(levels), shed=shed, distance=distance)


def spend_attempt(world: World, asker: int, target: int) -> None:
    pairs = [*_pairs_today(world), (min(asker, target), max(asker, target))]
    world.put(AttemptsToday(day=world.ensure(Calendar).day, pairs=pairs))
