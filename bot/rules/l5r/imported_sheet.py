"""What the readers of other programs' character files share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from bot.engine import limits
from bot.engine.names import clipped
from bot.engine.readers import Question
from bot.engine.refusal import Refusal
from bot.engine.statline import EntryRefusal, TypedStat
from bot.rules.l5r.line import reading
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import TOP_RANK
from bot.rules.l5r.traits import Trait

NO_BONUS = "None, or already counted"


@dataclass
class ImportedSheet:
    """A sheet being filled in, and the things in the file that found no place on it."""

    sheet: L5RSheet = field(default_factory=L5RSheet)
    skipped: list[str] = field(default_factory=list)
    entries: int = 0

    def add(self, kind: reading.Kind, name: str, number: int | None = None, notes: Iterable[str] = ()) -> None:
        self.entries += 1
        if self.entries > limits.SHEET_ENTRIES:
            raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} skills, schools and advantages.")
        name, *notes = (" ".join(text.split()) for text in (name, *notes))
        notes = [note for note in notes if note]
        # Quoted names are not checked for misspellings.
        typed = " ".join(f'"{text}"' for text in (name, *notes))
        # Two Sworn Enemies are one disadvantage, with the points of both.
        adds_up = kind in ("advantage", "disadvantage")
        entry = TypedStat(typed, name, None if number is None else Decimal(number), tuple(notes), is_change=adds_up)
        changed_sheet = self.sheet.model_copy(deep=True)
        try:
            if not name.strip(": ") or len(typed) > limits.STAT_LINE:
                raise entry.refuse("it needs a name.")
            reading.read_as(changed_sheet, kind, entry)
        except Refusal as refusal:
            problem = refusal.problem if isinstance(refusal, EntryRefusal) else str(refusal)
            self.skip(kind, f"{clipped(name)} ({problem.rstrip('.')})")
        else:
            self.sheet = changed_sheet

    def skip(self, kind: str, what: str) -> None:
        self.skipped.append(f"{clipped(kind).capitalize()}: {clipped(what, limits.TOPIC)}")


def bonus_questions(*, required: bool, family: str = "", school: str = "") -> list[Question]:
    options = (*(trait.value for trait in Trait), NO_BONUS)
    return [
        Question(key, f"The {key}'s +1 Trait", options, clipped(name, 100), required)
        for key, name in (("family", family), ("school", school))
    ]


def add_bonuses(sheet: L5RSheet, answers: Mapping[str, str]) -> None:
    for key in ("family", "school"):
        if answers.get(key, NO_BONUS) != NO_BONUS:
            trait = Trait(answers[key])
            sheet.traits[trait] = min(TOP_RANK, sheet.trait(trait) + 1)
