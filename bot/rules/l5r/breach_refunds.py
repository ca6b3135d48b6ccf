"""Refunding Honor for a cancelled Minor Breach. The GM is asked, since only they know whether any was taken."""

from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS, Event
from bot.engine.moves import Move, Who
from bot.engine.world import World
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import MOST_POINTS
from bot.rules.l5r.stats import MINOR_BREACH


class RefundOffered(Event):
    """For the GMs."""

    character: int
    name: str
    honor: int
    amounts: tuple[int, ...]


class Refunded(Event):
    """For the character's keeper and the GMs."""

    name: str
    points: int
    honor: int


def minor_breach_refunds(honor: int) -> tuple[int, ...]:
    """The points that a Minor Breach may have taken to leave this Honor, most first: 4.8 can come from 5.0 or 4.9."""
    return tuple(lost for lost in (2, 1) if honor + lost <= MOST_POINTS and MINOR_BREACH[(honor + lost) // 10] == lost)


def offer_refund(world: World, character: int) -> None:
    who = named_sheet(world, character)
    if amounts := minor_breach_refunds(who.sheet.honor):
        world.emit(RefundOffered(character, who.name, who.sheet.honor, amounts), GMS)


class Refund(Move, verb="l5r.refund"):
    """Give back `points` of Honor or, with 0, the least that the breach could have cost.

    `honor` is the character's Honor when the refund was offered, so that the button works only once.
    """

    by = Who.GM

    character: int
    honor: int
    points: int = 0

    def label(self, world: World) -> str:
        return f"the return of {name_of(world, self.character)}'s Honor"

    def is_current(self, world: World, stamp: int) -> bool:
        sheet = world.find(L5RSheet, self.character)
        return sheet is not None and sheet.honor == self.honor

    def apply(self, world: World) -> None:
        who = named_sheet(world, self.character)
        possible = minor_breach_refunds(who.sheet.honor)
        points = who.sheet.gain("honor", self.points if self.points in possible else min(possible, default=0))
        world.emit(Refunded(who.name, points, who.sheet.honor), keeper_of(world, self.character) | GMS)
