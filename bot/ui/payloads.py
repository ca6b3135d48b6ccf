"""Fitting controls and forms to Discord's limits, as the JSON that its API takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.names import clipped, clipped_apart
from bot.engine.refusal import Refusal
from bot.ui.components import BLOCK_BYTES, BUTTON, CHECKBOX, LABEL, MENU, ROW, TEXT_INPUT, Json, bytes_in
from bot.ui.controls import MARK_LENGTH, Op, Origin, action, fits, mark_of
from bot.ui.markup import plain
from bot.ui.parts import Button, Choice, Form, Menu, Option, Part, Row, Text

ROWS = 5
BUTTONS = 5
OPTIONS = 25
_ONE_LINE, _PARAGRAPH = 1, 2


def _chunks(items: Sequence[Any], size: int) -> list[list[Any]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def _one_line(text: str) -> str:
    return " ".join(plain(text).split()) or "…"


def _label(text: str, most: int) -> str:
    return clipped(_one_line(text), most)


def action_rows(row: Row, origin: Origin, index: Iterator[int]) -> list[Json]:
    if not isinstance(row, Menu):
        buttons = [_button(button, origin, next(index)) for button in row]
        return [{"type": ROW, "components": chunk} for chunk in _chunks(buttons, BUTTONS)]
    target = Op.PICK if row.request is None else action(row.request, field=row.field)
    chunks = _chunks(row.options, OPTIONS)
    menus = [
        {
            "type": MENU,
            "custom_id": origin.custom_id(next(index), target),
            "placeholder": _label(row.placeholder, 140) + (f" ({number} of {len(chunks)})" if len(chunks) > 1 else ""),
            "options": _fit_options(chunk),
            "min_values": min(row.least, len(chunk)),
            "max_values": min(row.most, len(chunk)),
        }
        for number, chunk in enumerate(chunks, 1)
    ]
    return [{"type": ROW, "components": [menu]} for menu in menus]


def _button(button: Button, origin: Origin, index: int) -> Json:
    mark = mark_of(button.cost) if button.cost and fits(button.request, spare=MARK_LENGTH + 1) else ""
    custom_id = origin.custom_id(index, action(button.request, form=button.form, sure=button.sure), mark)
    return {"type": BUTTON, "style": int(button.style), "label": _label(button.label, 80), "custom_id": custom_id}


def _fit_options(options: Sequence[Option]) -> list[Json]:
    """The words of a full menu are cut shorter if it would not fit a message."""
    for most in (100, 50, 25):
        built = _options(options, most)
        if bytes_in(built) <= BLOCK_BYTES:
            break
    return built


def _options(options: Sequence[Option], most: int = 100) -> list[Json]:
    labels = [_one_line(option.label) for option in options]
    return [
        _option(each, clipped_apart(label, labels, most), most) for each, label in zip(options, labels, strict=True)
    ]


def _option(option: Option, label: str, most: int) -> Json:
    value = option.value if isinstance(option.value, str) else action(option.value, form=option.form)
    built: Json = {"label": label, "value": value}
    if option.description:
        built["description"] = _label(option.description, most)
    if option.chosen:
        built["default"] = True
    return built


def without_empty_menus(form: Form) -> Form:
    """Discord refuses a form that has a menu with no options."""
    empty = [part for part in form.parts if isinstance(part, Choice) and not part.options]
    if any(part.required for part in empty) or len(empty) == len(form.parts):
        raise Refusal("There is nothing to choose from for that just now. /hand shows how things stand.")
    return replace(form, parts=[part for part in form.parts if part not in empty])


def modal(form: Form, origin: Origin) -> Json:
    return {
        "custom_id": origin.custom_id(0, action(form.request)),
        "title": _label(form.title, 45),
        "components": [_part(part) for part in form.parts],
    }


def _within_one_menu(options: Sequence[Option]) -> list[Option]:
    """The options that fit, in their order. Those not chosen are cut first, so that a form sent unchanged holds."""
    places = sorted(range(len(options)), key=lambda place: not options[place].chosen)[:OPTIONS]
    return [options[place] for place in sorted(places)]


def _part(part: Part) -> Json:
    inner: Json = {"custom_id": part.field}
    if isinstance(part, Text):
        style = _PARAGRAPH if part.most > 200 else _ONE_LINE
        inner |= {"type": TEXT_INPUT, "style": style, "required": part.required, "max_length": part.most}
        if part.value:
            inner["value"] = part.value[: part.most]
        if part.placeholder:
            inner["placeholder"] = _label(part.placeholder, 100)
    elif isinstance(part, Choice):
        options = _options(_within_one_menu(part.options))
        inner |= {"type": MENU, "options": options, "required": part.required}
        inner |= {"min_values": int(part.required), "max_values": min(part.most, len(options))}
    else:
        inner |= {"type": CHECKBOX, "default": part.ticked}
    built = {"type": LABEL, "label": _label(part.label, 45), "component": inner}
    return built | ({"description": _label(part.description, 100)} if part.description else {})
