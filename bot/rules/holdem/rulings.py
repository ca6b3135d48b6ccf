"""The GM's say over a raise that does not apply to everyone, or is not worse."""

from bot.engine.moves import Expiry, Ruling
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.holdem.events import RaiseAllowed, Reworded, Vetoed
from bot.rules.holdem.stakes import damage_named, raise_is_newer, read_stakes, revise_folds
from bot.rules.holdem.state import BeforeRaise, Draw, Hand, Participant, Phase, PokerConflict
from bot.rules.holdem.turns import move_on


class AllowRaise(Ruling[PokerConflict], verb="holdem.allow"):
    expires = Expiry.WITH_TURN
    undo_label = "the GM's allowing of a raise"

    def check(self, world: World) -> None:
        if not self.conflict_in(world).raise_is_waiting:
            raise Refusal("No raise is waiting for you. /holdem status shows who is up.")

    def apply(self, world: World) -> None:
        self.conflict_in(world).raise_is_waiting = False
        world.emit(RaiseAllowed())


class Reword(Ruling[PokerConflict], verb="holdem.reword"):
    """Reword the top level, or the one named. Rewording a raise that is waiting also allows it.

    The damage stays, unless a number is given or the words name a new one.
    """

    undo_label = "the GM's rewording of the stakes"

    level: int | None = None
    stakes: Prose = ""
    damage: int | None = None

    def is_current(self, world: World, stamp: int) -> bool:
        return super().is_current(world, stamp) and not raise_is_newer(world, self.conflict, self.level, stamp)

    def check(self, world: World) -> None:
        top = self.conflict_in(world).level
        if not 0 <= (self.level or 0) <= top:
            raise Refusal(f"The stakes run from level 0 to level {top}. /holdem status lists them.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        level = conflict.level if self.level is None else self.level
        old = conflict.ladder[level]
        keeps_damage = self.damage is None and damage_named(self.stakes) == damage_named(old.text)
        damage = old.damage if keeps_damage else self.damage
        new = conflict.ladder[level] = read_stakes(self.stakes, damage, old.raiser, old.damage)
        new.serial = old.serial
        if level == conflict.level:
            conflict.raise_is_waiting = False
        world.emit(Reworded(level, new.text, new.damage))
        if (new.text, new.damage) != (old.text, old.damage):
            conflict.revised = world.serial
            revise_folds(world, conflict, level)


class Veto(Ruling[PokerConflict], verb="holdem.veto"):
    """Strike the top level. Within its betting round the raiser also gets the turn back. Folds stand."""

    expires = Expiry.WITH_NEXT_MOVE

    def check(self, world: World) -> None:
        if not self.conflict_in(world).level:
            raise Refusal("Nobody has raised. /holdem reword changes the opening stakes.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        struck, conflict.raise_is_waiting = conflict.ladder.pop(), False
        conflict.revised = world.serial
        world.emit(Vetoed(struck.text))
        revise_folds(world, conflict, conflict.level + 1)
        for participant in conflict.participants:
            participant.level = min(participant.level, conflict.level)
            if participant.lost_level is not None:
                participant.lost_level = participant.level
        raiser = None if struck.raiser is None else conflict.find(struck.raiser)
        before = conflict.before_raise
        conflict.before_raise = before.earlier if before else None
        if isinstance(conflict, Draw) and raiser:
            _take_back_draws(conflict, raiser, before)
        elif isinstance(conflict, Hand):
            _restore_betting(conflict, before)
            first = raiser if raiser and before else conflict.participant(conflict.turn)
            move_on(world, conflict, conflict.participants.index(first))


def _take_back_draws(draw: Draw, raiser: Participant, before: BeforeRaise | None) -> None:
    """Take back the escalation's draws. If it is still the raiser's turn, whoever had stood before stands again."""
    raiser.exchanges = max(0, raiser.exchanges - 1 - (before.granted if before else 0))
    if before and draw.turn == raiser.character:
        for participant in draw.participants:
            participant.acted |= participant.character in before.acted


def _restore_betting(hand: Hand, before: BeforeRaise | None) -> None:
    for participant in hand.still_in:
        if before:
            participant.level = before.levels.get(participant.character, 0)
            participant.acted = participant.character in before.acted
        elif hand.phase is Phase.ANSWERING and participant.level == hand.level:
            participant.acted = True
