"""What an NPC would do, from its own convictions, its temperament and its guess at how the room stands."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bot.engine.absence.away import is_away
from bot.engine.characters import Temperament, is_npc, temperament_of
from bot.engine.moves import Move, Ruling, make
from bot.engine.names import checksum
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.parley import arguments, parties, points
from bot.rules.parley.actions import (
    Act,
    Close,
    Connect,
    Defend,
    Forfeit,
    Hunt,
    Pass,
    Posture,
    Propose,
    Refute,
    Review,
    Study,
    TakeStock,
)
from bot.rules.parley.causes import cause_of, own_leanings, strongest_leaning
from bot.rules.parley.checks import (
    BONUS,
    CHECKS,
    HERO_FLOOR,
    MOST_MOVED_BY_AN_NPC,
    POINTS_LIMIT,
    POINTS_TO_CAMPAIGN,
    Action,
    bonus_chances,
    mean_points,
)
from bot.rules.parley.free_actions import Give
from bot.rules.parley.guesses import a_round_later, guess_points, latest_rolls, lead
from bot.rules.parley.orders import turn_was_vetoed
from bot.rules.parley.profile import statement_key
from bot.rules.parley.sheet import has_hero_point_to_spend, sheet
from bot.rules.parley.state import Parley, Phase
from bot.rules.parley.turns import coming_turns
from bot.rules.parley.votes import SUGGESTION_CHANGED

# From this round the bot Closes no matter who leads, unless it plays an NPC in a debate with player characters.
LAST_ROUND = 8
# A listener who is this many points from changing their vote is worth half as much as one who is about to.
HALF_WORTH_LEAD = 3
# An NPC closes up to this many rounds sooner than it would like, if the vote is slipping away.
ROUNDS_EARLY = 2
# No Close is suggested before this round, nor before every player has had their turn in it.
EARLIEST_CLOSE = 2
# The least bonus with which an NPC would Hunt.
LEAST_HUNT_RANK = 5
# An NPC gives its turn to an ally whose speech seems worth this many times its own best.
FORFEIT_RATIO = 2
# What a hero point's reroll shows on average, and the share of the audience that it must be likely to win.
HERO_AVERAGE = 15
WORTH_A_REROLL = 0.25


@dataclass(frozen=True)
class Manner:
    """How a temperament plays.

    `patience` is the first round in which it closes while ahead. `likes` multiply what an action seems worth.
    The leads are as `guesses.lead` gives them: 1 when ahead, 0 when level, -1 when behind, and -2 for never.
    """

    patience: int
    likes: Mapping[Action, float] = field(default_factory=dict)
    investigates: bool = False
    # The best lead at which it spends a hero point on a speech that fails, and at which it Hunts.
    rerolls_at: int = 1
    hunts_at: int = -2
    forfeits: bool = True
    # The rounds that go by before it speaks for a cause that it did not come with.
    listens_for: int = 2


MANNERS = {
    Temperament.STEADY: Manner(4, hunts_at=-1),
    Temperament.CAUTIOUS: Manner(5, {Action.REVIEW: 2.5, Action.CONNECT: 2.5}, investigates=True, rerolls_at=-1),
    Temperament.BOLD: Manner(
        3, {Action.POSTURE: 3, Action.REFUTE: 1.4, Action.REVIEW: 0}, hunts_at=0, forfeits=False, listens_for=0
    ),
    Temperament.STUBBORN: Manner(
        6, {Action.PROPOSE: 3, Action.REVIEW: 0, Action.POSTURE: 0, Action.CONNECT: 0}, rerolls_at=0, forfeits=False
    ),
}


class _Hearer(NamedTuple):
    """A listener to one speech: the DC, the most points that they could move, and what each of those is worth."""

    npc: int
    dc: int
    most: int
    weight: float


def _worth(hearers: list[_Hearer], bonus: int) -> float:
    return sum(weight * mean_points(bonus - dc, most) for _, dc, most, weight in hearers)


# An action's worth, its kind, and a function that makes the move.
_Option = tuple[float, Action, Callable[[], Move]]


class _Campaign:
    """One character's turn, weighed by the votes that each action seems likely to win for their `cause`."""

    def __init__(self, world: World, parley: Parley, actor: int, cause: str) -> None:
        self.world, self.parley, self.actor, self.cause = world, parley, actor, cause
        self.own, self.manner = parley.participant(actor), MANNERS[temperament_of(world, actor)]
        self.guess = guess_points(world, parley, actor)
        self.listeners = [npc for npc in self.guess if npc != actor]
        self.most = MOST_MOVED_BY_AN_NPC if actor in self.guess else POINTS_LIMIT
        self.numbers, self.lead = points.argument_numbers(parley), lead(self.guess, cause)

    def move(self, kind: type[Act], **fields: int) -> Act:
        return kind.model_validate({"conflict": self.parley.id, "actor": self.actor, **fields})

    def rank(self, action: Action, character: int = 0) -> int:
        return max(map(sheet(self.world, character or self.actor).rank, CHECKS[action].usual))

    def speaking_bonus(self, character: int) -> int:
        held = (self.parley.participant(character).best_bonus(kind) for kind in (Action.REVIEW, Action.POSTURE))
        return self.rank(Action.PROPOSE, character) + sum(bonus.amount for bonus in held if bonus)

    def hearers(self, action: Action, key: str) -> list[_Hearer]:
        """The listeners whom that speech could still move."""
        found = []
        for npc in self.listeners:
            held = self.guess[npc]
            ours, theirs = held.get(self.cause, 0), points.conviction(held, Action.PROPOSE, self.cause)
            room = POINTS_LIMIT - ours if action is Action.PROPOSE else held.get(key, 0)
            if room > 0:
                dc = CHECKS[action].dc + points.conviction(held, action, key)
                weight = 1 / (1 + ((ours - theirs - 0.5) / HALF_WORTH_LEAD) ** 2)
                found.append(_Hearer(npc, dc, min(self.most, room), weight))
        return found

    def speech(self, action: Action, key: str, hearers: list[_Hearer]) -> Act:
        """The Propose or Refute, with a hero point for any die so low that a reroll should win many more hearers."""
        hero_on, bonus = 0, self.speaking_bonus(self.actor)
        if self.lead <= self.manner.rerolls_at and has_hero_point_to_spend(self.world, self.actor):
            enough = WORTH_A_REROLL * sum(hearer.weight for hearer in hearers)
            for die in range(1, HERO_FLOOR + 1):
                if sum(each.weight for each in hearers if die < each.dc - bonus <= HERO_AVERAGE) > enough:
                    hero_on = die
        kind = Propose if action is Action.PROPOSE else Refute
        return self.move(kind, argument_number=self.numbers[key], hero_on=hero_on)

    def options(self) -> Iterator[_Option]:
        bonus = self.speaking_bonus(self.actor)
        favoured = {points.favourite(held) for held in self.guess.values()}
        favoured |= {points.key_of(self.parley, roll.argument) for roll in latest_rolls(self.parley)}
        # An NPC does not Refute an argument that it still holds strongly, even when another is now its cause.
        favoured -= {key for key, held in self.guess.get(self.actor, {}).items() if held >= POINTS_TO_CAMPAIGN}
        speeches = [(Action.PROPOSE, self.cause)]
        speeches += [(Action.REFUTE, key) for key in self.numbers if key in favoured and key != self.cause]
        audiences = {speech: self.hearers(*speech) for speech in speeches}
        for (action, key), hearers in audiences.items():
            yield _worth(hearers, bonus), action, partial(self.speech, action, key, hearers)
        hearers = max(audiences.values(), key=lambda each: _worth(each, bonus))
        usual = _worth(hearers, bonus)

        def gain_from(action: Action) -> float:
            chances = bonus_chances(action, self.rank(action)).items()
            return sum(chance * (_worth(hearers, bonus + won) - usual) for won, chance in chances)

        speakers = _party_speakers(self.world, self.parley, self.actor)
        if not self.own.bonuses:
            yield gain_from(Action.REVIEW), Action.REVIEW, partial(self.move, Review)
            yield gain_from(Action.POSTURE) * len(speakers), Action.POSTURE, partial(self.move, Posture)
        if self.actor in self.guess:
            if not self.own.connections:
                yield from self.connect_options(hearers, bonus)
            if self.manner.forfeits and not self.parley.extra:
                yield from self.forfeit_options(hearers, speakers)

    def connect_options(self, hearers: list[_Hearer], bonus: int) -> Iterator[_Option]:
        """A Connect with each group. Only for an NPC, since players are not taken to know the groups."""
        turns_left = self.manner.patience - self.parley.round
        if turns_left <= 0:
            return
        mean = sum(won * chance for won, chance in bonus_chances(Action.CONNECT, self.rank(Action.CONNECT)).items())
        per_point = {each.npc: (_worth([each], bonus + BONUS) - _worth([each], bonus)) / BONUS for each in hearers}
        groups = {npc: parties.group_of(self.world, npc) for npc in self.listeners}
        for group, target in {group: npc for npc, group in groups.items()}.items():
            gain = sum(each * parties.attitude(self.parley, group, groups[npc]) for npc, each in per_point.items())
            yield gain * mean * turns_left, Action.CONNECT, partial(self.move, Connect, target_id=target)

    def forfeit_options(self, hearers: list[_Hearer], allies: list[int]) -> Iterator[_Option]:
        """A Forfeit to each NPC ally who shares the cause, discounted so that only a far better speaker is chosen."""
        for ally in allies:
            if ally != self.actor and ally in self.guess and points.favourite(self.guess[ally]) == self.cause:
                worth = _worth([each for each in hearers if each.npc != ally], self.speaking_bonus(ally))
                forfeit = partial(Forfeit, conflict=self.parley.id, actor=self.actor, to_id=ally)
                yield worth / FORFEIT_RATIO, Action.PASS, forfeit

    def would_hunt(self) -> bool:
        """An NPC Hunts at most once, after round 1, if it has the skill and its lead is poor enough."""
        is_able = self.actor in self.guess and self.rank(Action.HUNT) >= LEAST_HUNT_RANK
        is_time = self.parley.round > 1 and Action.HUNT not in self.own.last_traits
        return is_able and is_time and self.lead <= self.manner.hunts_at

    def investigation(self) -> Act | None:
        """A Defend if a rival kept quiet, a Study of a silent listener, or a late Take Stock. Each is tried once."""
        tried, speakers = self.own.last_traits, {roll.speaker for roll in self.parley.open_rolls}
        rivals = speakers.intersection(parties.opponents(self.world, self.parley, self.actor))
        if Action.DEFEND not in tried and any(self.parley.participant(id_).kept_quiet for id_ in rivals):
            return self.move(Defend)
        quiet = [npc for npc in self.listeners if npc not in speakers]
        if quiet and Action.STUDY not in tried and self.parley.round > 1:
            return self.move(Study, target_id=quiet[0])
        is_time = self.parley.round == self.manner.patience - 1
        return self.move(TakeStock) if is_time and Action.STOCK not in tried else None

    def is_slipping(self) -> bool:
        """Whether another round like the last would worsen the lead, or leave an NPC too few points to campaign."""
        later = a_round_later(self.parley, self.guess)
        is_worn_down = self.actor in later and later[self.actor].get(self.cause, 0) < POINTS_TO_CAMPAIGN
        return is_worn_down or lead(later, self.cause) < self.lead

    def best_move(self) -> Move:
        is_slipping = self.lead >= 0 and self.is_slipping()
        rounds_early = self.manner.patience - self.parley.round
        wants_vote = rounds_early <= ROUNDS_EARLY if is_slipping else self.lead > 0 and rounds_early <= 0
        if wants_vote and _may_close(self.world, self.parley, self.actor):
            return self.move(Close)
        if self.manner.investigates and self.lead > 0 and not is_slipping and (investigation := self.investigation()):
            return investigation
        if self.would_hunt():
            return self.move(Hunt)
        _, _, make_move = max(self.options(), key=lambda option: option[0] * self.manner.likes.get(option[1], 1))
        return make_move()


