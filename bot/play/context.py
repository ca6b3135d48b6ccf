"""One interaction being served: finding its table, running its request, and answering."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from types import TracebackType
from typing import Self

import discord

from bot.clock import now
from bot.delivery.courier import Courier
from bot.delivery.gm_channel import Place, is_hidden
from bot.delivery.members import DISCORD_FAILURES
from bot.delivery.outbox import TO_GMS, TO_TABLE, to_gm, to_player
from bot.engine.moves import Request
from bot.engine.refusal import Refusal
from bot.engine.stamps import stamp_for
from bot.engine.table import Table
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.play.places import fault_where_typed, warn_of_shut_out
from bot.play.refusals import refusal_message
from bot.play.reply import DEFER_AFTER, Reply
from bot.play.runner import CLOSED, Ask, Caller, MoveRunner, Response
from bot.play.which_table import TableQuestions, WhichTable
from bot.play.work_limits import Lane
from bot.table_cache import TableCache
from bot.ui import components, controls
from bot.ui.controls import Origin
from bot.ui.markup import clean, lines, quote, small
from bot.ui.pages import Page, pages
from bot.ui.parts import Button, Form, Message, joined
from bot.ui.payloads import modal
from storage import queries
from storage.compaction import Compactor
from storage.errors import StorageError
from storage.queries import QueuedMessage

log = logging.getLogger(__name__)

SHORTEST_HANDED_BACK = 30
ADMITTED_AT_ONCE = 8
NOT_A_MEMBER = (
    "You are no longer in that table's server, so you cannot use the table. "
    "/character export still saves your own character, and /privacy deletes your data."
)

_OPENING = "/play opens one and starts a game, and /table open sets one up by hand."
NO_TABLE_YET = f"You are not at any table yet. In a server, {_OPENING}"
NO_TABLE_HERE = f"There is no table here. {_OPENING} If you run one already, /table room makes this one of its rooms."


@dataclass
class Services:
    """What serves every table. `serving` counts the interactions in progress, which a shutdown waits for."""

    table_cache: TableCache
    courier: Courier
    runner: MoveRunner
    compactor: Compactor
    questions: TableQuestions = field(default_factory=TableQuestions)
    serving: int = 0
    # Each command that is not yet answered: who typed what and where, and its interaction's id.
    unanswered: dict[str, int] = field(default_factory=dict)
    _admissions: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ADMITTED_AT_ONCE))

    async def wait_for_admission(self) -> None:
        """Admits a burst of requests a few at a time, or none would be answered until all had been run."""
        async with self._admissions:
            await asyncio.sleep(0)


def display_name(user: discord.abc.User) -> str:
    return " ".join(clean(user.display_name).split()) or user.name


def is_user_install_only(interaction: discord.Interaction) -> bool:
    """Whether it comes from a person's own install of the commands, in a place where the bot is not."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    return interaction.is_user_integration() and not interaction.is_guild_integration()


async def tables_for(table_cache: TableCache, interaction: discord.Interaction) -> list[int]:
    """The channel's own table, or those that it is the GM channel of, or else its parent's. In a DM, the caller's."""
    if is_user_install_only(interaction):
        return []
    if interaction.guild_id is None:
        return await queries.tables_of_user(table_cache.database, interaction.user.id)
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    for channel in filter(None, (interaction.channel_id, parent)):
        if table := await table_cache.playing_in(channel):
            return [table]
        if tables := await table_cache.run_from(channel):
            return tables
    return []


async def is_member(services: Services, interaction: discord.Interaction, table: int) -> bool:
    """Whether the caller is still in the table's server, which by DM has to be looked up."""
    found = await services.table_cache.table(table)
    if found is None or found.guild == interaction.guild_id:
        return True
    try:
        return await services.courier.members.is_present(found.guild, interaction.user.id)
    except DISCORD_FAILURES:
        raise Refusal("I cannot reach that table's server just now. Try again in a minute.") from None


def caller_of(interaction: discord.Interaction) -> Caller:
    user, place, receipt = interaction.user, interaction.channel, controls.base36(interaction.id)
    caller = Caller(user.id, display_name(user), now(), receipt, interaction.channel_id, interaction.guild_id is None)
    if isinstance(place, Place):
        caller.place, caller.fault_here = place, fault_where_typed(interaction)
    return caller


async def view_of(services: Services, table: int, caller: Caller) -> World | None:
    """A table to read at once, as far as the caller may know it."""
    world = await services.table_cache.peek(table)
    return world and services.runner.view(world.state, caller)


