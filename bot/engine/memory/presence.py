"""What the players know of a character, besides their sheet."""

from pydantic import Field

from bot.engine import limits
from bot.engine.prose import Prose
from bot.engine.records import Record


class Presence(Record, kind="presence"):
    """Stored under the character's id. `met` are the players' characters who have shared a private room with them."""

    title: Prose = Field(default="", max_length=limits.NAME)
    known_for: Prose = Field(default="", max_length=limits.NOTE)
    # They have appeared in public, or the GM has made them known.
    known: bool = False
    met: list[int] = Field(default_factory=list)
    # Until they appear, not even their exact name finds them.
    secret: bool = False
