"""The standing orders that /orders offers."""

from bot.engine.moves import Move
from bot.engine.referees import Order
from bot.engine.world import World
from bot.rules.debate.action_table import ROLLED_TECHNIQUES
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.dice_choices import ways_to_keep
from bot.rules.debate.state import Debate
from bot.rules.l5r.sheet_parts import Keeping
from bot.rules.l5r.techniques import RATIONED_SWITCHES


def _repeat_by_order(world: World, debate: Debate, actor: int, _choice: str) -> Move | None:
    """Repeat the last action, unless it spends a limited use or holds a speech, or an offer awaits an answer."""
    last, side = debate.participant(actor).last, debate.faction_of(actor)
    if last is None or side is None or side.declaration or debate.awaits_answer_from(side):
        return None
    # They may be awaited for something other than a turn, such as their dice or a duel.
    if not Declare(conflict=debate.id, actor=actor).allowed(world):
        return None
    is_rationed = last.technique and ROLLED_TECHNIQUES[last.technique].uses
    spends = is_rationed or RATIONED_SWITCHES.intersection(last.switches)
    return None if spends or last.speech else Repeat(conflict=debate.id, actor=actor)


def _keep_by_order(_world: World, debate: Debate, actor: int, choice: str) -> Move | None:
    ways = ways_to_keep(debate, actor)
    return ways[0 if choice == Keeping.HIGHEST else -1][0] if ways else None


ORDERS = (
    Order("repeat", "Repeat my declaration", "Each round, with no Void Point or limited use", _repeat_by_order),
    Order(
        "keep",
        "Keep Stress Dice in a debate",
        "Where the debate would ask",
        _keep_by_order,
        {Keeping.HIGHEST.value: "The highest total", Keeping.LEAST_STRIFE.value: "The least Strife"},
    ),
)
