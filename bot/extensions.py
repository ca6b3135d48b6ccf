"""The extensions that the bot loads, by name."""

SYSTEMS = (
    "cogs.holdem",
    "cogs.l5r",
    "cogs.debate",
    "cogs.strife",
    "cogs.repartee",
    "cogs.parley",
)
SHARED = (
    "cogs.table",
    "cogs.character",
    "cogs.gm",
    "cogs.hand",
    "cogs.help",
    "cogs.privacy",
)
