"""Debates in which a player is away, skipped or late."""

import pytest

from tests.cogs.debate.openings import BEGUN
from tests.cogs.strife.openings import debating

WITH_CHO = f"""{BEGUN}
    bob> /character create game:l5r name:Cho stats:"awareness 3"
    bob> /debate join faction:Crane
"""
OFFER = 'gm@screen> /debate concede terms:"Peace"'


@pytest.mark.parametrize("absence", ["bob> /away until:3d", "gm> /gm skip character:Cho"])
async def test_an_absent_member_leaves_an_offer_to_a_fellow(stage, absence):
    await stage.play(f"""{WITH_CHO}{OFFER}
        {absence}
        ?! table: says no
        ann> [Accept]
        ? table: Crane wins
    """)


async def test_an_offer_is_refused_once_every_member_is_skipped_and_all_are_then_asked_to_declare(stage):
    await stage.play(f"""{WITH_CHO}{OFFER}
        gm> /gm skip character:Aya
        gm> /gm skip character:Cho
        ? table: Crane says no
        ? table: Aya Cho to declare
    """)


@pytest.mark.parametrize("temperament", ["steady", "cautious"])
async def test_the_bot_spends_no_unseen_ally_and_settles_no_terms_for_a_player_who_is_away(stage, temperament):
    await stage.play(f"""{BEGUN}
        ann> /character set stats:"unseen ally, temperament {temperament}"
        gm> /gm set number:"Crane's Support" value:2
        ann> /away until:3d play:bot
        ? table: declared
        ?! ann: it counts as
        ?! table: Crane offers to concede
        {OFFER}
        ? table: Crane says no
    """)


async def test_the_bot_declares_for_a_player_who_is_away_only_if_no_fellow_is_present(stage):
    await stage.play(f"""{WITH_CHO}
        ann> /away until:3d play:bot
        ?! table: declared
        bob> /away until:3d play:bot
        ? table: declared
        gm@screen> /debate declare action:pass
        ? table: Cho Crane Rolled
    """)


async def test_no_deadline_runs_while_an_offer_waits_for_its_answer(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ann> /character create game:l5r name:Aya
        gm@screen> /character create game:l5r name:Bun
        gm@screen> /debate start topic:Ford
        gm@screen> /debate faction name:Crane intent:Ours members:Aya
        gm@screen> /debate faction name:Lion intent:Theirs members:Bun
        gm@screen> /debate begin
        gm@screen> /debate declare action:speech
        gm> /gm deadline when:1h
        ann> /debate concede terms:Rice
        ! wait 5h
        gm> [Refuse]
        ! wait 59m
        ?! table: Time is up
        ! wait 2m
        ? table: Time is up for Aya
    """)


async def test_the_order_to_repeat_takes_the_turn_in_a_scene_that_hosts_the_debate(stage):
    await stage.play(f"""{debating(ada="keep highest")}! dice 2
        ann> /debate declare action:precedent
        ann> /orders
        ann> [Give an order = Repeat]
        gm> /debate declare action:pass as:Cy
        ? dm:ann: standing order was carried out Repeat my declaration
        gm> /debate declare action:pass as:Cy
        ? table: Ada East precedent
        ?! ann: cannot be carried out
    """)
