"""What a won repartee does to Beliefs. The amounts are worked out here, and the GM says which Belief each moves."""

import re
from enum import StrEnum
from typing import Any, Self
from zlib import crc32

from pydantic import BaseModel, Field

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.events import CALLER, GMS, Event
from bot.engine.moves import Caution, Move, Who
from bot.engine.names import clipped, fold, listing, pick
from bot.engine.privacy.redaction import BLOT
from bot.engine.prose import Prose
from bot.engine.records import Record
from bot.engine.refusal import MOST_OFFERS, Refusal
from bot.engine.roster import OnSheet
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.rules.repartee import released
from bot.rules.repartee.courtier import MOST, TOP_BELIEF, Belief, denial_of, denied_by
from bot.rules.repartee.released import ReadsOldReferences
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import LaidCard, Measure, Participant, Repartee, ReparteeSettings, Side

_LINE = re.compile(r"(?P<name>.+?)\s+(?P<amount>\d{1,3})\s*(?::\s*(?P<mark>.*))?", re.ASCII)


class Bearing(StrEnum):
    """How a Belief stands to the winning side."""

    OPPOSED = "opposed"
    SAME = "same"
    NEW = "new"
    NONE = "none"


class Mark(BaseModel):
    """`belief` counts from 1 in the list that the GM was shown, and is 0 where the bearing needs none."""

    bearing: Bearing
    belief: int = 0

    @property
    def typed(self) -> str:
        """As the GM would write it in the form."""
        return f"{self.bearing} {self.belief}" if self.belief else self.bearing


class BeliefChange(BaseModel):
    """`beliefs` are as the GM was shown them, so that their numbers hold."""

    character: int
    name: Prose
    # What is set against the winner: their highest face, or their side's total.
    own: int
    outranks: int
    amount: int
    beliefs: list[Belief]
    proposed: Mark
    # The GM typed another `amount`, on a line that had a mistake.
    is_edited: bool = False


class BeliefChanges(Record, kind="repartee.reckoning"):
    """It outlasts its repartee, under the same id, so that the next need not wait for it."""

    version = 2

    winner: Prose = ""
    measure: Measure = Measure.FACES
    # The winning card's face, or its side's total.
    winning: int = 0
    day: int = 0
    changes: list[BeliefChange] = Field(default_factory=list)
    # Of the move that ended the repartee, which after an undo can end again.
    serial: int = 0

    @property
    def is_wordless(self) -> bool:
        """/privacy has taken the winning side's words, so only the GM can word a new Belief."""
        return BLOT in self.winner

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        return released.belief_changes(data)


class ChangesListed(Event):
    result: BeliefChanges
    problems: tuple[str, ...] = ()


class BeliefMoved(Event):
    """`after` is below 0 where it has turned into its opposite, whose id is then `belief`."""

    character: int
    name: str
    text: str
    before: int
    after: int
    belief: int


class NothingMoved(Event):
    pass


class Reworded(Event):
    name: str
    text: str
    value: int


def list_changes(world: World, repartee: Repartee, winner: Side) -> None:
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
        change = BeliefChange(
            character=sheet.id,
            name=world.get(Character, sheet.id).name,
            own=own,
            outranks=outranks,
            amount=amount,
            beliefs=[belief.model_copy(deep=True) for belief in sheet.beliefs],
            proposed=_proposal(repartee, winner, participant, sheet, day) if amount else Mark(bearing=Bearing.NONE),
        )
        result.changes.append(change)
    if result.changes:
        world.emit(ChangesListed(world.put(up_to_date(world, result))), GMS)


