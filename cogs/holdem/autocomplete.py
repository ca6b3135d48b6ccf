"""What /holdem's options offer as one types."""

from discord import app_commands

from bot.engine.world import World
from bot.play.cog import Suggestion, completes, finished_part, resolve_own
from bot.rules.holdem.actions import Exchange
from bot.rules.holdem.cards import in_order, read_cards, spoken_name


@completes
def held_cards(world: World, options: app_commands.Namespace) -> list[Suggestion]:
    """Complete the last card of a list. Each label equals its value, because the label is what stays in the box."""
    move = resolve_own(world, Exchange(), options)
    named = read_cards(before := finished_part(options.cards))
    held = in_order(
        [card for each in move.conflict_in(world).participants if each.character == move.actor for card in each.cards]
    )
    spellings = {card: card[:-1] + spoken_name(card).split()[-1][0].upper() for card in held if card not in named}
    return [
        (before + card, before + card, f"{before}{typed} {before}{spoken_name(card)}")
        for card, typed in spellings.items()
    ]
