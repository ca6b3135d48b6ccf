"""What a won repartee does to Beliefs. The amounts are worked out here, and the GM says which Belief each moves."""

import re
from enum import StrEnum
from typing import Any, Self
from zlib import crc32

from pydantic import BaseModel, Field

from bot.engine import limits
from bot.engine.characters import Character, is_npc, own_characters
from bot.engine.events import CALLER, GMS, Event
from bot.engine.moves import Caution, Move, Who
from bot.engine.names import clipped, fold, listing, pick
from bot.engine.privacy.redaction import BLOT
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.refusal import MOST_OFFERS, Refusal
from bot.engine.sheet_moves import SheetRequest
from bot.engine.table import Calendar, Room
from bot.engine.world import World
from bot.rules.repartee import released
from bot.rules.repartee.courtier import MOST_ENTRIES, TOP_BELIEF, Belief, denial_of, denied_by
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import LaidCard, Measure, Participant, Repartee, ReparteeSettings, Side

_AMOUNT = re.compile(r" (\d{1,3}) ?(?::|$)", re.ASCII)


class Bearing(StrEnum):
    """How a Belief stands to the winning side."""

    OPPOSED = "opposed"
    SAME = "same"
    NEW = "new"
    NONE = "none"


class BeliefMark(BaseModel):
    """Which Belief a win moves, and which way. `belief` counts from 1 in the GM's list, and is 0 for new or none."""

    bearing: Bearing
    belief: int = 0

    @property
    def typed(self) -> str:
        """As the GM would write it in the form."""
        return f"{self.bearing} {self.belief}" if self.belief else self.bearing


class BeliefChange(BaseModel):
    """How far one character is moved. `beliefs` is the list that the GM was shown, so its numbering stays valid."""

    character: int
    name: Prose
    # What is subtracted from the winning number: their highest face, or their side's total.
    own: int
    # How many classes they are above the winning side's originator.
    outranks: int
    amount: int
    beliefs: list[Belief]
    proposed: BeliefMark
    # The GM typed another `amount`, on a line that had a mistake.
    is_edited: bool = False


class BeliefChanges(Record, kind="repartee.reckoning"):
    """The changes that wait for the GM. They outlast their repartee, under its id, so the next one need not wait."""

    version = 2

    winner: Prose = ""
    measure: Measure = Measure.FACES
    # The winning card's face, or its side's total.
    winning: int = 0
    day: int = 0
    changes: list[BeliefChange] = Field(default_factory=list)
    # The serial of the move that ended the repartee. After an undo it can end again, and older controls are stale.
    serial: int = 0
    # It played in a private room and moves an NPC, who could take the winning side's words elsewhere.
    could_leak: bool = False

    @property
    def is_redacted(self) -> bool:
        """/privacy has taken the winning side's words, so only the GM can word a new Belief."""
        return BLOT in self.winner

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.belief_changes(data)


class BeliefChangesListed(Event):
    result: BeliefChanges
    problems: tuple[str, ...] = ()


class BeliefMoved(Event):
    """`after` is below 0 if the Belief has turned into its opposite, whose id is then `belief`."""

    character: int
    name: str
    text: str
    before: int
    after: int
    belief: int


class NoBeliefMoved(Event):
    pass


class BeliefReworded(Event):
    name: str
    text: str
    value: int


