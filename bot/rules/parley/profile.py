"""What only the GM knows of an NPC: keywords, loyalties, leanings and a state of mind."""

import re
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from bot.engine import limits
from bot.engine.names import fold, pick
from bot.engine.refusal import Refusal
from bot.engine.statline import TypedStat
from bot.rules.parley.checks import CHECKS, KEYWORD_BONUS, LEANINGS, MAJOR_KEYWORD_BONUS, Action
from bot.rules.parley.keywords import Keyword, Name, bare_words

MOST_ENTRIES = 25
MOST_POINTS = 999
MOST_DC = 60
USUAL_DC = CHECKS[Action.PROPOSE].dc
Statement = Annotated[str, StringConstraints(min_length=1, max_length=limits.TOPIC)]
Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
_TEXT_FIELDS = {"state of mind": "mind", "mind": "mind", "mood": "mind", "group": "group", "party": "party"}
# Phones and word processors turn a hyphen into a dash.
_MINUSES = ("-", "–")
_SIGN_IN_WORDS = re.compile(r" (?:positive|negative)$", re.IGNORECASE)
_IGNORED_MARKS = re.compile(r"""['‘"“”]|[-‐–—](?!\d)""")
HEADS = ("keyword", "leaning", "leans", "enemy", *_TEXT_FIELDS)


@lru_cache(maxsize=4096)
def statement_key(statement: str) -> str:
    """Statements that differ only in case, accents, spacing, quotes, hyphens or a closing mark are one argument.

    A comma counts, since “No, war” is not “No war”.
    """
    return _IGNORED_MARKS.sub("", fold(statement).replace(" ", "")).strip(".!") or statement


# Earlier releases stored keys that kept more marks.
StatementKey = Annotated[str, AfterValidator(statement_key)]


def _check_room(count: int, what: str) -> None:
    if count >= MOST_ENTRIES:
        raise Refusal(f"An NPC has at most {MOST_ENTRIES} {what}. Take one off first.")


