"""Debate Combat's answers to the engine: who is awaited, what they may do, and the GM's overrides."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.conflicts import finish
from bot.engine.gm.interventions import End
from bot.engine.hooks import SheetChange, TableHooks
from bot.engine.moves import Move
from bot.engine.names import clipped
from bot.engine.referees import Number, Order, Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.parley import actions, arguments, final_vote, lobby, points, votes
from bot.rules.parley.causes import PLAYERS_CASE, cause_of, first_cause_of, team_for, unclaimed
from bot.rules.parley.checks import Action
from bot.rules.parley.events import CalledOff, Joined, RoundCut
from bot.rules.parley.free_actions import GIFTS, Give
from bot.rules.parley.guesses import guess_points, lead
from bot.rules.parley.npcs import suggested_turn
from bot.rules.parley.parties import refresh_enmities
from bot.rules.parley.profile import MOST_DC
from bot.rules.parley.renaming import follow_rename
from bot.rules.parley.revising import AcceptRoll, Approve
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


class ParleyHooks(TableHooks):
    character_renamed = staticmethod(follow_rename)

    def sheets_changed(self, world: World, changes: Sequence[SheetChange]) -> None:
        if world.is_gm:
            refresh_enmities(world)


def _pass(_world: World, debate: Parley, actor: int, _choice: str) -> Move | None:
    return actions.Pass(conflict=debate.id, actor=actor) if debate.phase is Phase.DEBATING else None


def _repeat(_world: World, debate: Parley, actor: int, _choice: str) -> Move | None:
    proposed = debate.proposals(actor)
    if debate.phase is not Phase.DEBATING or not proposed:
        return None
    return actions.Propose(conflict=debate.id, actor=actor, argument_number=proposed[-1])


# Neither casts a vote.
ORDERS = (
    Order(
        "repeat", "Keep backing my argument", "Each turn, Propose what you last proposed, with the same trait.", _repeat
    ),
    Order("pass", "Let my turn go by", "Keep quiet each turn. You are still asked to vote.", _pass),
)


def _turn_candidates(world: World, debate: Parley, actor: int) -> Iterator[Move]:
    others = [id_ for id_ in debate.cast() if id_ != actor]
    yield actions.Propose(conflict=debate.id, actor=actor, argument=f"Argument {min(len(debate.arguments), 3)}")
    for kind in actions.TURNS:
        move = kind(conflict=debate.id, actor=actor)
        if isinstance(move, actions.Argue):
            yield from (move.but(argument_number=argument.number) for argument in debate.arguments)
        elif isinstance(move, actions.Aimed):
            yield from (move.but(target_id=id_) for id_ in move.targets(world))
        elif isinstance(move, actions.Forfeit):
            yield from (move.but(to_id=id_) for id_ in others)
        else:
            yield move
    give = Give(conflict=debate.id, actor=actor)
    yield from (give.but(bonus=kind, to_id=id_) for kind in GIFTS for id_ in give.takers(world, kind))


class ParleyReferee(Referee[Parley]):
    title = TITLE
    orders = ORDERS

    begin = staticmethod(lobby.begin)

    def why_not_ready(self, world: World, debate: Parley) -> str:
        needs = "A debate needs two characters. Press Join to bring in NPCs, or wait for the players."
        return "" if len(debate.participants) >= lobby.FEWEST else needs

    def awaited(self, world: World, debate: Parley) -> list[Prompt]:
        if debate.phase is Phase.DEBATING:
            return [Prompt(debate.up, "to act", f"act.{debate.turns_taken}")]
        if debate.phase in _GM_TASKS:
            declared = debate.declared.number if debate.declared else ""
            task, onward = _GM_TASKS[debate.phase]
            is_short = not debate.has_begun and self.why_not_ready(world, debate)
            return [Prompt(GM, task, f"{debate.phase}.{declared}", if_skipped="Call it off" if is_short else onward)]
        number = debate.motion_number
        voters = [
            Prompt(id_, _VOTING[debate.phase], f"{debate.phase}.{number}") for id_ in votes.yet_to_vote(world, debate)
        ]
        if debate.motion and not voters:
            return [Prompt(debate.motion.mover, "to have the votes counted", f"count.{number}")]
        # The last player to vote can leave the table, or hand their character to the GM.
        return voters or [Prompt(GM, "to count the votes", "count", if_skipped="Count the votes")]

    def candidates(self, world: World, debate: Parley, actor: int) -> Iterator[Move]:
        if actor == GM:
            yield self.skip(world, debate, actor)
            yield Approve(conflict=debate.id, granted=False)
            yield from (final_vote.BreakTie(conflict=debate.id, argument=number) for number in debate.tied)
            return
        yield AcceptRoll(conflict=debate.id, actor=actor)
        if debate.phase is Phase.DEBATING:
            yield from _turn_candidates(world, debate, actor)
        else:
            vote = votes.Vote(conflict=debate.id, actor=actor)
            yield vote.but(choice=Ballot.ABSTAIN)
            if debate.motion:
                yield from (vote.but(choice=choice) for choice in (votes.in_favour(debate), Ballot.CONTINUE))
                if debate.phase is Phase.CLOSE_VOTE and sheet(world, actor).hero_points:
                    yield vote.but(choice=Ballot.CONTINUE, hero=True)
            else:
                yield from (vote.but(argument_number=argument.number) for argument in debate.arguments)

    def skip(self, world: World, debate: Parley, actor: int) -> Move:
        """A pass, or an abstention. An NPC votes as suggested."""
        if actor == GM:
            onward = (move(conflict=debate.id) for move in (lobby.Begin, Approve, votes.Resume, final_vote.BreakTie))
            return next((move for move in onward if move.allowed(world)), End(conflict=debate.id))
        if debate.phase is Phase.DEBATING:
            return actions.Pass(conflict=debate.id, actor=actor)
        if debate.motion and debate.motion.mover == actor:
            return AcceptRoll(conflict=debate.id, actor=actor)
        choice = votes.suggested_votes(world, debate).get(actor, Ballot.ABSTAIN)
        return votes.Vote(conflict=debate.id, actor=actor, choice=choice)

    def suggest(self, world: World, debate: Parley, actor: int) -> Move:
        if debate.phase is Phase.DEBATING:
            return suggested_turn(world, debate, actor)
        move = self.skip(world, debate, actor)
        if not isinstance(move, votes.Vote):
            return move
        if not is_npc(world, actor) and (cause := cause_of(world, debate, actor)):
            if debate.motion is None:
                return move.but(choice=None, argument_number=points.argument_numbers(debate)[cause])
            is_ahead = lead(guess_points(world, debate, actor), cause) > 0
            move = move.but(choice=votes.vote_when(debate, is_ahead=is_ahead))
        return move.but(hero=votes.would_ready_hero_point(world, debate, actor, move.choice))

    def add(self, world: World, debate: Parley, character: Character, detail: str) -> None:
        if debate.phase in (Phase.FINAL_VOTE, Phase.TIE):
            raise Refusal("The talking is over, so nobody else can join. Start another debate with /parley start.")
        if detail:
            raise Refusal("This debate has no Ratings or sides, so give no detail. /parley lean sets an NPC's points.")
        lobby.enter(world, debate, [character])
        if not debate.has_begun:
            world.emit(Joined((character.name,)))

    def remove(self, world: World, debate: Parley, character: Character) -> None:
        lobby.leave(world, debate, character.id)

    def end(self, world: World, debate: Parley) -> None:
        """Straight to the final vote. Ending again counts the votes so far, and then leaves a tie unbroken."""
        if not debate.has_begun:
            world.emit(CalledOff(debate.topic()))
            finish(world, debate)
        elif debate.phase is Phase.TIE:
            final_vote.conclude(world, debate, 0)
        elif debate.phase is Phase.FINAL_VOTE:
            final_vote.count_final_vote(world, debate)
        else:
            resolve_hunts(world, debate)
            final_vote.call_final_vote(world, debate)

    def advance(self, world: World, debate: Parley) -> None:
        """Counts an open vote. Otherwise whoever has yet to act this round loses the turn."""
        if debate.phase in _VOTING:
            votes.count(world, debate)
            return
        check_debating(debate)
        ending, debate.last = debate.round, None
        world.emit(RoundCut(ending))
        while debate.round == ending:
            resolve_hunts(world, debate, debate.up)
            debate.participant(debate.up).next_turn_spent &= bool(debate.extra)
            end_turn(debate)
        open_turn(world, debate)

    def numbers(self, world: World, debate: Parley) -> Iterator[Number]:
        most = points.limit(world)
        for participant in debate.participants:
            name, stats = name_of(world, participant.character), sheet(world, participant.character)
            award = partial(setattr, stats, "hero_points")
            yield Number(name + "'s hero points", stats.hero_points, award, 0, MOST_HERO_POINTS, character=stats.id)
            if is_npc(world, participant.character):
                yield Number(name + "'s DC", stats.profile.dc, partial(setattr, stats.profile, "dc"), 0, MOST_DC)
                held = points.beliefs(world, debate, participant)
                for argument in debate.arguments:
                    label = name + f"'s points for {argument.number}. {clipped(argument.statement, 20)}"
                    put = partial(points.set_points, world, debate, participant, argument.number)
                    yield Number(label, held[points.key_of(debate, argument.number)], put, -most, most)

    def teams(self, world: World, debate: Parley) -> dict[str, Sequence[int]]:
        """A sealed vote puts nobody on a team."""
        debate = debate.model_copy(update={"ballots": {}})
        found: dict[str, list[int]] = {}
        statements = points.statements(world, debate)
        for id_ in debate.cast():
            if cause := first_cause_of(world, debate, id_):
                found.setdefault(team_for(statements[cause]), []).append(id_)
            elif not is_npc(world, id_):
                found.setdefault(team_for(debate.statement(unclaimed(world, debate)) or PLAYERS_CASE), []).append(id_)
        return dict(found)

    def reshuffle(self, world: World, debate: Parley) -> None:
        """Players' votes are cast afresh. Those who have yet to speak take up an argument that no NPC stands for."""
        debate.ballots.clear()
        if motion := debate.motion:
            motion.votes = {id_: vote for id_, vote in motion.votes.items() if is_npc(world, id_)}
            motion.readied = [id_ for id_ in motion.readied if is_npc(world, id_)]
        if silent := [id_ for id_ in debate.cast() if not is_npc(world, id_) and not cause_of(world, debate, id_)]:
            number = unclaimed(world, debate) or arguments.add(world, debate, PLAYERS_CASE).number
            debate.open_rolls.append(
                OpenRoll(number=0, round=0, speaker=silent[0], action=Action.PROPOSE, argument=number, total=0)
            )

    def costs(self, world: World, debate: Parley) -> dict[str, float]:
        found: dict[str, float] = {"Rounds": debate.round}
        carried, before = points.key_of(debate, debate.carried), world.as_stored()
        for npc, vote in points.npc_votes(world, debate).items():
            if vote and vote == carried != first_cause_of(before, before.get(Parley, debate.id), npc) != "":
                found[name_of(world, npc) + " changes sides"] = True
        return found
