"""Debate Combat's commands, and how its events and boards look."""

from discord.ext.commands import Bot

from bot.rules.parley import referee
from cogs.parley import forms, looks, primer, words
from cogs.parley.commands import ParleyCommands

# Importing these registers them.
__all__ = ["forms", "looks", "primer", "referee", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(ParleyCommands())
