"""How a debate ends, and what the GM may record afterwards."""

from collections.abc import Iterable

from pydantic import Field

from bot.engine import conflicts, limits
from bot.engine.characters import Character, name_of
from bot.engine.events import GMS
from bot.engine.memory import ledger
from bot.engine.moves import Move, Who
from bot.engine.prose import Prose, joined
from bot.engine.records import Record
from bot.engine.refusal import Refusal
from bot.engine.rooms import channel_here, channel_of, has_had_a_conflict
from bot.engine.world import World
from bot.rules.debate import events
from bot.rules.debate.arithmetic import Concession, concession, winner_among_fallen
from bot.rules.debate.host import host_of
from bot.rules.debate.state import Debate, Faction
from bot.rules.debate.unsaid_speeches import hand_back_speeches
from bot.rules.l5r.contest import refund
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.void import return_void

WINNERS_GLORY = 1
MOST_GLORY = 100
MOST_TERMS = 500
VERDICTS_KEPT = 10


class Verdict(Record, kind="debate.verdict"):
    """A finished debate, under its id, for the GM to add to."""

    topic: Prose
    winners: list[int] = Field(default_factory=list)
    terms: Prose = ""
    made: int = 0
    # Everyone who took part.
    cast: list[int] = Field(default_factory=list)


def checked_terms(terms: str) -> str:
    return limits.line(terms, "The terms", MOST_TERMS, required=False)


def is_running(world: World, debate: Debate) -> bool:
    return world.find(Debate, debate.id) is not None


def close_down(world: World, debate: Debate, winner: Faction | None = None) -> None:
    """Give back the speeches and costs of the unfinished round, and finish the conflict."""
    for faction in debate.remaining:
        hand_back_speeches(world, debate, faction)
    for contest in debate.contests:
        refund(world, contest)
    for guarded in (each.character for each in debate.participants.values() if each.guard):
        if world.find(Character, guarded):
            return_void(world, named_sheet(world, guarded), on_a_roll=False)
    host_of(debate).ended(world, debate)
    if not debate.host:
        for contest in debate.contests:
            named_sheet(world, contest.declaration.speaker).sheet.refresh(Per.ROUND)
    conflicts.finish(world, debate, winner.members if winner else (), winner.name if winner else "")


def concession_owed(debate: Debate, winner: Faction) -> Concession:
    told = debate.told_secrets
    return concession(winner.start, winner.support, own_secret=winner.id in told, rival_secret=bool(told - {winner.id}))


def conclude(
    world: World, debate: Debate, winner: Faction | None, *, agreed: str | None = None, fallen: Iterable[Faction] = ()
) -> None:
    """End the debate with a winner or a draw, and keep its `Verdict`. `agreed` terms replace the concession."""
    winners = winner.members if winner else []
    level = concession_owed(debate, winner) if winner and agreed is None else None
    for member in winners:
        named_sheet(world, member).sheet.gain("glory", WINNERS_GLORY)
    world.emit(
        events.Finished(
            winner.name if winner else "",
            winner.intent if winner else "",
            level,
            tuple(name_of(world, member) for member in winners),
            tuple((faction.name, faction.support, faction.start) for faction in debate.factions),
            tuple(f.name for f in debate.factions if f.is_out and f.support > 0 and f is not winner),
            tuple(faction.name for faction in fallen),
        )
    )
    _enter_in_ledger(world, debate, winner, level)
    for old in _newest_first(world)[VERDICTS_KEPT - 1 :]:
        world.delete(old)
    cast = [member for faction in debate.factions for member in faction.members]
    terms = agreed or ""
    world.put(Verdict(id=debate.id, topic=debate.subject, winners=winners, terms=terms, made=world.serial, cast=cast))
    world.emit(events.VerdictDue(debate.id, drawn=winner is None), GMS)
    close_down(world, debate, winner)


def _enter_in_ledger(world: World, debate: Debate, winner: Faction | None, level: Concession | None) -> None:
    about = [member for faction in debate.factions for member in faction.members]
    *most, last = [faction.name for faction in debate.factions if faction is not winner]
    others = joined(" and ", [joined(", ", most), last]) if most else last
    if winner is None:
        ledger.record(world, debate, "{} debated, and nobody won.", others, about=about)
    else:
        sentence = "{} won the debate against {}" + ("" if level is None else f", with {level.phrase}") + ": {}"
        ledger.record(world, debate, sentence, winner.name, others, winner.intent, about=about)


