"""The working copy that a rule reads and changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar, cast

from bot.engine.chance import Chance
from bot.engine.events import GMS, TABLE, Audience, Event
from bot.engine.journal import Entry
from bot.engine.prose import signed
from bot.engine.records import LARGEST_CACHED, SERIALS_FROM, Key, PermanentRecord, State, Stored
from bot.engine.refusal import Refusal
from bot.engine.table import Room, Table
from bot.registry import registry

S = TypeVar("S", bound=Stored)
PRIVATE_IDS_FROM = 1_000_000


class Ids(PermanentRecord, kind="ids"):
    last: int = 0
    last_private: int = PRIVATE_IDS_FROM


@lru_cache(maxsize=1024)
def _default_record(model: type[PermanentRecord], id_: int) -> PermanentRecord:
    """Cached, since settings that a table has never changed are read often and are slow to build."""
    return model(id=id_)


class World:
    """One table during one move. A record is copied when first read, so the cost follows what the move touches."""

    def __init__(self, state: State, user: int, chance: Chance, now: float, user_name: str = "") -> None:
        self.state = state
        self.user = user
        self.user_name = signed(user_name, user)
        self.chance = chance
        self.now = now
        self.serial = state.next_serial(now)
        # The room that the caller is in, or has named. None for the table's own channel, the GM channel or a DM.
        self.here: Room | None = None
        # Other rooms that have become private, or been opened, since their conflicts were last stored.
        self.changed_rooms: tuple[Room, ...] = ()
        # The caller is in a room or the table's own channel, or has named one.
        self.is_in_a_room = False
        # The caller is in the table's server, so `user_name` is their nickname there, which a DM does not give.
        self.is_in_the_server = False
        # The caller has sent a form with nothing in one of its text boxes.
        self.left_a_box_blank = False
        # The refusal to give if no conflict can be played in `here`.
        self.fault_here = ""
        # The start and end of each time that the bot was down.
        self.outages: Sequence[tuple[float, float]] = ()
        self.events: list[tuple[Audience, Event]] = []
        # Oldest first, and filled only for a move that sets `needs_journal`.
        self.journal: list[Entry] = []
        # The moves that this one has undone or redone.
        self.swapped: list[Entry] = []
        self.touched: dict[Key, Stored | None] = {}
        # Characters whose moves the bot is making during this one.
        self.unattended: set[int] = set()
        # The conflict and the actor of each turn that this move has taken.
        self.acted: set[tuple[int, int]] = set()
        # The characters who won each conflict that this move finished.
        self.winners: dict[int, tuple[int, ...]] = {}
        # Pairs of a private room and a player: those assumed to be still able to read it, and those known not to be.
        self.presumed_in: set[tuple[int, int]] = set()
        self.shut_out: set[tuple[int, int]] = set()
        self._defaulted: set[Key] = set()
        # False once conflicts that the caller may not know of have been taken out.
        self.is_whole = True
        self._within = 0

    def as_stored(self) -> "World":
        """The table as it was before this move."""
        return World(self.state, self.user, self.chance, self.now)

    @property
    def table(self) -> Table:
        return self.get(Table)

    @property
    def is_gm(self) -> bool:
        return self.user in self.table.gms

    @property
    def sees_gm_secrets(self) -> bool:
        return self.is_gm and self.user not in self.table.practising

    @property
    def room(self) -> Room | None:
        """The room of the conflict that the running rule is `within`, or else the caller's room."""
        return self.find(Room, self._within) if self._within else self.here

    def emit(self, event: Event, to: Audience = TABLE) -> None:
        if to.table and self._within and not to.room and (room := self.room) and room.hidden:
            to = GMS
        self.events.append((Audience(to.table, to.gms, to.users, self._within, to.room) if to.table else to, event))

    @property
    def has_told_table(self) -> bool:
        """Whether the move has said anything in public. One that has not must leave no trace that the table can see."""
        return any(to.table for to, _ in self.events)

    @contextmanager
    def within(self, conflict: int) -> Iterator[None]:
        """What the table is told inside this block is told in that conflict's room."""
        outer, self._within = self._within, conflict
        try:
            yield
        finally:
            self._within = outer

    def time_after(self, start: float, seconds: float) -> float:
        """When that long will have passed since `start`, not counting the time that the bot was down."""
        due = start + seconds
        for down, up in self.outages:
            if down < due and up > start:
                due += up - max(down, start)
        return due

    def find(self, model: type[S], id_: int = 0) -> S | None:
        key = (model.kind, id_)
        # This runs some 300 times a move, so it ignores types instead of paying for a call to `cast`.
        if key in self.touched:
            return self.touched[key]  # type: ignore[return-value]
        if key in self.state.permanent:
            return self.state.permanent[key]  # type: ignore[return-value]
        text = self.state.text(key)
        if text is None:
            return None
        record = model.load(text)
        if isinstance(record, PermanentRecord) and len(text) <= LARGEST_CACHED:
            self.state.permanent[key] = record
        else:
            self.touched[key] = record
        return record

    def get(self, model: type[S], id_: int = 0) -> S:
        record = self.find(model, id_)
        if record is None:
            raise Refusal("That is no longer at this table. /table status shows what is.")
        return record

    def ensure(self, model: type[S], id_: int = 0) -> S:
        """The stored record, or one with its defaults, which is stored only if the move changes it."""
        if (record := self.find(model, id_)) is not None:
            return record
        if issubclass(model, PermanentRecord):
            return cast("S", _default_record(model, id_))
        self._defaulted.add((model.kind, id_))
        return self.put(model(id=id_))

    def ids(self, model: type[Stored]) -> list[int]:
        found = set(self.state.texts.get(wanted := model.kind, ()))
        for (kind, id_), record in self.touched.items():
            if kind == wanted:
                if record is None:
                    found.discard(id_)
                else:
                    found.add(id_)
        return sorted(found)

    def all(self, model: type[S]) -> list[S]:
        """Every record of a kind, oldest first. A turn should not need this for anything as large as the roster."""
        return [self.get(model, id_) for id_ in self.ids(model)]

    def put(self, record: S) -> S:
        self.touched[record.kind, record.id] = record
        return record

    def delete(self, record: Stored) -> None:
        self.touched[record.kind, record.id] = None

    def discard(self, model: type[Stored], id_: int = 0) -> None:
        """Delete that record, if there is one."""
        if (record := self.find(model, id_)) is not None:
            self.delete(record)

    def new_id(self, room: Room | None = None) -> int:
        """An id that this table has never used, for a character, a conflict or anything a control must name.

        Ids show in controls, so a private `room` gets clock-based ones, which leave no telltale gap in the public ids.
        """
        ids = self.ensure(Ids)
        if room is None or not room.private:
            return self.put(ids.but(last=ids.last + 1)).last
        minutes = int(self.now - SERIALS_FROM) // 60
        return self.put(ids.but(last_private=max(ids.last_private + 1, PRIVATE_IDS_FROM + minutes))).last_private

    def text(self, key: Key) -> str | None:
        if key not in self.touched:
            return self.state.text(key)
        record = self.touched[key]
        return None if record is None else record.dump()

    def has_changed(self, record: Stored) -> bool:
        return self.text(key := (record.kind, record.id)) != self.state.text(key)

    def restore(self, key: Key, text: str | None) -> None:
        self.touched[key] = None if text is None else registry.records[key[0]].load(text)

    def is_only_reshaped(self, key: Key, text: str | None) -> bool:
        """Whether `text` is just what an earlier release stored, in this one's shape."""
        old = None if key in self.state.written else self.state.text(key)
        return old is not None and registry.records[key[0]].load(old).dump() == text

    def changes(self, *, permanent: bool) -> dict[Key, str | None]:
        """The new text of each `PermanentRecord`, or else of each `Record`, that differs from what is stored."""
        changed = {}
        for key in self.touched:
            model = registry.records[key[0]]
            if issubclass(model, PermanentRecord) is permanent:
                old = self.state.text(key)
                if old is None and key in self._defaulted:
                    old = model(id=key[1]).dump()
                    if self.touched[key] is None:
                        continue
                if (new := self.text(key)) != old:
                    changed[key] = new
        return changed
