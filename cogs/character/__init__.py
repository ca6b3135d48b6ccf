"""The /character commands."""

from discord.ext.commands import Bot

from cogs.character import words
from cogs.character.commands import CharacterCommands

__all__ = ["setup", "words"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(CharacterCommands())
