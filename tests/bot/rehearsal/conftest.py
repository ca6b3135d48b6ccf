import pytest

from bot.rehearsal.stage import Stage
from tests.bot.rehearsal.toy import Toy


@pytest.fixture
async def toy(tmp_path):
    async with Stage.open(make_bot=Toy, folder=tmp_path) as stage:
        yield stage
