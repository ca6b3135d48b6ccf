"""Signing what a move's maker wrote, and finding the signed words again in what the bot says."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from bot.engine.events import Event
from bot.engine.moves import Move
from bot.engine.privacy.redaction import DISTINCTIVE
from bot.engine.prose import PROSE, Part, Signed, author_within, parts_of, rewrite_parts, signed, with_prose_changed
from bot.engine.speech import Speech
from bot.engine.world import World

M = TypeVar("M", bound=Move)
# A number typed or chosen in place of a text that is already in play, such as #2 for a Debate Combat argument.
_REFERENCE = re.compile(r"#[0-9]+")
# Characters for private use, each of which stands in for the letters of one signed part.
_FIRST_MASK = 0xF0000
_MASKED = re.compile("([\U000f0000-\U000fffff])(?: *\\1)*")
_LETTER = re.compile(r"[^\s.?!]|[.?!](?!$)")


@cache
def _prose_fields(kind: type[Move]) -> list[str]:
    return [name for name, field in kind.model_fields.items() if PROSE in field.metadata]


def _prose_in(move: Move) -> dict[str, str]:
    texts = {name: getattr(move, name) for name in _prose_fields(type(move))}
    return {name: text for name, text in texts.items() if text.strip() and not _REFERENCE.fullmatch(text.strip())}


def signed_by_caller(world: World, move: M) -> M:
    """The move with its prose signed. A long text already in play, as in an unchanged form, keeps its first author."""
    changes = {}
    for name, text in _prose_in(move).items():
        if not parts_of(text):
            authors = (author_within(record, text.strip()) for record in _records_read(world))
            changes[name] = signed(text, next(filter(None, authors if len(text) >= DISTINCTIVE else ()), world.user))
    return move.but(**changes) if changes else move


def _records_read(world: World) -> list[str]:
    return [world.state.text(key) or "" for key in world.touched if key[0] != Speech.kind]


def new_prose_in(world: World, move: Move) -> list[str]:
    """What the move's maker wrote, without what it only cites, such as someone else's argument."""
    texts = [text.strip() for text in _prose_in(move).values()]
    before = _records_read(world) if texts else []
    return [text for text in texts if not any(_is_in_record(text, record) for record in before)]


def _is_in_record(text: str, record: str) -> bool:
    return json.dumps(text, ensure_ascii=False) in record or bool(author_within(record, text))


def _unsigned_pieces(text: str, parts: list[Part]) -> str:
    return rewrite_parts(Signed(text, parts), lambda *_: "", "".join)


def with_authors_from(text: str, event: Event, word: Callable[[Event], str]) -> str:
    """`text` is what `word` made of the event. This signs the parts of it that came from signed fields.

    The event is worded again with those fields masked, and the masks show where their words went.
    """
    masks: dict[tuple[str, int], str] = {}

    def mask(words: str, author: int) -> str:
        return _LETTER.sub(masks.setdefault((words, author), chr(_FIRST_MASK + len(masks))), words)

    masked_event = with_prose_changed(event, lambda each: rewrite_parts(each, mask, "".join) if each.parts else each)
    if not masks:
        return text
    masked, authors = word(masked_event), {letter: author for (_, author), letter in masks.items()}
    parts = [Part(*found.span(), authors[found[1]]) for found in _MASKED.finditer(masked) if found[1] in authors]
    if len(masked) == len(text) and _unsigned_pieces(masked, parts) == _unsigned_pieces(text, parts):
        return Signed(text, parts)
    # The wording depended on the words themselves, so they are looked for in it.
    by_line = {line.strip(): author for words, author in masks for line in words.split("\n") if line.strip()}
    lines = re.compile("|".join(map(re.escape, sorted(by_line, key=len, reverse=True))))
    return Signed(text, [Part(*found.span(), by_line[found[0]]) for found in lines.finditer(text)])
