"""A duel's three steps: what each rolls, and what follows from it."""

from dataclasses import replace

from bot.engine.characters import name_of
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.contest import ChoiceLost, Throw, plan_throw
from bot.rules.l5r.modifiers import Attempt, Modifier, named_sheet
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.traits import Trait
from bot.rules.strife import resolution, riders
from bot.rules.strife.dice import bookkeeping, roll_plans
from bot.rules.strife.duel import events, lobby
from bot.rules.strife.duel.state import Duel, Duellist, Fact, Step
from bot.rules.strife.intents import ASSESSMENT, Deed, Flag, ForDuel, Intent, Rider
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import keeper_and_gms
from bot.rules.strife.stances import scene_modifiers
from bot.rules.strife.state import StressContest
from bot.rules.strife.unmasking import COMBAT_ARMOR

SKILL = "Iaijutsu"
FOCUS = Attempt(SKILL, Trait.VOID, "Focus", contested=True)
STRIKE = Attempt(SKILL, Trait.REFLEXES)
# An Assessment that beats the other by this much gives the edge.
EDGE_MARGIN = 10
EDGE = Modifier("The better Assessment", rolled=1, kept=1)
# A Focus won by this much strikes first, and each further such margin is a Free Raise.
FIRST_STRIKE_MARGIN = 5


def armor_tn(world: World, duellist: Duellist) -> int:
    own = sheet(world, duellist.character)
    return max(own.armor_tn, 5 + 5 * own.trait(Trait.REFLEXES)) - (COMBAT_ARMOR if duellist.has_opening else 0)


def fact_about(theirs: L5RSheet, fact: Fact) -> str:
    facts = {
        Fact.VOID: theirs.void,
        Fact.REFLEXES: theirs.trait(Trait.REFLEXES),
        Fact.RANK: theirs.skill(SKILL),
        Fact.EMPHASES: ", ".join(theirs.emphases(SKILL)),
        Fact.VOID_POINTS: theirs.void_points,
    }
    return str(facts[fact])


def learn(world: World, duel: Duel, duellist: Duellist, facts: list[Fact]) -> None:
    other = duel.opponent(duellist).character
    found = {fact: fact_about(sheet(world, other), fact) for fact in facts}
    duellist.learned |= found
    duellist.facts_due -= len(found)
    learned = events.Learned(name_of(world, duellist.character), name_of(world, other), tuple(found.items()))
    world.emit(learned, keeper_and_gms(world, duellist.character))


def open_step(world: World, duel: Duel, step: Step) -> None:
    """Begin a step. Each counts as a round, so a Void Point may be spent in each."""
    duel.step = step
    for duellist in duel.participants:
        duellist.declared, duellist.has_opening = None, False
        sheet(world, duellist.character).refresh(Per.ROUND)


def begin(world: World, duel: Duel) -> None:
    names = tuple(name_of(world, duellist.character) for duellist in duel.participants)
    world.emit(events.DuelBegan(names, duel.terms.to_the_death))
    open_step(world, duel, Step.ASSESSMENT)


def _as_assessment(duel: Duel, duellist: Duellist, intent: Intent) -> Intent:
    other = duel.opponent(duellist).character
    aimed = tuple(
        rider.model_copy(update={"target": rider.target or (duellist.character if rider.deed is Deed.CALM else other)})
        for rider in intent.riders
    )
    return intent.but(deed=Deed.TECHNIQUE, technique=ASSESSMENT, target=other, riders=aimed)


def throw_for(world: World, duel: Duel, duellist: Duellist, intent: Intent) -> Throw:
    """This step's roll, with those Raises and that Void Point. It changes nothing, so panels use it too."""
    character, other = duellist.character, duel.opponent(duellist)
    if duel.step is Step.ASSESSMENT:
        return roll_plans.prepare(world, None, character, _as_assessment(duel, duellist, intent), None)
    is_focus = duel.step is Step.FOCUS
    attempt = replace(FOCUS if is_focus else STRIKE, raises=intent.raises, void=intent.void)
    extra = list(scene_modifiers(world, None, character, attempt, None))
    if is_focus and duellist.has_edge:
        extra.append(EDGE)
    if not is_focus and duellist.free_raises:
        extra.append(Modifier("The better Focus", free_raises=duellist.free_raises))
    base = None if is_focus else armor_tn(world, other)
    return plan_throw(world, character, attempt, other.character, extra, base=base, title=duel.step.title())


def check(world: World, duel: Duel, duellist: Duellist, intent: Intent) -> None:
    if duel.step is Step.ASSESSMENT:
        assessment = _as_assessment(duel, duellist, intent)
        roll_plans.check(world, None, duellist.character, assessment, None)
        if duel.terms.to_the_death and Flag.MERCIFUL in intent.flags:
            raise Refusal("Nobody fights a duel to the death without meaning to kill. Leave that out.")
        return
    if intent.riders:
        raise Refusal("A maneuver can be added only to the Assessment. Leave it out.")
    if intent.flags or intent.switches:
        raise Refusal("Only the Assessment takes extras. Leave them out.")
    if intent.raises and duel.step is Step.FOCUS:
        raise Refusal("Raises buy nothing on the Focus. Leave them out.")
    plans.check(named_sheet(world, duellist.character), throw_for(world, duel, duellist, intent).plan)


def _is_possible(world: World, duel: Duel, duellist: Duellist, intent: Intent) -> bool:
    try:
        check(world, duel, duellist, intent)
    except Refusal:
        return False
    return True


