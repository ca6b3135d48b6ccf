"""Casting and counting sealed votes."""

from collections import Counter

from bot.engine.characters import is_npc, name_of
from bot.engine.events import CALLER
from bot.engine.moves import Expiry, Play, Ruling, make
from bot.engine.names import checksum
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley import arguments, events, points
from bot.rules.parley.causes import cause_of
from bot.rules.parley.checks import DC_PER_VOTE, SAVES_TO_STAY_OPEN
from bot.rules.parley.ending import call_final_vote, count_final_vote, players_yet_to_vote
from bot.rules.parley.saves import ReadyHeroPoint, will_saves
from bot.rules.parley.sheet import check_hero_point, has_hero_point_to_spend
from bot.rules.parley.state import VOTING, Ballot, Motion, Parley, Phase
from bot.rules.parley.turns import open_turn, resolve_hunts, rolled_in_this_move

SUGGESTION_CHANGED = "The suggestion has changed since that was shown. /hand has the new one."


def yet_to_vote(world: World, parley: Parley) -> list[int]:
    if parley.phase is Phase.FINAL_VOTE:
        return players_yet_to_vote(world, parley)
    motion = parley.motion
    return [id_ for id_ in parley.cast() if motion and id_ != motion.mover and id_ not in motion.votes]


def ballot_in_favour(parley: Parley) -> Ballot:
    return Ballot.RECESS if parley.phase is Phase.RECESS_VOTE else Ballot.END


def suggested_votes(world: World, parley: Parley) -> dict[int, Ballot]:
    """Each NPC's ballot on the motion. One whose favourite would win votes to end, and against a recess.

    If no argument would win, an NPC sides with a closer who shares its favourite.
    """
    votes = points.npc_votes(world, parley)
    closer = parley.motion.mover if parley.motion and parley.phase is Phase.CLOSE_VOTE else 0
    ahead = points.leader(votes) or votes.get(closer)
    return {npc: preferred_ballot(parley, is_ahead=bool(key) and key == ahead) for npc, key in votes.items()}


def would_ready_hero_point(world: World, parley: Parley, voter: int, choice: Ballot | None) -> bool:
    """Whether the bot readies a hero point: only against a Close, for a voter who has a cause and is not away."""
    is_objecting = parley.phase is Phase.CLOSE_VOTE and choice is Ballot.CONTINUE
    return is_objecting and has_hero_point_to_spend(world, voter) and bool(cause_of(world, parley, voter))


def preferred_ballot(parley: Parley, *, is_ahead: bool) -> Ballot:
    """A voter who is ahead wants a Close, and one who is not wants a recess."""
    is_in_favour = is_ahead if parley.phase is Phase.CLOSE_VOTE else not is_ahead
    return ballot_in_favour(parley) if is_in_favour else Ballot.CONTINUE


def count_when_complete(world: World, parley: Parley) -> None:
    if not yet_to_vote(world, parley) and not rolled_in_this_move(world, parley):
        count(world, parley)


def count(world: World, parley: Parley) -> None:
    """Count the motion, or with none the final vote. Whoever has not voted abstains."""
    motion, parley.motion = parley.motion, None
    if motion is None:
        count_final_vote(world, parley)
        return
    parley.last = None
    votes = {id_: motion.votes.get(id_, Ballot.ABSTAIN) for id_ in parley.cast() if id_ != motion.mover}
    if parley.phase is Phase.RECESS_VOTE:
        _decide_recess(world, parley, {motion.mover: Ballot.RECESS} | votes)
    else:
        _decide_close(world, parley, motion, votes)


def _by_name(world: World, votes: dict[int, Ballot]) -> tuple[tuple[str, Ballot], ...]:
    return tuple((name_of(world, id_), choice) for id_, choice in votes.items())


def _decide_recess(world: World, parley: Parley, votes: dict[int, Ballot]) -> None:
    granted = 2 * Counter(votes.values())[Ballot.RECESS] > len(votes)
    world.emit(events.RecessDecided(_by_name(world, votes), granted))
    if granted:
        parley.phase, parley.recess_began = Phase.RECESS, world.now
    else:
        open_turn(world, parley)


def _decide_close(world: World, parley: Parley, motion: Motion, votes: dict[int, Ballot]) -> None:
    resolve_hunts(world, parley)
    parley.round_of_last_close = max(parley.round_of_last_close, motion.round)
    support = DC_PER_VOTE * Counter(votes.values())[Ballot.END]
    objectors = [id_ for id_, choice in votes.items() if choice is Ballot.CONTINUE]
    saves = will_saves(world, motion, objectors, support)
    closed = sum(save.success for save in saves) < SAVES_TO_STAY_OPEN
    world.emit(events.CloseDecided(_by_name(world, votes), motion.public_total + support, saves, closed))
    if closed:
        call_final_vote(world, parley)
    else:
        open_turn(world, parley)