def eliminate_factions(world: World, debate: Debate, *, by_support: bool = True) -> bool:
    """Put out each faction with no Support or nobody left. True if some went out and the debate goes on."""
    deserted = [f for f in debate.remaining if not f.members and not f.is_championed and f.declaration is None]
    fallen = [f for f in debate.remaining if f in deserted or (by_support and f.support <= 0)]
    left = [faction for faction in debate.remaining if faction not in fallen]
    for faction in fallen:
        faction.is_out = True
        hand_back_speeches(world, debate, faction)
        if len(left) > 1 or faction in deserted:
            world.emit(events.FactionEliminated(faction.name, faction in deserted))
    if len(left) <= 1:
        conclude(world, debate, left[0] if left else winner_among_fallen(fallen), fallen=fallen)
    return bool(fallen) and len(left) > 1


def _enter_terms(world: World, verdict: Verdict) -> None:
    """Enter the terms in the ledger under a stand-in debate, so that the debate's own room decides who may know."""
    debate = Debate(id=verdict.id, subject=verdict.topic)
    debate.factions = [Faction(id=1, name="", intent="", members=verdict.cast)]
    sentence = "The terms were set: {}" if verdict.terms else "The terms were withdrawn.{}"
    ledger.record(world, debate, sentence, verdict.terms, about=verdict.cast)


def _newest_first(world: World) -> list[Verdict]:
    return sorted(world.all(Verdict), key=lambda verdict: -verdict.made)


class RecordTerms(Move, verb="debate.record"):
    """`verdict` 0 is the debate that ended last, in the caller's room if any has. `glory` is in points.

    Only the form names a `verdict`. It shows the terms, so there blank `terms` withdraw them, and elsewhere keep them.
    """

    by = Who.GM
    undo_label = "the record of a debate"

    verdict: int = 0
    terms: Prose = ""
    glory: int = 0

    def find_verdict(self, world: World) -> Verdict:
        verdicts = [each for each in _newest_first(world) if self.verdict in (0, each.id)]
        if not self.verdict and world.is_in_a_room and verdicts:
            here = [each for each in verdicts if channel_of(world, each.id) == channel_here(world)]
            if not here and has_had_a_conflict(world):
                raise Refusal("I keep no finished debate of this room's. Use this in the room where it played.")
            verdicts = here or verdicts
        verdict = next(iter(verdicts), None)
        if verdict is None:
            raise Refusal(f"There is no such finished debate. I keep the last {VERDICTS_KEPT} for adding to.")
        return verdict

    def is_current(self, world: World, stamp: int) -> bool:
        """Stale if the verdict is newer than the control: after an undo, the debate can end with another winner."""
        verdict = world.find(Verdict, self.verdict)
        return verdict is None or stamp >= verdict.made

    def check(self, world: World) -> None:
        self.find_verdict(world)

    def apply(self, world: World) -> None:
        verdict, terms = self.find_verdict(world), checked_terms(self.terms)
        if not 0 <= self.glory <= MOST_GLORY:
            raise Refusal(f"Give from 0 to {MOST_GLORY} points of Glory. Ten points are one rank.")
        are_new = terms != verdict.terms and bool(terms or self.verdict)
        if not are_new and not self.glory:
            first = "Those terms are already recorded. Change them" if terms else "Write the terms"
            raise Refusal(f"{first}, or give some points of Glory.")
        honoured = [named_sheet(world, id_) for id_ in verdict.winners if self.glory and world.find(Character, id_)]
        if self.glory and not honoured:
            raise Refusal("That debate has no winners to honour. /character set changes anyone's Glory.")
        for who in honoured:
            who.sheet.gain("glory", self.glory)
        if are_new:
            verdict.terms = terms
            _enter_terms(world, verdict)
        with world.within(verdict.id):
            names = tuple(who.name for who in honoured)
            world.emit(events.TermsRecorded(verdict.topic, terms if are_new else None, self.glory, names))
