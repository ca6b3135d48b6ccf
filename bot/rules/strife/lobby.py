"""Opening a scene, joining it, and beginning."""

from typing import Self

from bot.engine import conflicts, limits, lobby
from bot.engine.characters import Character, exactly_named, name_of
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import Ruling, Who
from bot.engine.name_lists import split_names
from bot.engine.names import split_list
from bot.engine.prose import Prose, signed
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import after_action, debate_sync, turns
from bot.rules.strife.events import (
    EnteredScene,
    SceneBegan,
    SceneOpened,
)
from bot.rules.strife.membership import add_side, default_side_name, enter
from bot.rules.strife.state import Scene, split_sides

_EXAMPLE = "as in “Aiko, Benjiro vs Goro” or “Crane: Aiko vs Crab: Goro”"


def begin(world: World, scene: Scene) -> None:
    sides = [(name, scene.people_of(side)) for side, name in (*enumerate(scene.sides), (None, None))]
    world.emit(SceneBegan(tuple((name, tuple(name_of(world, id_) for id_ in ids)) for name, ids in sides if ids)))
    turns.begin_round(world, scene)
    debate_sync.adopt_running_debate(world, scene)
    after_action.follow_up(world)


class Start(lobby.Start[Scene], verb="strife.start"):
    by = Who.GM
    noun = "a scene"

    sides: str = ""
    host_status: int | None = None
    heat: bool = True
    bystanders: str = ""
    combat: bool = False
    topic: Prose = ""

    def build(self, world: World) -> Scene:
        if not 0 <= (self.host_status or 0) <= 10:
            raise Refusal("A Status rank runs from 0 to 10. Give the host's, or the most important guest's.")
        title = limits.line(self.topic, "A topic", required=False)
        scene = Scene(title=title, sides=[], host_status=self.host_status, is_combat=self.combat)
        scene.tracks_heat = self.heat and not self.combat
        return scene

    def open(self, world: World, scene: Scene) -> None:
        for part in split_sides(f" {limits.line(self.sides, 'The sides', limits.SPEECH, required=False)} "):
            self._add_typed_side(world, scene, part.strip())
        while len(scene.sides) < 2:
            add_side(scene, "The opposition" if scene.sides else "The party")
        for name in split_names(world, self.bystanders):
            character = named_or_passing(world, name, L5RSheet)
            conflicts.check_can_join(world, scene, character)
            enter(world, scene, character, None)
        world.emit(SceneOpened(scene.topic(), scene.host_status, scene.is_combat))

    def _add_typed_side(self, world: World, scene: Scene, typed: str) -> None:
        # A name may itself hold a colon, so a side that begins with one has no title.
        is_bare = any(exactly_named(world, name) for name in split_list(typed)[:1])
        title, colon, listed = ("", "", typed) if is_bare else typed.partition(":")
        names = split_names(world, listed if colon else typed)
        characters = [named_or_passing(world, name, L5RSheet) for name in names]
        if characters or (colon and title.strip()):
            if any(scene.find(character.id) for character in characters):
                raise Refusal(f"Someone is named on two sides. Name each character once, {_EXAMPLE}.")
            side = add_side(scene, (colon and signed(title.strip(), world.user)) or default_side_name(characters))
            for character in characters:
                enter(world, scene, character, side)


class Join(lobby.Join[Scene], verb="strife.join"):
    games = ("l5r",)
    too_late = "The scene has begun. The GM can still bring you in with /gm add."

    side: int | None = None
    character: int = 0

    def check(self, world: World) -> None:
        super().check(world)
        if self.side is not None and not 0 <= self.side < len(self.conflict_in(world).sides):
            raise Refusal("There is no such side. /strife status lists them.")

    def named(self, world: World) -> list[Character]:
        return [world.get(Character, self.character)] if self.character else []

    def naming(self, character: Character) -> Self:
        return self.but(character=character.id)

    def enter(self, world: World, scene: Scene, characters: list[Character]) -> None:
        for character in characters:
            enter(world, scene, character, self.side)
        side = None if self.side is None else scene.sides[self.side]
        world.emit(EnteredScene(tuple(character.name for character in characters), side))


class AddNpcs(Ruling[Scene], verb="strife.muster"):
    """The GM puts several characters on a side at once, before the scene begins."""

    undo_label = "bringing in NPCs"

    side: int = 0
    characters: tuple[int, ...] = ()

    def check(self, world: World) -> None:
        Join(conflict=self.conflict, side=self.side).check(world)

    def apply(self, world: World) -> None:
        if not self.characters:
            raise Refusal("Choose at least one NPC from the menu.")
        characters = [world.get(Character, id_) for id_ in self.characters]
        Join(side=self.side).enter(world, self.conflict_in(world), characters)


class Begin(lobby.Begin[Scene], verb="strife.begin"):
    too_late = "The scene has already begun. /strife status shows it."
