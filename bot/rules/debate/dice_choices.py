"""Choices during a round's rolls (rerolls, reactions, dice to keep), and the policies that make them in advance."""

from bot.engine.characters import name_of
from bot.engine.events import CALLER
from bot.engine.moves import Play
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate import events, rolling, rounds
from bot.rules.debate.base_requests import MemberMove
from bot.rules.debate.state import ActionContest, Debate, Phase
from bot.rules.l5r.contest import DiceWait, Throw
from bot.rules.l5r.dice import Kept
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet_parts import Policy


class React(Play[Debate], verb="debate.react"):
    undo_label = "{actor}'s choice about a technique"

    takes: bool = False

    def summary(self, world: World) -> str:
        return "use the technique" if self.takes else "let it stand"

    def _asking_contest(self, world: World) -> ActionContest:
        debate = self.conflict_in(world)
        contest = rolling.question_for(debate, self.actor)
        if debate.phase is not Phase.ROLLING or contest is None:
            raise Refusal(f"{name_of(world, self.actor)} has no reroll or reaction to decide on.")
        return contest

    def check(self, world: World) -> None:
        self._asking_contest(world)

    def apply(self, world: World) -> None:
        debate = self.conflict_in(world)
        rolling.DebateRoller(world, debate).answer(self._asking_contest(world), takes=self.takes)
        rounds.proceed(world, debate)
        # Redraw a host's board only when no reaction is left to ask. An earlier edit would reveal that there was one.
        if debate.host and debate.phase is Phase.ROLLING and not any(contest.asking for contest in debate.contests):
            world.emit(DiceWait())


class Keep(Play[Debate], verb="debate.keep"):
    """Which dice count, in a roll with Stress Dice outside a scene. `places` are positions in the roll."""

    undo_label = "{actor}'s choice of dice"

    places: tuple[int, ...] = ()

    def summary(self, world: World) -> str:
        kept = self._throw_and_dice(world)[1]
        return f"keep {kept.total}, for {kept.strife} Strife"

    def _throw_and_dice(self, world: World) -> tuple[Throw, Kept]:
        throw = rolling.dice_to_keep(self.conflict_in(world)).get(self.actor)
        if throw is None or throw.roll is None:
            raise Refusal(f"{name_of(world, self.actor)} has no dice to keep.")
        return throw, throw.roll.keep(self.places)

    def check(self, world: World) -> None:
        self._throw_and_dice(world)

    def apply(self, world: World) -> None:
        debate, (throw, kept) = self.conflict_in(world), self._throw_and_dice(world)
        throw.kept = kept
        rolling.tell_dice(world, debate, throw)
        rounds.proceed(world, debate)


def ways_to_keep(debate: Debate, actor: int) -> list[tuple[Keep, Kept]]:
    """The actor's choices of dice, from the highest total down to the least Strife. Empty with no dice to keep."""
    throw = rolling.dice_to_keep(debate).get(actor)
    choices = throw.roll.trade_offs() if throw and throw.roll else []
    return [(Keep(conflict=debate.id, actor=actor, places=kept.places), kept) for kept in choices]


class SetOrders(MemberMove, verb="debate.orders"):
    """Set the policies for rerolls and reactions. They are kept on the sheet, apart from the orders of /orders."""

    undo_label = "{actor}'s standing orders"

    rerolls: Policy | None = None
    reactions: Policy | None = None
    void_reactions: Policy | None = None
    void_defence: Policy | None = None

    def apply(self, world: World) -> None:
        who = named_sheet(world, self.actor)
        sheet = who.sheet
        sheet.rerolls, sheet.reactions = self.rerolls or sheet.rerolls, self.reactions or sheet.reactions
        sheet.void_reactions = self.void_reactions or sheet.void_reactions
        sheet.void_defence = self.void_defence or sheet.void_defence
        detail = f"rerolls {sheet.rerolls}, reactions {sheet.reactions}, Void reactions {sheet.void_reactions}"
        detail += f", Void defence {sheet.void_defence}"
        world.emit(events.FeatureUsed(who.name, "standing orders", detail), CALLER)
