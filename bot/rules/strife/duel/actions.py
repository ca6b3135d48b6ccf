"""A duellist's moves: sealing a roll, learning from an Assessment, Unmasking and conceding."""

from bot.engine.characters import name_of
from bot.engine.moves import Caution, Expiry, InConflict, Play
from bot.engine.names import counted
from bot.engine.packing import Packed
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.l5r.contest import DiceWait
from bot.rules.l5r.modifiers import Switch
from bot.rules.strife import after_action, unmasking
from bot.rules.strife.dice import contests
from bot.rules.strife.duel import events, lobby, steps
from bot.rules.strife.duel.state import ROLLED_STEPS, Duel, Duellist, Fact, Step
from bot.rules.strife.intents import Flag, Intent, Rider


class AsDuellist(lobby.AboutADuel, InConflict[Duel]):
    def duellist(self, world: World) -> tuple[Duel, Duellist]:
        duel = self.conflict_in(world)
        duellist = duel.find(self.actor)
        if duellist is None:
            raise Refusal(f"A champion fights for {name_of(world, self.actor)}, and makes every choice in the duel.")
        if not duel.has_begun:
            raise Refusal("The duel has not begun. The GM begins it with /duel begin.")
        return duel, duellist

    def before_sealing(self, world: World) -> tuple[Duel, Duellist]:
        duel, duellist = self.duellist(world)
        if duel.step not in ROLLED_STEPS:
            raise Refusal("The blows have been struck, and the GM says how it ends.")
        if duellist.declared:
            raise Refusal(f"{name_of(world, self.actor)} has sealed this roll. /hand shows what the duel waits for.")
        return duel, duellist


class Choices(AsDuellist):
    """What a duellist chooses for a step's roll."""

    expires = Expiry.WITH_TURN

    raises: int = 0
    void: bool = False
    riders: tuple[Rider, ...] = ()
    flags: tuple[Flag, ...] = ()

    def intent(self, speech: str = "") -> Intent:
        return Intent(raises=self.raises, void=self.void, riders=self.riders, flags=self.flags, speech=speech)


class ShowChoices(Choices, Packed, verb="duel.draft"):
    def seal_move(self) -> "SealRoll":
        return SealRoll(**dict(self))


class SealRoll(Choices, Play[Duel], Packed, verb="duel.roll"):
    """Seal this step's roll. Nothing is rolled or spent until both duellists have sealed."""

    speech: Prose = ""
    switches: tuple[Switch, ...] = ()

    def intent(self, speech: str = "") -> Intent:
        return super().intent(speech).but(switches=self.switches)

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s {self.conflict_in(world).step.title()}"

    def summary(self, world: World) -> str:
        extras = [counted(self.raises, "Raise")] if self.raises else []
        if self.void:
            extras.append("a Void Point")
        return ", with ".join([self.conflict_in(world).step.title(), *extras, *(r.deed.label for r in self.riders)])

    def check(self, world: World) -> None:
        steps.check(world, *self.before_sealing(world), self.intent())

    def apply(self, world: World) -> None:
        duel, duellist = self.duellist(world)
        duellist.declared = self.intent(take_speech(world, self.speech, self.actor))
        if duel.undeclared:
            world.emit(events.RollSealed())
        contests.roll(world, duel, *steps.contests_due(world, duel))
        if duel.contests:
            world.emit(DiceWait())
        after_action.follow_up(world)


class Learn(AsDuellist, Play[Duel], verb="duel.learn"):
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s choice of what to learn"

    facts: tuple[Fact, ...] = ()

    def check(self, world: World) -> None:
        _, duellist = self.duellist(world)
        if not duellist.facts_due:
            raise Refusal(f"{name_of(world, self.actor)} has nothing more to learn. It takes a successful Assessment.")
        if not 0 < len(set(self.facts)) <= duellist.facts_due:
            raise Refusal(f"The Assessment tells {counted(duellist.facts_due, 'more thing')}. Choose up to that many.")
        if any(fact in duellist.learned for fact in self.facts):
            raise Refusal(f"{name_of(world, self.actor)} has already learned that. Choose another.")

    def apply(self, world: World) -> None:
        steps.learn(world, *self.duellist(world), list(dict.fromkeys(self.facts)))


class Concede(AsDuellist, Play[Duel], verb="duel.concede"):
    undo_label = "{actor}'s concession"

    speech: Prose = ""

    def caution(self, world: World) -> Caution:
        return Caution("Conceding loses the duel, and whatever it was to settle.", "Concede")

    def check(self, world: World) -> None:
        if self.before_sealing(world)[0].step is Step.ASSESSMENT:
            raise Refusal("A duellist may concede only after the Assessment.")

    def apply(self, world: World) -> None:
        duel, duellist = self.duellist(world)
        world.emit(events.Conceded(name_of(world, self.actor), take_speech(world, self.speech, self.actor)))
        lobby.conclude(world, duel, duel.opponent(duellist).side)


class UnmaskInDuel(AsDuellist, Play[Duel], verb="duel.unmask"):
    """Unmask, at the same cost as in any combat. The lower Armor TN lasts for the step."""

    undo_label = "{actor}'s Unmasking"

    speech: Prose = ""

    def check(self, world: World) -> None:
        if self.before_sealing(world)[1].has_opening:
            raise Refusal(f"{name_of(world, self.actor)} has just Unmasked.")

    def apply(self, world: World) -> None:
        self.duellist(world)[1].has_opening = True
        price, speech = unmasking.cost(0, in_combat=True), take_speech(world, self.speech, self.actor)
        unmasking.clear_strife_and_pay(world, self.actor, price, speech, leaves=False, has_opening=True)
        after_action.follow_up(world)
