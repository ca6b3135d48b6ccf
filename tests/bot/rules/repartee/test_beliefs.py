import pytest

from bot.engine import sheet_moves
from bot.engine.gm.game_time import PassTime
from bot.engine.hooks import Span
from bot.rules.repartee.belief_changes import BeliefChanges, Reword, SettleBeliefs
from bot.ui.parts import Menu
from bot.ui.presenting import screen
from cogs.repartee.beliefs_panel import ShowBeliefs
from tests.bot.rules.repartee.salon import ANNS, BOBS, Salon, card


def won(game, **fields):
    """Anne's 6 wins unopposed."""
    game.trim("ann").start(**fields).pass_out()
    return game


def mark(game, lines, reckoning=None):
    return game.do("gm", SettleBeliefs(reckoning=reckoning or game.reckoning.id, lines=lines))


@pytest.mark.parametrize(
    ("amount", "after"), [(2, {"Devout": 1}), (3, {}), (4, {"Not so: Devout": 1}), (7, {"Not so: Devout": 4})]
)
def test_an_opposed_belief_of_3_is_reduced_removed_or_reversed(amount, after):
    game = won(Salon(orsay="belief Devout 3"))
    assert mark(game, f"Orsay {amount}: opposed 1").beliefs("Orsay") == after


def test_a_belief_that_moves_leaves_the_others_as_they_were():
    game = mark(won(Salon(orsay="belief Cats 1, belief Devout 3, belief Wine 2")), "Orsay 1: opposed Devout")
    assert list(game.beliefs("Orsay").items()) == [("Cats", 1), ("Devout", 2), ("Wine", 2)]


@pytest.mark.parametrize(("held", "after"), [(2, 6), (8, 10), (12, 12)])
def test_a_reversed_belief_adds_to_its_opposite_if_that_is_already_held(held, after):
    game = won(Salon(orsay=f'belief Devout 3, belief "Not so: Devout" {held}'))
    assert mark(game, "Orsay 7: opposed 1").beliefs("Orsay") == {"Not so: Devout": after}


def test_a_belief_reversed_to_1_adds_to_its_opposite_too():
    game = won(Salon(orsay='belief Devout 3, belief "Not so: Devout" 2'))
    assert mark(game, "Orsay 4: opposed 1").sheet("Orsay").beliefs[0].value == 3


def test_a_mark_that_could_mean_either_of_two_beliefs_moves_neither():
    game = won(Salon(orsay="belief Cats 3, belief Devout 3"))
    assert mark(game, "Orsay 1: opposed").beliefs("Orsay") == {"Cats": 3, "Devout": 3}


def test_the_same_belief_grows_and_a_new_one_takes_the_winning_words_or_the_gms():
    game = won(Salon(orsay="belief Cats 1, belief Priests lie 3"))
    mark(game, "orsay 6 : same priests\n\nBen 6: new\nAnne 2: new I am clever")
    assert game.beliefs("Orsay") == {"Cats": 1, "Priests lie": 9}
    assert (game.beliefs("Ben"), game.beliefs("Anne")) == ({"Fraud": 6}, {"I am clever": 2})
    assert not game.world().all(BeliefChanges)


@pytest.mark.parametrize(
    ("orsay", "amount"),
    [("rank baron", 6), ("rank duke", 6), ("rank king", 5), ("rank princess", 5), ("class peasant", 6)],
)
def test_the_amount_is_less_the_classes_by_which_they_outrank_the_originator(orsay, amount):
    assert won(Salon().edit("Orsay", orsay)).amounts["Orsay"] == amount


def test_the_amount_is_the_winning_face_less_the_highest_that_they_laid():
    game = Salon(
        "reputation noble 5, belief Fraud 4", hands=("7 coins, 2 coins, 3 coins, 4 coins, 5 coins", ANNS, BOBS)
    )
    game.start("10 staves", reputation=5, belief_name="Fraud").introduce("Orsay", "7 coins")
    game.act("Ben", card("3 staves", "Devout")).pass_to("Ben").act("Ben", card("6 swords", "Devout")).pass_out()
    assert game.amounts == {"Anne": 0, "Orsay": 3, "Ben": 4}


@pytest.mark.parametrize(("orsay", "amount"), [("rank baron", 1), ("rank king", 0)])
def test_someone_on_a_losing_side_moves_by_at_least_1_before_class_is_taken_off(orsay, amount):
    game = Salon("reputation noble 5").edit("Orsay", orsay).start(reputation=5).introduce("Orsay", "9 swords")
    game.pass_out()
    assert game.amounts["Orsay"] == amount


def test_someone_on_no_side_who_laid_the_winning_face_does_not_move():
    game = Salon().start("7 chalices").introduce("Orsay", "2 coins").act("Ben", card("6 swords", "Fraud"))
    game.pass_out()
    assert game.amounts["Ben"] == 0


@pytest.mark.parametrize(
    ("held", "line", "after"),
    [(8, "6: same", [10]), (17, "6: same", [17]), (17, "3: opposed", [14]), (1, "30: opposed", [10])],
)
def test_play_takes_no_belief_past_10_and_leaves_one_that_was_written_higher(held, line, after):
    assert list(mark(won(Salon(orsay=f"belief Fraud {held}")), f"Orsay {line}").beliefs("Orsay").values()) == after


