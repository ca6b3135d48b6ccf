"""Routing every button, menu and form by its `custom_id`, which is why they work after a restart."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, cast

import discord

from bot.engine.admission import Stale
from bot.engine.moves import Request
from bot.engine.refusal import Refusal
from bot.play.context import InteractionContext, Services
from bot.play.which_table import ChooseTable
from bot.registry import registry
from bot.ui import components, controls
from bot.ui.components import Json
from bot.ui.controls import Op, Value
from bot.ui.markup import clean
from bot.ui.parts import Message
from bot.ui.presenting import Marked, P, V


def handles(function: Callable[P, V]) -> Marked[P, V]:
    """Marks the handler of a control that needs more than the rules, or has no table. It checks authority itself."""
    return Marked(registry.handlers, function)


def handle(request: Request, context: InteractionContext) -> Awaitable[object]:
    handler = registry.handlers.nearest(type(request))
    return handler(request, context) if handler else context.run(request)


@handles
async def handle_choose_table(choice: ChooseTable, context: InteractionContext) -> None:
    if rerun := context.services.questions.answer(context.caller.user, choice):
        # The command makes its own answer.
        context.reply.cancel_deferral()
        context.interaction.extras["table"] = choice.table
        await rerun(context.interaction)
    else:
        await context.say(Message("I no longer have that command. Type it again."))


def clean_input(data: Any) -> Any:
    """Interaction data with every string made safe to put in a message."""
    if isinstance(data, str):
        return clean(data)
    if isinstance(data, list):
        return [clean_input(item) for item in data]
    if isinstance(data, dict):
        return {key: clean_input(value) for key, value in data.items()}
    return data


async def serve_control(services: Services, interaction: discord.Interaction) -> None:
    async with InteractionContext(services, interaction) as context:
        data = cast("Json", interaction.data)
        chosen: list[str] = clean_input(data.get("values", []))
        _check_offered(context, data["custom_id"], data.get("values", []))
        control = controls.read(data["custom_id"], chosen[0] if chosen else None)
        values = {control.field: chosen} if control.field else dict(_form_values(data.get("components", [])))
        # A press can be doubled, and a panel can be open twice, so the receipt is of what was asked.
        asked = control.request and control.request.verb + control.request.model_dump_json()
        where = interaction.channel_id if control.request and control.request.starts_here else ""
        pressed = f"{interaction.user.id}|{control.op}|{asked}{where}|{values}"
        receipt = hashlib.blake2s(pressed.encode(), digest_size=8).hexdigest()
        is_tap = control.op is Op.DO and interaction.type is discord.InteractionType.component
        context.for_control(control.origin, receipt, wants_form=control.op is Op.FORM, is_single_tap=is_tap)
        context.written = [value for value in values.values() if isinstance(value, str)]
        context.caller.agreed, context.caller.has_written = control.agreed, any(context.written)
        context.caller.left_a_box_blank = not all(map(str.strip, context.written))
        if control.origin.table:
            await context.check_membership()
            if await services.table_cache.was_lost(control.origin.table, control.origin.stamp):
                raise Refusal(f"{Stale()} /hand shows how things stand.")
        if control.request is not None:
            await handle(controls.filled(control.request, values) if values else control.request, context)


def _check_offered(context: InteractionContext, custom_id: str, chosen: list[str]) -> None:
    """Refuse a value that the menu did not offer. A value can be a whole request, and a client can send any."""
    for menu in components.controls_in(context.reply.pressed) if chosen else ():
        if menu["custom_id"] == custom_id and not set(chosen) <= {each["value"] for each in menu.get("options", ())}:
            raise Refusal("That is no longer one of the choices. Choose again.")


def _form_values(parts: list[Json]) -> Iterator[tuple[str, Value]]:
    for part in parts:
        if "component" in part or "components" in part:
            yield from _form_values(part.get("components") or [part["component"]])
        elif "custom_id" in part:
            value = part.get("values", part.get("value"))
            yield part["custom_id"], clean_input("" if value is None else value)
