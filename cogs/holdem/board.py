"""Hold'em's public board, on which the stakes stand out most."""

from dataclasses import replace

from bot.engine.names import counted
from bot.rules.holdem.actions import Exchange
from bot.rules.holdem.draw import Grant
from bot.rules.holdem.state import Phase, PokerConflict
from bot.rules.holdem.view import PokerView, public_view
from bot.ui.markup import lines, small
from bot.ui.parts import Button, Message, Row, Style
from bot.ui.presenting import Presenter
from cogs.holdem.gm_panel import approval_buttons, gm_panel, lobby_rows
from cogs.holdem.panels import panel
from cogs.holdem.phrases import EMOJI, ladder_text, participant_lines, stakes_heading, table_line
from cogs.holdem.pictures import TablePicture
from cogs.holdem.turn import turn_buttons, turn_notes


def _rows(view: PokerView) -> list[Row]:
    if view.raise_is_waiting:
        return [[replace(button, label=f"{button.label} (GM)") for button in approval_buttons(view)]]
    if view.up is None:
        return lobby_rows(view)
    buttons = turn_buttons(view, view.up)
    if view.has_just_escalated:
        buttons.append(Button("Grant a draw (GM)", Grant(conflict=view.id)))
    if not view.may_exchange:
        return [buttons]
    # A bet or a stand ends the turn, so exchanging comes first.
    exchange = Button(f"Exchange ({view.up.exchanges} left)", Exchange(conflict=view.id), Style.PRIMARY, form=True)
    rest = [replace(buttons[0], style=Style.PLAIN), *buttons[1:]]
    return [[exchange, *rest[:2]], rest[2:]] if len(rest) > 3 else [[exchange, *rest]]


def _lobby_note(view: PokerView) -> str:
    if view.phase is not Phase.LOBBY:
        return ""
    joined = f"{counted(len(view.participants), 'character')} so far. " if view.participants else ""
    return small(f"{joined}Whoever loses suffers these stakes. A Rating is how many cards you get, and may exchange.")


def _board(view: PokerView, *parts: str) -> Message:
    return Message(
        lines(stakes_heading(view), table_line(view), *participant_lines(view), *parts, _lobby_note(view)),
        _rows(view),
        TablePicture(table=view.table, more_to_come=bool(view.to_come)) if view.table else None,
    )


class PokerPresenter(Presenter[PokerConflict, PokerView]):
    emoji = EMOJI
    colour = 0x2E8B57
    panel_label = "My hand"

    view = staticmethod(public_view)
    panel = staticmethod(panel)
    gm_panel = staticmethod(gm_panel)

    def board(self, view: PokerView) -> Message:
        return _board(view, turn_notes(view))

    def status(self, view: PokerView) -> Message:
        return _board(view, ladder_text(view, in_full=True) if view.level else "", turn_notes(view))
