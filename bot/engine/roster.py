"""Adding, editing, renaming and erasing characters, for whichever move does so."""

import itertools
from collections.abc import Sequence
from functools import cache

from bot.engine import limits, statline
from bot.engine.characters import Character, Sheet, any_sheet, anyone_named, is_secret_from_caller, known_characters
from bot.engine.events import CALLER, GMS, Event
from bot.engine.hooks import SheetChange
from bot.engine.memory import differences, ledger
from bot.engine.memory.proposals import SheetSettings
from bot.engine.names import clipped, fold_name, listing, pick
from bot.engine.prose import signed
from bot.engine.records import Stored
from bot.engine.refusal import Refusal
from bot.engine.seating import Welcomed, seat, withdraw
from bot.engine.world import World
from bot.registry import registry


class SheetShown(Event):
    name: str
    game: str
    keeper: str | None
    lines: tuple[tuple[str, str], ...]
    defaults: str = ""
    left_out: tuple[str, ...] = ()


class Introduced(Event):
    name: str
    player: str


class SecretNpcRenamed(Event):
    old: str
    new: str
    player: str


def sheet_event(
    world: World, character: Character, defaults: str = "", typed: Sequence[statline.TypedStat] = ()
) -> SheetShown:
    sheet, keeper = any_sheet(world, character), character.player_name(world)
    return SheetShown(
        character.name, sheet.title, keeper, sheet_lines(world, sheet), defaults, statline.left_out(typed)
    )


def sheet_lines(world: World, sheet: Sheet) -> tuple[tuple[str, str], ...]:
    """The sheet as the caller may read it."""
    return (*sheet.full_description(), *(sheet.secrets() if world.sees_gm_secrets else ()))


def readable_sheet(world: World, character: Character) -> Sheet:
    """A copy that holds only what the caller may read."""
    sheet = any_sheet(world, character)
    return (sheet if world.is_gm else sheet.without_secrets()).model_copy(deep=True)


def game_named(typed: str) -> type[Sheet]:
    by_title = {model.title: model for model in registry.sheets.values()}
    return registry.sheets.get(typed.strip().lower()) or pick(typed, by_title | registry.sheets, "game")


def sole_game_here(world: World) -> str:
    """The game of the characters that the caller knows of, if they are all of one."""
    games = {character.game for character in known_characters(world)} or set(registry.sheets)
    return games.pop() if len(games) == 1 else ""


def character_records() -> dict[str, type[Stored]]:
    return {model.kind: model for system in registry.features.values() for model in system.character_records}


def tidy_name(typed: str) -> str:
    name = limits.line(typed, "A name", limits.NAME)
    if "," in name or ";" in name:
        raise Refusal("A name cannot hold a comma or a semicolon, because lists of names use them. Leave it out.")
    return name


def rename(world: World, old: Character, name: str) -> Character:
    character = world.put(old.but(name=name))
    for hooks in registry.hooks.values():
        hooks.character_renamed(world, character, old.name)
    return character


def free_up_name(world: World, holder: Character) -> Character:
    """Refuse a name that is taken. But a refusal would reveal a secret NPC, so one is renamed instead, and returned."""
    if not is_secret_from_caller(world, holder):
        advice = " /character set changes that sheet." if holder.is_played_by(world) else ""
        if holder.left_at and holder.owner is None and not advice:
            advice = " If they were yours, the GM can hand them back with /character give."
        raise Refusal(f"The name {holder.name} is taken here. Choose another.{advice}")
    endings = (f" (NPC {number})" if number > 1 else " (NPC)" for number in itertools.count(1))
    names = (holder.name[: limits.NAME - len(ending)].rstrip() + ending for ending in endings)
    renamed = rename(world, holder, next(name for name in names if anyone_named(world, name) is None))
    world.emit(SecretNpcRenamed(holder.name, renamed.name, world.user_name), GMS)
    return renamed


def ensure_roster_space(world: World, count: int) -> None:
    if len(world.ids(Character)) + count > limits.CHARACTERS:
        raise Refusal(f"A table holds at most {limits.CHARACTERS} characters. Use /character remove first.")


def ensure_no_secrets(sheet: Sheet) -> None:
    if titles := [title for title, _ in sheet.secrets()]:
        raise Refusal(f"Part of that is the GM's to set, and only for an NPC: {listing(titles)}. Leave it out.")


