"""Strife's commands, and how its events, boards and panels look."""

from discord.ext.commands import Bot

from bot.rules.strife import referee
from cogs.strife import forms, looks, primer, words
from cogs.strife.commands import Strife

# Importing these registers them.
__all__ = ["forms", "looks", "primer", "referee", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(Strife())
