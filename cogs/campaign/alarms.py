"""Reminding whoever is awaited, and acting when a deadline passes."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto

from bot.clock import now
from bot.delivery.members import DISCORD_FAILURES
from bot.delivery.outbox import to_room
from bot.engine.absence.deadlines import EnforceDeadline
from bot.engine.absence.timed_moves import TimedMove
from bot.engine.characters import owner_of
from bot.engine.gm.reminders import Remind
from bot.engine.rooms import channel_of, where_it_plays
from bot.engine.times import HOUR
from bot.engine.world import World
from bot.play.alarm_types import Alarm
from bot.play.context import Services
from bot.play.places import is_shut_out, warn_of_shut_out, why_cannot_post

# A deadline waits this long for Discord to recover. After that, the players' time starts again.
OUTAGE_GRACE = HOUR
Act = Callable[[Services, int, World, int], Awaitable[None]]


class Reach(Enum):
    """Whether the bot can post in a conflict's room."""

    OPEN = auto()
    # Discord's requests for the room are failing, or its posts are stuck.
    FAILING = auto()
    # It is locked or gone, or the bot lacks a permission there.
    CLOSED = auto()


async def _room_reach(services: Services, table: int, world: World, conflict: int) -> Reach:
    try:
        place = await services.courier.gm_channels.place(world.table.guild, where_it_plays(world, conflict))
    except DISCORD_FAILURES:
        return Reach.FAILING
    if place is None or why_cannot_post(place, place.permissions_for(place.guild.me)):
        return Reach.CLOSED
    return Reach.FAILING if services.courier.is_stuck((table, to_room(channel_of(world, conflict)))) else Reach.OPEN


async def _remind(services: Services, table: int, world: World, conflict: int) -> None:
    courier, place, move = services.courier, where_it_plays(world, conflict), Remind(conflict=conflict)
    is_lost = await _room_reach(services, table, world, conflict) is not Reach.OPEN
    players = {owner for actor in move.actors(world) if (owner := owner_of(world, actor))}
    shut_out = {
        user
        for user in players
        if not is_lost and await is_shut_out(courier, world.table.guild, place, user, if_unsure=False)
    }
    without_dms = tuple(user for user in players if courier.is_missing_dms(table, user))
    move = move.but(room_is_lost=is_lost, shut_out=tuple(shut_out), without_dms=without_dms)
    await services.runner.run_unprompted(table, move)
    if shut_out:
        await warn_of_shut_out(courier, table, world.table, {place: shut_out})


async def _enforce_deadline(services: Services, table: int, world: World, conflict: int) -> None:
    reach = await _room_reach(services, table, world, conflict)
    overdue = world.now - min(due for due, id_, _ in EnforceDeadline.times(world) if id_ == conflict)
    # While Discord is failing, do nothing: the alarm is still due, so it rings again.
    if reach is not Reach.FAILING or overdue >= OUTAGE_GRACE:
        move = EnforceDeadline(conflict=conflict, room_is_lost=reach is not Reach.OPEN)
        await services.runner.run_unprompted(table, move)


def _earliest_due(world: World, move: type[TimedMove]) -> float | None:
    return next((due for due, _, _ in move.times(world)), None)


async def _in_each_conflict(services: Services, table: int, move: type[TimedMove], act: Act) -> None:
    """Run `act` for each conflict that is due. Each gets its own move, so that it is told and undone in its room."""
    world = await services.table_cache.peek(table, now=now())
    if world is None:
        return
    faults = []
    for conflict in dict.fromkeys(conflict for due, conflict, _ in move.times(world) if due <= world.now):
        try:
            await act(services, table, world, conflict)
        except Exception as fault:
            faults.append(fault)
    # Raised only now, so that a fault in one conflict holds up no other.
    if faults:
        raise faults[0]


class Reminder(Alarm, purpose="reminder"):
    def due(self, world: World) -> float | None:
        return _earliest_due(world, Remind)

    async def ring(self, services: Services, table: int) -> None:
        await _in_each_conflict(services, table, Remind, _remind)


class Deadline(Alarm, purpose="deadline"):
    def due(self, world: World) -> float | None:
        return _earliest_due(world, EnforceDeadline)

    async def ring(self, services: Services, table: int) -> None:
        await _in_each_conflict(services, table, EnforceDeadline, _enforce_deadline)
