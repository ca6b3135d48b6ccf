"""How a scene ends, and what becomes of its duel and its debate."""

from bot.engine import conflicts
from bot.engine.memory import ledger
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.l5r.sheet_parts import Per
from bot.rules.strife import after_action, debate_sync
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.dice.outside_scenes import note_scene
from bot.rules.strife.duel import lobby as duel_lobby
from bot.rules.strife.events import SceneCalledOff, SceneEnded
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import cool_down
from bot.rules.strife.state import Scene, TermsPhase


def _last_side(scene: Scene) -> int | None:
    left = {participant.side for participant in scene.contenders}
    return left.pop() if scene.has_begun and not scene.challenge and len(left) == 1 else None


def close(world: World, scene: Scene, victor: int | None = None) -> None:
    """End the scene. `victor` is the side that won its duel. An agreed duel not yet fought becomes an appointment."""
    challenge, last_side = scene.challenge, _last_side(scene)
    won = [each.character for each in scene.participants if each.side is not None and each.side in (victor, last_side)]
    with world.within(scene.id):
        bookkeeping.drop_all(world, scene)
        for participant in scene.participants:
            leave_unsaid(world, participant.character, participant.plea)
        conflicts.finish(world, scene, won)
        note_scene(world, scene)
        if challenge and challenge.stage is TermsPhase.AGREED:
            duel_lobby.appoint(world, scene, challenge)
        else:
            negotiators = challenge.speakers if challenge else []
            speakers = [] if victor is None else sorted(won, key=lambda id_: id_ not in negotiators)
            debate_sync.release(world, scene.debate, debate_sync.debater_among(world, scene.debate, speakers))
        winner = "" if last_side is None else scene.sides[last_side]
        world.emit(SceneEnded(scene.topic(), winner) if scene.has_begun else SceneCalledOff(scene.topic()))
        if last_side is not None:
            ledger.record(world, scene, "{} held the floor", scene.sides[last_side], about=scene.cast())
        for character in scene.cast() if scene.has_begun else ():
            cool_down(world, character)
            sheet(world, character).refresh(Per.ROUND)
            sheet(world, character).refresh(Per.SCENE)
    after_action.follow_up(world)
