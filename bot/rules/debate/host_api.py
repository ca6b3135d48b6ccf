"""All that a host may call in a debate: the steps that only a host takes, and those that it shares with the debate."""

from bot.engine.world import World
from bot.rules.debate import ending, events, membership, rounds
from bot.rules.debate.ending import eliminate_factions
from bot.rules.debate.membership import dismiss, enlist, forget, lead_of, likeliest_speakers, remove_member
from bot.rules.debate.npcs import ActionEstimate, best_action, estimate_action
from bot.rules.debate.planning import checked_throws, opponent
from bot.rules.debate.rounds import close as close_round
from bot.rules.debate.rounds import set_kept_dice, tell_technique_effect, withdraw
from bot.rules.debate.state import Debate, Phase

__all__ = [
    "ActionEstimate", "attach", "award", "best_action", "checked_throws", "close_round", "detach", "dismiss",
    "eliminate_factions", "enlist", "estimate_action", "forget", "lead_of", "leave", "likeliest_speakers", "opponent",
    "remove_member", "resume", "set_kept_dice", "suspend", "tell_technique_effect", "withdraw",
]  # fmt: skip


def attach(debate: Debate, name: str, id_: int) -> None:
    debate.host, debate.host_id = name, id_


def detach(world: World, debate: Debate) -> None:
    """Let the debate go on without its host. Rolls whose dice were not yet kept are rolled afresh."""
    debate.host, debate.host_id = "", 0
    for contest in debate.contests:
        for throw in contest.throws:
            if throw.awaits_keeping:
                throw.pick_up()
    if debate.phase is Phase.SUSPENDED:
        resume(world, debate)
    else:
        rounds.proceed(world, debate)


def leave(world: World, debate: Debate, character: int, *, faction_stays: bool) -> None:
    remove_member(world, debate, character, faction_stays=faction_stays)
    membership.eliminate_and_proceed(world, debate)


def suspend(world: World, debate: Debate) -> None:
    if debate.phase not in (Phase.GATHERING, Phase.SUSPENDED) and ending.is_running(world, debate):
        rounds.let_offer_lapse(world, debate)
        debate.phase, debate.resumes = Phase.SUSPENDED, debate.phase
        world.emit(events.Suspended(debate.subject, resumed=False))


def resume(world: World, debate: Debate) -> None:
    if debate.phase is Phase.SUSPENDED:
        debate.phase = debate.resumes
        for faction in debate.factions:
            faction.is_championed = False
        world.emit(events.Suspended(debate.subject, resumed=True))
        membership.eliminate_and_proceed(world, debate, by_support=True)


def award(world: World, debate: Debate, character: int) -> None:
    """The duellist's faction wins, whether or not they are still in it, and concedes by the Support lost so far."""
    ending.conclude(world, debate, debate.faction(debate.participant(character).faction))
