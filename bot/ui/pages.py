"""Laying a message out as Components V2, over as many Discord messages as it needs."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self
from zlib import crc32

from pydantic_core import ValidationError, from_json, to_json

from bot.engine.names import fold
from bot.pictures.picture import Picture
from bot.registry import registry
from bot.ui import components
from bot.ui.components import BLOCK_BYTES, MOST_BYTES, MOST_COMPONENTS, MOST_TEXT, Json, bytes_in, size_of, texts_in
from bot.ui.controls import Origin
from bot.ui.markup import bold, by_speaker, split, to_discord
from bot.ui.parts import Board, File, Message, Post
from bot.ui.payloads import action_rows

# A private message gains a line that names its table.
PAGE_TEXT = MOST_TEXT - 300
PAGE_COMPONENTS = MOST_COMPONENTS - 1
PAGE_BYTES = MOST_BYTES - 400
MOST_FILES = 10
# Each can be told from the rest, on a light theme and on a dark one.
SPEAKER_COLOURS = (
    0xC0392B, 0x2E86DE, 0x27AE60, 0x9B59B6, 0xE67E22, 0x16A5A5, 0xE84393, 0x8E9E1B, 0x5F6BE0, 0xA0714F, 0x56CCF2,
)  # fmt: skip


@dataclass(slots=True)
class Page:
    """One Discord message: its `story`, and then its part of a `board`. `aside` is as in `Post`."""

    story: list[Json] = field(default_factory=list)
    board: list[Json] = field(default_factory=list)
    aside: list[Json] = field(default_factory=list)
    conflict: int = 0
    serial: int = 0
    pings: Sequence[int] = ()
    pictures: list[Picture] = field(default_factory=list)
    file: File | None = None
    fleeting: bool = False
    silent: bool = False
    is_update: bool = False

    @classmethod
    def saying(cls, sentence: str) -> Self:
        return cls([components.text(sentence)])

    @property
    def components(self) -> list[Json]:
        return self.story + self.board

    @property
    def content(self) -> str:
        return "\n".join(texts_in(self.components))

    def has_room_for(self, more: Iterable[Json]) -> bool:
        whole = [*self.story, *self.board, *more]
        count, length = size_of(whole)
        return count <= PAGE_COMPONENTS and length <= PAGE_TEXT and bytes_in(whole) <= PAGE_BYTES

    def with_only(self, pictures: list[Picture]) -> Self:
        """A copy without its other pictures, or the components that show them."""
        files = {"", *(each.file_name for each in pictures), safe_name(self.file) if self.file else ""}
        story, board = (
            components.without(part, lambda each: components.file_shown_by(each) not in files)
            for part in (self.story, self.board)
        )
        return replace(self, story=story, board=board, pictures=pictures)

    def dump(self) -> str:
        stored = {name: value for name in _STORED if (value := getattr(self, name))}
        return to_json(stored | {"pictures": [[each.name, each] for each in self.pictures]}).decode()

    @classmethod
    def load(cls, text: str) -> Self:
        stored = from_json(text)
        if isinstance(stored, list):
            return cls._from_first_release(*stored)
        pictures = _pictures(described := stored.pop("pictures"))
        page = cls(**stored, pictures=pictures)
        return page if len(pictures) == len(described) else page.with_only(pictures)

    @classmethod
    def _from_first_release(
        cls, content: str, rows: list[Json], pings: list[int], picture: tuple[str, Json] | None, fleeting: bool
    ) -> Self:
        pictures = _pictures([picture] if picture else [])
        text = [components.text(content)] if content.strip() else []
        return cls([*text, *map(_gallery, pictures), *rows], pings=pings, pictures=pictures, fleeting=fleeting)


_STORED = ("story", "board", "aside", "conflict", "serial", "pings", "fleeting", "silent", "is_update")


def _pictures(stored: list[tuple[str, Json]]) -> list[Picture]:
    """The stored pictures that still load. An upgrade can change one while it waits, and the text has every fact."""
    found = []
    for name, fields in stored:
        with suppress(KeyError, ValidationError):
            found.append(registry.pictures[name].model_validate(fields))
    return found


def _gallery(picture: Picture) -> Json:
    return components.gallery(picture.file_name, picture.alt())


def pages(sent: Message | Post, origin: Origin) -> list[Page]:
    """What does not fit one page runs on to the next, so the controls come with the last."""
    post, index = sent if isinstance(sent, Post) else Post(sent), itertools.count()
    result = [Page()]
    for block, picture in _blocks(post.story, origin, index, post.portraits):
        page = result[-1]
        if not page.has_room_for([block]) or len(page.pictures) == MOST_FILES - 2:
            result.append(page := Page())
        page.story.append(block)
        if picture and picture not in page.pictures:
            page.pictures.append(picture)
        if block["type"] == components.FILE:
            page.file = post.story.file
    for page in result:
        page.conflict = post.conflict
    for board in post.boards:
        _add_board(result, board, list(_blocks(board.shown, origin, index, {})))
    _add_aside(result, post.aside)
    for page in result:
        page.serial, page.silent, page.is_update = origin.stamp, post.silent, post.is_update and len(result) == 1
        page.fleeting = (post.story.fleeting or not page.story) and not page.aside
        page.pings = [user for user in dict.fromkeys(post.story.pings) if f"<@{user}>" in page.content]
    return [page for page in result if page.components] or [Page.saying("-# ✓")]


def _blocks(
    message: Message, origin: Origin, index: Iterator[int], portraits: Mapping[str, Picture]
) -> Iterator[tuple[Json, Picture | None]]:
    """Each top-level component, with the picture that it shows."""
    for speaker, run in by_speaker(message.text):
        if speaker:
            yield _speech(speaker, run, portraits.get(speaker)), portraits.get(speaker)
        else:
            yield from ((components.text(piece), None) for piece in _pieces(run) if piece.strip())
    if message.picture:
        yield _gallery(message.picture), message.picture
    if message.file:
        yield components.download(safe_name(message.file)), None
    yield from ((built, None) for row in message.rows for built in action_rows(row, origin, index))


def _pieces(text: str) -> list[str]:
    pieces = split(text, PAGE_TEXT)
    # A character takes up to four bytes.
    return pieces if all(len(each.encode()) <= BLOCK_BYTES for each in pieces) else split(text, BLOCK_BYTES // 4)


def safe_name(file: File) -> str:
    """A component can name only a file whose name is plain ASCII."""
    stem, dot, extension = fold(file.name).rpartition(".")
    return ("-".join(re.findall("[a-z0-9_]+", stem)) or "silvertongue") + dot + extension


def _speech(speaker: str, spoken: str, portrait: Picture | None) -> Json:
    """A speech as a component of its own, so that Markdown which it leaves unclosed cannot affect what follows."""
    said = components.text(f"{to_discord(bold(speaker))}\n{spoken}"[:PAGE_TEXT])
    inner = components.with_thumbnail(said, portrait.file_name, portrait.alt()) if portrait else said
    return components.container(colour_of(speaker), [inner])


def colour_of(name: str) -> int:
    return SPEAKER_COLOURS[crc32(name.encode()) % len(SPEAKER_COLOURS)]


def _add_board(result: list[Page], board: Board, blocks: list[tuple[Json, Picture | None]]) -> None:
    """A board starts a new page unless all of it fits beside the story. A page holds only one board."""
    page, whole = result[-1], components.container(board.colour, [block for block, _ in blocks])
    shown = {picture.file_name: picture for picture in page.pictures}
    clashes = any(picture and shown.get(picture.file_name, picture) != picture for _, picture in blocks)
    if page.components and (page.board or clashes or not page.has_room_for([whole])):
        result.append(page := Page())
    for block, picture in blocks:
        if page.board and not page.has_room_for([block]):
            result.append(page := Page())
        page.board, page.conflict = page.board or [components.container(board.colour, [])], board.conflict
        page.board[0]["components"].append(block)
        if picture and picture not in page.pictures:
            page.pictures.append(picture)


def _add_aside(result: list[Page], aside: str) -> None:
    """Keep the aside with the last page. If it would not fit after that page's story, it is posted first instead."""
    if aside:
        later = pages(Message(aside), Origin())
        if len(later) == 1 and Page(result[-1].story).has_room_for(later[0].story):
            result[-1].aside = later[0].story
        else:
            result[:0] = later
