"""Formatting that users' text cannot forge.

All text is plain unless one of these functions marks it. The marks are Unicode noncharacters, which `clean` takes
out of everything that users send. `to_discord` escapes the rest, so wording code never escapes anything.
"""

import re
from collections.abc import Callable

_BOLD, _ITALIC, _CODE, _TOKEN, _END, _QUOTE, _SMALL, _HEADING = (chr(0xFDD0 + n) for n in range(8))
# U+FDD8 and U+FDD9 are the marks of signed text.
_SPEAKER, _SPEECH = "\ufdda", "\ufddb"
_PREFIXES = {_QUOTE: "> ", _SMALL: "-# ", _HEADING: "### ", _SPEAKER: "", _SPEECH: "> "}
_KINDS = {
    _BOLD: "bold",
    _ITALIC: "italic",
    _CODE: "code",
    _TOKEN: "token",
    _QUOTE: "quote",
    _SMALL: "small",
    _HEADING: "heading",
    _SPEAKER: "speaker",
    _SPEECH: "speech",
}
_SPAN = re.compile(f"([{_BOLD}-{_TOKEN}])([^{_END}]*){_END}")
_WHOLE_SPAN = re.compile(f"([{_BOLD}-{_TOKEN}][^{_END}\n]*{_END})")
_SEAM = "\ufdef"
# The kind of line that each mark begins.
BLOCKS = {mark: _KINDS[mark] for mark in _PREFIXES}
_MARKS = (*_KINDS, _END)
_VISIBLE = re.compile(f"[^\\s{_BOLD}-{_HEADING}{_SPEAKER}{_SPEECH}]")
_SPOKEN = re.compile(f"^{_SPEAKER}(.*)((?:\n{_SPEECH}.*)+)", re.MULTILINE)
# A command that is complete as it stands, outside any quotation.
_COMMAND = re.compile(r"“[^”]*”|(?<![\w/])(/[a-z]+(?: [a-z-]+)?)")
# The id of each top-level command, by every full name under it, such as "/gm undo". Syncing the commands fills it.
COMMAND_IDS: dict[str, int] = {}
# The marks, control characters, lone surrogates, and the controls that reorder the text around them.
_UNSAFE = re.compile("[\ufdd0-\ufdef\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\u2028\u2029]")
_SYNTAX = re.compile(r"[\\*_~`|\[<]")
_BLOCK_START = re.compile(f"\n[{''.join(_PREFIXES)}]?[^\\S\n]*(?=[>#-])")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]")
_SEPARATOR = re.compile("(?<= )(?=[→·] )")
_ATOMS = re.compile(f"[{_BOLD}-{_TOKEN}][^{_END}]*{_END}|[^\\s{_BOLD}-{_TOKEN}]{{1,200}}|\\s")
# Code cannot be escaped, so syntax gives way to look-alikes. A black suit drawn as an emoji vanishes on a dark theme,
# so it asks to be drawn as text.
_IN_CODE = str.maketrans({"`": "ˋ", "\\": "＼", "@": "＠", "♠": "♠\ufe0e", "♣": "♣\ufe0e"})


def clean(text: str) -> str:
    return _UNSAFE.sub("", text)


def _span(mark: str, text: object) -> str:
    inner = " ".join(plain(str(text)).split())
    return f"{mark}{inner}{_END}" if inner else ""


def bold(text: object) -> str:
    return _span(_BOLD, text)


def italic(text: object) -> str:
    return _span(_ITALIC, text)


def code(text: object) -> str:
    return _span(_CODE, text)


def mention(user: int) -> str:
    """It pings only if the message also lists the user in `pings`."""
    return f"{_TOKEN}@{user}{_END}"


def channel(id_: int) -> str:
    return f"{_TOKEN}#{id_}{_END}"


def link(url: str) -> str:
    """A URL of our own, never a user's, since it is not escaped. It gets no preview."""
    return f"{_TOKEN}{url}{_END}"


def ago(when: float) -> str:
    """A time that each reader sees relative to their now, such as "5 minutes ago"."""
    return f"{_TOKEN}t:{int(when)}:R{_END}"


def speech(speaker: str, text: str) -> str:
    """What a character says aloud, on lines of its own. It is shown as it was written, under `speaker`, their name."""
    if not text.strip():
        return ""
    return "\n".join([_SPEAKER + plain(speaker), *(_SPEECH + line for line in text.split("\n"))])


def by_speaker(text: str) -> list[tuple[str, str]]:
    """The text in runs, each with its speaker's name or none. A speech is ready for Discord, and the rest is not."""
    if _SPEAKER not in text:
        return [("", text)]
    first, *rest = _SPOKEN.split(text)
    runs = [("", first.strip("\n"))]
    for name, spoken, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        runs += [(name, _without_broadcasts(plain(spoken)[1:])), ("", after.strip("\n"))]
    return [(name, run) for name, run in runs if run.strip()]


def with_commands(sentence: str) -> str:
    """A sentence of ours, in which each command that it names can be clicked."""

    def marked(found: re.Match[str]) -> str:
        words = (found[1] or "").partition(" ")
        for name in (found[1], words[0]):
            if name in COMMAND_IDS and not re.match(r" \w+:", sentence[found.start() + len(name) :]):
                return code(name) + found[0][len(name) :]
        return found[0]

    return _COMMAND.sub(marked, sentence)


