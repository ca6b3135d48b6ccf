"""The standing orders that /orders offers."""

from bot.engine.moves import Move
from bot.engine.referees import Order
from bot.engine.world import World
from bot.rules.repartee.actions import Pass
from bot.rules.repartee.state import Repartee


def _pass_move(_world: World, repartee: Repartee, actor: int, _choice: str) -> Move | None:
    return Pass(conflict=repartee.id, actor=actor) if repartee.has_begun else None


def _cards_showing(_world: World, repartee: Repartee, _actor: int) -> str:
    return " ".join(f"{side.number}:{side.laid.card}" for side in repartee.face_up)


ORDERS = (
    Order(
        "pass",
        "Pass until a card changes",
        "Your turns go by until someone lays a card or concedes.",
        _pass_move,
        watch=_cards_showing,
    ),
)
