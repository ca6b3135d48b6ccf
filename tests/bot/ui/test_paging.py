from bot.ui.paging import Paging
from cogs.memory.who import ShowWho


def paging(count, page):
    return Paging(range(count), 10, ShowWho(), page)


def test_a_page_past_the_end_of_a_list_that_has_shrunk_is_the_last():
    page = paging(12, 5)
    assert list(page.shown) == [10, 11]
    assert [(button.label, button.request.page) for button in page.buttons] == [("Previous", 0)]


def test_a_list_of_one_page_or_none_has_nothing_to_turn():
    for page in (paging(0, 3), paging(10, 0)):
        assert (page.position, page.buttons, page.jump_menu(str).options) == ("", [], [])


def test_one_menu_reaches_across_a_list_of_any_length():
    menu = paging(500, 0).jump_menu(str)
    assert [(option.label, option.value.page) for option in menu.options] == [(str(20 * n), 2 * n) for n in range(25)]
