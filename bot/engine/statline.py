"""The typed line that describes a character: `awareness 4, courtier 5 (manipulation), status 3.5`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from bot.engine import limits
from bot.engine.names import clipped, fold, nearest, split_list
from bot.engine.refusal import Refusal

# A comma between digits is a decimal point only where the digits after it could not begin an entry.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}[ \t]*(?:[,;(\n]|$))")
_ENTRY = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^,;\n"()])+|["()]')
_PARTS = re.compile(r'"([^"]*)"|\(([^()]*)\)|([^"(]+)')
_NUMBER = re.compile(r"(?<![\d.])[+-]?\d+(?:\.\d+)?$", re.ASCII)
_REMOVAL = re.compile(r"(?:no|remove) (?=.)", re.IGNORECASE)
_QUOTES = str.maketrans("“”−", '""-')


@dataclass(frozen=True)
class Entry:
    """One entry: its words, the number that ends it, and what stood in brackets. `no courtier` is a removal."""

    typed: str
    name: str
    number: Decimal | None = None
    notes: tuple[str, ...] = ()
    remove: bool = False

    @property
    def key(self) -> str:
        return fold(self.name)

    def refuse(self, problem: str) -> Refusal:
        return Refusal(f"In “{clipped(self.typed)}”: {problem}")

    def whole(self, low: int, high: int) -> int:
        if self.number is None:
            raise self.refuse(f"add a number from {low} to {high}.")
        if not low <= self.number <= high or self.number % 1:
            raise self.refuse(f"use a whole number from {low} to {high}.")
        return int(self.number)

    def after(self, *words: str) -> str | None:
        """The rest of the name, if it starts with one of these words: `school doji courtier` after `school`."""
        for word in words:
            head = re.match(rf"{re.escape(word)}(?:[\s:=]+|$)", self.name, re.IGNORECASE)
            if head:
                return self.name[head.end() :]
        return None

    def question_near_miss(self, known: Iterable[str]) -> None:
        """Call before storing a free-text name, so that a slip for a known stat never becomes a new one."""
        close = nearest(self.name, known, cutoff=0.8)
        if close and fold(close) != self.key and f'"{self.name}"' not in self.typed:
            raise self.refuse(f'did you mean {close}? If not, put "{self.name}" in quotes.')


def parse(line: str) -> list[Entry]:
    """Entries are split by commas, semicolons or line breaks. Double quotes keep any of those inside a name."""
    line = limits.passage(line, "A stat line", limits.STAT_LINE).translate(_QUOTES)
    entries = []
    for typed in _ENTRY.findall(_DECIMAL_COMMA.sub(".", line)):
        if typed in '"()':
            raise Refusal(f"The stat line has a {typed} with no partner. Close it or take it out.")
        if typed.strip():
            entries.append(_entry(" ".join(typed.split())))
    return entries


def _entry(typed: str) -> Entry:
    quoted, loose, notes = "", "", []
    for in_quotes, in_brackets, bare in _PARTS.findall(typed):
        notes += split_list(in_brackets)
        if in_quotes:
            quoted, loose = quoted + loose + in_quotes, ""
        loose += bare
    loose = loose.rstrip(" .")
    number = _NUMBER.search(loose)
    if number:
        loose = loose[: number.start()]
    name = " ".join((quoted + loose.rstrip(" :=")).split())
    removal = None if number or typed.startswith('"') else _REMOVAL.match(name)
    entry = Entry(
        typed,
        name[removal.end() :] if removal else name,
        Decimal(number[0]) if number else None,
        tuple(notes),
        bool(removal),
    )
    if not entry.name:
        raise entry.refuse("say what that is the value of.")
    if max(map(len, (entry.name, *notes))) > limits.TOPIC:
        raise entry.refuse(f"keep it to {limits.TOPIC} characters.")
    return entry


def quoted(name: str) -> str:
    """A name as a line must spell it for `parse` to read it back."""
    return f'"{name}"' if re.search(r"[,;()]|[\d.:=+-]$", name) or _REMOVAL.match(name) else name
