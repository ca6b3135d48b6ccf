"""Debate Combat's answers to the engine: who is awaited, what they may do, and the GM's overrides."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.conflicts import finish
from bot.engine.gm.interventions import End
from bot.engine.moves import Move
from bot.engine.names import clipped
from bot.engine.referees import Number, Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.parley import actions, arguments, ending, lobby, membership, points, votes
from bot.rules.parley.causes import PLAYERS_CASE, cause_of, first_cause_of, team_name, unclaimed_argument
from bot.rules.parley.checks import Action
from bot.rules.parley.events import CalledOff, Joined, RoundCutShort
from bot.rules.parley.free_actions import GIFTS, Give
from bot.rules.parley.guesses import guess_points, lead
from bot.rules.parley.hero_points import AcceptRoll
from bot.rules.parley.npcs import suggested_turn
from bot.rules.parley.orders import ORDERS
from bot.rules.parley.profile import MOST_DC
from bot.rules.parley.rulings import Approve
from bot.rules.parley.sheet import MOST_HERO_POINTS, sheet
from bot.rules.parley.state import Ballot, OpenRoll, Parley, Phase
from bot.rules.parley.turns import check_debating, end_turn, open_turn, resolve_hunts

TITLE = "Debate Combat"
# What the GM is to do, and what skipping that does.
_GM_TASKS = {
    Phase.GATHERING: ("to begin, once everyone has joined", "Begin"),
    Phase.APPROVING: ("to approve an action", "Approve it"),
    Phase.RECESS: ("to resume the debate", "Resume the debate"),
    Phase.TIE: ("to break the tie", "Leave it a deadlock"),
}
_VOTING = {
    Phase.RECESS_VOTE: "to vote on a recess",
    Phase.CLOSE_VOTE: "to vote on closing",
    Phase.FINAL_VOTE: "to cast a final vote",
}


def _turn_candidates(world: World, parley: Parley, actor: int) -> Iterator[Move]:
    others = [id_ for id_ in parley.cast() if id_ != actor]
    yield actions.Propose(conflict=parley.id, actor=actor, argument=f"Argument {min(len(parley.arguments), 3)}")
    for kind in actions.TURN_MOVES:
        move = kind(conflict=parley.id, actor=actor)
        if isinstance(move, actions.Argue):
            yield from (move.but(argument_number=argument.number) for argument in parley.arguments)
        elif isinstance(move, actions.TargetedAct):
            yield from (move.but(target_id=id_) for id_ in move.targets(world))
        elif isinstance(move, actions.Forfeit):
            yield from (move.but(to_id=id_) for id_ in others)
        else:
            yield move
    give = Give(conflict=parley.id, actor=actor)
    yield from (give.but(bonus=kind, to_id=id_) for kind in GIFTS for id_ in give.takers(world, kind))


class ParleyReferee(Referee[Parley]):
    title = TITLE
    orders = ORDERS

    begin = staticmethod(lobby.begin)

    def why_not_ready(self, world: World, parley: Parley) -> str:
        needs = "A debate needs two characters. Press Join to bring in NPCs, or wait for the players."
        return "" if len(parley.participants) >= lobby.FEWEST_PARTICIPANTS else needs

    def awaited(self, world: World, parley: Parley) -> list[Prompt]:
        if parley.phase is Phase.DEBATING:
            return [Prompt(parley.up, "to act", f"act.{parley.turns_taken}")]
        if parley.phase in _GM_TASKS:
            declared = parley.declared.number if parley.declared else ""
            task, if_skipped = _GM_TASKS[parley.phase]
            if not parley.has_begun and self.why_not_ready(world, parley):
                if_skipped = "Call it off"
            return [Prompt(GM, task, f"{parley.phase}.{declared}", if_skipped=if_skipped)]
        number = parley.motion_number
        voters = [
            Prompt(id_, _VOTING[parley.phase], f"{parley.phase}.{number}") for id_ in votes.yet_to_vote(world, parley)
        ]
        if parley.motion and not voters:
            return [Prompt(parley.motion.mover, "to have the votes counted", f"count.{number}")]
        # The last player to vote can leave the table, or hand their character to the GM.
        return voters or [Prompt(GM, "to count the votes", "count", if_skipped="Count the votes")]

    def candidates(self, world: World, parley: Parley, actor: int) -> Iterator[Move]:
        if actor == GM:
            yield self.skip(world, parley, actor)
            yield Approve(conflict=parley.id, granted=False)
            yield from (ending.BreakTie(conflict=parley.id, argument=number) for number in parley.tied)
            return
        yield AcceptRoll(conflict=parley.id, actor=actor)
        if parley.phase is Phase.DEBATING:
            yield from _turn_candidates(world, parley, actor)
        else:
            vote = votes.Vote(conflict=parley.id, actor=actor)
            yield vote.but(choice=Ballot.ABSTAIN)
            if parley.motion:
                yield from (vote.but(choice=choice) for choice in (votes.ballot_in_favour(parley), Ballot.CONTINUE))
                if parley.phase is Phase.CLOSE_VOTE and sheet(world, actor).hero_points:
                    yield vote.but(choice=Ballot.CONTINUE, hero=True)
            else:
                yield from (vote.but(argument_number=argument.number) for argument in parley.arguments)

    def skip(self, world: World, parley: Parley, actor: int) -> Move:
        """A pass, or an abstention. An NPC votes as suggested."""
        if actor == GM:
            moves = (kind(conflict=parley.id) for kind in (lobby.Begin, Approve, votes.Resume, ending.BreakTie))
            return next((move for move in moves if move.allowed(world)), End(conflict=parley.id))
        if parley.phase is Phase.DEBATING:
            return actions.Pass(conflict=parley.id, actor=actor)
        if parley.motion and parley.motion.mover == actor:
            return AcceptRoll(conflict=parley.id, actor=actor)
        choice = votes.suggested_votes(world, parley).get(actor, Ballot.ABSTAIN)
        return votes.Vote(conflict=parley.id, actor=actor, choice=choice)

    def suggest(self, world: World, parley: Parley, actor: int) -> Move:
        if parley.phase is Phase.DEBATING:
            return suggested_turn(world, parley, actor)
        move = self.skip(world, parley, actor)
        if not isinstance(move, votes.Vote):
            return move
        if not is_npc(world, actor) and (cause := cause_of(world, parley, actor)):
            if parley.motion is None:
                return move.but(choice=None, argument_number=points.argument_numbers(parley)[cause])
            is_ahead = lead(guess_points(world, parley, actor), cause) > 0
            move = move.but(choice=votes.preferred_ballot(parley, is_ahead=is_ahead))
        return move.but(hero=votes.would_ready_hero_point(world, parley, actor, move.choice))

    def add(self, world: World, parley: Parley, character: Character, detail: str) -> None:
        if parley.phase in (Phase.FINAL_VOTE, Phase.TIE):
            raise Refusal("The talking is over, so nobody else can join. Start another debate with /parley start.")
        if detail:
            raise Refusal("This debate has no Ratings or sides, so give no detail. /parley lean sets an NPC's points.")
        membership.enter(world, parley, [character])
        if not parley.has_begun:
            world.emit(Joined((character.name,)))

    def remove(self, world: World, parley: Parley, character: Character) -> None:
        membership.leave(world, parley, character.id)

    def end(self, world: World, parley: Parley) -> None:
        """Go straight to the final vote. Ending again counts the votes so far, and then leaves a tie unbroken."""
        if not parley.has_begun:
            world.emit(CalledOff(parley.topic()))
            finish(world, parley)
        elif parley.phase is Phase.TIE:
            ending.conclude(world, parley, 0)
        elif parley.phase is Phase.FINAL_VOTE:
            ending.count_final_vote(world, parley)
        else:
            resolve_hunts(world, parley)
            ending.call_final_vote(world, parley)

    def advance(self, world: World, parley: Parley) -> None:
        """Counts an open vote. Otherwise whoever has yet to act this round loses the turn."""
        if parley.phase in _VOTING:
            votes.count(world, parley)
            return
        check_debating(parley)
        cut_round, parley.last = parley.round, None
        world.emit(RoundCutShort(cut_round))
        while parley.round == cut_round:
            resolve_hunts(world, parley, parley.up)
            if not parley.extra:
                parley.participant(parley.up).next_turn_spent = False
            end_turn(parley)
        open_turn(world, parley)

    def numbers(self, world: World, parley: Parley) -> Iterator[Number]:
        most = points.limit(world)
        for participant in parley.participants:
            name, stats = name_of(world, participant.character), sheet(world, participant.character)
            award = partial(setattr, stats, "hero_points")
            yield Number(name + "'s hero points", stats.hero_points, award, 0, MOST_HERO_POINTS, character=stats.id)
            if is_npc(world, participant.character):
                yield Number(name + "'s DC", stats.profile.dc, partial(setattr, stats.profile, "dc"), 0, MOST_DC)
                held = points.beliefs(world, parley, participant)
                for argument in parley.arguments:
                    label = name + f"'s points for {argument.number}. {clipped(argument.statement, 20)}"
                    set_points = partial(points.set_points, world, parley, participant, argument.number)
                    yield Number(label, held[points.key_of(parley, argument.number)], set_points, -most, most)

    def teams(self, world: World, parley: Parley) -> dict[str, Sequence[int]]:
        """Group the characters by their first cause. Sealed final votes are ignored, since they are secret."""
        parley = parley.model_copy(update={"ballots": {}})
        found: dict[str, list[int]] = {}
        statements = points.statements(world, parley)
        for id_ in parley.cast():
            if cause := first_cause_of(world, parley, id_):
                found.setdefault(team_name(statements[cause]), []).append(id_)
            elif not is_npc(world, id_):
                statement = parley.statement(unclaimed_argument(world, parley)) or PLAYERS_CASE
                found.setdefault(team_name(statement), []).append(id_)
        return dict(found)

    def reshuffle(self, world: World, parley: Parley) -> None:
        """For a forecast, drop the players' sealed votes. Players with no cause back an argument that nobody does."""
        parley.ballots.clear()
        if motion := parley.motion:
            motion.votes = {id_: vote for id_, vote in motion.votes.items() if is_npc(world, id_)}
            motion.readied = [id_ for id_ in motion.readied if is_npc(world, id_)]
        if silent := [id_ for id_ in parley.cast() if not is_npc(world, id_) and not cause_of(world, parley, id_)]:
            number = unclaimed_argument(world, parley) or arguments.create_unchecked(world, parley, PLAYERS_CASE).number
            parley.open_rolls.append(
                OpenRoll(number=0, round=0, speaker=silent[0], action=Action.PROPOSE, argument=number, total=0)
            )

    def costs(self, world: World, parley: Parley) -> dict[str, float]:
        found: dict[str, float] = {"Rounds": parley.round}
        carried, before = points.key_of(parley, parley.carried), world.as_stored()
        for npc, vote in points.npc_votes(world, parley).items():
            is_winner = carried and vote == carried
            if is_winner and first_cause_of(before, before.get(Parley, parley.id), npc) not in ("", carried):
                found[name_of(world, npc) + " changes sides"] = True
        return found
