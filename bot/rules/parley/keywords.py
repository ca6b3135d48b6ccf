"""Finding an NPC's keywords in a speech."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from bot.engine import limits
from bot.engine.names import fold
from bot.rules.parley.checks import KEYWORD_BONUS, MAJOR_KEYWORD_BONUS, MOST_KEYWORD_BONUS

Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME)]
# So that "is" is no plural of "I", nor "as" of "a".
SHORTEST_SINGULAR = 3
# How a singular ends, and what takes that ending's place in its plural.
_PLURALS = (("y", "ies"), ("f", "ves"), ("fe", "ves"), *((end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")))


class Keyword(BaseModel):
    word: Name
    positive: bool = True
    major: bool = False

    @property
    def key(self) -> str:
        return bare_words(self.word)

    @property
    def value(self) -> int:
        return (MAJOR_KEYWORD_BONUS if self.major else KEYWORD_BONUS) * (1 if self.positive else -1)

    def is_in(self, spoken: str, *, any_ending: bool = True) -> bool:
        """`spoken` comes from `bare_words`. A keyword such as "co-op" also matches with its punctuation left out."""
        return _pattern(self.word, any_ending).search(f" {spoken} ") is not None


@lru_cache(maxsize=2048)
def _pattern(keyword: str, any_ending: bool) -> re.Pattern[str]:
    parts = (re.sub(r"(?<=\w)'s\b", "", fold(keyword)) if any_ending else keyword).split()
    spellings = {bare_words(" ".join(parts)), " ".join(bare_words(part).replace(" ", "") for part in parts)}
    phrases = (" ".join(map(_with_endings if any_ending else re.escape, each.split())) for each in spellings if each)
    return re.compile(f" (?:{'|'.join(phrases)}) ")


def _with_endings(word: str) -> str:
    """A pattern for the word's singular, plural and possessive, whose s `bare_words` has made a separate word."""
    forms = {word}
    for singular, plural in (("", "s"), *_PLURALS):
        if word.endswith(singular) and len(word) >= SHORTEST_SINGULAR and not (word[-1] == plural == "s"):
            forms.add(word.removesuffix(singular) + plural)
        stem = word.removesuffix(plural) + singular
        if word.endswith(plural) and len(stem) >= SHORTEST_SINGULAR and not word.endswith("ss"):
            forms.add(stem)
    return f"(?:{'|'.join(map(re.escape, forms))})(?: s)?"


def _with_word_breaks(character: str) -> str:
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    # Chinese and Japanese put no spaces between words, so each of their characters counts as one.
    return f" {character} " if "\u3040" <= character <= "\u9fff" else character


def bare_words(text: str) -> str:
    """The text without case, accents or punctuation. "Won't" stays one word, so that it does not match "won"."""
    return " ".join("".join(map(_with_word_breaks, fold(text).replace("n't", "nt"))).split())


def keyword_bonus(hits: Iterable[Keyword]) -> int:
    return max(-MOST_KEYWORD_BONUS, min(MOST_KEYWORD_BONUS, sum(hit.value for hit in hits)))