def _legal_intent(world: World, duel: Duel, duellist: Duellist) -> Intent:
    """The sealed intent, less a Void Point that can no longer be spent and any Raises that depended on it."""
    sealed = duellist.declared or Intent()
    possible = (each for each in (sealed, sealed.but(void=False)) if _is_possible(world, duel, duellist, each))
    intent = duellist.declared = next(possible, Intent(speech=sealed.speech))
    loses_void = intent.void != sealed.void
    loses_raises = (intent.raises, intent.riders) != (sealed.raises, sealed.riders)
    if loses_void or loses_raises:
        lost = ChoiceLost(name_of(world, duellist.character), loses_void, loses_raises)
        world.emit(lost, keeper_and_gms(world, duellist.character))
    return intent


def _contest(world: World, duel: Duel, *duellists: Duellist) -> StressContest:
    unpaid = (throw_for(world, duel, each, _legal_intent(world, duel, each)) for each in duellists)
    made = [bookkeeping.pay_up_front(world, None, throw) for throw in unpaid]
    purpose = ForDuel(total_matters=duel.step is not Step.STRIKE)
    contest = StressContest(purpose=purpose, throws=made, breaks_ties=False, involved=duel.cast())
    if duel.step is Step.ASSESSMENT:
        resolution.alert_instigators(world, contest, _riders(duel, duellists[0]))
    return contest


def _riders(duel: Duel, duellist: Duellist) -> tuple[Rider, ...]:
    return _as_assessment(duel, duellist, duellist.declared or Intent()).riders


def contests_due(world: World, duel: Duel) -> list[StressContest]:
    """What is rolled once both have sealed. Whoever strikes first rolls alone."""
    if duel.undeclared:
        return []
    if duel.step is Step.FOCUS:
        return [_contest(world, duel, *duel.participants)]
    first = [each for each in duel.participants if each.strikes_first and duel.step is Step.STRIKE]
    return [_contest(world, duel, duellist) for duellist in first or duel.participants]


def resolve(world: World, duel: Duel, contests: list[StressContest]) -> list[StressContest]:
    """Show the step's rolls together, and move on. Returns the second duellist's Strike, if that is now due."""
    results = {}
    for contest in contests:
        for throw in contest.throws:
            intent, name = duel.participant(throw.character).declared or Intent(), name_of(world, throw.character)
            total, won = throw.score if duel.step is Step.FOCUS else throw.total, contest.succeeded(throw)
            results[throw.character] = events.Result(name, total, won, intent.raises, intent.speech)
    step = duel.step
    resolvers = {Step.ASSESSMENT: _resolve_assessment, Step.FOCUS: _resolve_focus, Step.STRIKE: _resolve_strike}
    resolvers[step](world, duel, results)
    for contest in contests:
        bookkeeping.pay_all(world, None, contest)
    if step is Step.STRIKE:
        return _after_a_strike(world, duel)
    for contest in contests if step is Step.ASSESSMENT else ():
        _reward_assessment(world, duel, contest)
    open_step(world, duel, Step.FOCUS if step is Step.ASSESSMENT else Step.STRIKE)
    return []


def _leader(duel: Duel, results: dict[int, events.Result]) -> tuple[Duellist, int]:
    """Whoever has the higher total, and by how much."""
    behind, ahead = sorted(duel.participants, key=lambda each: results[each.character].total)
    return ahead, results[ahead.character].total - results[behind.character].total


def _resolve_assessment(world: World, duel: Duel, results: dict[int, events.Result]) -> None:
    leader, lead = _leader(duel, results)
    leader.has_edge = lead >= EDGE_MARGIN
    world.emit(events.Assessed(tuple(results.values()), results[leader.character].name if leader.has_edge else ""))


def _reward_assessment(world: World, duel: Duel, contest: StressContest) -> None:
    duellist = duel.participant(contest.attack.character)
    its_riders = _riders(duel, duellist)
    riders.pay_on_assessment(world, duellist.character, its_riders)
    if contest.succeeded(contest.attack):
        intent = _as_assessment(duel, duellist, duellist.declared or Intent())
        raises = roll_plans.own_raises(world, None, duellist.character, intent, contest.attack.plan)
        duellist.facts_due = min(len(Fact), 1 + raises)
        if duellist.facts_due == len(Fact):
            learn(world, duel, duellist, list(Fact))
        riders.resolve(world, None, contest, its_riders, 0, contest.guarded)


def _resolve_focus(world: World, duel: Duel, results: dict[int, events.Result]) -> None:
    leader, lead = _leader(duel, results)
    leader.strikes_first = lead >= FIRST_STRIKE_MARGIN
    leader.free_raises = max(0, lead // FIRST_STRIKE_MARGIN - 1)
    first = results[leader.character].name if leader.strikes_first else ""
    world.emit(events.Focused(tuple(results.values()), first, leader.free_raises))


def _resolve_strike(world: World, duel: Duel, results: dict[int, events.Result]) -> None:
    for duellist in duel.participants:
        if duellist.character in results:
            duellist.has_hit = results[duellist.character].succeeded
    world.emit(events.Struck(tuple(results.values())))


def _after_a_strike(world: World, duel: Duel) -> list[StressContest]:
    hits = [each for each in duel.participants if each.has_hit]
    if hits and not duel.terms.to_the_death:
        is_together = not any(each.strikes_first for each in duel.participants)
        lobby.conclude(world, duel, None if is_together else hits[0].side)
        return []
    if yet_to_strike := [each for each in duel.participants if each.has_hit is None]:
        return [_contest(world, duel, *yet_to_strike)]
    duel.step = Step.RULING
    world.emit(events.LeftToTheGm(both_missed=not hits))
    return []
