"""The moves that take a turn."""

from typing import ClassVar

from bot.engine import limits
from bot.engine.characters import is_npc, name_of
from bot.engine.events import GMS
from bot.engine.moves import Play
from bot.engine.names import clipped
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.world import World
from bot.rules.parley import arguments, votes
from bot.rules.parley.attempts import approval_request, carry_out
from bot.rules.parley.checks import CHECKS, Action
from bot.rules.parley.events import Forfeited, RecessAsked
from bot.rules.parley.parties import find_participant
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Argument, Attempt, ExtraTurn, Motion, Parley, ParleySettings, Phase
from bot.rules.parley.turns import check_debating, check_turn, give_up_turn, open_turn

# An `argument_number` that does not fall back on the usual argument, for a form whose menu may be cleared.
NO_ARGUMENT = -1


class TakeTurn(Play[Parley]):
    def check(self, world: World) -> None:
        check_turn(world, self.conflict_in(world), self.actor)


class Act(TakeTurn):
    """A move that makes an `Attempt`.

    A blank `trait` is the one last used for this action, or else the character's best for it. `other_trait` is a form's
    box for a trait that its menu has no room for.
    """

    action: ClassVar[Action]

    trait: str = ""
    speech: Prose = ""
    other_trait: str = ""

    def summary(self, world: World) -> str:
        return self.action.value

    def usual_trait(self, world: World) -> str:
        stats = sheet(world, self.actor)
        remembered = self.conflict_in(world).participant(self.actor).last_traits.get(self.action, "")
        is_on_sheet = remembered and (remembered in stats.skills or remembered in stats.traits())
        return remembered if is_on_sheet else max(CHECKS[self.action].usual, key=stats.rank)

    def declare(self, world: World, attempt: Attempt) -> None:
        typed = self.other_trait.strip() or self.trait.strip() or self.usual_trait(world)
        attempt.trait, attempt.rank = sheet(world, self.actor).trait(typed, name_of(world, self.actor))
        attempt.speech = take_speech(world, self.speech, self.actor)

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        attempt = Attempt(number=world.new_id(world.room), action=self.action, actor=self.actor)
        self.declare(world, attempt)
        # A pass needs approval too. Otherwise a wait would reveal that a quiet turn was not a pass.
        is_players_choice = not (world.is_gm or is_npc(world, self.actor) or self.actor in world.unattended)
        if is_players_choice and world.ensure(ParleySettings).approve_first:
            parley.phase, parley.declared, parley.last = Phase.APPROVING, attempt, None
            world.emit(approval_request(world, parley, attempt), GMS)
        else:
            carry_out(world, parley, attempt)


class Propose(arguments.NamesArguments, Act, verb="parley.propose"):
    """`argument` is typed. A form has a menu for `argument_number`, and a box for `text` that overrides it."""

    action = Action.PROPOSE
    numbered_by = arguments.NamesArguments.numbered_by | {"text": "argument_number"}
    undo_label = "{actor}'s proposal"

    argument: Prose = ""
    text: Prose = ""
    argument_number: int = 0
    # A die of this or less is rerolled with a hero point. An NPC decides beforehand, as its turn is over at once.
    hero_on: int = 0

    def summary(self, world: World) -> str:
        return _summary(self, world)

    def declare(self, world: World, attempt: Attempt) -> None:
        parley = self.conflict_in(world)
        typed = limits.line(self.text if self.text.strip() else self.argument, "An argument", required=False)
        argument = arguments.by_wording(parley, typed) if typed else _chosen_or_usual_argument(self, world)
        if argument:
            attempt.argument = argument.number
        else:
            arguments.check_new(parley, typed)
        attempt.statement, attempt.hero_on = argument.statement if argument else typed, self.hero_on
        super().declare(world, attempt)


class Refute(arguments.NamesArguments, Act, verb="parley.refute"):
    action = Action.REFUTE
    undo_label = "{actor}'s refutation"

    argument: Prose = ""
    argument_number: int = 0
    hero_on: int = 0

    def summary(self, world: World) -> str:
        return _summary(self, world)

    def check(self, world: World) -> None:
        super().check(world)
        if not self.conflict_in(world).arguments:
            raise Refusal("There is no argument to refute yet. /parley propose makes one.")

    def declare(self, world: World, attempt: Attempt) -> None:
        parley, typed = self.conflict_in(world), limits.line(self.argument, "An argument", required=False)
        argument = arguments.look_up(parley, typed) if typed else _chosen_or_usual_argument(self, world)
        attempt.argument, attempt.hero_on = argument.number, self.hero_on
        super().declare(world, attempt)


Argue = Propose | Refute


def usual_argument(move: Argue, world: World) -> int:
    """The number of the argument that the character last chose for this action, or else of the only one, or 0."""
    parley = move.conflict_in(world)
    remembered = parley.participant(move.actor).last_arguments.get(move.action, 0)
    if parley.statement(remembered):
        return remembered
    return parley.arguments[0].number if len(parley.arguments) == 1 else 0


