"""An import between its preview and its Save. It is stored, so that the buttons outlast a restart."""

from pydantic import Field

from bot.engine import limits, personal
from bot.engine.characters import Character, any_sheet, known_characters
from bot.engine.events import CALLER, Event
from bot.engine.files import memories, scenes
from bot.engine.files.archive import table_record_models
from bot.engine.files.parcel import Arrival, Parcel
from bot.engine.files.ready_made import ready_made
from bot.engine.files.references import ids_by_code, repointed
from bot.engine.moves import Caution, Request, Who
from bot.engine.names import fold_name, pick
from bot.engine.readers import Question
from bot.engine.records import PermanentRecord
from bot.engine.refusal import Refusal
from bot.engine.roster import (
    Introduced,
    enrol_all,
    ensure_roster_space,
    game_named,
    sheet_event,
    sheet_lines,
    sheets_changed,
    tidy_name,
)
from bot.engine.seating import Housekeeping
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry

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


class Imported(Event):
    names: tuple[str, ...]
    had_players: tuple[str, ...]


class TableImported(Event):
    pass


class Discarded(Event):
    pass


def _taken_names(world: World, parcel: Parcel) -> tuple[str, ...]:
    here = {fold_name(character.name) for character in known_characters(world)}
    return tuple(arrival.name for arrival in parcel.arrivals if fold_name(arrival.name) in here)


def preview_event(world: World, pending: Pending, index: int = SUMMARY) -> Previewed:
    parcel = pending.parcel
    if parcel.is_one_character:
        index = 0
    lines = () if index == SUMMARY else sheet_lines(world, parcel.arrivals[index].finished())
    return Previewed(pending, index, _taken_names(world, parcel), lines)


def _ensure_allowed(world: World, parcel: Parcel) -> None:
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
    _ensure_allowed(world, parcel)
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
        taken = set(_taken_names(world, parcel))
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


class Save(OnPreview, Housekeeping, verb="table.import-save"):
    heavy = True
    undo_label = "an import"

    def apply(self, world: World) -> None:
        pending = self.pending(world)
        parcel = pending.parcel
        _ensure_allowed(world, parcel)
        ensure_roster_space(world, len(parcel.arrivals))
        if any(arrival.unanswered() for arrival in parcel.arrivals):
            raise Refusal("Press Answer first, for what the file does not say.")
        if any(arrival.is_tangled and not arrival.corrections for arrival in parcel.arrivals):
            raise Refusal("Nothing is on that sheet yet. Check its entries first, with the button in the preview.")
        if taken := _taken_names(world, parcel):
            raise Refusal(f"There is already a {taken[0]} here. Correct, in the preview, can give yours another name.")
        enrolled = enrol_all(world, [(arrival.name, arrival.finished()) for arrival in parcel.arrivals])
        new = [character.id for character in enrolled]
        ids = _ids_by_name_in_file(world, parcel, new)
        by_code = ids_by_code(ids)
        for arrival, character in zip(parcel.arrivals, enrolled, strict=True):
            _store_records(world, arrival, character, by_code)
        # A whole table's sheets already agree with each other, so only other imports run the hooks.
        if parcel.standing is None:
            sheets_changed(world, [(character, None) for character in enrolled])
        else:
            _replace_table_records(world, parcel.standing, by_code)
            memories.import_memories(world, parcel.memories, ids, set(new))
            scenes.import_scenes(world, parcel.scenes, ids)
        world.delete(pending)
        self._tell(world, parcel, enrolled)
        for kind, text in parcel.own.items():
            personal.personal_records()[kind].load(text).give_to(world, world.user)
        for character in enrolled:
            if character.owner is not None:
                personal.claim_records(world, character.id, character.owner)

    @staticmethod
    def _tell(world: World, parcel: Parcel, enrolled: list[Character]) -> None:
        if parcel.is_one_character:
            if enrolled[0].owner is not None:
                world.emit(Introduced(enrolled[0].name, world.user_name))
            world.emit(sheet_event(world, enrolled[0]), CALLER)
        had_players = tuple(arrival.name for arrival in parcel.arrivals if arrival.had_player and world.is_gm)
        world.emit(Imported(tuple(character.name for character in enrolled), had_players), CALLER)


def _ids_by_name_in_file(world: World, parcel: Parcel, new: list[int]) -> dict[str, int]:
    """Character ids by their folded name in the file. A name that was not imported means whoever has it here."""
    ids = {fold_name(character.name): character.id for character in world.all(Character) if character.id not in new}
    names = (fold_name(arrival.name_in_file or arrival.name) for arrival in parcel.arrivals)
    return ids | dict(zip(names, new, strict=True))


def _store_records(world: World, arrival: Arrival, character: Character, by_code: dict[int, int]) -> None:
    world.put(repointed(any_sheet(world, character), by_code))
    if character.owner is None:
        world.put(character.but(auto=arrival.auto))
    for kind, text in arrival.records.items():
        world.put(registry.records[kind].load(text).model_copy(update={"id": character.id}))


def _replace_table_records(world: World, standing: dict[str, str], by_code: dict[int, int]) -> None:
    if world.ids(Waiting):
        raise Refusal("That file replaces the calendar and the settings, so finish the running conflicts first.")
    for kind, model in table_record_models().items():
        world.put(repointed(model.load(standing[kind]), by_code) if kind in standing else model())
    world.emit(TableImported())


def sole_game_here(world: World) -> str:
    """The game of the characters that the caller knows of, if they are all of one."""
    games = {character.game for character in known_characters(world)} or set(registry.sheets)
    return games.pop() if len(games) == 1 else ""
