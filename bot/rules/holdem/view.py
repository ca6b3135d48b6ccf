"""What the table may know of a hand or a draw."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.characters import is_npc
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.holdem.cards import Card
from bot.rules.holdem.dealing import shown_name
from bot.rules.holdem.state import TABLE_CARDS, Hand, Participant, Phase, PokerConflict, Stakes


class ParticipantView(NamedTuple):
    character: int
    name: str
    rating: int
    claimed_rating: int | None
    is_npc: bool
    cards: int
    to_come: int
    # The exchanges that they can still make.
    exchanges: int
    level: int
    folded: bool
    had_turn_to_exchange: bool
    # They have not accepted the last raise, and will not be asked to: they called, or came in after a call.
    stays_below: bool


@dataclass(frozen=True, slots=True)
class PokerView:
    """`phase` is None in a draw. `up` is None in the lobby, and while a raise waits for the GM."""

    id: int
    phase: Phase | None
    ladder: tuple[Stakes, ...]
    table: tuple[Card, ...]
    to_come: int
    participants: tuple[ParticipantView, ...]
    up: ParticipantView | None
    raise_is_waiting: bool

    @property
    def level(self) -> int:
        return len(self.ladder) - 1

    @property
    def is_draw(self) -> bool:
        return self.phase is None

    @property
    def may_exchange(self) -> bool:
        """Whether the participant who is up can exchange."""
        return bool(self.up and self.up.exchanges and (self.is_draw or len(self.table) == TABLE_CARDS))

    @property
    def has_just_escalated(self) -> bool:
        return self.is_draw and bool(self.up and self.up.character == self.ladder[-1].raiser != GM)


def _hand_still_dealing(conflict: PokerConflict) -> Hand | None:
    return conflict if isinstance(conflict, Hand) and not conflict.shows_as_it_stands else None


def _participant_view(world: World, conflict: PokerConflict, each: Participant) -> ParticipantView:
    phase = conflict.phase if isinstance(conflict, Hand) else None
    has_answered = phase is Phase.LAST_EXCHANGES or (phase is Phase.ANSWERING and each.acted)
    is_done = has_answered and each.acted and each.had_turn_to_exchange
    return ParticipantView(
        character=each.character,
        name=shown_name(world, each),
        rating=each.rating,
        claimed_rating=each.claimed_rating,
        is_npc=is_npc(world, each.character),
        cards=len(each.cards),
        to_come=hand.full_size(each.rating) - len(each.cards) if (hand := _hand_still_dealing(conflict)) else 0,
        exchanges=0 if is_done or not conflict.left_to_draw else each.exchanges,
        level=each.level,
        folded=each.folded,
        had_turn_to_exchange=each.had_turn_to_exchange,
        stays_below=has_answered and each.level < conflict.level,
    )


def public_view(world: World, conflict: PokerConflict) -> PokerView:
    participants = {each.character: _participant_view(world, conflict, each) for each in conflict.participants}
    return PokerView(
        id=conflict.id,
        phase=conflict.phase if isinstance(conflict, Hand) else None,
        ladder=tuple(conflict.ladder),
        table=tuple(conflict.table),
        to_come=TABLE_CARDS - len(conflict.table) if _hand_still_dealing(conflict) else 0,
        participants=tuple(participants.values()),
        up=None if conflict.raise_is_waiting else participants.get(conflict.turn),
        raise_is_waiting=conflict.raise_is_waiting,
    )
