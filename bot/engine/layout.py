"""Where one entry of a stat line ends and the next begins, given the words that a game's stat blocks use."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.engine.refusal import Refusal

# The label of text that the game has no use for.
UNUSED = "unused"
# In a pasted block, what follows this label is set aside as unused text. A `Layout.rewrite` may write it too.
NOTES_LABEL = "Notes:"
# What people note beside a character of any game.
PARTICULARS = ("age", "born", "height", "weight", "sex", "gender", "xp", "exp", "level", "wounds", "money", "session")
ENCLOSED = re.compile(r'"[^"]*"|\((?:[^()]|\([^()]*\))*+\)')
_SEPARATORS = re.compile(r"[\s,;]*")
_ENTRY = re.compile(r"[^,;]*")
_COLON = re.compile(r"\s*:")
# A wiki's headings are copied with their Edit link, and a forum's with the points spent.
_ALONE_ON_LINE = re.compile(r"\s*(?:\([_#]*\)|\[?edit\]?)?\s*:?\s*$", re.IGNORECASE)
_LABEL_END = re.compile(r"\s*(?:\([_#]*\)\s*)?:")
_WORD_FOLLOWS = re.compile(r"\s+(?:[-–—] )?(?=[^\W\d])")
_NUMBER_FOLLOWS = re.compile(r"[\s:=]*(?:[+-]?\.?\d|\(#)")
_VALUE_FOLLOWS = re.compile(r"(?: \([^()]{1,9}\))?:? \+?(-?\d{1,3}(?:\.\d)?)(?![\dk])")
_AFTER_NUMBER = re.compile(
    r"(?:\d|\(#+\))(?:\s*\([_#]*\)){0,9}+[\s./*]++(?=[^\W\d])(?!(?:pts?|points?|xp(?!:? \d)|ranks)\b)"
    # `Glory 2 Rank 3` is two entries. `Acting 1 rank` and `Honor 6 rank 5 points` are each one.
    r"(?!rank\s*(?:$|[,;]|\(#|\d (?:pts?|points?)\b))",
    re.IGNORECASE,
)
_FREE_TEXT = ("no", "remove", "bonus")


@dataclass(frozen=True)
class Layout:
    """A game's vocabulary, in lower case."""

    # Words that begin an entry. A game with none is written in people's own words, so its labels need their colons.
    known: Collection[str] = ()
    # Labels that stand before a list, and the `TypedStat.label` that each gives its entries.
    lists: Mapping[str, str] = field(default_factory=dict)
    # Single values that the game has no use for, such as Initiative.
    unused: Collection[str] = ()
    # The `TypedStat.label`s of lists in which a piece with no number only describes the one before it.
    numbered_lists: Collection[str] = ()
    # Known words that a character has one value of, whatever is in brackets beside it, and the stat that each spells.
    single_values: Mapping[str, str] = field(default_factory=dict)
    # The stats that every character has, and that a stat block gives together.
    attributes: Collection[str] = ()
    # Attributes of another edition, whose numbers are on another scale.
    other_attributes: Collection[str] = ()
    # Words for things and followers that have stats of their own, such as a vehicle or a sidekick.
    belongings: Collection[str] = ()
    # Known words whose brackets say which of many is meant, as in `Lore (Law)`.
    with_subjects: Collection[str] = ()
    # Known words that are followed by any name, and then by points.
    before_own_names: Collection[str] = ()
    # Words that begin an entry of which a sheet may have several alike.
    repeatable: Collection[str] = ()
    # Known words that are followed by a name, which the next `Label:` ends.
    facts: Collection[str] = ()
    # Words that are followed by someone's own text, which only a comma ends.
    free_text: Collection[str] = ()
    # Words that begin an entry in which a dash is more likely a minus than a bullet or a separator.
    signed: Collection[str] = ()
    # Turns a pasted line that only this game's blocks have, such as a row of a skill table, into entries.
    rewrite: Callable[[str], str] = str

    @cached_property
    def phrases(self) -> re.Pattern[str]:
        heads = (*self.known, *self.single_values, *self.facts, *self.free_text, *_FREE_TEXT)
        return _phrase_pattern((*heads, *self.lists, *self.unused))

    def head(self, text: str) -> str:
        """The longest of the game's phrases that the text starts with."""
        found = self.phrases.match(text)
        return found[0].lower() if found else ""

    def stat(self, word: str) -> str:
        return self.single_values.get(word, word)

    def starts_with_a_stat(self, text: str) -> bool:
        head = self.head(text)
        follows = (_NUMBER_FOLLOWS, _COLON, _VALUE_FOLLOWS)
        is_a_stat = head in self.known or head in self.single_values
        return is_a_stat and any(pattern.match(text, len(head)) for pattern in follows)

    def values_in(self, text: str) -> Iterator[str]:
        """Each place, outside brackets, where the text gives a number to a stat or a skill."""
        mask = masked(text)
        for found in self.phrases.finditer(mask):
            word = found[0].lower()
            if word in self.known and word not in self.facts and (value := _VALUE_FOLLOWS.match(mask, found.end())):
                yield f"{found[0]} {value[1]}"

    def is_label(self, text: str) -> bool:
        """Whether the text starts with a stat and its value, or with a list's label."""
        head = self.head(text)
        text = masked(text[:200]) if head else text
        if head in self.lists:
            return bool(_ALONE_ON_LINE.match(text, len(head)) or _LABEL_END.match(text, len(head)))
        return bool(head and (_NUMBER_FOLLOWS.match(text, len(head)) or _LABEL_END.match(text, len(head))))


