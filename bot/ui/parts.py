"""What a cog builds messages and forms from. Nothing here knows Discord's limits: `payloads` fits things to them.

Copy one with `replace` instead of changing it. They are not frozen only because that trebles the time to make one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from enum import IntEnum

from bot.engine.limits import SPEECH
from bot.engine.moves import Request
from bot.engine.speech import prepared_speech
from bot.engine.world import World
from bot.pictures.picture import Picture
from bot.ui.markup import lines


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4


@dataclass(slots=True)
class Button:
    """Makes the request or, with `form`, opens the form that `@shows` gives for that move."""

    label: str
    request: Request
    style: Style = Style.PLAIN
    form: bool = False
    # What the move costs is already in sight, so its `caution` is not asked.
    sure: bool = False
    # The cost that it confirms. If the move's `caution` has come to say something else, that is asked instead.
    cost: str = ""


def allowed(world: World, *buttons: Button) -> list[Button]:
    """The buttons whose request would not be refused now."""
    return [button for button in buttons if button.request.allowed(world)]


@dataclass(slots=True)
class Option:
    """In a menu with a `request`, or in a form, `value` is text. Otherwise it is a request of its own."""

    label: str
    value: str | Request
    description: str = ""
    chosen: bool = False
    form: bool = False


def allowed_options(world: World, *options: Option) -> list[Option]:
    """The options whose request would not be refused now, and those that are only text."""
    return [each for each in options if isinstance(each.value, str) or each.value.allowed(world)]


@dataclass(slots=True)
class Menu:
    """What is chosen fills `field` of `request`. Past 25 options it becomes several menus.

    With no options it is false and is not shown, like a row with no buttons.
    """

    placeholder: str
    options: Sequence[Option]
    request: Request | None = None
    field: str = ""
    least: int = 1
    most: int = 1

    def __bool__(self) -> bool:
        return bool(self.options)


Row = Menu | Sequence[Button]


@dataclass(slots=True)
class File:
    """An attachment. Only an answer can carry one, since it never waits in the outbox."""

    name: str
    data: bytes


@dataclass(slots=True)
class Message:
    """`in_panel` marks private news that the reader's panel also shows, so that it is not said twice beside it.

    In public it marks news that the board shows. A move with no other news updates the board and posts nothing.

    A `routine` one is private news that its reader needs no post for, if the answer to their own move has it.

    A `question` only asks for a choice among its first row of buttons. It is dropped if the same move has made one.

    A `fleeting` message only says how things stand. If it cannot be delivered, the panel takes its place.
    """

    text: str = ""
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    pings: Sequence[int] = ()
    file: File | None = None
    in_panel: bool = False
    fleeting: bool = False
    routine: bool = False
    question: bool = False


def joined(messages: Iterable[Message | None]) -> Message:
    """One message with all their text and controls, and the last picture. A row that they share comes once."""
    parts = [message for message in messages if message is not None]
    rows = [row for part in parts for row in part.rows]
    return Message(
        lines(*(part.text for part in parts)),
        [row for place, row in enumerate(rows) if row not in rows[:place]],
        next((part.picture for part in reversed(parts) if part.picture), None),
        [user for part in parts for user in part.pings],
        next((part.file for part in parts if part.file), None),
        fleeting=all(part.fleeting for part in parts),
    )


@dataclass(slots=True)
class Board:
    """How a conflict stands, for one audience. It is taken off its message once a newer one is posted."""

    conflict: int
    colour: int
    shown: Message


@dataclass(slots=True)
class Post:
    """All that one move sends to one audience: what happened, and then how things stand."""

    story: Message
    boards: Sequence[Board] = ()
    # News that a board shows for now, and which takes the board's place later.
    aside: str = ""
    # The conflict that it is about, or 0.
    conflict: int = 0
    # By the speaker's name.
    portraits: Mapping[str, Picture] = dataclass_field(default_factory=dict)
    # It needs nothing of its readers, so their phones stay quiet.
    silent: bool = False
    # It may replace the board that is already there, instead of being posted.
    is_update: bool = False

    @property
    def text(self) -> str:
        return lines(self.story.text, *(board.shown.text for board in self.boards))


@dataclass(slots=True)
class Text:
    field: str
    label: str
    value: str = ""
    placeholder: str = ""
    required: bool = True
    most: int = 200
    description: str = ""


def speech_box(world: World, label: str = "Speech", description: str = "", field: str = "speech") -> Text:
    """An optional text box, filled in with the caller's prepared speech if they have one."""
    return Text(field, label, prepared_speech(world), required=False, most=SPEECH, description=description)


@dataclass(slots=True)
class Choice:
    field: str
    label: str
    options: Sequence[Option]
    required: bool = True
    most: int = 1
    description: str = ""


@dataclass(slots=True)
class Tick:
    field: str
    label: str
    ticked: bool = False
    description: str = ""


Part = Text | Choice | Tick


@dataclass(slots=True)
class Form:
    """One to five parts, each filling the request's field of that name, or else a key of its `answers` field."""

    title: str
    request: Request
    parts: Sequence[Part]
