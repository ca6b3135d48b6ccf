"""/help and /rules."""

from discord.app_commands import Choice
from discord.ext.commands import Cog

from bot.engine.names import clipped, pick
from bot.engine.rooms import conflicts_here
from bot.engine.waiting import Waiting
from bot.play.cog import Interaction, accepts_labels, matching, own_tables
from bot.play.context import InteractionContext
from bot.play.options import SlashOption, command, handler_command
from bot.ui.payloads import OPTIONS
from cogs.help import rules
from cogs.help.guide import ShowHelp, systems_of
from cogs.help.manual import entries, manual
from cogs.help.search import search


async def systems_in_play(interaction: Interaction) -> set[str]:
    """The systems being played in the caller's room or, if there are none, anywhere at their tables."""
    here, anywhere = set[str](), set[str]()
    async for _, world in own_tables(interaction):
        here |= systems_of(world, conflicts_here(world))
        anywhere |= systems_of(world, world.ids(Waiting))
    return here or anywhere


@accepts_labels
async def games(_: Interaction, typed: str) -> list[Choice[str]]:
    return matching(((page.title, page.system) for page in manual().values()), typed)


@accepts_labels
async def topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.game
    found = search(typed, game if game in manual() else "", await systems_in_play(interaction))
    return [Choice(name=clipped(entry.label, 100), value=entry.key) for entry in found.ranked[:OPTIONS]]


async def _rules(context: InteractionContext, topic: str = "", game: str = "") -> None:
    by_title = {page.title: page.system for page in manual().values()}
    system = game if not game or game in manual() else pick(game, by_title, "game")
    await context.say(rules.look_up(topic, system, await systems_in_play(context.interaction)))


class HelpCommands(Cog):
    def __init__(self) -> None:
        # The manual is read as the bot starts, and not in the middle of someone's game.
        entries()

    help = command("help", "What you can do here and now", ShowHelp)
    rules_ = handler_command(
        "rules",
        "Look up any action, stance, feature or ruling",
        _rules,
        topic=SlashOption("Blank: browse", complete=topics),
        game=SlashOption("Default: all, with the one being played first", complete=games),
    )
