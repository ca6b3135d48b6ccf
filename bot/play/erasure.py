"""Deleting for good: a whole table, or what every table holds about a person."""

import asyncio
import secrets
from collections import defaultdict
from dataclasses import dataclass, field, replace

from pydantic_core import from_json, to_json

from bot.delivery.outbox import TO_GMS, about_user, is_public, to_gm, to_player
from bot.engine.journal import Entry
from bot.engine.privacy.forgetting import Forget, own_names, sheet_phrases, unshared_names
from bot.engine.privacy.redaction import DISTINCTIVE, pieces, redacted, with_guessed_parts
from bot.engine.prose import Part, Signed, parts_of
from bot.engine.records import Key
from bot.engine.refusal import Refusal
from bot.engine.rooms import rooms_in_use
from bot.engine.world import World
from bot.play.commits import journal_writes
from bot.play.context import Services
from bot.play.logged import Authorship, Logged
from bot.play.runner import Caller
from bot.table_cache import LoadedTable
from bot.ui.controls import Origin
from bot.ui.markup import BLOCKS, lines, mention, to_discord
from bot.ui.pages import pages
from bot.ui.parts import Message
from storage import history, queries, statements
from storage.history import LogRow, RawRow
from storage.queries import QueuedMessage
from storage.writer import Write

ERASED_LABEL = "a move by someone whose data has been deleted"
# Where a short phrase can only be someone's own words: it is all that stands in quotation marks, or on a quoted line.
_QUOTE_MARKS = "".join(mark for mark, block in BLOCKS.items() if block in ("quote", "speech"))
_QUOTED = f"(?<=[“{_QUOTE_MARKS}]){{}}(?=”|\\n|$)"


async def erase_table(services: Services, loaded: LoadedTable) -> None:
    """Delete all that is stored of a table. The caller holds its lock, and compacts the database afterwards."""
    assert loaded.state is not None
    table_cache = services.table_cache
    world = table_cache.world(loaded.state)
    await table_cache.database.writer.commit([delete(loaded.id) for delete in statements.ERASE_TABLE])
    loaded.state = None
    table_cache.forget_channels(world.table, rooms=rooms_in_use(world))
    services.courier.outbox.forget(loaded.id)
    services.courier.tidier.forget(loaded.id)


@dataclass
class Traces:
    """What one table knows of the user of `world`."""

    table: int
    world: World
    names: set[str]
    written: list[str] = field(default_factory=list)
    moves: int = 0
    # The moves that they made or were named in, and those moves' conflicts.
    serials: set[int] = field(default_factory=set)
    conflicts: set[int] = field(default_factory=set)
    # What they wrote under release 0.1.0, by conflict.
    unsigned: defaultdict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The names that they took under 0.1.0. Once the log is read, only those that can mean nothing else here.
    old_names: frozenset[str] = frozenset()
    # What their sheets hold has no signature, so it is sought wherever they are named.
    from_sheets: frozenset[str] = frozenset()
    has_left_server: bool = False
    # The serial of the move that took them out of the table.
    forgotten_at: int = 0

    def read(self, rows: list[RawRow]) -> None:
        user = self.world.user
        for serial, maker, _, body, _ in rows:
            logged = Authorship.model_validate_json(body)
            if taken := [name for named, name in logged.names if named == user]:
                self.names.update(taken)
                self.old_names = self.old_names.union(taken)
            self.serials.add(serial)
            self.conflicts.update(logged.conflicts)
            if maker == user:
                self.moves += 1
                self.written += logged.prose
                for conflict in () if logged.signed else logged.conflicts:
                    self.unsigned[conflict].update(piece for text in logged.prose for piece in pieces(text))

    def had_part_in(self, serial: int, conflicts: list[int]) -> bool:
        return serial in self.serials or not self.conflicts.isdisjoint(conflicts)


async def traces_of(services: Services, caller: Caller) -> list[Traces]:
    found = []
    for table in await history.tables_that_know(services.table_cache.database, caller.user):
        if world := await services.table_cache.peek(table, caller.user, caller.now):
            traces = Traces(table, world, own_names(world))
            async for rows in history.read_log(services.table_cache.database, table, about=caller.user):
                await asyncio.to_thread(traces.read, rows)
            if traces.old_names:
                traces.old_names = await asyncio.to_thread(unshared_names, world, traces.old_names)
            found.append(traces)
    return found


