"""Courtly Debate, and all its parts."""

from bot.features import ConflictKind, Feature
from bot.play.primers import Primer
from bot.rules.debate.hooks import DebateHooks
from bot.rules.debate.referee import TITLE, DebateReferee
from bot.rules.debate.starter import DebateStarter
from bot.rules.debate.state import Debate, DebateSettings
from cogs.debate.board import DebatePresenter
from cogs.debate.commands import DebateCommands
from cogs.l5r import COURTIERS

FEATURE = Feature(
    name="debate",
    title=TITLE,
    packages=("bot.rules.debate", "cogs.debate"),
    cogs=(DebateCommands,),
    hooks=DebateHooks(),
    starter=DebateStarter(),
    settings=DebateSettings,
    conflicts=(ConflictKind(Debate, DebateReferee(), DebatePresenter()),),
    primer=Primer(
        title=TITLE,
        sample=COURTIERS,
        pitch="factions wear down each other's Support before a Rokugani court",
        start=(
            "/debate start topic:Who holds the bridge?",
            "/debate faction name:North intent:We hold it members:{a}",
            "/debate faction name:South intent:We take it members:{b}",
            "/debate begin",
        ),
        then="Each faction then seals its action with /debate declare.",
        answers={"offer": "concede"},
    ),
)
