"""The table cannot tell from deadlines, reminders or pings that someone has acted in secret."""

import pytest

from tests.cogs.repartee.openings import START, dealt
from tests.cogs.strife.openings import CHOICE, started
from tests.secrecy import assert_indistinguishable

WARY = "school scorpion instigator 2, void reactions ask"
SCENE = f"{started('Ada vs Bo', bo=WARY)}{CHOICE}bob> /strife pass\n"
REPARTEE = f"""{dealt()}{START}
    gm@screen> /repartee play card:"9 swords" new_side:Devout aloud:true
    bob> [Pass]
"""
GAUGE, INCITE = "ann> /strife gauge\nann> [Highest]\n", "ann> /strife incite\n"
REFUSE = "gm@screen> [Refuse]\n"
# A control's stamp tells when the table's last move was made, so each secret is matched by a move that does nothing.
NOTHING = "gm@screen> /gm deadline\n"


@pytest.mark.parametrize(
    ("opening", "secret"),
    [
        (SCENE, INCITE),
        (f"{SCENE}gm> /gm deadline when:in 4 days\n", INCITE),
        (SCENE, GAUGE),
        (SCENE, f"ann> /strife unmask way:escalate\n{REFUSE}"),
        (REPARTEE, f"ann> /repartee favour speech:Orsay\n{REFUSE}"),
    ],
    ids=["dice to keep", "under a date", "a target's choice", "a plea", "a Favour"],
)
async def test_a_secret_act_moves_no_deadline_and_no_reminder(opening, secret):
    status = f"cat> /{'repartee' if opening is REPARTEE else 'strife'} status\n"
    hidden = "".join(line + status for line in secret.splitlines(keepends=True))
    plain = (NOTHING + status) * secret.count("\n")
    await assert_indistinguishable(opening + hidden, opening + plain, to=["cat", "table"], timed=True)


async def test_with_no_gm_to_play_the_npcs_the_board_does_not_show_that_a_roller_is_waiting():
    opening = f"""{started("Ada vs Bo, Cy", bo=WARY)}{CHOICE}bob> /strife pass
        gm> /character create game:l5r name:Di
        gm> /gm practise character:Di
    """
    status, gauge = "cat> /strife status", GAUGE.replace("gauge", "gauge target:Bo")
    await assert_indistinguishable(opening + gauge + status, opening + NOTHING * 2 + status, to=["cat"])


async def test_a_deadline_takes_no_turn_from_a_roller_who_has_waited_for_their_target(stage):
    await stage.play(f"""{SCENE}gm> /gm deadline when:24h
        ! wait 20h
        {GAUGE}! wait 23h
        ?! table: Time is up
        ?! table: Ada gauges
        ! wait 2h
        ? table: Ada gauges Bo
        ?! table: Time is up""")


async def test_a_second_panel_does_not_repeat_a_secret_move(stage):
    draft = "ann> /hand\nann> [More]\nann> [Predict for a Void Point]\n"
    older = (await stage.play(started(ada="school asako loremaster 2") + draft))[-1]
    await stage.play(f"bob> /strife pass\n{draft}ann> [Predict Water]\n? only:ann: 2 of 3 Void Points\n! restart")
    assert "That moment has passed" in (await stage.press("ann", older, "Predict Water"))[0].text
    board = [shown for shown in stage.shown if shown.place == "table"][-1]
    assert "That moment has passed" not in (await stage.press("ann", board, "Incite"))[0].text
    await stage.play("ann> [Incite Cy]\n?! only:ann: 1 of 3 Void Points")


async def test_a_secret_act_does_not_silence_the_next_ping(stage):
    await stage.play(f"{started('Ada vs Bo')}! dice 1\nann> /strife pass\n! wait 1h\nann> /roll dice:courtier show:me")
    shown = await stage.play("bob> /strife pass")
    assert [list(each.pings) for each in shown if each.to == "table"] == [["ann"]]


async def test_nor_does_a_move_in_a_private_room():
    def scene(meanwhile):
        return f"""! thread den: gm, ann, bot
            {started("Ada vs Bo")}! dice 1
            ann> /strife pass
            ! wait 1h
            {meanwhile}
            ! wait 1m
            bob> /strife pass"""

    await assert_indistinguishable(scene("ann@den> /roll dice:courtier"), scene("ann@den> /hand"), to=["bob", "table"])


UNDONE = f"{started()}! dice 1\ngm@screen> /gm auto\ngm@screen> /gm undo\n{CHOICE}"


async def test_after_an_undo_only_a_move_that_the_table_sees_wakes_the_npcs(stage):
    await stage.play(UNDONE)
    shown = await stage.play("ann> /roll dice:courtier show:me\nann> [Highest]\nann> /strife incite\n! wait 1m")
    assert not [each.text for each in shown if each.to == "table"]
    await stage.play("ann> [Highest]\n? table: Ada incites\n? table: Cy ✓")
