"""A round's dice: every roll, then the rerolls and reactions that standing orders or their owners call for."""

from collections.abc import Iterator

from bot.engine.characters import keeper_of
from bot.engine.events import GMS
from bot.engine.world import World
from bot.rules.debate import planning
from bot.rules.debate.actions import CONVERSIONS, resistance_of
from bot.rules.debate.events import Prepared
from bot.rules.debate.host import host_of
from bot.rules.debate.state import Bout, Debate, Member, Question, Throw
from bot.rules.l5r import resisting
from bot.rules.l5r.dice import MOST_TIES
from bot.rules.l5r.holdings import Order
from bot.rules.l5r.modifiers import Party, party
from bot.rules.l5r.plans import Plan
from bot.rules.l5r.schools import School
from bot.rules.l5r.techniques import Reroll, rerolls, take_reroll
from bot.rules.l5r.traits import MENTAL_TRAITS, Trait
from bot.rules.l5r.void import spend_void, void_barred

REACTION_RANK = 4
GUARD = f"{School.BAYUSHI} {REACTION_RANK}"
DEFENCE = "a Void Point"
REBUTTAL = f"{School.ASAKO} {REACTION_RANK}"
# These cost a Void Point, and are settled before any die falls.
BEFORE_THE_DICE = (GUARD, DEFENCE)


def base_tn(world: World, debate: Debate, bout: Bout) -> int | None:
    return planning.base_tn(world, debate, bout.declaration, bout.substitute)


def score(throw: Throw) -> int:
    """A contested total, with its Raises and Free Raises."""
    return (throw.total or 0) + throw.plan.edge


def margin(world: World, debate: Debate, bout: Bout) -> int:
    """Below 0 is a failure. A tie that will not break goes to the defender."""
    if bout.defence is not None:
        return score(bout.throw) - score(bout.defence) - 1
    return (bout.throw.total or 0) - bout.throw.plan.tn(base_tn(world, debate, bout) or 0)


def awaits_assent(world: World, debate: Debate, bout: Bout) -> bool:
    conversion = CONVERSIONS.get(bout.declaration.technique)
    return bool(conversion and conversion.needs_assent and bout.sway is None and margin(world, debate, bout) >= 0)


def are_final(debate: Debate) -> bool:
    return all(bout.asking is None and all(t.total is not None for t in bout.throws) for bout in debate.bouts)


def best_mental_trait(who: Party) -> Trait:
    return max(MENTAL_TRAITS, key=who.sheet.trait)


def take_guard(world: World, debate: Debate, character: int, trait: Trait) -> None:
    who = party(world, character)
    spend_void(who)
    debate.members.setdefault(character, Member()).guard = trait
    world.emit(Prepared(who.name, GUARD, f"{trait} sets their TN this round"), keeper_of(world, character) | GMS)


def _resisting(world: World, bout: Bout, school: School) -> Party | None:
    """The person whom the TN comes from, if they have that school's reaction."""
    if resistance_of(bout.declaration) is None or bout.declaration.tn is not None:
        return None
    who = party(world, bout.declaration.person)
    return who if who.sheet.rank_in(school) >= REACTION_RANK else None


def _guards(world: World, debate: Debate, bout: Bout) -> Iterator[tuple[Question, Order]]:
    if (defence := bout.defence) and resisting.could_spend_void(world, defence.character, defence.plan):
        order = party(world, defence.character).sheet.void_defence
        yield Question(character=defence.character, technique=DEFENCE), order
    who, resistance = _resisting(world, bout, School.BAYUSHI), resistance_of(bout.declaration)
    if who is None or resistance is None or debate.member(who.sheet.id).guard or void_barred(who):
        return
    if who.sheet.trait(best_mental_trait(who)) > who.sheet.trait(resistance.trait):
        yield Question(character=who.sheet.id, technique=GUARD), who.sheet.void_reactions


def _brace(world: World, debate: Debate, bout: Bout) -> None:
    if bout.defence and resisting.could_spend_void(world, bout.defence.character, bout.defence.plan):
        bout.defence = planning.defence(world, debate, debate.faction(bout.faction), bout.declaration, void=True)
        if bout.defence:
            resisting.pay(world, bout.defence.character, bout.defence.plan, bout.declaration.speaker)