class InteractionContext:
    """Use as an async context manager. Whatever goes wrong inside, the caller gets a private sentence."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.interaction = interaction
        self.reply = Reply(interaction, services.courier.tidier)
        # A control names its table. For a command it is found from the channel.
        self.table_id = 0
        # What was written in a form. Discord throws it away, so a refusal hands it back.
        self.written: list[str] = []
        self.caller = caller_of(interaction)
        # Set for the few commands that someone who has left the server may still use.
        self.open_to_leavers = False
        if isinstance(interaction.user, discord.Member):
            services.courier.members.saw(interaction.user)

    async def __aenter__(self) -> Self:
        self.services.serving += 1
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: TracebackType | None) -> bool:
        try:
            if isinstance(error, WhichTable):
                await self.say(self.services.questions.ask(self.interaction, error))
            elif isinstance(error, Refusal):
                await self._apologize(refusal_message(error))
            elif isinstance(error, StorageError):
                log.warning("%s", error)
                sorry = (
                    "I could not save that, so nothing has changed. Try again, and tell whoever hosts me if it lasts."
                )
                await self._apologize(Message(sorry))
            elif isinstance(error, Exception):
                log.error("An interaction failed at table %d", self.table_id, exc_info=error)
                sorry = "Something went wrong on my side. The game is safe, and /hand shows where it stands."
                await self._apologize(Message(sorry))
        finally:
            self.reply.cancel_deferral()
            self.services.serving -= 1
        return isinstance(error, Exception)

    async def _apologize(self, message: Message) -> None:
        await self.say(self._with_written_text(message), in_place=False)

    def _with_written_text(self, refusal: Message) -> Message:
        kept = [quote(text) for text in self.written if len(text) >= SHORTEST_HANDED_BACK]
        return joined([refusal, Message(lines(small("What you wrote, to copy:"), *kept))]) if kept else refusal

    async def say(self, *messages: Message, public: bool = False, in_place: bool = True) -> None:
        """Answer with something that needs no request."""
        world = await self._peek(self.table_id) if self.table_id else None
        origin = Origin(self.table_id, stamp_for(world) if world else 0)
        shown = [page for message in messages for page in pages(message, origin)]
        await self.reply.send(shown, public=public, in_place=in_place)

    async def world(self, ask: Ask | None = None) -> World:
        """The table that this interaction is for, to read at once. `ask` helps to choose among several."""
        if not self.table_id:
            self.table_id = await self._choose_table(ask)
        world = await self._peek(self.table_id)
        if world is None:
            raise Refusal(CLOSED)
        return world

    async def _peek(self, table: int) -> World | None:
        return await view_of(self.services, table, self.caller)

    async def is_member(self) -> bool:
        return await is_member(self.services, self.interaction, self.table_id)

    async def check_membership(self) -> None:
        if not await self.is_member():
            raise Refusal(NOT_A_MEMBER)

    def costly_work(self, lane: Lane) -> AbstractAsyncContextManager[None]:
        """Wait for the lane, and charge the block's time to the caller and their server. See `WorkLimiter.job`."""
        return self.services.runner.work_limiter.job(lane, self.caller.user, self.interaction.guild_id)

    async def _choose_table(self, ask: Ask | None) -> int:
        known = await tables_for(self.services.table_cache, self.interaction)
        tables = [id_ for id_ in known if self.open_to_leavers or await is_member(self.services, self.interaction, id_)]
        if known and not tables:
            raise Refusal(NOT_A_MEMBER)
        if chosen := self.interaction.extras.get("table"):
            tables = [id_ for id_ in tables if id_ == chosen]
            if not tables:
                raise Refusal("You can no longer use that table from here. Type the command in its own channel.")
        if len(tables) == 1:
            return tables[0]
        own: dict[int, World] = {}
        for id_ in tables:
            world = await self._peek(id_)
            if world is not None and (world.is_gm or world.user in world.table.seats):
                own[id_] = world
        if not own:
            raise Refusal(NO_TABLE_YET if self.caller.in_dm else NO_TABLE_HERE)
        fitting = {id_: world.table for id_, world in own.items() if ask is None or _would_accept(world, ask)}
        if len(fitting) > 1:
            raise WhichTable(self._distinct_names(fitting))
        # If every table would refuse, prefer one that the caller runs: another might only say that they are no GM.
        return max(fitting or own, key=lambda id_: own[id_].is_gm)

    def _distinct_names(self, tables: dict[int, Table]) -> dict[int, str]:
        counts, names = Counter(table.name for table in tables.values()), dict[int, str]()
        for id_, table in tables.items():
            server = self.interaction.client.get_guild(table.guild)
            place = server.get_channel_or_thread(table.channel) if server else None
            place = None if is_hidden(place) else place
            where = f"#{place.name} in {place.guild.name}" if place else f"table {len(names) + 1}"
            names[id_] = table.name if counts[table.name] == 1 else f"{table.name} ({clean(where)})"
        return names

    async def run(self, ask: Ask, *, also: Sequence[Message] = ()) -> Response:
        """Serve a request and answer it. `also` follows the answer to a move that was made."""
        if self.interaction.type is not discord.InteractionType.application_command:
            return await self._run(ask, also)
        # Refuse a duplicate that arrives before the first is answered, or it could use up the caller's next turn.
        typed = f"{self.caller.user}|{self.caller.channel}|{self.interaction.data}"
        if self.services.unanswered.setdefault(typed, self.interaction.id) != self.interaction.id:
            raise Refusal("That command reached me twice at once, so it counts once. Send it again if you meant both.")
        try:
            return await self._run(ask, also)
        finally:
            self.services.unanswered.pop(typed, None)

    async def _run(self, ask: Ask, also: Sequence[Message]) -> Response:
        self.table_id = self.table_id or await self._choose_table(ask)
        await self.services.wait_for_admission()
        answer = await self.services.runner.run(self.table_id, self.caller, ask)
        if answer.world is None:
            await self._show(answer, ())
            return answer
        # The answer goes first, but the table does not wait for one that Discord is slow to take.
        overdue = asyncio.get_running_loop().call_later(DEFER_AFTER, self.services.courier.wake, answer.destinations)
        try:
            await self._show(answer, also)
        finally:
            overdue.cancel()
            self.services.courier.wake(answer.destinations)
            self.services.courier.tidier.review(self.table_id)
        if answer.arrivals:
            await warn_of_shut_out(self.services.courier, self.table_id, answer.world.table, answer.arrivals)
        return answer

    async def _show(self, answer: Response, also: Sequence[Message]) -> None:
        if isinstance(answer.shown, Form):
            await self.reply.open_form(modal(answer.shown, answer.origin))
            if not await self.reply.reset_menu() and answer.request is not None:
                again = Button("Open the form again", answer.request, form=True)
                await self.say(Message(small("In case you close it:"), [[again]]), in_place=False)
            return
        shown = [*answer.shown, *also]
        if answer.request is None:
            shown[0] = self._with_written_text(shown[0])
        if answer.world is not None and await self._tidy_pressed(answer, answer.world) and not answer.needed:
            shown = []
        courier = self.services.courier
        if answer.world is not None or isinstance(answer.request, ShowHand):
            shown += await courier.news_for(self.table_id, self.caller.user, answer.room)
        # The courier knows of a fault only once a post has failed, and this move's post is still to come.
        if not shown and answer.world is not None and answer.world.is_in_a_room and self.caller.fault_here:
            shown = [Message("⚠️ Your move is saved, but I cannot post here just now. I will tell the GM what to fix.")]
        held = await self.held_messages() if isinstance(answer.request, ShowHand) else []
        built = undelivered_pages(held) + [page for message in shown for page in pages(message, answer.origin)]
        # A refusal leaves the panel that was pressed as it is, unless it brings a fresh one.
        in_place = answer.request is not None or answer.brings_panel
        if await self.reply.send(built, in_place=in_place):
            courier.outbox.drop_held(held)

    async def held_messages(self) -> list[QueuedMessage]:
        audiences = [to_player(self.caller.user)]
        if (await self.world()).sees_gm_secrets:
            rooms = self.services.courier.outbox.rooms_with_held(self.table_id)
            audiences += [TO_TABLE, *rooms, TO_GMS, to_gm(self.caller.user)]
        return self.services.courier.outbox.held(self.table_id, audiences)

    async def _tidy_pressed(self, answer: Response, world: World) -> bool:
        """Take an outdated board or controls off the pressed message, unless it is ephemeral. True if that answered.

        An edit that is made as the interaction's answer does not count toward Discord's rate limit.
        """
        source, tidier = self.interaction.message, self.services.courier.tidier
        if source is None or source.flags.ephemeral:
            return False
        posted = (await tidier.of_table(self.table_id)).get(source.id)
        if tidier.is_being_redrawn(source.id):
            return False
        if posted is None:
            shown = self.reply.pressed
            kept = shown if tidier.is_outdated(source.id, shown) else controls.still_current(shown, world)
            return kept != shown and bool(kept or source.content) and await self.reply.redraw(kept)
        new = posted.tidied(world, is_replaced=(posted.audience, posted.conflict) in answer.new_boards)
        if new is posted:
            return False
        tidier.about_to_change(new)
        if not new.story and not new.board:
            await self.reply.acknowledge()
        elif await self.reply.redraw(new.story + new.board):
            await tidier.remember(new)
        return True

    def use_table(self, table: int) -> None:
        """For a control that belongs to no table, and names one in its request."""
        self.table_id = table
        self.caller.stamp, self.caller.receipt = None, controls.base36(self.interaction.id)

    def for_control(self, origin: Origin, receipt: str, *, wants_form: bool, is_single_tap: bool) -> None:
        self.table_id, caller = origin.table, self.caller
        caller.stamp, caller.receipt = origin.stamp, receipt
        caller.wants_form, caller.is_single_tap = wants_form, is_single_tap


def undelivered_pages(queued_messages: Sequence[QueuedMessage]) -> list[Page]:
    """The text of held messages, as pages for an answer."""
    held = [page for queued in queued_messages if not (page := Page.load(queued.body)).fleeting]
    result = [Page.saying("-# These could not be delivered:")] if held else []
    for page in held:
        # Their pictures and controls are out of date.
        for block in components.without(page.story + page.aside, lambda each: each["type"] != components.TEXT):
            if not result[-1].has_room_for([block]):
                result.append(Page())
            result[-1].story.append(block)
    return result


def _would_accept(world: World, ask: Ask) -> bool:
    try:
        return (ask if isinstance(ask, Request) else ask(world)).resolved(world) is not None
    except Refusal as refusal:
        # A refusal with offers is a question, so this table would still take the request.
        return bool(refusal.offers)
