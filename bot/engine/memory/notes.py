"""The GM's own changes to the ledger: writing a note, and settling or striking an entry."""

from itertools import islice

from bot.engine import limits
from bot.engine.events import CALLER, GMS, TABLE, Event
from bot.engine.memory import ledger, reading
from bot.engine.memory.base_requests import CharactersMove, tell_about
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.moves import Caution, Move, Who
from bot.engine.names import clipped, listing
from bot.engine.prose import Prose, joined
from bot.engine.refusal import Refusal
from bot.engine.world import World


class Noted(Event):
    what: Kind
    text: str


class NoteKept(Event):
    readers: str


class EntrySettled(Event):
    text: str
    struck: bool


class Note(CharactersMove, verb="gm.note"):
    """A ledger entry for the GM alone, unless it is `public` or for the characters' `players`."""

    undo_label = "the GM's note"

    text: Prose
    what: Kind = Kind.NOTE
    public: bool = False
    players: bool = False

    def check(self, world: World) -> None:
        outstanding = reading.stored_entries(world, outstanding=True)
        if self.what in ledger.LASTING and any(islice(outstanding, limits.OUTSTANDING - 1, None)):
            raise Refusal(
                f"{limits.OUTSTANDING:,} notes stand unsettled, which is the most. Settle some in /gm ledger."
            )

    def apply(self, world: World) -> None:
        text, people = limits.line(self.text, "A note", limits.NOTE), self.chosen(world)
        if len(people) > limits.CAST:
            raise Refusal(
                f"A note is about at most {limits.CAST} characters. Leave character: out for the whole court."
            )
        to = TABLE if self.public else GMS
        if self.players and not self.public:
            for character in people:
                to |= character.keeper
        names = joined(", ", (character.name for character in people))
        entry = ledger.record(
            world, "", "{}", names + ": " + text if people else text, about=self.characters, to=to, what=self.what
        )
        tell_about(world, Noted(self.what, entry.text), to, people)
        played = listing((character.name for character in people), "or")
        players = "the players in this private room" if self.public else f"whoever plays {played}"
        readers = "everyone" if entry.public else f"the GM and {players}" if entry.known_to else "the GM alone"
        world.emit(NoteKept(readers), CALLER)


class SettleEntry(Move, verb="gm.settle"):
    """Mark a wound, a debt or an appointment as over or, with `strike`, take any entry out of the ledger."""

    by = Who.GM

    entry: int = 0
    strike: bool = False

    def label(self, world: World) -> str:
        return f"{'striking' if self.strike else 'settling'} an entry of the ledger"

    def check(self, world: World) -> None:
        entry = world.find(LedgerEntry, self.entry)
        if entry is None or not reading.may_read(world, entry) or not (self.strike or entry.is_outstanding):
            raise Refusal("That entry has been settled or struck out already. /gm ledger shows what stands.")

    def caution(self, world: World) -> Caution | None:
        text = clipped(world.get(LedgerEntry, self.entry).text, 200)
        return Caution(f"Strike “{text}” out of the ledger? No sheet changes.", "Strike it") if self.strike else None

    def apply(self, world: World) -> None:
        entry = world.get(LedgerEntry, self.entry)
        entry.settled = True
        if self.strike or entry.id <= world.get(ledger.LedgerCount).last - limits.LEDGER:
            world.delete(entry)
        world.emit(EntrySettled(entry.text, self.strike), CALLER)
