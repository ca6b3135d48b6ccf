"""The /gm commands."""

from discord.app_commands import Namespace, autocomplete, command, describe

from bot.engine.characters import named
from bot.engine.conflicts import referee_of, running
from bot.engine.interventions import Admit, Advance, Skip, Withdraw
from bot.engine.names import pick
from bot.engine.passage import PassTime
from bot.engine.systems import Span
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


WHICH = "Needed only when several are running"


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

    @command(description="Bring a character into a running conflict")
    @describe(character="Who", detail="Their Rating, faction or side, where the system needs one", conflict=WHICH)
    @autocomplete(character=own_character, conflict=conflicts)
    async def add(self, interaction: Interaction, character: str, detail: str = "", conflict: str = "") -> None:
        await play(
            interaction,
            lambda world: Admit(
                conflict=conflict_named(world, conflict), character=named(world, character).id, detail=detail
            ),
        )

    @command(description="Take a character out of a running conflict")
    @describe(character="Who", conflict=WHICH)
    @autocomplete(character=own_character, conflict=conflicts)
    async def remove(self, interaction: Interaction, character: str, conflict: str = "") -> None:
        await play(interaction, lambda world: Withdraw(conflict=conflict_named(world, conflict)), character)

    @command(description="End the round now")
    @describe(conflict=WHICH)
    @autocomplete(conflict=conflicts)
    async def next(self, interaction: Interaction, conflict: str = "") -> None:
        await play(interaction, lambda world: Advance(conflict=conflict_named(world, conflict)))

    @command(description="End the scene, in every system")
    async def scene(self, interaction: Interaction) -> None:
        await play(interaction, PassTime(span=Span.SCENE))

    @command(description="Start a new day in the story")
    async def day(self, interaction: Interaction) -> None:
        await play(interaction, PassTime(span=Span.DAY))

    @command(description="Start a new game night: one evening of play")
    async def night(self, interaction: Interaction) -> None:
        await play(interaction, PassTime(span=Span.NIGHT))
