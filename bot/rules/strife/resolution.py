"""Carrying out a checked intent: building its contest, and applying the result once the dice are kept."""

from bot.engine.characters import name_of, owner_of
from bot.engine.events import CALLER, GMS, TABLE
from bot.engine.world import World
from bot.rules.l5r import plans, resisting
from bot.rules.l5r.audiences import SentToGm, without_sheets
from bot.rules.l5r.contest import Throw, plan_throw
from bot.rules.l5r.modifiers import NamedSheet, named_sheet
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.results import plausible_total, result_of, total_told
from bot.rules.l5r.rolling import TechniqueUsed, tell_technique_worked
from bot.rules.l5r.sheet_parts import Policy
from bot.rules.l5r.state import Sight
from bot.rules.l5r.void import why_no_void
from bot.rules.strife import events, impressions, maneuvers, riders, schools, turns
from bot.rules.strife.dice import bookkeeping, roll_plans
from bot.rules.strife.dice.outside_scenes import has_stress_dice
from bot.rules.strife.heat import heat
from bot.rules.strife.intents import Deed, Flag, ForAction, Intent, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import MANEUVERS
from bot.rules.strife.sheet_changes import (
    change_standing,
    inflict,
    keeper_and_gms,
    relieve,
    report_standing,
    report_void,
    spend_void_on,
)
from bot.rules.strife.stances import STANCES, scene_modifiers
from bot.rules.strife.state import Participant, Scene, StressContest, present_in


def contest_for(world: World, scene: Scene | None, actor: int, intent: Intent, stance: Stance | None) -> StressContest:
    """The contest for an intent, paid for and ready to roll."""
    made = [bookkeeping.pay_up_front(world, scene, roll_plans.prepare(world, scene, actor, intent, stance))]
    unaware = [intent.target] if intent.target and _is_unaware(world, scene, actor, intent) else []
    if defence := defence_against(world, scene, actor, intent, by_order=not (intent.is_private or unaware)):
        made.append(defence)
        if defence.character:
            _pay_for_defence(world, scene, defence)
    named = [actor, intent.target, *(rider.target for rider in intent.riders)]
    purpose = ForAction(intent=intent, heat=heat(world, scene) if scene else 0)
    contest = StressContest(purpose=purpose, throws=made, involved=[id_ for id_ in dict.fromkeys(named) if id_])
    contest.unaware = unaware
    alert_instigators(world, contest, (intent.as_maneuver(), *intent.riders))
    return contest


def _is_unaware(world: World, scene: Scene | None, actor: int, intent: Intent) -> bool:
    if intent.is_private:
        return owner_of(world, intent.target) != owner_of(world, actor)
    return scene is None and is_outside(world, world.room, intent.target, actor)


def defence_against(world: World, scene: Scene | None, actor: int, intent: Intent, *, by_order: bool) -> Throw | None:
    """The opposing throw, if any, with the scene's modifiers. It is not yet checked or paid for."""
    defence = roll_plans.resistance(world, actor, intent)
    if defence is None or not defence.character:
        return defence
    # `by_order` is off for a hidden roll, since following a standing order tells its owner that there was a roll.
    if by_order:
        defence = resisting.with_void_by_order(world, defence)
    defender, attempt = defence.character, defence.plan.attempt
    participant, extra = present_in(scene, defender), list(defence.extra)
    if participant or intent.sight is None or has_stress_dice(world, defender):
        extra += scene_modifiers(world, scene, defender, attempt, participant.stance if participant else None)
    return plan_throw(world, defender, attempt, actor, extra, title="resistance to " + name_of(world, actor))


def _pay_for_defence(world: World, scene: Scene | None, defence: Throw) -> None:
    plans.check(named_sheet(world, defence.character), defence.plan)
    bookkeeping.pay_up_front(world, scene, defence)
    if defence.plan.attempt.void:
        report_void(world, defence.character, defence.title)