async def erase(services: Services, caller: Caller, everywhere: list[Traces]) -> None:
    """Delete the caller's data. Safe to repeat after an interruption, since the log's authorship is deleted last."""
    writer = services.table_cache.database.writer
    for traces in everywhere:
        await _erase_at(services, caller, traces)
    await writer.commit([history.DELETE_NOTICES_LIKE(f"%:{caller.user}"), history.DELETE_DM_CHANNEL(caller.user)])
    services.courier.forget(caller.user, (traces.table for traces in everywhere))
    await services.compactor.after_deleting()


async def _erase_at(services: Services, caller: Caller, traces: Traces) -> None:
    traces.from_sheets = await asyncio.to_thread(sheet_phrases, traces.world)
    unsigned = {conflict: frozenset(words) for conflict, words in traces.unsigned.items()}
    forget = Forget(unsigned=unsigned, old_names=traces.old_names, has_left_server=traces.has_left_server)
    # A fresh receipt, or a second attempt would be taken for a doubled press.
    anew = replace(caller, stamp=None, receipt=secrets.token_hex(8), is_single_tap=False, place=None)
    answer = await services.runner.run(traces.table, anew, forget)
    try:
        if answer.world is None:
            if await services.table_cache.table(traces.table) is None:
                return
            raise Refusal(
                f"I could not finish at {traces.world.table.name}, which has just changed. Use /privacy again."
            )
        traces.forgotten_at = answer.world.serial
        deleted = {key for key, record in answer.world.touched.items() if record is None}
        async with services.table_cache.visit(traces.table) as loaded:
            loaded.acted_at.pop(caller.user, None)
            writes = await _journal_writes(services, traces, deleted) + await _outbox_writes(services, traces)
            await _forget_posted(services, traces)
            await services.table_cache.database.writer.commit(writes)
    finally:
        services.courier.wake(answer.destinations)
    database, last = services.table_cache.database, list[Write]()
    # Only what release 0.1.0 stored can hold their words without their id.
    only_about = 0 if traces.unsigned or traces.old_names else caller.user
    async for rows in history.read_log(database, traces.table, about=only_about):
        now, later = await asyncio.to_thread(_log_writes, traces, rows)
        last += later
        if now:
            await database.writer.commit(now)
    await database.writer.commit([*last, history.DISOWN_LOG(traces.table, caller.user)])


def _redact_log(traces: Traces, row: LogRow, logged: Logged) -> Logged:
    """The logged move without the user's words, their names, and what they alone were told."""
    user, tag = traces.world.user, mention(traces.world.user)
    written = {words for id_ in logged.conflicts for words in traces.unsigned.get(id_, ())}
    guessed = {words for words in written if len(words) >= DISTINCTIVE}
    short = written - guessed - {piece for text in logged.prose if row.user != user for piece in pieces(text)}
    if not logged.signed:
        guessed |= traces.old_names
    if not logged.signed and traces.had_part_in(row.serial, logged.conflicts):
        guessed |= traces.names | {piece for text in logged.prose if row.user == user for piece in pieces(text)}

    def redact(text: str) -> str:
        if traces.from_sheets and any(part.author == user for part in parts_of(text)):
            text = with_guessed_parts(text, user, traces.from_sheets)
        while (start := text.find(tag)) >= 0:
            named = Signed(text, sorted([*parts_of(text), Part(start, start + len(tag), user)]))
            text = redacted(named, user)
        if guessed or short:
            text = with_guessed_parts(with_guessed_parts(text, user, guessed), user, short, _QUOTED)
        return redacted(text, user)

    told = (([to for to in readers if to != to_player(user)], text) for readers, text in logged.lines)
    kept = {
        "lines": [(readers, redact(text)) for readers, text in told if readers],
        "began": [(id_, system, redact(topic)) for id_, system, topic in logged.began],
        "known_to": {id_: [to for to in its if to != to_player(user)] for id_, its in logged.known_to.items()},
        "names": [entry for entry in logged.names if entry[0] != user],
        "prose": [] if row.user == user else logged.prose,
    }
    return logged.model_copy(update=kept)


