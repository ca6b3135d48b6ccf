"""The /character commands."""

from dataclasses import replace
from functools import partial

import discord
from discord.app_commands import Choice

from bot.engine import handover
from bot.engine.characters import Character, characters_of, id_named
from bot.engine.files.previews import ProposeReady
from bot.engine.files.ready_made import ready_made
from bot.engine.gm.practice import keep_gm_secrets_from
from bot.engine.moves import Request
from bot.engine.names import counted, pick
from bot.engine.refusal import Refusal
from bot.engine.sheet_moves import Copy, Create, Edit, Remove, Rename
from bot.engine.world import World
from bot.play import uploads
from bot.play.cog import Group, Interaction, accepts_labels, matching, own_character
from bot.play.context import NOT_A_MEMBER, InteractionContext
from bot.play.options import SlashOption, command, handler_command
from bot.play.presses import handles
from bot.play.runner import Ask
from bot.registry import registry
from bot.ui.markup import bold, code
from bot.ui.parts import Form, Message
from cogs.character.choosing import chosen_character
from cogs.character.pasting import OpenPaste, import_file
from cogs.character.portraits import set_portrait
from cogs.character.previews import ShowReady
from cogs.character.words import ShowRoster, ShowSheet


@accepts_labels
async def games(_: Interaction, typed: str) -> list[Choice[str]]:
    return matching(((f"{sheet.title} ({game})", game) for game, sheet in registry.sheets.items()), typed)


def ready_games() -> dict[str, str]:
    return {arrival.name: game for game in registry.sheets for arrival in ready_made(game)}


@accepts_labels
async def ready_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    chosen = interaction.namespace.game
    wanted = [chosen] if chosen in registry.sheets else registry.sheets
    return matching(((f"{a.name}: {a.note}", a.name) for game in wanted for a in ready_made(game)), typed)


class ExportSheet(Request, verb="character.export"):
    character: int


def characters_to_export(world: World, name: str) -> list[Character]:
    if world.sees_gm_secrets and not name and (npcs := characters_of(world, None)):
        return npcs
    return [_exportable(world, chosen_character(world, name, lambda each: ExportSheet(character=each)))]


def _exportable(world: World, character: int) -> Character:
    request = ShowSheet(character=character)
    request.check(world)
    keep_gm_secrets_from(world, request)
    return world.get(Character, character)


def own_to_export(world: World, name: str) -> list[Character]:
    """What someone who has left the server may export: their own characters alone, even if they were a GM."""
    own = {character.name: character for character in characters_of(world, world.user)}
    if not own:
        raise Refusal(NOT_A_MEMBER)
    world.put(world.table.but(gms={}))
    return [pick(name, own, "character of yours")] if name else list(own.values())


async def rename_and_edit(context: InteractionContext, name: str, rename: Rename) -> None:
    """Rename, and then edit, as two moves, since undo takes back the stats and never the name."""

    def ask(world: World) -> Rename:
        return rename.but(character=chosen_character(world, name))

    move = ask(await context.world(ask))
    caller = replace(context.caller, receipt=f"{context.caller.receipt}+name")
    renamed = await context.services.runner.run(context.table_id, caller, move)
    context.services.courier.wake(renamed.destinations)
    if renamed.world is not None:
        await context.run(Edit(character=move.character, stats=move.stats))
    elif not isinstance(renamed.shown, Form):
        await context.say(*renamed.shown)


async def _set(context: InteractionContext, name: str = "", stats: str = "", rename: str = "") -> None:
    move = Rename(character=0, stats=stats, name=rename) if rename else Edit(character=0, stats=stats)
    if isinstance(move, Rename) and stats.strip():
        await rename_and_edit(context, name, move)
    else:
        await context.run(_for_character(move, name))


def _for_character(request: Request, name: str = "") -> Ask:
    return lambda world: request.but(character=chosen_character(world, name, lambda each: request.but(character=each)))


