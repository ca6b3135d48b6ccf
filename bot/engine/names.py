"""Matching what someone typed to the thing that they meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar
from zlib import crc32

from rapidfuzz import fuzz, process

from bot.engine.prose import signed_like
from bot.engine.refusal import Refusal

T = TypeVar("T")
_LATIN_ACCENTS = dict.fromkeys([*range(0x300, 0x370), 0xFE0F])
_PUNCTUATION = re.compile(r"""[-‐–—'‘"“”():_・]|[.,](?!\d)""")


def fold(text: str) -> str:
    """A form in which case, accents and spacing make no difference."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).translate(_LATIN_ACCENTS).replace("’", "'")
    return " ".join(text.split())


fold_name = lru_cache(maxsize=4096)(fold)


def checksum(text: str) -> int:
    """A number that stands for the text in a control. It is never 0, since 0 means that nothing is named."""
    return crc32(text.encode()) or 1


def listing(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def short_listing(names: Sequence[str], most: int) -> str:
    """A listing of at most that many items, of which the last may be “3 more”."""
    return listing(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def clipped(text: str, most: int = 60) -> str:
    return text if len(text) <= most else signed_like(text, text[: most - 1] + "…")


def clipped_apart(text: str, others: Iterable[str], most: int) -> str:
    """Like `clipped`, but if that would read as one of the `others`, it starts at the word where they differ."""
    if len(text) <= most:
        return text
    alike = [other for other in others if other != text and clipped(other, most) == clipped(text, most)]
    if not alike:
        return clipped(text, most)
    shared = max(length for length in range(len(text) + 1) if all(each.startswith(text[:length]) for each in alike))
    start = max(text.rfind(" ", 0, shared) + 1, shared - most // 2)
    return clipped(signed_like(text, "…" + text[start:]), most)


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name of which `typed` is probably a misspelling. Of two that are as near, it is the first."""
    return _nearest(typed[:200], tuple(known), cutoff)


@lru_cache(maxsize=1024)
def _nearest(typed: str, known: tuple[str, ...], cutoff: float) -> str | None:
    """Cached, since each row of a spreadsheet asks about the same headings."""
    close = process.extractOne(typed, known, scorer=fuzz.ratio, processor=fold_name, score_cutoff=100 * cutoff)
    return close[0] if close else None


def starts_a_word(wanted: str, text: str) -> bool:
    """Whether `wanted` is in `text` at the start of a word. Both are folded. “guard 1” does not match “guard 10”."""
    if f" {wanted}" not in f" {text}":
        return False
    return not wanted[-1:].isdecimal() or re.search(rf" {re.escape(wanted)}(?!\d)", f" {text}") is not None


def _words(text: str) -> list[str]:
    """Split folded text at spaces, and at any punctuation that is not within a number."""
    return _PUNCTUATION.sub(" ", text).split()


def _has_words(wanted: str, text: str) -> bool:
    """Whether `wanted` is a run of whole words of `text`, ignoring spaces and punctuation. Both are folded."""
    letters, words = "".join(_words(wanted)), _words(text)
    if not letters or letters not in "".join(words):
        return False
    return any(letters in accumulate(words[start:]) for start in range(len(words)))


def pick(typed: str, options: Mapping[str, T], what: str, hint: str = "") -> T:
    """Find the option that `typed` names: exactly, by the start of a word, or by words with other punctuation.

    Refuses if several match, listing them, or if none does, suggesting the nearest.
    """
    wanted = fold(typed)
    for name, option in options.items():
        if fold_name(name) == wanted:
            return option
    partial = [name for name in options if wanted and starts_a_word(wanted, fold_name(name))]
    partial = partial or [name for name in options if _has_words(wanted, fold_name(name))]
    if len(partial) == 1:
        return options[partial[0]]
    if partial:
        raise Refusal(f"“{clipped(typed)}” could be {listing(partial[:8], 'or')}. Say which.")
    if close := nearest(typed, options):
        hint = f"Did you mean {close}?"
    elif not hint and options:
        hint = f"Choose from {listing(list(options)[:12], 'or')}{', among others' if len(options) > 12 else ''}."
    raise Refusal(f"There is no {what} called “{clipped(typed)}”. {hint}".rstrip())


def split_list(typed: str) -> list[str]:
    """The entries of a list typed with commas, semicolons or line breaks."""
    return [part.strip() for part in typed.replace(";", ",").replace("\n", ",").split(",") if part.strip()]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