class Vote(arguments.NamesArguments, Play[Parley], verb="parley.vote"):
    """`choice` answers a Recess or a Close, and `argument` the final vote. `hero` readies a hero point."""

    choice: Ballot | None = None
    argument: Prose = ""
    hero: bool = False
    argument_number: int = 0

    def check(self, world: World) -> None:
        parley, name = self.conflict_in(world), name_of(world, self.actor)
        if parley.motion is None and parley.phase is not Phase.FINAL_VOTE:
            raise Refusal("Nothing is being voted on. /parley close calls a vote, as does /parley recess on your turn.")
        if parley.motion and parley.motion.mover == self.actor:
            raise Refusal(f"{name} called this vote, and so casts none. Wait for the others.")
        if parley.motion is None and is_npc(world, self.actor):
            raise Refusal(f"{name} votes by its points. /parley lean changes them.")
        if self.actor not in yet_to_vote(world, parley):
            raise Refusal(f"{name} has already voted, and a sealed vote stands. Wait for the others.")
        if self.choice and (self.argument.strip() or self.argument_number):
            raise Refusal("A vote is either a choice: or, in the final vote, an argument:. Give one of them.")
        if self.hero:
            check_hero_point(world, self.actor)

    def summary(self, world: World) -> str:
        said = "go on" if self.choice is Ballot.CONTINUE else str(self.choice)
        return f"Vote to {said}{', with a hero point' if self.hero else ''}" if self.choice else ""

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.motion:
            parley.motion.votes[self.actor] = self._motion_ballot(parley)
        elif self.argument.strip() or self.argument_number:
            parley.ballots[self.actor] = arguments.look_up(parley, self.argument, self.argument_number).number
        elif self.choice is Ballot.ABSTAIN:
            parley.ballots[self.actor] = 0
        else:
            raise Refusal("This is the final vote. Name an argument, or abstain.")
        if self.hero and not (parley.motion and self.actor in parley.motion.readied):
            make(world, ReadyHeroPoint(conflict=parley.id, actor=self.actor))
        if self.actor not in world.unattended and yet_to_vote(world, parley):
            world.emit(events.VotesSealed((name_of(world, self.actor),)), CALLER)
        count_when_complete(world, parley)

    def _motion_ballot(self, parley: Parley) -> Ballot:
        if self.choice is None or (self.choice is Ballot.RECESS and parley.phase is Phase.CLOSE_VOTE):
            raise Refusal(f"Choose {ballot_in_favour(parley)}, continue or abstain.")
        return ballot_in_favour(parley) if self.choice is Ballot.END else self.choice


class VoteForNpcs(Ruling[Parley], verb="parley.votes"):
    """Casts the NPCs' remaining votes: as suggested or, if `by_hand`, the `chosen` in favour and the rest against."""

    undo_label = "the NPCs' votes"

    number: int = 0
    by_hand: bool = False
    chosen: tuple[int, ...] = ()
    # The `suggestion_checksum` of the votes that the GM was shown.
    shown: int = 0

    def voters(self, world: World) -> list[int]:
        return [id_ for id_ in yet_to_vote(world, self.conflict_in(world)) if is_npc(world, id_)]

    def suggestion_checksum(self, world: World) -> int:
        suggested = suggested_votes(world, self.conflict_in(world))
        return checksum(" ".join(f"{npc} {suggested[npc]}" for npc in self.voters(world)))

    def check(self, world: World) -> None:
        motion = self.conflict_in(world).motion
        if motion is None or self.number not in (0, motion.number) or not self.voters(world):
            raise Refusal("No NPC has that vote to cast any more. /gm panel shows who is awaited.")
        if self.shown and self.shown != self.suggestion_checksum(world):
            raise Refusal(SUGGESTION_CHANGED)

    def apply(self, world: World) -> None:
        parley, voters = self.conflict_in(world), self.voters(world)
        assert parley.motion
        suggested = suggested_votes(world, parley)
        for npc in voters:
            picked = ballot_in_favour(parley) if npc in self.chosen else Ballot.CONTINUE
            parley.motion.votes[npc] = picked if self.by_hand else suggested[npc]
            may_ready = not self.by_hand and npc not in parley.motion.readied
            if may_ready and would_ready_hero_point(world, parley, npc, parley.motion.votes[npc]):
                parley.motion.readied.append(npc)
        if yet_to_vote(world, parley):
            world.emit(events.VotesSealed(tuple(name_of(world, npc) for npc in voters)), CALLER)
        count_when_complete(world, parley)


class CountNow(Ruling[Parley], verb="parley.count"):
    """Counts the motion with that `number`, or with 0 the final vote, without waiting for the rest."""

    undo_label = "counting the votes"

    number: int = 0

    def check(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.phase not in VOTING or self.number != parley.motion_number:
            raise Refusal("That vote has been counted. /gm panel shows who is awaited.")

    def apply(self, world: World) -> None:
        count(world, self.conflict_in(world))


class Resume(Ruling[Parley], verb="parley.resume"):
    expires = Expiry.WITH_TURN
    undo_label = "ending the recess"

    def check(self, world: World) -> None:
        if self.conflict_in(world).phase is not Phase.RECESS:
            raise Refusal("The debate is not in recess. /parley status shows where it stands.")

    def apply(self, world: World) -> None:
        world.emit(events.Resumed())
        open_turn(world, self.conflict_in(world))
