"""Sengoku Hold'em's commands, and how its events and boards look."""

from discord.ext.commands import Bot

from bot.rules.holdem import referee
from cogs.holdem import looks, primer, words
from cogs.holdem.commands import Holdem

# Importing these registers them.
__all__ = ["looks", "primer", "referee", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(Holdem())
