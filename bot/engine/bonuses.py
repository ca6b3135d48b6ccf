"""Bonuses in each game's own terms: those that a sheet names, and those that the GM gives for one roll or card."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from bot.engine import limits
from bot.engine.names import clipped, counted, fold, pick
from bot.engine.prose import Prose, joined
from bot.engine.refusal import Refusal
from bot.engine.statline import TypedStat

MOST_DICE = 10
MOST_SUBJECTS = 10
LARGEST_FLAT = 50

Dice = Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)]
Subject = Annotated[str, Field(min_length=1, max_length=limits.NAME)]

_AMOUNT_PART = re.compile(
    r"(?:and |,)? ?(?P<sign>[+-])? ?(?:"
    r"(?P<rolled>\d{1,4}) ?k ?(?P<kept>\d{1,4})"
    r"|(?:(?P<count>\d{1,4}) ?|an? |one )?(?P<unit>free raise|counter|card)s?"
    r"|(?P<flat>\d{1,4})"
    r")(?![a-z\d.]) ?",
    re.ASCII,
)
_BONUS_KEYWORD = re.compile(r"(?P<remove>(?:no|remove) )?bonus(?:[ :=]+|$|(?=\"))", re.IGNORECASE)
_NAMED = re.compile(r'"(?P<quoted>[^"]*)" ?(?P<after>.*)|(?P<bare>.*?)(?P<rest> (?:[+-] ?\d|(?:\d+ )?free raise).*)?')
_SWITCH = re.compile(r" ?\(?\b(?:as a )?switch\b\)?", re.IGNORECASE)
_ON = re.compile(r" (?:on|to|for)\b", re.IGNORECASE)
_BETWEEN_SUBJECTS = re.compile(r"[,/()]| and | or ", re.IGNORECASE)


def subject_forms(subjects: Iterable[str]) -> set[str]:
    """The folded names by which a bonus can refer to these subjects. A bonus on Lore counts for Lore: Heraldry."""
    return {form for subject in subjects for form in (fold(subject), fold(subject.partition(":")[0]))}


class Bonus(BaseModel):
    """`flat` is in the game's own unit: points on a total, counters or cards.

    With no `subjects` it counts for every roll. `switched_on` is None for a bonus that is not a switch.
    """

    model_config = ConfigDict(frozen=True)

    name: Prose
    rolled: Dice = 0
    kept: Dice = 0
    free_raises: int = Field(default=0, ge=0, le=MOST_DICE)
    flat: int = Field(default=0, ge=-LARGEST_FLAT, le=LARGEST_FLAT)
    subjects: tuple[Subject, ...] = Field(default=(), max_length=MOST_SUBJECTS)
    switched_on: bool | None = None

    def counts_for(self, subjects: Iterable[str]) -> bool:
        forms = subject_forms(subjects)
        return self.switched_on is not False and (not self.subjects or any(fold(s) in forms for s in self.subjects))


def rewards_spent(rewards: Iterable[Bonus], *subjects: str) -> list[Bonus]:
    """The GM's rewards that a roll or card made with these abilities would spend."""
    return [reward for reward in rewards if reward.counts_for(subjects)]


def for_the_table(bonuses: Iterable[Bonus], rewards: Sequence[Bonus]) -> list[Bonus]:
    """The bonuses with only the GM's `rewards` named. The others' names are a sheet's words, which are private."""
    return [each if each in rewards else each.model_copy(update={"name": "A sheet bonus"}) for each in bonuses]


@dataclass(frozen=True)
class BonusTerms:
    """What a bonus can be in one game. `unit` is what a plain number counts, where that is not points on a total."""

    examples: str = "+2 or -1"
    unit: str = ""
    has_pools: bool = False
    lowest: int = -LARGEST_FLAT
    highest: int = LARGEST_FLAT
    # What spends a reward, worded to follow “their next”.
    occasion: str = "roll"

    def read(self, name: str, typed: str) -> Bonus:
        text, at = fold(typed).replace("−", "-"), 0
        rolled = kept = free_raises = flat = 0
        while at < len(text) or not at:
            part = _AMOUNT_PART.match(text, at)
            if part is None:
                raise Refusal(f"I cannot read “{clipped(typed)}” as a bonus. Write it like {self.examples}.")
            at, sign = part.end(), -1 if part["sign"] == "-" else 1
            needs_pools = bool(part["rolled"]) or part["unit"] == "free raise"
            if not (self.has_pools if needs_pools else part["unit"] in (None, self.unit)):
                raise Refusal(f"“{clipped(typed)}” does not fit this character's game. Write it like {self.examples}.")
            if part["rolled"]:
                rolled, kept = rolled + sign * int(part["rolled"]), kept + sign * int(part["kept"])
            elif needs_pools:
                free_raises += sign * int(part["count"] or 1)
            else:
                flat += sign * int(part["flat"] or part["count"] or 1)
        if max(abs(rolled), abs(kept)) > MOST_DICE or not 0 <= free_raises <= MOST_DICE:
            raise Refusal(f"A bonus gives or takes at most {MOST_DICE} dice, and gives up to {MOST_DICE} Free Raises.")
        if not self.lowest <= flat <= self.highest:
            raise Refusal(f"A bonus in this game runs from {self.lowest:+} to {self.highest:+}. Choose one of those.")
        if not (rolled or kept or free_raises or flat):
            raise Refusal(f"That bonus comes to nothing. Write it like {self.examples}.")
        return Bonus(name=name, rolled=rolled, kept=kept, free_raises=free_raises, flat=flat)

    def allows(self, bonus: Bonus) -> bool:
        needs_pools = bonus.rolled or bonus.kept or bonus.free_raises
        return (self.has_pools or not needs_pools) and self.lowest <= bonus.flat <= self.highest

    def amount(self, bonus: Bonus) -> str:
        parts = []
        if bonus.rolled * bonus.kept < 0:
            parts += [f"{bonus.rolled:+}k0", f"{'-' if bonus.kept < 0 else '+'}0k{abs(bonus.kept)}"]
        elif bonus.rolled or bonus.kept:
            parts.append(f"{'-' if bonus.rolled + bonus.kept < 0 else '+'}{abs(bonus.rolled)}k{abs(bonus.kept)}")
        if bonus.flat:
            size = counted(abs(bonus.flat), self.unit) if self.unit else str(abs(bonus.flat))
            parts.append(("-" if bonus.flat < 0 else "+") + size)
        if bonus.free_raises:
            parts.append("+" + counted(bonus.free_raises, "Free Raise"))
        return " ".join(parts)

    def effect(self, bonus: Bonus) -> str:
        subjects = f" on {' or '.join(bonus.subjects)}" if bonus.subjects else ""
        switch = {None: "", True: " (switched on)", False: " (switched off)"}[bonus.switched_on]
        return f"{self.amount(bonus)}{subjects}{switch}"


