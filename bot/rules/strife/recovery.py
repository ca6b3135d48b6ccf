"""What relaxation, Meditation and a Tea Ceremony roll, and what they restore."""

from bot.engine.characters import name_of
from bot.engine.world import World
from bot.rules.l5r.contest import Throw, plan_throw
from bot.rules.l5r.modifiers import Attempt, Modifier
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.traits import Trait
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.events import Rested
from bot.rules.strife.intents import ForRest, Practice, Rest, RestAim
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import cool_down, relieve, report_void
from bot.rules.strife.stances import scene_modifiers
from bot.rules.strife.state import Scene, StressContest, StrifeSettings

TN = 15
RELAXATION_STRIFE = 2
SECOND_ATTEMPT_PENALTY = 10
SKILLS = {Practice.MEDITATION: "Meditation", Practice.FASTING: "Meditation", Practice.TEA: "Tea Ceremony"}
CALMING_EMPHASES = {Practice.MEDITATION: "Still Mind", Practice.TEA: "Relaxing"}


def amounts_restored(aim: RestAim, void: int, rank: int, raises: int) -> tuple[int, int]:
    """The Strife removed and the Void Points regained, given the roller's Void Ring and skill rank."""
    more = raises // 2
    if aim is RestAim.STRIFE:
        return (2 * void + rank if rank >= 7 else void + (rank if rank >= 3 else rank // 2)) + void * more, 0
    if aim is RestAim.VOID:
        return 0, (3 if rank >= 7 else 2 if rank >= 3 else 1) + more
    return (void + rank + void * more, 1) if aim is RestAim.BOTH else (void + rank, 1 + more)


def may_relax(world: World, character: int) -> bool:
    return sheet(world, character).used(Practice.RELAXATION, Per.DAY) < world.ensure(StrifeSettings).relaxations


def relax(world: World, company: list[int]) -> None:
    host, *guests = (name_of(world, id_) for id_ in company)
    world.emit(Rested(host, Practice.RELAXATION, tuple(guests), strife=RELAXATION_STRIFE))
    for id_ in company:
        sheet(world, id_).use(Practice.RELAXATION, Per.DAY)
        relieve(world, id_, RELAXATION_STRIFE, "relaxation")
        cool_down(world, id_)


def _attempt(world: World, host: int, rest: Rest) -> Attempt:
    skill = SKILLS[rest.practice]
    if rest.practice is Practice.FASTING:
        return Attempt(skill, Trait.STAMINA, "Fasting", rest.raises, rest.void)
    emphases = [] if rest.aim is RestAim.VOID else [CALMING_EMPHASES[rest.practice]]
    if rest.aim is not RestAim.STRIFE:
        emphases.append("Void Recovery")
    emphasis = max(emphases, key=lambda name: sheet(world, host).has_emphasis(skill, name))
    return Attempt(skill, Trait.VOID, emphasis, rest.raises, rest.void)


def throw_for(world: World, scene: Scene | None, host: int, rest: Rest) -> Throw:
    attempt, is_master = _attempt(world, host, rest), sheet(world, host).skill(SKILLS[rest.practice]) >= 5
    extra = list(scene_modifiers(world, scene, host, attempt, None))
    if rest.practice is Practice.FASTING and is_master:
        extra.append(Modifier("Rank 5 mastery", tn=-5))
    if rest.again and not (rest.practice is Practice.TEA and is_master):
        extra.append(Modifier("Second attempt", tn=SECOND_ATTEMPT_PENALTY))
    return plan_throw(world, host, attempt, 0, extra, base=TN, title=attempt.skill)


def gains(world: World, purpose: ForRest, throw: Throw) -> tuple[int, int, int]:
    """What a success gives: Strife removed, Void Points regained, and days without food."""
    own, raises = sheet(world, throw.character), throw.plan.effect_raises
    if purpose.practice is Practice.FASTING:
        return 0, 0, 1 + raises
    return *amounts_restored(purpose.aim, own.void, own.skill(SKILLS[purpose.practice]), raises), 0


def resolve(world: World, scene: Scene | None, purpose: ForRest, contest: StressContest) -> None:
    throw, skill = contest.attack, SKILLS[purpose.practice]
    won, (host, *guests) = contest.succeeded(throw), (name_of(world, id_) for id_ in contest.involved)
    strife, void, days = gains(world, purpose, throw) if won else (0, 0, 0)
    world.emit(Rested(host, purpose.practice, tuple(guests), throw.total, won, strife, void, days))
    bookkeeping.pay_all(world, scene, contest)
    for id_ in contest.involved:
        relieve(world, id_, strife, skill)
        if void:
            sheet(world, id_).set_void_points(sheet(world, id_).void_points + void)
            report_void(world, id_, skill)
