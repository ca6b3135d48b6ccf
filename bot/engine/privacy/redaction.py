"""Removing what one person signed."""

import re
from collections.abc import Collection, Iterable, Iterator

from bot.engine.prose import Part, Signed, parts_of, rewrite_parts, signed

BLOT = "███"
# Unsigned words this long are assumed to be their writer's wherever their conflict repeats them.
DISTINCTIVE = 12


def redacted(text: str, user: int, blot: str = BLOT) -> str:
    """Blot out the user's parts, and keep others' signed. Returns `text` itself if no part is the user's."""
    if all(part.author != user for part in parts_of(text)):
        return text
    return rewrite_parts(text, lambda words, author: blot if author == user else signed(words, author))


def pieces(text: str) -> Iterator[str]:
    """The forms in which a move's text is kept or repeated: whole, by line or as a list's items, and tidily spaced."""
    for piece in (text, *text.split("\n"), *text.split(";")):
        yield from filter(None, (piece.strip(), " ".join(piece.split())))


def unmistakable(phrase: str) -> str:
    """The phrase in a form that can mean nothing else: a short one is put in quotation marks."""
    return phrase if len(phrase) >= DISTINCTIVE else f"“{phrase}”"


def with_guessed_parts(text: str, user: int, phrases: Collection[str], where: str = r"(?<!\w){}(?!\w)") -> str:
    """Sign the phrases as the user's, by default as whole words. For unsigned text, such as release 0.1.0's."""
    found: list[Part] = list(parts_of(text))
    for phrase in sorted((phrase for phrase in phrases if phrase in text), key=len, reverse=True):
        for match in re.finditer(where.format(re.escape(phrase)), text):
            if _is_free(found, *match.span()):
                found.append(Part(*match.span(), user))
    return Signed(text, sorted(found))


def _is_free(taken: Iterable[Part], start: int, end: int) -> bool:
    return all(part.end <= start or end <= part.start for part in taken)
