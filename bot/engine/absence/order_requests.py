"""What /orders lists, and the moves that give and withdraw standing orders."""

from dataclasses import dataclass
from typing import Self

from bot.engine.absence.orders import ON, GivenOrder, orders_of, store_orders, watch_digest
from bot.engine.absence.undo_hold import queue_auto_moves_for
from bot.engine.characters import Character, characters_of
from bot.engine.conflicts import conflict_of
from bot.engine.events import CALLER, Event
from bot.engine.moves import AsCharacter, Move, Request
from bot.engine.names import checksum
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


@dataclass(frozen=True)
class ListedOrder:
    """An order as the panel shows it. `choice` is blank while it is not given."""

    key: str
    system: str
    title: str
    description: str
    choices: dict[str, str]
    choice: str
    # A checksum of what the order watches, for `GiveOrder.seen`.
    seen: int


class OrdersListed(Event):
    actor: int
    name: str
    orders: tuple[ListedOrder, ...]
    at_once: bool


def _orders_in_force(world: World, character: Character) -> dict[str, GivenOrder]:
    running, known = set(world.ids(Waiting)), registry.orders
    given = orders_of(world, character).given.items()
    return {
        key: each for key, each in given if key in known and (not known[key].watch or running & each.watching.keys())
    }


def _system_of(key: str) -> str:
    return key.partition(".")[0]


def _game_of(key: str) -> str | None:
    starter = registry.features[_system_of(key)].starter
    return starter.game if starter else None


def list_orders(world: World, character: Character) -> OrdersListed:
    """The orders on offer: for the character's own game, then for any other system where they play or have an order."""
    given, offered = _orders_in_force(world, character), []
    playing = [registry.referees[each.conflict_kind] for each in world.all(Waiting) if character.id in each.cast]
    systems = {referee.system for referee in playing} | {_system_of(key) for key in given}
    for key, order in sorted(registry.orders.items(), key=lambda each: _game_of(each[0]) != character.game):
        if _game_of(key) not in (None, character.game) and _system_of(key) not in systems:
            continue
        system, choice = registry.features[_system_of(key)].title, given[key].choice if key in given else ""
        # Reading a conflict through `world` would trigger its automatic moves.
        seen = checksum(str(_watch_digests(world.as_stored(), key, character.id))) if order.watch else 0
        offered.append(ListedOrder(key, system, order.title, order.description, dict(order.choices), choice, seen))
    return OrdersListed(character.id, character.name, tuple(offered), orders_of(world, character).at_once)


def _watch_digests(world: World, key: str, character: int) -> dict[int, str]:
    """A digest of what that order watches now, for each of the character's conflicts that offers it."""
    conflicts = (conflict_of(world, waiting) for waiting in world.all(Waiting) if character in waiting.cast)
    return {
        conflict.id: watch_digest(world, order, conflict, character)
        for conflict in conflicts
        for order in referee_of(conflict).orders
        if f"{referee_of(conflict).system}.{order.key}" == key
    }


class OrdersRequest(AsCharacter):
    def resolved(self, world: World) -> Self:
        Request.resolved(self, world)
        if world.is_gm and not self.actor and not characters_of(world, world.user):
            raise Refusal("Standing orders are for players' characters. Name one with as:, or use /gm auto for NPCs.")
        return super().resolved(world)

    def check(self, world: World) -> None:
        if (character := world.get(Character, self.actor)).owner is None:
            raise Refusal(f"{character.name} is an NPC, and takes no standing orders. /gm auto lets the bot play NPCs.")


class ShowOrders(OrdersRequest, verb="orders.show"):
    pass


class OrdersChange(OrdersRequest, Move):
    """Undo reverts the moves that follow from it, and not the orders."""

    ends_absence = False
    undo_label = "{actor}'s standing order"

    def _change(self, world: World, **changes: object) -> None:
        character = world.get(Character, self.actor)
        store_orders(world, character, **changes)
        queue_auto_moves_for(world, [self.actor])
        world.emit(list_orders(world, character), CALLER)


class GiveOrder(OrdersChange, verb="orders.give"):
    """A blank `choice` withdraws it, and a blank `order` withdraws them all."""

    order: str = ""
    choice: str = ""
    # A checksum of what the order watches, as that was when it was offered.
    seen: int = 0

    def apply(self, world: World) -> None:
        given = _orders_in_force(world, world.get(Character, self.actor))
        given = {key: each for key, each in given.items() if self.order not in ("", key)}
        self._change(world, given=given | ({self.order: self._new_order(world)} if self.choice else {}))

    def _new_order(self, world: World) -> GivenOrder:
        order = registry.orders.get(self.order)
        if order is None or self.choice not in (order.choices or [ON]):
            raise Refusal("There is no such order. /orders shows those that you can give.")
        if not order.watch:
            return GivenOrder(choice=self.choice)
        watching = _watch_digests(world, self.order, self.actor)
        if not watching:
            title = registry.features[_system_of(self.order)].title
            raise Refusal(f"“{order.title}” holds only in a running conflict. Give it during a game of {title}.")
        if self.seen not in (0, now := checksum(str(watching))):
            changed = f"Things have changed since “{order.title}” was offered. Look at the board first."
            raise Refusal(changed, [("Give it anyway", self.but(seen=now))])
        return GivenOrder(choice=self.choice, watching=watching)


class SetOrderTiming(OrdersChange, verb="orders.time"):
    at_once: bool = True

    def apply(self, world: World) -> None:
        self._change(world, at_once=self.at_once)
