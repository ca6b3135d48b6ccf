"""Detecting that a block's lines are out of order, as when a PDF's columns are copied across.

In such a block `Will` may end one column's line and `9` begin the other's, and nothing in the entry shows it.
"""

import re
from itertools import pairwise

from bot.engine.files.pasted_text import are_unused_advantages
from bot.engine.layout import NOTES_LABEL, UNUSED, Layout, masked

# Any block may have a line or two that look mixed.
_TOO_MANY_MIXED = 3
# No page is wider, so a longer line has only lost its breaks.
_WIDEST = 200
_NARROWEST = 30
_WORDS_OF_A_SENTENCE = re.compile(r"(?:\b[a-z]+[,.]? ){4}")
_LABEL_WITHIN = re.compile(r"(?<=[^.\s] )[A-Z][\w/]+(?=: )")
_FOLLOWS_A_NUMBER = re.compile(r"\([+-]\d+\)(?:[,.]|$)|\([A-Z][a-z]+ \d\)")
_RUNS_ON_IN_BRACKETS = re.compile(r"\((\w+) [A-Z][^()]*$")
_VALUE_IN_A_LIST = re.compile(r"[+-]?\d+(?:[/.]\d+)?(?: \([+-]\d+\))?(?:\)|, [A-Z])")
_VALUE_BEFORE_A_STAT = re.compile(r"-?\d+(?:\.\d)? \(?([A-Z][^\d,;()]{1,20} -?\d)")
_A_VALUE = re.compile(r"[+–−-]?\d|\([^)]*\d|\(\w*\) \d")
_ENDS_IN_A_WORD = re.compile(r"[^\W\d]:?$")
_ENDS_IN_A_NAME = re.compile(r"[A-Z][\w'-]*:?(?: \([^()]*\))?$")
_LAST_OF_A_LIST = re.compile(r"[^\W\d]:? [+-]?[\d./]+\)?(?: \([^()]*\))?,? ([A-Z][^\d,;()]*)$")


def is_tangled(lines: list[str], layout: Layout) -> bool:
    if not layout.known:
        return False
    lines = [line for line in lines if line]
    neighbours = zip(["", *lines], lines, lines[1:], strict=False)
    is_broken = any(_breaks_off(*three, layout) or _skips_a_line(*three, layout) for three in neighbours)
    if is_broken or _is_a_scattered_table(lines, layout):
        return True
    return sum(_is_mixed(line, layout) for line in lines) + _count_lone_brackets(lines) >= _TOO_MANY_MIXED


def _breaks_off(above: str, line: str, below: str, layout: Layout) -> bool:
    """Whether `line` ends or `below` begins with half of an entry, and the other line lacks the other half."""
    # A page's number has come between a stat and its own.
    if line.isdigit() and len(above) >= _NARROWEST and _A_VALUE.match(below):
        return True
    if _FOLLOWS_A_NUMBER.match(below):
        return not _ends_in_a_number(line)
    if re.match(r"\d\)", below) and (opened := _RUNS_ON_IN_BRACKETS.search(line[-_WIDEST:])):
        return layout.stat(opened[1].lower()) in layout.attributes
    if _VALUE_IN_A_LIST.match(below):
        return not _ENDS_IN_A_NAME.search(line[-_WIDEST:]) and "(" not in masked(line).rpartition(")")[2]
    value = _VALUE_BEFORE_A_STAT.match(below)
    if value and _ends_in_a_number(line) and layout.head(value[1]) in layout.single_values:
        # Numbers that stand before their stats leave a stat at the line's end.
        return below.rpartition(" ")[2].lower() not in layout.known
    last = _trailing_name(line)
    is_cut = last in layout.single_values and layout.rewrite(line) == line
    if is_cut and not _A_VALUE.match(below) and len(layout.head(f"{last} {below}")) <= len(last):
        return True
    is_open = (line.endswith(",") and not _is_a_list_of_names(above, line, layout)) or line.rfind("(") > line.rfind(")")
    return is_open and layout.head(below) in (*layout.lists, *layout.facts) and layout.is_label(below)


def _ends_in_a_number(line: str) -> bool:
    return line.removesuffix(")")[-1:].isdigit()


def _trailing_name(line: str) -> str:
    """The name that ends the line, if it follows another entry and has no number yet."""
    last = _LAST_OF_A_LIST.search(line[-_WIDEST:])
    return last[1].lower().rstrip(":") if last else ""


def _skips_a_line(above: str, line: str, below: str, layout: Layout) -> bool:
    """Whether `below` continues `above`, although `line` begins something else between them."""
    if not (_NARROWEST <= len(above) <= _WIDEST and _ENDS_IN_A_WORD.search(above) and layout.is_label(line)):
        return False
    if _A_VALUE.match(below):
        return _trailing_name(above) in layout.known
    is_whole = line[-1] in "0123456789)" or layout.head(line) in layout.facts
    return is_whole and below[0].islower() and not layout.head(below)


def _is_a_list_of_names(above: str, line: str, layout: Layout) -> bool:
    """Whether the line lists advantages or names with no numbers, where a trailing comma is common and harmless."""
    has_no_number = layout.lists.get(layout.head(line), UNUSED) != UNUSED and not re.search(r"\d", line)
    return has_no_number or are_unused_advantages(above, line, layout)


def _is_a_scattered_table(lines: list[str], layout: Layout) -> bool:
    """Whether some numbers stand alone on neighbouring lines, and another stands before a stat's name."""
    has_a_stack = any(line.isdigit() and below.isdigit() for line, below in pairwise(lines))
    halves = (line.lower().partition(" ") for line in lines)
    return has_a_stack and any(number.isdigit() and rest in layout.single_values for number, _, rest in halves)


def _is_mixed(line: str, layout: Layout) -> bool:
    """Whether a list begins in the middle of the line, or a stat stands beside a sentence."""
    if len(line) > _WIDEST or layout.rewrite(line).count(NOTES_LABEL) > line.count(NOTES_LABEL):
        return False
    mask = masked(line)
    labels = (found for found in _LABEL_WITHIN.finditer(mask) if found.start() > len(layout.head(mask)))
    if any(found[0].lower() in layout.lists for found in labels):
        return True
    return bool(_WORDS_OF_A_SENTENCE.search(f"{mask} ")) and any(value[0].isupper() for value in layout.values_in(line))


def _count_lone_brackets(lines: list[str]) -> int:
    """How many lines close a bracket that neither they nor the line above left open."""
    closing = (line for above, line in pairwise(lines) if above.rfind("(") <= above.rfind(")"))
    return sum(line.count(")") > line.count("(") for line in closing)
