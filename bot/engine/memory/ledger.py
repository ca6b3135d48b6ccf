"""The ledger: what has happened that lasts, with its cause and who may know of it.

Each entry is a record of its own. Writing one therefore reads no other, undo takes back exactly those of its move,
and two conflicts never become entangled through the ledger.
"""

from collections.abc import Iterable
from enum import StrEnum

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import Conflict
from bot.engine.events import TABLE, Audience
from bot.engine.prose import Part, Prose, Signed, concatenated, parts_of
from bot.engine.records import PermanentRecord, Record
from bot.engine.rooms import private_cast
from bot.engine.table import Calendar, Room
from bot.engine.waiting import Waiting
from bot.engine.world import World

LONGEST = 2500


class Kind(StrEnum):
    RESULT = "result"
    CHANGE = "change"
    AWARD = "award"
    EDIT = "edit"
    NOTE = "note"
    WOUND = "wound"
    DEBT = "debt"
    DEATH = "death"
    APPOINTMENT = "appointment"


# The kinds that stand until the GM settles them.
LASTING = (Kind.WOUND, Kind.DEBT, Kind.DEATH, Kind.APPOINTMENT)


class LedgerEntry(Record, kind="ledger.entry"):
    """An entry that is not `public` is for the GMs, and for whoever plays a character in `known_to`.

    `reading.py` filters entries as raw JSON, and relies on `what` coming before `settled`.
    """

    what: Kind
    text: Prose
    cause: Prose = ""
    about: tuple[int, ...] = ()
    public: bool = False
    known_to: tuple[int, ...] = ()
    day: int = 1
    at: int = 0
    # A debt that has been paid, a wound that has healed, or an appointment that has been kept.
    settled: bool = False
    # It came in a file, which does not say who wrote what.
    imported: bool = False

    @property
    def is_a_note(self) -> bool:
        return self.what in (Kind.NOTE, *LASTING)

    @property
    def is_outstanding(self) -> bool:
        return self.what in LASTING and not self.settled


class LedgerCount(PermanentRecord, kind="ledger.count"):
    """Entries are numbered apart from other records, whose ids show in controls and would betray a secret entry."""

    last: int = 0


def record(
    world: World,
    cause: Conflict | str,
    sentence: str,
    *words: str,
    about: Iterable[int],
    to: Audience = TABLE,
    what: Kind = Kind.RESULT,
) -> LedgerEntry:
    """Write an entry. Each `{}` in `sentence` takes one of `words`, which keep their authors for /privacy.

    `to` is as for an event. In a private room, the table means the conflict's cast and those whom it is `about`.
    """
    first, *rest = sentence.split("{}")
    text = concatenated([first, *(piece for pair in zip(words, rest, strict=True) for piece in pair)])
    people = _characters(world, about)
    if isinstance(cause, Conflict):
        # Losing can take someone out of the cast, before the result is written.
        before = waiting.cast if (waiting := world.find(Waiting, cause.id)) else ()
        cast = _characters(world, (*cause.cast(), *before)) + (people if to.table else [])
        room, cause = world.find(Room, cause.id), cause.topic()
    else:
        room, cast = world.here, people + _characters(world, private_cast(world, world.here) if to.table else ())
    is_private = room is not None and room.private
    knowing = [each for each in (*people, *cast) if each.owner in to.users] + (cast if to.table and is_private else [])
    if is_private and {each.owner for each in knowing} - {each.owner for each in cast}:
        cause = ""  # Even a private conflict's topic is kept from those outside it.
    entry = LedgerEntry(
        what=what,
        text=_clip_signed(text),
        cause=_clip_signed(cause),
        about=tuple(each.id for each in people),
        public=to.table and not is_private,
        known_to=tuple(dict.fromkeys(each.id for each in knowing if each.owner is not None)),
        day=world.ensure(Calendar).day,
        at=int(world.now),
    )
    return append(world, entry)


def _clip_signed(text: str) -> str:
    """The text clipped to `LONGEST`, with each signed part keeping its author."""
    if len(text) <= LONGEST:
        return text
    end = LONGEST - 1
    kept = (Part(part.start, min(part.end, end), part.author) for part in parts_of(text) if part.start < end)
    return Signed(text[:end] + "…", kept)


def _characters(world: World, ids: Iterable[int]) -> list[Character]:
    return [character for id_ in dict.fromkeys(ids) if (character := world.find(Character, id_))]


def append(world: World, entry: LedgerEntry) -> LedgerEntry:
    entry.id = world.put(LedgerCount(last=world.ensure(LedgerCount).last + 1)).last
    oldest = world.find(LedgerEntry, entry.id - limits.LEDGER)
    if oldest is not None and not oldest.is_outstanding:
        world.delete(oldest)
    return world.put(entry)
