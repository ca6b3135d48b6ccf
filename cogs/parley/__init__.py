"""Debate Combat, and all its parts."""

from bot.features import ConflictKind, Feature
from bot.play.primers import Primer, Sample
from bot.rules.parley.hooks import ParleyHooks
from bot.rules.parley.learnt_keywords import LearntKeywords
from bot.rules.parley.referee import TITLE, ParleyReferee
from bot.rules.parley.sheet import MutantSheet
from bot.rules.parley.starter import ParleyStarter
from bot.rules.parley.state import Parley, ParleySettings
from cogs.parley.board import ParleyPresenter
from cogs.parley.commands import ParleyCommands

FEATURE = Feature(
    name="parley",
    title=TITLE,
    packages=("bot.rules.parley", "cogs.parley"),
    cogs=(ParleyCommands,),
    hooks=ParleyHooks(),
    sheet=MutantSheet,
    settings=ParleySettings,
    character_records=(LearntKeywords,),
    conflicts=(ConflictKind(Parley, ParleyReferee(), ParleyPresenter()),),
    starter=ParleyStarter(),
    primer=Primer(
        title=TITLE,
        sample=Sample(
            "mm", ("Juno", "Tariq", "Wren", "Solace", "Rourke"), "presence 3, persuasion 6, insight 4, will 5"
        ),
        pitch="win a room of NPCs round to your argument, in Mutants & Masterminds",
        start=("/parley start topic:Who keeps the harbour? characters:{all}",),
        then="Whoever is up then makes their case with /parley propose.",
        needs_npc=True,
        usual=("propose", "refute", "study"),
    ),
)
