"""Courtly Debate's commands, and how its events and boards look."""

from discord.ext.commands import Bot

from bot.rules.debate import referee
from cogs.debate import forms, looks, primer, words
from cogs.debate.commands import Debates

# Importing these registers them.
__all__ = ["forms", "looks", "primer", "referee", "setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(Debates())
