from tests.secrecy import assert_indistinguishable
from tests.tables import refusal, text

HEROES = """
gm> /table open gm_channel:#screen
ann> /character create game:mm name:Juno stats:"presence 3, persuasion 8, expertise: law 6"
gm@screen> /character create game:mm name:Mayor stats:"insight {insight}"
"""
SEATED = HEROES.format(insight=4)


async def test_a_check_from_a_sheet_gives_the_table_its_degrees_and_only_the_roller_its_bonus(stage):
    await stage.play(f"""{SEATED}! dice 12
        ann> /roll dice:"persuasion dc 15"
        ? table: Juno rolls Persuasion 20
        ? table: Success against DC 15 2 degrees
        ?! table: 1d20
        ? ann: 1d20+8
        ! dice 2, 15, 9
        ann> /roll dice:"deception +2 adv"
        ? table: Deception 20
        ann> /roll dice:"expertise: law"
        ? table: Expertise Law 15
        ann> /odds dice:"persuasion dc 19"
        ? ann: DC 19 50
    """)
    assert "Did you mean Persuasion" in await refusal(stage, "ann> /roll dice:persuation")
    assert "belong to roll-and-keep" in await refusal(stage, 'ann> /roll dice:"persuasion r:1"')


async def test_a_named_bonus_counts_and_is_named(stage):
    await stage.play(f"""{SEATED}ann> /character set name:Juno stats:"bonus Charming +2 on persuasion"
        ! dice 10
        ann> /roll dice:persuasion
        ? table: Persuasion 20
        ? ann: 2 Charming
    """)


async def test_someone_with_characters_of_both_games_rolls_for_the_one_that_can(stage):
    await stage.play(f"""{SEATED}ann> /character create game:l5r name:Aya stats:"courtier 3"
        ann> /roll dice:persuasion
        ? table: Juno rolls
        ann> /roll dice:courtier
        ? table: Aya rolls
        ann> /roll dice:intimidation
        ann> [Juno]
        ? table: Juno rolls Intimidation
    """)
    assert "same kind" in await refusal(stage, 'ann> /roll dice:"courtier vs 1d20"')


async def test_a_contest_shows_the_targets_total_and_not_their_bonus():
    def scene(insight, face):
        return f"""{HEROES.format(insight=insight)}! dice 10, {face}
            ann> /roll dice:"persuasion vs insight" target:Mayor
            ? table: Mayor resists with Insight 14
            ? table: Juno wins
            ann> /odds dice:"persuasion vs insight" target:Mayor
            ? ann: give away
        """

    await assert_indistinguishable(scene(4, 10), scene(9, 5), to=["ann", "table"])


async def test_a_repeat_is_one_message(stage):
    (shown,) = await stage.play('! dice 4\nann> /roll dice:"3#4d6d1"')
    assert text([shown]).count("kept 4, 4, 4 · dropped 4") == 3


async def test_resisting_has_named_bonuses_and_keeps_the_gms_for_a_roll_of_ones_own(stage):
    await stage.play(f"""{SEATED}gm@screen> /character set name:Mayor stats:"bonus Wary +1 on insight"
        gm@screen> /gm bonus character:Mayor bonus:+5
        ! dice 10
        ann> /roll dice:"persuasion vs insight" target:Mayor
        ? table: Mayor resists with Insight 15
        gm> /roll dice:insight as:Mayor
        ? gm: Insight 20
    """)


async def test_a_samurai_cannot_resist_a_d20_check(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Aya stats:"courtier 3"
        bob> /character create game:mm name:Max stats:"persuasion 4"
        bob> /roll dice:"persuasion vs insight" target:Aya
        ? bob: Aya has no Mutants & Masterminds sheet
    """)
