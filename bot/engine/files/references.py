"""Records that point to characters by id, which another table will not share. A file has a code for each name."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from bot.engine.characters import Character
from bot.engine.names import checksum, fold_name
from bot.engine.records import Stored

S = TypeVar("S", bound=Stored)


class PointsToCharacters:
    @abstractmethod
    def repoint(self, new_id: Callable[[int], int]) -> None:
        """Change each character's id that it holds. Someone who is not there becomes 0."""


def _code(name: str) -> int:
    return checksum(fold_name(name)) % 10**9 + 1


def codes_of(characters: Iterable[Character]) -> dict[int, int]:
    return {character.id: _code(character.name) for character in characters}


def ids_by_code(ids_by_name: Mapping[str, int]) -> dict[int, int]:
    return {_code(name): id_ for name, id_ in ids_by_name.items()}


def repointed(record: S, new_ids: Mapping[int, int]) -> S:
    if isinstance(record, PointsToCharacters):
        record = record.model_copy(deep=True)
        record.repoint(lambda old: new_ids.get(old, 0))
    return record
