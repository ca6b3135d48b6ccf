"""Random sheets, written out in each style that people use, are read back the same."""

import csv
import io
import textwrap
from random import Random

import pytest

import tests.games  # noqa: F401
from bot.engine.files.pasting import read_pasted
from bot.engine.roster import apply_line
from bot.play.unpacking import read_file
from tests.bot.engine.files.random_sheets import entries, lines, mutant, samurai
from tests.bot.engine.files.workbooks import ods, xlsx

SHEETS = 12


def typed(sheet, parts):
    apply_line(blank := type(sheet)(), ", ".join(lines(parts)))
    return blank


def pasted(text):
    return read_pasted(f"Aya\n{text}").arrivals[0].finished()


def book(sheet, parts):
    return pasted("\n".join(lines(parts, ":", " ")))


def wrapped(sheet, parts):
    return pasted("\n".join(textwrap.fill(line, 50, break_on_hyphens=False) for line in lines(parts)))


def bulleted(sheet, parts):
    sections = (
        [f"**{label.upper()}**" * bool(label), *(f"- {e}" for e in entries(pairs, ":"))] for label, pairs in parts
    )
    return pasted("\n\n".join("\n".join(section) for section in sections))


def rows(parts, *, spread):
    """A column for each stat, or with each list in one cell."""
    cells = [("Name", "Aya"), ("Hair", "black")]
    for label, pairs in parts:
        is_spread = not label or (spread and label in ("Skills", "Defenses"))
        cells += pairs if is_spread else [(label, ", ".join(entries(pairs)))]
    return [list(row) for row in zip(*cells, strict=True)]


def from_file(name, data, sheet):
    return read_file(name, data, sheet.game).arrivals[0].finished()


def as_csv(delimiter, encoding, *, spread):
    def style(sheet, parts):
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows(parts, spread=spread))
        return from_file("a.csv", text.getvalue().encode(encoding), sheet)

    return style


STYLES = {
    "typed": typed,
    "book": book,
    "wrapped": wrapped,
    "bulleted": bulleted,
    "csv": as_csv(",", "utf-8", spread=True),
    "csv from Excel": as_csv(";", "cp1252", spread=False),
    "Unicode text from Excel": as_csv("\t", "utf-16", spread=True),
    "xlsx": lambda sheet, parts: from_file("a.xlsx", xlsx(rows(parts, spread=True)), sheet),
    "ods": lambda sheet, parts: from_file("a.ods", ods(rows(parts, spread=False)), sheet),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("make", [samurai, mutant])
def test_a_sheet_is_read_back_the_same(make, style):
    for seed in range(SHEETS):
        sheet, parts = make(Random(f"{style} {seed}"))
        assert STYLES[style](sheet, parts) == sheet, (seed, lines(parts))