def list_belief_changes(world: World, repartee: Repartee, winner: Side) -> None:
    settings, day = world.ensure(ReparteeSettings), world.ensure(Calendar).day
    measure = settings.beliefs_move_by
    winning = winner.laid.face if measure is Measure.FACES else winner.total
    result = BeliefChanges(
        id=repartee.id, winner=winner.text, measure=measure, winning=winning, day=day, serial=world.serial
    )
    originator = world.find(VersaillesSheet, winner.originator)
    for participant in repartee.participants:
        sheet, side = world.find(VersaillesSheet, participant.character), repartee.side_of(participant.character)
        if sheet is None or participant.conceded or not (participant.highest_face or settings.listeners_are_moved):
            continue
        own = participant.highest_face if measure is Measure.FACES else side.total if side else 0
        least = 0 if side is None or side is winner else 1
        outranks = max(0, sheet.station.classes_above(originator.station)) if originator else 0
        amount = min(TOP_BELIEF, max(0, max(winning - own, least) - outranks))
        mark = _proposed_mark(repartee, winner, participant, sheet, day) if amount else BeliefMark(bearing=Bearing.NONE)
        change = BeliefChange(
            character=sheet.id,
            name=world.get(Character, sheet.id).name,
            own=own,
            outranks=outranks,
            amount=amount,
            beliefs=[belief.model_copy(deep=True) for belief in sheet.beliefs],
            proposed=mark,
        )
        result.changes.append(change)
    room = world.find(Room, repartee.id)
    result.could_leak = bool(room and room.private) and any(is_npc(world, each.character) for each in result.changes)
    if result.changes:
        world.emit(BeliefChangesListed(world.put(with_current_beliefs(world, result))), GMS)


def with_current_beliefs(world: World, result: BeliefChanges) -> BeliefChanges:
    """A copy with the names and Beliefs as they are now. Newer Beliefs go last, so the others keep their numbers."""
    result = result.model_copy(deep=True)
    for change in result.changes:
        if result.is_redacted and change.proposed.bearing is Bearing.NEW:
            change.proposed = BeliefMark(bearing=Bearing.NONE)
        if sheet := world.find(VersaillesSheet, change.character):
            change.name = world.get(Character, sheet.id).name
            by_id = {belief.id: belief.model_copy(deep=True) for belief in (*change.beliefs, *sheet.beliefs)}
            change.beliefs = list(by_id.values())
    return result


def new_beliefs_checksum(world: World, result: BeliefChanges) -> int:
    """A checksum of the Beliefs that `with_current_beliefs` adds, whose numbers are not stored. 0 if there are none."""
    pairs = zip(result.changes, with_current_beliefs(world, result).changes, strict=True)
    gained = (f"{now.character} {belief.id}" for then, now in pairs for belief in now.beliefs[len(then.beliefs) :])
    return crc32(",".join(gained).encode())


def _proposed_mark(
    repartee: Repartee, winner: Side, participant: Participant, sheet: VersaillesSheet, day: int
) -> BeliefMark:
    """Guess which Belief the win moves, from matching words and the Belief that was played. The GM decides."""
    played = sheet.believes(participant.belief)
    won = participant.side == winner.number
    clues = [
        (sheet.believes(winner.text), Bearing.SAME),
        (sheet.denies(winner.text), Bearing.OPPOSED),
        (played, Bearing.OPPOSED if won == participant.against else Bearing.SAME),
        *((sheet.believes(side.text), Bearing.OPPOSED) for side in repartee.sides),
        *((sheet.denies(side.text), Bearing.SAME) for side in repartee.sides),
    ]
    for belief, bearing in clues:
        if belief:
            if day in belief.changed_on:
                return BeliefMark(bearing=Bearing.NONE)
            return BeliefMark(bearing=bearing, belief=sheet.beliefs.index(belief) + 1)
    return BeliefMark(bearing=Bearing.NEW)


