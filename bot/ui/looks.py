"""Where a cog registers how its events, boards, panels and forms look."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import singledispatch
from typing import Any, ClassVar, Generic, TypeVar

from bot.engine.conflicts import C, Conflict
from bot.engine.events import Event
from bot.engine.moves import Request
from bot.engine.world import World
from bot.ui.parts import Form, Message

V = TypeVar("V")
LOOKS: dict[str, "Look[Any, Any]"] = {}
STANDING_PANELS: dict[str, Callable[[World], Message | None]] = {}


@singledispatch
def wording(event: Event) -> str | Message:
    raise NotImplementedError(f"No cog says {type(event).__name__}")


@singledispatch
def screen(request: Request, world: World) -> Message | Form | list[Message]:
    raise NotImplementedError(f"No cog shows {type(request).__name__}")


# `@says def _(event: Raised) -> str`: the wording of an event. It is handed the event alone, and so no secret.
says = wording.register
# `@shows def _(request: Raise, world: World) -> Form`: a move's form, or what a request that only looks is shown.
shows = screen.register


def told(event: Event) -> Message:
    said = wording(event)
    return Message(said) if isinstance(said, str) else said


def standing_panel(draw: Callable[[World], Message | None]) -> Callable[[World], Message | None]:
    """Adds to `/hand` what the caller holds outside any conflict. Return None when there is nothing."""
    STANDING_PANELS[draw.__module__] = draw
    return draw


class Look(ABC, Generic[C, V]):
    """How one kind of conflict looks. Subclassing with `conflict=` registers it."""

    emoji: ClassVar[str]
    panel_label: ClassVar[str] = "My panel"

    def __init_subclass__(cls, conflict: type[Conflict]) -> None:
        super().__init_subclass__()
        LOOKS[conflict.kind] = cls()

    @abstractmethod
    def view(self, world: World, conflict: C) -> V:
        """What the table may know. `board` and `status` are handed nothing else."""

    @abstractmethod
    def board(self, view: V) -> Message | None:
        """The state in a line or two, and the buttons for whoever is up. It follows every public move.

        Who is up and the panel button are added for it. None leaves it all out, for a conflict shown by its host.
        """

    @abstractmethod
    def status(self, view: V) -> Message:
        """The public state in full."""

    @abstractmethod
    def panel(self, world: World, conflict: C, actor: int) -> Message:
        """What one character knows, and what they can do now."""

    @abstractmethod
    def gm_panel(self, world: World, conflict: C) -> Message:
        """What the GM knows, with the controls for awaited NPCs and for the GM's own decisions."""
