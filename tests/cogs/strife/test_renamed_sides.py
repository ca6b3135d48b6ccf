"""What was named after a character follows their rename."""

import pytest

from tests.cogs.strife.openings import CHOICE, seated, started
from tests.secrecy import assert_indistinguishable

RENAME = "ann> /character set rename:Aiko\n"


async def test_a_scenes_sides_follow(stage):
    await stage.play(f"""{started()}{RENAME}gm> /character set name:Cy rename:Goro
        bob> /strife status
        ? bob: Aiko's side vs Goro""")


@pytest.mark.parametrize("sides", ["Crane: Ada vs Cy", "Ada vs Aiko: Cy"], ids=["its own title", "name taken"])
async def test_a_side_that_cannot_follow_keeps_its_name(stage, sides):
    await stage.play(f"{started(sides)}{RENAME}bob> /strife status\n? bob: {sides.split()[0]} vs")


async def test_the_side_of_someone_whose_name_begins_with_theirs_stays(stage):
    await stage.play(f"""{seated()}gm> /character set name:Cy rename:"Ada's maid"
        gm@screen> /strife start sides:"Ada vs Ada's maid"
        {RENAME}bob> /strife status
        ? bob: Aiko vs Ada's maid""")


async def test_a_duellist_is_not_their_own_champion(stage):
    await stage.play(f"""{seated()}gm> /duel start duellists:"Ada vs Cy" weeks:1
        {RENAME}bob> /duel status
        ? bob: Aiko vs Cy
        gm> /duel result winner:Aiko
        ? table: Aiko wins
        ?! table: Ada wins""")


@pytest.mark.parametrize(
    ("command", "title"),
    [("/strife recover how:tea guests:Bo", "tea ceremony"), ("/strife roll skill:courtier", "Courtier")],
)
async def test_an_invitation_or_a_waiting_roll_follows(stage, command, title):
    await stage.play(f"{seated()}{CHOICE}ann> {command}\n{RENAME}gm> /table status\n? gm: Aiko's {title}")


async def test_taking_the_name_of_a_secret_npc_shows_nothing_of_its_scene():
    def scene(name):
        return f"""{seated()}! thread den: gm, bob, bot
            gm@screen> /character create game:l5r name:{name}
            gm@screen> /gm who character:{name} show:secret
            gm@den> /strife start sides:"Bo vs {name}"
            {RENAME}ann> /roll dice:courtier"""

    await assert_indistinguishable(scene("Aiko"), scene("Kit"), to=["ann", "table"], probes=["ann> /table status"])


async def test_a_question_that_waits_for_the_gm_follows(stage):
    await stage.play(f"""{started(bo="keep highest")}! dice 9
        bob> /strife gauge target:Ada question:"Whom does she fear?"
        {RENAME}gm@screen> /hand
        ? gm: Bo Aiko Whom does she fear""")
