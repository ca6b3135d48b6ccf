"""What a player must not come by when a character is played by the GM or by the bot."""

from tests.tables import SEATED, text


async def test_an_offer_lapses_when_its_maker_leaves_the_table(stage):
    await stage.play(f"{SEATED}ann> /character give name:Ada player:sam\nann> /table leave")
    assert "not on offer" in text(await stage.play("sam> [Accept]"))


async def test_the_dice_of_an_npc_who_plays_itself_are_not_in_the_answer_to_a_players_move(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Ada
        gm> /character create game:l5r name:Cy stats:"awareness 3, courtier 3, intimidation 3, keeping ask"
        gm> /gm auto
        ! dice 9, 5, 4, 4, 2, 1, 1
        gm> /strife start sides:"Ada vs Cy"
    """)
    shown = await stage.play("ann> /strife pass")
    assert "🔥" in text(shown, "screen")
    assert "🔥" not in text(shown, "only:ann")