def _move_belief(world: World, result: BeliefChanges, change: BeliefChange, amount: int, mark: str) -> None:
    """Apply one line of the GM's form. Any refusal comes before any change, so the other lines can still apply."""
    word, _, rest = mark.strip().partition(" ")
    bearing = pick(word or Bearing.NONE, {bearing.value: bearing for bearing in Bearing}, "mark")
    sheet = world.find(VersaillesSheet, change.character)
    if sheet is None or bearing is Bearing.NONE or not amount:
        return
    if bearing is Bearing.NEW:
        if result.is_redacted and not rest:
            raise Refusal("The winning side's words were deleted. Write the Belief after new, or mark none.")
        text = limits.line(rest or result.winner, "A Belief")
        belief = sheet.believes(text)
        if belief is None and len(sheet.beliefs) >= MOST_ENTRIES:
            raise Refusal(f"A sheet holds at most {MOST_ENTRIES} Beliefs. Take one off with /character set.")
    else:
        text = _marked_belief_text(change, rest)
        if (belief := sheet.believes(text)) is None:
            raise Refusal(f"“{text}” is no longer on their sheet. Mark another, new or none.")
    if belief is not None and result.day in belief.changed_on:
        raise Refusal(f"“{text}” has already changed that day, and a Belief changes once a day. Mark another, or none.")
    ceiling, before = world.ensure(ReparteeSettings).belief_ceiling, belief.value if belief else 0
    # A Belief that is already above the ceiling is not pulled down to it.
    after = max(before - amount, -ceiling) if bearing is Bearing.OPPOSED else max(before, min(before + amount, ceiling))
    days, opposite = (belief.changed_on, belief.opposite) if belief else ([], denied_by(text))
    if after != before:
        days = [*days, result.day]
    new_text, new_opposite = (opposite or denial_of(text), text) if after < 0 else (text, opposite)
    changed = Belief(text=new_text, opposite=new_opposite, value=abs(after) or 1, changed_on=days[-MOST_ENTRIES:])
    if after < 0 and (twin := sheet.believes(changed.text)):
        changed.value = max(twin.value, min(changed.value + twin.value, ceiling))
        sheet.beliefs.remove(twin)
    place = sheet.beliefs.index(belief) if belief else len(sheet.beliefs)
    sheet.beliefs[place : place + 1] = [changed] if after else []
    character = world.get(Character, change.character)
    world.emit(BeliefMoved(character.id, character.name, text, before, after, changed.id), character.keeper | GMS)


def _marked_belief_text(change: BeliefChange, typed: str) -> str:
    """A Belief by its number in the GM's list, or by its words. A reminder in brackets may follow the number."""
    texts = [belief.text for belief in change.beliefs]
    numbers = {str(number): text for number, text in enumerate(texts, 1)}
    if not typed.strip() and len(texts) == 1:
        return texts[0]
    hint = "Give its number in the list."
    return numbers.get(typed.partition("(")[0].strip()) or pick(typed, {text: text for text in texts}, "Belief", hint)


