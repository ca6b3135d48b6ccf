"""Keeping the commands that Discord has the same as ours. Another copy with the same token can overwrite them."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

from bot.ui.markup import COMMAND_IDS

log = logging.getLogger(__name__)

# The keys that are compared. Discord adds other keys, and leaves out any of these that is empty or false.
_KEYS = ("name", "type", "description", "required", "autocomplete", "value")
_BOUNDS = ("min_value", "max_value", "min_length", "max_length")
_SETS = ("channel_types", "contexts", "integration_types")


def _shape(node: Mapping[str, Any]) -> tuple[object, ...]:
    return (
        *(node.get(key) or None for key in _KEYS),
        *(node.get(key) for key in _BOUNDS),
        *(frozenset(node.get(key) or ()) for key in _SETS),
        *(tuple(map(_shape, node.get(key) or ())) for key in ("options", "choices")),
    )


def _shapes(commands: Iterable[Mapping[str, Any]]) -> set[tuple[object, ...]]:
    return set(map(_shape, commands))


async def commands_match(tree: app_commands.CommandTree[Any]) -> bool:
    """Whether Discord has the commands that we do. If so, note their ids, so that messages can link to them."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = await tree.client.http.get_global_commands(tree.client.application_id)
    if _shapes(ours) != _shapes(theirs):
        return False
    _remember_ids(tree, {command["name"]: int(command["id"]) for command in theirs})
    return True


async def sync_if_different(tree: app_commands.CommandTree[Any]) -> None:
    if not await commands_match(tree):
        _remember_ids(tree, {command.name: command.id for command in await tree.sync()})
        log.info("Synced %d commands", len(tree.get_commands()))


def _remember_ids(tree: app_commands.CommandTree[Any], ids: dict[str, int]) -> None:
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            COMMAND_IDS[f"/{command.qualified_name}"] = ids[(command.root_parent or command).name]
