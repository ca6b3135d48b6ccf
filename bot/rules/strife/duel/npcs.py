"""How an NPC fights a duel, from its own sheet and what the table has seen."""

from collections.abc import Iterator

from bot.engine.characters import Temperament, temperament_of
from bot.engine.moves import Move
from bot.engine.world import World
from bot.rules.l5r import odds
from bot.rules.strife import schools
from bot.rules.strife.duel import steps
from bot.rules.strife.duel.actions import Concede, SealRoll
from bot.rules.strife.duel.state import Duel, Duellist, Step
from bot.rules.strife.intents import Deed, Rider
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import needs_calming

# An NPC adds a rider only while the roll stays this likely against an opponent of its own Insight Rank.
SAFE_ENOUGH = 0.75
# The Free Raises with which the other must strike first for a cautious duellist to concede.
FREE_RAISES_TO_CONCEDE = 1


def _calming_rolls(world: World, duel: Duel, duellist: Duellist, seal: SealRoll) -> Iterator[SealRoll]:
    """Assessments with a Calming Breath on the NPC itself, if its school allows that and it needs calming."""
    own = sheet(world, duellist.character)
    for deed, ability in schools.duel_riders(own):
        if deed is Deed.CALM and needs_calming(own):
            for raises in range(own.void, 0, -1):
                move = seal.but(riders=(Rider(deed=deed, raises=raises),), flags=tuple(filter(None, [ability.needs])))
                plan = steps.throw_for(world, duel, duellist, move.intent()).plan.known()
                if odds.chance(plan.pool, plan.tn(10 + 5 * own.insight)) >= SAFE_ENOUGH:
                    yield move


def sensible_move(world: World, duel: Duel, duellist: Duellist) -> Move:
    """Void Points go on the Focus first and then on the Strike. The bold spend one on every roll."""
    own, temperament = sheet(world, duellist.character), temperament_of(world, duellist.character)
    seal, other = SealRoll(conflict=duel.id, actor=duellist.character), duel.opponent(duellist)
    is_outmatched = other.strikes_first and (other.free_raises >= FREE_RAISES_TO_CONCEDE or duel.terms.to_the_death)
    if temperament is Temperament.CAUTIOUS and is_outmatched:
        return Concede(conflict=duel.id, actor=duellist.character)
    if duel.step is Step.ASSESSMENT:
        seal = seal.but(void=temperament is Temperament.BOLD or own.void_points > 2)
        ideas = [*_calming_rolls(world, duel, duellist, seal), seal]
    else:
        ideas = [seal.but(void=True)]
    return next((idea for idea in ideas if idea.allowed(world)), seal.but(void=False))
