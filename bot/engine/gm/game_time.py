"""The passing of scenes, days and game nights, which every system hears of."""

from pydantic import Field

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import running
from bot.engine.events import TABLE, Event
from bot.engine.hooks import Span
from bot.engine.moves import Caution, Move, Who
from bot.engine.refusal import Refusal
from bot.engine.rooms import Visitors, channel_here, conflicts_here, is_shelved
from bot.engine.table import Calendar, Room
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class TimePassed(Event):
    span: Span
    number: int
    resets: tuple[str, ...]


class PassTime(Move, verb="gm.time"):
    """End a scene in one room, or a day or night at the whole table. The calendar advances before systems are told."""

    by = Who.GM
    table_wide = True

    span: Span
    # How many pass at once. What they reset is reset once.
    count: int = Field(default=1, ge=1)

    def room(self, world: World) -> Room | None:
        return world.here if self.span is Span.SCENE else None

    def caution(self, world: World) -> Caution:
        begins = {Span.SCENE: "End the scene", Span.DAY: "Start a new day", Span.NIGHT: "Start a new game night"}
        trial = world.as_stored()
        trial.here = world.here
        resets = self._tell_systems(trial)
        ended = [
            f"“{conflict.topic()}” ends" for conflict in running(world) if not trial.find(type(conflict), conflict.id)
        ]
        changes = "\n".join(f"• {change}" for change in dict.fromkeys([*ended, *resets])) or "Nothing is reset."
        # The number makes the confirmation ask again if another GM has advanced the calendar meanwhile.
        now = f"This is {self.span} {getattr(world.ensure(Calendar), self.span)}."
        return Caution(f"{now} {begins[self.span]}?\n{changes}", begins[self.span])

    def apply(self, world: World) -> None:
        calendar = world.ensure(Calendar)
        if self.span is Span.DAY and calendar.day + self.count > limits.LAST_DAY:
            raise Refusal(f"The calendar ends on day {limits.LAST_DAY:,}. /gm set can turn it back.")
        # The calendar is everyone's to read, so it does not count the scenes of a private room.
        if not ((room := self.room(world)) and room.private):
            setattr(calendar, self.span.value, getattr(calendar, self.span) + self.count)
        first_event = len(world.events)
        resets = self._tell_systems(world)
        world.events.insert(first_event, (TABLE, TimePassed(self.span, getattr(calendar, self.span), resets)))

    def _tell_systems(self, world: World) -> tuple[str, ...]:
        resets = list[str]()
        if self.span is not Span.NIGHT:
            conflicts, characters = _end_scene_here(world) if self.span is Span.SCENE else _end_every_scene(world)
            resets += [
                reset for hooks in registry.hooks.values() for reset in hooks.scene_ends(world, conflicts, characters)
            ]
        if self.span is not Span.SCENE:
            resets += [reset for hooks in registry.hooks.values() for reset in hooks.time_passes(world, self.span)]
        return tuple(dict.fromkeys(resets))

    def label(self, world: World) -> str:
        return f"the new {self.span}"


def _cast_of(world: World, conflicts: list[int]) -> set[int]:
    return {character for id_ in conflicts for character in world.get(Waiting, id_).cast}


def _end_scene_here(world: World) -> tuple[list[int], list[int]]:
    """The conflicts and characters whose scene ends. Anyone in no conflict counts as in the table's channel."""
    here = [id_ for id_ in conflicts_here(world) if not is_shelved(world, id_)]
    present = world.ids(Character)
    if world.here is not None:
        visitors = world.ensure(Visitors, channel_here(world))
        present = [id_ for id_ in present if id_ in visitors.characters]
        world.put(visitors.but(characters=()))
    busy = _cast_of(world, world.ids(Waiting))
    return here, sorted(_cast_of(world, here) | (set(present) - busy))


def _end_every_scene(world: World) -> tuple[list[int], list[int]]:
    for visitors in world.all(Visitors):
        world.put(visitors.but(characters=()))
    return [id_ for id_ in world.ids(Waiting) if not is_shelved(world, id_)], world.ids(Character)
