import asyncio
from types import SimpleNamespace

from bot.rehearsal import try_command
from bot.rehearsal.page import serve_taps_under


async def test_a_tap_that_comes_while_the_clock_is_moving_is_served_afterwards(toy, monkeypatch):
    await toy.play('ann> "Hello."')
    page, is_moving, advance = toy.server.in_browser(["ann"], "table", 0), asyncio.Event(), toy.server._env._advance_to

    async def slowly(*until):
        is_moving.set()
        await asyncio.sleep(0)
        await advance(*until)

    monkeypatch.setattr(toy.server._env, "_advance_to", slowly)
    monkeypatch.setattr(try_command, "SECONDS_A_TICK", 0)
    monkeypatch.setattr(try_command, "time", SimpleNamespace(time=toy.server.now.timestamp))
    serve_taps_under(page, turn := asyncio.Lock())
    async with page:
        tab = page._open_page()
        tap = {"protocol_version": 3, "sequence": 1, "request_id": "1", "kind": "send_message", "content": "Anyone?"}
        tap |= {
            "generation": tab.generation,
            "bot_generation": page.env._generation,
            "published_revision": tab.revision,
        }
        clock = asyncio.create_task(try_command._keep_time(toy, turn))
        try:
            await is_moving.wait()
            answer = await page._action(tab.id, tap)
        finally:
            clock.cancel()
            await asyncio.gather(clock, return_exceptions=True)
    assert not answer["rejected"]
