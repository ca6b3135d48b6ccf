"""A player who is away until a date."""

from collections.abc import Iterator
from enum import StrEnum

from bot.engine.absence.orders import Orders, drop_orders
from bot.engine.absence.undo_hold import queue_auto_moves_for
from bot.engine.characters import Character, characters_of, owner_of
from bot.engine.events import CALLER, GMS, Event, Notice
from bot.engine.hooks import TableHooks
from bot.engine.moves import Move, Request
from bot.engine.records import PermanentRecord
from bot.engine.refusal import Refusal
from bot.engine.times import read_moment
from bot.engine.world import World

MOST_DAYS = 365


class Cover(StrEnum):
    """What is played where no standing order applies: the harmless move, or the bot's choice."""

    ORDERS = "orders"
    BOT = "bot"


class Away(PermanentRecord, kind="away"):
    """Stored under the player's id. It is kept after the absence, since their deadlines count from its end."""

    until: float
    cover: Cover


class CaughtUp(PermanentRecord, kind="caught-up"):
    """The last move of which the player with this id was told by /catchup."""

    serial: int = 0


class WentAway(Notice):
    name: str
    until: float
    cover: Cover


class AwayConfirmed(Event):
    until: float
    cover: Cover


class CameBack(Notice):
    name: str


class WelcomedBack(Event):
    pass


class PlayedWhileAway(Event):
    name: str


def absence_of(world: World, user: int | None) -> Away | None:
    away = world.find(Away, user) if user else None
    return away if away and away.until > world.now else None


def is_away(world: World, character: int) -> bool:
    return absence_of(world, owner_of(world, character)) is not None


def come_back(world: World) -> None:
    if away := absence_of(world, world.user):
        world.put(away.but(until=world.now))
        world.emit(CameBack(world.table.name_of(world.user)), GMS)
        world.emit(WelcomedBack(), CALLER)


class ShowAway(Request, verb="away.show"):
    cover: Cover = Cover.ORDERS


class GoAway(Move, verb="away.go"):
    """Undo reverts the moves that follow from it, and not the absence."""

    ends_absence = False
    undo_label = "the moves made as {caller} went away"

    until: str
    cover: Cover = Cover.ORDERS

    def check(self, world: World) -> None:
        if not characters_of(world, world.user):
            raise Refusal("You have no character here for anyone to play. A GM can use /gm auto and /gm shelve.")

    def apply(self, world: World) -> None:
        until = read_moment(self.until, world.now, MOST_DAYS)
        world.put(Away(id=world.user, until=until, cover=self.cover))
        world.emit(WentAway(world.table.name_of(world.user), until, self.cover), GMS)
        world.emit(AwayConfirmed(until, self.cover), CALLER)
        queue_auto_moves_for(world, [each.id for each in characters_of(world, world.user)])


class ComeBack(Move, verb="away.end"):
    ends_absence = False
    undo_label = "{caller}'s return"

    def apply(self, world: World) -> None:
        if not absence_of(world, world.user):
            raise Refusal("You are not away. /away until: says that you will be.")
        come_back(world)


class MarkCaughtUp(Move, verb="catchup.mark"):
    internal_only = True
    ends_absence = False
    undo_label = "{caller}'s catching up"

    serial: int

    def apply(self, world: World) -> None:
        world.put(CaughtUp(id=world.user, serial=self.serial))


class AbsenceHooks(TableHooks):
    def left_out_of_export(self, world: World) -> Iterator[str]:
        has_orders = any(each.given for orders in world.all(Orders) for each in orders.characters.values())
        if has_orders or any(absence_of(world, user) for user in world.table.seats):
            yield "What players have set with /orders or /away. They will need to set it again."

    def player_left(self, world: World, user: int) -> None:
        for model in (Away, Orders, CaughtUp):
            world.discard(model, user)

    def character_removed(self, world: World, character: Character) -> None:
        drop_orders(world, character)
