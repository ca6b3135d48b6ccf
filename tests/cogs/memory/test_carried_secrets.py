"""What is written in secret, and stored outside its conflict, is not shown to an outsider later."""

import pytest

from tests.tables import refusal, text

OPEN = "! thread den: gm, ann, bot\ngm> /table open gm_channel:#screen\n"


def cast(game, ada, cy):
    return f"""{OPEN}
        ann> /character create game:{game} name:Ada stats:"{ada}"
        gm@screen> /character create game:{game} name:Cy stats:"{cy}"
    """


TAROT = """! cards 8 swords, 9 cups, 10 cups, 7 cups, 5 cups, 5 wands, 10 wands, 2 wands, 3 wands, 4 wands
    gm@screen> /repartee deal
"""
ZORRO = """
    gm@screen> /character create game:l5r name:Zorro stats:"school ikoma bard 4, awareness 5, storytelling 5"
    gm@screen> /gm who character:Zorro show:secret
"""


@pytest.mark.parametrize(
    ("game", "stat", "play"),
    [
        ("warring", "fencer 2", 'gm> /holdem start stakes:Who? players:"Ada, Cy"'),
        ("versailles", "wit 5", f'{TAROT}ann> /repartee start topic:Tea card:"2 of Staves" with:Cy speech:Well?'),
        (
            "mm",
            "presence 30",
            '! dice 9\ngm> /parley start topic:Tea characters:"Ada, Cy"\nann> /parley propose argument:Yes speech:So.',
        ),
    ],
)
async def test_the_table_is_told_the_size_of_a_bonus_on_a_sheet_and_not_its_name(stage, game, stat, play):
    await stage.play(f"""{cast(game, stat, stat.replace("30", "0"))}
        gm@screen> /gm award character:Ada change:"bonus \\"Bribed\\" +1"
        {play}
        ?! table: Bribed
        ? table: A sheet bonus
    """)


async def test_open_numbers_do_not_name_a_secret_npc_who_inspired_someone(stage):
    await stage.play(f"""{cast("l5r", "awareness 2", "awareness 2")}{ZORRO}
        gm> /table settings name:open_numbers
        ! dice 9
        gm@den> /technique name:"Ikoma Bard 4" as:Zorro target:Cy
        gm> /debate start topic:Tea
        gm> /debate faction name:For intent:Yes members:Ada
        gm> /debate faction name:Against intent:No members:Cy
        gm> /debate begin
        ! dice 2
        ann> /debate declare action:speech speech:Yes.
        gm> /debate declare action:speech speech:No.
        ? table: Inspired
        ?! table: Zorro
    """)


async def test_a_mark_does_not_follow_an_npc_into_a_secret_name(stage):
    await stage.play(f"""{cast("l5r", "awareness 2", "school yoritomo courtier 4, intimidation 9, willpower 9")}
        ! dice 9
        gm> /technique name:"Yoritomo Courtier 4" as:Cy target:Ada
        gm@screen> /gm who character:Cy show:secret
        gm@screen> /character set name:Cy rename:Zorro
        ann> /character show
        ? ann: cowed by Cy
        ?! ann: Zorro
        gm@screen> /roll dice:"courtier vs etiquette" as:Ada target:Zorro
        ? gm: Cowed
    """)


async def test_the_gm_confirms_before_offering_an_npc_whose_sheet_names_a_secret_one(stage):
    await stage.play(f"""{cast("versailles", "wit 5", "wit 5")}
        gm@screen> /character create game:versailles name:Zorro stats:"favour from Cy minor"
        gm@screen> /gm who character:Zorro show:secret
    """)
    assert "sheet names Zorro" in await refusal(stage, "gm@screen> /character give name:Cy player:ann")
    await stage.play("gm@screen> [Offer anyway]\nann> [Accept]")


async def test_a_gm_who_practises_is_not_offered_an_npcs_anxieties(stage):
    await stage.play(cast("l5r", "awareness 2", "anxiety Spiders 2") + ZORRO.splitlines()[1])
    assert await stage.complete("gm", "/strife trigger", "name", as_="Cy")
    await stage.play("gm> /gm practise character:Zorro")
    assert not await stage.complete("gm", "/strife trigger", "name", as_="Cy")


@pytest.mark.parametrize("room", ["den", "table"])
async def test_the_gm_is_warned_before_an_npc_comes_to_believe_what_was_said_in_private(stage, room):
    await stage.play(f"""{cast("versailles", "wit 5", "wit 5")}{TAROT}
        ann@{room}> /repartee start topic:"The Cardinal is a poisoner" card:"10 of Staves" with:Cy speech:Hush.
        gm@{room}> /repartee pass
        ann@{room}> /repartee pass
    """)
    assert "Beliefs after" in (told := text(stage.shown, "screen"))
    assert ("may say them in any room" in told) is (room == "den")


@pytest.mark.parametrize("room", ["den", "table"])
async def test_the_gm_is_warned_before_an_npc_keeps_a_leaning_from_a_private_room(stage, room):
    await stage.play(f"""{cast("mm", "presence 9", "presence 0")}
        ! dice 15
        gm@{room}> /parley start topic:Hush characters:"Ada, Cy"
        ann@{room}> /parley propose argument:"Kill the King" speech:Hush.
        gm@{room}> /parley end
    """)
    assert "points changed" in (told := text(stage.shown, "screen"))
    assert ("may say them in any room" in told) is (room == "den")
