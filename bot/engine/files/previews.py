"""An import between its preview and its Save. It is stored, so that the buttons outlast a restart."""

from pydantic import Field

from bot.engine import limits
from bot.engine.characters import known_characters
from bot.engine.events import CALLER, Event
from bot.engine.files.parcel import Arrival, Parcel
from bot.engine.files.ready_made import ready_made
from bot.engine.moves import Caution, Request, Who
from bot.engine.names import fold_name, pick
from bot.engine.readers import Question
from bot.engine.records import PermanentRecord
from bot.engine.refusal import Refusal
from bot.engine.roster import (
    game_named,
    sheet_lines,
    tidy_name,
)
from bot.engine.seating import Housekeeping
from bot.engine.world import World

PREVIEWS_KEPT = 25
PREVIEW_TEXT_KEPT = 12 * 2**20
# Any button is good for a month, so a preview lasts a little longer.
PREVIEW_DAYS = 35
SUMMARY = -1


class Pending(PermanentRecord, kind="import"):
    """An unsaved import, under its user's id so that only they reach it. `edition` changes when its contents do."""

    edition: int
    parcel: Parcel
    expires: float = 0


class NextExpiry(PermanentRecord, kind="import.expiry"):
    """No preview expires before `at`. It is a record of its own so that a move need not read any preview."""

    at: float


class Previewed(Event):
    """The whole import or, with an `index`, one of its characters. `taken` are names that the table already has."""

    pending: Pending
    index: int
    taken: tuple[str, ...]
    lines: tuple[tuple[str, str], ...]


class Discarded(Event):
    pass


def taken_names(world: World, parcel: Parcel) -> tuple[str, ...]:
    here = {fold_name(character.name) for character in known_characters(world)}
    return tuple(arrival.name for arrival in parcel.arrivals if fold_name(arrival.name) in here)


def preview_event(world: World, pending: Pending, index: int = SUMMARY) -> Previewed:
    parcel = pending.parcel
    if parcel.is_one_character:
        index = 0
    lines = () if index == SUMMARY else sheet_lines(world, parcel.arrivals[index].finished())
    return Previewed(pending, index, taken_names(world, parcel), lines)


def ensure_allowed(world: World, parcel: Parcel) -> None:
    if not world.is_gm and not parcel.is_one_character:
        raise Refusal("Only the GM can import several characters at once. Keep just your own in the file.")


def _store_and_show(world: World, parcel: Parcel, index: int = SUMMARY) -> None:
    """Store the parcel as the caller's pending import, and show its preview."""
    expires = world.now + PREVIEW_DAYS * 86_400
    pending = world.put(Pending(id=world.user, edition=world.serial, parcel=parcel, expires=expires))
    if world.find(NextExpiry) is None:
        world.put(NextExpiry(at=expires))
    world.emit(preview_event(world, pending, index), CALLER)


def _propose(world: World, parcel: Parcel) -> None:
    """Replace the caller's preview. If the table then holds too many, drop the oldest, players' before GMs'."""
    ensure_allowed(world, parcel)
    _store_and_show(world, parcel)
    size = 0
    ranked = sorted(world.all(Pending), key=lambda p: (p.id != world.user, p.id not in world.table.gms, -p.edition))
    for count, pending in enumerate(ranked):
        size += len(world.text((Pending.kind, pending.id)) or "")
        if count and (count >= PREVIEWS_KEPT or size > PREVIEW_TEXT_KEPT):
            world.delete(pending)


class ProposeImport(Housekeeping, verb="table.import-propose"):
    by = Who.ANYONE
    heavy = True
    internal_only = True

    parcel: Parcel

    def apply(self, world: World) -> None:
        _propose(world, self.parcel)


class ProposeReady(Housekeeping, verb="table.import-ready"):
    """One of a game's ready-made characters or, with no name, all of them."""

    by = Who.ANYONE

    game: str
    name: str = ""

    def apply(self, world: World) -> None:
        offered = ready_made(game_named(self.game).game)
        if self.name or not offered:
            offered = (pick(self.name, {arrival.name: arrival for arrival in offered}, "ready-made character"),)
        _propose(world, Parcel(source="the ready-made characters", arrivals=offered))


