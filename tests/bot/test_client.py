import sys

from bot.client import Silvertongue


async def test_closing_a_bot_leaves_the_cogs_modules_for_the_next_one(tmp_path):
    async with Silvertongue(f"sqlite+aiosqlite:///{tmp_path}/games.db") as bot:
        await bot.load_extension("cogs.holdem")
        words = sys.modules["cogs.holdem.words"]
    assert sys.modules.get("cogs.holdem.words") is words
