"""Skipping, adding and ending, where a system's own rules or a room make a difference."""

from tests.tables import refusal

COURT = """
    gm> /table open gm_channel:#screen
    ann> /character create game:l5r name:Aya
    bob> /character create game:l5r name:Cho
    gm@screen> /character create game:l5r name:Bun
"""
DEBATE = f"""{COURT}
    gm> /debate start topic:Ford
    gm> /debate faction name:Crane intent:Cross members:"Aya, Cho"
    gm> /debate faction name:Lion intent:Wait members:Bun
    gm> /debate begin
"""


async def test_a_bare_skip_skips_every_member_of_a_faction(stage):
    await stage.play(f"""{DEBATE}
        gm> /debate declare action:pass
        gm> /gm skip
        ? table: moves on for Aya
        ? table: moves on for Cho
        ? table: round 2
    """)


async def test_add_brings_back_someone_who_left_a_scene_and_gives_a_bystander_a_side(stage):
    await stage.play(f"""{COURT}
        gm> /character create game:l5r name:Di
        gm> /strife start sides:"Aya, Cho vs Bun" bystanders:Di
        ann> /strife unmask
        gm> /gm add character:Aya
        ? table: Aya joins
        gm> /gm add character:Di detail:Bun
        ? table: Di joins Bun
    """)
    assert "already" in await refusal(stage, "gm> /gm add character:Di detail:Bun")


async def test_the_private_messages_of_an_ending_lead_to_its_room(stage):
    await stage.play(f"""{DEBATE}
        ! thread garden
        gm@garden> /gm move
        gm@garden> /debate end winner:Crane
        ? screen: garden
    """)


async def test_asking_which_conflict_names_an_option_that_the_command_has(stage):
    await stage.play(f"{DEBATE}! thread garden\ngm@garden> /debate start topic:Bridge")
    assert "conflict: option" in await refusal(stage, "gm@screen> /gm end")
    assert "The room where" in await refusal(stage, "gm@screen> /debate end")
    await stage.play("gm> /character create game:l5r name:Jiro")
    await stage.play("gm@garden> /debate faction name:Ox intent:Go members:Jiro")
    assert "as: option" in await refusal(stage, "gm@screen> /debate end")


async def test_a_list_of_names_is_offered_only_those_that_it_lacks(stage):
    await stage.play("gm> /table open\ngm> /character create game:warring name:Adam")
    await stage.play("gm> /character create game:warring name:Ada")
    for command in ("/gm award", "/gm auto"):
        assert await stage.complete("gm", command, "character", "Adam, A") == [("Adam, Ada", "Adam, Ada")]


async def test_a_player_is_told_when_the_gm_corrects_a_number_on_their_sheet(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Hana
        bob> /table join
        gm@screen> /gm set number:"Hana's Honor points" change:-5
        ? dm:ann: corrects Hana's Honor points from 50 to 45
        ?! table: Honor
        ?! bob: Honor
    """)
