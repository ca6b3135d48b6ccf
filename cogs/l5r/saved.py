"""Saved rolls, for /roll and /odds."""

from discord.app_commands import Namespace

from bot.engine.names import listing
from bot.engine.world import World
from bot.play.cog import completes
from bot.play.context import InteractionContext, tables_for
from bot.rules.l5r import saved
from bot.ui.markup import bold, code, lines, small
from bot.ui.presenting import says


@completes
def saved_names(world: World, _: Namespace) -> list[str]:
    return list(saved.saved_rolls(world))


async def with_saved_roll(context: InteractionContext, typed: str) -> str:
    """Expand a saved roll's name. A name starts with two letters, so dice such as 6k3 and d20 need no table read."""
    if not (start := typed.lstrip()[:2]).isalpha() or len(start) < 2:
        return typed
    cache = context.services.table_cache
    for table in await tables_for(cache, context.interaction):
        world = await cache.peek(table, context.caller.user)
        if world is not None and (line := saved.expand_saved_name(world, typed)) != typed:
            return line
    return typed


@says
def say_rolls_imported(event: saved.RollsImported) -> str:
    why = f"you use the name already, or have {saved.MOST_SAVED}"
    return lines(
        f"Saved rolls came too: {listing(event.added)}." if event.added else None,
        f"⚠️ Saved rolls left out, since {why}: {listing(event.left_out)}." if event.left_out else None,
    )


@says
def say_roll_saved(event: saved.RollSaved) -> str:
    if not event.line:
        return f"The saved roll {bold(event.name)} is forgotten."
    return lines(
        f"{bold(event.name)} now stands for {code(event.line)}. Nothing was rolled.",
        small(f"Use it as {code(f'/roll dice:{event.name}')}, or in {code('/odds')}."),
    )
