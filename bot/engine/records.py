"""The units in which a table's state is stored, copied and undone."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

Key = tuple[str, int]
# A longer record is parsed for each move that reads it, and is not kept parsed in memory.
LARGEST_CACHED = 20_000
# 1 January 2024. Counted in seconds from then, a serial fits six places of a control until 2092.
SERIALS_FROM = 1_704_067_200


def rename_fields(data: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """Rename fields, in an `upgrade`. `names` maps each old name to its new one."""
    return {names.get(name, name): value for name, value in data.items()}


class Stored(BaseModel):
    """State kept under a kind and an id. One that a table has only once keeps the id 0.

    A new field needs only a default. Any other change of shape raises `version` and extends `upgrade`.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    id: int = 0

    def __init_subclass__(cls, kind: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if kind:
            cls.kind = kind

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn data stored as `version` into the next version."""
        raise NotImplementedError(f"{cls.kind} has no upgrade from version {version}")

    def dump(self) -> str:
        return f"[{self.version},{self.model_dump_json()}]"

    @classmethod
    def load(cls, text: str) -> Self:
        prefix = f"[{cls.version},"
        if text.startswith(prefix):
            return cls.model_validate_json(text[len(prefix) : -1])
        version, data = json.loads(text)
        if version > cls.version:
            raise ValueError(f"A {cls.kind} record was written by a newer release")
        for older in range(version, cls.version):
            data = cls.upgrade(older, data)
        return cls.model_validate(data)


class Record(Stored):
    """Game state. A rule changes its copy in place, and undo puts back what was there."""


class PermanentRecord(Stored):
    """Seats, channels, settings and the like, which undo never reverts.

    One parsed copy serves every move, so it is replaced (`world.put(record.but(...))`) and never changed.
    """

    model_config = ConfigDict(frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


@dataclass
class State:
    """A table as of its last commit. `serial` numbers its moves, and only ever rises."""

    texts: dict[str, dict[int, str]] = field(default_factory=dict)
    serial: int = 0
    # The position of the latest journal entry.
    journalled: int = 0
    permanent: dict[Key, PermanentRecord] = field(default_factory=dict)
    # The records written since it was loaded. Any other may be in the shape that an earlier release gave it.
    written: set[Key] = field(default_factory=set)
    # The total length of the stored text of each kind.
    sizes: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        self.sizes = Counter({kind: sum(map(len, of_kind.values())) for kind, of_kind in self.texts.items()})

    @property
    def size(self) -> int:
        return self.sizes.total()

    def snapshot(self) -> "State":
        """A copy that later moves leave as it is, for a thread to read without the table's lock."""
        texts = {kind: dict(of_kind) for kind, of_kind in self.texts.items()}
        return replace(self, texts=texts, permanent=dict(self.permanent), written=set(self.written))

    def next_serial(self, now: float) -> int:
        """Serials follow the clock, so they reveal no count of secret moves and reuse none that a restore lost."""
        return max(self.serial + 1, int(now) - SERIALS_FROM)

    def text(self, key: Key) -> str | None:
        of_kind = self.texts.get(key[0])
        return of_kind.get(key[1]) if of_kind else None

    def write(self, key: Key, text: str | None, parsed: PermanentRecord | None = None) -> None:
        self.sizes[key[0]] += len(text or "") - len(self.text(key) or "")
        if text is None:
            self.texts[key[0]].pop(key[1])
            self.written.discard(key)
        else:
            self.written.add(key)
            self.texts.setdefault(key[0], {})[key[1]] = text
        if parsed is None or len(text or "") > LARGEST_CACHED:
            self.permanent.pop(key, None)
        else:
            self.permanent[key] = parsed
