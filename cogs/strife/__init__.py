"""Strife, and all its parts."""

from bot.features import ConflictKind, Feature
from bot.play.primers import Primer
from bot.rules.strife.debate_host import StrifeHost
from bot.rules.strife.dice.outside_scenes import StrifePlayed
from bot.rules.strife.duel.referee import DuelReferee
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.hooks import StrifeHooks
from bot.rules.strife.referee import TITLE, GatheringReferee, LoneRollReferee, SceneReferee
from bot.rules.strife.starter import StrifeStarter
from bot.rules.strife.state import Gathering, LoneRoll, Scene, StrifeSettings
from cogs.l5r import COURTIERS
from cogs.strife.board import LoneRollPresenter, ScenePresenter
from cogs.strife.commands import StrifeCommands
from cogs.strife.duel.board import DuelPresenter
from cogs.strife.duel.commands import DuelCommands
from cogs.strife.invitations import GatheringPresenter
from cogs.strife.panels import between_scenes

FEATURE = Feature(
    name="strife",
    title=TITLE,
    packages=("bot.rules.strife", "cogs.strife"),
    cogs=(StrifeCommands, DuelCommands),
    hooks=StrifeHooks(),
    settings=StrifeSettings,
    table_records=(StrifePlayed,),
    conflicts=(
        ConflictKind(Scene, SceneReferee(), ScenePresenter()),
        ConflictKind(Duel, DuelReferee(), DuelPresenter()),
        ConflictKind(LoneRoll, LoneRollReferee(), LoneRollPresenter()),
        ConflictKind(Gathering, GatheringReferee(), GatheringPresenter()),
    ),
    host=StrifeHost(),
    starter=StrifeStarter(),
    standing_panel=between_scenes,
    primer=Primer(
        title=TITLE,
        sample=COURTIERS,
        pitch="courtiers needle each other until someone's composure breaks",
        start=("/strife start sides:{a} vs {b}",),
        then="Everyone then takes a turn in any order, such as /strife incite.",
        usual=("incite", "expose"),
    ),
)
