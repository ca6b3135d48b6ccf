"""How a feature says what its events, boards, panels and forms look like."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

from bot.engine.conflicts import C
from bot.engine.events import Event
from bot.engine.moves import Request
from bot.engine.world import World
from bot.registry import IndexByClass, registry
from bot.ui.parts import Button, Form, Message

V = TypeVar("V")
P = ParamSpec("P")


@dataclass(frozen=True)
class Marked(Generic[P, V]):
    """A function that serves the class with which its first parameter is annotated, once its feature is installed."""

    index: IndexByClass[Any]
    function: Callable[P, V]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> V:
        return self.function(*args, **kwargs)


def says(function: Callable[P, V]) -> Marked[P, V]:
    """Marks the wording of an event. It is handed the event alone, and so no secret."""
    return Marked(registry.wordings, function)


def shows(function: Callable[P, V]) -> Marked[P, V]:
    """Marks a move's form, or what a request that only looks is shown. It is handed the request and the world."""
    return Marked(registry.screens, function)


def word_event(event: Event) -> Message:
    word = registry.wordings.nearest(type(event))
    assert word is not None, "Installing a feature checks that its events are worded"
    said = word(event)
    return Message(said) if isinstance(said, str) else said


def screen(request: Request, world: World) -> Message | Form | list[Message]:
    show = registry.screens.nearest(type(request))
    if show is None:
        raise NotImplementedError(f"No function marked @shows takes {type(request).__name__}")
    with world.within(request.own_conflict()):
        return show(request, world)


class Presenter(ABC, Generic[C, V]):
    """How one kind of conflict looks."""

    emoji: ClassVar[str]
    # The stripe beside its boards and panels.
    colour: ClassVar[int] = 0xE6B94A
    panel_label: ClassVar[str] = "My panel"

    @abstractmethod
    def view(self, world: World, conflict: C, /) -> V:
        """What the table may know. `board` and `status` are handed nothing else."""

    @abstractmethod
    def board(self, view: V) -> Message | None:
        """The state in a line or two, and the buttons for whoever is up. It follows every public move.

        Who is up and the panel button are added for it. None leaves it all out, for a conflict shown by its host.
        """

    def status(self, view: V) -> Message:
        """The public state in full, where that is more than the board shows."""
        return self.board(view) or Message()

    @abstractmethod
    def panel(self, world: World, conflict: C, actor: int, /) -> Message:
        """What one character knows, and what they can do now."""

    @abstractmethod
    def gm_panel(self, world: World, conflict: C, /) -> Message:
        """What the GM knows, with the controls for awaited NPCs and for the GM's own decisions."""

    def repairs(self, world: World, request: Request, /) -> Iterable[Button]:
        """Moves that are close to one that was refused. Only those that are allowed are shown."""
        return ()

    def guest_panel(self, world: World, conflict: C, actor: int, /) -> Message:
        """What heads a character's panel in a conflict that this one hosts."""
        return Message()