def test_settings_move_beliefs_by_totals_and_raise_the_ceiling():
    game = Salon("reputation noble 9")
    game.set("beliefs_move_by", "totals")
    game.set("belief_ceiling", "12")
    game.start(reputation=9).introduce("Orsay", "9 swords").pass_out()
    assert game.amounts == {"Anne": 0, "Orsay": 6, "Ben": 15}
    assert mark(game, "Ben 15: new").beliefs("Ben") == {"Fraud": 12}


def test_a_setting_spares_those_who_laid_no_card():
    game = Salon()
    game.set("listeners_are_moved", "off")
    game.start("10 staves").introduce("Orsay", "9 swords").pass_out()
    assert game.amounts == {"Anne": 0, "Orsay": 1}


def test_a_reversed_belief_knows_its_opposite_through_a_rewording_and_turns_back_into_it():
    game = mark(won(Salon(orsay="belief Fraud 1")), "Orsay 3: opposed")
    game.do("gm", Reword(character=game.id("Orsay"), belief_name="Not so", wording="Honest"))
    won(game.do("gm", PassTime(span=Span.DAY))).do("gm", SettleBeliefs(reckoning=game.reckoning.id))
    assert game.beliefs("Orsay") == {"Fraud": 4}


def test_the_proposal_opposes_a_belief_played_for_a_loser_and_forms_one_where_none_bears():
    game = Salon(orsay="belief Cats 9, belief Priests are good 1").start("10 staves")
    game.introduce("Orsay", "2 coins", belief_name="Priests").pass_out()
    game.do("gm", SettleBeliefs(reckoning=game.reckoning.id))
    assert game.beliefs("Orsay") == {"Cats": 9, "Not so: Priests are good": 7}
    assert (game.beliefs("Ben"), game.beliefs("Anne")) == ({"Fraud": 10}, {})


def test_the_proposal_strengthens_a_belief_played_for_the_winner():
    game = Salon("belief Priests lie 3").start(belief_name="Priests").pass_to("Ben").act("Ben", card("8 staves"))
    game.pass_out()
    assert game.do("gm", SettleBeliefs(reckoning=game.reckoning.id)).beliefs("Anne") == {"Priests lie": 5}


def test_a_belief_changes_once_a_game_day_however_it_is_reworded():
    game = mark(won(Salon(orsay="belief Devout 3")), "Orsay 7: opposed")
    game.do("gm", Reword(character=game.id("Orsay"), belief_name="Not so", wording="Impious"))
    assert mark(won(game), "Orsay 1: same").beliefs("Orsay") == {"Impious": 4}
    assert [change.name for change in game.reckoning.changes] == ["Orsay"]
    game.do("gm", PassTime(span=Span.DAY))
    assert mark(won(game), "Orsay 1: same").beliefs("Orsay") == {"Impious": 5}


def test_the_form_never_blocks_the_next_repartee_and_counts_for_the_day_of_its_own():
    game = won(Salon(orsay="belief Devout 9"))
    monday = game.reckoning.id
    won(game.do("gm", PassTime(span=Span.DAY)))
    mark(mark(game, "Orsay 1: opposed"), "Orsay 2: opposed", monday)
    assert game.beliefs("Orsay") == {"Devout": 6}
    game.refuses("gm", SettleBeliefs(reckoning=monday), "have been settled")


def test_a_bad_line_waits_while_the_good_ones_are_applied():
    game = mark(won(Salon(orsay="belief Devout 3")), "Ben 2: new\nOrsay 4: opposed 7\nAne 1: new")
    assert game.beliefs("Ben") == {"Fraud": 2}
    assert game.amounts == {"Anne": 0, "Orsay": 4}


def test_the_owner_or_the_gm_rewords_and_both_hear_of_a_change():
    game = mark(won(Salon(ben="belief Devout 3")), "Ben 7: opposed")
    assert set(game.said) == {"gms", f"player:{game.user('bob')}"}
    reword = Reword(character=game.id("Ben"), belief_name="Not so", wording="Impious")
    game.refuses("ann", reword, "played by bob")
    assert game.do("bob", reword).beliefs("Ben") == {"Impious": 4}


def test_a_removed_character_leaves_the_results_that_wait():
    game = won(Salon())
    game.do("gm", sheet_moves.Remove(character=game.id("Orsay"), sure=True))
    assert list(game.amounts) == ["Anne", "Ben"]


def test_every_unsettled_result_waits_and_can_be_reached_from_the_menu():
    game = Salon()
    ids = [won(game, company="Ben").reckoning.id for _ in range(30)]
    assert game.world().ids(BeliefChanges) == ids
    request = ShowBeliefs()
    for _ in range(2):
        (menu,) = [row for row in screen(request, game.world()).rows if isinstance(row, Menu) and row.options]
        assert len(menu.options) <= 25
        request = menu.options[-1].value
    assert "Result 30 of 30" in screen(request, game.world()).text
    assert mark(game, "Ben 2: new", ids[0]).beliefs("Ben") == {"Fraud": 2}


def test_a_belief_that_stayed_at_the_ceiling_can_still_change_that_day():
    game = mark(won(Salon(orsay="belief Fraud 10")), "Orsay 6: same")
    assert mark(won(game), "Orsay 3: opposed").beliefs("Orsay") == {"Fraud": 7}


def test_a_belief_won_by_a_plain_denial_is_opposed_by_what_it_denies():
    game = Salon().trim("ann").start().introduce("Orsay", "9 swords", "Not so: Fraud")
    game.pass_out()
    mark(game, "Ben 2: new").do("gm", PassTime(span=Span.DAY))
    won(game).do("gm", SettleBeliefs(reckoning=game.reckoning.id))
    assert game.beliefs("Ben") == {"Fraud": 4}
