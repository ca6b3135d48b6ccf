"""Strife that is typed on a sheet, or corrected by the GM."""

import pytest

from tests.cogs.strife.openings import started


@pytest.mark.parametrize(
    "change", ['gm@screen> /gm set number:"Ada\'s Strife" value:16', 'ann> /character set stats:"strife 16"']
)
async def test_the_heats_level_follows_at_once(stage, change):
    await stage.play(f"{started()}{change}\n? table: the scene is Intense\ngm> /gm undo\n? table: Heat Calm")


async def test_strife_that_was_corrected_away_hides_none_that_comes_later(stage):
    await stage.play(f"""{started()}! thread den: gm, ann, bot
        gm@den> /strife start sides:"Ada vs Cy"
        gm@den> /strife award character:Ada amount:10
        gm@screen> /character set name:Ada stats:"strife 0"
        gm> /strife award character:Ada amount:16
        ? table: the scene is Intense""")


async def test_fire_is_paid_for_or_left_when_the_round_is_cut_short(stage):
    await stage.play(f"""{started()}ann> /strife stance stance:fire
        gm> /gm next
        ? ann: Honor 4.8
        gm> /gm next
        ann> /odds dice:"courtier tn 20"
        ? ann: Water
        ?! ann: Honor 4.7""")


@pytest.mark.parametrize("line", ["/gm skip character:Ada", "/strife keep dice:least as:Ada"])
async def test_a_player_is_told_which_dice_the_gm_kept_for_them(stage, line):
    await stage.play(f"""{started()}gm> /strife award character:Ada amount:3
        ! dice 9, 9, 8, 7, 6, 5, 4, 3, 2, 2
        ann> /roll dice:courtier
        gm@screen> {line}
        ? only:gm: kept dropped
        ? dm:ann: kept dropped""")
