"""Finding an NPC's keywords in a speech."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from bot.engine import limits
from bot.engine.names import fold
from bot.rules.parley.checks import KEYWORD, KEYWORDS_IN_ALL, MAJOR_KEYWORD

Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME)]


class Keyword(BaseModel):
    word: Name
    positive: bool = True
    major: bool = False

    @property
    def key(self) -> str:
        return words(self.word)

    @property
    def value(self) -> int:
        return (MAJOR_KEYWORD if self.major else KEYWORD) * (1 if self.positive else -1)

    def is_in(self, spoken: str) -> bool:
        """`spoken` comes from `words`. A keyword such as "co-op" also matches with its punctuation left out."""
        closed_up = " ".join(words(part).replace(" ", "") for part in self.word.split())
        return any(form and f" {form} " in f" {spoken} " for form in (self.key, closed_up))


def _spaced(character: str) -> str:
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    # Chinese and Japanese put no spaces between words, so each of their characters counts as one.
    return f" {character} " if "\u3040" <= character <= "\u9fff" else character


def words(text: str) -> str:
    """The words alone, without case, accents or punctuation. "Won't" stays one word, and so holds no "won"."""
    return " ".join("".join(map(_spaced, fold(text).replace("n't", "nt"))).split())


def worth(hits: Iterable[Keyword]) -> int:
    return max(-KEYWORDS_IN_ALL, min(KEYWORDS_IN_ALL, sum(hit.value for hit in hits)))
