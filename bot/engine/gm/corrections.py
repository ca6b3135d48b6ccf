"""The GM's correction of any number in play."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pydantic import field_validator

from bot.engine import limits
from bot.engine.characters import keeper_of
from bot.engine.conflicts import running, short_topic
from bot.engine.events import GMS, TABLE, Notice
from bot.engine.moves import Move, Who
from bot.engine.referees import Number, referee_of
from bot.engine.refusal import Refusal
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.registry import registry


class Corrected(Notice):
    name: str
    old: int
    new: int
    public: bool


@dataclass(frozen=True)
class ListedNumber:
    """`title` is unique even if names repeat. `key` is a checksum, short enough for a control or an option."""

    key: int
    title: str
    conflict: int
    number: Number


def _numbers(world: World) -> Iterator[tuple[int, str, Number]]:
    for conflict in running(world):
        for number in referee_of(conflict).numbers(world, conflict):
            yield conflict.id, f"“{short_topic(world, conflict, 30)}”", number
    for name, hooks in registry.hooks.items():
        for number in hooks.numbers(world):
            yield 0, registry.features[name].title, number
    calendar = world.ensure(Calendar)
    yield (
        0,
        "the table",
        Number("The day", calendar.day, partial(setattr, calendar, "day"), 1, limits.LAST_DAY, public=True),
    )


def numbers_in_play(world: World) -> list[ListedNumber]:
    found = [(id_, place, number) for id_, place, number in _numbers(world) if number.public or world.sees_gm_secrets]
    names = Counter(number.name for _, _, number in found)
    seen: Counter[str] = Counter()
    listed = []
    for conflict, place, number in found:
        title = number.name if names[number.name] == 1 else f"{number.name} in {place}"
        seen[title] += 1
        identity = f"{conflict}/{number.name}"
        seen[identity] += 1
        key = zlib.crc32(f"{identity}/{seen[identity]}".encode())
        listed.append(ListedNumber(key, title if seen[title] == 1 else f"{title} ({seen[title]})", conflict, number))
    return listed


def parse_key(text: str) -> int | None:
    """The key that autocomplete gave. 0.1.0 and 0.2.0 wrote it as `#09af31c4`, there and in their menus."""
    if re.fullmatch("#[0-9a-f]{8}", text):
        return int(text[1:], 16)
    return int(text) if re.fullmatch("[0-9]{1,10}", text) else None


class Correct(Move, verb="gm.set"):
    """Set the number with that key to `value`, or move it by `change`."""

    by = Who.GM

    key: int
    value: int | None = None
    change: int | None = None

    @field_validator("key", mode="before")
    @classmethod
    def _read_key(cls, key: int | str) -> int | None:
        return parse_key(key) if isinstance(key, str) else key

    def listed(self, world: World) -> ListedNumber:
        for listed in numbers_in_play(world):
            if listed.key == self.key:
                return listed
        raise Refusal("That number is no longer in play. /gm set offers those that are.")

    def apply(self, world: World) -> None:
        listed = self.listed(world)
        number = listed.number
        if (self.value is None) == (self.change is None):
            raise Refusal(f"{listed.title}: {number.value}. To correct it, give either a value or a change.")
        new = number.value + (self.change or 0) if self.value is None else self.value
        if not number.low <= new <= number.high:
            raise Refusal(f"{listed.title} must be from {number.low:,} to {number.high:,}, and that makes it {new:,}.")
        if new == number.value:
            raise Refusal(f"{listed.title}: {new} already, so there is nothing to correct.")
        audience = keeper_of(world, number.character) | GMS if number.character else GMS
        # The title can reveal a secret number of the same name, so the event has the plain name.
        with world.within(listed.conflict):
            world.emit(Corrected(number.name, number.value, new, number.public), TABLE if number.public else audience)
            number.set(new)

    def label(self, world: World) -> str:
        return f"the correction of {self.listed(world).title}"
