"""/catchup."""

from cogs.campaign import catchup
from tests.tables import DEALT, SEATED, refusal, text

ROOMS = f"""! thread garden
    ! thread den: gm, ann, bot
    {SEATED}gm@garden> /holdem start stakes:"who rows?" players:"Bo, Ada"
    gm@den> /holdem start stakes:"who poisons the Duke?" players:"Ada, Cy"
    bob@garden> /holdem raise stakes:"who swims?"
    ann@garden> /holdem raise stakes:"who drowns?"
    ann@den> /holdem raise stakes:"who hangs?"
"""


async def test_it_tells_what_was_missed_under_a_link_to_the_room_and_then_what_waits(stage):
    await stage.play(ROOMS)
    (answer,) = await stage.play("bob> /catchup")
    story, _, waiting = answer.text.partition("Waiting for you")
    assert f"<#{stage.server.channel('garden').id}>" in story
    assert "who drowns" in story
    assert "Bo** raises" not in story
    assert "Bo" in waiting
    assert "hangs" not in answer.text
    assert (answer.to, answer.files) == ("only:bob", {})
    await stage.play("""bob> [Play: who]
        bob> /catchup
        ? bob: Nothing new
        ? bob: Waiting for you
        bob> [Earlier]
        ? bob: Bo raises who swims
        ?! bob: poisons
        gm@screen> /catchup
        ? gm: who hangs
    """)


async def test_what_is_said_in_a_private_room_reaches_its_cast_and_nobody_else(stage):
    await stage.play(f"""{ROOMS}gm@den> /say speech:"The cup is ready." as:Cy
        ann> /catchup
        ? ann: cup is ready
        bob> /catchup
        ?! bob: cup is ready
    """)


async def test_what_does_not_fit_is_one_tap_away_and_nothing_is_left_out(stage, monkeypatch):
    monkeypatch.setattr(catchup, "MOST_STORY_LENGTH", 60)
    words = [f"Speech {number} is a long one, and fills most of an answer." for number in range(3)]
    await stage.play(DEALT + "".join(f'ann> /say speech:"{said}"\n' for said in words))
    answers = await stage.play("bob> /catchup\nbob> [Earlier]\nbob> [Earlier]")
    assert [[said for said in words if said in answer.text] for answer in answers] == [[said] for said in words[::-1]]


async def test_by_dm_it_covers_every_table_and_each_button_leads_to_its_own(stage):
    assert "not at any table" in await refusal(stage, "bob@dm> /catchup")
    shown = await stage.play(f"""{DEALT}! channel inn
        cat@inn> /table open name:Tavern
        bob@inn> /character create game:warring name:Bex
        cat@inn> /holdem draw stakes:"who pays?" player:"Bex 1"
        bob@dm> /catchup
        bob@dm> [Play: who pays]
        ? bob: Bex holds
    """)
    answers = text([message for message in shown if message.place == "dm:bob"], "only:bob")
    assert "who backs down" in answers
    assert "Tavern" in answers


async def test_a_move_in_one_room_does_not_hide_what_was_missed_in_another(stage):
    await stage.play(f"""{ROOMS}gm@den> /holdem raise stakes:"who burns?"
        bob@garden> /holdem raise stakes:"who sinks?"
        ann@garden> /holdem raise stakes:"who floats?"
    """)
    told = text(await stage.play("ann> /catchup"))
    assert "who burns" in told
    assert not any(seen in told for seen in ("Ada** raises", "Bo** raises", "sit in"))
    await stage.play("ann> /catchup\n? ann: Nothing new")


async def test_someone_who_comes_back_to_the_table_is_told_what_happened_since_they_left(stage):
    await stage.play(f"""{DEALT}
        ann> /table leave
        ann> [Leave anyway]
        bob> /holdem raise stakes:"who swims?"
        ann> /table join
    """)
    told = await refusal(stage, "ann> /catchup")
    assert "who swims?" in told
    assert "sit in" not in told


async def test_a_newcomer_whose_first_character_seats_them_is_told_what_came_before(stage):
    await stage.play(f"{DEALT}\ndee> /character create game:warring name:Di\ndee> /catchup\n? dee: Ada")
