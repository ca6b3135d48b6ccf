"""Finding entries of a pasted block that parse, but whose position suggests that they are not the character's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.files.pasted_text import WRAPS_AT
from bot.engine.layout import UNUSED, Layout, Piece, masked
from bot.engine.refusal import Refusal
from bot.engine.statline import TypedStat

_LABEL = re.compile(r"[^\W\d][^\d:]*:")
_FIRST_WORD = re.compile(r"([^\W\d]+):? \d")


class TriedPiece(NamedTuple):
    """A piece and how it was read. With both an `entry` and a `refusal`, it would pass if typed but not as pasted."""

    piece: Piece
    entry: TypedStat | None = None
    refusal: Refusal | None = None


def find_strays(tried: Sequence[TriedPiece], lines: Sequence[str], layout: Layout) -> set[int]:
    """The indexes in `tried` of the entries that may not be the character's."""
    rules = (
        _beside_other_text,
        _below_other_text,
        _cut_from_other_text,
        _of_a_belonging,
        _of_a_companion,
        _on_another_scale,
    )
    return {place for rule in rules for place in rule(tried, layout)}.union(_wrongly_joined(tried, lines, layout))


def _wrongly_joined(tried: Sequence[TriedPiece], lines: Sequence[str], layout: Layout) -> Iterator[int]:
    """Entries that run over a line's end, in a block where a listed stat has lost its number.

    If a PDF's columns were copied across, one of them may have taken it.
    """
    if not any(_lacks_its_number(before, each, layout) for before, each in pairwise(tried)):
        return
    wraps = [(line, below) for line, below in pairwise(lines) if len(line) >= WRAPS_AT]
    for place, (piece, entry, _) in enumerate(tried):
        typed = piece.typed
        if entry and any(typed in f"{line} {below}" and typed not in f"{line}\n{below}" for line, below in wraps):
            yield place


def _lacks_its_number(before: TriedPiece, each: TriedPiece, layout: Layout) -> bool:
    """A stat's name among other text, such as a technique's, needs no number."""
    piece, entry, refusal = each
    is_listed = before.entry is not None and before.piece.row == piece.row
    is_bare = layout.head(piece.typed) in layout.known and not re.search(r"\d", piece.typed)
    return is_listed and is_bare and entry is None and refusal is not None


def _is_other_text(each: TriedPiece, layout: Layout) -> bool:
    return not each.entry and not each.piece.label and not layout.head(each.piece.typed)


def _beside_other_text(tried: Sequence[TriedPiece], layout: Layout) -> Iterator[int]:
    """Entries after an unknown label, as in `Goals: Courtier 5, Etiquette 4`, up to the next label or the line's end.

    Below a block's first list, unknown words with no colon count as such a label, as in `Shosuro Ai, Status 4`.
    """
    row, has_a_list = None, False
    for place, each in enumerate(tried):
        is_labelled = _LABEL.match(masked(each.piece.typed))
        has_a_list = has_a_list or bool(each.entry and each.piece.label)
        is_a_name = has_a_list and not re.search(r"\d", each.piece.typed)
        if _is_other_text(each, layout) and (is_labelled or is_a_name or not layout.known):
            row = each.piece.row
        elif each.piece.label or is_labelled:
            row = None
        elif each.piece.row == row:
            yield place


def _below_other_text(tried: Sequence[TriedPiece], layout: Layout) -> Iterator[int]:
    """In a game with no vocabulary, entries below an unread line with no number, which may head another list."""
    if layout.known:
        return
    label = ""
    for place, (piece, entry, _) in enumerate(tried):
        if piece.label != label:
            label = "" if entry or re.search(r"\d", piece.typed) else piece.label
        elif label:
            yield place


def _cut_from_other_text(tried: Sequence[TriedPiece], layout: Layout) -> Iterator[int]:
    """Entries whose label cut a phrase of unused text in two, as in `Enhanced Ranged Combat: Cannon 4`."""
    for place, (before, each) in enumerate(pairwise(each.piece for each in tried), 1):
        is_unlabelled = before.label == UNUSED and not layout.is_label(before.typed)
        if is_unlabelled and before.row == each.row and before.typed[-1].isalpha():
            yield place


def _of_a_belonging(tried: Sequence[TriedPiece], layout: Layout) -> Iterator[int]:
    """Entries on the rest of a line that is labelled as a mount, a sidekick or the like, whose stats they are."""
    row = None
    for place, (piece, entry, _) in enumerate(tried):
        label = _LABEL.match(masked(piece.typed))
        if label and not entry and any(word in layout.belongings for word in re.findall(r"\w+", label[0].lower())):
            row = piece.row
        elif piece.row == row and not piece.label:
            yield place


def _stat_of(piece: Piece) -> str:
    found = _FIRST_WORD.match(piece.typed)
    return found[1].lower() if found and not piece.label else ""


def _of_a_companion(tried: Sequence[TriedPiece], layout: Layout) -> range:
    """Everything from an unknown heading on, if it is followed by a second set of attributes, such as a horse's.

    The heading must come after the character's own attributes and a list.
    """
    given, late = set[str](), set[str]()
    has_a_list, heading = False, 0
    for place, each in enumerate(tried):
        if layout.stat(_stat_of(each.piece)) in layout.attributes:
            value = f"{layout.stat(_stat_of(each.piece))} {each.entry and each.entry.number}"
            if not heading:
                given.add(value)
            elif value not in given:
                late.add(value)
            if len(late) > 1:
                return range(heading, len(tried))
        elif each.entry and each.piece.label:
            has_a_list, heading = bool(given), heading if late else 0
        elif has_a_list and not late and _is_other_text(each, layout):
            heading = place
    return range(0)


def _on_another_scale(tried: Sequence[TriedPiece], layout: Layout) -> Iterator[int]:
    """Attributes in another edition's block: beside `Cha 18`, `Dex 14` is a score. A bonus in brackets is trusted."""
    if any(_stat_of(each.piece) in layout.other_attributes for each in tried):
        for place, (piece, entry, _) in enumerate(tried):
            if entry and not entry.notes and layout.stat(_stat_of(piece)) in layout.attributes:
                yield place