def _phrase_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"(?<![^\W\d])(?ai:{'|'.join(map(re.escape, longest_first))})(?![^\W\d]|['’-][^\W\d])")


def _blank_out(enclosed: re.Match[str]) -> str:
    text = enclosed[0]
    filler = "#" if re.match(r"\([+-]?\d", text) else "_"
    return text[0] + filler * (len(text) - 2) + text[-1]


def masked(text: str) -> str:
    """The text with whatever is in quotes or brackets blanked out. Its length is unchanged."""
    return ENCLOSED.sub(_blank_out, text)


class Piece(NamedTuple):
    """An entry's text, the label that it stands under, and the line that it is on."""

    label: str
    typed: str
    row: int


def split(text: str, layout: Layout) -> Iterator[Piece]:
    """Split text into entries. A label applies to the rest of its line or, if it is alone, to the next blank line."""
    if stray := re.search(r'["()]', ENCLOSED.sub("", text)):
        raise Refusal(f"The stat line has a {stray[0]} with no partner. Close it or take it out.")
    section, has_entries = "", False
    for row, found in enumerate(re.finditer(r"^[ \t]*(.*)$", masked(text), re.MULTILINE)):
        mask, line = found[1], text[found.start(1) : found.end()]
        head = layout.head(mask)
        if not mask.strip():
            section = "" if has_entries and section != UNUSED else section
        elif head in layout.lists and _ALONE_ON_LINE.match(mask, len(head)):
            section, has_entries = layout.lists[head], False
            if section == UNUSED:
                yield Piece(UNUSED, line, row)
        else:
            ends_section = layout.starts_with_a_stat(mask) if section == UNUSED else head in layout.unused
            # The first line of a list may begin with a label's word, as the power Combat Sense does.
            is_first = section and not has_entries and not _LABEL_END.match(mask, len(head))
            if ends_section or (_label_end(mask, 0, layout) and not (is_first and section in layout.numbered_lists)):
                section = ""
            has_entries = True
            yield from (Piece(label, typed, row) for label, typed in _split_line(line, mask, section, layout))


def _label_end(mask: str, at: int, layout: Layout) -> int:
    """Where the list's label that starts here ends, or 0. Only a line's first label can do without its colon."""
    head = layout.head(mask[at:])
    if head not in layout.lists:
        return 0
    end = _LABEL_END.match(mask, at + len(head))
    if not end and not at and layout.known:
        end = _WORD_FOLLOWS.match(mask, len(head))
    return end.end() if end else 0


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _split_line(line: str, mask: str, label: str, layout: Layout) -> Iterator[tuple[str, str]]:
    after_numbers = {found.end() for found in _AFTER_NUMBER.finditer(mask)}
    at = 0
    while (at := _end_of(_SEPARATORS, mask, at)) < len(mask):
        if label_end := _label_end(mask, at, layout):
            label = layout.lists[layout.head(mask[at:])]
            if label != UNUSED:
                at = label_end
                continue
        end = _entry_end(mask, at, label, layout, after_numbers)
        head = layout.head(mask[at:end])
        is_unused = head in layout.unused and (
            _NUMBER_FOLLOWS.match(mask, at + len(head)) or _LABEL_END.match(mask, at + len(head))
        )
        yield UNUSED if is_unused else label, line[at:end]
        at, label = end, "" if label == UNUSED else label


def _entry_end(mask: str, at: int, label: str, layout: Layout, after_numbers: set[int]) -> int:
    end = len(mask) if label == UNUSED else _end_of(_ENTRY, mask, at)
    head = layout.head(mask[at:end])
    is_own_words = not layout.known and not layout.is_label(mask[at:end])
    if label != UNUSED and (is_own_words or head in layout.free_text or head in _FREE_TEXT):
        return end
    if head and label != UNUSED:
        end = next((place for place in range(at + 1, end) if place in after_numbers), end)
    ends_at_any_label = label == UNUSED or head in layout.facts or head in layout.unused
    for phrase in layout.phrases.finditer(mask, at + max(1, len(head)), end):
        is_label = _LABEL_END.match(mask, phrase.end()) and (ends_at_any_label or phrase[0].lower() in layout.lists)
        if is_label or (label != UNUSED and phrase.start() in after_numbers):
            return phrase.start()
    return end
