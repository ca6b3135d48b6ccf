"""Discord's limits that the simulated server lets pass. Each function lists the ways they are broken."""

import re
from collections.abc import Iterator, Sequence

from bot.rehearsal.shown import Payload, Shown
from bot.ui.components import Json, file_shown_by, walk

_SLASH_COMMAND = 1
_SUBCOMMAND, _GROUP = 1, 2
_MOST_COMMANDS = {_SLASH_COMMAND: 100, 2: 15, 3: 15}
_NAME = re.compile(r"[\w'-]{1,32}")
_LARGEST_FILE = 10 * 1024 * 1024
# Measured by other bots' authors, and not documented. The overheads are for a component, an option and a picture.
_LARGEST_MESSAGE = 10_170
_PART_BYTES, _OPTION_BYTES, _PICTURE_BYTES = 12, 8, 320
_WORDS = ("content", "label", "description", "placeholder", "custom_id", "value")
_ONE_LINE = 1
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def command_tree_faults(commands: Sequence[Payload]) -> list[str]:
    """`commands` is the JSON that a sync sends."""
    faults: list[str] = []
    for kind, most in _MOST_COMMANDS.items():
        names = [command["name"] for command in commands if command.get("type", _SLASH_COMMAND) == kind]
        faults += _list_faults("The command tree", "commands", names, most)
    for command in commands:
        name = command["name"]
        if command.get("type", _SLASH_COMMAND) != _SLASH_COMMAND:
            faults += _length_faults(f"The name of `{name}`", name, 32)
            continue
        faults += _node_faults(f"/{name}", command)
        if (size := command_size(command)) > 8000:
            faults.append(f"/{name} has {size:,} characters, over 8,000.")
    return faults


def command_size(node: Payload) -> int:
    """The characters of every name, description and choice under a command."""
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(command_size(child) for key in ("options", "choices") for child in node.get(key) or ())


def _node_faults(path: str, node: Payload) -> Iterator[str]:
    if not _NAME.fullmatch(node["name"]) or node["name"] != node["name"].lower():
        yield f"The name of {path} is not 1 to 32 lower-case letters, digits, dashes or underscores."
    yield from _length_faults(f"The description of {path}", node.get("description", ""), 100)
    yield from choice_faults(path, node.get("choices") or ())
    if node.get("choices") and node.get("autocomplete"):
        yield f"{path} has both choices and autocomplete."
    options = node.get("options") or ()
    yield from _list_faults(path, "options", [option["name"] for option in options], 25)
    required = [bool(option.get("required")) for option in options if option["type"] not in (_SUBCOMMAND, _GROUP)]
    if required != sorted(required, reverse=True):
        yield f"{path} has a required option after an optional one."
    for option in options:
        yield from _node_faults(f"{path} {option['name']}", option)


def choice_faults(path: str, choices: Sequence[Payload]) -> Iterator[str]:
    if len(choices) > 25:
        yield f"{path} has {len(choices)} choices, over 25."
    for choice in choices:
        yield from _length_faults(f"A choice's name in {path}", choice["name"], 100)
        yield from _length_faults(f"A choice's value in {path}", str(choice["value"]), 100)


def file_faults(shown: Shown) -> Iterator[str]:
    for name, data in shown.files.items():
        if len(data) > _LARGEST_FILE:
            yield f"{name} has {len(data):,} bytes, over 10 MiB."
        if name.lower().endswith(_PICTURES):
            yield from _length_faults(f"The alt text of {name}", shown.alt_texts.get(name, ""), 1024)


def control_faults(shown: Shown) -> Iterator[str]:
    for control in shown.parts:
        if sum(option.default for option in control.options) > control.most:
            yield f"The menu `{control.label}` starts with more options chosen than it allows."
        if control.kind == "text" and control.style == _ONE_LINE and "\n" in str(control.prefilled):
            yield f"The one-line box `{control.label}` starts with a line break in it."


def size_faults(layout: Sequence[Json]) -> Iterator[str]:
    size = 0
    for part in walk(layout):
        inner = [*part.get("options", ()), *part.get("items", ())]
        size += _PART_BYTES + _OPTION_BYTES * len(inner) + (_PICTURE_BYTES if file_shown_by(part) else 0)
        size += sum(len((each.get(key) or "").encode()) for each in (part, *inner) for key in _WORDS)
    if size > _LARGEST_MESSAGE:
        yield f"A message takes about {size:,} bytes, over {_LARGEST_MESSAGE:,}."


def edit_faults(edit: Payload) -> Iterator[str]:
    listed = {each.get("filename") for each in edit.get("attachments") or ()}
    for name in filter(None, map(file_shown_by, walk(edit.get("components") or ()))):
        if name not in listed:
            yield f"An edit shows {name}, but does not list it among the attachments to keep."


def _length_faults(what: str, text: str, most: int) -> Iterator[str]:
    if not 1 <= len(text) <= most:
        yield f"{what} has {len(text)} characters, not 1 to {most}."


def _list_faults(owner: str, what: str, names: list[str], most: int) -> Iterator[str]:
    if len(names) > most:
        yield f"{owner} has {len(names)} {what}, over {most}."
    if len(set(names)) < len(names):
        yield f"{owner} has two {what} of one name."
