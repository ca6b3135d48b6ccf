"""Repartee, and all its parts."""

from functools import partial

from bot.engine.waiting import GM
from bot.features import ConflictKind, Feature
from bot.pictures.palette import Colour
from bot.play.primers import Primer, Sample
from bot.rules.repartee.cards import DECK, title_of
from bot.rules.repartee.favour_attempts import AttemptsToday
from bot.rules.repartee.hands import hand_of
from bot.rules.repartee.hooks import ReparteeHooks
from bot.rules.repartee.referee import TITLE, ReparteeReferee
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.starter import ReparteeStarter
from bot.rules.repartee.state import Repartee, ReparteeSettings
from cogs.repartee.board import ReparteePresenter
from cogs.repartee.commands import ReparteeCommands
from cogs.repartee.faces import face
from cogs.repartee.panels import hands_panel

FEATURE = Feature(
    name="repartee",
    title=TITLE,
    packages=("bot.rules.repartee", "cogs.repartee"),
    cogs=(ReparteeCommands,),
    hooks=ReparteeHooks(),
    sheet=VersaillesSheet,
    settings=ReparteeSettings,
    table_records=(AttemptsToday,),
    conflicts=(ConflictKind(Repartee, ReparteeReferee(), ReparteePresenter()),),
    cards={title_of(card): partial(face, card, 96, Colour.PAPER) for card in DECK.cards},
    starter=ReparteeStarter(),
    standing_panel=hands_panel,
    primer=Primer(
        title=TITLE,
        sample=Sample(
            "versailles", ("Margot", "Lucien", "Odile", "Gaspard", "Valmy"), "wit 6, flattery 5, conviction 4, spite 5"
        ),
        pitch="duels of wit at Versailles, played with tarot cards",
        start=("/repartee deal",),
        then="With cards dealt, anyone opens with /repartee start, which offers those in their hand.",
        has_started=lambda world: bool(hand_of(world, GM if world.is_gm else world.user)),
    ),
)
