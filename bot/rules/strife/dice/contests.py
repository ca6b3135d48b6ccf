"""Running a contest: rolling its dice, waiting for choices, and resolving whatever it was rolled for."""

from bot.engine import conflicts
from bot.engine.characters import name_of
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.l5r.outsiders import kept_from
from bot.rules.l5r.state import Sight
from bot.rules.strife import debate_sync, recovery, resolution, stances
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.dice.roller import StressRoller
from bot.rules.strife.duel import steps, terms_contest
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.intents import Deed, ForAction, ForDebate, ForRest, ForTerms, Intent
from bot.rules.strife.state import HoldsDice, LoneRoll, Scene, StressContest, as_scene


def roll(world: World, holder: HoldsDice | None, *contests: StressContest) -> None:
    """Roll the contests, and `advance` them. With no `holder`, a `LoneRoll` is made to hold the dice."""
    if not contests:
        return
    holder = holder or _lone_roll(world, contests[0])
    holder.contests += contests
    for contest in contests:
        if isinstance(holder, Scene):
            stances.use_next_roll_bonuses(holder, contest)
        StressRoller(world, holder).offer_guards(contest)
    advance(world, holder, contests[0])


def _lone_roll(world: World, contest: StressContest) -> LoneRoll:
    title = LoneRoll.title_for(name_of(world, contest.attack.character), contest)
    return conflicts.create(world, LoneRoll(title=title), _room_to_wait_in(world, contest.intent))


def _room_to_wait_in(world: World, intent: Intent | None) -> Room | None:
    """The room for a lone roll, or None for the caller's. A hidden /roll, or one for all, leaves a public thread."""
    if intent is None:
        return None
    if world.here and world.here.private:
        return world.here.but(hidden=intent.is_private)
    if intent.is_private:
        return Room(channel=0, private=True, hidden=True)
    return Room(channel=0) if world.here and intent.deed is Deed.ROLL and intent.sight is Sight.EVERYONE else None


def advance(world: World, holder: HoldsDice, contest: StressContest) -> None:
    """Go on until someone has a choice to make, or else resolve the contest. A duel's contests resolve together."""
    purpose, scene = contest.purpose, as_scene(holder)
    if isinstance(purpose, ForDebate):
        debate_sync.report_kept(world, purpose, contest)
        return
    together = list(holder.contests) if isinstance(holder, Duel) else [contest]
    if not StressRoller(world, holder).advance(*together):
        return
    for each in together:
        bookkeeping.remove_contest(world, holder, each)
        bookkeeping.report_in_detail(world, each)
    if isinstance(holder, Duel):
        roll(world, holder, *steps.resolve(world, holder, together))
    elif isinstance(purpose, ForAction):
        with kept_from(world, contest.unaware):
            resolution.resolve(world, scene, purpose, contest)
    elif isinstance(purpose, ForRest):
        recovery.resolve(world, scene, purpose, contest)
    elif isinstance(purpose, ForTerms) and scene:
        terms_contest.resolve(world, scene, contest)
