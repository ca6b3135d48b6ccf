"""The GM's awards, bonuses and notes, and what the GM makes known."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice

from bot.engine import bonuses, limits, roster
from bot.engine.characters import Character, Sheet, any_sheet, name_of, owner_of
from bot.engine.conflicts import go_to_private_room
from bot.engine.events import CALLER, GMS, TABLE, Audience, Event, player
from bot.engine.memory import differences, ledger, reading
from bot.engine.memory.ledger import Kind, LedgerEntry
from bot.engine.memory.presence import Presence
from bot.engine.moves import Caution, Move, Who
from bot.engine.names import clipped, fold, listing
from bot.engine.prose import Prose, joined, signed
from bot.engine.refusal import Refusal
from bot.engine.rooms import private_cast
from bot.engine.world import World

LONGEST_REASON = 100
# Typed in place of a bonus, a title or a description, it takes that away.
NONE = "none"
# An award is often said number first, as in “+0.3 glory” or “+3 points of glory”.
_NUMBER_FIRST = re.compile(r"(?<![^,;])\s*([+-]\d[\d.]*(?: points?(?= of ))?)(?: of)? ([^\W\d][^,;\d]*)(?![^,;])")


class Awarded(Event):
    name: str
    changes: str
    reason: str


class BonusGiven(Event):
    name: str
    amount: str
    occasion: str
    reason: str


class BonusesWithdrawn(Event):
    name: str
    reason: str


class Noted(Event):
    what: Kind
    text: str


class NoteKept(Event):
    readers: str


class EntrySettled(Event):
    text: str
    struck: bool


class PresenceSet(Event):
    name: str
    title: str
    known_for: str
    visibility: "Visibility"


class CharactersMove(Move):
    by = Who.GM
    stands_alone = True

    characters: tuple[int, ...] = ()

    def chosen(self, world: World) -> list[Character]:
        return [world.get(Character, id_) for id_ in dict.fromkeys(self.characters)]

    def names(self, world: World) -> str:
        return clipped(listing(character.name for character in self.chosen(world)), 100)

    def check(self, world: World) -> None:
        if not self.characters:
            raise Refusal("Say who it is for: a name, several with commas, or “players”.")


def _tell(world: World, event: Event, to: Audience, about: Sequence[Character]) -> None:
    """Emit the event, and always to the GMs too.

    If it goes to the table in a private room, players whom it is about but who are not there get their own copy.
    """
    world.emit(event, to if to.table else to | GMS)
    if to.table and world.here and world.here.private:
        present = {owner_of(world, id_) for id_ in private_cast(world, world.here)}
        for user in sorted({each.owner for each in about if each.owner and each.owner not in present}):
            world.emit(event, player(user))


def _refuse_new_abilities(before: Sheet, after: Sheet) -> None:
    """Refuse a change that adds a trait. Some games take any name, so `glory +1` for a mixed party would add one."""
    known = {*before.ratings(), *before.bonus_subjects()}
    if new := [name for name in after.ratings() if name not in known]:
        raise Refusal(f"The sheet has no {new[0]} to change. To add it, leave out the sign.")


class Award(CharactersMove, verb="gm.award"):
    """Change the sheets of all these characters or, if any refuses, of none."""

    change: str
    reason: Prose = ""
    public: bool = False

    def label(self, world: World) -> str:
        return f"the award to {self.names(world)}"

    def apply(self, world: World) -> None:
        reason = limits.line(self.reason, "A reason", LONGEST_REASON, required=False)
        changed, change = [], _NUMBER_FIRST.sub(r"\2 \1", self.change)
        people = roster.mentionable_names(world)
        for character in self.chosen(world):
            before = (sheet := any_sheet(world, character)).model_copy(deep=True)
            try:
                if any(entry.is_change for entry in roster.apply_line(sheet, change, people)):
                    _refuse_new_abilities(before, sheet)
            except Refusal as refusal:
                raise Refusal(f"For {character.name}: {refusal} Nobody's sheet has changed.") from None
            if sheet.secrets() != before.secrets():
                raise Refusal("An award changes what a sheet shows. Use /character set for the GM's secrets.")
            if changes := signed(differences.describe_changes(before, sheet), character.owner):
                to = TABLE if self.public else character.keeper
                _tell(world, Awarded(character.name, changes, reason), to, [character])
                words = character.name, clipped(changes, limits.NOTE)
                cause = reason or "the GM's award"
                ledger.record(world, cause, "{} · {}", *words, about=[sheet.id], to=to, what=Kind.AWARD)
                changed.append((character, before))
        if not changed:
            raise Refusal("That changes nothing. Name a number and how far it moves, such as glory +0.3.")
        roster.sheets_changed(world, changed)


class GiveBonus(CharactersMove, verb="gm.bonus"):
    """With `public` unset, the table hears of a player's bonus and not of an NPC's."""

    bonus: str
    reason: Prose = ""
    public: bool | None = None

    def label(self, world: World) -> str:
        return f"the bonus for {self.names(world)}"

    def apply(self, world: World) -> None:
        reason = limits.line(self.reason, "A reason", LONGEST_REASON, required=False)
        if self.public is None:
            go_to_private_room(world, self.characters)
        for character in self.chosen(world):
            is_public = character.owner is not None if self.public is None else self.public
            to = TABLE if is_public else character.keeper
            if fold(self.bonus) == NONE:
                self._withdraw(world, character, reason, to)
            else:
                self._give(world, character, reason, to)

    def _give(self, world: World, character: Character, reason: str, to: Audience) -> None:
        sheet = any_sheet(world, character)
        try:
            bonus = bonuses.parse_bonus(clipped(reason) or "The GM's bonus", self.bonus, sheet.bonus_terms)
            for subject in bonus.subjects:
                sheet.check_bonus_subject(subject)
        except Refusal as refusal:
            raise Refusal(f"For {character.name}: {refusal}") from None
        if bonus.switched_on is not None:
            raise Refusal("This bonus is used once, so it cannot be a switch. /character set adds one that lasts.")
        if len(sheet.rewards) >= limits.BONUSES:
            raise Refusal(f"{character.name} has {limits.BONUSES} bonuses waiting. bonus:none takes them all back.")
        sheet.rewards.append(bonus)
        terms = sheet.bonus_terms
        occasion = terms.occasion + (f" with {listing(bonus.subjects, 'or')}" if bonus.subjects else "")
        _tell(world, BonusGiven(character.name, terms.amount(bonus), occasion, reason), to, [character])

    def _withdraw(self, world: World, character: Character, reason: str, to: Audience) -> None:
        sheet = any_sheet(world, character)
        if not sheet.rewards:
            raise Refusal(f"{character.name} has no bonus waiting, so there is none to take back.")
        sheet.rewards = []
        _tell(world, BonusesWithdrawn(character.name, reason), to, [character])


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
        _tell(world, Noted(self.what, entry.text), to, people)
        players = "the players in this private room" if self.public else "their players"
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


class Visibility(StrEnum):
    KNOWN = "known"
    UNKNOWN = "unknown"
    SECRET = "secret"


def visibility_of(world: World, character: Character) -> Visibility:
    presence = world.find(Presence, character.id) or Presence()
    if character.owner is not None or presence.known:
        return Visibility.KNOWN
    return Visibility.SECRET if presence.secret else Visibility.UNKNOWN


class SetPresence(CharactersMove, verb="gm.who"):
    """Set what /who says of characters, and whether it lists them. What is left blank stays as it is."""

    visibility: Visibility | None = None
    title: Prose = ""
    known_for: Prose = ""

    def label(self, world: World) -> str:
        # Nothing in the log ties this move to a player, so /privacy would never find their character's name in it.
        is_played = any(character.owner is not None for character in self.chosen(world))
        return "a change to /who" if is_played else f"what is known of {self.names(world)}"

    def apply(self, world: World) -> None:
        title = limits.line(self.title, "A title", limits.NAME, required=False)
        known_for = limits.line(self.known_for, "What is known", limits.NOTE, required=False)
        if not (title or known_for or self.visibility):
            raise Refusal("Say what to change, with show:, title: or known_for:.")
        for character in self.chosen(world):
            presence = world.ensure(Presence, character.id)
            if title:
                presence.title = "" if fold(title) == NONE else title
            if known_for:
                presence.known_for = "" if fold(known_for) == NONE else known_for
            if self.visibility:
                self._set_visibility(world, character, presence)
            shown = visibility_of(world, character)
            world.emit(PresenceSet(character.name, presence.title, presence.known_for, shown), CALLER)

    def _set_visibility(self, world: World, character: Character, presence: Presence) -> None:
        if character.owner is not None and self.visibility is not Visibility.KNOWN:
            raise Refusal(f"{name_of(world, character.id)} is a player's character, whom everyone knows. Name an NPC.")
        presence.known, presence.secret = self.visibility is Visibility.KNOWN, self.visibility is Visibility.SECRET
        presence.met = []
        if character.passing and presence.known:
            world.put(character.but(passing=False))
