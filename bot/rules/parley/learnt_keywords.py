"""What a party has learnt of an NPC's keywords, as it is stored."""

from collections.abc import Callable

from pydantic import BaseModel, Field

from bot.engine.files.references import PointsToCharacters
from bot.engine.records import Record
from bot.rules.parley.keywords import Keyword


class KnownKeywords(BaseModel):
    """Copies of the keywords as they were learnt, so that a panel never reveals the GM's later changes."""

    keywords: list[Keyword] = Field(default_factory=list, max_length=100)
    complete: bool = False


class PrivateStudy(BaseModel):
    """What the Study made at `serial` taught the `characters` in its private room. No keyword means none was left."""

    serial: int
    characters: list[int]
    keyword: Keyword | None


class LearntKeywords(Record, PointsToCharacters, kind="parley.learnt"):
    """The keywords that the player characters know of the NPC with this id. The record outlasts a debate."""

    known: KnownKeywords = Field(default_factory=KnownKeywords)
    # Oldest first. The rest of the party must not see these.
    private_studies: list[PrivateStudy] = Field(default_factory=list, max_length=100)

    def known_to(self, character: int) -> KnownKeywords:
        own = [study.keyword for study in self.private_studies if character in study.characters]
        by_key = {keyword.key: keyword for keyword in (*self.known.keywords, *own) if keyword}
        complete = self.known.complete or own[-1:] == [None]
        return KnownKeywords(keywords=list(by_key.values())[-100:], complete=complete)

    def repoint(self, new_id: Callable[[int], int]) -> None:
        for study in self.private_studies:
            study.characters = list(filter(None, map(new_id, study.characters)))
        self.private_studies = [study for study in self.private_studies if study.characters]
