"""A confirmation that is pressed after its cost has changed asks again."""

from tests.tables import DEALT, SEATED


async def test_a_new_day_that_would_now_reset_something_asks_again(stage):
    await stage.play(f"""{SEATED}
        gm> /gm panel
        gm> [New day]
        ? gm: Nothing is reset
        dee> /character create game:l5r name:Sen
        gm> [Start a new day]
        ? gm: That has changed since I asked
        ? gm: Void
        ?! table: Day 2
        dee> /roll dice:3k2
        ! restart
        gm> [Start a new day]
        ? table: Day 2
    """)


async def test_two_gms_who_each_confirm_a_new_day_do_not_pass_two(stage):
    await stage.play(f"""{SEATED}
        gm> /table gm user:cat
        cat> [Accept]
        gm> /gm panel
        cat> /gm panel
        gm> [New day]
        cat> [New day]
        gm> [Start a new day]
        cat> [Start a new day]
        ? cat: That has changed since I asked
        ? cat: This is day 2
        ?! table: Day 3
    """)


async def test_taking_a_character_from_one_player_does_not_take_them_from_the_next(stage):
    await stage.play(f"""{DEALT}
        gm@screen> /gm panel
        gm@screen> [More tools = Hand over]
        gm@screen> [Whose player = Ada]
        gm@screen> [Who takes = The GM]
        ? gm: ann would lose Ada
        ann> /character give name:Ada player:bob
        bob> [Accept Ada]
        gm@screen> [Take Ada]
        ? gm: bob would lose Ada
        ?! gm: A♠
    """)


async def test_removing_an_npc_does_not_delete_the_players_character_that_they_have_become(stage):
    await stage.play(f"""{SEATED}
        gm@screen> /character remove name:Cy
        gm> /character give name:Cy player:bob
        bob> [Accept Cy]
        gm@screen> [Remove Cy]
        ? gm: Cy whom bob plays cannot be undone
        gm@screen> [Remove Cy]
        ? table: Cy
    """)


async def test_leaving_asks_again_when_it_would_cost_more(stage):
    await stage.play(f"""{DEALT}
        ann> /table leave
        ann> /character create game:warring name:Di
        gm@screen> /holdem start stakes:"who pays?" players:"Di, Cy"
        ann> [Leave anyway]
        ? ann: takes Ada and Di out
        ann> [Leave anyway]
        ? table: ann Ada Di
    """)