def quote(text: str) -> str:
    return "\n".join(_QUOTE + line for line in text.split("\n") if line.strip())


def small(text: str) -> str:
    return "\n".join(_SMALL + line for line in text.split("\n") if line.strip())


def heading(text: str) -> str:
    return _HEADING + text


def bar(share: float, full: str = "▰", empty: str = "▱", length: int = 10) -> str:
    """A progress bar, which never rounds to empty or to full."""
    filled = length if share >= 1 else 0 if share <= 0 else max(1, min(length - 1, round(length * share)))
    return full * filled + empty * (length - filled)


def lines(*parts: str | None) -> str:
    """The parts that are not empty, one to a line."""
    return "\n".join(part for part in parts if part)


def plain(text: str) -> str:
    """Without its marks, for labels and alt text."""
    if not text.isascii():
        for mark in _MARKS:
            if mark in text:
                text = text.replace(mark, "")
    return text


def has_words(text: str) -> bool:
    return _VISIBLE.search(text) is not None


def has_speech(text: str) -> bool:
    return _SPEAKER in text


def dissect(line: str) -> tuple[str, list[tuple[str, str]]]:
    """A line's kind (quote, small, heading, speaker or speech) and its runs (bold, italic, code, token or none)."""
    block = BLOCKS.get(line[:1], "")
    first, *rest = _SPAN.split(line[1:] if block else line)
    runs = [("", first)]
    for mark, inner, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        runs += [(_KINDS[mark], inner), ("", after)]
    return block, [(kind, plain(text)) for kind, text in runs if text]


def restyle(text: str, escape: Callable[[str], str], style: Callable[[str, str], str]) -> str:
    """For another format: each marked run as `style` writes its kind and words, and the rest escaped in one call.

    Each line keeps the mark of its kind, which is a key of `BLOCKS`.
    """
    parts = _WHOLE_SPAN.split(text)
    styled = {span: style(_KINDS[span[0]], span[1:-1]) for span in set(parts[1::2])}
    parts[1::2] = map(styled.__getitem__, parts[1::2])
    parts[::2] = escape(_SEAM.join(parts[::2])).split(_SEAM)
    return "".join(parts)


def to_discord(text: str) -> str:
    text = _BLOCK_START.sub(_backslash_after, restyle(f"\n{text}", _escape, _styled))
    for mark, prefix in _PREFIXES.items():
        if mark in text:
            text = text.replace(f"\n{mark}", f"\n{prefix}")
    return plain(text[1:])


def _backslash_after(indent: re.Match[str]) -> str:
    return f"{indent[0]}\\"


def _backslashed(syntax: re.Match[str]) -> str:
    return f"\\{syntax[0]}"


def _escape(text: str) -> str:
    if not text.isascii() and _RIGHT_TO_LEFT.search(text):
        # Two right-to-left names would otherwise swap places around their separator, reversing an order of play.
        text = _SEPARATOR.sub("\u200e", text)
    return _without_broadcasts(_SYNTAX.sub(_backslashed, text))


def _without_broadcasts(text: str) -> str:
    if "@" in text:
        text = text.replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")
    return text


def _styled(kind: str, inner: str) -> str:
    if kind == "token":
        return f"<{inner}>"
    if kind == "code":
        return f"<{inner}:{COMMAND_IDS[inner]}>" if inner in COMMAND_IDS else f"`{inner.translate(_IN_CODE)}`"
    text = isolate_rtl(_escape(inner))
    return f"**{text}**" if kind == "bold" else f"*{text}*"


def isolate_rtl(text: str) -> str:
    """Keeps a right-to-left name from reordering the numbers beside it, or reversing its sentence."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def split(text: str, most: int) -> list[str]:
    """Discord text in pieces of at most `most` characters, broken between lines or else between words."""
    whole = to_discord(text)
    if len(whole) <= most:
        return [whole]
    pieces = []
    for line in text.split("\n"):
        sent = to_discord(line)
        pieces += [sent] if len(sent) <= most else _wrap(line, most)
    return pack(pieces, most)


def pack(pieces: list[str], most: int) -> list[str]:
    packed: list[str] = []
    for piece in pieces:
        if packed and len(packed[-1]) + len(piece) < most:
            packed[-1] += "\n" + piece
        elif piece.strip():
            packed.append(piece)
    return packed


def _wrap(line: str, most: int) -> list[str]:
    prefix = line[0] if line[0] in _PREFIXES else ""
    pieces, current, size = [], "", 0
    for atom in _ATOMS.findall(line[len(prefix) :]):
        cost = len(to_discord(atom))
        if cost > most - 16:
            pieces += [to_discord(prefix + current), *_wrap(prefix + plain(atom), most)]
            current, size = "", 0
            continue
        if size + cost > most - 16:
            pieces.append(to_discord(prefix + current))
            current, size = "", 0
        current, size = current + atom, size + cost
    return [*pieces, to_discord(prefix + current)]
