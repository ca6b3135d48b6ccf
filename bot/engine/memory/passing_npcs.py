"""Passing NPCs: `Bandit 2` in a list of names, where there is no Bandit."""

import re

from bot.engine import roster
from bot.engine.characters import Character, Sheet, character_named, exactly_named
from bot.engine.conflicts import conflicts_with
from bot.engine.events import CALLER, Event
from bot.engine.names import fold, fold_name, nearest, starts_a_word
from bot.engine.refusal import Refusal
from bot.engine.world import World

HIGHEST = 10
_NUMBERED = re.compile(r'(?:["“](?P<quoted>[^"“”]+)["”]|(?P<bare>.*?\S))[\s:=]+(?P<number>[0-9]{1,6})')


class PassingNpcMade(Event):
    name: str
    line: str
    # The same command has already made another.
    is_another: bool = False


def named_or_passing(world: World, typed: str, model: type[Sheet], line: str = "") -> Character:
    """The character of that name. For a GM, an unknown name with a number after it makes an NPC of `model`'s game.

    `line` replaces the game's `passing_line`, for a conflict that calls on other abilities.
    """
    numbered = _NUMBERED.fullmatch(" ".join(typed.split()))
    if not numbered or not world.is_gm or exactly_named(world, typed):
        return character_named(world, typed)
    name, number = roster.tidy_name(numbered["quoted"] or numbered["bare"]), int(numbered["number"])
    found = exactly_named(world, name)
    if found and not (found.passing and found.owner is None):
        raise Refusal(f"{found.name} has a sheet already. Leave out the {number}, or use another name.")
    if found and (found.game != model.game or conflicts_with(world, found.id)):
        raise Refusal(f"The name {found.name} is taken here. Give this one another name, such as Second {name}.")
    if not found and not numbered["quoted"]:
        _refuse_near_miss(world, name, number)
    if not 1 <= number <= HIGHEST:
        raise Refusal(f"The number after {name} is how able they are, from 1 to {HIGHEST}.")
    sheet, line = model(), (line or model.passing_line).format(number)
    roster.apply_line(sheet, line)
    if found:
        sheet.id = found.id
        world.put(sheet)
    character = found or roster.enrol(world, name, sheet, passing=True)
    is_another = any(isinstance(event, PassingNpcMade) for _, event in world.events)
    world.emit(PassingNpcMade(character.name, line, is_another), CALLER)
    return character


def _refuse_near_miss(world: World, name: str, number: int) -> None:
    names = [character.name for character in world.all(Character) if not character.passing]
    words = {word: whole for whole in names for word in whole.split()}
    close = next((whole for whole in names if starts_a_word(fold(name), fold_name(whole))), None)
    close = close or nearest(name, names, cutoff=0.75) or words.get(nearest(name, words, cutoff=0.8) or "")
    if close:
        raise Refusal(
            f'There is no character called “{name}”. Did you mean {close}? For a passing NPC, write "{name}" {number}, '
            "with the quotes."
        )