def _second_tries(world: World, bout: Bout, throw: Throw) -> dict[str, tuple[Reroll, Plan]]:
    roller, declaration = party(world, throw.character), bout.declaration
    other = planning.opponent(world, declaration) if throw is bout.throw else party(world, declaration.speaker)
    tries = {}
    for reroll in rerolls(roller, throw.plan.attempt) if throw.may_reroll else ():
        plan = planning.planned(world, throw.character, reroll.attempt, other, (*throw.extra, *reroll.extra))
        if plan.spare_raises(roller.sheet.void) >= plan.attempt.raises:
            tries[reroll.source] = reroll, plan
    return tries


def _reactions(world: World, debate: Debate, bout: Bout) -> Iterator[tuple[Question, Order]]:
    succeeded = margin(world, debate, bout) >= 0
    if succeeded and (who := _resisting(world, bout, School.ASAKO)):
        yield Question(character=who.sheet.id, technique=REBUTTAL), who.sheet.reactions
    if loser := bout.defence if succeeded else bout.throw:
        order = party(world, loser.character).sheet.rerolls
        for source in _second_tries(world, bout, loser):
            yield Question(character=loser.character, technique=source), order


def _again(throw: Throw) -> None:
    throw.total, throw.is_out = None, False


def react(world: World, debate: Debate, bout: Bout, question: Question, *, takes: bool) -> None:
    bout.asking = None
    bout.weighed.append(question)
    who = party(world, question.character)
    if not takes:
        return
    if question.technique == DEFENCE:
        _brace(world, debate, bout)
        return
    if question.technique == GUARD:
        if not debate.member(question.character).guard and not void_barred(who):
            take_guard(world, debate, question.character, best_mental_trait(who))
        return
    throw = next((t for t in bout.throws if t.character == question.character), bout.throw)
    if question.technique == REBUTTAL:
        bout.substitute = Trait.INTELLIGENCE
    elif second_try := _second_tries(world, bout, throw).get(question.technique):
        take_reroll(who, second_try[0])
        throw.plan = second_try[1]
    else:
        return
    bout.taken.append(question)
    throw.may_reroll = False
    _again(throw)


def _weigh(world: World, debate: Debate, bout: Bout, open_: Iterator[tuple[Question, Order]]) -> bool:
    """Follow the first standing order that has not been followed yet. False if there is none."""
    for question, order in open_:
        if question not in bout.weighed:
            if order is Order.ASK and question.character in debate.cast():
                bout.asking = question
            else:
                # Someone outside the debate cannot be asked, and takes only what costs no Void Point.
                takes = order is Order.ALWAYS or (order is Order.ASK and question.technique not in BEFORE_THE_DICE)
                react(world, debate, bout, question, takes=takes)
            return True
    return False


def _roll_those_due(world: World, debate: Debate) -> None:
    throws = [throw for bout in debate.bouts for throw in bout.throws if throw.total is None]
    for throw in throws:
        if not any(other.is_out and other.total is None and other.character == throw.character for other in throws):
            throw.is_out = True
            throw.total = host_of(debate).roll(world, debate, throw.number, throw.character, throw.plan)


def _follow_up(world: World, debate: Debate, bout: Bout) -> bool:
    if bout.asking is not None or any(throw.total is None for throw in bout.throws):
        return False
    if bout.defence is not None and score(bout.throw) == score(bout.defence) and bout.ties < MOST_TIES:
        bout.ties += 1
        _again(bout.throw)
        _again(bout.defence)
        return True
    return _weigh(world, debate, bout, _reactions(world, debate, bout))


def roll_on(world: World, debate: Debate) -> None:
    """Go as far as possible without an answer from anyone."""
    if not any(bout.throw.is_out for bout in debate.bouts):
        for bout in debate.bouts:
            if bout.asking is None:
                _weigh(world, debate, bout, _guards(world, debate, bout))
            if bout.asking is not None and bout.asking.technique in BEFORE_THE_DICE:
                return
    while True:
        _roll_those_due(world, debate)
        if not any(_follow_up(world, debate, bout) for bout in debate.bouts):
            return
