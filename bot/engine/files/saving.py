"""Saving a previewed import, which brings its characters and records into the table."""

from bot.engine import personal
from bot.engine.characters import Character, any_sheet
from bot.engine.events import CALLER, Event
from bot.engine.files import memories, scenes
from bot.engine.files.archive import table_record_models
from bot.engine.files.parcel import Arrival, Parcel
from bot.engine.files.previews import OnPreview, ensure_allowed, taken_names
from bot.engine.files.references import ids_by_code, repointed
from bot.engine.names import fold_name
from bot.engine.refusal import Refusal
from bot.engine.roster import Introduced, enrol_all, ensure_roster_space, sheet_event, sheets_changed
from bot.engine.seating import Housekeeping
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class Imported(Event):
    names: tuple[str, ...]
    had_players: tuple[str, ...]


class TableImported(Event):
    pass


class Save(OnPreview, Housekeeping, verb="table.import-save"):
    heavy = True
    undo_label = "an import"

    def apply(self, world: World) -> None:
        pending = self.pending(world)
        parcel = pending.parcel
        ensure_allowed(world, parcel)
        ensure_roster_space(world, len(parcel.arrivals))
        if any(arrival.unanswered() for arrival in parcel.arrivals):
            raise Refusal("Press Answer first, for what the file does not say.")
        if any(arrival.is_tangled and not arrival.corrections for arrival in parcel.arrivals):
            raise Refusal("Nothing is on that sheet yet. Check its entries first, with the button in the preview.")
        if taken := taken_names(world, parcel):
            raise Refusal(f"The name {taken[0]} is taken here. Correct, in the preview, can give yours another name.")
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
        world.put(repointed(registry.records[kind].load(text), by_code).model_copy(update={"id": character.id}))


def _replace_table_records(world: World, standing: dict[str, str], by_code: dict[int, int]) -> None:
    if world.ids(Waiting):
        raise Refusal("That file replaces the calendar and the settings, so finish the running conflicts first.")
    for kind, model in table_record_models().items():
        world.put(repointed(model.load(standing[kind]), by_code) if kind in standing else model())
    world.emit(TableImported())
