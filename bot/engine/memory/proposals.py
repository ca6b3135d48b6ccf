"""A player's change to their own sheet, while it waits for the GM."""

from pydantic import Field

from bot.engine.events import Event, Notice
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.table import Settings

MOST_WAITING = 5


class SheetSettings(Settings, kind="sheet-settings"):
    approve_sheets: bool = Field(
        default=False,
        title="Approve sheets",
        description="A player's change to their own sheet waits until a GM approves it",
    )


class Proposal(Record, kind="proposal"):
    """Stored under the character's id. `edition` changes with each added line, so a GM approves only what they read."""

    user: int
    lines: list[Prose]
    edition: int


class ChangeProposed(Notice):
    character: int
    name: str
    player: str
    changes: str
    edition: int


class AwaitsApproval(Event):
    name: str
    changes: str
