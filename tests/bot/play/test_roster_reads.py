import asyncio
import threading

from bot.engine import roster
from bot.engine.characters import Character
from bot.engine.pipeline import Outcome, commit_to_state
from bot.play.roster_reads import LARGE_ROSTER, look_up
from tests.games import Game


def commit(world):
    commit_to_state(world, Outcome(world.changes(permanent=True) | world.changes(permanent=False)))


def with_npcs(count):
    game = Game()
    world = game.world()
    roster.enrol_all(world, [(f"Npc {number}", roster.game_named("l5r")()) for number in range(count)])
    commit(world)
    game.state.permanent.clear()
    return game


async def test_only_a_large_roster_is_read_in_a_thread():
    def is_on_the_loop(_world):
        return threading.current_thread() is threading.main_thread()

    assert await look_up(with_npcs(LARGE_ROSTER).world(), is_on_the_loop)
    assert not await look_up(with_npcs(LARGE_ROSTER + 1).world(), is_on_the_loop)


async def test_a_move_made_meanwhile_neither_shows_nor_is_lost():
    game, moved = with_npcs(LARGE_ROSTER + 1), threading.Event()

    def first_name(world):
        moved.wait(10)
        return world.all(Character)[0].name

    looking = asyncio.create_task(look_up(game.world(), first_name))
    await asyncio.sleep(0)
    world = game.world()
    world.put(world.all(Character)[0].but(name="Renamed"))
    commit(world)
    moved.set()
    assert await looking == "Npc 0"
    assert game.world().all(Character)[0].name == "Renamed"
