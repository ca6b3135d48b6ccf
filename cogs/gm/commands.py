"""The /gm commands."""

from discord.app_commands import Namespace, autocomplete, command, describe

from bot.engine.characters import named
from bot.engine.conflicts import referee_of, running
from bot.engine.interventions import Skip
from bot.engine.names import pick
from bot.engine.undo import Redo, Undo
from bot.engine.world import World
from bot.play.cog import Group, Interaction, completes, own_character, play


def by_topic(world: World) -> dict[str, int]:
    return {f"{referee_of(c).title}: {c.topic()[:60]} #{c.id}": c.id for c in running(world)}


@completes
def conflicts(world: World, _: Namespace) -> list[str]:
    return list(by_topic(world))


def conflict_named(world: World, typed: str) -> int:
    return pick(typed, by_topic(world), "running conflict") if typed else 0


class GmCommands(Group, name="gm", description="The GM's tools, for every system"):
    @command(description="Take back the last move")
    @describe(conflict="Default: wherever the last move was")
    @autocomplete(conflict=conflicts)
    async def undo(self, interaction: Interaction, conflict: str = "") -> None:
        await play(interaction, lambda world: Undo(conflict=conflict_named(world, conflict)))

    @command(description="Restore what was last undone")
    async def redo(self, interaction: Interaction) -> None:
        await play(interaction, Redo())

    @command(description="Make the harmless move for someone who is away")
    @describe(character="Default: everyone who is awaited")
    @autocomplete(character=own_character)
    async def skip(self, interaction: Interaction, character: str = "") -> None:
        await play(interaction, lambda world: Skip(actor=named(world, character).id if character else 0))
