"""Wording that the who's who, the court and the histories share."""

from collections.abc import Iterable

from bot.engine.characters import Character
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.names import clipped, fold_name
from bot.ui.markup import ago, lines, small

MARKS = {
    Kind.RESULT: "⚖️",
    Kind.CHANGE: "📈",
    Kind.AWARD: "🏅",
    Kind.EDIT: "✏️",
    Kind.NOTE: "📝",
    Kind.WOUND: "🩸",
    Kind.DEBT: "🤝",
    Kind.DEATH: "🪦",
    Kind.APPOINTMENT: "📅",
}


def entry_lines(entry: LedgerEntry, most: int = 700) -> str:
    when = f"Day {entry.day}" + (f", {ago(entry.at)}" if entry.at else "")
    facts = (when, clipped(entry.cause, 100), "settled" if entry.settled else "", "" if entry.public else "🔒")
    return lines(f"{MARKS[entry.what]} {clipped(entry.text, most)}", small(" · ".join(filter(None, facts))))


def players_first(characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: (character.owner is None, fold_name(character.name)))
