"""Paying for a roll, reporting it in detail, and taking its dice off the table."""

from dataclasses import replace

from bot.engine.characters import name_of
from bot.engine.events import GMS, TABLE
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.l5r import plans
from bot.rules.l5r.contest import Throw, refund
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.modifiers import Switch, named_sheet
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Mark
from bot.rules.l5r.void import reset_void_limit, return_void
from bot.rules.strife import stances
from bot.rules.strife.events import DiceDropped, RollDetailed
from bot.rules.strife.intents import ForDebate
from bot.rules.strife.lookup import all_in_play, sheet
from bot.rules.strife.sheet_changes import inflict, keeper_and_gms, pay_for_dice
from bot.rules.strife.state import HoldsDice, LoneRoll, Scene, StressContest, present_in


def check_no_dice_out(world: World, scene: Scene | None, character: int) -> None:
    """Refuse if they have dice waiting in this scene or in a lone roll. Dice in another scene do not count."""
    if any(holder.has_choice(character) for holder in (*filter(None, [scene]), *all_in_play(world, LoneRoll))):
        raise Refusal(f"{name_of(world, character)} has dice to keep first. /hand shows them.")
    if scene and scene.is_rolling(character):
        raise Refusal(f"{name_of(world, character)}'s last roll has yet to land. Wait for its result.")


def pay_up_front(world: World, scene: Scene | None, throw: Throw) -> Throw:
    """Spend what a checked throw takes before it is rolled."""
    plans.pay(named_sheet(world, throw.character), throw.plan)
    if not present_in(scene, throw.character):
        reset_void_limit(world, throw.character)
    return throw


def report_in_detail(world: World, contest: StressContest) -> None:
    for throw in contest.throws:
        if throw.roll and throw.kept:
            name = name_of(world, throw.character) if throw.character else ""
            detailed = RollDetailed(name, throw.plan, throw.roll, throw.kept, throw.tn)
            world.emit(detailed, GMS)
            if settings(world).open_numbers and not contest.is_private:
                world.emit(replace(detailed, plan=throw.plan.known()), TABLE)


def pay_for_throw(world: World, scene: Scene | None, throw: Throw, margin: int | None) -> None:
    """Charge the final dice's Strife. Failing by no more than a Distracter's wasted Raise costs more."""
    attempt = throw.plan.attempt
    pay_for_dice(world, scene, throw.character, attempt, throw.kept.strife if throw.kept else 0)
    mark = sheet(world, throw.character).marked(Mark.DISTRACTED)
    if mark and Switch.DISTRACTED in attempt.switches and attempt.is_social and -RAISE <= (margin or 0) < 0:
        by = next((id_ for id_ in (scene.cast() if scene else ()) if mark.is_from(name_of(world, id_), id_)), 0)
        inflict(world, scene, throw.character, mark.amount, "distracted by " + mark.person, by=by)


def pay_all(world: World, scene: Scene | None, contest: StressContest) -> None:
    for throw in contest.throws:
        if throw.character:
            pay_for_throw(world, scene, throw, contest.margin(throw))


def remove_contest(world: World, holder: HoldsDice, contest: StressContest) -> None:
    holder.contests = [other for other in holder.contests if other is not contest]
    if isinstance(holder, LoneRoll):
        world.delete(holder)


def drop_all(world: World, holder: HoldsDice, *, involving: int = 0) -> None:
    for contest in [contest for contest in holder.contests if not involving or involving in contest.involved]:
        drop(world, holder, contest)


def drop(world: World, holder: HoldsDice, contest: StressContest) -> None:
    """Take dice off the table unkept, at no cost."""
    remove_contest(world, holder, contest)
    if isinstance(holder, Scene):
        stances.return_next_roll_bonuses(holder, contest)
    for instigator in contest.guarded:
        # The Instigator's deletion may be why the dice are being set aside.
        if world.find(L5RSheet, instigator):
            return_void(world, named_sheet(world, instigator), on_a_roll=False)
    # A debate pays for its own rolls.
    if not isinstance(contest.purpose, ForDebate):
        refund(world, contest)
    for character in contest.choosers:
        world.emit(DiceDropped(name_of(world, character)), keeper_and_gms(world, character))
    # A /roll has a label, and no speech.
    if contest.intent and contest.intent.sight is None:
        leave_unsaid(world, contest.attack.character, contest.intent.speech)
