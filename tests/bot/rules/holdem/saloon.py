"""A table with Ada (ann), Bo (bob) and four NPCs, and short ways to deal at it."""

from bot.rules.holdem import events
from bot.rules.holdem.actions import See
from bot.rules.holdem.draw import StartDraw
from bot.rules.holdem.lobby import Start
from bot.rules.holdem.state import Draw, Hand
from tests.games import Game


def table(cards="", seed=0):
    game = Game(seed)
    game.create("ann", "warring", "Ada", "expert fencer 5, liar 2")
    game.create("bob", "warring", "Bo")
    for name in ("Cy", "Di", "Ed", "Flo"):
        game.create("gm", "warring", name)
    game.chance.cards = cards.split()
    return game


def dealt(players="Ada 1, Bo 1, Cy 1", cards="", *settings):
    game = table(cards)
    for setting in settings:
        game.set(*setting.split())
    return game.do("gm", Start(stakes="backs down", players=players))


def dealt_for_a_quick_call(players="Ada 1, Bo 1, Cy 1", cards=""):
    """A call shows the hands as they stand, so the first few cards decide."""
    return dealt(players, cards, "call_deals_rest off")


def drawing(cards="", **options):
    return table(cards).do("gm", StartDraw(stakes="is seen", **{"player": "Ada 1"} | options))


def hand(game):
    return (game.world().all(Hand) or game.world().all(Draw))[0]


def sizes(game):
    return [len(player.cards) for player in hand(game).participants]


def to_the_river(game):
    while len(hand(game).table) < 3:
        game.act(game.up()[0], See())
    return game


def losses(game):
    return [(loss.name, loss.stakes) for loss in game.told(events.Showdown)[0].losses]
