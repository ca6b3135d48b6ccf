"""Finding the entry of the manual that someone's words ask for."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass
from math import log

from bot.engine.names import starts_a_word
from cogs.help.manual import Topic, entries, folded_words, manual, stems_of

_DICE = re.compile(r"\d+k\d+")
_PAGE_FOR_EVERY_GAME = "table"
_FINE_PRINT = ("For the GM", "Rulings")
# The words of a question that are not its subject.
_FILLER = frozenset(
    folded_words(
        "a about an and are at be can could do does for get happen happens has have how i if in is it many me mean "
        "means much my not of on or rule rules should that the there this to use was we what whats when where "
        "which who why with work works you"
    ).split()
)
# What players call things, in the manual's words.
_ALIASES = {
    "afk": "away",
    "beat": "win",
    "beats": "win",
    "die": "dice",
    "hp": "hero points",
    "poker": "winning a hand",
    "rep": "reputation",
    "reversed": "horizontal",
    "vp": "void points",
}
_TITLE_WEIGHT = 2.5
# How well some words match an entry's title. 0 is no match.
_LOOSELY, _SOME_WORDS, _BUT_FOR_ENDINGS, _EXACTLY = 1, 2, 3, 4


@dataclass(frozen=True)
class Matches:
    """`meant` is the one entry that was plainly asked for, if there is one."""

    meant: Topic | None
    ranked: list[Topic]


def search(typed: str, system: str = "", in_play: Collection[str] = ()) -> Matches:
    """Look for the whole phrase, then for it without filler, then for its separate words, then for near misses.

    The pages of systems in play come first.
    """
    if typed in entries():
        return Matches(entries()[typed], [entries()[typed]])
    pages = _pages_for(in_play) or set(manual())
    candidates = [entry for entry in entries().values() if system in ("", entry.system)]
    candidates.sort(key=lambda entry: (entry.system not in in_play, entry.system not in pages))
    relevant = [entry for entry in candidates if entry.system in pages] or candidates
    wanted = " ".join(_ALIASES.get(word, word) for word in folded_words(typed[:200]).split())
    if not wanted:
        # Nothing yet, or a mark such as 👑.
        return Matches(None, [entry for entry in candidates if typed.strip().rstrip("\ufe0f") in entry.text])
    wanted = "roll and keep" if _DICE.fullmatch(wanted) else wanted
    if not any(_title_match(entry, wanted) > _LOOSELY for entry in candidates) and not _mentioning(wanted, relevant):
        wanted = " ".join(word for word in wanted.split() if word not in _FILLER) or wanted
    scores = {entry.key: _title_match(entry, wanted) for entry in candidates}
    named = sorted((entry for entry in candidates if scores[entry.key]), key=lambda entry: -scores[entry.key])
    found = list(dict.fromkeys(named + _mentioning(wanted, candidates)))
    likely = [entry for entry in found if entry in relevant] or [e for e in found if scores[e.key] >= _BUT_FOR_ENDINGS]
    if not likely:
        loose = _sharing_words(wanted, relevant, in_play) + found or _sharing_words(wanted, candidates, in_play)
        whole = [entry for entry in loose if entry in relevant and set(stems_of(wanted)) <= entry.stems]
        meant = whole[0] if whole and whole == loose[:1] else None
        ranked = loose or _near_misses(wanted, relevant) or _near_misses(wanted, candidates)
        return Matches(meant, list(dict.fromkeys(ranked)))
    first, *others = sorted(likely, key=lambda e: scores[e.key] < _SOME_WORDS and e.system not in in_play)
    score, is_own = scores[first.key], first.system in in_play
    is_tied = any(scores[each.key] == score and (each.system in in_play) == is_own for each in others)
    is_named = not is_tied and score >= (_BUT_FOR_ENDINGS if first.section in _FINE_PRINT else _SOME_WORDS)
    is_only = len(found) == 1 or (is_own and not others)
    return Matches(first if is_named or is_only else None, list(dict.fromkeys([first, *others, *found])))


def _title_match(entry: Topic, wanted: str) -> int:
    if wanted in (entry.folded_title, folded_words(entry.label)):
        return _EXACTLY
    stems, title = stems_of(wanted), stems_of(entry.folded_title)
    if stems == title:
        return _BUT_FOR_ENDINGS
    if set(stems) <= set(title):
        return _SOME_WORDS
    whole = f"{entry.folded_title} {folded_words(entry.page)} {entry.system}"
    return _LOOSELY if all(starts_a_word(word, whole) for word in wanted.split()) else 0


def _mentioning(wanted: str, candidates: list[Topic]) -> list[Topic]:
    """The entries whose text has the phrase, most mentions first, but with the GM's tools and rulings last."""
    found = [entry for entry in candidates if starts_a_word(wanted, entry.folded_text)]
    return sorted(found, key=lambda e: (e.section in _FINE_PRINT, -f" {e.folded_text} ".count(f" {wanted} ")))


def _pages_for(in_play: Collection[str]) -> set[str]:
    own = [page for page in manual().values() if page.system in in_play]
    return {name for page in own for name in (page.system, *page.rests_on, _PAGE_FOR_EVERY_GAME)}


def _sharing_words(wanted: str, candidates: list[Topic], in_play: Collection[str]) -> list[Topic]:
    """The entries with at least half of the words, best first. A word counts more if it is rare, or in the title."""
    stems = set(stems_of(wanted))
    rarity = {stem: log(1 + len(candidates) / (1 + sum(stem in entry.stems for entry in candidates))) for stem in stems}

    def worth(entry: Topic) -> float:
        title, shared = stems_of(entry.folded_title), stems & entry.stems
        total = len(shared) * sum(rarity[stem] * (_TITLE_WEIGHT if stem in title else 1) for stem in sorted(shared))
        drawbacks = (entry.section in _FINE_PRINT, entry.system not in in_play)
        return total / (1 + drawbacks.count(True))

    found = [entry for entry in candidates if 2 * len(stems & entry.stems) >= len(stems)]
    return sorted(found, key=worth, reverse=True)


def _near_misses(wanted: str, candidates: list[Topic]) -> list[Topic]:
    spellings = {entry.key: {entry.folded_title, *entry.folded_title.split()} for entry in candidates}
    close = difflib.get_close_matches(wanted, set[str]().union(*spellings.values()), n=4, cutoff=0.7)
    return list(dict.fromkeys(entry for spelling in close for entry in candidates if spelling in spellings[entry.key]))
