"""Undoing what a forum, a wiki or a PDF does to a stat block: markup, bullets, wrapped lines and tables."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from bot.engine.layout import ENCLOSED, NOTES_LABEL, UNUSED, Layout, masked

_TAG = re.compile(
    r"\[/?(?:b|i|u|code|quote|spoiler|size|color|font|list|center|url|\*)(?:=[^\]\n]{0,80})?\]|<br ?/?>|^```\w*$"
    # A forum's dice.
    r"|\[roll\b[^\]\n]{0,80}\][^\[\n]{0,40}\[/roll\]?"
    # The colours of Discord's `ansi` code blocks.
    r"|\x1b?\[\d\d?(?:;\d\d?){0,3}m",
    re.IGNORECASE | re.MULTILINE,
)
_ORNAMENT = re.compile(r"'{2,}|={2,}|[-—–]{3,}|\.{4,}|\.{3}(?= ?\d)|[*_`~†‡^☆★■□●○|\t\\]")
_HORIZONTAL_RULE = re.compile(r"[ |:]*[-—–=_][-—–=_ |:]{2,}")
_BULLET = re.compile(r"^(?:[>#•·◦⁃ ]|\.(?= )|[-–+](?![\d.]|$)|\[\d+(?:\.\d+[a-z]?)?\](?= [^\W\d]))+")
_BRACKETED_BULLET = re.compile(r"\([A-Za-z]{1,9}\) ?(?=[^\W\d])")
_BROKEN_WORD = re.compile(r"\b([^\W\d]++)[-‐\u00ad]\n([^\W\d]++)")
_BRACKETS = str.maketrans("[]{}•·“”’", '()();;""\'')
_SPACED_DASH = re.compile(r"(?<! [-–—])(?: [-–—])++ (?=\+?\d|\()")
_DASH_AFTER_NUMBER = re.compile(r"(?<=\d)(?: [-–—] | ?[-–—]{2} ?|—)(?=[^\W\d])")
# The Traits under a row of Rings have a dash wherever they are no higher.
_EMPTY_CELLS = re.compile(r"(?<=\d)(?: [-–—])+(?= [^\W\d]|$)")
_NUMBER_FIRST = re.compile(
    r"(?:\d+[kK]\d+ )?(?P<number>\d{1,3}(?:\.\d)?) (?P<name>[^\W\d][^\d,;(]*?)(?P<details> \(.*\)|)"
)
# It takes this many stats in one layout to show that the layout is deliberate.
_SHORTEST_RUN = 3
_NUMBER = re.compile(r"[+–−-]?\d{1,3}(?:[.,]\d)?(?: ?/ ?\d{1,3})*|[—–-]|Immune")
_QUANTITY = re.compile(r"\d+(?:k\d+|\.)? (?!(?:pts?|points?|xp|pp|ranks?)\b)(?=[^\W\d])", re.IGNORECASE)
_SHORT_START = re.compile(r"(?:[^\s\d,;(]+ ){0,3}[^\s\d,;(]*(?:$|[\d,;(])")
_SENTENCE = re.compile(r"(?<![^ ])(?:[^\W\d][^\s\d,;:()]* ){7}[^\W\d]")
# A PDF's column is wider than this, so a shorter line ended where its writer meant it to.
WRAPS_AT = 35
_NAME_LABEL = re.compile(r"(?:character )?name(?: ?: ?| (?=[A-Z]))|character: |hero: (?=[^\W\d]++(?!:))", re.IGNORECASE)
_FIRST_NAME_LABEL = re.compile(r"(?:real )?name:? ", re.IGNORECASE)
_AFTER_NAME = re.compile(r"[,;(]| [-–—] ")


def tidy_lines(text: str, layout: Layout) -> list[str]:
    lines = []
    for line in _TAG.sub("", unicodedata.normalize("NFKC", text)).splitlines():
        # Drop a horizontal rule, since leaving a blank line would end the list that it crosses.
        if _HORIZONTAL_RULE.fullmatch(line):
            continue
        line = _BULLET.sub("", _ORNAMENT.sub(" ", line)).translate(_BRACKETS)
        lines.append(" ".join(line.split()).replace(" :", ":"))
    text = "\n".join(_without_bracketed_bullets(_single_spaced(lines)))
    return _with_words_whole(text, layout).split("\n")


def _single_spaced(lines: list[str]) -> list[str]:
    """Where a blank line follows every line below the name, it ends no list and no entry."""
    if any(line and below for line, below in pairwise(lines[1:])):
        return lines
    return [line for above, line in pairwise(["", *lines]) if line or not above]


def _with_words_whole(text: str, layout: Layout) -> str:
    """Join each of the game's words that a line's end has broken. Any other hyphen may be part of a name."""
    words = set(" ".join((*layout.known, *layout.lists)).split())

    def joined(broken: re.Match[str]) -> str:
        word = broken[1] + broken[2]
        return word if word.lower() in words else broken[0]

    return _BROKEN_WORD.sub(joined, text)


def _without_bracketed_bullets(lines: list[str]) -> list[str]:
    """Strip bullets such as `(a)`, or a bracketed word if several lines have one, lest they join the line above."""
    marks = [found[0] if (found := _BRACKETED_BULLET.match(line)) else "" for line in lines]
    if sum(map(bool, marks)) == 1 and not any(mark[2:3] == ")" for mark in marks):
        return lines
    return [line.removeprefix(mark) for line, mark in zip(lines, marks, strict=True)]


def take_name(lines: list[str], layout: Layout) -> str:
    """Remove the character's name from `lines`, and return it. It follows `Name:`, or else begins the first line."""
    place, start = next(
        ((place, found.end()) for place, line in enumerate(lines) if (found := _name_label(line, layout))),
        (next((place for place, line in enumerate(lines) if line), 0), 0),
    )
    if not start and (found := _FIRST_NAME_LABEL.match(lines[place])):
        start = found.end()
    line = lines[place][start:]
    ends = [found.start() for found in layout.phrases.finditer(line) if layout.is_label(line[found.start() :])]
    ends += [found.start() for found in _AFTER_NAME.finditer(line)]
    name = line[: min(ends, default=len(line))]
    if name.lower() in layout.single_values and _NUMBER.fullmatch(next(filter(None, lines[place + 1 :]), "")):
        return ""
    # In a game with no vocabulary, only the number says that the first line is a stat.
    if not start and (re.search(r"\d|:", name) or len(name.split()) > 6 or _is_a_phrase(name, layout)):
        return ""
    lines[place] = line[len(name) :].lstrip(",;-–— ")
    return name.strip()


