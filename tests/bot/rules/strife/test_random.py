from random import Random

import pytest

from bot.engine.referees import referee_of
from bot.engine.waiting import GM
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.strife import events
from bot.rules.strife.heat import heat
from bot.rules.strife.state import Scene
from tests.bot.rules.strife.court import PLAYERS, Court
from tests.bot.rules.strife.test_debate_host import four
from tests.games import play_at_random

EXTRAS = ("balance", "enlightened", "heartless", "anxiety courtier 2", "passion awareness 4", "rerolls ask", "keep ask")


def random_stats(seed):
    source = Random(seed)
    return {
        name.lower(): ", ".join(
            [
                f"school {source.choice(list(School))} {source.randint(1, 5)}",
                f"path {source.choice(list(Path))}",
                f"awareness {source.randint(2, 7)}, sincerity 3, intimidation {source.randint(0, 9)}",
                f"strife {source.randint(0, 10)}, void reactions {source.choice(['ask', 'always'])}",
                *source.sample(EXTRAS, 2),
            ]
        )
        for name in PLAYERS
    }


def invariant(game):
    world = game.world()
    assert all(sheet.strife >= 0 for sheet in world.all(L5RSheet))
    for scene in world.all(Scene):
        assert heat(world, scene) >= sum(world.get(L5RSheet, m.character).strife for m in scene.contenders)
        assert game.awaited()
        assert all(prompt.if_skipped != "Move on" for _, prompt in game.awaited() if prompt.actor == GM)
    for event in (*game.told(events.RollDetailed), *game.told(events.DiceShown)):
        assert sum(die.stress for die in event.roll.dice) <= len(event.roll.dice) <= 10


@pytest.mark.parametrize("seed", range(6))
def test_in_random_scenes_strife_heat_and_dice_stay_within_their_bounds(seed):
    game = Court(seed=seed, heat=seed % 6 > 0, combat=seed % 6 == 1, **random_stats(seed))
    play_at_random(game, invariant, most=40, checking=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_so_they_do_around_a_debate(seed):
    play_at_random(four(seed=seed, review=seed % 4 == 0, **random_stats(seed)), invariant, most=40, checking=0.1)


def test_a_suggestion_does_not_depend_on_anothers_secrets():
    def suggestion(stats):
        game = Court(ada=stats, heat=False)
        return referee_of(game.scene).suggest(game.world(), game.scene, game.id("Cy"))

    assert suggestion("") == suggestion("strife 9, etiquette 9, willpower 1")


def test_npcs_do_not_all_turn_on_one_person():
    game = Court()
    suggested = [referee_of(game.scene).suggest(game.world(), game.scene, game.id(npc)) for npc in ("Cy", "Di")]
    assert [move.target for move in suggested] == [game.id("Ada"), game.id("Bo")]
