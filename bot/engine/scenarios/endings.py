"""What follows a prepared scene."""

from bot.engine.conflicts import conflicts_with
from bot.engine.events import Event
from bot.engine.scenarios.roles import ScenarioRole, startable, starter_of
from bot.engine.waiting import Waiting
from bot.engine.world import World
from bot.registry import registry


class PreparedSceneEnded(Event):
    system: str
    # Its position among that system's prepared scenes.
    scene: int
    title: str
    is_alone: bool


def offer_what_is_next(world: World) -> None:
    """Call while the conflicts that the move ended still have their `Waiting` records."""
    for waiting in filter(None, (world.find(Waiting, id_) for id_ in world.winners)):
        system = registry.referees[waiting.conflict_kind].system
        # The same move may have deleted a character, as /privacy does.
        roles = [role for id_ in waiting.cast if (role := world.find(ScenarioRole, id_)) and not role.is_over]
        if system not in startable() or not roles or any(conflicts_with(world, role.id) for role in roles):
            continue
        for number, scenario in enumerate(starter_of(system).scenarios):
            names = {role.name for side in scenario.sides for role in side.roles}
            if roles[0].name not in names:
                continue
            # A scene can end in a duel between only two of its cast.
            for role in world.all(ScenarioRole):
                if role.name in names and not conflicts_with(world, role.id):
                    role.is_over = True
            with world.within(waiting.id):
                world.emit(PreparedSceneEnded(system, number, scenario.title, roles[0].is_alone))