def _chosen_or_usual_argument(move: Argue, world: World) -> Argument:
    if (number := move.argument_number or usual_argument(move, world)) and number != NO_ARGUMENT:
        return arguments.by_number(move.conflict_in(world), number)
    raise Refusal(f"Say which argument you {move.action.lower()}, in a few words.")


def _summary(move: Argue, world: World) -> str:
    statement = clipped(move.conflict_in(world).statement(move.argument_number) or move.argument)
    hero = f", with a hero point on {move.hero_on} or less" if move.hero_on else ""
    return f"{move.action} “{statement}”{hero}"


class TargetedAct(Act):
    hint: ClassVar[str] = ""

    target: str = ""
    target_id: int = 0

    def summary(self, world: World) -> str:
        return f"{self.action} {name_of(world, self.target_id) if self.target_id else self.target}"

    def targets(self, world: World) -> list[int]:
        """The other NPCs, since player characters have no points or group. An NPC may Study anyone else."""
        anyone = self.action is Action.STUDY and is_npc(world, self.actor)
        return [id_ for id_ in self.conflict_in(world).cast() if id_ != self.actor and (anyone or is_npc(world, id_))]

    def check(self, world: World) -> None:
        super().check(world)
        if not self.targets(world):
            raise Refusal(f"{self.action} needs an NPC to aim at, and there is none here. Choose another action.")

    def declare(self, world: World, attempt: Attempt) -> None:
        parley, targets = self.conflict_in(world), self.targets(world)
        only = targets[0] if len(targets) == 1 and not self.target.strip() else 0
        attempt.target = find_participant(world, parley, self.target, self.target_id or only, self.hint)
        if attempt.target not in targets:
            raise Refusal(f"{self.action} is aimed at an NPC other than yourself. Choose one.")
        super().declare(world, attempt)


class Study(TargetedAct, verb="parley.study"):
    action = Action.STUDY


class Connect(TargetedAct, verb="parley.connect"):
    """Groups are the GM's secret, so one is named by any NPC in it."""

    action = Action.CONNECT
    hint = "To connect with a group, name any NPC who is in it."
    undo_label = "{actor}'s attempt to Connect"


class Review(Act, verb="parley.review"):
    action = Action.REVIEW


class Posture(Act, verb="parley.posture"):
    action = Action.POSTURE
    undo_label = "{actor}'s posturing"


class Hunt(Act, verb="parley.hunt"):
    action = Action.HUNT


class Defend(Act, verb="parley.defend"):
    action = Action.DEFEND
    undo_label = "{actor}'s defence"


class TakeStock(Act, verb="parley.stock"):
    action = Action.STOCK
    undo_label = "{actor}'s taking stock"

    def check(self, world: World) -> None:
        super().check(world)
        if not self.conflict_in(world).arguments:
            raise Refusal("There is no argument to take stock of yet. /parley propose makes one.")


class Pass(Act, verb="parley.pass"):
    action = Action.PASS

    def declare(self, world: World, attempt: Attempt) -> None:
        attempt.speech = limits.passage(self.speech)


class Close(Act, verb="parley.close"):
    """A Close may come between any two actions, even out of turn."""

    action = Action.CLOSE
    undo_label = "{actor}'s motion to close"

    def check(self, world: World) -> None:
        parley = self.conflict_in(world)
        check_debating(parley)
        if parley.participant(self.actor).next_turn_spent:
            raise Refusal(f"{name_of(world, self.actor)}'s next turn is already spent on a Close. Wait for it to pass.")


class Recess(TakeTurn, verb="parley.recess"):
    undo_label = "{actor}'s motion for a recess"

    speech: Prose = ""

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        world.emit(RecessAsked(name_of(world, self.actor), take_speech(world, self.speech, self.actor)))
        give_up_turn(world, parley)
        parley.phase, parley.motion = Phase.RECESS_VOTE, Motion(number=world.new_id(world.room), mover=self.actor)
        votes.count_when_complete(world, parley)


class Forfeit(TakeTurn, verb="parley.forfeit"):
    to: str = ""
    to_id: int = 0

    def summary(self, world: World) -> str:
        return f"Forfeit to {name_of(world, self.to_id) if self.to_id else self.to}"

    def check(self, world: World) -> None:
        super().check(world)
        extra = self.conflict_in(world).extra
        if extra and extra[-1].forfeited:
            raise Refusal("A turn that was forfeited to you cannot be forfeited again. Act, or pass.")

    def apply(self, world: World) -> None:
        parley = self.conflict_in(world)
        taker = find_participant(world, parley, self.to, self.to_id)
        if taker == self.actor:
            raise Refusal("The turn is already yours. Name someone else to take it.")
        world.emit(Forfeited(name_of(world, self.actor), name_of(world, taker)))
        give_up_turn(world, parley)
        parley.extra.append(ExtraTurn(character=taker, forfeited=True))
        open_turn(world, parley)


TURN_MOVES = (Propose, Refute, Study, TakeStock, Connect, Posture, Review, Hunt, Defend, Pass, Forfeit, Recess, Close)
