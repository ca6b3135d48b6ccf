"""Using a Reputation, which moves counters and costs no action."""

from bot.engine.characters import name_of
from bot.engine.moves import Expiry, Play
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.repartee.events import ReputationUsed
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from bot.rules.repartee.view import side_view


def applicable_reputation(world: World, repartee: Repartee, actor: int) -> int:
    company = (world.get(VersaillesSheet, id_) for id_ in repartee.cast() if id_ != actor)
    sheet = world.get(VersaillesSheet, actor)
    return sheet.best_reputation(company) if sheet.reputations else 0


def check_reputation(world: World, repartee: Repartee, actor: int, counters: int | None) -> int:
    """Refuse an illegal use. Otherwise return how many counters to move: those asked for, or all that it gives."""
    name = name_of(world, actor)
    if repartee.participant(actor).used_reputation:
        raise Refusal(f"{name} has used a Reputation already, and it is once a repartee.")
    if not (best := applicable_reputation(world, repartee, actor)):
        raise Refusal(
            f"{name} has no Reputation with the class, rank, guild or family of anyone present. Play without one."
        )
    if counters is not None and not 1 <= counters <= best:
        usable = f"1 to {best} counters" if best > 1 else "1 counter"
        raise Refusal(f"{name}'s highest Reputation here is {best}, so use {usable}.")
    return counters or best


class UseReputation(ReadsOldReferences, Play[Repartee], verb="repartee.reputation"):
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s use of a Reputation"

    side: int = 0
    remove: bool = False
    counters: int | None = None
    side_name: str = ""

    def chosen_side(self, repartee: Repartee) -> Side:
        if self.remove:
            targets = [side for side in repartee.face_up if side.counters]
            return repartee.face_up_side(self.side, self.side_name, targets[0] if len(targets) == 1 else None)
        return repartee.side_to_help(self.actor, self.side, self.side_name)

    def summary(self, world: World) -> str:
        side = self.chosen_side(self.conflict_in(world))
        return f"Use a Reputation {'against' if self.remove else 'for'} “{clipped(side.text)}”"

    def check(self, world: World) -> None:
        repartee = self.conflict_in(world)
        check_reputation(world, repartee, self.actor, self.counters)
        side = self.chosen_side(repartee)
        if self.actor == repartee.instigator and (self.remove or side is not repartee.side_of(self.actor)):
            raise Refusal("The Instigator's Reputation can only add counters to their own side.")
        if self.remove and not side.counters:
            raise Refusal(f"“{side.text}” has no counters to remove. Add to another side instead.")

    def apply(self, world: World) -> None:
        repartee = self.conflict_in(world)
        side, counters = self.chosen_side(repartee), check_reputation(world, repartee, self.actor, self.counters)
        change = -min(counters, side.counters) if self.remove else counters
        side.counters += change
        repartee.participant(self.actor).used_reputation = True
        world.emit(ReputationUsed(name_of(world, self.actor), side_view(world, side), change))