def is_about_a_bonus(entry: TypedStat) -> bool:
    return _BONUS_KEYWORD.match(entry.typed) is not None


def apply_bonus_entry(held: Sequence[Bonus], entry: TypedStat, terms: BonusTerms) -> tuple[list[Bonus], Bonus | None]:
    """The bonuses after applying one entry, and the new bonus if the entry defined one.

    An entry is `bonus "Otomo 3" +1k0 on courtier`, with `switch` for one that is not always on, `bonus "Otomo 3" on`,
    `bonus "Otomo 3" off` or `no bonus "Otomo 3"`.
    """
    head = _BONUS_KEYWORD.match(entry.typed)
    named = head and _NAMED.fullmatch(entry.typed[head.end() :])
    if not head or not named:
        raise entry.refuse("that is not a bonus.")
    name, rest = (named["quoted"] or named["bare"] or "").strip(), (named["after"] or named["rest"] or "").strip()
    if not rest and not named["quoted"] and fold(name.rpartition(" ")[2]) in ("on", "off"):
        name, _, rest = name.rpartition(" ")
    if head["remove"] or fold(rest) in ("on", "off"):
        old = pick(name, {bonus.name: bonus for bonus in held}, "bonus", "/character show lists them.")
        if head["remove"]:
            return [bonus for bonus in held if bonus is not old], None
        return [old.model_copy(update={"switched_on": fold(rest) == "on"}) if b is old else b for b in held], None
    if not name or not rest:
        raise entry.refuse(f'give its name in quotes and then its size, as in bonus "Old friend" {terms.examples}.')
    try:
        new = parse_bonus(limits.line(name, "A bonus's name", limits.NAME), rest, terms)
    except Refusal as refusal:
        raise entry.refuse(str(refusal)) from None
    # One name can stand for several effects, so long as they are on different things.
    others = [b for b in held if (fold(b.name), _fold_all(b.subjects)) != (fold(new.name), _fold_all(new.subjects))]
    if len(others) >= limits.BONUSES:
        raise entry.refuse(f"a sheet holds at most {limits.BONUSES} bonuses. Take one off with no bonus and its name.")
    return [*others, new], new


def _fold_all(subjects: Iterable[str]) -> set[str]:
    return set(map(fold, subjects))


def parse_bonus(name: str, typed: str, terms: BonusTerms) -> Bonus:
    """Parse a bonus from `typed`: its size, then optionally what it is on and the word “switch”."""
    typed, switches = _SWITCH.subn("", typed)
    size, *on = _ON.split(typed, maxsplit=1)
    subjects = [subject.strip() for subject in _BETWEEN_SUBJECTS.split("".join(on)) if subject.strip()]
    if on and not subjects:
        raise Refusal("Say what it is on, or leave out “on”.")
    if len(subjects) > MOST_SUBJECTS or any(len(subject) > limits.NAME for subject in subjects):
        raise Refusal(f"A bonus is on at most {MOST_SUBJECTS} things, of {limits.NAME} characters each.")
    changes = {"subjects": tuple(subjects), "switched_on": False if switches else None}
    return terms.read(name, size).model_copy(update=changes)


def list_bonuses(bonuses: Iterable[Bonus], terms: BonusTerms) -> str:
    """List the bonuses with their amounts. Each name stays signed, since it may be a GM's own words."""
    named = [bonus.name + f" {terms.amount(bonus)}" for bonus in bonuses]
    return joined(" and ", filter(None, [joined(", ", named[:-1]), *named[-1:]]))
