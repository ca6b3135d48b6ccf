"""What the whole table may know of a debate."""

from dataclasses import dataclass

from bot.engine.characters import name_of
from bot.engine.world import World
from bot.rules.debate.host import host_of
from bot.rules.debate.rolling import dice_to_keep
from bot.rules.debate.state import Debate, Phase


@dataclass(frozen=True, slots=True)
class FactionView:
    name: str
    intent: str
    members: tuple[str, ...]
    support: int
    start: int
    has_declared: bool
    is_out: bool


@dataclass(frozen=True, slots=True)
class OfferView:
    conceder: str
    terms: str


@dataclass(frozen=True, slots=True)
class DebateView:
    id: int
    topic: str
    phase: Phase
    round: int
    is_hosted: bool
    can_repeat: bool
    # Nobody is named, since that would give away their technique, or that they have Stress Dice.
    awaits_private_answer: bool
    sides: tuple[FactionView, ...]
    offer: OfferView | None


def public_view(world: World, debate: Debate) -> DebateView:
    sides = tuple(
        FactionView(
            faction.name,
            faction.intent,
            () if faction.is_out else tuple(name_of(world, member) for member in faction.members),
            faction.support,
            faction.start,
            faction.declaration is not None,
            faction.is_out,
        )
        for faction in debate.factions
    )
    offer = OfferView(debate.faction(debate.offer.faction).name, debate.offer.terms) if debate.offer else None
    round_ = host_of(debate).round(world, debate)
    is_asking = any(contest.asking for contest in debate.contests) or bool(dice_to_keep(debate))
    return DebateView(
        debate.id, debate.subject, debate.phase, round_, bool(debate.host), debate.round > 1, is_asking, sides, offer
    )
