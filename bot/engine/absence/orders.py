"""Standing orders: storing them, and carrying them out."""

from collections.abc import Iterator
from hashlib import blake2s
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.absence.unattended import try_move_for
from bot.engine.characters import Character
from bot.engine.conflicts import Conflict
from bot.engine.events import Notice
from bot.engine.linking import with_linked
from bot.engine.moves import Move
from bot.engine.records import PermanentRecord
from bot.engine.referees import Order, referee_of
from bot.engine.world import World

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


def store_orders(world: World, character: Character, **changes: object) -> None:
    orders = world.ensure(Orders, character.owner or 0)
    changed = orders_of(world, character).model_copy(update=changes)
    world.put(orders.but(characters={**orders.characters, character.id: changed}))


def drop_orders(world: World, character: Character) -> None:
    if character.owner and (orders := world.find(Orders, character.owner)):
        world.put(orders.but(characters={id_: s for id_, s in orders.characters.items() if id_ != character.id}))


def watch_digest(world: World, order: Order[Any], conflict: Conflict, character: int) -> str:
    text = order.watch(world, conflict, character) if order.watch else ""
    return blake2s(text.encode(), digest_size=8).hexdigest()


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
        if order.watch and given.watching[conflict.id] != watch_digest(world, order, conflict, character.id):
            watching = {id_: digest for id_, digest in given.watching.items() if id_ != conflict.id}
            left = GivenOrder(choice=given.choice, watching=watching)
            store_orders(world, character, given={**orders_of(world, character).given, key: left})
            world.emit(OrderLapsed(conflict.topic(), character.name, order.title), character.keeper)


def applicable_order(world: World, conflict: Conflict, character: Character) -> tuple[str, Move] | None:
    """The name and the move of the first order that applies to an awaited character. The move may be illegal.

    A conflict that plays inside this one takes its turns here, so its orders are tried too.
    """
    if not orders_of(world, character).given:
        return None
    played_here = (each for each in with_linked(world, conflict) if each.id != referee_of(conflict).host(conflict))
    return next(filter(None, (_first_order(world, each, character) for each in played_here)), None)


def _first_order(world: World, conflict: Conflict, character: Character) -> tuple[str, Move] | None:
    for _, order, given in _given_in(world, conflict, character):
        if order.watch and given.watching[conflict.id] != watch_digest(world, order, conflict, character.id):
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
