"""What the table may know of a hand or a draw."""

from dataclasses import dataclass

from bot.engine.world import World
from bot.rules.holdem.cards import Card
from bot.rules.holdem.dealing import called
from bot.rules.holdem.events import Opened, Raised, Reworded, Saw
from bot.rules.holdem.state import Hand, Phase, Stakes, Wager


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    rating: int
    cards: int
    exchanges: int
    level: int
    folded: bool


@dataclass(frozen=True, slots=True)
class WagerView:
    """`phase` is None in a draw, and `up` while players are still joining."""

    id: int
    phase: Phase | None
    ladder: tuple[Stakes, ...]
    table: tuple[Card, ...]
    seats: tuple[SeatView, ...]
    up: SeatView | None
    # The move being told has itself named the highest stakes.
    stakes_just_named: bool


def public_view(world: World, wager: Wager) -> WagerView:
    seats = {
        p.character: SeatView(called(world, p), p.rating, len(p.cards), p.exchanges, p.level, p.folded)
        for p in wager.players
    }
    phase = wager.phase if isinstance(wager, Hand) else None
    top = wager.ladder[-1].text
    named = any(isinstance(e, Opened | Raised | Reworded | Saw) and e.stakes == top for _, e in world.events)
    return WagerView(
        wager.id, phase, tuple(wager.ladder), tuple(wager.table), tuple(seats.values()), seats.get(wager.turn), named
    )
