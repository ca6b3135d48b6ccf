"""A story, gathered from only those lines of the log that were said to its reader."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from pydantic_core import from_json

from bot.delivery.outbox import TO_TABLE, is_public
from bot.play.logged import Logged
from bot.ui.markup import has_speech, has_words
from cogs.table.markdown import day_of
from storage.history import LogPiece

# A long story keeps very many of these, and plain tuples are the cheapest to make and to keep.
# What was said, still marked up and signed, and whether it was secret.
Paragraph = tuple[str, bool]
# A move's serial, its time, its conflicts, what was said, and the room that heard it, if one did.
Passage = tuple[int, int, tuple[int, ...], tuple[Paragraph, ...], str]
# One move: the chapter and the day that begin at it, if any do, what was said, and whether it was undone.
Step = tuple[str, str, tuple[Paragraph, ...], bool]
CONTINUED = " (continued)"


@dataclass
class Story:
    """`only` is one conflict, or 0 for all. With `keep_undone` those moves are marked, and otherwise left out."""

    audiences: set[str]
    only: int
    keep_undone: bool
    running: set[int] = field(default_factory=set)
    passages: list[Passage] = field(default_factory=list)
    titles: dict[int, str] = field(default_factory=dict)
    undone: set[int] = field(default_factory=set)
    # The conflicts that the reader cannot see. A move that changes one, as a new day can, is not in its chapter.
    hidden: set[int] = field(default_factory=set)
    # The serial at which the reader first heard of each conflict.
    starts: dict[int, int] = field(default_factory=dict)
    # The room in which `only` was last heard.
    room: str = ""

    def read(self, piece: LogPiece) -> None:
        """Each body is a `Logged`, read as plain JSON since validating it would cost as much as all the rest."""
        bodies = from_json(piece.bodies, cache_strings="keys")
        for serial, at, logged in zip(piece.serials, piece.times, bodies, strict=True):
            conflicts, hidden = tuple(logged.get("conflicts", ())), self.hidden
            if "began" in logged:
                titles = titles_in(Logged.model_validate(logged), self.audiences)
                self.titles |= titles
                self.starts |= dict.fromkeys(titles.keys() - self.starts.keys(), serial)
                self.hidden = (hidden | {id_ for id_, _, _ in logged["began"]}) - titles.keys()
                hidden = hidden & self.hidden
            if hidden:
                conflicts = tuple(id_ for id_ in conflicts if id_ not in hidden)
            if "undid" in logged or "redid" in logged:
                self.undone.update(logged.get("undid", ()))
                self.undone.difference_update(logged.get("redid", ()))
                if not self.keep_undone:
                    continue
            if self.only and not self._belongs(conflicts, logged.get("lines", [])):
                continue
            said: tuple[Paragraph, ...] = ()
            room = ""
            for to, text in logged.get("lines", ()):
                if not self.audiences.isdisjoint(to) and has_words(text):
                    said += ((text, is_secret := TO_TABLE not in to),)
                    if not room and (not is_secret or is_public(to[0])):
                        room = to[0]
            if said:
                self.passages.append((serial, at, conflicts, said, room))

    def _belongs(self, conflicts: tuple[int, ...], lines: list[tuple[list[str], str]]) -> bool:
        """Whether a move is part of conflict `only`. A speech with no move names no conflict, so its room decides."""
        if self.only in conflicts:
            if self.only == conflicts[0] or not self.room:
                self.room = next((to[0] for to, _ in lines if to and is_public(to[0])), self.room)
            return True
        return not conflicts and any(self.room in to[:1] and has_speech(text) for to, text in lines)

    def steps(self) -> Iterator[Step]:
        passages = self.passages
        if self.undone and not self.keep_undone:
            passages = [each for each in passages if each[0] not in self.undone]
        ends: dict[int, float] = {id_: serial for serial, _, conflicts, _, _ in passages for id_ in conflicts}
        ends |= dict.fromkeys(self.running - self.hidden, inf)
        if self.only:
            passages = [each for each in passages if each[0] <= ends.get(self.only, 0)]
        current, last_day = self.only, None
        # The conflict that was last heard in each room, and the room in which each was last heard.
        playing, rooms, begun = dict[str, int](), dict[int, str](), set[int]()
        for serial, at, conflicts, said, room in passages:
            chapter = ""
            # A move that ends one conflict and begins another, as a casting's last does, belongs to the new one.
            if len(conflicts) > 1 and not self.only and ends.get(current) == serial:
                conflicts = tuple(id_ for id_ in conflicts if self.starts.get(id_) == serial) or conflicts
            if conflicts and room:
                playing[room], rooms[conflicts[0]] = conflicts[0], room
            elif not self.only and (here := playing.get(room)) and rooms[here] == room and serial < ends[here]:
                conflicts = (here,) if any(has_speech(text) for text, _ in said) else ()
            # Something said in the middle of a conflict, such as a new seat, does not break its chapter.
            if current not in conflicts and (conflicts or 0 < ends.get(current, 0) < serial):
                current = conflicts[0] if conflicts else 0
                chapter = self.titles.get(current, "A conflict" if current else "Between conflicts")
                if current and current in begun:
                    chapter += CONTINUED
                begun.add(current)
            day = at // 86_400
            yield chapter, day_of(at) if day != last_day else "", said, serial in self.undone
            last_day = day


def titles_in(logged: Logged, audiences: set[str]) -> dict[int, str]:
    """The titles of the conflicts that a move began or made known, less any that these audiences do not know of."""
    was_there = any(audiences.intersection(to) for to, _ in logged.lines)
    unknown = [id_ for id_, readers in logged.known_to.items() if audiences.isdisjoint(readers)]
    unknown += [] if was_there else logged.private
    began = (each for each in logged.began if each[0] not in unknown)
    return {id_: f"{system}: {' '.join(topic.split())}" for id_, system, topic in began}
