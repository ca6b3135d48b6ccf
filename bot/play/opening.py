"""Opening a table in the channel where the caller is."""

from dataclasses import replace

from bot.engine import limits, seating
from bot.engine.moves import Request, Who
from bot.engine.names import clipped
from bot.engine.refusal import Refusal
from bot.engine.table import Table
from bot.play import channels
from bot.play.context import InteractionContext
from bot.play.places import parent_of
from bot.ui.markup import clean
from storage import queries


class ShowPlay(Request, verb="play"):
    """The first screen of /play."""

    by = Who.ANYONE

    alone: bool = False


async def open_table(
    context: InteractionContext, gm_channel: int | None = None, name: str = "", then: Request | None = None
) -> None:
    """With `then`, that request is run once the table is open, and the caller gets its answer instead."""
    services, interaction = context.services, context.interaction
    async with services.table_cache.claim_lock(channels.member_of(context).guild.id):
        place = await channels.free_for_play(context, interaction.channel_id or 0)
        if len(await queries.tables_of_guild(services.table_cache.database, place.guild.id)) >= limits.TABLES:
            raise Refusal(
                f"A server holds at most {limits.TABLES} tables. Close one with /table close or /table manage."
            )
        if gm_channel == place.id:
            raise Refusal("The GM channel must differ from the table's. Choose one that players cannot read.")
        if gm_channel:
            await channels.check_gm_channel(context, gm_channel, {interaction.user.id})
        name = name.strip() or clipped(clean(f"#{place.name}"), limits.NAME)
        # Discord never reuses an id, so no control of a closed table can ever act on a new one.
        context.table_id = interaction.id
        move = seating.Open(
            name=name, guild=place.guild.id, channel=place.id, gm_channel=gm_channel, parent=parent_of(place)
        )
        if then is None:
            planned = Table(
                name=name, guild=move.guild, channel=place.id, gm_channel=gm_channel, gms={interaction.user.id: ""}
            )
            await context.run(move, also=await channels.gm_channel_warnings(context, planned))
            return
        caller = replace(context.caller, receipt=f"{context.caller.receipt}.open")
        services.courier.wake((await services.runner.run(context.table_id, caller, move)).destinations)
        await context.run(then)
