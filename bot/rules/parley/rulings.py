"""The GM's rulings on an action: approval, veto, keyword hits and what came of a Hunt."""

from bot.engine import limits
from bot.engine.characters import keeper_of, name_of
from bot.engine.events import GMS, TABLE
from bot.engine.moves import Expiry, InConflict, Ruling
from bot.engine.names import checksum
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.parley import attempts, events
from bot.rules.parley.checks import CHECKS, Action
from bot.rules.parley.effects import take_back
from bot.rules.parley.events import ConnectRevised, MotionDropped, Vetoed
from bot.rules.parley.keywords import Keyword
from bot.rules.parley.membership import leave
from bot.rules.parley.parties import find_participant
from bot.rules.parley.sheet import MOST_HERO_POINTS, sheet
from bot.rules.parley.state import Attempt, ExtraTurn, Motion, Parley, Phase
from bot.rules.parley.turns import open_turn


class OnAttempt(InConflict[Parley]):
    """A request about the attempt with that `number`, or with 0 the latest, while it can still be changed."""

    number: int = 0

    def is_current(self, world: World, stamp: int) -> bool:
        parley = world.find(Parley, self.conflict)
        return parley is not None and parley.last is not None and self.number in (0, parley.last.number)

    def attempt(self, world: World) -> Attempt:
        last = self.conflict_in(world).last
        if last is None or self.number not in (0, last.number):
            raise Refusal("Play has moved on from that action. /gm undo can still reach it.")
        return last


def _send_back(world: World, attempt: Attempt, *, rolled: bool) -> None:
    """Announce the veto and return the speech. A quiet action's is not kept for the next move, which may be public."""
    world.emit(Vetoed(name_of(world, attempt.actor), rolled))
    leave_unsaid(world, attempt.actor, attempt.speech, keep=not CHECKS[attempt.action].quiet)


def _drop_answering_close(world: World, parley: Parley, motion: Motion) -> None:
    """Drop the Close that the bot made after a vetoed action. The closer gets back their turn and bonuses."""
    if motion.answer:
        take_back(world, parley, motion.answer)
    parley.motion = None
    turn = motion.answer.turn if motion.answer else None
    parley.extra.append(turn or ExtraTurn(character=motion.mover, forfeited=False))
    world.emit(MotionDropped(name_of(world, motion.mover)))


class Approve(Ruling[Parley], verb="parley.approve"):
    expires = Expiry.WITH_TURN
    undo_label = "the GM's approval"

    granted: bool = True

    def check(self, world: World) -> None:
        if self.conflict_in(world).declared is None:
            raise Refusal("No action is waiting for approval. /gm panel shows who is awaited.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        attempt, parley.declared, parley.phase = parley.declared, None, Phase.DEBATING
        assert attempt
        if self.granted:
            attempts.carry_out(world, parley, attempt)
        else:
            _send_back(world, attempt, rolled=False)


class Veto(OnAttempt, Ruling[Parley], verb="parley.veto"):
    """A pass can be vetoed like any quiet action, so a veto says nothing of which it was."""

    def check(self, world: World) -> None:
        self.attempt(world)

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        attempt, parley.last = self.attempt(world), None
        if parley.motion and attempt.action is not Action.CLOSE:
            _drop_answering_close(world, parley, parley.motion)
        take_back(world, parley, attempt)
        if attempt.rerolled:
            stats = sheet(world, attempt.actor)
            stats.hero_points = min(MOST_HERO_POINTS, stats.hero_points + 1)
        if attempt.turn:
            parley.extra.append(attempt.turn.model_copy(update={"vetoed": True}))
        else:
            parley.participant(attempt.actor).next_turn_spent = False
        parley.turns_taken += 1
        _send_back(world, attempt, rolled=True)
        open_turn(world, parley)


class ToggleHit(OnAttempt, Ruling[Parley], verb="parley.hit"):
    """Add a keyword hit that was spoken aloud, or cancel one.

    `key` is the checksum of `Keyword.key`, and `adds` says whether to add or cancel. The menus of earlier releases have
    neither: their `keyword` is a place on the NPC's sheet.
    """

    undo_label = "the GM's ruling on a keyword"

    npc: int = 0
    keyword: int = 0
    key: int = 0
    adds: bool | None = None

    def _chosen_keyword(self, world: World) -> Keyword:
        keywords = sheet(world, self.npc).profile.keywords if self.npc in self.attempt(world).hits else []
        for place, keyword in enumerate(keywords):
            is_chosen = checksum(keyword.key) == self.key if self.key else place == self.keyword
            if is_chosen:
                return keyword
        raise Refusal("That keyword has no bearing on this action. /gm panel offers those that have.")

    def check(self, world: World) -> None:
        key = self._chosen_keyword(world).key
        if self.adds is any(hit.key == key for hit in self.attempt(world).hits[self.npc]):
            raise Refusal("That hit already counts." if self.adds else "That hit has already been cancelled.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        attempt, listener = self.attempt(world), parley.participant(self.npc)
        keyword = self._chosen_keyword(world)
        others = [hit for hit in attempt.hits[self.npc] if hit.key != keyword.key]
        if others == attempt.hits[self.npc]:
            attempts.add_hit(listener, attempt, keyword)
        else:
            attempt.hits[self.npc] = others
            if listener.paid.get(keyword.key) == attempt.number:
                del listener.paid[keyword.key]
        findings_before, bonus_before = list(parley.participant(attempt.actor).findings), attempt.announced_bonus
        result = attempts.apply_effect(world, parley, attempt)
        attempts.tell_gm(world, parley, attempt, result, again=True)
        # Players hear of it only where a result that they were given has changed.
        if result.finding and result.finding not in findings_before:
            attempts.tell_roller(world, parley, attempt.actor, result.finding)
        if attempt.announced_bonus != bonus_before:
            world.emit(ConnectRevised(attempts.aim_of(world, parley, attempt), attempt.announced_bonus))


class HuntOutcome(Ruling[Parley], verb="parley.aftermath"):
    """What came of a Hunt: words for the hunter or the table, and perhaps someone's removal."""

    undo_label = "the GM's ruling on a Hunt"

    hunter: int = 0
    text: Prose = ""
    public: bool = False
    victim: str = ""
    victim_id: int = 0

    def check(self, world: World) -> None:
        if self.hunter not in self.conflict_in(world).successful_hunters:
            raise Refusal("That Hunt has been dealt with. /gm remove still takes someone out of the debate.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        parley.successful_hunters.remove(self.hunter)
        if text := limits.passage(self.text, "What came of it"):
            world.emit(events.HuntNarrated(text), TABLE if self.public else keeper_of(world, self.hunter) | GMS)
        if self.victim or self.victim_id:
            leave(world, parley, find_participant(world, parley, self.victim, self.victim_id))
