"""Matching what a scene says against what was shown."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import dropwhile

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200d\u2060]")
_MARKUP_BEFORE_SUIT = re.compile(r"[*_`~|]+(?=[♠♥♦♣])")
# A sign, a decimal point and a suit belong to their word, so 3 is not found in -3, 3.5 or 3♣.
_WORD = re.compile(r"(?:(?<![^\W_])-(?=\d))?(?:[^\W_]|(?<=\d)\.(?=\d))+[♠♥♦♣]?|[♠♥♦♣]")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).casefold().replace("−", "-").replace("’", "'")


def words(text: str) -> list[str]:
    return _WORD.findall(_MARKUP_BEFORE_SUIT.sub("", _folded(text)))


def says(line: str, wanted: str) -> bool:
    """Whether the line has the wanted words, whole and in order."""
    rest = iter(words(line))
    return all(word in rest for word in words(wanted))


def _bare(label: str) -> str:
    label = " ".join(_folded(label).split())
    return "".join(dropwhile(lambda sign: unicodedata.category(sign) in {"So", "Sk", "Zs"}, label)) or label


def is_named(label: str, wanted: str) -> bool:
    return _bare(label) == _bare(wanted)


def starts(label: str, wanted: str) -> bool:
    return _bare(label).startswith(_bare(wanted))


def hint(wanted: str, known: Iterable[str]) -> str:
    """The end of an error: the name that was probably meant, or else all there are."""
    names = list(dict.fromkeys(known))
    if close := get_close_matches(wanted, names, n=1, cutoff=0.75):
        return f"Did you mean `{close[0]}`?"
    return f"There is: {', '.join(names)}." if names else "There are none."
