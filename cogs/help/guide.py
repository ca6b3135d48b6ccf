"""What /help shows: advice for the moment, and the pages behind its buttons."""

from collections.abc import Iterable, Iterator

from discord import app_commands
from discord.ext.commands import AutoShardedBot

from bot.engine.moves import Request
from bot.engine.rooms import conflicts_here
from bot.engine.scenarios.casting import Casting
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.play.context import InteractionContext, is_member, tables_for, view_of
from bot.play.presses import handles
from bot.registry import registry
from bot.ui.markup import bold, code, lines, small
from bot.ui.parts import Button, Menu, Message, Option, joined
from bot.ui.payloads import OPTIONS
from cogs.help import advice
from cogs.help.manual import manual
from cogs.help.rules import contents_for
from storage import queries


class ShowHelp(Request, verb="help"):
    """Advice for now, or for one `game`, or the list of one `group` of commands. `table` chooses among several."""

    table: int = 0
    game: str = ""
    group: str = ""


# The group under which commands with no group of their own are listed.
UNGROUPED = "other"


def _command_descriptions(context: InteractionContext) -> Iterator[tuple[str, str]]:
    client = context.interaction.client
    for command in client.tree.walk_commands() if isinstance(client, AutoShardedBot) else ():
        if isinstance(command, app_commands.Command):
            yield command.qualified_name, command.description


def _group_of(name: str) -> str:
    return name.partition(" ")[0] if " " in name else UNGROUPED


async def worlds_here(context: InteractionContext) -> dict[int, World]:
    known = (await tables_for(context.services.table_cache, context.interaction))[:OPTIONS]
    tables = [id_ for id_ in known if await is_member(context.services, context.interaction, id_)]
    return {id_: world for id_ in tables if (world := await view_of(context.services, id_, context.caller))}


async def _channels_elsewhere(context: InteractionContext) -> list[int]:
    table_cache = context.services.table_cache
    tables = [
        await table_cache.table(id_) for id_ in await queries.tables_of_user(table_cache.database, context.caller.user)
    ]
    return [table.channel for table in tables if table and table.guild == context.interaction.guild_id]


def systems_of(world: World, conflicts: Iterable[int]) -> set[str]:
    """The systems of these conflicts. A scene that is being cast counts as the system that it will use."""
    return {
        casting.system
        if (casting := world.find(Casting, id_))
        else registry.referees[world.get(Waiting, id_).conflict_kind].system
        for id_ in conflicts
    }


def _about_game(name: str, world: World | None) -> str:
    primer = registry.primers[name]
    steps = (
        advice.first_steps(world, primer)
        if world
        else lines(
            f"To set up your own, the GM opens a table with {code('/table open')}, and everyone makes a character:",
            primer.sample.create_command(),
            "The GM's characters are NPCs. The GM then starts with:",
            *primer.start_commands([]),
            small(primer.then),
        )
    )
    ready = f"For a ready-made scene, use {code('/play')}." if world is None or world.is_gm else None
    return lines(primer.introduction(), ready, steps)


def _navigation(request: ShowHelp, commands: dict[str, str], world: World | None) -> Message:
    top = ShowHelp(table=request.table)
    groups = [
        Option("Other commands" if group == UNGROUPED else f"/{group}", top.but(group=group))
        for group in sorted(set(map(_group_of, commands)), key=lambda group: (group == UNGROUPED, group))
    ]
    system = request.game or request.group
    in_play = systems_of(world, conflicts_here(world)) if world else ()
    last = [Button("Rules", contents_for([system] if system in manual() else in_play))]
    if request != top:
        last.insert(0, Button("Back", top))
    games = [Option(primer.title, top.but(game=name), primer.pitch) for name, primer in registry.primers.items()]
    return Message(rows=[Menu("About a game", games), Menu("List commands", groups), last])


@handles
async def show_help(request: ShowHelp, context: InteractionContext) -> None:
    commands, worlds = dict(_command_descriptions(context)), await worlds_here(context)
    context.table_id = next(iter(worlds)) if len(worlds) == 1 else request.table if request.table in worlds else 0
    world = worlds.get(context.table_id)
    if request.group:
        listed = [f"{code(f'/{name}')} {what}" for name, what in commands.items() if _group_of(name) == request.group]
        shown = Message(lines(*listed) or "There are no such commands now.")
    elif request.game in registry.primers:
        shown = Message(_about_game(request.game, world))
    elif world is not None:
        shown = advice.at_table(world, commands)
    elif worlds:
        options = [Option(each.table.name, ShowHelp(table=id_)) for id_, each in worlds.items()]
        shown = Message(f"This could be about {bold(len(worlds))} tables.", [Menu("Which table?", options)])
    else:
        shown = advice.with_no_table(in_dm=context.caller.in_dm, elsewhere=await _channels_elsewhere(context))
    await context.say(joined([shown, _navigation(request, commands, world)]))
