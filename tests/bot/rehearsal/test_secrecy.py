import pytest

from tests.bot.rehearsal.toy import Toy
from tests.secrecy import Typing, assert_indistinguishable


async def compare(deal="/deal", cards=("K♠", "2♣"), to=("bob", "table"), probes=()):
    scenes = [f"bob> /count\n! cards {card}\nann> {deal}\n? dm:ann: {card}" for card in cards]
    await assert_indistinguishable(*scenes, to=to, probes=probes, make_bot=Toy)


async def test_a_kept_secret_passes():
    await compare(probes=["bob> /count", "bob> [See all]"])


async def test_ids_that_only_count_hidden_messages_are_no_difference():
    await assert_indistinguishable("gm@screen> /roll\nann> /deal", "! seed 1\nann> /deal", to=["table"], make_bot=Toy)


@pytest.mark.parametrize("leak", ["id", "picture", "alt", "count", "ping"])
async def test_a_leak_outside_the_text_is_caught(leak):
    with pytest.raises(AssertionError, match="bob can tell"):
        await compare(f"/deal leak:{leak}")


async def test_a_leak_through_autocomplete_is_caught():
    with pytest.raises(AssertionError, match="bob can tell the scenes apart by the probe"):
        await compare(probes=[Typing("bob", "/echo", "text")])


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"cards": ("K♠", "K♠")}, "no secret"),
        ({"to": ["bbo"]}, "not in the scene"),
        ({"to": ["screen"]}, "saw nothing"),
        ({"probes": ["bob> /hnad"]}, "never be made"),
    ],
)
async def test_it_cannot_pass_vacuously(mistake, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await compare(**mistake)


async def test_the_same_message_at_another_step_is_a_leak():
    scenes = [f"ann> /remind\n! wait {first}s\n! wait 9s" for first in (1, 9)]
    with pytest.raises(AssertionError, match="by when"):
        await assert_indistinguishable(*scenes, to=["table"], make_bot=Toy)
