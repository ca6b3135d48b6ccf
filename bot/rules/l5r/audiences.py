"""Who is told what of a roll from a sheet."""

from dataclasses import dataclass, replace

from bot.engine.characters import Character, keeper_of
from bot.engine.events import CALLER, GMS, TABLE, Audience, Event
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.l5r.results import PoolResult, Rolled, Summed, plausible_total
from bot.rules.l5r.settings import settings
from bot.rules.l5r.state import SheetContest, Sight
from bot.rules.l5r.techniques import TECHNIQUES


class SentToGm(Event):
    pass


class ForThread(Event):
    """A result for a thread that the bot cannot post in. It is shown as a public follow-up to the caller's answer."""

    result: Rolled | Summed


def room_of_roll(world: World, sight: Sight) -> Room | None:
    """The room to tell a roll in, if any. A roll for everyone has none, unless it is made in a private room."""
    if world.here is None or world.fault_here or (sight is Sight.EVERYONE and not world.here.private):
        return None
    return world.here


@dataclass(frozen=True, slots=True)
class RollAudience:
    """Who rolled, at whom if anyone, and who is to see it."""

    sight: Sight
    roller: int
    target: int
    room: Room | None

    @classmethod
    def of(cls, contest: SheetContest) -> "RollAudience":
        return cls(contest.sight, contest.attack.character, contest.attack.target, contest.room)

    def tell(self, world: World, *, table: Rolled | Summed, gm: Event, player: Event) -> None:
        if self.sight.is_open and self.room:
            world.emit(table, replace(TABLE, room=self.room))
        elif self.sight is Sight.EVERYONE:
            world.emit(table)
        elif self.sight is Sight.THREAD:
            world.emit(ForThread(table), CALLER)
        self.tell_privately(world, gm=gm, player=SentToGm() if self.sight is Sight.GM else player)

    def tell_privately(self, world: World, *, gm: Event, player: Event) -> None:
        # Rolling against someone reveals something of their sheet, so the GM always sees a player do it.
        if self.sight is not Sight.ME or (self.target and not world.sees_gm_secrets):
            world.emit(gm, GMS)
        elif world.sees_gm_secrets:
            world.emit(gm, CALLER)
        if audience := self._player_audience(world):
            world.emit(player, audience)

    def _player_audience(self, world: World) -> Audience | None:
        """Who gets the roller's own version of the result. A GM who rolls for a player in secret tells them nothing."""
        if not world.sees_gm_secrets:
            return CALLER
        for_player = world.get(Character, self.roller).owner not in (None, world.user)
        return keeper_of(world, self.roller) if for_player and self.sight not in (Sight.GM, Sight.ME) else None


def tell_result(world: World, contest: SheetContest, result: Rolled) -> None:
    RollAudience.of(contest).tell(
        world, table=_for_table(world, contest, result), gm=result, player=_for_player(contest, result)
    )


def tell_roller(world: World, contest: SheetContest, event: Event) -> None:
    RollAudience.of(contest).tell_privately(world, gm=event, player=event)


def _stated_tn(contest: SheetContest) -> int | None:
    """The TN before Raises, or None if it comes from the target's sheet and so is secret."""
    technique = TECHNIQUES.get(contest.attack.plan.attempt.technique)
    return None if technique and technique.tn_per_insight else contest.attack.base


def _total_only(side: PoolResult, rival: PoolResult) -> PoolResult:
    """Hide the dice and plan of a roll from a sheet. Typed dice stay. An unopposed side is its own `rival`."""
    return replace(side, total=plausible_total(side.total, rival.total), roll=None, plan=None) if side.what else side


def without_sheets(result: Rolled, tn: int | None) -> Rolled:
    """The result with only its totals, and with `tn` in place of the true TN."""
    return replace(result, sides=tuple(map(_total_only, result.sides, reversed(result.sides))), tn=tn, exact=False)


def _for_table(world: World, contest: SheetContest, result: Rolled) -> Rolled:
    if settings(world).open_numbers:
        return replace(result, sides=tuple(replace(side, plan=None) for side in result.sides))
    return without_sheets(result, _stated_tn(contest))


def _for_player(contest: SheetContest, result: Rolled) -> Rolled:
    mine = result.sides[0]
    if not contest.attack.target or mine.plan is None:
        return result
    known, base = mine.plan.known(), _stated_tn(contest)
    told = without_sheets(result, None if base is None else known.tn(base))
    return replace(told, sides=(replace(told.sides[0], roll=mine.roll, plan=known), *told.sides[1:]))
