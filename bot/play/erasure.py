"""Finding what every table holds about a person, and deleting it from there and from the database's files."""

import asyncio
import secrets
from dataclasses import dataclass, field, replace

from bot.delivery.outbox import to_gm, to_player
from bot.engine.privacy.forgetting import Forget, others_names, own_names
from bot.engine.privacy.redaction import BLOT, DISTINCTIVE, Redactor, pieces
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.call import House
from bot.play.mover import Caller
from bot.play.news import Logged
from bot.ui.markup import to_discord
from bot.ui.payloads import Page
from storage import compaction, history
from storage.history import LogRow
from storage.writer import Write


@dataclass
class Traces:
    """What one table knows of the user of `world`."""

    table: int
    world: World
    names: set[str]
    written: list[str] = field(default_factory=list)
    moves: int = 0


async def traces_of(house: House, caller: Caller) -> list[Traces]:
    found = []
    for table in await history.tables_that_know(house.hall.database, caller.user):
        if world := await house.hall.peek(table, caller.user, caller.now):
            traces = Traces(table, world, own_names(world))
            async for rows in history.read_log(house.hall.database, table, about=caller.user):
                for row in rows:
                    logged = Logged.model_validate_json(row.body)
                    traces.names.update(name for user, name in logged.names if user == caller.user)
                    if row.user == caller.user:
                        traces.moves += 1
                        traces.written += logged.prose
            found.append(traces)
    return found


async def erase(house: House, caller: Caller, everywhere: list[Traces]) -> None:
    """Safe to repeat after an interruption: what identifies their words is the last thing to go at each table."""
    writer = house.hall.database.writer
    for traces in everywhere:
        await _erase_at(house, caller, traces)
    await writer.commit([history.DELETE_NOTICES_LIKE(f"%:{caller.user}"), history.DELETE_DM_CHANNEL(caller.user)])
    house.courier.forget(caller.user, (traces.table for traces in everywhere))
    await compaction.after_deleting(house.hall.database)


async def _erase_at(house: House, caller: Caller, traces: Traces) -> None:
    forget = Forget(names=tuple(traces.names), written=tuple(traces.written))
    # A fresh receipt, or a second attempt would be taken for a doubled press.
    answer = await house.mover.run(traces.table, replace(caller, stamp=None, receipt=secrets.token_hex(8)), forget)
    try:
        if answer.world is None:
            if await house.hall.table(traces.table) is None:
                return
            raise Refusal(
                f"I could not finish at {traces.world.table.name}, which has just changed. Use /privacy again."
            )
        spared = others_names(answer.world)
        await _clear_journal_and_outbox(house, traces, spared)
    finally:
        house.courier.wake(answer.lines)
    redact = await asyncio.to_thread(Redactor, caller.user, traces.names, traces.written, spared)
    database, last = house.hall.database, list[Write]()
    async for rows in history.read_log(database, traces.table):
        now, later = await asyncio.to_thread(_log_writes, traces.table, caller.user, rows, redact)
        last += later
        if now:
            await database.writer.commit(now)
    for start in range(0, len(last), history.PIECE):
        await database.writer.commit(last[start : start + history.PIECE])
    await database.writer.commit([history.DISOWN_LOG(traces.table, caller.user)])


def _log_writes(table: int, user: int, rows: list[LogRow], redact: Redactor) -> tuple[list[Write], list[Write]]:
    """The changes to others' moves, and then to those that say which words and names are the user's."""
    now, later = list[Write](), list[Write]()
    for row in rows:
        old = Logged.model_validate_json(row.body)
        new = old.model_copy(update={"lines": [], "prose": []})
        new.began = [(id_, title, redact(topic)) for id_, title, topic in old.began]
        new.names = [entry for entry in old.names if entry[0] != user]
        if row.user != user:
            new.prose = [redact(text) for text in old.prose]
            told = (([to for to in addresses if to != to_player(user)], text) for addresses, text in old.lines)
            new.lines = [(addresses, redact(text)) for addresses, text in told if addresses]
        if new != old:
            is_key = row.user == user or new.names != old.names
            (later if is_key else now).append(history.REWRITE_LOG(new.dump(), table, row.serial))
    return now, later


async def _clear_journal_and_outbox(house: House, traces: Traces, spared: set[str]) -> None:
    """The whole journal goes, since any entry could hold their words, and undoing it would bring those back."""
    table, user, outbox = traces.table, traces.world.user, house.courier.outbox
    async with house.hall.visit(table) as live:
        live.acted_at.pop(user, None)
        writes = [history.CLEAR_JOURNAL(table)]
        for audience in (to_player(user), to_gm(user)):
            outbox.withdraw(table, audience)
            writes.append(history.DELETE_MESSAGES_TO(table, audience))
        letters = outbox.of_table(table)
        bodies = await asyncio.to_thread(_redacted_letters, [letter.body for letter in letters], traces, spared)
        for letter, body in zip(letters, bodies, strict=True):
            letter.body = body
            writes.append(history.REWRITE_MESSAGE(body, letter.id))
        await house.hall.database.writer.commit(writes)


def _redacted_letters(bodies: list[str], traces: Traces, spared: set[str]) -> list[str]:
    """A letter is already escaped for Discord, and may hold only part of a long speech."""
    user = traces.world.user
    written = [form for text in traces.written for piece in pieces(text) for form in (piece, to_discord(piece))]
    names, spared = ({*each, *map(to_discord, each)} for each in (traces.names, spared))
    redact, all_written = Redactor(user, names, written, spared), "\n".join(set(written))

    def line_of(line: str) -> str:
        words = line.removeprefix("> ").strip()
        return BLOT if len(words) >= DISTINCTIVE and words in all_written else redact(line)

    def is_clean(page: Page) -> bool:
        return redact(text := page.dump()) == text

    redacted = []
    for page in map(Page.load, bodies):
        content = "\n".join(map(line_of, page.content.split("\n")))
        rows = [row for row in page.components if is_clean(Page("", [row]))]
        picture = page.picture if is_clean(Page("", picture=page.picture)) else None
        redacted.append(Page(content, rows, [ping for ping in page.pings if ping != user], picture).dump())
    return redacted
