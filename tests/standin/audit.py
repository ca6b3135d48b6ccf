"""Holding what the players saw against what the bot committed.

Triggers in the bot's database copy each message as it is committed, so the record is exact whenever the bot dies.
"""

import re
import sqlite3
from bisect import bisect_right
from collections import Counter, defaultdict
from contextlib import closing, suppress
from time import perf_counter, time

from bot.delivery.outbox import derived_nonce
from bot.ui.components import CONTAINER, walk
from storage.database import Database
from tests.standin.load import stamp_of

_TRIGGERS = """
CREATE TABLE audit (position INTEGER PRIMARY KEY, table_id, audience, nonce, is_update, held DEFAULT 0);
CREATE INDEX audit_nonce ON audit (nonce);
CREATE TRIGGER audit_added AFTER INSERT ON outbox
BEGIN INSERT INTO audit (table_id, audience, nonce, is_update)
VALUES (new.table_id, new.audience, new.nonce, new.body ->> '$.is_update'); END;
CREATE TRIGGER audit_held AFTER UPDATE OF held ON outbox
BEGIN UPDATE audit SET held = 1 WHERE nonce = new.nonce; END;
"""


# Every board is a container with this button, which names its conflict. A reminder has the button alone.
_BOARD = re.compile(r":d:hand:(\d+)$")


