"""The one way that L5R dice are rolled: throw, keep, break a tie, reroll or react, until the result stands.

A `Contest` is plain state that a record can store. A `Roller` takes it as far as it can go without a choice from
anyone, and is called again when the choice has been made.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from pydantic import BaseModel, Field

from bot.engine.chance import Chance
from bot.engine.characters import Character, keeper_of, name_of
from bot.engine.events import Event
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import dice, plans, technique_effects
from bot.rules.l5r.dice import MOST_TIES, Kept, Roll
from bot.rules.l5r.modifiers import Attempt, Modifier, named_sheet
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Effect, Policy
from bot.rules.l5r.technique_types import Aim
from bot.rules.l5r.techniques import ALL_TECHNIQUES
from bot.rules.l5r.void import reset_void_limit


class DiceWait(Event):
    """The dice wait for a choice, and the board must be redrawn. It does not say who has to choose, or what."""


class ChoiceLost(Event):
    """Something that a character chose is no longer possible, so the roll goes on without it.

    `void` and `raises` say what a sealed roll lost. With neither, it is the reaction that they have just accepted.
    """

    name: str
    void: bool = False
    raises: bool = False


class Throw(BaseModel):
    """One side's dice. `character` is 0 for dice that were typed, and come from no sheet."""

    character: int = 0
    plan: Plan
    title: Prose = ""
    # The TN before Raises. With none, it is rolled against the contest's other throws.
    base: int | None = None
    # Whom it is rolled against, and the modifiers that are not from a sheet. A reroll is planned from these.
    target: int = 0
    extra: tuple[Modifier, ...] = ()
    roll: Roll | None = None
    kept: Kept | None = None
    # The serial of the move that rolled the dice, which ties a button to them.
    serial: int = 0
    may_reroll: bool = True

    @property
    def tn(self) -> int | None:
        return None if self.base is None else self.plan.tn(self.base)

    @property
    def total(self) -> int:
        return self.kept.total if self.kept else 0

    @property
    def score(self) -> int:
        """What counts against another throw: the total, with its Raises and Free Raises."""
        return self.total + self.plan.edge

    @property
    def awaits_keeping(self) -> bool:
        return self.roll is not None and self.kept is None

    def pick_up(self) -> None:
        """Clear the dice, so that they are rolled again."""
        self.roll = self.kept = None


class Question(BaseModel):
    """Asks a character whether to take the reroll or reaction with this key. An empty key means their best one."""

    character: int
    key: str


class Contest(BaseModel):
    """Throws that land together: each against its TN, or against one another with the attacker's first."""

    throws: list[Throw]
    breaks_ties: bool = True
    ties: int = 0
    asking: Question | None = None
    # Each question is asked once. `taken` are the questions that were answered yes.
    answered: list[Question] = Field(default_factory=list)
    taken: list[Question] = Field(default_factory=list)
    # By character, the mark that they used up on a reroll, such as a Bard's inspiration.
    marks: dict[int, Effect] = Field(default_factory=dict)

    @property
    def attack(self) -> Throw:
        return self.throws[0]

    @property
    def defence(self) -> Throw | None:
        return self.throws[1] if len(self.throws) > 1 else None

    def margin(self, throw: Throw) -> int | None:
        """How far the throw passed its TN or its best rival: 0 or more is a success. None if it has neither.

        A tie that is not rerolled goes to the last throw.
        """
        if throw.tn is not None:
            return throw.total - throw.tn
        rivals = [other.score for other in self.throws if other is not throw]
        if not rivals:
            return None
        needed = max(rivals) if throw is self.throws[-1] else max(rivals) + 1
        return throw.score - needed

    def succeeded(self, throw: Throw) -> bool:
        return (self.margin(throw) or 0) >= 0

    @property
    def is_tied(self) -> bool:
        scores = sorted(throw.score for throw in self.throws if throw.base is None)
        return len(scores) > 1 and scores[-1] == scores[-2]

    @property
    def is_waiting(self) -> bool:
        return self.asking is not None or any(throw.kept is None for throw in self.throws)


@dataclass(frozen=True)
class Reaction:
    """Something that a character may do about a roll, such as reroll it. `order` is their standing order for it."""

    character: int
    key: str
    name: str
    order: Policy
    take: Callable[[], object]

    @property
    def question(self) -> Question:
        return Question(character=self.character, key=self.key)


