"""The L5R sheet and dice: /roll, /odds, and the wording that Debate and Strife share."""

from discord.ext.commands import Bot

from bot.rules.l5r import system

# Importing these registers them.
__all__ = ["setup", "system"]


async def setup(bot: Bot) -> None:
    pass
