"""The final vote, which ends a debate."""

from dataclasses import replace

from bot.engine.characters import is_npc, name_of
from bot.engine.conflicts import finish
from bot.engine.memory import ledger
from bot.engine.moves import Expiry, Ruling
from bot.engine.names import counted
from bot.engine.prose import joined
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.parley import arguments, events, points
from bot.rules.parley.causes import first_cause_of, team_name
from bot.rules.parley.leanings import offer_to_keep
from bot.rules.parley.state import Parley, Phase


def players_yet_to_vote(world: World, parley: Parley) -> list[int]:
    return [id_ for id_ in parley.cast() if not is_npc(world, id_) and id_ not in parley.ballots]


def call_final_vote(world: World, parley: Parley) -> None:
    """End the talking. The caller first resolves any Hunts.

    This clears `parley.last`, so that roll can no longer be rerolled or vetoed. Wait while `rolled_in_this_move`.
    """
    if parley.declared:
        leave_unsaid(world, parley.declared.actor, parley.declared.speech)
    parley.phase, parley.motion, parley.declared, parley.last = Phase.FINAL_VOTE, None, None, None
    if not (parley.players_vote and parley.arguments and players_yet_to_vote(world, parley)):
        count_final_vote(world, parley)


def _votes_now(world: World, parley: Parley) -> dict[int, int]:
    numbers = points.argument_numbers(parley)
    ballots = {id_: parley.ballots.get(id_, 0) for id_ in parley.cast() if parley.players_vote}
    return ballots | {npc: numbers.get(key, 0) for npc, key in points.npc_votes(world, parley).items()}


def _voters(world: World, parley: Parley) -> dict[int, tuple[str, ...]]:
    """The names of the voters for each argument, by its number. The abstainers are under 0."""
    votes = parley.counted or _votes_now(world, parley)
    return {
        number: tuple(name_of(world, id_) for id_, vote in votes.items() if vote == number and id_ in parley.cast())
        for number in (0, *(argument.number for argument in parley.arguments))
    }


def is_part_of_tie(world: World, parley: Parley, character: int) -> bool:
    """Whether they voted for one of the arguments that the GM is choosing between."""
    votes = (parley.counted or _votes_now(world, parley)) if parley.phase is Phase.TIE else {}
    return votes.get(character) in parley.tied


def count_final_vote(world: World, parley: Parley) -> None:
    """Count the votes, then conclude or await a tie-break. An unspoken leaning with a vote becomes an argument."""
    points.apply_leanings(world, parley)
    for key in points.npc_votes(world, parley).values():
        if key and key not in points.argument_numbers(parley):
            arguments.create_unchecked(world, parley, points.statements(world, parley)[key])
    parley.counted = _votes_now(world, parley)
    voters = _voters(world, parley)
    abstained = voters.pop(0)
    votes = tuple((parley.statement(number), names) for number, names in voters.items() if names)
    world.emit(events.FinalVoteCounted(votes, abstained))
    parley.tied = points.highest({number: len(names) for number, names in voters.items()})
    if len(parley.tied) > 1:
        parley.phase = Phase.TIE
    else:
        conclude(world, parley, parley.tied[0] if parley.tied else 0)


def conclude(world: World, parley: Parley, winner: int) -> None:
    parley.carried, key = winner, points.key_of(parley, winner)
    world.emit(events.Concluded(parley.topic(), parley.statement(winner), by_gm=parley.phase is Phase.TIE))
    _mark_late_hunts(world, parley)
    _record_result(world, parley)
    offer_to_keep(world, parley)
    backers = [id_ for id_ in parley.cast() if winner and first_cause_of(world, parley, id_) == key]
    finish(world, parley, backers, team_name(parley.statement(winner)) if winner else "")


def _mark_late_hunts(world: World, parley: Parley) -> None:
    for place, (audience, event) in enumerate(world.events):
        if isinstance(event, events.HuntSucceeded) and event.conflict == parley.id:
            world.events[place] = audience, replace(event, is_too_late=True)


def _record_result(world: World, parley: Parley) -> None:
    if not parley.carried:
        ledger.record(world, parley, "The debate ended with no argument carried.", about=parley.cast())
        return
    voters = _voters(world, parley)
    names, everyone = voters[parley.carried], counted(sum(map(len, voters.values())), "vote")
    sentence = f"“{{}}” was carried with {len(names)} of {everyone}: {{}}."
    ledger.record(world, parley, sentence, parley.statement(parley.carried), joined(", ", names), about=parley.cast())


class BreakTie(Ruling[Parley], verb="parley.tiebreak"):
    """`argument` 0 leaves it a deadlock."""

    expires = Expiry.WITH_TURN
    undo_label = "the GM's ruling on a tie"

    argument: int = 0

    def check(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.phase is not Phase.TIE or self.argument not in (0, *parley.tied):
            raise Refusal("That is not one of the arguments in a tie. /gm panel shows the choices.")

    def apply(self, world: World) -> None:
        conclude(world, self.conflict_in(world), self.argument)


class SetPlayersVote(Ruling[Parley], verb="parley.franchise"):
    undo_label = "a change to whether players vote"

    players_vote: bool = True

    def check(self, world: World) -> None:
        if self.conflict_in(world).phase in (Phase.FINAL_VOTE, Phase.TIE):
            raise Refusal("The final vote has begun, so it is too late to change who has one.")

    def apply(self, world: World) -> None:
        self.conflict_in(world).players_vote = self.players_vote
        world.emit(events.PlayersVoteSet(self.players_vote))
