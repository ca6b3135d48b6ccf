"""The arguments that have been made, and the GM's move to add, reword or merge them."""

import re
from typing import Any, ClassVar

from pydantic import BaseModel, model_validator

from bot.engine import limits
from bot.engine.moves import Ruling
from bot.engine.names import pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import hand_back
from bot.engine.world import World
from bot.rules.parley.events import ArgumentAdded, ArgumentReworded
from bot.rules.parley.points import add_points, apply_leanings
from bot.rules.parley.profile import statement_key
from bot.rules.parley.state import Argument, Attempt, Finding, Parley, Phase, StockFinding, StudyFinding

MOST_ARGUMENTS = 25
_NUMBER = re.compile("#[0-9]{1,9}|[0-9]{1,2}")


def is_number(typed: str) -> bool:
    return bool(_NUMBER.fullmatch(statement_key(typed)))


class NamesArguments(BaseModel):
    """For a request that names arguments. One that is typed as `2` or `#2` goes into the field for its number.

    That is also how the buttons and menus of 0.1.0 named them.
    """

    # Each text field, and the field that takes its value when that is a number.
    numbered_by: ClassVar[dict[str, str]] = {"argument": "argument_number"}

    @model_validator(mode="before")
    @classmethod
    def _read_numbers(cls, data: dict[str, Any]) -> dict[str, Any]:
        for words, field in cls.numbered_by.items():
            typed = str(data.get(words, ""))
            if is_number(typed) and (number := int(statement_key(typed).removeprefix("#"))):
                data = data | {words: "", field: number}
        return data


def by_wording(parley: Parley, words: str) -> Argument | None:
    return next((each for each in parley.arguments if statement_key(each.statement) == statement_key(words)), None)


def by_number(parley: Parley, number: int) -> Argument:
    found = next((argument for argument in parley.arguments if argument.number == number), None)
    if found is None:
        raise Refusal(f"There is no argument {number} on the table. /parley status lists those that are.")
    return found


def look_up(parley: Parley, typed: str, number: int = 0) -> Argument:
    """The argument with that `number`, or else the one with those words."""
    if number:
        return by_number(parley, number)
    if not parley.arguments:
        raise Refusal("No argument has been made yet. /parley propose makes one.")
    return by_wording(parley, typed) or pick(typed, {a.statement: a for a in parley.arguments}, "argument")


def check_new(parley: Parley, statement: str) -> None:
    if is_number(statement):
        raise Refusal("A new argument needs words, since a number names one that has been made.")
    if len(parley.arguments) >= MOST_ARGUMENTS:
        raise Refusal(f"A debate holds at most {MOST_ARGUMENTS} arguments. Back one of them, or have the GM merge two.")


def create(world: World, parley: Parley, statement: str) -> Argument:
    check_new(parley, statement)
    return create_unchecked(world, parley, statement)


def create_unchecked(world: World, parley: Parley, statement: str) -> Argument:
    """Add an argument even past the limit, which must not keep an NPC from voting for its leaning."""
    number = max([parley.retired_number, *(argument.number for argument in parley.arguments)]) + 1
    parley.arguments.append(Argument(number=number, statement=limits.line(statement, "An argument")))
    apply_leanings(world, parley)
    return parley.arguments[-1]


def remove(parley: Parley, argument: Argument) -> None:
    parley.arguments.remove(argument)
    parley.retired_number = max(parley.retired_number, argument.number)
    parley.open_rolls = [roll for roll in parley.open_rolls if roll.argument != argument.number]
    for participant in parley.participants:
        participant.points.pop(argument.number, None)
        participant.leaned = {text: number for text, number in participant.leaned.items() if number != argument.number}


class Reword(NamesArguments, Ruling[Parley], verb="parley.reword"):
    """Rewords `argument`, or with none adds one. Given another argument's wording or number, it merges the two."""

    numbered_by = NamesArguments.numbered_by | {"text": "into_number", "into": "into_number"}
    undo_label = "the GM's wording of an argument"

    argument: Prose = ""
    text: Prose = ""
    into: str = ""
    argument_number: int = 0
    into_number: int = 0

    def check(self, world: World) -> None:
        if self.conflict_in(world).phase in (Phase.FINAL_VOTE, Phase.TIE):
            raise Refusal("The final vote has begun, so the arguments stand as they are.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        apply_leanings(world, parley)
        is_merge = bool(self.into or self.into_number)
        wording = limits.line(self.text, "An argument", required=not is_merge)
        twin = look_up(parley, self.into, self.into_number) if is_merge else by_wording(parley, wording)
        if not (self.argument.strip() or self.argument_number):
            if twin:
                raise Refusal(f"“{twin.statement}” is already an argument. To reword or merge one, name it.")
            world.emit(ArgumentAdded(create(world, parley, wording).statement))
            return
        argument = look_up(parley, self.argument, self.argument_number)
        if twin is argument and is_merge:
            raise Refusal("An argument cannot be merged into itself. Choose another.")
        if twin and twin is not argument:
            world.emit(ArgumentReworded(argument.statement, twin.statement, merged=True))
            hand_back(world, wording if is_merge else "", twin.statement)
            _merge(world, parley, argument, twin)
        else:
            world.emit(ArgumentReworded(argument.statement, wording, merged=False))
            _reword_studies(parley, argument.statement, wording)
            _reword_totals(parley, argument.statement, wording)
            argument.statement = wording
            apply_leanings(world, parley)


def _findings(parley: Parley) -> list[Finding]:
    return [finding for participant in parley.participants for finding in participant.findings]


def _reword_studies(parley: Parley, old: str, new: str) -> None:
    for holder in (parley.last, *_findings(parley)):
        if isinstance(holder, Attempt | StudyFinding) and statement_key(holder.favours) == statement_key(old):
            holder.favours = new


def _reword_totals(parley: Parley, old: str, new: str) -> None:
    for stock in _findings(parley):
        if isinstance(stock, StockFinding):
            stock.totals = [(new if statement == old else statement, total) for statement, total in stock.totals]


def _merge(world: World, parley: Parley, gone: Argument, kept: Argument) -> None:
    _reword_studies(parley, gone.statement, kept.statement)
    for participant in parley.participants:
        add_points(world, participant, kept.number, participant.points.get(gone.number, 0))
        participant.leaned |= {text: kept.number for text, n in participant.leaned.items() if n == gone.number}
        usual = participant.last_arguments
        usual |= {action: kept.number for action, number in usual.items() if number == gone.number}
    for roll in (parley.last, parley.declared, *parley.open_rolls):
        if roll and roll.argument == gone.number:
            roll.argument = kept.number
    if parley.last and parley.last.argument_before == gone.number:
        parley.last.argument_before = kept.number
    kept.only_attempt = 0
    remove(parley, gone)