def _is_a_phrase(name: str, layout: Layout) -> bool:
    """Whether it is a game's phrase, such as a school. One word, such as Will or Sage, is more likely a name."""
    return " " in name.strip() and layout.head(name) == name.strip().lower()


def _name_label(line: str, layout: Layout) -> re.Match[str] | None:
    """Match a label for the name. One with no colon needs a stat on its line, or it may head a table of gear."""
    found = _NAME_LABEL.match(line)
    if found is None or ":" in found[0]:
        return found
    has_a_value = re.search(r"\d|:", line)
    return found if has_a_value and any(layout.is_label(line[at:]) for at in range(min(len(line), 80))) else None


def as_stat_line(lines: list[str], layout: Layout) -> str:
    lines = _with_columns_paired(_with_numbers_last(lines, layout), layout)
    lines = [part for line in lines for part in _with_stats_apart(line, layout)]
    joined = _join_wrapped_lines(_with_table_rows_paired(lines, layout), layout)
    rewritten = (layout.rewrite(_without_lone_brackets(line)) for line in joined)
    return "\n".join(_without_lone_brackets(_with_prose_as_notes(line, layout)) for line in rewritten)


def _with_numbers_last(lines: list[str], layout: Layout) -> list[str]:
    """Turn a run of lines like `3 Willpower` into `Willpower 3`, or each number would go to the stat above it."""
    rows = [_NUMBER_FIRST.fullmatch(line) for line in lines]
    rows = [row if row and layout.head(row["name"]) in (*layout.known, *layout.unused) else None for row in rows]
    stats = [place for place, row in enumerate(rows) if row and row["name"].lower() in layout.single_values]
    if len(stats) < _SHORTEST_RUN or (stats[0] and lines[stats[0] - 1].lower().rstrip(":") in layout.single_values):
        return lines
    turned = [
        f"{row['name']} {row['number']}{row['details']}" if row else line for line, row in zip(lines, rows, strict=True)
    ]
    # A Trait that is only named has its Ring's number.
    return [line for line in turned if line.lower() not in layout.single_values]


