"""Dice that are set aside cost nothing."""

from bot.engine.gm.interventions import Withdraw
from bot.rules.l5r.modifiers import Switch
from bot.rules.l5r.sheet_parts import Mark, Per
from bot.rules.strife.dice.choices import Keep
from tests.bot.rules.strife.court import Court

CHOICE = (9, 5, 4, 4, 2, 1, 1)


def without(game, name):
    assert game.scene.contests
    return game.do("gm", Withdraw(actor=game.id(name)))


def test_the_uses_of_techniques_come_back():
    game = Court(ada="school ikoma bard 5, perform: storytelling 3")
    game.turn("Ada", "technique", "Bo", CHOICE, technique="ikoma4", switches=(Switch.TALE,))
    assert game.sheet("Ada").uses[Per.NIGHT] == {"ikoma4": 1, "ikoma5": 1}
    assert without(game, "Bo").sheet("Ada").uses[Per.NIGHT] == {"ikoma4": 0, "ikoma5": 0}


def test_the_use_of_a_reroll_comes_back():
    game = Court(ada="school yasuki courtier 2, sincerity 3")
    game.turn("Ada", "roll", "Bo", CHOICE * 2, skill="sincerity", tn=40).act("Ada", Keep())
    assert game.sheet("Ada").used("yasuki2", Per.NIGHT) == 1
    assert without(game, "Bo").sheet("Ada").used("yasuki2", Per.NIGHT) == 0


def test_an_instigators_void_point_comes_back():
    game = Court(cy="school scorpion instigator 2, void reactions always, void points 2")
    assert game.turn("Ada", "gauge", "Cy", CHOICE).sheet("Cy").void_points == 1
    assert without(game, "Ada").sheet("Cy").void_points == 2


def test_an_assist_and_the_bonus_of_void_stance_wait_for_the_next_roll():
    game = Court().turn("Ada", stance="void").turn("Bo", "assist", "Ada").finish_round()
    without(game.turn("Ada", "incite", "Di", CHOICE), "Di").turn("Ada", "incite", "Cy")
    assert {"Void stance", "Bo's Assist"} <= {each.source for each in game.rolled.plan.modifiers}
    assert (game.participant("Ada").has_void_bonus, game.participant("Ada").helpers) == (False, [])


def test_a_bards_inspiration_comes_back():
    game = Court(bo="school ikoma bard 4, perform: storytelling 3").turn("Bo", "technique", "Ada", technique="ikoma4")
    inspiration = game.sheet("Ada").marked(Mark.INSPIRED)
    game.turn("Ada", "roll", "Cy", CHOICE * 2, skill="courtier", tn=60).act("Ada", Keep())
    assert not game.sheet("Ada").effects
    assert without(game, "Cy").sheet("Ada").effects == [inspiration]
