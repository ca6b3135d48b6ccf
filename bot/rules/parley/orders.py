"""The standing orders that /orders offers."""

from bot.engine.moves import Move
from bot.engine.referees import Order
from bot.engine.world import World
from bot.rules.parley import actions
from bot.rules.parley.state import Parley, Phase


def turn_was_vetoed(parley: Parley) -> bool:
    """Whether a veto gave back the current turn. Making the same action for its player would only reroll it."""
    return bool(parley.extra) and parley.extra[-1].vetoed


def _pass(_world: World, parley: Parley, actor: int, _choice: str) -> Move | None:
    return actions.Pass(conflict=parley.id, actor=actor) if parley.phase is Phase.DEBATING else None


def _repeat(_world: World, parley: Parley, actor: int, _choice: str) -> Move | None:
    proposed = parley.proposals(actor)
    if parley.phase is not Phase.DEBATING or not proposed or turn_was_vetoed(parley):
        return None
    return actions.Propose(conflict=parley.id, actor=actor, argument_number=proposed[-1])


# Neither order casts a vote.
ORDERS = (
    Order(
        "repeat", "Keep backing my argument", "Each turn, Propose what you last proposed, with the same trait.", _repeat
    ),
    Order("pass", "Let my turn go by", "Keep quiet each turn. You are still asked to vote.", _pass),
)
