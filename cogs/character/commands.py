"""The /character commands."""

import discord
from discord.app_commands import Choice, autocomplete, command, describe

from bot.engine import roster
from bot.engine.characters import GAMES, named
from bot.engine.moves import AsCharacter
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.cog import Group, Interaction, matching, own_character, play, serving
from cogs.character.words import ShowRoster, ShowSheet

STATS = "Such as: awareness 4, courtier 5. “no courtier” takes one off"


async def games(_: Interaction, typed: str) -> list[Choice[str]]:
    return matching(((f"{sheet.title} ({game})", game) for game, sheet in GAMES.items()), typed)


def meant(world: World, name: str) -> int:
    """The named character, or else the caller's only one."""
    if name:
        return named(world, name).id
    try:
        return AsCharacter().located(world).actor
    except Refusal as refusal:
        raise Refusal("Say which character, with name:.") if refusal.offers else refusal from None


class CharacterCommands(Group, name="character", description="Make and manage characters"):
    @command(description="Make a character in one line. A GM's is an NPC")
    @describe(game="The game that the sheet is for", name="Their name", stats="Such as: awareness 4, courtier 5")
    @autocomplete(game=games)
    async def create(self, interaction: Interaction, game: str, name: str, stats: str = "") -> None:
        await play(interaction, roster.Create(game=game, name=name, stats=stats))

    @command(name="set", description="Change a sheet")
    @describe(name="Default: your character", stats=STATS, rename="A new name")
    @autocomplete(name=own_character)
    async def set_(self, interaction: Interaction, name: str = "", stats: str = "", rename: str = "") -> None:
        await play(interaction, lambda world: roster.Edit(character=meant(world, name), stats=stats, rename=rename))

    @command(description="See a sheet, in private")
    @describe(name="Default: your character")
    @autocomplete(name=own_character)
    async def show(self, interaction: Interaction, name: str = "") -> None:
        await play(interaction, lambda world: ShowSheet(character=meant(world, name)))

    @command(name="list", description="The characters at this table")
    async def list_(self, interaction: Interaction) -> None:
        await play(interaction, ShowRoster())

    @command(description="Make another character with the same sheet")
    @describe(name="Whom to copy", new_name="The copy's name")
    @autocomplete(name=own_character)
    async def copy(self, interaction: Interaction, name: str, new_name: str) -> None:
        await play(interaction, lambda world: roster.Copy(character=meant(world, name), name=new_name))

    @command(description="Hand a character to another player, or to the GM")
    @describe(name="The character", player="Who is offered them. Blank: the GM")
    @autocomplete(name=own_character)
    async def give(self, interaction: Interaction, name: str, player: discord.User | None = None) -> None:
        async with serving(interaction) as call:
            if player and player.bot:
                raise Refusal("A bot cannot take a character. /gm auto lets an NPC play itself.")
            await call.run(lambda world: roster.Give(character=meant(world, name), user=player.id if player else 0))

    @command(description="Delete a character")
    @describe(name="The character")
    @autocomplete(name=own_character)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await play(interaction, lambda world: roster.Remove(character=meant(world, name)))
