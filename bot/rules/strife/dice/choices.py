"""The private choices while dice are out: what to keep, whether to reroll, and whether to resist a Gauge."""

import re
from collections.abc import Iterator

from pydantic import model_validator

from bot.engine.characters import Character, keeper_of, name_of, owner_of
from bot.engine.events import CALLER
from bot.engine.moves import Expiry, Move, Play
from bot.engine.names import clipped, fold
from bot.engine.referees import Prompt
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.l5r.contest import Throw
from bot.rules.l5r.dice import Kept, Roll
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.void import check_void
from bot.rules.strife import after_action, released, resolution
from bot.rules.strife.dice import bookkeeping, contests
from bot.rules.strife.dice.roller import StressRoller, known_tn, sensible_keep
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.events import DiceKept
from bot.rules.strife.lookup import sheet
from bot.rules.strife.state import HoldsDice, StressContest

HIGHEST, LEAST = "highest", "least"


def parse_choice(roll: Roll, choice: str) -> Kept:
    """Read `highest`, `least`, or faces such as `9s, 5, 4`. Of equal dice the plain one is meant, unless marked."""
    typed = fold(choice[:200])
    if typed.startswith(HIGHEST[:4]):
        return roll.highest()
    if typed.startswith((LEAST, "low")):
        return roll.least_strife()
    places: list[int] = []
    for word in typed.replace(",", " ").split():
        face = re.fullmatch(r"(🔥?)([0-9]{1,4})([s*]?)", word)
        if face is None:
            raise Refusal(f"I did not understand “{clipped(word)}”. Say highest, least, or the dice, as in 9, 5, 4.")
        marked = bool(face[1] or face[3])
        left = [p for p, die in enumerate(roll.dice) if die.value == int(face[2]) and p not in places]
        if not (left := [place for place in left if roll.dice[place].stress or not marked]):
            wanted = f"Stress Die of {face[2]}" if marked else face[2]
            raise Refusal(f"There is no {wanted} left to keep. /hand shows the dice.")
        places.append(min(left, key=lambda place: roll.dice[place].strife))
    return roll.keep(places)


def as_typed(roll: Roll, kept: Kept) -> str:
    """The kept dice as text that `parse_choice` reads."""
    dice = (roll.dice[place] for place in kept.places)
    return ", ".join(f"{die.value}s" if die.stress else str(die.value) for die in dice)


def waiting_throw(world: World, holder: HoldsDice, actor: int, serial: int = 0) -> tuple[StressContest, Throw, Roll]:
    if (found := holder.dice_to_keep(actor)) and serial in (0, found[1].serial):
        return found
    gone = "Those dice are no longer on the table" if serial else f"{name_of(world, actor)} has no dice to keep"
    raise Refusal(f"{gone}. /hand shows where things stand.")


def _drop_if_someone_deleted(world: World, holder: HoldsDice, contest: StressContest) -> bool:
    """Set the dice aside if they involve a deleted character, as they can after undo or redo. True if it did."""
    if isinstance(holder, Duel) or all(world.find(Character, id_) for id_ in contest.involved):
        return False
    bookkeeping.drop(world, holder, contest)
    after_action.follow_up(world)
    return True


