"""Records that refer to characters by id. Ids differ between tables, so a file uses a code made from the name."""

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
        """Replace each character id in the record with `new_id(id)`, which is 0 for a character who is missing."""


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
