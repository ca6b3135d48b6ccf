"""The /table commands."""

from typing import NoReturn

import discord
from discord.app_commands import Namespace

from bot.engine import seating
from bot.engine.gm.invitations import SetGm
from bot.engine.moves import Request
from bot.engine.refusal import Refusal
from bot.engine.settings import ChangeSetting, Setting, settings
from bot.engine.world import World
from bot.play import channels
from bot.play.cog import Group, accepts_labels, completes
from bot.play.context import InteractionContext, display_name
from bot.play.opening import open_table
from bot.play.options import SlashOption, command, handler_command
from bot.play.places import Channel, parent_of
from bot.play.runner import Ask
from cogs.table import closing, export_import, managing, recap, takeover
from cogs.table.rooms import change_rooms
from cogs.table.words import ShowSettings, ShowTable

PLAYER = SlashOption("Who", discord.User, required=True, name="player", find=lambda _, player: player.id)


def _label(setting: Setting) -> str:
    return f"{setting.title} ({setting.system})"


@accepts_labels
@completes
def setting_names(world: World, _: Namespace) -> list[tuple[str, str]]:
    return [(_label(setting), name) for name, setting in settings(world).items()]


@completes
def setting_values(world: World, options: Namespace) -> list[str]:
    return next((each.choices for name, each in settings(world).items() if options.name in (name, _label(each))), [])


async def _open(context: InteractionContext, gm_channel: Channel | None = None, name: str = "") -> None:
    await open_table(context, gm_channel.id if gm_channel else None, name)


def _settings(name: str = "", value: str = "") -> Request:
    if value and not name:
        raise Refusal("Say which setting to change, with name:.")
    return ChangeSetting(name=name, value=value or "on") if name else ShowSettings()


def _ask_whom_to_remove(world: World) -> NoReturn:
    """Refuse with a button for each GM, since Discord's user picker lacks people who have left the server."""
    removal, table = SetGm(user=0, name="That person", gm=False).resolved(world), world.table
    offers = [(f"Remove {name}", removal.but(user=user)) for user, name in (table.gms | table.invited).items()]
    raise Refusal("Who is no longer to be a GM?", offers)


def _set_gm(user: discord.User | None = None, remove: bool = False) -> Ask:
    if user is None:
        if remove:
            return _ask_whom_to_remove
        raise Refusal("Say whom to invite with user:, or use remove:True to choose a GM to remove.")
    if user.bot:
        raise Refusal("A bot cannot be a GM. Choose a person.")
    return SetGm(user=user.id, name=display_name(user), gm=not remove)


async def _move(
    context: InteractionContext,
    channel: Channel | None = None,
    gm_channel: Channel | None = None,
    use_dms: bool = False,
) -> None:
    if gm_channel and use_dms:
        raise Refusal("Your secrets go to a GM channel or by DM. Give gm_channel: or use_dms:, and not both.")
    async with context.services.table_cache.claim_lock(channels.member_of(context).guild.id):
        table = await channels.table_of_gm(context, "Use /table move channel: in the channel of the one to move.")
        here = context.interaction.channel_id or 0
        target = channel.id if channel else table.channel if gm_channel or use_dms else here
        new_gm_channel = gm_channel.id if gm_channel else None if use_dms else table.gm_channel
        parent = None if target == table.channel else parent_of(await channels.free_for_play(context, target))
        if gm_channel:
            await channels.check_gm_channel(context, gm_channel.id, set(table.gms))
        warnings = await channels.gm_channel_warnings(context, table.but(channel=target, gm_channel=new_gm_channel))
        await context.run(seating.Relocate(channel=target, gm_channel=new_gm_channel, parent=parent), also=warnings)


class TableCommands(Group, name="table", description="Where a group plays, and who is at it"):
    open = handler_command(
        "open",
        "Make this channel a table, with you as its GM",
        _open,
        gm_channel=SlashOption("A channel for only the GMs and the bot. Blank: your secrets come by DM", Channel),
        name=SlashOption("What the table is called. Default: the channel's name"),
    )
    join = command("join", "Take a seat, and agree to get your secrets by DM", seating.TakeSeat)
    leave = command(
        "leave",
        "Give up your seat. The GM keeps your characters",
        seating.LeaveSeat,
        user=PLAYER.but(description="GM: unseat someone else", required=False),
    )
    status = command("status", "Who is here, and what is being played", ShowTable)
    settings = command(
        "settings",
        "See the house rules or, as GM, change one",
        _settings,
        name=SlashOption("The setting", complete=setting_names),
        value=SlashOption("on, off, a number, or one of its choices. Default: on", complete=setting_values),
    )
    gm = command(
        "gm",
        "GM: invite another GM, or remove one",
        _set_gm,
        user=SlashOption("Who. Blank, with remove: choose from the GMs", discord.User),
        remove=SlashOption("Take the role away instead", bool),
    )
    trust = command(
        "trust",
        "GM: let secrets go to the GM channel although this player can read it",
        seating.Trust,
        user=PLAYER,
        trusted=SlashOption("False withdraws it", bool),
    )
    move = handler_command(
        "move",
        "GM: move the table, or change its GM channel",
        _move,
        channel=SlashOption("Where to play. With no options: here", Channel),
        gm_channel=SlashOption("Where your secrets go", Channel),
        use_dms=SlashOption("Unlink the GM channel", bool),
    )
    room = handler_command(
        "room",
        "GM: attach a channel or a forum as a room, or list the rooms",
        change_rooms,
        chosen=SlashOption("Which. Blank: this one, or else the list", Channel, name="channel"),
        remove=SlashOption("Detach it instead", bool),
    )
    takeover_ = handler_command("takeover", "Ask to replace a GM who has gone. Needs Manage Channels", takeover.ask)
    manage = command(
        "manage", "List this server's tables, to take over, move or close one. Needs Manage Server", managing.ListTables
    )
    recap_ = handler_command(
        "recap",
        "The story so far, as a Markdown file or a web page",
        recap.send,
        conflict=SlashOption("One conflict, or “last”. Blank: the whole campaign", complete=recap.conflict_names),
        view=SlashOption("Whose secrets it holds. Default: nobody's", choices=recap.VIEWS),
        undone=SlashOption("Keep undone moves, marked", bool),
        form=SlashOption("Default: Markdown", choices=recap.FORMATS, name="format"),
    )
    export = handler_command(
        "export", "GM: save the characters, ledger, scenes and settings as a file", export_import.export
    )
    import_ = handler_command(
        "import",
        "GM: bring in a file from /table export, after a preview",
        export_import.import_file,
        file=SlashOption("The file", discord.Attachment, required=True),
    )
    close = handler_command("close", "GM: close the table and delete all that is stored of it", closing.ask_first)
