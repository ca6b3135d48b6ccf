import re

import pytest

from bot.rules.repartee.cards import MAJORS
from bot.ui.controls import fits
from bot.ui.markup import plain, to_discord
from bot.ui.pages import pages
from cogs.help.manual import PAGES, entries, manual, read_page
from cogs.help.markdown import rendered
from cogs.help.rules import ShowContents, ShowRule, contents, entry_message
from cogs.help.search import search
from tests.games import LARGE
from tests.tables import DEALT, refusal


def test_every_heading_of_the_manual_is_an_entry_that_its_label_finds():
    headings = [
        line for page in PAGES.glob("*.md") for line in page.read_text().splitlines() if line.startswith("### ")
    ]
    assert len(entries()) == len(headings) > 20
    for entry in entries().values():
        assert entry in search(entry.label).ranked[:3]
        assert fits(ShowRule(key=entry.key, public=True))


def test_every_entry_fits_one_message_with_no_markdown_left_over():
    for entry in entries().values():
        assert len(pages(entry_message(entry, []), LARGE)) == 1, entry.label
        assert not re.search(r"\*\*|`|\]\(|^\||^$\Z", plain(entry.text), re.MULTILINE), entry.label


def test_the_contents_reach_every_entry():
    for system, page in manual().items():
        reached, request, seen = set(), ShowContents(system=system), []
        while request.system and request not in seen:
            seen.append(request)
            *menus, buttons = contents(request).rows
            assert len(menus) < 5
            reached |= {option.value.key for menu in menus for option in menu.options}
            request = buttons[0].request
        assert reached == {entry.key for entry in page.entries}


def test_markdown_becomes_message_text_and_tables_become_lines():
    source = (
        "A **bold** and *soft*\nline, 2 * 3, with `a*b` and a [link](x.md).\n\n"
        "- one\n  more\n- two\n\n"
        "| Stance | Dice | Note |\n|---|---|---|\n| Fire | +2k1 | a \\| b |\n| Air | | calm |\n\n"
        "| Rank | Effect |\n|---|---|\n| 1 | A reroll |\n\n"
        "```\n/roll 5k3\n```\n"
    )
    assert to_discord(rendered(source)).strip().split("\n\n") == [
        "A **bold** and *soft* line, 2 \\* 3, with `a*b` and a link.",
        "• one more\n• two",
        "• **Fire** · Dice: +2k1 · Note: a \\| b\n• **Air** · Note: calm",
        "• **Rank 1** · A reroll",
        "`/roll 5k3`",
    ]


def test_a_heading_used_twice_makes_two_entries():
    page = read_page("x", "# X\n\n## Play\n\n### Pass\n\nOne.\n\n## Rulings\n\n### Pass\n\nTwo.\n")
    assert [(e.key, e.section, e.text) for e in page.entries] == [
        ("x/pass", "Play", "One."),
        ("x/pass-2", "Rulings", "Two."),
    ]


async def test_rules_work_with_no_table_by_autocomplete_by_near_miss_and_by_browsing(stage):
    first, *_ = await stage.complete("ann@dm", "/rules", "topic", "showd")
    assert first.label == "Showdown (Sengoku Hold'em)"
    await stage.play(f"""
        ann@dm> /rules topic:{first.value}
        ? ann: best five cards of hand and table win
        ann> /rules topic:shodown
        ? ann: did you mean
        ann> [Showdown]
        ann> [Next]
        ? ann: Five-card draw
        ann> /rules game:sengoku
        ann> [Rulings = Ties]
        ?! table: Tied best hands
        ann> [Show everyone]
        ? table: Tied best hands
        ann> /rules topic:kicker
        ? ann: Ranking
    """)
    assert "say nothing" in await refusal(stage, "ann> /rules topic:zzzzqq")
    assert "no game called" in await refusal(stage, "ann> /rules game:chess")


async def test_the_system_in_play_comes_first(stage):
    await stage.play(DEALT)
    assert all("Hold'em" in offer.label for offer in (await stage.complete("ann", "/rules", "topic"))[:20])
    await stage.play("ann> /rules topic:escalate\n? ann: worse stakes buy one more card")


