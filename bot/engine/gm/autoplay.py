"""NPCs that play themselves or offer their moves, and a GM who practises against them."""

from bot.engine.absence.automatic import plays_itself_now
from bot.engine.absence.unattended import for_gms_eyes
from bot.engine.absence.undo_hold import is_held_after_undo, queue_auto_moves, queue_auto_moves_for
from bot.engine.characters import Auto, Character, name_of
from bot.engine.conflicts import Conflict
from bot.engine.events import CALLER, GMS, Event
from bot.engine.moves import Expiry, Move, Ruling, Who, make
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World

# Some conflicts have no natural end, so NPCs carry on only this many times before the GM must tap.
MOST_UNWATCHED_RUNS = 4


class AutoSet(Event):
    names: tuple[str, ...]
    mode: Auto


def awaited_npcs(world: World, conflict: Conflict) -> list[Character]:
    actors = dict.fromkeys(prompt.actor for prompt in referee_of(conflict).awaited(world, conflict))
    return [character for id_ in actors if id_ != GM and (character := world.get(Character, id_)).owner is None]


def require_npc(world: World, id_: int) -> Character:
    character = world.get(Character, id_)
    if character.owner is not None:
        raise Refusal(f"{character.name} is {world.table.name_of(character.owner)}'s to play. Name an NPC.")
    return character


class SetAuto(Move, verb="gm.auto"):
    """Set the mode of the NPCs named, or those in `conflict`, or all. Undo reverts only the moves that follow."""

    by = Who.GM
    undo_label = "the NPCs' own moves"

    mode: Auto = Auto.PLAY
    characters: tuple[int, ...] = ()
    conflict: int = 0

    def apply(self, world: World) -> None:
        npcs = [require_npc(world, id_) for id_ in dict.fromkeys(self.characters)]
        among = world.get(Waiting, self.conflict).cast if self.conflict else world.ids(Character)
        npcs = npcs or [character for id_ in among if (character := world.get(Character, id_)).owner is None]
        if not npcs:
            raise Refusal("There are no NPCs here yet. A character that the GM makes with /character create is one.")
        for npc in npcs:
            world.put(npc.but(auto=self.mode))
        world.emit(AutoSet(tuple(npc.name for npc in npcs), self.mode), CALLER)
        if self.mode is Auto.PLAY:
            queue_auto_moves_for(world, [npc.id for npc in npcs])


class PlaySuggested(Ruling[Conflict], verb="gm.play"):
    """Make the suggested move for the NPC `actor` or, with none named, for each NPC who is awaited.

    Naming one is making its move by hand, so the GM's prepared speech goes with it.
    """

    expires = Expiry.WITH_NEXT_MOVE

    def _npcs(self, world: World) -> list[int]:
        return [npc.id for npc in awaited_npcs(world, self.conflict_in(world)) if self.actor in (0, npc.id)]

    def check(self, world: World) -> None:
        if not self._npcs(world):
            raise Refusal("No such NPC is awaited. /gm panel shows who is.")

    def apply(self, world: World) -> None:
        conflict = self.conflict_in(world)
        for npc in self._npcs(world):
            # One move can settle the decision for the rest.
            if world.find(type(conflict), conflict.id) and npc in self._npcs(world):
                if not self.actor:
                    world.unattended.add(npc)
                with for_gms_eyes(world, GMS):
                    make(world, referee_of(conflict).suggest(world, self.conflict_in(world), npc))

    def label(self, world: World) -> str:
        return f"{name_of(world, self.actor)}'s suggested move" if self.actor else "the NPCs' suggested moves"


def conflicts_left_to_bot(world: World) -> list[Waiting]:
    """The conflicts that wait only for characters whose moves the bot makes."""
    found = []
    for waiting in world.all(Waiting):
        awaited = [id_ for id_ in waiting.turns if id_ != GM and waiting.awaits(id_)]
        is_left = awaited and all(plays_itself_now(world, waiting, id_) for id_ in awaited)
        if is_left and not is_held_after_undo(world, waiting.id):
            found.append(waiting)
    return found


class ContinueAutoPlay(Move, verb="gm.carry-on"):
    """The bot's own move, to continue a conflict that waits only for automatic moves. It never overrides an undo."""

    by = Who.ANYONE
    needs_journal = True
    internal_only = True
    undo_label = "the NPCs' play among themselves"

    def _may_go_on(self, world: World, conflict: int) -> bool:
        recent = [entry for entry in world.journal if conflict in entry.conflicts][-MOST_UNWATCHED_RUNS:]
        unwatched = sum(entry.unwatched for entry in recent)
        return bool(recent) and not recent[-1].undone and unwatched < MOST_UNWATCHED_RUNS

    def apply(self, world: World) -> None:
        paused = [waiting for waiting in conflicts_left_to_bot(world) if self._may_go_on(world, waiting.id)]
        if not paused:
            raise Refusal("No conflict is left to its NPCs.")
        for waiting in paused:
            queue_auto_moves(world, waiting)
