"""What the table may know of a scene."""

from dataclasses import dataclass

from bot.engine.characters import name_of
from bot.engine.world import World
from bot.rules.strife.debates import is_resolving
from bot.rules.strife.intents import Level, Stance
from bot.rules.strife.state import Scene, Stage


@dataclass(frozen=True)
class SeatView:
    name: str
    side: int | None
    stance: Stance
    has_acted: bool
    has_left: bool
    has_opening: bool


@dataclass(frozen=True)
class DuelView:
    stage: Stage
    place: str
    time: str
    weeks: int
    to_the_death: bool


@dataclass(frozen=True)
class SceneView:
    id: int
    topic: str
    sides: tuple[str, ...]
    seats: tuple[SeatView, ...]
    round: int
    level: Level | None
    host_status: int | None
    is_combat: bool
    duel: DuelView | None
    # Several have rolled together, for a debate or a duel's terms. Who still has a choice to make is not told.
    has_dice_out: bool


def public_view(world: World, scene: Scene) -> SceneView:
    seats = tuple(
        SeatView(name_of(world, m.character), m.side, m.stance, m.has_acted, m.has_left, m.has_opening)
        for m in scene.members
    )
    duel = scene.duel
    terms = DuelView(duel.stage, duel.place, duel.time, duel.weeks, duel.to_the_death) if duel else None
    level = scene.level if scene.tracks_heat else None
    return SceneView(
        scene.id,
        scene.topic(),
        tuple(scene.sides),
        seats,
        scene.round,
        level,
        scene.host_status,
        scene.is_combat,
        terms,
        is_resolving(world, scene) or (duel is not None and duel.stage is Stage.ROLLING),
    )