def _with_stats_apart(line: str, layout: Layout) -> list[str]:
    """Split a line that lost its breaks: between a table's two rows, or between a sentence and the stats after it."""
    words = line.split()
    stats = [word.lower().rstrip(":") in layout.single_values for word in words]
    numbers = [bool(_NUMBER.fullmatch(word)) for word in words]
    for are_stats, run in groupby(range(len(words)), key=stats.__getitem__):
        start, *others = run
        size = len(others) + 1
        middle, end = start + size, start + 2 * size
        has_more_numbers = end < len(words) and _NUMBER.match(words[end])
        if are_stats and size >= _SHORTEST_RUN and sum(numbers[middle:end]) == size and not has_more_numbers:
            parts = (words[:start], words[start:middle], words[middle:end], words[end:])
            return [" ".join(part) for part in parts if part]
        after = slice(start, start + 2 * _SHORTEST_RUN)
        stats_and_numbers_alternate = sum(stats[after][::2] + numbers[after][1::2]) == 2 * _SHORTEST_RUN
        if start and words[start - 1].endswith(".") and stats_and_numbers_alternate:
            return [" ".join(words[:start]), " ".join(words[start:])]
    return [line]


def _with_columns_paired(lines: list[str], layout: Layout) -> list[str]:
    """Pair a run of lines that each name a stat with the run of numbers below, as a form copied from a PDF has."""

    def kind(line: str) -> str:
        is_a_stat = line.partition(" (")[0].lower().rstrip(":") in layout.single_values and not re.search(r"\d", line)
        return "stat" if is_a_stat else "number" if _NUMBER.fullmatch(line) else ""

    lines = [*lines]
    filled = (place for place, line in enumerate(lines) if line)
    runs = [(found, [*places]) for found, places in groupby(filled, key=lambda place: kind(lines[place]))]
    for (first, stats), (second, numbers) in pairwise(runs):
        if (first, second) != ("stat", "number") or len(stats) == len(numbers) == 1:
            continue
        if len(stats) == len(numbers):
            for stat, number in zip(stats, numbers, strict=True):
                lines[stat], lines[number] = f"{lines[stat]} {lines[number]}", ""
        else:
            # They cannot be paired, so stop the last stat from taking the first number.
            lines[stats[-1]] += ";"
    return lines


def _with_table_rows_paired(lines: list[str], layout: Layout) -> Iterator[str]:
    """A row of stats above a row of their numbers becomes one line."""
    filled = [place for place, line in enumerate(lines) if line.strip(": -")]
    below, used = dict(pairwise(filled)), set()
    for place, line in enumerate(lines):
        names, numbers = line.split(), lines[below.get(place, place)].split()
        is_table = len(names) == len(numbers) and all(map(_NUMBER.fullmatch, numbers))
        if names and is_table and all(_heads_a_column(name.lower().rstrip(":"), layout) for name in names):
            used.add(below[place])
            yield "; ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=True))
        elif place not in used:
            line = _EMPTY_CELLS.sub("", line) if layout.head(line) in layout.single_values else line
            yield _DASH_AFTER_NUMBER.sub("; ", "".join(_without_spaced_dashes(line, layout)))


def _without_spaced_dashes(line: str, layout: Layout) -> Iterator[str]:
    """Yield the line's entries with `Will - 2` as `Will 2`. A signed one, like `keyword taxes - 2`, keeps its dash."""
    for part in re.split("(?<=[,;])", line):
        is_signed = any(word in layout.signed for word in re.findall(r"\w+", part.lower()))
        yield part if is_signed else _SPACED_DASH.sub(" ", part)


def _heads_a_column(word: str, layout: Layout) -> bool:
    return word in layout.known or word in layout.single_values or word in layout.unused


