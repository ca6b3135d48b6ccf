"""Silvertongue's own JSON file, for characters or a whole table."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel, Field, JsonValue

from bot.engine import limits
from bot.engine.characters import Auto, Character
from bot.engine.files.memories import Memories, memories_of
from bot.engine.files.parcel import Arrival, Manifest, Parcel, errors_at, shortlist
from bot.engine.files.references import codes_of, repointed
from bot.engine.files.scenes import read_scene, scenes_of
from bot.engine.names import clipped, fold_name, listing
from bot.engine.personal import Personal, personal_records
from bot.engine.portraits import MOST_PORTRAIT_LENGTH, Portrait
from bot.engine.prose import with_prose_changed
from bot.engine.readers import Document
from bot.engine.records import Stored
from bot.engine.refusal import Refusal
from bot.engine.roster import character_records, ensure_fits, readable_sheet, tidy_name
from bot.engine.scenarios.saved import MOST_SAVED
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.registry import registry

S = TypeVar("S", bound=Stored)
FORMAT = "silvertongue"
VERSION = 1
# Up to this many characters, a file is laid out for a person to read and edit.
MOST_INDENTED = 50


class _Character(BaseModel):
    name: str
    game: str
    auto: Auto = Auto.OFF
    had_player: bool = False
    sheet: Document
    records: dict[str, Document] = Field(default_factory=dict)


class _File(BaseModel):
    format: str
    version: int = Field(ge=1)
    table: dict[str, Document] | None = None
    characters: list[object]
    memory: Memories = Field(default_factory=Memories)
    scenes: list[object] = Field(default_factory=list, max_length=MOST_SAVED)
    own: dict[str, Document] = Field(default_factory=dict)


def table_record_models() -> dict[str, type[Stored]]:
    """The models, by kind, of which a table keeps one record between conflicts: its calendar, settings and the like."""
    models: list[type[Stored]] = [
        Calendar,
        *(system.settings for system in registry.features.values() if system.settings),
        *(model for system in registry.features.values() for model in system.table_records),
    ]
    return {model.kind: model for model in models}


def write_archive(world: World, characters: Sequence[Character], *, with_table: bool) -> bytes:
    """The file's bytes. Only listed kinds of record are written, so that no conflict, hand, deck or user gets in."""
    document: Document = {"format": FORMAT, "version": VERSION}
    codes = codes_of(characters)
    if with_table:
        records = (repointed(world.ensure(model), codes) for model in table_record_models().values())
        document["table"] = {record.kind: _record_as_json(record) for record in records}
    document["characters"] = [_character_as_json(world, character, codes) for character in characters]
    if with_table:
        document["memory"] = memories_of(world).model_dump(mode="json", exclude_defaults=True)
        if scenes := scenes_of(world):
            document["scenes"] = [scene.model_dump(mode="json", exclude_defaults=True) for scene in scenes]
        if own := [record for model in personal_records().values() if (record := world.find(model, world.user))]:
            document["own"] = {record.kind: _record_as_json(record) for record in own}
    indent, separators = (2, (",", ": ")) if len(characters) <= MOST_INDENTED else (None, (",", ":"))
    # Encoded in pieces, since one call would keep every other thread waiting until it was done.
    pieces = json.JSONEncoder(ensure_ascii=False, indent=indent, separators=separators).iterencode(document)
    return "".join([*pieces, "\n"]).encode()


def _record_as_json(record: Stored) -> Document:
    unsigned = with_prose_changed(record, str)
    return {"version": record.version, **unsigned.model_dump(mode="json", exclude={"id"})}


def _character_as_json(world: World, character: Character, codes: Mapping[int, int]) -> Document:
    holders = dict.fromkeys(personal_records(), character.owner)
    found = (world.find(model, holders.get(kind) or character.id) for kind, model in character_records().items())
    return {
        "name": character.name,
        "game": character.game,
        "auto": character.auto.value,
        "had_player": character.owner is not None,
        "sheet": _record_as_json(repointed(readable_sheet(world, character), codes)),
        "records": {record.kind: _record_as_json(repointed(record, codes)) for record in found if record is not None},
    }


def is_archive(document: Document) -> bool:
    return document.get("format") == FORMAT


