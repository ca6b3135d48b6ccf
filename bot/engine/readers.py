"""What a reader of another program's character files must do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from pydantic import JsonValue

from bot.engine.characters import SheetT

Document = dict[str, JsonValue]


@dataclass(frozen=True)
class Question:
    """Something that the file leaves out. With `options` it is a menu, and otherwise a line of text."""

    key: str
    label: str
    options: tuple[str, ...] = ()
    hint: str = ""
    # The preview cannot be saved until this is answered.
    required: bool = True


@dataclass(frozen=True)
class Reading(Generic[SheetT]):
    """A file's character. `skipped` names what was not understood, and `advice` what the player should check."""

    name: str
    sheet: SheetT
    skipped: Sequence[str] = ()
    questions: Sequence[Question] = ()
    advice: str = ""


class Reader(ABC, Generic[SheetT]):
    """Reads one program's JSON."""

    name: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def recognises(self, document: Document) -> bool:
        """Whether that program wrote the file. True even for a faulty file or another game's, which `read` refuses."""

    @abstractmethod
    def read(self, document: Document) -> Reading[SheetT]:
        """Read it, asking at most five questions. A `Refusal` or a `ValidationError` is shown as the file's fault."""

    def complete(self, sheet: SheetT, answers: Mapping[str, str]) -> None:
        """Apply the questions answered so far to a fresh copy of the sheet as it was read, or refuse."""
        raise NotImplementedError(f"{self.title} asks no questions")
