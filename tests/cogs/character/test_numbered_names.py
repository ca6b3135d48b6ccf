"""In a typed line, the number of a name such as Guard 2 is no value."""

import pytest

import tests.games  # noqa: F401
from bot.engine.refusal import Refusal
from bot.engine.roster import apply_line
from bot.registry import registry
from tests.secrecy import assert_indistinguishable


def read(game, *lines, people=("Guard 2", "Palace Guard 3")):
    sheet = registry.sheets[game]()
    for line in lines:
        apply_line(sheet, line, lambda: people)
    return sheet


def test_a_line_that_can_name_nobody_does_not_list_the_roster():
    apply_line(read("l5r", "ally (Rei)"), "courtier 3, glory +0.3", lambda: pytest.fail("It listed the roster"))


@pytest.mark.parametrize(
    ("game", "line", "meant"),
    [
        ("l5r", "blackmail Guard 2", 'blackmail ("Guard 2")'),
        ("l5r", "blackmail on Guard 3 4", 'blackmail 4 ("Guard 3")'),
        ("l5r", 'blackmail "Guard 9"', 'blackmail ("Guard 9")'),
        ("l5r", "blackmail Guard 4", "blackmail 4 (Guard)"),
        ("l5r", "ally Guard 2 (3), informant Guard 2", 'ally 3 ("Guard 2"), informant ("Guard 2")'),
        ("l5r", "ally (Guard 2, Influence 2)", 'ally ("Guard 2")'),
        ("l5r", "sworn enemy: Guard 2", 'sworn enemy ("Guard 2")'),
        ("l5r", 'ally ("Monk 2", Rei), no ally (Monk 2)', "ally (Rei)"),
        ("l5r", "ally (Guard 2, Rei), no ally Guard 2", "ally (Rei)"),
        ("l5r", "sworn enemy (Goro, Rei), no sworn enemy (Goro)", "sworn enemy (Rei)"),
        ("versailles", "favour from Guard 3 (minor)", "favour from Guard 3 minor"),
        ("versailles", "favour from Monk 3 major, favour to Ben 5, no favour from Monk 3", "favour to Ben 5"),
        ("versailles", "favour to Ben 5, favour to Ben 3, no favour to Ben 3", "favour to Ben 5"),
        ("mm", "claws 5, enemy Squad 2, no enemy Squad 2", "claws 5"),
        ("warring", "no quarter 3", '"no quarter" 3'),
    ],
)
def test_a_name_keeps_its_number(game, line, meant):
    assert read(game, line) == read(game, meant, people=())


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("l5r", "ally Monk 2", 'could be Monk 2 or Monk. Write "Monk 2" or "Monk" 2'),
        ("l5r", "ally (Page 2)", "Quotes keep a number in a name"),
        ("l5r", "courtier 3, no courtier 3", "leave out the number"),
        ("versailles", "favour from Guard 3", "the level after Guard 3"),
        ("versailles", 'favour from "Page 3"', "the level after Page 3"),
        ("warring", "spear 3 | no spear 3", "leave out the number"),
        ("mm", "claws 5, no claws 5", "leave out the number"),
    ],
)
def test_a_number_in_doubt_is_refused_with_the_cause(game, line, cause):
    with pytest.raises(Refusal, match=cause):
        read(game, *line.split(" | "), people=("Monk", "Monk 2", "Guard 3"))


def test_an_advantage_in_quotes_keeps_its_name_whoever_is_at_the_table():
    sheet = read("l5r", 'advantage "Voice of the Emperor" 3', people=("Voice of the Emperor",))
    assert list(sheet.advantages) == ["Voice of the Emperor"]


async def test_the_tables_names_count_when_a_sheet_is_made_set_or_awarded(stage):
    await stage.play("""gm> /table open
        gm> /character create game:l5r name:"Guard 2"
        ann> /character create game:l5r name:Aya stats:"ally (Guard 2)"
        ? ann: Ally Guard 2
        ann> /character set stats:"blackmail Guard 2"
        ? ann: Blackmail Guard 2
        gm> /gm award character:Aya change:"sworn enemy Guard 2"
        ? ann: Sworn Enemy Guard 2
    """)


async def test_a_secret_npcs_name_does_not_change_how_a_players_line_is_read():
    def scene(name):
        return f"""gm> /table open gm_channel:#screen
            gm@screen> /character create game:l5r name:"{name}"
            gm@screen> /gm who character:"{name}" show:secret
            ann> /character create game:l5r name:Aya stats:"blackmail Guard 2"
        """

    await assert_indistinguishable(scene("Guard 2"), scene("Monk 2"), to=["ann"])
