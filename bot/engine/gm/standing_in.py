"""Telling a player that a GM is acting for them."""

from bot.engine.characters import Character
from bot.engine.events import Event, player
from bot.engine.moves import AsCharacter, InConflict, Move, Request, Who
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


class StoodIn(Event):
    gm: str
    character: str


class StandIn(Move, verb="gm.stand-in"):
    """It is committed before the GM's request is served, since even a refusal can show a card."""

    by = Who.GM
    undoable = False

    actor: int
    conflict: int = 0

    @classmethod
    def due(cls, world: World, request: Request) -> "StandIn | None":
        if not isinstance(request, AsCharacter) or request.by is not Who.MEMBER or request.actor == GM:
            return None
        if world.get(Character, request.actor).owner in (None, world.user):
            return None
        conflict = request.conflict if isinstance(request, InConflict) else 0
        waiting = world.find(Waiting, conflict)
        if waiting and waiting.awaits(request.actor) and waiting.turns[request.actor].stood_in:
            return None
        return cls(actor=request.actor, conflict=conflict)

    def apply(self, world: World) -> None:
        character = world.get(Character, self.actor)
        if character.owner is not None:
            world.emit(StoodIn(world.table.name_of(world.user), character.name), player(character.owner))
        waiting = world.find(Waiting, self.conflict)
        if waiting and waiting.awaits(self.actor):
            turn = waiting.turns[self.actor].model_copy(update={"stood_in": True})
            world.put(waiting.but(turns={**waiting.turns, self.actor: turn}))