def _party_speakers(world: World, parley: Parley, actor: int) -> list[int]:
    """The party's members, the actor included, who have been arguing and hold no Posture bonus."""
    speakers = {roll.speaker for roll in latest_rolls(parley)}
    party = parties.allies(world, parley, actor)
    return [id_ for id_ in party if id_ in speakers and not parley.participant(id_).best_bonus(Action.POSTURE)]


def _may_close(world: World, parley: Parley, actor: int) -> bool:
    """The bot Closes at most once a round, and for an absent player only if no player is present."""
    if is_away(world, actor) and not all(is_npc(world, id_) or is_away(world, id_) for id_ in parley.cast()):
        return False
    to_come = (each.character for each in parley.participants[parley.place :])
    earliest = EARLIEST_CLOSE if all(is_npc(world, id_) for id_ in to_come) else EARLIEST_CLOSE + 1
    is_time = parley.round >= max(earliest, parley.round_of_last_close + 1)
    return is_time and not parley.participant(actor).next_turn_spent


def _argument_to_attack(world: World, parley: Parley, npc: int) -> int:
    """The number of the leading rival argument, for an NPC that has lost its cause but favours no other. Or 0."""
    own, guess = strongest_leaning(world, parley, npc), guess_points(world, parley, npc)
    if not own or points.favourite(guess[npc]) not in ("", own):
        return 0
    rivals = Counter(key for held in guess.values() if (key := points.favourite(held)) not in ("", own))
    return points.argument_numbers(parley).get(rivals.most_common(1)[0][0], 0) if rivals else 0


