"""/help, which says what to do next, and /rules, which reads from the manual."""

from discord.ext.commands import Bot

from cogs.help.commands import HelpCommands


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCommands())
