"""Standing orders, and being away."""

import pytest

from bot.engine.referees import Order
from bot.registry import registry
from bot.rules.holdem.actions import Raise, See
from bot.rules.holdem.referee import HandReferee
from tests.cogs.parley import well
from tests.cogs.repartee.openings import dealt
from tests.cogs.strife.openings import started
from tests.secrecy import assert_indistinguishable
from tests.tables import DEALT, refusal, text

CHECK = "bob> /orders\nbob> [Give = Check unless raised]\n"


def offer(monkeypatch, move, watch=None):
    order = Order("trial", "On trial", "For a test", move, watch=watch)
    monkeypatch.setattr(HandReferee, "orders", [order])
    monkeypatch.setitem(registry.orders, "holdem.trial", order)


def check(world, hand, actor, choice):
    return See(conflict=hand.id, actor=actor)


async def test_an_order_is_carried_out_at_once_and_waits_at_a_raise(stage):
    await stage.play(f"""{DEALT}{CHECK}! restart
        ann> /holdem see
        ? table: Bo stays in
        ? dm:bob: standing order was carried out
        gm> /holdem raise stakes:"who hangs?"
        ann> /holdem see
        ? table: Bo to
        ?! table: Bo sees
        ?! table: standing order
    """)


async def test_only_the_orders_that_can_apply_are_offered(stage):
    await stage.play("""gm> /table open
        ann> /character create game:l5r name:Kiku
        ann> /orders
        ? ann: Repeat my declaration
        ? ann: Keep my dice for me
        ?! ann: Check unless raised
        ?! ann: Pass until a card changes
        gm> /holdem start stakes:"who pays?" players:"Kiku 2, Bandit 1"
        ann> /orders
        ann> [Give = Check unless raised]
        gm> /gm end
        ann> /orders
        ? ann: Withdraw an order
        ?! ann: Pass until a card changes
    """)


async def test_an_order_can_wait_for_the_deadline_or_be_withdrawn(stage):
    await stage.play(f"""{DEALT}{CHECK}bob> [Only at a deadline]
        gm> /gm deadline when:12h
        ann> /holdem see
        ?! table: Bo stays in
        ! wait 13h
        ? dm:bob: deadline passed standing order Check
        bob> [Withdraw an order = Check]
        ? bob: None yet
    """)


async def test_nobody_else_learns_of_an_order_before_it_acts():
    without = f"{DEALT}bob> /orders\nbob> [Only at a deadline]\n"
    await assert_indistinguishable(DEALT + CHECK, without, to=["ann", "table", "gm"], probes=["ann> /orders"])


@pytest.mark.parametrize("stakes", ["", "x" * 300])
async def test_an_order_that_has_become_illegal_is_explained_once_and_costs_nobody_their_move(
    stage, monkeypatch, stakes
):
    offer(monkeypatch, lambda world, hand, actor, choice: Raise(conflict=hand.id, actor=actor, stakes=stakes))
    shown = await stage.play(f"""{DEALT}bob> /orders
        bob> [Give = On trial]
        ann> /holdem see
        ? table: Ada stays in
        ? table: Bo to bet
        gm> /gm auto
        bob> /holdem see
        ? table: Bo stays in
    """)
    assert text(shown, "dm:bob").count("cannot be carried out") == 1
    assert "On trial" not in text(shown, "table") + text(shown, "only:ann")


async def test_an_order_with_a_watch_ends_when_that_changes(stage, monkeypatch):
    offer(monkeypatch, check, watch=lambda world, hand, actor: str(hand.table))
    await stage.play(f"""{DEALT}bob> /orders
        bob> [Give = On trial]
        ann> /holdem see
        ? table: Bo stays in
        gm> /holdem see
        ? dm:bob: On trial has ended
        ann> /holdem see
        ? table: Bo to bet
        gm> /gm end
        bob> /orders
        bob> [Give = On trial]
        ? bob: only in a running conflict
    """)


async def test_orders_are_a_players_own_and_do_not_pass_with_the_character(stage):
    await stage.play(DEALT + CHECK)
    assert "played by bob" in await refusal(stage, "ann> /orders as:Bo")
    assert "/gm auto" in await refusal(stage, "gm> /orders")
    assert "is an NPC" in await refusal(stage, "gm> /orders as:Cy")
    await stage.play("""bob> /character give name:Bo player:ann
        ann> [Accept]
        ann> /orders as:Bo
        ? ann: None yet
    """)


async def test_a_player_who_is_away_is_played_for_until_they_move_or_the_date_comes(stage):
    await stage.play(f"""{DEALT}bob> /away until:3d
        ? gm: bob is away
        ! restart
        ann> /holdem see
        ? table: Played for Bo
        ? table: Bo stays in
        bob> /catchup
        ? bob: You are away
        bob> /say speech:"I am back."
        ? gm: bob is back
        gm> /holdem see
        ann> /holdem see
        ? table: Bo to bet
        ann> /away until:1d play:bot
        ! wait 25h
        ann> /away
        ? ann: For how long
    """)


