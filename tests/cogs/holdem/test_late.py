"""A screen that was left open does what it showed, or refuses."""

import pytest

from tests.tables import DEALT, SEATED

RAISE = 'ann> /holdem raise stakes:"who is bruised?"\n'


@pytest.mark.parametrize(
    "change", ['/holdem reword stakes:"who dies?" level:0', '/gm set number:"Damage cards at level 0" value:9']
)
async def test_nobody_bets_on_stakes_that_changed_after_they_read_them(stage, change):
    await stage.play(f"""{DEALT}{RAISE}
        bob> [Fold]
        gm> {change}
        bob> {{}}
        ? bob: That moment has passed
        bob> [See]
        ? table: Cy to bet
    """)


async def test_a_rewording_of_a_vetoed_raise_does_not_replace_the_next(stage):
    await stage.play(f"""{DEALT}{RAISE}
        gm@screen> /hand
        gm@screen> [Reword]
        gm> /holdem veto
        ann> /holdem raise stakes:"who hangs?"
        gm@screen> {{stakes:"who is scratched?"}}
        ? gm: That moment has passed
    """)


async def test_a_draw_granted_for_one_escalation_does_not_go_to_the_opponents(stage):
    await stage.play(f"""{SEATED}
        gm> /holdem draw stakes:"who falls?" player:Ada opponent:Bo
    """)
    shown = await stage.play('ann> /holdem escalate stakes:"who limps?"')
    board = next(each for each in shown if "Grant a draw (GM)" in each.labels)
    await stage.play('ann> /holdem stand\nbob> /holdem escalate stakes:"who dies?"')
    await stage.press("gm", board, "Grant")
    await stage.play("? gm: That moment has passed\ngm> [Grant]\n? table: grants Bo")


@pytest.mark.parametrize("change", ['/holdem reword stakes:"who dies?"', "/holdem veto"])
async def test_nobody_stands_in_a_draw_on_stakes_that_changed_after_they_read_them(stage, change):
    await stage.play(f"""{SEATED}gm> /holdem draw stakes:"who falls?" player:Ada opponent:Bo
        ann> /holdem escalate stakes:"who limps?"
    """)
    (panel,) = await stage.play("ann> /hand")
    await stage.play(f"gm> {change}")
    await stage.press("ann", panel, "Stand")
    await stage.play("? ann: That moment has passed\nann> [Stand]\n? table: Ada stands")


async def test_two_gms_who_each_grant_a_draw_grant_one(stage):
    shown = await stage.play(f"""{SEATED}gm> /table gm user:cat
        cat> [Accept]
        gm> /holdem draw stakes:"who falls?" player:Ada opponent:Bo
        ann> /holdem escalate stakes:"who limps?"
    """)
    board = next(each for each in shown if "Grant a draw (GM)" in each.labels)
    await stage.play("gm> [Grant]\n? table: grants Ada")
    await stage.press("cat", board, "Grant")
    await stage.play("? cat: That moment has passed\ncat> [Grant]\n? table: grants Ada")
