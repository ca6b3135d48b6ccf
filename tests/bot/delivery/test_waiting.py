"""What may change while a message waits, in a rate limit, a retry or a dropped connection."""

import asyncio

import pytest

from bot.delivery import pacer
from bot.engine.scenarios.roles import starter_of
from bot.hosting.service import limit_waiting
from bot.play import reply
from tests.process.evening import CARD


async def hang(wired, channel, **fault):
    """Start a hand, and return once its message for that channel has reached Discord, which has yet to refuse it."""
    hung = wired.standin.traffic.inject("create_message", on=channel, until=asyncio.Event(), times=1, **fault)
    await wired.party.start()
    await wired.standin.until(lambda: hung.hits)
    return hung


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_gm_channel_that_becomes_readable_before_a_retry_does_not_get_the_secret(wired, status):
    party = wired.party
    hung = await hang(wired, party.screen, status=status)
    wired.standin.world.overwrite(party.screen, party.bob, view_channel=True)
    await wired.standin.until(lambda: len(wired.bot.get_channel(party.screen.id).overwrites) == 4)
    hung.clear()
    await wired.delivered()
    assert not CARD.search(party.screen.text)
    assert CARD.search(party.gm.dm.text)
    assert "bob can read it" in party.gm.dm.text


async def test_a_player_who_is_unseated_before_a_retry_does_not_get_the_message(wired):
    party = wired.party
    hung = await hang(wired, party.ann.dm, status=429)
    await party.command(party.gm, party.screen, "table leave", player=party.ann)
    await party.press(party.gm, party.screen, "Unseat them anyway")
    hung.clear()
    await wired.delivered()
    assert not CARD.search(party.ann.dm.text)


async def test_a_secret_waits_while_the_gateway_is_down_since_the_channel_may_have_changed(wired):
    party, standin, courier = wired.party, wired.standin, wired.bot.services.courier
    hung = await hang(wired, party.screen, status=429)
    standin.gateway.reachable.clear()
    await standin.gateway.drop()
    standin.world.overwrite(party.screen, party.guild.everyone, view_channel=True)
    await standin.until(lambda: courier.gm_channels._shards_down)
    hung.clear()
    await standin.until(lambda: not courier._senders)
    standin.gateway.reachable.set()
    await wired.delivered()
    assert not CARD.search(party.screen.text)
    assert CARD.search(party.gm.dm.text)


async def test_answers_go_on_while_messages_wait_for_the_pace(wired, monkeypatch):
    party = wired.party
    monkeypatch.setattr(pacer, "SECOND", 3600)
    # Close to a ban, tables may use only a little of the allowance.
    for _ in range(pacer.TOO_MANY_REFUSED):
        wired.pacer.count_refusal()
    for _ in range(pacer.CRAWL):
        await wired.pacer.turn(None)
    before = party.table.text
    await party.start()
    assert CARD.search((await party.command(party.ann, party.table, "hand")).text)
    # This answer needs the players' roles fetched, which is a request that counts.
    den = wired.standin.world.add_channel(party.guild, "den", only=[party.gm, party.bob])
    assert "bob can read it" in await answer_in_full(wired, "table move", gm_channel=den)
    assert party.table.text == before
    monkeypatch.setattr(pacer, "SECOND", 0.01)
    wired.pacer._admit()
    await wired.delivered()
    assert CARD.search(party.table.text)


async def answer_in_full(wired, path, **options):
    answer = await wired.party.command(wired.party.gm, wired.party.table, path, **options)
    await wired.standin.until(lambda: not wired.bot.services.serving)
    return answer.text


@pytest.mark.parametrize(("path", "options", "private"), [("roll", {"dice": "6k3"}, False), ("hand", {}, True)])
async def test_a_late_answer_is_acknowledged_first_and_is_as_public_as_it_would_have_been(
    wired, monkeypatch, path, options, private
):
    build = reply.message_body

    async def slowly(*arguments):
        await wired.standin.until(lambda: wired.party.acts[-1].interaction.thinking)
        return await build(*arguments)

    monkeypatch.setattr(reply, "DEFER_AFTER", 0)
    monkeypatch.setattr(reply, "message_body", slowly)
    await answer_in_full(wired, path, **options)
    *_, last = wired.party.acts[-1].interaction.messages
    assert (last.only_for is not None) == private
    assert ("6k3" if path == "roll" else "You hold nothing") in last.text


async def test_the_table_does_not_wait_for_an_answer_that_discord_is_slow_to_take(wired, monkeypatch):
    monkeypatch.setattr("bot.play.context.DEFER_AFTER", 0)
    hung = wired.standin.traffic.inject("callback", until=asyncio.Event())
    starting = asyncio.create_task(wired.party.start())
    await wired.standin.until(lambda: CARD.search(wired.party.table.text))
    hung.clear()
    await starting


async def test_a_move_made_while_the_bot_is_stopping_is_turned_away(wired):
    wired.bot.closing = True
    assert "did not count" in await answer_in_full(wired, "gm day")


async def test_a_request_that_hangs_is_given_up_and_its_message_arrives_once(wired):
    party = wired.party
    limit_waiting(wired.bot, 0.5)
    await hang(wired, party.table, after=True)
    await wired.delivered()
    assert wired.standin.rest.repeats
    assert party.table.text.count("▸") == 1


async def test_a_slow_update_does_not_bring_back_a_board_that_a_press_has_replaced(wired):
    party, standin, scene = wired.party, wired.standin, starter_of("holdem").scenarios[0]
    await party.command(party.gm, party.table, "play")
    for label in ("Sengoku Hold'em", scene.title):
        await party.press(party.gm, party.table, label)
    await wired.delivered()
    casting = party.table.posts[-1]
    hung = standin.traffic.inject("edit_message", until=asyncio.Event(), times=1)
    await party.choose(party.ann, casting, "Take a character", scene.sides[0].roles[0].name)
    await standin.until(lambda: hung.hits)
    await party.press(party.gm, casting, "Begin")
    hung.clear()
    await wired.delivered()
    await standin.until(lambda: not wired.bot.services.courier.tidier._tasks)
    assert casting.deleted or not casting.control("Begin")
