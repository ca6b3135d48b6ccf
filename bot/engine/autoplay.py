"""NPCs that play themselves or offer their moves, and a GM who practises against them."""

from dataclasses import dataclass

from bot.engine.characters import Auto, Character, name_of
from bot.engine.conflicts import Conflict, referee_of, running
from bot.engine.events import CALLER, Event
from bot.engine.moves import Fresh, Move, Ruling, Who, make
from bot.engine.refusal import Refusal
from bot.engine.roster import hand_over
from bot.engine.seating import seat
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


@dataclass(frozen=True)
class AutoSet(Event):
    names: tuple[str, ...]
    mode: Auto


@dataclass(frozen=True)
class Practising(Event):
    name: str


def awaited_npcs(world: World, conflict: Conflict) -> list[Character]:
    actors = dict.fromkeys(prompt.actor for prompt in referee_of(conflict).awaited(world, conflict))
    return [character for id_ in actors if id_ != GM and (character := world.get(Character, id_)).owner is None]


def _npc(world: World, id_: int) -> Character:
    character = world.get(Character, id_)
    if character.owner is not None:
        raise Refusal(f"{character.name} is {world.table.name_of(character.owner)}'s to play. Name an NPC.")
    return character


class SetAuto(Move, verb="gm.auto"):
    """For the NPCs named, those in `conflict`, or else all. Undo reverts the moves that follow, and not the mode."""

    by = Who.GM

    mode: Auto
    characters: tuple[int, ...] = ()
    conflict: int = 0

    def apply(self, world: World) -> None:
        npcs = [_npc(world, id_) for id_ in dict.fromkeys(self.characters)]
        among = world.get(Waiting, self.conflict).cast if self.conflict else world.ids(Character)
        npcs = npcs or [character for id_ in among if (character := world.get(Character, id_)).owner is None]
        if not npcs:
            raise Refusal("There are no NPCs here yet. A character that the GM makes with /character create is one.")
        for npc in npcs:
            world.put(npc.but(auto=self.mode))
        world.emit(AutoSet(tuple(npc.name for npc in npcs), self.mode), CALLER)
        # NPCs play in the conflicts that a move has read, so reading them starts those who are awaited now.
        running(world)

    def label(self, world: World) -> str:
        return "the NPCs' own moves"


class PlayOn(Ruling[Conflict], verb="gm.play"):
    """Make the suggested move for the NPC `actor` or, with none named, for each NPC who is awaited."""

    fresh = Fresh.LATEST

    def _npcs(self, world: World) -> list[int]:
        return [npc.id for npc in awaited_npcs(world, self.game(world)) if self.actor in (0, npc.id)]

    def check(self, world: World) -> None:
        if not self._npcs(world):
            raise Refusal("No such NPC is awaited. /gm panel shows who is.")

    def apply(self, world: World) -> None:
        conflict = self.game(world)
        for npc in self._npcs(world):
            # One move can settle the decision for the rest.
            if world.find(type(conflict), conflict.id) and npc in self._npcs(world):
                world.unattended.add(npc)
                make(world, referee_of(conflict).suggest(world, self.game(world), npc))

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s suggested move" if self.actor else "the NPCs' suggested moves"


class Practise(Move, verb="gm.practise"):
    """The GM sits down as the player of an NPC. With nobody else seated, the other NPCs then play themselves."""

    by = Who.GM

    character: int

    def apply(self, world: World) -> None:
        character = _npc(world, self.character)
        seat(world)
        hand_over(world, character, world.user)
        world.emit(Practising(character.name), CALLER)
        if list(world.table.seats) == [world.user] and any(c.owner is None for c in world.all(Character)):
            make(world, SetAuto(mode=Auto.PLAY))

    def label(self, world: World) -> str:
        return "the NPCs' own moves"
