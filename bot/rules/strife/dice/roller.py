"""Strife's part in a contest: who is shown the dice, and which are kept without asking."""

from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.events import Event
from bot.engine.world import World
from bot.rules.l5r.contest import Reaction, SheetRoller, Throw
from bot.rules.l5r.dice import RAISE, Kept, Roll
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet_parts import Keeping, Policy
from bot.rules.l5r.state import Sight
from bot.rules.strife import recovery, resolution
from bot.rules.strife.dice import roll_plans
from bot.rules.strife.events import DiceKept, DiceShown, GuardOffered, OnSuccess, Rerolled, RerollOffered, Tied
from bot.rules.strife.intents import ForAction, ForDebate, ForDuel, ForRest
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import keeper_and_gms
from bot.rules.strife.state import HoldsDice, StressContest, as_scene


def known_tn(world: World, contest: StressContest, throw: Throw) -> int | None:
    """The total that succeeds, as far as the throw's keeper may know it. The GM knows every TN, and every total."""
    if is_npc(world, throw.character):
        rivals = [other for other in contest.throws if other is not throw]
        is_settled = rivals and all(other.kept for other in rivals)
        return max(other.score for other in rivals) + 1 - throw.plan.edge if is_settled else throw.tn
    is_stated = roll_plans.stated_tn(contest.intent, throw) if contest.intent else isinstance(contest.purpose, ForRest)
    if settings(world).open_numbers:
        return throw.tn
    return throw.plan.known().tn(throw.base) if is_stated and throw.base is not None else None


def cheapest_as_good(roll: Roll, tn: int | None, step: int = 0) -> Kept:
    """The dice with the least Strife that do as well as the highest. Each `step` above the TN counts as better."""
    if tn is None:
        return roll.highest()

    def worth(kept: Kept) -> int:
        return -1 if kept.total < tn else (kept.total - tn) // step if step else 0

    return next(kept for kept in reversed(roll.trade_offs()) if worth(kept) == worth(roll.highest()))


def sensible_keep(world: World, contest: StressContest, throw: Throw, roll: Roll) -> Kept:
    purpose = contest.purpose
    if isinstance(purpose, ForDuel) and purpose.total_matters:
        return roll.highest()
    return cheapest_as_good(roll, known_tn(world, contest, throw), RAISE if isinstance(purpose, ForDebate) else 0)


def kept_by_order(world: World, character: int, roll: Roll, sensible: Kept) -> Kept | None:
    """What their standing order keeps, or None if they must be asked. An NPC with no order keeps `sensible`."""
    order = sheet(world, character).keeping
    if order is Keeping.HIGHEST or not roll.offers_choice:
        return roll.highest()
    if order is Keeping.LEAST_STRIFE:
        return roll.least_strife()
    return sensible if order is None and is_npc(world, character) else None


def _on_success(world: World, holder: HoldsDice, contest: StressContest, throw: Throw) -> OnSuccess:
    purpose = contest.purpose
    if isinstance(purpose, ForRest):
        return OnSuccess((), *recovery.gains(world, purpose, throw))
    if isinstance(purpose, ForAction) and throw is contest.attack:
        own = resolution.own_maneuver(world, as_scene(holder), purpose.intent, throw)
        return OnSuccess(tuple((each.deed, each.raises) for each in (own, *purpose.intent.riders)))
    return OnSuccess(margin_counts=isinstance(purpose, ForDebate))


def dice_shown(world: World, holder: HoldsDice, contest: StressContest, throw: Throw) -> DiceShown:
    assert throw.roll is not None
    own, name = sheet(world, throw.character), name_of(world, throw.character)
    return DiceShown(
        *(holder.id, throw.character, throw.serial, name, throw.title),
        *(throw.plan.known(), throw.roll, throw.kept, own.strife, own.composure),
        known_tn(world, contest, throw),
        _on_success(world, holder, contest, throw),
    )


def _is_hidden_from(contest: StressContest, character: int) -> bool:
    """Whether the roll is for the GM alone, is someone else's private roll, or is in a room that they are not in."""
    is_for_gm = contest.intent is not None and contest.intent.sight is Sight.GM
    return is_for_gm or character in contest.unaware or (contest.is_private and character != contest.attack.character)


class StressRoller(SheetRoller[StressContest]):
    """Runs a contest with Stress Dice. Nobody is shown or asked anything about a roll that is hidden from them."""

    def __init__(self, world: World, holder: HoldsDice) -> None:
        super().__init__(world)
        self.holder = holder

    def keep(self, contest: StressContest, throw: Throw, roll: Roll) -> Kept | None:
        if not throw.character or not roll.offers_choice:
            return roll.highest()
        sensible = sensible_keep(self.world, contest, throw, roll)
        kept = kept_by_order(self.world, throw.character, roll, sensible)
        return kept or (sensible if _is_hidden_from(contest, throw.character) else None)

    def order_for(self, contest: StressContest, reaction: Reaction) -> Policy:
        is_hidden = _is_hidden_from(contest, reaction.character) and not is_npc(self.world, reaction.character)
        return Policy.NEVER if is_hidden else reaction.order

    def is_held(self, contest: StressContest) -> bool:
        return bool(contest.undecided)

    def on_rolled(self, contest: StressContest, throw: Throw) -> None:
        world, character = self.world, throw.character
        if not character or not throw.roll or _is_hidden_from(contest, character):
            return
        if not throw.kept:
            self._ask(contest, character, dice_shown(world, self.holder, contest, throw))
        # The GM gets an NPC's finished roll in detail, and needs no second copy.
        elif not is_npc(world, character):
            keeper = keeper_of(world, character)
            world.emit(DiceKept(name_of(world, character), throw.title, throw.roll, throw.kept), keeper)
            world.emit(dice_shown(world, self.holder, contest, throw), keeper)

    def on_tied(self, contest: StressContest) -> None:
        for throw in contest.throws:
            if throw.character and not _is_hidden_from(contest, throw.character):
                self.world.emit(Tied(), keeper_of(self.world, throw.character))

    def on_asked(self, contest: StressContest, reaction: Reaction) -> None:
        world, character = self.world, reaction.character
        offer = RerollOffered(self.holder.id, character, name_of(world, character), reaction.name)
        contest.offered_at[character] = world.serial
        self._ask(contest, character, offer)

    def on_taking(self, contest: StressContest, reaction: Reaction) -> None:
        world, character = self.world, reaction.character
        world.emit(Rerolled(name_of(world, character), reaction.name), keeper_and_gms(world, character))

    def offer_guards(self, contest: StressContest) -> None:
        for instigator in contest.undecided:
            contest.offered_at[instigator] = self.world.serial
            self._ask(contest, instigator, GuardOffered(self.holder.id, instigator, name_of(self.world, instigator)))

    def _ask(self, contest: StressContest, character: int, question: Event) -> None:
        """Ask their keeper, since a target who is still to act gets no new panel. A GM who rolls for an NPC has one."""
        world = self.world
        if not (world.sees_gm_secrets and character == contest.attack.character and is_npc(world, character)):
            world.emit(question, keeper_of(world, character))
