"""The buttons for a character's moves other than playing a card, which their panel and the GM's share."""

from bot.engine.world import World
from bot.rules.repartee.actions import Concede, Participate, Pass
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.lobby import LayOpening
from bot.rules.repartee.state import Repartee
from bot.rules.repartee.turns import TakeBackFavour
from bot.ui.parts import Button, Style, allowed
from cogs.repartee.forms import ReputationDraft
from cogs.repartee.phrases import PARTICIPATE_LABEL, opening_button


def turn_buttons(world: World, repartee: Repartee, actor: int) -> list[Button]:
    if not repartee.sides:
        return allowed(world, opening_button(LayOpening(conflict=repartee.id, actor=actor)))
    return allowed(
        world,
        Button(PARTICIPATE_LABEL, Participate(conflict=repartee.id, actor=actor), form=True),
        Button("Pass", Pass(conflict=repartee.id, actor=actor)),
    )


def reputation_button(repartee: Repartee, actor: int) -> Button:
    return Button("Reputation (free)", ReputationDraft(conflict=repartee.id, actor=actor))


def rarer_buttons(world: World, repartee: Repartee, actor: int) -> list[Button]:
    id_ = repartee.id
    return allowed(
        world,
        reputation_button(repartee, actor),
        Button("Cash a Favour", CashFavour(conflict=id_, actor=actor), form=True),
        Button("Take the Favour back", TakeBackFavour(conflict=id_, actor=actor)),
        Button("Concede", Concede(conflict=id_, actor=actor), Style.DANGER, form=True),
    )