C = TypeVar("C", bound=Contest)


class Roller(Generic[C]):
    """Rolls contests of typed dice. A subclass overrides the hooks, which come after `answer`."""

    def __init__(self, chance: Chance, serial: int = 0) -> None:
        self.chance, self.serial = chance, serial

    def advance(self, *contests: C) -> bool:
        """Roll as far as possible, and return whether every result is final. All are rolled before any is rerolled."""
        if not any(throw.roll for contest in contests for throw in contest.throws):
            for contest in contests:
                while contest.asking is None and self._offer_next(contest, self.precautions(contest)):
                    pass
                if contest.asking:
                    return False
        while True:
            self._roll_due_throws(contests)
            if not any(self._break_tie_or_react(contest) for contest in contests):
                return not any(contest.is_waiting or self.is_held(contest) for contest in contests)

    def asked(self, contest: C) -> Reaction | None:
        """The reaction that is being asked about, unless it has since become impossible."""
        is_rolled = all(throw.kept for throw in contest.throws)
        possible = self.reactions(contest) if is_rolled else self.precautions(contest)
        who, key = (contest.asking.character, contest.asking.key) if contest.asking else (0, "")
        return next((each for each in possible if each.character == who and key in ("", each.key)), None)

    def answer(self, contest: C, *, takes: bool) -> None:
        """Answer `contest.asking`. Call `advance` afterwards."""
        if question := contest.asking:
            reaction, contest.asking = self.asked(contest), None
            contest.answered.append(reaction.question if reaction else question)
            if reaction and takes:
                self._take(contest, reaction)

    def keep(self, contest: C, throw: Throw, roll: Roll) -> Kept | None:
        """The dice to keep. None leaves the choice open, until someone sets `throw.kept` and advances the contest."""
        return roll.highest()

    def precautions(self, contest: C) -> Iterable[Reaction]:
        """What may be done before any die is rolled."""
        return ()

    def reactions(self, contest: C) -> Iterable[Reaction]:
        """What may be done about the dice as they stand, best first."""
        return ()

    def order_for(self, contest: C, reaction: Reaction) -> Policy:
        """The standing order to follow. A subclass overrides it for someone who cannot be asked."""
        return reaction.order

    def is_held(self, contest: C) -> bool:
        """Whether the contest is waiting for something that only the subclass knows of."""
        return False

    def on_rolled(self, contest: C, throw: Throw) -> None:
        """Called once the throw has been rolled and `keep` has returned."""

    def on_tied(self, contest: C) -> None:
        """Called before every throw is rolled again."""

    def on_asked(self, contest: C, reaction: Reaction) -> None:
        """Called when the contest starts to wait for `answer`."""

    def on_taking(self, contest: C, reaction: Reaction) -> None:
        """Called before the reaction is taken, while the dice that it reacts to are still there."""

    def _roll_due_throws(self, contests: Iterable[C]) -> None:
        """A character with two throws must keep dice from the first before the second is rolled."""
        throws = [(contest, throw) for contest in contests for throw in contest.throws]
        for contest, throw in throws:
            is_choosing = any(other.awaits_keeping and other.character == throw.character for _, other in throws)
            if throw.roll is None and not is_choosing:
                throw.roll, throw.serial = dice.roll(self.chance, throw.plan.pool), self.serial
                throw.kept = self.keep(contest, throw, throw.roll)
                self.on_rolled(contest, throw)

    def _break_tie_or_react(self, contest: C) -> bool:
        """Take the next step after the dice are kept. False if the contest is waiting, or there is no step left."""
        if contest.is_waiting or self.is_held(contest):
            return False
        if contest.breaks_ties and contest.is_tied and contest.ties < MOST_TIES:
            contest.ties += 1
            self.on_tied(contest)
            for throw in contest.throws:
                throw.pick_up()
            return True
        return self._offer_next(contest, self.reactions(contest))

    def _offer_next(self, contest: C, reactions: Iterable[Reaction]) -> bool:
        """Take, decline or ask about the first unanswered reaction, as its order says. False if there is none."""
        reaction = next((each for each in reactions if each.question not in contest.answered), None)
        if reaction is None:
            return False
        order = self.order_for(contest, reaction)
        if order is Policy.ASK:
            contest.asking = reaction.question
            self.on_asked(contest, reaction)
        else:
            contest.answered.append(reaction.question)
            if order is Policy.ALWAYS:
                self._take(contest, reaction)
        return True

    def _take(self, contest: C, reaction: Reaction) -> None:
        self.on_taking(contest, reaction)
        contest.taken.append(reaction.question)
        reaction.take()


