"""Every control that a panel offers does something, fits Discord's limits, and never faults."""

import pytest

from bot.engine.admission import admit_request
from bot.engine.conflicts import running
from bot.engine.moves import Move
from bot.engine.refusal import Refusal
from bot.engine.world import Ids
from bot.play import boards
from bot.rules.strife.actions import Act
from bot.rules.strife.lobby import Start
from bot.ui.controls import action
from bot.ui.pages import pages
from bot.ui.parts import Menu
from bot.ui.payloads import modal
from bot.ui.presenting import screen
from tests.bot.rules.strife.court import ABLE, Court
from tests.bot.rules.strife.test_debate_host import four
from tests.bot.rules.strife.test_random import random_stats
from tests.games import LARGE, Game


def controls(message):
    for row in message.rows:
        if not isinstance(row, Menu):
            yield from ((button.request, button.form) for button in row)
        elif row.request is None:
            assert len({action(option.value) for option in row.options}) == len(row.options), row.placeholder
            assert all(len(action(option.value)) <= 100 for option in row.options)
            yield from ((option.value, option.form) for option in row.options)


def wander(game, user, conflict):
    """Tap through a user's panel at random, until a move is made."""
    shown = boards.own_panels(game.world(user), conflict)[-1:]
    for _ in range(8):
        ours = [c for message in shown for c in controls(message) if c[0].verb.startswith(("strife.", "panel"))]
        if not ours:
            return
        going = [control for control in ours if isinstance(control[0], Act)]
        request, has_form = game.random.choice(going if going and game.random.random() < 0.25 else ours)
        world = game.world(user)
        request = admit_request(world, request, game.state.serial)
        request.check(world)
        if has_form:
            assert modal(screen(request, world), LARGE)
        if isinstance(request, Move):
            try:
                game.do(user, request.but(question="Why?", speech="So.") if isinstance(request, Act) else request)
            except Refusal:
                assert has_form
            return
        shown = [screen(request, world)]
        assert len(pages(shown[0], LARGE)) == 1


@pytest.mark.parametrize("seed", range(6))
def test_random_taps_never_meet_a_dead_control(seed):
    game = (
        four(seed=seed, **random_stats(seed))
        if seed % 2
        else Court(seed=seed, combat=seed % 4 == 2, **random_stats(seed))
    )
    for _ in range(30):
        for conflict in running(game.world())[:1]:
            wander(game, game.random.choice(["ann", "bob", "gm", "gm"]), conflict)
    assert game.state.serial > 25


def test_the_fullest_scene_fits_with_the_longest_names_and_ids():
    game = Game()
    game.state.write((Ids.kind, 0), Ids(last=90_000).dump())
    names = [f"{number:02} {'N' * 57}" for number in range(25)]
    for name in names:
        game.create("ann" if name is names[0] else "gm", "l5r", name, f"{ABLE}, void 10")
    game.do("gm", Start(sides=f"{', '.join(names[:12])} vs {', '.join(names[12:])}")).show_everything()
    for _ in range(6):
        wander(game, "gm", running(game.world())[0])