def read_archive(document: Document) -> Parcel:
    with errors_at("At the top"):
        _refuse_newer(document.get("version"), VERSION)
        file = _File.model_validate(document)
    skipped = [key for key in document if key not in _File.model_fields]
    manifest = Manifest()
    for number, entry in enumerate(file.characters, 1):
        _add_character(manifest, number, entry, skipped)
    if file.table is None and not manifest.arrivals:
        raise Refusal("It holds no characters.")
    models = table_record_models()
    table_texts = None if file.table is None else _read_records(models, file.table, "The table's", skipped)
    if table_texts is None:
        skipped += [f"{key}, which only a table's file brings" for key in ("memory", "scenes") if key in document]
    names, scenes = {fold_name(arrival.name) for arrival in manifest.arrivals}, []
    for number, entry in enumerate(file.scenes, 1):
        with errors_at(f"Scene {number}"):
            scenes.append(read_scene(entry, names, skipped))
    source = "a character file" if table_texts is None else "a table's file"
    return Parcel(
        source=source,
        arrivals=tuple(manifest.arrivals),
        standing=table_texts,
        memories=file.memory,
        scenes=tuple(scenes),
        own=_read_records(personal_records(), file.own, "The GM's own", skipped),
        skipped=shortlist(skipped),
    )


def _refuse_newer(version: JsonValue, known: int) -> None:
    if isinstance(version, int) and version > known:
        raise Refusal(
            f"A newer Silvertongue wrote this, as version {clipped(str(version))}, and I read up to {known}. "
            "Ask whoever hosts me to upgrade."
        )


def _add_character(manifest: Manifest, number: int, entry: object, skipped: list[str]) -> None:
    with errors_at(f"Character {number}"):
        if not isinstance(entry, dict):
            raise Refusal("It should be an object, with a name, a game and a sheet.")
        found = _Character.model_validate(entry)
        name = tidy_name(found.name)
    place = f"Character {number} ({name})"
    skipped += [key for key in entry if key not in _Character.model_fields]
    with errors_at(place):
        if found.game not in registry.sheets:
            raise Refusal(f"“{clipped(found.game)}” is not a game that I know. I know {listing(registry.sheets)}.")
    with errors_at(f"{place}, sheet"):
        sheet = read_record(registry.sheets[found.game], found.sheet, skipped)
        ensure_fits(sheet)
    records = _read_records(character_records(), found.records, f"{place},", skipped)
    arrival = Arrival(
        name=name, game=found.game, sheet=sheet.dump(), records=records, auto=found.auto, had_player=found.had_player
    )
    with errors_at(place):
        manifest.add(arrival, f"character {number}")


def _read_records(
    models: Mapping[str, type[Stored]], written: dict[str, Document], place: str, skipped: list[str]
) -> dict[str, str]:
    """Validate each record, and return its stored text by kind. Unknown kinds are added to `skipped`."""
    texts = {}
    for kind, data in written.items():
        if kind in models:
            with errors_at(f"{place} {kind}"):
                texts[kind] = read_record(models[kind], data, skipped).dump()
        else:
            skipped.append(kind)
    return texts


def read_record(model: type[S], written: Document, skipped: list[str]) -> S:
    """Validate a record by its model and the limits on typed text. Fields that the model lacks go into `skipped`."""
    version = written.get("version", model.version)
    _refuse_newer(version, model.version)
    if type(version) is not int or version < 1:
        raise Refusal("Its version should be a whole number from 1.")
    data = {key: value for key, value in written.items() if key not in ("version", "id")}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if len(text) > limits.SHEET_SIZE:
        raise Refusal(f"It holds more than {limits.SHEET_SIZE:,} characters of text. Take something off.")
    _check_values(data, "", _longest_text(model))
    record = model.load(f"[{version},{text}]")
    if isinstance(record, Portrait):
        _check_picture(record)
    if version == model.version:
        skipped += _dropped_fields(data, record.model_dump(mode="json"), "")
    return record


def _longest_text(model: type[Stored]) -> int:
    if issubclass(model, Portrait):
        return MOST_PORTRAIT_LENGTH
    return limits.NOTE if issubclass(model, Personal) else limits.TOPIC


def _check_picture(portrait: Portrait) -> None:
    try:
        base64.b64decode(portrait.webp)
    except ValueError:
        raise Refusal("The picture is damaged. Export it again, or take it out of the file.") from None


def _check_values(value: JsonValue, field: str, longest: int) -> None:
    if isinstance(value, dict):
        for key, inner in value.items():
            _check_values(key, field, longest)
            _check_values(inner, f"{field}.{clipped(key, 40)}".lstrip("."), longest)
    elif isinstance(value, list):
        for inner in value:
            _check_values(inner, field, longest)
    elif isinstance(value, str) and (len(value) > longest or "\n" in value):
        raise Refusal(f"Keep the text in {field or 'a field’s name'} to one line of {longest} characters.")
    elif isinstance(value, int | float) and abs(value) > 10**9:
        raise Refusal(f"The number in {field} is far too large.")


def _dropped_fields(given: JsonValue, kept: JsonValue, field: str) -> Iterator[str]:
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, inner in given.items():
            path = f"{field}.{key}".lstrip(".")
            yield from _dropped_fields(inner, kept[key], path) if key in kept else [path]
    elif isinstance(given, list) and isinstance(kept, list):
        for pair in zip(given, kept, strict=False):
            yield from _dropped_fields(*pair, field)
