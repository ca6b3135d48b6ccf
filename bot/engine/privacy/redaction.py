"""Blacking out one person's names and words in text that stays."""

import re
from collections.abc import Iterable, Iterator
from os.path import commonprefix

BLOT = "███"
# Words this long are theirs wherever they stand. Shorter ones, such as “No”, only where they stand alone.
DISTINCTIVE = 12
_START = re.compile(r"(?<!\w)\S")


def pieces(text: str) -> Iterator[str]:
    """The forms in which wording repeats a text: whole, by line or as a list's items, spaced as typed or tidily."""
    for piece in (text, *text.split("\n"), *text.split(";")):
        yield from (piece.strip(), " ".join(piece.split()))


class Redactor:
    """`spared` are others' names, which may hold one of `names`. A blot is never longer than what it covers."""

    def __init__(self, user: int, names: Iterable[str], prose: Iterable[str], spared: Iterable[str] = ()) -> None:
        self._spared = set(spared)
        every = sorted({*names, *self._spared} - {""}, key=len, reverse=True)
        self._names = re.compile(
            rf"<@{user}>|@?(?<!\d){user}(?!\d)|(?<!\w)(?:{'|'.join(map(re.escape, every)) or '(?!)'})(?!\w)"
        )
        # Found by how they start, since a campaign's speeches are too many to try in turn.
        self._by_start: dict[str, list[str]] = {}
        for piece in sorted({piece for text in prose for piece in pieces(text) if piece}, key=len, reverse=True):
            self._by_start.setdefault(piece[: DISTINCTIVE if len(piece) >= DISTINCTIVE else 2], []).append(piece)

    def __call__(self, text: str) -> str:
        kept, done = [], 0
        for found in _START.finditer(text) if self._by_start else ():
            if (start := found.start()) >= done and (end := self._long(text, start) or self._short(text, start)):
                kept += [text[done:start], BLOT[: end - start]]
                done = end
        return self._names.sub(self._name, "".join([*kept, text[done:]]))

    def _name(self, found: re.Match[str]) -> str:
        return found[0] if found[0] in self._spared else BLOT[: len(found[0])]

    def _long(self, text: str, start: int) -> int:
        head = text[start : start + DISTINCTIVE]
        for piece in self._by_start.get(head, ()) if len(head) == DISTINCTIVE else ():
            if text.startswith(piece, start):
                return start + len(piece)
            if "…" in text:
                end = start + len(commonprefix([piece, text[start : start + len(piece)]]))  # noqa: RUF071
                if text.startswith("…", end):
                    return end + 1
        return 0

    def _short(self, text: str, start: int) -> int:
        for piece in self._by_start.get(text[start : start + 2], ()):
            end = start + len(piece)
            beside = text[max(0, start - 2) : start].rstrip(" ")[-1:] + text[end : end + 2].lstrip(" ")[:1]
            if text.startswith(piece, start) and not any(map(str.isalnum, beside)):
                return end
        return 0
