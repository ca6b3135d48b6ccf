"""A character's private panel: their cards, and their moves when they are up."""

from bot.engine.names import counted
from bot.engine.world import World
from bot.rules.holdem.actions import Exchange
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.state import PokerConflict
from bot.rules.holdem.view import PokerView, public_view
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Menu, Message, Row
from cogs.holdem.phrases import card_options, hand_line, stakes_text, table_line
from cogs.holdem.pictures import HandPicture
from cogs.holdem.turn import turn_buttons, turn_notes


def turn_rows(world: World, conflict: PokerConflict, view: PokerView) -> list[Row]:
    """The controls of whoever is up, for a private panel, since the menu shows their cards."""
    if view.up is None:
        return []
    actor = view.up.character
    participant, exchange = conflict.participant(actor), Exchange(conflict=conflict.id, actor=actor)
    rows: list[Row] = [turn_buttons(view, view.up, actor)]
    if view.may_exchange and exchange.allowed(world):
        placeholder = f"Exchange up to {counted(participant.exchanges, 'card')}"
        options = card_options(participant.cards, conflict.table)
        rows.insert(0, Menu(placeholder, options, exchange, "cards", most=participant.exchanges))
    return rows


def stakes_and_table(view: PokerView) -> str:
    top = view.ladder[-1]
    return small(lines(f"Stakes {stakes_text(top.text, top.damage)}", table_line(view)))


def panel(world: World, conflict: PokerConflict, actor: int) -> Message:
    participant, view = conflict.participant(actor), public_view(world, conflict)
    name = shown_name(world, participant)
    if not participant.cards:
        doing = "has folded" if participant.folded else "is in, and waits for the deal"
        return Message(lines(f"{bold(name)} {doing}.", stakes_and_table(view)))
    is_up = view.up is not None and view.up.character == actor
    waiting = f"Waiting for {view.up.name if view.up else 'the GM'}."
    return Message(
        lines(
            hand_line(name, participant.cards, conflict.table),
            stakes_and_table(view),
            *((turn_notes(view), "Your turn.") if is_up else (waiting,)),
        ),
        turn_rows(world, conflict, view) if is_up else [],
        HandPicture(hand=tuple(participant.cards), table=view.table),
    )