def up_to_date(world: World, result: BeliefChanges) -> BeliefChanges:
    """A copy with the names and Beliefs as they are now. Beliefs gained since go last, so that the numbers hold."""
    result = result.model_copy(deep=True)
    for change in result.changes:
        if result.is_wordless and change.proposed.bearing is Bearing.NEW:
            change.proposed = Mark(bearing=Bearing.NONE)
        if sheet := world.find(VersaillesSheet, change.character):
            change.name = world.get(Character, sheet.id).name
            by_id = {belief.id: belief.model_copy(deep=True) for belief in (*change.beliefs, *sheet.beliefs)}
            change.beliefs = list(by_id.values())
    return result


def gained_since(world: World, result: BeliefChanges) -> int:
    """A checksum of the Beliefs that `up_to_date` adds, whose numbers are stored nowhere. 0 if there are none."""
    pairs = zip(result.changes, up_to_date(world, result).changes, strict=True)
    gained = (f"{now.character} {belief.id}" for then, now in pairs for belief in now.beliefs[len(then.beliefs) :])
    return crc32(",".join(gained).encode())


def _proposal(repartee: Repartee, winner: Side, participant: Participant, sheet: VersaillesSheet, day: int) -> Mark:
    """Only the GM can judge what bears on what, so this goes by matching words and by what was played."""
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
                return Mark(bearing=Bearing.NONE)
            return Mark(bearing=bearing, belief=sheet.beliefs.index(belief) + 1)
    return Mark(bearing=Bearing.NEW)


def _move(world: World, result: BeliefChanges, change: BeliefChange, amount: int, mark: str) -> None:
    """It refuses before it changes anything, so that one bad line leaves the others good."""
    word, _, rest = mark.strip().partition(" ")
    bearing = pick(word or Bearing.NONE, {bearing.value: bearing for bearing in Bearing}, "mark")
    sheet = world.find(VersaillesSheet, change.character)
    if sheet is None or bearing is Bearing.NONE or not amount:
        return
    if bearing is Bearing.NEW:
        if result.is_wordless and not rest:
            raise Refusal("The winning side's words were deleted. Write the Belief after new, or mark none.")
        text = limits.line(rest or result.winner, "A Belief")
        belief = sheet.believes(text)
        if belief is None and len(sheet.beliefs) >= MOST:
            raise Refusal(f"A sheet holds at most {MOST} Beliefs. Take one off with /character set.")
    else:
        text = _marked(change, rest)
        if (belief := sheet.believes(text)) is None:
            raise Refusal(f"“{text}” is no longer on their sheet. Mark another, new or none.")
    if belief is not None and result.day in belief.changed_on:
        raise Refusal(f"“{text}” has already changed that day, and a Belief changes once a day. Mark another, or none.")
    ceiling, before = world.ensure(ReparteeSettings).belief_ceiling, belief.value if belief else 0
    # One that was written above the ceiling is not pulled down to it.
    after = max(before - amount, -ceiling) if bearing is Bearing.OPPOSED else max(before, min(before + amount, ceiling))
    days, opposite = (belief.changed_on, belief.opposite) if belief else ([], denied_by(text))
    if after != before:
        days = [*days, result.day]
    new_text, new_opposite = (opposite or denial_of(text), text) if after < 0 else (text, opposite)
    changed = Belief(text=new_text, opposite=new_opposite, value=abs(after) or 1, changed_on=days[-MOST:])
    if after < 0 and (twin := sheet.believes(changed.text)):
        changed.value = max(twin.value, min(changed.value + twin.value, ceiling))
        sheet.beliefs.remove(twin)
    place = sheet.beliefs.index(belief) if belief else len(sheet.beliefs)
    sheet.beliefs[place : place + 1] = [changed] if after else []
    character = world.get(Character, change.character)
    world.emit(BeliefMoved(character.id, character.name, text, before, after, changed.id), character.keeper | GMS)


def _marked(change: BeliefChange, typed: str) -> str:
    """A Belief by its number in the GM's list, or by its words. A reminder in brackets may follow the number."""
    texts = [belief.text for belief in change.beliefs]
    numbers = {str(number): text for number, text in enumerate(texts, 1)}
    if not typed.strip() and len(texts) == 1:
        return texts[0]
    hint = "Give its number in the list."
    return numbers.get(typed.partition("(")[0].strip()) or pick(typed, {text: text for text in texts}, "Belief", hint)


