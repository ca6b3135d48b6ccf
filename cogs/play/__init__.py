"""/play: from nothing to a first move, by buttons."""

from bot.engine.scenarios.casting import Casting, CastingReferee
from bot.engine.scenarios.coaching import CoachingHooks
from bot.engine.scenarios.roles import ScenarioRole
from bot.features import ConflictKind, Feature
from cogs.play.board import CastingPresenter
from cogs.play.commands import PlayCommand
from cogs.play.panels import own_secrets

FEATURE = Feature(
    name="play",
    packages=("cogs.play",),
    cogs=(PlayCommand,),
    conflicts=(ConflictKind(Casting, CastingReferee(), CastingPresenter()),),
    character_records=(ScenarioRole,),
    hooks=CoachingHooks(),
    standing_panel=own_secrets,
)
