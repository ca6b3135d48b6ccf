"""The moves that make, change, copy and remove one character."""

from bot.engine import roster, statline
from bot.engine.characters import Character, anyone_named, is_secret, name_of
from bot.engine.conflicts import conflicts_with
from bot.engine.events import CALLER, GMS, TABLE, Event, Notice
from bot.engine.memory.presence import Presence
from bot.engine.memory.proposals import MOST_WAITING, AwaitsApproval, ChangeProposed, Proposal, SheetSettings
from bot.engine.moves import AsCharacter, Caution, Move, Request, Who
from bot.engine.prose import signed
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping
from bot.engine.world import World
from bot.registry import registry


class SheetEdited(Notice):
    name: str
    editor: str
    line: str


class Renamed(Event):
    old: str
    new: str
    editor: str


class Removed(Event):
    name: str


class SheetRequest(Request):
    """A request about a sheet, open to its player and the GMs. It shows no hand, so a GM needs no `StandIn`."""

    character: int

    def check(self, world: World) -> None:
        AsCharacter(actor=self.character).resolved(world)

    def label(self, world: World) -> str:
        return f"a change to {name_of(world, self.character)}"


class Create(Housekeeping, verb="character.create"):
    by = Who.ANYONE
    undo_label = "a new character"

    game: str
    name: str = ""
    stats: str = ""

    def apply(self, world: World) -> None:
        sheet = roster.game_named(self.game)()
        entries = roster.apply_line(sheet, self.stats, roster.mentionable_names(world))
        character = roster.enrol(world, self.name, sheet)
        if character.owner is not None:
            world.emit(roster.Introduced(character.name, world.user_name))
        world.emit(roster.sheet_event(world, character, sheet.defaults(entries), entries), CALLER)


def _check_line(world: World, character: Character, line: str, people: statline.People) -> list[statline.TypedStat]:
    """Try a line on a copy of what the caller can read of the sheet, so that no refusal reveals the rest."""
    trial = roster.readable_sheet(world, character)
    if not (entries := roster.apply_line(trial, line, people)):
        raise Refusal(f"Say what to change, such as stats:{registry.sheets[character.game].example}.")
    if not world.is_gm:
        roster.ensure_no_secrets(trial)
    return entries


def _propose(world: World, character: Character, line: str) -> None:
    earlier = world.find(Proposal, character.id)
    lines = [*(earlier.lines if earlier and earlier.user == world.user else ()), signed(line, world.user)]
    if len(lines) > MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} changes to {character.name} are waiting already. Ask the GM to answer them.")
    changes = roster.proposed_changes(world, character, lines)
    if not changes and not earlier:
        raise Refusal(f"That would change nothing on {character.name}'s sheet. /character show has it as it stands.")
    world.put(Proposal(id=character.id, user=world.user, lines=lines, edition=world.serial))
    world.emit(ChangeProposed(character.id, character.name, world.user_name, changes, world.serial), GMS)
    world.emit(AwaitsApproval(character.name, changes), CALLER)


def notify_player_or_gms(world: World, character: Character, event: Event) -> None:
    """Tell the GMs of a player's change to their own sheet, or the player of a GM's change to it."""
    if character.owner is not None:
        world.emit(event, GMS if character.owner == world.user else character.keeper)


class Edit(SheetRequest, Move, verb="character.set"):
    stats: str = ""

    def apply(self, world: World) -> None:
        character = world.get(Character, self.character)
        people = roster.mentionable_names(world)
        entries = _check_line(world, character, self.stats, people)
        if not world.is_gm and world.ensure(SheetSettings).approve_sheets:
            _propose(world, character, self.stats)
            return
        changes = roster.edit(world, character, [self.stats], people, "an edit by " + world.user_name)
        if changes:
            notify_player_or_gms(world, character, SheetEdited(character.name, world.user_name, changes))
        world.emit(roster.sheet_event(world, character, typed=entries), CALLER)


class Rename(SheetRequest, Move, verb="character.rename"):
    """Not undoable: undo never reverts a name, so it must not revert the sheets that were corrected to match.

    `stats` is the line of an `Edit` that will follow. It is only tried here, so that a mistake in it renames nobody.
    """

    undoable = False

    name: str
    stats: str = ""

    def apply(self, world: World) -> None:
        old = world.get(Character, self.character)
        if (other := anyone_named(world, self.name)) and other != old:
            roster.free_up_name(world, other)
        if self.stats.strip():
            _check_line(world, old, self.stats, roster.mentionable_names(world))
        character = roster.rename(world, old, roster.tidy_name(self.name))
        notify_player_or_gms(world, character, Renamed(old.name, character.name, world.user_name))
        world.emit(roster.sheet_event(world, character), CALLER)


class Copy(SheetRequest, Housekeeping, verb="character.copy"):
    name: str

    def apply(self, world: World) -> None:
        sheet = roster.readable_sheet(world, world.get(Character, self.character))
        sheet.rewards = []
        (copy,) = roster.enrol_all(world, [(self.name, sheet)])
        for model in roster.character_records().values():
            if record := world.find(model, self.character):
                world.put(record.model_copy(update={"id": copy.id}, deep=True))
        if world.is_gm and is_secret(world, world.get(Character, self.character)):
            world.put(Presence(id=copy.id, secret=True))
        roster.sheets_changed(world, [(copy, None)])
        world.emit(roster.sheet_event(world, copy), CALLER)


class Remove(SheetRequest, Housekeeping, verb="character.remove"):
    # Only the confirmations of 0.1.0 set it.
    sure: bool = False

    def label(self, world: World) -> str:
        return f"the removal of {name_of(world, self.character)}"

    def check(self, world: World) -> None:
        super().check(world)
        if busy := conflicts_with(world, self.character):
            name = name_of(world, self.character)
            raise Refusal(f"{name} is in “{busy[0].topic()}”. The GM can take them out with /gm remove.")

    def confirms_when_typed(self, world: World) -> bool:
        return True

    def caution(self, world: World) -> Caution | None:
        character = world.get(Character, self.character)
        whose = "" if character.owner in (None, world.user) else f", whom {character.player_name(world)} plays,"
        cost = f"Removing {character.name}{whose} deletes the sheet, and cannot be undone."
        return None if self.sure else Caution(cost, f"Remove {character.name}")

    def apply(self, world: World) -> None:
        character = world.get(Character, self.character)
        roster.erase(world, character)
        world.emit(Removed(character.name), CALLER if character.owner is None else TABLE)
