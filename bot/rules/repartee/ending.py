"""How a repartee ends: the winner, partial victories, a Favour at stake, and the clean-up."""

from bot.engine.characters import Character, current_name
from bot.engine.conflicts import finish
from bot.engine.memory import ledger
from bot.engine.prose import joined
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.belief_changes import list_belief_changes
from bot.rules.repartee.cards import KING, Card, face_of
from bot.rules.repartee.courtier import MOST_ENTRIES, TOP_STAT
from bot.rules.repartee.events import AttemptDecided, AttemptResult, CalledOff, CleanedUp, Ended, Ending, VictoryGivenUp
from bot.rules.repartee.favour_sheets import record_favour, strike_favour
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import FavourAttempt, Repartee, ReparteeSettings, Side
from bot.rules.repartee.view import attempt_view, side_views


def ending_after_round(repartee: Repartee) -> Ending | None:
    endings = {
        Ending.UNCONTESTED: len(repartee.sides) == 1,
        Ending.CONCEDED: len(repartee.face_up) == 1,
        Ending.KING: bool(repartee.kings),
        Ending.DESERTED: not repartee.cast(),
        Ending.UNCHANGED: not repartee.cards_changed,
    }
    return next((ending for ending, reached in endings.items() if reached), None)


def team_name(words: str) -> str:
    return f"“{words}”"


def conclude(world: World, repartee: Repartee, ending: Ending, interruption: Card | None = None) -> None:
    highest = repartee.leading_sides
    winner = highest[0] if len(highest) == 1 and interruption is None else None
    victors = repartee.supporters(winner) if winner else []
    if interruption is not None:
        victors = [side.backer for side in highest]
    names = tuple(current_name(world, id_, "") for id_ in victors)
    world.emit(Ended(ending, side_views(world, repartee), tuple(side.number for side in highest), interruption, names))
    if interruption is not None:
        hands.take_from_table(world, interruption, None)
        for side in highest:
            _grant_partial_victory(world, side)
    _record_in_ledger(world, repartee, winner, interruption, names)
    outcome = None
    if repartee.attempt is not None:
        outcome = _attempt_result(repartee, winner, interruption)
        _decide_attempt(world, repartee, repartee.attempt, outcome)
    elif winner is not None:
        list_belief_changes(world, repartee, winner)
    _clean_up(world, repartee)
    if winner and outcome is not AttemptResult.TOO_LOW:
        finish(world, repartee, victors, team_name(winner.text))
    else:
        finish(world, repartee)


def _record_in_ledger(
    world: World, repartee: Repartee, winner: Side | None, interruption: Card | None, victors: tuple[str, ...]
) -> None:
    about, names = [each.character for each in repartee.participants], joined(", ", filter(None, victors)) or "nobody"
    if winner is not None and repartee.shortfall(winner.number, winner.total):
        ledger.record(world, repartee, "“{}” led a repartee, but fell short of the Favour", winner.text, about=about)
    elif winner is not None:
        ledger.record(world, repartee, "“{}” won a repartee, with {} on that side", winner.text, names, about=about)
    elif interruption is not None:
        ledger.record(world, repartee, "A repartee was interrupted, with a partial victory for {}", names, about=about)
    else:
        ledger.record(world, repartee, "A repartee was inconclusive", about=about)


def call_off(world: World, repartee: Repartee) -> None:
    """End a repartee before its first round, and give back the opening card or partial victory and any rewards."""
    world.emit(CalledOff(repartee.topic(), had_card=bool(repartee.sides)))
    if sheet := world.find(VersaillesSheet, repartee.instigator):
        sheet.return_rewards(repartee.opening_rewards)
    for opening in repartee.sides:
        laid = opening.laid
        if laid.holder is None:
            _grant_partial_victory(world, opening)
        elif hands.is_at_table(world, laid.holder):
            hands.take_from_table(world, laid.card, laid.holder)
            hands.show(world, laid.holder, [laid.card])
        else:
            hands.take_from_table(world, laid.card, None)
    finish(world, repartee)


def _grant_partial_victory(world: World, side: Side) -> None:
    if sheet := world.find(VersaillesSheet, side.backer):
        sheet.partial_victories.append(side.laid.card)
        if len(sheet.partial_victories) > MOST_ENTRIES:
            sheet.partial_victories.remove(lowest := min(sheet.partial_victories, key=face_of))
            backer = world.get(Character, side.backer)
            world.emit(VictoryGivenUp(backer.name, lowest), backer.keeper)


def _attempt_result(repartee: Repartee, winner: Side | None, interruption: Card | None) -> AttemptResult:
    asking = repartee.sides[0]
    if interruption is not None:
        return AttemptResult.INTERRUPTED
    if winner is asking:
        return AttemptResult.TOO_LOW if repartee.shortfall(asking.number, asking.total) else AttemptResult.WON
    return AttemptResult.TIED if asking in repartee.leading_sides else AttemptResult.BEATEN


def _decide_attempt(world: World, repartee: Repartee, attempt: FavourAttempt, outcome: AttemptResult) -> None:
    asker, target = world.find(Character, repartee.instigator), world.find(Character, attempt.target)
    if asker is None:
        return
    world.emit(AttemptDecided(asker.name, attempt_view(world, repartee, attempt), outcome, repartee.sides[0].total))
    if outcome is AttemptResult.WON:
        change = strike_favour if attempt.shed else record_favour
        change(world, asker, target.name if target else attempt.target_name, attempt.level, owed=attempt.shed)
        if target is not None:
            change(world, target, asker.name, attempt.level, owed=not attempt.shed)


def _clean_up(world: World, repartee: Repartee) -> None:
    highest_returned = TOP_STAT if world.ensure(ReparteeSettings).court_cards_are_spent else KING - 1
    returned: dict[int, list[Card]] = {}
    for side in repartee.sides:
        card, holder = side.laid.card, side.laid.holder
        if holder is None:
            continue
        if side.conceded or side.laid.face > highest_returned or not hands.is_at_table(world, holder):
            hands.take_from_table(world, card, None)
        else:
            hands.take_from_table(world, card, holder)
            returned.setdefault(holder, []).append(card)
    draws = {user: hands.draw(world, user, 1) for user in world.table.seats if user in repartee.took_part}
    drew = tuple(world.table.name_of(user) for user, cards in draws.items() if cards)
    world.emit(CleanedUp(drew, ran_out=len(drew) < len(draws)))
    for holder in world.table.seats:
        cards = returned.get(holder, []) + draws.get(holder, [])
        # The result has a My cards button, so players other than the caller are sent their hand only to discard.
        if cards and (holder == world.user or hands.over_limit(holder, hands.hand_of(world, holder))):
            hands.show(world, holder, cards)