async def test_the_system_in_the_callers_room_comes_before_those_in_other_rooms(stage):
    stage.server.add_channel("salon")
    await stage.play(f"{DEALT}\ngm@salon> /table room\ngm@salon> /play\ngm@salon> [Try it alone]\ngm@salon> [Repartee]")
    for place, title in (("table", "Hold'em"), ("salon", "Repartee")):
        assert all(title in offer.label for offer in (await stage.complete(f"ann@{place}", "/rules", "topic"))[:20])


def test_a_word_that_the_system_in_play_mentions_beats_a_loose_match_elsewhere():
    assert search("passing").meant.system == "debate"
    found = search("pass", in_play={"repartee"})
    assert found.meant is None
    assert found.ranked[0].system == "repartee"


@pytest.mark.parametrize("question", ["What is Composure?", "what's composure", "how does composure work"])
def test_a_question_finds_what_it_asks_about(question):
    assert search(question).ranked == search("composure").ranked != []


@pytest.mark.parametrize(
    ("system", "typed", "key"),
    [
        ("strife", "escalate", "strife/escalate-and-deescalate"),
        ("strife", "raise", "l5r/raises"),
        ("strife", "9k4", "l5r/roll-and-keep"),
        ("debate", "concede", "debate/conceding-a-debate"),
        ("debate", "void point", "l5r/void-points"),
        ("debate", "massive concession", "debate/concessions"),
        ("holdem", "damage", "holdem/damage-cards"),
        ("holdem", "folding", "holdem/fold"),
        ("holdem", "incite", "strife/incite"),
        ("repartee", "horizontal", "repartee/voicing-a-card"),
    ],
)
def test_a_word_on_the_board_finds_the_rule_of_the_game_in_play(system, typed, key):
    assert search(typed, in_play={system}).meant.key == key


def test_a_mark_finds_only_the_entries_that_show_it():
    ranked = search("👑", in_play={"repartee"}).ranked
    assert ranked[0].system == "repartee"
    assert all("👑" in entry.text for entry in ranked)


async def test_browsing_opens_at_the_game_that_is_being_cast_and_names_no_terminal_command(stage):
    await stage.play("gm> /play\ngm> [Repartee]\ngm> [The Comet]")
    for way in ("gm> /rules", "gm> /rules topic:how to play?", "gm> /help\ngm> [Rules]"):
        await stage.play(f"{way}\n? gm: each side is a tarot card\n?! gm: rehearse")


@pytest.mark.parametrize(
    ("system", "typed", "key"),
    [
        ("holdem", "Stand", "holdem/stand"),
        *(("holdem", typed, "holdem/winning-a-hand") for typed in ("winning", "full house", "pair", "hand ranks")),
        *(("holdem", mark, "table/marks-on-the-board") for mark in "▸💡"),
        ("strife", "🌊", "strife/water-stance"),
        ("strife", "mask", "strife/unmasking"),
        *(("strife", typed, "strife/winning-a-scene") for typed in ("winning", "hit for")),
        *(("repartee", typed, "repartee/interrupt") for typed in ("⚡", *(major.name for major in MAJORS))),
        ("repartee", "winning", "repartee/winning-a-repartee"),
        ("parley", "backed", "parley/propose"),
        ("parley", "yields", "parley/close"),
        ("parley", "undecided", "parley/points-and-conviction"),
        ("parley", "winning", "parley/winning-the-vote"),
        ("parley", "🔑", "parley/keywords"),
        ("parley", "★", "parley/the-table-of-points"),
        ("parley", "reroll", "parley/hero-points"),
        ("repartee", "upright", "repartee/voicing-a-card"),
        *(("debate", mark, "debate/support") for mark in "👑🟩"),
        *(("strife", mark, "table/marks-on-the-board") for mark in "✓🏆🔍"),
        ("debate", "VP", "l5r/void-points"),
        ("debate", "how do I win?", "debate/winning-a-debate"),
        ("holdem", "what happens if I fold", "holdem/fold"),
        ("holdem", "does a flush beat a straight", "holdem/winning-a-hand"),
        ("repartee", "how do I draw cards", "repartee/tarot-hands"),
    ],
)
def test_a_word_that_a_board_shows_finds_its_entry_first(system, typed, key):
    assert search(typed, in_play=[system]).ranked[0].key == key