def _copy(character: int, new_name: str) -> Request:
    return Copy(character=character, name=new_name)


def _recipient_id(_: World, player: discord.User) -> int:
    if player.bot:
        raise Refusal("A bot cannot take a character. /gm auto lets an NPC play itself.")
    return player.id


async def _export(context: InteractionContext, name: str = "") -> None:
    context.open_to_leavers = True
    world = await context.world()
    chosen = characters_to_export(world, name) if await context.is_member() else own_to_export(world, name)
    await _send_export(context, world, chosen)


@handles
async def handle_export_sheet(request: ExportSheet, context: InteractionContext) -> None:
    world = await context.world(request)
    await _send_export(context, world, [_exportable(world, request.resolved(world).character)])


async def _send_export(context: InteractionContext, world: World, chosen: list[Character]) -> None:
    title = chosen[0].name if len(chosen) == 1 else counted(len(chosen), "character" if chosen[0].owner else "NPC")
    file = await uploads.export_file(context, world, title, chosen)
    way_back = "/character import" if len(file.data) <= uploads.MOST_SHEET_BYTES else "/table import"
    await context.say(Message(f"{bold(title)}. {code(way_back)} brings this to any table.", file=file))


def _ready_made(game: str = "", name: str = "") -> Request:
    if not name:
        return ShowReady(game=game)
    return ProposeReady(game=game or pick(name, ready_games(), "ready-made character"), name=name)


GAME = SlashOption("The game", complete=games)
OWN = SlashOption("Default: your character", complete=own_character)
NAMED = SlashOption("The character", required=True, complete=own_character, name="name", find=id_named)


class CharacterCommands(Group, name="character", description="Make and manage characters"):
    create = command(
        "create",
        "Make a character in one line. A GM's is an NPC",
        Create,
        game=GAME.but(description="The game that the sheet is for", required=True),
        name=SlashOption("Their name", required=True),
        stats=SlashOption("Such as: awareness 4, courtier 5"),
    )
    paste = command(
        "paste",
        "Paste a whole stat block, and check it in a preview",
        OpenPaste,
        game=GAME.but(description="Blank: told from the block"),
    )
    set_ = handler_command(
        "set",
        "Change a sheet",
        _set,
        name=OWN,
        stats=SlashOption("Such as: awareness 4, glory +0.3. “no courtier” takes one off"),
        rename=SlashOption("A new name"),
    )
    show = command("show", "See a sheet, in private", partial(_for_character, ShowSheet(character=0)), name=OWN)
    portrait = handler_command(
        "portrait",
        "Give a character a portrait, which stands beside their speeches",
        set_portrait,
        picture=SlashOption("PNG, JPEG, WebP or GIF. Blank: take the portrait away", discord.Attachment),
        name=OWN,
    )
    list_ = command("list", "The characters at this table", ShowRoster)
    copy = command(
        "copy",
        "Make another character with the same sheet",
        _copy,
        character=NAMED.but(description="Whom to copy"),
        new_name=SlashOption("The copy's name", required=True),
    )
    give = command(
        "give",
        "Hand a character to another player, or to the GM",
        handover.Give,
        character=NAMED,
        user=SlashOption("Who is offered them. Blank: the GM", discord.User, name="player", find=_recipient_id),
    )
    import_ = handler_command(
        "import",
        "Bring in characters from a file, after a preview",
        import_file,
        file=SlashOption(
            "A workbook or CSV, an export, or a character manager's file", discord.Attachment, required=True
        ),
        game=GAME.but(description="The game of a spreadsheet"),
    )
    export = handler_command(
        "export",
        "Save a character as a file, in private",
        _export,
        name=OWN.but(description="Default: your character or, for the GM, every NPC"),
    )
    ready_made = command(
        "ready-made",
        "Add a ready-made NPC, or take one to play",
        _ready_made,
        game=GAME,
        name=SlashOption("Blank: list them", complete=ready_names),
    )
    remove = command("remove", "Delete a character", Remove, character=NAMED)
