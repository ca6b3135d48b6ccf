"""Declaring a feature, which is a system or a group of shared commands, and installing it in the registry."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

from discord import app_commands
from discord.ext.commands import Cog
from PIL.Image import Image

from bot.engine.characters import Sheet
from bot.engine.conflicts import Conflict
from bot.engine.events import Event
from bot.engine.hooks import Host, TableHooks
from bot.engine.moves import Request
from bot.engine.readers import Reader
from bot.engine.records import Stored
from bot.engine.referees import Referee
from bot.engine.scenarios.starter import Starter
from bot.engine.table import Settings
from bot.engine.world import World
from bot.pictures.picture import Picture
from bot.play.alarm_types import Alarm
from bot.play.primers import Primer
from bot.registry import DeclarationError, registry
from bot.ui.parts import Message
from bot.ui.presenting import Marked, Presenter

# Each of these modules has a `FEATURE`. The order is the one in which systems are listed to users.
MODULES = (
    "cogs.holdem",
    "cogs.l5r",
    "cogs.debate",
    "cogs.strife",
    "cogs.repartee",
    "cogs.parley",
    "cogs.play",
    "cogs.table",
    "cogs.character",
    "cogs.memory",
    "cogs.gm",
    "cogs.campaign",
    "cogs.hand",
    "cogs.help",
    "cogs.privacy",
)


class ConflictKind(NamedTuple):
    state: type[Conflict]
    referee: Referee[Any]
    presenter: Presenter[Any, Any]


@dataclass(frozen=True, kw_only=True, repr=False)
class Feature:
    name: str
    title: str = ""
    # Its requests, records, events, pictures and alarms are those that these define, and so are its functions
    # marked `@says`, `@shows` or `@handles`.
    packages: tuple[str, ...]
    cogs: tuple[Callable[[], Cog], ...] = ()
    # Cogs that are handed the bot.
    listeners: tuple[Callable[[Any], Cog], ...] = ()
    message_commands: tuple[app_commands.ContextMenu, ...] = ()
    conflicts: tuple[ConflictKind, ...] = ()
    sheet: type[Sheet] | None = None
    # Records of which a table has one each, besides its settings. They are exported with the table.
    table_records: tuple[type[Stored], ...] = ()
    settings: type[Settings] | None = None
    # Records keyed by a character's id, besides the sheet. They go wherever the character goes.
    character_records: tuple[type[Stored], ...] = ()
    readers: tuple[Reader[Any], ...] = ()
    hooks: TableHooks | None = None
    host: Host | None = None
    # What `/hand` shows of what the caller holds outside any conflict, or None when there is nothing.
    standing_panel: Callable[[World], Message | None] | None = None
    primer: Primer | None = None
    starter: Starter[Any] | None = None
    # For the recap's web page: what draws each of its cards, by the card's name as its wording gives it.
    cards: Mapping[str, Callable[[], Image]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"the feature {self.name}"


CORE = Feature(name="core", packages=("bot.engine", "bot.play", "bot.pictures"))


@cache
def install_all() -> None:
    install(CORE, *(importlib.import_module(name).FEATURE for name in MODULES))


def install(*features: Feature) -> None:
    """Raises `DeclarationError` for a key that is used twice, or an event that nothing words."""
    events: list[type[Event]] = []
    for feature in features:
        _add_listed(feature)
        for part in _defined_in(feature.packages):
            _add_found(part)
            if isinstance(part, type) and issubclass(part, Event):
                events.append(part)
    for event in events:
        if not event.__subclasses__() and registry.wordings.nearest(event) is None:
            raise DeclarationError(f"No function marked @says words {event.__module__}.{event.__name__}.")


def _add_listed(feature: Feature) -> None:
    registry.features.add(feature.name, feature)
    for state, referee, presenter in feature.conflicts:
        referee.system, referee.conflict = feature.name, state
        registry.referees.add(state.kind, referee)
        registry.presenters.add(state.kind, presenter)
        for order in referee.orders:
            # Two of a system's referees may list the same order.
            if registry.orders.get(key := f"{feature.name}.{order.key}") is not order:
                registry.orders.add(key, order)
    for reader in feature.readers:
        registry.readers.add(reader.name, reader)
    for setting in feature.settings.names() if feature.settings else ():
        registry.settings.add(setting, feature)
    if feature.sheet:
        registry.sheets.add(feature.sheet.game, feature.sheet)
    if feature.hooks:
        registry.hooks.add(feature.name, feature.hooks)
    if feature.host:
        registry.hosts.add(feature.name, feature.host)
    if feature.primer:
        registry.primers.add(feature.name, feature.primer)


def _defined_in(packages: tuple[str, ...]) -> Iterator[object]:
    for package in map(importlib.import_module, packages):
        inner = pkgutil.walk_packages(getattr(package, "__path__", ()), f"{package.__name__}.")
        for module in (package, *(importlib.import_module(found.name) for found in inner)):
            for name, part in list(vars(module).items()):
                defined = part.function if isinstance(part, Marked) else part
                if (getattr(defined, "__module__", ""), getattr(defined, "__name__", "")) == (module.__name__, name):
                    yield part


def _add_found(part: object) -> None:
    if isinstance(part, Marked):
        first = next(iter(get_type_hints(part.function).values()))
        for kind in get_args(first) or (first,):
            part.index.add(kind, part.function)
    elif isinstance(part, type):
        own = vars(part)
        if issubclass(part, Request) and "verb" in own:
            registry.requests.add(part.verb, part)
        elif issubclass(part, Stored) and "kind" in own:
            registry.records.add(part.kind, part)
        elif issubclass(part, Picture) and "name" in own:
            registry.pictures.add(part.name, part)
        elif issubclass(part, Alarm) and "purpose" in own:
            registry.alarms.add(part.purpose, part())
