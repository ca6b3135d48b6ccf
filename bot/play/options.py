"""Declaring a slash command, with each option described once."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import discord
from discord import app_commands

from bot.engine.characters import character_named
from bot.engine.moves import Request
from bot.engine.world import World
from bot.play.cog import Autocomplete, Interaction, own_character, services_of
from bot.play.context import InteractionContext
from bot.play.places import Channel
from bot.play.room_option import enter_room
from bot.play.runner import Ask
from bot.registry import registry


@dataclass(frozen=True)
class SlashOption:
    """`type` is any that discord.py takes, such as `Range[int, 0, 10]`. `name` is shown in place of the keyword.

    `choices` has a label for each member of an enum. For `command`, `find` looks up what was typed, such as a name.
    """

    description: str
    type: Any = str
    required: bool = False
    complete: Autocomplete | None = None
    choices: Mapping[Any, str] = field(default_factory=dict)
    name: str = ""
    find: Callable[[World, Any], object] | None = None

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def choice_for(self, sent: object) -> object:
        """The enum's member for a choice's value, which is what Discord sends. Anything else is left as it is."""
        return next((member for member in self.choices if member == sent), sent)


# Last in a command whose request can be made for a named character.
AS = SlashOption("Who acts", complete=own_character, name="as")
# For a command that starts a conflict, which then plays there.
ROOM = SlashOption("Where it plays. Default: here, or the table's channel", Channel)


def command(
    name: str, description: str, build: Callable[..., Ask], /, **options: SlashOption
) -> app_commands.Command[Any, ..., None]:
    """A command for a cog's class. `build` is a request's class, or any function of the options that were filled in.

    It may return a function of the world. The options `as_=AS` and `room=ROOM` are not passed to it.
    A request whose class has a `@handles` function goes to that, as it does from a button.
    """
    kind = build if isinstance(build, type) and issubclass(build, Request) else None

    async def serve(context: InteractionContext, as_: str = "", room: Channel | None = None, **typed: Any) -> None:
        finds = {key: find for key in typed if (find := options[key].find)}

        def ask(world: World) -> Request:
            if kind and finds:
                # Check authority before looking up names, since a failed look-up's refusal can list other names.
                Request.resolved(kind.model_construct(), world)
            built = build(**typed | {key: find(world, typed[key]) for key, find in finds.items()})
            request = built if isinstance(built, Request) else built(world)
            return request.but(actor=character_named(world, as_).id) if as_ else request

        await enter_room(context, room, ask)
        if kind and (handler := registry.handlers.nearest(kind)):
            await handler(ask(await context.world(ask)) if finds or as_ else kind(**typed), context)
        else:
            await context.run(ask)

    return handler_command(name, description, serve, **options)


def handler_command(
    name: str, description: str, handle: Callable[..., Awaitable[None]], /, **options: SlashOption
) -> app_commands.Command[Any, ..., None]:
    """A command that is more than one request. `handle` takes the context, and the options that were filled in."""

    async def callback(_cog: object, interaction: Interaction, /, **typed: Any) -> None:
        filled = {key: options[key].choice_for(value) for key, value in typed.items() if value is not None}
        async with InteractionContext(services_of(interaction), interaction) as context:
            await handle(context, **filled)

    return _build_command(name, description, callback, options)


def message_command(
    name: str, handle: Callable[[InteractionContext, discord.Message], Awaitable[None]]
) -> app_commands.ContextMenu:
    """A command in the menu of someone's post."""

    async def callback(interaction: Interaction, message: discord.Message) -> None:
        interaction.extras["rerun"] = lambda again: callback(again, message)
        async with InteractionContext(services_of(interaction), interaction) as context:
            await handle(context, message)

    return app_commands.ContextMenu(name=name, callback=callback)


def _build_command(
    name: str, description: str, callback: Any, options: dict[str, SlashOption]
) -> app_commands.Command[Any, ..., None]:
    """discord.py reads a command's options from its callback's signature, and takes a dotted name for a method's."""
    usual = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter("self", usual), inspect.Parameter("interaction", usual)]
    for key, option in options.items():
        default = inspect.Parameter.empty if option.required else None
        parameters.append(inspect.Parameter(key, usual, default=default, annotation=option.type))
        if choices := [app_commands.Choice(name=label, value=each.value) for each, label in option.choices.items()]:
            app_commands.choices(**{key: choices})(callback)
    callback.__signature__, callback.__qualname__ = inspect.Signature(parameters), f"Cog.{name}"
    for decorate in (
        app_commands.describe(**{key: option.description for key, option in options.items()}),
        app_commands.rename(**{key: option.name for key, option in options.items() if option.name}),
        app_commands.autocomplete(**{key: option.complete for key, option in options.items() if option.complete}),
    ):
        decorate(callback)
    return app_commands.Command(name=name, description=description, callback=callback)
