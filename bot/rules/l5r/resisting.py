"""The defender's side of a contest, which their standing orders play for them."""

from dataclasses import replace

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS, Event
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.contest import Throw, plan_throw
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.void import reset_void_limit, why_no_void


class VoidInDefence(Event):
    """For the defender's keeper and the GMs."""

    name: str
    attacker: str
    left: int


def could_spend_void(world: World, defence: Throw) -> bool:
    barred = why_no_void(named_sheet(world, defence.character), on_a_roll=True)
    return not (barred or defence.plan.attempt.void or any(modifier.no_void for modifier in defence.plan.modifiers))


def spends_void_by_order(world: World, defence: Throw) -> bool:
    is_ordered = named_sheet(world, defence.character).sheet.void_defence is Policy.ALWAYS
    return is_ordered and could_spend_void(world, defence)


def with_void_by_order(world: World, defence: Throw) -> Throw:
    """The defence with a Void Point on it, if their order is always to spend one and they can."""
    reset_void_limit(world, defence.character)
    if not spends_void_by_order(world, defence):
        return defence
    return plan_throw(world, defence.character, replace(defence.plan.attempt, void=True), defence.target, defence.extra)


def pay(world: World, defence: Throw) -> None:
    who = named_sheet(world, defence.character)
    plans.pay(who, defence.plan)
    if defence.plan.attempt.void:
        spent = VoidInDefence(who.name, name_of(world, defence.target), who.sheet.void_points)
        world.emit(spent, keeper_of(world, defence.character) | GMS)
