"""What every cog is built on: its group of commands, and autocomplete from what the caller may see."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_internals import autocomplete_of
from bot.engine.characters import Character, character_named, known_characters
from bot.engine.moves import AsCharacter
from bot.engine.names import clipped, fold, split_list
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play.context import Services, caller_of, is_member, tables_for, view_of
from bot.play.roster_reads import look_up

# Discord's limit on the length of a suggestion's value.
MOST_VALUE_LENGTH = 100
A = TypeVar("A", bound=AsCharacter)
Interaction = discord.Interaction
# A value, or a label and its value, which may be followed by other words that find it.
Suggestion = str | tuple[str, str] | tuple[str, str, str]
# What is offered for an option. It is given the options filled in so far.
Suggestions = Callable[[World, app_commands.Namespace], Iterable[Suggestion]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class _Host(Protocol):
    services: Services


def services_of(interaction: Interaction) -> Services:
    return cast("_Host", interaction.client).services


class Group(commands.GroupCog):
    """A top-level command with subcommands: `class Holdem(Group, name="holdem", description=...)`."""


def matching(suggested: Iterable[Suggestion], typed: str) -> list[app_commands.Choice[str]]:
    wanted, found = fold(typed), {}
    for suggestion in suggested:
        label, value, *others = (suggestion, suggestion) if isinstance(suggestion, str) else suggestion
        if len(value) <= MOST_VALUE_LENGTH and (
            not wanted or any(wanted in fold(text) for text in (label, value, clipped(label, 100), *others))
        ):
            found[value] = app_commands.Choice(name=clipped(label, 100), value=value)
            if len(found) == 25:
                break
    return list(found.values())


async def own_tables(interaction: Interaction, most: int | None = 10) -> AsyncIterator[tuple[int, World]]:
    """The tables that a command typed here could be for, among those that the caller runs or has a seat at."""
    services, caller = services_of(interaction), caller_of(interaction)
    for table in (await tables_for(services.table_cache, interaction))[:most]:
        world = await view_of(services, table, caller)
        if world is not None and (world.is_gm or world.user in world.table.seats):
            with suppress(Refusal):
                if await is_member(services, interaction, table):
                    yield table, world


def completes(suggestions: Suggestions) -> Autocomplete:
    """An autocomplete for members of the caller's table. A refusal inside `suggestions` offers nothing."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found, options = list[app_commands.Choice[str]](), interaction.namespace
        async for _, world in own_tables(interaction):
            with suppress(Refusal):
                found += await look_up(world, lambda view: matching(suggestions(view, options), typed))
        return list({choice.value: choice for choice in found}.values())[:25]

    return complete


_LABELLED: WeakSet[Autocomplete] = WeakSet()


def accepts_labels(autocomplete: Autocomplete) -> Autocomplete:
    """Marks an autocomplete whose labels differ from its values, so that `read_labels` accepts them."""
    _LABELLED.add(autocomplete)
    return autocomplete


async def read_labels(interaction: Interaction) -> None:
    """Replace each option's label with its value. Discord's client sends the label once a command has been edited."""
    command, data = interaction.command, cast("dict[str, Any]", interaction.data)
    if not isinstance(command, app_commands.Command):
        return
    while data.get("options") and "value" not in data["options"][0]:
        data = data["options"][0]
    parameters = {parameter.display_name: parameter.name for parameter in command.parameters}
    for option in data.get("options", ()):
        complete = option["name"] in parameters and autocomplete_of(command, parameters[option["name"]])
        if complete and complete in _LABELLED and not option.get("focused"):
            typed = option["value"]
            option["value"] = next((c.value for c in await complete(interaction, typed) if c.name == typed), typed)
            setattr(interaction.namespace, option["name"], option["value"])


def named_actor(world: World, options: app_commands.Namespace) -> int:
    """The character whom `as:` names, or 0."""
    name = getattr(options, "as")
    return character_named(world, name).id if name else 0


def resolve_own(world: World, request: A, options: app_commands.Namespace) -> A:
    """`request` resolved as the command would resolve it, for an autocomplete that offers something secret.

    It refuses a GM who names a player's character, since nobody would tell the player that they had looked.
    """
    if actor := named_actor(world, options):
        request = request.but(actor=actor)
    request = request.resolved(world)
    if request.actor > 0 and not world.get(Character, request.actor).is_played_by(world):
        raise Refusal("That is another player's.")
    return request


def _awaited_first(world: World, characters: Iterable[Character]) -> list[str]:
    conflicts = world.all(Waiting)
    cast_ = {id_ for waiting in conflicts for id_ in waiting.cast}
    awaited = {id_ for waiting in conflicts for id_, turn in waiting.turns.items() if turn.decision and not turn.secret}
    return [c.name for c in sorted(characters, key=lambda c: (c.id not in awaited, c.id not in cast_))]


@completes
def any_character(world: World, _: app_commands.Namespace) -> list[str]:
    return _awaited_first(world, known_characters(world))


@completes
def own_character(world: World, _: app_commands.Namespace) -> list[str]:
    return _awaited_first(world, (c for c in world.all(Character) if world.is_gm or c.owner == world.user))


def finished_part(typed: str | None) -> str:
    """What comes before the entry being typed in a comma-separated list. Each completion must repeat it."""
    head, comma, _ = (typed or "").rpartition(",")
    return f"{head}, " if comma else ""


def completes_list(one_name: Autocomplete) -> Autocomplete:
    """Completes the last name of a comma-separated list, leaving out the names that are in it already."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        before, choices = finished_part(typed), await one_name(interaction, typed.rpartition(",")[2])
        listed = set(map(fold, split_list(before)))
        return matching((before + choice.value for choice in choices if fold(choice.value) not in listed), "")

    return complete


character_list = completes_list(any_character)
