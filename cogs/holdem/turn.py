"""The buttons of whoever is up, and the line that explains a choice when they first meet it."""

from bot.engine.waiting import GM
from bot.rules.holdem.actions import Call, Fold, Raise, See, Stand
from bot.rules.holdem.draw import Escalate
from bot.rules.holdem.state import LEVELS, Phase
from bot.rules.holdem.view import ParticipantView, PokerView
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Style
from cogs.holdem.phrases import SHORT_STAKES, stakes_text


def turn_buttons(view: PokerView, up: ParticipantView, actor: int = 0) -> list[Button]:
    """The main move is first. With no actor they belong to whoever presses them."""
    can_raise = len(view.ladder) < LEVELS
    if view.is_draw or view.phase is Phase.LAST_EXCHANGES:
        buttons = [Button("Stand (keep these cards)", Stand(conflict=view.id, actor=actor), Style.PRIMARY)]
        if view.is_draw and can_raise and up.character != GM:
            buttons.append(Button("Escalate (+1 draw)", Escalate(conflict=view.id, actor=actor), form=True))
        return buttons
    see = "See the raise" if up.level < view.level else "See (stay in)"
    buttons = [Button(see, See(conflict=view.id, actor=actor), Style.PRIMARY)]
    if view.phase is Phase.BETTING:
        if can_raise:
            buttons.append(Button("Raise", Raise(conflict=view.id, actor=actor), form=True))
        buttons.append(Button("Call (showdown)", Call(conflict=view.id, actor=actor)))
    return [*buttons, Button("Fold", Fold(conflict=view.id, actor=actor), Style.DANGER, form=True)]


def folding_cost(view: PokerView, up: ParticipantView) -> str:
    own, top = view.ladder[up.level], view.ladder[-1]
    if up.level == view.level:
        return ""
    note = " (no damage)" if own.text == top.text and not own.damage else ""
    return f"Folding loses only {stakes_text(own.text, own.damage, SHORT_STAKES)}{note}"


def _betting_lesson(view: PokerView, up: ParticipantView) -> str:
    if view.phase is Phase.LAST_EXCHANGES:
        return ""
    if up.level < view.level:
        # Someone above the opening stakes has met a raise before.
        may_call = view.phase is Phase.BETTING
        call = f" {bold('Call')} stays in without accepting them, and ends the betting." if may_call else ""
        return "" if up.level else f"{bold('See')} accepts the new stakes.{call} The winner's stakes apply."
    if len(view.table) == 1 and not view.level:
        return (
            f"The best poker hand wins, and the rest suffer the stakes. {bold('Raise')} makes them worse, "
            f"{bold('Call')} ends the betting, and {bold('Fold')} gives in."
        )
    return ""


def _exchange_lesson(view: PokerView, up: ParticipantView) -> str:
    if view.is_draw and not view.level and up.exchanges == up.rating:
        escalate = f" {bold('Escalate')} buys one more with worse stakes." if up.character != GM else ""
        return f"The better poker hand wins. A draw exchanges one card for a new one.{escalate}"
    if view.may_exchange and not view.is_draw and not up.had_turn_to_exchange and up.exchanges == up.rating:
        first = "" if view.phase is Phase.LAST_EXCHANGES else ", before betting"
        swapped = f"up to {up.exchanges} cards for new ones" if up.exchanges > 1 else "a card for a new one"
        return f"{bold('Exchange')} swaps {swapped}{first}."
    return ""


def turn_notes(view: PokerView) -> str:
    if (up := view.up) is None or up.is_npc:
        return ""
    betting = "" if view.is_draw else _betting_lesson(view, up)
    may_fold = view.phase in (Phase.BETTING, Phase.ANSWERING)
    return small(lines(_exchange_lesson(view, up), betting, folding_cost(view, up) if may_fold else None))
