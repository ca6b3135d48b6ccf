"""/odds counts what /roll would."""

from tests.cogs.strife.openings import seated, started
from tests.secrecy import assert_indistinguishable


async def test_it_counts_both_stances_and_an_assist(stage):
    await stage.play(f"""{started()}bob> /strife assist target:Ada
        gm> /strife stance stance:air
        ann> /odds dice:"courtier tn 20" target:Cy
        ? ann: Odds 7k3+6, 1 Stress Die
        ? ann: 0 Raises (TN 25)
        gm@screen> /odds dice:"courtier vs etiquette" target:Cy as:Ada
        ? gm: 7k3+6 beating 4k3""")


async def test_the_gms_count_the_targets_standing_order(stage):
    await stage.play(f"""{seated(cy="void defence always")}
        gm@screen> /odds dice:"courtier vs etiquette" target:Cy as:Ada
        ? gm: 6k3 beating 6k4""")


async def test_an_assist_does_not_read_out_the_helpers_other_skills():
    scenes = (f"{started(bo=f'temptation {rank}')}bob> /strife assist target:Ada" for rank in (1, 5))
    await assert_indistinguishable(*scenes, to=["ann"], probes=['ann> /odds dice:"temptation tn 20"'])


async def test_nor_which_of_two_helpers_is_the_better_at_them():
    helping = "bob> /strife assist target:Ada\ngm> /strife assist target:Ada as:Cy"
    rival = "gm> /character create game:l5r name:Di\ngm@screen> /strife start"
    scenes = (
        started("Ada, Bo, Cy vs Di", bo=f"temptation {rank}", cy="temptation 3").replace(
            "gm@screen> /strife start", rival
        )
        + helping
        for rank in (1, 5)
    )
    await assert_indistinguishable(*scenes, to=["ann"], probes=['ann> /odds dice:"temptation tn 20"'])


async def test_a_bonus_that_is_named_like_an_assist_still_counts(stage):
    await stage.play(f"""{started()}bob> /strife assist target:Ada
        ann> /character set stats:"bonus \\"Father's Assist\\" +7"
        ann> /odds dice:"temptation tn 20"
        ? ann: +7 (Father's Assist)
        ? ann: an Assist, not counted here""")
