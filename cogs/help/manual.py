"""The entries of the systems' manual pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.engine.names import fold
from bot.ui.markup import plain
from cogs.help.markdown import inline, rendered

PAGES = Path(__file__).parents[2] / "docs" / "systems"
_HEADING = re.compile(r"^(#{2,3}) +(.+)$", re.MULTILINE)
# Short enough that a key fits in a control.
SLUG_LENGTH = 36
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|(?<=at)ions?|(?<!ss)ed|es|e|(?<!s)s)$")
_DOUBLED = re.compile(r"(?<=\w{2})(\w)\1$")
_LINKED_PAGE = re.compile(r"\]\((\w+)\.md\)")
_SENTENCE_END = re.compile(r"(?<=\.) ")


@dataclass(frozen=True)
class Topic:
    key: str
    system: str
    page: str
    section: str
    title: str
    text: str
    folded_title: str
    folded_text: str
    stems: frozenset[str]

    @property
    def label(self) -> str:
        return f"{self.title} ({self.page})"


@dataclass(frozen=True)
class ManualPage:
    system: str
    title: str
    opening: str
    entries: tuple[Topic, ...]
    # The pages that its opening links to, such as the one for its dice.
    rests_on: tuple[str, ...]


def folded_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(plain(text)).replace("'", "")))


def stems_of(folded: str) -> list[str]:
    """The words without their endings, so that "concede" finds "Conceding". "honour" also finds "Honor"."""
    return [_DOUBLED.sub(r"\1", _ENDING.sub("", word)).replace("our", "or") for word in folded.split()]


def _entries(system: str, page: str, parts: list[str]) -> Iterator[Topic]:
    section, seen = "", Counter[str]()
    for level, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        title, text = plain(inline(heading)), rendered(body)
        section = title if level == "##" else section
        if level == "###":
            slug = folded_words(title).replace(" ", "-")[:SLUG_LENGTH]
            seen[slug] += 1
            key = f"{system}/{slug}" + (f"-{seen[slug]}" if seen[slug] > 1 else "")
            stems = frozenset(stems_of(folded_words(f"{title} {text}")))
            yield Topic(key, system, page, section, title, text, folded_words(title), folded_words(text), stems)


def read_page(system: str, source: str) -> ManualPage:
    top, *parts = _HEADING.split(source)
    heading, _, opening = top.partition("\n")
    title = heading.removeprefix("# ")
    rests_on = tuple(_LINKED_PAGE.findall(opening))
    # Leave out how to rehearse, since a player in Discord has no terminal.
    sentences = (each for each in _SENTENCE_END.split(rendered(opening)) if "silvertongue rehearse" not in each)
    return ManualPage(system, title, " ".join(sentences), tuple(_entries(system, title, parts)), rests_on)


@cache
def manual() -> dict[str, ManualPage]:
    return {path.stem: read_page(path.stem, path.read_text(encoding="utf-8")) for path in sorted(PAGES.glob("*.md"))}


@cache
def entries() -> dict[str, Topic]:
    return {entry.key: entry for page in manual().values() for entry in page.entries}
