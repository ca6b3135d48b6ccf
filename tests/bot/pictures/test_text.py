import pytest

from bot.pictures.text import Font, fitted, legible, lettering


@pytest.mark.parametrize("font", Font)
@pytest.mark.parametrize("name", ["Ōda Nobunaga", "Nguyễn Thị Hồng", "Иван", "Άρης", "“Doc” ♠♥♦♣"])
def test_the_fonts_have_accents_other_alphabets_and_suits(font, name):
    assert legible(name, font, "?") == name


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Mae 🤠 West", "Mae West"),
        ("Musashi 武蔵", "Musashi …"),
        ("𝓙𝓾𝓫𝓮𝓲", "Jubei"),
        ("Rene\u0301e", "Renée"),
        ("two\nlines\u202e", "two lines"),
        ("宮本 武蔵", "Hand 1"),
        ("🤠", "Hand 1"),
        ("", "Hand 1"),
    ],
)
def test_what_the_font_lacks_is_never_drawn_as_an_empty_box(name, written):
    assert legible(name, Font.SERIF, "Hand 1") == written


def test_text_with_room_keeps_its_size():
    assert fitted("Jubei", Font.SERIF, 32, 300) == lettering("Jubei", Font.SERIF, 32)


def test_text_shrinks_before_it_is_cut():
    smaller = lettering("The locked gate", Font.SERIF, 27)
    assert fitted("The locked gate", Font.SERIF, 32, smaller.width) == smaller


def test_a_long_name_is_cut_short_with_an_ellipsis():
    cut = lettering("WWWW…", Font.SERIF, 24)
    assert fitted("W" * 60, Font.SERIF, 32, cut.width + 1) == cut
