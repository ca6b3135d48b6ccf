"""What every request within a debate has in common."""

from bot.engine.characters import name_of
from bot.engine.moves import Expiry, InConflict, Play, Ruling
from bot.engine.refusal import Refusal
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.rules.debate.state import Debate, Faction, Phase

PHASE_REFUSALS = {
    Phase.GATHERING: "The debate has not begun. The GM starts it with /debate begin.",
    Phase.ROLLING: "This round's dice are already out. Wait for the next round.",
    Phase.SUSPENDED: "The debate is suspended until the duel is settled.",
}


class InRound(InConflict[Debate]):
    """A request whose control lasts for the round in which it was drawn, whatever is declared meanwhile."""

    def is_current(self, world: World, stamp: int) -> bool:
        debate = world.find(Debate, self.conflict)
        if debate is None:
            return not self.conflict
        return stamp >= max(debate.opened, world.get(Waiting, debate.id).epoch)

    def between_rounds(self, world: World) -> Debate:
        """The debate, or a refusal unless it is taking declarations or under review."""
        debate = self.conflict_in(world)
        if debate.phase in PHASE_REFUSALS:
            raise Refusal(PHASE_REFUSALS[debate.phase])
        return debate


class MemberMove(InRound, Play[Debate]):
    # A declaration can be changed, so no move of the member's own expires it. `InRound` adds the round's end.
    expires = Expiry.WITH_UNDO

    def side(self, world: World) -> Faction:
        faction = self.conflict_in(world).faction_of(self.actor)
        if faction is None:
            raise Refusal(f"{name_of(world, self.actor)} is in no faction of this debate. /debate join joins one.")
        return faction


class RoundRuling(InRound, Ruling[Debate]):
    """A GM's move whose control lasts for the round."""


def faction_numbered(debate: Debate, id_: int) -> Faction:
    faction = next((faction for faction in debate.remaining if faction.id == id_), None)
    if faction is None:
        raise Refusal("That faction is no longer in the debate. /debate status shows who is.")
    return faction
