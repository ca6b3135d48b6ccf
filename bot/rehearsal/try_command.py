"""`silvertongue try`: the real bot on a simulated server, played in a browser."""

import asyncio
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import simcord

from bot.rehearsal.options import read_typed
from bot.rehearsal.page import follow_new_messages, keep_tabs_in_step, run_typed_commands, serve_taps_under
from bot.rehearsal.stage import Stage

# The first is the GM. The page has a switch between them.
PEOPLE = ("guest", "ann", "bob")
SECONDS_A_TICK = 1.0


def try_it(say: Callable[[str], object], *, port: int, open_browser: bool) -> int:
    """Raises `OSError` if it cannot listen on that port."""
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(say, port, open_browser=open_browser))
    except simcord.SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise error.__cause__ from None
        raise
    return 0


async def _serve(say: Callable[[str], object], port: int, *, open_browser: bool) -> None:
    async with Stage.open(seed=None, cast=PEOPLE) as stage:
        await stage.server.wait(time.time() - stage.server.now.timestamp())
        await stage.play(f"{PEOPLE[0]}> /play")
        page = stage.server.in_browser(PEOPLE, "table", port)
        follow_new_messages(page)
        keep_tabs_in_step(page)
        serve_taps_under(page, lock := asyncio.Lock())
        run_typed_commands(page, lambda typed: read_typed(typed, stage.server))
        async with page:
            say(f"Play at {page.url}\nOnly this machine can reach it, and nothing is kept. Ctrl-C stops it.")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            clock = asyncio.create_task(_keep_time(stage, lock))
            try:
                await page.wait_closed()
            finally:
                clock.cancel()
                await asyncio.gather(clock, return_exceptions=True)


async def _keep_time(stage: Stage, lock: asyncio.Lock) -> None:
    """Keep the simulated clock up with real time. It stands still otherwise, and NPCs who have paused wait for it."""
    while True:
        await asyncio.sleep(SECONDS_A_TICK)
        async with lock:
            await stage.server.catch_up(time.time())