def _turn_without_cause(world: World, parley: Parley, actor: int) -> Move:
    own, temperament = parley.participant(actor), temperament_of(world, actor)
    kind: type[Act] = Pass
    if is_npc(world, actor):
        leanings = sheet(world, actor).profile.leanings
        for text, number in ((text, own.leaned.get(statement_key(text))) for text in leanings):
            if number and max(leanings[text], own.points.get(number, 0)) <= -POINTS_TO_CAMPAIGN:
                return Refute(conflict=parley.id, actor=actor, argument_number=number)
        if number := _argument_to_attack(world, parley, actor):
            return Refute(conflict=parley.id, actor=actor, argument_number=number)
        speakers = [id_ for id_ in _party_speakers(world, parley, actor) if id_ != actor]
        if speakers and (review := own.best_bonus(Action.REVIEW)) and not review.given:
            return Give(conflict=parley.id, actor=actor, bonus=Action.REVIEW, to_id=speakers[0])
        if speakers:
            kind = Review if temperament is Temperament.CAUTIOUS else Posture
        elif temperament is Temperament.CAUTIOUS and not own.best_bonus(Action.REVIEW):
            kind = Review if Action.DEFEND in own.last_traits else Defend
    return kind(conflict=parley.id, actor=actor)


def suggested_turn(world: World, parley: Parley, actor: int) -> Move:
    """The move that the bot would make for an NPC or, in a forecast or an absence, for a player's character."""
    if turn_was_vetoed(parley) and is_away(world, actor):
        return Pass(conflict=parley.id, actor=actor)
    is_npc_among_players = is_npc(world, actor) and not all(is_npc(world, id_) for id_ in parley.cast())
    if parley.round >= LAST_ROUND and not is_npc_among_players and _may_close(world, parley, actor):
        return Close(conflict=parley.id, actor=actor)
    cause = cause_of(world, parley, actor)
    is_won_over = is_npc(world, actor) and cause not in own_leanings(world, parley, actor)
    if not cause or (is_won_over and parley.round <= MANNERS[temperament_of(world, actor)].listens_for):
        return _turn_without_cause(world, parley, actor)
    if number := points.argument_numbers(parley).get(cause):
        campaign = _Campaign(world, parley, actor, cause)
        if any(roll.argument == number and roll.action is Action.PROPOSE for roll in parley.open_rolls):
            return campaign.best_move()
        return campaign.speech(Action.PROPOSE, cause, campaign.hearers(Action.PROPOSE, cause))
    statement = points.statements(world, parley)[cause]
    # A statement that is only a number would be read as another argument's.
    if arguments.is_number(statement) or len(parley.arguments) >= arguments.MOST_ARGUMENTS:
        return Pass(conflict=parley.id, actor=actor)
    return Propose(conflict=parley.id, actor=actor, argument=statement)