class Keep(Play[HoldsDice], verb="strife.keep"):
    """A command types a `choice`. A button gives the dice's `places`, and a `serial` that ties it to one roll."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s choice of dice"

    choice: str = HIGHEST
    serial: int = 0
    places: tuple[int, ...] = ()

    _read_released = model_validator(mode="before")(released.numbered_dice)

    def _kept(self, world: World) -> Kept:
        roll = waiting_throw(world, self.conflict_in(world), self.actor, self.serial)[2]
        return roll.keep(self.places) if self.places else parse_choice(roll, self.choice)

    def summary(self, world: World) -> str:
        kept = self._kept(world)
        return f"Keep {kept.total}, for {kept.strife or 'no'} Strife"

    def is_current(self, world: World, stamp: int) -> bool:
        found = self.conflict_in(world).dice_to_keep(self.actor) if world.find(Waiting, self.conflict) else None
        return found is not None and self.serial in (0, found[1].serial)

    def check(self, world: World) -> None:
        self._kept(world)

    def apply(self, world: World) -> None:
        holder = self.conflict_in(world)
        contest, throw, roll = waiting_throw(world, holder, self.actor, self.serial)
        if _drop_if_someone_deleted(world, holder, contest):
            return
        throw.kept = kept = self._kept(world)
        told, owner = DiceKept(name_of(world, self.actor), throw.title, roll, kept), owner_of(world, self.actor)
        if owner is not None:
            world.emit(told, keeper_of(world, self.actor))
        if owner != world.user:
            world.emit(told, CALLER)
        contests.advance(world, holder, contest)
        after_action.follow_up(world)


class OfferAnswer(Play[HoldsDice]):
    expires = Expiry.WITH_UNDO

    wanted: bool = True

    def is_current(self, world: World, stamp: int) -> bool:
        """Stale once the actor has had a newer offer, which a second copy of the last one must not answer."""
        rolls = self.conflict_in(world).contests if world.find(Waiting, self.conflict) else ()
        return super().is_current(world, stamp) and all(stamp >= each.offered_at.get(self.actor, 0) for each in rolls)


class Retry(OfferAnswer, verb="strife.reroll"):
    undo_label = "{actor}'s choice about a reroll"

    def _contest(self, world: World) -> StressContest:
        if contest := self.conflict_in(world).reroll_asked_of(self.actor):
            return contest
        raise Refusal("No reroll is on offer. /hand shows where things stand.")

    def check(self, world: World) -> None:
        self._contest(world)

    def apply(self, world: World) -> None:
        holder, contest = self.conflict_in(world), self._contest(world)
        if _drop_if_someone_deleted(world, holder, contest):
            return
        StressRoller(world, holder).answer(contest, takes=self.wanted)
        contests.advance(world, holder, contest)
        after_action.follow_up(world)


class Guard(OfferAnswer, verb="strife.guard"):
    undo_label = "{actor}'s answer to a Gauge"

    def _contest(self, world: World) -> StressContest:
        if contest := self.conflict_in(world).guard_asked_of(self.actor):
            return contest
        raise Refusal("No Gauge is waiting for an answer. /hand shows where things stand.")

    def check(self, world: World) -> None:
        self._contest(world)
        if self.wanted:
            check_void(named_sheet(world, self.actor))

    def apply(self, world: World) -> None:
        contest = self._contest(world)
        contest.undecided.remove(self.actor)
        if self.wanted:
            resolution.guard_against_gauge(world, contest, self.actor)
        contests.advance(world, self.conflict_in(world), contest)
        after_action.follow_up(world)


def prompts(holder: HoldsDice) -> dict[int, Prompt]:
    """The first choice that each character has to make."""
    found = {}
    for contest in reversed(holder.contests):
        for throw in contest.throws:
            if throw.character in contest.choosers:
                task, key = ("to keep dice", "keep") if throw.awaits_keeping else ("to reroll or not", "reroll")
                found[throw.character] = Prompt(throw.character, task, f"{key}.{throw.serial}", secret=True)
        found |= {id_: Prompt(id_, "to resist a Gauge or not", "resist", secret=True) for id_ in contest.undecided}
    return found


def possible_choices(holder: HoldsDice, actor: int) -> Iterator[Move]:
    for choice in (HIGHEST, LEAST):
        yield Keep(conflict=holder.id, actor=actor, choice=choice)
    for wanted in (True, False):
        yield Retry(conflict=holder.id, actor=actor, wanted=wanted)
        yield Guard(conflict=holder.id, actor=actor, wanted=wanted)


def harmless_choice(holder: HoldsDice, actor: int) -> Move | None:
    """What is chosen for someone who is absent: no Void Point, no reroll, and the least Strife."""
    if holder.guard_asked_of(actor):
        return Guard(conflict=holder.id, actor=actor, wanted=False)
    if holder.dice_to_keep(actor):
        return Keep(conflict=holder.id, actor=actor, choice=LEAST)
    return Retry(conflict=holder.id, actor=actor, wanted=False) if holder.reroll_asked_of(actor) else None


def sensible_choice(world: World, holder: HoldsDice, actor: int) -> Move | None:
    """What the bot chooses for them. If the TN is unknown, it keeps the best total that does not Compromise them."""
    move, own = harmless_choice(holder, actor), sheet(world, actor)
    if isinstance(move, Keep):
        contest, throw, roll = waiting_throw(world, holder, actor)
        kept = sensible_keep(world, contest, throw, roll)
        if known_tn(world, contest, throw) is None and not own.compromised:
            kept = next((each for each in roll.trade_offs() if own.strife + each.strife <= own.composure), kept)
        return move.but(places=kept.places, serial=throw.serial)
    return move.but(wanted=True) if isinstance(move, Retry) else move
