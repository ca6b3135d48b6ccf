"""A rehearsal as text to read: each line of the scene, then who saw what."""

import re
import textwrap
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import groupby

from bot.rehearsal.shown import Control, Shown

_BOLD, _DIM, _ITALIC, _STRUCK, _GREEN, _YELLOW, _MAGENTA, _CYAN = 1, 2, 3, 9, 32, 33, 35, 36
_MARKUP = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`]+)`|<t:(?P<time>\d{1,11})(?::\w)?>|</(?P<command>[\w -]+):\d+>"
    r"|(?P<mark>\*\*|__|~~|\*|(?<!\w)_)(?P<inner>(?!\s)(?:\\.|[^\\])+?)(?P=mark)(?!(?<=_)\w)"
)
_MARKS = {"**": _BOLD, "~~": _STRUCK}


class Transcript:
    def __init__(self, with_names: Callable[[str], str], *, colour: bool, width: int) -> None:
        self._with_names = with_names
        self._colour = colour
        self._width = width

    def cue(self, line: str) -> str:
        """A line of the scene, as it is printed. A check is printed only once it has passed, so it gets a tick."""
        line = line.strip()
        if line.startswith("?"):
            return self._painted(f"  ✓ {line}", _GREEN)
        return "\n" + self._painted(line, _DIM if line.startswith("#") else _BOLD)

    def block(self, shown: Shown) -> str:
        tint = _YELLOW if shown.to == "screen" else _MAGENTA if ":" in shown.to else _CYAN
        text = self._with_names(shown.text).replace("\u200b", "")
        body = [self._render_line(line) for line in text.splitlines() if line.strip() != "```"]
        body += self._fields(shown) if shown.is_form else self._controls(shown)
        for name, data in shown.files.items():
            body += self._wrapped(f"▣ {name}: {shown.alt_texts.get(name) or f'{len(data):,} bytes'}")
        edge = self._painted("  │ ", tint)
        return "\n".join([self._painted(f"  ┌ {_heading(shown)}", tint), *((edge + line).rstrip() for line in body)])

    def _render_line(self, line: str) -> str:
        if line.startswith("-# "):
            return self._painted(self._render_line(line[3:]), _DIM)
        if heading := re.match(r"#{1,3} ", line):
            return self._painted(self._render_line(line[heading.end() :]), _BOLD)
        return _MARKUP.sub(self._render_markup, line)

    def _render_markup(self, found: re.Match[str]) -> str:
        if found["mark"]:
            inner = _MARKUP.sub(self._render_markup, found["inner"])
            # Struck-out text means the opposite of plain text, so without colour it keeps its marks.
            if found["mark"] == "~~" and not self._colour:
                return f"~~{inner}~~"
            return self._painted(inner, _MARKS.get(found["mark"], _ITALIC))
        if found["time"]:
            return f"{datetime.fromtimestamp(int(found['time']), UTC):%d %b %H:%M} UTC"
        return found["escaped"] or found["code"] or f"/{found['command']}"

    def _controls(self, shown: Shown) -> Iterator[str]:
        for _, row in groupby(shown.parts, key=lambda part: part.row):
            yield from self._wrapped(" ".join(_control(part) for part in row))

    def _fields(self, form: Shown) -> Iterator[str]:
        for field in form.parts:
            if field.kind == "checkbox":
                value = "☑" if field.prefilled else "☐"
            else:
                value = _options(field) or (f'"{field.prefilled}"' if field.prefilled else "____")
            yield from self._wrapped(f"{field.label} {{{field.custom_id}}}: {value}")

    def _wrapped(self, text: str) -> list[str]:
        return textwrap.wrap(text, max(self._width - 4, 20), subsequent_indent="  ", break_on_hyphens=False)

    def _painted(self, text: str, code: int) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._colour else text


def _heading(shown: Shown) -> str:
    kind, _, name = shown.to.partition(":")
    where = "DMs" if shown.place.startswith("dm:") else f"#{shown.place}"
    notes = [{"dm": f"DM to {name}", "only": f"only {name}, in {where}"}.get(kind, where)]
    if shown.is_form:
        notes.append("form")
    if shown.is_edit:
        notes.append("edited")
    if shown.pings:
        notes.append(f"pings {', '.join(shown.pings)}")
    return " · ".join(notes)


def _control(part: Control) -> str:
    label = f"{part.label} ▾ {_options(part)}" if part.kind == "menu" else part.label
    return f"[{label} (disabled)]" if part.disabled else f"[{label}]"


def _options(menu: Control) -> str:
    return " | ".join(f"✓ {option.label}" if option.default else option.label for option in menu.options)
