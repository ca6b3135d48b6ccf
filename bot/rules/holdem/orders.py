"""The standing orders that /orders offers."""

from bot.engine.moves import Move
from bot.engine.referees import Order
from bot.engine.world import World
from bot.rules.holdem.actions import See, Stand
from bot.rules.holdem.state import Hand, Phase

UNTIL_THE_RIVER = "river"


def _check_by_order(world: World, hand: Hand, actor: int, choice: str) -> Move | None:
    participant = hand.participant(actor)
    would_miss_exchanges = hand.river_is_out and participant.exchanges and choice == UNTIL_THE_RIVER
    if hand.phase is not Phase.BETTING or participant.level < hand.level or would_miss_exchanges:
        return None
    return See(conflict=hand.id, actor=actor)


def _stand_by_order(world: World, hand: Hand, actor: int, choice: str) -> Move | None:
    return Stand(conflict=hand.id, actor=actor) if hand.phase is Phase.LAST_EXCHANGES else None


ORDERS = (
    Order(
        "check",
        "Check unless raised",
        "Stay in at the stakes that you have accepted. A raise still waits for you.",
        _check_by_order,
        {UNTIL_THE_RIVER: "Until I can exchange cards", "always": "Even if I could exchange cards"},
    ),
    Order("stand", "Keep my cards after a call", "Go to the showdown without exchanging.", _stand_by_order),
)
