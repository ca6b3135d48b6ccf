"""How Strife responds to the rest of the table: game time passing, and a character being edited or deleted."""

from collections.abc import Iterator, Sequence

from bot.engine.characters import Character, keeper_of
from bot.engine.events import Audience, Event
from bot.engine.hooks import SheetChange, Span, TableHooks
from bot.engine.prose import concatenated
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import after_action, ending, recovery_moves
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.dice.roller import dice_shown
from bot.rules.strife.duel.events import DuelFellDue
from bot.rules.strife.duel.lobby import days_left
from bot.rules.strife.duel.state import Duel
from bot.rules.strife.lookup import dice_holders, sheet
from bot.rules.strife.renaming import follow_rename
from bot.rules.strife.sheet_changes import cool_down, track_private_strife
from bot.rules.strife.state import Gathering, PrivateStrife, Scene


class StrifeHooks(TableHooks):
    character_renamed = staticmethod(follow_rename)

    def hands(self, world: World) -> Iterator[tuple[Audience, Event]]:
        for holder in dice_holders(world):
            for contest in holder.contests:
                for throw in (throw for throw in contest.throws if throw.awaits_keeping):
                    yield keeper_of(world, throw.character), dice_shown(world, holder, contest, throw)

    def scene_ends(self, world: World, conflicts: Sequence[int], characters: Sequence[int]) -> list[str]:
        for id_ in conflicts:
            if scene := world.find(Scene, id_):
                ending.close(world, scene)
            elif gathering := world.find(Gathering, id_):
                with world.within(id_):
                    recovery_moves.call_off(world, gathering)
        courtiers = [id_ for id_ in characters if world.find(L5RSheet, id_)]
        for id_ in courtiers:
            cool_down(world, id_)
        after_action.follow_up(world)
        reset = "Strife above half Composure drops to half, and Passions and Anxieties can fire again"
        return [reset] if courtiers else []

    def time_passes(self, world: World, span: Span) -> list[str]:
        for duel in world.all(Duel) if span is Span.DAY else ():
            if not duel.has_begun and not duel.has_fallen_due and days_left(world, duel) <= 0:
                duel.has_fallen_due = True
                with world.within(duel.id):
                    world.emit(DuelFellDue(duel.id, duel.topic()))
        return []

    def appointments(self, world: World) -> Iterator[tuple[Sequence[int], str]]:
        for duel in world.all(Duel):
            if not duel.has_begun:
                yield duel.cast(), concatenated(["Duel: ", duel.topic(), f", by day {duel.due_day}"])

    def sheets_changed(self, world: World, changes: Sequence[SheetChange]) -> None:
        """Strife that is typed or corrected moves the Heat like any other."""
        was = {each.id: before.strife for each, before in changes if isinstance(before, L5RSheet)}
        moved = {id_: by for id_, strife in was.items() if (by := sheet(world, id_).strife - strife)}
        for id_, by in moved.items():
            track_private_strife(world, sheet(world, id_), by)
        if moved:
            after_action.follow_up(world)

    def character_removed(self, world: World, character: Character) -> None:
        world.discard(PrivateStrife, character.id)
        for holder in dice_holders(world):
            # Skip duels: their dice involve only the duellists, and removing one has already reset the duel.
            if not isinstance(holder, Duel) and any(character.id in each.involved for each in holder.contests):
                bookkeeping.drop_all(world, holder, involving=character.id)
                after_action.follow_up(world)