def _log_writes(traces: Traces, rows: list[RawRow]) -> tuple[list[Write], list[Write]]:
    """The rewrites to commit now, and those to commit last: of unsigned moves that list the user's words or names."""
    now, later = list[Write](), list[Write]()
    for row in map(LogRow._make, rows):
        old = Logged.model_validate_json(row.body)
        new = _redact_log(traces, row, old)
        # Text that already reads as redacted compares equal after redaction, but its signature must still go.
        if str(traces.world.user) in row.body or new != old:
            identifies_them = not old.signed and (new.prose, new.names) != (old.prose, old.names)
            (later if identifies_them else now).append(history.REWRITE_LOG(new.dump(), traces.table, row.serial))
    return now, later


async def _journal_writes(services: Services, traces: Traces, deleted: set[Key]) -> list[Write]:
    """Make the moves that the user had a part in final, since undoing one could bring their words back."""
    database, user, writes = services.table_cache.database, traces.world.user, list[Write]()
    holding = await history.journal_positions_about(database, traces.table, user)
    for entry in map(Entry.model_validate_json, await queries.journal_entries(database, traces.table)):
        is_theirs = entry.position in holding or traces.had_part_in(entry.serial, entry.conflicts)
        if is_theirs or deleted & entry.records() or await _holds_old_name(services, traces, entry):
            keys = [key for key in entry.keys if key[1] != user]
            final = Entry(position=entry.position, serial=entry.serial, label=ERASED_LABEL, keys=keys, undoable=False)
            writes += journal_writes(traces.table, final)
    return writes


async def _holds_old_name(services: Services, traces: Traces, entry: Entry) -> bool:
    """Searches by text, since 0.1.0 signed no name and did not log who was in a conflict without making a move."""
    if not traces.old_names:
        return False
    texts = from_json(await queries.journal_texts(services.table_cache.database, traces.table, entry.position))
    names = {form for name in traces.old_names for form in (name, to_json(name).decode()[1:-1])}
    held = filter(None, (entry.label, *texts))
    return any(parts_of(with_guessed_parts(text, traces.world.user, names)) for text in held)


async def _forget_posted(services: Services, traces: Traces) -> None:
    """Stop tidying messages that may hold the user's words, since the tidier stores their text. Discord keeps them."""
    tidier, user = services.courier.tidier, traces.world.user
    for posted in list((await tidier.of_table(traces.table)).values()):
        if posted.audience in (to_player(user), to_gm(user)) or traces.had_part_in(posted.serial, [posted.conflict]):
            await tidier.drop(posted)


async def _outbox_writes(services: Services, traces: Traces) -> list[Write]:
    """Drop waiting messages to or about the user.

    A message from any move that they had a part in is written again from the log, without its board.
    """
    outbox, user = services.courier.outbox, traces.world.user
    by_source: defaultdict[tuple[str, str], list[QueuedMessage]] = defaultdict(list)
    for queued in outbox.of_table(traces.table):
        by_source[queued.source, queued.audience].append(queued)
    writes, dropped = list[Write](), list[QueuedMessage]()
    for (source, audience), queued_messages in by_source.items():
        if audience in (to_player(user), to_gm(user)) or source == about_user(user):
            dropped += queued_messages
        elif not source:
            theirs = [
                str(user),
                *map(to_discord, (*traces.names, *(p for text in traces.written for p in pieces(text)))),
            ]
            dropped += [queued for queued in queued_messages if any(words in queued.body for words in theirs)]
        elif (
            source.startswith("move:") and (bodies := await _new_bodies(services, traces, source, audience)) is not None
        ):
            for queued, body in zip(queued_messages, bodies, strict=False):
                queued.body = body
                writes.append(history.REWRITE_MESSAGE(body, queued.id))
            dropped += queued_messages[len(bodies) :]
    outbox.withdraw(dropped)
    return writes + [statements.DELETE_MESSAGE(queued.id) for queued in dropped]


async def _new_bodies(services: Services, traces: Traces, source: str, audience: str) -> list[str] | None:
    """The redacted pages of a move's message to an audience, or None if the message can stay as it is."""
    row = await history.log_row(services.table_cache.database, traces.table, int(source.removeprefix("move:")))
    logged = Logged.model_validate_json(row.body)
    if row.serial >= traces.forgotten_at or not traces.had_part_in(row.serial, logged.conflicts):
        return None
    wanted = TO_GMS if audience.startswith("gm:") else audience
    # A public line's first audience is the room that it was posted in. The rest only have it in their recaps.
    told = (
        text for to, text in _redact_log(traces, row, logged).lines if wanted in (to[:1] if is_public(to[0]) else to)
    )
    text = lines(*told)
    return [page.dump() for page in pages(Message(text), Origin(traces.table))] if text else []
