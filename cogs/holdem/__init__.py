"""Sengoku Hold'em, and all its parts."""

from functools import partial

from bot.features import ConflictKind, Feature
from bot.pictures.palette import Colour
from bot.play.primers import Primer, Sample
from bot.rules.holdem.cards import DECK
from bot.rules.holdem.hooks import HoldemHooks
from bot.rules.holdem.referee import TITLE, DrawReferee, HandReferee
from bot.rules.holdem.sheet import WarringSheet
from bot.rules.holdem.starter import HoldemStarter
from bot.rules.holdem.state import Draw, Hand, HoldemSettings
from cogs.holdem.board import PokerPresenter
from cogs.holdem.commands import HoldemCommands
from cogs.holdem.faces import Shading, face

FEATURE = Feature(
    name="holdem",
    title=TITLE,
    packages=("bot.rules.holdem", "cogs.holdem"),
    cogs=(HoldemCommands,),
    hooks=HoldemHooks(),
    sheet=WarringSheet,
    settings=HoldemSettings,
    conflicts=(
        ConflictKind(Hand, HandReferee(), PokerPresenter()),
        ConflictKind(Draw, DrawReferee(), PokerPresenter()),
    ),
    cards={card: partial(face, card, 80, Shading.PLAIN, Colour.PAPER) for card in DECK.cards},
    starter=HoldemStarter(),
    primer=Primer(
        title=TITLE,
        sample=Sample("warring", ("Okiku", "Cassidy", "Genzo", "Sable", "Dutch"), "quick draw 3, liar 2"),
        pitch="poker in which the bets are what happens to the loser",
        start=("/holdem start stakes:who backs down? players:{all}",),
        then="Hands arrive by DM, and whoever is up presses See, Raise, Call or Fold.",
    ),
)
