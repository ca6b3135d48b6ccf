"""Turning a command's typed options into the values that its synced definition asks for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from discord import AppCommandOptionType as Type

from bot.rehearsal.controls import read_truth
from bot.rehearsal.errors import SceneError
from bot.rehearsal.matching import hint, is_named
from bot.rehearsal.script import Command
from bot.rehearsal.server import Server
from bot.rehearsal.shown import Payload

_LONGEST_TEXT = 6000


def read_options(command: Command, server: Server, folder: Path) -> dict[str, object]:
    leaves = _commands(server)
    if command.name not in leaves:
        raise SceneError(_unknown_command_error(command.name, list(leaves)))
    declared = {option["name"]: option for option in leaves[command.name]}
    for name in command.options:
        if name not in declared:
            raise SceneError(f"/{command.name} has no option `{name}`. {hint(name, declared)}")
    return {name: _value(declared[name], text, server, folder) for name, text in command.options.items()}


def read_typed(typed: str, server: Server) -> tuple[str, dict[str, object]]:
    """Parse a command as Discord's message box does: an option's name ends a value, and unnamed text is the first's."""
    leaves, line = _commands(server), " ".join(typed.removeprefix("/").split())
    name = next((leaf for leaf in leaves if f"{line} ".lower().startswith(f"{leaf} ")), None)
    if name is None:
        raise SceneError("There is no such command. Type / and choose from the list.")
    declared = {option["name"]: option for option in leaves[name]}
    unnamed, *named = re.split(rf" ({'|'.join(declared) or '$'}):", line[len(name) :])
    texts = dict(zip(declared, [unnamed] if unnamed else [], strict=False))
    texts |= dict(zip(named[::2], named[1::2], strict=True))
    if any(Type(declared[key]["type"]) is Type.attachment for key in texts):
        raise SceneError(f"To attach a file, choose /{name} from the list that opens as you type.")
    return name, read_options(Command(name, {key: text.strip() for key, text in texts.items()}), server, Path())


def _commands(server: Server) -> dict[str, Sequence[Payload]]:
    return dict(_leaves([root for root in server.commands if root["type"] == 1]))


def _leaves(nodes: Sequence[Payload], path: str = "") -> Iterator[tuple[str, Sequence[Payload]]]:
    for node in nodes:
        options = node.get("options") or ()
        if options and Type(options[0]["type"]) in (Type.subcommand, Type.subcommand_group):
            yield from _leaves(options, f"{path}{node['name']} ")
        else:
            yield path + node["name"], options


def _unknown_command_error(name: str, known: list[str]) -> str:
    for leaf in known:
        if name.startswith(f"{leaf} "):
            return f"/{leaf} takes its options as name:value, so `{name.removeprefix(leaf).strip()}` needs a name."
    family = [leaf for leaf in known if leaf.split()[0] == name.split()[0]]
    return f"There is no /{name}. {hint(f'/{name}', (f'/{leaf}' for leaf in family or known))}"


def _value(option: Payload, text: str, server: Server, folder: Path) -> object:
    name = option["name"]
    if choices := option.get("choices"):
        return _choice(name, text, choices)
    match Type(option["type"]):
        case Type.integer | Type.number as kind:
            return _number(name, text, whole=kind is Type.integer)
        case Type.boolean:
            return read_truth(name, text)
        case Type.user | Type.mentionable:
            return server.member(text.removeprefix("@").lower())
        case Type.channel:
            return server.channel(text.removeprefix("#").lower())
        case Type.role:
            return server.role(text.removeprefix("@"))
        case Type.attachment:
            return _upload(text, folder)
    if not 1 <= len(text) <= _LONGEST_TEXT:
        raise SceneError(f"Discord takes 1 to {_LONGEST_TEXT:,} characters for `{name}`, not {len(text):,}.")
    return text


def _choice(name: str, text: str, choices: Sequence[Payload]) -> object:
    for key in ("value", "name"):
        for choice in choices:
            if is_named(str(choice[key]), text):
                return choice["value"]
    raise SceneError(f"`{name}` cannot be `{text}`. {hint(text, (str(choice['value']) for choice in choices))}")


def _number(name: str, text: str, *, whole: bool) -> float:
    try:
        return int(text) if whole else float(text)
    except ValueError:
        raise SceneError(f"`{name}` is a {'whole number' if whole else 'number'}, not `{text}`.") from None


def _upload(text: str, folder: Path) -> tuple[str, bytes]:
    try:
        path = folder / text if (folder / text).exists() else Path(text)
        return path.name, path.read_bytes()
    except OSError as error:
        raise SceneError(f"Cannot read the file `{text}`: {error.strerror}.") from None
