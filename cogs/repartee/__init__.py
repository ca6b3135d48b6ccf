"""Repartee's commands, and how its events and boards look."""

from discord.ext.commands import Bot

from bot.rules.repartee import referee
from cogs.repartee import looks, primer, words
from cogs.repartee.commands import ReparteeCommands

# Importing these registers them.
__all__ = ["looks", "primer", "referee", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(ReparteeCommands())
