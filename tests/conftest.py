import pytest


@pytest.fixture
async def stage():
    # Imported here so that the tests of pure rules do not wait for discord.py to load.
    from bot.rehearsal.stage import Stage

    async with Stage.open(seed=0) as opened:
        yield opened
