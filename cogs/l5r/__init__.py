"""The L5R sheet and dice: /roll, /odds, /technique, and the wording that Debate and Strife share."""

from discord.ext.commands import Bot

from bot.rules.l5r import foundry, openningia
from cogs.l5r.commands import Dice

# Importing these registers them.
__all__ = ["foundry", "openningia", "setup"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(Dice())
