"""/table manage: a server's tables for whoever has Manage Server, including those that nobody else can reach."""

from bot.delivery.gm_channel import is_hidden
from bot.engine.gm.takeover import HOURS_TO_OBJECT
from bot.engine.moves import Request, Who
from bot.engine.names import counted, listing
from bot.engine.refusal import Refusal
from bot.engine.seating import Relocate
from bot.engine.table import Table
from bot.play import channels
from bot.play.context import InteractionContext
from bot.play.places import parent_of
from bot.play.presses import handles
from bot.play.runner import CLOSED
from bot.ui.markup import bold, channel, clean, lines, small
from bot.ui.paging import Paging
from bot.ui.parts import Button, Menu, Message, Option, Style
from cogs.table import closing, takeover
from storage import queries

PAGE = 100


class ListTables(Request, verb="table.manage"):
    page: int = 0


class OnTable(Request):
    table: int


class ShowManaged(OnTable, verb="table.manage-show"):
    pass


class TakeOver(OnTable, verb="table.manage-take"):
    pass


class MoveHere(OnTable, verb="table.manage-move"):
    sure: bool = False


class CloseManaged(OnTable, verb="table.manage-close"):
    sure: bool = False


class RelocateAsManager(Relocate, verb="table.manage-moved"):
    by = Who.ANYONE


def _managed_server(context: InteractionContext) -> int:
    """The server's id. Refuses a caller without Manage Server."""
    member = channels.member_of(context)
    if not context.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask a moderator.")
    return member.guild.id


async def _managed_table(request: OnTable, context: InteractionContext) -> Table:
    server, table = _managed_server(context), await context.services.table_cache.table(request.table)
    if table is None or table.guild != server:
        raise Refusal(CLOSED)
    return table


@handles
async def list_tables(request: ListTables, context: InteractionContext) -> None:
    table_cache, server = context.services.table_cache, context.interaction.guild
    ids = sorted(await queries.tables_of_guild(table_cache.database, _managed_server(context)))
    page, options = Paging(ids, PAGE, request, request.page), []
    for id_ in page.shown:
        if table := await table_cache.table(id_):
            place = server and server.get_channel_or_thread(table.channel)
            where = f"#{clean(place.name)}" if place and not is_hidden(place) else "Its channel is gone or out of reach"
            options.append(Option(table.name, ShowManaged(table=id_), f"{where} · {_run_by(table)}"))
    text = f"This server has {counted(len(ids), 'table')}."
    await context.say(Message(text, [Menu("Table", options), page.buttons]))


def _run_by(table: Table) -> str:
    return f"run by {listing(table.gms.values()) or 'nobody'}"


@handles
async def handle_show_managed(request: ShowManaged, context: InteractionContext) -> None:
    table, id_ = await _managed_table(request, context), request.table
    text = lines(
        f"{bold(table.name)} plays in {channel(table.channel)}, {_run_by(table)}.",
        f"It has {counted(len(table.seats), 'player')}.",
        small(f"A GM who is still in the server has {HOURS_TO_OBJECT} hours to object to a takeover."),
    )
    buttons = [
        Button("Take over", TakeOver(table=id_)),
        Button("Move it here", MoveHere(table=id_)),
        Button("Close it", CloseManaged(table=id_), Style.DANGER),
        Button("Back", ListTables()),
    ]
    await context.say(Message(text, [buttons]))


@handles
async def handle_take_over(request: TakeOver, context: InteractionContext) -> None:
    await _managed_table(request, context)
    context.use_table(request.table)
    await takeover.ask(context)


@handles
async def handle_move_here(request: MoveHere, context: InteractionContext) -> None:
    table = await _managed_table(request, context)
    if not request.sure:
        cost = f"{table.name} would play here, and any messages that are waiting for its channel would be posted here."
        raise Refusal(cost, [("Move the table here", request.but(sure=True))])
    context.use_table(request.table)
    async with context.services.table_cache.claim_lock(table.guild):
        place = await channels.free_for_play(context, context.interaction.channel_id or 0)
        await context.run(RelocateAsManager(channel=place.id, gm_channel=table.gm_channel, parent=parent_of(place)))


@handles
async def handle_close_managed(request: CloseManaged, context: InteractionContext) -> None:
    table = await _managed_table(request, context)
    if not request.sure:
        cost = f"Closing {table.name} deletes its characters, its conflicts and its record for good."
        raise Refusal(cost, [("Close the table", request.but(sure=True))])
    await closing.close(context, request.table, lambda _: None)
