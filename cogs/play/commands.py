"""The /play command."""

from discord.ext.commands import Cog

from bot.play.context import InteractionContext, tables_for
from bot.play.opening import ShowPlay, open_table
from bot.play.options import handler_command


async def _play(context: InteractionContext) -> None:
    if context.interaction.guild_id and not await tables_for(context.services.table_cache, context.interaction):
        await open_table(context, then=ShowPlay())
    else:
        await context.run(ShowPlay())


class PlayCommand(Cog):
    play = handler_command("play", "Start a game, alone or with friends. It sets everything up", _play)
