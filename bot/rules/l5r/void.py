"""Spending Void Points."""

from bot.engine.characters import keeper_of
from bot.engine.conflicts import conflicts_with, is_in_play
from bot.engine.events import Event
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.modifiers import NamedSheet, named_sheet
from bot.rules.l5r.sheet_parts import Advantage, Per

# The key under which a sheet counts the one Void Point that a round allows on a roll.
VOID_USE_KEY = "void"


class VoidReturned(Event):
    """For the character's keeper."""

    name: str
    left: int


def reset_void_limit(world: World, character: int) -> None:
    """Allow another Void Point on a roll, unless the character is in a conflict that counts rounds."""
    in_play = (each for each in conflicts_with(world, character) if is_in_play(world, each))
    if not any(referee_of(conflict).counts_rounds for conflict in in_play):
        named_sheet(world, character).sheet.refresh(Per.ROUND)


def why_no_void(who: NamedSheet, *, on_a_roll: bool = False) -> str:
    """Why they cannot spend a Void Point now, or "". Only points spent on rolls are limited to one a round."""
    if who.sheet.compromised and not who.sheet.has(Advantage.ENLIGHTENED):
        return f"{who.name} is Compromised, and cannot spend Void Points until their Strife comes down."
    if not who.sheet.void_points:
        return f"{who.name} has no Void Point left. They come back with a new day."
    if on_a_roll and who.sheet.used(VOID_USE_KEY, Per.ROUND):
        return f"{who.name} has already spent a Void Point on a roll this round. Go without."
    return ""


def check_void(who: NamedSheet, *, on_a_roll: bool = False) -> None:
    if reason := why_no_void(who, on_a_roll=on_a_roll):
        raise Refusal(reason)


def spend_void(who: NamedSheet, *, on_a_roll: bool = False) -> None:
    check_void(who, on_a_roll=on_a_roll)
    who.sheet.set_void_points(who.sheet.void_points - 1)
    if on_a_roll:
        who.sheet.use(VOID_USE_KEY, Per.ROUND)


def return_void(world: World, who: NamedSheet, *, on_a_roll: bool = True) -> None:
    """Give back a Void Point spent on an abandoned roll or, without `on_a_roll`, against one."""
    who.sheet.set_void_points(who.sheet.void_points + 1)
    if on_a_roll:
        who.sheet.use(VOID_USE_KEY, Per.ROUND, -1)
    world.emit(VoidReturned(who.name, who.sheet.void_points), keeper_of(world, who.sheet.id))
