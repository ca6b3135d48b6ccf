"""Sheets from a typed line, and dice that show given faces."""

from bot.engine.roster import apply_line
from bot.rules.l5r.modifiers import NamedSheet
from bot.rules.l5r.sheet import L5RSheet
from tests.games import Loaded


def sheet(line=""):
    made = L5RSheet()
    apply_line(made, line)
    return made


def who(line="", name="Ai"):
    return NamedSheet(name, sheet(line))


def showing(*faces):
    chance = Loaded(0)
    chance.dice = list(faces)
    return chance
