"""Ending an absence by play that changes nothing at the table, such as a roll of plain dice."""

from bot.engine.absence.away import ComeBack, absence_of
from bot.play.context import InteractionContext, tables_for, view_of


async def end_absence(context: InteractionContext) -> None:
    """End the caller's absence at this channel's tables. Call after answering. In a DM it does nothing."""
    for table in [] if context.caller.in_dm else await tables_for(context.services.table_cache, context.interaction):
        world = await view_of(context.services, table, context.caller)
        if world is not None and absence_of(world, world.user):
            context.table_id = table
            await context.run(ComeBack())
