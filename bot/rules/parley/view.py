"""What the table may know of a debate."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.characters import is_npc, name_of
from bot.engine.world import World
from bot.rules.parley import points
from bot.rules.parley.checks import ARGUING, CHECKS
from bot.rules.parley.guesses import likely_votes
from bot.rules.parley.profile import statement_key
from bot.rules.parley.state import Parley, Phase
from bot.rules.parley.turns import coming_turns
from bot.rules.parley.votes import yet_to_vote


class ParticipantView(NamedTuple):
    name: str
    initiative: int
    next_turn_spent: bool


@dataclass(frozen=True, slots=True)
class ArgumentView:
    """`backers` and `attackers` are those whose latest Propose, or latest Refute, was of this argument.

    `likely_votes` and `seems_ahead` are a guess from the open rolls, and know nothing of anyone's points.
    """

    number: int
    statement: str
    backers: tuple[str, ...]
    attackers: tuple[str, ...]
    likely_votes: int
    seems_ahead: bool


@dataclass(frozen=True, slots=True)
class Rerollable:
    """A player's open roll, on which they can still spend a hero point."""

    number: int
    actor: int
    name: str


@dataclass(frozen=True, slots=True)
class ParleyView:
    """`coming` starts with whoever is up. `close_total` is the `mover`'s roll to Close as the table saw it."""

    id: int
    topic: str
    phase: Phase
    round: int
    participants: tuple[ParticipantView, ...]
    coming: tuple[str, ...]
    arguments: tuple[ArgumentView, ...]
    # How many NPCs there are to vote.
    voters: int
    player_is_up: bool
    all_voted: bool
    mover: str
    close_total: int
    recess_began: float
    players_vote: bool
    rerollable: Rerollable | None


def _arguments(world: World, parley: Parley) -> tuple[ArgumentView, ...]:
    votes, cast = likely_votes(world, parley), parley.cast()
    leader, tally = points.leader(votes), Counter(votes.values())
    latest = {(roll.speaker, roll.action): roll for roll in parley.open_rolls}
    # Someone whose latest Propose and latest Refute were of one argument counts for the later of the two.
    stances = {(roll.speaker, roll.argument): roll.action for roll in sorted(latest.values(), key=lambda r: r.number)}
    found = []
    for each in parley.arguments:
        stands = [(name_of(world, id_), stances[id_, each.number]) for id_ in cast if (id_, each.number) in stances]
        backers, attackers = (tuple(name for name, stance in stands if stance is action) for action in ARGUING)
        key = statement_key(each.statement)
        found.append(ArgumentView(each.number, each.statement, backers, attackers, tally[key], key == leader))
    return tuple(found)


def _rerollable(world: World, parley: Parley) -> Rerollable | None:
    last = parley.last
    if last is None or not last.can_be_rerolled or CHECKS[last.action].quiet or is_npc(world, last.actor):
        return None
    return Rerollable(last.number, last.actor, name_of(world, last.actor))


def public_view(world: World, parley: Parley) -> ParleyView:
    is_debating = parley.phase is Phase.DEBATING
    return ParleyView(
        id=parley.id,
        topic=parley.topic(),
        phase=parley.phase,
        round=parley.round,
        participants=tuple(
            ParticipantView(name_of(world, p.character), p.initiative, p.next_turn_spent) for p in parley.participants
        ),
        coming=tuple(name_of(world, id_) for id_ in coming_turns(parley) if is_debating),
        arguments=_arguments(world, parley),
        voters=sum(is_npc(world, id_) for id_ in parley.cast()),
        player_is_up=is_debating and not is_npc(world, parley.up),
        all_voted=not yet_to_vote(world, parley),
        mover=name_of(world, parley.motion.mover) if parley.motion else "",
        close_total=parley.motion.public_total if parley.motion else 0,
        recess_began=parley.recess_began,
        players_vote=parley.players_vote,
        rerollable=_rerollable(world, parley),
    )