def plan_throw(
    world: World,
    character: int,
    attempt: Attempt,
    target: int = 0,
    extra: Iterable[Modifier] = (),
    *,
    base: int | None = None,
    title: str = "",
) -> Throw:
    """A throw from a sheet, not yet checked, paid for or rolled. A friendly technique ignores the target's sheet."""
    is_friendly = attempt.technique in ALL_TECHNIQUES and ALL_TECHNIQUES[attempt.technique].aim is Aim.FRIEND
    is_opposed = target not in (0, character) and not is_friendly
    extra, other = tuple(extra), named_sheet(world, target) if is_opposed else None
    plan = plans.plan(named_sheet(world, character), attempt, other, extra, odd_die=settings(world).odd_die)
    return Throw(character=character, plan=plan, title=title, base=base, target=target, extra=extra)


def reset_void_limits(world: World, contest: Contest) -> None:
    """Let whoever spent a Void Point on this contest spend one on their next roll, unless rounds are being counted."""
    for throw in contest.throws:
        if throw.character and throw.plan.attempt.void:
            reset_void_limit(world, throw.character)


def refund(world: World, contest: Contest) -> None:
    """Give back the Void Points, rewards, uses and marks that were spent on a contest that is abandoned."""
    for throw in contest.throws:
        # Typed dice have no sheet, and the contest may have been abandoned because its roller was deleted.
        if world.find(L5RSheet, throw.character):
            _refund_throw(world, contest, throw)


def _refund_throw(world: World, contest: Contest, throw: Throw) -> None:
    roller = named_sheet(world, throw.character)
    plans.refund(world, roller, throw.plan)
    if mark := contest.marks.get(throw.character):
        roller.sheet.take(mark)
    for taken in contest.taken:
        if taken.character == throw.character and taken.key in ALL_TECHNIQUES and ALL_TECHNIQUES[taken.key].rerolls:
            ALL_TECHNIQUES[taken.key].refund(roller)


class SheetRoller(Roller[C]):
    """Rolls contests between characters, whose techniques may reroll a failure."""

    def __init__(self, world: World) -> None:
        super().__init__(world.chance, world.serial)
        self.world = world

    def reactions(self, contest: C) -> Iterator[Reaction]:
        """The rerolls open to failed throws: once at most for each, and only as a roll that allows the same Raises."""
        for throw in contest.throws:
            # Undo or redo can bring back a roll whose target has since been deleted.
            has_lost_target = throw.target and self.world.find(Character, throw.target) is None
            if throw.character and throw.may_reroll and not (has_lost_target or contest.succeeded(throw)):
                who = named_sheet(self.world, throw.character)
                for reroll in technique_effects.rerolls(who, throw.plan.attempt):
                    extra = (*throw.extra, *reroll.extra)
                    plan = plan_throw(self.world, throw.character, reroll.attempt, throw.target, extra).plan
                    try:
                        plans.check_raises(who, plan)
                    except Refusal:
                        continue
                    technique, take = reroll.technique, partial(self._reroll, contest, throw, reroll, plan)
                    yield Reaction(throw.character, technique.key, technique.name, who.sheet.rerolls, take)

    def answer(self, contest: C, *, takes: bool) -> None:
        if takes and contest.asking and self.asked(contest) is None:
            world, character = self.world, contest.asking.character
            world.emit(ChoiceLost(name_of(world, character)), keeper_of(world, character))
        super().answer(contest, takes=takes)

    def _reroll(self, contest: C, throw: Throw, reroll: technique_effects.Reroll, plan: Plan) -> None:
        if mark := technique_effects.take_reroll(named_sheet(self.world, throw.character), reroll):
            contest.marks[throw.character] = mark
        throw.plan, throw.may_reroll = plan, False
        throw.pick_up()
