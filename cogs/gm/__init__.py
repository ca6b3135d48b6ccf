"""The /gm commands, which work in every system."""

from discord.ext.commands import Bot

from cogs.gm import alarms, pickers, words
from cogs.gm.commands import GmCommands

__all__ = ["alarms", "pickers", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(GmCommands())