class Profile(BaseModel):
    """`enemies` are the outspoken enemies of its group, and `dc` is what a speaker must meet to move it."""

    keywords: list[Keyword] = Field(default_factory=list, max_length=MOST_ENTRIES)
    group: str = Field("", max_length=limits.NAME)
    enemies: list[Name] = Field(default_factory=list, max_length=MOST_ENTRIES)
    party: str = Field("", max_length=limits.NAME)
    leanings: dict[Statement, Points] = Field(default_factory=dict, max_length=MOST_ENTRIES)

    mind: str = Field("", max_length=limits.TOPIC)
    dc: int = Field(USUAL_DC, ge=0, le=MOST_DC)

    def set_keyword(self, word: str, *, positive: bool, major: bool) -> None:
        keyword = Keyword(word=limits.line(word, "A keyword", limits.NAME), positive=positive, major=major)
        if not keyword.key:
            raise Refusal("A keyword needs a letter or a digit, since punctuation is ignored.")
        others = [other for other in self.keywords if other.key != keyword.key]
        _check_room(len(others), "keywords")
        self.keywords = [*others, keyword]

    def drop_keyword(self, word: str) -> None:
        exact = next((keyword for keyword in self.keywords if keyword.key == bare_words(word)), None)
        self.keywords.remove(exact or pick(word, {keyword.word: keyword for keyword in self.keywords}, "keyword"))

    def drop_leaning(self, key: str) -> None:
        self.leanings = {text: points for text, points in self.leanings.items() if statement_key(text) != key}

    def lean(self, statement: str, points: int) -> None:
        statement = limits.line(statement, "An argument")
        self.drop_leaning(statement_key(statement))
        if points:
            _check_room(len(self.leanings), "leanings")
            self.leanings[statement] = points

    def set_enemy(self, group: str, *, hostile: bool = True) -> None:
        group = limits.line(group, "A group's name", limits.NAME)
        self.enemies = [enemy for enemy in self.enemies if fold(enemy) != fold(group)]
        if hostile:
            _check_room(len(self.enemies), "enemies")
            self.enemies.append(group)

    def set_text(self, field: str, text: str) -> None:
        what, most = ("A state of mind", limits.TOPIC) if field == "mind" else (f"A {field}'s name", limits.NAME)
        setattr(self, field, limits.line(text, what, most, required=False))

    def read_entry(self, entry: TypedStat) -> bool:
        """Read an entry of a typed line into the profile. Returns False if it is not about the profile."""
        if (word := entry.after("keywords", "keyword")) is not None:
            self._read_keyword(entry, word)
        elif (statement := entry.after("leaning", "leans", "lean")) is not None:
            self._read_leaning(entry, statement)
        elif (group := entry.after("enemy of", "enemies", "enemy")) is not None:
            self.set_enemy(_with_number(entry, group), hostile=not entry.remove)
        elif entry.key == "dc":
            self.dc = USUAL_DC if entry.remove else entry.whole(0, MOST_DC)
        else:
            return self._read_text(entry)
        return True

    def _read_leaning(self, entry: TypedStat, statement: str) -> None:
        if not entry.remove:
            self.lean(statement, _strength(entry))
            return
        keys, key = {text: statement_key(text) for text in self.leanings}, statement_key(statement)
        self.drop_leaning(key if key in keys.values() else pick(statement, keys, "leaning"))

    def _read_text(self, entry: TypedStat) -> bool:
        for head, field in _TEXT_FIELDS.items():
            if (text := entry.after(head)) is not None and not (head == "mind" and self._is_a_power(entry, text)):
                if entry.notes or not (entry.remove or _with_number(entry, text)):
                    raise entry.refuse(f'write it as {head} "some words".')
                self.set_text(field, "" if entry.remove else _with_number(entry, text))
                return True
        return False

    def _is_a_power(self, entry: TypedStat, after_mind: str) -> bool:
        """`mind control 8` and `no mind control` are not about the state of mind."""
        return fold(after_mind) not in ("", fold(self.mind)) if entry.remove else entry.number is not None

    def _read_keyword(self, entry: TypedStat, word: str) -> None:
        if entry.remove:
            self.drop_keyword(word)
            return
        marks = {mark for note in entry.notes for mark in fold(note).split()}
        size = KEYWORD_BONUS if entry.number is None else abs(entry.number)
        # A dash that stands before or after the word is its sign, unless a number has one.
        is_dashed = entry.name.removesuffix(word).rstrip().endswith(_MINUSES) or word.endswith(_MINUSES)
        has_minus = word.startswith(_MINUSES) or (is_dashed and not re.search(r"[+-]\d", entry.typed))
        is_unclear = (is_dashed and has_minus and entry.number is not None) or _SIGN_IN_WORDS.search(entry.typed)
        if is_unclear or marks - {"positive", "negative", "major"} or size not in (KEYWORD_BONUS, MAJOR_KEYWORD_BONUS):
            raise entry.refuse("end a keyword with +2, -2, +5 or -5, and put it in quotes if it ends in a number.")
        negative = "negative" in marks or has_minus or (entry.number or 0) < 0
        word = word if f'"{word}"' in entry.typed else word.rstrip("+-–: ")
        major = "major" in marks or size == MAJOR_KEYWORD_BONUS
        self.set_keyword(word.lstrip("+-– "), positive=not negative, major=major)

    def describe(self) -> list[tuple[str, str]]:
        found = {
            "Keywords": ", ".join(f"{keyword.word} {keyword.value:+}" for keyword in self.keywords),
            "Group": self.group,
            "Enemies": ", ".join(self.enemies),
            "Party": self.party,
            "Leanings": ", ".join(f"“{text}” {points}" for text, points in self.leanings.items()),
            "State of mind": self.mind,
            "DC to move": "" if self.dc == USUAL_DC else str(self.dc),
        }
        return [(title, text) for title, text in found.items() if text]


def _with_number(entry: TypedStat, text: str) -> str:
    return text if entry.number is None else f"{text} {entry.number}".strip()


def _strength(entry: TypedStat) -> int:
    if entry.number is not None:
        return entry.whole(-MOST_POINTS, MOST_POINTS)
    return pick(entry.notes[0] if entry.notes else "leaning", LEANINGS, "strength of leaning")
