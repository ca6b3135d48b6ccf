"""Finding the button, menu choices or form fields that a line means."""

from collections.abc import Sequence

from bot.rehearsal.errors import SceneError
from bot.rehearsal.matching import hint, is_named, starts
from bot.rehearsal.script import read_list
from bot.rehearsal.shown import Control, Shown, ShownOption

Tap = tuple[Control, list[str]]
FieldValue = str | bool | list[str]

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise SceneError(f"`{name}` is true or false, not `{text}`.")
    return _TRUTHS[text.lower()]


def find_taps(newest_first: Sequence[Shown], label: str) -> tuple[Shown, list[Tap]]:
    """The first message with such a control, and what to send. Choices from a split menu take a tap for each part."""
    placeholder, equals, choices = (piece.strip() for piece in label.partition("="))
    for shown in newest_first:
        menus = [part for part in shown.parts if equals and part.kind == "menu" and starts(part.label, placeholder)]
        buttons = [part for part in shown.parts if part.kind == "button" and starts(part.label, label)]
        if buttons:
            taps: list[Tap] = [(min(buttons, key=lambda part: (not is_named(part.label, label), part.disabled)), [])]
        elif menus:
            taps = _choose(sorted(menus, key=lambda menu: not is_named(menu.label, placeholder)), choices)
        else:
            continue
        for control, _ in taps:
            if control.disabled or not control.custom_id:
                raise SceneError(f"[{control.label}] is {'disabled' if control.disabled else 'only a link'}.")
        return shown, taps
    in_sight = (part for shown in newest_first for part in shown.parts)
    labels = [f"{part.label} = …" if part.kind == "menu" else part.label for part in in_sight]
    raise SceneError(f"No {'menu' if equals else 'button'} in sight starts with `{placeholder}`. {hint(label, labels)}")


def _choose(menus: Sequence[Control], text: str) -> list[Tap]:
    offered = [(menu, option) for menu in menus for option in menu.options]
    whole = any(is_named(option.label, text) for _, option in offered)
    chosen: dict[Control, list[str]] = {}
    for wanted in [text] if whole else read_list(text):
        menu, option = _best_option(offered, wanted)
        offered.remove((menu, option))
        chosen.setdefault(menu, []).append(option.value)
    taps = list(chosen.items()) or [(menus[0], [])]
    for menu, values in taps:
        if not menu.fewest <= len(values) <= menu.most:
            raise SceneError(f"[{menu.label}] takes {menu.fewest} to {menu.most} choices, not {len(values)}.")
    return taps


def _best_option(offered: Sequence[tuple[Control, ShownOption]], wanted: str) -> tuple[Control, ShownOption]:
    matches = (
        [pair for pair in offered if is_named(pair[1].label, wanted)]
        or [pair for pair in offered if pair[1].value.casefold() == wanted.casefold()]
        or [pair for pair in offered if starts(pair[1].label, wanted)]
    )
    if not matches:
        raise SceneError(f"The menu has no `{wanted}`. {hint(wanted, (option.label for _, option in offered))}")
    return matches[0]


def fill_form(form: Shown, given: dict[str, str]) -> dict[str, FieldValue]:
    """Each field's value by its id. A field that is not given keeps what it was prefilled with."""
    values = {field.custom_id: _prefilled(field) for field in form.parts}
    for name, text in given.items():
        field = _find_field(form.parts, name)
        if field.kind == "checkbox":
            values[field.custom_id] = read_truth(name, text)
        elif field.kind == "menu":
            values[field.custom_id] = _choose([field], text)[0][1] if text else []
        else:
            values[field.custom_id] = text
    return values


def _prefilled(field: Control) -> FieldValue:
    if field.kind == "menu":
        return [option.value for option in field.options if option.default]
    return bool(field.prefilled) if field.kind == "checkbox" else field.prefilled


def _find_field(fields: Sequence[Control], name: str) -> Control:
    matches = (
        [field for field in fields if field.custom_id.casefold() == name]
        or [field for field in fields if field.custom_id in (f"{name}_id", f"{name}_number")]
        or [field for field in fields if is_named(field.label, name)]
        or [field for field in fields if starts(field.label, name)]
    )
    if not matches:
        raise SceneError(f"The form has no `{name}`. {hint(name, (field.custom_id for field in fields))}")
    return matches[0]
