"""An NPC's declaration in a hosted debate. Debate's NPC code picks the action, and this adds a stance and riders."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.engine.absence.away import is_away
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.debate.actions import Declare, awaited_members
from bot.rules.debate.host_api import ActionEstimate, best_action, estimate_action
from bot.rules.debate.state import Debate, Faction
from bot.rules.strife import debate_sync, riders, turns
from bot.rules.strife.debate_host import trial_stance
from bot.rules.strife.intents import Deed, Rider, Stance
from bot.rules.strife.npc_estimates import UNLIKELY, VICTORY
from bot.rules.strife.npc_tactics import Tactician
from bot.rules.strife.stances import STANCES
from bot.rules.strife.state import Participant, Scene

# The declarations that are offered as candidates, best first.
MOST_OFFERED = 3


def _rider_options(tactician: Tactician, case: ActionEstimate) -> Iterator[tuple[float, int, tuple[Rider, ...]]]:
    """Each option's worth on a success, the Raises that it adds (the target's stance included), and its riders."""
    yield 0, 0, ()
    spare = case.plan.spare_raises(tactician.own.void)
    for other, foe in tactician.foes:
        target, effects = other.character, STANCES[other.stance]
        stance_raises = 0 if target == case.move.person else effects.raises - effects.free_raises
        most, to_expose = spare - max(0, stance_raises), foe.raises_to_expose(case.tn)
        for raises in range(most + 1):
            incite = (Rider(deed=Deed.INCITE, target=target, raises=raises),) if raises else ()
            if foe.worth(raises):
                yield foe.worth(raises), raises + stance_raises, incite
            if raises + to_expose <= most and (exposed := foe.chance_exposed(raises)) > UNLIKELY:
                expose = Rider(deed=Deed.EXPOSE, target=target, raises=to_expose)
                worth = exposed * foe.prize + (1 - exposed) * foe.worth(raises)
                yield worth, raises + to_expose + stance_raises, (*incite, expose)


def _weigh_options(
    world: World, scene: Scene, debate: Debate, side: Faction, best: Declare
) -> Iterator[tuple[float, Declare, tuple[Rider, ...]]]:
    """Each stance and set of riders, valued in points of Strife. Taking all of a rival's Support is a `VICTORY`."""
    tactician, rival = Tactician(world, scene, best.actor), debate.faction(best.faction)
    for stance in tactician.stances:
        with trial_stance(tactician.me, stance, ()):
            case = estimate_action(world, debate, side, best.but(stance=stance))
        if case is None:
            continue
        price = tactician.price(stance, case.plan.pool, void=False)
        for worth, raises, attached in _rider_options(tactician, case):
            landing = (
                chance * (taken * VICTORY + min(worth, (1 - taken) * VICTORY))
                for damage, chance in case.damages(raises)[1:]
                for taken in (min(1, damage / max(1, rival.support)),)
            )
            yield price + sum(landing), case.move, attached
    if not tactician.me.has_chosen:
        yield tactician.void_turn_value(), Declare(conflict=debate.id, actor=best.actor, stance=Stance.VOID), ()


def _with_riders(world: World, participant: Participant, move: Declare, attached: tuple[Rider, ...]) -> Declare | None:
    """The move with those riders as text. None if it is not allowed, or an odd name makes the text parse wrongly."""
    text = ", ".join(riders.as_typed(world, rider) for rider in attached)
    with suppress(Refusal), trial_stance(participant, Stance(move.stance), attached):
        if riders.parse(world, text) == attached and move.is_possible(world):
            return move.but(rider=text)
    return None


def best_declarations(world: World, scene: Scene, actor: int) -> Iterator[Declare]:
    """The NPC's best legal declarations, best first, and then a pass."""
    debate, participant = debate_sync.hosted_debate(world, scene), scene.participant(actor)
    side, usual = debate_sync.undeclared_faction(world, scene, actor), turns.usable_stance(participant, (Stance.VOID,))
    if debate is None or side is None or usual is Stance.VOID:
        return
    with trial_stance(participant, usual, ()):
        best = best_action(world, debate, actor)
    weighed = sorted(_weigh_options(world, scene, debate, side, best.move), key=lambda each: -each[0]) if best else []
    allowed = (_with_riders(world, participant, move, attached) for _, move, attached in weighed)
    yield from islice(filter(None, allowed), MOST_OFFERED)
    yield Declare(conflict=debate.id, actor=actor, stance=usual)


def sensible_declaration(world: World, scene: Scene, actor: int) -> Declare | None:
    """What the bot declares for `actor`, or None to leave it to a player who is here or to the usual speaker."""
    faction = debate_sync.undeclared_faction(world, scene, actor)
    if faction is None:
        return None
    ready = [participant.character for participant in scene.contenders if not participant.has_acted]
    speakers = [id_ for id_ in awaited_members(world, faction) if id_ in ready]
    speakers = [id_ for id_ in speakers if not is_away(world, id_)] or speakers
    return None if speakers and actor not in speakers else next(best_declarations(world, scene, actor), None)
