"""The bot, with a timer that stands for another table and prints each time that it is kept waiting."""

import asyncio
import os
import time

from bot import cli
from bot.client import Silvertongue
from bot.play.work_limits import WorkLimiter

HELD = "held:"
_BEAT = 0.001
_WORTH_NOTING = 0.008
_on_ready = Silvertongue.on_ready


def _beat(clock, processor):
    # A wait in which the process did no work is the machine's doing, and not the bot's.
    held = min(time.time() - clock, time.process_time() - processor)
    if held > _WORTH_NOTING:
        os.write(1, f"{HELD} {time.time() - held / 2} {held}\n".encode())
    asyncio.get_running_loop().call_later(_BEAT, _beat, time.time(), time.process_time())


async def _start_beating(bot):
    await _on_ready(bot)
    _beat(time.time(), time.process_time())


def main():
    Silvertongue.on_ready = _start_beating
    # A tour soon uses up one person's share of heavy work, and what is refused would go unmeasured.
    WorkLimiter._refuse_if_overdrawn = lambda *_: None
    return cli.main()