class Audit:
    def __init__(self, standin, folder):
        self._standin = standin
        self.path = folder / "games.db"
        self.counts = Counter()

    @classmethod
    async def begin(cls, standin, folder):
        """Call before the bot first starts."""
        audit = cls(standin, folder)
        await (await Database.open(f"sqlite+aiosqlite:///{audit.path}")).close()
        audit.watch()
        return audit

    def watch(self):
        with closing(sqlite3.connect(self.path, timeout=30)) as connection:
            connection.executescript(_TRIGGERS)

    def rows(self, query, *values):
        with closing(sqlite3.connect(f"file:{self.path}?mode=ro", uri=True, timeout=30)) as connection:
            return connection.execute(query, values).fetchall()

    def table_of(self, party):
        # A table takes the id of the interaction that opened it.
        return party.acts[0].interaction.id

    def waiting(self, party=None):
        tables = Counter(table for (table,) in self.rows("SELECT table_id FROM outbox WHERE NOT held"))
        return tables[self.table_of(party)] if party else tables.total()

    async def until_delivered(self, *parties, seconds=120):
        """Wait until nothing is waiting for those tables, or for any."""
        await self._standin.until(lambda: not any(map(self.waiting, parties or [None])), seconds, every=0.05)

    def faults(self, parties):
        """Every broken promise, once all that can be delivered has been."""
        self.counts.clear()
        found = [f"integrity: {row}" for (row,) in self.rows("PRAGMA integrity_check") if row != "ok"]
        for party in parties:
            found += [f"{party.system}: {fault}" for fault in (*self._in_moves(party), *self._in_messages(party))]
        return found

    async def board_faults(self, parties, seconds=20):
        """Once tidying has had its time, each conflict has one board in public, and one that has ended has none."""

        def found():
            return [f"{party.system}: {fault}" for party in parties for fault in self._in_boards(party)]

        with suppress(TimeoutError):
            await self._standin.until(lambda: not found(), seconds, every=0.1)
        return found()

    def _in_boards(self, party):
        query = "SELECT id FROM records WHERE table_id = ? AND kind = 'waiting'"
        running = {id_ for (id_,) in self.rows(query, self.table_of(party))}
        boards = Counter()
        for channel in party.channels:
            for message in channel.posts if channel is not party.screen else ():
                shown = () if message.deleted else message.body.get("components", ())
                parts = walk([each for each in shown if each["type"] == CONTAINER])
                named = (_BOARD.search(part.get("custom_id", "")) for part in parts)
                boards.update({int(found[1]) for found in named if found})
        for conflict in running | boards.keys():
            if boards[conflict] != (conflict in running):
                state = "running" if conflict in running else "ended"
                yield f"{state} conflict {conflict} has {boards[conflict]} live boards"

    def moves_by_act(self, party):
        """A party does one thing at a time, so the time of a move tells which act made it."""
        times, made = [act.sent_at for act in party.acts], defaultdict(list)
        for receipt, at in self.rows(
            "SELECT receipt, at FROM log WHERE table_id = ? AND user_id", self.table_of(party)
        ):
            made[bisect_right(times, at) - 1].append(receipt)
        return [(act, made[index]) for index, act in enumerate(party.acts)]

    def _in_moves(self, party):
        made_at = dict(self.rows("SELECT serial, at FROM log WHERE table_id = ?", self.table_of(party)))

        for act, receipts in self.moves_by_act(party):
            # A GM's notice that they act for a player is logged too, with no receipt.
            moves = len(list(filter(None, receipts)))
            self.counts.update(moves=moves, confirmed=act.confirmed, repeated=bool(act.repeats))
            if act.confirmed and not receipts:
                yield f"a confirmed move is lost: {act.interaction.data}"
            if moves > 1:
                yield f"a move was made {moves} times: {act.interaction.data}"
        # Had a move been shown and then lost, its number would be missing, or a later move would have taken it.
        to_wall = time() - perf_counter()
        for channel in _channels(party):
            for message in channel.messages:
                stamp = None if message.earlier else stamp_of(message)
                if stamp and made_at.get(stamp, float("inf")) > message.sent_at + to_wall + 0.01:
                    yield f"move {stamp} was shown before it was committed"

    def _in_messages(self, party):
        query = "SELECT nonce, audience, held FROM audit WHERE table_id = ? ORDER BY position"
        queued_messages = self.rows(query, self.table_of(party))
        order = {nonce: position for position, (nonce, _, _) in enumerate(queued_messages)}
        if len(order) != len(queued_messages):
            yield "a message was committed twice"
        order |= {derived_nonce(nonce, "instead"): position for nonce, position in order.items()}
        arrived, newest = {}, {}
        for channel in _channels(party):
            for post in channel.posts:
                nonce = post.body.get("nonce")
                if nonce not in order:
                    yield f"a message that was never committed reached {channel.name}"
                elif nonce in arrived:
                    self.counts["repeated after the nonce's window"] += 1
                    if post.sent_at - arrived[nonce].sent_at < self._standin.rest.nonce_window:
                        yield f"a message reached {channel.name} twice"
                else:
                    arrived[nonce], audience = post, queued_messages[order[nonce]][1]
                    if order[nonce] < newest.get(audience, -1):
                        yield f"a message reached {channel.name} out of order"
                    if not _belongs(party, audience, channel):
                        yield f"a message for {audience} reached {channel.name}"
                    newest[audience] = order[nonce]
        yield from self._in_the_rest(party, queued_messages, arrived)

    def _in_the_rest(self, party, queued_messages, arrived):
        committed = {nonce for nonce, _, _ in queued_messages}
        for nonce, audience, held in queued_messages:
            if nonce in arrived:
                self.counts["delivered"] += 1
            elif self.rows("SELECT 1 FROM audit WHERE nonce = ? AND is_update", nonce):
                self.counts["made by editing a board"] += 1
            elif held:
                self.counts["held"] += 1
                if not _was_reported(party, audience):
                    yield f"a message for {audience} is held, and the GM was not told"
            elif audience != "gms" or derived_nonce(nonce, f"gm:{party.gm.id}") not in committed:
                yield f"a message for {audience} was neither delivered nor held"


def _channels(party):
    return [*party.channels, party.gm.dm, party.ann.dm, party.bob.dm]


def _belongs(party, audience, channel):
    if audience.startswith("room:"):
        return audience == f"room:{channel.id}"
    if ":" in audience:
        return channel.recipient is not None and audience.endswith(f":{channel.recipient.id}")
    if channel.name in ("garden", "den", "annex"):
        return False
    return channel.recipient is None and channel.name.startswith("screen") == (audience == "gms")


def _was_reported(party, audience):
    told = "".join(channel.text for channel in (*party.channels[1:], party.gm.dm))
    if audience == "table" or audience.startswith("room:"):
        return "one of the table's messages" in told or "has been deleted" in told
    name = next((user.name for user in (party.ann, party.bob) if audience.endswith(f":{user.id}")), None)
    return name is None or f"**{name}**" in told
