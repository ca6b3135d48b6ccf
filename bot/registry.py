"""Every part of every feature, by its key. `bot.features.install` fills it, and nothing else does."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from bot.engine.characters import Sheet
    from bot.engine.hooks import Host, TableHooks
    from bot.engine.moves import Request
    from bot.engine.readers import Reader
    from bot.engine.records import Stored
    from bot.engine.referees import Order, Referee
    from bot.features import Feature
    from bot.pictures.picture import Picture
    from bot.play.alarm_types import Alarm
    from bot.play.primers import Primer
    from bot.ui.parts import Form, Message
    from bot.ui.presenting import Presenter

K = TypeVar("K")
V = TypeVar("V")


class DeclarationError(Exception):
    """A fault in how a feature is declared. It stops the bot as it starts."""


class Index(dict[K, V]):
    """A mapping that refuses to replace an entry."""

    def __init__(self, what: str, entries: Iterable[tuple[K, V]] = ()) -> None:
        super().__init__()
        self.what = what
        for key, value in entries:
            self.add(key, value)

    def add(self, key: K, value: V) -> None:
        if key in self:
            raise DeclarationError(f"The {self.what} {key} is declared twice: as {self[key]} and as {value}.")
        self[key] = value


class IndexByClass(Index[type, V]):
    def nearest(self, kind: type) -> V | None:
        """The entry for that class, or else for its nearest base."""
        return next((self[base] for base in kind.__mro__ if base in self), None)


class Registry:
    def __init__(self) -> None:
        # By the feature's name.
        self.features: Index[str, Feature] = Index("feature")
        self.hooks: Index[str, TableHooks] = Index("set of hooks")
        self.hosts: Index[str, Host] = Index("host")
        self.primers: Index[str, Primer] = Index("primer")
        # By the kind of conflict.
        self.referees: Index[str, Referee[Any]] = Index("referee of")
        self.presenters: Index[str, Presenter[Any, Any]] = Index("presenter of")
        # By the key under which each is stored, or is named in a control. These keys never change once released.
        self.requests: Index[str, type[Request]] = Index("verb")
        self.records: Index[str, type[Stored]] = Index("kind of record")
        self.sheets: Index[str, type[Sheet]] = Index("game")
        self.settings: Index[str, Feature] = Index("setting")
        self.readers: Index[str, Reader[Any]] = Index("reader")
        self.pictures: Index[str, type[Picture]] = Index("picture")
        self.alarms: Index[str, Alarm] = Index("alarm")
        self.orders: Index[str, Order[Any]] = Index("standing order")
        # By the class of the event or the request.
        self.wordings: IndexByClass[Callable[..., str | Message]] = IndexByClass("wording of")
        self.screens: IndexByClass[Callable[..., Message | Form | list[Message]]] = IndexByClass("screen of")
        self.handlers: IndexByClass[Callable[..., Awaitable[object]]] = IndexByClass("handler of")


registry = Registry()
