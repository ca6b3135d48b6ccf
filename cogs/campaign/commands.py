"""/orders, /away and /catchup."""

from functools import partial
from math import ceil

from discord.app_commands import Namespace
from discord.ext import commands

from bot.engine.absence.away import ComeBack, Cover, GoAway, ShowAway, absence_of
from bot.engine.absence.order_requests import ShowOrders
from bot.engine.characters import Character
from bot.engine.moves import Request
from bot.engine.names import fold
from bot.engine.world import World
from bot.play.cog import completes
from bot.play.options import AS, SlashOption, command, handler_command
from bot.play.runner import Ask
from cogs.campaign.catchup import catch_up_everywhere

COVERS = {
    Cover.ORDERS: "My standing orders, or else the harmless move",
    Cover.BOT: "My standing orders, or else the bot's choice, which may take risks",
}


@completes
def players_characters(world: World, _: Namespace) -> list[str]:
    return [each.name for each in world.all(Character) if each.owner == world.user or (world.is_gm and each.owner)]


def _change_cover(world: World, cover: Cover) -> Request:
    absence = absence_of(world, world.user)
    return GoAway(until=f"<t:{ceil(absence.until)}>", cover=cover) if absence else ShowAway(cover=cover)


def _away(until: str = "", play: Cover | None = None) -> Ask:
    if fold(until) in ("off", "now", "back"):
        return ComeBack()
    if until.strip():
        return GoAway(until=until, cover=play or Cover.ORDERS)
    return partial(_change_cover, cover=play) if play else ShowAway()


class CampaignCommands(commands.Cog):
    orders = command(
        "orders",
        "Standing orders: moves that are made for you when they apply",
        ShowOrders,
        as_=AS.but(complete=players_characters),
    )
    away = command(
        "away",
        "Have your moves made for you until a date",
        _away,
        until=SlashOption("Such as 3d, Friday or 10 March, in UTC. “now” ends it"),
        play=SlashOption("What is played. Default: your orders, or else the harmless move", choices=COVERS),
    )
    catchup = handler_command(
        "catchup", "What has happened since you last acted, and what waits for you", catch_up_everywhere
    )