def turn_checksum(move: Move) -> int:
    return checksum(move.verb + move.model_dump_json(exclude_defaults=True))


def npc_run(world: World, parley: Parley) -> list[int]:
    """The NPCs who act one after another from now, for at most one time round the table."""
    coming = coming_turns(parley)
    return coming[: next((place for place, id_ in enumerate(coming) if not is_npc(world, id_)), None)]


class PlayNpcs(Ruling[Parley], verb="parley.npcs"):
    """Plays up to `most` NPCs' turns in a row as suggested. `shown` is the `turn_checksum` of the first one."""

    undo_label = "the NPCs' suggested moves"

    most: int = 1
    shown: int = 0

    def is_current(self, world: World, stamp: int) -> bool:
        waiting = world.find(Waiting, self.conflict)
        return waiting is None or all(stamp >= turn.since for turn in waiting.turns.values() if turn.decision)

    def check(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.phase is not Phase.DEBATING or not is_npc(world, parley.up):
            raise Refusal("It is not an NPC's turn. /gm panel shows who is awaited.")
        if self.shown and self.shown != turn_checksum(suggested_turn(world, parley, parley.up)):
            raise Refusal(SUGGESTION_CHANGED)

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        if self.most == 1:
            # The GM has seen this move, so it is as if made by hand.
            make(world, suggested_turn(world, parley, parley.up))
            return
        turns = min(self.most, len(npc_run(world, parley)))
        while turns and parley.phase is Phase.DEBATING and is_npc(world, parley.up):
            world.unattended.add(parley.up)
            make(world, move := suggested_turn(world, parley, parley.up))
            # A gift takes no turn, and a forfeited one has yet to be played.
            if not isinstance(move, Give | Forfeit):
                turns -= 1
