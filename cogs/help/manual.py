"""The entries of the systems' manual pages, and finding one."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.engine.names import fold, starts_a_word
from bot.ui.markup import plain
from cogs.help.markdown import inline, rendered

PAGES = Path(__file__).parents[2] / "docs" / "systems"
_HEADING = re.compile(r"^(#{2,3}) +(.+)$", re.MULTILINE)
# Short enough that a key fits in a control.
SLUG = 36
_QUESTION = re.compile(r"(?:whats|(?:what|how) (?:is|are|does|do i|do|to)) (?:an? |the )?(.+?)(?: work| mean| do)?")
_DICE = re.compile(r"\d+k\d+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|es|e|(?<!s)s)$")
_LINKED_PAGE = re.compile(r"\]\((\w+)\.md\)")
_SENTENCE_END = re.compile(r"(?<=\.) ")
_EVERY_GAME = "table"
_FINE_PRINT = ("For the GM", "Rulings")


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


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(plain(text)).replace("'", "")))


def _stems(folded: str) -> list[str]:
    """Cut so that "concede" finds "Conceding", and "honour" finds "Honor"."""
    return [_ENDING.sub("", word).replace("our", "or") for word in folded.split()]


def _entries(system: str, page: str, parts: list[str]) -> Iterator[Topic]:
    section, seen = "", Counter[str]()
    for level, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        title, text = plain(inline(heading)), rendered(body)
        section = title if level == "##" else section
        if level == "###":
            slug = words(title).replace(" ", "-")[:SLUG]
            seen[slug] += 1
            key = f"{system}/{slug}" + (f"-{seen[slug]}" if seen[slug] > 1 else "")
            stems = frozenset(_stems(words(f"{title} {text}")))
            yield Topic(key, system, page, section, title, text, words(title), words(text), stems)


def read_page(system: str, source: str) -> ManualPage:
    top, *parts = _HEADING.split(source)
    heading, _, opening = top.partition("\n")
    title = heading.removeprefix("# ")
    rests_on = tuple(_LINKED_PAGE.findall(opening))
    # A player in Discord has no terminal.
    sentences = (each for each in _SENTENCE_END.split(rendered(opening)) if "silvertongue rehearse" not in each)
    return ManualPage(system, title, " ".join(sentences), tuple(_entries(system, title, parts)), rests_on)


@cache
def manual() -> dict[str, ManualPage]:
    return {path.stem: read_page(path.stem, path.read_text(encoding="utf-8")) for path in sorted(PAGES.glob("*.md"))}


@cache
def entries() -> dict[str, Topic]:
    return {entry.key: entry for page in manual().values() for entry in page.entries}


def _named(entry: Topic, wanted: str) -> int:
    """How well the words name an entry: 4 exactly, 3 but for endings, 2 as words of its title, and 1 loosely."""
    if wanted in (entry.folded_title, words(entry.label)):
        return 4
    stems, title = _stems(wanted), _stems(entry.folded_title)
    if stems == title:
        return 3
    if set(stems) <= set(title):
        return 2
    whole = f"{entry.folded_title} {words(entry.page)} {entry.system}"
    return int(all(starts_a_word(word, whole) for word in wanted.split()))


def _mentioning(wanted: str, pool: list[Topic]) -> list[Topic]:
    """What a player needs comes before the GM's tools and the fine print."""
    found = [entry for entry in pool if starts_a_word(wanted, entry.folded_text)]
    return sorted(found, key=lambda e: (e.section in _FINE_PRINT, -f" {e.folded_text} ".count(f" {wanted} ")))


@dataclass(frozen=True)
class Matches:
    """`meant` is the one entry that was plainly asked for, if there is one."""

    meant: Topic | None
    ranked: list[Topic]


def search(typed: str, system: str = "", in_play: Collection[str] = ()) -> Matches:
    """Titles first, then entries that mention the words, then near misses. The pages in play come before others."""
    if typed in entries():
        return Matches(entries()[typed], [entries()[typed]])
    pool = sorted((e for e in entries().values() if system in ("", e.system)), key=lambda e: e.system not in in_play)
    wanted = words(typed[:200])
    if not wanted:
        # Nothing yet, or a mark such as 👑.
        return Matches(None, [entry for entry in pool if typed.strip().rstrip("\ufe0f") in entry.text])
    if (question := _QUESTION.fullmatch(wanted)) and not any(_named(entry, wanted) for entry in entries().values()):
        wanted = question[1]
    wanted = "roll and keep" if _DICE.fullmatch(wanted) else wanted
    scores = {entry.key: _named(entry, wanted) for entry in pool}
    named = sorted((entry for entry in pool if scores[entry.key]), key=lambda entry: -scores[entry.key])
    found = list(dict.fromkeys(named + _mentioning(wanted, pool))) or _with_every_word(wanted, pool)
    if not found:
        return Matches(None, _near(wanted, pool))
    pages = _pages_for(in_play)
    at_hand = [entry for entry in found if entry.system in pages] or found
    first, *others = sorted(at_hand, key=lambda e: scores[e.key] < 2 and e.system not in in_play)
    score, is_own = scores[first.key], first.system in in_play
    is_tied = any(scores[each.key] == score and (each.system in in_play) == is_own for each in others)
    is_named = not is_tied and score > (2 if first.section in _FINE_PRINT else 1)
    is_only = len(found) == 1 or (is_own and not others)
    return Matches(first if is_named or is_only else None, list(dict.fromkeys([first, *others, *found])))


def _pages_for(in_play: Collection[str]) -> set[str]:
    own = [page for page in manual().values() if page.system in in_play]
    return {name for page in own for name in (page.system, *page.rests_on, _EVERY_GAME)}


def _with_every_word(wanted: str, pool: list[Topic]) -> list[Topic]:
    stems = set(_stems(wanted))
    return [entry for entry in pool if stems <= entry.stems]


def _near(wanted: str, pool: list[Topic]) -> list[Topic]:
    spellings = {entry.key: {entry.folded_title, *entry.folded_title.split()} for entry in pool}
    close = difflib.get_close_matches(wanted, set[str]().union(*spellings.values()), n=4, cutoff=0.7)
    return list(dict.fromkeys(entry for spelling in close for entry in pool if spelling in spellings[entry.key]))
