"""Spending a hero point on a roll, or accepting the roll without one."""

from typing import Self

from bot.engine.characters import Character, name_of
from bot.engine.moves import Expiry, Play
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley import attempts, votes
from bot.rules.parley.checks import Action
from bot.rules.parley.rulings import OnAttempt
from bot.rules.parley.saves import ReadyHeroPoint
from bot.rules.parley.sheet import check_hero_point
from bot.rules.parley.state import Parley, Phase
from bot.rules.parley.turns import resolve_hunts


class HeroPoint(OnAttempt, Play[Parley], verb="parley.hero"):
    """Rerolls the latest roll or, while someone else's Close is being voted on, is readied for the Will save."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s hero point"

    def resolved(self, world: World) -> Self:
        """For a caller with several characters or debates, prefer the one that just rolled to the one that is up."""
        rerolls = [
            self.but(conflict=waiting.id, actor=last.actor)
            for waiting in self.within_reach(world)
            if (last := world.get(Parley, waiting.id).last)
            if (last.actor == self.actor if self.actor else world.get(Character, last.actor).is_played_by(world))
        ]
        if self.actor:
            self._authorize(world)
        rerolls = [each for each in rerolls if each.allowed(world)]
        return super(HeroPoint, self._choose_reading(world, rerolls) if rerolls else self).resolved(world)

    def _ready_move(self, world: World) -> ReadyHeroPoint | None:
        parley = self.conflict_in(world)
        faces_close = parley.phase is Phase.CLOSE_VOTE and parley.motion and parley.motion.mover != self.actor
        return ReadyHeroPoint(conflict=parley.id, actor=self.actor) if faces_close and not self.number else None

    def check(self, world: World) -> None:
        if ready := self._ready_move(world):
            ready.check(world)
            return
        attempt, name = self.conflict_in(world).last, name_of(world, self.actor)
        if (
            not attempt
            or attempt.actor != self.actor
            or attempt.action is Action.PASS
            or self.number not in (0, attempt.number)
        ):
            raise Refusal(f"{name} has no roll to take again. A hero point is spent before the next move is made.")
        if attempt.rerolled:
            raise Refusal("That roll has had its hero point, and stands.")
        if attempt.natural:
            raise Refusal("No reroll can beat a natural 20, so keep the hero point.")
        check_hero_point(world, self.actor)

    def apply(self, world: World) -> None:
        if ready := self._ready_move(world):
            ready.apply(world)
            return
        parley = self.conflict_in(world)
        attempts.spend_hero_point(world, parley, self.attempt(world))
        if (accept := AcceptRoll(conflict=parley.id, actor=self.actor)).allowed(world):
            accept.apply(world)


class AcceptRoll(Play[Parley], verb="parley.stand"):
    """Accept a Hunt or a Close that came due within the move that rolled it, and so was held back."""

    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s acceptance of a roll"

    def check(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.motion:
            is_held = parley.motion.mover == self.actor and not votes.yet_to_vote(world, parley)
        else:
            is_up = parley.phase is Phase.DEBATING and parley.up == self.actor
            is_held = is_up and any(hunt.hunter == self.actor for hunt in parley.hunts)
        if not is_held:
            raise Refusal(f"No roll of {name_of(world, self.actor)}'s is waiting for that. /hand shows what is.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        if parley.motion:
            votes.count(world, parley)
        else:
            resolve_hunts(world, parley, self.actor)