def alert_instigators(world: World, contest: StressContest, tried: tuple[Rider, ...]) -> None:
    """Each target of a Gauge who could spend a Void Point against it follows their standing order, or is asked."""
    for id_ in dict.fromkeys(rider.target for rider in tried if rider.deed is Deed.GAUGE and rider.target):
        order = Policy.NEVER if id_ in contest.unaware else order_against_gauge(world, id_)
        if order is Policy.ALWAYS:
            guard_against_gauge(world, contest, id_)
        elif order is Policy.ASK:
            contest.undecided.append(id_)


def order_against_gauge(world: World, character: int) -> Policy:
    who = named_sheet(world, character)
    return (
        who.sheet.void_reactions if schools.INSCRUTABLE.known_by(who.sheet) and not why_no_void(who) else Policy.NEVER
    )


def guard_against_gauge(world: World, contest: StressContest, instigator: int) -> None:
    spend_void_on(world, instigator, f"{schools.INSCRUTABLE.name} against a Gauge")
    contest.guarded.append(instigator)
    if contest.intent and (contest.intent.deed, contest.intent.target) == (Deed.GAUGE, instigator):
        contest.attack.base = (contest.attack.base or 0) + schools.INSCRUTABLE_TN


def own_maneuver(world: World, scene: Scene | None, intent: Intent, throw: Throw) -> Rider:
    """The intent's own maneuver. Its size is the rank of the skill rolled, plus the Raises not spent on riders."""
    rank = sheet(world, throw.character).skill(throw.plan.attempt.skill)
    return intent.as_maneuver(rank + roll_plans.own_raises(world, scene, throw.character, intent, throw.plan))


def resolve(world: World, scene: Scene | None, purpose: ForAction, contest: StressContest) -> None:
    intent, mine = purpose.intent, contest.attack
    actor, skill, maneuver = mine.character, mine.plan.attempt.skill, own_maneuver(world, scene, intent, mine)
    won = contest.succeeded(mine) and maneuvers.meets_hidden_condition(world, scene, maneuver)
    _report_roll(world, scene, intent, contest, won=won)
    bookkeeping.pay_all(world, scene, contest)
    if scene and not intent.is_private:
        impressions.note_roll(world, scene, intent, mine, won=won)
    if intent.is_assessment:
        riders.pay_on_assessment(world, actor, intent.riders)
    if won and intent.deed in MANEUVERS:
        maneuvers.announce(world, maneuver)
        maneuvers.take_effect(world, scene, actor, maneuver, skill, purpose.heat)
    elif won and intent.deed is Deed.TECHNIQUE:
        _use_technique(world, scene, actor, intent, purpose.heat)
    if won:
        riders.resolve(world, scene, contest, intent.riders, purpose.heat, contest.guarded)
    if scene and Flag.SOOTHE in intent.flags:
        soothe(world, scene, actor)
    if scene and intent.takes_turn:
        turns.end_turn(world, scene, scene.participant(actor))


def _report_roll(world: World, scene: Scene | None, intent: Intent, contest: StressContest, *, won: bool) -> None:
    mine, defence, tn = contest.attack, contest.defence, roll_plans.stated_tn(intent, contest.attack)
    name, target = name_of(world, mine.character), name_of(world, intent.target) if intent.target else ""
    if intent.sight is Sight.GM and not world.sees_gm_secrets:
        world.emit(SentToGm(), CALLER)
    to = GMS if intent.sight is Sight.GM else keeper_and_gms(world, mine.character) if intent.is_private else TABLE
    if scene is None and intent.sight is not None:
        # Use /roll's own wording. Strife's would show who has Strife, at a table where few do.
        if intent.deed is Deed.TECHNIQUE:
            world.emit(TechniqueUsed(intent.technique, name, target), to)
        result = result_of(contest, (name, target), intent.speech)
        world.emit(without_sheets(result, tn), to)
        return
    attempted = events.RollResolved(
        name,
        scene.participant(mine.character).stance if scene and intent.takes_turn else None,
        intent.deed,
        mine.title if intent.deed is Deed.TECHNIQUE else mine.plan.label,
        target,
        _shown_total(mine, defence) if defence else mine.total,
        None if contest.margin(mine) is None else won,
        tn,
        bool(intent.raises or any(rider.deed is not Deed.PREDICT for rider in intent.riders)),
        _shown_total(defence, mine) if defence else None,
        intent.speech,
        _hindering_stance(scene, mine.character, intent),
    )
    world.emit(attempted, to)


