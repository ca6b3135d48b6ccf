"""Keeping a panel to the few controls that fit on a phone, with the rest one tap away."""

from collections.abc import Sequence

from bot.ui.parts import Button, Menu, Option, Row

PANEL_CONTROLS = 7


def controls_in(rows: Sequence[Row]) -> int:
    return sum(bool(row.options) if isinstance(row, Menu) else len(row) for row in rows)


def as_options(buttons: Sequence[Button]) -> list[Option]:
    return [Option(button.label, button.request, form=button.form) for button in buttons]


def fold_into_menu(rows: Sequence[Row], room: int = PANEL_CONTROLS) -> list[Row]:
    """Where there are more controls than `room`, the last buttons go in a menu."""
    menus = [row for row in rows if isinstance(row, Menu) and row.options]
    buttons = [button for row in rows if not isinstance(row, Menu) for button in row]
    kept = max(room - len(menus) - 1, 0)
    if len(buttons) <= kept + 1:
        return list(rows)
    return [buttons[:kept], *menus, Menu("Something else", as_options(buttons[kept:]))]
