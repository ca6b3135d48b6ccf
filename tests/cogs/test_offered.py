"""A panel offers only what can be done, and an NPC's suggested move says what it would do."""

import pytest

SAMURAI = """
    gm> /table open gm_channel:#screen
    ann> /character create game:l5r name:Ada stats:"void 3, courtier 3, tea ceremony 2, keep highest"
    gm@screen> /character create game:l5r name:Cy stats:"void 3, courtier 3"
"""


@pytest.mark.parametrize("start", ["/strife start", '/debate start topic:"Rice"', '/parley start topic:"Rice"'])
async def test_a_lobby_has_no_round_to_end(stage, start):
    await stage.play(f"{SAMURAI}gm> {start}\ngm> /gm panel\n? gm: Game panel\n?! gm: End round")


async def test_full_hands_are_offered_no_deal(stage):
    await stage.play("gm> /table open\ngm> /character create game:versailles name:Cy\ngm> /hand\ngm> [Deal]")
    (panel,) = await stage.play("gm> /hand")
    assert "Draw" in panel.controls
    assert "Deal" not in panel.controls


@pytest.mark.parametrize("points", [0, 1])
async def test_a_vote_offers_a_hero_point_only_to_someone_who_has_one(stage, points):
    await stage.play(f"""
        gm> /table open
        ann> /character create game:mm name:Ada stats:"awareness 9"
        bob> /character create game:mm name:Bo stats:"hero points {points}"
        gm> /character create game:mm name:Cy
        ! dice 15
        gm> /parley start topic:"Rice" characters:"Ada, Bo, Cy"
        ann> /parley propose argument:"Share it"
        gm> /gm next
        ann> /parley close
    """)
    (panel,) = await stage.play("bob> /hand")
    assert "Go on" in panel.controls
    assert ("Go on, with a hero point" in panel.controls) is bool(points)


async def test_an_npcs_answer_to_an_invitation_is_named(stage):
    await stage.play(f"""{SAMURAI}
        gm> /gm auto mode:offer
        ann> /strife recover how:tea guests:Cy
        ? screen: Cy: Accept the invitation
    """)


async def test_a_void_point_spent_in_a_shelved_scene_bars_none_outside_it(stage):
    await stage.play(f"""{SAMURAI}
        gm> /strife start sides:"Ada vs Cy"
        ann> /strife incite void:true
        gm> /gm shelve
        ann> /roll dice:"courtier void"
        ? table: Ada rolls
    """)


async def test_nobody_is_asked_to_keep_dice_that_the_same_move_has_kept(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        gm@screen> /character create game:l5r name:Aiko stats:"awareness 3, iaijutsu 3, strife 3, keep ask"
        gm@screen> /character create game:l5r name:Goro stats:"awareness 3, iaijutsu 3, strife 3, keep ask"
        gm@screen> /duel start duellists:"Aiko vs Goro"
        gm@screen> /gm auto mode:play
        ? gm: kept
        ?! gm: Least Strife
    """)


async def test_a_practising_gm_is_offered_no_move_in_a_shelved_conflict(stage):
    await stage.play(f"""{SAMURAI}
        gm@screen> /character create game:l5r name:Di
        gm> /strife start sides:"Di vs Cy"
        gm> /gm practise character:Di
    """)
    assert any("Play for the NPCs" in shown.controls for shown in await stage.play("gm> /hand"))
    await stage.play("gm> /gm shelve")
    assert not any("Play for the NPCs" in shown.controls for shown in await stage.play("gm> /hand"))


async def test_a_turns_panel_does_not_open_on_what_the_chosen_stance_bars(stage):
    await stage.play(f"""{SAMURAI}
        bob> /character create game:l5r name:Bo stats:"investigation 3"
        gm> /strife start sides:"Bo vs Cy"
        bob> /strife stance stance:fire
        ? bob: Incite Cy, in Fire
    """)
