"""The GM's moves on leanings: setting some aside for a debate, and keeping its final points as new ones."""

from collections.abc import Iterator

from bot.engine.characters import Character, is_npc, name_of
from bot.engine.events import CALLER, GMS
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.memory import ledger
from bot.engine.moves import Move, Ruling, Who
from bot.engine.names import checksum
from bot.engine.prose import joined
from bot.engine.refusal import Refusal
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.parley import events, points
from bot.rules.parley.parties import npcs
from bot.rules.parley.profile import MOST_ENTRIES, statement_key
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import ChangedLeaning, FinalPoints, Parley, Participant, Phase

DEBATES_KEPT = 10


def _changes(world: World, parley: Parley, npc: Participant) -> Iterator[ChangedLeaning]:
    leanings = {statement_key(text): n for text, n in sheet(world, npc.character).profile.leanings.items()}
    for argument in parley.arguments:
        replaces = [key for key, number in npc.leaned.items() if number == argument.number]
        before, after = sum(leanings.get(key, 0) for key in replaces), npc.points.get(argument.number, 0)
        if after != before:
            yield ChangedLeaning(
                npc=npc.character, statement=argument.statement, before=before, after=after, replaces=replaces
            )


def offer_to_keep(world: World, parley: Parley) -> None:
    changes = [change for npc in npcs(world, parley) for change in _changes(world, parley, npc)]
    if changes:
        for old in sorted(world.all(FinalPoints), key=lambda each: each.serial)[: 1 - DEBATES_KEPT]:
            world.delete(old)
        world.put(FinalPoints(id=parley.id, topic=parley.topic(), changes=changes, serial=world.serial))
        shifts = tuple(events.Shift(name_of(world, c.npc), c.statement, c.before, c.after) for c in changes)
        room = world.find(Room, parley.id)
        world.emit(events.MindsChanged(parley.id, shifts, bool(room and room.private)), GMS)


class KeepLeanings(Move, verb="parley.keep"):
    """Writes the points with which a debate ended on the sheets of those who are still NPCs."""

    by = Who.GM
    undo_label = "keeping the NPCs' points as leanings"

    debate: int = 0

    def is_current(self, world: World, stamp: int) -> bool:
        """Stale if it predates the debate's last ending, since after an undo it can end with other points."""
        final = world.find(FinalPoints, self.debate)
        return final is None or stamp >= final.serial

    def check(self, world: World) -> None:
        if world.find(FinalPoints, self.debate) is None:
            raise Refusal("Those points are already kept, or that debate is too far back. /parley lean sets a leaning.")

    def apply(self, world: World) -> None:
        final = world.get(FinalPoints, self.debate)
        world.delete(final)
        names, full = [], []
        for npc in dict.fromkeys(change.npc for change in final.changes):
            if world.find(Character, npc) and is_npc(world, npc):
                names.append(name_of(world, npc))
                if not _write_leanings(world, final, npc):
                    full.append(name_of(world, npc))
        world.emit(events.LeaningsKept(tuple(names), tuple(full)), CALLER)


def _write_leanings(world: World, final: FinalPoints, npc: int) -> bool:
    """Write the NPC's changes on its sheet, strongest first. Returns whether there was room for them all."""
    profile = sheet(world, npc).profile
    changes = sorted((change for change in final.changes if change.npc == npc), key=lambda change: -abs(change.after))
    for change in changes:
        for key in (*change.replaces, statement_key(change.statement)):
            profile.drop_leaning(key)
    wanted, room = [change for change in changes if change.after], MOST_ENTRIES - len(profile.leanings)
    for change in wanted[:room]:
        profile.lean(change.statement, change.after)
    shifts = joined(", ", ("“" + change.statement + f"” {change.before} to {change.after}" for change in changes))
    ledger.record(world, final.topic, "{}'s leanings changed: {}.", name_of(world, npc), shifts, about=[npc], to=GMS)
    return len(wanted) <= room


class SetAside(Ruling[Parley], verb="parley.aside"):
    """Sets aside the unspoken leanings whose checksums are `keys`, so that they count only once spoken.

    The forms of earlier releases give their `places` in `unspoken` instead.
    """

    undo_label = "a change to the GM's notes on an NPC"

    places: tuple[int, ...] = ()
    keys: tuple[int, ...] = ()

    def unspoken(self, world: World) -> dict[str, str]:
        parley = self.conflict_in(world)
        made = points.argument_numbers(parley)
        return {key: text for key, text in points.statements(world, parley).items() if key not in made}

    def check(self, world: World) -> None:
        require_gm_secrets(world)
        if self.conflict_in(world).phase is Phase.TIE or not self.unspoken(world):
            raise Refusal("No NPC here has an unspoken leaning that could still count. /parley lean changes points.")

    def apply(self, world: World) -> None:
        unspoken = enumerate(self.unspoken(world).items())
        chosen = {key: text for place, (key, text) in unspoken if checksum(key) in self.keys or place in self.places}
        self.conflict_in(world).set_aside = list(chosen)
        world.emit(events.LeaningsSetAside(tuple(chosen.values())), CALLER)
