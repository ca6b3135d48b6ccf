"""Deadlines, orders, absences and shared characters, in each system's own rules."""

import copy

import pytest

from bot.engine.absence.away import Cover, GoAway
from bot.engine.absence.deadlines import EnforceDeadline, NoHarmlessMove
from bot.engine.absence.order_requests import GiveOrder
from bot.engine.absence.orders import ON, OrderCarriedOut, OrderFailed
from bot.engine.characters import owner_of
from bot.engine.conflicts import running
from bot.engine.gm.autoplay import PlaySuggested
from bot.engine.gm.interventions import Skip
from bot.engine.records import State
from bot.engine.referees import referee_of
from bot.engine.refusal import Refusal
from bot.engine.undo import Redo, Undo
from bot.engine.waiting import GM
from bot.registry import registry
from bot.rehearsal.stage import Stage
from tests.games import Game
from tests.guards.campaigns import SYSTEMS, Campaign
from tests.guards.driver import Driver

_STARTED = {}


@pytest.fixture(params=SYSTEMS)
async def game(request):
    """Two conflicts of one system, with the same two players and two NPCs in each."""
    if request.param not in _STARTED:
        async with Stage.open() as stage:
            driver = Driver(stage, seed=1)
            campaign = await Campaign(driver, request.param).open()
            command = driver.command
            for room in ("garden", "yard"):
                stage.server.add_thread(room)
                driver.command = lambda user, _, *rest, room=room: command(user, room, *rest)
                await campaign.start(f"Who holds the {room}?")
            users = {name: stage.server.member(name).id for name in ("gm", "ann", "bob")}
            _STARTED[request.param] = (await driver.world()).state, users, stage.server.now.timestamp()
    made = Game()
    state, made.users, made.now = _STARTED[request.param]
    made.state, made.journal = State(copy.deepcopy(state.texts), state.serial), {}
    made.systems = ("debate", "strife") if request.param == "hosted" else (request.param,)
    assert len({conflict.topic() for conflict in running(made.world())}) >= 2
    return made


def gm_plays(game):
    """The GM's own decisions and the NPCs', and never a player's."""
    for conflict, prompt in game.awaited():
        if owner_of(game.world(), prompt.actor) is None:
            move = (Skip if prompt.actor == GM else PlaySuggested)(conflict=conflict.id, actor=prompt.actor)
            return game.do("gm", move)
    return None


def test_deadlines_alone_move_absent_players_on(game):
    game.set("deadline_hours", "24")
    met = 0
    for _ in range(16):
        if not gm_plays(game) and (due := EnforceDeadline.times(game.world())):
            game.now, conflict, _ = due[0]
            before = game.records()
            game.do("bot", EnforceDeadline(conflict=conflict))
            assert game.records() != before
            assert not game.told(NoHarmlessMove)
            game.refuses("bot", EnforceDeadline(conflict=conflict), "Nobody's time is up")
            met += 1
    assert met


@pytest.mark.parametrize("cover", Cover)
def test_nobody_waits_for_players_who_are_away(game, cover):
    before = game.records()
    for user in ("ann", "bob"):
        game.do(user, GoAway(until="1w", cover=cover))
    for _ in range(8):
        assert gm_plays(game) or not game.awaited()
    assert game.records() != before


def test_its_orders_are_carried_out_and_refuse_nobodys_move(game):
    own = {key: order for key, order in registry.orders.items() if key.partition(".")[0] in game.systems}
    assert own, "every system has standing orders"
    carried_out = []
    for step in range(40):
        for key, order in own.items() if step % 10 == 0 and game.awaited() else ():
            game.act("Ada", GiveOrder(order=key, choice=next(iter(order.choices), ON)))
            carried_out += game.told(OrderCarriedOut)
        if game.awaited():
            conflict, prompt = game.awaited()[0]
            choose = referee_of(conflict).skip if prompt.actor == GM else referee_of(conflict).suggest
            user = game.player_of(prompt.actor)
            game.do(user, choose(game.world(user), conflict, prompt.actor))
            carried_out += game.told(OrderCarriedOut)
            assert all(to.users == {game.user("ann")} for to, e in game.events if isinstance(e, OrderFailed))
        if carried_out:
            break
    assert carried_out


def test_undo_in_either_room_leaves_what_they_share_as_it_was_and_redo_restores_it(game):
    undone = 0
    for _ in range(12):
        before = game.records()
        game.random_move()
        after, conflict = game.records(), game.random.choice(running(game.world()))
        try:
            game.do("gm", Undo(conflict=conflict.id))
        except Refusal as refusal:
            if not refusal.offers:
                continue
            game.do("gm", refusal.offers[0][1])
        reverted = [entry for entry in game.journal.values() if entry.undone == game.state.serial]
        keys = {key for entry in reverted for key in entry.keys}
        assert {key for key in after | game.records() if after.get(key) != game.records().get(key)} <= keys
        if [entry.position for entry in reverted] == [game.state.journalled] and after != before:
            assert game.records() == before
        assert game.do("gm", Redo()).records() == after
        undone += 1
    assert undone
