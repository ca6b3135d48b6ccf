"""The defender's side of a contest, which their standing orders play for them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS, Event
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.holdings import Order
from bot.rules.l5r.modifiers import Attempt, Modifier, party
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.system import settings
from bot.rules.l5r.techniques import rerolls, take_reroll
from bot.rules.l5r.undertakings import Undertaking
from bot.rules.l5r.void import renew_outside_rounds, void_barred


@dataclass(frozen=True)
class VoidInDefence(Event):
    """For the defender's keeper and the GMs."""

    name: str
    attacker: str
    left: int


@dataclass(frozen=True)
class DefenceRerolled(Event):
    """For the defender's keeper and the GMs."""

    name: str
    attacker: str
    source: str


def resistance(world: World, defender: int, attempt: Attempt, attacker: int, extra: Iterable[Modifier] = ()) -> Plan:
    return plans.plan(party(world, defender), attempt, party(world, attacker), extra, odd_die=settings(world).odd_die)


def could_spend_void(world: World, defender: int, planned: Plan) -> bool:
    barred = void_barred(party(world, defender), on_a_roll=True) or any(m.no_void for m in planned.modifiers)
    return not barred and not planned.attempt.void


def by_order(world: World, defender: int, attempt: Attempt, attacker: int) -> Attempt:
    """The defence with a Void Point on it, if their order is always to spend one and they can."""
    renew_outside_rounds(world, defender)
    wanted = party(world, defender).sheet.void_defence is Order.ALWAYS
    able = wanted and could_spend_void(world, defender, resistance(world, defender, attempt, attacker))
    return replace(attempt, void=True) if able else attempt


def pay(world: World, defender: int, planned: Plan, attacker: int) -> None:
    who = party(world, defender)
    plans.pay(who, planned)
    if planned.attempt.void:
        spent = VoidInDefence(who.name, name_of(world, attacker), who.sheet.void_points)
        world.emit(spent, keeper_of(world, defender) | GMS)


def prepared(world: World, undertaking: Undertaking) -> Undertaking:
    """With the defence checked and paid for. Orders answer only an open roll, since using one tells its owner."""
    if undertaking.defence is None:
        return undertaking
    defender, attacker, attempt = undertaking.target, undertaking.actor, undertaking.defence.attempt
    renew_outside_rounds(world, defender)
    if undertaking.sight.is_open:
        attempt = by_order(world, defender, attempt, attacker)
    planned = resistance(world, defender, attempt, attacker, undertaking.opposed_extra)
    plans.check(party(world, defender), planned)
    pay(world, defender, planned, attacker)
    return replace(undertaking, opposed=planned)


def rerolled(world: World, undertaking: Undertaking) -> Undertaking | None:
    """With the defender's second try, if they have one. Nobody waits here, so an order to ask takes it."""
    if undertaking.defence is None or undertaking.is_defence_rerolled or not undertaking.sight.is_open:
        return None
    who = party(world, undertaking.target)
    offered = [] if who.sheet.rerolls is Order.NEVER else rerolls(who, undertaking.defence.attempt)
    if not offered:
        return None
    reroll = offered[0]
    take_reroll(who, reroll)
    told = DefenceRerolled(who.name, name_of(world, undertaking.actor), reroll.source)
    world.emit(told, keeper_of(world, undertaking.target) | GMS)
    modifiers = (*undertaking.opposed_extra, *reroll.extra)
    again = resistance(world, undertaking.target, reroll.attempt, undertaking.actor, modifiers)
    return replace(undertaking, opposed=again, is_defence_rerolled=True)