def sheets_changed(world: World, changes: Sequence[SheetChange]) -> None:
    for hooks in registry.hooks.values():
        hooks.sheets_changed(world, changes)


def enrol_all(world: World, sheets: Sequence[tuple[str, Sheet]], *, passing: bool = False) -> list[Character]:
    """Add characters with these sheets: NPCs if a GM makes them, and otherwise the caller's, which seats them."""
    ensure_roster_space(world, len(sheets))
    owner = None if world.is_gm else world.user
    names, enrolled = {fold_name(c.name): c for c in world.all(Character)}, []
    for typed, sheet in sheets:
        name = tidy_name(typed)
        if owner is not None:
            ensure_no_secrets(sheet)
            sheet.rewards = []
        if holder := names.get(fold_name(name)):
            holder = free_up_name(world, holder)
            names[fold_name(holder.name)] = holder
        sheet.id = world.new_id(world.room if passing else None)
        world.put(sheet)
        enrolled.append(world.put(Character(name=name, game=sheet.game, owner=owner, id=sheet.id, passing=passing)))
        names[fold_name(name)] = enrolled[-1]
    if owner is not None and seat(world):
        world.emit(Welcomed(), CALLER)
    # The GMs are shown each new sheet, or making a character would be a way round their approval.
    if owner is not None and world.ensure(SheetSettings).approve_sheets:
        for character in enrolled:
            world.emit(sheet_event(world, character), GMS)
    return enrolled


def enrol(world: World, name: str, sheet: Sheet, *, passing: bool = False) -> Character:
    (character,) = enrol_all(world, [(name, sheet)], passing=passing)
    sheets_changed(world, [(character, None)])
    return character


def ensure_fits(sheet: Sheet) -> None:
    if len(sheet.ratings()) > limits.SHEET_ENTRIES or len(sheet.dump()) > limits.SHEET_SIZE:
        raise Refusal(
            f"A sheet holds at most {limits.SHEET_ENTRIES} abilities and {limits.SHEET_SIZE:,} characters of text. "
            "Take some off with “no” before their names."
        )


def mentionable_names(world: World) -> statline.People:
    """The names that the caller's stat line may mention. Secret NPCs are left out, or parsing would reveal them."""
    return cache(lambda: [each.name for each in world.all(Character) if not is_secret_from_caller(world, each)])


def names_for_proposal(world: World, player: int) -> statline.People:
    """The names that their proposal may mention. A GM knows more, and must approve what the player was shown."""
    return mentionable_names(World(world.state, player, world.chance, world.now))


def apply_line(sheet: Sheet, line: str, people: statline.People = list) -> list[statline.TypedStat]:
    entries = statline.parse(line, sheet.layout, people)
    sheet.read_entries(entries)
    ensure_fits(sheet)
    return entries


def edit(world: World, character: Character, lines: Sequence[str], people: statline.People, cause: str) -> str:
    """Apply typed lines, and describe what they changed. The ledger records that for a player's character."""
    sheet = any_sheet(world, character)
    before = sheet.model_copy(deep=True)
    for line in lines:
        apply_line(sheet, line, people)
    changes = signed(differences.describe_changes(before, sheet), character.owner)
    if character.owner is not None and changes:
        told, short = character.keeper | GMS, clipped(changes, limits.NOTE)
        ledger.record(world, cause, "{} · {}", character.name, short, about=[sheet.id], to=told, what=ledger.Kind.EDIT)
    if character.passing:
        world.put(character.but(passing=False))
    sheets_changed(world, [(character, before)])
    return changes


def proposed_changes(world: World, character: Character, lines: Sequence[str]) -> str:
    sheet = any_sheet(world, character).without_secrets()
    trial, people = sheet.model_copy(deep=True), names_for_proposal(world, character.owner or world.user)
    for line in lines:
        apply_line(trial, line, people)
    return signed(differences.describe_changes(sheet, trial), character.owner)


def erase(world: World, character: Character) -> None:
    withdraw(world, character)
    for hooks in registry.hooks.values():
        hooks.character_removed(world, character)
    for model in character_records().values():
        world.discard(model, character.id)
    world.delete(any_sheet(world, character))
    world.delete(character)
