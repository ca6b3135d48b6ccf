"""Its commands, and how its events and boards look."""

from discord.ext.commands import Bot


async def setup(bot: Bot) -> None:
    pass
