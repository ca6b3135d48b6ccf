import pytest

from bot.engine.refusal import Refusal
from bot.rules.holdem.cards import DECK, in_order, read_card, read_cards, spoken_name


@pytest.mark.parametrize("text", ["KS", "ks", "k♠", "K♠\ufe0f", " K ♠ ", "`K♠`", "king of spades", "King Spade", "K♤"])
def test_a_card_may_be_typed_in_letters_symbols_or_words(text):
    assert read_card(text) == "K♠"


@pytest.mark.parametrize("text", ["10h", "TH", "10♥", "ten of hearts", "10 of hearts", "10❤\ufe0f"])
def test_a_ten_may_be_a_number_a_letter_or_a_word(text):
    assert read_card(text) == "10♥"


@pytest.mark.parametrize("text", ["", "K", "♠", "1S", "11H", "KX", "KS QS", "king of staves", "@everyone"])
def test_anything_else_is_refused_with_how_to_write_a_card(text):
    with pytest.raises(Refusal, match="rank and then its suit"):
        read_card(text)


def test_each_of_the_52_cards_reads_back_as_written_and_as_spoken():
    assert len(set(DECK.cards)) == 52
    for card in DECK.cards:
        assert DECK.read(card) == DECK.read(spoken_name(card)) == card


def test_several_cards_have_commas_or_spaces_between():
    assert read_cards("2h,3C  10♦\ufe0f, king of spades and six of clubs AS") == ["2♥", "3♣", "10♦", "K♠", "6♣", "A♠"]
    assert read_cards(" , ") == []


@pytest.mark.parametrize("text", ["2H, ZZ", "2H 3", "2Hx 3C"])
def test_one_bad_card_refuses_the_whole_list(text):
    with pytest.raises(Refusal):
        read_cards(text)


def test_cards_are_ordered_from_high_to_low():
    assert in_order(["2♠", "10♦", "A♣", "9♥", "A♠"]) == ["A♠", "A♣", "10♦", "9♥", "2♠"]