class SettleBeliefs(Move, verb="repartee.reckon"):
    """The GM's one form. `lines` has `Orsay 3: opposed 1` for each character, and left out it is as proposed.

    `answers` has the marks that were chosen in menus, by character. `gained` is `gained_since` as the form opened.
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
        if self.gained and self.gained != gained_since(world, result):
            raise Refusal("Someone's Beliefs have changed since that form opened. Press Mark Beliefs again.")

    def caution(self, world: World) -> Caution | None:
        changes = world.get(BeliefChanges, self.reckoning).changes
        dropped = ", ".join(f"{change.name} {change.amount}" for change in changes)
        return None if self.lines is None else Caution(f"These changes would be dropped: {dropped}.", "Drop them")

    def _read(self, result: BeliefChanges, problems: list[str]) -> dict[int, tuple[int, str]]:
        if self.lines is None:
            return {change.character: (change.amount, change.proposed.typed) for change in result.changes}
        read = {}
        by_name = {fold(change.name): change for change in result.changes}
        for line in filter(None, map(str.strip, limits.passage(self.lines, "That list", limits.STAT_LINE).split("\n"))):
            parts = _LINE.fullmatch(" ".join(line.split()))
            if parts and (change := by_name.get(fold(parts["name"]))):
                read[change.character] = (int(parts["amount"]), parts["mark"] or "")
            else:
                problems.append(f"I could not read “{clipped(line)}”. Write a name from the list, then the amount.")
        # A line that could not be read may hold the amount of anyone who has none.
        if not problems:
            for change in result.changes:
                read.setdefault(change.character, (change.amount, ""))
        return {id_: (amount, mark or self.answers.get(str(id_), "")) for id_, (amount, mark) in read.items()}

    def apply(self, world: World) -> None:
        result = world.put(up_to_date(world, world.get(BeliefChanges, self.reckoning)))
        problems, told = list[str](), len(world.events)
        read = self._read(result, problems)
        for change in [change for change in result.changes if change.character in read]:
            amount, mark = read[change.character]
            try:
                _move(world, result, change, amount, mark)
            except Refusal as refusal:
                problems.append(f"{change.name}: {refusal}")
                change.is_edited |= amount != change.amount
                change.amount = amount
            else:
                result.changes.remove(change)
        if problems:
            world.emit(ChangesListed(result, tuple(problems[:MOST])), CALLER)
        elif len(world.events) == told:
            world.emit(NothingMoved(), CALLER)
        if not result.changes:
            world.delete(result)


class Reword(ReadsOldReferences, OnSheet, Move, verb="repartee.reword"):
    """`character` 0 is whichever of the caller's holds that Belief."""

    belief: int = 0
    wording: Prose = ""
    belief_name: Prose = ""

    def resolved(self, world: World) -> Self:
        super().resolved(world)
        if self.character:
            return self
        own = [each for each in world.all(Character) if each.is_played_by(world) and each.game == VersaillesSheet.game]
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
        world.emit(Reworded(character.name, text, belief.value), character.keeper | GMS)


def _follow_rewording(world: World, character: int, old: str, new: str) -> None:
    """Repartees, and the results that wait, know a Belief by its words."""
    for repartee in world.all(Repartee):
        holders: list[Participant | LaidCard] = [*repartee.participants, *(side.laid for side in repartee.sides)]
        for played in holders:
            if (played.character, played.belief) == (character, old):
                played.belief = new
    for change in (change for result in world.all(BeliefChanges) for change in result.changes):
        listed = {fold(belief.text): belief for belief in change.beliefs}
        if change.character == character and fold(old) in listed and fold(new) not in listed:
            listed[fold(old)].text = new
