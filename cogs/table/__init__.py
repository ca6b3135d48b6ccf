"""The /table commands: where a group plays, and who is at it."""

from discord.ext.commands import Bot

from cogs.table import words
from cogs.table.commands import TableCommands

__all__ = ["setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(TableCommands())