async def test_a_bad_absence_is_refused(stage):
    await stage.play(DEALT)
    assert "in the past" in await refusal(stage, "bob> /away until:yesterday")
    assert "not away" in await refusal(stage, "bob> /away until:now")
    assert "no character" in await refusal(stage, "gm> /away until:3d")


async def test_leaving_the_table_forgets_orders_and_absence(stage):
    await stage.play(
        f"{DEALT}{CHECK}bob> /away until:3d\nbob> /catchup\ngm> /table leave player:bob\ngm> [Unseat them]"
    )
    (table,) = stage.bot.services.table_cache._tables.values()
    assert not [kind for kind in ("orders", "away", "caught-up") if table.state.texts[kind]]


async def test_the_orders_of_a_characters_own_game_are_offered_first(stage):
    await stage.play(f"{DEALT}dee> /character create game:versailles name:Anne")
    for user, first in (("dee", "Pass until a card changes"), ("ann", "Check unless raised")):
        (panel,) = await stage.play(f"{user}> /orders")
        assert panel.parts[0].options[0].label.startswith(first)


async def test_the_choice_of_play_is_kept_when_the_length_is_chosen_by_button(stage):
    await stage.play(f"""{DEALT}bob> /away play:bot
        bob> [3 days]
        ? bob: You are away choose for myself
        ?! bob: harmless
    """)


async def test_orders_do_not_come_back_with_a_character(stage):
    await stage.play(f"""{DEALT}bob> /orders
        bob> [Give an order = Check]
        gm> /character give name:Bo
        gm> /character give name:Bo player:bob
        bob> [Accept]
        ann> [See]
        ? table: Bo to bet
    """)


async def test_a_roll_of_plain_dice_at_the_table_ends_an_absence(stage):
    await stage.play(f"""{DEALT}bob> /away until:3d
        bob@dm> /roll dice:3k2
        ?! bob: Welcome back
        bob> /roll dice:3k2
        ? table: bob 3k2
        ? only:bob: Welcome back
        ann> /holdem see
        ?! table: Bo stays in
    """)


async def test_moving_a_conflict_pings_nobody_who_is_away(stage):
    await stage.play(f"! thread den\n{DEALT}bob> /away until:3d")
    assert [each.pings for each in await stage.play("gm@den> /gm move") if each.to == "den"] == [["ann"]]


async def test_someone_who_is_away_can_change_what_is_played_and_keep_their_date(stage):
    await stage.play(f"""{DEALT}bob> /away until:3d play:bot
        bob> /away play:orders
        ? bob: otherwise make the harmless move
        ! wait 71h
        bob> /away
        ? bob: You are away, and otherwise make the harmless move
        ! wait 2h
        bob> /away
        ? bob: For how long""")


@pytest.mark.parametrize(
    ("absence", "told"),
    [
        ("ann> /away until:3d", "Ada passes"),
        ("gm> /gm deadline when:1h\n! wait 2h", "Ada passes"),
        ("ann> /away until:3d play:bot", "Ada takes Fire"),
    ],
    ids=["away", "a deadline", "the bot's choice"],
)
async def test_an_order_takes_no_fire_stance_only_to_pass_in_it(stage, absence, told):
    await stage.play(f"""{started("Ada vs Cy")}ann> /orders
        ann> [Only at a deadline]
        ann> [Give = Open each turn in a stance: Fire]
        {absence}
        ? table: {told}
        ?! table: Ada in Fire passes
    """)


async def test_an_order_to_pass_waits_for_the_repartee_to_begin(stage):
    await stage.play(f"""{dealt()}ann> /repartee start topic:Fraud card:"6 staves"
        ann> /orders
        ann> [Give = Pass until]
        ?! ann: cannot be carried out
    """)


@pytest.mark.parametrize("cover", ["ann> /orders\nann> [Give = Keep backing]", "ann> /away until:3d play:bot"])
async def test_an_action_that_was_made_for_a_player_is_not_made_again_after_its_veto(stage, cover):
    await stage.play(f"""{well.started()}ann> /parley propose argument:Share
        {cover}
        gm> /gm next
        ? table: Ada proposes
        gm@screen> /hand
    """)
    told = text(await stage.play("gm@screen> [Veto Ada]"), "table")
    assert "vetoes" in told
    assert "proposes" not in told


async def test_an_order_does_not_repeat_a_vetoed_action_in_a_forfeited_turn(stage):
    await stage.play(f"""{well.started()}ann> /parley propose argument:Share
        ann> /orders
        ann> [Give = Keep backing]
        bob> /parley forfeit to:Ada
        ? table: Ada proposes
        gm@screen> /hand
    """)
    assert "proposes" not in text(await stage.play("gm@screen> [Veto Ada]"), "table")
