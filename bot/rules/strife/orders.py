"""Standing orders: those that /orders offers, and the moves that set those kept on the sheet."""

from typing import Any

from bot.engine.absence.away import Cover, absence_of
from bot.engine.absence.orders import orders_of
from bot.engine.characters import Character, name_of
from bot.engine.events import CALLER
from bot.engine.moves import Move
from bot.engine.referees import Order
from bot.engine.world import World
from bot.rules.l5r.modifiers import AsSamurai, named_sheet
from bot.rules.l5r.sheet_parts import Keeping, Policy
from bot.rules.strife.actions import TakeStance
from bot.rules.strife.dice.choices import HIGHEST, LEAST, Keep, sensible_choice
from bot.rules.strife.events import OrderSet, VoidOrderSet
from bot.rules.strife.intents import Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.schools import INSCRUTABLE
from bot.rules.strife.state import Scene

SENSIBLE = "sensible"


def _keep_by_order(world: World, holder: Any, actor: int, choice: str) -> Move | None:
    if not holder.dice_to_keep(actor) or holder.guard_asked_of(actor):
        return None
    if choice == SENSIBLE:
        return sensible_choice(world, holder, actor)
    return Keep(conflict=holder.id, actor=actor, choice=choice)


KEEP_ORDER = Order(
    "keep",
    "Keep my dice for me",
    "The highest dice may cost Strife",
    _keep_by_order,
    {HIGHEST: "The highest", LEAST: "The least Strife", SENSIBLE: "The cheapest that will do"},
)


class SetOrder(AsSamurai, Move, verb="strife.order"):
    undo_label = "{actor}'s standing order"

    order: Keeping

    def apply(self, world: World) -> None:
        sheet(world, self.actor).keeping = self.order
        world.emit(OrderSet(name_of(world, self.actor), self.order), CALLER)


class SetDefence(AsSamurai, Move, verb="strife.defence"):
    undo_label = "{actor}'s standing order"

    order: Policy

    def apply(self, world: World) -> None:
        sheet(world, self.actor).void_defence = self.order
        world.emit(VoidOrderSet(name_of(world, self.actor), self.order, is_for_contests=True), CALLER)


class SetGuard(AsSamurai, Move, verb="strife.vigil"):
    undo_label = "{actor}'s standing order"

    order: Policy

    def check(self, world: World) -> None:
        INSCRUTABLE.check(named_sheet(world, self.actor))

    def apply(self, world: World) -> None:
        sheet(world, self.actor).void_reactions = self.order
        world.emit(VoidOrderSet(name_of(world, self.actor), self.order), CALLER)


def _harmless_move_follows(world: World, character: Character) -> bool:
    away = absence_of(world, character.owner)
    return away.cover is Cover.ORDERS if away else not orders_of(world, character).at_once


def _take_stance(world: World, scene: Scene, actor: int, choice: str) -> Move | None:
    """Fire is not taken only to pass in it, which would cost Honor for nothing."""
    if choice == Stance.FIRE and _harmless_move_follows(world, world.get(Character, actor)):
        return None
    take = TakeStance(conflict=scene.id, actor=actor, stance=Stance(choice))
    return take if take.allowed(world) else None


STANCE_ORDER = Order(
    "stance",
    "Open each turn in a stance",
    "You still choose the action. Void is the whole turn, and Fire costs Honor each time",
    _take_stance,
    {stance.value: stance.title() for stance in Stance},
)
