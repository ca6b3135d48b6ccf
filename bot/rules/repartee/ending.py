"""How a repartee ends: the winner, partial victories, a Favour at stake, and the clean-up."""

from bot.engine.characters import Character, keeper_of
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.beliefs import open_reckoning
from bot.rules.repartee.cards import KING, Card, face_of
from bot.rules.repartee.events import BidSettled, CalledOff, CleanedUp, Ended, Ending, VictoryGivenUp
from bot.rules.repartee.ledger import record_favour, strike_favour
from bot.rules.repartee.sheet import MOST, VersaillesSheet
from bot.rules.repartee.state import Laid, Repartee, Side
from bot.rules.repartee.view import bid_view, side_views


def ending_after_round(game: Repartee) -> Ending | None:
    endings = {
        Ending.UNCONTESTED: len(game.sides) == 1,
        Ending.CONCEDED: len(game.face_up) == 1,
        Ending.KING: bool(game.kings),
        Ending.SETTLED: not game.cards_changed or not game.cast(),
    }
    return next((ending for ending, reached in endings.items() if reached), None)


def finish(world: World, game: Repartee, ending: Ending, interruption: Card | None = None) -> None:
    highest = game.highest
    winner = highest[0] if len(highest) == 1 and interruption is None else None
    world.emit(Ended(ending, side_views(game), tuple(side.number for side in highest), interruption))
    if interruption is not None:
        hands.lift(world, interruption, None)
        for side in highest:
            _grant_partial_victory(world, side.laid)
    if game.bid is not None:
        _settle_bid(world, game, winner)
    elif winner is not None:
        open_reckoning(world, game, winner)
    _clean_up(world, game)


def call_off(world: World, game: Repartee) -> None:
    """Before the first round nothing has been contested, so the opening goes back as it came."""
    laid = game.sides[0].laid
    world.emit(CalledOff(game.topic()))
    if laid.holder is None:
        _grant_partial_victory(world, laid)
    elif hands.is_at_table(world, laid.holder):
        hands.lift(world, laid.card, laid.holder)
        hands.show(world, laid.holder, [laid.card])
    else:
        hands.lift(world, laid.card, None)
    world.delete(game)


def _grant_partial_victory(world: World, laid: Laid) -> None:
    if sheet := world.find(VersaillesSheet, laid.character):
        sheet.partial_victories.append(laid.card)
        if len(sheet.partial_victories) > MOST:
            sheet.partial_victories.remove(lowest := min(sheet.partial_victories, key=face_of))
            world.emit(VictoryGivenUp(laid.name, lowest), keeper_of(world, laid.character))


def _settle_bid(world: World, game: Repartee, winner: Side | None) -> None:
    asker, bid = world.find(Character, game.instigator), bid_view(game)
    if asker is None or bid is None or game.bid is None:
        return
    won = winner is game.sides[0] and game.sides[0].total > bid.difficulty
    world.emit(BidSettled(asker.name, bid, won))
    if won:
        change, target = strike_favour if bid.shed else record_favour, world.find(Character, game.bid.target)
        change(world, asker, target.name if target else bid.target, bid.level, owed=bid.shed)
        if target is not None:
            change(world, target, asker.name, bid.level, owed=not bid.shed)


def _clean_up(world: World, game: Repartee) -> None:
    new: dict[int, list[Card]] = {}
    for side in game.sides:
        card, holder = side.laid.card, side.laid.holder
        if holder is None:
            continue
        if side.conceded or side.laid.face == KING or not hands.is_at_table(world, holder):
            hands.lift(world, card, None)
        else:
            hands.lift(world, card, holder)
            new.setdefault(holder, []).append(card)
    draws = {user: hands.draw(world, user, 1) for user in world.table.seats if user in game.took_part}
    drew = tuple(world.table.name_of(user) for user, cards in draws.items() if cards)
    world.emit(CleanedUp(drew, ran_out=len(drew) < len(draws)))
    for holder in (GM, *world.table.seats):
        if cards := new.get(holder, []) + draws.get(holder, []):
            hands.show(world, holder, cards)
    world.delete(game)
