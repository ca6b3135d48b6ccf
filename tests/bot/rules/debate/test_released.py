from bot.rules.debate.actions import Declare
from bot.rules.debate.dice_choices import React
from bot.rules.debate.rulings import RecordAftermath, Sway
from bot.ui.controls import filled
from tests.bot.rules.debate.court import Court
from tests.bot.rules.l5r.stored import restore


def stored(name):
    court = restore(Court(), __file__, name)
    court.show_everything()
    return court


def test_a_reroll_is_taken_while_the_other_sides_dice_stand():
    court = stored("reroll").faces(7).act("Aya", React(takes=True))
    assert [(outcome.total, outcome.damage) for outcome in court.outcomes] == [(21, 3), (6, 0)]


def test_a_rebuttal_follows_a_reroll_that_was_already_taken():
    court = stored("rebuttal").faces(2).act("Bun", React(takes=True))
    assert court.tns == [30]
    assert court.outcomes[0].reactions == (("Aya", "Yasuki Courtier 2"), ("Bun", "Asako Loremaster 4"))


def test_a_guard_is_taken_before_the_dice():
    court = stored("guard").faces(6).act("Bun", React(takes=True))
    assert (court.tns, court.sheet("Bun").void_points) == ([20], 2)


def test_a_void_point_goes_on_a_defence():
    court = stored("defence").faces(*[6] * 10, *[1] * 4).act("Bun", React(takes=True))
    assert [str(pool) for pool in court.pools] == ["10k3", "4k3"]


def test_the_gm_says_whether_a_target_goes_along():
    court = stored("assent").do("gm", Sway(amount=4))
    assert (court.support, court.outcomes[0].resisted) == ([10, 8], 12)


def test_what_came_of_a_technique_is_recorded():
    court = stored("aftermath")
    assert court.do("gm", RecordAftermath(deed=court.debate.aftermaths[0].id)).support == [13, 7]


def test_a_form_that_was_open_still_gives_its_emphasis_and_trait():
    move = filled(Declare(action="intimidate"), {"options": ["void", "emphasis:Control", "trait:Strength"]})
    assert (move.options, move.emphasis, move.trait) == (("void",), "Control", "Strength")