def _shown_total(throw: Throw, other: Throw) -> int:
    return plausible_total(total_told(throw, other), total_told(other, throw))


def _hindering_stance(scene: Scene | None, actor: int, intent: Intent) -> Stance | None:
    other = present_in(scene, intent.target) if riders.is_opponent(scene, actor, intent.target) else None
    return other.stance if other and intent.deed in MANEUVERS and STANCES[other.stance].raises else None


def _use_technique(world: World, scene: Scene | None, actor: int, intent: Intent, heat_before: int) -> None:
    technique, user, target = (
        roll_plans.technique_of(intent),
        named_sheet(world, actor),
        named_sheet(world, intent.target),
    )
    technique.succeed(user, target, unseen=is_outside(world, world.room, intent.target, actor))
    if not apply_technique_extras(world, scene, actor, intent, heat_before):
        tell_technique_worked(world, technique.key, actor, intent.target)


def soothe(world: World, scene: Scene, actor: int) -> None:
    schools.SOOTHING.pay(named_sheet(world, actor))
    world.emit(events.RoomSoothed(name_of(world, actor)))
    for participant in scene.present:
        relieve(world, participant.character, 1, name_of(world, actor) + "'s calm")


def apply_technique_extras(world: World, scene: Scene | None, actor: int, intent: Intent, heat_before: int) -> bool:
    """Apply what Strife adds to a technique that has succeeded in the base game. False if it adds nothing."""
    ability, user = schools.ABILITIES.get(intent.technique), named_sheet(world, actor)
    is_pressed = Flag.PRESS in intent.flags and user.sheet.void_points
    if ability is None or (ability.if_pressed and not is_pressed):
        return False
    if ability.smooths_over_fire:
        return _smooth_over(world, ability, user, present_in(scene, intent.target))
    target, theirs, own = name_of(world, intent.target), present_in(scene, intent.target), present_in(scene, actor)
    why, skill = user.name + f"'s {ability.name}", roll_plans.technique_of(intent).attempt().skill
    if ability.if_pressed:
        # The Point was pledged before the roll, so the roll's own Strife cannot bar it.
        user.sheet.set_void_points(user.sheet.void_points - 1)
        ability.pay(user)
        report_void(world, actor, ability.name)
        world.emit(events.StrifeInflicted(user.name + "'s argument", (target,)))
    if ability.disgraces:
        world.emit(events.Disgraced(target))
        glory = user.sheet.rank("glory")
        report_standing(world, intent.target, why, {"honor": -glory, "infamy": glory})
    if ability.inflicts:
        inflict(world, scene, intent.target, ability.inflicts(user.sheet), why, by=actor, skill=skill)
    if ability.distracts:
        world.emit(events.Distracted(target))
        if theirs:
            theirs.is_distracted = True
    if ability.gauges and not (own and own.stance is Stance.FIRE):
        maneuvers.take_effect(world, scene, actor, intent.as_gauge(), skill, heat_before)
    return True


def _smooth_over(world: World, ability: schools.Ability, user: NamedSheet, theirs: Participant | None) -> bool:
    """Refund the Honor that a breach cost. Only a breach in Fire spends the daily use. False if there is none."""
    if theirs and theirs.fire_breach is not None and ability.is_ready(user.sheet):
        ability.pay(user)
        points, theirs.fire_breach = theirs.fire_breach, None
    elif theirs and theirs.called_breach is not None:
        points, theirs.called_breach = theirs.called_breach, None
    else:
        return False
    world.emit(events.BreachSmoothedOver(name_of(world, theirs.character)))
    change_standing(world, theirs.character, user.name + "'s apology", {"honor": points})
    return True
