"""Rolls that a person has saved under a name."""

import re
from typing import Annotated

from pydantic import ConfigDict, Field

from bot.engine import limits
from bot.engine.events import CALLER, Event
from bot.engine.names import fold, pick
from bot.engine.personal import Personal
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping
from bot.engine.world import World
from bot.rules.l5r import notation

MOST_SAVED = 25
LONGEST_NAME = 30
# Saving this word as a roll forgets the name.
NONE = "none"
_AGAINST = re.compile(r" (?:tn|dc|vs|versus|against)(?![a-z])", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+)*")


class RollsImported(Event):
    added: tuple[str, ...]
    # Not added because the list is full, or because the name already stands for another roll.
    left_out: tuple[str, ...]


Name = Annotated[str, Field(max_length=LONGEST_NAME, pattern=f"^{_NAME.pattern}$")]


class SavedRolls(Personal, kind="l5r.saved"):
    """One person's saved rolls, as they were typed, by name."""

    model_config = ConfigDict(regex_engine="python-re")

    lines: dict[Name, str] = Field(default_factory=dict, max_length=MOST_SAVED)

    def give_to(self, world: World, user: int) -> None:
        lines = world.ensure(SavedRolls, user).lines
        held = {fold(name): line for name, line in lines.items()}
        new = [name for name, line in self.lines.items() if held.get(fold(name)) != line]
        added = [name for name in new if fold(name) not in held][: MOST_SAVED - len(lines)]
        if new:
            world.put(SavedRolls(id=user, lines=lines | {name: self.lines[name] for name in added}))
            world.emit(RollsImported(tuple(added), tuple(name for name in new if name not in added)), CALLER)


class RollSaved(Event):
    name: str
    # Empty if it was forgotten.
    line: str


def saved_rolls(world: World) -> dict[str, str]:
    return world.ensure(SavedRolls, world.user).lines


def expand_saved_name(world: World, typed: str) -> str:
    """Replace a saved name at the start of `typed` with its roll. With no other label, the name is the label."""
    dice, label = notation.split_label(typed)
    dice = " ".join(dice.split())
    for name, line in sorted(saved_rolls(world).items(), key=lambda pair: -len(pair[0])):
        rest = dice[len(name) :]
        if fold(dice[: len(name)]) == fold(name) and rest[:1] in ("", " ", "+", "-", ","):
            saved, saved_label = notation.split_label(line)
            # What is typed after the name modifies the roll, so it goes before the saved TN or opponent.
            at = against.start() if (against := _AGAINST.search(saved)) else len(saved)
            return f"{saved[:at].strip()}{rest}{saved[at:].rstrip()} # {label or saved_label or name}"
    return typed


class SaveRoll(Housekeeping, verb="l5r.save-roll"):
    name: str
    dice: str

    def apply(self, world: World) -> None:
        name, lines = limits.line(self.name, "A saved roll's name", LONGEST_NAME), saved_rolls(world)
        line = limits.line(self.dice, "A roll", notation.MOST_TYPED)
        if fold(line) == NONE:
            name, line = pick(name, {each: each for each in lines}, "saved roll"), ""
        else:
            if not _NAME.fullmatch(name):
                raise Refusal("Name a saved roll in words alone, such as flatter, so that it cannot be taken for dice.")
            line = expand_saved_name(world, line)
            notation.read(line)
        kept = {each: old for each, old in lines.items() if fold(each) != fold(name)}
        if line and len(kept) >= MOST_SAVED:
            raise Refusal(f"You have {MOST_SAVED} saved rolls, which is the most. dice:none with a name forgets one.")
        world.put(SavedRolls(id=world.user, lines=kept | ({name: line} if line else {})))
        world.emit(RollSaved(name, line), CALLER)