def _join_wrapped_lines(lines: Iterable[str], layout: Layout) -> list[str]:
    joined, last = list[str](), ""
    for line in lines:
        if last and line and _continues(joined[-1], last, line, layout) and not _ends_advantages(joined, line, layout):
            joined[-1] += line if re.search(r"[^\W\d]-$", last) else f" {line}"
        else:
            joined.append(line)
        last = line
    return joined


def _continues(so_far: str, last: str, line: str, layout: Layout) -> bool:
    """Whether `line` is the wrapped rest of `so_far`, whose latest line was `last`."""
    if so_far.count("(") > so_far.count(")") and line.count(")") > line.count("("):
        return True
    if last.lower().rstrip(":") in layout.lists:
        return False
    is_a_value = re.match(r"[+–−-]?\d", line) and not _counts_something(line, layout)
    if line.startswith("(") or (is_a_value and re.search(r"[^\W\d](?::| \(\D+\))?$", last)):
        return True
    endings = (" ".join(last.split()[-count:]) for count in (1, 2, 3))
    if len(last) >= WRAPS_AT and any(len(layout.head(f"{ending} {line}")) > len(ending) for ending in endings):
        return True
    is_in_a_list = len(last) >= WRAPS_AT and ("," in so_far or layout.head(so_far) in layout.lists)
    if (is_in_a_list or "," in last) and last.endswith(":") and layout.head(line) not in layout.lists:
        return True
    is_open = last.endswith(",") or (is_in_a_list and bool(re.search(r"[^\W\d][-']?$", last)))
    return bool(layout.known) and is_open and bool(_SHORT_START.match(line)) and not _starts_afresh(last, line, layout)


def _ends_advantages(joined: list[str], line: str, layout: Layout) -> bool:
    """Whether `line` is a stat that follows the advantages' trailing comma, and so is not one more advantage.

    Advantages that already hold a stat's value, such as a sidekick's, may go on.
    """
    above, so_far = joined[-2] if len(joined) > 1 else "", joined[-1]
    is_a_stat = layout.head(line) in layout.single_values and layout.starts_with_a_stat(line)
    is_closed = so_far.endswith(",") and so_far.count("(") == so_far.count(")")
    is_after_them = is_a_stat and is_closed and are_unused_advantages(above, so_far, layout)
    return is_after_them and not any(layout.values_in(so_far))


def are_unused_advantages(above: str, line: str, layout: Layout) -> bool:
    return layout.lists.get("advantages") == UNUSED and "advantages" in (layout.head(line), above.lower().rstrip(":"))


def _counts_something(line: str, layout: Layout) -> bool:
    """Whether the line starts with a quantity, as in `5 koku`, and not with the rank of the line above."""
    counted = _QUANTITY.match(line)
    return counted is not None and layout.head(line[counted.end() :]) not in layout.known


def _starts_afresh(last: str, line: str, layout: Layout) -> bool:
    """Whether `line` is a new entry. After a comma a known skill is not, since the rest of its list needs the label."""
    # A table's row may end in a list of notes, and the next may begin with a name that the game lacks.
    if f"; {NOTES_LABEL} " in layout.rewrite(last) and layout.rewrite(line) != line:
        return True
    head = layout.head(line)
    is_its_own = head in layout.known or (head in layout.lists and line[len(head) :][:2].istitle())
    return not last.endswith(",") if is_its_own else layout.is_label(line)


def _without_lone_brackets(line: str) -> str:
    """The line with a space for each bracket or quote that has no partner, such as the one in a height of 5'6"."""
    blanked = ENCLOSED.sub(lambda found: "_" * len(found[0]), line)
    return "".join(" " if mark in '()"' else letter for letter, mark in zip(line, blanked, strict=True))


def _with_prose_as_notes(line: str, layout: Layout) -> str:
    """Label a sentence as notes, since a technique's text names skills and numbers that are not the character's."""
    sentence = _SENTENCE.search(masked(line).partition(f"; {NOTES_LABEL} ")[0])
    if not sentence or not layout.known:
        return line
    start = sentence.start() if layout.is_label(line) else 0
    return f"{line[:start]}; {NOTES_LABEL} {line[start:]}"
