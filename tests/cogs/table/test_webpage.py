"""The recap as a web page."""

import re
from html.parser import HTMLParser

from PIL import Image

from bot.ui.markup import code, heading
from cogs.table import recap
from cogs.table.webpage import WebPage
from tests.tables import DEALT, SEATED

MARKUP = "</style></title><script src=//a.b></script><img src=x onerror=y>&amp;'"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.attributes, self.text = html, set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    @property
    def cards(self):
        return [value for name, value in self.attributes if name == "title"]


async def pages(stage, options="", user="ann"):
    answers = await stage.play(f"{user}> /table recap format:html {options}")
    return [
        Parsed(data.decode()) for answer in answers for name, data in answer.files.items() if name.endswith(".html")
    ]


async def test_users_text_stays_text_and_the_page_loads_nothing(stage):
    name = "<b onclick=x>Eve</b>"
    await stage.play(f"""{SEATED}
        eve> /character create game:warring name:"{name}"
        gm> /gm who character:"{name}" title:"<iframe src=//a.b>"
        eve> /say speech:"{MARKUP}"
        gm> /holdem start stakes:"{MARKUP}" players:"Ada, Bo"
    """)
    for options in ("", "conflict:last"):
        (page,) = await pages(stage, options)
        assert MARKUP in page.text
        assert not page.tags & {"script", "img", "iframe", "link", "object"}
        assert not any(name.startswith(("on", "src", "style")) for name, _ in page.attributes)
        assert all(value.startswith("#") for name, value in page.attributes if name == "href")
        assert set(re.findall(r"url\((\w+):", page.html)) <= {"data"}
        assert "default-src 'none'" in page.html
    assert "<iframe src=//a.b>" in (await pages(stage))[0].text


async def test_it_has_the_cards_that_its_reader_was_shown(stage):
    await stage.play(DEALT)
    assert set((await pages(stage))[0].cards) == {"2♣"}
    assert set((await pages(stage, "view:mine"))[0].cards) == {"2♣", "A♠"}


def test_each_card_is_named_once_in_the_text_for_a_reader_without_pictures():
    page = WebPage([], str)
    page.add(("", "", [(f"Damage: {code('6♥')}", False), ("Ada opens with the 5 of Staves.", False)], False))
    body = Parsed(page.render("Story", "").decode().partition("<main>")[2])
    assert body.text.strip() == "Damage: 6♥Ada opens with the 5 of Staves."
    assert body.cards == ["6♥", "5 of Staves"]
    assert body.attributes.count(("aria-hidden", "true")) == 1


async def test_it_holds_a_portrait_once_and_none_of_someone_who_is_not_in_it(stage, tmp_path):
    for colour in ("red", "blue"):
        Image.new("RGB", (64, 64), colour).save(tmp_path / f"{colour}.png")
    await stage.play(f"""{SEATED}
        ann> /character portrait picture:"{tmp_path / "red.png"}"
        gm> /character portrait name:Cy picture:"{tmp_path / "blue.png"}"
        ann> /say speech:"One"
        ann> /say speech:"Two"
    """)
    (page,) = await pages(stage, user="gm")
    assert page.html.count("data:image/webp") == 1
    assert page.html.count('class="face p0"') == 3
    assert "Cy" not in page.text.split()
    (card,) = await stage.play("bob> /who name:Ada")
    assert list(card.alt_texts.values()) == ["A portrait of Ada"]


async def test_a_players_renamed_character_keeps_their_portrait_and_an_npc_their_disguise(stage, tmp_path):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "red.png")
    await stage.play(f"""{SEATED}
        ann> /character portrait picture:"{tmp_path / "red.png"}"
        ann> /say speech:"One"
        ann> /character set rename:Adela
        gm> /say speech:"Two" as:Cy
        gm> /character set name:Cy rename:Poet
    """)
    (page,) = await pages(stage, user="bob")
    assert page.html.count('class="face p0"') == 2
    assert re.findall(r"Formerly \w+", page.html) == ["Formerly Ada"]


async def test_a_story_too_long_for_one_page_comes_in_several_that_each_stand_alone(stage, monkeypatch):
    await stage.play(DEALT)
    monkeypatch.setattr(recap, "MOST_FILE_BYTES", 150)
    parts = await pages(stage)
    assert len(parts) > 1
    assert all(page.html.startswith("<!doctype") and page.html.endswith("</html>\n") for page in parts)
    assert "who backs down?" in parts[-1].text


def test_a_chapter_is_named_once_and_neighbouring_secrets_share_a_box():
    page = WebPage([], str)
    said = [(heading("⚜️ Repartee: The opera"), False), ("Ada holds a 2", True), ("Bo holds a 3", True)]
    page.add(("Repartee: The opera", "", said, False))
    body = page.render("Story", "").decode().partition("<main>")[2]
    assert (body.count("The opera"), body.count(">🔒 Secret"), body.count("holds a")) == (1, 1, 2)


def test_secrets_and_undone_moves_are_named_groups_so_that_a_screen_reader_says_where_they_end():
    page = WebPage([], str)
    page.add(("", "", [("Ada holds a 2", True), ("Bo folds", False)], True))
    groups = re.findall(r'role="group" aria-label="([^"]+)"', page.render("Story", "").decode())
    assert groups == ["This was later undone", "🔒 Secret"]


async def test_an_npc_keeps_their_disguise_when_a_player_takes_them_on(stage):
    await stage.play(f"""{SEATED}gm> /say speech:"One" as:Cy
        gm> /character set name:Cy rename:Poet
        gm> /character give name:Poet player:bob
        bob> [Accept]
    """)
    (page,) = await pages(stage, user="ann")
    assert "Formerly" not in page.html
