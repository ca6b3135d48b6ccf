from itertools import combinations

import pytest

from bot.engine.characters import Auto
from bot.engine.gm.autoplay import SetAuto
from bot.engine.referees import referee_of
from bot.engine.sheet_moves import Edit
from bot.rules.holdem.actions import Call, Fold, Raise, See, Stand
from bot.rules.holdem.cards import DECK
from bot.rules.holdem.draw import Escalate
from bot.rules.holdem.lobby import Start
from bot.rules.holdem.odds import KnownCards, chance_of_winning
from bot.rules.holdem.ranking import strength
from bot.rules.holdem.rulings import Veto
from tests.bot.rules.holdem.saloon import dealt, drawing, hand, table, to_the_river


def advice(game):
    ((conflict, prompt),) = game.awaited()
    return referee_of(conflict).suggest(game.world(), conflict, prompt.actor)


def at_the_river(own, rival="2D"):
    """Cy is first to bet, with one card and no exchanges. The table shows K♠ 9♥ 4♣."""
    return to_the_river(dealt("Cy 0, Ada 0", f"KS {own} {rival} 9H 4C"))


@pytest.mark.parametrize("cards", [("K♥", "2♦"), ("9♦", "8♦"), ("3♠", "2♦")])
def test_the_estimated_chance_is_near_the_one_counted_over_every_rival_hand(cards):
    shown = ("K♠", "9♥", "4♣")
    own, rivals = strength(cards + shown), [strength(r + shown) for r in combinations(DECK.without(cards + shown), 2)]
    exact = sum((own > rival) + (own == rival) / 2 for rival in rivals) / len(rivals)
    assert chance_of_winning(KnownCards(cards, shown, rivals=(2,))) == pytest.approx(exact, abs=0.1)


def test_a_strong_hand_raises_by_one_damage_card_and_rewrites_stakes_that_name_theirs():
    game = at_the_river("KH")
    assert (advice(game).stakes, advice(game).damage) == ("backs down", 1)
    game = dealt("Ada 0, Cy 0", "KS 2D KH 9H 4C").act("Ada", See()).act("Cy", See())
    game.act("Ada", Raise(stakes="who is hurt for 1 card?"))
    assert (advice(game).stakes, advice(game).damage) == ("who is hurt for 2 cards?", 2)


def test_an_npc_raises_once_a_hand_so_that_a_veto_holds():
    game = at_the_river("KH").do("gm", SetAuto(mode=Auto.PLAY))
    assert hand(game).level == 1
    assert "Folding loses only “backs down” (no damage)" in game.said["table"]
    assert hand(game.do("gm", Veto())).level == 0
    assert game.up() == ["Ada"]


def test_it_does_not_raise_past_the_most_damage():
    game = dealt("Ada 0, Cy 0", "KS 2D KH 9H").act("Ada", See()).act("Cy", See())
    assert isinstance(advice(game.act("Ada", Raise(stakes="dies", damage=10))), See)


def tempered(game, temperament):
    return game.do("gm", Edit(character=game.id("Cy"), stats=f"temperament {temperament}"))


@pytest.mark.parametrize(
    ("temperament", "own", "damage", "answer"),
    [
        ("steady", "5D", 0, Call),
        ("steady", "5D", 10, Fold),
        ("steady", "7D", 10, Call),
        ("steady", "JD", 10, See),
        ("cautious", "7D", 10, Fold),
        ("cautious", "JD", 10, Call),
        ("bold", "8D", 10, See),
        ("stubborn", "5D", 10, See),
    ],
)
def test_its_answer_to_a_raise_follows_its_hand_the_damage_and_its_temperament(temperament, own, damage, answer):
    game = at_the_river(own).act("Cy", See()).act("Ada", Raise(stakes="worse", damage=damage))
    assert type(advice(tempered(game, temperament))) is answer


def test_a_bold_npc_raises_by_more_and_with_less_than_a_cautious_one():
    assert advice(tempered(at_the_river("AD"), "bold")).damage == 2
    assert isinstance(advice(tempered(at_the_river("AD"), "cautious")), See)


@pytest.mark.parametrize(("temperament", "move"), [("steady", Escalate), ("cautious", Stand)])
def test_in_a_draw_it_escalates_with_nothing_in_hand_unless_it_is_cautious(temperament, move):
    assert type(advice(tempered(drawing("AS KH 9D 5C 3S", player="Cy 0"), temperament))) is move


def test_a_low_rating_calls_while_it_is_ahead_but_not_on_the_first_card_or_if_a_call_deals_the_rest():
    game = dealt("Cy 1, Ada 8", "KS KH 2D 9H 3C", "call_deals_rest off")
    assert isinstance(advice(game), See)
    assert isinstance(advice(game.act("Cy", See()).act("Ada", See())), Call)
    game = dealt("Cy 1, Ada 8", "KS KH 2D 9H 3C")
    assert not isinstance(advice(game.act("Cy", See()).act("Ada", See())), Call)


@pytest.mark.parametrize("own", ["KH", "10D", "3D"])
def test_the_advice_does_not_depend_on_a_rivals_card(own):
    assert advice(at_the_river(own, "2D")) == advice(at_the_river(own, "KD"))


def test_npcs_left_to_themselves_finish_their_hands_and_use_every_kind_of_move():
    verbs = set()
    for seed in range(12):
        game = table(seed=seed).do("gm", Start(stakes="x", players="Cy 2, Di 3, Ed 3"))
        for _ in range(40):
            if game.awaited():
                verbs.add((move := advice(game)).verb)
                game.do("gm", move)
        assert not game.awaited()
    assert verbs == {f"holdem.{verb}" for verb in ("see", "raise", "fold", "call", "exchange", "stand")}
