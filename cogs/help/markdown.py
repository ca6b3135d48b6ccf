"""The manual's Markdown as message text. Wrapped lines are joined, and tables become lines that fit a phone."""

import re
from collections.abc import Iterator
from itertools import groupby

from bot.ui.markup import bold, code, italic, quote

_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
_SPAN = re.compile(r"`([^`]+)`|\*\*(.+?)\*\*|\*(\S[^*]*)\*|\\(\W)")
_ITEM = re.compile(r"\s*(?:[-*]|(\d+\.)) +")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
FENCE = "```"


def _span(match: re.Match[str]) -> str:
    literal, strong, stressed, escaped = match.groups()
    if literal:
        return code(literal)
    return escaped or (bold(inline(strong)) if strong else italic(inline(stressed)))


def inline(text: str) -> str:
    return _SPAN.sub(_span, _LINK.sub(r"\1", text))


def _table(rows: list[str]) -> Iterator[str]:
    header, _, *body = ([inline(cell.strip()) for cell in _CELL_EDGE.split(row.strip())[1:-1]] for row in rows)
    for first, *rest in body:
        # A bare number says nothing without its column's name.
        name = f"{header[0]} {first}" if not re.search(r"[^\W\d]", first) else first
        labelled = len(rest) > 1 or not re.search(r"[^\W\d]", "".join(rest))
        cells = [
            f"{title}: {cell}" if labelled and title else cell
            for title, cell in zip(header[1:], rest, strict=False)
            if cell
        ]
        yield f"• {bold(name)} · {' · '.join(cells)}" if cells else f"• {bold(name)}"


def _prose(rows: list[str]) -> Iterator[str]:
    joined: list[str] = []
    for row in rows:
        if item := _ITEM.match(row):
            joined.append(f"{item[1] or '•'} {row[item.end() :]}")
        elif joined:
            joined[-1] += f" {row.strip().removeprefix('> ')}"
        else:
            joined.append(row.strip())
    for line in map(inline, joined):
        yield quote(line[2:]) if line.startswith("> ") else bold(line.lstrip("#")) if line.startswith("#") else line


def _blocks(source: str) -> Iterator[str]:
    for position, part in enumerate(re.split(f"^{FENCE}.*$", source, flags=re.MULTILINE)):
        if position % 2:
            yield "\n".join(code(row) for row in part.splitlines() if row.strip())
            continue
        for paragraph in re.split(r"\n\s*\n", part.strip()):
            for is_table, rows in groupby(paragraph.splitlines(), key=lambda row: row.startswith("|")):
                yield "\n".join((_table if is_table else _prose)(list(rows)))


def rendered(source: str) -> str:
    return "\n\n".join(_blocks(source))
