"""Standing orders: giving them, and carrying them out."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.absence.unattended import try_move_for
from bot.engine.absence.undo_hold import queue_auto_moves_for
from bot.engine.characters import Character, characters_of
from bot.engine.conflicts import Conflict, conflict_of
from bot.engine.events import CALLER, Event, Notice
from bot.engine.moves import AsCharacter, Move, Request
from bot.engine.names import checksum
from bot.engine.records import PermanentRecord
from bot.engine.referees import Order, referee_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry

ON = "on"


class GivenOrder(BaseModel):
    model_config = ConfigDict(frozen=True)

    choice: str = ON
    # For an order with a watch: a digest of what it watches, in each conflict where it still holds.
    watching: dict[int, str] = Field(default_factory=dict)


class CharacterOrders(BaseModel):
    """One character's orders, by their system's name and their key, as in "holdem.check"."""

    model_config = ConfigDict(frozen=True)

    given: dict[str, GivenOrder] = Field(default_factory=dict)
    # If False, the orders are carried out only at a deadline, or while their player is away.
    at_once: bool = True


_NO_ORDERS = CharacterOrders()


class Orders(PermanentRecord, kind="orders"):
    """Stored under the player's id, so that whoever is handed a character does not inherit the orders."""

    characters: dict[int, CharacterOrders] = Field(default_factory=dict)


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


class OrderCarriedOut(Notice):
    topic: str
    name: str
    order: str


class OrderFailed(Notice):
    conflict: int
    topic: str
    name: str
    order: str
    reason: str


class OrderLapsed(Notice):
    topic: str
    name: str
    order: str


def orders_of(world: World, character: Character) -> CharacterOrders:
    orders = world.find(Orders, character.owner) if character.owner is not None else None
    return (orders and orders.characters.get(character.id)) or _NO_ORDERS


def _store(world: World, character: Character, **changes: object) -> None:
    orders = world.ensure(Orders, character.owner or 0)
    changed = orders_of(world, character).model_copy(update=changes)
    world.put(orders.but(characters={**orders.characters, character.id: changed}))


def drop_orders(world: World, character: Character) -> None:
    if character.owner and (orders := world.find(Orders, character.owner)):
        world.put(orders.but(characters={id_: s for id_, s in orders.characters.items() if id_ != character.id}))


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


def _watch_digest(world: World, order: Order[Any], conflict: Conflict, character: int) -> str:
    text = order.watch(world, conflict, character) if order.watch else ""
    return blake2s(text.encode(), digest_size=8).hexdigest()


def _watch_digests(world: World, key: str, character: int) -> dict[int, str]:
    """A digest of what that order watches now, for each of the character's conflicts that offers it."""
    conflicts = (conflict_of(world, waiting) for waiting in world.all(Waiting) if character in waiting.cast)
    return {
        conflict.id: _watch_digest(world, order, conflict, character)
        for conflict in conflicts
        for order in referee_of(conflict).orders
        if f"{referee_of(conflict).system}.{order.key}" == key
    }


def _given_in(world: World, conflict: Conflict, character: Character) -> Iterator[tuple[str, Order[Any], GivenOrder]]:
    referee, given = referee_of(conflict), orders_of(world, character).given
    if not given:
        return
    for order in referee.orders:
        key = f"{referee.system}.{order.key}"
        if key in given and (not order.watch or conflict.id in given[key].watching):
            yield key, order, given[key]


def drop_lapsed_orders(world: World, conflict: Conflict, character: Character) -> None:
    for key, order, given in _given_in(world, conflict, character):
        if order.watch and given.watching[conflict.id] != _watch_digest(world, order, conflict, character.id):
            watching = {id_: digest for id_, digest in given.watching.items() if id_ != conflict.id}
            left = GivenOrder(choice=given.choice, watching=watching)
            _store(world, character, given={**orders_of(world, character).given, key: left})
            world.emit(OrderLapsed(conflict.topic(), character.name, order.title), character.keeper)


def applicable_order(world: World, conflict: Conflict, character: Character) -> tuple[str, Move] | None:
    """The name and the move of the first order that applies to an awaited character. The move may be illegal."""
    for _, order, given in _given_in(world, conflict, character):
        if order.watch and given.watching[conflict.id] != _watch_digest(world, order, conflict, character.id):
            continue
        if order.choices and given.choice not in order.choices:
            continue
        if move := order.move(world, conflict, character.id, given.choice):
            return order.title + (f": {order.choices[given.choice]}" if order.choices else ""), move
    return None


def carry_out_order(world: World, conflict: Conflict, character: Character, *, report_faults: bool) -> str:
    """Returns the name of the order that was carried out, or nothing."""
    order, topic = applicable_order(world, conflict, character), conflict.topic()
    if order is None:
        return ""
    name, move = order
    reason = try_move_for(world, character, move)
    if reason and report_faults:
        world.emit(OrderFailed(conflict.id, topic, character.name, name, reason), character.keeper)
    return "" if reason else name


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
        _store(world, character, **changes)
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
            raise Refusal(f"“{order.title}” holds only in a running conflict. Give it once you are in one of {title}.")
        if self.seen not in (0, now := checksum(str(watching))):
            changed = f"Things have changed since “{order.title}” was offered. Look at the board first."
            raise Refusal(changed, [("Give it anyway", self.but(seen=now))])
        return GivenOrder(choice=self.choice, watching=watching)


class SetOrderTiming(OrdersChange, verb="orders.time"):
    at_once: bool = True

    def apply(self, world: World) -> None:
        self._change(world, at_once=self.at_once)
