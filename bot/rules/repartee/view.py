"""What the table may know of a repartee."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from bot.engine.characters import current_name, name_of
from bot.engine.prose import Prose
from bot.engine.world import World
from bot.rules.repartee.cards import Card, face_of
from bot.rules.repartee.courtier import Level
from bot.rules.repartee.hands import hand_of, holder_of
from bot.rules.repartee.state import FavourAttempt, Participant, Repartee, Side


class SideView(BaseModel):
    model_config = ConfigDict(frozen=True)

    number: int
    text: Prose
    card: Card
    laid_by: Prose
    upright: bool = True
    conceded: bool = False
    partial: bool = False
    counters: int = 0
    favours: int = 0
    belief: int = 0
    stat_points: int = 0
    argued: bool = False

    @property
    def total(self) -> int:
        return face_of(self.card) + self.stat_points + self.counters + self.favours + self.belief


@dataclass(frozen=True, slots=True)
class AttemptView:
    target: str
    level: Level
    shed: bool
    distance: int
    listeners: int
    difficulty: int


class ParticipantView(NamedTuple):
    name: str
    side: int | None
    cards: int
    conceded: bool


@dataclass(frozen=True, slots=True)
class ReparteeView:
    id: int
    topic: str
    round: int
    sides: tuple[SideView, ...]
    participants: tuple[ParticipantView, ...]
    to_act: tuple[str, ...]
    attempt: AttemptView | None
    # The numbers of the sides that would win, or tie, if it ended now.
    highest: tuple[int, ...]
    may_concede: bool
    # No card has changed in this round, so it ends the repartee unless one does.
    no_card_changed: bool
    # How much more the asker's side needs for the Favour at stake.
    shortfall: int


def side_view(world: World, side: Side) -> SideView:
    laid = side.laid
    return SideView(
        number=side.number,
        text=side.text,
        card=laid.card,
        laid_by=current_name(world, laid.character, laid.name),
        upright=laid.upright,
        conceded=side.conceded,
        partial=laid.holder is None,
        counters=side.counters,
        favours=side.favours,
        belief=side.belief,
        stat_points=laid.stat_points,
        argued=laid.against_side,
    )


def side_views(world: World, repartee: Repartee) -> tuple[SideView, ...]:
    return tuple(side_view(world, side) for side in repartee.sides)


def attempt_view(world: World, repartee: Repartee, attempt: FavourAttempt) -> AttemptView:
    name, level, shed = current_name(world, attempt.target, attempt.target_name), attempt.level, attempt.shed
    return AttemptView(name, level, shed, attempt.distance, repartee.listeners, repartee.difficulty)


def _participant_view(world: World, participant: Participant) -> ParticipantView:
    held = len(hand_of(world, holder_of(world, participant.character)))
    return ParticipantView(name_of(world, participant.character), participant.side, held, participant.conceded)


def public_view(world: World, repartee: Repartee) -> ReparteeView:
    face_up, up = repartee.face_up, repartee.to_act[:1]
    return ReparteeView(
        id=repartee.id,
        topic=repartee.topic(),
        round=repartee.round,
        sides=side_views(world, repartee),
        participants=tuple(_participant_view(world, each) for each in repartee.participants if not each.left),
        to_act=tuple(name_of(world, id_) for id_ in repartee.to_act),
        attempt=attempt_view(world, repartee, repartee.attempt) if repartee.attempt else None,
        highest=tuple(side.number for side in repartee.leading_sides),
        may_concede=len(face_up) > 1 and any(side.originator in up and not side.contested for side in face_up),
        no_card_changed=not repartee.cards_changed,
        shortfall=sum(repartee.shortfall(side.number, side.total) for side in face_up),
    )