class SettleBeliefs(Move, verb="repartee.reckon"):
    """Apply a result's changes. `lines` is like `Orsay 3: opposed 1` for each character, or None for the proposals.

    `answers` has the marks chosen in menus, by character. `gained` is `new_beliefs_checksum` as the form opened.
    """

    by = Who.GM
    undo_label = "the GM's changes to Beliefs"

    reckoning: int
    lines: str | None = None
    answers: dict[str, str] = Field(default_factory=dict)
    gained: int = 0

    def is_current(self, world: World, stamp: int) -> bool:
        result = world.find(BeliefChanges, self.reckoning)
        return result is None or stamp >= result.serial

    def check(self, world: World) -> None:
        if (result := world.find(BeliefChanges, self.reckoning)) is None:
            raise Refusal("Those Beliefs have been settled. /repartee belief lists any that still wait.")
        if self.gained and self.gained != new_beliefs_checksum(world, result):
            raise Refusal("Someone's Beliefs have changed since that form opened. Press Mark Beliefs again.")

    def caution(self, world: World) -> Caution | None:
        changes = world.get(BeliefChanges, self.reckoning).changes
        dropped = ", ".join(f"{change.name} {change.amount}" for change in changes)
        return None if self.lines is None else Caution(f"These changes would be dropped: {dropped}.", "Drop them")

    def _amounts_and_marks(self, result: BeliefChanges, problems: list[str]) -> dict[int, tuple[int, str]]:
        if self.lines is None:
            return {change.character: (change.amount, change.proposed.typed) for change in result.changes}
        read = {}
        by_name = {fold(change.name): change for change in result.changes}
        for line in filter(None, map(str.strip, limits.passage(self.lines, "That list", limits.STAT_LINE).split("\n"))):
            tidy = " ".join(line.split())
            # A name can hold what looks like an amount, so the longest name wins.
            for amount in reversed([each for each in _AMOUNT.finditer(tidy) if each.start() <= limits.NAME]):
                if change := by_name.get(fold(tidy[: amount.start()])):
                    read[change.character] = (int(amount[1]), tidy[amount.end() :].strip())
                    break
            else:
                problems.append(f"I could not read “{clipped(line)}”. Write a name from the list, then the amount.")
        # Anyone with no line keeps their amount, unless a line could not be read: that line may have been theirs.
        if not problems:
            for change in result.changes:
                read.setdefault(change.character, (change.amount, ""))
        return {id_: (amount, mark or self.answers.get(str(id_), "")) for id_, (amount, mark) in read.items()}

    def apply(self, world: World) -> None:
        result = world.put(with_current_beliefs(world, world.get(BeliefChanges, self.reckoning)))
        problems, events_before = list[str](), len(world.events)
        read = self._amounts_and_marks(result, problems)
        for change in [change for change in result.changes if change.character in read]:
            amount, mark = read[change.character]
            try:
                _move_belief(world, result, change, amount, mark)
            except Refusal as refusal:
                problems.append(f"{change.name}: {refusal}")
                change.is_edited |= amount != change.amount
                change.amount = amount
            else:
                result.changes.remove(change)
        if problems:
            world.emit(BeliefChangesListed(result, tuple(problems[:MOST_ENTRIES])), CALLER)
        elif len(world.events) == events_before:
            world.emit(NoBeliefMoved(), CALLER)
        if not result.changes:
            world.delete(result)


class Reword(ReadsOldReferences, SheetRequest, Move, verb="repartee.reword"):
    """Change a Belief's words. `character` 0 means whichever of the caller's characters holds that Belief."""

    belief: int = 0
    wording: Prose = ""
    belief_name: Prose = ""

    def resolved(self, world: World) -> Self:
        super().resolved(world)
        if self.character:
            return self
        own = own_characters(world, VersaillesSheet.game)
        if not own:
            raise Refusal("You have no character with Beliefs. Make one with /character create game:versailles.")
        readings = [(each.name, self.but(character=each.id)) for each in own]
        offers = [(name, move) for name, move in readings if move.allowed(world)][:MOST_OFFERS] or readings[:1]
        if len(offers) > 1:
            names = listing((name for name, _ in offers), "or")
            raise Refusal(f"Which do you mean: {names}? A command's as: option says which.", offers)
        return offers[0][1]

    def check(self, world: World) -> None:
        super().check(world)
        world.get(VersaillesSheet, self.character).belief(self.belief, self.belief_name)

    def apply(self, world: World) -> None:
        character, sheet = world.get(Character, self.character), world.get(VersaillesSheet, self.character)
        belief, text = sheet.belief(self.belief, self.belief_name), limits.line(self.wording, "A Belief")
        if (twin := sheet.believes(text)) and twin is not belief:
            raise Refusal(f"{character.name} already holds a Belief in those words. Word this one differently.")
        _follow_rewording(world, character.id, belief.text, text)
        belief.text = text
        world.emit(BeliefReworded(character.name, text, belief.value), character.keeper | GMS)


def _follow_rewording(world: World, character: int, old: str, new: str) -> None:
    """Reword the Belief in running repartees and unsettled results too, since they refer to it by its words."""
    for repartee in world.all(Repartee):
        holders: list[Participant | LaidCard] = [*repartee.participants, *(side.laid for side in repartee.sides)]
        for played in holders:
            if (played.character, played.belief) == (character, old):
                played.belief = new
    for change in (change for result in world.all(BeliefChanges) for change in result.changes):
        listed = {fold(belief.text): belief for belief in change.beliefs}
        if change.character == character and fold(old) in listed and fold(new) not in listed:
            listed[fold(old)].text = new
