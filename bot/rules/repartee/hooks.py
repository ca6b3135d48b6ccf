"""How Repartee responds to the rest of the table: a new day, and changes of players, GMs and characters."""

from collections.abc import Iterator

from bot.engine.characters import Character
from bot.engine.events import Audience, Event
from bot.engine.hooks import Span, TableHooks
from bot.engine.names import counted
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.rules.repartee import hands
from bot.rules.repartee.belief_changes import BeliefChanges
from bot.rules.repartee.favour_sheets import follow_rename, match_other_sheets
from bot.rules.repartee.hands import HandShown, Tarot
from bot.rules.repartee.lobby import KeptOpening
from bot.rules.repartee.state import NOBODY, Repartee


class ReparteeHooks(TableHooks):
    sheets_changed = staticmethod(match_other_sheets)
    character_renamed = staticmethod(follow_rename)

    def hands(self, world: World) -> Iterator[tuple[Audience, Event]]:
        for holder in (GM, *world.table.seats):
            yield hands.audience(holder), HandShown(holder, tuple(hands.hand_of(world, holder)))

    def time_passes(self, world: World, span: Span) -> list[str]:
        in_use = span is Span.DAY and world.find(Tarot)
        return ["Favours can be sought again, and Beliefs can change again."] if in_use else []

    def left_out_of_export(self, world: World) -> Iterator[str]:
        if waiting := len(world.ids(BeliefChanges)):
            yield f"The changes to Beliefs from {counted(waiting, 'repartee')}. Settle them with /repartee belief."
        if (tarot := world.find(Tarot)) and any(tarot.hands.values()):
            yield "The tarot hands. You will deal new ones."

    def lost_by_leaving(self, world: World, user: int) -> list[str]:
        held = hands.hand_of(world, user)
        return [f"a tarot hand of {counted(len(held), 'card')}"] if held else []

    def player_left(self, world: World, user: int) -> None:
        if tarot := world.find(Tarot):
            tarot.hands.pop(user, None)
        for repartee in world.all(Repartee):
            repartee.took_part = [holder for holder in repartee.took_part if holder != user]
            for side in repartee.sides:
                if side.laid.holder == user:
                    side.laid.holder = NOBODY

    def character_removed(self, world: World, character: Character) -> None:
        world.discard(KeptOpening, character.id)
        for result in world.all(BeliefChanges):
            result.changes = [change for change in result.changes if change.character != character.id]
            if not result.changes:
                world.delete(result)

    def gms_changed(self, world: World, user: int) -> None:
        """Show the GMs the NPCs' hand. It is first drawn afresh if a GM has stepped down, since they know it."""
        if hands.hand_of(world, GM):
            if user not in world.table.gms:
                hands.redraw_hands(world, [GM])
            hands.show(world, GM)
