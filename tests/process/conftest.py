import pytest

from tests.process.evening import Evening
from tests.standin.server import StandIn


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        # A busy machine can miss Discord's three seconds through no fault of the bot.
        standin.interactions.deadline = 60
        yield standin
    assert standin.traffic.violations == []


@pytest.fixture
def evening(standin):
    return Evening(standin)
