"""What any imported file is read into: validated characters, and perhaps a table's own records."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.engine import limits
from bot.engine.characters import Auto, Sheet
from bot.engine.files.memories import Memories
from bot.engine.files.scenes import WrittenScene
from bot.engine.names import clipped, fold_name
from bot.engine.readers import Question
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.registry import registry

SKIPPED_KEPT = 40


class Arrival(BaseModel):
    """A character to import. `sheet` is as the file gave it, and `records` has its other records' texts, by kind."""

    model_config = ConfigDict(frozen=True)

    name: str
    game: str
    sheet: str
    records: dict[str, str] = Field(default_factory=dict)
    auto: Auto = Auto.OFF
    had_player: bool = False
    # Set by a correction: the original name, which the rest of a table's file still uses.
    name_in_file: str = ""
    note: str = ""
    reader: str = ""
    questions: tuple[Question, ...] = ()
    answers: dict[str, str] = Field(default_factory=dict)
    corrections: str = ""
    # Entries of a pasted block that may be right, each as a typed line. They are saved only as corrections.
    unsure: tuple[str, ...] = ()
    # Every entry of its block was unsure, so the corrections are the block.
    is_tangled: bool = False

    def finished(self) -> Sheet:
        """The sheet to save: the file's, then the answers, then the corrections, so that a typed value wins."""
        sheet = registry.sheets[self.game].load(self.sheet)
        if self.questions:
            registry.readers[self.reader].complete(sheet, self.answers)
        entries = apply_line(sheet, self.corrections)
        if self.is_tangled:
            sheet.fill_implied_stats(entries)
        return sheet

    def unanswered(self) -> list[str]:
        return [question.label for question in self.questions if question.required and question.key not in self.answers]


class Parcel(BaseModel):
    """One import. `standing` has the table's own records as stored texts by kind, or is None for a character file."""

    model_config = ConfigDict(frozen=True)

    source: str
    arrivals: tuple[Arrival, ...]
    standing: dict[str, str] | None = None
    memories: Memories = Field(default_factory=Memories)
    scenes: tuple[WrittenScene, ...] = ()
    # The stored texts of the exporting GM's personal records, by kind.
    own: dict[str, str] = Field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    # Text of a pasted block that is plainly no stat, which matters less than what is in `skipped`.
    unused: tuple[str, ...] = ()
    advice: str = ""

    @property
    def is_one_character(self) -> bool:
        return len(self.arrivals) == 1 and self.standing is None


def shortlist(skipped: list[str]) -> tuple[str, ...]:
    """The skipped items without repeats, clipped and cut down to what a preview can list."""
    kept = [clipped(" ".join(each.split()), 100) for each in dict.fromkeys(skipped)]
    more = len(kept) - SKIPPED_KEPT
    return (*kept[:SKIPPED_KEPT], f"and {more:,} more") if more > 0 else tuple(kept)


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Turn a refusal or a validation error raised inside into a refusal that names this place in the file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        field = ".".join(clipped(str(part), 40) for part in fault["loc"])
        # A validator's own words are in the error that it raised.
        words = str(fault["ctx"]["error"]) if fault["type"] == "value_error" else fault["msg"]
        problem = clipped(words.rstrip("."), 200)
        raise Refusal(f"{place}{f', field {field}' if field else ''}: {problem}.") from None


def ensure_room(characters_so_far: int) -> None:
    if characters_so_far == limits.CHARACTERS:
        raise Refusal(f"A table holds at most {limits.CHARACTERS} characters. Split the file.")


class Manifest:
    """Collects a file's characters, and refuses too many of them or a repeated name."""

    def __init__(self) -> None:
        self.arrivals: list[Arrival] = []
        self._places: dict[str, str] = {}

    def add(self, arrival: Arrival, place: str) -> None:
        ensure_room(len(self.arrivals))
        if (first := self._places.setdefault(fold_name(arrival.name), place)) != place:
            raise Refusal(f"That name is also in {first}. Give each character their own.")
        self.arrivals.append(arrival)
