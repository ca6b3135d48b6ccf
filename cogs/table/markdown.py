"""Converting the bot's marked-up text to Markdown, with users' text escaped."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial

from bot.engine.prose import unsigned
from bot.ui.markup import BLOCKS, isolate_rtl, plain, restyle
from cogs.table.speech_markup import convert_speech

# The backslash comes first, or those that escape the others would be escaped too.
_SYNTAX = "\\`*_~[]<>|&#$"
# A safe separator, since users' text cannot hold a NUL.
_BETWEEN_TEXTS = "\n\0\n"
_BLOCK_START = re.compile(r"^\d*(?:(?<=\d)(?=[.)](?:\s|$))|(?<!\d)(?=[-+=:]))")
_MAY_START_BLOCK = frozenset("0123456789-+=:")
_OPENINGS = {"quote": "> ", "speech": "> ", "speaker": "> ", "heading": "### "}
_NEW_PARAGRAPH = ">"
_WRAPPERS = {"bold": "**", "italic": "*"}
_EMPHASIS = {"em": ("*", "*"), "strong": ("**", "**"), "s": ("~~", "~~")}
_ESCAPE = re.compile(r"\\(.)")


def escaped(text: str) -> str:
    for syntax in _SYNTAX:
        # In a long text, `in` is five times as quick as a `replace` that finds nothing.
        if syntax in text:
            text = text.replace(syntax, f"\\{syntax}")
    return text


def day_of(moment: float) -> str:
    when = datetime.fromtimestamp(moment, UTC)
    return f"{when.day} {when:%B %Y}"


def markdown(texts: Iterable[str], name_of: Callable[[int], str]) -> list[str]:
    """Convert the texts together, which is far quicker. Lines of one kind make a paragraph, and keep their breaks."""
    styled = restyle(unsigned(_BETWEEN_TEXTS.join(texts)), escaped, partial(_run_markdown, name_of=name_of))
    written, show_token = [], partial(token_text, name_of=name_of)
    for text in styled.split(_BETWEEN_TEXTS):
        out, last_opening = "", None
        for line in text.split("\n"):
            block = BLOCKS.get(line[:1], "")
            body = (line[1:] if block else line).strip()
            if block == "speech" and "\\" in body:
                body = convert_speech(_ESCAPE.sub(r"\1", body), escaped, _EMPHASIS, show_token)
            if not body and block == "speech":
                out, last_opening = f"{out}\n>", _NEW_PARAGRAPH
            elif body:
                if block == "speaker":
                    body = f"**{body}**"
                elif body[0] in _MAY_START_BLOCK and (start := _BLOCK_START.match(body)):
                    body = f"{start[0]}\\{body[start.end() :]}"
                opening = _OPENINGS.get(block, "")
                if last_opening is None:
                    gap = ""
                elif last_opening == _NEW_PARAGRAPH:
                    gap = "\n"
                else:
                    gap = "  \n" if opening == last_opening and block != "heading" else "\n\n"
                out, last_opening = f"{out}{gap}{opening}{body}", opening
        written.append(out)
    return plain("\0".join(written)).split("\0")


def token_text(token: str, name_of: Callable[[int], str]) -> str:
    """What Discord would show for a mention, a channel or a time."""
    if token.startswith("@&"):
        return "@a role"
    if token.startswith("@"):
        return name_of(int(token.lstrip("@!")))
    if token.startswith("t:"):
        return f"on {day_of(int(token.split(':')[1]))}"
    return "a channel" if token.startswith("#") else token


def _run_markdown(kind: str, text: str, name_of: Callable[[int], str]) -> str:
    if kind == "code":
        return f"`{text.replace('`', 'ˋ')}`"
    if kind == "token":
        text = token_text(text, name_of)
    wrapper = _WRAPPERS.get(kind, "")
    return wrapper + isolate_rtl(escaped(text)) + wrapper
