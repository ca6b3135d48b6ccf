"""Whose turn it is, and the Hunts that come due when it begins."""

from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.d20 import degrees
from bot.engine.events import GMS
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley.checks import Action
from bot.rules.parley.events import HunterCaught, HuntSucceeded, HuntUnseen, TurnSpent
from bot.rules.parley.state import ExtraTurn, Parley, PendingHunt, Phase

_WHY_NO_TURNS = {
    Phase.GATHERING: "The debate has not begun. The GM presses Begin once everyone has joined.",
    Phase.APPROVING: "The GM has an action to approve first.",
    Phase.RECESS_VOTE: "A recess is being voted on. Everyone but its caller votes, with /parley vote.",
    Phase.RECESS: "The debate is in recess, so talk freely. The GM ends it with /parley resume.",
    Phase.CLOSE_VOTE: "A Close is being voted on. Everyone but its caller votes, with /parley vote.",
    Phase.FINAL_VOTE: "The talking is over, and the final vote is being cast. Those with a vote use /parley vote.",
    Phase.TIE: "The talking is over, and the GM is breaking a tie.",
}


def check_debating(parley: Parley) -> None:
    if parley.phase is not Phase.DEBATING:
        raise Refusal(_WHY_NO_TURNS[parley.phase])


def check_turn(world: World, parley: Parley, actor: int) -> None:
    check_debating(parley)
    if parley.up != actor:
        raise Refusal(f"It is {name_of(world, parley.up)}'s turn. Out of turn you can talk, give a bonus or Close.")


def coming_turns(parley: Parley) -> list[int]:
    """Who acts from now, for one time round the table."""
    order = parley.participants[parley.place :] + parley.participants[: parley.place]
    return [turn.character for turn in reversed(parley.extra)] + [p.character for p in order if not p.next_turn_spent]


def end_turn(parley: Parley) -> ExtraTurn:
    """End the current turn, and return it as the `ExtraTurn` that a veto would give back."""
    participant = parley.participant(parley.up)
    participant.take_bonus(Action.REVIEW)
    parley.turns_taken += 1
    if parley.extra:
        return parley.extra.pop()
    parley.place += 1
    start_round_if_due(parley)
    return ExtraTurn(character=participant.character, forfeited=False)


def start_round_if_due(parley: Parley) -> None:
    if parley.place >= len(parley.participants):
        parley.place = 0
        parley.round += 1


def open_turn(world: World, parley: Parley) -> None:
    """Start the next turn that was not spent on a Close, and resolve the earlier Hunts of whoever is up."""
    parley.phase = Phase.DEBATING
    while not parley.extra and (participant := parley.participant(parley.up)).next_turn_spent:
        participant.next_turn_spent = False
        world.emit(TurnSpent(name_of(world, participant.character)))
        end_turn(parley)
    if not (parley.last and parley.last.actor == parley.up and rolled_in_this_move(world, parley)):
        resolve_hunts(world, parley, parley.up)


def rolled_in_this_move(world: World, parley: Parley) -> bool:
    """Whether a player rolled in this very move, as when NPCs play themselves.

    They have had no chance to spend a hero point, nor the GM to veto, so the roll must not be made final yet.
    """
    last = parley.last
    return last is not None and last.serial == world.serial and not is_npc(world, last.actor)


def resolve_hunts_at_close(world: World, parley: Parley) -> None:
    """Resolve all Hunts but one that a player rolled in this move, which waits so that a hero point can reroll it."""
    fresh = parley.last.number if parley.last and rolled_in_this_move(world, parley) else 0
    for hunter in [hunt.hunter for hunt in parley.hunts if hunt.number != fresh]:
        resolve_hunts(world, parley, hunter)


def give_up_turn(world: World, parley: Parley) -> None:
    """End a turn that had no attempt."""
    resolve_hunts(world, parley, parley.up)
    parley.last = None
    end_turn(parley)


def remove_hunt(parley: Parley, hunt: PendingHunt) -> None:
    parley.hunts.remove(hunt)
    if parley.last and parley.last.number == hunt.number:
        parley.last = None


def resolve_hunts(world: World, parley: Parley, hunter: int = 0) -> None:
    """Resolve the hunter's pending Hunts, or with 0 everyone's. Even a failure waits, so as to look like a pass."""
    for hunt in [hunt for hunt in parley.hunts if hunter in (0, hunt.hunter)]:
        remove_hunt(parley, hunt)
        name = name_of(world, hunt.hunter)
        if degrees(hunt.total, hunt.dc, natural=hunt.natural) < 0:
            world.emit(HunterCaught(name))
            continue
        parley.successful_hunters.append(hunt.hunter)
        world.emit(HuntSucceeded(parley.id, hunt.hunter, name, hunt.plan), GMS)
        if not is_npc(world, hunt.hunter):
            world.emit(HuntUnseen(name), keeper_of(world, hunt.hunter))