class Expire(Housekeeping, verb="table.import-expire"):
    """The bot's own move, which deletes the previews that have expired."""

    heavy = True
    internal_only = True

    def resolved(self, world: World) -> "Expire":
        if world.get(NextExpiry).at > world.now:
            raise Refusal("No preview has expired.")
        return self

    def apply(self, world: World) -> None:
        world.delete(world.get(NextExpiry))
        for pending in world.all(Pending):
            if pending.expires <= world.now:
                world.delete(pending)
        if left := world.all(Pending):
            world.put(NextExpiry(at=min(pending.expires for pending in left)))


class EvictPreview(Housekeeping, verb="table.import-evict"):
    """The bot's own move, which drops a preview to make room for newer ones."""

    by = Who.ANYONE
    internal_only = True

    user: int

    def apply(self, world: World) -> None:
        world.restore((Pending.kind, self.user), None)


class OnPreview(Request):
    by = Who.ANYONE

    edition: int
    index: int = SUMMARY

    def pending(self, world: World) -> Pending:
        return world.get(Pending, world.user)

    def arrival(self, world: World) -> Arrival:
        return self.pending(world).parcel.arrivals[self.index]

    def check(self, world: World) -> None:
        pending = world.find(Pending, world.user)
        if pending is None or pending.edition != self.edition:
            raise Refusal("That preview has been saved, cancelled or replaced, or has expired. Import again.")


class ShowPreview(OnPreview, verb="table.import-show"):
    pass


class Revision(OnPreview, Housekeeping):
    heavy = True

    def revise(self, world: World, **changes: object) -> None:
        parcel = self.pending(world).parcel
        arrivals = list(parcel.arrivals)
        arrivals[self.index] = arrivals[self.index].model_copy(update=changes)
        _store_and_show(world, parcel.model_copy(update={"arrivals": tuple(arrivals)}), self.index)


class Correct(Revision, verb="table.import-correct"):
    name: str = ""
    stats: str = ""
    # The form began with the unsure entries, so whichever are not in `stats` were turned down.
    settles_unsure: bool = False

    def apply(self, world: World) -> None:
        name, arrival = tidy_name(self.name), self.arrival(world)
        others = (other for other in self.pending(world).parcel.arrivals if other is not arrival)
        if any(fold_name(other.name) == fold_name(name) for other in others):
            raise Refusal(f"The file has another {name}. Choose another name.")
        unsure, name_in_file = () if self.settles_unsure else arrival.unsure, arrival.name_in_file or arrival.name
        self.revise(world, name=name, name_in_file=name_in_file, corrections=self.stats.strip(), unsure=unsure)


class AnswerQuestions(Revision, verb="table.import-answer"):
    answers: dict[str, str] = Field(default_factory=dict)

    def apply(self, world: World) -> None:
        given = ((question, self.answers.get(question.key, "")) for question in self.arrival(world).questions)
        self.revise(world, answers={q.key: _checked_answer(q, text) for q, text in given if text.strip()})


def _checked_answer(question: Question, text: str) -> str:
    text = limits.line(text, question.label)
    return pick(text, {option: option for option in question.options}, "choice") if question.options else text


class LeaveOutTaken(OnPreview, Housekeeping, verb="table.import-new"):
    heavy = True

    def apply(self, world: World) -> None:
        parcel = self.pending(world).parcel
        taken = set(taken_names(world, parcel))
        new = tuple(arrival for arrival in parcel.arrivals if arrival.name not in taken)
        if not new and parcel.standing is None:
            raise Refusal("They are all here already, so that would leave nothing to save.")
        _store_and_show(world, parcel.model_copy(update={"arrivals": new}))


class Discard(OnPreview, Housekeeping, verb="table.import-cancel"):
    def caution(self, world: World) -> Caution | None:
        is_worked_on = any(arrival.corrections or arrival.answers for arrival in self.pending(world).parcel.arrivals)
        return Caution("Your corrections and answers would be lost.", "Cancel the import") if is_worked_on else None

    def apply(self, world: World) -> None:
        world.delete(self.pending(world))
        world.emit(Discarded(), CALLER)
