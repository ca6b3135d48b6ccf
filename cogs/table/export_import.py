"""/table export and /table import: saving a table's characters and lasting records as a file, and reading one."""

import discord

from bot.engine.characters import Character
from bot.engine.conflicts import running
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.moves import Request, Who
from bot.engine.names import counted
from bot.engine.roster import sole_game_here
from bot.play import uploads
from bot.play.context import InteractionContext
from bot.play.unpacking import read_file
from bot.registry import registry
from bot.ui.markup import code, lines, small, with_commands
from bot.ui.parts import Message


class Export(Request, verb="table.export"):
    by = Who.GM


class Import(Request, verb="table.import"):
    by = Who.GM


async def export(context: InteractionContext) -> None:
    world = await context.world(Export())
    Export().resolved(world)
    require_gm_secrets(world)
    table, characters, conflicts = world.table, world.all(Character), len(running(world))
    left_out = [f"{counted(conflicts, 'conflict')} still running, shelved or to come."] if conflicts else []
    left_out += [sentence for hooks in registry.hooks.values() for sentence in hooks.left_out_of_export(world)]
    text = lines(
        f"This file holds the table's {counted(len(characters), 'character')}, its settings, calendar, ledger and "
        f"saved scenes. To move, use {code('/table open')} in the new place, and then {code('/table import')}.",
        "⚠️ It leaves out:" if left_out else None,
        *(f"• {with_commands(sentence)}" for sentence in left_out),
        small("It holds every sheet, so keep it private. It has no seats or rooms."),
        small(f"Nor has it what was said in play, which {code('/table recap')} saves."),
    )
    await context.say(
        Message(text, file=await uploads.export_file(context, world, table.name, characters, with_table=True))
    )


async def import_file(context: InteractionContext, file: discord.Attachment) -> None:
    world = await context.world(Import())
    Import().resolved(world)
    game = sole_game_here(world)
    await uploads.propose(context, file, uploads.MOST_TABLE_BYTES, lambda name, data: read_file(name, data, game))
